use proscenium::prelude::*;

use crate::app;
use crate::run::{Phase, Run};

const RECORDING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/snowball/run.replay");

fn run(game: &mut Harness) -> &mut Run {
    game.screen().unwrap()
}

fn ball_x(game: &mut Harness) -> f32 {
    let ball = run(game).ball;
    game.context().entity(ball).unwrap().position.x
}

#[test]
fn the_recorded_run_gives_its_score_at_any_frame_rate() -> Result<()> {
    for frames_a_second in [23.0, 60.0, 144.0] {
        let mut game = Harness::new(App::replay(RECORDING, || Ok(app()))?)?;
        let entities = game.context().scene().len();
        while !game.playback().unwrap().is_finished() {
            game.frame(secs(1.0 / frames_a_second))?;
            assert!(game.context().scene().len() < entities + 10);
        }
        assert_eq!((run(&mut game).phase, run(&mut game).score()), (Phase::Crashed, 73));
        assert_eq!(game.context().saves().setting("best")?, Some(run(&mut game).score()));
    }
    Ok(())
}

#[test]
fn a_drag_steers_even_over_the_score() -> Result<()> {
    let mut game = Harness::new(app())?;
    game.ticks(20)?;
    game.click((240.0, 330.0))?;
    game.drag((240.0, 56.0), (140.0, 56.0))?;
    game.run_for(secs(1.2))?;
    assert!((100.0..130.0).contains(&ball_x(&mut game)), "{}", ball_x(&mut game));
    Ok(())
}

#[test]
fn the_second_mode_is_kept_and_reverses_on_a_press() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let start = || Harness::new(app().saves(Saves::in_folder(folder.path())));
    let mut game = start()?;
    [Key::Escape, Key::Enter, Key::Escape].into_iter().try_for_each(|key| game.press(key))?;

    let mut game = start()?;
    game.press(Key::Space)?;
    game.run_for(secs(0.7))?;
    let right = ball_x(&mut game);
    game.click((240.0, 650.0))?;
    game.run_for(secs(0.5))?;
    assert!(right > 260.0 && ball_x(&mut game) < right - 20.0);
    Ok(())
}
