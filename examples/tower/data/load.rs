//! Reads a tower's folder, going on past a mistake so that all of them are reported.

use std::collections::BTreeMap;
use std::path::Path;

use proscenium::events::{Events, Report};
use proscenium::prelude::*;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, ValueDeserializer};

use super::floor::tiles;
use super::{Block, Floor, FloorSettings, FloorState, Monster, Rules, Tower, check, table_of};
use crate::rules::{OwnCommand, vocabulary};

const MAX_SIDE: u32 = 256;

/// The files read so far, and what is wrong with them.
pub(super) struct Loader<'a> {
    pub assets: &'a Assets,
    pub folder: &'a Path,
    pub texts: BTreeMap<String, String>,
    /// Each file of events, with its floor's id if it has one.
    pub reports: Vec<(String, Option<String>, Report)>,
    /// Each with its file and line.
    pub problems: Vec<(String, usize, String)>,
    /// Ids whose tables have a mistake, and so need no second complaint wherever they are used.
    pub broken: Vec<String>,
}

impl Tower {
    /// # Errors
    /// Every problem found, one to a line, as `FILE:LINE: what`.
    pub fn load(assets: &Assets, folder: &Path) -> Result<Self> {
        let (texts, reports, problems, broken) = Default::default();
        let mut loader = Loader { assets, folder, texts, reports, problems, broken };
        let tower = loader.tower();
        tower.iter().for_each(|tower| check::check(tower, &mut loader));
        loader.problems.sort();
        loader.problems.dedup();
        let describe = |(file, line, what): &(String, _, _)| {
            format!("{}:{line}: {what}", folder.join(file).display())
        };
        let problems: Vec<_> = loader.problems.iter().map(describe).collect();
        tower.filter(|_| problems.is_empty()).ok_or_else(|| Error::other(problems.join("\n")))
    }
}

pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

