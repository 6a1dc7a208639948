//! The ready-made windows, worked as a player would.

use proscenium::input::{Binding, Mouse};
use proscenium::prelude::*;

use crate::support::*;

fn snapshot(game: &mut Harness, name: &str) -> Result<()> {
    game.check_snapshot(project_file(&format!("tests/snapshots/menus_{name}.png")))
}

fn jumping_game(saves: Saves) -> Result<Harness> {
    let strings = Assets::new()
        .embed("en.toml", "menus.language.en = 'English'")
        .embed("de.toml", "[menus]\nlanguage.de = 'Deutsch'\nback = 'Zurück'");
    let app = app(720, 540).scaling(Scaling::PixelPerfect).saves(saves).setup(move |cx| {
        cx.bindings_mut().bind("jump", Key::Z).bind("jump", Pad::West);
        cx.bindings_mut().bind("dash_away", Key::X).bind("dash_away", Pad::North);
        cx.strings_mut().add("en", strings.load("en.toml")?).add("de", strings.load("de.toml")?);
        cx.load_preferences()
    });
    Harness::new(app)
}

#[test]
fn options_work_by_pad_on_a_paused_screen_and_come_back_in_the_next_run() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let mut game = jumping_game(Saves::in_folder(folder.path()))?;
    game.context().set_paused(true);
    let closed = game.context().show_options(&["jump"])?;
    game.run_for(secs(0.5))?;
    snapshot(&mut game, "options")?;
    let (down, left, right, press) = (Pad::Down, Pad::Left, Pad::Right, Pad::South);
    for pad in [left, left, down, down, press, down, right, down, press, down, press, Pad::East] {
        press_pad(&mut game, pad)?;
    }
    assert!(closed.result().is_some());

    let mut game = jumping_game(Saves::in_folder(folder.path()))?;
    let cx = game.context();
    assert!((cx.audio().volume("music") - 0.9).abs() < 0.001);
    assert_eq!(cx.strings().language(), Some("de"));
    assert_eq!((cx.comfort().text_speed, cx.comfort().text_size), (1.25, 1.25));
    assert_eq!(cx.comfort().shaking, 0.0);
    Ok(())
}

#[test]
fn options_fit_a_small_screen_with_the_largest_text() -> Result<()> {
    for size in [(320, 568), (480, 270)] {
        let mut game = game(size.0, size.1);
        game.context().configure_comfort(|comfort| comfort.text_size = 1.5);
        game.context().show_options(&["confirm"])?;
        game.run_for(secs(0.5))?;
        let screen = Rect::from_size(game.context().stage().size());
        let mut reached = Vec::new();
        for _ in 0..12 {
            let focus = game.context().focus().unwrap();
            let rect = game.context().ui_rect_of(focus).unwrap();
            assert_eq!(rect.union(screen), screen);
            reached.extend(game.context().entity(focus)?.name().map(String::from));
            press_pad(&mut game, Pad::Down)?;
            game.run_for(secs(0.3))?;
        }
        reached.dedup();
        let expected = "volume.music volume.effects text_speed text_size less_shaking less_flashing \
            fullscreen controls back";
        assert_eq!(reached.join(" "), expected);
        snapshot(&mut game, &format!("options_{}", size.0))?;
    }
    Ok(())
}

#[test]
fn comfort_stills_the_camera_dims_flashes_and_hurries_text() -> Result<()> {
    let mut game = game(320, 240);
    game.context().add(square(20, WHITE));
    game.context().configure_comfort(|comfort| {
        comfort.shaking = 0.0;
        comfort.flashing = 0.0;
        comfort.text_speed = 10.0;
    });
    game.tick()?;
    let still = game.screenshot()?;
    game.context().shake(20.0, secs(1));
    game.context().flash(Color::WHITE, secs(1));
    game.ticks(3)?;
    assert!(game.screenshot()?.bytes() == still.bytes());

    let said = game.context().say("Sixty letters take well over a second at the usual speed.");
    game.run_for(secs(0.6))?;
    game.press(Key::Enter)?;
    assert!(said.result().is_some());
    Ok(())
}

#[test]
fn rebinding_swaps_on_a_conflict_keeps_keys_from_pads_and_resets() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let actions = ["jump", "dash_away"];
    let bound = |game: &mut Harness| actions.map(|it| game.context().bindings().get(it).to_vec());
    let pair = |key: Key, pad: Pad| vec![Binding::from(key), pad.into()];
    let mut game = jumping_game(Saves::in_folder(folder.path()))?;
    game.context().show_controls(&actions)?;
    game.run_for(secs(0.5))?;

    click_named(&mut game, "jump Keys")?;
    snapshot(&mut game, "controls")?;
    press_pad(&mut game, Pad::South)?;
    game.press(Key::X)?;
    game.run_for(secs(0.5))?;
    assert_eq!(bound(&mut game), [pair(Key::X, Pad::West), pair(Key::Z, Pad::North)]);
    click_named(&mut game, "dash_away Pad")?;
    game.run_for(secs(5))?;
    press_pad(&mut game, Pad::East)?;
    assert_eq!(bound(&mut game), [pair(Key::X, Pad::West), pair(Key::Z, Pad::North)]);

    let mut game = jumping_game(Saves::in_folder(folder.path()))?;
    assert_eq!(bound(&mut game), [pair(Key::X, Pad::West), pair(Key::Z, Pad::North)]);
    game.context().show_controls(&actions)?;
    game.run_for(secs(0.5))?;
    click_named(&mut game, "reset")?;
    assert_eq!(bound(&mut game), [pair(Key::Z, Pad::West), pair(Key::X, Pad::North)]);
    assert_error(game.context().show_controls(&["jupm"]), &["jupm"]);
    Ok(())
}

