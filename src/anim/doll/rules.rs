//! Values given by action, by direction or by both, of which the most specific wins.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::anim::Direction;
use crate::error::{Result, invalid};

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "this must be one value, or a list with one for each frame")]
pub(super) enum PerFrame<T> {
    Same(T),
    Each(Vec<T>),
}

impl<T: Clone> PerFrame<T> {
    pub fn spread(&self, frames: usize, what: &str) -> Result<Vec<T>> {
        match self {
            Self::Same(value) => Ok(vec![value.clone(); frames]),
            Self::Each(values) if values.len() == frames => Ok(values.clone()),
            Self::Each(values) => {
                Err(invalid!("{} {what} are given for {frames} frames", values.len()))
            }
        }
    }
}

/// An action, a direction, or both.
pub(super) type Scope = (Option<String>, Option<Direction>);

pub(super) fn parse_scope(key: &str, is_action: impl Fn(&str) -> bool) -> Result<Scope> {
    let lower = key.to_ascii_lowercase();
    match Direction::split_off(&lower) {
        _ if is_action(&lower) => Ok((Some(lower), None)),
        (action, Some(direction)) if is_action(action) => {
            Ok((Some(action.into()), Some(direction)))
        }
        _ => lower.parse().map(|direction| (None, Some(direction))).map_err(|_| {
            invalid!("`{key}` is not a direction, an action that has frames, or ACTION_DIRECTION")
        }),
    }
}

pub(super) struct Rules<T>(FxHashMap<Scope, PerFrame<T>>);

impl<T: Clone> Rules<T> {
    pub fn parse(
        table: &BTreeMap<String, PerFrame<T>>,
        is_action: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let mut rules = Self(FxHashMap::default());
        for (key, value) in table {
            rules.add(key, parse_scope(key, &is_action)?, value.clone())?;
        }
        Ok(rules)
    }

    /// Within one scope, frame by frame beats a single value.
    pub fn add(&mut self, key: &str, scope: Scope, value: PerFrame<T>) -> Result<()> {
        match (self.0.get(&scope), &value) {
            (None, _) | (Some(PerFrame::Same(_)), PerFrame::Each(_)) => {
                _ = self.0.insert(scope, value)
            }
            (Some(PerFrame::Each(_)), PerFrame::Same(_)) => {}
            _ => return Err(invalid!("`{key}` is given twice")),
        }
        Ok(())
    }

    /// The rule for an action facing `own`, which is shown with the frames of `drawn`, and whether
    /// it was written for `own` itself.
    pub fn find(
        &self,
        action: &str,
        own: Direction,
        drawn: Direction,
    ) -> Option<(&PerFrame<T>, bool)> {
        let action = Some(action);
        let scopes = [
            (action, Some(own)),
            (action, Some(drawn)),
            (action, None),
            (None, Some(own)),
            (None, Some(drawn)),
        ];
        scopes.into_iter().find_map(|(action, direction)| {
            Some((self.0.get(&(action.map(String::from), direction))?, direction == Some(own)))
        })
    }
}
