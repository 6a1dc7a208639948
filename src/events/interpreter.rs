use std::collections::VecDeque;

use super::command::{Answer, Block, Command};
use super::memory::{Owner, Scope};
use super::{Choice, Effect, Events, Expression, Facts, Variables, World};
use crate::error::{Result, invalid};
use crate::geom::IVec2;
use crate::probe::{self, Words};
use crate::text::{Phrase, Strings};

/// How many commands may run with no question asked, before that counts as an endless loop.
const MAX_STEPS: u32 = 100_000;
/// The trigger that runs an event when its condition turns true.
pub(super) const AUTO: &str = "auto";

/// A trigger on its way through some files.
struct Raised<C> {
    trigger: String,
    at: Option<IVec2>,
    files: Vec<Events<C>>,
    /// The file and the subject to ask next.
    next: (usize, usize),
}

/// The event being run.
struct Running<C> {
    file: Events<C>,
    subject: usize,
    line: usize,
    /// The file whose actors it addresses.
    stage: Events<C>,
    /// Each open block, and its next command.
    frames: Vec<(Block<C>, usize)>,
}

/// What follows each answer that is shown, or `None` for one that cannot be chosen.
type Question<C> = Vec<Option<Block<C>>>;

/// Runs events, one at a time and in order.
pub struct Interpreter<C> {
    raised: VecDeque<Raised<C>>,
    running: Option<Running<C>>,
    question: Option<Question<C>>,
    steps: u32,
}

impl<C: Clone> Default for Interpreter<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Clone> Interpreter<C> {
    /// One with nothing to do. It holds no lasting state, so make a new one after a restore.
    pub fn new() -> Self {
        Self { raised: VecDeque::new(), running: None, question: None, steps: 0 }
    }

    /// Queues a trigger for the actors and events of some files: the map's first, then the game's.
    /// It reaches those on its cell and those on none; with no cell, it reaches all.
    ///
    /// Raise `auto` whenever the state may have changed: it runs what has a condition that has turned
    /// true since the last time.
    pub fn raise(&mut self, trigger: &str, at: Option<IVec2>, files: &[&Events<C>]) {
        files.iter().for_each(|file| file.note_use());
        let files = files.iter().copied().cloned().collect();
        self.raised.push_back(Raised { trigger: trigger.into(), at, files, next: (0, 0) });
    }

    /// A text of the event that is running, to show. It is a key into the string tables, or else itself,
    /// and each `{name}` in it is that variable's value.
    pub fn phrase(&self, text: &str, world: &impl Facts, strings: &Strings) -> Phrase {
        strings.fill_in(text, text, |name| {
            let Running { file, subject, .. } = self.running.as_ref()?;
            let value = Scope(world, file.owner(&file.0.subjects[*subject])).get(name);
            Some(value.ok()??.to_string())
        })
    }

    /// Whether it waits for an [answer](Self::answer).
    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    /// Answers the question, by the index of a choice that is enabled.
    pub fn answer(&mut self, choice: usize) -> Result<()> {
        let then = self.question.as_ref().and_then(|answers| answers.get(choice)?.clone());
        let then = then.ok_or_else(|| invalid!("there is no choice {choice} to make"))?;
        self.question = None;
        self.running.iter_mut().for_each(|it| it.frames.push((then.clone(), 0)));
        self.steps = 0;
        Ok(())
    }

    /// Runs up to the next effect. `None` when all is done, or a question is open.
    ///
    /// # Errors
    /// One that names the event, such as for an endless loop. All that was queued is then dropped.
    pub fn next(&mut self, world: &mut impl World) -> Result<Option<Effect<C>>> {
        self.advance(world).inspect_err(|_| *self = Self::new())
    }

    fn advance(&mut self, world: &mut impl World) -> Result<Option<Effect<C>>> {
        while self.question.is_none() {
            let Some(mut running) =
                self.running.take().map_or_else(|| self.start_next(world), |it| Ok(Some(it)))?
            else {
                self.steps = 0;
                break;
            };
            self.steps += 1;
            let effect = match self.steps {
                ..MAX_STEPS => self.step(&mut running, world),
                _ => Err(invalid!(
                    "it seems to loop for ever, and was stopped after {MAX_STEPS} commands"
                )),
            };
            let Running { file, subject, line, .. } = &running;
            let effect =
                effect.map_err(|error| file.blame(&file.0.subjects[*subject], *line, error))?;
            self.running = Some(running).filter(|running| !running.frames.is_empty());
            if effect.is_some() {
                return Ok(effect);
            }
        }
        Ok(None)
    }

