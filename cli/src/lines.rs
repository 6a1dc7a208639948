//! Lists a story's lines as a string table. Above each entry, a comment holds the line that it translates,
//! which is how an outdated one is known.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde_json::Value as Json;
use toml::de::{DeTable, DeValue};

#[derive(clap::Args)]
pub struct Options {
    /// The compiled story
    #[arg(value_name = "STORY.ink.json")]
    story: PathBuf,
    /// List only what this string table lacks, or translates from another text; and fail if there is any
    #[arg(value_name = "TABLE.toml")]
    table: Option<PathBuf>,
}

/// What a story has to translate.
#[derive(Default)]
struct Lines {
    by_id: BTreeMap<String, String>,
    problems: Vec<String>,
    /// The line that is being gathered, with its tags.
    text: String,
    tags: Vec<String>,
    is_in_tag: bool,
    /// In an expression, the variables and operations since its last value was shown.
    expression: Option<Vec<String>>,
    /// Where the text ended before the strings of the last expression. They are shown only in a choice.
    before_strings: Option<usize>,
}

pub fn run(Options { story, table }: &Options) -> Result<()> {
    let lines = read_story(story).with_context(|| story.display().to_string())?;
    let sources =
        table.as_ref().map(|file| read_table(file).with_context(|| file.display().to_string()));
    let sources = sources.transpose()?.unwrap_or_default();

    let mut entries: Vec<_> = lines.by_id.iter().collect();
    entries.sort_by_key(|(id, _)| numbered(id));
    let (mut missing, mut outdated, mut listing) = (0, 0, String::new());
    for (id, text) in entries {
        match sources.get(id) {
            Some(source) if source == text => continue,
            Some(source) => {
                outdated += 1;
                listing += &format!("# Outdated. It was translated from: {source}\n");
            }
            None => missing += 1,
        }
        let is_bare = id.chars().all(|sign| sign.is_ascii_alphanumeric() || "_-.".contains(sign));
        let key = if is_bare { id.clone() } else { toml::Value::from(id.as_str()).to_string() };
        listing += &format!("# {text}\n{key} = {}\n\n", toml::Value::from(text.as_str()));
    }
    std::io::stdout().write_all(listing.as_bytes())?;
    lines.problems.iter().for_each(|problem| eprintln!("warning: {problem}"));
    if table.is_some() && missing + outdated > 0 {
        bail!("{missing} missing, and {outdated} outdated");
    }
    Ok(())
}

/// Sorts `inn9` before `inn10`.
fn numbered(id: &str) -> (&str, Option<u64>) {
    let stem = id.trim_end_matches(|sign: char| sign.is_ascii_digit());
    (stem, id[stem.len()..].parse().ok())
}

fn read_text(file: &Path) -> Result<String> {
    Ok(std::fs::read_to_string(file)?.trim_start_matches('\u{feff}').into())
}

fn read_story(file: &Path) -> Result<Lines> {
    let json =
        serde_json::from_str::<Json>(&read_text(file)?).ok().filter(|json| json["root"].is_array());
    let json = json.context("this is no compiled Ink story; export it from Inky as JSON")?;
    let mut lines = Lines::default();
    lines.visit(&json["root"]);
    lines.end_line();
    Ok(lines)
}

/// The text that each entry was translated from.
fn read_table(file: &Path) -> Result<BTreeMap<String, String>> {
    let text = read_text(file)?;
    let mut sources = BTreeMap::new();
    let mut waiting = vec![(String::new(), DeTable::parse(&text)?.into_inner())];
    while let Some((prefix, table)) = waiting.pop() {
        for (key, value) in table {
            let (id, start) = (format!("{prefix}{}", key.get_ref()), key.span().start);
            if let DeValue::Table(inner) = value.into_inner() {
                waiting.push((id + ".", inner));
                continue;
            }
            let above = text[..start].rsplit('\n').nth(1).unwrap_or_default();
            sources.insert(id, above.trim().strip_prefix('#').unwrap_or_default().trim().into());
        }
    }
    Ok(sources)
}

