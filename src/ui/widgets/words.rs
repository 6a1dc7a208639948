//! Words, as a caret sees them. Places are byte offsets.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// The start of the word that a place is in or after.
pub(super) fn start_before(text: &str, place: usize) -> usize {
    let starts = text.unicode_word_indices().map(|(start, _)| start);
    starts.take_while(|&start| start < place).last().unwrap_or(0)
}

/// The end of the word that a place is in or before.
pub(super) fn end_after(text: &str, place: usize) -> usize {
    let mut ends = text.unicode_word_indices().map(|(start, word)| start + word.len());
    ends.find(|&end| end > place).unwrap_or(text.len())
}

/// The word, sign or run of spaces that holds a byte, or else the last.
pub(super) fn around(text: &str, byte: usize) -> Range<usize> {
    let pieces = text.split_word_bound_indices().map(|(start, word)| start..start + word.len());
    pieces.take_while(|piece| piece.start <= byte).last().unwrap_or(0..0)
}
