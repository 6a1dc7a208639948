//! Turns mota-js's control codes into ours.

use serde_json::{Value, json};

use super::Import;
use super::commands::Scope;
use super::project::words;
use super::report::excerpt;
use super::script::Js;

pub struct Speech {
    pub text: String,
    pub who: Option<String>,
}

impl Import<'_> {
    /// The commands that work out its values are added to `before`.
    pub(super) fn speech(
        &mut self,
        source: &str,
        scope: &Scope,
        before: &mut Vec<Value>,
    ) -> Speech {
        // The editor writes a code with a backslash or as the character that JavaScript makes of that.
        let source = source
            .replace('\t', r"\t")
            .replace('\u{8}', r"\b")
            .replace('\r', r"\r")
            .replace('\u{c}', r"\f");
        let (mut text, mut who, mut rest) = (String::new(), None, source.as_str());
        while let Some(at) = rest.find(['\\', '{', '$']) {
            text += &rest[..at];
            rest = &rest[at..];
            if let Some((code, after)) = rest.strip_prefix("${").and_then(|it| it.split_once('}')) {
                text += &self.value_in_text(code, scope, before);
                rest = after;
                continue;
            }
            let Some(letter) = rest
                .strip_prefix('\\')
                .and_then(|it| it.chars().next())
                .filter(|it| "tbrfcigdezn".contains(*it))
            else {
                text += if rest.starts_with('$') { "" } else { "\\" };
                text += &rest[..1];
                rest = &rest[1..];
                continue;
            };
            let bracket = rest[2..]
                .strip_prefix('[')
                .and_then(|it| it.split_once(']'))
                .filter(|_| !"den".contains(letter));
            let (argument, after) = bracket.unwrap_or(("", &rest[2..]));
            rest = after;
            match (letter, argument) {
                ('t', _) => who = self.speaker(argument, &mut text),
                ('r', "") => text += if rest.starts_with('[') { r"\r\a[1]" } else { r"\r" },
                ('r', color) if color.parse::<proscenium::Color>().is_ok() => {
                    text += &format!(r"\r[{color}]")
                }
                ('i', id) if self.add_item(id) => text += &format!(r"\i[{id}]"),
                ('d', _) => text += r"\b",
                ('n', _) => text.push('\n'),
                ('f', picture) => {
                    self.report.add(&scope.site, format!("the picture `{picture}` in a text"))
                }
                _ => {}
            }
        }
        text += rest;
        // Otherwise it would be taken for a key.
        let ending = if crate::data::looks_like_key(&text) || text.is_empty() { " " } else { "" };
        Speech { text: text + ending, who }
    }

    fn value_in_text(&mut self, code: &str, scope: &Scope, before: &mut Vec<Value>) -> String {
        let Some(value) = Js::parse(code).and_then(|js| self.expression(&js, scope)) else {
            self.report.add(&scope.site, format!("the value {} in a text", excerpt(code)));
            return "?".into();
        };
        let name = format!("own.shown{}", before.len());
        before.push(json!({ "set": name, "to": value }));
        format!("{{{name}}}")
    }

    /// `heading` is a name, a picture's id, or both. A name with no picture goes at the top of the text.
    fn speaker(&mut self, heading: &str, text: &mut String) -> Option<String> {
        let (name, id) = heading.split_once(',').unwrap_or(("", heading));
        let project = self.project;
        let usual = match id {
            "hero" => words(&project.data["firstData"]["hero"]["name"]),
            id => words(
                [&project.enemies[id], &project.items[id], project.block(id)]
                    .into_iter()
                    .map(|it| &it["name"])
                    .find(|it| it.is_string())
                    .unwrap_or(&Value::Null),
            ),
        };
        let picture = if id == "hero" { self.hero_portrait() } else { self.picture_of(id) };
        let name = [name, usual, if picture.is_none() { id } else { " " }]
            .into_iter()
            .find(|it| !it.is_empty())?;
        let Some(picture) = picture else {
            *text += &format!("\\r[gold]{name}\\r\n");
            return None;
        };
        // One picture may go by several names.
        let names = &self.tables.names;
        let who = (1..)
            .map(|number| format!("{id}_says{number}"))
            .find(|it| names.get(it).is_none_or(|known| known == name))?;
        self.tables.names.insert(who.clone(), name.into());
        self.tables.pictures.insert(who.clone(), picture);
        Some(who)
    }
}
