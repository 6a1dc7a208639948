//! Monsters, and the template's numbered skills.

use proscenium::prelude::*;
use serde_json::{Value, json};

use super::commands::Scope;
use super::project::{list, number, whole};
use super::report::Site;
use super::{Import, SIDE};

/// Those that take no figures.
const PLAIN: [(i64, &str); 15] = [
    (1, "first_strike"),
    (2, "magic_attack"),
    (3, "sturdy"),
    (4, "double_hit"),
    (5, "triple_hit"),
    (10, "mimic"),
    (12, "poison"),
    (13, "weaken"),
    (14, "curse"),
    (17, "hatred"),
    (19, "self_destruct"),
    (20, "invincible"),
    (23, "respawn"),
    (26, "support"),
    (27, "ambush"),
];

impl Import<'_> {
    pub(super) fn add_monster(&mut self, id: &str) -> bool {
        let enemy = &self.project.enemies[id];
        if self.tables.monsters.contains_key(id) || !enemy.is_object() {
            return enemy.is_object();
        }
        self.tables.monsters.insert(id.into(), Value::Null);
        self.add_picture(id);
        let scope = Scope::apart(Site::new("enemys.js", None, id));
        // A monster that faces another way has the figures of the one that faces down.
        let enemy = enemy["faceIds"]["down"]
            .as_str()
            .and_then(|it| self.project.enemies.get(it))
            .unwrap_or(enemy);
        let mut specials: Vec<_> =
            list(&enemy["special"]).iter().chain([&enemy["special"]]).filter_map(whole).collect();
        specials.sort_unstable();
        specials.dedup();
        let mut skills = Vec::new();
        for special in specials.into_iter().filter(|&it| it != 0) {
            match self.skill(special, enemy) {
                Some(skill) => skills.push(skill),
                None => self
                    .report
                    .add(&scope.site, format!("the skill {special}, which is the tower's own")),
            }
        }
        if self.project.data["flags"]["enableAddPoint"] == true && whole(&enemy["point"]) > Some(0)
        {
            self.report.add(&scope.site, "the points that it gives");
        }
        for (theirs, ours) in
            [("beforeBattle", "on.before_battle"), ("afterBattle", "on.after_battle")]
        {
            let commands = self.event(&enemy[theirs], &scope);
            self.events.extend(
                (!commands.is_empty())
                    .then(|| json!({ "when": format!("what == '{id}'"), ours: commands })),
            );
        }
        let figure = |name| whole(&enemy[name]).unwrap_or(0);
        let monster = json!({
            "name": enemy["name"].as_str().unwrap_or(id),
            "hp": figure("hp").max(1), "atk": figure("atk").max(0), "def": figure("def").max(0),
            "gold": figure("money"), "exp": figure("exp"),
            "boss": Some(true).filter(|_| enemy["notBomb"] == true),
            "skills": Some(skills).filter(|it| !it.is_empty()),
        });
        self.tables.monsters.insert(id.into(), monster);
        true
    }

    /// Four frames across, and one row or four. One that faces another way has a row of the
    /// picture of its twin that faces down.
    pub(super) fn big_picture(&mut self, id: &str) -> Option<Value> {
        let project = self.project;
        let enemy = &project.enemies[id];
        let faces = &enemy["faceIds"];
        let twin = &project.enemies[faces["down"].as_str().unwrap_or(id)];
        let name = enemy["bigImage"].as_str().or(twin["bigImage"].as_str())?;
        let row = ["down", "left", "right", "up"].iter().position(|way| faces[way] == id);
        let (name, corner, size) = self.part_of_image(name)?;
        let UVec2 { x: width, y: height } =
            size / uvec2(4, if size.x >= 2 * size.y { 1 } else { 4 });
        let top = corner.y + (row.unwrap_or(0) as u32 * height).min(size.y - height);
        let origin = [(i64::from(width) - i64::from(SIDE)) / 2, height.into()];
        let image = self.copy("images", &name, "art")?;
        Some(
            json!({ "image": image, "region": [corner.x, top, 4 * width, height], "origin": origin, "frames": 4, "frame_time": 0.3 }),
        )
    }

    /// An image's file, corner and size. A name such as `dragon_1.png` may be that of a piece, which
    /// the engine cuts from a larger file as it loads.
    fn part_of_image(&self, name: &str) -> Option<(String, UVec2, UVec2)> {
        let piece = list(&self.project.data["main"]["splitImages"]).iter().find_map(|split| {
            let number = name.strip_prefix(split["prefix"].as_str()?)?.strip_suffix(".png")?;
            let number: u32 = number.parse().ok()?;
            let side = |key: &str| u32::try_from(whole(&split[key])?).ok();
            let (file, size) = (split["name"].as_str()?, uvec2(side("width")?, side("height")?));
            let count = self.size_of("images", file)?.checked_div(size)?;
            let cell = uvec2(number.checked_rem(count.x)?, number / count.x);
            (cell.y < count.y).then(|| (file.into(), cell * size, size))
        });
        piece.or_else(|| Some((name.into(), UVec2::ZERO, self.size_of("images", name)?)))
    }

    fn skill(&self, special: i64, enemy: &Value) -> Option<Value> {
        // Older templates read most figures from `value`, `atkValue`, `defValue` or `n`. The later ones,
        // which have the setting `autoScale`, ignore those even where a monster still has them.
        let is_older = self.project.data["flags"]["autoScale"].is_null();
        let own = |names: &[&str]| {
            let names = if is_older { names } else { &names[..1] };
            names.iter().find_map(|name| number(&enemy[name]).filter(|&it| it != 0.0))
        };
        let amount = |names: &[&str]| own(names).unwrap_or(0.0).max(0.0) as i64;
        let share = |name: &str, old: &str| {
            own(&[name, old]).or_else(|| number(&self.project.data["values"][name])).unwrap_or(0.0)
        };
        let is_on = |name: &str| enemy[name] == true;
        let by_share = |kind: &str, share: f64, formula: Value| {
            let percent = (share * 100.0).round();
            if (share * 100.0 - percent).abs() < 1e-9 && percent >= 0.0 {
                json!({ "kind": kind, "percent": percent as i64 })
            } else {
                formula
            }
        };
        let formula = |kind: &str, figure: &str, of: &str, share: f64| json!({ "kind": "formula", "name": format!("skill.{kind}.name"), figure: format!("{of} * {share} // 1") });
        Some(match special {
            6 => json!({ "kind": "multi_hit", "hits": own(&["n"]).map_or(4, |it| it as i64) }),
            7..=9 => {
                let (kind, share, figure, of) = match special {
                    7 => ("armor_break", share("breakArmor", "defValue"), "opening", "hero.def"),
                    8 => ("counter", share("counterAttack", "atkValue"), "recoil", "hero.atk"),
                    _ => ("purify", share("purify", "n"), "opening", "hero.shield"),
                };
                by_share(kind, share, formula(kind, figure, of, share))
            }
            11 => {
                let share = share("vampire", "value");
                let mut exact = formula("vampire", "opening", "hero.hp", share);
                exact["hp"] = is_on("add").then(|| format!("hp + hero.hp * {share} // 1")).into();
                let mut skill = by_share("vampire", share, exact);
                skill["heals"] = Some(is_on("add")).filter(|_| skill["kind"] == "vampire").into();
                skill
            }
            15 => {
                json!({ "kind": "zone", "amount": amount(&["zone", "value"]), "range": amount(&["range"]).max(1), "square": is_on("zoneSquare") })
            }
            16 => {
                json!({ "kind": "pincer", "capped": self.project.data["flags"]["betweenAttackMax"] == true })
            }
            18 => {
                json!({ "kind": "repulse", "amount": amount(&["repulse", "value"]), "square": is_on("zoneSquare") })
            }
            21 => {
                json!({ "kind": "degrade", "atk": amount(&["atkValue"]), "def": amount(&["defValue"]) })
            }
            22 => json!({ "kind": "fixed_damage", "amount": amount(&["damage"]) }),
            24 => json!({ "kind": "laser", "amount": amount(&["laser", "value"]) }),
            25 => {
                let percent = |names: &[&str]| own(names).unwrap_or(0.0) as i64;
                json!({
                    "kind": "aura", "hp": percent(&["hpBuff", "value"]), "atk": percent(&["atkBuff", "atkValue"]),
                    "def": percent(&["defBuff", "defValue"]), "range": own(&["haloRange"]).map(|it| it as i64),
                    "square": is_on("haloSquare"), "stacks": is_on("haloAdd"),
                })
            }
            _ => json!({ "kind": PLAIN.into_iter().find(|it| it.0 == special)?.1 }),
        })
    }
}
