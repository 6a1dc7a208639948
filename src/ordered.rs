//! Sorts and sorted maps for work that is rare or small, such as reading a file.
//!
//! std's sort is some 10 KB of code for each closure that it is called with, and collecting a `BTreeMap`
//! calls it too. These take a few hundred bytes, but allocate even for two items, so frequent work uses std's.

use std::collections::BTreeMap;

/// Stable, like std's.
pub(crate) use tiny_sort::stable::{sort, sort_by, sort_by_key};

use crate::error::Result;

/// Of entries with one key, the last is kept.
pub(crate) fn map_of<K: Ord, V>(entries: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, V> {
    let mut map = BTreeMap::new();
    map.extend(entries);
    map
}

/// As [`map_of`], up to the first error.
pub(crate) fn try_map_of<K: Ord, V>(
    entries: impl IntoIterator<Item = Result<(K, V)>>,
) -> Result<BTreeMap<K, V>> {
    let mut map = BTreeMap::new();
    for entry in entries {
        let (key, value) = entry?;
        map.insert(key, value);
    }
    Ok(map)
}
