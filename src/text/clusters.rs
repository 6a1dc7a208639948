//! Cuts text into graphemes, and finds where its lines may break.

use unicode_bidi::Level;
use unicode_linebreak::{BreakClass, BreakOpportunity, break_property, linebreaks};
use unicode_segmentation::UnicodeSegmentation;

use super::RichText;

/// One grapheme: what a reader takes for one character.
pub(crate) struct Cluster {
    pub byte: u32,
    pub end: u32,
    pub span: u32,
    pub first_glyph: u32,
    pub advance: f32,
    pub break_after: Option<BreakOpportunity>,
    /// White space, which may hang past the end of a line.
    pub blank: bool,
    /// Closing punctuation, which must not start a line.
    pub clings: bool,
    /// Of a script that has no spaces between its words, as Thai has none.
    is_unspaced: bool,
    pub level: Level,
    pub paragraph_level: Level,
}

/// Whether it only steers shaping, breaking or direction, and is never drawn.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{200b}'..='\u{200f}'
            | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{e0000}'..='\u{e0fff}'
    ) || character.is_control()
}

pub(super) fn segment(text: &RichText) -> Vec<Cluster> {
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
            end: end as u32,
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
            is_unspaced: class == ComplexContext,
            level: Level::ltr(),
            paragraph_level: Level::ltr(),
        }
    });
    let mut clusters: Vec<Cluster> = clusters.collect();
    let runs = clusters.chunk_by_mut(|a, b| a.is_unspaced == b.is_unspaced);
    for run in runs.filter(|run| run[0].is_unspaced) {
        break_between_words(source, run);
    }
    clusters
}

#[cfg(feature = "thai")]
fn break_between_words(text: &str, run: &mut [Cluster]) {
    /// The model's memory grows with what it is given at once.
    const MAX_PIECE: usize = 1024;

    let segmenter = icu_segmenter::LineSegmenter::new_lstm(Default::default());
    for piece in run.chunks_mut(MAX_PIECE) {
        let (start, end) = (piece[0].byte as usize, piece[piece.len() - 1].end as usize);
        if end - start > MAX_PIECE * 16 {
            continue;
        }
        for at in segmenter.segment_str(&text[start..end]).filter(|&at| start + at < end) {
            if let Ok(before) = piece.binary_search_by_key(&(start + at), |it| it.end as usize) {
                piece[before].break_after.get_or_insert(BreakOpportunity::Allowed);
            }
        }
    }
}

#[cfg(not(feature = "thai"))]
fn break_between_words(_: &str, run: &mut [Cluster]) {
    /// A name or a button is not wrapped anyway.
    const LONGEST_WORD: usize = 24;
    static WARNING: std::sync::Once = std::sync::Once::new();

    if run.len() > LONGEST_WORD {
        WARNING.call_once(|| {
            log::warn!(
                "Thai, Lao, Khmer and Burmese wrap between words only with the feature `thai`"
            );
        });
    }
}
