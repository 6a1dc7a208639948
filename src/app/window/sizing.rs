//! How large a window should be, on a display of some size and scale.

use crate::geom::{UVec2, Vec2, vec2};

/// What a frame, a title bar and a task bar take of the display, in logical pixels.
pub(super) const FURNITURE: Vec2 = vec2(16.0, 76.0);

/// The size in device pixels for a window that asks for `logical` ones.
///
/// It is shrunk to fit the display. If it is a whole multiple of `art`, the size of a screen of pixel
/// art, it stays one, so that no bars show: at 150%, three times becomes four or five.
pub(super) fn fit_window(
    logical: UVec2,
    art: Option<UVec2>,
    scale_factor: f32,
    display: Option<UVec2>,
) -> UVec2 {
    let room = display.map_or(Vec2::INFINITY, |size| size.as_vec2() - FURNITURE * scale_factor);
    let wanted = logical.as_vec2() * scale_factor;
    if let Some(art) = art.filter(|&art| art * (logical.x / art.x) == logical) {
        let nearest = (wanted.x / art.x as f32).round().max(1.0);
        let most = (room / art.as_vec2()).min_element().floor();
        if most >= 1.0 {
            return art * nearest.min(most) as u32;
        }
    }
    let shrink = (room / wanted).min_element().min(1.0);
    (wanted * shrink).round().as_uvec2().max(UVec2::ONE)
}

/// The least size in logical pixels that covers some device pixels.
pub(super) fn logical_size(size: UVec2, scale_factor: f32) -> UVec2 {
    let nearest = (size.as_vec2() / scale_factor).round();
    let is_short = (nearest * scale_factor).round().cmplt(size.as_vec2());
    Vec2::select(is_short, nearest + 1.0, nearest).as_uvec2()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::uvec2;

    const FULL_HD: Option<UVec2> = Some(uvec2(1920, 1080));

    #[test]
    fn pixel_art_opens_at_a_whole_factor_that_fits_the_display() {
        let open =
            |scale, display| fit_window(uvec2(960, 720), Some(uvec2(320, 240)), scale, display);
        assert_eq!(open(1.0, FULL_HD), uvec2(960, 720));
        assert_eq!(open(1.25, FULL_HD), uvec2(1280, 960));
        assert_eq!(open(1.5, FULL_HD), uvec2(1280, 960));
        assert_eq!(open(2.0, FULL_HD), uvec2(960, 720));
        assert_eq!(open(1.0, Some(uvec2(1366, 768))), uvec2(640, 480));
        assert_eq!(open(1.5, None), uvec2(1600, 1200));
    }

    #[test]
    fn any_other_window_keeps_its_shape() {
        assert_eq!(fit_window(uvec2(1040, 660), None, 1.25, FULL_HD), uvec2(1300, 825));
        assert_eq!(fit_window(uvec2(1040, 660), None, 1.5, FULL_HD), uvec2(1522, 966));
        assert_eq!(
            fit_window(uvec2(940, 700), Some(uvec2(320, 240)), 1.0, FULL_HD),
            uvec2(940, 700)
        );
    }

    #[test]
    fn a_stored_size_opens_no_smaller_and_does_not_creep() {
        for scale in [1.0, 1.1, 1.25, 1.5, 1.75, 2.0] {
            for side in 300..1400 {
                let stored = logical_size(UVec2::splat(side), scale);
                let reopened = fit_window(stored, None, scale, None);
                assert!((side..side + 2).contains(&reopened.x), "{side} at {scale}");
                assert_eq!(logical_size(reopened, scale), stored);
            }
        }
    }
}
