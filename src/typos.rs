//! Says what was probably meant: the nearest known name, or the plain character for a look-alike.

use std::fmt;

const ASKING: &str = "; did you mean `";
/// Longer names are not typed by hand, and comparing them takes time that grows with their square.
const MAX_NAME_BYTES: usize = 256;

/// The end of a message that suggests the nearest of `known`. It is empty if none is near.
pub(crate) fn suggestion(name: &str, known: impl IntoIterator<Item: AsRef<str>>) -> String {
    nearest(name, known).map(|nearest| format!("{ASKING}{nearest}`?")).unwrap_or_default()
}

/// The one of `known` that takes the fewest slips to become `name`, up to one in three letters.
pub(crate) fn nearest(name: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Option<String> {
    let mut search = Search::new(name);
    for candidate in known {
        search.consider(candidate.as_ref());
    }
    search.best.map(|(_, nearest)| nearest)
}

/// The work of [`nearest`], which is not generic, so that a program holds one copy of it.
struct Search<'a> {
    name: &'a str,
    folded: String,
    length: usize,
    /// With its distance.
    best: Option<(usize, String)>,
}

impl<'a> Search<'a> {
    fn new(name: &'a str) -> Self {
        Self { name, folded: folded(name), length: name.chars().count(), best: None }
    }

    fn consider(&mut self, candidate: &str) {
        let allowed = (self.length / 3).max(1);
        // A missing name is often no mistake, so most candidates must be passed over quickly.
        let is_too_far = candidate.chars().count().abs_diff(self.length) > allowed;
        if is_too_far || candidate == self.name || candidate.len() > MAX_NAME_BYTES {
            return;
        }
        let distance = strsim::osa_distance(&self.folded, &folded(candidate));
        let shares_something = distance < self.length;
        let is_best = self.best.as_ref().is_none_or(|(least, _)| distance < *least);
        if distance <= allowed && shares_something && is_best {
            self.best = Some((distance, candidate.into()));
        }
    }
}

fn folded(text: &str) -> String {
    let plain = text.chars().map(|it| plain_twin(it).unwrap_or(it));
    plain.flat_map(char::to_lowercase).collect()
}

/// Adds a suggestion to serde's message about an unknown field or variant, and leaves others alone.
///
/// Serde lists what it expected, except for a struct with a flattened field: hence `also_known`.
pub(crate) fn with_suggestion(message: impl fmt::Display, also_known: &[&str]) -> String {
    let message = message.to_string();
    let start = ["unknown field `", "unknown variant `"].iter().find_map(|it| message.rfind(it));
    let Some(start) = start.filter(|_| !message.contains(ASKING)) else { return message };
    let end = message[start..].find('\n').map_or(message.len(), |length| start + length);
    let mut quoted = message[start..end].split('`').skip(1).step_by(2);
    let name = quoted.next().unwrap_or_default();
    let mut known: Vec<&str> = quoted.collect();
    if known.is_empty() {
        known.extend(also_known);
    }
    format!("{}{}{}", &message[..end], suggestion(name, known), &message[end..])
}

/// A parser's message about TOML or JSON, or a better one if the text shows what went wrong.
pub(crate) fn explain(text: &str, message: impl fmt::Display) -> String {
    if let Some(found) = LookAlike::find(text) {
        return found.to_string();
    }
    let message = with_suggestion(message, &[]);
    let is_about_an_escape =
        ["invalid escape", "missing escaped value"].map(|it| message.contains(it));
    if is_about_an_escape.contains(&true) {
        return format!(
            r"{}; between double quotes, write `\\` for a backslash",
            message.trim_end()
        );
    }
    message
}

/// A character that an input method or a word processor put in place of a plain one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LookAlike {
    pub line: usize,
    pub column: usize,
    found: char,
}

impl LookAlike {
    /// `None` if the character is no look-alike.
    pub fn new(found: char, line: usize, column: usize) -> Option<Self> {
        (plain_twin(found).is_some() || is_invisible(found)).then_some(Self { line, column, found })
    }

