//! The tower's side of the library's events: its own triggers, commands and variables.

use proscenium::events::{Effect, Facts, Value, Variables, Vocabulary, World};
use proscenium::prelude::*;
use serde::Deserialize;

use super::cells::{Cell, CellChange, CellCommand};
use super::{Game, Message, State, WAYS};
use crate::data::{HP_CAP, Monster, Stat};

/// Besides the stats, and those that start with `item.`, `monster.`, `flag.` or `own.`.
pub const VARIABLES: [&str; 14] = [
    "level",
    "floor",
    "difficulty",
    "x",
    "y",
    "facing",
    "ratio",
    "monsters",
    "what",
    "block",
    "ground",
    "stowed",
    "is_monster",
    "worn",
];

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OwnCommand {
    Open(IVec2),
    Battle(String),
    /// With the monster on a cell.
    Fight(IVec2),
    Shop(String),
    /// Adds a shop to those that can be visited from anywhere.
    Discover(String),
    Wear(String),
    /// Empties a slot.
    Unwear(String),
    Jump(IVec2),
    /// As `go`, but before the rest of the event, and with no trigger for leaving.
    #[serde(skip)]
    Warp(Warp),
    #[serde(skip)]
    Change(Cell, CellChange),
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warp {
    warp: String,
    at: Option<IVec2>,
    face: Option<Direction>,
}

pub fn vocabulary() -> Vocabulary<OwnCommand> {
    let triggers = [
        "start",
        "before_battle",
        "after_battle",
        "after_pickup",
        "before_door",
        "after_door",
        "use",
        "shop",
    ];
    let mut vocabulary = triggers.into_iter().fold(Vocabulary::new(), Vocabulary::trigger);
    // Each with the kind of name that it takes.
    let commands = [
        ("open", "cell"),
        ("battle", "monster"),
        ("fight", "cell"),
        ("shop", "shop"),
        ("discover", "shop"),
        ("wear", "item"),
        ("unwear", "slot"),
        ("jump", "cell"),
    ];
    for (key, kind) in commands {
        vocabulary = vocabulary.command(key, kind, |own: OwnCommand| own);
    }
    for key in ["stow", "unstow", "clear", "put", "carry"] {
        vocabulary = vocabulary
            .command(key, "block", |CellCommand(cell, change)| OwnCommand::Change(cell, change));
    }
    vocabulary.command("warp", "map", OwnCommand::Warp)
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
            "facing" => WAYS.iter().find(|it| it.1 == hero.facing).map_or("", |it| it.0).into(),
            "ratio" => self.floor.settings.ratio.into(),
            HP_CAP => hero.hp_cap.unwrap_or(0).into(),
            "what" => "".into(),
            "monsters" => {
                let things = self.of(self.floor)?.things();
                (things.filter(|(_, id)| self.tower.monsters.contains_key(*id)).count() as i64)
                    .into()
            }
            _ => {
                let count = name.strip_prefix("item.").map(|item| hero.count(item));
                return Ok(count
                    .or_else(|| self.monster_figure(name.strip_prefix("monster.")?))
                    .or_else(|| Stat::named(name).map(|stat| hero.base(stat)))
                    .map(Into::into));
            }
        }))
    }

    fn call(&self, name: &str, arguments: &[Value]) -> Result<Value> {
        let truth = |is_so: bool| Value::Number(is_so.into());
        let (x, y, floor) = match arguments {
            [Value::Text(item)] if name == "worn" => {
                return Ok(truth(self.hero.worn.values().any(|it| it == item)));
            }
            [x, y] => (x, y, self.floor),
            [x, y, floor] => (x, y, self.tower.floor(&floor.to_string())?),
            _ => return Err(Error::other(format!("`{name}` takes x and y"))),
        };
        let cell =
            IVec2::from([x.number()?, y.number()?].map(|number| number.try_into().unwrap_or(-1)));
        let now = self.of(floor)?;
        match name {
            "block" => Ok(now.thing(cell).unwrap_or_default().into()),
            "ground" => Ok(floor.ground(now, cell).unwrap_or_default().into()),
            "stowed" => Ok(truth(now.is_stowed(cell))),
            "is_monster" => {
                Ok(truth(now.thing(cell).is_some_and(|id| self.tower.monsters.contains_key(id))))
            }
            _ => Err(Error::other(format!("there is no function `{name}`"))),
        }
    }
}

impl State<'_> {
    /// Of a name such as `slime.atk`.
    fn monster_figure(&self, name: &str) -> Option<i64> {
        let (id, figure) = name.rsplit_once('.')?;
        let index = Monster::FIGURES.iter().position(|it| *it == figure)?;
        Some(self.hero.figures_of(self.tower.monsters.get(id)?)[index])
    }
}

impl Facts for State<'_> {
    fn history(&self) -> &History {
        self.history
    }
}

impl Variables for Game<'_> {
    fn get(&self, name: &str) -> Result<Option<Value>> {
        if name == "what" {
            Ok(Some(self.pending.about.as_str().into()))
        } else {
            self.state()?.get(name)
        }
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
            _ if name == HP_CAP => self.hero()?.set_hp_cap(number),
            _ if name.starts_with("monster.") => {
                return self
                    .hero()
                    .map(|hero| _ = hero.monsters.insert(name["monster.".len()..].into(), number));
            }
            (Some(stat), _) => self.hero()?.set(stat, number),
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
            let phrase = |text: &str| interpreter.phrase(text, self, &self.tower.strings);
            match effect {
                Effect::Say { text, who, wait, .. } => {
                    self.tell(Message::Said { line: phrase(&text), who, waits: wait })
                }
                Effect::Ask { text, who, choices, .. } => {
                    let choices = choices.iter().map(|it| (phrase(&it.text), it.enabled)).collect();
                    self.tell(Message::Asked { line: phrase(&text), who, choices });
                }
                Effect::Own(command) => self.obey(command)?,
                effect => self.carry_out(effect)?,
            }
        }
        self.pending.interpreter = interpreter;
        Ok(())
    }

    fn obey(&mut self, command: OwnCommand) -> Result<()> {
        match command {
            OwnCommand::Open(at) => self.open(at),
            OwnCommand::Battle(monster) => self.fight(&monster, None),
            OwnCommand::Fight(at) => self.fight_at(at),
            OwnCommand::Shop(shop) => self.open_shop(shop),
            OwnCommand::Discover(shop) => {
                self.hero().map(|hero| _ = hero.shops.entry(shop).or_default())
            }
            OwnCommand::Wear(item) => self.equip(&item, true).map(drop),
            OwnCommand::Unwear(slot) => self.hero().map(|hero| _ = hero.worn.remove(&slot)),
            OwnCommand::Jump(to) => {
                self.tell(Message::Jumped(to));
                self.move_hero(to, 0)
            }
            OwnCommand::Warp(Warp { warp, at, face }) => {
                let at = at.unwrap_or(self.state()?.hero.at);
                self.enter(&warp, at)?;
                face.map_or(Ok(()), |way| self.face(way.offset()))
            }
            OwnCommand::Change(cell, change) => self.change_cell(cell, change),
        }
    }

    fn carry_out(&mut self, effect: Effect<OwnCommand>) -> Result<()> {
        match effect {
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
