//! The embedding levels of Unicode's bidirectional algorithm. Odd levels run right to left.

use unicode_bidi::{BidiClass, Direction, Level, ParagraphBidiInfo, bidi_class};
use unicode_linebreak::BreakOpportunity;

use super::clusters::Cluster;
use super::language::Language;

/// A longer paragraph is resolved in pieces, since parts of the algorithm are quadratic.
const MAX_PIECE_BYTES: usize = 4096;
const LEFT_TO_RIGHT_MARK: char = '\u{200e}';

/// Whether anything in it can give a level other than 0.
pub(super) fn has_right_to_left(text: &str) -> bool {
    use BidiClass::*;
    // Latin, Cyrillic and Chinese are spared the search of the table.
    let may_be = |c: &char| *c >= '\u{590}' && !('\u{2070}'..'\u{fb1d}').contains(c);
    let is = |c: char| matches!(bidi_class(c), R | AL | AN | RLE | RLO | RLI);
    !text.is_ascii() && text.chars().filter(may_be).any(is)
}

/// Whether it has a letter, which gives a direction to what stands beside it.
pub(super) fn has_direction(text: &str) -> bool {
    unicode_bidi::get_base_direction_full(text) != Direction::Mixed
}

/// Gives each cluster its level, and its paragraph's.
pub(super) fn resolve(text: &str, language: Option<&Language>, clusters: &mut [Cluster]) {
    let prefers_rtl = language.is_some_and(Language::is_right_to_left);
    let mut is_rtl = prefers_rtl;
    let ends = |cluster: &Cluster| cluster.break_after == Some(BreakOpportunity::Mandatory);
    for paragraph in clusters.split_inclusive_mut(ends) {
        is_rtl = direction_of(text_of(text, paragraph), prefers_rtl).unwrap_or(is_rtl);
        let mut rest = paragraph;
        while !rest.is_empty() {
            let (piece, after) = rest.split_at_mut(piece_length(rest));
            resolve_piece(text_of(text, piece), is_rtl, piece);
            rest = after;
        }
    }
}

/// Whether a paragraph runs right to left, if it has any letter to tell by.
fn direction_of(paragraph: &str, prefers_rtl: bool) -> Option<bool> {
    // An Arabic sentence may well begin with "HP".
    if prefers_rtl && has_right_to_left(paragraph) && !paragraph.starts_with(LEFT_TO_RIGHT_MARK) {
        return Some(true);
    }
    match unicode_bidi::get_base_direction(paragraph) {
        Direction::Ltr => Some(false),
        Direction::Rtl => Some(true),
        Direction::Mixed => None,
    }
}

fn text_of<'a>(text: &'a str, clusters: &[Cluster]) -> &'a str {
    match (clusters.first(), clusters.last()) {
        (Some(first), Some(last)) => &text[first.byte as usize..last.end as usize],
        _ => "",
    }
}

/// A piece ends after a space, if there is one in its second half.
fn piece_length(clusters: &[Cluster]) -> usize {
    let limit = clusters[0].byte as usize + MAX_PIECE_BYTES;
    let fitting = clusters.partition_point(|cluster| (cluster.end as usize) <= limit).max(1);
    if fitting == clusters.len() {
        return fitting;
    }
    (fitting / 2..fitting).rfind(|&at| clusters[at].blank).map_or(fitting, |at| at + 1)
}

pub(super) fn resolve_piece(text: &str, is_rtl: bool, clusters: &mut [Cluster]) {
    let base = if is_rtl { Level::rtl() } else { Level::ltr() };
    let start = clusters[0].byte;
    // One grapheme can be longer than a piece, and only its first character counts.
    let text = &text[..text.floor_char_boundary(MAX_PIECE_BYTES)];
    let levels = ParagraphBidiInfo::new(text, Some(base)).reordered_levels(0..text.len());
    for cluster in clusters {
        cluster.level = levels.get((cluster.byte - start) as usize).copied().unwrap_or(base);
        cluster.paragraph_level = base;
    }
}

/// The places of a line's clusters within it, from left to right.
pub(super) fn visual_order(line: &[Cluster]) -> Vec<usize> {
    // Spaces at the end of a line go with the paragraph, whatever they follow.
    let inked = line.iter().rposition(|cluster| !cluster.blank).map_or(0, |last| last + 1);
    let level = |(index, cluster): (usize, &Cluster)| {
        if index < inked { cluster.level } else { cluster.paragraph_level }
    };
    let levels: Vec<Level> = line.iter().enumerate().map(level).collect();
    ParagraphBidiInfo::reorder_visual(&levels)
}
