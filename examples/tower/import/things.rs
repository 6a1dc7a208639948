//! Blocks and items, with their pictures. Each is added to its table when it is first met.

use proscenium::prelude::*;
use serde_json::{Map, Value, json};

use super::commands::Scope;
use super::project::{entries, list, whole, words};
use super::report::{Site, excerpt};
use super::script::Js;
use super::{BLANK, Import, SIDE};

/// The template's items that are JavaScript, by id.
const STOCK_ITEMS: [(&str, &str, &str); 15] = [
    ("book", "grants", "manual"),
    ("fly", "grants", "teleporter"),
    ("cross", "grants", "cross"),
    ("coin", "grants", "lucky_coin"),
    ("pickaxe", "tool", "pickaxe"),
    ("icePickaxe", "tool", "ice_pick"),
    ("bomb", "tool", "bomb"),
    ("hammer", "tool", "bomb"),
    ("centerFly", "tool", "mirror_wings"),
    ("upFly", "tool", "up_wings"),
    ("downFly", "tool", "down_wings"),
    ("earthquake", "tool", "earthquake"),
    ("jumpShoes", "tool", "jump_shoes"),
    ("freezeBadge", "tool", "freeze_badge"),
    ("snow", "tool", "freeze_badge"),
];
const AILMENTS: [(&str, &str); 3] = [("poison", "poison"), ("weak", "weaken"), ("curse", "curse")];

