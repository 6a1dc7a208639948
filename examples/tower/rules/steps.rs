//! Walking, bumping, and going between floors.

use proscenium::prelude::*;

use super::game::{Job, Verdict};
use super::skills::Threat;
use super::{Ailment, Game, Message};
use crate::data::{Block, Stairs, Stat};

const POISON: i64 = 10;

/// What a step runs into.
enum Bump {
    Talk,
    Fight(IVec2, String),
    Door(String),
    Push,
    /// Nothing, but perhaps it is worth a checkpoint of this kind.
    Walk(Option<&'static str>),
}

impl Game<'_> {
    pub(super) fn face(&mut self, way: IVec2) -> Result<()> {
        self.tell(Message::Turned(way));
        self.hero().map(|hero| hero.facing = way)
    }

    pub(super) fn step(&mut self, way: IVec2) -> Verdict {
        let (from, bump) = (self.state()?.hero.at, self.look_ahead(way)?);
        let (ahead, bump) = (
            from + way,
            match bump {
                Ok(bump) => bump,
                Err(reason) => return Ok(Err(reason)),
            },
        );
        match &bump {
            Bump::Talk => self.checkpoint("talk", "")?,
            Bump::Fight(_, id) => self.checkpoint("fight", id)?,
            Bump::Door(id) => self.checkpoint("door", id)?,
            Bump::Push => self.checkpoint("push", "")?,
            Bump::Walk(kind) => kind.map_or(Ok(()), |kind| self.checkpoint(kind, ""))?,
        }
        self.face(way)?;
        match bump {
            Bump::Talk => self.then([Job::Raise("collide", Some(ahead))]),
            Bump::Fight(at, id) => {
                self.then([Job::About(id), Job::Raise("before_battle", Some(at)), Job::Fight(at)])
            }
            Bump::Door(_) => self.then([Job::Raise("before_door", Some(ahead)), Job::Open(ahead)]),
            Bump::Push | Bump::Walk(_) => {
                if matches!(bump, Bump::Push) {
                    self.move_thing(ahead, ahead + way)?;
                }
                self.then([Job::Raise("leave", Some(from)), Job::Walk(way)]);
            }
        }
        Ok(Ok(()))
    }

