use super::Kind;
use crate::geom::{Rect, Vec2};
use crate::paint::Painter;
use crate::text::{RichText, TextLayout, TextStyle};

#[derive(Clone, Copy)]
pub(super) enum Fit {
    Free,
    Wrap(f32),
    Shrink(Vec2),
}

/// The kind that draws text, with its top left corner at the origin. It is sharp at any zoom.
///
/// ```
/// # use proscenium::prelude::*;
/// # let mut game = Harness::new(App::new("Score"))?;
/// # let cx = game.context();
/// let style = TextStyle::new(24.0).outline(2.0, Color::BLACK);
/// let text = Text::new("Score: 0", style);
/// let score = cx.add(Entity::new(text).at((16.0, 16.0)));
///
/// cx.kind_mut::<Text>(score)?.set_text("Score: 10");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Text {
    /// Shows only this many graphemes, without moving any of them.
    pub revealed: Option<usize>,
    layout: TextLayout,
    pub(super) fit: Fit,
}

impl Text {
    /// Text that breaks only where it has a line break.
    pub fn new(text: impl Into<RichText>, style: TextStyle) -> Self {
        Self { revealed: None, layout: TextLayout::new(text, style), fit: Fit::Free }
    }

    /// Wraps it to a width.
    pub fn wrap(self, width: f32) -> Self {
        Self { layout: self.layout.wrapped(width), fit: Fit::Wrap(width), ..self }
    }

    /// Wraps it, and shrinks it if need be, to fit a box.
    pub fn shrink_to_fit(self, size: impl Into<Vec2>) -> Self {
        let size = size.into();
        Self { layout: self.layout.fitted(size), fit: Fit::Shrink(size), ..self }
    }

    /// Its text, style and measures.
    pub fn layout(&self) -> &TextLayout {
        &self.layout
    }

    /// Changes what it says. Setting the same text again costs only the comparison.
    pub fn set_text(&mut self, text: impl Into<RichText>) {
        let text = text.into();
        if !text.looks_like(self.layout.text()) {
            self.lay_out(text, self.layout.style().clone());
        }
    }

    /// Changes how it looks.
    pub fn set_style(&mut self, style: TextStyle) {
        self.lay_out(self.layout.text().clone(), style);
    }

    fn lay_out(&mut self, text: RichText, style: TextStyle) {
        let layout = TextLayout::new(text, style);
        self.layout = match self.fit {
            Fit::Free => layout,
            Fit::Wrap(width) => layout.wrapped(width),
            Fit::Shrink(size) => layout.fitted(size),
        };
    }
}

impl Kind for Text {
    fn bounds(&self) -> Rect {
        Rect::from_size(self.layout.size())
    }

    fn draw(&self, painter: &mut Painter) {
        painter.text_range(&self.layout, 0..self.revealed.unwrap_or(usize::MAX));
    }

    fn overhang(&self) -> f32 {
        self.layout.overhang()
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}
