use std::f32::consts::FRAC_PI_4;
use std::str::FromStr;

use crate::error::{Error, invalid};
use crate::geom::{IVec2, Vec2};

/// One of eight ways to face. South is down the screen.
///
/// Files and [`str::parse`] take a compass name (`southeast`, `south_east`), a screen name (`down`,
/// `down-right`) or a numpad digit (`3`), in any letter case.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(try_from = "String", rename_all = "lowercase")]
pub enum Direction {
    /// Numpad 6.
    East,
    /// Numpad 3.
    SouthEast,
    /// Numpad 2.
    #[default]
    South,
    /// Numpad 1.
    SouthWest,
    /// Numpad 4.
    West,
    /// Numpad 7.
    NorthWest,
    /// Numpad 8.
    North,
    /// Numpad 9.
    NorthEast,
}

/// The compass name, screen name and numpad digit of each of [`Direction::ALL`].
const SPELLINGS: [(&str, &str, u8); 8] = [
    ("east", "right", 6),
    ("southeast", "downright", 3),
    ("south", "down", 2),
    ("southwest", "downleft", 1),
    ("west", "left", 4),
    ("northwest", "upleft", 7),
    ("north", "up", 8),
    ("northeast", "upright", 9),
];

impl Direction {
    /// All eight, clockwise from east.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [East, SouthEast, South, SouthWest, West, NorthWest, North, NorthEast]
    };

    /// The direction of a numpad digit. `None` for 0 and 5.
    pub fn from_numpad(digit: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.numpad() == digit)
    }

    /// The direction nearest to a vector. `None` for zero.
    pub fn from_vector(vector: impl Into<Vec2>) -> Option<Self> {
        let eighths = (vector.into().try_normalize()?.to_angle() / FRAC_PI_4).round();
        Some(Self::East.turned(eighths as i32))
    }

    /// Its digit on a numpad.
    pub fn numpad(self) -> u8 {
        SPELLINGS[self as usize].2
    }

    /// Its compass name, such as `southeast`.
    pub fn name(self) -> &'static str {
        SPELLINGS[self as usize].0
    }

    /// The step to the neighbouring cell of a grid.
    pub fn offset(self) -> IVec2 {
        Vec2::from_angle(self as u8 as f32 * FRAC_PI_4).round().as_ivec2()
    }

    /// A vector of length 1.
    pub fn vector(self) -> Vec2 {
        self.offset().as_vec2().normalize()
    }

    /// Turned clockwise by eighths of a circle.
    #[must_use]
    pub fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32).wrapping_add(eighths).rem_euclid(8) as usize]
    }

    /// With east and west swapped.
    #[must_use]
    pub fn mirrored(self) -> Self {
        Self::West.turned(-(self as i32))
    }

    fn from_name(name: &str) -> Option<Self> {
        let letters = name.bytes().filter(|byte| !b"_- ".contains(byte));
        let is = |word: &[u8]| {
            letters.clone().map(|byte| byte.to_ascii_lowercase()).eq(word.iter().copied())
        };
        Self::ALL.into_iter().find(|&direction| {
            let (compass, screen, digit) = SPELLINGS[direction as usize];
            is(compass.as_bytes()) || is(screen.as_bytes()) || is(&[b'0' + digit])
        })
    }

    /// Splits a name such as `run_south_east` into its action and its direction, if it has one.
    pub(super) fn split_off(name: &str) -> (&str, Option<Self>) {
        let mut cuts = name.match_indices(['_', '-', ' ']);
        cuts.find_map(|(at, _)| Some((&name[..at], Some(Self::from_name(&name[at..])?))))
            .unwrap_or((name, None))
    }

    /// Which of the drawn directions stands in for this one, and whether it must be mirrored.
    pub(super) fn stand_in(self, is_drawn: impl Fn(Self) -> bool) -> Option<(Self, bool)> {
        // A diagonal reads better from the side than from the front or back.
        let aside = if matches!(self, Self::SouthEast | Self::NorthWest) { -1 } else { 1 };
        let nearest = [0, 1, -1, 2, -2, 3, -3, 4].map(|eighths| self.turned(eighths * aside));
        let mut choices =
            nearest.into_iter().flat_map(|near| [(near, false), (near.mirrored(), true)]);
        choices.find(|&(direction, _)| is_drawn(direction))
    }
}

impl FromStr for Direction {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::from_name(name)
            .ok_or_else(|| invalid!("`{name}` is not a direction; try `south`, `down` or `2`"))
    }
}

impl TryFrom<String> for Direction {
    type Error = Error;

    fn try_from(name: String) -> Result<Self, Error> {
        name.parse()
    }
}
