use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::escapes::restore_codes;
use super::phrase::Source;
use super::{Cue, Font, Phrase, RichText, bidi};
use crate::assets::Image;
use crate::color::Color;
use crate::error::{Error, Result, invalid};
use crate::time::secs;
use crate::typos::LookAlike;

/// Bounds the search for `]`, which keeps parsing linear.
const MAX_ARGUMENT_BYTES: usize = 256;
const FIRST_STRONG_ISOLATE: &str = "\u{2068}";
const RIGHT_TO_LEFT_ISOLATE: &str = "\u{2067}";
const POP_ISOLATE: &str = "\u{2069}";

type Action = Rc<dyn Fn(&Markup, Option<&str>, &mut RichText) -> Result<()>>;

#[derive(Clone)]
struct Code {
    name: String,
    brackets: Brackets,
    action: Action,
}

#[derive(Clone, Copy, PartialEq)]
enum Brackets {
    /// A bracket after it is text.
    Never,
    Optional,
    /// Without one it is no code: `\weight` is a bare `\w` before "eight".
    Always,
}

/// A control code that cannot be followed, and where it stands.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {problem}")]
#[non_exhaustive]
pub struct MarkupError {
    /// The line of its backslash, from 1.
    pub line: usize,
    /// The column of its backslash in characters, from 1.
    pub column: usize,
    /// What is wrong.
    pub problem: String,
}

impl From<MarkupError> for Error {
    fn from(error: MarkupError) -> Self {
        Self::other(error)
    }
}

/// The registry of control codes, with the colours, fonts and icons that they can name.
///
/// | Code | Effect | Bare |
/// |---|---|---|
/// | `\n` | new line | |
/// | `\r[gold]` | colour: one added here, or any CSS colour | resets |
/// | `\c[24]` | size | resets |
/// | `\f[name]` | font | resets |
/// | `\a[0.5]` | opacity | resets |
/// | `\b` | bold | switches on and off |
/// | `\italic` | italic | switches on and off |
/// | `\weight[300]` | weight; `\weight[]` resets | |
/// | `\spacing[0.1]` | space after each letter, in ems; `\spacing[]` resets | |
/// | `\ruby[漢字\|かんじ]` | text with a reading above it | |
/// | `\i[name]` | icon | |
/// | `\input[jump]` | the key or button of an action, for the device last used; an icon if one has its name, such as `PadSouth` | |
/// | `\wave[1]`, `\shake[1]` | motion, in tenths of the size | resets |
/// | `\w[20]` | characters a second | resets |
/// | `\p[0.5]` | pause, in seconds | |
/// | `\key` | wait for a press | |
/// | `\page` | page break | |
/// | `\signal[name]` | tell the game when typing gets here | |
/// | `\\`, `\[`, `\{` | that character itself | |
///
/// Where one name begins another, the longer wins.
#[derive(Clone)]
pub struct Markup {
    /// Longest name first.
    codes: Vec<Code>,
    colors: BTreeMap<String, Color>,
    fonts: BTreeMap<String, Font>,
    icons: BTreeMap<String, Image>,
    has_shown_prompts: Cell<bool>,
}

/// For an action, the name in files of what triggers it, and its name for players.
pub(crate) type Prompts<'a> = &'a dyn Fn(&str) -> Option<(String, String)>;

/// Where no game is at hand, an action stands for itself.
const NO_PROMPTS: Prompts<'static> = &|action| Some((String::new(), action.into()));

impl Markup {
    /// Adds or replaces a code. It gets what stood in its brackets, if anything, and the text so far.
    /// If it fails, it shows as it was written.
    pub fn add_code(
        &mut self,
        name: &str,
        code: impl Fn(Option<&str>, &mut RichText) -> Result<()> + 'static,
    ) -> &mut Self {
        self.define(name, move |_, argument, text| code(argument, text));
        self
    }

    /// Names a colour for `\r`.
    pub fn add_color(&mut self, name: &str, color: Color) -> &mut Self {
        self.colors.insert(name.to_lowercase(), color);
        self
    }

    /// Names a font for `\f`.
    pub fn add_font(&mut self, name: &str, font: Font) -> &mut Self {
        self.fonts.insert(name.to_lowercase(), font);
        self
    }

