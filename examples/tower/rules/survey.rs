//! Questions about one floor as it is now: what is where, and what it would cost.

use std::collections::BTreeSet;

use proscenium::events::Actor;
use proscenium::prelude::*;

use super::State;
use super::battle::{Battle, Enemy, Fighter};
use super::skills::{Aura, Threat};
use crate::data::{Block, Floor, FloorState, Monster};

/// A monster on the map.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub at: IVec2,
    pub id: &'a str,
    pub monster: &'a Monster,
}

pub struct Survey<'a> {
    pub state: State<'a>,
    pub floor: &'a Floor,
    pub now: &'a FloorState,
    /// In row order.
    pub monsters: Vec<Placed<'a>>,
    pub actors: Vec<Actor>,
    pub fighter: Fighter,
    auras: Vec<(Placed<'a>, &'a Aura)>,
    threatening: Vec<Placed<'a>>,
    large: Vec<Placed<'a>>,
}

impl<'a> Survey<'a> {
    pub fn new(state: State<'a>, floor: &'a Floor) -> Result<Self> {
        let now = state.of(floor)?;
        let monsters = now
            .things()
            .filter_map(|(at, id)| Some(Placed { at, id, monster: state.tower.monsters.get(id)? }));
        let monsters: Vec<_> = monsters.collect();
        let those = |test: fn(&Monster) -> bool| {
            monsters.iter().copied().filter(|it| test(it.monster)).collect()
        };
        let auras = monsters.iter().flat_map(|&it| {
            it.monster.skills.iter().filter_map(move |skill| Some((it, skill.aura()?)))
        });
        Ok(Self {
            state,
            floor,
            now,
            actors: floor.events.actors(&state)?,
            fighter: state.hero.fighter(state.tower),
            auras: auras.collect(),
            threatening: those(|monster| monster.skills.iter().any(|skill| skill.threatens())),
            large: those(|monster| monster.size > 1),
            monsters,
        })
    }

