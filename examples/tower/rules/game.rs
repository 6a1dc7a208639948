//! Takes a command, and runs all that follows from it.

use std::collections::VecDeque;

use proscenium::events::{Effect, Interpreter};
use proscenium::prelude::*;

use super::command::respell;
use super::state::{HERO, route_key};
use super::{Ailment, Command, Hero, OwnCommand, Route, State, Survey};
use crate::data::{Amounts, Floor, FloorState, Stat, Tower};

/// How many things may follow from one command, before that counts as an endless loop.
const MAX_JOBS: usize = 100_000;

/// Something that happened, for the screen to show.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    /// The command did nothing, for the reason with this text key. It is empty for a plain wall.
    Refused(&'static str),
    Turned(IVec2),
    /// The hero took one step this way.
    Stepped(IVec2),
    Jumped(IVec2),
    /// The hero is on a floor. It comes as it was then, since the state may run ahead of the screen.
    Entered {
        floor: String,
        at: IVec2,
        state: FloorState,
        actors: Vec<proscenium::events::Actor>,
    },
    Fought {
        at: IVec2,
        damage: i64,
    },
    Hurt(i64),
    Took {
        at: IVec2,
        item: String,
        ratio: i64,
    },
    Gained(Amounts),
    Opened(IVec2),
    Destroyed(IVec2),
    /// A crate or a monster has moved.
    Moved {
        from: IVec2,
        to: IVec2,
    },
    Thing {
        at: IVec2,
        id: String,
    },
    Ground {
        at: IVec2,
        id: String,
    },
    Used(String),
    Afflicted(Ailment),
    LevelUp,
    Shop(String),
    /// A line, with its values as they were when it was said.
    Said {
        line: Phrase,
        who: Option<String>,
        waits: bool,
    },
    /// Each choice comes with whether it can be made.
    Asked {
        line: Phrase,
        who: Option<String>,
        choices: Vec<(Phrase, bool)>,
    },
    Event(Effect<OwnCommand>),
}

/// What is left to do of a command, since an event in its midst may stop to ask a question.
pub(super) enum Job {
    /// Names the item, monster or shop that the next triggers are about.
    About(String),
    Raise(&'static str, Option<IVec2>),
    Walk(IVec2),
    Hazards,
    /// Takes the stairs, or slides on this way.
    Onward(IVec2, IVec2),
    Fight(IVec2),
    Open(IVec2),
    Enter(String, IVec2),
    Levels,
}

/// The part of a game that is running code and not data. It is empty between commands, unless a
/// question is open, and is never saved.
#[derive(Default)]
pub struct Pending {
    pub(super) interpreter: Interpreter<OwnCommand>,
    jobs: VecDeque<Job>,
    pub(super) about: String,
    pub messages: Vec<Message>,
}

impl Pending {
    pub fn is_asking(&self) -> bool {
        self.interpreter.is_asking()
    }
}

pub struct Game<'a> {
    pub tower: &'a Tower,
    pub history: &'a mut History,
    pub pending: &'a mut Pending,
}

/// A command is either carried out, or refused with the text key of the reason.
pub(super) type Verdict = Result<Result<(), &'static str>>;

