//! The arguments of a text, in the notation of ICU's MessageFormat: `{name}`, `{n, number}`,
//! `{n, plural, one {# coin} other {# coins}}`, `selectordinal` and `select`.

use super::language::Language;
use super::numbers::{Counting, Number};
use super::{Phrase, RichText};
use crate::error::{Result, invalid};

/// Bounds the search for the end of a name, which keeps parsing linear.
const MAX_NAME_BYTES: usize = 128;
const MAX_DEPTH: usize = 8;

pub(super) enum Part<'a> {
    /// With its control codes unread.
    Text(&'a str),
    Value(&'a str),
    /// `{name, number}`, or `#` within a plural.
    Number(&'a str),
    Choice(Choice<'a>),
}

pub(super) struct Choice<'a> {
    pub name: &'a str,
    /// `None` for `select`.
    pub counting: Option<Counting>,
    /// One of them is `other`.
    pub cases: Vec<(&'a str, Vec<Part<'a>>)>,
}

/// They differ where a text has no translation. Plurals follow the text, and numbers the reader.
pub(super) struct Languages {
    pub of_text: Language,
    pub of_reader: Language,
}

/// Whether it may have an argument that is more than a name.
pub(super) fn may_choose(text: &str) -> bool {
    text.split_once('{').is_some_and(|(_, rest)| rest.contains(','))
}

/// The name that a number or a choice goes by, if one begins after a `{` with `text`.
#[cfg(any(feature = "story", feature = "events"))]
pub(super) fn chooser(text: &str) -> Option<&str> {
    let mut words = text.split([',', '}']).map(str::trim);
    let (name, kind) = (words.next()?, words.next()?.to_ascii_lowercase());
    let is_chooser = matches!(kind.as_str(), "number" | "plural" | "selectordinal" | "select");
    (is_chooser && text.find(',') < text.find('}').or(Some(usize::MAX))).then_some(name)
}

pub(super) fn parse(text: &str) -> Result<Vec<Part<'_>>> {
    Parser { rest: text }.parts(0, None)
}

/// Calls `visit` with each part, those of every case too.
pub(super) fn walk<'a>(parts: &'a [Part<'a>], visit: &mut impl FnMut(&'a Part<'a>)) {
    for part in parts {
        visit(part);
        if let Part::Choice(choice) = part {
            choice.cases.iter().for_each(|(_, parts)| walk(parts, visit));
        }
    }
}

/// Adds the text to `out`, with its choices made and its numbers written. A `{name}` stays, since
/// its value must not be read for codes.
pub(super) fn expand(parts: &[Part], phrase: &Phrase, languages: &Languages, out: &mut String) {
    let value_of = |name| phrase.value(name).map(|value| value.source.as_str());
    for part in parts {
        // Whatever is this long is refused anyway.
        if out.len() > RichText::MAX_BYTES {
            return;
        }
        match part {
            Part::Text(text) => out.push_str(text),
            Part::Value(name) => out.extend(["{", name, "}"]),
            Part::Number(name) => match value_of(name).and_then(Number::parse) {
                Some(number) => out.push_str(&number.written_in(&languages.of_reader)),
                None => out.extend(["{", name, "}"]),
            },
            Part::Choice(choice) => {
                let case =
                    value_of(choice.name).and_then(|it| choice.case_for(it, &languages.of_text));
                expand(case.or(choice.case("other")).unwrap_or_default(), phrase, languages, out);
            }
        }
    }
}

impl Part<'_> {
    /// The name of the value that it needs.
    pub fn name(&self) -> Option<&str> {
        match *self {
            Self::Text(_) => None,
            Self::Value(name) | Self::Number(name) | Self::Choice(Choice { name, .. }) => {
                Some(name)
            }
        }
    }
}

impl<'a> Choice<'a> {
    pub fn case(&self, label: &str) -> Option<&[Part<'a>]> {
        let case = self.cases.iter().find(|(own, _)| own.eq_ignore_ascii_case(label));
        case.map(|(_, parts)| parts.as_slice())
    }

