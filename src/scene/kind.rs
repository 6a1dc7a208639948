use std::any::Any;

use crate::geom::{Rect, Vec2};
use crate::paint::Painter;

/// What an entity is and how it is drawn. Implement this to add a kind of your own: it is ordered,
/// culled and picked like the built-in ones. [`paint`](crate::paint) has an example.
///
/// What it drew is kept. It is drawn again after its own entity has been borrowed mutably, and when
/// something that it asked the painter for has changed, such as the time or the visible rectangle.
/// So its methods should depend only on `self` and on what the painter tells them. Kinds are not
/// drawn in the order in which they appear, and a neighbour's change draws nothing again.
pub trait Kind: Any {
    /// The rectangle that it draws in, in its own coordinates. Anchors are fractions of this.
    fn bounds(&self) -> Rect;

    /// Draws it.
    fn draw(&self, painter: &mut Painter);

    /// Whether a pointer at `point` is on it.
    fn contains(&self, point: Vec2) -> bool {
        self.bounds().contains(point)
    }

    /// How far past its bounds it may draw, as an outline or a shadow does. Only culling uses this.
    fn overhang(&self) -> f32 {
        0.0
    }

    /// Whether nothing but `kind_mut` can change it, so that other borrows need not draw it again.
    #[doc(hidden)]
    fn is_self_contained(&self) -> bool {
        false
    }

    /// What the inspector calls it.
    fn kind_name(&self) -> &'static str {
        let path = std::any::type_name::<Self>().split('<').next().unwrap_or_default();
        path.rsplit("::").next().unwrap_or_default()
    }
}
