//! How blend modes are set, on premultiplied values.

use glow::{
    CONSTANT_ALPHA, DST_COLOR, ONE, ONE_MINUS_DST_ALPHA, ONE_MINUS_SRC_ALPHA, ONE_MINUS_SRC_COLOR,
    ZERO,
};

use crate::paint::Blend;

/// The source and destination factors for colour, and then for alpha.
pub(super) type Factors = [u32; 4];

pub(super) const NORMAL: Factors = [ONE, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA];
/// What is drawn takes the place of what it covers, with the constant as its opacity.
pub(super) const REPLACE: Factors =
    [CONSTANT_ALPHA, ONE_MINUS_SRC_ALPHA, CONSTANT_ALPHA, ONE_MINUS_SRC_ALPHA];

/// The factors of each time that something is drawn.
///
/// Multiplying by nothing gives black. So in a target that may be see-through, it is drawn a second
/// time, under what is there.
pub(super) fn passes(blend: Blend, is_opaque: bool) -> &'static [Factors] {
    match blend {
        Blend::Normal => &[NORMAL],
        Blend::Add => &[[ONE, ONE, ONE, ONE_MINUS_SRC_ALPHA]],
        Blend::Screen => &[[ONE, ONE_MINUS_SRC_COLOR, ONE, ONE_MINUS_SRC_ALPHA]],
        Blend::Multiply if is_opaque => {
            &[[DST_COLOR, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA]]
        }
        Blend::Multiply => &[
            [DST_COLOR, ONE_MINUS_SRC_ALPHA, ZERO, ONE],
            [ONE_MINUS_DST_ALPHA, ONE, ONE_MINUS_DST_ALPHA, ONE],
        ],
    }
}
