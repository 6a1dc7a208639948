use proscenium::prelude::*;

use crate::support::*;

fn now(cx: &Script) -> u128 {
    cx.with(|cx| cx.time().as_millis())
}

/// Runs a script to its end, for at most ten seconds.
fn result_of<T: Clone + 'static>(
    rate: u32,
    script: impl AsyncFnOnce(&Script) -> Result<T> + 'static,
) -> T {
    let mut game = Harness::new(app(8, 8).tick_rate(rate)).unwrap();
    let task = game.context().spawn(script);
    game.run_for(secs(10)).unwrap();
    task.result().expect("the script should have finished").clone()
}

#[test]
fn waits_add_up_exactly_at_any_tick_rate() {
    for rate in [1, 7, 60] {
        let time = result_of(rate, async |cx| {
            for _ in 0..100 {
                cx.wait(secs(0.013)).await?;
            }
            Ok(now(cx))
        });
        assert_eq!(time, 1300);
    }
}

#[test]
fn join_race_timeout_and_all_end_when_they_should() {
    let times = result_of(60, async |cx| {
        join(cx.wait(secs(0.2)), cx.wait(secs(0.5))).await?;
        let joined = now(cx);
        assert_eq!(race(cx.wait(secs(5)), cx.wait(secs(0.1))).await?, Race::Second(()));
        assert_eq!(cx.timeout(secs(0.1), cx.next_message::<u32>()).await?, None);
        join_all((0..50).map(|_| cx.wait(secs(0.1)))).await?;
        let raced = now(cx);
        cx.tween(Tween::wait(secs(0.1)).forever());
        cx.spawn(async |cx| Ok(_ = cx.tween(Tween::wait(secs(0.7)))));
        cx.all().await;
        Ok([joined, raced, now(cx)])
    });
    assert_eq!(times, [500, 800, 1500]);
}

#[test]
fn a_script_can_await_presses_and_messages() -> Result<()> {
    let mut game = game(8, 8);
    let task = game.context().spawn(async |cx| {
        cx.pressed("confirm").await?;
        cx.pressed("confirm").await?;
        cx.next_message::<u32>().await
    });
    game.tick()?;
    for number in [1_u32, 2] {
        game.press(Key::Enter)?;
        game.context().send(number)?;
    }
    game.tick()?;
    assert_eq!(task.result(), Some(&2));
    Ok(())
}

#[test]
fn awaiting_something_whose_entity_is_removed_ends_with_a_cancellation() {
    let outcomes = result_of(60, async |cx| {
        let sheet = SpriteSheet::grid(&solid((2, 1), RED), (1, 1))?
            .with_clip("loop", Clip::new(0..2, secs(0.1)))?;
        let id = cx.add(Entity::new(AnimatedSprite::new(sheet)));
        let (tween, paused) = (
            cx.tween(Tween::fade_to(id, 0.0, secs(99))),
            cx.tween(Tween::fade_to(id, 0.0, secs(1))),
        );
        paused.set_paused(true);
        let (clip, script) =
            (cx.play(id, "loop")?, cx.spawn(async |cx| cx.wait(secs(99)).await).owned_by(id));
        cx.with(move |cx| cx.after(secs(0.5), move |cx| Ok(_ = cx.remove(id))));
        let message = cx.next_message_at::<()>(id).await;
        let late = cx.tween(Tween::fade_to(id, 0.0, secs(1)));
        let outcomes = [message, tween.await, paused.await, clip.await, script.await, late.await];
        Ok(outcomes.map(|outcome| matches!(outcome, Err(Error::Cancelled))))
    });
    assert_eq!(outcomes, [true; 6]);
}

#[test]
fn pausing_or_cancelling_a_script_reaches_what_it_started() -> Result<()> {
    let mut game = Harness::new(app(8, 8).tick_rate(10))?;
    let id = game.context().add(Entity::group());
    let task = game.context().spawn(async move |cx| {
        cx.spawn(async move |cx| cx.tween(Tween::move_to(id, (100.0, 0.0), secs(1))).await);
        cx.wait(secs(5)).await
    });
    for (change, x) in [(None, 20.0), (Some(true), 20.0), (Some(false), 40.0)] {
        change.into_iter().for_each(|paused| task.set_paused(paused));
        game.ticks(2)?;
        assert_near(game.context().entity(id)?.position, (x, 0.0));
    }
    task.cancel();
    game.ticks(2)?;
    assert_near(game.context().entity(id)?.position, (40.0, 0.0));
    Ok(())
}

