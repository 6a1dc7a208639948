use std::collections::BTreeMap;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeValue, ValueDeserializer};

use super::command::{Answer, Block, Command};
use super::model::{Contents, Page, Subject};
use super::reader::{Fields, Reader};
use super::{Effect, Events, Expression, Report};
use crate::anim::Direction;
use crate::geom::IVec2;
use crate::ordered;
use crate::time::secs;
use crate::typos;

const TRIGGERS: [&str; 10] = [
    "collide",
    "arrive",
    "leave",
    "auto",
    "tick",
    "enter",
    "first_enter",
    "exit",
    "first_exit",
    "floor_change",
];
const COMMANDS: [&str; 17] = [
    "say", "choose", "set", "if", "loop", "move", "wait_all", "pause", "show", "hide", "block",
    "go", "tone", "animate", "sound", "win", "lose",
];

type Parse<C> = dyn Fn(ValueDeserializer) -> Result<C, toml::de::Error>;

/// The triggers and commands that event files may use. `C` is the type of a game's own commands.
pub struct Vocabulary<C> {
    triggers: Vec<String>,
    /// Each with the kind of name that its key's value is.
    commands: BTreeMap<String, (&'static str, Box<Parse<C>>)>,
}

impl<C> Default for Vocabulary<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C> Vocabulary<C> {
    /// The built-in triggers and commands.
    pub fn new() -> Self {
        Self { triggers: TRIGGERS.map(Into::into).into(), commands: BTreeMap::new() }
    }

    /// Adds a trigger for the game to [raise](super::Interpreter::raise).
    #[must_use]
    pub fn trigger(mut self, name: &str) -> Self {
        self.triggers.push(name.into());
        self
    }

    /// Adds a command, or replaces a built-in one: a table that has `key`, read whole as a `T`.
    /// If the key's value is text, it is reported as a [`Mention`](super::Mention) of `kind`.
    #[must_use]
    pub fn command<T: DeserializeOwned>(
        mut self,
        key: &str,
        kind: &'static str,
        make: impl Fn(T) -> C + 'static,
    ) -> Self {
        self.commands
            .insert(key.into(), (kind, Box::new(move |table| T::deserialize(table).map(&make))));
        self
    }

    /// Reads the `actors` and `events` of a TOML file, leaving its other keys to the game.
    /// `name` is what errors call the file, and where its state is kept in the history.
    pub fn read(&self, name: &str, text: &str) -> (Events<C>, Report) {
        let (mut reader, mut top) = Reader::open(text);
        let mut subjects: Vec<Subject<C>> = Vec::new();
        for mut fields in reader.tables(&mut top, "actors") {
            let (name, at) = (
                reader.required::<String>(&mut fields, "name"),
                cell(&mut reader, &mut fields, true),
            );
            let hidden = reader.optional(&mut fields, "hidden").unwrap_or(false);
            let pages = reader.tables(&mut fields, "pages");
            let pages = pages.into_iter().map(|page| self.page(&mut reader, page, true)).collect();
            match name {
                Some(name) if subjects.iter().any(|known| known.name == name) => {
                    reader.complain(fields.line, format!("there is an actor `{name}` already"));
                }
                Some(name) => subjects.push(Subject { name, is_actor: true, at, hidden, pages }),
                None => {}
            }
            reader.finish(fields);
        }
        for (number, mut fields) in (1..).zip(reader.tables(&mut top, "events")) {
            let at = cell(&mut reader, &mut fields, false);
            let pages = vec![self.page(&mut reader, fields, false)];
            subjects.push(Subject {
                name: format!("#{number}"),
                is_actor: false,
                at,
                hidden: false,
                pages,
            });
        }
        ordered::sort_by_key(&mut subjects, |subject| (!subject.is_actor, subject.at.is_none()));
        let events = Events(Rc::new(Contents {
            name: name.into(),
            section: format!("events/of/{name}"),
            subjects,
        }));
        reader.report.mentions.retain(|it| it.kind != "actor" || events.actor(&it.name).is_none());
        (events, reader.report)
    }

    fn page(&self, reader: &mut Reader, mut fields: Fields, is_actor: bool) -> Page<C> {
        let (line, when) = (fields.line, expression(reader, &mut fields, "when"));
        let mut page = Page {
            line,
            when,
            once: false,
            look: String::new(),
            passable: false,
            on: BTreeMap::new(),
        };
        if is_actor {
            page.look = name(reader, &mut fields, "look", "look").unwrap_or_default();
            page.passable = reader.optional(&mut fields, "passable").unwrap_or(false);
        } else {
            page.once = reader.optional(&mut fields, "once").unwrap_or(false);
        }
        if let Some(mut on) = fields.table.remove("on").and_then(|on| reader.table(on)) {
            for trigger in self
                .triggers
                .iter()
                .filter(|it| on.table.contains_key(it.as_str()))
                .collect::<Vec<_>>()
            {
                page.on.insert(trigger.clone(), self.block(reader, &mut on, trigger));
            }
            reader.finish(on);
        }
        reader.finish(fields);
        page
    }

    fn block(&self, reader: &mut Reader, fields: &mut Fields, key: &str) -> Block<C> {
        reader
            .tables(fields, key)
            .into_iter()
            .filter_map(|it| self.any_command(reader, it))
            .collect()
    }

