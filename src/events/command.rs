//! What events are made of, and what they ask the game to show.

use std::rc::Rc;

use super::Expression;
use crate::color::Color;
use crate::geom::IVec2;
use crate::time::Duration;

/// One answer to a question.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// What it says.
    pub text: String,
    /// Whether its condition holds.
    pub enabled: bool,
}

/// Something for the game to show or do. `C` is the type of its own commands.
///
/// Text is as the file has it, which may be a key into the string tables.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Effect<C> {
    /// A line, perhaps by someone. Unless `wait` is set, what follows need not wait for the player.
    #[non_exhaustive]
    Say { text: String, who: Option<String>, wait: bool },
    /// A question, for [`Interpreter::answer`](super::Interpreter::answer).
    #[non_exhaustive]
    Ask { text: String, who: Option<String>, choices: Vec<Choice> },
    /// Someone walks by single cells. An actor's place has been changed already; a name that is no
    /// actor's, such as the player's, is for the game to move.
    #[non_exhaustive]
    Move { who: String, steps: Vec<IVec2>, wait: bool },
    /// What follows waits for every move that was not waited for.
    WaitForAll,
    /// What follows waits for a time.
    Pause(Duration),
    /// A switch or flag has changed, or an actor was shown or hidden. These are the actors now.
    Actors(Vec<super::Actor>),
    /// A cell of a layer gets a block, or none if the id is empty.
    #[non_exhaustive]
    Block { id: String, at: IVec2, layer: Option<String> },
    /// The player goes to a cell of another map.
    #[non_exhaustive]
    Go { map: String, at: IVec2 },
    /// The picture is multiplied by a colour, over a time.
    Tone(Color, Duration),
    /// An animation plays on a cell, or else on the player.
    #[non_exhaustive]
    Animate { name: String, at: Option<IVec2> },
    /// A sound plays.
    Sound(String),
    /// The game is won or lost, with some last words.
    #[non_exhaustive]
    End { won: bool, text: String },
    /// A command of the game's own.
    Own(C),
}

pub(super) type Block<C> = Rc<[Command<C>]>;

pub(super) struct Answer<C> {
    pub text: String,
    pub when: Option<Expression>,
    /// Unless this holds, it is not offered at all.
    pub shown: Option<Expression>,
    pub then: Block<C>,
}

pub(super) enum Command<C> {
    Effect(Effect<C>),
    Choose { text: String, who: Option<String>, answers: Rc<[Answer<C>]> },
    Set(String, Expression),
    If(Expression, Block<C>, Block<C>),
    Loop(Option<Expression>, Block<C>),
    Show(String, Option<IVec2>),
    Hide(String),
}

impl<C> Command<C> {
    /// What it shows by itself.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let (text, answers) = match self {
            Self::Effect(Effect::Say { text, .. } | Effect::End { text, .. }) => {
                (Some(text), &[][..])
            }
            Self::Choose { text, answers, .. } => (Some(text), &answers[..]),
            _ => (None, &[][..]),
        };
        text.into_iter().chain(answers.iter().map(|it| &it.text)).map(String::as_str)
    }

    /// The blocks directly inside it.
    pub fn blocks(&self) -> Vec<&Block<C>> {
        match self {
            Self::Choose { answers, .. } => answers.iter().map(|it| &it.then).collect(),
            Self::If(_, then, otherwise) => vec![then, otherwise],
            Self::Loop(_, body) => vec![body],
            _ => Vec::new(),
        }
    }
}
