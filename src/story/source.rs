//! A compiled story, and what must be known of it to tell whether a saved state still fits.
//!
//! Ink's JSON is a tree of *containers*: arrays whose last item holds their flags and their named
//! children. A path such as `inn.0.c-2.5` goes by names and by indices, so adding a line moves all the
//! paths after it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::Value;
use super::runtime::{Runtime, guarded};
use crate::assets::File;
use crate::error::{Result, invalid};
use crate::ordered;

const MAX_BYTES: usize = 64 << 20;
const DECLARATIONS: &str = "global decl";
/// A choice's flag: it is taken by itself when there is no other.
const IS_FALLBACK: u64 = 8;

/// Tells one version of a knot from another.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Version {
    pub hash: u64,
    /// Of all but its words. While this is the same, so are its paths.
    pub shape: u64,
}

#[derive(Default)]
pub(super) struct Knot {
    pub version: Version,
    /// For each container whose visits are counted, something that outlasts a change of its path.
    pub identities: FxHashMap<String, u32>,
}

#[derive(Default)]
pub(super) struct Source {
    pub json: String,
    /// What stands before the first knot has an empty name.
    pub knots: BTreeMap<String, Knot>,
    /// Each with its first value.
    pub variables: BTreeMap<String, Value>,
    /// Each with a knot that calls it.
    pub externals: BTreeMap<String, String>,
    /// The paths of the fallback choices.
    pub fallbacks: FxHashSet<String>,
    /// Parsing takes long, so the last runtime is used again.
    pub spare: RefCell<Option<Runtime>>,
}

/// The knot that a path lies in.
pub(super) fn knot_of(path: &str) -> &str {
    let first = path.split('.').next().unwrap_or_default();
    if first.parse::<usize>().is_ok() { "" } else { first }
}

impl Source {
    pub fn read(file: &File) -> Result<Self> {
        if file.path().extension().is_some_and(|it| it.eq_ignore_ascii_case("ink")) {
            return Err(invalid!(
                "this is Ink's source, and a game plays what is compiled from it. In Inky, choose File, \
                 Export to JSON; or run `npx --package inkjs inkjs-compiler FILE.ink`"
            ));
        }
        if file.bytes().len() > MAX_BYTES {
            return Err(invalid!("the story is past the limit of 64 MiB"));
        }
        let text = file.text()?;
        let json: Json = serde_json::from_str(&text)
            .map_err(|error| invalid!("this is no compiled Ink story: {error}"))?;
        let root = json["root"].as_array().filter(|_| json["inkVersion"].is_u64());
        let (named, top) = root
            .and_then(|root| root.split_last())
            .ok_or_else(|| invalid!("this is no compiled Ink story"))?;

        let mut source = Self { json: text.into_owned(), ..Self::default() };
        source.survey("", top.iter().enumerate().map(|(index, item)| (index.to_string(), item)))?;
        for (name, knot) in named.as_object().into_iter().flatten().filter(|(_, it)| it.is_array())
        {
            source.survey(name, [(name.clone(), knot)].into_iter())?;
        }
        let ink = guarded(|| bladeink::story::Story::new_with_seed(&source.json, 0))?;
        let value_of =
            |name: String| Some((name.clone(), Value::from_ink(&ink.get_variable(&name)?)));
        source.variables =
            ordered::map_of(ink.get_global_variables().into_iter().filter_map(value_of));
        Ok(source)
    }

    /// Whether it has all of some knots as they were.
    pub fn has(&self, knots: &[(String, Version)]) -> bool {
        knots.iter().all(|(name, version)| self.version_of(name) == *version)
    }

    pub fn version_of(&self, knot: &str) -> Version {
        self.knots.get(knot).map(|knot| knot.version).unwrap_or_default()
    }

