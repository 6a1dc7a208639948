//! The widgets that hold others: a window's background, and its rows and columns.

use super::{Edges, Look, Skin, Theme, Widget};
use crate::geom::Vec2;
use crate::paint::Painter;

/// A row, column or grid.
pub(super) struct Container;

impl Widget for Container {
    fn draw(&self, _: &mut Painter, _: &Look) {}
}

/// A window's background.
#[derive(Default)]
pub(super) struct Panel {
    pub skin: Option<Skin>,
    /// The tip of a bubble's tail.
    pub tip: Option<Vec2>,
}

impl Panel {
    fn skin<'a>(&'a self, theme: &'a Theme) -> &'a Skin {
        self.skin.as_ref().unwrap_or(&theme.skin)
    }
}

impl Widget for Panel {
    fn draw(&self, painter: &mut Painter, look: &Look) {
        self.skin(&look.theme).draw_with_tail(painter, look.rect(), self.tip);
    }

    fn insets(&self, theme: &Theme) -> Edges {
        self.skin(theme).padding
    }

    fn overhang(&self, look: &Look) -> f32 {
        self.skin(&look.theme).overhang()
            + self.tip.map_or(0.0, |tip| (tip.y - look.size.y).max(-tip.y))
    }
}
