use std::fmt;

use bladeink::value_type::ValueType;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::ordered;

/// Ink puts values into its lines before their codes are read. So while text from the game is in there,
/// these characters for private use stand in for those that would start a code.
const STAND_INS: [(&str, &str); 2] = [("\\", "\u{10fffc}"), ("{", "\u{10fffd}")];

fn hide_codes(text: &str) -> String {
    STAND_INS
        .iter()
        .fold(text.into(), |text: String, (sign, stand_in)| text.replace(sign, stand_in))
}

/// Text from Ink, as the game gave it.
pub(super) fn as_plain(text: &str) -> String {
    STAND_INS
        .iter()
        .fold(text.into(), |text: String, (sign, stand_in)| text.replace(stand_in, sign))
}

/// Text from Ink, in which only the story's own codes will be followed.
pub(super) fn as_markup(text: &str) -> String {
    STAND_INS.iter().fold(text.into(), |text: String, (sign, stand_in)| {
        text.replace(stand_in, &format!("\\{sign}"))
    })
}

/// What a story's variable holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// Any other number.
    Float(f32),
    /// Some text. In a line, any from the game stays text, and is not read for codes.
    Text(String),
    /// The names of a list's items, in their order. Only the story can set a list: one that a
    /// [bound function](super::Story::bind) returns reaches it as text.
    List(Vec<String>),
}

impl Value {
    pub(super) fn from_ink(value: &ValueType) -> Self {
        match value {
            &ValueType::Bool(truth) => Self::Bool(truth),
            &ValueType::Int(number) => Self::Int(number),
            &ValueType::Float(number) => Self::Float(number),
            ValueType::String(text) => Self::Text(as_plain(&text.string)),
            ValueType::List(list) => {
                let names = list.to_string();
                Self::List(names.split_terminator(", ").map(String::from).collect())
            }
            ValueType::DivertTarget(path) => Self::Text(path.to_string()),
            ValueType::VariablePointer(_) => Self::Text(String::new()),
        }
    }

    pub(super) fn to_ink(&self) -> ValueType {
        match self {
            &Self::Bool(truth) => truth.into(),
            &Self::Int(number) => number.into(),
            &Self::Float(number) => number.into(),
            Self::Text(text) => hide_codes(text).as_str().into(),
            Self::List(_) => hide_codes(&self.to_string()).as_str().into(),
        }
    }

    /// From the form that it has in Ink's saved state.
    pub(super) fn from_json(json: &str) -> Self {
        match serde_json::from_str(json).unwrap_or_default() {
            Json::Bool(truth) => Self::Bool(truth),
            Json::Number(number) => match number.as_i64() {
                Some(whole) => Self::Int(whole as i32),
                None => Self::Float(number.as_f64().unwrap_or_default() as f32),
            },
            Json::String(text) => Self::Text(as_plain(text.strip_prefix('^').unwrap_or(&text))),
            other => match other["list"].as_object() {
                Some(list) => {
                    let mut items: Vec<_> = list.iter().collect();
                    ordered::sort_by_key(&mut items, |(_, number)| number.as_i64());
                    let names = items.iter().filter_map(|(name, _)| name.rsplit('.').next());
                    Self::List(names.map(String::from).collect())
                }
                None => Self::Text(other["^->"].as_str().unwrap_or_default().into()),
            },
        }
    }

    pub(super) fn to_json(&self) -> String {
        let json = match self {
            &Self::Bool(truth) => Json::from(truth),
            &Self::Int(number) => number.into(),
            // JSON has no infinity.
            &Self::Float(number) => {
                if number.is_nan() { 0.0 } else { number.clamp(f32::MIN, f32::MAX) }.into()
            }
            Self::Text(_) | Self::List(_) => format!("^{}", hide_codes(&self.to_string())).into(),
        };
        json.to_string()
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bool(truth) => truth.fmt(formatter),
            Self::Int(number) => number.fmt(formatter),
            Self::Float(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
            Self::List(names) => names.join(", ").fmt(formatter),
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Int(number)
    }
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        Self::Float(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}
