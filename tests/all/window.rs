//! What a game asks of its window and learns from it, with a pretend one.

use proscenium::input::PickedFile;
use proscenium::prelude::*;

use crate::support::*;

#[test]
fn sharp_scaling_fills_the_window_with_pixels_that_are_even_and_crisp() -> Result<()> {
    let stripes = Pixels::from_fn((32, 24), |x, _| if x % 2 == 0 { WHITE } else { BLACK })?;
    let stripes = Image::new(stripes)?;
    let mut game = Harness::new(app(32, 24).scaling(Scaling::Sharp))?;
    game.context().add(Entity::sprite(stripes));
    for width in [36, 44, 60, 94, 96, 132] {
        game.resize((width, 200), 1.0)?;
        let picture = game.screenshot()?;
        let scale = width as f32 / 32.0;
        for x in 0..width {
            // The share of this pixel that white stripes cover.
            let white_up_to = |at: f32| (at / 2.0).floor() + (at % 2.0).min(1.0);
            let share =
                (white_up_to((x + 1) as f32 / scale) - white_up_to(x as f32 / scale)) * scale;
            let gray = (share * 255.0).round() as u8;
            assert_pixel(&picture, (x, 100), [gray, gray, gray, 255]);
        }
        assert_pixel(&picture, (0, 0), BLACK);
    }
    Ok(())
}

#[test]
fn sharp_scaling_keeps_the_picture_upright_through_filters_and_transitions() -> Result<()> {
    let mut game = Harness::new(app(20, 20).window_size(50, 50).scaling(Scaling::Sharp))?;
    let corner = game.context().add(square(10, RED).filtered(Filters::new().blend(Blend::Add)));
    let picture = game.screenshot()?;
    assert_pixel(&picture, (24, 24), RED);
    assert_pixel(&picture, (24, 25), BLACK);

    game.context().transition(Transition::CrossFade, secs(1));
    game.context().set_position(corner, (10.0, 10.0))?;
    game.ticks(30)?;
    let picture = game.screenshot()?;
    assert_pixel(&picture, (24, 24), [128, 0, 0, 255]);
    assert_pixel(&picture, (25, 25), [128, 0, 0, 255]);
    Ok(())
}

#[test]
fn size_and_scaling_change_while_the_game_runs() -> Result<()> {
    let mut game = game(40, 30);
    game.context().set_window_size(100, 90)?;
    game.tick()?;
    assert_eq!(game.context().stage().size(), vec2(100.0, 90.0));
    game.context().set_scaling(Scaling::PixelPerfect);
    game.tick()?;
    assert_eq!(game.context().stage().size(), vec2(40.0, 30.0));
    assert_eq!(game.context().screenshot()?.size(), uvec2(80, 60));
    assert_error(game.context().set_window_size(0, 90), &["0x90"]);
    Ok(())
}

#[test]
fn only_what_differs_from_the_apps_window_is_stored() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let open = |width| {
        let app = app(width, 30).saves(Saves::in_folder(folder.path()));
        Harness::new(app.setup(Context::load_preferences))
    };
    let mut game = open(40)?;
    game.context().set_fullscreen(true);
    game.context().set_scaling(Scaling::Sharp);
    game.context().store_preferences()?;

    let mut game = open(50)?;
    let cx = game.context();
    assert_eq!((cx.is_fullscreen(), cx.scaling()), (true, Scaling::Sharp));
    assert_eq!(cx.window_size(), uvec2(50, 30));
    game.resize((300, 200), 2.0)?;
    game.context().store_preferences()?;
    assert_eq!(open(60)?.screenshot()?.size(), uvec2(150, 100));
    Ok(())
}

struct Attentive(Log<bool>);

impl Screen for Attentive {
    fn focus_changed(&mut self, _: &mut Context, has_focus: bool) -> Result<()> {
        self.0.push(has_focus)
    }
}

#[test]
fn each_change_of_focus_is_told_once_even_within_one_tick() -> Result<()> {
    use InputEvent::{FocusGained, FocusLost};
    let log = Log::new();
    let screen = Attentive(log.clone());
    let mut game = Harness::new(app(8, 8).screen(|_| Ok(screen)))?;
    for event in [FocusGained, FocusLost, FocusLost, FocusGained] {
        game.send(event);
    }
    game.ticks(2)?;
    assert_eq!(log.take(), [false, true]);
    Ok(())
}

#[test]
fn a_picked_save_is_imported_and_a_replay_holds_it() -> Result<()> {
    let make = || {
        app(8, 8).script(async |cx| {
            while let Some(file) = cx.pick_file(&["save"]).await? {
                cx.with(move |cx| cx.saves().import_picked(&file, "theirs"))?;
            }
            cx.quit();
            Ok(())
        })
    };
    let folder = tempfile::tempdir().unwrap();
    let recording = folder.path().join("run.replay");
    let save = std::fs::read(project_file("tests/stored/v1/tower.save")).unwrap();
    let mut game = Harness::new(make().record(recording.clone()))?;
    game.send(InputEvent::FilePicked(Some(PickedFile::new("存档.save", save))));
    game.tick()?;
    game.send(InputEvent::FilePicked(None));
    game.tick()?;
    assert!(game.has_quit());
    drop(game);

    let mut game = Harness::new(App::replay(recording, move || Ok(make()))?)?;
    game.play_to_end()?;
    assert_eq!(game.context().saves().info("theirs")?.title(), "第二层");
    let wrong = PickedFile::new("notes.txt", "no save");
    assert_error(game.context().saves().import_picked(&wrong, "other"), &["notes.txt"]);
    Ok(())
}

#[test]
fn keys_and_buttons_have_names_to_show() {
    let mut game = game(8, 8);
    let keys = [Key::W, Key::Digit1, Key::Numpad1, Key::Slash, Key::PageUp, Key::F1, Key::Escape];
    let names = keys.map(|key| game.context().binding_name(key));
    assert_eq!(names, ["W", "1", "Num 1", "/", "Page Up", "F1", "Esc"]);
    assert_eq!(game.context().binding_name(Pad::LeftBumper), "LB");
}
