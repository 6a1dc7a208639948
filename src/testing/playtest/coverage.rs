//! What a play-test has been through, and what it has missed.

use std::collections::{BTreeMap, BTreeSet};

use super::symptom::{Fault, Symptom, quoted};
use crate::probe::Words;

#[derive(Default)]
struct File {
    /// Each with the knot or event that it is in.
    texts: Option<Vec<(String, String)>>,
    shown: BTreeSet<String>,
}

/// Lines and choices of one knot or event that were never shown.
pub(super) struct Gap {
    pub part: String,
    pub texts: Vec<String>,
}

#[derive(Default)]
pub(super) struct Coverage {
    pub ticks: u64,
    /// Of game time.
    pub seconds: f64,
    pub starts: u64,
    pub screens: BTreeSet<&'static str>,
    pub languages: BTreeSet<String>,
    /// A few words of each.
    pub places: Vec<String>,
    pub goals_reached: BTreeSet<String>,
    files: BTreeMap<String, File>,
}

impl Coverage {
    pub fn note(&mut self, words: Words) {
        match words {
            Words::Used { file, list } => {
                _ = self.files.entry(file).or_default().texts.get_or_insert_with(list)
            }
            Words::Shown { file, text } => {
                _ = self.files.entry(file).or_default().shown.insert(evenly_spaced(&text))
            }
        }
    }

    pub fn text_count(&self) -> usize {
        self.files.values().flat_map(|file| &file.texts).map(Vec::len).sum()
    }

    pub fn gaps(&self) -> Vec<Gap> {
        let mut gaps: Vec<Gap> = Vec::new();
        for (name, File { texts, shown }) in &self.files {
            // A story makes one line out of several texts.
            let all = shown.iter().map(String::as_str).collect::<Vec<_>>().join("\n");
            for (part, text) in texts.iter().flatten() {
                let (part, text) = (format!("{part} of {name}"), evenly_spaced(text));
                match gaps.last_mut() {
                    _ if shown.contains(&text) || all.contains(&text) => {}
                    Some(gap) if gap.part == part => gap.texts.push(text),
                    _ => gaps.push(Gap { part, texts: vec![text] }),
                }
            }
        }
        gaps
    }
}

impl Gap {
    pub fn symptom(&self) -> Symptom {
        const MOST: usize = 5;
        let named: Vec<_> = self.texts.iter().take(MOST).map(|text| quoted(text)).collect();
        let more = self.texts.len().checked_sub(MOST + 1).map(|it| format!(" and {} more", it + 1));
        let (named, more) = (named.join(", "), more.unwrap_or_default());
        Symptom::new(
            Fault::Unreached,
            &self.part,
            format!("no route reached {named}{more}, in {}", self.part),
        )
    }
}

fn evenly_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
