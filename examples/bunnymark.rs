//! How many bouncing sprites does this machine draw?

mod common;

use proscenium::prelude::*;
use proscenium::ui::Opening;

const FIELD: Vec2 = vec2(640.0, 360.0);
const BUNNY: UVec2 = uvec2(13, 18);
const GRAVITY: f32 = 400.0;
const MOST: usize = 1_000_000;

#[derive(clap::Args)]
struct Options {
    /// Start with this many bunnies
    #[arg(long, value_name = "N", default_value_t = 200)]
    bunnies: usize,
    /// Allow no more than this many
    #[arg(long, value_name = "N", default_value_t = MOST)]
    most: usize,
}

fn main() -> Result<()> {
    common::run_with(|&Options { bunnies, most }| {
        let app = App::new("Bunnymark").size(640, 360).window_size(1280, 720);
        let app = app.scaling(Scaling::PixelPerfect).assets(common::assets("bunnymark"));
        Ok(Some(app.icon("icon.png").screen(move |cx| Meadow::open(cx, bunnies, most.min(MOST)))))
    })
}

struct Bunny {
    id: EntityId,
    position: Vec2,
    velocity: Vec2,
}

struct Meadow {
    coats: Vec<Image>,
    bunnies: Vec<Bunny>,
    most: usize,
    label: EntityId,
    wishes: Inbox<Wish>,
    /// When the frame rate was last worked out, and how many frames had been drawn by then.
    counted: (Duration, u64),
    rate: Option<f32>,
}

/// What a button asks for: so many more bunnies, or fewer.
#[derive(Clone)]
struct Wish(isize);

impl Meadow {
    fn open(cx: &mut Context, count: usize, most: usize) -> Result<Self> {
        cx.add(Entity::sprite(cx.load::<Image>("meadow.png")?).layer(Layer(-1)));
        cx.ui_camera_mut().zoom = 0.5;
        let buttons =
            [("+1,000", 1000), ("+10,000", 10_000), ("−10,000", -10_000)].map(|(title, more)| {
                Button::new(title).on_press(move |cx| cx.send(Wish(more)).map(drop))
            });
        let label = Label::new("").bold().width(400.0).named("figures");
        let row = Element::row().gap(10.0).align(Align::Center).child(label).children(buttons);
        let panel =
            cx.open(Window::new(row).place(Place::TOP).opening(Opening::Instant).focused())?;
        let mut meadow = Self {
            coats: cx.load::<Image>("bunnies.png")?.cells(BUNNY)?,
            bunnies: Vec::new(),
            most,
            label: cx.find_in(panel, "figures")?,
            wishes: cx.inbox(),
            counted: Default::default(),
            rate: None,
        };
        meadow.set_count(cx, count).map(|()| meadow)
    }

    fn set_count(&mut self, cx: &mut Context, count: usize) -> Result<()> {
        for bunny in self.bunnies.drain(count.min(self.bunnies.len())..) {
            cx.remove(bunny.id);
        }
        for index in self.bunnies.len()..count.min(self.most) {
            let dice = cx.random();
            let position = vec2(dice.float(0.0..FIELD.x), dice.float(50.0..300.0));
            let velocity = vec2(dice.float(-150.0..150.0), 0.0);
            let id = cx.add(Entity::sprite(&self.coats[index % self.coats.len()]).at(position));
            self.bunnies.push(Bunny { id, position, velocity });
        }
        self.show_figures(cx)
    }

    fn show_figures(&self, cx: &mut Context) -> Result<()> {
        let rate = self.rate.map_or(String::new(), |rate| format!(" at {rate:.0} fps"));
        let text = format!("{} bunnies{rate}", self.bunnies.len());
        cx.widget_mut::<Label>(self.label).map(|label| label.set_text(text))
    }
}

impl Screen for Meadow {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        while let Some(wish) = self.wishes.pop() {
            self.set_count(cx, self.bunnies.len().saturating_add_signed(wish.0))?;
        }
        let (dt, limit) = (cx.dt(), FIELD - BUNNY.as_vec2());
        for Bunny { id, position, velocity } in &mut self.bunnies {
            *position += *velocity * dt + Vec2::Y * GRAVITY * dt * dt / 2.0;
            velocity.y += GRAVITY * dt;
            let has_hit = (position.cmplt(Vec2::ZERO) & velocity.cmplt(Vec2::ZERO))
                | (position.cmpgt(limit) & velocity.cmpgt(Vec2::ZERO));
            *velocity = Vec2::select(has_hit, -*velocity, *velocity);
            cx.set_position(*id, *position)?;
        }

        let (now, frames) = (cx.time(), cx.renderer().stats().changed_frames);
        let (span, drawn) = (now - self.counted.0, frames - self.counted.1);
        if span >= secs(1) && drawn > 0 {
            self.rate = Some(drawn as f32 / span.as_secs_f32());
            self.counted = (now, frames);
            self.show_figures(cx)?;
        }
        Ok(())
    }
}
