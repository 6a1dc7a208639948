//! The pseudo-language: readable text, but as long as a translation may be.

use super::RichText;

/// Short lines in German or Russian are often this much longer than in English, in percent.
const GROWTH: usize = 40;
const VOWELS: &str = "aeiouAEIOU";
const ACCENTED: &str = "áéíóúÁÉÍÓÚ";

/// Makes "Save" into "[Sáávéé]". A bracket that cannot be seen shows that a line was cut off.
pub(super) fn lengthen(text: &mut RichText) {
    if !text.as_str().contains(char::is_alphabetic) {
        return;
    }
    // Chinese and Japanese characters are as wide as two letters.
    let width: usize = text.as_str().chars().map(|it| if it >= '\u{2e80}' { 2 } else { 1 }).sum();
    let mut added = 0;
    text.rewrite(|character, out| {
        if added == 0 && character.is_alphabetic() {
            out.push('[');
            added = 2;
        }
        match VOWELS.find(character).and_then(|index| ACCENTED.chars().nth(index)) {
            Some(accented) => {
                out.extend([accented; 2]);
                added += 1;
            }
            None => out.push(character),
        }
    });
    let missing = (width * GROWTH).div_ceil(100).saturating_sub(added);
    let padding: String = " ~~~~~".chars().cycle().take(missing).chain([']']).collect();
    text.push_str(&padding);
}