    fn survey<'a>(
        &mut self,
        knot: &str,
        parts: impl Iterator<Item = (String, &'a Json)>,
    ) -> Result<()> {
        let mut survey = Survey {
            source: self,
            knot,
            words: Xxh3::new(),
            shape: Xxh3::new(),
            counted: Vec::new(),
        };
        for (path, part) in parts {
            survey.visit(&path, part)?;
        }
        let Survey { words, shape, counted, .. } = survey;
        let mut seen = BTreeSet::new();
        let ambiguous: BTreeSet<_> =
            counted.iter().map(|&(_, it)| it).filter(|&it| !seen.insert(it)).collect();
        // Those that are alike cannot be told apart in another version, which 0 says.
        let identities = counted
            .into_iter()
            .map(|(path, it)| (path, if ambiguous.contains(&it) { 0 } else { it }));
        let version = Version { hash: words.digest() ^ shape.digest(), shape: shape.digest() };
        self.knots.insert(knot.into(), Knot { version, identities: identities.collect() });
        Ok(())
    }
}

/// A walk through one knot. serde_json has limited its depth.
struct Survey<'a> {
    source: &'a mut Source,
    knot: &'a str,
    words: Xxh3,
    shape: Xxh3,
    counted: Vec<(String, u32)>,
}

impl Survey<'_> {
    fn visit(&mut self, path: &str, item: &Json) -> Result<()> {
        match item {
            Json::Array(items) => return self.visit_container(path, items),
            Json::String(text) if text.starts_with('^') => {
                self.words.update(text.as_bytes());
                self.shape.update(b"^");
            }
            other => self.shape.update(other.to_string().as_bytes()),
        }
        if let Some(name) = item["x()"].as_str() {
            self.source.externals.entry(name.into()).or_insert_with(|| self.knot.into());
        }
        if item["flg"].as_u64().is_some_and(|flags| flags & IS_FALLBACK != 0) {
            self.source.fallbacks.insert(path.into());
        }
        // The runtime runs these as it loads, with no limit on its steps.
        if self.knot == DECLARATIONS
            && ["->", "f()", "->t->", "x()", "*"].iter().any(|key| !item[key].is_null())
        {
            return Err(invalid!(
                "its variables are declared in a way that Ink's compilers never write"
            ));
        }
        Ok(())
    }

    fn visit_container(&mut self, path: &str, items: &[Json]) -> Result<()> {
        let Some((last, content)) = items.split_last() else { return Ok(()) };
        self.shape.update(b"[");
        if last["#f"].as_u64().is_some_and(|flags| flags & 3 != 0) {
            self.counted.push((path.into(), identity(path, items)));
        }
        for (index, child) in content.iter().enumerate() {
            let name = child.as_array().and_then(|child| child.last()?["#n"].as_str());
            self.visit(&format!("{path}.{}", name.map_or(index.to_string(), Into::into)), child)?;
        }
        for (name, child) in last.as_object().into_iter().flatten() {
            self.shape.update(name.as_bytes());
            self.visit(&format!("{path}.{name}"), child)?;
        }
        Ok(())
    }
}

/// A knot, stitch or label is known by the names that its author gave; a choice or a sequence, by those
/// around it and its first words.
fn identity(path: &str, items: &[Json]) -> u32 {
    let is_given = |part: &&str| !part.contains(['-', '$']) && part.parse::<usize>().is_err();
    let names: Vec<_> = path.split('.').filter(is_given).collect();
    let is_named = path.rsplit('.').next().is_some_and(|last| is_given(&last));
    let clue =
        if is_named { None } else { Some(items.iter().find_map(first_words).unwrap_or_default()) };
    xxh3_64(format!("{names:?} {clue:?}").as_bytes()) as u32 | 1
}

fn first_words(item: &Json) -> Option<&str> {
    match item {
        Json::String(text) => text.strip_prefix('^').filter(|words| !words.trim().is_empty()),
        Json::Array(items) => items.iter().find_map(first_words),
        Json::Object(fields) => {
            let target = fields.get("->").and_then(Json::as_str).filter(|it| !it.contains('.'));
            target.or_else(|| fields.values().filter(|it| it.is_array()).find_map(first_words))
        }
        _ => None,
    }
}
