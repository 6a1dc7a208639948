use std::ops::Range;
use std::rc::Rc;

use unicode_linebreak::BreakOpportunity;

use super::rich::PAGE_BREAK;
use super::shape::Shaped;
use super::{Cue, RichText, TextAlign, TextStyle};
use crate::geom::{Rect, Vec2, vec2};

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
}

/// Text that has been shaped and broken into lines, ready to measure and draw.
///
/// Positions in it count graphemes: what a reader takes for one character. Shaping and wrapping are
/// both linear in the length, and wrapping again reuses the shaping.
#[derive(Clone)]
pub struct TextLayout {
    pub(crate) shaped: Rc<Shaped>,
    pub(crate) lines: Vec<Line>,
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
        loop {
            let end = line_end(&shaped, start, limit);
            let inked = clusters[start..end].iter().rposition(|c| !c.blank).map_or(0, |i| i + 1);
            let width = clusters[start..start + inked].iter().map(|c| c.advance).sum();
            let size = (start..end).map(|c| shaped.size(c)).reduce(f32::max).unwrap_or(style.size);
            let height = size * style.line_height;
            let baseline = top + height / 2.0 + size * style.font.baseline_drop();
            lines.push(Line {
                clusters: start..end,
                left: 0.0,
                width,
                top,
                baseline,
                bottom: top + height,
            });
            let forced =
                end > start && clusters[end - 1].break_after == Some(BreakOpportunity::Mandatory);
            (start, top, largest) = (end, top + height, largest.max(size));
            if end == clusters.len() && !forced {
                break;
            }
        }
        let widest = lines.iter().map(|line| line.width).fold(0.0, f32::max);
        let width = if limit.is_finite() { limit.max(0.0) } else { widest };
        for line in &mut lines {
            line.left = match style.align {
                TextAlign::Left => 0.0,
                TextAlign::Center => (width - line.width) / 2.0,
                TextAlign::Right => width - line.width,
            };
        }
        let spans = shaped.text.spans.iter();
        let motion = spans.map(|span| span.style.wave + span.style.shake).fold(0.0, f32::max);
        let overhang = largest * (0.5 + motion / 10.0)
            + style.outline.map_or(0.0, |(width, _)| width)
            + style.shadow.map_or(0.0, |(offset, _)| offset.length())
            + (widest - width).max(0.0);
        Self { shaped, lines, scale, overhang, width }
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
                (page.start, top) = (line.clusters.start, line.top);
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

    /// A line of no width before a grapheme, as tall as its row: where a caret would stand.
    pub fn caret(&self, grapheme: usize) -> Rect {
        let grapheme = grapheme.min(self.grapheme_count());
        let after = self.lines.partition_point(|line| line.clusters.start <= grapheme);
        let Some(line) = self.lines.get(after.saturating_sub(1)) else { return Rect::ZERO };
        let before = &self.shaped.clusters[line.clusters.start..grapheme];
        let x = line.left + before.iter().map(|cluster| cluster.advance).sum::<f32>();
        Rect { min: vec2(x, line.top) * self.scale, max: vec2(x, line.bottom) * self.scale }
    }

    /// The grapheme whose [`caret`](Self::caret) is nearest to a point.
    pub fn grapheme_at(&self, point: impl Into<Vec2>) -> usize {
        let point = point.into() / self.scale;
        let row = self.lines.partition_point(|line| line.bottom <= point.y);
        let Some(line) = self.lines.get(row).or(self.lines.last()) else { return 0 };
        let mut x = line.left;
        let passed = self.shaped.clusters[line.clusters.clone()].iter().take_while(|cluster| {
            x += cluster.advance;
            x - cluster.advance / 2.0 < point.x
                && cluster.break_after != Some(BreakOpportunity::Mandatory)
        });
        line.clusters.start + passed.count()
    }

    /// Each cue, with the grapheme that it stands before.
    pub fn cues(&self) -> impl Iterator<Item = (usize, &Cue)> {
        self.text().cues.iter().map(|(byte, cue)| {
            (self.shaped.clusters.partition_point(|cluster| (cluster.byte as usize) < *byte), cue)
        })
    }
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
