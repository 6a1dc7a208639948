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
        let (ground, mut top) = (world(&mut game).fox.feet.y, f32::MAX);
        for tick in 0..60 {
            game.send(InputEvent::Pad(Pad::South, f32::from(tick < held)));
            game.tick()?;
            top = top.min(world(&mut game).fox.feet.y);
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
        [1.0, 0.0].into_iter().for_each(|value| game.send(InputEvent::Pad(pad, value)));
        game.run_for(secs(1)).map(|()| world(&mut game).seconds)
    };
    assert_eq!([press(Pad::Start)?, press(Pad::Down)?, press(Pad::Up)?], [0.0; 3]);
    assert!(press(Pad::South)? > 0.9);
    Ok(())
}
