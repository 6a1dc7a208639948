//! Chooses the family that draws each grapheme of one text.

use std::cell::RefCell;
use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use unicode_properties::{EmojiStatus, UnicodeEmoji};
use unicode_script::{Script, UnicodeScript};

use super::Font;
use super::clusters::is_invisible;
use super::face::Variant;
use super::family::{Choice, Family};
use super::language::Language;
use super::system_fonts::{self, FontId, Need};

/// How many characters ahead are looked at, to find a system font for a whole sentence.
const LOOKAHEAD: usize = 200;
const AS_TEXT: char = '\u{fe0e}';
const AS_EMOJI: char = '\u{fe0f}';

thread_local! {
    static LOGGED: RefCell<FxHashSet<char>> = RefCell::default();
}

pub(super) struct Chooser {
    language: Option<Language>,
    bundled: Font,
    /// The system's fonts that this text has used, which it then keeps to.
    kept: Vec<(Script, FontId)>,
    /// The characters that none of the game's own fonts has.
    pub lacking: FxHashSet<char>,
}

/// A game's own families, in the order in which they are tried.
type Chain<'a> = SmallVec<[&'a Family; 8]>;

impl Chooser {
    pub fn new(language: Option<Language>) -> Self {
        Self { language, bundled: Font::default(), kept: Vec::new(), lacking: FxHashSet::default() }
    }

    /// `rest` is the text from this grapheme on. `None` if it is never drawn.
    #[inline]
    pub fn choose(
        &mut self,
        font: &Font,
        grapheme: &str,
        rest: &str,
        wanted: Variant,
    ) -> Option<Choice> {
        let first = grapheme.chars().find(|&character| !is_invisible(character))?;
        match font.families().first() {
            Some(own) if own.has(grapheme) && !grapheme.contains(AS_EMOJI) => {
                Some(own.choose(wanted, first))
            }
            _ => self.fall_back(font, grapheme, first, rest, wanted),
        }
    }

    fn fall_back(
        &mut self,
        font: &Font,
        grapheme: &str,
        first: char,
        rest: &str,
        wanted: Variant,
    ) -> Option<Choice> {
        let chain = chain(font, &self.bundled, self.language.as_ref());
        let is_emoji = is_emoji(grapheme, first);
        let having = || chain.iter().filter(|family| family.has(grapheme));
        // Emoji fonts have digits and spaces too, which are only parts of their sequences.
        if let Some(family) = having().find(|family| family.first().is_color == is_emoji) {
            return Some(family.choose(wanted, first));
        }
        let own = having().next().or_else(|| chain.iter().find(|family| family.first().has(first)));
        // A shaper makes other spaces from the plain one.
        let own =
            own.or_else(|| chain.iter().find(|family| first.is_whitespace() && family.has(" ")));
        if let Some(family) = own.filter(|_| !grapheme.contains(AS_EMOJI)) {
            return Some(family.choose(wanted, first));
        }

        let script = if is_emoji { Script::Unknown } else { script_group(first) };
        let sentence = rest.chars().take(LOOKAHEAD).filter(|&character| {
            script_group(character) == script && !chain.iter().any(|it| it.first().has(character))
        });
        let need = Need { first, script, is_emoji, language: self.language.as_ref() };
        let system = system_family(&mut self.kept, &need, sentence, wanted);
        let system = system.filter(|family| own.is_none() || family.first().is_color);
        if own.is_none() {
            self.lacking.insert(first);
        }
        if own.is_none()
            && system.is_none()
            && LOGGED.with_borrow_mut(|logged| logged.insert(first))
        {
            log::warn!(
                "no font has `{first}` (U+{:04X}); give the game one that does",
                u32::from(first)
            );
        }
        let family = system.as_ref().or(own.copied()).or(chain.first().copied())?;
        Some(family.choose(wanted, first))
    }
}

fn chain<'a>(font: &'a Font, bundled: &'a Font, language: Option<&Language>) -> Chain<'a> {
    let mut chain: Chain = font.families().iter().chain(bundled.families()).collect();
    if let Some(fallbacks) = chain.get_mut(1..) {
        fallbacks.sort_by_key(|family| match &family.language {
            None => (1, Reverse(0)),
            Some(own) => match language.and_then(|language| own.nearness(language)) {
                Some(nearness) => (0, Reverse(nearness)),
                None => (2, Reverse(0)),
            },
        });
    }
    chain
}

fn system_family(
    kept: &mut Vec<(Script, FontId)>,
    need: &Need,
    sentence: impl Iterator<Item = char>,
    wanted: Variant,
) -> Option<Family> {
    // Signs that belong to no script go with any font that is in use.
    let serves = |script: Script| {
        script == need.script || (need.script == Script::Common && script != Script::Unknown)
    };
    let known =
        kept.iter().find(|&&(script, font)| serves(script) && system_fonts::has(font, need.first));
    let font = match known {
        Some(&(_, font)) => font,
        None => {
            let font = system_fonts::find(need, sentence)?;
            kept.push((need.script, font));
            font
        }
    };
    system_fonts::family(font, wanted)
}

/// Its script, with all that one CJK font should draw counted as Han.
fn script_group(character: char) -> Script {
    match character.script() {
        Script::Hiragana | Script::Katakana | Script::Bopomofo | Script::Hangul => Script::Han,
        Script::Common if matches!(character, '\u{3000}'..='\u{33ff}' | '\u{ff00}'..='\u{ffef}') => {
            Script::Han
        }
        // Its comma, semicolon and question mark.
        Script::Common if ('\u{600}'..='\u{6ff}').contains(&character) => Script::Arabic,
        Script::Inherited | Script::Unknown => Script::Common,
        script => script,
    }
}

fn is_emoji(grapheme: &str, first: char) -> bool {
    use EmojiStatus::*;
    if grapheme.contains([AS_TEXT, AS_EMOJI]) {
        return grapheme.contains(AS_EMOJI);
    }
    if ('\u{3000}'..'\u{1f000}').contains(&first) {
        return false;
    }
    match first.emoji_status() {
        NonEmoji | NonEmojiButEmojiComponent => false,
        // These are text, unless a skin tone, a joiner or a keycap follows.
        EmojiOther | EmojiModifierBase | EmojiOtherAndEmojiComponent => {
            grapheme.len() > first.len_utf8()
        }
        _ => true,
    }
}