impl Game<'_> {
    /// Starts a new game, in place of whatever the history held.
    pub fn start(&mut self, difficulty: &str) -> Result<()> {
        let rules = &self.tower.rules;
        let mut difficulty = difficulty.to_owned();
        respell(&mut difficulty, rules.difficulties.iter().map(|it| &it.id));
        let chosen =
            rules.difficulties.iter().find(|it| it.id == difficulty || difficulty.is_empty());
        if chosen.is_none() && !difficulty.is_empty() {
            return Err(Error::other(format!("the tower has no difficulty `{difficulty}`")));
        }
        let mut hero =
            Hero { floor: rules.start.floor.clone(), facing: IVec2::NEG_Y, ..Hero::default() };
        hero.difficulty = chosen.map(|it| it.id.clone()).unwrap_or_default();
        [&rules.hero]
            .into_iter()
            .chain(chosen.map(|it| &it.gives))
            .for_each(|it| hero.receive(self.tower, it, 1));
        (*self.history, *self.pending) = Default::default();
        self.history.insert(HERO, hero);
        self.then([
            Job::Raise("start", None),
            Job::Enter(rules.start.floor.clone(), rules.start.at),
            Job::Raise("auto", None),
        ]);
        self.run()
    }

    /// Returns whether the command was carried out. One that is refused changes nothing.
    pub fn act(&mut self, command: &Command) -> Result<bool> {
        let command = &command.clone().spelt_for(self.tower);
        let verdict = match command {
            _ if self.state()?.hero.end.is_some() => Err(""),
            Command::Choose(choice) => self.pending.interpreter.answer(*choice).map_err(|_| ""),
            _ if self.pending.is_asking() => Err(""),
            _ => {
                let verdict = self.begin(command)?;
                if verdict.is_ok() && !matches!(command, Command::Face(_)) {
                    self.pending.jobs.extend([
                        Job::Levels,
                        Job::Raise("tick", None),
                        Job::Raise("auto", None),
                    ]);
                }
                verdict
            }
        };
        if let Err(reason) = verdict {
            self.tell(Message::Refused(reason));
            return Ok(false);
        }
        self.record(command)?;
        self.run().map(|()| true)
    }

    /// Adds to a stat or an item out of nowhere. No route can do this.
    pub fn give(&mut self, name: &str, amount: i64) -> Result<()> {
        let tower = self.tower;
        self.hero().map(|hero| hero.receive(tower, &[(name.into(), amount)].into(), 1))
    }

    /// Plays some of a route with nobody watching.
    pub fn follow(&mut self, commands: &[(usize, Command)]) -> Result<()> {
        commands.iter().try_for_each(|(line, command)| {
            self.pending.messages.clear();
            match (self.act(command)?, self.pending.messages.last()) {
                (false, Some(Message::Refused(reason))) => Err(Error::other(
                    format!("line {line}: `{command}` cannot be done {reason}").trim(),
                )),
                _ => Ok(()),
            }
        })
    }

    pub fn play(&mut self, route: &Route) -> Result<()> {
        self.start(&route.difficulty).and_then(|()| self.follow(&route.commands))
    }

    fn begin(&mut self, command: &Command) -> Verdict {
        match command {
            Command::Step(way) => self.step(*way),
            Command::Face(way) => self.face(*way).map(Ok),
            Command::Take => self.take_ahead(),
            Command::Go(cell) => self.go(*cell),
            Command::Use(item) => self.use_item(item),
            Command::Equip(item) => self.equip(item, true),
            Command::Unequip(item) => self.equip(item, false),
            Command::KeepOutfit(number) => self.keep_outfit(*number),
            Command::WearOutfit(number) => self.wear_outfit(*number),
            Command::Fly(floor) => self.fly(floor),
            Command::Buy(shop, offer) => self.buy(shop, *offer),
            Command::Visit(shop) => self.visit(shop),
            Command::Choose(_) => Ok(Err("")),
        }
    }

    fn record(&mut self, command: &Command) -> Result<()> {
        let key = route_key(self.state()?.hero.commands);
        if !self.history.contains(&key) {
            self.history.insert(&key, Vec::<String>::new());
        }
        self.history.get_mut::<Vec<String>>(&key)?.push(command.to_string());
        self.hero().map(|hero| hero.commands += 1)
    }

    fn run(&mut self) -> Result<()> {
        let outcome = self.run_jobs();
        if outcome.is_err() || self.state()?.hero.end.is_some() {
            (self.pending.interpreter, self.pending.jobs) = Default::default();
        }
        if self.history.current().is_none() && !self.pending.is_asking() {
            self.checkpoint("start", "")?;
        }
        outcome
    }

    fn run_jobs(&mut self) -> Result<()> {
        for _ in 0..MAX_JOBS {
            self.run_events()?;
            let is_stopped = self.pending.is_asking() || self.state()?.hero.end.is_some();
            match self.pending.jobs.pop_front_if(|_| !is_stopped) {
                Some(Job::Raise(trigger, at)) => {
                    let floor = self.tower.floor(&self.state()?.hero.floor)?;
                    self.pending.interpreter.raise(
                        trigger,
                        at,
                        &[&floor.events, &self.tower.events],
                    );
                }
                Some(Job::About(id)) => self.pending.about = id,
                Some(Job::Walk(way)) => self.walk(way)?,
                Some(Job::Hazards) => self.meet_hazards()?,
                Some(Job::Onward(from, way)) => self.go_onward(from, way)?,
                Some(Job::Fight(at)) => self.fight_at(at)?,
                Some(Job::Open(at)) => self.unlock(at)?,
                Some(Job::Enter(floor, at)) => self.enter(&floor, at)?,
                Some(Job::Levels) => self.gain_levels()?,
                None => return Ok(()),
            }
        }
        let floor = &self.state()?.floor.id;
        Err(Error::other(format!(
            "the events of floors/{floor}.toml start each other for ever, and were stopped"
        )))
    }

    /// Queues jobs before all that wait.
    pub(super) fn then<const N: usize>(&mut self, jobs: [Job; N]) {
        jobs.into_iter().rev().for_each(|job| self.pending.jobs.push_front(job));
    }

    pub(super) fn tell(&mut self, message: Message) {
        self.pending.messages.push(message);
    }

    /// Makes a checkpoint, whose label says what comes next, where, and with how much health.
    pub fn checkpoint(&mut self, kind: &str, id: &str) -> Result<()> {
        let hero = self.state()?.hero;
        let label = format!("{kind} {id} {} {}", hero.floor, hero.base(Stat::Hp));
        self.history.checkpoint(&label).map(drop)
    }

    pub fn state(&self) -> Result<State<'_>> {
        State::new(self.tower, self.history)
    }

    pub fn survey(&self) -> Result<Survey<'_>> {
        self.state().and_then(|state| Survey::new(state, state.floor))
    }

    pub(super) fn hero(&mut self) -> Result<&mut Hero> {
        self.history.get_mut(HERO)
    }

    /// The floor that the hero is on, to change.
    pub(super) fn floor(&mut self) -> Result<&mut FloorState> {
        let id = &self.tower.floor(&self.state()?.hero.floor)?.id;
        self.floor_named(id)
    }

    pub(super) fn floor_named(&mut self, id: &str) -> Result<&mut FloorState> {
        let Floor { key, start, .. } = self.tower.floor(id)?;
        if !self.history.contains(key) {
            self.history.insert(key, start.clone());
        }
        self.history.get_mut(key)
    }
}
