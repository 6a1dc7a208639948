//! The rules: pure and deterministic, with no drawing.
//!
//! A [`Game`] takes [`Command`]s, changes the state in a `History`, and tells what happened in
//! [`Message`]s.

pub mod battle;
mod cells;
mod checked;
mod command;
pub mod criticals;
mod fights;
mod game;
mod hero;
mod items;
mod paths;
mod scripting;
pub mod skills;
mod state;
mod steps;
mod survey;

pub use command::{Command, Route, WAYS};
pub use game::{Game, Message, Pending};
pub use hero::{Ailment, Hero};
pub use scripting::{OwnCommand, VARIABLES, vocabulary};
pub use state::{State, route_in};
pub use survey::Survey;
