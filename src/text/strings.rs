use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::Phrase;
use super::escapes::restore_codes;
use super::phrase::Source;
use crate::assets::{Asset, Assets, Handle};
use crate::error::{Result, invalid};
use crate::typos;

#[derive(Deserialize)]
#[serde(untagged, expecting = "every entry must be text in quotes, or a table of such entries")]
enum Entry {
    Text(String),
    Group(BTreeMap<String, Entry>),
}

/// The texts of one language, loaded from TOML or JSON. Tables nest: `start` in the table `menu`
/// has the key `menu.start`.
#[derive(Clone)]
pub struct StringTable(Handle<Texts>);

struct Texts(BTreeMap<String, String>);

impl StringTable {
    /// The text under a key, with its control codes.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.0.0.get(key).map(String::as_str)
    }

    /// Every key, sorted.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.0.0.keys().map(String::as_str)
    }
}

impl Asset for StringTable {
    fn load(assets: &Assets, path: &Path) -> Result<Self> {
        let texts = assets.cached(path, |file| {
            let mut waiting: Vec<_> =
                file.parse::<BTreeMap<String, Entry>>()?.into_iter().collect();
            let mut texts = BTreeMap::new();
            while let Some((key, entry)) = waiting.pop() {
                match entry {
                    Entry::Text(text) => {
                        let restored = restore_codes(&text);
                        if restored != text {
                            log::warn!(
                                r"{}: `{key}` has a control code between double quotes; write `\\` for its backslash",
                                file.path().display()
                            );
                        }
                        texts.insert(key, restored.into_owned());
                    }
                    Entry::Group(group) => waiting.extend(
                        group.into_iter().map(|(name, entry)| (format!("{key}.{name}"), entry)),
                    ),
                }
            }
            Ok(Texts(texts))
        });
        texts.map(Self)
    }
}

/// A game's string tables, and the language in use.
///
/// A key that the language lacks comes from the first language added, and then shows as itself.
#[derive(Clone, Default)]
pub struct Strings {
    tables: Vec<(String, StringTable)>,
    language: Option<String>,
}

impl Strings {
    /// Adds a table to a language. Of two tables with one key, the later wins.
    pub fn add(&mut self, language: &str, table: StringTable) -> &mut Self {
        self.language.get_or_insert_with(|| language.into());
        self.tables.push((language.into(), table));
        self
    }

    /// The language in use: at first, the first one added.
    pub fn language(&self) -> Option<&str> {
        self.language.as_deref()
    }

    /// Every language, in the order of adding.
    pub fn languages(&self) -> Vec<&str> {
        let mut languages = Vec::new();
        for (name, _) in &self.tables {
            if !languages.contains(&name.as_str()) {
                languages.push(name.as_str());
            }
        }
        languages
    }

    /// Switches language. It is an error if that language has no table.
    pub fn set_language(&mut self, language: &str) -> Result<()> {
        let known = self.tables.iter().find(|(name, _)| name.eq_ignore_ascii_case(language));
        let (name, _) = known.ok_or_else(|| {
            invalid!("no string table was added for `{language}`")
                .suggesting(language, self.tables.iter().map(|(name, _)| name))
        })?;
        self.language = Some(name.clone());
        Ok(())
    }

    /// The text for a key, with its codes unread.
    pub fn get(&self, key: &str) -> Option<&str> {
        let within = |language: &str| {
            let tables = self.tables.iter().rev().filter(|(name, _)| name == language);
            tables.filter_map(|(_, table)| table.get(key)).next()
        };
        within(self.language()?).or_else(|| within(&self.tables.first()?.0))
    }

    /// A phrase for a key, or else for `text`, with a value for each `{name}` that it has in any language.
    #[cfg(any(feature = "story", feature = "events"))]
    pub(crate) fn fill_in(
        &self,
        key: &str,
        text: &str,
        value_of: impl Fn(&str) -> Option<String>,
    ) -> Phrase {
        let entries = self.tables.iter().filter_map(|(_, table)| table.get(key));
        let openings = entries.chain([text]).flat_map(|text| text.split('{').skip(1));
        let names: std::collections::BTreeSet<_> =
            openings.filter_map(|it| Some(it.split_once('}')?.0)).collect();
        let values = names.into_iter().filter_map(|name| Some((name, value_of(name)?)));
        values.fold(Phrase::key(key).or(text), |phrase, (name, value)| phrase.with(name, value))
    }

    /// With the newer versions of its tables, if any of their files has changed.
    #[cfg(feature = "tools")]
    pub(crate) fn renewed(&self, renewal: &crate::assets::Renewal) -> Result<Option<Self>> {
        let mut renewed = None;
        for (index, (_, table)) in self.tables.iter().enumerate() {
            if let Some(new) = renewal.of(&table.0.0, |new: &StringTable| &new.0.0)? {
                renewed.get_or_insert_with(|| self.clone()).tables[index].1 = new;
            }
        }
        Ok(renewed)
    }

    /// The phrase with its key, if it has one, replaced by the text in the current language.
    pub fn translate(&self, phrase: &Phrase) -> Phrase {
        let Source::Key(key) = &phrase.source else { return phrase.clone() };
        let Some(text) = self.get(key).or(phrase.fallback.as_deref()) else {
            let known = self.tables.iter().flat_map(|(_, table)| table.keys());
            // The suggestion is only worked out if warnings are being logged.
            log::warn!("no string table has the key `{key}`{}", typos::suggestion(key, known));
            return Phrase::plain(key);
        };
        Phrase {
            source: Source::Markup(text.into()),
            values: phrase.values.clone(),
            fallback: None,
        }
    }
}
