//! The tower's side of the library's events: its own triggers, commands and variables.

use proscenium::events::{Effect, Facts, Value, Variables, Vocabulary, World};
use proscenium::prelude::*;
use serde::Deserialize;

use super::{Game, Message, State};
use crate::data::Stat;

/// Besides the stats, and those that start with `item.`, `flag.` or `own.`.
pub const VARIABLES: [&str; 8] =
    ["level", "floor", "difficulty", "x", "y", "monsters", "block", "ground"];

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OwnCommand {
    Open(IVec2),
    Battle(String),
    Shop(String),
}

pub fn vocabulary() -> Vocabulary<OwnCommand> {
    let triggers = ["before_battle", "after_battle", "after_pickup", "before_door", "after_door"];
    let vocabulary = triggers.into_iter().fold(Vocabulary::new(), Vocabulary::trigger);
    let commands = [("open", "cell"), ("battle", "monster"), ("shop", "shop")];
    commands
        .into_iter()
        .fold(vocabulary, |all, (key, kind)| all.command(key, kind, |own: OwnCommand| own))
}

impl Variables for State<'_> {
    fn get(&self, name: &str) -> Result<Option<Value>> {
        let hero = self.hero;
        Ok(Some(match name {
            "level" => (hero.levels_gained as i64 + 1).into(),
            "floor" => hero.floor.as_str().into(),
            "difficulty" => hero.difficulty.as_str().into(),
            "x" => i64::from(hero.at.x).into(),
            "y" => i64::from(hero.at.y).into(),
            "monsters" => {
                let things = self.of(self.floor)?.things();
                (things.filter(|(_, id)| self.tower.monsters.contains_key(*id)).count() as i64)
                    .into()
            }
            _ => {
                let count = name.strip_prefix("item.").map(|item| hero.count(item));
                return Ok(count
                    .or_else(|| Stat::named(name).map(|stat| hero.base(stat)))
                    .map(Into::into));
            }
        }))
    }

    fn call(&self, name: &str, arguments: &[Value]) -> Result<Value> {
        let [x, y] = arguments else { return Err(Error::other(format!("`{name}` takes x and y"))) };
        let [x, y] = [x.number()?, y.number()?].map(|number| number.try_into().unwrap_or(-1));
        let now = self.of(self.floor)?;
        match name {
            "block" => Ok(now.thing(ivec2(x, y)).unwrap_or_default().into()),
            "ground" => Ok(self.floor.ground(now, ivec2(x, y)).unwrap_or_default().into()),
            _ => Err(Error::other(format!("there is no function `{name}`"))),
        }
    }
}

impl Facts for State<'_> {
    fn history(&self) -> &History {
        self.history
    }
}

impl Variables for Game<'_> {
    fn get(&self, name: &str) -> Result<Option<Value>> {
        self.state()?.get(name)
    }

    fn call(&self, name: &str, arguments: &[Value]) -> Result<Value> {
        self.state()?.call(name, arguments)
    }
}

impl Facts for Game<'_> {
    fn history(&self) -> &History {
        self.history
    }
}

impl World for Game<'_> {
    fn history_mut(&mut self) -> &mut History {
        self.history
    }

    fn set(&mut self, name: &str, value: Value) -> Result<()> {
        let (before, number) = (self.get(name)?.unwrap_or(0.into()).number()?, value.number()?);
        match (Stat::named(name), name.strip_prefix("item.")) {
            (Some(stat), _) => _ = self.hero()?.stats.insert(stat, number),
            (_, Some(item)) => self.hero()?.set_count(item, number),
            _ => return Err(Error::other(format!("`{name}` cannot be set"))),
        }
        let name = name.trim_start_matches("item.").to_owned();
        self.tell(Message::Gained([(name, number.saturating_sub(before))].into()));
        self.lose_health(0)
    }
}

impl Game<'_> {
    /// Runs what has been raised, up to its end or a question.
    pub(super) fn run_events(&mut self) -> Result<()> {
        let mut interpreter = std::mem::take(&mut self.pending.interpreter);
        while self.state()?.hero.end.is_none()
            && let Some(effect) = interpreter.next(self)?
        {
            self.carry_out(effect)?;
        }
        self.pending.interpreter = interpreter;
        Ok(())
    }

    fn carry_out(&mut self, effect: Effect<OwnCommand>) -> Result<()> {
        match effect {
            Effect::Own(OwnCommand::Open(at)) => return self.open(at),
            Effect::Own(OwnCommand::Battle(monster)) => return self.fight(&monster, None),
            Effect::Own(OwnCommand::Shop(shop)) => {
                self.hero()?.shops.entry(shop.clone()).or_default();
                self.tell(Message::Shop(shop));
            }
            Effect::Block { id, at, layer, .. } if layer.as_deref() == Some("ground") => {
                self.set_ground(at, &id)?
            }
            Effect::Block { id, at, .. } => {
                self.floor()?.set_thing(at, &id);
                self.tell(Message::Thing { at, id });
            }
            Effect::Go { map, at, .. } => self.travel(&map, at)?,
            Effect::End { won, text, .. } => self.end(won, &text)?,
            effect => {
                if let Effect::Move { who, steps, .. } = &effect
                    && who == "hero"
                {
                    let hero = self.hero()?;
                    (hero.at, hero.facing) = (
                        hero.at + steps.iter().sum::<IVec2>(),
                        *steps.last().unwrap_or(&hero.facing),
                    );
                }
                self.tell(Message::Event(effect));
            }
        }
        Ok(())
    }

    pub(super) fn end(&mut self, won: bool, text: &str) -> Result<()> {
        self.hero().map(|hero| _ = hero.end.get_or_insert((won, text.into())))
    }
}
