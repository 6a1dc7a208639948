//! Turns text into glyphs and break opportunities, before any width is known.

use std::ops::Range;
use std::rc::Rc;

use unicode_linebreak::{BreakClass, BreakOpportunity, break_property, linebreaks};
use unicode_segmentation::UnicodeSegmentation;

pub(crate) use super::face::Face;
use super::font::Choice;
use super::rich::Span;
use super::{RichText, TextStyle};
use crate::geom::{Vec2, vec2};

/// Runs are cut at this many graphemes, so that no font's rules can make shaping superlinear.
const MAX_RUN: usize = 2048;
const TAB_EMS: f32 = 2.0;
/// An icon's height, in ems.
pub(crate) const ICON_EMS: f32 = 1.15;

/// One grapheme: what a reader takes for one character.
pub(crate) struct Cluster {
    pub byte: u32,
    pub span: u32,
    pub first_glyph: u32,
    pub advance: f32,
    pub break_after: Option<BreakOpportunity>,
    /// White space, which may hang past the end of a line.
    pub blank: bool,
    /// Closing punctuation, which must not start a line.
    pub clings: bool,
}

pub(crate) struct Glyph {
    pub face: Rc<Face>,
    pub id: u16,
    pub thicken: bool,
    /// From the start of its cluster on the baseline.
    pub offset: Vec2,
}

pub(crate) struct Shaped {
    pub text: RichText,
    pub style: TextStyle,
    pub clusters: Vec<Cluster>,
    glyphs: Vec<Glyph>,
}

impl Shaped {
    pub fn new(text: RichText, style: TextStyle) -> Self {
        let too_long = text.as_str().len() > RichText::MAX_BYTES;
        let text = if too_long { RichText::refusal() } else { text };
        let mut shaped = Self { clusters: segment(&text), glyphs: Vec::new(), text, style };
        let mut buffer = harfrust::Buffer::new();
        let mut start = 0;
        while start < shaped.clusters.len() {
            start = shaped.shape_from(start, &mut buffer);
        }
        shaped
    }

    pub fn span(&self, cluster: usize) -> &Span {
        &self.text.spans[self.clusters[cluster].span as usize]
    }

    pub fn size(&self, cluster: usize) -> f32 {
        self.span(cluster).style.size.unwrap_or(self.style.size)
    }

    pub fn glyphs(&self, cluster: usize) -> &[Glyph] {
        let start = |index: usize| self.clusters.get(index).map(|c| c.first_glyph as usize);
        &self.glyphs[start(cluster).unwrap_or(0)..start(cluster + 1).unwrap_or(self.glyphs.len())]
    }

    pub fn byte(&self, cluster: usize) -> usize {
        self.clusters.get(cluster).map_or(self.text.as_str().len(), |c| c.byte as usize)
    }

    pub fn slice(&self, clusters: Range<usize>) -> &str {
        self.text.as_str().get(self.byte(clusters.start)..self.byte(clusters.end)).unwrap_or("")
    }

    /// The face for a cluster, or `None` if it has no glyphs.
    fn choose(&self, cluster: usize) -> Option<Choice> {
        let (span, grapheme) = (self.span(cluster), self.slice(cluster..cluster + 1));
        let is_control = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        if span.icon.is_some() || grapheme.starts_with(is_control) {
            return None;
        }
        let font = span.style.font.as_ref().unwrap_or(&self.style.font);
        font.choose(grapheme, self.style.bold || span.style.bold)
    }

    /// Shapes the run of one span and face that begins at `start`, and returns its end.
    fn shape_from(&mut self, start: usize, buffer: &mut harfrust::Buffer) -> usize {
        let size = self.size(start);
        let Some(Choice { face, thicken }) = self.choose(start) else {
            let ems = match &self.span(start).icon {
                Some(icon) => ICON_EMS * icon.size().x / icon.size().y.max(1.0),
                None if self.slice(start..start + 1) == "\t" => TAB_EMS,
                None => 0.0,
            };
            self.clusters[start].advance = ems * size;
            self.clusters[start].first_glyph = self.glyphs.len() as u32;
            return start + 1;
        };
        let limit = self.clusters.len().min(start + MAX_RUN);
        let continues = |&next: &usize| {
            self.clusters[next].span == self.clusters[start].span
                && self.choose(next).is_some_and(|choice| choice.face.id == face.id)
        };
        let end = (start + 1..limit).find(|next| !continues(next)).unwrap_or(limit);
        face.shape(self.slice(start..end), buffer);

        let (scale, first_byte) = (size / face.units_per_em, self.byte(start));
        let mut glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).peekable();
        let mut cluster = start;
        while cluster < end {
            let (first_glyph, mut pen) = (self.glyphs.len() as u32, 0.0);
            let end_byte = (self.byte(cluster + 1) - first_byte) as u32;
            while let Some((info, at)) = glyphs.next_if(|(info, _)| info.cluster < end_byte) {
                let offset = vec2(pen + at.x_offset as f32 * scale, -at.y_offset as f32 * scale);
                self.glyphs.push(Glyph {
                    face: face.clone(),
                    id: info.glyph_id as u16,
                    thicken,
                    offset,
                });
                pen += at.x_advance as f32 * scale;
            }
            // A ligature's graphemes share its width, so that a caret can stand inside it.
            let next_byte = glyphs.peek().map_or(usize::MAX, |(info, _)| info.cluster as usize);
            let joined = (cluster + 1..end).take_while(|&c| self.byte(c) - first_byte < next_byte);
            let count = joined.count() + 1;
            for (index, part) in self.clusters[cluster..cluster + count].iter_mut().enumerate() {
                part.advance = pen / count as f32;
                part.first_glyph = if index == 0 { first_glyph } else { self.glyphs.len() as u32 };
            }
            cluster += count;
        }
        end
    }
}

fn segment(text: &RichText) -> Vec<Cluster> {
    let source = text.as_str();
    let mut breaks = linebreaks(source).peekable();
    let mut span = 0;
    let clusters = source.grapheme_indices(true).map(|(byte, grapheme)| {
        while text.spans.get(span + 1).is_some_and(|next| next.start <= byte) {
            span += 1;
        }
        let end = byte + grapheme.len();
        let passed = std::iter::from_fn(|| breaks.next_if(|&(at, _)| at <= end));
        let opportunity = passed.last().filter(|&(at, _)| at == end).map(|(_, kind)| kind);
        let class = break_property(grapheme.chars().next().map_or(0, u32::from));
        use BreakClass::*;
        let ends_line = matches!(class, Mandatory | CarriageReturn | LineFeed | NextLine);
        Cluster {
            byte: byte as u32,
            span: span as u32,
            first_glyph: 0,
            advance: 0.0,
            // The end of the text counts as a mandatory break too, but starts no new line.
            break_after: opportunity.filter(|_| ends_line || end < source.len()),
            blank: grapheme.starts_with(char::is_whitespace),
            clings: matches!(
                class,
                ClosePunctuation | CloseParenthesis | Exclamation | InfixSeparator | NonStarter
            ),
        }
    });
    clusters.collect()
}
