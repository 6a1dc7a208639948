//! A story's state, cut into sections that change apart from each other, so that a line's checkpoint is small.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use super::Value;
use super::source::{Source, knot_of};
use crate::Result;
use crate::history::{History, Section};
use crate::ordered;

/// Ink's names for how often a container was visited, and for the turn of its last visit.
const COUNTERS: [&str; 2] = ["visitCounts", "turnIndices"];

/// Each in Ink's JSON. Those that have their first value are left out.
pub(super) type Variables = BTreeMap<String, String>;

#[derive(Clone, Default, PartialEq)]
pub(super) struct State {
    pub flow: Flow,
    pub variables: Variables,
    /// By knot.
    visits: BTreeMap<String, Visits>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Flow {
    /// Where it is, with its call stack and choices: all of Ink's saved state that is not elsewhere.
    pub json: String,
    /// The number of choices made, less one.
    turn: i64,
    seed: i64,
    rolls: i64,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Visits {
    /// That of the knot when these were counted.
    shape: u64,
    /// By path: the container's identity, and the values of [`COUNTERS`].
    counts: BTreeMap<String, (u32, [Option<i64>; 2])>,
}

impl Flow {
    pub fn seeded(seed: i32) -> Self {
        Self { json: String::new(), turn: -1, seed: seed.into(), rolls: 0 }
    }
}

impl State {
    pub fn from_ink(mut saved: Map<String, Json>, source: &Source) -> Self {
        let mut take = |key: &str| saved.remove(key).unwrap_or_default();
        let mut state = Self::default();
        for (name, value) in take("variablesState").as_object().into_iter().flatten() {
            state.variables.insert(name.clone(), value.to_string());
        }
        for (index, counter) in COUNTERS.into_iter().enumerate() {
            for (path, number) in take(counter).as_object().into_iter().flatten() {
                let Some(knot) = source.knots.get(knot_of(path)) else { continue };
                let visits = state.visits.entry(knot_of(path).into()).or_default();
                visits.shape = knot.version.shape;
                let (identity, numbers) = visits.counts.entry(path.clone()).or_default();
                *identity = knot.identities.get(path).copied().unwrap_or(0);
                numbers[index] = number.as_i64();
            }
        }
        let [turn, seed, rolls] =
            ["turnIdx", "storySeed", "previousRandom"].map(|key| take(key).as_i64().unwrap_or(0));
        state.flow = Flow { json: Json::Object(saved).to_string(), turn, seed, rolls };
        state
    }

    /// In a knot that has changed, counts go to the containers that can still be told, and the rest are lost.
    pub fn to_ink(&self, source: &Source) -> Result<String, serde_json::Error> {
        let mut saved: Map<String, Json> = serde_json::from_str(&self.flow.json)?;
        let variables = self
            .variables
            .iter()
            .map(|(name, json)| Ok((name.clone(), serde_json::from_str(json)?)));
        saved.insert("variablesState".into(), Json::Object(variables.collect::<Result<_, _>>()?));

        let mut counters = [Map::new(), Map::new()];
        for (name, Visits { shape, counts }) in &self.visits {
            let Some(knot) = source.knots.get(name) else { continue };
            let is_same = *shape == knot.version.shape;
            let changed =
                knot.identities.iter().filter(|(_, identity)| !is_same && **identity != 0);
            let paths = ordered::map_of(changed.map(|(path, identity)| (identity, path)));
            for (path, (identity, numbers)) in counts {
                let Some(path) = (if is_same { Some(path) } else { paths.get(identity).copied() })
                else {
                    continue;
                };
                for (counter, number) in counters.iter_mut().zip(numbers) {
                    counter.extend(number.map(|number| (path.clone(), number.into())));
                }
            }
        }
        saved.extend(COUNTERS.map(String::from).into_iter().zip(counters.map(Json::Object)));
        let Flow { turn, seed, rolls, .. } = self.flow;
        saved.extend(
            [("turnIdx", turn), ("storySeed", seed), ("previousRandom", rolls)]
                .map(|(key, it)| (key.into(), json!(it))),
        );
        serde_json::to_string(&saved)
    }
}

/// Where one story's state lies in the history.
pub(super) struct Sections(String);

impl Sections {
    pub fn of(path: &Path) -> Self {
        Self(format!("proscenium/ink/{}", path.to_string_lossy().replace('\\', "/")))
    }

    fn key(&self, part: &str) -> String {
        format!("{}/{part}", self.0)
    }

    fn visits_key(&self, knot: &str) -> String {
        format!("{}/visits/{knot}", self.0)
    }

    /// Gives a story that has never played its seed.
    pub fn begin(&self, history: &mut History) {
        if !history.contains(&self.key("flow")) {
            // The runtime adds other numbers to it.
            let seed = history.random().int(0..1 << 20);
            history.insert(&self.key("flow"), Flow::seeded(seed));
        }
    }

    pub fn read(&self, history: &History, source: &Source) -> Result<State> {
        let mut visits = BTreeMap::new();
        for knot in source.knots.keys() {
            let counted = history.get_any::<Visits>(&self.visits_key(knot))?;
            visits.extend(counted.map(|counted| (knot.clone(), counted.clone())));
        }
        let flow = history.get::<Flow>(&self.key("flow"))?.clone();
        Ok(State { flow, variables: self.variables(history)?, visits })
    }

    pub fn write(&self, history: &mut History, state: &State, source: &Source) -> Result<()> {
        put(history, &self.key("flow"), Some(&state.flow))?;
        put(history, &self.key("variables"), Some(&state.variables))?;
        source
            .knots
            .keys()
            .try_for_each(|knot| put(history, &self.visits_key(knot), state.visits.get(knot)))
    }

    pub fn variables(&self, history: &History) -> Result<Variables> {
        Ok(history.get_any(&self.key("variables"))?.cloned().unwrap_or_default())
    }

    pub fn variable(&self, history: &History, name: &str) -> Result<Option<Value>> {
        let variables = history.get_any::<Variables>(&self.key("variables"))?;
        Ok(variables.and_then(|all| all.get(name)).map(|json| Value::from_json(json)))
    }

    pub fn set_variable(&self, history: &mut History, name: &str, value: &Value) -> Result<()> {
        history
            .get_or_default::<Variables>(&self.key("variables"))?
            .insert(name.into(), value.to_json());
        Ok(())
    }

    pub fn last_tag<'a>(&self, history: &'a History, name: &str) -> Option<&'a str> {
        let tags = history.get_any::<BTreeMap<String, String>>(&self.key("tags")).ok()??;
        tags.get(name).map(String::as_str)
    }

    pub fn note_tag(&self, history: &mut History, name: &str, value: &str) -> Result<()> {
        let tags = history.get_or_default::<BTreeMap<String, String>>(&self.key("tags"))?;
        tags.insert(name.into(), value.into());
        Ok(())
    }
}

/// Leaves a section alone if it is that already, so that it is not encoded again.
fn put<T: Section + Clone + PartialEq>(
    history: &mut History,
    key: &str,
    value: Option<&T>,
) -> Result<()> {
    if history.get_any(key)? != value {
        match value {
            Some(value) => history.insert(key, value.clone()),
            None => history.remove(key),
        }
    }
    Ok(())
}
