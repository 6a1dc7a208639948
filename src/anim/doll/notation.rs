//! The compact notation for layers: `p_2 tw c111333111`.

use crate::anim::Direction;
use crate::error::{Result, invalid};

pub(super) struct Entry<'a> {
    /// An action and a direction, such as `p_2`.
    pub pose: &'a str,
    pub piece: &'a str,
    pub layers: Vec<i32>,
}

/// A pose holds for the words after it, and a piece until the next piece.
pub(super) fn parse(text: &str) -> Result<Vec<Entry<'_>>> {
    let (mut pose, mut piece, mut entries) = (None, None, Vec::new());
    let mut unfinished = None;
    for word in text.split_whitespace() {
        unfinished = Some(word);
        if Direction::split_off(word).1.is_some() {
            pose = Some(word);
        } else if let Some(id) = word.strip_prefix(['t', 'T']) {
            piece = Some(id);
        } else if let Some(digits) = word.strip_prefix(['c', 'C']) {
            let (Some(pose), Some(piece)) = (pose, piece) else {
                return Err(invalid!(
                    "`{word}` needs an action and a piece before it, as in `p_2 tw c133`"
                ));
            };
            let layers =
                digits.chars().map(|digit| Some(digit.to_digit(10)? as i32)).collect::<Option<_>>();
            let layers =
                layers.ok_or_else(|| invalid!("`{word}` must be `c` and one digit a frame"))?;
            entries.push(Entry { pose, piece, layers });
            unfinished = None;
        } else {
            return Err(invalid!(
                "`{word}` is none of ACTION_DIRECTION, `t` and a piece, or `c` and digits"
            ));
        }
    }
    unfinished.map_or(Ok(entries), |word| Err(invalid!("no layers follow `{word}`")))
}
