//! Reads the little JavaScript that events are written in, and writes it as our expressions.

use std::iter::Peekable;

use serde_json::{Value, json};

use super::Import;
use super::commands::Scope;
use super::project::{list, number};

/// Longer than any that the editor's blocks make. It also bounds the parser's depth.
const MAX_TOKENS: usize = 400;
const SIGNS: [&str; 24] = [
    "===", "!==", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "=", "<", ">", "+",
    "-", "*", "/", "%", "!", "?", ":", ",",
];
/// From the loosest, each with ours.
const OPERATORS: [&[(&str, &str)]; 7] = [
    &[("=", "="), ("+=", "+="), ("-=", "-="), ("*=", "*="), ("/=", "/=")],
    &[("||", "or")],
    &[("&&", "and")],
    &[("===", "=="), ("!==", "!="), ("==", "=="), ("!=", "!=")],
    &[("<=", "<="), (">=", ">="), ("<", "<"), (">", ">")],
    &[("+", "+"), ("-", "-")],
    &[("*", "*"), ("/", "/"), ("%", "%")],
];
const PREFIXES: [&str; 7] = ["status", "item", "flag", "switch", "temp", "enemy", "global"];

#[derive(Clone, Debug, PartialEq)]
pub enum Js {
    Number(f64),
    Text(String),
    /// With its dots, or its prefix such as `flag:`.
    Name(String),
    Call(String, Vec<Js>),
    Not(Box<Js>),
    Binary(&'static str, Box<[Js; 2]>),
    Choice(Box<[Js; 3]>),
}

type Tokens<'a> = Peekable<std::vec::IntoIter<&'a str>>;

fn tokens(code: &str) -> Option<Tokens<'_>> {
    let (mut rest, mut found) = (code.trim(), Vec::new());
    while let Some(first) = rest.chars().next() {
        let word_end = |text: &str| {
            text.find(|it: char| !(it.is_alphanumeric() || "_.".contains(it))).unwrap_or(text.len())
        };
        let mut length = match first {
            '\'' | '"' => rest[1..].find(first)? + 2,
            '(' | ')' => 1,
            _ => SIGNS
                .iter()
                .find(|it| rest.starts_with(**it))
                .map_or_else(|| word_end(rest), |it| it.len()),
        };
        let has_prefix = PREFIXES.contains(&&rest[..length]);
        while let Some(after) = rest[length..].strip_prefix([':', '：']).filter(|_| has_prefix) {
            length = rest.len() - after.len() + word_end(after);
            if !rest.starts_with("enemy") {
                break;
            }
        }
        found.push(Some(&rest[..length]).filter(|it| !it.is_empty() && found.len() < MAX_TOKENS)?);
        rest = rest[length..].trim_start();
    }
    Some(found.into_iter().peekable())
}

impl Js {
    pub fn parse(code: &str) -> Option<Self> {
        let mut tokens = tokens(code)?;
        Self::whole(&mut tokens).filter(|_| tokens.next().is_none())
    }

    /// An event's value, which is a number or some code.
    pub fn of(value: &Value) -> Option<Self> {
        value.as_str().map_or_else(|| Self::parse(&value.to_string()), Self::parse)
    }

    /// The statements of a script or a function, each with its code.
    pub fn statements(code: &str) -> Vec<(Option<Self>, &str)> {
        let is_function = code.trim_start_matches(['(', ' ']).starts_with("function");
        let body =
            code.split_once('{').and_then(|it| it.1.rsplit_once('}')).filter(|_| is_function);
        let lines = body
            .map_or(code, |it| it.0)
            .lines()
            .map(|line| line.split("//").next().unwrap_or_default());
        let statements =
            lines.flat_map(|line| line.split(';')).map(str::trim).filter(|it| !it.is_empty());
        statements.map(|code| (Self::parse(code), code)).collect()
    }

