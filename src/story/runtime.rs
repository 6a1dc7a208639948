//! Has bladeink take a story from one line to the next. The state lies outside it, in the history.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use bladeink::story::Story as Ink;
use bladeink::story::error::StoryError;
use bladeink::story::external_functions::ExternalFunctionError;
use bladeink::value_type::ValueType;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::Value;
use super::source::{Source, Version, knot_of};
use super::state::State;
use crate::error::{Error, Result, invalid};
use crate::time::Duration;

/// Instructions from one line to the next, beyond which it counts as an endless loop.
const MAX_STEPS: u64 = 1_000_000;
/// The keys under which Ink's saved state has paths.
const PATH_KEYS: [&str; 5] =
    ["cPath", "previousContentObject", "originalChoicePath", "targetPath", "currentDivertTarget"];

/// Answers the calls of external functions.
pub(super) type Host = Box<dyn FnMut(&str, &[Value]) -> Result<Option<Value>>>;

/// How to go on.
#[derive(Clone, Copy)]
pub(super) enum Move<'a> {
    /// From the start of a knot, or of the story if that is empty.
    Start(&'a str),
    Next,
    Choose(usize),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Words {
    pub text: String,
    pub tags: Vec<String>,
}

/// A line, and how the story came to it. With no text and no choices, it is the end.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct StoryStep {
    pub line: Words,
    pub choices: Vec<Words>,
    pub knot: String,
    /// The knots that the state after it has paths into.
    pub versions: Vec<(String, Version)>,
    /// The external functions that were called, and what they gave.
    pub calls: Vec<(String, Option<Value>)>,
}

impl StoryStep {
    pub fn is_end(&self) -> bool {
        self.line.text.is_empty() && self.choices.is_empty()
    }
}

pub(super) struct Runtime {
    ink: Ink,
    /// The functions that it has been given.
    bound: BTreeSet<String>,
    /// The flow at the start of the story.
    first_flow: String,
    /// What `ink` holds, which need not be loaded again.
    state: Option<State>,
    link: Rc<Link>,
}

/// What the runtime's callbacks share with it.
#[derive(Default)]
struct Link {
    steps: Cell<u64>,
    host: RefCell<Option<Host>>,
    calls: RefCell<Vec<(String, Option<Value>)>>,
}

/// bladeink trusts its input in places, and overflows where Ink's own runtime wraps round.
pub(super) fn guarded<T>(run: impl FnOnce() -> Result<T, StoryError>) -> Result<T> {
    match catch_unwind(AssertUnwindSafe(run)) {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(StoryError::InvalidStoryState(message)))
            if message.contains("ran out of content") =>
        {
            Err(invalid!("the story has a loose end; does it need a `-> END` or a `-> DONE`?"))
        }
        Ok(Err(StoryError::InvalidStoryState(message) | StoryError::BadArgument(message))) => {
            Err(Error::other(message))
        }
        Ok(Err(error)) => Err(Error::other(error.to_string())),
        Err(_) => Err(invalid!("Ink's runtime has failed on it")),
    }
}

fn in_knot(knot: &str, error: Error) -> Error {
    match knot {
        "" => invalid!("before the first knot: {error}"),
        knot => invalid!("in the knot `{knot}`: {error}"),
    }
}

/// Goes to the next line or question. `bound` names the functions that `host` answers.
pub(super) fn advance(
    source: &Source,
    bound: BTreeSet<String>,
    host: Host,
    state: &State,
    how: Move,
) -> Result<(State, StoryStep)> {
    let spare = source.spare.take().filter(|runtime| runtime.bound == bound);
    let mut runtime = spare.map_or_else(|| Runtime::new(source, bound), Ok)?;
    runtime.link.host.replace(Some(host));
    let outcome = runtime.advance(source, state, how);
    runtime.link.host.take();
    // One that has failed is of no more use.
    source.spare.replace(outcome.is_ok().then_some(runtime));
    outcome
}

impl Runtime {
    fn new(source: &Source, bound: BTreeSet<String>) -> Result<Self> {
        let is_missing = |name: &String| !bound.contains(name) && !source.knots.contains_key(name);
        if let Some((name, knot)) = source.externals.iter().find(|(name, _)| is_missing(name)) {
            let error =
                invalid!("the game has bound no function `{name}`").suggesting(name, &bound);
            return Err(in_knot(knot, error));
        }
        let mut ink = guarded(|| Ink::new_with_seed(&source.json, 0))?;
        ink.set_allow_external_function_fallbacks(true);
        let link = Rc::new(Link::default());
        // It asks for the time after each instruction, so this clock counts those.
        let clock = link.clone();
        ink.set_time_source(move || {
            Duration::from_micros(clock.steps.replace(clock.steps.get() + 1))
        });
        for name in &bound {
            let link = link.clone();
            let call = move |name: &str, arguments: &[ValueType]| {
                link.call(name, arguments)
                    .map_err(|error| ExternalFunctionError::new(error.to_string()))
            };
            guarded(|| ink.bind_external_function(name, call, false))?;
        }
        let first_flow = State::from_ink(save(&ink)?, source).flow.json;
        Ok(Self { ink, bound, first_flow, state: None, link })
    }

