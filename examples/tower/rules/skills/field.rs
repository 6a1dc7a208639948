//! Skills that reach across the map.

use proscenium::prelude::*;

use super::{Skill, no, parameters, stock};

/// What a monster does to a hero who steps on a cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Threat {
    Damage(i64),
    /// It deals this, and backs away.
    Repulse(i64),
    /// It takes half of his health, if its twin stands opposite. True caps that at its battle damage.
    Pincer(bool),
    Ambush,
}

parameters! {
    Zone { amount: i64, range: i64 = "stock::<1>", square: bool = "no" }
    Laser { amount: i64 }
    Repulse { amount: i64, square: bool = "no" }
    Pincer { capped: bool = "no" }
    Ambush { square: bool = "no" }
    /// Without a range, it covers the floor.
    Aura {
        hp: i64 = "stock::<0>",
        atk: i64 = "stock::<0>",
        def: i64 = "stock::<0>",
        range: Option<i64>,
        square: bool = "no",
        stacks: bool = "no"
    }
    Support {}
}

fn distance(offset: IVec2, square: bool) -> i64 {
    (if square { offset.abs().max_element() } else { offset.abs().element_sum() }).into()
}

/// Implements a skill that threatens other cells.
macro_rules! threat {
    ($name:ty, |$skill:ident, $offset:ident| $reaches:expr => $threat:expr) => {
        impl Skill for $name {
            fn threatens(&self) -> bool {
                true
            }

            fn threat(&self, $offset: IVec2) -> Option<Threat> {
                let $skill = self;
                ($offset != IVec2::ZERO && $reaches).then_some($threat)
            }
        }
    };
}

threat!(Zone, |it, offset| distance(offset, it.square) <= it.range => Threat::Damage(it.amount));
threat!(Laser, |it, offset| offset.abs().min_element() == 0 => Threat::Damage(it.amount));
threat!(Repulse, |it, offset| distance(offset, it.square) == 1 => Threat::Repulse(it.amount));
threat!(Pincer, |it, offset| distance(offset, false) == 1 => Threat::Pincer(it.capped));
threat!(Ambush, |it, offset| distance(offset, it.square) == 1 => Threat::Ambush);

impl Aura {
    pub fn reaches(&self, offset: IVec2) -> bool {
        self.range.is_none_or(|range| distance(offset, self.square) <= range)
    }
}

impl Skill for Aura {
    fn aura(&self) -> Option<&Aura> {
        Some(self)
    }
}

impl Skill for Support {
    fn supports(&self) -> bool {
        true
    }
}
