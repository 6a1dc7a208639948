use super::{Value, Variables};
use crate::error::{Result, invalid};
use crate::history::History;

/// A game, as conditions see it. A bare [`History`] is one that has only flags and switches.
pub trait Facts: Variables {
    /// Where flags, switches and actors are kept, in sections that start with `events/`.
    fn history(&self) -> &History;
}

/// A game, as commands change it.
#[allow(unused_variables)]
pub trait World: Facts {
    /// The same history, to change.
    fn history_mut(&mut self) -> &mut History;

    /// Sets one of the game's variables.
    fn set(&mut self, name: &str, value: Value) -> Result<()> {
        Err(invalid!("`{name}` cannot be set"))
    }
}

impl Variables for History {}

impl Facts for History {
    fn history(&self) -> &History {
        self
    }
}

impl World for History {
    fn history_mut(&mut self) -> &mut History {
        self
    }
}
