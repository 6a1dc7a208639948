mod caret;

use std::ops::Range;
use std::rc::Rc;

use unicode_linebreak::BreakOpportunity;

use super::rich::PAGE_BREAK;
use super::shape::Shaped;
use super::{Cue, RichText, TextAlign, TextStyle, bidi, ruby};
use crate::geom::{Vec2, vec2};

/// Lets text fit the very width that was measured for it, despite rounding on the way.
const SLACK: f32 = 0.01;
const SMALLEST_SCALE: f32 = 0.05;

/// Measures are before [`TextLayout::scale`].
#[derive(Clone)]
pub(crate) struct Line {
    pub clusters: Range<usize>,
    pub left: f32,
    pub width: f32,
    pub top: f32,
    pub baseline: f32,
    pub bottom: f32,
    is_rtl: bool,
}

/// Text that has been shaped and broken into lines, ready to measure and draw.
///
/// Positions in it count graphemes, in reading order: what a reader takes for one character. Shaping and wrapping are
/// both linear in the length, and wrapping again reuses the shaping.
#[derive(Clone)]
pub struct TextLayout {
    pub(crate) shaped: Rc<Shaped>,
    pub(crate) lines: Vec<Line>,
    /// The left edge of each cluster, from that of its line. Empty if all runs left to right.
    reordered: Rc<[f32]>,
    /// Below 1 when shrunk to fit.
    pub(crate) scale: f32,
    overhang: f32,
    width: f32,
}

impl TextLayout {
    /// Lays text out with no limit on its width.
    pub fn new(text: impl Into<RichText>, style: TextStyle) -> Self {
        Self::arrange(Rc::new(Shaped::new(text.into(), style)), f32::INFINITY, 1.0)
    }

    /// The same text, wrapped to a width and aligned within it.
    #[must_use]
    pub fn wrapped(&self, width: f32) -> Self {
        Self::arrange(self.shaped.clone(), width, 1.0)
    }

    /// The same text, wrapped, and shrunk as little as will fit it into `size` with no word cut.
    #[must_use]
    pub fn fitted(&self, size: impl Into<Vec2>) -> Self {
        let size = size.into();
        let at = |scale: f32| Self::arrange(self.shaped.clone(), size.x / scale, scale);
        let largest = (size.x / self.widest_word()).clamp(SMALLEST_SCALE, 1.0);
        let whole = at(largest);
        if whole.size().y <= size.y + SLACK {
            return whole;
        }
        let (mut fits, mut overflows) = (SMALLEST_SCALE, largest);
        for _ in 0..10 {
            let middle = (fits + overflows) / 2.0;
            *if at(middle).size().y <= size.y { &mut fits } else { &mut overflows } = middle;
        }
        at(fits)
    }

    fn arrange(shaped: Rc<Shaped>, limit: f32, scale: f32) -> Self {
        let (style, clusters) = (&shaped.style, &shaped.clusters);
        let (mut lines, mut start, mut top, mut largest) = (Vec::new(), 0, 0.0, 0.0_f32);
        let has_ruby = shaped.text.spans.iter().any(|span| span.ruby.is_some());
        loop {
            let end = line_end(&shaped, start, limit);
            let inked = clusters[start..end].iter().rposition(|c| !c.blank).map_or(0, |i| i + 1);
            let width = clusters[start..start + inked].iter().map(|c| c.advance).sum();
            let size = (start..end).map(|c| shaped.size(c)).reduce(f32::max).unwrap_or(style.size);
            let ascent = size * style.line_height / 2.0 + size * style.font.baseline_drop();
            let readings = (start..end).filter(|&c| has_ruby && shaped.span(c).ruby.is_some());
            let headroom =
                readings.map(|c| shaped.size(c) * ruby::TOP - ascent).fold(0.0, f32::max);
            let height = size * style.line_height + headroom;
            let baseline = top + headroom + ascent;
            let sample = clusters.get(start).or(clusters.last());
            lines.push(Line {
                clusters: start..end,
                left: 0.0,
                width,
                top,
                baseline,
                bottom: top + height,
                is_rtl: sample.is_some_and(|cluster| cluster.paragraph_level.is_rtl()),
            });
            let forced =
                end > start && clusters[end - 1].break_after == Some(BreakOpportunity::Mandatory);
            start = end;
            top += height;
            largest = largest.max(size);
            if end == clusters.len() && !forced {
                break;
            }
        }
        let widest = lines.iter().map(|line| line.width).fold(0.0, f32::max);
        let width = if limit.is_finite() { limit.max(0.0) } else { widest };
        lines.iter_mut().for_each(|line| line.align(style.align, width));
        let reordered =
            if shaped.has_right_to_left { reorder(&shaped, &lines) } else { Rc::default() };
        let spans = shaped.text.spans.iter();
        let motion = spans.map(|span| span.style.wave + span.style.shake).fold(0.0, f32::max);
        let overhang = largest * (0.5 + motion / 10.0)
            + style.outline.map_or(0.0, |(width, _)| width)
            + style.shadow.map_or(0.0, |(offset, _)| offset.length())
            + (widest - width).max(0.0);
        Self { shaped, lines, reordered, scale, overhang, width }
    }

    /// The same lines, aligned another way than their style says. Wrapping again undoes this.
    #[must_use]
    pub fn aligned(&self, align: TextAlign) -> Self {
        let mut layout = self.clone();
        layout.lines.iter_mut().for_each(|line| line.align(align, self.width));
        layout
    }

