//! Takes a TOML file apart key by key, so that every mistake in it is found, each with its line.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use crate::typos::{self, LookAlike};

/// A name that a file uses, for the game to check against those that exist.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mention {
    /// The line, from 1.
    pub line: usize,
    /// What it should name. Events give `text`, `look`, `actor` (one not in this file), `read` and
    /// `set` (variables), `block`, `layer`, `map`, `animation` and `sound`.
    pub kind: &'static str,
    /// The name.
    pub name: String,
}

/// What reading a file found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// Mistakes, each with its line. What has one is left out.
    pub problems: Vec<(usize, String)>,
    /// The names that it uses.
    pub mentions: Vec<Mention>,
    /// The cells that it names, each with its line and perhaps another map's name.
    pub cells: Vec<(usize, Option<String>, crate::geom::IVec2)>,
}

pub(super) struct Reader {
    line_ends: Vec<usize>,
    pub report: Report,
}

/// A table whose keys are taken out as they are read.
pub(super) struct Fields<'a> {
    pub line: usize,
    pub table: DeTable<'a>,
    /// The keys that were looked for in vain, one of which an unknown key may have been meant as.
    absent: Vec<String>,
}

impl<'a> Fields<'a> {
    fn take(&mut self, key: &str) -> Option<Spanned<DeValue<'a>>> {
        let value = self.table.remove(key);
        if value.is_none() {
            self.absent.push(key.into());
        }
        value
    }
}

impl Reader {
    pub fn open(text: &str) -> (Self, Fields<'_>) {
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        let mut reader = Self { line_ends, report: Report::default() };
        let table = DeTable::parse(text).map(Spanned::into_inner).unwrap_or_else(|error| {
            match LookAlike::find(text) {
                Some(found) => reader
                    .complain(found.line, format!("column {}: {}", found.column, found.advice())),
                None => {
                    let line = reader.line_of(error.span().unwrap_or_default().start);
                    reader.complain(line, typos::explain("", error.message()));
                }
            }
            DeTable::default()
        });
        (reader, Fields { line: 1, table, absent: Vec::new() })
    }

    fn line_of(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    pub fn complain(&mut self, line: usize, problem: impl Into<String>) {
        self.report.problems.push((line, problem.into()));
    }

    pub fn mention(&mut self, line: usize, kind: &'static str, name: &str) {
        self.report.mentions.push(Mention { line, kind, name: name.into() });
    }

    pub fn line(&self, fields: &Fields, key: &str) -> usize {
        fields.table.get(key).map_or(fields.line, |value| self.line_of(value.span().start))
    }

    pub fn optional<T: DeserializeOwned>(&mut self, fields: &mut Fields, key: &str) -> Option<T> {
        let line = self.line(fields, key);
        let value = T::deserialize(ValueDeserializer::from(fields.take(key)?));
        let describe = |error: &toml::de::Error| {
            format!("`{key}`: {}", typos::with_suggestion(error.message(), &[]))
        };
        value.inspect_err(|error| self.complain(line, describe(error))).ok()
    }

    pub fn required<T: DeserializeOwned>(&mut self, fields: &mut Fields, key: &str) -> Option<T> {
        if !fields.table.contains_key(key) {
            let misspelt = typos::nearest(key, fields.table.keys().map(Spanned::get_ref));
            let instead = misspelt.map(|it| format!("; is `{it}` meant as that?"));
            self.complain(
                fields.line,
                format!("`{key}` is missing{}", instead.unwrap_or_default()),
            );
        }
        self.optional(fields, key)
    }

    pub fn table<'a>(&mut self, value: Spanned<DeValue<'a>>) -> Option<Fields<'a>> {
        let line = self.line_of(value.span().start);
        let DeValue::Table(table) = value.into_inner() else {
            self.complain(line, "this should be a table, in { }");
            return None;
        };
        Some(Fields { line, table, absent: Vec::new() })
    }

    /// The tables of an array. There are none if the key is absent.
    pub fn tables<'a>(&mut self, fields: &mut Fields<'a>, key: &str) -> Vec<Fields<'a>> {
        let line = self.line(fields, key);
        match fields.take(key).map(Spanned::into_inner) {
            Some(DeValue::Array(items)) => {
                items.into_iter().filter_map(|it| self.table(it)).collect()
            }
            None => Vec::new(),
            Some(_) => {
                self.complain(line, format!("`{key}` should be a list, in [ ]"));
                Vec::new()
            }
        }
    }

    /// Complains of the keys that are left.
    pub fn finish(&mut self, fields: Fields) {
        for key in fields.table.keys() {
            let (line, key) = (self.line_of(key.span().start), key.get_ref());
            let suggestion = typos::suggestion(key, &fields.absent);
            self.complain(line, format!("`{key}` means nothing here{suggestion}"));
        }
    }
}