fn save_gold(game: &mut Harness, gold: i32, slot: &str) -> Result<()> {
    game.context().history_mut().insert("gold", gold);
    game.context().show_save(3, SaveInfo::new(format!("{gold} gold")))?;
    game.run_for(secs(0.5))?;
    click_named(game, &format!("slot {slot}"))
}

fn answer(game: &mut Harness, keys: &[Key]) -> Result<()> {
    keys.iter().try_for_each(|&key| game.press(key))?;
    game.run_for(secs(0.5))
}

#[test]
fn saving_asks_before_it_replaces_and_loading_starts_at_the_last_slot() -> Result<()> {
    let mut game = game(720, 540);
    game.context().add(square(720, GREEN));
    let title =
        |game: &mut Harness| game.context().saves().info("2").map(|it| it.title().to_owned());
    save_gold(&mut game, 10, "2")?;
    let info = game.context().saves().info("2")?;
    let thumbnail = info.thumbnail().unwrap();
    assert_pixel(&thumbnail, (thumbnail.size() / 2).into(), GREEN);

    save_gold(&mut game, 20, "2")?;
    answer(&mut game, &[Key::Enter])?;
    assert_eq!(title(&mut game)?, "10 gold");
    answer(&mut game, &[Key::Enter])?;
    answer(&mut game, &[Key::Left, Key::Enter])?;
    assert_eq!(title(&mut game)?, "20 gold");

    game.context().history_mut().insert("gold", 0);
    let log = Log::new();
    game.context().show_load(3, log.note("loaded"))?;
    game.run_for(secs(0.5))?;
    answer(&mut game, &[Key::Enter])?;
    assert_eq!(game.context().history().get::<i32>("gold")?, &20);
    assert_eq!((log.take(), game.context().last_slot()), (vec!["loaded".into()], Some("2".into())));
    assert_eq!(game.context().focus(), None);
    Ok(())
}

#[test]
fn a_damaged_slot_does_not_load_and_is_kept_when_it_is_saved_over() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("1.save"), "damaged").unwrap();
    let mut game = jumping_game(Saves::in_folder(folder.path()))?;
    let log = Log::new();
    let shown = game.context().show_load(3, log.note("loaded"))?;
    game.run_for(secs(0.5))?;
    snapshot(&mut game, "load")?;
    click_named(&mut game, "slot 1")?;
    assert!(log.take().is_empty() && shown.is_running());
    click_named(&mut game, "back")?;

    save_gold(&mut game, 5, "1")?;
    answer(&mut game, &[Key::Left, Key::Enter])?;
    assert_eq!(game.context().saves().load("1")?.get::<i32>("gold")?, &5);
    let mut files = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
    assert!(files.any(|file| std::fs::read(file).is_ok_and(|bytes| bytes == b"damaged")));
    Ok(())
}

#[test]
fn a_menu_that_awaits_the_slots_saves_at_once_and_a_cutscene_is_refused_aloud() -> Result<()> {
    let mut game = game(720, 540);
    let menu = game.context().spawn(async |cx| {
        cx.show_save(3, SaveInfo::new("")).await?;
        cx.choose(Menu::new(["Resume"]), Place::CENTER).await
    });
    game.run_for(secs(0.5))?;
    click_named(&mut game, "slot 1")?;
    assert!(game.context().saves().exists("1") && menu.is_running());
    menu.cancel();

    game.context().spawn(async |cx| cx.wait(secs(100)).await);
    game.context().set_paused(true);
    let shown = game.context().show_save(3, SaveInfo::new(""))?;
    game.run_for(secs(0.5))?;
    click_named(&mut game, "slot 2")?;
    let cx = &*game.context();
    let mut labels = cx.ui_scene().iter().filter_map(|(id, _)| cx.widget::<Label>(id).ok());
    assert!(labels.any(|label| label.visible_text().contains("cannot be saved")));
    assert!(!cx.saves().exists("2") && shown.is_running());
    Ok(())
}

#[test]
fn a_new_key_leaves_the_click_of_the_same_action() -> Result<()> {
    let mut game = game(720, 540);
    game.context().bindings_mut().bind("fire", Key::F).bind("fire", Mouse::Left);
    game.context().show_controls(&["fire"])?;
    game.run_for(secs(0.5))?;
    click_named(&mut game, "fire Keys")?;
    game.press(Key::G)?;
    assert_eq!(game.context().bindings().get("fire"), [Key::G.into(), Mouse::Left.into()]);
    Ok(())
}