    fn whole(tokens: &mut Tokens) -> Option<Self> {
        let test = Self::binary(tokens, 0)?;
        if tokens.next_if_eq(&"?").is_none() {
            return Some(test);
        }
        let then = Self::whole(tokens)?;
        tokens.next_if_eq(&":")?;
        Some(Self::Choice(Box::new([test, then, Self::whole(tokens)?])))
    }

    fn binary(tokens: &mut Tokens, level: usize) -> Option<Self> {
        let Some(operators) = OPERATORS.get(level) else { return Self::single(tokens) };
        let mut left = Self::binary(tokens, level + 1)?;
        while let Some(&(_, ours)) =
            operators.iter().find(|(sign, _)| tokens.next_if_eq(sign).is_some())
        {
            let right =
                if level == 0 { Self::whole(tokens)? } else { Self::binary(tokens, level + 1)? };
            left = Self::Binary(ours, Box::new([left, right]));
        }
        Some(left)
    }

    fn single(tokens: &mut Tokens) -> Option<Self> {
        let token = tokens.next()?;
        Some(match token {
            "!" => Self::Not(Box::new(Self::single(tokens)?)),
            "-" => match Self::single(tokens)? {
                Self::Number(number) => Self::Number(-number),
                other => Self::Binary("-", Box::new([Self::Number(0.0), other])),
            },
            "(" => Self::whole(tokens).filter(|_| tokens.next() == Some(")"))?,
            "true" => Self::Number(1.0),
            "false" | "null" | "undefined" => Self::Number(0.0),
            _ if token.starts_with(['\'', '"']) => Self::Text(token[1..token.len() - 1].into()),
            _ if token.starts_with(|it: char| it.is_ascii_digit() || it == '.') => {
                Self::Number(token.parse().ok()?)
            }
            _ if tokens.next_if_eq(&"(").is_some() => {
                let mut arguments = Vec::new();
                while tokens.next_if_eq(&")").is_none() {
                    arguments.push(Self::whole(tokens)?);
                    tokens.next_if_eq(&",");
                }
                Self::Call(token.into(), arguments)
            }
            _ => Self::Name(
                Some(token).filter(|it| it.starts_with(char::is_alphabetic))?.replace('：', ":"),
            ),
        })
    }

    pub fn is_text(&self) -> bool {
        match self {
            Self::Text(_) => true,
            Self::Binary("+", sides) => sides.iter().any(Self::is_text),
            Self::Choice(parts) => parts[1..].iter().any(Self::is_text),
            _ => false,
        }
    }

    fn may_be_fraction(&self) -> bool {
        match self {
            Self::Number(number) => number.fract() != 0.0,
            Self::Binary("+" | "-" | "*" | "%", sides) => sides.iter().any(Self::may_be_fraction),
            Self::Binary(sign, _) => *sign == "/",
            Self::Choice(parts) => parts[1..].iter().any(Self::may_be_fraction),
            Self::Call(name, arguments) => {
                name.starts_with("Math.m") && arguments.iter().any(Self::may_be_fraction)
            }
            _ => false,
        }
    }
}

