use proscenium::events::{Runner, Vocabulary};
use proscenium::map::{Mask, ShownMap};
use proscenium::prelude::*;

fn main() -> Result<()> {
    env_logger::init_from_env(env_logger::Env::default().default_filter_or("warn"));
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let app = match arguments.as_slice() {
        [flag, file] if flag == "--replay" => App::replay(file, || Ok(app()))?,
        _ => app(),
    };
    app.saves(Saves::for_game("little-rpg")?).run()
}

fn app() -> App {
    App::new("Little RPG")
        .size(320, 180)
        .window_size(960, 540)
        .scaling(Scaling::Sharp)
        .assets(Assets::folder("assets"))
        .icon("icon.png")
        .setup(|cx| {
            let mut theme = Theme::default();
            theme.skin = Skin::rpg_maker_xp(&cx.load("window.png")?, 2.0)?.padding((26.0, 22.0));
            theme.text.size = 24.0;
            theme.raised = Color::hex(0x2f55a8); // buttons
            cx.set_theme(theme);
            cx.configure_dialog(|dialog| dialog.lines = 2);
            cx.bindings_mut().bind("save", Key::S);
            Ok(())
        })
        .screen(open_title)
}

/// The title and the game both show the map.
fn show_map(cx: &mut Context, map: &Map) -> Result<ShownMap> {
    cx.camera_mut().bounds = Some(map.bounds());
    // Windows are laid out for 960x540, so their text is finer than the art.
    cx.ui_camera_mut().zoom = 1.0 / 3.0;
    cx.add_map(map)
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Progress {
    cell: IVec2,
    quest: i64,
}

const QUEST_DONE: i64 = 4;
const SLOT: &str = "1";

fn new_history() -> History {
    let mut history = History::default();
    history.insert("progress", Progress { cell: ivec2(5, 7), quest: 0 });
    history
}

fn quest(cx: &Context) -> i64 {
    // Before the first game, there is no progress yet.
    cx.history().get::<Progress>("progress").map_or(0, |progress| progress.quest)
}

fn open_title(cx: &mut Context) -> Result<()> {
    let map = cx.load("map.toml")?;
    show_map(cx, &map)?;
    let name = Label::new("The Lost Cat").text_size(56.0).bold().tone(Tone::Accent);
    cx.open(Window::new(name).place(Place::TOP).margin(48.0))?;
    cx.spawn(title_menu);
    Ok(())
}

async fn title_menu(cx: &Script) -> Result<()> {
    loop {
        let saved = cx.with(|cx| cx.saves().load(SLOT).ok());
        let resume = MenuEntry::new("Continue").enabled(saved.is_some());
        let menu = Menu::new([MenuEntry::new("New game"), resume]);
        let history = match (cx.choose(menu, Place::CENTER).await?, saved) {
            (Some(0), _) => new_history(),
            (Some(1), Some(saved)) => saved,
            _ => continue,
        };
        cx.restore(history)?;
        cx.transition(Transition::Dissolve, secs(0.4));
        cx.replace(Garden::open);
        return Ok(());
    }
}

struct Garden {
    hero: EntityId,
    actors: Vec<EntityId>,
    mask: Mask,
    story: Runner<()>,
    /// The hero's latest step from one cell to the next.
    step: Option<Task>,
}

impl Garden {
    fn open(cx: &mut Context) -> Result<Self> {
        let map: Map = cx.load("map.toml")?;
        let mask = map.mask().ok_or(Error::other("the map has no mask"))?.clone();
        let shown = show_map(cx, &map)?;

        let mut sheet = SpriteSheet::grid(&cx.load("hero.png")?, (16, 24))?.pivot((0.5, 0.75));
        for (way, first) in [("down", 0), ("left", 4), ("right", 8), ("up", 12)] {
            let stand = Clip::new(first..first + 1, secs(1));
            let walk = Clip::new(first..first + 4, secs(0.1));
            sheet = sheet.with_clip(&format!("stand_{way}"), stand)?;
            sheet = sheet.with_clip(&format!("walk_{way}"), walk)?;
        }
        let cell = cx.history().get::<Progress>("progress")?.cell;
        let hero = Entity::new(AnimatedSprite::new(sheet)).at(map.grid.center(cell));
        let hero = cx.add_child(shown.actors, hero)?;
        cx.follow(hero);

        let mut actors = Vec::new();
        for name in ["witch", "fisher", "cat"] {
            let sheet = SpriteSheet::grid(&cx.load(format!("{name}.png"))?, (24, 24))?
                .pivot((0.5, 0.75))
                .with_clip("idle", Clip::new(0..2, secs(0.6)))?;
            // The story finds the entity by this name, and puts it in its cell.
            let actor = Entity::new(AnimatedSprite::new(sheet)).named(name);
            actors.push(cx.add_child(shown.actors, actor)?);
        }

        let story = Runner::new(cx, Vocabulary::new(), map.grid);
        story.expose::<Progress>("progress");
        story.set_files(cx, &["story.toml"])?;

        let button = Button::new(r"Save (\input[save])").on_press(save);
        cx.open(Window::new(button).skin(Skin::none()).place(Place::TOP_RIGHT))?;
        Ok(Self { hero, actors, mask, story, step: None })
    }
}

const STEP_TIME: Duration = Duration::from_millis(150);

impl Garden {
    fn walk(&mut self, cx: &mut Context, way: Direction) -> Result<()> {
        cx.kind_mut::<AnimatedSprite>(self.hero)?.face(way);
        let cell = cx.history().get::<Progress>("progress")?.cell + way.offset();
        let point = self.mask.grid().center(cell);
        let is_there = |&actor: &EntityId| cx.entity(actor).is_ok_and(|it| it.position == point);
        if self.actors.iter().any(is_there) || self.mask.is_blocked(point, Blocks::WALKERS) {
            return self.story.raise(cx, "collide", Some(cell));
        }
        cx.history_mut().get_mut::<Progress>("progress")?.cell = cell;
        self.step = Some(cx.tween(Tween::move_to(self.hero, point, STEP_TIME)));
        Ok(())
    }

    fn is_walking(&self) -> bool {
        self.step.as_ref().is_some_and(Task::is_running)
    }
}

impl Screen for Garden {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let is_story_playing = cx.current_script().is_some();
        if !is_story_playing && quest(cx) == QUEST_DONE {
            cx.transition(Transition::Dissolve, secs(1));
            cx.replace(open_title);
        }
        if cx.input().pressed("save") {
            save(cx)?;
        }
        let held = ["left", "right", "up", "down"].into_iter().find(|way| cx.input().held(way));
        if let Some(way) = held
            && !is_story_playing
            && !self.is_walking()
        {
            self.walk(cx, way.parse()?)?;
        }
        cx.play(self.hero, if self.is_walking() { "walk" } else { "stand" })?;
        Ok(())
    }
}

