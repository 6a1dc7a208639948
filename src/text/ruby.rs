//! Ruby: a small reading above some characters, as Japanese and Chinese have.
//!
//! Its glyphs are dealt out among the clusters under them. So wrapping, paging and the typewriter
//! need know nothing of it, but for the height of a line.

use std::ops::Range;

use super::RichText;
use super::language::Language;
use super::shape::{Glyph, Shaped};
use crate::geom::vec2;

/// The size of a reading, as a share of its text's.
pub(crate) const RUBY_SCALE: f32 = 0.5;
/// From the baseline to that of the reading, and to its top, in ems of the text.
const RISE: f32 = 1.0;
pub(super) const TOP: f32 = RISE + 0.9 * RUBY_SCALE;

impl Shaped {
    pub(super) fn add_ruby(&mut self, language: Option<&Language>) {
        if self.text.spans.iter().all(|span| span.ruby.is_none()) {
            return;
        }
        let mut glyphs = Vec::with_capacity(self.glyphs.len());
        let mut start = 0;
        while start < self.clusters.len() {
            let span = self.clusters[start].span;
            let count = self.clusters[start..].iter().take_while(|it| it.span == span).count();
            self.rebuild_span(start..start + count, language, &mut glyphs);
            start += count;
        }
        self.glyphs = glyphs;
    }

    /// Moves the glyphs of one span into `glyphs`, with those of its reading if it has one.
    fn rebuild_span(
        &mut self,
        base: Range<usize>,
        language: Option<&Language>,
        glyphs: &mut Vec<Glyph>,
    ) {
        let (reading, reading_width) = self.shape_reading(base.start, language);
        let base_width: f32 = self.clusters[base.clone()].iter().map(|it| it.advance).sum();
        // A longer reading spreads its characters out, so as not to run into its neighbours'.
        let spread = (reading_width - base_width).max(0.0) / base.len() as f32;
        let indent = (base_width - reading_width).max(0.0) / 2.0;
        let (has_reading, rise) = (!reading.is_empty(), RISE * self.size(base.start));

        let mut reading = reading.into_iter().peekable();
        let mut left = 0.0;
        for index in base.clone() {
            let first_glyph = glyphs.len() as u32;
            let own = self.glyphs(index).iter().cloned();
            glyphs
                .extend(own.map(|it| Glyph { offset: it.offset + vec2(spread / 2.0, 0.0), ..it }));
            let cluster = &mut self.clusters[index];
            cluster.first_glyph = first_glyph;
            cluster.advance += spread;

            let is_last = index + 1 == base.end;
            let is_above =
                |it: &Glyph| is_last || indent + it.offset.x < left + cluster.advance * 0.9;
            while let Some(glyph) = reading.next_if(is_above) {
                glyphs.push(Glyph { offset: glyph.offset + vec2(indent - left, -rise), ..glyph });
            }
            left += cluster.advance;
            if has_reading && !is_last && !cluster.blank {
                cluster.break_after = None;
            }
        }
    }

    /// The glyphs of the reading above a cluster's span, from its left end, and its width.
    fn shape_reading(&mut self, cluster: usize, language: Option<&Language>) -> (Vec<Glyph>, f32) {
        let span = self.span(cluster);
        let Some(reading) = &span.ruby else { return (Vec::new(), 0.0) };
        let mut text = RichText::default();
        text.language = language.cloned();
        *text.style_mut() = span.style.clone();
        text.style_mut().size = Some(self.size(cluster) * RUBY_SCALE);
        text.push_str(reading);
        let shaped = Self::new(text, self.style.clone());
        self.lacking.extend(&shaped.lacking);

        let mut glyphs = Vec::new();
        let mut width = 0.0;
        for (index, cluster) in shaped.clusters.iter().enumerate() {
            let own = shaped.glyphs(index).iter().cloned();
            glyphs.extend(own.map(|it| Glyph {
                offset: it.offset + vec2(width, 0.0),
                is_ruby: true,
                ..it
            }));
            width += cluster.advance;
        }
        (glyphs, width)
    }
}
