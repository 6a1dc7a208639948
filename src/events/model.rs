use std::collections::BTreeMap;
use std::rc::Rc;

use super::command::Block;
use super::interpreter::AUTO;
use super::memory::{Owner, Scope};
use super::{Expression, Facts};
use crate::error::{Error, Result, invalid};
use crate::geom::IVec2;
use crate::probe::{self, Words};

/// An event, or one page of an actor.
pub(super) struct Page<C> {
    pub line: usize,
    pub when: Option<Expression>,
    pub once: bool,
    pub look: String,
    pub passable: bool,
    pub on: BTreeMap<String, Block<C>>,
}

/// An actor, or an event as a nameless one with a single page.
pub(super) struct Subject<C> {
    /// An event's is `#` and its number.
    pub name: String,
    pub is_actor: bool,
    pub at: Option<IVec2>,
    pub hidden: bool,
    pub pages: Vec<Page<C>>,
}

pub(super) struct Contents<C> {
    pub name: String,
    pub section: String,
    /// Actors, then events on cells, then the rest.
    pub subjects: Vec<Subject<C>>,
}

/// The actors and events of one map, or of the whole game. Cloning is cheap.
/// See [`Vocabulary::read`](super::Vocabulary::read).
pub struct Events<C>(pub(super) Rc<Contents<C>>);

impl<C> Clone for Events<C> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// An actor as it is now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Actor {
    /// What events call it.
    pub name: String,
    /// Its cell.
    pub at: IVec2,
    /// What its page says that it looks like.
    pub look: String,
    /// Whether its page lets others walk through it.
    pub passable: bool,
}

impl<C> Events<C> {
    /// The actors that are not hidden and have a page whose condition holds.
    pub fn actors(&self, world: &impl Facts) -> Result<Vec<Actor>> {
        let mut actors = Vec::new();
        for subject in self.0.subjects.iter().take_while(|subject| subject.is_actor) {
            if let (Some(page), Some(at)) =
                (self.page(subject, world)?, self.place(subject, world)?)
            {
                let (name, look) = (subject.name.clone(), page.look.clone());
                actors.push(Actor { name, at, look, passable: page.passable });
            }
        }
        Ok(actors)
    }

    /// Whether a trigger at a cell would run anything, as things are now.
    pub fn reacts(&self, trigger: &str, at: IVec2, world: &impl Facts) -> Result<bool> {
        for subject in self.0.subjects.iter().filter(|it| it.hears(trigger)) {
            if self.place(subject, world)?.is_none_or(|place| place == at)
                && self.page(subject, world)?.is_some_and(|page| page.on.contains_key(trigger))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether raising a trigger would run or change anything.
    pub(super) fn is_due(
        &self,
        trigger: &str,
        at: Option<IVec2>,
        world: &impl Facts,
    ) -> Result<bool> {
        for subject in self.0.subjects.iter().filter(|it| it.hears(trigger)) {
            let is_here = self.place(subject, world)?.zip(at).is_none_or(|(place, at)| place == at);
            let reacts =
                self.page(subject, world)?.is_some_and(|page| page.on.contains_key(trigger));
            let memory = self.owner(subject).recall(world.history())?;
            let did_react = trigger == AUTO && memory.is_some_and(|it| it.was_true);
            if is_here && reacts != did_react {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn note_use(&self) {
        if probe::is_first(&self.0.name) {
            let texts = self.texts();
            probe::note(|| Words::Used { file: self.0.name.clone(), list: Box::new(|| texts) });
        }
    }

    /// Every line and answer, with the event that it is in.
    fn texts(&self) -> Vec<(String, String)> {
        let mut texts = Vec::new();
        for page in self.0.subjects.iter().flat_map(|subject| &subject.pages) {
            let mut blocks: Vec<_> = page.on.values().collect();
            while let Some(block) = blocks.pop() {
                let own = block.iter().flat_map(|command| command.texts());
                texts.extend(own.map(|it| (format!("the event at line {}", page.line), it.into())));
                blocks.extend(block.iter().flat_map(|command| command.blocks()));
            }
        }
        texts
    }

    pub(super) fn owner<'a>(&'a self, subject: &'a Subject<C>) -> Owner<'a> {
        Owner { section: &self.0.section, name: &subject.name }
    }

    pub(super) fn actor(&self, name: &str) -> Option<&Subject<C>> {
        self.0.subjects.iter().find(|subject| subject.is_actor && subject.name == name)
    }

    pub(super) fn place(&self, subject: &Subject<C>, world: &impl Facts) -> Result<Option<IVec2>> {
        Ok(self.owner(subject).recall(world.history())?.and_then(|it| it.at).or(subject.at))
    }

    /// The last page whose condition holds, unless it is hidden or spent.
    pub(super) fn page<'a>(
        &self,
        subject: &'a Subject<C>,
        world: &impl Facts,
    ) -> Result<Option<&'a Page<C>>> {
        let (owner, memory) = (self.owner(subject), self.owner(subject).recall(world.history())?);
        if memory.and_then(|it| it.hidden).unwrap_or(subject.hidden)
            || memory.is_some_and(|it| it.is_spent)
        {
            return Ok(None);
        }
        for page in subject.pages.iter().rev() {
            let holds =
                page.when.as_ref().map(|when| when.evaluate(&Scope(world, owner))).transpose();
            if holds.map_err(|it| self.blame(subject, page.line, it))?.is_none_or(|it| it.is_true())
            {
                return Ok(Some(page));
            }
        }
        Ok(None)
    }

    pub(super) fn blame(&self, subject: &Subject<C>, line: usize, error: Error) -> Error {
        let what = if subject.is_actor {
            format!("the actor `{}`", subject.name)
        } else {
            "the event".into()
        };
        invalid!("{}, {what} at line {line}: {error}", self.0.name)
    }
}

impl<C> Subject<C> {
    pub fn hears(&self, trigger: &str) -> bool {
        self.pages.iter().any(|page| page.on.contains_key(trigger))
    }
}