    /// Names an icon for `\i`.
    pub fn add_icon(&mut self, name: &str, icon: Image) -> &mut Self {
        self.icons.insert(name.to_lowercase(), icon);
        self
    }

    /// Reads a phrase. A code that cannot be followed shows as written, and a warning is logged.
    ///
    /// A phrase that is a key shows the key: [translate](super::Strings::translate) it first.
    pub fn parse(&self, phrase: &Phrase) -> RichText {
        self.parse_with(phrase, NO_PROMPTS)
    }

    pub(crate) fn has_shown_prompts(&self) -> bool {
        self.has_shown_prompts.get()
    }

    pub(crate) fn parse_with(&self, phrase: &Phrase, prompts: Prompts) -> RichText {
        let (text, problem) = self.read(phrase, prompts);
        if let Some(problem) = problem {
            log::warn!("bad control code at {problem}");
            crate::probe::note(|| {
                super::TextFault::BrokenCode(format!("in `{}`, at {problem}", text.as_str()))
            });
        }
        text
    }

    /// Reads a phrase, or reports the first code that cannot be followed.
    pub fn parse_strict(&self, phrase: &Phrase) -> Result<RichText, MarkupError> {
        let (text, problem) = self.read(phrase, NO_PROMPTS);
        problem.map_or(Ok(text), Err)
    }

    fn read(&self, phrase: &Phrase, prompts: Prompts) -> (RichText, Option<MarkupError>) {
        let mut text = RichText::default();
        let problem = self.read_into(phrase, prompts, &mut text);
        if matches!(phrase.source, Source::Markup(_)) && text.as_str().len() > RichText::MAX_BYTES {
            return (RichText::refusal(), Some(MarkupError::too_long()));
        }
        (text, problem)
    }

    /// Adds a phrase to `text`, and returns the first code that could not be followed.
    fn read_into(
        &self,
        phrase: &Phrase,
        prompts: Prompts,
        text: &mut RichText,
    ) -> Option<MarkupError> {
        let source = match &phrase.source {
            Source::Markup(source) => restore_codes(source),
            Source::Plain(plain) | Source::Key(plain) => {
                text.push_str(plain);
                return None;
            }
        };
        if source.len() > RichText::MAX_BYTES {
            *text = RichText::refusal();
            return Some(MarkupError::too_long());
        }
        if matches!(source, Cow::Owned(_)) {
            log::warn!(
                r"`{source}` had a control code between double quotes; write `\\` for its backslash"
            );
        }
        let is_bidi = !phrase.values.is_empty() && phrase.has_right_to_left();
        let mut first_problem = None;
        let mut rest = &*source;
        while let Some(at) =
            rest.find(['\\', '{']).filter(|_| text.as_str().len() <= RichText::MAX_BYTES)
        {
            text.push_str(&rest[..at]);
            let (mark, after) = rest[at..].split_at(1);
            let followed = match mark {
                "{" => match phrase.value_at(after) {
                    Some((value, rest)) => {
                        let problem = self.put_value(value, is_bidi, prompts, text);
                        first_problem = first_problem.or(problem);
                        Ok(rest)
                    }
                    None => {
                        text.push_str(mark);
                        Ok(after)
                    }
                },
                _ if self.is_prompt(after) => self.put_prompt(after, prompts, text),
                _ => self.follow_code(after, text),
            };
            rest = followed.unwrap_or_else(|problem| {
                let before = &source[..source.len() - after.len() - 1];
                first_problem.get_or_insert_with(|| MarkupError::after(before, &problem));
                text.push_str(mark);
                after
            });
        }
        text.push_str(rest);
        first_problem
    }

    /// Where directions mix, a value is isolated, so that a name cannot turn the sentence round it.
    fn put_value(
        &self,
        value: &Phrase,
        is_bidi: bool,
        prompts: Prompts,
        text: &mut RichText,
    ) -> Option<MarkupError> {
        let is_isolated = is_bidi && bidi::has_direction(value.source.as_str());
        let style = text.style_mut().clone();
        // Its own values are isolated in turn, and so cannot give it a direction.
        let is_rtl = !value.values.is_empty() && value.has_right_to_left();
        let opening = if is_rtl { RIGHT_TO_LEFT_ISOLATE } else { FIRST_STRONG_ISOLATE };
        text.push_str(if is_isolated { opening } else { "" });
        let problem = self.read_into(value, prompts, text);
        *text.style_mut() = style;
        text.push_str(if is_isolated { POP_ISOLATE } else { "" });
        problem
    }

