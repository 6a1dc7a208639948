//! A hedgehog gathers apples.

use proscenium::game::Cursor;
use proscenium::prelude::*;

/// Where the hedgehog can walk, and apples can fall.
const CLEARING: Rect = Rect { min: vec2(28.0, 52.0), max: vec2(292.0, 158.0) };
/// In pixels a second.
const SPEED: f32 = 80.0;
const INK: Color = Color::hex(0x14101f);
const GOLD: Color = Color::hex(0xfbcf4f);

fn main() -> Result<()> {
    // Proscenium's warnings, such as one for a misspelt action, go to the terminal.
    env_logger::init_from_env(env_logger::Env::default().default_filter_or("warn"));
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let app = match arguments.as_slice() {
        [flag, file] if flag == "--replay" => App::replay(file, || Ok(app()))?,
        _ => app(),
    };
    app.saves(Saves::for_game("new-game")?).run()
}

/// The test runs this too, with no window and with saves that last only as long as it does.
fn app() -> App {
    App::new("New Game")
        .size(320, 180)
        .window_size(960, 540)
        .scaling(Scaling::Sharp)
        .assets(Assets::folder("assets"))
        .icon("icon.png")
        .setup(|cx| {
            cx.bindings_mut().bind("fullscreen", Key::F11);
            cx.bindings_mut().bind("options", Key::Escape).bind("options", Pad::Start);
            cx.set_cursor(Cursor::Image { image: cx.load("cursor.png")?, hotspot: uvec2(0, 0) });
            cx.load_preferences()
        })
        .screen(Orchard::open)
}

struct Orchard {
    hero: EntityId,
    apple: EntityId,
    counter: EntityId,
    /// Where the last click or tap has sent the hedgehog.
    goal: Option<Vec2>,
    /// In this game and all those before.
    gathered: u32,
}

impl Orchard {
    fn open(cx: &mut Context) -> Result<Self> {
        cx.add(Entity::sprite(cx.load::<Image>("meadow.png")?));
        // In this group, what stands lower on the screen is drawn in front.
        let field = cx.add(Entity::group().sorting(Sorting::Y));

        let sheet = SpriteSheet::grid(&cx.load("hero.png")?, (24, 24))?
            .pivot((0.5, 1.0))
            .with_clip("stand_east", Clip::new(0..1, secs(1.0)))?
            .with_clip("walk_east", Clip::new(0..4, secs(0.1)))?;
        let hero =
            cx.add_child(field, Entity::new(AnimatedSprite::new(sheet)).at((120.0, 110.0)))?;

        let apple = Entity::sprite(cx.load::<Image>("apple.png")?).anchor(Anchor::BOTTOM);
        let apple = cx.add_child(field, apple.at((200.0, 110.0)))?;

        let gathered = cx.saves().setting("gathered")?.unwrap_or(0);
        let style = TextStyle::new(13.0).bold().color(GOLD).outline(1.5, INK);
        let counter = cx.add(Entity::text(count_text(gathered), style).at((8.0, 4.0)));

        // Windows are laid out for 960x540, so their text is finer than the art.
        cx.ui_camera_mut().zoom = 1.0 / 3.0;
        let options = Button::new(r"Options (\input[options])").on_press(open_options);
        cx.open(Window::new(options).skin(Skin::none()).place(Place::TOP_RIGHT))?;
        Ok(Self { hero, apple, counter, goal: None, gathered })
    }

    fn walk(&mut self, cx: &mut Context) -> Result<()> {
        let position = cx.entity(self.hero)?.position;
        let stride = SPEED * cx.dt();
        let mut step = cx.input().direction() * stride;
        if step != Vec2::ZERO {
            self.goal = None;
        } else if let Some(goal) = self.goal {
            step = (goal - position).clamp_length_max(stride);
        }
        cx.entity_mut(self.hero)?.position = (position + step).clamp(CLEARING.min, CLEARING.max);

        cx.play(self.hero, if step.length() > 0.01 { "walk" } else { "stand" })?;
        if step.x.abs() > 0.01 {
            // The sheet has only the east, which is mirrored for the west.
            let facing = if step.x < 0.0 { Direction::West } else { Direction::East };
            cx.kind_mut::<AnimatedSprite>(self.hero)?.face(facing);
        }
        Ok(())
    }

    fn gather(&mut self, cx: &mut Context) -> Result<()> {
        self.gathered += 1;
        cx.saves().set_setting("gathered", self.gathered)?;
        cx.kind_mut::<Text>(self.counter)?.set_text(count_text(self.gathered));

        let old_place = cx.entity(self.apple)?.position;
        cx.burst(Particles::new().colors([GOLD, Color::TRANSPARENT]), old_place, 16);
        let fraction = vec2(cx.random().float(0.0..1.0), cx.random().float(0.0..1.0));
        cx.entity_mut(self.apple)?.teleport(CLEARING.point_at(fraction));
        Ok(())
    }
}

impl Screen for Orchard {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if cx.input().pressed("fullscreen") {
            cx.set_fullscreen(!cx.is_fullscreen());
        }
        if cx.input().pressed("options") {
            open_options(cx)?;
        }
        self.walk(cx)?;
        let distance = cx.entity(self.hero)?.position.distance(cx.entity(self.apple)?.position);
        if distance < 12.0 {
            self.gather(cx)?;
        }
        Ok(())
    }

    fn pointer(&mut self, _: &mut Context, event: &PointerEvent) -> Result<()> {
        if event.phase == PointerPhase::Down {
            self.goal = Some(event.screen_position.clamp(CLEARING.min, CLEARING.max));
        }
        Ok(())
    }
}

/// Volumes, display and comfort, and new keys for these actions.
fn open_options(cx: &mut Context) -> Result<()> {
    cx.show_options(&["left", "right", "up", "down"]).map(drop)
}

fn count_text(gathered: u32) -> String {
    format!("Apples: {gathered}")
}

#[test]
fn walking_into_an_apple_gathers_it() -> Result<()> {
    let mut game = Harness::new(app())?;
    game.hold(Key::Right, secs(0.9))?;
    assert_eq!(game.context().saves().setting("gathered")?, Some(1));
    Ok(())
}

/// The play-tester presses and clicks all that it can, and reports what breaks.
#[test]
fn the_playtest_finds_nothing() -> Result<()> {
    let report = proscenium::testing::Playtest::new(|| Ok(app())).ticks(20_000).run()?;
    assert!(report.findings().is_empty(), "{report}");
    Ok(())
}