    /// Finds the next event that a queued trigger starts.
    fn start_next(&mut self, world: &mut impl World) -> Result<Option<Running<C>>> {
        while let Some(Raised { trigger, at, files, next }) = self.raised.front_mut() {
            let Some(file) = files.get(next.0) else {
                self.raised.pop_front();
                continue;
            };
            let index = next.1;
            let Some(subject) = file.0.subjects.get(index) else {
                *next = (next.0 + 1, 0);
                continue;
            };
            next.1 += 1;
            if !subject.hears(trigger)
                || file.place(subject, world)?.zip(*at).is_some_and(|it| it.0 != it.1)
            {
                continue;
            }
            let (owner, page) = (file.owner(subject), file.page(subject, world)?);
            let found = page.and_then(|page| Some((page, page.on.get(trigger)?)));
            if trigger == AUTO {
                if owner.recall(world.history())?.is_some_and(|it| it.was_true) == found.is_some() {
                    continue;
                }
                owner.memory(world.history_mut())?.was_true = found.is_some();
            }
            let Some((page, block)) = found else { continue };
            if page.once {
                owner.memory(world.history_mut())?.is_spent = true;
            }
            // What this one does may make an earlier one's condition true.
            if trigger == AUTO {
                *next = (0, 0);
            }
            let (file, stage, frames) = (file.clone(), files[0].clone(), vec![(block.clone(), 0)]);
            return Ok(Some(Running { file, subject: index, line: page.line, stage, frames }));
        }
        Ok(None)
    }

    fn step(
        &mut self,
        running: &mut Running<C>,
        world: &mut impl World,
    ) -> Result<Option<Effect<C>>> {
        let Running { file, subject, stage, frames, .. } = running;
        let owner = file.owner(&file.0.subjects[*subject]);
        let Some((block, index)) = frames.pop().filter(|(block, index)| *index < block.len())
        else {
            return Ok(None);
        };
        let command = &block[index];
        for text in command.texts().filter(|_| probe::is_on()) {
            probe::note(|| Words::Shown { file: file.0.name.clone(), text: text.into() });
        }
        let repeats = matches!(command, Command::Loop(when, _) if holds(when, world, owner)?);
        frames.push((block.clone(), index + usize::from(!repeats)));
        match command {
            Command::Effect(effect) => {
                return walk(effect, stage, world).map(|()| Some(effect.clone()));
            }
            Command::Choose { text, who, answers } => {
                return self.ask(text, who, answers, world, owner).map(Some);
            }
            Command::If(test, then, otherwise) => {
                let is_met = test.evaluate(&Scope(world, owner))?.is_true();
                frames.push((if is_met { then } else { otherwise }.clone(), 0));
                return Ok(None);
            }
            Command::Loop(_, body) => {
                frames.extend(repeats.then(|| (body.clone(), 0)));
                return Ok(None);
            }
            Command::Set(name, value) => {
                let value = value.evaluate(&Scope(world, owner))?;
                owner.set(world, name, value)?;
            }
            Command::Show(name, _) | Command::Hide(name) => {
                let actor =
                    stage.actor(name).ok_or_else(|| invalid!("there is no actor `{name}` here"))?;
                let memory = stage.owner(actor).memory(world.history_mut())?;
                memory.hidden = Some(matches!(command, Command::Hide(_)));
                if let Command::Show(_, Some(at)) = command {
                    memory.at = Some(*at);
                }
            }
        }
        Ok(Some(Effect::Actors(stage.actors(world)?)))
    }

    fn ask(
        &mut self,
        text: &str,
        who: &Option<String>,
        answers: &[Answer<C>],
        world: &impl World,
        owner: Owner,
    ) -> Result<Effect<C>> {
        let (mut choices, mut question) = (Vec::new(), Vec::new());
        for answer in answers {
            if holds(&answer.shown, world, owner)? {
                let enabled = holds(&answer.when, world, owner)?;
                choices.push(Choice { text: answer.text.clone(), enabled });
                question.push(enabled.then(|| answer.then.clone()));
            }
        }
        if question.iter().all(Option::is_none) {
            return Err(invalid!("none of its choices can be made"));
        }
        self.question = Some(question);
        Ok(Effect::Ask { text: text.into(), who: who.clone(), choices })
    }
}

fn holds(when: &Option<Expression>, world: &impl World, owner: Owner) -> Result<bool> {
    when.as_ref().map_or(Ok(true), |when| Ok(when.evaluate(&Scope(world, owner))?.is_true()))
}

/// Moves an actor, and so its events, if that is what the effect does.
fn walk<C>(effect: &Effect<C>, stage: &Events<C>, world: &mut impl World) -> Result<()> {
    if let Effect::Move { who, steps, .. } = effect
        && let Some(actor) = stage.actor(who)
    {
        let from = stage.place(actor, world)?.unwrap_or_default();
        stage.owner(actor).memory(world.history_mut())?.at =
            Some(from.saturating_add(steps.iter().sum()));
    }
    Ok(())
}