    /// A game may have a code of that name of its own.
    fn is_prompt(&self, source: &str) -> bool {
        source.starts_with("input[") && !self.codes.iter().any(|code| code.name == "input")
    }

    /// Follows `\input`, and returns what is left.
    fn put_prompt<'a>(
        &self,
        source: &'a str,
        prompts: Prompts,
        text: &mut RichText,
    ) -> Result<&'a str> {
        let inside = &source["input[".len()..];
        let end = inside.bytes().take(MAX_ARGUMENT_BYTES).position(|byte| byte == b']');
        let end = end.ok_or_else(|| invalid!(r"`\input[` is never closed"))?;
        let action = inside[..end].trim();
        self.has_shown_prompts.set(true);
        let (id, name) =
            prompts(action).ok_or_else(|| invalid!("there is no action `{action}`"))?;
        match self.icons.get(&id.to_lowercase()) {
            Some(icon) => text.push_icon(icon.clone()),
            None => text.push_str(&name),
        }
        Ok(&inside[end + 1..])
    }

    /// Follows the code that `source` starts with, and returns what is left.
    fn follow_code<'a>(&self, source: &'a str, text: &mut RichText) -> Result<&'a str> {
        if let Some(rest) = source.strip_prefix(['\\', '[', '{']) {
            text.push_str(&source[..1]);
            return Ok(rest);
        }
        let is_here = |code: &&Code| {
            let rest = source.strip_prefix(&code.name);
            rest.is_some_and(|rest| code.brackets != Brackets::Always || rest.starts_with('['))
        };
        let Some(Code { name, brackets, action: code }) = self.codes.iter().find(is_here) else {
            let name = source.chars().next().map(String::from).unwrap_or_default();
            return Err(invalid!(r"there is no code `\{name}`; write `\\` for a backslash"));
        };
        let rest = &source[name.len()..];
        let Some(inside) = rest.strip_prefix('[').filter(|_| *brackets != Brackets::Never) else {
            return code(self, None, text).map(|()| rest);
        };
        let end = inside.bytes().take(MAX_ARGUMENT_BYTES).position(|byte| b"]\\\n".contains(&byte));
        let end = end.filter(|&end| inside[end..].starts_with(']'));
        let end = end.ok_or_else(|| invalid!(r"`\{name}[` is never closed"))?;
        let argument = Some(inside[..end].trim()).filter(|argument| !argument.is_empty());
        code(self, argument, text).map(|()| &inside[end + 1..])
    }

    fn define(
        &mut self,
        name: &str,
        code: impl Fn(&Self, Option<&str>, &mut RichText) -> Result<()> + 'static,
    ) {
        let is_bare = matches!(name, "n" | "b" | "key" | "page");
        let brackets = if is_bare { Brackets::Never } else { Brackets::Optional };
        self.codes.retain(|known| known.name != name);
        let at = self.codes.partition_point(|known| known.name.len() >= name.len());
        self.codes.insert(at, Code { name: name.into(), brackets, action: Rc::new(code) });
    }

    fn set_brackets(&mut self, name: &str, brackets: Brackets) {
        if let Some(code) = self.codes.iter_mut().find(|code| code.name == name) {
            code.brackets = brackets;
        }
    }

    /// Defines a code from how its argument is read and what is done with the value.
    fn define_with<T: 'static>(
        &mut self,
        name: &str,
        read: impl Fn(&Self, &str) -> Result<T> + 'static,
        apply: fn(&mut RichText, Option<T>),
    ) {
        self.define(name, move |markup, argument, text| {
            apply(text, argument.map(|argument| read(markup, argument)).transpose()?);
            Ok(())
        });
    }
}

