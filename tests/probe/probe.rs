//! The game that the tests of real windows and browsers play. Each key tries one thing, and the
//! window's title says what the game has seen.

#[path = "../../examples/common/mod.rs"]
mod common;

use proscenium::game::{Cursor, Loading};
use proscenium::input::Binding;
use proscenium::prelude::*;

fn main() -> Result<()> {
    common::run(|| {
        App::new("Probe")
            .size(320, 180)
            .window_size(960, 540)
            .scaling(Scaling::PixelPerfect)
            .assets(common::assets("hello"))
            .icon("icon.png")
            .crash_reports(true)
            .screen(Probe::open)
    })
}

#[derive(Default)]
struct Probe {
    ticks: u32,
    focus_losses: u32,
    is_away: bool,
    shortcuts: String,
    field: Option<EntityId>,
    loading: Option<Loading>,
}

/// The name and length of the file that was picked.
struct Picked(String);

impl Probe {
    fn open(cx: &mut Context) -> Result<Self> {
        cx.load_preferences()?;
        cx.set_state(Picked(String::new()));
        cx.add(Entity::sprite(cx.load::<Image>("stage.png")?));
        let caption = cx.add(Entity::group().cached());
        let disc = Shape::new(Path::circle((160.0, 64.0), 20.0)).fill(Color::hex(0xe2524b));
        cx.add_child(caption, Entity::new(disc))?;
        cx.add(
            Entity::text("Probe", TextStyle::new(12.0)).anchor(Anchor::CENTER).at((160.0, 64.0)),
        );
        // It never rests, so that every frame has something to draw.
        let ghost = cx.add(Entity::sprite(cx.load::<Image>("ghost.png")?).at((84.0, 110.0)));
        cx.tween(Tween::move_by(ghost, (120.0, 0.0), secs(1.0)).yoyo().forever());
        Ok(Self::default())
    }

    fn try_key(&mut self, cx: &mut Context, key: Key) -> Result<()> {
        match key {
            Key::F => cx.set_fullscreen(!cx.is_fullscreen()),
            Key::S => cx.set_window_size(640, 360)?,
            Key::K => cx.set_frame_cap(5),
            Key::H => cx.set_cursor(Cursor::Hidden),
            Key::I => {
                cx.set_cursor(Cursor::Image { image: cx.load("ghost.png")?, hotspot: uvec2(2, 3) })
            }
            Key::G => _ = cx.shader("vec4 shade(vec2 uv) { return picture(uv) * 2; }")?,
            Key::M => _ = cx.load::<Image>("Ghost.PNG")?,
            Key::E => return Err(Error::other("the probe was told to fail")),
            Key::P => _ = cx.spawn(panic_with_a_setting),
            Key::O => _ = cx.spawn(pick_a_file),
            Key::B => {
                let music = cx.load("../snowball/music.ogg")?;
                cx.audio().play_music(&music, Duration::ZERO);
            }
            Key::L => {
                let loading = cx.load_in_background(["../snowball"]);
                cx.show_loading(&loading)?;
                self.loading = Some(loading);
            }
            Key::T => {
                let window = cx.open(Window::new(TextField::new("").named("field")).modal())?;
                self.field = Some(cx.find_in(window, "field")?);
            }
            _ => {}
        }
        Ok(())
    }

    fn describe(&self, cx: &Context) -> Result<String> {
        let field = self.field.map(|id| cx.widget::<TextField>(id)).transpose()?;
        let loading = match &self.loading {
            None => "no",
            Some(loading) if loading.is_done() => "done",
            Some(loading) if loading.failure().is_some() => "failed",
            Some(_) => "going",
        };
        let facts = [
            ("ticks", self.ticks.to_string()),
            ("loading", loading.into()),
            ("frames", cx.renderer().stats().changed_frames.to_string()),
            ("fullscreen", cx.is_fullscreen().to_string()),
            ("size", format!("{}x{}", cx.window_size().x, cx.window_size().y)),
            ("away", self.is_away.to_string()),
            ("losses", self.focus_losses.to_string()),
            ("q", cx.binding_name(Key::Q)),
            ("shortcuts", self.shortcuts.clone()),
            ("picked", cx.state::<Picked>()?.0.clone()),
            ("text", field.map_or("none", TextField::text).into()),
        ];
        Ok(facts
            .iter()
            .fold("Probe;".into(), |title, (name, fact)| title + name + "=" + fact + ";"))
    }
}

/// The message can be the same in a replay only if that holds the settings.
async fn panic_with_a_setting(cx: &Script) -> Result<()> {
    let word: Option<String> = cx.with(|cx| cx.saves().setting("word"))?;
    panic!("the probe's word is {word:?}");
}

async fn pick_a_file(cx: &Script) -> Result<()> {
    let picked = match cx.pick_file(&["txt"]).await? {
        Some(file) => format!("{}:{}", file.name(), file.bytes()?.len()),
        None => "nothing".into(),
    };
    cx.state(move |Picked(shown): &mut Picked| *shown = picked)
}

impl Screen for Probe {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        self.shortcuts.extend(cx.input().shortcuts().map(|(letter, _)| letter));
        for pressed in cx.input().presses().collect::<Vec<_>>() {
            if let Binding::Key(key) = pressed {
                self.try_key(cx, key)?;
            }
        }
        if self.ticks.is_multiple_of(6) {
            cx.set_title(self.describe(cx)?);
        }
        self.ticks += 1;
        Ok(())
    }

    fn focus_changed(&mut self, _: &mut Context, has_focus: bool) -> Result<()> {
        self.is_away = !has_focus;
        self.focus_losses += u32::from(self.is_away);
        Ok(())
    }

    /// It takes a moment, as a save at a safe point does.
    fn close_requested(&mut self, cx: &mut Context) -> Result<()> {
        cx.spawn(async |cx| {
            cx.wait(secs(0.2)).await?;
            cx.with(|cx| cx.saves().set_setting("closed", true))?;
            cx.quit();
            Ok(())
        });
        Ok(())
    }
}
