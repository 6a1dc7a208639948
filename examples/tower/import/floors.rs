//! A floor's map, and its events.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::commands::Scope;
use super::project::{cell, entries, list, whole, words};
use super::report::{Site, excerpt};
use super::things::is_passable;
use super::writing::quoted;
use super::{Import, SIDE};

/// The ground of every cell with no autotile. It is clear, and the floor's own lies under it.
const OPEN_GROUND: &str = "open_ground";
const MAX_SIDE: i64 = 256;
const AFTERMATHS: [(&str, &str); 4] = [
    ("beforeBattle", "on.before_battle"),
    ("afterBattle", "on.after_battle"),
    ("afterGetItem", "on.after_pickup"),
    ("afterOpenDoor", "on.after_door"),
];
/// What a floor may have that we do not.
const UNSUPPORTED: [&str; 8] = [
    "parallelDo",
    "cannotMove",
    "cannotMoveIn",
    "weather",
    "color",
    "cannotMoveDirectly",
    "cannotViewMap",
    "flyPoint",
];

pub fn size_of(floor: &Value) -> [i64; 2] {
    let rows = list(&floor["map"]);
    [rows.first().map_or(0, |row| list(row).len()), rows.len()]
        .map(|side| (side as i64).clamp(1, MAX_SIDE))
}

