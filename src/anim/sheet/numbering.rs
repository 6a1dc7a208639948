//! Finds the frames of Aseprite's tags in a sheet.
//!
//! A tag counts the frames of its sprite, while a sheet may hold only some of those, or the frames
//! of several sprites. Only the frames' names tell, such as `hero 4.aseprite`.

use std::collections::{BTreeMap, VecDeque};
use std::ops::{Range, RangeInclusive};

use crate::ordered;

/// A tag's name, and the frames of its sprite that it covers.
pub(super) type Span<'a> = (&'a str, RangeInclusive<usize>);

/// Frames in a row whose names differ only in a rising number.
struct Run<'a> {
    stem: &'a str,
    frames: Range<usize>,
}

/// Where each tag's frames are.
pub(super) struct Numbering<'a> {
    /// For each frame of the sheet, its number in its sprite.
    numbers: Vec<usize>,
    /// For each tag, the part of the sheet that holds its sprite.
    homes: Vec<Home<'a>>,
    /// The sheet holds several sprites, and nothing tells whose each tag is.
    pub is_a_guess: bool,
}

#[derive(Clone)]
struct Home<'a> {
    frames: Range<usize>,
    /// The sprite's name, in a sheet of several.
    title: Option<&'a str>,
    /// The frames are named after the tag, so they are its own whatever their numbers.
    is_all_of_it: bool,
}

impl<'a> Numbering<'a> {
    pub fn new(names: &[&'a str], tags: &[Span]) -> Self {
        let parts: Option<Vec<_>> = names.iter().map(|name| split(name)).collect();
        let (stems, numbers): (Vec<_>, Vec<_>) = parts.unwrap_or_default().into_iter().unzip();
        let runs = runs(&stems, &numbers);
        if let Some(homes) = find_homes(&runs, &numbers, tags) {
            return Self { numbers, homes, is_a_guess: false };
        }
        let has_several_titles = runs.iter().any(|run| run.title() != runs[0].title());
        Self {
            numbers: (0..names.len()).collect(),
            homes: vec![Home::new(0..names.len()); tags.len()],
            is_a_guess: has_several_titles
                && !tags.is_empty()
                && names.iter().all(|it| is_aseprite(it)),
        }
    }

    /// The number in its sprite of a frame of the sheet.
    pub fn in_sprite(&self, frame: usize) -> usize {
        self.numbers.get(frame).copied().unwrap_or(frame)
    }

    /// The frames that the sheet has of a tag.
    pub fn frames_of(&self, tag: usize, span: &RangeInclusive<usize>) -> Range<usize> {
        let home = &self.homes[tag];
        if home.is_all_of_it {
            return home.frames.clone();
        }
        let numbers = &self.numbers[home.frames.clone()];
        let first = numbers.partition_point(|number| number < span.start());
        let end = numbers.partition_point(|number| number <= span.end());
        home.frames.start + first..home.frames.start + end.max(first)
    }

    /// The name of a tag's sprite, in a sheet of several.
    pub fn title_of(&self, tag: usize) -> Option<&'a str> {
        self.homes[tag].title
    }
}

impl Home<'_> {
    fn new(frames: Range<usize>) -> Self {
        Self { frames, title: None, is_all_of_it: false }
    }
}

impl<'a> Run<'a> {
    /// Without the ` (layer)` and ` #tag` of a sheet that is split by those.
    fn title(&self) -> &'a str {
        let untagged = self.stem.split(" #").next().unwrap_or(self.stem);
        untagged.split(" (").next().unwrap_or(untagged)
    }

    fn reaches(&self, numbers: &[usize], (_, span): &Span) -> bool {
        numbers[self.frames.end - 1] >= *span.end()
    }

    fn home(&self) -> Home<'a> {
        Home { title: Some(self.title()), ..Home::new(self.frames.clone()) }
    }
}

/// `None` where the names give no reason to think that sheet and sprite count differently.
fn find_homes<'a>(runs: &[Run<'a>], numbers: &[usize], tags: &[Span]) -> Option<Vec<Home<'a>>> {
    let first = runs.first()?;
    let all_fit_the_sheet = tags.iter().all(|(_, span)| *span.end() < numbers.len());
    let counts_the_sheet = runs.len() > 1 && numbers.iter().copied().eq(0..numbers.len());
    if tags.is_empty() || (all_fit_the_sheet && counts_the_sheet) {
        return None;
    }
    if runs.iter().any(|run| run.stem.contains(" #")) {
        return by_tag_names(runs, tags);
    }
    if runs.iter().any(|run| run.title() != first.title()) {
        return by_titles(runs, numbers, tags).or_else(|| by_order(runs, numbers, tags));
    }
    // Further runs of one sprite are its other layers if they start alike, and past its first frames.
    let are_layers =
        numbers[0] > 1 && runs.iter().all(|run| numbers[run.frames.start] == numbers[0]);
    let is_by_name =
        (runs.len() == 1 || are_layers) && counts_by_name(&numbers[first.frames.clone()], tags);
    is_by_name.then(|| vec![Home::new(first.frames.clone()); tags.len()])
}