impl Loader<'_> {
    fn tower(&mut self) -> Option<Tower> {
        let (rules, events): (Rules, _) = self.with_events("tower.toml", None)?;
        let blocks = self.table("blocks.toml");
        let (items, monsters, shops) =
            (self.table("items.toml"), self.table("monsters.toml"), self.table("shops.toml"));
        // Without one of these, every use of what it holds would be blamed too.
        let (blocks, items, shops) = (blocks?, items?, shops?);
        let mut monsters: BTreeMap<String, Monster> = monsters?;
        monsters.iter_mut().for_each(|(id, monster)| monster.id.clone_from(id));
        let library = self.asset("library.toml")?;
        let mut floors = Vec::new();
        for id in &rules.floors {
            match self.floor(id, floors.len(), &blocks) {
                Some(floor) => floors.push(floor),
                None => self.broken.push(id.clone()),
            }
        }
        let floor_indices = floors.iter().map(|floor| (floor.id.clone(), floor.index)).collect();
        let folder = self.folder.into();
        let (texts, strings) = Default::default();
        let mut tower = Tower {
            folder,
            rules,
            events,
            blocks,
            items,
            monsters,
            shops,
            floors,
            library,
            texts,
            strings,
            floor_indices,
        };
        self.add_texts(&mut tower);
        Some(tower)
    }

    fn add_texts(&mut self, tower: &mut Tower) -> Option<()> {
        let in_place = self.noting("tower.toml", table_of(&tower.texts_in_place()))?;
        for (index, language) in tower.rules.languages.iter().enumerate() {
            let file = format!("lang/{language}.toml");
            // A tower whose title is written in place needs no file for its own language.
            let is_needed = index > 0 || tower.rules.title.is_none();
            let is_there = || self.assets.read(self.folder.join(&file), |_| Ok(())).is_ok();
            if index == 0 && is_needed && !is_there() {
                let what = format!("the tower needs a `title`, here or in {file}");
                self.problems.push(("tower.toml".into(), 1, what));
                continue;
            }
            let own = (is_needed || is_there()).then(|| self.asset(&file)).flatten();
            if own.is_some() || !is_needed {
                let is_used = own.is_none() || in_place.keys().next().is_some();
                let tables = is_used.then(|| in_place.clone()).into_iter().chain(own);
                tower.texts.extend(tables.map(|table| (language.clone(), table)));
            }
        }
        tower
            .texts
            .iter()
            .for_each(|(language, table)| _ = tower.strings.add(language, table.clone()));
        Some(())
    }

    fn floor(&mut self, id: &str, index: usize, blocks: &BTreeMap<String, Block>) -> Option<Floor> {
        let read: Option<(FloorSettings, _)> =
            self.with_events(&format!("floors/{id}.toml"), Some(id));
        let file = format!("maps/{id}.toml");
        self.text(&file)?;
        let map: Map = self.asset(&file)?;
        let side = map.bounds().size().x / map.area.size.x as f32;
        let is_fit = map.grid == Grid::orthogonal((side, side))
            && map.area.first == IVec2::ZERO
            && map.area.size.max_element() <= MAX_SIDE;
        let (Some(ground), Some(things), true) =
            (tiles(&map, "ground").cloned(), tiles(&map, "things"), is_fit)
        else {
            let needs = match ["ground", "things"]
                .into_iter()
                .find(|name| tiles(&map, name).is_none())
            {
                Some(name) => format!("a floor needs a tile layer named `{name}`"),
                None => format!("a floor needs square tiles, from 0 to at most {MAX_SIDE} a side"),
            };
            self.problems.push((file, 1, needs));
            return None;
        };
        let (mut start, mut stairs) = (FloorState::default(), [None; 2]);
        for (cell, id) in
            map.area.cells().filter_map(|cell| Some((cell, things.get(cell)?.art.id())))
        {
            start.set_thing(cell, id);
            blocks
                .get(id)
                .and_then(|block| block.stairs)
                .into_iter()
                .for_each(|way| stairs[way as usize] = Some(cell));
        }
        let (settings, events) = read?;
        settings.stowed.iter().for_each(|&cell| start.stow(cell));
        let stairs = [settings.up.or(stairs[0]), settings.down.or(stairs[1])];
        Some(Floor {
            id: id.into(),
            index,
            key: format!("floor/{id}"),
            settings,
            events,
            map,
            start,
            stairs,
            ground,
        })
    }

    fn with_events<T: DeserializeOwned + Default>(
        &mut self,
        file: &str,
        floor: Option<&str>,
    ) -> Option<(T, Events<OwnCommand>)> {
        let text = self.text(file)?;
        let (events, report) = vocabulary().read(file, &text);
        self.problems
            .extend(report.problems.iter().map(|(line, what)| (file.into(), *line, what.clone())));
        self.reports.push((file.into(), floor.map(Into::into), report));
        let settings = toml::from_str(&text)
            .inspect_err(|error| self.toml_problem(file, &text, 0, error))
            .ok();
        Some((settings.or_else(|| floor.map(|_| T::default()))?, events))
    }

    /// A file of tables by id. Each is read on its own, so that one mistake hides no other.
    fn table<T: DeserializeOwned>(&mut self, file: &str) -> Option<BTreeMap<String, T>> {
        let text = self.text(file)?;
        let top = DeTable::parse(&text).map(|top| top.into_inner()).unwrap_or_default();
        let entries = top.into_iter().filter(|(id, _)| id.get_ref() != "version").filter_map(
            |(id, table)| {
                let value = T::deserialize(ValueDeserializer::from(table)).inspect_err(|error| {
                    self.toml_problem(file, &text, id.span().start, error);
                    self.broken.push(id.get_ref().to_string());
                });
                Some((id.into_inner().into_owned(), value.ok()?))
            },
        );
        Some(entries.collect())
    }

    /// The text of a file, if it is TOML of a version that we read.
    fn text(&mut self, file: &str) -> Option<String> {
        let newest = match file {
            "tower.toml" => Rules::NEWEST_VERSION,
            _ if file.starts_with("maps/") => 2,
            _ => 1,
        };
        let text = self.assets.read(self.folder.join(file), |file| {
            file.parse_versioned::<serde::de::IgnoredAny>(newest)?;
            Ok(file.text()?.into_owned())
        });
        self.noting(file, text).inspect(|text| _ = self.texts.insert(file.into(), text.clone()))
    }

    fn asset<A: proscenium::assets::Asset>(&mut self, file: &str) -> Option<A> {
        self.noting(file, self.assets.load(self.folder.join(file)))
    }

    fn noting<T>(&mut self, file: &str, outcome: Result<T>) -> Option<T> {
        let cause = match outcome {
            Ok(value) => return Some(value),
            Err(Error::File { cause, .. }) => cause.to_string(),
            Err(error) => error.to_string(),
        };
        // The library's errors say their line in words, or else quote the id that they are about.
        let line =
            cause.split("line ").nth(1).and_then(|it| it.split([',', ':']).next()?.parse().ok());
        let complaint = cause.split("; did you mean").next().unwrap_or_default();
        let id = complaint.rsplit('`').nth(1).unwrap_or_default();
        let line = line.unwrap_or_else(|| self.line_of(file, id));
        let what = cause.lines().last().unwrap_or_default();
        let what = what.strip_prefix(&format!("line {line}, ")).unwrap_or(what);
        self.problems.push((file.into(), line, what.into()));
        None
    }

    fn toml_problem(&mut self, file: &str, text: &str, start: usize, error: &toml::de::Error) {
        let line = line_at(text, error.span().map_or(start, |span| span.start));
        // Serde quotes an unknown key first, and then those that it expected.
        let mut quoted = error.message().split('`').skip(1).step_by(2);
        let unknown = quoted.next().filter(|_| error.message().starts_with("unknown"));
        let problem = Error::other(error.message()).suggesting(unknown.unwrap_or_default(), quoted);
        self.problems.push((file.into(), line, problem.to_string()));
    }

    /// The first line of a file that has a word, outside comments.
    pub fn line_of(&self, file: &str, word: &str) -> usize {
        self.lines_with(file, word).next().unwrap_or(1)
    }

    pub fn lines_with(&self, file: &str, word: &str) -> impl Iterator<Item = usize> {
        let lines = (1..).zip(self.texts.get(file).into_iter().flat_map(|text| text.lines()));
        let has_it = move |line: &str| {
            let is_letter = |it: char| it.is_alphanumeric() || it == '_';
            let stands_alone = |at| {
                !line[..at].ends_with(is_letter) && !line[at + word.len()..].starts_with(is_letter)
            };
            !word.is_empty() && line.match_indices(word).any(|(at, _)| stands_alone(at))
        };
        lines
            .filter(move |(_, line)| !line.trim_start().starts_with("# ") && has_it(line))
            .map(|(number, _)| number)
    }
}
