//! Before 1.2, Tiled's JSON had tables by name where it now has lists.

use serde_json::{Map, Value, json};

/// Gives a map, a tileset, a template or any part of one today's shape.
pub(super) fn upgrade(part: &mut Value) {
    let Some(part) = part.as_object_mut() else { return };
    list_tiles(part);
    list_properties(part);
    for key in ["tilesets", "tiles", "layers", "objects", "objectgroup", "object"] {
        match part.get_mut(key) {
            Some(Value::Array(inner)) => inner.iter_mut().for_each(upgrade),
            Some(inner) => upgrade(inner),
            None => {}
        }
    }
}

fn take_table(part: &mut Map<String, Value>, key: &str) -> Option<Map<String, Value>> {
    let table = std::mem::take(part.get_mut(key)?.as_object_mut()?);
    part.remove(key);
    Some(table)
}

fn list_tiles(tileset: &mut Map<String, Value>) {
    if tileset.get("tiles").is_some_and(Value::is_array) {
        return;
    }
    let mut tiles = take_table(tileset, "tiles").unwrap_or_default();
    for (old_key, key) in [("tileproperties", "properties"), ("tilepropertytypes", "propertytypes")]
    {
        for (id, table) in take_table(tileset, old_key).unwrap_or_default() {
            if let Some(tile) = tiles.entry(id).or_insert(json!({})).as_object_mut() {
                tile.insert(key.into(), table);
            }
        }
    }
    let with_id = |(id, mut tile): (String, Value)| {
        if let Some(tile) = tile.as_object_mut() {
            tile.insert("id".into(), id.parse::<u32>().map_or(id.into(), Value::from));
        }
        tile
    };
    if !tiles.is_empty() {
        tileset.insert("tiles".into(), tiles.into_iter().map(with_id).collect());
    }
}

fn list_properties(part: &mut Map<String, Value>) {
    let types = take_table(part, "propertytypes").unwrap_or_default();
    let Some(properties) = take_table(part, "properties") else { return };
    let entry = |(name, value): (String, Value)| json!({ "type": types.get(&name), "name": name, "value": value });
    part.insert("properties".into(), properties.into_iter().map(entry).collect());
}
