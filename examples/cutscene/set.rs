//! The scenery and the cast.

use proscenium::prelude::*;

const FEET: Vec2 = vec2(0.5, 1.0);
/// Pixels a second.
const PACE: f32 = 52.0;

pub struct Set {
    pub knight: Actor,
    pub mage: Actor,
    pub thief: Actor,
    pub gate: EntityId,
    pub view: ViewId,
}

#[derive(Clone, Copy)]
pub enum Emote {
    Alarm,
    Question,
    Song,
}

#[derive(Clone)]
pub struct Actor {
    pub id: EntityId,
    name: &'static str,
    face: Image,
    emotes: Vec<Image>,
}

impl Set {
    pub fn build(cx: &mut Context) -> Result<Self> {
        let backdrop: Image = cx.load("set.png")?;
        cx.camera_mut().bounds = Some(Rect::from_size(backdrop.size()));
        cx.add(Entity::sprite(backdrop));

        // The gate rises into the wall, so it is clipped to the arch.
        let bars: Image = cx.load("gate.png")?;
        let arch = cx.add(Entity::group().at((454.0, 56.0)));
        cx.entity_mut(arch)?.set_clip(Some(Rect::from_size(bars.size())));
        let gate = cx.add_child(arch, Entity::sprite(bars).named("gate"))?;

        let stage = cx.add(Entity::group().sorting(Sorting::Y));
        for position in [(24.0, 96.0), (235.0, 94.0), (300.0, 168.0)] {
            cx.add_child(
                stage,
                Entity::sprite(cx.load::<Image>("tree.png")?).anchor(Anchor::BOTTOM).at(position),
            )?;
        }
        let flames = SpriteSheet::grid(&cx.load("fire.png")?, (16, 24))?.pivot(FEET);
        let flames = flames.with_clip("burn", Clip::new(0..4, secs(0.12)))?;
        let fire =
            cx.add_child(stage, Entity::new(AnimatedSprite::new(flames)).at((110.0, 98.0)))?;
        cx.play(fire, "burn")?;

        Ok(Self {
            knight: Actor::add(
                cx,
                stage,
                "Sir Bram",
                "knight.png",
                vec2(84.0, 106.0),
                Direction::East,
            )?,
            mage: Actor::add(cx, stage, "Isolde", "mage.png", vec2(136.0, 104.0), Direction::West)?,
            thief: Actor::add(cx, stage, "Fen", "thief.png", vec2(336.0, 116.0), Direction::West)?,
            gate,
            view: cx.stage().world_view(),
        })
    }
}

impl Actor {
    fn add(
        cx: &mut Context,
        stage: EntityId,
        name: &'static str,
        file: &str,
        at: Vec2,
        way: Direction,
    ) -> Result<Self> {
        let image: Image = cx.load(file)?;
        let mut sheet = SpriteSheet::grid(&image, (16, 24))?.pivot(FEET);
        for (first, way) in (0..).step_by(4).zip(["down", "left", "right", "up"]) {
            sheet = sheet
                .with_clip(&format!("stand_{way}"), Clip::new([first], secs(1)))?
                .with_clip(&format!("walk_{way}"), Clip::new(first..first + 4, secs(0.12)))?;
        }
        let mut sprite = AnimatedSprite::new(sheet);
        sprite.face(way);
        let id = cx.add_child(stage, Entity::new(sprite).at(at).named(name))?;
        cx.play(id, "stand")?;
        let emotes = cx.load::<Image>("emotes.png")?.cells((16, 16))?;
        Ok(Self { id, name, face: image.region((0, 0), (16, 16))?, emotes })
    }

    pub fn line(&self, text: &str) -> Line {
        Line::new(text).speaker(self.name).portrait(&self.face, 4.0)
    }

    pub fn face(&self, cx: &Script, way: Direction) -> Result<()> {
        let id = self.id;
        cx.edit_kind(id, move |sprite: &mut AnimatedSprite| sprite.face(way))
    }

    /// Starts walking through some points. The story can await that, or go on meanwhile.
    pub fn walk<const N: usize>(&self, cx: &Script, points: [(f32, f32); N]) -> Task {
        let actor = self.clone();
        cx.spawn(async move |cx| {
            cx.play(actor.id, "walk")?;
            for point in points {
                let stride = Vec2::from(point) - cx.edit(actor.id, |entity| entity.position)?;
                actor.face(cx, Direction::from_vector(stride).unwrap_or_default())?;
                cx.tween(Tween::move_to(actor.id, point, secs(stride.length() / PACE))).await?;
            }
            cx.play(actor.id, "stand").map(drop)
        })
    }

    /// Pops a balloon up over the actor's head for a moment.
    pub fn emote(&self, cx: &Script, emote: Emote) -> Task {
        let (actor, balloon) = (self.id, Entity::sprite(&self.emotes[emote as usize]));
        cx.spawn(async move |cx| {
            let balloon =
                balloon.anchor(Anchor::BOTTOM).at((0.0, -24.0)).scale(0.0).layer(Layer(1));
            let balloon = cx.add_child(actor, balloon)?;
            let pop =
                Tween::to(Property::entity(balloon, |it| &mut it.scale), Vec2::ONE, secs(0.2));
            cx.tween(pop.ease(Ease::Out(Curve::Back)).then(Tween::wait(secs(0.8)))).await?;
            cx.remove(balloon);
            Ok(())
        })
    }
}
