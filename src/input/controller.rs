use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Input;
use crate::geom::IVec2;

/// A source of commands for something that is controlled.
///
/// An actor asks for its next command whenever it is ready for one, and need not know whether that
/// comes from keys, a clicked path, a script or a recording. A closure is a controller too.
pub trait Controller<C> {
    /// The next command, if there is one now.
    fn next_command(&mut self, input: &Input) -> Option<C>;
}

impl<C, F: FnMut(&Input) -> Option<C>> Controller<C> for F {
    fn next_command(&mut self, input: &Input) -> Option<C> {
        self(input)
    }
}

type Test = fn(&Input, &str) -> bool;

/// Gives commands for actions. Of several held at once, the one pressed last wins.
#[derive(Clone, Debug)]
#[must_use]
pub struct KeyController<C>(Vec<(String, Test, C)>);

impl<C> Default for KeyController<C> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl KeyController<IVec2> {
    /// Gives a step of one cell for as long as `left`, `right`, `up` or `down` is held.
    pub fn arrows() -> Self {
        let ways =
            [("left", IVec2::NEG_X), ("right", IVec2::X), ("up", IVec2::NEG_Y), ("down", IVec2::Y)];
        ways.into_iter().fold(Self::new(), |keys, (action, way)| keys.while_held(action, way))
    }
}

impl<C> KeyController<C> {
    /// One that gives no commands yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a command once for each press of an action.
    pub fn on_press(mut self, action: &str, command: C) -> Self {
        self.0.push((action.into(), Input::pressed, command));
        self
    }

    /// Gives a command for as long as an action is held.
    pub fn while_held(mut self, action: &str, command: C) -> Self {
        self.0.push((action.into(), Input::held, command));
        self
    }

    /// Gives a command on a press of an action, and then at the rate of key repeat.
    pub fn on_repeat(mut self, action: &str, command: C) -> Self {
        self.0.push((action.into(), Input::repeated, command));
        self
    }
}

impl<C: Clone> Controller<C> for KeyController<C> {
    fn next_command(&mut self, input: &Input) -> Option<C> {
        let active = self.0.iter().filter(|(action, test, _)| test(input, action));
        active.max_by_key(|(action, ..)| input.recency(action)).map(|(.., command)| command.clone())
    }
}

/// Commands waiting their turn, such as the steps of a clicked path. Clones share one queue, so a
/// script can hold one end and an actor the other.
#[derive(Debug)]
pub struct CommandQueue<C>(Rc<RefCell<VecDeque<C>>>);

impl<C> Default for CommandQueue<C> {
    fn default() -> Self {
        Self(Rc::default())
    }
}

impl<C> Clone for CommandQueue<C> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<C> CommandQueue<C> {
    /// Adds commands at the end.
    pub fn extend(&self, commands: impl IntoIterator<Item = C>) {
        let mut commands = commands.into_iter().collect();
        self.0.borrow_mut().append(&mut commands);
    }

    /// Forgets the commands that are left.
    pub fn clear(&self) {
        self.0.take();
    }

    /// Whether every command has been taken.
    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }
}

impl<C> Controller<C> for CommandQueue<C> {
    fn next_command(&mut self, _: &Input) -> Option<C> {
        self.0.borrow_mut().pop_front()
    }
}

/// The commands that an actor was given, each with how often it had asked in vain before.
/// As a controller, it gives them again with the same timing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recording<C> {
    commands: VecDeque<(u64, C)>,
    #[serde(skip)]
    idle: u64,
}

impl<C> Default for Recording<C> {
    fn default() -> Self {
        Self { commands: VecDeque::new(), idle: 0 }
    }
}

impl<C: Clone> Recording<C> {
    /// Notes one answer of a controller, and passes it on.
    pub fn record(&mut self, command: Option<C>) -> Option<C> {
        match &command {
            Some(command) => {
                self.commands.push_back((std::mem::take(&mut self.idle), command.clone()))
            }
            None => self.idle += 1,
        }
        command
    }

    /// Whether it has no commands left.
    pub fn is_empty(&self) -> bool {
        self.commands.is_empty()
    }
}

impl<C> Controller<C> for Recording<C> {
    fn next_command(&mut self, _: &Input) -> Option<C> {
        match self.commands.front_mut()? {
            (0, _) => self.commands.pop_front().map(|(_, command)| command),
            (idle, _) => {
                *idle -= 1;
                None
            }
        }
    }
}
