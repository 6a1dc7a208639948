use std::path::Path;

use proscenium::game::Loading;
use proscenium::prelude::*;

use crate::support::*;

/// A folder with four pictures in `forest`.
fn forest() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("forest/big trees")).unwrap();
    for name in ["a.png", "b.PNG", "big trees/松.png", "big trees/d.png"] {
        let picture = png(&Pixels::from_fn((8, 8), |_, _| GREEN).unwrap());
        std::fs::write(folder.path().join("forest").join(name), picture).unwrap();
    }
    folder
}

fn app_in(folder: &Path) -> App {
    App::new("Test").size(480, 270).assets(Assets::folder(folder))
}

#[test]
fn a_folder_loads_while_ticks_go_on_and_stays_until_it_is_dropped() -> Result<()> {
    let folder = forest();
    let mut game = Harness::new(app_in(folder.path()))?;
    let loading = game.context().load_in_background(["forest"]);
    for progress in [0.0, 0.25, 0.5, 0.75] {
        assert_eq!((loading.progress(), loading.is_done()), (progress, false));
        game.tick()?;
    }
    assert!(loading.is_done());

    // They are not read again.
    std::fs::remove_dir_all(folder.path().join("forest")).unwrap();
    let tree: Image = game.context().load("forest/big trees/松.png")?;
    game.context().add(Entity::sprite(tree));
    game.tick()?;
    assert_pixel(&game.screenshot()?, (4, 4), GREEN);
    drop(loading);
    assert_error(game.context().load::<Image>("forest/a.png"), &["a.png"]);
    Ok(())
}

#[test]
fn the_loading_screen_names_a_failure_and_tries_again() -> Result<()> {
    let folder = forest();
    let (good, bad) = (folder.path().join("forest/a.png"), folder.path().join("e.png"));
    std::fs::write(&bad, "not a picture").unwrap();
    let mut game = Harness::new(app_in(folder.path()))?;
    let loading = game.context().load_in_background(["forest", "e.png"]);
    let shown = game.context().show_loading(&loading)?;
    game.ticks(20)?;
    assert!(loading.failure().unwrap().contains("e.png") && shown.is_running());
    assert_eq!(loading.progress(), 0.8);
    game.check_snapshot(project_file("tests/snapshots/menus_loading.png"))?;

    std::fs::copy(good, bad).unwrap();
    game.press(Key::Enter)?;
    game.ticks(3)?;
    assert!(loading.is_done() && shown.result().is_some());
    Ok(())
}

#[test]
fn a_replay_hears_of_the_end_in_the_tick_that_the_recording_did() -> Result<()> {
    let (folder, file) = (forest(), tempfile::NamedTempFile::new().unwrap().into_temp_path());
    let path = folder.path().to_owned();
    let make = move || {
        app_in(&path).script(async |cx| {
            let loading: Loading = cx.load_in_background(["forest"]);
            cx.loaded(&loading).await?;
            let time = cx.time();
            cx.with_history(move |history| history.insert("ended", time));
            Ok(())
        })
    };
    let ended = |cx: &Context| cx.history().get::<Duration>("ended").ok().copied();
    let mut game = Harness::new(make().record(file.to_path_buf()))?;
    game.run_until(secs(1), |cx| ended(cx).is_some())?;
    game.ticks(40)?;
    let recorded = ended(game.context());
    drop(game);

    // On this machine, all four would be there in the first tick.
    let mut game = Harness::new(App::replay(&file, move || Ok(make()))?)?;
    game.load_in_real_time();
    std::thread::sleep(Duration::from_millis(50));
    game.play_to_end()?;
    assert_eq!(ended(game.context()), recorded);
    Ok(())
}
