//! One map with the hero in it. What its regions do is decided by their type.

use proscenium::map::{AtRegion, Mask, Region, ShownMap, Visit};
use proscenium::prelude::*;

use crate::fireball::{self, Scorch};
use crate::hero::Hero;
use crate::hud;

pub struct Place {
    pub hero: Hero,
    pub shown: ShownMap,
    grid: Grid,
    mask: Mask,
    visits: Inbox<AtRegion<Visit>>,
}

impl Place {
    pub fn open(cx: &mut Context, file: &str, arrival: &str) -> Result<Self> {
        let map: Map = cx.load(file)?;
        let shown = cx.add_map(&map)?;
        let mask = map.mask().ok_or_else(|| Error::file(file, "the map has no mask"))?.clone();
        let start = shown
            .region(arrival)
            .ok_or_else(|| Error::file(file, format!("there is no region `{arrival}`")))?;
        let hero = Hero::add(cx, shown.actors, start.outline.center(&map.grid), &mask)?;
        shown.track(cx, hero.id)?;

        let view = map.data.get("view")?;
        cx.follow(Follow::new(hero.id).lag(secs(0.12)).offset((0.0, -16.0)));
        cx.camera_mut().bounds = Some(view);
        hud::open(cx)?;
        if map.data.get("minimap")? {
            hud::add_minimap(cx, view, hero.id)?;
        }
        cx.listen(|cx, scorch: &mut Message<AtRegion<Scorch>>| match scorch.region.kind.as_str() {
            "well" => cx.toast("The well hisses, and is unimpressed.").map(drop),
            _ => Ok(()),
        });
        Ok(Self { hero, shown, grid: map.grid, mask, visits: cx.inbox() })
    }

    fn visit(&mut self, cx: &mut Context, region: &Region, visit: Visit) -> Result<()> {
        let text = |name| region.data.get::<String>(name);
        match (region.kind.as_str(), visit) {
            ("door", Visit::Enter(_)) => {
                let (file, arrival) = (text("to")?, text("arrive")?);
                cx.transition(Transition::Through(Color::hex(0x14101f)), secs(0.4));
                cx.replace(move |cx| Self::open(cx, &file, &arrival));
            }
            // A click on the door's picture means the ground before it.
            ("lure", Visit::Click) => {
                if let Some(goal) = self.shown.region(&text("to")?) {
                    self.hero.walk_to(cx, &self.mask, goal.outline.center(&self.grid))?;
                }
            }
            ("talk", Visit::Enter(_)) => {
                _ = cx.say(Line::new(text("line")?).speaker(text("speaker")?))
            }
            _ => {}
        }
        Ok(())
    }

    fn throw(&self, cx: &mut Context, aim: Vec2) -> Result<()> {
        let from = cx.entity(self.hero.id)?.position;
        self.hero.face(cx, aim)?;
        fireball::throw(cx, &self.shown, &self.mask, from, aim)
    }
}

impl Screen for Place {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        while let Some(AtRegion { region, what, .. }) = self.visits.pop().map(Message::into_inner) {
            self.visit(cx, &region, what)?;
        }
        if cx.input().pressed("confirm") {
            self.throw(cx, self.hero.facing(cx)?)?;
        }
        self.hero.tick(cx)
    }

    fn pointer(&mut self, cx: &mut Context, event: &PointerEvent) -> Result<()> {
        match (event.phase, event.button) {
            (PointerPhase::Down, Some(PointerButton::Primary)) => {
                self.hero.walk_to(cx, &self.mask, event.position)
            }
            (PointerPhase::Down, _) => {
                self.throw(cx, event.position - cx.entity(self.hero.id)?.position)
            }
            _ => Ok(()),
        }
    }
}
