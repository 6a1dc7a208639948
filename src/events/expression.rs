use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use minijinja::value::{Object, ObjectRepr, ValueKind};
use minijinja::{Environment, State, Value as Jinja};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, invalid};
use crate::ordered;

const MAX_LENGTH: usize = 2000;

/// It has no filters or functions, so an expression can do nothing but arithmetic and logic.
static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(Environment::empty);

/// What a variable holds. True is 1 and false is 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Number(i64),
    /// Some text, such as an id.
    Text(String),
}

impl Value {
    /// Whether it is neither zero nor empty.
    pub fn is_true(&self) -> bool {
        !matches!(self, Self::Number(0)) && !matches!(self, Self::Text(text) if text.is_empty())
    }

    /// The number. It is an error if it is text.
    pub fn number(&self) -> Result<i64> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Text(text) => Err(invalid!("{text:?} is not a number")),
        }
    }

    fn to_jinja(&self) -> Jinja {
        match self {
            Self::Number(number) => Jinja::from(*number),
            Self::Text(text) => Jinja::from(text.as_str()),
        }
    }

    fn from_jinja(value: &Jinja) -> Result<Self> {
        let number = match value.kind() {
            ValueKind::String => return Ok(Self::Text(value.to_string())),
            ValueKind::Bool => Some(value.is_true().into()),
            _ => value.as_i64(),
        };
        number.map(Self::Number).ok_or_else(|| invalid!("`{value}` is no whole number of 64 bits"))
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// The names that an [`Expression`] can read.
#[allow(unused_variables)]
pub trait Variables {
    /// The value of a name such as `hp` or `item.key`, or `None` if it is no variable.
    fn get(&self, name: &str) -> Result<Option<Value>> {
        Ok(None)
    }

    /// The result of a function.
    fn call(&self, name: &str, arguments: &[Value]) -> Result<Value> {
        Err(invalid!("there is no function `{name}`"))
    }
}

/// Arithmetic and logic in Jinja's notation, such as `gold >= 50 and not flag.robbed`.
/// Cloning is cheap.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Written")]
pub struct Expression(Rc<Compiled>);

#[derive(Debug)]
struct Compiled {
    source: String,
    code: minijinja::Expression<'static, 'static>,
    names: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "this should be an expression in quotes, or a whole number")]
enum Written {
    Source(String),
    Number(i64),
    Truth(bool),
}

impl TryFrom<Written> for Expression {
    type Error = Error;

    fn try_from(written: Written) -> Result<Self> {
        Self::try_from(match written {
            Written::Source(source) => source,
            Written::Number(number) => number.to_string(),
            Written::Truth(truth) => truth.to_string(),
        })
    }
}

impl TryFrom<String> for Expression {
    type Error = Error;

    fn try_from(source: String) -> Result<Self> {
        if source.len() > MAX_LENGTH {
            return Err(invalid!("the expression is past the limit of {MAX_LENGTH} bytes"));
        }
        let explain = |error| match crate::typos::LookAlike::find(&source) {
            Some(found) => {
                invalid!("in `{source}`, character {}: {}", found.column, found.advice())
            }
            None => blame(&source, &error),
        };
        let code = ENVIRONMENT.compile_expression_owned(source.clone()).map_err(explain)?;
        let mut names: Vec<_> = code.undeclared_variables(true).into_iter().collect();
        ordered::sort(&mut names);
        Ok(Self(Rc::new(Compiled { source, code, names })))
    }
}

fn blame(source: &str, error: &minijinja::Error) -> Error {
    invalid!(
        "in `{source}`: {}",
        error.detail().map_or_else(|| error.kind().to_string(), Into::into)
    )
}

/// A call, with its result once that is known.
type Calls = Arc<Mutex<Vec<(String, Vec<Jinja>, Option<Jinja>)>>>;

/// minijinja's functions cannot borrow the game. So a new call only notes itself and fails, and the
/// expression is run again once it has been answered.
#[derive(Debug)]
struct Function(String, Calls);

impl Object for Function {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn call(
        self: &Arc<Self>,
        _: &mut State,
        arguments: &[Jinja],
    ) -> Result<Jinja, minijinja::Error> {
        let mut calls = self.1.lock().unwrap_or_else(PoisonError::into_inner);
        let known = calls.iter().find(|call| call.0 == self.0 && call.1 == arguments);
        known.and_then(|call| call.2.clone()).ok_or_else(|| {
            calls.push((self.0.clone(), arguments.to_vec(), None));
            minijinja::ErrorKind::InvalidOperation.into()
        })
    }
}

impl Expression {
    /// The variables and functions that it names, sorted.
    pub fn names(&self) -> &[String] {
        &self.0.names
    }

    /// Works it out.
    pub fn evaluate(&self, variables: &impl Variables) -> Result<Value> {
        let (source, calls) = (&self.0.source, Calls::default());
        let in_source = |error| invalid!("in `{source}`: {error}");
        let context = self.context(variables, &calls).map_err(in_source)?;
        loop {
            let outcome = self.0.code.eval(context.clone());
            let mut calls = calls.lock().unwrap_or_else(PoisonError::into_inner);
            let Some((name, arguments, result @ None)) = calls.last_mut() else {
                return Value::from_jinja(&outcome.map_err(|it| blame(source, &it))?)
                    .map_err(in_source);
            };
            let arguments: Result<Vec<_>> = arguments.iter().map(Value::from_jinja).collect();
            *result = Some(
                arguments.and_then(|it| variables.call(name, &it)).map_err(in_source)?.to_jinja(),
            );
        }
    }

    fn context(&self, variables: &impl Variables, calls: &Calls) -> Result<Jinja> {
        let (mut top, mut tables) = (BTreeMap::new(), BTreeMap::<_, BTreeMap<_, _>>::new());
        for name in self.names() {
            let is_called =
                || self.0.source.split(name).skip(1).any(|it| it.trim_start().starts_with('('));
            let value = match variables.get(name)? {
                Some(value) => value.to_jinja(),
                None if is_called() => Jinja::from_object(Function(name.clone(), calls.clone())),
                None => return Err(invalid!("there is no variable `{name}`")),
            };
            match name.split_once('.') {
                Some((table, key)) => {
                    tables.entry(table).or_default().insert(key.to_owned(), value)
                }
                None => top.insert(name.clone(), value),
            };
        }
        top.extend(tables.into_iter().map(|(name, table)| (name.to_owned(), Jinja::from(table))));
        Ok(Jinja::from(top))
    }
}
