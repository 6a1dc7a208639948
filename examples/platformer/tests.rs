use proscenium::input::PadId;
use proscenium::prelude::*;

use crate::app;
use crate::level::Level;
use crate::world::World;

const RECORDING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/platformer/run.replay");

fn world(game: &mut Harness) -> &World {
    &game.screen::<Level>().unwrap().world
}

#[test]
fn the_recorded_run_reaches_the_flag_with_its_score() -> Result<()> {
    let mut game = Harness::new(App::replay(RECORDING, || Ok(app()))?)?;
    game.play_to_end()?;
    let world = world(&mut game);
    assert_eq!((world.has_won, world.coins, world.score()), (true, 39, 4880));
    Ok(())
}

#[test]
fn holding_the_button_jumps_higher() -> Result<()> {
    let height = |held: u32| -> Result<f32> {
        let mut game = Harness::new(app())?;
        game.ticks(5)?;
        let (ground, mut top) = (world(&mut game).runners[0].fox.feet.y, f32::MAX);
        for tick in 0..60 {
            game.send(InputEvent::Pad(Pad::South, f32::from(tick < held)));
            game.tick()?;
            top = top.min(world(&mut game).runners[0].fox.feet.y);
        }
        Ok(ground - top)
    };
    assert!(height(3)? < 25.0 && height(40)? > 45.0);
    Ok(())
}

#[test]
fn the_pause_menu_stops_time_and_works_by_gamepad() -> Result<()> {
    let mut game = Harness::new(app())?;
    let mut press = |pad| {
        for value in [1.0, 0.0] {
            game.send(InputEvent::Pad(pad, value));
        }
        game.run_for(secs(1)).map(|()| world(&mut game).seconds)
    };
    assert_eq!([press(Pad::Start)?, press(Pad::Down)?, press(Pad::Up)?], [0.0; 3]);
    assert!(press(Pad::South)? > 0.9);
    Ok(())
}

fn places(game: &mut Harness) -> Vec<f32> {
    world(game).runners.iter().map(|runner| runner.fox.feet.x).collect()
}

#[test]
fn a_second_player_joins_on_the_keyboard_or_a_pad_and_steers_only_their_fox() -> Result<()> {
    let pad = |button| InputEvent::PadOf(PadId(1), button, 1.0);
    let keys = [InputEvent::KeyDown(Key::Digit2), InputEvent::KeyDown(Key::D)];
    for [join, run] in [keys, [pad(Pad::Select), pad(Pad::Right)]] {
        let mut game = Harness::new(app())?;
        let start = places(&mut game)[0];
        game.send(join);
        game.send(run);
        game.run_for(secs(0.5))?;
        let [first, second] = places(&mut game)[..] else { panic!("no one joined") };
        assert!(first == start && second > start + 30.0);
        game.hold(Key::Right, secs(0.3))?;
        assert!(places(&mut game)[0] > start + 15.0);
    }
    Ok(())
}

#[test]
fn unplugging_a_pad_pauses() -> Result<()> {
    let mut game = Harness::new(app())?;
    game.send(InputEvent::PadConnected(PadId(0)));
    game.ticks(3)?;
    game.send(InputEvent::PadDisconnected(PadId(0)));
    game.ticks(3)?;
    assert!(game.context().is_paused());
    Ok(())
}

#[test]
fn the_split_screen_and_the_touch_controls_look_right() -> Result<()> {
    let mut game = Harness::new(app())?;
    game.press(Key::Digit2)?;
    game.hold(Key::D, secs(0.9))?;
    game.send(InputEvent::PointerDown(
        PointerId::Touch(0),
        PointerButton::Primary,
        vec2(160.0, 60.0),
    ));
    game.run_for(secs(6))?;
    game.check_snapshot(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots/fox_split.png"))
}
