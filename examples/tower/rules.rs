//! What happens when the hero takes a step. Nothing here draws or depends on time.

use pathfinding::prelude::bfs;
use proscenium::prelude::{Direction, IVec2};

use crate::data::{Amounts, Cell, Door, Floor, Item, Monster, Person, Stat, Tower};

pub const DIRECTIONS: [Direction; 4] =
    [Direction::North, Direction::East, Direction::South, Direction::West];

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Blocked,
    Walked,
    /// The hero is on another floor now.
    Climbed,
    Took(Item),
    Opened,
    Locked(Door),
    Beat {
        damage: u32,
    },
    /// The fight was refused, since the hero would not survive it.
    Outmatched(Monster),
    Met(Person),
}

#[derive(Clone, Debug)]
pub struct Game {
    pub level: usize,
    pub position: IVec2,
    stats: Amounts,
    floors: Vec<Floor>,
}

impl Game {
    pub fn new(Tower { hero, floors }: Tower) -> Self {
        let position = floors[0].find(&Cell::Start).unwrap_or_default();
        Self { level: 0, position, stats: hero, floors }
    }

    pub fn floor(&self) -> &Floor {
        &self.floors[self.level]
    }

    pub fn stat(&self, stat: Stat) -> u32 {
        self.stats.get(&stat).copied().unwrap_or(0)
    }

    /// The health that a fight costs, or `None` if the hero cannot hurt the monster. The hero strikes
    /// first, and the monster answers all but the last blow.
    pub fn damage_from(&self, monster: &Monster) -> Option<u32> {
        let blow = self.stat(Stat::Attack).checked_sub(monster.defence).filter(|&blow| blow > 0)?;
        let answers = monster.health.div_ceil(blow).saturating_sub(1);
        Some(answers.saturating_mul(monster.attack.saturating_sub(self.stat(Stat::Defence))))
    }

    pub fn step(&mut self, direction: Direction) -> Outcome {
        let ahead = self.position + direction.offset();
        match self.floor().get(ahead).clone() {
            Cell::Wall | Cell::Torch | Cell::Banner => Outcome::Blocked,
            Cell::Floor | Cell::Start => {
                self.position = ahead;
                Outcome::Walked
            }
            Cell::StairsUp => self.climb(self.level + 1, &Cell::StairsDown),
            Cell::StairsDown => self.climb(self.level - 1, &Cell::StairsUp),
            Cell::Item(item) => {
                self.gain(&item.gives);
                self.position = ahead;
                self.clear(ahead, Outcome::Took(item))
            }
            Cell::Door(door) if self.spend(door.key, 1) => self.clear(ahead, Outcome::Opened),
            Cell::Door(door) => Outcome::Locked(door),
            Cell::Monster(monster) => self.fight(ahead, monster),
            Cell::Person(person) => self.meet(ahead, person),
        }
    }

    /// Returns whether the hero could pay.
    pub fn buy(&mut self, price: u32, goods: &Amounts) -> bool {
        let is_paid = self.spend(Stat::Gold, price);
        if is_paid {
            self.gain(goods);
        }
        is_paid
    }

    /// The shortest walk that ends by stepping into `goal`, and on the way spends nothing.
    pub fn route_to(&self, goal: IVec2) -> Option<Vec<Direction>> {
        let is_open = |at: &IVec2| match self.floor().get(*at) {
            Cell::Floor | Cell::Start => true,
            Cell::Item(item) => !item.wins || *at == goal,
            cell => *at == goal && !cell.is_wall(),
        };
        let neighbours =
            |&at: &IVec2| DIRECTIONS.map(|way| at + way.offset()).into_iter().filter(is_open);
        let cells = bfs(&self.position, neighbours, |at| *at == goal)?;
        cells.windows(2).map(|pair| Direction::from_vector((pair[1] - pair[0]).as_vec2())).collect()
    }

    fn climb(&mut self, level: usize, arrival: &Cell) -> Outcome {
        self.level = level;
        self.position = self.floor().find(arrival).unwrap_or(self.position);
        Outcome::Climbed
    }

    fn fight(&mut self, at: IVec2, monster: Monster) -> Outcome {
        match self.damage_from(&monster).filter(|&damage| damage < self.stat(Stat::Health)) {
            Some(damage) => {
                self.spend(Stat::Health, damage);
                self.gain(&[(Stat::Gold, monster.gold)].into());
                self.clear(at, Outcome::Beat { damage })
            }
            None => Outcome::Outmatched(monster),
        }
    }

    fn meet(&mut self, at: IVec2, person: Person) -> Outcome {
        if person.price.is_none() {
            self.gain(&person.gives);
            self.floors[self.level]
                .set(at, Cell::Person(Person { gives: Amounts::new(), ..person.clone() }));
        }
        Outcome::Met(person)
    }

    fn clear(&mut self, at: IVec2, outcome: Outcome) -> Outcome {
        self.floors[self.level].set(at, Cell::Floor);
        outcome
    }

    fn gain(&mut self, amounts: &Amounts) {
        for (&stat, &amount) in amounts {
            self.stats.insert(stat, self.stat(stat).saturating_add(amount));
        }
    }

    fn spend(&mut self, stat: Stat, amount: u32) -> bool {
        let left = self.stat(stat).checked_sub(amount);
        self.stats.extend(left.map(|left| (stat, left)));
        left.is_some()
    }
}
