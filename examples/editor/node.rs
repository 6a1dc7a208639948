//! What a TOML file means, without how it was written. Keys keep their order.

use std::fmt;

use proscenium::prelude::*;
use toml_edit::{DocumentMut, InlineTable, Item, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Text(String),
    /// A number, a date, `true` or `false`, as it is spelt.
    Plain(String),
    List(Vec<Node>),
    Table(Vec<(String, Node)>),
}

/// One step from a node to one within it.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Key(String),
    Index(usize),
}

/// The path of some keys with dots between them, below another path.
pub fn below(path: &[Step], keys: &str) -> Vec<Step> {
    let keys = keys.split_terminator('.').map(|key| Step::Key(key.into()));
    path.iter().cloned().chain(keys).collect()
}

pub fn then(path: &[Step], step: Step) -> Vec<Step> {
    [path, &[step]].concat()
}

impl Node {
    pub const EMPTY: Self = Self::Table(Vec::new());

    pub fn parse_file(text: &str) -> Result<Self> {
        let document: DocumentMut = text.parse().map_err(Error::other)?;
        Ok(Self::of_item(document.as_item()))
    }

    pub fn parse_value(text: &str) -> Result<Self> {
        let value = text.trim().parse::<Value>();
        let value = value.map_err(|error| Error::other(error.message()))?;
        Ok(Self::of_value(&value))
    }

    pub fn pair(pair: IVec2) -> Self {
        Self::List(vec![Self::number(pair.x), Self::number(pair.y)])
    }

    pub fn number(number: impl fmt::Display) -> Self {
        Self::Plain(number.to_string())
    }

    pub fn of_item(item: &Item) -> Self {
        item.clone().into_value().map_or(Self::EMPTY, |value| Self::of_value(&value))
    }

    fn of_value(value: &Value) -> Self {
        match value {
            Value::String(text) => Self::Text(text.value().clone()),
            Value::Array(items) => Self::List(items.iter().map(Self::of_value).collect()),
            Value::InlineTable(table) => {
                let entries = table.iter().map(|(key, value)| (key.into(), Self::of_value(value)));
                Self::Table(entries.collect())
            }
            plain => Self::Plain(plain.clone().decorated("", "").to_string()),
        }
    }

    /// As it is written on one line.
    pub fn to_value(&self) -> Value {
        match self {
            Self::Text(text) => text.into(),
            Self::Plain(spelling) => spelling.parse().unwrap_or_else(|_| spelling.into()),
            Self::List(items) => items.iter().map(Self::to_value).collect(),
            Self::Table(entries) => {
                let entries = entries.iter().map(|(key, node)| (key, node.to_value()));
                entries.collect::<InlineTable>().into()
            }
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn integer(&self) -> Option<i32> {
        self.to_value().as_integer()?.try_into().ok()
    }

    pub fn as_pair(&self) -> Option<IVec2> {
        let [x, y] = self.items() else { return None };
        Some(ivec2(x.integer()?, y.integer()?))
    }

    pub fn is_true(&self) -> bool {
        *self == Self::number(true)
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn entries(&self) -> &[(String, Self)] {
        if let Self::Table(entries) = self { entries } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(known, _)| known == key).map(|(_, node)| node)
    }

    /// The items of the list under a key, if there is one.
    pub fn list(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    pub fn at(&self, path: &[Step]) -> Option<&Self> {
        path.iter().try_fold(self, |node, step| match step {
            Step::Key(key) => node.get(key),
            Step::Index(index) => node.items().get(*index),
        })
    }

    /// Makes the tables and lists on the way. An index past the end of a list adds an item.
    pub fn put(&mut self, path: &[Step], node: Self) {
        let Some((step, rest)) = path.split_first() else { return *self = node };
        match (self, step) {
            (Self::Table(entries), Step::Key(key)) => {
                let place = entries.iter().position(|(known, _)| known == key);
                let place = place.unwrap_or_else(|| {
                    entries.push((key.clone(), Self::EMPTY));
                    entries.len() - 1
                });
                entries[place].1.put(rest, node);
            }
            (Self::List(items), &Step::Index(index)) => {
                if index >= items.len() {
                    items.push(Self::EMPTY);
                }
                let place = index.min(items.len() - 1);
                items[place].put(rest, node);
            }
            (other, _) => {
                let is_list = matches!(step, Step::Index(_));
                *other = if is_list { Self::List(Vec::new()) } else { Self::EMPTY };
                other.put(path, node);
            }
        }
    }

    pub fn set(&mut self, keys: &str, node: Self) {
        self.put(&below(&[], keys), node);
    }

    pub fn push(&mut self, list: &[Step], node: Self) {
        self.put(&then(list, Step::Index(usize::MAX)), node);
    }

    pub fn remove(&mut self, path: &[Step]) {
        let Some((last, way)) = path.split_last() else { return };
        let Some(mut parent) = self.at(way).cloned() else { return };
        match (&mut parent, last) {
            (Self::Table(entries), Step::Key(key)) => entries.retain(|(known, _)| known != key),
            (Self::List(items), &Step::Index(index)) if index < items.len() => {
                items.remove(index);
            }
            _ => {}
        }
        self.put(way, parent);
    }
}

impl fmt::Display for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.to_value().fmt(formatter)
    }
}
