//! The tea house, and who is in it.

use proscenium::prelude::*;

#[derive(Clone, Copy)]
pub enum Mood {
    Calm,
    Smiling,
    Surprised,
}

/// One portrait for each mood.
pub struct Speaker(Vec<Image>);

impl Speaker {
    pub fn says(&self, mood: Mood, text: Phrase) -> Line {
        Line::new(text).portrait(&self.0[mood as usize], 2.0)
    }
}

pub struct Room {
    pub keeper: Speaker,
    pub traveller: Speaker,
    pub cat: EntityId,
}

impl Room {
    pub fn build(cx: &mut Context) -> Result<Self> {
        cx.add(Entity::sprite(cx.load::<Image>("room.png")?));
        add_idler(cx, "keeper.png", (24, 32), vec2(196.0, 104.0))?;
        add_idler(cx, "traveller.png", (24, 32), vec2(128.0, 110.0))?;
        let cat = add_idler(cx, "cat.png", (24, 16), vec2(250.0, 108.0))?;

        // The text says when, with `\signal[startle]`.
        cx.listen(move |cx, event: &mut Message<UiEvent>| {
            if **event == UiEvent::Signal("startle".into()) {
                cx.tween(
                    Tween::move_by(cat, (0.0, -10.0), secs(0.16))
                        .ease(Ease::Out(Curve::Quad))
                        .yoyo(),
                );
            }
            Ok(())
        });
        let portraits: Image = cx.load("portraits.png")?;
        let row = |top| portraits.region((0, top), (144, 48))?.cells((48, 48)).map(Speaker);
        Ok(Self { keeper: row(0)?, traveller: row(48)?, cat })
    }
}

fn add_idler(cx: &mut Context, file: &str, size: (u32, u32), feet: Vec2) -> Result<EntityId> {
    let sheet = SpriteSheet::grid(&cx.load(file)?, size)?.pivot((0.5, 1.0));
    let sheet = sheet.with_clip("idle", Clip::new(0..2, secs(0.6)))?;
    let id = cx.add(Entity::new(AnimatedSprite::new(sheet)).at(feet));
    cx.play(id, "idle")?;
    Ok(id)
}
