//! Language tags, such as `pt-BR`, and what follows from them.

use std::rc::Rc;

use unicode_script::{Script, UnicodeScript};

const RIGHT_TO_LEFT_LANGUAGES: &[&str] =
    &["ar", "arz", "ckb", "dv", "fa", "he", "ks", "ps", "sd", "syr", "ug", "ur", "yi"];
const RIGHT_TO_LEFT_SCRIPTS: &[&str] = &["adlm", "arab", "hebr", "nkoo", "rohg", "syrc", "thaa"];
/// Names that systems still give, with those that games are likely to use.
const ALIASES: &[(&str, &str)] = &[("iw", "he"), ("in", "id"), ("no", "nb"), ("tl", "fil")];

/// A tag in lower case, with hyphens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Language(Rc<str>);

/// The regions draw many Han characters differently, so each has fonts of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum HanForms {
    Simplified,
    Traditional,
    HongKong,
    Japanese,
    Korean,
}

impl Language {
    /// Also reads the forms of Unix, such as `pt_BR.UTF-8`.
    pub fn new(tag: &str) -> Self {
        let tag = tag.split(['.', '@']).next().unwrap_or_default();
        Self(tag.trim().to_ascii_lowercase().replace('_', "-").into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn base(&self) -> &str {
        let base = self.0.split('-').next().unwrap_or_default();
        ALIASES.iter().find(|(old, _)| *old == base).map_or(base, |(_, new)| new)
    }

    fn subtag(&self, test: fn(&str) -> bool) -> Option<&str> {
        // A subtag of one letter begins the extensions.
        self.0.split('-').skip(1).take_while(|it| it.len() > 1).find(|it| test(it))
    }

    fn region(&self) -> Option<&str> {
        self.subtag(|it| it.len() <= 3)
    }

    fn script(&self) -> Option<&str> {
        self.subtag(|it| it.len() == 4).or(match (self.base(), self.region()) {
            ("zh", Some("tw" | "hk" | "mo")) => Some("hant"),
            ("zh", _) => Some("hans"),
            ("sr", _) => Some("cyrl"),
            _ => None,
        })
    }

    pub fn is_right_to_left(&self) -> bool {
        match self.script() {
            Some(script) => RIGHT_TO_LEFT_SCRIPTS.contains(&script),
            None => RIGHT_TO_LEFT_LANGUAGES.contains(&self.base()),
        }
    }

    pub(super) fn han_forms(&self) -> Option<HanForms> {
        match (self.base(), self.script(), self.region()) {
            ("ja", ..) => Some(HanForms::Japanese),
            ("ko", ..) => Some(HanForms::Korean),
            ("zh", Some("hant"), Some("hk" | "mo")) => Some(HanForms::HongKong),
            ("zh", Some("hant"), _) => Some(HanForms::Traditional),
            ("zh", ..) => Some(HanForms::Simplified),
            _ => None,
        }
    }

    /// How well it serves a reader of `wanted`: more is better, and `None` is another language.
    pub fn nearness(&self, wanted: &Self) -> Option<u32> {
        if self.base() != wanted.base() {
            return None;
        }
        let script = if self.script() == wanted.script() { 4 } else { 0 };
        let region = match self.region() {
            own if own == wanted.region() => 2,
            None => 1,
            Some(_) => 0,
        };
        Some(script + region)
    }

    /// The language to draw a text in. Kana and Hangul tell theirs, where the game's says nothing of Han.
    pub(super) fn of_text(text: &str, game: Option<&Self>) -> Option<Self> {
        if game.and_then(Self::han_forms).is_some() {
            return game.cloned();
        }
        let letters =
            text.chars().filter(|c| matches!(c, '\u{3040}'..='\u{30ff}' | '\u{ac00}'..='\u{d7a3}'));
        let told = letters.map(|c| c.script()).find_map(|script| match script {
            Script::Hiragana | Script::Katakana => Some("ja"),
            Script::Hangul => Some("ko"),
            _ => None,
        });
        told.map(Self::new).or_else(|| game.cloned())
    }
}