impl Import<'_> {
    /// As an expression whose value is whole. `None` if some part of it has no counterpart.
    pub(super) fn expression(&mut self, js: &Js, scope: &Scope) -> Option<String> {
        let text = self.term(js, scope)?;
        Some(match js {
            _ if js.may_be_fraction() && !js.is_text() => format!("{text} // 1"),
            Js::Binary(..) | Js::Choice(_) | Js::Not(_) => text[1..text.len() - 1].into(),
            _ => text,
        })
    }

    /// Anything but a name, a number or a call comes between brackets.
    fn term(&mut self, js: &Js, scope: &Scope) -> Option<String> {
        Some(match js {
            Js::Number(number) => number.to_string(),
            Js::Text(text) => Value::from(text.as_str()).to_string(),
            Js::Name(name) => {
                let name = self.variable(name, scope)?;
                self.flags_read.extend(name.strip_prefix("flag.").map(String::from));
                name
            }
            Js::Not(inner) => format!("(not {})", self.term(inner, scope)?),
            Js::Binary(sign, _) if OPERATORS[0].iter().any(|it| it.1 == *sign) => return None,
            Js::Binary(sign, sides) => {
                let sign = if js.is_text() { "~" } else { sign };
                format!(
                    "({} {sign} {})",
                    self.term(&sides[0], scope)?,
                    self.term(&sides[1], scope)?
                )
            }
            Js::Choice(parts) => {
                // Among texts, `null` shows as nothing.
                let mut side = |part: &Js| match part {
                    Js::Number(0.0) if js.is_text() => Some("''".into()),
                    part => self.term(part, scope),
                };
                let (then, otherwise) = (side(&parts[1])?, side(&parts[2])?);
                format!("({then} if {} else {otherwise})", self.term(&parts[0], scope)?)
            }
            Js::Call(name, arguments) => return self.call(name, arguments, scope),
        })
    }

    fn call(&mut self, name: &str, arguments: &[Js], scope: &Scope) -> Option<String> {
        let terms = arguments.iter().map(|it| self.term(it, scope)).collect::<Option<Vec<_>>>()?;
        let mut named = |prefix, id| self.term(&Js::Name(format!("{prefix}:{id}")), scope);
        Some(match (name, arguments, &terms[..]) {
            ("Math.floor" | "parseInt", _, [x]) => format!("({x} // 1)"),
            ("Math.round", _, [x]) => format!("(({x} + 0.5) // 1)"),
            ("Math.ceil", _, [x]) => format!("(0 - (0 - {x}) // 1)"),
            ("Math.max", _, [a, b]) => format!("({a} if {a} > {b} else {b})"),
            ("Math.min", _, [a, b]) => format!("({a} if {a} < {b} else {b})"),
            ("core.isReplaying", [], _) => "0".into(),
            ("core.getFlag" | "core.hasFlag", [Js::Text(id)], _) => named("flag", id)?,
            ("core.getFlag", [Js::Text(id), _], [_, usual]) => {
                format!("({} or {usual})", named("flag", id)?)
            }
            ("core.itemCount", [Js::Text(id)], _) => named("item", id)?,
            ("core.hasItem", [Js::Text(id)], _) => format!("({} > 0)", named("item", id)?),
            ("core.hasEquip", [Js::Text(_)], [id]) => format!("worn({id})"),
            ("core.enemyExists", _, [_, _] | [_, _, _]) => {
                format!("is_monster({})", terms.join(", "))
            }
            ("core.getBlockId", _, [_, _] | [_, _, _]) => {
                format!("(block({}) or 0)", terms.join(", "))
            }
            _ => return None,
        })
    }

    /// Our name for a variable, or its value if that never changes.
    pub(super) fn variable(&mut self, name: &str, scope: &Scope) -> Option<String> {
        let name = name
            .strip_prefix("core.status.hero.")
            .map_or(name.into(), |stat| format!("status:{stat}"));
        if let Some(value) = name.strip_prefix("core.values.") {
            return number(&self.project.data["values"][value]).map(|it| it.to_string());
        }
        Some(match name.split_once(':').unwrap_or(("", &name)) {
            ("", "core.status.thisMap.ratio") => "ratio".into(),
            ("", "core.status.floorId") => "floor".into(),
            ("", "main.levelChoose.length") => {
                list(&self.project.data["main"]["levelChoose"]).len().to_string()
            }
            ("status", "direction") => "facing".into(),
            ("status", axis @ ("x" | "y")) => axis.into(),
            ("status", stat) => self.stat(stat).map_or_else(|| flag(stat), Into::into),
            ("item", id) => format!("item.{}", Some(id).filter(|id| self.add_item(id))?),
            ("flag" | "global", name) => flag(name),
            ("temp", name) => flag(&format!("temp_{name}")),
            ("switch", name) => {
                let [x, y] = scope.cell.unwrap_or([-1, -1]);
                flag(&format!("{}_{x}_{y}_{name}", scope.floor.as_deref().unwrap_or_default()))
            }
            ("enemy", rest) => {
                let (id, figure) = rest.split_once(':')?;
                let figure =
                    self.stat(figure).filter(|it| crate::data::Monster::FIGURES.contains(it))?;
                format!("monster.{}.{figure}", Some(id).filter(|id| self.add_monster(id))?)
            }
            _ => return None,
        })
    }

    /// `None` for one that we do not have, such as mana, which is then kept in a flag.
    pub(super) fn stat(&self, name: &str) -> Option<&'static str> {
        let stats = [
            ("hp", "hp"),
            ("atk", "atk"),
            ("def", "def"),
            ("mdef", "shield"),
            ("money", "gold"),
            ("exp", "exp"),
        ];
        let cap =
            Some(("hpmax", crate::data::HP_CAP)).filter(|_| self.project.shows("enableHPMax"));
        stats.into_iter().chain(cap).find(|(theirs, _)| *theirs == name).map(|(_, ours)| ours)
    }

    /// `sign` is `=`, `+=` or the like.
    pub(super) fn assignment(
        &mut self,
        name: &str,
        sign: &str,
        value: Js,
        scope: &Scope,
    ) -> Option<Value> {
        let is_status = name.starts_with("status:");
        let value = if is_status { self.with_fractions(value) } else { value };
        let is_whole = sign == "//=" || (matches!(sign, "+=" | "-=") && !value.may_be_fraction());
        let before = Js::Name(name.into());
        let sides = [if is_whole { before } else { self.with_fractions(before) }, value.clone()];
        let value = match sign.strip_suffix('=')? {
            "" => value,
            sign @ ("min" | "max") => Js::Call(format!("Math.{sign}"), sides.into()),
            "//" => Js::Binary("/", sides.into()),
            sign => Js::Binary(
                ["+", "-", "*", "/", "%"].into_iter().find(|it| *it == sign)?,
                sides.into(),
            ),
        };
        let is_settable =
            |it: &String| (it.contains('.') && it.parse::<f64>().is_err()) || is_stat(it);
        let (theirs, name) = (name, self.variable(name, scope).filter(is_settable)?);
        if is_status
            && !is_whole
            && (value.may_be_fraction() || self.foresight.fractional.contains(theirs))
        {
            self.foresight.fractional.insert(theirs.into());
            return self.set_with_fraction(theirs, &name, value, scope);
        }
        let to = self.expression(&value, scope)?;
        self.flags_set.extend(name.strip_prefix("flag.").map(String::from));
        Some(json!({ "set": name, "to": to.parse::<i64>().map_or(to.into(), Value::from) }))
    }

    pub(super) fn statement(&mut self, js: Js, scope: &Scope) -> Option<Value> {
        let (name, sign, value) = match js {
            Js::Binary(sign, sides) => match *sides {
                [Js::Name(name), value] => (name, sign, value),
                _ => return None,
            },
            Js::Call(function, arguments) => {
                let [Js::Text(id), rest @ ..] = &arguments[..] else { return None };
                let (prefix, sign) = match function.as_str() {
                    "core.addItem" | "core.getItem" => ("item", "+="),
                    "core.removeItem" => ("item", "-="),
                    "core.setItem" => ("item", "="),
                    "core.setFlag" => ("flag", "="),
                    "core.addFlag" => ("flag", "+="),
                    _ => return None,
                };
                (format!("{prefix}:{id}"), sign, rest.first().cloned().unwrap_or(Js::Number(1.0)))
            }
            _ => return None,
        };
        self.assignment(&name, sign, value, scope)
    }
}

fn is_stat(name: &str) -> bool {
    crate::data::Stat::named(name).is_some() || name == crate::data::HP_CAP
}

pub fn flag(name: &str) -> String {
    let word: String = name.chars().map(|it| if it.is_alphanumeric() { it } else { '_' }).collect();
    // A name cannot start with a digit.
    format!(
        "flag.{}{word}",
        if word.starts_with(|it: char| it.is_alphabetic() || it == '_') { "" } else { "n" }
    )
}