impl Default for Markup {
    fn default() -> Self {
        let (colors, fonts, icons) = Default::default();
        let mut markup =
            Self { codes: Vec::new(), colors, fonts, icons, has_shown_prompts: Cell::new(false) };
        let word = |_: &Self, word: &str| Ok(word.to_owned());
        markup.define_with("n", word, |text, _| text.push_str("\n"));
        markup.define_with("b", word, |text, _| text.style_mut().bold ^= true);
        markup.define_with("page", word, |text, _| text.push_page_break());
        markup.define_with("key", word, |text, _| text.push_cue(Cue::WaitForPress));
        markup.define_with(
            "r",
            |markup, name| match markup.colors.get(&name.to_lowercase()) {
                Some(color) => Ok(*color),
                None => name.parse().map_err(|it: Error| it.suggesting(name, markup.colors.keys())),
            },
            |text, color| text.style_mut().color = color,
        );
        markup.define_with(
            "f",
            |markup, name| named(&markup.fonts, "font", name),
            |text, font| text.style_mut().font = font,
        );
        markup.define_with("c", number(0.1..=1000.0), |text, size| text.style_mut().size = size);
        markup.define_with("a", number(0.0..=1.0), |text, a| text.style_mut().opacity = a);
        markup.define_with("wave", number(0.0..=10.0), |text, amount| {
            text.style_mut().wave = amount.unwrap_or(0.0);
        });
        markup.define_with("shake", number(0.0..=10.0), |text, amount| {
            text.style_mut().shake = amount.unwrap_or(0.0);
        });
        markup.define_with("w", number(0.01..=1e6), |text, rate| text.push_cue(Cue::Speed(rate)));
        markup.define("p", |markup, seconds, text| {
            let seconds = number(0.0..=3600.0)(markup, required(seconds, r"\p[seconds]")?)?;
            text.push_cue(Cue::Pause(secs(seconds)));
            Ok(())
        });
        markup.define("i", |markup, name, text| {
            text.push_icon(named(&markup.icons, "icon", required(name, r"\i[icon]")?)?);
            Ok(())
        });
        markup.define("signal", |_, name, text| {
            text.push_cue(Cue::Signal(required(name, r"\signal[name]")?.into()));
            Ok(())
        });
        markup.define_with("italic", word, |text, _| text.style_mut().italic ^= true);
        markup.define_with("weight", number(1.0..=1000.0), |text, weight| {
            text.style_mut().weight = weight.map(|weight| weight as u16);
        });
        markup.define_with("spacing", number(-1.0..=10.0), |text, ems| {
            text.style_mut().letter_spacing = ems
        });
        markup.define("ruby", |_, argument, text| {
            // Japanese input methods type the wide bar.
            let parts = argument.and_then(|argument| argument.split_once(['|', '｜']));
            let (base, reading) =
                parts.ok_or_else(|| invalid!(r"this code is written `\ruby[text|reading]`"))?;
            text.push_ruby(base.trim(), reading.trim());
            Ok(())
        });
        markup.set_brackets("italic", Brackets::Never);
        for name in ["weight", "spacing", "ruby"] {
            markup.set_brackets(name, Brackets::Always);
        }
        markup
    }
}

impl MarkupError {
    fn too_long() -> Self {
        Self::after("", &"the text is past the limit of 2 MiB")
    }

    fn after(before: &str, problem: &dyn std::fmt::Display) -> Self {
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Self { line, column, problem: problem.to_string() }
    }
}

fn required<'a>(argument: Option<&'a str>, form: &str) -> Result<&'a str> {
    argument.ok_or_else(|| invalid!("this code is written `{form}`"))
}

fn named<T: Clone>(table: &BTreeMap<String, T>, what: &str, name: &str) -> Result<T> {
    let unknown = || invalid!("no {what} is named `{name}`").suggesting(name, table.keys());
    table.get(&name.to_lowercase()).cloned().ok_or_else(unknown)
}

fn number(range: RangeInclusive<f32>) -> impl Fn(&Markup, &str) -> Result<f32> {
    move |_, text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| match LookAlike::find(text) {
            Some(found) => Error::Invalid(found.advice()),
            None => invalid!("`{text}` is not a number from {} to {}", range.start(), range.end()),
        })
    }
}