    fn case_for(&self, value: &str, language: &Language) -> Option<&[Part<'a>]> {
        let Some(counting) = self.counting else { return self.case(value) };
        let exact = value.trim().parse::<f64>().ok().and_then(|it| self.case(&format!("={it}")));
        exact.or_else(|| self.case(Number::parse(value)?.form(language, counting)))
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    /// Reads up to the end of the text, or within a case up to its `}`. `counted` is what `#` stands for.
    fn parts(&mut self, depth: usize, counted: Option<&'a str>) -> Result<Vec<Part<'a>>> {
        let mut parts = Vec::new();
        while let Some(at) = self.rest.find(['\\', '{', '}', '#']) {
            let text = self.take(at);
            parts.push(Part::Text(text));
            let mut signs = self.rest.chars();
            let part = match (signs.next(), signs.next(), counted) {
                (Some('\\'), Some('}' | '#'), _) if depth > 0 => Part::Text(&self.take(2)[1..]),
                (Some('\\'), Some('\\' | '{'), _) => Part::Text(self.take(2)),
                (Some('}'), ..) if depth > 0 => return Ok(parts),
                // `\r[#f00]` is a colour.
                (Some('#'), _, Some(name)) if !text.ends_with('[') => {
                    self.take(1);
                    Part::Number(name)
                }
                (Some('{'), ..) => self.argument(depth, counted)?,
                _ => Part::Text(self.take(1)),
            };
            parts.push(part);
        }
        parts.push(Part::Text(self.take(self.rest.len())));
        Ok(parts)
    }

    /// Reads what begins with a `{`. If that is no argument, the brace is text.
    fn argument(&mut self, depth: usize, counted: Option<&'a str>) -> Result<Part<'a>> {
        let brace = Part::Text(self.take(1));
        let mut ahead = Self { rest: self.rest };
        let (name, kind, end) = match (ahead.word(), ahead.rest, ahead.word()) {
            (Some((name, '}')), rest, _) if !name.is_empty() => {
                self.rest = rest;
                return Ok(Part::Value(name));
            }
            (Some((name, ',')), _, Some((kind, end))) => (name.trim(), kind.trim(), end),
            _ => return Ok(brace),
        };
        let counting = match (kind.to_ascii_lowercase().as_str(), end) {
            ("number", '}') => {
                self.rest = ahead.rest;
                return Ok(Part::Number(name));
            }
            ("plural", ',') => Some(Counting::Cardinal),
            ("selectordinal", ',') => Some(Counting::Ordinal),
            ("select", ',') => None,
            ("number", _) => return Err(invalid!("`{{{name}, number}}` takes no style")),
            ("plural" | "selectordinal" | "select", _) => {
                return Err(invalid!("`{{{name}, {kind}` needs a comma, and then its cases"));
            }
            _ => return Ok(brace),
        };
        if depth >= MAX_DEPTH {
            return Err(invalid!("choices lie more than {MAX_DEPTH} deep within each other"));
        }
        self.rest = ahead.rest;
        let counted = if counting.is_some() { Some(name) } else { counted };
        let choice = Choice { name, counting, cases: self.cases(name, depth + 1, counted)? };
        if choice.case("other").is_none() {
            return Err(invalid!("the choice by `{name}` needs a case `other`"));
        }
        Ok(Part::Choice(choice))
    }

    fn cases(
        &mut self,
        name: &str,
        depth: usize,
        counted: Option<&'a str>,
    ) -> Result<Vec<(&'a str, Vec<Part<'a>>)>> {
        let mut cases = Vec::new();
        loop {
            self.rest = self.rest.trim_start();
            let label = match self.word() {
                Some(("", '}')) => return Ok(cases),
                Some((label, '{')) if !label.is_empty() => label.trim(),
                None if self.rest.is_empty() => {
                    return Err(invalid!("the choice by `{name}` is never closed"));
                }
                _ => {
                    return Err(invalid!(
                        "each case of `{name}` is written as `other {{text}}` is"
                    ));
                }
            };
            cases.push((label, self.parts(depth, counted)?));
            self.rest = self.rest.strip_prefix('}').unwrap_or_default();
        }
    }

    /// Takes all up to the next brace or comma, and that too.
    fn word(&mut self) -> Option<(&'a str, char)> {
        let mut bytes = self.rest.bytes().take(MAX_NAME_BYTES).enumerate();
        let (at, end) = bytes.find(|(_, byte)| b"{},\\".contains(byte))?;
        Some((&self.take(at + 1)[..at], end.into()))
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }
}