impl Lines {
    fn visit(&mut self, item: &Json) {
        match item {
            Json::Array(items) => self.visit_container(items),
            Json::String(word) => self.visit_word(word),
            _ if !item["*"].is_null() => self.end_line(),
            _ if ["VAR=", "temp=", "x()", "f()"].iter().any(|key| !item[key].is_null()) => {
                self.drop_strings();
                self.note_operand("…");
            }
            _ => self.note_operand(item["VAR?"].as_str().unwrap_or("…")),
        }
    }

    fn visit_container(&mut self, items: &[Json]) {
        let Some((named, content)) = items.split_last() else { return };
        content.iter().for_each(|item| self.visit(item));
        for (name, child) in named.as_object().into_iter().flatten().filter(|(_, it)| it.is_array())
        {
            // The branches of a condition or a sequence may lie within a line. All else begins one.
            let is_branch =
                name == "b" || name.strip_prefix('s').is_some_and(|it| it.parse::<u32>().is_ok());
            if !is_branch {
                self.end_line();
            }
            let before = self.text.len();
            self.visit(child);
            if !is_branch {
                self.end_line();
            } else if self.text.get(before..).is_some_and(|added| !added.trim().is_empty()) {
                self.text.insert(before, '{');
                self.text += "|…}";
            }
        }
    }

    fn visit_word(&mut self, word: &str) {
        match word {
            "\n" => self.end_line(),
            "#" => {
                self.is_in_tag = true;
                self.tags.push(String::new());
            }
            "/#" => self.is_in_tag = false,
            "ev" => self.expression = Some(Vec::new()),
            "/ev" => self.expression = None,
            "str" => _ = self.before_strings.get_or_insert(self.text.len()),
            "out" => {
                let operands = self.expression.replace(Vec::new()).unwrap_or_default();
                self.write(&format!("{{{}}}", if let [name] = &operands[..] { name } else { "…" }));
            }
            "/str" | "<>" | "nop" => {}
            _ => match word.strip_prefix('^') {
                Some(text) => self.write(text),
                None => {
                    self.drop_strings();
                    self.note_operand("…");
                }
            },
        }
    }

    /// They have turned out to be operands.
    fn drop_strings(&mut self) {
        if let Some(end) = self
            .before_strings
            .take()
            .filter(|&end| self.tags.is_empty() && self.text.is_char_boundary(end))
        {
            self.text.truncate(end);
        }
    }

    fn note_operand(&mut self, operand: &str) {
        if let Some(operands) = &mut self.expression {
            operands.push(operand.into());
        }
    }

    fn write(&mut self, text: &str) {
        match self.tags.last_mut().filter(|_| self.is_in_tag) {
            Some(tag) => *tag += text,
            None => self.text += text,
        }
    }

    fn end_line(&mut self) {
        self.before_strings = None;
        let text = std::mem::take(&mut self.text).split_whitespace().collect::<Vec<_>>().join(" ");
        // Tags on a line of their own are the next line's.
        if text.is_empty() {
            return;
        }
        let tags = std::mem::take(&mut self.tags);
        let tag = |wanted: &str| {
            let mut tags = tags.iter().filter_map(|tag| tag.split_once([':', '：']));
            tags.rfind(|(name, _)| name.trim().eq_ignore_ascii_case(wanted))
                .map(|(_, value)| value.trim())
        };
        if let Some(name) = tag("speaker").filter(|name| !name.contains('{')) {
            self.by_id.insert(format!("speakers.{name}"), name.into());
        }
        match tag("id").map(|id| (id, self.by_id.insert(id.into(), text.clone()))) {
            Some((id, Some(other))) if other != text => {
                self.problems.push(format!("two lines have the id `{id}`"))
            }
            Some((id, _)) if text.contains("…}") => {
                self.problems.push(format!(
                    "`{id}` has logic in it; a translation can hold only `{{variable}}`"
                ));
            }
            Some(_) => {}
            None => self.problems.push(format!("this has no `# id:` tag: {text}")),
        }
    }
}
