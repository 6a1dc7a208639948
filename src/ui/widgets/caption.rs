use crate::game::Context;
use crate::geom::{Rect, Vec2};
use crate::paint::Painter;
use crate::text::{Phrase, TextAlign, TextLayout, TextStyle};
use crate::ui::Look;

/// A widget's text, shaped again only when it reads or looks different.
#[derive(Clone)]
pub(super) struct Caption {
    pub phrase: Phrase,
    pub layout: Option<TextLayout>,
}

impl Caption {
    pub fn new(phrase: impl Into<Phrase>) -> Self {
        Self { phrase: phrase.into(), layout: None }
    }

    /// Returns whether it now reads differently.
    pub fn prepare(&mut self, cx: &Context, style: &TextStyle) -> bool {
        let text = cx.rich_text(&self.phrase);
        let old = self.layout.as_ref();
        let reads_differently = old.is_none_or(|old| old.text().as_str() != text.as_str());
        if old.is_none_or(|old| !old.text().looks_like(&text) || old.style() != style) {
            self.layout = Some(TextLayout::new(text, style.clone()));
        }
        reads_differently
    }

    /// What it reads, once it has been prepared.
    pub fn text(&self) -> &str {
        self.layout.as_ref().map_or("", |layout| layout.text().as_str())
    }

    pub fn size(&self) -> Vec2 {
        self.layout.as_ref().map_or(Vec2::ZERO, TextLayout::size)
    }

    /// Wrapped, and shrunk if need be, to fit a size.
    pub fn fitted(&self, size: Vec2) -> Self {
        Self { phrase: self.phrase.clone(), layout: self.layout.as_ref().map(|it| it.fitted(size)) }
    }

    pub fn height_at(&self, width: f32) -> f32 {
        self.layout.as_ref().map_or(0.0, |layout| layout.wrapped(width).size().y)
    }

    /// Draws it half way down `rect`, at the side where the widget begins.
    pub fn draw_at_start(&self, painter: &mut Painter, rect: Rect, look: &Look) {
        match &self.layout {
            Some(layout) if look.mirrored => {
                let top = rect.center().y - layout.size().y / 2.0;
                let corner = (rect.max.x - layout.size().x, top);
                painter.translated(corner).text(&layout.aligned(TextAlign::Right));
            }
            _ => self.draw(painter, rect, 0.0),
        }
    }

    /// Draws it half way down `rect`, and `across` of the way from left to right.
    pub fn draw(&self, painter: &mut Painter, rect: Rect, across: f32) {
        if let Some(layout) = &self.layout {
            let room = Rect { min: rect.min, max: rect.max - layout.size() };
            painter.translated(room.point_at((across, 0.5))).text(layout);
        }
    }
}

impl std::fmt::Debug for Caption {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.phrase.fmt(f)
    }
}
