//! What a player can do, and routes: lists of that as text.

use std::fmt;
use std::str::FromStr;

use proscenium::prelude::*;

use crate::data::Tower;

pub const WAYS: [(&str, IVec2); 4] =
    [("up", IVec2::NEG_Y), ("down", IVec2::Y), ("left", IVec2::NEG_X), ("right", IVec2::X)];
/// One line may repeat a step this often.
const MAX_REPEATS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Walks, or bumps into what is there.
    Step(IVec2),
    Face(IVec2),
    /// Takes the item ahead without moving.
    Take,
    /// Moves at once to a cell that can be reached with nothing happening.
    Go(IVec2),
    Use(String),
    Equip(String),
    Unequip(String),
    KeepOutfit(u8),
    WearOutfit(u8),
    Fly(String),
    Buy(String, usize),
    /// Goes to a shop that an event runs.
    Visit(String),
    Choose(usize),
}

impl Command {
    /// With its id spelt as the tower does, since a route may be typed in any letter case.
    pub fn spelt_for(mut self, tower: &Tower) -> Self {
        match &mut self {
            Self::Use(id) | Self::Equip(id) | Self::Unequip(id) => respell(id, tower.items.keys()),
            Self::Fly(id) => respell(id, &tower.rules.floors),
            Self::Buy(id, _) | Self::Visit(id) => respell(id, tower.shops.keys()),
            _ => {}
        }
        self
    }
}

pub(super) fn respell<'a>(id: &mut String, known: impl IntoIterator<Item = &'a String>) {
    let alike = known.into_iter().filter(|it| it.to_lowercase() == id.to_lowercase());
    if let Some(best) = alike.max_by_key(|it| *it == id).cloned() {
        *id = best;
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = |way: &IVec2| WAYS.iter().find(|it| it.1 == *way).map_or("down", |it| it.0);
        match self {
            Self::Step(way) => write!(f, "step {}", name(way)),
            Self::Face(way) => write!(f, "face {}", name(way)),
            Self::Take => write!(f, "take"),
            Self::Go(cell) => write!(f, "go {} {}", cell.x, cell.y),
            Self::Use(item) => write!(f, "use {item}"),
            Self::Equip(item) => write!(f, "equip {item}"),
            Self::Unequip(item) => write!(f, "unequip {item}"),
            Self::KeepOutfit(number) => write!(f, "keep {number}"),
            Self::WearOutfit(number) => write!(f, "wear {number}"),
            Self::Fly(floor) => write!(f, "fly {floor}"),
            Self::Buy(shop, offer) => write!(f, "buy {shop} {offer}"),
            Self::Visit(shop) => write!(f, "visit {shop}"),
            Self::Choose(choice) => write!(f, "choose {choice}"),
        }
    }
}

impl FromStr for Command {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let line = with_small_verb(line);
        let way =
            |word: &str| WAYS.iter().find(|it| it.0.eq_ignore_ascii_case(word)).map(|it| it.1);
        let command = || {
            Some(match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["step", word] => Self::Step(way(word)?),
                ["face", word] => Self::Face(way(word)?),
                ["take"] => Self::Take,
                ["go", x, y] => Self::Go(ivec2(x.parse().ok()?, y.parse().ok()?)),
                ["use", item] => Self::Use(item.into()),
                ["equip", item] => Self::Equip(item.into()),
                ["unequip", item] => Self::Unequip(item.into()),
                ["keep", number] => Self::KeepOutfit(number.parse().ok()?),
                ["wear", number] => Self::WearOutfit(number.parse().ok()?),
                ["fly", floor] => Self::Fly(floor.into()),
                ["buy", shop, offer] => Self::Buy(shop.into(), offer.parse().ok()?),
                ["visit", shop] => Self::Visit(shop.into()),
                ["choose", choice] => Self::Choose(choice.parse().ok()?),
                _ => return None,
            })
        };
        command().ok_or_else(|| Error::other(format!("`{line}` is not a command")))
    }
}

fn with_small_verb(line: &str) -> String {
    let line = line.trim();
    let (verb, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
    verb.to_lowercase() + rest
}

/// A whole play-through.
#[derive(Clone, Default)]
pub struct Route {
    /// Empty for the tower's first.
    pub difficulty: String,
    /// Each with its line in the file, if it came from one.
    pub commands: Vec<(usize, Command)>,
}

impl Route {
    /// Whether a file's name says that it is one.
    pub fn is_named(path: impl AsRef<std::path::Path>) -> bool {
        path.as_ref().extension().is_some_and(|it| it.eq_ignore_ascii_case("route"))
    }

    pub fn read(path: &std::path::Path) -> Result<Self> {
        Assets::new().read(path, |file| file.text()?.parse())
    }

    /// It is an error if some command cannot be done.
    pub fn check(&self, tower: &Tower) -> Result<()> {
        let (history, pending) = &mut Default::default();
        super::Game { tower, history, pending }.play(self)
    }
}

impl FromStr for Route {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut route = Self::default();
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            let line = with_small_verb(line.split('#').next().unwrap_or_default());
            let (line, times) = match line.split_whitespace().collect::<Vec<_>>()[..] {
                [] => continue,
                ["difficulty", id] => {
                    route.difficulty = id.into();
                    continue;
                }
                ["step", way, times] => (format!("step {way}"), times.parse().ok()),
                _ => (line.trim().into(), Some(1)),
            };
            let blame = |cause: String| Error::other(format!("line {number}: {cause}"));
            let command: Command = line.parse().map_err(|error: Error| blame(error.to_string()))?;
            let times = times.filter(|times| (1..=MAX_REPEATS).contains(times));
            let times =
                times.ok_or_else(|| blame(format!("a step repeats 1 to {MAX_REPEATS} times")))?;
            route.commands.extend(std::iter::repeat_n((number, command), times));
        }
        Ok(route)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.difficulty.is_empty() {
            writeln!(f, "difficulty {}", self.difficulty)?;
        }
        self.commands.iter().try_for_each(|(_, command)| writeln!(f, "{command}"))
    }
}
