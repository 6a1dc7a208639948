//! The training yard, and the doll that runs about in it.

use proscenium::prelude::*;

use crate::panel::{Command, Panel};

const GROUND: Rect = Rect::new(16.0, 52.0, 288.0, 180.0);
const DUMMIES: [Vec2; 2] = [vec2(112.0, 112.0), vec2(212.0, 122.0)];
const BLADE_REACH: f32 = 38.0;

pub struct Yard {
    /// Holds the doll and its shadow, at the doll's feet.
    pub hero: EntityId,
    pub doll: EntityId,
    panel: Panel,
    keys: KeyController<Command>,
    clicks: Inbox<Command>,
    /// What the doll is playing, which the frame stepper pauses.
    playing: Task,
    /// Held so that changing parts never waits for a file.
    wardrobe: Vec<(&'static str, Part)>,
}

impl Yard {
    pub fn open(cx: &mut Context) -> Result<Self> {
        cx.add(Entity::sprite(cx.load::<Image>("ground.png")?));
        let actors = cx.add(Entity::group().sorting(Sorting::Y));
        let names = ["body", "sword", "axe", "shield", "wings", "mount"];
        let wardrobe = names.map(|name| Ok((name, cx.load(format!("{name}.toml"))?)));

        let hero = add_actor(cx, actors, vec2(160.0, 156.0))?;
        let doll = cx.add_child(hero, Entity::new(Doll::new(cx.load("hero.toml")?)))?;
        for position in DUMMIES {
            add_dummy(cx, actors, position, doll)?;
        }
        let yard = Self {
            hero,
            doll,
            panel: Panel::open(cx)?,
            keys: Command::bind_keys(cx),
            clicks: cx.inbox(),
            playing: cx.play(doll, "idle")?,
            wardrobe: wardrobe.into_iter().collect::<Result<_>>()?,
        };
        ["body", "sword", "shield"].into_iter().try_for_each(|name| yard.toggle(cx, name))?;
        #[cfg(feature = "skeleton")]
        crate::knight::offer(cx)?;
        Ok(yard)
    }

    /// Puts a part on, or takes it off if it is being worn.
    fn toggle(&self, cx: &mut Context, name: &str) -> Result<()> {
        let doll = cx.kind_mut::<Doll>(self.doll)?;
        for (_, part) in self.wardrobe.iter().filter(|(known, _)| *known == name) {
            if doll.wear(part.clone())?.as_ref() == Some(part) {
                doll.take_off(part.slot());
            }
        }
        Ok(())
    }

    fn obey(&mut self, cx: &mut Context, command: Command) -> Result<()> {
        let doll = cx.kind::<Doll>(self.doll)?;
        let (frame, frames, is_mounted) =
            (doll.frame(), doll.frame_count(), doll.part("mount").is_some());
        match command {
            Command::Weapon => {
                let has_sword = self
                    .wardrobe
                    .iter()
                    .any(|(name, part)| *name == "sword" && doll.part("weapon") == Some(part));
                self.toggle(cx, if has_sword { "axe" } else { "sword" })?;
            }
            Command::Shield => self.toggle(cx, "shield")?,
            Command::Wings => self.toggle(cx, "wings")?,
            Command::Mount => {
                self.toggle(cx, "mount")?;
                self.change_action(cx, if is_mounted { "idle" } else { "sit" })?;
            }
            Command::Spin => {
                // There are no frames for a mounted spin.
                cx.kind_mut::<Doll>(self.doll)?.take_off("mount");
                self.change_action(cx, "spin")?;
            }
            Command::Pause => self.playing.set_paused(!self.playing.is_paused()),
            Command::Back | Command::Forward => {
                self.playing.set_paused(true);
                let step = if command == Command::Back { frames - 1 } else { 1 };
                cx.kind_mut::<Doll>(self.doll)?.set_frame(frame + step);
            }
        }
        Ok(())
    }

    /// Starts an action, paused if the last one was.
    fn change_action(&mut self, cx: &mut Context, action: &str) -> Result<()> {
        let is_paused = self.playing.is_paused();
        self.playing = cx.play(self.doll, action)?;
        self.playing.set_paused(is_paused);
        Ok(())
    }

    fn steer(&mut self, cx: &mut Context) -> Result<()> {
        let (way, doll) =
            (Direction::from_vector(cx.input().direction()), cx.kind::<Doll>(self.doll)?);
        let (is_mounted, is_spinning) =
            (doll.part("mount").is_some(), doll.action() == "spin" && self.playing.is_running());
        if let Some(way) = way {
            cx.kind_mut::<Doll>(self.doll)?.face(way);
        }
        if is_spinning || self.playing.is_paused() {
            return Ok(());
        }
        let (action, speed) = match (is_mounted, way) {
            (false, None) => ("idle", 0.0),
            (false, Some(_)) => ("run", 72.0),
            (true, None) => ("sit", 0.0),
            (true, Some(_)) => ("ride", 120.0),
        };
        if let Some(step) = way.map(|way| way.vector() * speed * cx.dt()) {
            let hero = cx.entity_mut(self.hero)?;
            hero.position = (hero.position + step).clamp(GROUND.min, GROUND.max);
        }
        self.change_action(cx, action)
    }
}

impl Screen for Yard {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if let Some(command) = self.keys.next_command(cx.input()) {
            self.obey(cx, command)?;
        }
        while let Some(command) = self.clicks.pop() {
            self.obey(cx, *command)?;
        }
        #[cfg(feature = "skeleton")]
        if cx.input().key_pressed(Key::K) {
            cx.push(crate::knight::Knight::open);
        }
        self.steer(cx)?;
        self.panel.show(cx, self.doll, self.playing.is_paused())
    }
}

pub fn add_actor(cx: &mut Context, actors: EntityId, position: Vec2) -> Result<EntityId> {
    let actor = cx.add_child(actors, Entity::group().at(position))?;
    cx.add_child(actor, Entity::sprite(cx.load::<Image>("shadow.png")?).anchor(Anchor::CENTER))?;
    Ok(actor)
}

/// A dummy that rocks when the doll's `hit` frame comes up within reach of it.
pub fn add_dummy(cx: &mut Context, actors: EntityId, position: Vec2, doll: EntityId) -> Result<()> {
    let stand = add_actor(cx, actors, position)?;
    let dummy =
        cx.add_child(stand, Entity::sprite(cx.load::<Image>("dummy.png")?).anchor(Anchor::BOTTOM))?;
    cx.listen_at(doll, move |cx, event: &mut Message<FrameEvent>| {
        let away = position - cx.world_position(doll)?;
        if &*event.name == "hit" && away.length() < BLADE_REACH {
            let rock =
                Track::new(0.4 * away.x.signum()).key(secs(0.8), 0.0, Ease::Out(Curve::Elastic));
            cx.tween(Tween::track(Property::entity(dummy, |dummy| &mut dummy.rotation), rock));
        }
        Ok(())
    });
    Ok(())
}
