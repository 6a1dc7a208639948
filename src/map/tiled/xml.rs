//! Gives Tiled's XML the shape of its JSON.

use roxmltree::Node;
use serde_json::{Map, Value, json};

use super::schema::value_of;
use crate::error::{Error, Result, invalid};
use crate::typos::LookAlike;

const MAX_DEPTH: usize = 64;
/// Attributes that stay text even when they look like numbers.
const TEXTS: [&str; 15] = [
    "name",
    "class",
    "type",
    "source",
    "template",
    "version",
    "tiledversion",
    "trans",
    "tintcolor",
    "color",
    "backgroundcolor",
    "value",
    "points",
    "terrain",
    "fontfamily",
];
const FLAGS: [&str; 10] = [
    "visible",
    "infinite",
    "locked",
    "repeatx",
    "repeaty",
    "wrap",
    "bold",
    "italic",
    "underline",
    "strikeout",
];

pub(super) fn to_json(text: &str) -> Result<Value> {
    // Old versions of Tiled wrote a document type.
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..<_>::default() };
    // A declaration must come first, but people leave blank lines before it.
    let (blank, xml) = text.split_at(text.len() - text.trim_start().len());
    let document = roxmltree::Document::parse_with_options(xml, options).map_err(|error| {
        let (row, column) = (error.pos().row as usize, error.pos().col as usize);
        let found = xml.lines().nth(row - 1).and_then(|line| line.chars().nth(column - 1));
        let line = row + blank.matches('\n').count();
        match found.and_then(|found| LookAlike::new(found, line, column)) {
            Some(found) => Error::other(found.to_string()),
            None => Error::other(error),
        }
    })?;
    element(document.root_element(), 0)
}

fn number_or_text(text: &str) -> Value {
    let number = text.parse::<i64>().map(Value::from).ok();
    number
        .or_else(|| serde_json::Number::from_f64(text.parse().ok()?).map(Value::from))
        .unwrap_or_else(|| text.into())
}

fn element(node: Node, depth: usize) -> Result<Value> {
    if depth > MAX_DEPTH {
        return Err(invalid!("elements are nested past the limit of {MAX_DEPTH}"));
    }
    let mut object = Value::Object(Map::new());
    for attribute in node.attributes() {
        object[attribute.name()] = match (attribute.name(), attribute.value()) {
            (name, text) if TEXTS.contains(&name) => text.into(),
            (name, text) if FLAGS.contains(&name) => matches!(text, "1" | "true").into(),
            (_, text) => number_or_text(text.trim()),
        };
    }
    let own_tag = node.tag_name().name();
    for child in node.children().filter(Node::is_element) {
        let tag = child.tag_name().name();
        match (own_tag, tag) {
            (_, "data") => add_data(&mut object, child, depth)?,
            (_, "properties") => object[tag] = properties(child, depth)?,
            (_, "polygon" | "polyline") => {
                object[tag] = points(child.attribute("points").unwrap_or_default())?
            }
            (_, "ellipse" | "point") => object[tag] = true.into(),
            (_, "text") => {
                object[tag] = element(child, depth + 1)?;
                object[tag]["text"] = child.text().unwrap_or_default().into();
            }
            (_, "animation") => object[tag] = element(child, depth + 1)?["frames"].take(),
            (_, "image") => {
                let source = child
                    .attribute("source")
                    .ok_or_else(|| invalid!("an image inside the file is not supported"))?;
                object[tag] = source.into();
                object["transparentcolor"] = child.attribute("trans").into();
            }
            ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => {
                let mut layer = element(child, depth + 1)?;
                layer["type"] = if tag == "layer" { "tilelayer" } else { tag }.into();
                push(&mut object["layers"], layer);
            }
            ("map", "tileset")
            | ("tileset", "tile")
            | ("objectgroup", "object")
            | ("animation", "frame") => {
                push(&mut object[format!("{tag}s")], element(child, depth + 1)?);
            }
            // What only the editor uses can be large, and is only named in a warning.
            (_, "wangsets" | "terraintypes") => object[tag] = true.into(),
            _ => object[tag] = element(child, depth + 1)?,
        }
    }
    if let Some(object) = object.as_object_mut() {
        object.retain(|_, value| !value.is_null());
    }
    Ok(object)
}

fn push(list: &mut Value, item: Value) {
    match list {
        Value::Array(items) => items.push(item),
        other => *other = vec![item].into(),
    }
}

fn add_data(layer: &mut Value, data: Node, depth: usize) -> Result<()> {
    let cells = |node: Node| match data.attribute("encoding") {
        Some(_) => Value::from(node.text().unwrap_or_default()),
        None => node
            .children()
            .filter(|it| it.has_tag_name("tile"))
            .map(|it| number_or_text(it.attribute("gid").unwrap_or("0")))
            .collect(),
    };
    layer["encoding"] = data.attribute("encoding").into();
    layer["compression"] = data.attribute("compression").into();
    for chunk in data.children().filter(|it| it.has_tag_name("chunk")) {
        let mut converted = element(chunk, depth + 1)?;
        converted["data"] = cells(chunk);
        push(&mut layer["chunks"], converted);
    }
    let is_infinite =
        matches!(data.document().root_element().attribute("infinite"), Some("1" | "true"));
    if layer["chunks"].is_null() && !is_infinite {
        layer["data"] = cells(data);
    }
    Ok(())
}

fn points(text: &str) -> Result<Value> {
    let point = |pair: &str| {
        pair.split_once(',').map(|(x, y)| json!({ "x": number_or_text(x), "y": number_or_text(y) }))
    };
    text.split_whitespace()
        .map(|pair| point(pair).ok_or_else(|| invalid!("`{pair}` is not a point")))
        .collect()
}

/// The children of `<properties>`, or the items of a list.
fn properties(parent: Node, depth: usize) -> Result<Value> {
    if depth > MAX_DEPTH {
        return Err(invalid!("properties are nested past the limit of {MAX_DEPTH}"));
    }
    let property = |node: Node| {
        let (kind, text) = (
            node.attribute("type").unwrap_or("string"),
            node.attribute("value").or(node.text()).unwrap_or_default(),
        );
        let value = match kind {
            "int" | "float" | "object" => number_or_text(text),
            "bool" => (text == "true").into(),
            "list" => properties(node, depth + 1)?,
            "class" => {
                let members = node
                    .first_element_child()
                    .map(|list| properties(list, depth + 1))
                    .transpose()?
                    .unwrap_or_default();
                let members = members.as_array().into_iter().flatten();
                members
                    .map(|member| (member["name"].as_str().unwrap_or_default(), value_of(member)))
                    .collect()
            }
            _ => text.into(),
        };
        Ok(json!({ "name": node.attribute("name"), "type": kind, "value": value }))
    };
    parent.children().filter(Node::is_element).map(property).collect()
}