    /// `None` outside the floor, and where it has no ground.
    pub fn ground(&self, cell: IVec2) -> Option<&'a Block> {
        self.state.tower.blocks.get(self.floor.ground(self.now, cell)?)
    }

    /// The thing on a cell, if it is a door, stairs or the like.
    pub fn block(&self, cell: IVec2) -> Option<&'a Block> {
        self.state.tower.blocks.get(self.now.thing(cell)?)
    }

    pub fn monster(&self, cell: IVec2) -> Option<Placed<'a>> {
        let covers =
            |it: &&Placed| (cell - it.at).abs().max_element() <= i32::from(it.monster.size / 2);
        let own = self.monsters.binary_search_by_key(&(cell.y, cell.x), |it| (it.at.y, it.at.x));
        own.ok()
            .map(|index| &self.monsters[index])
            .or_else(|| self.large.iter().find(covers))
            .copied()
    }

    pub fn has_actor(&self, cell: IVec2) -> bool {
        self.actors.iter().any(|actor| actor.at == cell && !actor.passable)
    }

    /// Whether the ground lets one go from a cell to the next.
    pub fn can_cross(&self, from: IVec2, way: IVec2) -> bool {
        let is_against = |cell| {
            self.ground(cell).and_then(|it| it.one_way).is_some_and(|it| it.offset() == -way)
        };
        self.ground(from + way).is_some_and(|it| !it.solid)
            && !is_against(from)
            && !is_against(from + way)
            && !self.is_fenced(from, way)
    }

    pub fn is_fenced(&self, from: IVec2, way: IVec2) -> bool {
        let has_way = |ways: &[Direction]| ways.iter().any(|it| it.offset() == way);
        self.underfoot(from).any(|it| has_way(&it.no_exit))
            || self.underfoot(from + way).any(|it| has_way(&it.no_entry))
    }

    fn underfoot(&self, cell: IVec2) -> impl Iterator<Item = &'a Block> + use<'a> {
        self.ground(cell).into_iter().chain(self.block(cell))
    }

    /// The ground of a cell and the block on it, but for one that the hero carries a charm against.
    pub fn hazards(&self, cell: IVec2) -> impl Iterator<Item = &'a Block> + use<'a> {
        let hero = self.state.hero;
        let thing = self.block(cell).filter(|_| self.state.tower.rules.do_things_hurt());
        let blocks = self.ground(cell).into_iter().chain(thing);
        blocks.filter(|it| it.unless.as_ref().is_none_or(|charm| hero.count(charm) == 0))
    }

    /// Whether one can stand on a cell, perhaps taking an item or stairs there.
    pub fn is_open(&self, cell: IVec2) -> bool {
        self.ground(cell).is_some_and(|ground| !ground.solid)
            && self.block(cell).is_none_or(|block| !block.is_in_the_way())
            && self.monster(cell).is_none()
            && !self.has_actor(cell)
    }

    pub fn is_empty(&self, cell: IVec2) -> bool {
        self.is_open(cell) && self.now.thing(cell).is_none()
    }

    pub fn supporters(&self, at: IVec2) -> impl Iterator<Item = Placed<'a>> {
        let around = (-1..=1).flat_map(move |y| (-1..=1).map(move |x| at + ivec2(x, y)));
        let neighbours = around
            .filter_map(move |cell| self.monster(cell).filter(|it| it.at == cell && cell != at));
        neighbours.filter(|it| it.monster.skills.iter().any(|skill| skill.supports()))
    }

    /// The fight against a monster, on a cell or else from an event.
    pub fn battle(&self, monster: &'a Monster, at: Option<IVec2>) -> Battle<'a> {
        let supporters = at.into_iter().flat_map(|at| self.supporters(at));
        Battle {
            hero: self.fighter,
            target: self.enemy(monster, at),
            supporters: supporters.map(|it| self.enemy(it.monster, None)).collect(),
            negative_damage: self.state.tower.rules.negative_damage,
        }
    }

    /// One that is on no cell gets only the auras that cover the floor.
    fn enemy(&self, monster: &'a Monster, at: Option<IVec2>) -> Enemy<'a> {
        let (mut sum, mut counted) = ([0_i64; 3], BTreeSet::new());
        for (source, aura) in &self.auras {
            let reaches = at.map_or(aura.range.is_none(), |at| aura.reaches(at - source.at));
            if reaches && (aura.stacks || counted.insert(source.id)) {
                sum = std::array::from_fn(|index| {
                    sum[index].saturating_add([aura.hp, aura.atk, aura.def][index])
                });
            }
        }
        let [hp, atk, def, ..] = self.state.hero.figures_of(monster);
        Enemy { stats: [hp, atk, def], aura: sum, skills: &monster.skills }
    }

    pub fn threats(&self, cell: IVec2) -> impl Iterator<Item = (Placed<'a>, Threat)> {
        self.threatening.iter().flat_map(move |&source| {
            source
                .monster
                .skills
                .iter()
                .filter_map(move |skill| Some((source, skill.threat(cell - source.at)?)))
        })
    }

    pub fn is_ambushed(&self, cell: IVec2) -> bool {
        self.threats(cell).any(|(_, threat)| threat == Threat::Ambush)
    }

    /// What stepping on a cell costs.
    pub fn cell_damage(&self, cell: IVec2) -> i64 {
        let mut damage = self.hazards(cell).map(|it| it.damage).fold(0, i64::saturating_add);
        let mut squeeze = 0;
        for (source, threat) in self.threats(cell) {
            match threat {
                Threat::Damage(amount) | Threat::Repulse(amount) => {
                    damage = damage.saturating_add(amount)
                }
                Threat::Pincer(is_capped)
                    if self.now.thing(cell * 2 - source.at) == Some(source.id) =>
                {
                    let cap =
                        is_capped.then(|| self.battle(source.monster, Some(source.at)).cost());
                    squeeze = squeeze.max(cap.flatten().map_or(i64::MAX, |cost| cost.damage));
                }
                _ => {}
            }
        }
        damage.saturating_add(squeeze.min(self.fighter.hp.saturating_sub(damage).max(0) / 2))
    }
}