    fn any_command(&self, reader: &mut Reader, mut fields: Fields) -> Option<Command<C>> {
        if let Some((key, (kind, parse))) =
            self.commands.iter().find(|it| fields.table.contains_key(it.0.as_str()))
        {
            let name = fields.table.get(key.as_str()).and_then(|value| value.get_ref().as_str());
            if let Some(name) = name {
                reader.mention(fields.line, kind, name);
            }
            let command = parse(Spanned::new(0..0, DeValue::Table(fields.table)).into());
            let command = command.inspect_err(|error| {
                reader.complain(fields.line, typos::with_suggestion(error.message(), &[]));
            });
            return command.ok().map(|own| Command::Effect(Effect::Own(own)));
        }
        let Some(key) = COMMANDS.into_iter().find(|key| fields.table.contains_key(*key)) else {
            let keys: Vec<_> = fields.table.keys().map(|key| key.get_ref().as_ref()).collect();
            let known = || COMMANDS.into_iter().chain(self.commands.keys().map(String::as_str));
            let suggestion: String = keys
                .iter()
                .map(|key| typos::suggestion(key, known()))
                .find(|it| !it.is_empty())
                .unwrap_or_default();
            let keys = keys.join("` or `");
            reader.complain(fields.line, format!("there is no command `{keys}`{suggestion}"));
            return None;
        };
        let command = self.built_in(reader, &mut fields, key);
        command.is_some().then(|| reader.finish(fields));
        command
    }

    fn built_in(&self, reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Command<C>> {
        Some(match key {
            "choose" => {
                let (text, who) =
                    (name(reader, fields, key, "text"), name(reader, fields, "who", "look"));
                let options = reader.tables(fields, "options").into_iter();
                let answers = options.filter_map(|mut option| {
                    let (when, then) = (
                        expression(reader, &mut option, "when"),
                        self.block(reader, &mut option, "then"),
                    );
                    let shown = expression(reader, &mut option, "shown");
                    let text: String = reader.required(&mut option, "text")?;
                    reader.mention(option.line, "text", &text);
                    reader.finish(option);
                    Some(Answer { text, when, shown, then })
                });
                Command::Choose { answers: answers.collect(), text: text?, who }
            }
            "set" => {
                fields
                    .table
                    .get("to")
                    .is_none()
                    .then(|| reader.complain(fields.line, "`to` is missing"));
                let (name, value) =
                    (name(reader, fields, key, "set"), expression(reader, fields, "to"));
                Command::Set(name?, value?)
            }
            "if" => {
                let (then, otherwise) =
                    (self.block(reader, fields, "then"), self.block(reader, fields, "else"));
                Command::If(expression(reader, fields, key)?, then, otherwise)
            }
            "loop" => {
                Command::Loop(expression(reader, fields, "while"), self.block(reader, fields, key))
            }
            "show" => {
                Command::Show(name(reader, fields, key, "actor")?, cell(reader, fields, false))
            }
            "hide" => Command::Hide(name(reader, fields, key, "actor")?),
            _ => Command::Effect(effect(reader, fields, key)?),
        })
    }
}

fn effect<C>(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Effect<C>> {
    let waits =
        |reader: &mut Reader, fields: &mut Fields| reader.optional(fields, "wait").unwrap_or(true);
    Some(match key {
        "say" => {
            let (text, who) =
                (name(reader, fields, key, "text"), name(reader, fields, "who", "look"));
            Effect::Say { text: text?, who, wait: waits(reader, fields) }
        }
        "move" => {
            let (who, words) =
                (name(reader, fields, key, "actor"), reader.required::<String>(fields, "steps")?);
            let steps = words.split_whitespace().map(|word| word.parse().map(Direction::offset));
            let steps = steps
                .collect::<crate::Result<_>>()
                .inspect_err(|it| reader.complain(fields.line, it.to_string()));
            Effect::Move { who: who?, steps: steps.ok()?, wait: waits(reader, fields) }
        }
        "wait_all" => reader.required::<bool>(fields, key).map(|_| Effect::WaitForAll)?,
        "pause" => Effect::Pause(secs(reader.required::<f64>(fields, key)?)),
        "block" => {
            let (id, layer) =
                (name(reader, fields, key, "block"), name(reader, fields, "layer", "layer"));
            Effect::Block { at: cell(reader, fields, true)?, id: id?, layer }
        }
        "go" => {
            let (map, at) = (name(reader, fields, key, "map")?, reader.required(fields, "at")?);
            reader.report.cells.push((fields.line, Some(map.clone()), at));
            Effect::Go { map, at }
        }
        "tone" => Effect::Tone(
            reader.required(fields, key)?,
            secs(reader.optional(fields, "seconds").unwrap_or(0.0)),
        ),
        "animate" => Effect::Animate {
            name: name(reader, fields, key, "animation")?,
            at: cell(reader, fields, false),
        },
        "sound" => Effect::Sound(name(reader, fields, key, "sound")?),
        _ => Effect::End { won: key == "win", text: name(reader, fields, key, "text")? },
    })
}

fn name(reader: &mut Reader, fields: &mut Fields, key: &str, kind: &'static str) -> Option<String> {
    let line = reader.line(fields, key);
    reader.optional(fields, key).inspect(|name: &String| reader.mention(line, kind, name))
}

fn cell(reader: &mut Reader, fields: &mut Fields, is_required: bool) -> Option<IVec2> {
    let line = reader.line(fields, "at");
    let at =
        if is_required { reader.required(fields, "at") } else { reader.optional(fields, "at") };
    at.inspect(|&at| reader.report.cells.push((line, None, at)))
}

fn expression(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Expression> {
    let line = reader.line(fields, key);
    let expression: Expression = reader.optional(fields, key)?;
    expression.names().iter().for_each(|name| reader.mention(line, "read", name));
    Some(expression)
}
