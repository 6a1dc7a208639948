//! What a player can set to read more easily, or to see less motion.

use serde::{Deserialize, Serialize};

use super::Context;

/// The library follows these by itself, and [stores](Context::store_preferences) them with the other
/// preferences. Each multiplies what the game has set, and is 1 at first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Comfort {
    /// How fast dialog is typed, from 0.1 to 10.
    pub text_speed: f32,
    /// The size of text in windows, from 0.5 to 3.
    pub text_size: f32,
    /// How far cameras shake, from 0 to 1.
    pub shaking: f32,
    /// How bright flashes are, from 0 to 1.
    pub flashing: f32,
}

impl Default for Comfort {
    fn default() -> Self {
        Self { text_speed: 1.0, text_size: 1.0, shaking: 1.0, flashing: 1.0 }
    }
}

/// Comfort.
impl Context {
    /// What the player has chosen.
    pub fn comfort(&self) -> Comfort {
        self.comfort
    }

    /// Changes what the player has chosen. Each value is kept within its range.
    pub fn configure_comfort(&mut self, change: impl FnOnce(&mut Comfort)) {
        let comfort = &mut self.comfort;
        change(comfort);
        for (value, least, most) in [
            (&mut comfort.text_speed, 0.1, 10.0),
            (&mut comfort.text_size, 0.5, 3.0),
            (&mut comfort.shaking, 0.0, 1.0),
            (&mut comfort.flashing, 0.0, 1.0),
        ] {
            *value = if value.is_nan() { 1.0 } else { value.clamp(least, most) };
        }
    }
}
