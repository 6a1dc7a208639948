//! Plays one command at a time and tells the state, to compare a tower with the same one in another engine.

use proscenium::prelude::*;
use serde_json::{Value, json};

use crate::data::{HP_CAP, Stat, Tower};
use crate::rules::{Command, Game, Message, Pending, State};

pub struct Trace<'a> {
    tower: &'a Tower,
    history: History,
    pending: Pending,
    /// The shop whose window would be open.
    shop: Option<String>,
}

impl<'a> Trace<'a> {
    pub fn start(tower: &'a Tower, difficulty: &str) -> Result<Self> {
        let (history, pending) = Default::default();
        let mut trace = Self { tower, history, pending, shop: None };
        trace.game().start(difficulty)?;
        Ok(trace)
    }

    /// Takes a route's commands, and `give NAME AMOUNT`. One that is refused changes nothing.
    pub fn follow(&mut self, line: &str) -> Result<Value> {
        self.pending.messages.clear();
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [verb, name, amount] if verb.eq_ignore_ascii_case("give") => {
                self.give(name, amount.parse().map_err(Error::other)?)?;
            }
            _ => self.act(line.parse()?)?,
        }
        self.state()
    }

    fn give(&mut self, name: &str, amount: i64) -> Result<()> {
        let is_stat = name == HP_CAP || Stat::named(name).is_some();
        if !is_stat && !self.tower.items.contains_key(name) {
            return Err(Error::other(format!("`{name}` is no stat or item")));
        }
        self.game().give(name, amount)
    }

    fn act(&mut self, command: Command) -> Result<()> {
        let shop = self.shop.take().filter(|_| !self.pending.is_asking());
        match (command, shop) {
            (Command::Choose(offer), Some(shop)) => {
                // The option after the last offer leaves the shop.
                if self.tower.shops.get(&shop).is_some_and(|it| offer < it.offers.len()) {
                    self.game().act(&Command::Buy(shop.clone(), offer))?;
                    self.shop = Some(shop);
                }
            }
            (command, _) => _ = self.game().act(&command)?,
        }
        for message in &self.pending.messages {
            if let Message::Shop(shop) = message {
                self.shop = Some(shop.clone());
            }
        }
        Ok(())
    }

    fn state(&self) -> Result<Value> {
        let hero = State::new(self.tower, &self.history)?.hero;
        let mut state = json!({
            "floor": hero.floor,
            "x": hero.at.x,
            "y": hero.at.y,
            "hpmax": hero.hp_cap,
            "items": hero.bag,
        });
        for stat in Stat::ALL {
            state[stat.name()] = hero.stat(self.tower, stat).into();
        }
        Ok(state)
    }

    fn game(&mut self) -> Game<'_> {
        Game { tower: self.tower, history: &mut self.history, pending: &mut self.pending }
    }
}
