use crate::audio::Sound;
use crate::game::Said;
use crate::scene::{EntityId, Sprite};
use crate::text::Phrase;
use crate::time::Duration;

/// One line of dialog, for [`Context::say`](crate::game::Context::say). A string or a [`Phrase`]
/// converts into one.
///
/// ```
/// # use proscenium::prelude::*;
/// async fn greet(cx: &Script, face: Image) -> Result<()> {
///     let line = Line::new("Welcome to the inn!").speaker("Mei").portrait(face, 2.0);
///     cx.say(line).await?;
///     cx.say("She hands you a key.").await?;
///     Ok(())
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Line {
    pub(super) text: Phrase,
    pub(super) speaker: Option<Phrase>,
    pub(super) portrait: Option<(Sprite, f32)>,
    pub(super) bubble: Option<EntityId>,
    pub(super) auto_advance: Option<Duration>,
    pub(super) voice: Option<Sound>,
    pub(super) speed: f32,
    /// It is an Ink story's. If that has no text, only its choices are shown.
    pub(crate) is_story: bool,
    /// Skipping stops at it.
    pub(super) is_unread: bool,
    /// Its box is there at once, since one was just before.
    pub(super) is_resumed: bool,
}

impl Line {
    /// A line with no speaker, in the dialog box.
    pub fn new(text: impl Into<Phrase>) -> Self {
        Self {
            text: text.into(),
            speaker: None,
            portrait: None,
            bubble: None,
            auto_advance: None,
            voice: None,
            speed: 1.0,
            is_story: false,
            is_unread: false,
            is_resumed: false,
        }
    }

    /// Names who says it.
    pub fn speaker(self, name: impl Into<Phrase>) -> Self {
        Self { speaker: Some(name.into()), ..self }
    }

    /// Shows a picture beside it, with each pixel `scale` units wide.
    pub fn portrait(self, picture: impl Into<Sprite>, scale: f32) -> Self {
        Self { portrait: Some((picture.into(), scale)), ..self }
    }

    /// Shows it in a speech bubble at an entity, instead of in the box.
    pub fn bubble(self, entity: EntityId) -> Self {
        Self { bubble: Some(entity), ..self }
    }

    /// Plays a recording for as long as it is shown, in the group `voices` unless that has its own.
    pub fn voice(self, voice: Sound) -> Self {
        let voice = if voice.group.is_some() { voice } else { voice.group("voices") };
        Self { voice: Some(voice), ..self }
    }

    /// Types it this many times as fast as other lines.
    pub fn speed(self, factor: f32) -> Self {
        Self { speed: if factor > 0.0 { factor } else { 1.0 }, ..self }
    }

    pub(crate) fn said(&self) -> Said {
        let speaker = self.speaker.clone().map(Into::into);
        Said { speaker, text: self.text.clone().into(), is_answer: false }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.is_story && self.text == Phrase::from("")
    }

    /// Goes on by itself this long after each page, whatever the settings say.
    pub fn auto_advance(self, delay: Duration) -> Self {
        Self { auto_advance: Some(delay), ..self }
    }
}

impl<T: Into<Phrase>> From<T> for Line {
    fn from(text: T) -> Self {
        Self::new(text)
    }
}
