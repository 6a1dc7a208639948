use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::TextFault;
use super::escapes::restore_codes;
use super::language::Language;
use super::phrase::Source;
use super::{Phrase, RichText, message, pseudo, system_fonts};
use crate::assets::{Asset, Assets, Handle};
use crate::error::{Result, invalid};
use crate::probe;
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
/// Name languages by their usual tags, such as `en`, `pt-BR` or `zh-Hant`: plurals, numbers, fonts and
/// the direction of windows follow from those. A key that the language lacks comes from the first
/// language added, and then shows as itself.
///
/// A text uses the values of its [`Phrase`] as ICU's MessageFormat does:
///
/// | Written | Shows |
/// |---|---|
/// | `{name}` | the value |
/// | `{gold, number}` | a number in the language's form, such as 12,500 or 12.500 |
/// | `{n, plural, =0 {none} one {a coin} other {# coins}}` | the case for that very number, or else for its plural form; `#` is the number |
/// | `{n, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}` | the same for a place in an order |
/// | `{who, select, she {her} other {their}}` | the case named as the value is, or as its key is |
///
/// Every choice needs `other`. Within a case, write `\}` and `\#` for those characters.
///
/// ```
/// # use proscenium::prelude::*;
/// # let assets = Assets::new().embed("en.toml", "start = 'Start'").embed("fr.toml", "start = 'Jouer'");
/// # let mut game = Harness::new(App::new("Strings").assets(assets))?;
/// # let cx = game.context();
/// for language in ["en", "fr"] {
///     let table = cx.load(format!("{language}.toml"))?;
///     cx.strings_mut().add(language, table);
/// }
/// cx.strings_mut().set_language("fr")?;
/// assert_eq!(cx.strings().get("start"), Some("Jouer"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Strings {
    tables: Vec<(String, StringTable)>,
    language: Option<String>,
    /// The player's languages, best first. They decide until the game sets one.
    wanted: Vec<String>,
    is_chosen: bool,
}

impl Strings {
    /// A language for testing that every game has. It shows the first language with every line 40%
    /// longer and in brackets, so that you see what a translation would not fit into.
    pub const PSEUDO: &str = "pseudo";

    /// Adds a table to a language. Of two tables with one key, the later wins.
    pub fn add(&mut self, language: &str, table: StringTable) -> &mut Self {
        self.tables.push((language.into(), table));
        self.follow_system();
        self
    }

    /// The language in use. Until one is set, that is the nearest to the system's, or else the first
    /// one added. A game with no window never asks the system.
    pub fn language(&self) -> Option<&str> {
        self.language.as_deref()
    }

    /// Whether the language in use is written from right to left, and so mirrors windows.
    pub fn is_right_to_left(&self) -> bool {
        self.language().is_some_and(|name| Language::new(name).is_right_to_left())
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
        let names = || self.tables.iter().map(|(name, _)| name.as_str());
        let known = names().chain([Self::PSEUDO]).find(|name| name.eq_ignore_ascii_case(language));
        let name = known.ok_or_else(|| {
            invalid!("no string table was added for `{language}`").suggesting(language, names())
        })?;
        self.switch_to(Some(name.into()));
        self.is_chosen = true;
        Ok(())
    }

    /// The language that best serves a player who reads these, best first: `zh-Hant` for `zh-TW`, or
    /// `pt` for `pt-BR`. A game needs this only for tags from elsewhere, such as a store's.
    pub fn nearest_language(&self, wanted: &[impl AsRef<str>]) -> Option<&str> {
        wanted.iter().find_map(|wanted| {
            let wanted = Language::new(wanted.as_ref());
            let rated = self.tables.iter().rev().filter_map(|(name, _)| {
                Some((name.as_str(), Language::new(name).nearness(&wanted)?))
            });
            rated.max_by_key(|&(_, nearness)| nearness).map(|(name, _)| name)
        })
    }

    pub(crate) fn set_system_languages(&mut self, wanted: &[String]) {
        if self.wanted != wanted {
            self.wanted = wanted.to_vec();
        }
        self.follow_system();
    }

    fn follow_system(&mut self) {
        let nearest = || self.nearest_language(&self.wanted).or(self.first_language());
        let language = if self.is_chosen { self.language() } else { nearest() };
        self.switch_to(language.map(String::from));
    }

    fn switch_to(&mut self, language: Option<String>) {
        system_fonts::set_game_language(language.as_deref().map(Language::new).as_ref());
        self.language = language;
    }

    fn first_language(&self) -> Option<&str> {
        self.tables.first().map(|(name, _)| name.as_str())
    }

    pub(crate) fn is_pseudo(&self) -> bool {
        // A game may have a language of its own by that name.
        let is_own = || self.tables.iter().any(|(name, _)| name == Self::PSEUDO);
        self.language() == Some(Self::PSEUDO) && !is_own()
    }

