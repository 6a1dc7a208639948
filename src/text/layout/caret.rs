//! Where carets and selections stand.

use std::ops::Range;

use unicode_linebreak::BreakOpportunity;

use super::{Line, TextLayout};
use crate::geom::{Rect, Vec2, vec2};
use crate::ordered;

impl TextLayout {
    /// A line of no width before a grapheme, as tall as its row: where a caret would stand. Before a
    /// right-to-left grapheme is at its right.
    pub fn caret(&self, grapheme: usize) -> Rect {
        let grapheme = grapheme.min(self.grapheme_count());
        let after = self.lines.partition_point(|line| line.clusters.start <= grapheme);
        let Some(line) = self.lines.get(after.saturating_sub(1)) else { return Rect::ZERO };
        let x = self.carets(line).nth(grapheme - line.clusters.start).unwrap_or(line.left);
        self.rect_in(line, x..x)
    }

    /// The grapheme whose [`caret`](Self::caret) is nearest to a point.
    pub fn grapheme_at(&self, point: impl Into<Vec2>) -> usize {
        let point = point.into() / self.scale;
        let row = self.lines.partition_point(|line| line.bottom <= point.y);
        let Some(line) = self.lines.get(row).or(self.lines.last()) else { return 0 };
        let last = self.shaped.clusters[line.clusters.clone()].last();
        let ends_in_break =
            last.is_some_and(|it| it.break_after == Some(BreakOpportunity::Mandatory));
        let count = line.clusters.len() + usize::from(!ends_in_break);
        // Far outside, rounding would make all the distances equal.
        let x = point.x.max(line.left - 1e4).min(line.left + line.width + 1e4);
        let distances = self.carets(line).take(count).map(|caret| (caret - x).abs());
        let nearest = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        line.clusters.start + nearest.map_or(0, |(index, _)| index)
    }

    /// The rectangles that cover a range of graphemes. Where directions mix, a line can have several.
    pub fn selection(&self, graphemes: Range<usize>) -> Vec<Rect> {
        let first = self.lines.partition_point(|line| line.clusters.end <= graphemes.start);
        let lines =
            self.lines[first..].iter().take_while(|line| line.clusters.start < graphemes.end);
        let mut rects = Vec::new();
        for line in lines {
            let selected = self.edges(line).filter(|(index, _)| graphemes.contains(index));
            let mut stretches: Vec<Range<f32>> = selected.map(|(_, edges)| edges).collect();
            ordered::sort_by(&mut stretches, |a, b| a.start.total_cmp(&b.start));
            stretches.dedup_by(|next, merged| {
                let touches = next.start <= merged.end + super::SLACK;
                if touches {
                    merged.end = merged.end.max(next.end);
                }
                touches
            });
            rects.extend(stretches.into_iter().map(|stretch| self.rect_in(line, stretch)));
        }
        rects
    }

    /// Where the caret is before each cluster of a line, and then after the last.
    fn carets(&self, line: &Line) -> impl Iterator<Item = f32> {
        let mut edges = self.edges(line);
        let mut after = Some(line.left);
        std::iter::from_fn(move || {
            let Some((index, Range { start, end })) = edges.next() else { return after.take() };
            let is_rtl = self.shaped.clusters[index].level.is_rtl();
            after = Some(if is_rtl { start } else { end });
            Some(if is_rtl { end } else { start })
        })
    }

    fn rect_in(&self, line: &Line, across: Range<f32>) -> Rect {
        let (min, max) = (vec2(across.start, line.top), vec2(across.end, line.bottom));
        Rect { min: min * self.scale, max: max * self.scale }
    }
}
