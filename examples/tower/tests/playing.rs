//! The whole game, by keys and pointer.

use std::path::Path;

use proscenium::prelude::*;

use super::{Draft, route};
use crate::data::Stat;
use crate::play::{Act, Play};
use crate::rules::{Hero, Route};
use crate::view::centre;
use crate::{DAWN, app, windows};

pub fn hero(game: &mut Harness) -> Hero {
    game.context().history().get::<Hero>("hero").unwrap().clone()
}

/// Reads through any dialog, until the game takes a command or asks a question.
pub fn settle(game: &mut Harness) -> Result<()> {
    game.context().configure_dialog(|dialog| dialog.skipping = true);
    for _ in 0..3000 {
        game.tick()?;
        let is_asking = game.context().is_talking() && game.context().focus().is_some();
        if is_asking || game.screen::<Play>().is_none_or(|play| play.is_idle()) {
            return game.tick();
        }
    }
    Err(Error::other("the game never came to rest"))
}

pub fn start(app: App) -> Result<Harness> {
    let mut game = Harness::new(app)?;
    press(&mut game, &[Key::Enter, Key::Enter]).map(|()| game)
}

pub fn press(game: &mut Harness, keys: &[Key]) -> Result<()> {
    keys.iter().try_for_each(|&key| {
        game.press(key).and_then(|()| game.ticks(10)).and_then(|()| settle(game))
    })
}

/// Walks and answers by keys.
pub fn follow(game: &mut Harness, route: Route) -> Result<()> {
    for (_, command) in route.commands {
        match command {
            crate::rules::Command::Step(way) => {
                game.press(
                    [Key::Up, Key::Down, Key::Left, Key::Right]
                        [crate::rules::WAYS.iter().position(|it| it.1 == way).unwrap()],
                )?;
            }
            crate::rules::Command::Choose(choice) => (0..choice)
                .map(|_| Key::Down)
                .chain([Key::Enter])
                .try_for_each(|key| game.press(key))?,
            command => Act::Do(command).send(game.context())?,
        }
        settle(game)?;
        windows::close(game.context())?;
    }
    Ok(())
}

fn click_cell(game: &mut Harness, x: i32, y: i32) -> Result<()> {
    let point = game.context().camera().world_to_screen(centre(ivec2(x, y)));
    game.click(point)
}

pub fn click_on(game: &mut Harness, name: &str) -> Result<()> {
    game.ticks(15)?;
    let cx = game.context();
    let id = cx.ui_scene().iter().filter(|(_, it)| it.name() == Some(name)).last().unwrap().0;
    let point = cx.ui_camera().world_to_screen(cx.ui_scene().world_bounds(id)?.center());
    game.click(point).and_then(|()| game.ticks(15))
}

#[test]
fn the_best_route_wins_through_the_full_game_with_the_same_state() -> Result<()> {
    let mut game = start(app(DAWN.into(), None))?;
    follow(&mut game, route("best"))?;
    assert!(game.screen::<Play>().is_none());
    let expected = crate::console::verify(DAWN.as_ref(), None)?;
    assert_eq!(format!("{:016x}", game.context().history().state_hash()?), expected["state_hash"]);
    Ok(())
}

#[test]
fn a_pointer_alone_walks_jumps_fights_undoes_saves_and_loads() -> Result<()> {
    let mut game = start(app(DAWN.into(), None))?;
    click_cell(&mut game, 6, 7)?;
    game.run_for(secs(1))?;
    let fought = hero(&mut game);
    assert!(fought.at == ivec2(6, 8) && fought.kills == 1 && fought.count("manual") == 1);
    click_on(&mut game, "save")?;
    click_on(&mut game, "first")?;

    click_cell(&mut game, 4, 11)?;
    click_cell(&mut game, 4, 11)?;
    game.ticks(10)?;
    assert_eq!((hero(&mut game).at, hero(&mut game).steps), (ivec2(4, 11), fought.steps + 5));
    for (button, kills) in [("undo", 0), ("redo", 1), ("undo", 0), ("load", 0), ("first", 1)] {
        click_on(&mut game, button)?;
        assert_eq!(hero(&mut game).kills, kills, "after {button}");
    }
    assert_eq!(hero(&mut game).at, fought.at);
    Ok(())
}

#[test]
fn turning_a_phone_keeps_the_game_and_every_window_fits() -> Result<()> {
    let mut game = Harness::new(app(DAWN.into(), Some(route("best"))))?;
    game.press(Key::Digit6)?;
    game.run_for(secs(8))?;
    game.press(Key::T).and_then(|()| settle(&mut game))?;
    let before = game.context().history().state_hash()?;
    for (size, screen) in [((654, 1170), vec2(218.0, 387.0)), ((1100, 720), vec2(320.0, 240.0))] {
        game.resize(size, 1.0)?;
        game.tick()?;
        assert_eq!(game.context().stage().size(), screen);
        for button in ["manual", "teleporter", "bag", "timeline", "save", "stats", "help", "menu"] {
            click_on(&mut game, button)?;
            assert!(windows::is_open(game.context()), "{button}");
            let cx = game.context();
            let close = cx.ui_scene().find("close").unwrap();
            let window =
                cx.ui_scene().world_bounds(cx.ui_scene().lineage(close).last().unwrap())?;
            assert!(Rect::from_size(screen * 3.0).encloses(window), "{button} is at {window:?}");
            click_on(&mut game, "close")?;
        }
        assert_eq!(game.context().history().state_hash()?, before);
    }
    Ok(())
}

