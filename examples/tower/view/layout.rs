//! Where things lie on a wide screen, and on a tall one.

use proscenium::prelude::*;
use proscenium::ui::Edges;

/// Between the edge of the screen and a window, in the windows' units.
pub const MARGIN: f32 = 12.0;

pub struct Layout {
    pub is_tall: bool,
    /// Where the floor is shown, in the art's pixels.
    pub board: Rect,
    /// The size of the panel of the hero's figures. This and the rest are in the windows' units.
    pub panel: Vec2,
    pub button: Vec2,
    /// The height under the board, which the buttons take.
    pub foot: f32,
    pub widest_window: f32,
    /// The least size of what is tapped: 40 CSS pixels on a phone that is 320 wide.
    pub touch_size: f32,
}

impl Layout {
    const WIDE: Self = Self {
        is_tall: false,
        board: Rect::new(107.0, 5.0, 208.0, 208.0),
        panel: vec2(291.0, 630.0),
        button: vec2(56.0, 52.0),
        foot: 78.0,
        widest_window: 936.0,
        touch_size: 0.0,
    };
    const TALL: Self = Self {
        is_tall: true,
        board: Rect::new(5.0, 84.0, 208.0, 208.0),
        panel: vec2(630.0, 225.0),
        button: vec2(120.0, 84.0),
        foot: 282.0,
        widest_window: 630.0,
        touch_size: 82.0,
    };

    pub fn of(cx: &Context) -> &'static Self {
        let size = cx.stage().size();
        if size.y > size.x { &Self::TALL } else { &Self::WIDE }
    }

    /// Margins that keep a window clear of the buttons, and on a tall screen of the panel too.
    pub fn clear_of_bars(&self, inset: f32) -> Edges {
        let top = self.board.min.y * 3.0 - 3.0 + inset;
        Edges { top, bottom: self.foot + inset, ..(MARGIN + inset).into() }
    }
}
