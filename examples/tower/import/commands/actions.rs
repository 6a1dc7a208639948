//! The commands that act on the map, the hero or the picture.

use serde_json::{Value, json};

use super::Scope;
use crate::import::Import;
use crate::import::project::{cell, entries, list, number, whole, words};
use crate::rules::WAYS;

const MAX_STEPS: i64 = 256;

impl Import<'_> {
    /// `None` if it has no counterpart.
    pub(super) fn action(
        &mut self,
        kind: &str,
        action: &Value,
        scope: &mut Scope,
    ) -> Option<Vec<Value>> {
        let floor = action["floorId"].as_str().filter(|it| !it.is_empty());
        floor
            .filter(|_| kind != "changeFloor")
            .map_or(Some(&Value::Null), |it| self.project.floor(it))?;
        let known_floor = floor.or(scope.floor.as_deref()).unwrap_or_default().to_owned();
        let cells = || cells_of(action, scope);
        Some(match kind {
            "show" | "hide" => {
                let verb = match kind {
                    "show" => "unstow",
                    _ if action["remove"] == true => "clear",
                    _ => "stow",
                };
                cells()?.into_iter().map(|at| json!({ verb: at, "floor": floor })).collect()
            }
            "setBlock" | "closeDoor" => {
                let id = self.project.id_of(action.get("number").or(action.get("id"))?);
                let mut put = |at| {
                    Some(
                        json!({ "put": self.put_on_cell(&id, &known_floor, at)?, "at": at, "floor": floor }),
                    )
                };
                cells()?.into_iter().map(&mut put).collect::<Option<_>>()?
            }
            "openDoor" => self.open_door(action, floor, &known_floor, *cells()?.first()?)?,
            "move" | "jump" => {
                let from = cell(&action["from"]).or_else(|| cells()?.first().copied())?;
                let to = if kind == "jump" {
                    landing(action, "to", from)?
                } else {
                    walked(from, &steps_of(action)?)
                };
                self.foresight
                    .changing_cells
                    .extend((action["keep"] == true).then_some((known_floor, to)));
                if action["keep"] == true {
                    // What arrives is shown, even on a cell whose event was switched off.
                    vec![json!({ "carry": from, "to": to }), json!({ "unstow": to })]
                } else {
                    vec![json!({ "clear": from })]
                }
            }
            "changeFloor" => vec![self.warp(action, None, scope)?],
            "moveHero" => vec![
                json!({ "move": "hero", "steps": steps_of(action)?.join(" "), "wait": waits(action) }),
            ],
            "changePos" | "jumpHero" => match cell(&action["loc"]) {
                Some(at) => vec![json!({ "jump": at })],
                None if action["dxy"].is_array() => {
                    let [x, y] = cell(&action["dxy"])?.map(|it| it.clamp(-MAX_STEPS, MAX_STEPS));
                    let along = |length: i64, ways: [&'static str; 2]| {
                        vec![ways[usize::from(length > 0)]; length.unsigned_abs() as usize]
                    };
                    vec![
                        json!({ "move": "hero", "steps": ([along(x, ["left", "right"]), along(y, ["up", "down"])].concat().join(" ")) }),
                    ]
                }
                None => return None,
            },
            "battle" => match action["id"].as_str() {
                Some(id) => vec![json!({ "battle": Some(id).filter(|id| self.add_monster(id))? })],
                None => vec![json!({ "fight": cells()?.first()? })],
            },
            "openShop" => {
                let id = Some(words(&action["id"])).filter(|id| {
                    list(&self.project.data["firstData"]["shops"]).iter().any(|it| it["id"] == *id)
                })?;
                vec![if action["open"] == true {
                    json!({ "shop": id })
                } else {
                    json!({ "discover": id })
                }]
            }
            "loadEquip" => {
                vec![json!({ "wear": Some(words(&action["id"])).filter(|id| self.add_item(id))? })]
            }
            "unloadEquip" => {
                let mut all = entries(&self.project.items).filter(|(_, it)| it["cls"] == "equips");
                let (id, _) = all.find(|(_, it)| it["equip"]["type"] == action["pos"])?;
                self.add_item(id);
                vec![json!({ "unwear": format!("slot{}", action["pos"]) })]
            }
            "win" | "lose" => vec![
                json!({ kind: self.speech(words(&action["reason"]), scope, &mut Vec::new()).text }),
            ],
            "sleep" => vec![json!({ "pause": seconds(action) })],
            "waitAsync" => vec![json!({ "wait_all": true })],
            "setCurtain" => {
                vec![json!({ "tone": tone(&action["color"]), "seconds": seconds(action) })]
            }
            "playSound" => vec![json!({ "sound": self.sound("sounds", words(&action["name"]))? })],
            _ => return None,
        })
    }

    fn open_door(
        &mut self,
        action: &Value,
        floor: Option<&str>,
        known_floor: &str,
        at: [i64; 2],
    ) -> Option<Vec<Value>> {
        let data = self.project.floor(known_floor).unwrap_or(&Value::Null);
        let has_event = !data["events"][format!("{},{}", at[0], at[1])].is_null();
        let clear = json!({ "clear": at, "floor": floor });
        let mut commands = vec![json!({ "open": at })];
        if let Some(floor) = floor {
            commands = vec![json!({ "if": format!("floor == '{floor}'"), "then": commands })];
        }
        commands.extend((has_event || floor.is_some()).then_some(clear));
        if action["needKey"] != true {
            return Some(commands);
        }
        let door = self
            .project
            .id_of(&data["map"][usize::try_from(at[1]).ok()?][usize::try_from(at[0]).ok()?]);
        let (key, count) = entries(&self.project.block(&door)["doorInfo"]["keys"]).next()?;
        let (name, count) =
            (format!("item.{}", Some(key).filter(|it| self.add_item(it))?), whole(count)?);
        commands.insert(0, json!({ "set": name, "to": format!("{name} - {count}") }));
        Some(vec![json!({ "if": format!("{name} >= {count}"), "then": commands })])
    }

    /// `from` is where the hero is, if that is known.
    pub(in crate::import) fn warp(
        &mut self,
        change: &Value,
        from: Option<[i64; 2]>,
        scope: &mut Scope,
    ) -> Option<Value> {
        let floors = &self.project.floors;
        let here = || floors.iter().position(|(id, _)| Some(id) == scope.floor.as_ref());
        let (id, floor) = match words(&change["floorId"]) {
            ":next" => floors.get(here()? + 1)?,
            ":before" => floors.get(here()?.checked_sub(1)?)?,
            "" | ":now" => &floors[here()?],
            id => floors.iter().find(|(known, _)| known == id)?,
        };
        let [width, height] = crate::import::floors::size_of(floor);
        let at = match (words(&change["stair"]), from) {
            (stair @ ("upFloor" | "downFloor"), _) => self.stairs(floor, stair),
            (":symmetry", Some([x, y])) => Some([width - 1 - x, height - 1 - y]),
            (":symmetry_x", Some([x, y])) => Some([width - 1 - x, y]),
            (":symmetry_y", Some([x, y])) => Some([x, height - 1 - y]),
            ("" | ":now", _) => None,
            _ => return None,
        };
        scope.floor = Some(id.clone());
        let face = WAYS.iter().map(|it| it.0).find(|way| change["direction"] == *way);
        Some(json!({ "warp": id, "at": at.or_else(|| cell(&change["loc"])), "face": face }))
    }
}

