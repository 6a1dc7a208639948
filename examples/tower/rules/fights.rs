//! A fight's outcome: damage, rewards, and what the monster leaves behind.

use proscenium::prelude::*;

use super::game::Job;
use super::{Ailment, Game, Message};
use crate::data::{Gift, Stat};

const HATRED_A_KILL: i64 = 2;

impl Game<'_> {
    /// Fights the monster on a cell, if an event has left it there.
    pub(super) fn fight_at(&mut self, at: IVec2) -> Result<()> {
        let id = self.survey()?.monster(at).map(|placed| placed.id.to_owned());
        id.map_or(Ok(()), |id| self.fight(&id, Some(at)))
    }

    /// Fights to the end, which may be the hero's.
    pub(super) fn fight(&mut self, id: &str, at: Option<IVec2>) -> Result<()> {
        let (tower, survey) = (self.tower, self.survey()?);
        let monster = tower
            .monsters
            .get(id)
            .ok_or_else(|| Error::other(format!("there is no monster `{id}`")))?;
        let damage =
            survey.battle(monster, at).cost().map_or(survey.fighter.hp, |cost| cost.damage);
        let supporters: Vec<_> = at.into_iter().flat_map(|at| survey.supporters(at)).collect();
        let beaten = supporters.iter().map(|it| it.monster).chain([monster]);
        let (gold, exp) = beaten.fold((0_i64, 0_i64), |sum, it| {
            let [.., gold, exp] = survey.state.hero.figures_of(it);
            (sum.0.saturating_add(gold), sum.1.saturating_add(exp))
        });
        let cells: Vec<_> = at.into_iter().chain(supporters.iter().map(|it| it.at)).collect();
        self.tell(Message::Fought { at: at.unwrap_or(survey.state.hero.at), damage });
        self.lose_health(damage)?;
        let hero = self.hero()?;
        if hero.end.is_some() {
            return Ok(());
        }

        let before = hero.ailments.clone();
        if !before.contains(&Ailment::Curse) {
            hero.add(
                Stat::Gold,
                gold.saturating_mul(1 + i64::from(hero.has(tower, Gift::LuckyCoin))),
            );
            hero.add(Stat::Exp, exp);
        }
        let weakening = hero.weakening(tower);
        monster.skills.iter().for_each(|skill| skill.after_win(hero, weakening));
        hero.hatred += HATRED_A_KILL;
        hero.kills += cells.len().max(1) as i64;
        for ailment in &hero.ailments - &before {
            self.tell(Message::Afflicted(ailment));
        }

        cells.into_iter().try_for_each(|cell| self.destroy(cell))?;
        if let Some(at) = at.filter(|_| monster.skills.iter().any(|skill| skill.respawns())) {
            self.floor()?.respawning.push((at, id.into()));
        }
        // No event is on a cell outside the map, so a fight on no cell reaches only the general ones.
        self.then([Job::About(id.into()), Job::Raise("after_battle", at.or(Some(IVec2::NEG_ONE)))]);
        Ok(())
    }

    pub(super) fn destroy(&mut self, at: IVec2) -> Result<()> {
        self.tell(Message::Destroyed(at));
        self.floor().map(|floor| drop(floor.set_thing(at, "")))
    }

    pub(super) fn gain_levels(&mut self) -> Result<()> {
        let tower = self.tower;
        for level in tower.rules.levels.iter().skip(self.state()?.hero.levels_gained) {
            if self.state()?.hero.base(Stat::Exp) < level.exp {
                break;
            }
            let hero = self.hero()?;
            hero.levels_gained += 1;
            hero.receive(tower, &level.gives, 1);
            self.pending.messages.extend([Message::LevelUp, Message::Gained(level.gives.clone())]);
        }
        Ok(())
    }
}
