//! Translates events: what is said, asked, set and repeated. `actions` has those that act on the map.
//!
//! Our events cannot jump. So `exit`, `break` and `continue` set `own.jump`, and all that follows one is
//! put under an `if`.

mod actions;

use serde_json::{Value, json};

use super::Import;
use super::project::{cell, list, words};
use super::report::{Site, excerpt};
use super::script::Js;

/// Common events are copied to where they are used, and may use each other only so deeply.
const MAX_INSERTS: u32 = 4;
const EXIT: u8 = 1;
const BREAK: u8 = 2;
const CONTINUE: u8 = 4;
/// No jump, but noted like one: something that waits for the player was left out.
const LOST_INPUT: u8 = 8;
const NOT_JUMPED: &str = "own.jump == 0";

#[derive(Clone)]
pub struct Scope {
    pub site: Site,
    /// Where the hero is, as far as that can be told.
    pub floor: Option<String>,
    /// The cell that a command with none means.
    pub cell: Option<[i64; 2]>,
    inserts: u32,
}

impl Scope {
    pub fn on_floor(site: Site) -> Self {
        Self { floor: Some(site.part.clone()), cell: site.cell, site, inserts: 0 }
    }

    pub fn apart(site: Site) -> Self {
        Self { site, floor: None, cell: None, inserts: 0 }
    }
}

/// Some commands, and the ways in which they may jump.
#[derive(Default)]
struct Block {
    commands: Vec<Value>,
    jumps: u8,
}

impl Block {
    /// Takes the commands of one inside it.
    fn nest(&mut self, inner: Self) -> Vec<Value> {
        self.jumps |= inner.jumps;
        inner.commands
    }
}

fn jump(kind: u8) -> Value {
    json!({ "set": "own.jump", "to": kind })
}

