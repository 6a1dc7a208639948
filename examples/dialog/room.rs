//! The tea house, who is in it, and what the story's tags do to it.

use proscenium::prelude::*;

const DOOR: Vec2 = vec2(58.0, 92.0);
const TABLE: Vec2 = vec2(128.0, 110.0);

#[derive(Clone, Copy)]
pub struct Room {
    keeper: EntityId,
    guest: EntityId,
    cat: EntityId,
}

impl Room {
    pub fn build(cx: &mut Context) -> Result<Self> {
        // Windows are laid out for 960x540, so that their text is finer than the art.
        cx.ui_camera_mut().zoom = 1.0 / 3.0;
        cx.add(Entity::sprite(cx.load::<Image>("room.png")?));
        let room = Self {
            keeper: add_sprite(cx, "keeper", (24, 32), vec2(196.0, 104.0))?,
            guest: add_sprite(cx, "traveller", (24, 32), TABLE)?,
            cat: add_sprite(cx, "cat", (24, 16), vec2(250.0, 108.0))?,
        };
        // The text says when, with `\signal[startle]`.
        cx.listen(move |cx, event: &mut Message<UiEvent>| {
            if **event == UiEvent::Signal("startle".into()) {
                let lift = Property::entity(room.cat, |cat| &mut cat.elevation);
                cx.tween(Tween::to(lift, 10.0, secs(0.16)).ease(Ease::Out(Curve::Quad)).yoyo());
            }
            Ok(())
        });
        room.wake(cx)?;
        Ok(room)
    }

    /// Starts all that a restore stops.
    pub fn wake(self, cx: &mut Context) -> Result<()> {
        cx.entity_mut(self.cat)?.elevation = 0.0;
        [self.keeper, self.guest, self.cat]
            .into_iter()
            .try_for_each(|id| cx.play(id, "idle").map(drop))
    }

    /// Does what a tag says, over some time.
    pub fn follow(self, cx: &mut Context, tag: &str, value: &str, time: Duration) -> Result<()> {
        match tag {
            "light" => {
                let (color, time) = match value {
                    "dusk" => (0xffdcc4, time),
                    "night" => (0xc4bce8, time),
                    "dark" => (0x4a4a86, time / 6),
                    _ => (0xffffff, time),
                };
                let ambient =
                    Property::camera(cx.stage().world_view(), |camera| &mut camera.ambient);
                cx.tween(Tween::to(ambient, Color::hex(color), time));
            }
            "guest" => {
                let place = if matches!(value, "door" | "gone") { DOOR } else { TABLE };
                let opacity = if value == "gone" { 0.0 } else { 1.0 };
                cx.tween(
                    Tween::move_to(self.guest, place, time)
                        .with(Tween::fade_to(self.guest, opacity, time)),
                );
            }
            "thunder" => {
                cx.flash(Color::WHITE.with_alpha(0.8), secs(0.5));
                cx.shake(3.0, secs(0.8));
            }
            _ => {}
        }
        Ok(())
    }

    /// Empties it of its guest, for the title.
    pub fn before_the_story(self, cx: &mut Context) -> Result<()> {
        self.follow(cx, "light", "night", Duration::ZERO)?;
        self.follow(cx, "guest", "gone", Duration::ZERO)
    }
}

/// It has its file's name, by which a story can give it a speech bubble.
fn add_sprite(cx: &mut Context, name: &str, size: (u32, u32), feet: Vec2) -> Result<EntityId> {
    let sheet = SpriteSheet::grid(&cx.load(format!("{name}.png"))?, size)?.pivot((0.5, 1.0));
    let sheet = sheet.with_clip("idle", Clip::new(0..2, secs(0.6)))?;
    Ok(cx.add(Entity::new(AnimatedSprite::new(sheet)).at(feet).named(name)))
}
