use proscenium::prelude::*;

use crate::support::*;

#[derive(Default)]
struct Counter {
    ticks: u32,
    paused_ticks: u32,
    distance: f32,
}

impl Screen for Counter {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        self.ticks += 1;
        self.distance += cx.dt();
        Ok(())
    }

    fn paused_tick(&mut self, _: &mut Context) -> Result<()> {
        self.paused_ticks += 1;
        Ok(())
    }
}

fn counting() -> Harness {
    Harness::new(app(8, 8).screen(|_| Ok(Counter::default()))).unwrap()
}

#[test]
fn ticks_come_at_a_fixed_rate_whatever_the_frame_rate() -> Result<()> {
    for frames in [20, 50, 125, 1000] {
        let mut game = counting();
        (0..frames).try_for_each(|_| game.frame(Duration::from_secs(1) / frames))?;
        assert_eq!(game.screen::<Counter>().unwrap().ticks, 60);
    }
    Ok(())
}

#[test]
fn catching_up_after_a_stall_is_capped() -> Result<()> {
    let mut game = counting();
    game.frame(secs(3600))?;
    assert_eq!(game.screen::<Counter>().unwrap().ticks, 15);
    Ok(())
}

#[test]
fn pause_and_time_scale_change_game_time() -> Result<()> {
    let mut game = counting();
    game.context().set_time_scale(0.25);
    game.ticks(60)?;
    game.context().set_paused(true);
    game.ticks(10)?;
    assert_eq!(game.context().time().as_millis(), 250);
    let counter = game.screen::<Counter>().unwrap();
    assert_eq!((counter.ticks, counter.paused_ticks), (60, 10));
    assert!((counter.distance - 0.25).abs() < 1e-4);
    Ok(())
}

/// Where a dot is drawn half way through a tick in which `change` runs.
fn drawn_at(change: impl FnOnce(&mut Context, EntityId) -> Result<()> + 'static) -> u32 {
    let mut game = Harness::new(app(100, 4).tick_rate(10).scaling(Scaling::PixelPerfect)).unwrap();
    let dot = game.context().add(square(2, RED).at((20.0, 0.0)));
    game.tick().unwrap();
    game.context().after(Duration::ZERO, move |cx| change(cx, dot));
    game.frame(secs(0.05)).unwrap();
    all_pixels(&game.screenshot().unwrap()).find(|(_, pixel)| *pixel == RED).unwrap().0.x
}

#[test]
fn drawing_glides_between_ticks_except_for_spawns_teleports_and_cuts() {
    assert_eq!(drawn_at(|cx, dot| cx.entity_mut(dot).map(|dot| dot.position.x = 60.0)), 40);
    assert_eq!(drawn_at(|cx, dot| cx.entity_mut(dot).map(|dot| dot.teleport((60.0, 0.0)))), 60);
    let respawn = |cx: &mut Context, dot| {
        cx.remove(dot);
        let dot = cx.add(square(2, RED));
        cx.world_position(dot)?;
        cx.entity_mut(dot).map(|dot| dot.position.x = 60.0)
    };
    assert_eq!(drawn_at(respawn), 60);
    for (cuts, expected) in [(false, 40), (true, 60)] {
        let pan = move |cx: &mut Context, _| {
            cx.camera_mut().set_position((10.0, 2.0));
            if cuts {
                cx.camera_mut().cut();
            }
            Ok(())
        };
        assert_eq!(drawn_at(pan), expected);
    }
}

#[test]
fn two_headless_runs_give_the_same_picture() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let pictures = ["a.png", "图 b.png"].map(|name| {
        let app = app(64, 8).script(async |cx| {
            let dot = cx.add(square(4, RED));
            cx.tween(Tween::move_to(dot, (60.0, 0.0), secs(1))).await
        });
        app.headless(true).frames(30).screenshot(folder.path().join(name)).run().unwrap();
        Pixels::decode(&std::fs::read(folder.path().join(name)).unwrap()).unwrap()
    });
    assert_eq!(pictures[0], pictures[1]);
    assert_pixel(&pictures[0], (29, 1), BLACK);
    assert_pixel(&pictures[0], (30, 1), RED);
    Ok(())
}