impl Import<'_> {
    /// Adds a block, an item or a monster, and returns whether there is one with that id.
    pub(super) fn add_thing(&mut self, id: &str) -> bool {
        match words(&self.project.block(id)["cls"]) {
            "items" => self.add_item(id),
            "enemys" | "enemy48" => self.add_monster(id),
            _ => self.add_block(id),
        }
    }

    pub(super) fn size_of(&self, folder: &str, name: &str) -> Option<UVec2> {
        let path = self.project.root.join(folder).join(self.project.real_name(name));
        Assets::new().read(path, |file| Pixels::decode(file.bytes())).ok().map(|it| it.size())
    }

    /// An entry for the library, with its first frame's bottom left corner on that of the cell.
    pub(super) fn picture_of(&mut self, id: &str) -> Option<Value> {
        if let Some(known) = self.tables.pictures.get(id) {
            return Some(known.clone());
        } else if let Some(big) = self.big_picture(id) {
            return Some(big);
        } else if id == "airwall" {
            return Some(json!({ "image": BLANK, "origin": [0, SIDE] }));
        } else if let Some(number) =
            id.strip_prefix('X').and_then(|it| it.parse::<u32>().ok()).filter(|&it| it >= 10_000)
        {
            let name = words(&self.project.data["main"]["tilesets"][number as usize / 10_000 - 1]);
            let cells = self.size_of("tilesets", name)? / SIDE;
            let (x, y) = ((number % 10_000).checked_rem(cells.x)?, number % 10_000 / cells.x);
            let image = self.copy("tilesets", name, "art").filter(|_| y < cells.y)?;
            return Some(
                json!({ "image": image, "region": [x * SIDE, y * SIDE, SIDE, SIDE], "origin": [0, SIDE] }),
            );
        }
        let classes = [
            ("terrains", 1, 32),
            ("items", 1, 32),
            ("npcs", 2, 32),
            ("enemys", 2, 32),
            ("animates", 4, 32),
            ("npc48", 4, 48),
            ("enemy48", 4, 48),
        ];
        let (icons, block) = (&self.project.icons, self.project.block(id));
        let mut having = classes.into_iter().filter(|(class, ..)| icons[class][id].is_u64());
        let (class, frames, height) =
            having.clone().find(|(class, ..)| block["cls"] == *class).or_else(|| having.next())?;
        let frames = whole(&block["animate"]).map_or(frames, |own| own.clamp(1, frames));
        let image = self.copy("materials", &format!("{class}.png"), "art")?;
        let region = [0, whole(&icons[class][id])? * height, frames * i64::from(SIDE), height];
        let (frames, time) = Some((frames, 0.3)).filter(|_| frames > 1).unzip();
        Some(
            json!({ "image": image, "region": region, "origin": [0, height], "frames": frames, "frame_time": time }),
        )
    }

    pub(super) fn hero_portrait(&mut self) -> Option<Value> {
        let name = self.project.data["firstData"]["hero"]["image"].as_str().unwrap_or("hero.png");
        let UVec2 { x, y } = self.size_of("images", name)? / 4;
        Some(json!({ "image": self.copy("images", name, "art")?, "region": [0, 0, x, y] }))
    }

    /// One that has no picture gets a blank one.
    pub(super) fn add_picture(&mut self, id: &str) {
        let picture = self.picture_of(id).unwrap_or_else(|| {
            self.report
                .add(&Site::new("icons.js", None, id), "its picture, which is not in the project");
            json!({ "image": BLANK, "origin": [0, SIDE] })
        });
        self.tables.pictures.insert(id.into(), picture);
    }

    pub(super) fn add_block(&mut self, id: &str) -> bool {
        let block = self.project.block(id);
        let is_known = self.tables.blocks.contains_key(id);
        if is_known || (block.is_null() && self.picture_of(id).is_none()) {
            return is_known;
        }
        let name = format!("{id}.png");
        match self.size_of("autotiles", &name).filter(|_| block["cls"] == "autotile") {
            Some(size) => {
                let image = self.copy("autotiles", &name, "art");
                self.tables.terrains.insert(
                    id.into(),
                    json!({ "image": image, "frames": size.x / (3 * SIDE), "frame_time": 0.3 }),
                );
            }
            None => self.add_picture(id),
        }
        let rules = self.block_rules(id, block);
        self.tables.blocks.insert(id.into(), rules.into());
        true
    }

    fn block_rules(&mut self, id: &str, block: &Value) -> Map<String, Value> {
        let (site, mut rules) = (Site::new("maps.js", None, id), Map::new());
        let mut set = |key: &str, value: Value| _ = rules.insert(key.into(), value);
        let keys: Vec<_> = entries(&block["doorInfo"]["keys"]).collect();
        match (words(&block["trigger"]), &keys[..]) {
            ("openDoor", []) => set("door", "".into()),
            ("openDoor", [(key, count)]) if whole(count) == Some(1) && self.add_item(key) => {
                set("door", key.as_str().into())
            }
            ("openDoor", keys) => {
                if keys.iter().all(|(key, _)| *key != "specialKey") {
                    self.report.add(&site, "its several keys; only an event opens it now");
                }
                set("gate", true.into());
            }
            ("pushBox", _) => set("pushable", true.into()),
            ("ski", _) => set("slippery", true.into()),
            ("" | "null", _) if is_passable(block) => {}
            ("" | "null", _) => set("solid", true.into()),
            (trigger, _) => {
                self.report.add(&site, format!("its own trigger `{trigger}`"));
                set("solid", (!is_passable(block)).into());
            }
        }
        let tools = [
            (block["canBreak"] == true, "pickaxe"),
            (block["canBreak"] == true, "earthquake"),
            (id == "ice", "ice_pick"),
        ];
        let tools: Vec<_> = tools.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        set("breaks", Some(tools).filter(|it| !it.is_empty()).into());
        // Their `cannotIn` names the side that one comes from.
        let opposite = |side: &Value| {
            [("up", "down"), ("down", "up"), ("left", "right"), ("right", "left")]
                .into_iter()
                .find(|it| side == it.0)
                .map(|it| it.1)
        };
        set("no_exit", block["cannotOut"].clone());
        set(
            "no_entry",
            block["cannotIn"]
                .as_array()
                .map(|it| it.iter().filter_map(opposite).collect::<Vec<_>>())
                .into(),
        );

        let ailment = AILMENTS.into_iter().find(|(theirs, _)| id == format!("{theirs}Net"));
        if id == "lavaNet" || ailment.is_some() {
            set(
                "damage",
                whole(&self.project.data["values"]["lavaDamage"])
                    .filter(|_| ailment.is_none())
                    .into(),
            );
            set("afflicts", ailment.map(|it| it.1).into());
            set("unless", Some("amulet").filter(|it| self.add_item(it)).into());
        } else if let Some(script) = block["script"].as_str().filter(|it| !it.is_empty()) {
            self.report.add(&site, format!("its script {}", excerpt(script)));
        }
        rules
    }

    /// A thing that only looks like another, for a cell whose event decides what it does.
    pub(super) fn add_lookalike(&mut self, id: &str, is_solid: bool) -> String {
        let name = format!("{id}_{}", if is_solid { "solid" } else { "passable" });
        let picture = self.picture_of(id).or_else(|| self.picture_of("airwall"));
        self.tables.pictures.insert(name.clone(), picture.into());
        self.tables.blocks.insert(name.clone(), json!({ "solid": is_solid }));
        name
    }

    pub(super) fn add_item(&mut self, id: &str) -> bool {
        let item = &self.project.items[id];
        if self.tables.items.contains_key(id) || !item.is_object() {
            return item.is_object();
        }
        // Its own events may speak of it.
        self.tables.items.insert(id.into(), Value::Null);
        self.add_picture(id);
        let scope = Scope::apart(Site::new("items.js", None, id));
        let about = item["text"].as_str().filter(|it| !it.contains("${"));
        let about = about.map(|text| self.speech(text, &scope, &mut Vec::new()).text);
        let mut rules = json!({ "name": item["name"].as_str().unwrap_or(id), "about": about });
        match words(&item["cls"]) {
            "items" => {
                self.add_pickup(id, words(&item["itemEffect"]), &mut rules, &scope);
                // To pick such an item up is also to use it.
                let commands = self.event(&item["useItemEvent"], &scope);
                if !commands.is_empty() {
                    self.events.push(
                        json!({ "when": format!("what == '{id}'"), "on.after_pickup": commands }),
                    );
                }
            }
            "equips" => self.add_equipment(&item["equip"], &mut rules, &scope),
            class => {
                rules["permanent"] = Some(true).filter(|_| class == "constants").into();
                self.add_use(id, item, &mut rules, &scope);
            }
        }
        self.tables.items.insert(id.into(), rules);
        true
    }

    /// An effect that only adds amounts needs no event.
    fn add_pickup(&mut self, id: &str, effect: &str, rules: &mut Value, scope: &Scope) {
        let gains = Js::statements(effect).into_iter().map(|(js, _)| self.gain(&js?, scope));
        let gains = gains.collect::<Option<Vec<_>>>().unwrap_or_default();
        let are_apart =
            (1..gains.len()).all(|index| gains[..index].iter().all(|it| it.0 != gains[index].0));
        if let Some(&(_, _, scales)) =
            gains.first().filter(|first| are_apart && gains.iter().all(|it| it.2 == first.2))
        {
            rules["gives"] =
                gains.into_iter().map(|(name, amount, _)| (name, Value::from(amount))).collect();
            rules["scales"] = Some(true).filter(|_| scales).into();
            return;
        }
        // What gives nothing would go into the bag.
        rules["gives"] = json!({ "hp": 0 });
        let commands = self.script(effect, scope);
        self.events.push(json!({ "when": format!("what == '{id}'"), "on.after_pickup": commands }));
    }

    /// The stat, the amount, and whether that is times the floor's ratio.
    fn gain(&mut self, js: &Js, scope: &Scope) -> Option<(String, i64, bool)> {
        let Js::Binary("+=", sides) = js else { return None };
        let [Js::Name(name), amount] = &**sides else { return None };
        let stat = self.stat(name.strip_prefix("core.status.hero.")?)?;
        let amount = self.expression(amount, scope)?;
        let (amount, scales) =
            amount.strip_suffix(" * ratio").map_or((&*amount, false), |it| (it, true));
        Some((stat.into(), amount.parse().ok()?, scales))
    }

    fn add_equipment(&mut self, equip: &Value, rules: &mut Value, scope: &Scope) {
        let slots = list(&self.project.data["main"]["equipName"]);
        let slot = whole(&equip["type"])
            .or_else(|| Some(slots.iter().position(|it| *it == equip["type"])? as i64));
        rules["slot"] = format!("slot{}", slot.unwrap_or(0)).into();
        rules["put_on"] = "never".into();
        for (theirs, ours) in [("value", "bonus"), ("percentage", "percent")] {
            for (name, amount) in entries(&equip[theirs]) {
                match self.stat(name).filter(|&it| it != crate::data::HP_CAP) {
                    Some(stat) => rules[ours][stat] = whole(amount).into(),
                    None => self.report.add(&scope.site, format!("what it adds to `{name}`")),
                }
            }
        }
    }

    fn add_use(&mut self, id: &str, item: &Value, rules: &mut Value, scope: &Scope) {
        let is_cure =
            |(theirs, _): &(&str, &str)| id == "superWine" || id == format!("{theirs}Wine");
        let cures: Vec<_> = AILMENTS.into_iter().filter(is_cure).map(|(_, ours)| ours).collect();
        if let Some((_, key, value)) = STOCK_ITEMS.into_iter().find(|(stock, ..)| *stock == id) {
            rules[key] = value.into();
        } else if !cures.is_empty() {
            rules["cures"] = cures.into();
        } else {
            let mut commands = self.script(words(&item["useItemEffect"]), scope);
            commands.extend(self.event(&item["useItemEvent"], scope));
            if !commands.is_empty() {
                rules["usable"] = true.into();
                self.events.push(json!({ "when": format!("what == '{id}'"), "on.use": commands }));
            }
        }
    }
}

pub fn is_passable(block: &Value) -> bool {
    block["canPass"] == true || block["noPass"] == false || block["cls"] == "items"
}
