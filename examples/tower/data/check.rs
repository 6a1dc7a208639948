//! Checks that all of a tower's files agree: every id exists, and every stair leads somewhere.

use std::collections::BTreeSet;
use std::path::PathBuf;

use proscenium::assets::Asset;
use proscenium::events::Mention;
use proscenium::prelude::*;

use super::load::Loader;
use super::{Amounts, Floor, HP_CAP, Monster, Stairs, Stat, Tower, looks_like_key};
use crate::rules::VARIABLES;

/// The rows of `interface/effects.png`.
pub const ANIMATIONS: [&str; 6] = ["slash", "sparkle", "smoke", "blast", "frost", "light"];
const MUSIC: [&str; 5] = ["title", "cellar", "frost", "forge", "boss"];
pub const SOUNDS: [&str; 20] = [
    "step", "door", "item", "key", "gem", "potion", "hit", "hurt", "stairs", "coin", "level",
    "magic", "blast", "rumble", "roar", "refuse", "select", "undo", "win", "lose",
];

struct Checker<'a, 'b> {
    tower: &'a Tower,
    loader: &'a mut Loader<'b>,
    set_variables: BTreeSet<String>,
}

pub(super) fn check(tower: &Tower, loader: &mut Loader) {
    let reports = std::mem::take(&mut loader.reports);
    let mentions = reports.iter().flat_map(|(.., report)| &report.mentions);
    let set_variables = mentions.filter(|it| it.kind == "set").map(|it| it.name.clone()).collect();
    let mut checker = Checker { tower, loader, set_variables };
    for (file, floor, report) in &reports {
        for Mention { line, kind, name, .. } in &report.mentions {
            // The tower's own events may address the actors of any floor.
            if *kind != "actor" || floor.is_some() {
                checker.expect(file, Some(*line), kind, name);
            }
        }
        for (line, other, cell) in &report.cells {
            let floor = other.as_ref().or(floor.as_ref()).and_then(|id| tower.floor(id).ok());
            if let Some(floor) = floor {
                checker.expect_cell(file, *line, floor, *cell);
            }
        }
    }
    checker.check_rules();
    checker.check_tables();
    tower.floors.iter().for_each(|floor| checker.check_floor(floor));
}

impl Checker<'_, '_> {
    fn exists(&self, kind: &str, name: &str) -> bool {
        let tower = self.tower;
        let figure = name.strip_prefix("monster.").and_then(|it| it.rsplit_once('.'));
        let is_figure = figure
            .is_some_and(|(id, it)| self.exists("monster", id) && Monster::FIGURES.contains(&it));
        let is_stat = Stat::named(name).is_some() || name == HP_CAP;
        let is_count = name.strip_prefix("item.").is_some_and(|item| self.exists("item", item));
        let is_switch = name.starts_with("flag.") || name.starts_with("own.");
        self.loader.broken.iter().any(|id| id == name)
            || match kind {
                "item" => tower.items.contains_key(name),
                "stat or item" => is_stat || self.exists("item", name),
                "monster" => tower.monsters.contains_key(name),
                "shop" => tower.shops.contains_key(name),
                "map" => tower.floor(name).is_ok(),
                "ground" => tower.blocks.contains_key(name),
                "block" => {
                    name.is_empty()
                        || ["ground", "item", "monster"].iter().any(|it| self.exists(it, name))
                }
                "look" if name == "hero" && tower.rules.look.hero.is_some() => true,
                "look" => tower.library.art(self.loader.assets, name).is_ok(),
                "key" => tower.texts.is_empty() || tower.strings.get(name).is_some(),
                "text" => !looks_like_key(name) || self.exists("key", name),
                "slot" => tower.items.values().any(|item| item.slot.as_deref() == Some(name)),
                "read" => {
                    is_stat
                        || is_figure
                        || is_count
                        || VARIABLES.contains(&name)
                        || self.set_variables.contains(name)
                }
                "price" => name == "bought" || (!is_switch && self.exists("read", name)),
                "set" => is_stat || is_figure || is_count || is_switch,
                "actor" => name == "hero",
                "layer" => ["ground", "things"].contains(&name),
                "animation" => ANIMATIONS.contains(&name),
                "sound" => SOUNDS.contains(&name) || tower.rules.sounds.contains_key(name),
                "music" => MUSIC.contains(&name) || tower.rules.sounds.contains_key(name),
                _ => false,
            }
    }

