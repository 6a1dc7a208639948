//! Writes TOML that a person can edit: a command to a line, with its verb first.

use serde_json::{Map, Value};

/// The keys that come first, in this order.
const FIRST: &str = "id title name at when once say choose text set to if while loop then else put carry warp block";
const WIDTH: usize = 110;

/// The file's version is added. Lists of tables named `events` become `[[events]]`.
pub fn document(version: u32, top: &Value) -> String {
    let mut text = format!("version = {version}\n");
    let is_section = |key: &str, value: &Value| value.is_object() || key == "events";
    let entries = || top.as_object().into_iter().flat_map(ordered);
    entries()
        .filter(|(key, value)| !is_section(key, value))
        .for_each(|(key, value)| text += &line(&quoted_key(key), value));
    for (key, value) in entries().filter(|(key, value)| is_section(key, value)) {
        let heading =
            if value.is_object() { format!("[{}]", quoted_key(key)) } else { format!("[[{key}]]") };
        for table in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            text += &format!("\n{heading}\n");
            for (key, value) in table.as_object().into_iter().flat_map(ordered) {
                text += &line(
                    &if key.starts_with("on.") { key.clone() } else { quoted_key(key) },
                    value,
                );
            }
        }
    }
    text
}

fn line(key: &str, value: &Value) -> String {
    format!("{key} = {}\n", inline(value, 0))
}

/// Without those that are null.
fn ordered(table: &Map<String, Value>) -> Vec<(&String, &Value)> {
    let mut entries: Vec<_> = table.iter().filter(|(_, value)| !value.is_null()).collect();
    let rank = |key: &str| FIRST.split(' ').position(|it| it == key).unwrap_or(usize::MAX);
    // A cell comes after its verb, and before an event's triggers.
    let is_command = !table.keys().any(|key| key.starts_with("on."));
    entries.sort_by_key(|(key, _)| if is_command && *key == "at" { usize::MAX } else { rank(key) });
    entries
}

fn quoted_key(key: &str) -> String {
    let is_bare = !key.is_empty() && key.chars().all(|it| it == '_' || it.is_ascii_alphanumeric());
    if is_bare { key.into() } else { quoted(key) }
}

/// JSON's escapes are TOML's too.
pub fn quoted(text: &str) -> String {
    let is_literal =
        text.contains('\\') && !text.contains(|it: char| it == '\'' || it.is_control());
    if is_literal {
        format!("'{text}'")
    } else {
        Value::from(text).to_string().replace('\u{7f}', r"\u007f")
    }
}

fn inline(value: &Value, depth: usize) -> String {
    match value {
        Value::String(text) => quoted(text),
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(|item| inline(item, depth + 1)).collect();
            let flat = items.join(", ");
            if flat.len() + 4 * depth < WIDTH - 30 && !flat.contains('\n') {
                return format!("[{flat}]");
            }
            let indent = "    ".repeat(depth);
            let lines: String = items.iter().map(|item| format!("{indent}    {item},\n")).collect();
            format!("[\n{lines}{indent}]")
        }
        Value::Object(table) => {
            let pairs = ordered(table)
                .into_iter()
                .map(|(key, it)| format!("{} = {}", quoted_key(key), inline(it, depth)));
            format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    }
}