    /// The text for a key, with its codes unread.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.find(key).map(|(_, text)| text)
    }

    /// The text for a key, after the language that it is in.
    fn find(&self, key: &str) -> Option<(&str, &str)> {
        let mut languages = self.language().into_iter().chain(self.first_language());
        languages.find_map(|language| Some((language, self.get_in(language, key)?)))
    }

    pub(super) fn get_in(&self, language: &str, key: &str) -> Option<&str> {
        let tables = self.tables.iter().rev().filter(|(name, _)| name == language);
        tables.filter_map(|(_, table)| table.get(key)).next()
    }

    /// Those of every table, so most come several times.
    pub(super) fn keys(&self) -> impl Iterator<Item = &str> {
        self.tables.iter().flat_map(|(_, table)| table.keys())
    }

    /// A phrase for a key, or else for `text`, with a value for each name that it has in any language.
    #[cfg(any(feature = "story", feature = "events"))]
    pub(crate) fn fill_in(
        &self,
        key: &str,
        text: &str,
        value_of: impl Fn(&str) -> Option<String>,
    ) -> Phrase {
        let entries = self.tables.iter().filter_map(|(_, table)| table.get(key));
        let openings = entries.chain([text]).flat_map(|text| text.split('{').skip(1));
        // An event's value is an expression, which may have commas of its own.
        let names: std::collections::BTreeSet<_> = openings
            .filter_map(|it| message::chooser(it).or_else(|| Some(it.split_once('}')?.0)))
            .collect();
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

    /// The phrase in the current language: with its key and those of its values replaced by their
    /// texts, and its choices made.
    pub fn translate(&self, phrase: &Phrase) -> Phrase {
        let (language, text) = match &phrase.source {
            Source::Plain(_) => return phrase.clone(),
            Source::Markup(text) => (self.first_language(), text.as_str()),
            Source::Key(key) => match (self.find(key), &phrase.fallback) {
                (Some((language, text)), _) => {
                    self.note_if_untranslated(key, language);
                    (Some(language), text)
                }
                (None, Some(text)) => (self.first_language(), &**text),
                (None, None) => {
                    // The suggestion is only worked out if warnings are being logged.
                    log::warn!(
                        "no string table has the key `{key}`{}",
                        typos::suggestion(key, self.keys())
                    );
                    probe::note(|| TextFault::MissingKey(key.to_string()));
                    return Phrase::plain(key);
                }
            },
        };
        let text = self.choose(text, phrase, language);
        // A value that only steers a choice needs no text.
        let shown = phrase.values.iter().map(|(name, value)| {
            let is_unused =
                matches!(value.source, Source::Key(_)) && !text.contains(&format!("{{{name}}}"));
            (name.clone(), if is_unused { value.clone() } else { self.translate(value) })
        });
        Phrase { values: shown.collect(), source: Source::Markup(text), fallback: None }
    }

    /// A table for a region may leave the rest to the first, if that is of the same language.
    fn note_if_untranslated(&self, key: &str, found_in: &str) {
        // A language goes by its own name in every other.
        if let Some(wanted) = self.real_language().filter(|&it| it != found_in && probe::is_on())
            && !key.starts_with("menus.language.")
            && Language::new(found_in).nearness(&Language::new(wanted)).is_none()
        {
            probe::note(|| TextFault::Untranslated(key.into()));
        }
    }

    /// Marks a text that was read from a phrase as being in the current language.
    pub(crate) fn finish(&self, phrase: &Phrase, mut text: RichText) -> RichText {
        if self.is_pseudo() && !matches!(phrase.source, Source::Plain(_)) {
            pseudo::lengthen(&mut text);
        }
        text.language = self.real_language().map(Language::new);
        text
    }

    fn real_language(&self) -> Option<&str> {
        if self.is_pseudo() { self.first_language() } else { self.language() }
    }

    /// A text with its choices made. One that cannot be read shows as it was written.
    fn choose(&self, text: &str, phrase: &Phrase, language: Option<&str>) -> String {
        if phrase.values.is_empty()
            || text.len() > RichText::MAX_BYTES
            || !message::may_choose(text)
        {
            return text.into();
        }
        match message::parse(text) {
            Ok(parts) => {
                let mut chosen = String::new();
                let languages = message::Languages {
                    of_text: Language::new(language.unwrap_or("en")),
                    of_reader: Language::new(self.real_language().unwrap_or("en")),
                };
                message::expand(&parts, phrase, &languages, &mut chosen);
                chosen
            }
            Err(error) => {
                log::warn!("in `{text}`: {error}");
                probe::note(|| TextFault::BrokenCode(format!("in `{text}`: {error}")));
                text.into()
            }
        }
    }
}