    /// The names of a kind, to suggest one from.
    fn known(&self, kind: &str) -> Vec<String> {
        fn owned<T: ToString>(names: impl IntoIterator<Item = T>) -> Vec<String> {
            names.into_iter().map(|name| name.to_string()).collect()
        }
        let tower = self.tower;
        let all_of = |kinds: &[&str]| kinds.iter().flat_map(|kind| self.known(kind)).collect();
        match kind {
            "item" => owned(tower.items.keys()),
            "count" => owned(tower.items.keys().map(|item| format!("item.{item}"))),
            "stat" => owned(Stat::ALL.map(Stat::name)),
            "variable" => [owned(VARIABLES), owned(&self.set_variables)].concat(),
            "stat or item" => all_of(&["stat", "item"]),
            "monster" => owned(tower.monsters.keys()),
            "shop" => owned(tower.shops.keys()),
            "map" => owned(&tower.rules.floors),
            "ground" => owned(tower.blocks.keys()),
            "block" | "look" => all_of(&["ground", "item", "monster"]),
            "text" | "key" => owned(tower.texts.iter().take(2).flat_map(|(_, table)| table.keys())),
            "read" | "price" => all_of(&["stat", "count", "variable"]),
            "set" => all_of(&["stat", "count"]),
            "layer" => owned(["ground", "things"]),
            "animation" => owned(ANIMATIONS),
            "sound" => [owned(SOUNDS), owned(tower.rules.sounds.keys())].concat(),
            "music" => [owned(MUSIC), owned(tower.rules.sounds.keys())].concat(),
            _ => Vec::new(),
        }
    }

    /// With no line given, it blames each that has the name.
    fn expect(&mut self, file: &str, line: Option<usize>, kind: &str, name: &str) {
        if self.exists(kind, name) {
            return;
        }
        let what = match kind {
            "read" | "price" => format!("there is no variable `{name}`, or nothing sets it"),
            "set" => format!("`{name}` cannot be set"),
            "look" => format!("the library has no usable picture `{name}`"),
            "key" if self.tower.rules.title.is_some() => {
                format!("`{}` needs a `name`", name.split_once('.').map_or(name, |it| it.1))
            }
            "text" | "key" => format!("lang/{}.toml has no text `{name}`", self.tower.texts[0].0),
            "map" => format!("there is no floor `{name}`"),
            _ => format!("there is no {kind} `{name}`"),
        };
        let is_unnamed = kind == "key" && self.tower.rules.title.is_some();
        let known = if is_unnamed { Vec::new() } else { self.known(kind) };
        let what = Error::other(what).suggesting(name, known).to_string();
        let word = name.rsplit('.').find(|part| !part.is_empty()).unwrap_or(name);
        let mut lines: Vec<_> =
            line.map_or_else(|| self.loader.lines_with(file, word).collect(), |it| vec![it]);
        lines.resize(lines.len().max(1), 1);
        self.loader
            .problems
            .extend(lines.into_iter().map(|line| (file.into(), line, what.clone())));
    }

    fn complain(&mut self, file: &str, word: &str, what: String) {
        self.loader.problems.push((file.into(), self.loader.line_of(file, word), what));
    }

    fn expect_cell(&mut self, file: &str, line: usize, floor: &Floor, cell: IVec2) {
        if !floor.map.area.contains(cell) {
            self.loader.problems.push((
                file.into(),
                line,
                format!("{cell} is outside the floor `{}`", floor.id),
            ));
        }
    }

    fn expect_amounts(&mut self, file: &str, amounts: &Amounts) {
        amounts.keys().for_each(|name| self.expect(file, None, "stat or item", name));
    }

    /// Routes are made of words, so an id must be one. Its name has a key in `table`.
    fn expect_id(&mut self, file: &str, id: &str, table: &str) {
        // In an expression a hyphen would be a minus, but a shop's id never stands in one.
        let marks = if file == "shops.toml" { "_-" } else { "_" };
        if id.is_empty() || !id.chars().all(|it| marks.contains(it) || it.is_alphanumeric()) {
            self.complain(file, id, format!("the id `{id}` may have only letters, digits and `_`"));
        }
        self.expect(file, Some(self.loader.line_of(file, id)), "key", &format!("{table}.{id}"));
    }

    fn expect_file<A: Asset>(&mut self, path: Option<&PathBuf>) {
        let Some(path) = path else { return };
        if let Err(error) = self.loader.assets.load::<A>(self.loader.folder.join(path)) {
            self.complain("tower.toml", &path.to_string_lossy(), error.to_string());
        }
    }

