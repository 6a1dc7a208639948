//! Finds what text some drawing code draws, and where.

use std::ops::Range;

#[cfg(not(target_family = "wasm"))]
use super::{PaintResources, Painter, Surface};
use crate::geom::{Affine2, Rect, vec2};
use crate::text::TextLayout;

#[cfg_attr(target_family = "wasm", allow(dead_code))]
pub(crate) struct DrawnText {
    pub words: String,
    /// Around the lines that were drawn.
    pub rect: Rect,
    pub size: f32,
    /// Nothing but spaces was left out at its end.
    pub is_whole: bool,
    /// A character that none of the game's own fonts has.
    pub lacking: Option<char>,
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn texts_drawn_by(draw: impl FnOnce(&mut Painter)) -> Vec<DrawnText> {
    let surface = Surface {
        to_pixels: Affine2::IDENTITY,
        visible: Rect::EVERYTHING,
        sampling: crate::assets::Sampling::Linear,
        time: crate::time::Duration::ZERO,
        target: None,
        batches_paths: false,
        coarse_scale: 1.0,
    };
    let mut resources = PaintResources { survey: Some(Vec::new()), ..PaintResources::default() };
    let (mut recording, shadows) = Default::default();
    draw(&mut Painter::new(&mut recording, &mut resources, &surface, &shadows));
    resources.survey.unwrap_or_default()
}

impl DrawnText {
    /// `None` if nothing of it shows.
    pub(super) fn new(
        layout: &TextLayout,
        shown: Range<usize>,
        transform: Affine2,
    ) -> Option<Self> {
        let lines = layout.lines.iter().filter(|line| {
            line.clusters.start < shown.end
                && shown.start < line.clusters.end
                && (line.width > 0.0 || !layout.shaped.lacking.is_empty())
        });
        let boxes = lines.map(|line| Rect {
            min: vec2(line.left, line.top) * layout.scale,
            max: vec2(line.left + line.width, line.bottom) * layout.scale,
        });
        Some(Self {
            words: layout.text().as_str().into(),
            rect: boxes.reduce(Rect::union)?.transformed(transform),
            size: layout.style().size * layout.scale,
            is_whole: layout.slice(shown.end..usize::MAX).trim().is_empty(),
            lacking: layout.shaped.lacking.first().copied(),
        })
    }
}
