//! A tower's texts: those in `lang`, over those that are written in place.

use std::collections::BTreeMap;

use proscenium::prelude::*;
use proscenium::text::StringTable;

use super::Tower;

/// Whether a text is meant as a key, such as `sage.hello`, and not as words to show.
pub fn looks_like_key(text: &str) -> bool {
    let is_word = |part: &str| {
        !part.is_empty()
            && part.chars().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit() || it == '_')
    };
    text.starts_with(|it: char| it.is_ascii_lowercase())
        && text.contains(['.', '_'])
        && text.split('.').all(is_word)
}

pub fn table_of(texts: &BTreeMap<String, String>) -> Result<StringTable> {
    let json = serde_json::to_vec(texts).map_err(Error::other)?;
    Assets::new().embed("texts.json", json).load("texts.json")
}

impl Tower {
    /// Each under the key that a translation of it would have.
    pub(super) fn texts_in_place(&self) -> BTreeMap<String, String> {
        let rules = &self.rules;
        let items = self.items.iter().map(|(id, it)| (id, &it.name, &it.about));
        let monsters = self.monsters.iter().map(|(id, it)| (id, &it.name, &it.about));
        let shops = self.shops.iter().map(|(id, it)| (id, &it.name, &None));
        let difficulties = rules.difficulties.iter().map(|it| (&it.id, &it.name, &it.about));
        let mut texts = BTreeMap::new();
        let mut add =
            |key: String, text: &Option<String>| texts.extend(text.clone().map(|it| (key, it)));
        for (id, name, about) in items.chain(monsters).chain(shops).chain(difficulties) {
            add(format!("name.{id}"), name);
            add(format!("about.{id}"), about);
        }
        self.floors
            .iter()
            .for_each(|floor| add(format!("floor.{}", floor.id), &floor.settings.name));
        add("title".into(), &rules.title);
        texts.extend(rules.names.iter().map(|(id, name)| (format!("name.{id}"), name.clone())));
        texts
    }
}
