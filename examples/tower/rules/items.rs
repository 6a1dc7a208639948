//! Picking up, using, wearing and buying.

use proscenium::events::{Value, Variables};
use proscenium::prelude::*;

use super::game::{Job, Verdict};
use super::{Ailment, Game, Message, State, Survey};
use crate::data::{PutOn, Shop, Stairs, Stat, Tool};

/// What a tool would do here.
enum Use {
    Destroy(Vec<IVec2>),
    Freeze(IVec2, String),
    Jump(IVec2),
    Travel(String),
}

impl Game<'_> {
    /// Returns whether there was an item.
    pub(super) fn pick_up(&mut self, at: IVec2) -> Result<bool> {
        let (tower, state) = (self.tower, self.state()?);
        let found = state.of(state.floor)?.thing(at).and_then(|id| tower.items.get_key_value(id));
        let Some((id, item)) = found.filter(|_| state.hero.end.is_none()) else { return Ok(false) };
        let ratio = if item.scales { state.floor.settings.ratio } else { 1 };
        self.floor()?.set_thing(at, "");
        let hero = self.hero()?;
        if item.gives.is_empty() {
            hero.set_count(id, hero.count(id).saturating_add(1));
        }
        hero.receive(tower, &item.gives, ratio);
        if let Some(slot) = &item.slot {
            let worn = hero.worn.get(slot).and_then(|worn| tower.items.get(worn));
            let is_better = worn.is_none_or(|worn| item.outclasses(worn));
            if item.put_on == PutOn::Always || (item.put_on == PutOn::IfBetter && is_better) {
                hero.worn.insert(slot.clone(), id.clone());
            }
        }
        self.tell(Message::Took { at, item: id.clone(), ratio });
        self.then([Job::About(id.clone()), Job::Raise("after_pickup", Some(at))]);
        Ok(true)
    }

    pub(super) fn take_ahead(&mut self) -> Verdict {
        let survey = self.survey()?;
        let (at, way) = (survey.state.hero.at, survey.state.hero.facing);
        let is_taken =
            survey.can_cross(at, way) && survey.is_open(at + way) && self.pick_up(at + way)?;
        Ok(if is_taken { Ok(()) } else { Err("") })
    }

    pub(super) fn use_item(&mut self, id: &str) -> Verdict {
        let survey = self.survey()?;
        let hero = survey.state.hero;
        let Some(item) = self.tower.items.get(id).filter(|_| hero.count(id) > 0) else {
            return Ok(Err(""));
        };
        let effect = item.tool.and_then(|tool| aim(&survey, tool));
        if effect.is_none() && !item.usable && hero.ailments.is_disjoint(&item.cures) {
            return Ok(Err("refused.no_use"));
        }
        self.checkpoint("use", id)?;
        self.tell(Message::Used(id.into()));
        let hero = self.hero()?;
        hero.set_count(id, hero.count(id) - i64::from(!item.permanent));
        if item.cures.contains(&Ailment::Weaken) {
            let [atk, def] = std::mem::take(&mut hero.weakened_by);
            hero.add(Stat::Atk, atk);
            hero.add(Stat::Def, def);
        }
        hero.ailments = &hero.ailments - &item.cures;
        let at = hero.at;
        if item.usable {
            self.then([Job::About(id.into()), Job::Raise("use", Some(at))]);
        }
        match effect {
            Some(Use::Destroy(cells)) => {
                cells.into_iter().try_for_each(|cell| self.destroy(cell))?
            }
            Some(Use::Freeze(cell, ground)) => self.set_ground(cell, &ground)?,
            Some(Use::Jump(to)) => {
                self.tell(Message::Jumped(to));
                self.move_hero(to, 0)?;
            }
            Some(Use::Travel(floor)) => self.travel(&floor, at)?,
            None => {}
        }
        Ok(Ok(()))
    }

    pub(super) fn set_ground(&mut self, at: IVec2, id: &str) -> Result<()> {
        self.tell(Message::Ground { at, id: id.into() });
        self.floor().map(|floor| floor.set_ground(at, id))
    }

    pub(super) fn equip(&mut self, id: &str, wears: bool) -> Verdict {
        let (slot, hero) =
            (self.tower.items.get(id).and_then(|item| item.slot.clone()), self.hero()?);
        match slot.filter(|_| hero.count(id) > 0) {
            Some(slot) if wears => _ = hero.worn.insert(slot, id.into()),
            Some(_) => hero.worn.retain(|_, worn| worn != id),
            None => return Ok(Err("")),
        }
        Ok(Ok(()))
    }

    pub(super) fn keep_outfit(&mut self, number: u8) -> Verdict {
        self.hero().map(|hero| {
            hero.outfits.insert(number, hero.worn.clone());
            Ok(())
        })
    }

    pub(super) fn wear_outfit(&mut self, number: u8) -> Verdict {
        let hero = self.hero()?;
        let Some(mut outfit) = hero.outfits.get(&number).cloned() else {
            return Ok(Err("refused.no_outfit"));
        };
        outfit.retain(|_, item| hero.count(item) > 0);
        hero.worn = outfit;
        Ok(Ok(()))
    }

    /// Goes to a shop that an event runs, from anywhere.
    pub(super) fn visit(&mut self, id: &str) -> Verdict {
        let is_run_by_event = self.tower.shops.get(id).is_some_and(|shop| shop.offers.is_empty());
        if !is_run_by_event || !self.state()?.hero.shops.contains_key(id) {
            return Ok(Err(""));
        }
        self.checkpoint("buy", id)?;
        self.open_shop(id.into()).map(Ok)
    }

    pub(super) fn open_shop(&mut self, id: String) -> Result<()> {
        self.hero()?.shops.entry(id.clone()).or_default();
        if self.tower.shops.get(&id).is_some_and(|shop| shop.offers.is_empty()) {
            self.then([Job::About(id), Job::Raise("shop", Some(IVec2::NEG_ONE))]);
        } else {
            self.tell(Message::Shop(id));
        }
        Ok(())
    }

    pub(super) fn buy(&mut self, id: &str, index: usize) -> Verdict {
        let state = self.state()?;
        let shop = self
            .tower
            .shops
            .get(id)
            .filter(|it| index < it.offers.len() && state.hero.shops.contains_key(id));
        let Some(shop) = shop else { return Ok(Err("")) };
        let (price, true) = state.quote(id, shop, index)? else {
            return Ok(Err("refused.cannot_buy"));
        };
        self.checkpoint("buy", id)?;
        let tower = self.tower;
        let gives = &shop.offers[index].gives;
        let hero = self.hero()?;
        hero.add(shop.currency, price.saturating_neg());
        hero.receive(tower, gives, 1);
        *hero.shops.entry(id.into()).or_default().entry(index).or_default() += 1;
        self.tell(Message::Gained(gives.clone()));
        Ok(Ok(()))
    }
}