    fn look_ahead(&self, way: IVec2) -> Result<Result<Bump, &'static str>> {
        let survey = self.survey()?;
        let (hero, ahead) = (survey.state.hero, survey.state.hero.at + way);
        let (block, id) = (survey.block(ahead), survey.now.thing(ahead).unwrap_or_default());
        let is_trap = |block: &Block| block.damage > 0 && self.tower.rules.do_things_hurt();
        let bump = if survey.is_fenced(hero.at, way) {
            return Ok(Err(""));
        } else if survey.has_actor(ahead) {
            Bump::Talk
        } else if let Some(placed) =
            survey.monster(ahead).filter(|_| survey.can_cross(hero.at, way))
        {
            match survey.battle(placed.monster, Some(placed.at)).cost() {
                Some(cost) if cost.damage < survey.fighter.hp => {
                    Bump::Fight(placed.at, placed.id.into())
                }
                Some(_) => return Ok(Err("refused.too_strong")),
                None => return Ok(Err("refused.cannot_hurt")),
            }
        } else if !survey.can_cross(hero.at, way) || block.is_some_and(|it| it.solid || it.gate) {
            let files = [&survey.floor.events, &self.tower.events];
            let reactions = files.map(|events| events.reacts("collide", ahead, &survey.state));
            if !reactions.into_iter().collect::<Result<Vec<_>>>()?.contains(&true) {
                return Ok(Err(if block.is_some_and(|it| it.gate) { "refused.gate" } else { "" }));
            }
            Bump::Talk
        } else if let Some(key) = block.and_then(|block| block.door.as_ref()) {
            return Ok(if hero.can_unlock(key) {
                Ok(Bump::Door(id.into()))
            } else {
                Err("refused.no_key")
            });
        } else if block.is_some_and(|block| block.pushable) {
            return Ok(if survey.is_empty(ahead + way) { Ok(Bump::Push) } else { Err("") });
        } else if survey.cell_damage(ahead) >= survey.fighter.hp
            && (id.is_empty() || block.is_some_and(is_trap))
            && !self.tower.rules.fatal_steps
        {
            return Ok(Err("refused.fatal"));
        } else if survey
            .block(survey.slide(hero.at, way))
            .is_some_and(|block| block.stairs.is_some())
        {
            Bump::Walk(Some("stairs"))
        } else {
            let is_harmful = survey.cell_damage(ahead) > 0 || survey.is_ambushed(ahead);
            Bump::Walk(is_harmful.then_some("danger"))
        };
        Ok(Ok(bump))
    }

    /// Moves the hero one cell, unless an event has put something in the way.
    pub(super) fn walk(&mut self, way: IVec2) -> Result<()> {
        let to = self.state()?.hero.at + way;
        if !self.survey()?.is_open(to) {
            return Ok(());
        }
        self.tell(Message::Stepped(way));
        self.move_hero(to, 1)?;
        self.then([Job::Hazards, Job::Raise("arrive", Some(to)), Job::Onward(to, way)]);
        self.pick_up(to).map(drop)
    }

    pub(super) fn move_hero(&mut self, to: IVec2, steps: i64) -> Result<()> {
        let hero = self.hero()?;
        hero.at = to;
        hero.steps += steps;
        let is_poisoned = hero.ailments.contains(&Ailment::Poison);
        self.hurt(if is_poisoned { POISON * steps } else { 0 })
    }

    pub(super) fn meet_hazards(&mut self) -> Result<()> {
        let survey = self.survey()?;
        let (at, damage) = (survey.state.hero.at, survey.cell_damage(survey.state.hero.at));
        let threats: Vec<_> =
            survey.threats(at).map(|(source, threat)| (source.at, threat)).collect();
        let ailments: Vec<_> = survey.hazards(at).filter_map(|it| it.afflicts).collect();
        let weakening = survey.state.hero.weakening(self.tower);
        self.hurt(damage)?;
        for ailment in ailments {
            if self.hero()?.afflict(ailment, weakening) {
                self.tell(Message::Afflicted(ailment));
            }
        }
        for (source, threat) in threats.into_iter().rev() {
            match threat {
                Threat::Repulse(_) if self.survey()?.is_empty(source * 2 - at) => {
                    self.move_thing(source, source * 2 - at)?;
                }
                Threat::Ambush => {
                    self.then([Job::Raise("before_battle", Some(source)), Job::Fight(source)])
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn go_onward(&mut self, from: IVec2, way: IVec2) -> Result<()> {
        let survey = self.survey()?;
        if survey.state.hero.at != from {
            return Ok(());
        } else if let Some(stairs) = survey.block(from).and_then(|block| block.stairs) {
            let next = self.tower.beyond(survey.floor, stairs);
            let landing = next.and_then(|next| Some((next, next.landing(stairs)?)));
            return landing.map_or(Ok(()), |(next, at)| self.travel(&next.id, at));
        } else if survey.slide(from - way, way) != from {
            self.then([Job::Raise("leave", Some(from)), Job::Walk(way)]);
        }
        Ok(())
    }

    pub(super) fn move_thing(&mut self, from: IVec2, to: IVec2) -> Result<()> {
        let floor = self.floor()?;
        let id = floor.set_thing(from, "");
        floor.set_thing(to, &id);
        self.tell(Message::Moved { from, to });
        Ok(())
    }

    /// Opens a door with its key, if an event has left both in place.
    pub(super) fn unlock(&mut self, at: IVec2) -> Result<()> {
        let Some(key) = self.survey()?.block(at).and_then(|block| block.door.clone()) else {
            return Ok(());
        };
        let hero = self.hero()?;
        if !hero.can_unlock(&key) {
            return Ok(());
        }
        hero.set_count(&key, hero.count(&key) - 1);
        self.open(at)
    }

    pub(super) fn open(&mut self, at: IVec2) -> Result<()> {
        if self.survey()?.block(at).is_some() {
            self.floor()?.set_thing(at, "");
            self.tell(Message::Opened(at));
            self.then([Job::Raise("after_door", Some(at))]);
        }
        Ok(())
    }

    pub(super) fn go(&mut self, to: IVec2) -> Verdict {
        let survey = self.survey()?;
        let Some(steps) = survey.quiet_steps(|cell| cell == to).filter(|steps| *steps > 0) else {
            return Ok(Err(""));
        };
        if survey.state.hero.ailments.contains(&Ailment::Poison)
            && POISON * steps >= survey.fighter.hp
        {
            return Ok(Err("refused.fatal"));
        }
        self.tell(Message::Jumped(to));
        self.move_hero(to, steps).map(Ok)
    }

    pub(super) fn fly(&mut self, id: &str) -> Verdict {
        let (survey, Ok(goal)) = (self.survey()?, self.tower.floor(id)) else { return Ok(Err("")) };
        if let Some(reason) = survey.why_no_flight() {
            return Ok(Err(reason));
        }
        let way = if goal.index >= survey.floor.index { Stairs::Up } else { Stairs::Down };
        let landing =
            goal.landing(way).or(goal.landing(way.opposite())).filter(|_| goal.settings.teleport);
        let Some(at) = landing.filter(|_| survey.state.of(goal).is_ok_and(|it| it.is_visited))
        else {
            return Ok(Err("refused.sealed"));
        };
        self.checkpoint("fly", "")?;
        self.travel(id, at).map(Ok)
    }

    /// Leaves this floor for another.
    pub(super) fn travel(&mut self, floor: &str, at: IVec2) -> Result<()> {
        self.then([
            Job::Raise("exit", None),
            Job::Enter(floor.into(), at),
            Job::Raise("floor_change", None),
        ]);
        if !std::mem::replace(&mut self.floor()?.was_left, true) {
            self.then([Job::Raise("first_exit", None)]);
        }
        Ok(())
    }

    pub(super) fn enter(&mut self, id: &str, at: IVec2) -> Result<()> {
        self.tower.floor(id)?;
        let hero = self.hero()?;
        hero.floor = id.into();
        hero.at = at;
        let floor = self.floor()?;
        for (cell, monster) in std::mem::take(&mut floor.respawning) {
            if cell != at && floor.thing(cell).is_none() {
                floor.set_thing(cell, &monster);
            } else {
                floor.respawning.push((cell, monster));
            }
        }
        let (was_visited, state) = (std::mem::replace(&mut floor.is_visited, true), floor.clone());
        self.tell(Message::Entered { floor: id.into(), at, state, actors: self.survey()?.actors });
        self.then([Job::Raise("enter", None)]);
        if !was_visited {
            self.then([Job::Raise("first_enter", None)]);
        }
        Ok(())
    }

    /// Takes health outside a fight.
    pub(super) fn hurt(&mut self, damage: i64) -> Result<()> {
        if damage > 0 {
            self.tell(Message::Hurt(damage));
        }
        self.lose_health(damage)
    }

    pub(super) fn lose_health(&mut self, damage: i64) -> Result<()> {
        let hero = self.hero()?;
        let damage = damage.min(hero.base(Stat::Hp));
        hero.add(Stat::Hp, damage.saturating_neg());
        hero.damage_taken = hero.damage_taken.saturating_add(damage.max(0));
        if hero.base(Stat::Hp) <= 0 { self.end(false, "ending.fallen") } else { Ok(()) }
    }
}