fn save(cx: &mut Context) -> Result<()> {
    cx.save(SLOT, SaveInfo::new("In the garden"), |cx, outcome| {
        match outcome {
            Ok(()) => cx.toast("Saved")?,
            Err(error) => cx.toast(Phrase::plain(error))?,
        };
        Ok(())
    });
    Ok(())
}

#[test]
fn a_saved_game_continues_to_the_end() -> Result<()> {
    let mut game = Harness::new(app())?;
    game.run_for(secs(1))?;
    game.press_widget("New game")?;
    game.hold(Key::Up, secs(1))?; // into the witch
    game.run_for(secs(2))?;
    game.press_widget("Of course")?;
    game.press_widget("Save (S)")?;

    // Walk away, so that only the save can bring the hero back to the witch.
    game.hold(Key::Right, secs(1))?;
    game.context().replace(open_title);
    game.run_for(secs(1))?;
    game.press_widget("Continue")?;

    let to_fisher = [(Key::Down, 1), (Key::Right, 6), (Key::Down, 2)];
    let to_cat = [(Key::Up, 1), (Key::Right, 7), (Key::Up, 3)];
    let to_witch = [(Key::Down, 2), (Key::Left, 13), (Key::Up, 2)];
    for (key, steps) in [to_fisher, to_cat, to_witch].concat() {
        game.hold(key, STEP_TIME * steps - STEP_TIME / 2)?; // let go halfway through the last step
        game.run_for(secs(3))?;
        game.press(Key::Enter)?; // closes the line, if someone spoke
        game.run_for(secs(1))?;
    }
    assert_eq!(game.line().as_deref(), Some("The End"));
    Ok(())
}

#[test]
fn the_playtest_finds_nothing() -> Result<()> {
    let report = proscenium::testing::Playtest::new(|| Ok(app()))
        .goal("the quest has begun", |cx| quest(cx) >= 1)
        .progress(quest)
        .ticks(10_000)
        .run()?;
    assert!(report.findings().is_empty(), "{report}");
    Ok(())
}