    fn advance(&mut self, source: &Source, state: &State, how: Move) -> Result<(State, StoryStep)> {
        match how {
            Move::Start(knot) => self.start(source, state, knot)?,
            _ if self.state.as_ref() == Some(state) => {}
            _ => self.load(source, state)?,
        }
        let mut choice = match how {
            Move::Choose(index) => Some(index),
            Move::Start(_) | Move::Next => None,
        };
        let (mut line, last_step) = (Words::default(), self.link.steps.get() + MAX_STEPS);
        let saved = loop {
            self.run(choice.take(), &mut line, last_step)
                .map_err(|error| in_knot(&self.knot(), error))?;
            let mut saved = save(&self.ink)?;
            if self.ink.can_continue() || !self.drop_fallbacks(source, &mut saved)? {
                break saved;
            }
            choice = Some(0);
        };

        let choices = self.ink.get_current_choice_infos().into_iter();
        let mut knots = BTreeSet::new();
        saved.values().for_each(|part| find_knots(part, &mut knots));
        let step = StoryStep {
            line,
            choices: choices.map(|choice| Words { text: choice.text, tags: choice.tags }).collect(),
            knot: last_knot(&saved),
            versions: knots
                .into_iter()
                .map(|knot: String| (knot.clone(), source.version_of(&knot)))
                .collect(),
            calls: self.link.calls.take(),
        };
        Ok((self.state.insert(State::from_ink(saved, source)).clone(), step))
    }

    fn start(&mut self, source: &Source, state: &State, knot: &str) -> Result<()> {
        let mut state = state.clone();
        state.flow.json = self.first_flow.clone();
        self.load(source, &state)?;
        if knot.is_empty() {
            return Ok(());
        }
        let unknown =
            |_| invalid!("there is no knot `{knot}`").suggesting(knot, source.knots.keys());
        guarded(|| self.ink.get_visit_count_at_path_string(knot)).map_err(unknown)?;
        guarded(|| self.ink.choose_path_string(knot, true, None))
    }

    fn load(&mut self, source: &Source, state: &State) -> Result<()> {
        let saved = state.to_ink(source).map_err(Error::other);
        let loaded = saved.and_then(|saved| guarded(|| self.ink.load_state(&saved)));
        loaded.map_err(|error| invalid!("its saved state cannot be read: {error}"))
    }

    /// Makes a choice, if one is given, and runs until `line` has some text.
    fn run(&mut self, choice: Option<usize>, line: &mut Words, last_step: u64) -> Result<()> {
        choice.map_or(Ok(()), |index| guarded(|| self.ink.choose_choice_index(index)))?;
        while line.text.is_empty() && self.ink.can_continue() {
            guarded(|| self.ink.continue_async(MAX_STEPS as f32 / 1000.0))?;
            if self.ink.is_async_continue_active() || self.link.steps.get() > last_step {
                return Err(invalid!(
                    "it seems to loop for ever, and was stopped after {MAX_STEPS} steps with no line"
                ));
            }
            line.text = guarded(|| self.ink.get_current_text())?.trim().into();
            line.tags.extend(guarded(|| self.ink.get_current_tags())?);
        }
        Ok(())
    }

    /// bladeink loads a fallback choice as a blank one to offer. So they are taken out once the others
    /// are known. Returns true if there are no others, and the first must be taken.
    fn drop_fallbacks(&mut self, source: &Source, saved: &mut Map<String, Json>) -> Result<bool> {
        let is_fallback = |it: &Json| {
            it["originalChoicePath"].as_str().is_some_and(|path| source.fallbacks.contains(path))
        };
        let Some(Json::Array(choices)) =
            flow_of(saved).and_then(|flow| flow.get_mut("currentChoices"))
        else {
            return Ok(false);
        };
        if !choices.iter().any(is_fallback) {
            return Ok(false);
        }
        if choices.iter().all(is_fallback) {
            return Ok(true);
        }
        choices.retain(|choice| !is_fallback(choice));
        let text = serde_json::to_string(saved).map_err(Error::other)?;
        guarded(|| self.ink.load_state(&text)).map(|()| false)
    }

    /// Where it is, or has just failed.
    fn knot(&self) -> String {
        match self.ink.get_current_path() {
            Some(path) => knot_of(&path).into(),
            None => save(&self.ink).map(|saved| last_knot(&saved)).unwrap_or_default(),
        }
    }
}

impl Link {
    fn call(&self, name: &str, arguments: &[ValueType]) -> Result<Option<ValueType>> {
        let arguments: Vec<_> = arguments.iter().map(Value::from_ink).collect();
        let result = self.host.borrow_mut().as_mut().ok_or(Error::Cancelled)?(name, &arguments)?;
        self.calls.borrow_mut().push((name.into(), result.clone()));
        Ok(result.as_ref().map(Value::to_ink))
    }
}

/// Ink's saved state, without the line that it has just given.
fn save(ink: &Ink) -> Result<Map<String, Json>> {
    let mut saved = serde_json::from_str(&guarded(|| ink.save_state())?).map_err(Error::other)?;
    if let Some(flow) = flow_of(&mut saved) {
        flow.insert("outputStream".into(), Json::Array(Vec::new()));
    }
    Ok(saved)
}

fn flow_of(saved: &mut Map<String, Json>) -> Option<&mut Map<String, Json>> {
    saved.get_mut("flows")?.get_mut("DEFAULT_FLOW")?.as_object_mut()
}

/// The knot of the last instruction that was run.
fn last_knot(saved: &Map<String, Json>) -> String {
    let threads = saved
        .get("flows")
        .and_then(|flows| flows["DEFAULT_FLOW"]["callstack"]["threads"].as_array());
    let path = threads.and_then(|threads| threads.last()?["previousContentObject"].as_str());
    knot_of(path.unwrap_or_default()).into()
}

fn find_knots(saved: &Json, knots: &mut BTreeSet<String>) {
    match saved {
        Json::Array(items) => items.iter().for_each(|item| find_knots(item, knots)),
        Json::Object(fields) => {
            let paths = PATH_KEYS.iter().filter_map(|&key| fields.get(key)?.as_str());
            knots.extend(paths.map(|path| knot_of(path).into()));
            fields.values().for_each(|field| find_knots(field, knots));
        }
        _ => {}
    }
}
