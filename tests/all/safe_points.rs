//! What a save waits for, what a load keeps, and scripts that would never give way.

use proscenium::game::join_all;
use proscenium::map::{AtRegion, Visit};
use proscenium::prelude::*;

use crate::support::*;

/// Asks for a save, and gives what is then told of it.
fn save(game: &mut Harness) -> Log {
    let log = Log::new();
    let told = log.clone();
    game.context().save("1", SaveInfo::new(""), move |_, outcome| {
        told.push(outcome.map_or_else(|error| error.to_string(), |()| "saved".into()))
    });
    log
}

fn wander(cx: &mut Context) -> u32 {
    cx.spawn::<()>(async |cx| {
        loop {
            cx.wait(secs(1)).await?;
        }
    });
    line!() - 5
}

#[test]
fn a_save_fails_after_a_minute_of_game_time_and_names_the_script() -> Result<()> {
    let mut game = game(64, 64);
    let line = wander(game.context());
    open_now(&mut game, Window::new(Label::new("Saving")).modal())?;
    let told = save(&mut game);
    game.context().set_paused(true);
    game.run_for(secs(30))?;
    game.context().set_paused(false);
    game.run_for(secs(59))?;
    assert!(told.take().is_empty());
    game.run_for(secs(2))?;
    let message = told.take().concat();
    assert!(message.contains(&format!("safe_points.rs:{line}:")), "{message}");
    assert!(message.contains("60 s") && message.contains("in_background"), "{message}");
    Ok(())
}

#[test]
fn time_spent_waiting_for_the_player_does_not_count() -> Result<()> {
    let waits: [fn(&mut Context); 3] = [
        |cx| _ = cx.spawn(async |cx| cx.say("Hello").await),
        |cx| _ = cx.spawn(async |cx| cx.choose(Menu::new(["Yes"]), Place::CENTER).await),
        |cx| _ = cx.spawn(async |cx| cx.spawn(async |cx| cx.pressed("confirm").await).await),
    ];
    for wait in waits {
        let mut game = game(320, 240);
        wait(game.context());
        let told = save(&mut game);
        game.run_for(secs(65))?;
        game.press(Key::Enter)?;
        game.run_for(secs(1))?;
        assert_eq!(told.take(), ["saved"]);
    }
    Ok(())
}

const DOOR: &str = "version = 1\nsize = [9, 9]\ngrid = { shape = 'orthogonal', tile = [16, 16] }\n\
    [[layers]]\ntype = 'regions'\nitems = [{ id = 'door', cells = [[3, 0]] }]";

#[test]
fn tracking_outlives_a_load_and_the_script_that_began_it_and_is_not_doubled() -> Result<()> {
    for tracks_again in [false, true] {
        let mut game = Harness::new(App::new("Door").assets(Assets::new().embed("m.toml", DOOR)))?;
        let cx = game.context();
        let map = cx.add_map(&cx.load("m.toml")?)?;
        let hero = cx.add_child(map.actors, Entity::group())?;
        let in_script = map.clone();
        cx.spawn(async move |cx| {
            cx.with(move |cx| in_script.track(cx, hero))?;
            cx.wait(secs(100)).await
        });
        let visits = record::<AtRegion<Visit>>(&mut game);
        game.ticks(2)?;

        // The save was made on the door, which must not take the hero through again.
        game.context().restore(History::new(0))?;
        game.context().set_position(hero, (56.0, 8.0))?;
        game.ticks(3)?;
        if tracks_again {
            map.track(game.context(), hero)?;
        }
        game.context().set_position(hero, (8.0, 8.0))?;
        game.ticks(3)?;
        let seen: Vec<_> = visits.take().into_iter().map(|visit| visit.what).collect();
        assert_eq!(seen, [Visit::Leave(hero)]);
    }
    Ok(())
}

#[test]
fn a_flash_clears_though_a_load_comes_in_the_middle() -> Result<()> {
    let mut game = game(8, 8);
    game.context().flash(Color::WHITE, secs(0.5));
    game.ticks(2)?;
    game.context().restore(History::new(0))?;
    game.run_for(secs(1))?;
    assert_pixel(&game.screenshot()?, (4, 4), BLACK);
    Ok(())
}

#[test]
fn a_loop_that_awaits_what_is_done_is_stopped() {
    for way in 0..3 {
        let mut game = game(8, 8);
        game.context().spawn::<()>(async move |cx| {
            let done = cx.spawn(async |_| Ok(()));
            loop {
                match way {
                    0 => cx.all().await,
                    1 => done.clone().await?,
                    _ => _ = join_all(Vec::<Task>::new()).await?,
                }
            }
        });
        assert_error(game.tick(), &["safe_points.rs", "100000 times with no time passing"]);
    }
}

#[test]
fn waits_of_no_time_get_the_whole_limit() -> Result<()> {
    let mut game = game(8, 8);
    let script = game.context().spawn(async |cx| {
        for _ in 0..99_000 {
            cx.wait(secs(0)).await?;
        }
        Ok(())
    });
    game.tick()?;
    assert!(script.result().is_some());
    Ok(())
}
