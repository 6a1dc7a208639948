//! Mistakes that do not keep a tower from starting, and so only `check` looks for.

use std::collections::BTreeMap;

use proscenium::prelude::*;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::data::{Floor, Tower, table_of};
use crate::kit::Kit;
use crate::rules::{Game, Survey};

/// The keys whose values are shown to the player, and those that are expressions with a number as their value.
const TEXTS: [&str; 8] = ["say", "choose", "text", "win", "lose", "name", "about", "title"];
const NUMBERS: [&str; 2] = ["price", "to"];
/// The commands that change what is on a cell.
const CHANGES: [&str; 3] = ["block", "put", "carry"];

struct File {
    name: String,
    text: String,
}

/// A key and its value, with the line that they are on.
type Visit<'a> = &'a mut dyn FnMut(&str, &DeValue, usize);

impl File {
    fn line_of<T>(&self, value: &Spanned<T>) -> usize {
        1 + self.text[..value.span().start].matches('\n').count()
    }

    fn walk(&self, visit: Visit) {
        let top = DeTable::parse(&self.text).map(Spanned::into_inner).unwrap_or_default();
        top.iter().for_each(|(key, value)| self.walk_value(key.get_ref(), value, visit));
    }

    fn walk_value(&self, key: &str, value: &Spanned<DeValue>, visit: Visit) {
        visit(key, value.get_ref(), self.line_of(value));
        match value.get_ref() {
            DeValue::Table(table) => {
                table.iter().for_each(|(key, it)| self.walk_value(key.get_ref(), it, visit))
            }
            DeValue::Array(items) => items.iter().for_each(|it| self.walk_value(key, it, visit)),
            _ => {}
        }
    }
}

struct Lint<'a> {
    tower: &'a Tower,
    files: Vec<File>,
    problems: Vec<(String, usize, String)>,
}

pub fn lint(tower: &Tower) -> Result<Vec<String>> {
    let tables =
        ["tower", "library", "items", "monsters", "shops"].map(|name| format!("{name}.toml"));
    let floors = tower.floors.iter().map(|floor| format!("floors/{}.toml", floor.id));
    let languages = tower.rules.languages.iter().map(|code| format!("lang/{code}.toml"));
    let assets = crate::assets();
    let read = |name: String| {
        let text = assets.read(tower.folder.join(&name), |file| Ok(file.text()?.into_owned()));
        Some(File { text: text.ok()?, name })
    };
    let files = tables.into_iter().chain(floors).chain(languages).filter_map(read).collect();
    let mut lint = Lint { tower, files, problems: Vec::new() };
    lint.check_art(&assets);
    lint.check_texts()?;
    lint.check_divisions();
    lint.check_cells()?;
    lint.problems.sort();
    let describe = |(file, line, what)| {
        format!("{}:{line}: {what}", tower.folder.join::<String>(file).display())
    };
    Ok(lint.problems.into_iter().map(describe).collect())
}