    /// Each cluster of a line in reading order, with its left and right edges.
    #[inline]
    pub(crate) fn edges(&self, line: &Line) -> impl Iterator<Item = (usize, Range<f32>)> + use<'_> {
        let origin = line.left;
        let mut right = origin;
        line.clusters.clone().map(move |index| {
            let left = self.reordered.get(index).map_or(right, |left| origin + left);
            right = left + self.shaped.clusters[index].advance;
            (index, left..right)
        })
    }

    /// Whether its first paragraph runs from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.lines.first().is_some_and(|line| line.is_rtl)
    }

    /// The text.
    pub fn text(&self) -> &RichText {
        &self.shaped.text
    }

    /// The style.
    pub fn style(&self) -> &TextStyle {
        &self.shaped.style
    }

    /// The size of its box: the width that it was wrapped to, or else that of its longest line.
    pub fn size(&self) -> Vec2 {
        vec2(self.width, self.lines.last().map_or(0.0, |line| line.bottom)) * self.scale
    }

    /// How far its ink may stray outside its box, for a [`Kind`](crate::scene::Kind) or a widget to
    /// give as its own overhang.
    pub fn overhang(&self) -> f32 {
        self.overhang
    }

    /// The width of its longest line.
    pub fn used_width(&self) -> f32 {
        self.lines.iter().map(|line| line.width).fold(0.0, f32::max) * self.scale
    }

    /// The narrowest that it can be wrapped without cutting a word.
    pub fn widest_word(&self) -> f32 {
        let words = self.shaped.clusters.split_inclusive(|cluster| cluster.break_after.is_some());
        let widths = words.map(|word| word.iter().filter(|c| !c.blank).map(|c| c.advance).sum());
        widths.fold(0.0, f32::max)
    }

    /// How many graphemes it has, line breaks included.
    pub fn grapheme_count(&self) -> usize {
        self.shaped.clusters.len()
    }

    /// The text of a range of graphemes.
    pub fn slice(&self, graphemes: Range<usize>) -> &str {
        self.shaped.slice(graphemes)
    }

    /// How many lines it has: at least one.
    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// The graphemes of each line.
    pub fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        self.lines.iter().map(|line| line.clusters.clone())
    }

    /// The graphemes of each page, when a page is `height` tall or ends at a page break.
    /// There is at least one page, and every page has at least one line.
    pub fn pages(&self, height: f32) -> Vec<Range<usize>> {
        let mut pages = Vec::new();
        let (mut page, mut top) = (0..0, 0.0);
        for line in &self.lines {
            let is_full = (line.bottom - top) * self.scale > height + SLACK;
            if !page.is_empty() && (is_full || self.slice(page.clone()).ends_with(PAGE_BREAK)) {
                pages.push(page.clone());
                page.start = line.clusters.start;
                top = line.top;
            }
            page.end = line.clusters.end;
        }
        pages.push(page);
        // A blank page would cost the player a press, so it joins the one before.
        pages.dedup_by(|page, before| {
            let is_blank = self.shaped.clusters[page.clone()].iter().all(|cluster| cluster.blank);
            before.end = if is_blank { page.end } else { before.end };
            is_blank
        });
        pages
    }

    /// Each cue, with the grapheme that it stands before.
    pub fn cues(&self) -> impl Iterator<Item = (usize, &Cue)> {
        self.text().cues.iter().map(|(byte, cue)| {
            (self.shaped.clusters.partition_point(|cluster| (cluster.byte as usize) < *byte), cue)
        })
    }
}

impl Line {
    fn align(&mut self, align: TextAlign, room: f32) {
        self.left = match align {
            TextAlign::Center => (room - self.width) / 2.0,
            TextAlign::Right => room - self.width,
            TextAlign::Start if self.is_rtl => room - self.width,
            TextAlign::Left | TextAlign::Start => 0.0,
        };
    }
}

fn reorder(shaped: &Shaped, lines: &[Line]) -> Rc<[f32]> {
    let mut lefts = vec![0.0; shaped.clusters.len()];
    for line in lines {
        let clusters = &shaped.clusters[line.clusters.clone()];
        // Spaces hang past the end of a line, and that may be its left.
        let whole: f32 = clusters.iter().map(|cluster| cluster.advance).sum();
        let mut left = if line.is_rtl { line.width - whole } else { 0.0 };
        for index in bidi::visual_order(clusters) {
            lefts[line.clusters.start + index] = left;
            left += clusters[index].advance;
        }
    }
    lefts.into()
}

/// Where the line that begins at `start` ends: always past `start`, unless the text is over.
fn line_end(shaped: &Shaped, start: usize, limit: f32) -> usize {
    let clusters = &shaped.clusters;
    let (mut width, mut last_break) = (0.0, None);
    for (index, cluster) in clusters.iter().enumerate().skip(start) {
        width += cluster.advance;
        if width > limit + SLACK && !cluster.blank && index > start {
            // A word longer than a line is cut, though not just before closing punctuation.
            let cut = || (start + 1..=index).rev().take(4).find(|&at| !clusters[at].clings);
            return last_break.or_else(cut).unwrap_or(index);
        }
        match cluster.break_after {
            Some(BreakOpportunity::Mandatory) => return index + 1,
            Some(BreakOpportunity::Allowed) => last_break = Some(index + 1),
            None => {}
        }
    }
    clusters.len()
}