    fn check_rules(&mut self) {
        let (rules, file) = (&self.tower.rules, "tower.toml");
        let line = self.loader.line_of(file, "start");
        self.expect(file, Some(1), "key", "title");
        self.expect(file, Some(line), "map", &rules.start.floor);
        self.tower
            .floor(&rules.start.floor)
            .into_iter()
            .for_each(|it| self.expect_cell(file, line, it, rules.start.at));
        rules.difficulties.iter().for_each(|it| self.expect_id(file, &it.id, "name"));
        let gifts = rules
            .difficulties
            .iter()
            .map(|it| &it.gives)
            .chain(rules.levels.iter().map(|it| &it.gives));
        gifts.chain([&rules.hero]).for_each(|amounts| self.expect_amounts(file, amounts));
        if rules.hero.get("hp").is_none_or(|hp| *hp <= 0) {
            self.complain(file, "hero", "the hero needs some `hp`".into());
        }
        let look = &rules.look;
        [&look.hero, &look.title, &look.ending, &look.skin]
            .into_iter()
            .for_each(|it| self.expect_file::<Image>(it.as_ref()));
        self.expect_file::<Font>(look.font.as_ref());
        rules.sounds.values().for_each(|path| self.expect_file::<Sound>(Some(path)));
        if rules.id.as_ref().is_some_and(|id| {
            id.is_empty()
                || id.chars().count() > 40
                || !id.chars().all(|it| it == '_' || it.is_alphanumeric())
        }) {
            self.complain(
                file,
                "id",
                "the tower's `id` may have up to 40 letters, digits and `_`".into(),
            );
        }
        let mut seen = BTreeSet::new();
        for id in rules.floors.iter().filter(|id| !seen.insert(*id)) {
            self.complain(file, id, format!("the floor `{id}` is listed twice"));
        }
    }

    fn check_tables(&mut self) {
        let tower = self.tower;
        for block in tower.blocks.values() {
            block
                .door
                .iter()
                .filter(|key| !key.is_empty())
                .chain(&block.unless)
                .for_each(|item| self.expect("blocks.toml", None, "item", item));
            block
                .freezes
                .iter()
                .for_each(|ground| self.expect("blocks.toml", None, "ground", ground));
        }
        for (id, item) in &tower.items {
            self.expect_id("items.toml", id, "name");
            self.expect("items.toml", None, "look", id);
            self.expect_amounts("items.toml", &item.gives);
        }
        for (id, monster) in &tower.monsters {
            self.expect_id("monsters.toml", id, "name");
            self.expect("monsters.toml", None, "look", id);
            if monster.hp <= 0 || monster.atk.min(monster.def) < 0 {
                self.complain(
                    "monsters.toml",
                    id,
                    format!("`{id}` needs some `hp`, and no negative figure"),
                );
            }
        }
        for (id, shop) in &tower.shops {
            self.expect_id("shops.toml", id, "name");
            shop.offers.iter().for_each(|offer| self.expect_amounts("shops.toml", &offer.gives));
            if shop.price.is_none() && shop.offers.iter().any(|offer| offer.price.is_none()) {
                self.complain("shops.toml", id, format!("`{id}` needs a `price`"));
            }
            let prices = shop.offers.iter().flat_map(|offer| &offer.price).chain(&shop.price);
            prices
                .flat_map(|price| price.names())
                .for_each(|name| self.expect("shops.toml", None, "price", name));
        }
    }

    fn check_floor(&mut self, floor: &Floor) {
        let (id, map) = (&floor.id, format!("maps/{}.toml", floor.id));
        self.expect_id("tower.toml", id, "floor");
        floor
            .settings
            .music
            .iter()
            .for_each(|it| self.expect(&format!("floors/{id}.toml"), None, "music", it));
        if floor.cell_side() != self.tower.cell_side() {
            self.complain(
                &map,
                "grid",
                format!(
                    "every floor needs tiles of one size, and the first has {} px",
                    self.tower.cell_side()
                ),
            );
        }
        let grounds: BTreeSet<_> =
            floor.map.area.cells().filter_map(|cell| floor.ground(&floor.start, cell)).collect();
        for ground in grounds {
            self.expect(&map, None, "ground", ground);
        }
        for thing in floor.start.things().map(|(_, thing)| thing).collect::<BTreeSet<_>>() {
            self.expect(&map, None, "block", thing);
            let Some(way) = self.tower.blocks.get(thing).and_then(|block| block.stairs) else {
                continue;
            };
            let (side, back) = if way == Stairs::Up { ("above", "down") } else { ("below", "up") };
            match self.tower.beyond(floor, way) {
                // The missing floor may be the one that they lead to.
                _ if self.tower.floors.len() < self.tower.rules.floors.len() => {}
                None => self.complain(
                    &map,
                    thing,
                    format!("these stairs lead nowhere: there is no floor {side}"),
                ),
                Some(next) if next.landing(way).is_none() => {
                    self.complain(
                        &map,
                        thing,
                        format!("these stairs lead nowhere: `{}` has no stairs {back}", next.id),
                    );
                }
                Some(_) => {}
            }
        }
    }
}
