//! A project's data files, each of which is JSON after an assignment.

use std::path::{Path, PathBuf};

use proscenium::prelude::*;
use serde_json::Value;

pub struct Project {
    pub root: PathBuf,
    pub data: Value,
    pub items: Value,
    pub enemies: Value,
    /// The blocks, by their numbers.
    pub blocks: Value,
    pub icons: Value,
    pub common_events: Value,
    pub floors: Vec<(String, Value)>,
}

impl Project {
    /// `folder` is `project`, or the one around it.
    pub fn read(folder: &Path) -> Result<Self> {
        let root =
            Some(folder.join("project")).filter(|it| it.is_dir()).unwrap_or_else(|| folder.into());
        let read = |name: &str| {
            Assets::new().read(root.join(name), |file| {
                let text = file.text()?;
                let start = text.find('{').ok_or_else(|| Error::other("there is no data in it"))?;
                let first =
                    serde_json::Deserializer::from_str(&text[start..]).into_iter::<Value>().next();
                let unreadable =
                    |error| Error::other(format!("it is not JSON after an assignment: {error}"));
                first.unwrap_or(Ok(Value::Null)).map_err(unreadable)
            })
        };
        let data = read("data.js")?;
        let read_floor = |id: &Value| {
            let is_word = |id: &&str| id.chars().all(|it| it == '_' || it.is_alphanumeric());
            let id = id
                .as_str()
                .filter(is_word)
                .ok_or_else(|| Error::other(format!("{id} is no floor's id")))?;
            Ok((id.to_owned(), read(&format!("floors/{id}.js"))?))
        };
        Ok(Self {
            floors: list(&data["main"]["floorIds"])
                .iter()
                .map(read_floor)
                .collect::<Result<_>>()?,
            items: read("items.js")?,
            enemies: read("enemys.js")?,
            blocks: read("maps.js")?,
            icons: read("icons.js")?,
            common_events: read("events.js")?["commonEvent"].take(),
            data,
            root,
        })
    }

    pub fn floor(&self, id: &str) -> Option<&Value> {
        self.floors.iter().find(|(known, _)| known == id).map(|(_, floor)| floor)
    }

    /// Whether the status bar has something, which also switches some rules on.
    pub fn shows(&self, name: &str) -> bool {
        let flags = &self.data["flags"];
        flags[name] == true || list(&flags["statusBarItems"]).iter().any(|it| it == name)
    }

    /// A file may go by another name.
    pub fn real_name<'a>(&'a self, name: &'a str) -> &'a str {
        self.data["main"]["nameMap"][name].as_str().unwrap_or(name)
    }

    /// The id of a block that is given by its number or by its id. It is empty for none.
    pub fn id_of(&self, block: &Value) -> String {
        let word = block.as_str().map_or_else(|| block.to_string(), Into::into);
        match word.parse::<u32>() {
            Ok(17) => "airwall".into(),
            Ok(number @ 10_000..) => format!("X{number}"),
            Ok(_) => words(&self.blocks[&word]["id"]).into(),
            Err(_) if block.is_string() => word,
            Err(_) => String::new(),
        }
    }

    /// What `maps.js` says of a block.
    pub fn block(&self, id: &str) -> &Value {
        let mut all = self.blocks.as_object().into_iter().flat_map(|it| it.values());
        all.find(|it| it["id"] == id).unwrap_or(&Value::Null)
    }
}

/// Empty for anything else.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn words(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten().filter(|(_, it)| !it.is_null())
}

/// The editor writes some numbers between quotes.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

pub fn whole(value: &Value) -> Option<i64> {
    number(value).map(|it| it.floor() as i64)
}

/// Of `[x, y]`, or of a key such as `"3,4"`.
pub fn cell(value: &Value) -> Option<[i64; 2]> {
    match value {
        Value::String(key) => key
            .split_once(',')
            .and_then(|(x, y)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?])),
        _ => Some([whole(&value[0])?, whole(&value[1])?]),
    }
}
