use proscenium::prelude::*;

use crate::support::*;

#[test]
fn a_portrait_size_is_used_in_a_tall_window_and_covered_screens_are_told() -> Result<()> {
    struct Sizes(Vec<Vec2>);
    impl Screen for Sizes {
        fn resized(&mut self, cx: &mut Context) -> Result<()> {
            self.0.push(cx.stage().size());
            Ok(())
        }
    }
    let app = app(40, 30).portrait_size(20, 50).scaling(Scaling::Letterbox);
    let mut game = Harness::new(app.screen(|_| Ok(Sizes(Vec::new()))))?;
    game.context().push(|_| Ok(()));
    for window in [(80, 60), (60, 80), (70, 200), (90, 90)] {
        game.resize(window, 1.0).and_then(|()| game.ticks(2))?;
    }
    assert_eq!(game.screen::<Sizes>().unwrap().0, [vec2(20.0, 50.0), vec2(40.0, 30.0)]);
    Ok(())
}

#[test]
fn a_menu_animates_over_a_frozen_world_and_returns_a_result() -> Result<()> {
    let mut game = Harness::new(app(100, 20).tick_rate(10))?;
    let walker = game.context().add(square(10, RED));
    game.context().tween(Tween::move_to(walker, (90.0, 0.0), secs(0.9)));
    let asked = game.context().spawn(async |cx| {
        let menu = |cx: &mut Context| {
            let cursor = cx.add(square(10, GREEN).at((0.0, 10.0)));
            cx.set_time_scale(2.0);
            cx.tween(Tween::move_to(cursor, (90.0, 10.0), secs(0.9)));
            cx.spawn(async |cx| {
                cx.pressed("confirm").await.map(|()| cx.with(|cx| cx.pop_with(7_u8)))
            });
            Ok(())
        };
        cx.push_for::<u8, _>(menu).await
    });
    game.ticks(4)?;
    let picture = game.screenshot()?;
    assert_pixel(&picture, (15, 5), RED);
    assert_pixel(&picture, (65, 15), GREEN);

    game.press(Key::Enter)?;
    assert_eq!(asked.result(), Some(&7));
    assert_near(game.context().entity(walker)?.position, (20.0, 0.0));
    assert!(all_pixels(&game.screenshot()?).all(|(_, pixel)| pixel != GREEN));
    Ok(())
}

#[test]
fn what_a_screen_owns_ends_with_it() -> Result<()> {
    let (mut game, log) = (game(8, 8), Log::new());
    game.context().listen(log.hear::<u32>("below"));
    let notes = log.clone();
    let closed = game.context().push(move |cx| {
        cx.listen(notes.hear::<u32>("listener"));
        cx.every(secs(0.5), notes.note("timer"));
        cx.spawn(async move |cx| cx.wait(secs(0.9)).await.and_then(|()| notes.push("script")));
        Ok(())
    });
    game.run_for(secs(0.6))?;
    game.context().send(0_u32)?;
    assert_eq!(log.take(), ["timer", "below", "listener"]);
    game.context().pop();
    game.run_for(secs(2))?;
    game.context().send(0_u32)?;
    assert_eq!((log.take(), closed.result()), (vec!["below".into()], Some(&())));
    Ok(())
}

fn answer_at_once(cx: &mut Context) -> Result<()> {
    cx.pop_with("seven");
    Ok(())
}

#[test]
fn replacing_passes_the_result_on_and_popping_the_last_screen_quits() -> Result<()> {
    let mut game = game(8, 8);
    let result = game.context().push_for::<&str, _>(|cx| {
        cx.replace(answer_at_once);
        Ok(())
    });
    game.tick()?;
    assert_eq!((result.result(), game.has_quit()), (Some(&"seven"), false));
    game.context().pop();
    game.tick()?;
    assert!(game.has_quit());
    Ok(())
}

#[test]
fn a_covered_screen_can_run_on_without_input_and_an_opaque_one_hides_it() -> Result<()> {
    let (mut game, log) = (game(8, 8), Log::<bool>::new());
    let seen = log.clone();
    game.context().add(square(8, RED));
    game.context().set_runs_when_covered(true);
    game.context().push(|cx| {
        cx.set_background(color(BLUE));
        Ok(())
    });
    game.context().every(secs(0.01), move |cx| seen.push(cx.input().held("confirm")));
    game.tick()?;
    game.press(Key::Enter)?;
    assert_eq!(log.take(), [false; 5]);
    assert_pixel(&game.screenshot()?, (4, 4), BLUE);
    assert_eq!(game.paint().quads, 0);
    Ok(())
}

#[test]
fn mistakes_with_screens_are_errors() {
    fn again(cx: &mut Context) -> Result<()> {
        cx.replace(again);
        Ok(())
    }
    assert_error(Harness::new(app(8, 8).screen(again)), &["1000 times"]);
    let mut game = game(8, 8);
    game.context().push_for::<u8, _>(answer_at_once);
    assert_error(game.tick(), &["popped with a `u8`"]);
}

#[test]
fn what_a_listener_starts_outlives_a_sender_on_another_screen() -> Result<()> {
    let (mut game, log) = (game(8, 8), Log::new());
    let notes = log.clone();
    game.context()
        .listen(move |cx, _: &mut Message<u32>| Ok(_ = cx.after(secs(0.1), notes.note("used"))));
    game.context().push(|cx| {
        cx.spawn(async |cx| {
            cx.send(0_u32).await?;
            cx.with(Context::pop);
            cx.wait(secs(9)).await
        });
        Ok(())
    });
    game.run_for(secs(0.5))?;
    assert_eq!(log.take(), ["used"]);
    Ok(())
}

#[test]
fn a_closing_window_goes_even_under_another_screen() -> Result<()> {
    let mut game = Harness::new(app(300, 200).script(async |cx| {
        cx.say(Line::new("Hi").auto_advance(secs(0.2))).await?;
        cx.push(|_| Ok(())).await
    }))?;
    game.run_for(secs(1))?;
    assert_eq!(game.paint().draw_calls, 0);
    Ok(())
}

#[test]
fn a_buttons_error_goes_to_the_screen_and_names_the_games_own_line() -> Result<()> {
    struct Lenient(String);
    impl Screen for Lenient {
        fn error(&mut self, _: &mut Context, error: Error) -> Result<()> {
            self.0 += &error.to_string();
            Ok(())
        }
    }
    let mut game = Harness::new(app(300, 200).screen(|_| Ok(Lenient(String::new()))))?;
    game.context()
        .open(Window::new(Button::new("Go").on_press(|_| Err(Error::other("no")))).modal())?;
    game.press(Key::Enter)?;
    game.click((150.0, 100.0))?;
    assert_eq!(game.screen::<Lenient>().unwrap().0.matches("tests/all/screens.rs").count(), 2);
    Ok(())
}
