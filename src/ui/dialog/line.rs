use crate::scene::{EntityId, Sprite};
use crate::text::Phrase;
use crate::time::Duration;

/// One thing said. A string or a [`Phrase`] converts into one.
#[derive(Clone, Debug)]
#[must_use]
pub struct Line {
    pub(super) text: Phrase,
    pub(super) speaker: Option<Phrase>,
    pub(super) portrait: Option<(Sprite, f32)>,
    pub(super) bubble: Option<EntityId>,
    pub(super) auto_advance: Option<Duration>,
}

impl Line {
    /// A line with no speaker, in the dialog box.
    pub fn new(text: impl Into<Phrase>) -> Self {
        Self { text: text.into(), speaker: None, portrait: None, bubble: None, auto_advance: None }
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