#[test]
fn skipping_at_any_moment_gives_the_same_end_state_and_leaves_the_rest_alone() -> Result<()> {
    let run = |skip_at: Option<u32>| {
        let (mut game, log) = (game(400, 300), Log::<String>::new());
        let [a, b, bystander] = [(); 3].map(|()| game.context().add(Entity::group()));
        game.context().tween(Tween::move_to(bystander, (6000.0, 0.0), secs(100)));
        game.context().configure_dialog(|dialog| dialog.auto_advance = Some(secs(0.1)));
        let (signals, notes) = (record::<UiEvent>(&mut game), log.clone());
        let task = game.context().spawn(async move |cx| {
            cx.tween(
                Tween::move_by(a, (50.0, 0.0), secs(1)).then(Tween::call(notes.note("arrived"))),
            );
            cx.wait(secs(0.4)).await?;
            // This starts from wherever the other has got to.
            let there = cx.edit(a, |a| a.position)?;
            cx.tween(Tween::move_to(b, there, secs(0.3)).then(Tween::call(notes.note("met"))))
                .await?;
            for _ in 0..30 {
                cx.edit(b, |b| b.position.y += 1.0)?;
                cx.next_tick().await?;
            }
            cx.say(r"Hello\signal[wave] there").await?;
            cx.all().await;
            Ok(())
        });
        let mut ticks = 0;
        while task.is_running() {
            if Some(ticks) == skip_at {
                game.context().finish(&task);
            }
            game.tick().unwrap();
            ticks += 1;
        }
        assert!(
            skip_at.is_none_or(|at| ticks == at + 1),
            "skipping at {skip_at:?} took until {ticks}"
        );
        let cx = game.context();
        assert!((cx.entity(bystander).unwrap().position.x - ticks as f32).abs() < 0.01);
        let waves =
            signals.take().into_iter().filter(|event| matches!(event, UiEvent::Signal(_))).count();
        ([a, b].map(|id| cx.entity(id).unwrap().position), log.take(), waves)
    };
    let watched = run(None);
    assert_eq!(
        watched,
        ([vec2(50.0, 0.0), vec2(20.0, 30.0)], vec!["met".into(), "arrived".into()], 1)
    );
    (0..90).step_by(7).for_each(|tick| assert_eq!(run(Some(tick)), watched, "skipping at {tick}"));
    Ok(())
}

#[test]
fn skipping_a_script_that_never_ends_does_not_hang() -> Result<()> {
    let mut game = game(8, 8);
    let task = game.context().spawn::<()>(async |cx| {
        loop {
            cx.wait(secs(1)).await?;
        }
    });
    game.context().finish(&task);
    game.ticks(3)?;
    assert!(task.is_running());
    Ok(())
}

#[test]
fn an_error_is_reported_with_its_cause_and_where_the_script_started() -> Result<()> {
    let failing = async |cx: &Script| {
        cx.next_tick().await?;
        cx.load::<Image>("nowhere.png").await.map(drop)
    };
    assert_error(
        Harness::new(app(8, 8).script(failing))?.tick(),
        &["tests/all/scripts.rs", "nowhere.png", "os error 2"],
    );

    struct Lenient(Vec<Error>);
    impl Screen for Lenient {
        fn error(&mut self, _: &mut Context, error: Error) -> Result<()> {
            self.0.push(error);
            Ok(())
        }
    }
    let mut game = Harness::new(app(8, 8).script(failing).screen(|_| Ok(Lenient(Vec::new()))))?;
    game.ticks(3)?;
    assert_eq!(game.screen::<Lenient>().unwrap().0.len(), 1);
    Ok(())
}

#[test]
fn a_skip_is_led_by_what_the_script_awaits_and_not_by_its_background() -> Result<()> {
    let (mut game, log) = (game(400, 300), Log::<String>::new());
    let (beats, presses) = (log.clone(), log.clone());
    let task = game.context().spawn(async |cx| {
        cx.spawn::<()>(async move |cx| {
            loop {
                cx.wait(secs(1)).await.and_then(|()| beats.push("beat"))?;
            }
        });
        cx.spawn::<()>(async move |cx| {
            loop {
                cx.pressed("confirm").await.and_then(|()| presses.push("press"))?;
            }
        });
        let raced = race(cx.pressed("up"), cx.wait(secs(2.5))).await?;
        cx.pressed("up").await?;
        Ok((raced, cx.ask("Well?", ["Yes"]).await?))
    });
    game.context().finish(&task);
    game.ticks(10)?;
    assert_eq!(log.take(), ["beat", "beat"]);
    game.press(Key::Enter)?;
    assert_eq!(task.result(), Some(&(Race::Second(()), 0)));
    Ok(())
}

#[test]
fn a_following_camera_keeps_up_with_a_skip() -> Result<()> {
    let mut game = game(100, 100);
    let task = game.context().spawn(async |cx| {
        let hero = cx.add(Entity::group());
        cx.follow(hero);
        cx.tween(Tween::move_to(hero, (1000.0, 0.0), secs(5))).await?;
        cx.with(|cx| cx.camera_mut().follow = None);
        Ok(())
    });
    game.context().finish(&task);
    game.tick()?;
    assert_near(game.context().camera().position(), (1000.0, 0.0));
    Ok(())
}

#[test]
fn a_cancelled_scripts_guards_can_clean_up() -> Result<()> {
    struct Prop<'a>(&'a Script, EntityId);
    impl Drop for Prop<'_> {
        fn drop(&mut self) {
            self.0.remove(self.1);
        }
    }
    let mut game = game(8, 8);
    let task = game.context().spawn(async |cx| {
        let _prop = Prop(cx, cx.add(Entity::group()));
        cx.wait(secs(9)).await
    });
    game.tick()?;
    task.cancel();
    game.tick()?;
    assert!(game.context().scene().is_empty());
    Ok(())
}
