//! Pixel snapping that lets neither the followed entity nor the world tremble.
//!
//! Rounding the camera and its target apart makes the target hop between two pixels, as their
//! fractions cross a half at different moments. So the camera is rounded up or down to suit the
//! target, except that it never steps against its own motion.

use crate::geom::{Vec2, round_to_pixel};

/// All in device pixels.
#[derive(Default)]
pub(super) struct Snapper {
    /// The last frame's scroll, exact and snapped.
    last: Option<(Vec2, Vec2)>,
}

impl Snapper {
    /// Snaps the position of the world's origin, given that of the followed entity within the world.
    pub fn snap(&mut self, scroll: Vec2, followed: Option<Vec2>) -> Vec2 {
        let Some(followed) = followed else { return round_to_pixel(scroll) };
        let mut snapped = round_to_pixel(followed + scroll) - round_to_pixel(followed);
        if let Some((last_exact, last_snapped)) = self.last {
            let goes_along = ((snapped - last_snapped) * (scroll - last_exact)).cmpgt(Vec2::ZERO);
            let stay = last_snapped.max(scroll.floor()).min(scroll.ceil());
            snapped = Vec2::select(goes_along, snapped, stay);
        }
        self.last = Some((scroll, snapped));
        snapped
    }
}
