//! What is the whole tower's: the hero, the opening, difficulties, levels and shops.

use serde_json::{Map, Value, json};

use super::Import;
use super::commands::Scope;
use super::project::{entries, list, number, whole, words};
use super::report::Site;
use super::script::{Js, flag};

impl Import<'_> {
    pub(super) fn rules(&mut self) -> Value {
        let (data, scope) =
            (&self.project.data, |detail| Scope::apart(Site::new("data.js", None, detail)));
        let (first, hero) = (&data["firstData"], &data["firstData"]["hero"]);
        let mut opening = Vec::new();
        let amounts = self.hero(hero, &mut opening, &scope("hero"));
        let difficulties = self.difficulties(&mut opening, &scope("levelChoose"));
        opening.extend(self.event(&first["startText"], &scope("startText")));
        list(&first["shops"])
            .iter()
            .for_each(|shop| self.add_shop(shop, &scope(words(&shop["id"]))));
        for level in
            list(&first["levelUp"]).iter().skip(1).filter(|_| self.project.shows("enableLevelUp"))
        {
            let need = self.condition(&level["need"], &scope("levelUp"));
            let spend = (level["clear"] == true)
                .then(|| json!({ "set": "exp", "to": format!("exp - ({need})") }));
            let commands: Vec<_> =
                spend.into_iter().chain(self.event(&level["action"], &scope("levelUp"))).collect();
            self.events.push(
                json!({ "when": format!("exp >= {need}"), "once": true, "on.auto": commands }),
            );
        }
        let values = &data["values"];
        for (name, usual) in [("poisonDamage", 10), ("hatred", 2)] {
            if whole(&values[name]).is_some_and(|own| own != usual) {
                self.report.add(&scope("values").site, format!("`{name}`, which is {usual} here"));
            }
        }

        // A flag that is read must be set somewhere, though here that was perhaps in a script.
        let unset = self
            .flags_read
            .difference(&self.flags_set)
            .map(|name| json!({ "set": format!("flag.{name}"), "to": 0 }));
        let opening: Vec<_> = unset.chain(opening).collect();
        let weakening = number(&values["weakValue"]).unwrap_or(20.0);
        let id: String =
            words(&first["name"]).chars().filter(|it| it.is_alphanumeric()).take(30).collect();
        json!({
            "id": format!("mota_{id}"),
            "title": first["title"].as_str().unwrap_or("魔塔"),
            "languages": ["zh"],
            "floors": self.project.floors.iter().map(|(id, _)| id).collect::<Vec<_>>(),
            "start": { "floor": first["floorId"], "at": [hero["loc"]["x"], hero["loc"]["y"]] },
            "hero": amounts,
            "difficulties": difficulties,
            "negative_damage": data["flags"]["enableNegativeDamage"] == true,
            "fatal_steps": data["flags"]["canGoDeadZone"] == true,
            "teleport_anywhere": data["flags"]["flyNearStair"] != true,
            "weaken": Some(weakening as i64).filter(|_| weakening >= 1.0),
            "weaken_percent": Some((weakening * 100.0).round() as i64).filter(|_| weakening < 1.0),
            "look": { "hero": self.copy("images", hero["image"].as_str().unwrap_or("hero.png"), "art") },
            "names": self.tables.names,
            "sounds": self.sounds,
            "events": ([&[json!({ "on.start": opening })], &self.events[..]].concat()),
        })
    }

    /// Returns his amounts. What we have no stat for is set in the opening.
    fn hero(
        &mut self,
        hero: &Value,
        opening: &mut Vec<Value>,
        scope: &Scope,
    ) -> Map<String, Value> {
        let mut amounts = Map::new();
        for (name, amount) in
            entries(hero).filter_map(|(name, it)| Some((name, it.as_i64().filter(|&it| it > 0)?)))
        {
            match self.stat(name) {
                Some(stat) => _ = amounts.insert(stat.into(), amount.into()),
                None => opening.extend(self.assignment(
                    &format!("status:{name}"),
                    "=",
                    Js::Number(amount as f64),
                    scope,
                )),
            }
        }
        let carried = entries(&hero["items"]).flat_map(|(_, pocket)| entries(pocket));
        amounts.extend(
            carried
                .filter(|(id, _)| self.add_item(id))
                .map(|(id, count)| (id.clone(), whole(count).into())),
        );
        for (name, value) in entries(&hero["flags"])
            .filter(|(_, it)| it.is_i64() || it.is_string() || it.is_boolean())
        {
            self.flags_set.insert(flag(name)["flag.".len()..].into());
            // Text between quotes is an expression.
            opening.push(json!({ "set": flag(name), "to": if value.is_string() { value.to_string().into() } else { value.clone() } }));
        }
        amounts
    }

    fn difficulties(&mut self, opening: &mut Vec<Value>, scope: &Scope) -> Vec<Value> {
        let mut difficulties = Vec::new();
        for level in list(&self.project.data["main"]["levelChoose"]) {
            // Before 2.7 each was a title and a name.
            let [name, id] = [("title", 0), ("name", 1)]
                .map(|(key, index)| words(level.get(key).unwrap_or(&level[index])));
            let id: String =
                id.chars().map(|it| if it.is_alphanumeric() { it } else { '_' }).collect();
            let hard = Js::Number(number(&level["hard"]).unwrap_or(0.0));
            let mut commands: Vec<_> =
                self.assignment("flag:hard", "=", hard, scope).into_iter().collect();
            commands.extend(self.event(&level["action"], scope));
            opening.push(json!({ "if": format!("difficulty == '{id}'"), "then": commands }));
            difficulties.push(json!({ "id": id, "name": name }));
        }
        difficulties
    }

    fn add_shop(&mut self, shop: &Value, scope: &Scope) {
        let id = words(&shop["id"]);
        let listed = shop["textInList"].as_str().unwrap_or(id);
        // No event runs to work out the values in a name.
        let name = listed
            .split(['\\', '\r', '$', '{'])
            .next()
            .unwrap_or(id)
            .trim_end_matches(['(', '（', ' ']);
        if listed.contains("${") {
            self.report.add(&scope.site, "the values in its name");
        }
        let mut ours = json!({ "name": if name.is_empty() { id } else { name } });
        let actions = if shop["item"] == true {
            self.report.add(&scope.site, "selling items back, and prices that change");
            let mut offer = |it: &Value| {
                let (item, price) =
                    (Some(words(&it["id"])).filter(|id| self.add_item(id))?, whole(&it["money"])?);
                Some(json!({ "gives": { item: 1 }, "price": price, "stock": whole(&it["number"]) }))
            };
            ours["offers"] = list(&shop["choices"]).iter().filter_map(&mut offer).collect();
            Value::Null
        } else if shop["commonEvent"].is_string() {
            json!([{ "type": "insert", "name": shop["commonEvent"], "args": shop["args"] }])
        } else {
            let leave = json!({ "text": "离开", "action": [{ "type": "break" }] });
            let choices = [list(&shop["choices"]), &[leave]].concat();
            json!([{ "type": "while", "condition": "true", "data": [{ "type": "choices", "text": shop["text"], "choices": choices }] }])
        };
        let commands = self.event(&actions, scope);
        self.events.extend(
            (!commands.is_empty())
                .then(|| json!({ "when": format!("what == '{id}'"), "on.shop": commands })),
        );
        self.tables.shops.insert(id.into(), ours);
    }
}
