//! Turns a story's line, with its tags, into one of dialog.

use super::Story;
use super::runtime::Words;
use super::value::as_markup;
use crate::Result;
use crate::assets::Image;
use crate::game::Context;
use crate::text::Phrase;
use crate::ui::Line;

/// The tags that the library follows. All others are the game's.
const OURS: [&str; 7] = ["id", "speaker", "portrait", "voice", "sound", "speed", "bubble"];

/// A tag's name and its value, which is empty if it has no colon.
fn split(tag: &str) -> (&str, &str) {
    let (name, value) = tag.split_once([':', '：']).unwrap_or((tag, ""));
    (name.trim(), value.trim())
}

impl Words {
    /// The last tag of that name.
    pub fn tag(&self, wanted: &str) -> Option<&str> {
        let mut tags = self.tags.iter().map(|tag| split(tag));
        tags.rfind(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
    }

    pub fn games_tags(&self) -> impl Iterator<Item = (&str, &str)> {
        let is_ours = |name: &str| OURS.iter().any(|ours| name.eq_ignore_ascii_case(ours));
        self.tags.iter().map(|tag| split(tag)).filter(move |(name, _)| !is_ours(name))
    }

    /// What tells it from others, even once its text has been edited.
    pub fn identity(&self) -> &str {
        self.tag("id").unwrap_or(&self.text)
    }
}

impl Story {
    /// Translated, if it has an id.
    pub(super) fn phrase(&self, cx: &Context, words: &Words) -> Phrase {
        match words.tag("id").filter(|_| !words.text.is_empty()) {
            Some(id) => self.fill_in(cx, id, &words.text),
            None => as_markup(&words.text).into(),
        }
    }

    fn fill_in(&self, cx: &Context, key: &str, text: &str) -> Phrase {
        cx.strings()
            .fill_in(key, &as_markup(text), |name| Some(self.variable(cx, name).ok()?.to_string()))
    }

    pub(super) fn line(&self, cx: &Context, words: &Words) -> Line {
        let mut line = Line::new(self.phrase(cx, words));
        line.is_story = true;
        if let Some(name) = words.tag("speaker") {
            line = line.speaker(self.fill_in(cx, &format!("speakers.{name}"), name));
        }
        let portrait = self.follow(words, "portrait", |name| match self.portraits.get(name) {
            Some(named) => Ok(named.clone()),
            None => Ok((cx.load::<Image>(name)?.into(), 1.0)),
        });
        if let Some((picture, scale)) = portrait {
            line = line.portrait(picture, scale);
        }
        if let Some(voice) = self.follow(words, "voice", |path| cx.load(path)) {
            line = line.voice(voice);
        }
        if let Some(speed) =
            self.follow(words, "speed", |number| number.parse().map_err(crate::Error::other))
        {
            line = line.speed(speed);
        }
        let find = |name: &str| {
            cx.scene().find(name).ok_or_else(|| crate::Error::other("no entity has that name"))
        };
        match self.follow(words, "bubble", find) {
            Some(entity) => line.bubble(entity),
            None => line,
        }
    }

    /// What a tag leads to. A mistake in one is no reason to stop the story.
    pub(super) fn follow<T>(
        &self,
        words: &Words,
        tag: &str,
        get: impl FnOnce(&str) -> Result<T>,
    ) -> Option<T> {
        let value = words.tag(tag)?;
        get(value)
            .inspect_err(|error| log::warn!("{}: `# {tag}: {value}`: {error}", self.path.display()))
            .ok()
    }
}