    /// The first one that breaks some TOML, JSON or expression. All three are plain ASCII outside
    /// their strings and comments, and a parser often blames another place, or another cause.
    pub fn find(text: &str) -> Option<Self> {
        let offset = first_stray(text)?;
        let before = &text[..offset];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
        Self::new(text[offset..].chars().next()?, line, column)
    }

    /// What it is, and what to type.
    pub fn advice(self) -> String {
        let found = self.found;
        let code = format!("U+{:04X}", u32::from(found));
        match (found, plain_twin(found)) {
            (_, None) => format!("there is an invisible character here ({code}); delete it"),
            ('\u{3000}', _) => {
                format!("there is a full-width space here ({code}); type a plain space")
            }
            ('\u{a0}' | '\u{202f}', _) => {
                format!("there is a no-break space here ({code}); type a plain space")
            }
            (_, Some(' ')) => {
                format!("there is an unusual space here ({code}); type a plain space")
            }
            ('“' | '”' | '„' | '‘' | '’', Some(plain)) => {
                format!("`{found}` ({code}) is a curly quote; type `{plain}`")
            }
            ('\u{3001}'.., Some(plain)) => {
                format!("`{found}` ({code}) is full-width; type `{plain}`")
            }
            (_, Some(plain)) => format!("`{found}` ({code}) is a look-alike; type `{plain}`"),
        }
    }
}

impl fmt::Display for LookAlike {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.advice())
    }
}

/// Where the first character beyond ASCII stands outside strings and comments. For a string that is
/// never closed, where a look-alike of its closing quote stands.
fn first_stray(text: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += text[at..].find(|it: char| !it.is_ascii() || "\"'#".contains(it))?;
        let rest = &text[at..];
        let line = || &rest[..rest.find('\n').unwrap_or(rest.len())];
        if rest.starts_with('#') {
            at += line().len();
            continue;
        }
        let quotes = [r#"""""#, "'''", "\"", "'"];
        let Some(quote) = quotes.into_iter().find(|quote| rest.starts_with(quote)) else {
            return Some(at);
        };
        let Some(length) = string_length(rest, quote) else {
            let plain = quote.chars().next();
            return line().rfind(|it| plain_twin(it) == plain).map(|offset| at + offset);
        };
        let (string, after) = rest.split_at(length);
        // In `"a”: "b"`, the quote that seems to close the first string opens the second.
        let ends_oddly = after.starts_with(|it: char| !it.is_ascii() || it.is_alphanumeric());
        let twin = string.find(|it| plain_twin(it) == quote.chars().next());
        let is_followed_by_twin = after.starts_with(|it| plain_twin(it).is_some());
        if let (true, false, Some(offset)) = (ends_oddly, is_followed_by_twin, twin) {
            return Some(at + offset);
        }
        at += length;
    }
}

/// The length, with both its quotes, of the string that `text` starts with.
fn string_length(text: &str, quote: &str) -> Option<usize> {
    let (bytes, mark) = (text.as_bytes(), quote.as_bytes()[0]);
    let mut at = quote.len();
    loop {
        match *bytes.get(at)? {
            b'\\' if mark == b'"' => at += 2,
            b'\n' if quote.len() == 1 => return None,
            _ if bytes[at..].starts_with(quote.as_bytes()) => break,
            _ => at += 1,
        }
    }
    // A string of several lines may itself end in quotes.
    let run = bytes[at..].iter().take_while(|&&it| it == mark).count();
    Some(at + if quote.len() == 1 { 1 } else { run })
}

fn plain_twin(found: char) -> Option<char> {
    match found {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(found) - 0xfee0),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => Some(' '),
        '“' | '”' | '„' | '「' | '」' | '«' | '»' => Some('"'),
        '‘' | '’' => Some('\''),
        '、' => Some(','),
        '。' => Some('.'),
        '【' => Some('['),
        '】' => Some(']'),
        '《' => Some('<'),
        '》' => Some('>'),
        '‐'..='—' | '−' => Some('-'),
        '×' => Some('*'),
        _ => None,
    }
}

fn is_invisible(found: char) -> bool {
    matches!(found, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}