impl Import<'_> {
    pub(super) fn event(&mut self, actions: &Value, scope: &Scope) -> Vec<Value> {
        let Block { commands, jumps } = self.block(actions, &mut scope.clone());
        (jumps & !LOST_INPUT != 0).then(|| jump(0)).into_iter().chain(commands).collect()
    }

    /// It is all or nothing, since one line of a script may depend on another.
    pub(super) fn script(&mut self, code: &str, scope: &Scope) -> Vec<Value> {
        let commands = Js::statements(code).into_iter().map(|(js, _)| self.statement(js?, scope));
        commands.collect::<Option<_>>().unwrap_or_else(|| {
            self.report.add(&scope.site, format!("the script {}", excerpt(code)));
            Vec::new()
        })
    }

    /// One that cannot be read is taken to be false.
    pub(super) fn condition(&mut self, code: &Value, scope: &Scope) -> String {
        Js::of(code).and_then(|js| self.expression(&js, scope)).unwrap_or_else(|| {
            self.report.add(
                &scope.site,
                format!("the condition {}, which now never holds", excerpt(words(code))),
            );
            "0".into()
        })
    }

    fn block(&mut self, actions: &Value, scope: &mut Scope) -> Block {
        let actions = actions.as_array().map_or(std::slice::from_ref(actions), Vec::as_slice);
        let (mut whole, mut has_jumped, mut guarded) = (Block::default(), false, Vec::new());
        let guard = |commands: Vec<Value>| {
            (!commands.is_empty()).then(|| json!({ "if": NOT_JUMPED, "then": commands }))
        };
        for action in actions.iter().filter(|it| !it.is_null() && it["_disabled"] != true) {
            let mut own = Block::default();
            if self.command(action, scope, &mut own).is_none() {
                let lost_input = ["wait", "input", "input2"].contains(&words(&action["type"]));
                own.jumps |= if lost_input { LOST_INPUT } else { 0 };
                self.report.add(&scope.site, describe(action));
            }
            let may_jump = own.jumps & !LOST_INPUT != 0;
            let commands = whole.nest(own);
            if has_jumped { &mut guarded } else { &mut whole.commands }.extend(commands);
            if may_jump {
                whole.commands.extend(guard(std::mem::take(&mut guarded)));
                has_jumped = true;
            }
        }
        whole.commands.extend(guard(guarded));
        whole
    }

    /// `None` if it has no counterpart.
    fn command(&mut self, action: &Value, scope: &mut Scope, out: &mut Block) -> Option<()> {
        let kind = if action.is_string() { "text" } else { words(&action["type"]) };
        let command = match kind {
            "comment" | "update" | "setText" => return Some(()),
            "text" | "autoText" | "scrollText" | "tip" => {
                let speech = self.speech(
                    action.as_str().or(action["text"].as_str())?,
                    scope,
                    &mut out.commands,
                );
                json!({ "say": speech.text, "who": speech.who, "wait": Some(false).filter(|_| kind == "tip") })
            }
            "setValue" | "addValue" | "setValue2" => {
                let sign = if kind == "setValue" {
                    action["operator"].as_str().unwrap_or("=")
                } else {
                    "+="
                };
                self.assignment(words(&action["name"]), sign, Js::of(&action["value"])?, scope)?
            }
            "setEnemy" => {
                let name = format!("enemy:{}:{}", words(&action["id"]), words(&action["name"]));
                self.assignment(
                    &name,
                    action["operator"].as_str().unwrap_or("="),
                    Js::of(&action["value"])?,
                    scope,
                )?
            }
            "function" => {
                out.commands.extend(self.script(words(&action["function"]), scope));
                return Some(());
            }
            "if" => {
                let test = self.condition(&action["condition"], scope);
                let [then, otherwise] = ["true", "false"]
                    .map(|key| out.nest(self.block(&action[key], &mut scope.clone())));
                json!({ "if": test, "then": then, "else": Some(otherwise).filter(|it| !it.is_empty()) })
            }
            "switch" => return self.switch(action, scope, out),
            "choices" => self.choices(&action["text"], list(&action["choices"]), scope, out)?,
            "confirm" => {
                let choices = [("确定", "yes"), ("取消", "no")]
                    .map(|(text, key)| json!({ "text": text, "action": action[key] }));
                self.choices(&action["text"], &choices, scope, out)?
            }
            "while" | "dowhile" | "for" => return self.repeat(action, scope, out),
            "exit" | "break" | "continue" => {
                let way = [("exit", EXIT), ("break", BREAK), ("continue", CONTINUE)]
                    .into_iter()
                    .find(|it| it.0 == kind)?
                    .1;
                out.jumps |= way;
                jump(way)
            }
            "insert" | "trigger" => return self.insert(action, scope, out),
            _ => {
                out.commands.extend(self.action(kind, action, scope)?);
                return Some(());
            }
        };
        out.commands.push(command);
        Some(())
    }

    fn switch(&mut self, action: &Value, scope: &Scope, out: &mut Block) -> Option<()> {
        let subject = Js::of(&action["condition"])?;
        let mut rest = Vec::new();
        for case in list(&action["caseList"]).iter().rev() {
            let test =
                Js::of(&case["case"]).map(|it| Js::Binary("==", Box::new([subject.clone(), it])));
            let test = if case["case"] == "default" {
                "1".into()
            } else {
                self.expression(&test?, scope)?
            };
            let mut then = out.nest(self.block(&case["action"], &mut scope.clone()));
            then.extend(rest.iter().filter(|_| case["nobreak"] == true).cloned());
            rest = vec![
                json!({ "if": test, "then": then, "else": Some(rest).filter(|it| !it.is_empty()) }),
            ];
        }
        out.commands.extend(rest);
        Some(())
    }

    fn choices(
        &mut self,
        text: &Value,
        choices: &[Value],
        scope: &Scope,
        out: &mut Block,
    ) -> Option<Value> {
        let question = self.speech(words(text), scope, &mut out.commands);
        let mut options = Vec::new();
        for choice in choices.iter().filter(|it| it["_disabled"] != true) {
            let text = self.speech(words(&choice["text"]), scope, &mut out.commands).text;
            let [when, shown] = ["need", "condition"].map(|key| {
                Some(&choice[key])
                    .filter(|it| !it.is_null() && *it != "")
                    .map(|it| self.condition(it, scope))
            });
            let then = out.nest(self.block(&choice["action"], &mut scope.clone()));
            options.push(json!({ "text": text, "when": when, "shown": shown, "then": then }));
        }
        (!options.is_empty())
            .then(|| json!({ "choose": question.text, "who": question.who, "options": options }))
    }

    fn repeat(&mut self, action: &Value, scope: &Scope, out: &mut Block) -> Option<()> {
        let mut body = self.block(&action["data"], &mut scope.clone());
        // With nothing to wait for, it would never end.
        if body.jumps & LOST_INPUT != 0 {
            return None;
        }
        let forget = |kind| json!({ "if": format!("own.jump == {kind}"), "then": [jump(0)] });
        body.commands.extend((body.jumps & CONTINUE != 0).then(|| forget(CONTINUE)));
        let mut test = match words(&action["type"]) {
            "for" => {
                let (name, step) = (words(&action["name"]), Js::of(&action["step"])?);
                let sign = if matches!(step, Js::Number(..0.0)) { ">=" } else { "<=" };
                out.commands.push(self.assignment(name, "=", Js::of(&action["from"])?, scope)?);
                body.commands.push(self.assignment(name, "+=", step, scope)?);
                self.expression(
                    &Js::Binary(sign, Box::new([Js::Name(name.into()), Js::of(&action["to"])?])),
                    scope,
                )?
            }
            kind => {
                out.commands.extend(body.commands.iter().filter(|_| kind == "dowhile").cloned());
                self.condition(&action["condition"], scope)
            }
        };
        if body.jumps != 0 {
            test =
                if test == "1" { NOT_JUMPED.into() } else { format!("{NOT_JUMPED} and ({test})") };
        }
        out.commands.push(json!({ "loop": body.commands, "while": test }));
        out.commands.extend((body.jumps & BREAK != 0).then(|| forget(BREAK)));
        out.jumps |= body.jumps & EXIT;
        Some(())
    }

    /// Copies a common event in, or that of a cell.
    fn insert(&mut self, action: &Value, scope: &mut Scope, out: &mut Block) -> Option<()> {
        let inserts = Some(scope.inserts + 1).filter(|&it| it <= MAX_INSERTS)?;
        let mut inner = Scope { inserts, ..scope.clone() };
        let actions = match action["name"].as_str() {
            Some(name) => self.project.common_events.get(name)?,
            None => {
                let [x, y] = cell(&action["loc"])?;
                let floor =
                    self.project.floor(action["floorId"].as_str().or(scope.floor.as_deref())?)?;
                let event =
                    floor[action["which"].as_str().unwrap_or("events")].get(format!("{x},{y}"))?;
                inner.cell = Some([x, y]).filter(|_| action["type"] == "trigger").or(inner.cell);
                event.get("data").unwrap_or(event)
            }
        };
        for (number, argument) in (1..).zip(list(&action["args"])) {
            let value = argument
                .as_str()
                .map_or_else(|| Js::of(argument), |it| Some(Js::Text(it.into())))?;
            out.commands.push(self.assignment(&format!("flag:arg{number}"), "=", value, scope)?);
        }
        let commands = out.nest(self.block(actions, &mut inner));
        out.commands.extend(commands);
        scope.floor = inner.floor;
        Some(())
    }
}

fn describe(action: &Value) -> String {
    let details =
        ["name", "id", "value", "condition"].into_iter().filter_map(|key| action[key].as_str());
    let details: String = details.map(|it| format!(" {}", excerpt(it))).collect();
    format!("the command `{}`{details}", words(&action["type"]))
}
