use super::Font;
use super::language::Language;
use crate::assets::Image;
use crate::color::Color;
use crate::time::Duration;

/// Stands in the text for an icon.
const ICON: char = '\u{fffc}';
pub(super) const PAGE_BREAK: char = '\u{c}';

/// How a stretch of text differs from the [`TextStyle`](super::TextStyle) of the whole.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SpanStyle {
    /// Another colour.
    pub color: Option<Color>,
    /// Another size.
    pub size: Option<f32>,
    /// Another font.
    pub font: Option<Font>,
    /// An opacity from 0 to 1.
    pub opacity: Option<f32>,
    /// Bold.
    pub bold: bool,
    /// Another weight.
    pub weight: Option<u16>,
    /// Italic.
    pub italic: bool,
    /// Another spacing of letters, in ems.
    pub letter_spacing: Option<f32>,
    /// How far letters bob, in tenths of their size.
    pub wave: f32,
    /// How far letters tremble, in tenths of their size.
    pub shake: f32,
}

/// An instruction to a typewriter, followed when typing reaches its place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cue {
    /// Type this many characters a second, or at the usual speed for `None`.
    Speed(Option<f32>),
    /// Stop for a while.
    Pause(Duration),
    /// Stop until the player presses.
    WaitForPress,
    /// Tell the game.
    Signal(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Span {
    pub start: usize,
    pub style: SpanStyle,
    pub icon: Option<Image>,
    /// The reading above it.
    pub ruby: Option<Box<str>>,
}

/// Text with styles, icons and cues. A plain string converts into it as it is, with no codes read.
#[derive(Clone, Debug, Default)]
pub struct RichText {
    text: String,
    pub(crate) spans: Vec<Span>,
    /// Each with the byte offset that it stands before.
    pub(crate) cues: Vec<(usize, Cue)>,
    style: SpanStyle,
    /// What it is written in, if a context made it. That steers its direction and its fonts.
    pub(crate) language: Option<Language>,
}

/// Texts that read the same are equal, in whichever language.
impl PartialEq for RichText {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
            && self.spans == other.spans
            && self.cues == other.cues
            && self.style == other.style
    }
}

impl RichText {
    /// The most text that is parsed or laid out, in bytes. Longer text shows a notice instead.
    pub const MAX_BYTES: usize = 2 << 20;

    /// The characters alone. An icon is U+FFFC and a page break is a form feed.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The style that text added from now on will have.
    pub fn style_mut(&mut self) -> &mut SpanStyle {
        &mut self.style
    }

    /// Adds text as it is.
    pub fn push_str(&mut self, text: &str) {
        let continues =
            |span: &Span| span.icon.is_none() && span.ruby.is_none() && span.style == self.style;
        if !text.is_empty() && !self.spans.last().is_some_and(continues) {
            self.start_span(None);
        }
        self.text.push_str(text);
    }

    /// Adds a picture, as tall as the text.
    pub fn push_icon(&mut self, icon: Image) {
        self.start_span(Some(icon));
        self.text.push(ICON);
    }

    /// Adds text with a small reading above it, such as the kana of a Japanese word.
    pub fn push_ruby(&mut self, text: &str, reading: &str) {
        if !text.is_empty() {
            let (start, style) = (self.text.len(), self.style.clone());
            self.spans.push(Span { start, style, icon: None, ruby: Some(reading.into()) });
            self.text.push_str(text);
        }
    }

    /// Ends the line, and in a dialog the page.
    pub fn push_page_break(&mut self) {
        self.push_str(PAGE_BREAK.encode_utf8(&mut [0; 4]));
    }

    /// Adds an instruction for a typewriter.
    pub fn push_cue(&mut self, cue: Cue) {
        self.cues.push((self.text.len(), cue));
    }

    fn start_span(&mut self, icon: Option<Image>) {
        self.spans.push(Span {
            start: self.text.len(),
            style: self.style.clone(),
            icon,
            ruby: None,
        });
    }

    /// Whether it would be laid out just as another.
    pub fn looks_like(&self, other: &Self) -> bool {
        self == other && self.language == other.language
    }

    /// Puts what `rewrite` adds to a string in the place of each character, keeping styles and cues.
    pub(super) fn rewrite(&mut self, mut rewrite: impl FnMut(char, &mut String)) {
        let mut starts = self.spans.iter_mut().map(|span| &mut span.start).peekable();
        let mut cues = self.cues.iter_mut().map(|(byte, _)| byte).peekable();
        let mut text = String::new();
        for (byte, character) in self.text.char_indices() {
            while let Some(offset) =
                starts.next_if(|it| **it <= byte).or_else(|| cues.next_if(|it| **it <= byte))
            {
                *offset = text.len();
            }
            rewrite(character, &mut text);
        }
        starts.chain(cues).for_each(|offset| *offset = text.len());
        self.text = text;
    }

    pub(super) fn refusal() -> Self {
        const NOTICE: &str = "[this text is past the limit of 2 MiB]";
        log::warn!("{NOTICE}");
        NOTICE.into()
    }
}

impl From<&str> for RichText {
    fn from(text: &str) -> Self {
        let mut rich = Self::default();
        rich.push_str(text);
        rich
    }
}

impl From<String> for RichText {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}
