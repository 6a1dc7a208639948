//! Finds the mistakes in string tables.

use std::collections::BTreeSet;

use super::language::Language;
use super::message::{self, Choice, Part};
use super::numbers::{self, Number};
use super::shape::Shaped;
use super::{Font, Markup, Phrase, Strings, TextStyle};

/// The ready-made menus have texts of their own, so only translations need these keys.
const BUILT_IN: &str = "menus.";

impl Strings {
    /// The mistakes in the tables, a line each. `font` stands for all that the game bundles.
    pub(crate) fn check(&self, markup: &Markup, font: &Font) -> Vec<String> {
        let all_keys: BTreeSet<&str> = self.keys().collect();
        let languages = self.languages();
        let mut problems = Vec::new();
        for &name in &languages {
            let language = Language::new(name);
            let mut lacking = BTreeSet::new();
            for &key in &all_keys {
                let mut report =
                    |problem: String| problems.push(format!("{name}: `{key}` {problem}"));
                let original = self.get_in(languages[0], key);
                let Some(text) = self.get_in(name, key) else {
                    // A key that the first language lacks is of a text in the code or in a story.
                    if name != languages[0] && (original.is_some() || !key.starts_with(BUILT_IN)) {
                        report("is missing".into());
                    }
                    continue;
                };
                let parts = match message::parse(text) {
                    Ok(parts) => parts,
                    Err(error) => {
                        report(format!("is broken: {error}"));
                        continue;
                    }
                };
                if let Some(Ok(original)) = original.map(message::parse) {
                    compare_arguments(&parts, &original, languages[0], &mut report);
                }
                message::walk(&parts, &mut |part| {
                    if let Part::Choice(choice) = part {
                        check_forms(choice, &language, &mut report);
                    }
                });
                match markup.parse_strict(&Phrase::from(with_every_case(&parts, &language))) {
                    Ok(mut text) => {
                        text.language = Some(language.clone());
                        let shaped = Shaped::new(text, TextStyle::default().font(font.clone()));
                        let new: String =
                            shaped.lacking.iter().filter(|&&it| lacking.insert(it)).collect();
                        if !new.is_empty() {
                            report(format!("has characters that the game's fonts lack: {new}"));
                        }
                    }
                    Err(error) => report(format!("has a broken code: {}", error.problem)),
                }
            }
        }
        problems
    }
}

/// A translation may choose by a value that the original only shows, or has no need of.
fn compare_arguments(
    parts: &[Part],
    original: &[Part],
    first: &str,
    report: &mut impl FnMut(String),
) {
    let is_shown = |part: &Part| !matches!(part, Part::Choice(_));
    let (own, given) = (names(parts, |_| true), names(original, |_| true));
    for name in names(parts, is_shown).difference(&given) {
        report(format!("shows `{{{name}}}`, which it does not in {first}"));
    }
    for name in names(original, is_shown).difference(&own) {
        report(format!("lacks `{{{name}}}`, which it shows in {first}"));
    }
}

fn names<'a>(parts: &'a [Part], test: impl Fn(&Part) -> bool) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    message::walk(parts, &mut |part| names.extend(part.name().filter(|_| test(part))));
    names
}

fn check_forms(choice: &Choice, language: &Language, report: &mut impl FnMut(String)) {
    let Some(counting) = choice.counting else { return };
    let forms = numbers::forms(language, counting);
    let name = choice.name;
    for (label, _) in choice.cases.iter().filter(|(label, _)| !label.starts_with('=')) {
        if !forms.iter().any(|form| form.eq_ignore_ascii_case(label)) {
            report(format!(
                "has a form `{label}` of `{name}`, where the language has {}",
                forms.join(", ")
            ));
        }
    }
    // French has a form for millions alone, which few games need.
    let unnamed = (0..=200).filter(|number| choice.case(&format!("={number}")).is_none());
    let numbers = unnamed.filter_map(|number| Number::parse(&number.to_string()));
    let needed: BTreeSet<_> = numbers.map(|number| number.form(language, counting)).collect();
    for form in needed.into_iter().filter(|form| choice.case(form).is_none()) {
        report(format!("lacks the form `{form}` of `{name}`"));
    }
}

/// All that a text can show, with a number that has every digit and separator.
fn with_every_case(parts: &[Part], language: &Language) -> String {
    let mut text = String::new();
    message::walk(parts, &mut |part| match part {
        Part::Text(own) => text.push_str(own),
        Part::Number(_) => {
            text.extend(Number::parse("1234567.890").map(|it| it.written_in(language)))
        }
        Part::Value(_) | Part::Choice(_) => text.push(' '),
    });
    text
}