#[test]
fn on_a_small_phone_all_that_is_tapped_is_forty_pixels_large() -> Result<()> {
    use proscenium::ui::Role;
    let mut game = Harness::new(app(DAWN.into(), Some(route("best"))))?;
    game.resize((320, 568), 1.0)?;
    game.press(Key::Digit6)?;
    game.run_for(secs(8))?;
    let check = |game: &mut Harness, place: &str| {
        let pixels = 320.0 / game.context().stage().size().x;
        let is_tapped =
            |role| matches!(role, Role::Button | Role::Tab | Role::Checkbox | Role::TextField);
        for widget in game.widgets().into_iter().filter(|it| is_tapped(it.role)) {
            let size = widget.rect.size() * pixels;
            assert!(size.min_element() >= 39.5, "{:?} in {place} is {size}", widget.label);
        }
    };
    check(&mut game, "the replay");
    game.press(Key::T).and_then(|()| settle(&mut game))?;
    for button in
        ["manual", "teleporter", "bag", "timeline", "save", "load", "stats", "help", "menu"]
    {
        click_on(&mut game, button)?;
        check(&mut game, button);
        click_on(&mut game, "close")?;
    }
    Ok(())
}

#[test]
fn a_held_key_walks_at_an_even_pace() -> Result<()> {
    let mut game = start(app(DAWN.into(), None))?;
    game.send(InputEvent::KeyDown(Key::Up));
    let doll = game.context().scene().iter().find(|(_, it)| it.kind::<Doll>().is_some()).unwrap().0;
    let heights: Vec<_> = (0..21)
        .map(|_| game.tick().and_then(|()| game.context().world_position(doll)).unwrap().y)
        .collect();
    assert!(
        heights.windows(2).all(|pair| (pair[0] - pair[1] - 16.0 / 7.0).abs() < 0.02),
        "{heights:?}"
    );
    Ok(())
}

#[test]
fn continue_restores_the_last_step_and_the_tree_after_closing_the_window() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let launch = || app(DAWN.into(), None).saves(Saves::in_folder(folder.path()));
    let mut game = start(launch())?;
    press(&mut game, &[Key::Up; 5])?;
    game.send(InputEvent::CloseRequested);
    game.tick()?;
    assert!(game.has_quit());

    let (hash, mut game) = (game.context().history().state_hash()?, Harness::new(launch())?);
    press(&mut game, &[Key::Enter])?;
    assert_eq!(game.context().history().state_hash()?, hash);
    press(&mut game, &[Key::A])?;
    assert_eq!((hero(&mut game).kills, hero(&mut game).at), (0, ivec2(6, 8)));
    Ok(())
}

#[test]
fn a_replay_speeds_up_rewinds_and_is_taken_over_as_a_branch() -> Result<()> {
    let mut game = Harness::new(app(DAWN.into(), Some(route("best"))))?;
    game.press(Key::Digit6)?;
    game.run_for(secs(1))?;
    game.press(Key::Space)?;
    let reached = hero(&mut game).commands;
    assert!((200..220).contains(&reached), "{reached}");
    [Key::A, Key::N, Key::T].into_iter().try_for_each(|key| game.press(key))?;
    assert_eq!(hero(&mut game).commands, reached - 19);

    let ends = |game: &mut Harness| {
        game.context().history().checkpoints().filter(|it| it.children().is_empty()).count()
    };
    game.press(Key::R)?;
    game.run_for(secs(4))?;
    game.press(Key::T)?;
    assert!(hero(&mut game).commands < 40 && ends(&mut game) == 2);
    Ok(())
}

#[test]
fn changing_a_file_replays_the_route_and_a_broken_one_is_reported() -> Result<()> {
    let draft = Draft::new();
    let mut game = start(app(draft.0.path().into(), None))?;
    press(&mut game, &[Key::Up; 4])?;
    let before = hero(&mut game);
    draft.replace("tower.toml", "hp = 1000", "hp = 21000");
    game.run_for(secs(1))?;
    assert_eq!(
        (hero(&mut game).at, hero(&mut game).base(Stat::Hp)),
        (before.at, before.base(Stat::Hp) + 20_000)
    );
    draft.replace("maps/f1.toml", "green_slime", "green_slim");
    game.run_for(secs(1))?;
    assert!(windows::is_open(game.context()) && hero(&mut game).kills == 1);
    Ok(())
}

#[test]
fn thousands_of_random_inputs_cause_no_panic_and_no_error() -> Result<()> {
    use Key::*;
    let keys = [
        Z, Space, X, G, PageUp, PageDown, V, T, Q, Digit1, Digit2, Digit3, Digit4, S, D, A, W, E,
        R, B, H, C, Tab, Enter, Escape, Escape,
    ];
    for (seed, head_start) in [(1, 0), (2, 900), (3, 2200)] {
        let (mut game, mut dice) =
            (start(app(Path::new(DAWN).into(), None))?, fastrand::Rng::with_seed(seed));
        let kit = crate::kit::Kit::of(game.context())?;
        let history = &mut game.context().history().try_clone()?;
        crate::rules::Game { tower: &kit.tower, history, pending: &mut <_>::default() }
            .follow(&route("best").commands[..head_start])?;
        game.context().restore(history.try_clone()?)?;
        for _ in 0..1500 {
            match dice.u8(..10) {
                0..4 => game.press([Up, Down, Left, Right][dice.usize(..4)])?,
                4..7 => game.press(keys[dice.usize(..keys.len())])?,
                7..9 => game.click((dice.f32() * 320.0, dice.f32() * 240.0))?,
                _ => game.ticks(9)?,
            }
            let cx = &*game.context();
            let mut labels = cx
                .ui_scene()
                .iter()
                .filter_map(|(id, _)| cx.widget::<Label>(id).ok().map(Label::visible_text));
            assert!(
                !labels.any(|text| text == "Something went wrong"),
                "{:?}",
                labels.collect::<Vec<_>>()
            );
        }
        game.paint();
    }
    Ok(())
}