/// A command has one cell, several, or none for its event's own.
fn cells_of(action: &Value, scope: &Scope) -> Option<Vec<[i64; 2]>> {
    match list(&action["loc"]) {
        [] => Some(vec![scope.cell?]),
        several @ [Value::Array(_), ..] => several.iter().map(cell).collect(),
        _ => Some(vec![cell(&action["loc"])?]),
    }
}

fn landing(action: &Value, key: &str, from: [i64; 2]) -> Option<[i64; 2]> {
    cell(&action[key])
        .or_else(|| cell(&action["dxy"]).map(|[x, y]| [from[0] + x, from[1] + y]))
        .or(Some(from))
}

/// Each is a way, perhaps with a count after a colon.
fn steps_of(action: &Value) -> Option<Vec<&'static str>> {
    let mut steps = Vec::new();
    for step in list(&action["steps"]).iter().map(words).filter(|it| !it.starts_with("speed")) {
        let (way, times) = step.split_once(':').unwrap_or((step, "1"));
        let times = times.parse().ok().filter(|times| (0..=MAX_STEPS).contains(times))?;
        steps.extend(vec![WAYS.iter().find(|it| it.0 == way)?.0; times as usize]);
    }
    Some(steps)
}

fn walked(from: [i64; 2], steps: &[&str]) -> [i64; 2] {
    let offsets = steps.iter().filter_map(|step| WAYS.iter().find(|it| it.0 == *step));
    offsets.fold(from, |[x, y], (_, way)| [x + i64::from(way.x), y + i64::from(way.y)])
}

fn waits(action: &Value) -> Option<bool> {
    Some(false).filter(|_| action["async"] == true)
}

fn seconds(action: &Value) -> f64 {
    number(&action["time"]).unwrap_or(0.0).max(0.0) / 1000.0
}

/// A curtain lies over the picture, and a tone multiplies it. They agree for dark colours.
fn tone(color: &Value) -> String {
    let cover = if color.is_array() { number(&color[3]).unwrap_or(1.0) } else { 0.0 };
    let channel =
        |index| (255.0 * (1.0 - cover) + number(&color[index]).unwrap_or(0.0) * cover) as u8;
    format!("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2))
}
