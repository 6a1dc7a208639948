//! Lists the words that a compiled story can show.

use serde_json::Value as Json;

/// Each run of text, with its knot. A line that has values or alternatives in it is several.
pub(super) fn texts_of(json: &str) -> Vec<(String, String)> {
    let story: Json = serde_json::from_str(json).unwrap_or_default();
    let Some((knots, top)) = story["root"].as_array().and_then(|root| root.split_last()) else {
        return Vec::new();
    };
    let mut texts = Vec::new();
    let mut add = |part: String, items: &[Json]| {
        let mut found = Vec::new();
        collect(items, &mut found);
        texts.extend(found.into_iter().map(|text| (part.clone(), text.to_owned())));
    };
    add("the opening".into(), top);
    for (name, knot) in knots.as_object().into_iter().flatten() {
        // What a function writes may end up in a value, and never be shown.
        if let Some(items) = knot.as_array().filter(|items| !returns(items)) {
            add(format!("the knot `{name}`"), items);
        }
    }
    texts
}

fn returns(items: &[Json]) -> bool {
    items.iter().any(|item| match item {
        Json::Array(inner) => returns(inner),
        Json::Object(named) => named.values().filter_map(Json::as_array).any(|it| returns(it)),
        other => other == "~ret",
    })
}

/// Leaves out tags, and strings that are values. Those that come just before a choice are its text.
fn collect<'a>(items: &'a [Json], found: &mut Vec<&'a str>) {
    let (mut is_in_tag, mut is_in_string) = (false, false);
    let mut strings = Vec::new();
    for item in items {
        let texts = if is_in_string { &mut strings } else { &mut *found };
        match item {
            Json::String(word) => match word.as_str() {
                "ev" if !is_in_string => strings.clear(),
                "str" | "/str" => is_in_string = word == "str",
                "#" | "/#" => is_in_tag = word == "#",
                "==" | "!=" | "?" | "!?" => _ = strings.pop(),
                word => {
                    let text = word.strip_prefix('^').map(str::trim).filter(|_| !is_in_tag);
                    texts.extend(text.filter(|text| text.contains(char::is_alphanumeric)));
                }
            },
            Json::Array(inner) if !is_in_tag => collect(inner, texts),
            Json::Object(point) if point.contains_key("*") => found.append(&mut strings),
            Json::Object(named) => {
                named.values().filter_map(Json::as_array).for_each(|inner| collect(inner, found));
            }
            _ => {}
        }
    }
}