fn is_aseprite(name: &str) -> bool {
    name.ends_with(".aseprite") || name.ends_with(".ase")
}

/// `hero 4.aseprite` gives `hero` and 4. A sprite of one frame has no number in its name.
fn split(name: &str) -> Option<(&str, usize)> {
    let is_digit = |it: char| it.is_ascii_digit();
    let bare = match name.rsplit_once('.') {
        Some((bare, extension)) if !extension.ends_with(is_digit) => bare,
        _ => name,
    };
    let stem = bare.trim_end_matches(is_digit);
    let number = bare[stem.len()..].parse().ok().or(is_aseprite(name).then_some(0))?;
    Some((stem.trim_end_matches([' ', '_', '-']), number))
}

fn runs<'a>(stems: &[&'a str], numbers: &[usize]) -> Vec<Run<'a>> {
    let mut runs: Vec<Run> = Vec::new();
    for (index, &stem) in stems.iter().enumerate() {
        match runs.last_mut() {
            Some(run) if run.stem == stem && numbers[index - 1] < numbers[index] => {
                run.frames.end += 1
            }
            _ => runs.push(Run { stem, frames: index..index + 1 }),
        }
    }
    runs
}

/// Whether the numbers in one sprite's names are what its tags count. People also number from 1.
fn counts_by_name(numbers: &[usize], tags: &[Span]) -> bool {
    let all_fit_the_sheet = tags.iter().all(|(_, span)| *span.end() < numbers.len());
    let counts_from_one = numbers.iter().copied().eq(1..=numbers.len());
    let has = |number| numbers.binary_search(number).is_ok();
    let has_a_tag = tags.iter().any(|(_, span)| has(span.start()) && has(span.end()));
    let has_gaps = numbers.windows(2).any(|pair| pair[1] - pair[0] > 1);
    !all_fit_the_sheet || (has_a_tag && !counts_from_one && !has_gaps)
}

/// A sheet split by tags names its frames like `hero #run 0.aseprite`.
fn by_tag_names<'a>(runs: &[Run<'a>], tags: &[Span]) -> Option<Vec<Home<'a>>> {
    let mut by_name: BTreeMap<_, VecDeque<&Run>> = BTreeMap::new();
    for run in runs {
        let Some((_, name)) = run.stem.split_once(" #") else { continue };
        let namesakes = by_name.entry(name).or_default();
        // Another run of the same sprite is another layer.
        if namesakes.back().is_none_or(|last| last.title() != run.title()) {
            namesakes.push_back(run);
        }
    }
    if !tags.iter().any(|(name, _)| by_name.contains_key(name)) {
        return None;
    }
    let home = |(name, _): &Span| match by_name.get_mut(*name).and_then(VecDeque::pop_front) {
        Some(run) => Home { is_all_of_it: true, ..run.home() },
        None => Home::new(0..0),
    };
    Some(tags.iter().map(home).collect())
}

/// Aseprite can start each tag's name with its sprite's.
fn by_titles<'a>(runs: &[Run<'a>], numbers: &[usize], tags: &[Span]) -> Option<Vec<Home<'a>>> {
    let by_title = ordered::map_of(runs.iter().rev().map(|run| (run.title(), run)));
    let home = |tag: &Span| {
        let ends = tag.0.match_indices([' ', '_', '-', '/', ':', '.']).map(|(at, _)| at);
        let run = ends.rev().find_map(|end| by_title.get(&tag.0[..end]))?;
        run.reaches(numbers, tag).then(|| run.home())
    };
    tags.iter().map(home).collect()
}

/// Each sprite's tags are listed by their first frames, the longer first. Where that order starts
/// over, the next sprite's begin.
fn by_order<'a>(runs: &[Run<'a>], numbers: &[usize], tags: &[Span]) -> Option<Vec<Home<'a>>> {
    let mut sprites: Vec<&Run> = runs.iter().collect();
    sprites.dedup_by_key(|run| run.title());
    let rank = |(_, span): &Span| (*span.start(), std::cmp::Reverse(*span.end()));
    let groups: Vec<_> = tags.chunk_by(|a, b| rank(a) < rank(b)).collect();
    if groups.len() != sprites.len() {
        return None;
    }
    let pairs = groups.into_iter().zip(sprites);
    let pairs = pairs.flat_map(|(group, run)| group.iter().map(move |tag| (tag, run)));
    pairs.map(|(tag, run)| run.reaches(numbers, tag).then(|| run.home())).collect()
}