impl Lint<'_> {
    fn complain_of_key(&mut self, file: &str, wanted: &str, what: String) {
        let mut first = None;
        for file in self.files.iter().filter(|it| it.name == file) {
            file.walk(&mut |key, _, line| first = first.or(Some(line).filter(|_| key == wanted)));
        }
        self.problems.push((file.into(), first.unwrap_or(1), what));
    }

    /// A ground fills its cell. All else may be taller, and a monster wider too, but not far smaller.
    fn check_art(&mut self, assets: &Assets) {
        let (tower, side) = (self.tower, self.tower.cell_side());
        let grounds: std::collections::BTreeSet<_> = tower
            .floors
            .iter()
            .flat_map(|it| it.map.area.cells().filter_map(|cell| it.ground(&it.start, cell)))
            .collect();
        for id in tower.blocks.keys().chain(tower.items.keys()).chain(tower.monsters.keys()) {
            let Ok(art) = tower.library.art(assets, id) else { continue };
            let size = art.size();
            let fits = match tower.monsters.get(id) {
                // An autotile's picture is a sheet of cells.
                _ if art.is_terrain() => size % side == Vec2::ZERO,
                _ if grounds.contains(id.as_str()) => size == Vec2::splat(side),
                Some(_) => size.min_element() >= side && size.max_element() <= 5.0 * side,
                None => size.x == side && (side..=2.0 * side).contains(&size.y),
            };
            if !fits {
                let what = format!(
                    "the picture `{id}` is {}x{} px, and cells are {side} px",
                    size.x, size.y
                );
                self.complain_of_key("library.toml", id, what);
            }
        }
    }

    /// Has the library check every text as if it were a table, with the game's own icons and fonts.
    fn check_texts(&mut self) -> Result<()> {
        let (mut sites, mut texts) = (Vec::new(), BTreeMap::new());
        for file in &self.files {
            file.walk(&mut |key, value, line| {
                if let Some(text) = value
                    .as_str()
                    .filter(|_| file.name.starts_with("lang/") || TEXTS.contains(&key))
                {
                    texts.insert(format!("{:07}", sites.len()), text.to_owned());
                    sites.push((file.name.clone(), line));
                }
            });
        }
        let mut game = Harness::new(App::new("Check").assets(crate::assets()))?;
        let cx = game.context();
        Kit::install(cx, &self.tower.folder)?;
        *cx.strings_mut() = <_>::default();
        cx.strings_mut().add("en", table_of(&texts)?);
        for problem in cx.check_strings() {
            let [_, number, what] = problem.splitn(3, '`').collect::<Vec<_>>()[..] else {
                continue;
            };
            let Some((file, line)) = number.parse().ok().and_then(|it: usize| sites.get(it)) else {
                continue;
            };
            let advice = if what.contains("fonts lack") { "; give the tower a `font`" } else { "" };
            self.problems.push((file.clone(), *line, format!("this text{what}{advice}")));
        }
        Ok(())
    }

    fn check_divisions(&mut self) {
        for file in &self.files {
            file.walk(&mut |key, value, line| {
                let source = value.as_str().filter(|_| NUMBERS.contains(&key)).unwrap_or_default();
                let code: String = source.split(['\'', '"']).step_by(2).collect();
                if code.contains('/') && !code.contains("//") {
                    let what = format!(
                        "`{source}` may give a fraction; write `//` to divide and round down"
                    );
                    self.problems.push((file.name.clone(), line, what));
                }
            });
        }
    }

    fn check_cells(&mut self) -> Result<()> {
        let (tower, (history, pending)) = (self.tower, &mut Default::default());
        let mut game = Game { tower, history, pending };
        game.start("")?;
        let state = game.state()?;
        let (start, floor) = (tower.rules.start.at, tower.floor(&tower.rules.start.floor)?);
        let survey = Survey::new(state, floor)?;
        if state.hero.at == start && state.floor.id == floor.id && !survey.is_open(start) {
            self.complain_of_key(
                "tower.toml",
                "start",
                format!("the hero starts at {start}, where something is in the way"),
            );
        }

        // What an event may put on a cell could make any trigger there possible.
        let mut changing = Vec::new();
        for file in &self.files {
            file.walk(&mut |_, value, _| {
                let is_change = CHANGES.iter().any(|key| value.get(*key).is_some());
                changing.extend(
                    ["at", "to"]
                        .iter()
                        .filter(|_| is_change)
                        .filter_map(|key| cell_of(value.get(*key)?.get_ref())),
                );
            });
        }
        for floor in &tower.floors {
            let name = format!("floors/{}.toml", floor.id);
            for file in self.files.iter().filter(|it| it.name == name) {
                // An actor may walk onto any cell, and stop the hero there.
                let mut has_actors = false;
                file.walk(&mut |key, _, _| has_actors |= key == "actors");
                file.walk(&mut |key, event, line| {
                    let Some(DeValue::Table(on)) =
                        event.get("on").map(Spanned::get_ref).filter(|_| key == "events")
                    else {
                        return;
                    };
                    let cell = event.get("at").and_then(|it| cell_of(it.get_ref()));
                    let Some(cell) =
                        cell.filter(|it| !changing.contains(it) && !floor.start.is_stowed(*it))
                    else {
                        return;
                    };
                    for trigger in on.keys().map(|it| it.get_ref().as_ref()) {
                        if let Some(reason) = why_never(tower, floor, cell, trigger, has_actors) {
                            self.problems.push((
                                name.clone(),
                                line,
                                format!("`{trigger}` can never fire at {cell}: {reason}"),
                            ));
                        }
                    }
                });
            }
        }
        Ok(())
    }
}

fn cell_of(value: &DeValue) -> Option<IVec2> {
    let number = |index: usize| value.get(index)?.get_ref().as_integer()?.as_str().parse().ok();
    Some(ivec2(number(0)?, number(1)?))
}

fn why_never(
    tower: &Tower,
    floor: &Floor,
    cell: IVec2,
    trigger: &str,
    has_actors: bool,
) -> Option<&'static str> {
    let ground = floor.ground(&floor.start, cell).and_then(|id| tower.blocks.get(id));
    let thing = floor.start.thing(cell).unwrap_or_default();
    let block = tower.blocks.get(thing);
    let is_wall = ground.is_none_or(|it| it.solid && it.freezes.is_none());
    let may_stop = ground.is_none_or(|it| it.solid || it.one_way.is_some())
        || block.is_some_and(|it| it.solid || it.gate);
    let skills = || {
        floor
            .start
            .things()
            .filter_map(|(_, id)| tower.monsters.get(id))
            .flat_map(|it| &it.skills.0)
    };
    match trigger {
        "arrive" | "leave" if is_wall => Some("that cell is a wall"),
        "collide" if !may_stop && !has_actors => Some("nothing there stops the hero; use `arrive`"),
        "before_battle" | "after_battle"
            if !tower.monsters.contains_key(thing) && !skills().any(|it| it.kind == "repulse") =>
        {
            Some("no monster is there")
        }
        "after_pickup" if !tower.items.contains_key(thing) => Some("no item is there"),
        "before_door" | "after_door" if block.is_none() => Some("no door is there"),
        _ => None,
    }
}
