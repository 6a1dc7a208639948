//! The typed fields of levels and entities, as properties.

use serde_json::{Value, json};

use super::Levels;
use super::schema::Field;
use crate::error::{Result, invalid};
use crate::map::Properties;

/// A field with no value is left out.
pub(super) fn properties(fields: &[Field], levels: &Levels) -> Result<Properties> {
    let mut properties = Properties::default();
    for Field { identifier, kind, value } in fields.iter().filter(|field| !field.value.is_null()) {
        let set = properties.set(identifier, converted(kind, value, levels));
        set.map_err(|cause| invalid!("the field `{identifier}`: {cause}"))?;
    }
    Ok(properties)
}

fn converted(kind: &str, value: &Value, levels: &Levels) -> Value {
    let element = kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
    if let (Some(kind), Value::Array(values)) = (element, value) {
        return values
            .iter()
            .filter(|it| !it.is_null())
            .map(|it| converted(kind, it, levels))
            .collect();
    }
    match kind {
        // JSON writes 2.0 as 2.
        "Float" => json!(value.as_f64()),
        "Point" => json!([value["cx"], value["cy"]]),
        "EntityRef" => {
            let level = value["levelIid"].as_str().and_then(|iid| levels.by_iid(iid));
            let path = level.map(|level| level.path.to_string_lossy()).unwrap_or_default();
            json!({ "region": value["entityIid"], "map": path })
        }
        _ => value.clone(),
    }
}
