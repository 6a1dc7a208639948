//! What events leave behind, as sections of the game's history.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Facts, Value, Variables, World};
use crate::Result;
use crate::geom::IVec2;
use crate::history::{History, Section};

const FLAGS: &str = "events/flags";

type Switches = BTreeMap<String, Value>;

/// How one actor or event differs from what its file says.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Memory {
    pub switches: Switches,
    pub at: Option<IVec2>,
    pub hidden: Option<bool>,
    /// It happens only once, and has.
    pub is_spent: bool,
    /// Its condition held when it was last asked for `auto`.
    pub was_true: bool,
}

/// Where a memory is kept: the section of its file, and an actor's name or an event's number.
#[derive(Clone, Copy)]
pub(super) struct Owner<'a> {
    pub section: &'a str,
    pub name: &'a str,
}

fn read<'a, T: Section>(history: &'a History, section: &str, key: &str) -> Result<Option<&'a T>> {
    let table = history.contains(section).then(|| history.get::<BTreeMap<String, T>>(section));
    Ok(table.transpose()?.and_then(|table| table.get(key)))
}

fn table<'a, T: Section>(
    history: &'a mut History,
    section: &str,
) -> Result<&'a mut BTreeMap<String, T>> {
    if !history.contains(section) {
        history.insert(section, BTreeMap::<String, T>::new());
    }
    history.get_mut(section)
}

impl Owner<'_> {
    pub fn recall(self, history: &History) -> Result<Option<&Memory>> {
        read(history, self.section, self.name)
    }

    pub fn memory(self, history: &mut History) -> Result<&mut Memory> {
        Ok(table(history, self.section)?.entry(self.name.into()).or_default())
    }

    pub fn set(self, world: &mut impl World, name: &str, value: Value) -> Result<()> {
        match name.split_once('.') {
            Some(("flag", key)) => table(world.history_mut(), FLAGS)?.insert(key.into(), value),
            Some(("own", key)) => {
                self.memory(world.history_mut())?.switches.insert(key.into(), value)
            }
            _ => return world.set(name, value),
        };
        Ok(())
    }
}

/// The game's variables, with `flag` and one owner's `own`. Those that are not set are 0.
pub(super) struct Scope<'a, W>(pub &'a W, pub Owner<'a>);

impl<W: Facts> Variables for Scope<'_, W> {
    fn get(&self, name: &str) -> Result<Option<Value>> {
        let Self(world, owner) = self;
        let value = match name.split_once('.') {
            Some(("flag", key)) => read(world.history(), FLAGS, key)?,
            Some(("own", key)) => {
                owner.recall(world.history())?.and_then(|it| it.switches.get(key))
            }
            _ => return world.get(name),
        };
        Ok(Some(value.cloned().unwrap_or(Value::Number(0))))
    }

    fn call(&self, name: &str, arguments: &[Value]) -> Result<Value> {
        self.0.call(name, arguments)
    }
}