fn cells(floor: &Value) -> impl Iterator<Item = [i64; 2]> + use<> {
    let [width, height] = size_of(floor);
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

fn key_of([x, y]: [i64; 2]) -> String {
    format!("{x},{y}")
}

impl Import<'_> {
    fn id_at(&self, floor: &Value, layer: &str, [x, y]: [i64; 2]) -> String {
        self.project.id_of(&floor[layer][y as usize][x as usize])
    }

    pub(super) fn stairs(&self, floor: &Value, id: &str) -> Option<[i64; 2]> {
        cell(&floor[id]).or_else(|| cells(floor).find(|&at| self.id_at(floor, "map", at) == id))
    }

    /// Whether a cell's event runs, and not what its block would do by itself.
    fn is_run_by_event(&self, id: &str, event: &Value) -> bool {
        let block = self.project.block(id);
        let has_own_trigger = ["items", "enemys", "enemy48"].contains(&words(&block["cls"]))
            || !["", "null"].contains(&words(&block["trigger"]));
        !event.is_null() && (event["trigger"] == "action" || !has_own_trigger)
    }

    fn is_solid(&self, id: &str, event: &Value) -> bool {
        event["noPass"]
            .as_bool()
            .unwrap_or_else(|| !id.is_empty() && !is_passable(self.project.block(id)))
    }

    /// The id that a block has on one cell, whose event may change what it does.
    fn on_cell(&mut self, id: &str, floor: &Value, at: [i64; 2]) -> Option<String> {
        let event = &floor["events"][key_of(at)];
        let is_solid = self.is_solid(id, event);
        let is_changed =
            is_solid != self.is_solid(id, &Value::Null) || !self.is_run_by_event(id, &json!([]));
        if self.is_run_by_event(id, event) && is_changed {
            return Some(self.add_lookalike(if id.is_empty() { "airwall" } else { id }, is_solid));
        }
        (id.is_empty() || self.add_thing(id)).then(|| id.into())
    }

    pub(super) fn put_on_cell(&mut self, id: &str, floor: &str, at: [i64; 2]) -> Option<String> {
        self.foresight.changing_cells.insert((floor.into(), at));
        let id = Some(id).filter(|id| self.project.block(id)["cls"] != "autotile")?;
        self.on_cell(id, self.project.floor(floor).unwrap_or(&Value::Null), at)
    }

    pub(super) fn map(&mut self, name: &str, floor: &Value) -> String {
        let [width, height] = size_of(floor);
        let mut text = format!(
            "version = 1\nsize = [{width}, {height}]\ngrid = {{ shape = \"orthogonal\", tile = [{SIDE}, {SIDE}] }}\n\
             libraries = [\"../library.toml\"]\n"
        );
        let blank = self.picture_of("airwall");
        self.tables.pictures.insert(OPEN_GROUND.into(), blank.into());
        self.tables.blocks.insert(OPEN_GROUND.into(), json!({}));
        let base =
            floor["defaultGround"].as_str().filter(|id| self.add_block(id)).unwrap_or(OPEN_GROUND);
        text += &format!(
            "\n[[layers]]\ntype = \"tiles\"\nname = \"base\"\nfill = \"x\"\nlegend = {{ x = {} }}\n",
            quoted(base)
        );
        text += &self.pictures(name, floor);

        let mut layers: [Vec<String>; 4] = Default::default();
        for at in cells(floor) {
            let [under, id, over] =
                ["bgmap", "map", "fgmap"].map(|layer| self.id_at(floor, layer, at));
            let (below, is_autotile) =
                (self.project.block(&under), self.project.block(&id)["cls"] == "autotile");
            let steers = below["trigger"] == "ski"
                || below["cannotIn"].is_array()
                || below["cannotOut"].is_array();
            let ground = if is_autotile {
                &id
            } else if steers {
                &under
            } else {
                OPEN_GROUND
            };
            let thing =
                if is_autotile { Some(String::new()) } else { self.on_cell(&id, floor, at) };
            let mut known =
                |id: &str| Some(id.to_owned()).filter(|id| id.is_empty() || self.add_thing(id));
            for (layer, id) in
                layers.iter_mut().zip([known(&under), known(ground), thing, known(&over)])
            {
                layer.push(id.unwrap_or_else(|| {
                    self.report.add(
                        &Site::new(name, Some(at), "map"),
                        "a block that the project does not have",
                    );
                    String::new()
                }));
            }
        }
        for (layer, ids) in ["under", "ground", "things", "above"].into_iter().zip(&layers) {
            if layer == "things" || ids.iter().any(|id| !id.is_empty()) {
                text += &tile_layer(layer, ids, width as usize);
            }
        }
        text
    }

    fn pictures(&mut self, name: &str, floor: &Value) -> String {
        let mut items = String::new();
        for picture in list(&floor["images"]).iter().filter(|it| it["disable"] != true) {
            let file = words(&picture["name"]);
            let is_plain = picture["canvas"] == "bg"
                && ["sx", "w", "frame", "reverse"].iter().all(|key| picture[key].is_null());
            let Some(image) = self.copy("images", file, "art").filter(|_| is_plain) else {
                self.report.add(&Site::new(name, None, "images"), format!("the picture `{file}`"));
                continue;
            };
            let id: String =
                file.chars().map(|it| if it.is_alphanumeric() { it } else { '_' }).collect();
            let [x, y] = ["x", "y"].map(|key| whole(&picture[key]).unwrap_or(0));
            items += &format!("    {{ art = {}, at = [{x}, {y}] }},\n", quoted(&id));
            self.tables.pictures.insert(id, json!({ "image": image, "origin": [0, 0] }));
        }
        if items.is_empty() {
            items
        } else {
            format!("\n[[layers]]\ntype = \"decals\"\nname = \"pictures\"\nitems = [\n{items}]\n")
        }
    }

    pub(super) fn floor(&mut self, name: &str, floor: &Value) -> Value {
        let scope = |at, detail: &str| Scope::on_floor(Site::new(name, at, detail));
        let mut events = Vec::new();
        for (theirs, ours) in [("firstArrive", "on.first_enter"), ("eachArrive", "on.enter")] {
            let commands = self.event(&floor[theirs], &scope(None, theirs));
            events.extend((!commands.is_empty()).then(|| json!({ ours: commands })));
        }
        for at in cells(floor) {
            events.extend(self.cell_event(floor, at, scope(Some(at), "event")));
            for (theirs, ours) in AFTERMATHS {
                let actions = &floor[theirs][key_of(at)];
                let commands =
                    self.event(actions.get("data").unwrap_or(actions), &scope(Some(at), theirs));
                events.extend((!commands.is_empty()).then(|| json!({ "at": at, ours: commands })));
            }
        }
        events.extend(self.automatic_events(name, floor));

        let site = Site::new(name, None, "floor");
        for key in UNSUPPORTED {
            let value = &floor[key];
            if *value == true
                || !words(value).is_empty()
                || !list(value).is_empty()
                || entries(value).next().is_some()
            {
                self.report.add(&site, format!("`{key}`: {}", excerpt(&value.to_string())));
            }
        }
        let tune = floor["bgm"].as_str().or(floor["bgm"][0].as_str()).filter(|it| !it.is_empty());
        let music = tune.and_then(|tune| self.sound("bgms", tune));
        tune.filter(|_| music.is_none())
            .inspect(|tune| self.report.add(&site, format!("the music `{tune}`")));
        let stowed: Vec<_> =
            cells(floor).filter(|&at| floor["events"][key_of(at)]["enable"] == false).collect();
        json!({
            "name": floor["title"].as_str().unwrap_or(name),
            "ratio": whole(&floor["ratio"]).filter(|&ratio| ratio != 1),
            "teleport": Some(false).filter(|_| floor["canFlyTo"] == false),
            "music": music,
            "up": self.stairs(floor, "upFloor"),
            "down": self.stairs(floor, "downFloor"),
            "stowed": Some(stowed).filter(|it| !it.is_empty()),
            "events": events,
        })
    }

    fn cell_event(&mut self, floor: &Value, at: [i64; 2], mut scope: Scope) -> Option<Value> {
        let (id, event, change) = (
            self.id_at(floor, "map", at),
            &floor["events"][key_of(at)],
            &floor["changeFloor"][key_of(at)],
        );
        let may_change = self.foresight.changing_cells.contains(&(scope.site.part.clone(), at));
        let mut commands = self.event(&self.project.block(&id)["event"], &scope);
        if !change.is_null() {
            let warp = self.warp(change, Some(at), &mut scope);
            commands.extend(warp.or_else(|| {
                self.report.add(
                    &scope.site,
                    format!("the way to another floor, {}", excerpt(&change.to_string())),
                );
                None
            }));
        } else if self.is_run_by_event(&id, event) || may_change {
            commands.extend(self.event(event.get("data").unwrap_or(event), &scope));
        }
        if commands.is_empty() {
            return None;
        }
        let mut ours = json!({ "at": at, "when": format!("not stowed({}, {})", at[0], at[1]) });
        let is_solid = self.is_solid(&id, event);
        for (trigger, is_needed) in [("on.collide", is_solid), ("on.arrive", !is_solid)] {
            ours[trigger] = Some(commands.clone()).filter(|_| is_needed || may_change).into();
        }
        // In mota-js the event goes with whatever is put on its cell.
        for trigger in ["on.after_battle", "on.after_pickup", "on.after_door"]
            .into_iter()
            .filter(|_| may_change)
        {
            ours[trigger] = json!([{ "clear": at }]);
        }
        Some(ours)
    }

    /// Returns those that are for this floor only.
    fn automatic_events(&mut self, name: &str, floor: &Value) -> Vec<Value> {
        let all = entries(&floor["autoEvent"])
            .flat_map(|(key, pages)| entries(pages).map(move |(_, page)| (key, page)));
        let mut all: Vec<_> = all.filter(|(_, page)| !list(&page["data"]).is_empty()).collect();
        all.sort_by_key(|(_, page)| std::cmp::Reverse(whole(&page["priority"])));
        let mut own = Vec::new();
        for (key, page) in all {
            let scope = Scope::on_floor(Site::new(name, cell(&key.as_str().into()), "autoEvent"));
            let (when, commands) =
                (self.condition(&page["condition"], &scope), self.event(&page["data"], &scope));
            let event = json!({ "when": when, "once": Some(true).filter(|_| page["multiExecute"] != true), "on.auto": commands });
            if page["currentFloor"] == false { &mut self.events } else { &mut own }.push(event);
        }
        own
    }
}

fn tile_layer(name: &str, ids: &[String], width: usize) -> String {
    let mut signs = BTreeMap::new();
    for id in ids.iter().filter(|id| !id.is_empty()) {
        let next = signs.len() + 1;
        signs.entry(id).or_insert(next);
    }
    let digits = signs.len().to_string().len();
    let sign = |id| format!("{:>digits$}", signs.get(id).map_or(".".into(), usize::to_string));
    let rows: String = ids
        .chunks(width)
        .map(|row| row.iter().map(sign).collect::<Vec<_>>().join(" ") + "\n")
        .collect();
    let legend: String =
        signs.iter().map(|(id, sign)| format!("{sign} = {}\n", quoted(id))).collect();
    format!(
        "\n[[layers]]\ntype = \"tiles\"\nname = \"{name}\"\nrows = \"\"\"\n{rows}\"\"\"\n\n[layers.legend]\n{legend}"
    )
}