fn aim(survey: &Survey, tool: Tool) -> Option<Use> {
    let State { hero, tower, .. } = survey.state;
    let ahead = hero.at + hero.facing;
    let breaks =
        |cell: &IVec2| survey.block(*cell).is_some_and(|block| block.breaks.contains(&tool));
    let jump = |to| survey.is_empty(to).then_some(Use::Jump(to));
    match tool {
        Tool::Pickaxe | Tool::IcePick => breaks(&ahead).then(|| Use::Destroy(vec![ahead])),
        Tool::Earthquake => {
            let cells: Vec<_> = survey.now.things().map(|(cell, _)| cell).filter(breaks).collect();
            (!cells.is_empty()).then_some(Use::Destroy(cells))
        }
        Tool::Bomb => {
            survey.monster(ahead).filter(|it| !it.monster.boss).map(|it| Use::Destroy(vec![it.at]))
        }
        Tool::FreezeBadge => Some(Use::Freeze(ahead, survey.ground(ahead)?.freezes.clone()?)),
        Tool::JumpShoes => jump(ahead + hero.facing),
        Tool::MirrorWings => jump(survey.floor.size() - 1 - hero.at),
        Tool::UpWings | Tool::DownWings => {
            let next = tower.beyond(
                survey.floor,
                if tool == Tool::UpWings { Stairs::Up } else { Stairs::Down },
            )?;
            let is_allowed = next.settings.teleport && survey.floor.settings.teleport;
            (is_allowed && Survey::new(survey.state, next).ok()?.is_empty(hero.at))
                .then(|| Use::Travel(next.id.clone()))
        }
    }
}

/// What a price can read: the game's variables, and how much has been bought at this shop.
struct Till<'a>(State<'a>, i64);

impl Variables for Till<'_> {
    fn get(&self, name: &str) -> Result<Option<Value>> {
        if name == "bought" { Ok(Some(self.1.into())) } else { self.0.get(name) }
    }
}

impl State<'_> {
    /// An offer's price now, and whether it is in stock and within the hero's means.
    pub fn quote(&self, id: &str, shop: &Shop, index: usize) -> Result<(i64, bool)> {
        let (offer, counts) = (&shop.offers[index], self.hero.shops.get(id));
        let bought = counts.map_or(0, |counts| counts.values().sum());
        let price = offer.price.as_ref().or(shop.price.as_ref()).ok_or(Error::Cancelled)?;
        let price = price.evaluate(&Till(*self, bought)).and_then(|it| it.number());
        let price = price
            .map_err(|error| Error::other(format!("shops.toml, the price in `{id}`: {error}")))?;
        let sold = counts.and_then(|counts| counts.get(&index)).copied().unwrap_or(0);
        // Nobody may pay with their last point of health.
        let means = self.hero.base(shop.currency) - i64::from(shop.currency == Stat::Hp);
        Ok((price, price <= means && offer.stock.is_none_or(|stock| sold < stock)))
    }
}
