//! What a game does over and over must leave nothing behind.

use proscenium::map::{Colliders, Outline, Region};
use proscenium::prelude::*;

use crate::support::*;

/// Fails if the heap still grows once `round` has had time to fill every buffer.
#[track_caller]
fn assert_steady(rounds: u32, mut round: impl FnMut() -> Result<()>) -> Result<()> {
    let mut peak = || {
        let mut peak = i64::MIN;
        for _ in 0..rounds {
            round()?;
            peak = peak.max(heap_in_use());
        }
        Result::<i64>::Ok(peak)
    };
    let before = peak()?.max(peak()?);
    let growth = peak()?.max(peak()?) - before;
    assert!(growth < i64::from(rounds), "{growth} more bytes after {} more rounds", rounds * 2);
    Ok(())
}

#[test]
fn tasks_that_are_cancelled_on_a_paused_screen_are_dropped() -> Result<()> {
    let mut game = game(8, 8);
    let id = game.context().add(Entity::group());
    game.context().set_paused(true);
    assert_steady(500, || {
        game.context().tween(Tween::move_by(id, (9.0, 0.0), secs(1))).cancel();
        game.context().spawn(async |cx| cx.wait(secs(1)).await).cancel();
        game.tick()
    })
}

#[test]
fn tweens_that_are_paused_and_then_cancelled_are_dropped() -> Result<()> {
    let mut game = game(8, 8);
    assert_steady(500, || {
        let id = game.context().add(Entity::group());
        let tween = game.context().tween(Tween::move_by(id, (9.0, 0.0), secs(1))).owned_by(id);
        game.tick()?;
        tween.set_paused(true);
        game.context().remove(id);
        game.tick()?;
        assert!(!tween.is_running());
        Ok(())
    })
}

#[test]
fn timeouts_on_one_long_task_are_forgotten() -> Result<()> {
    let mut game = game(8, 8);
    let long = game.context().tween(Tween::wait(secs(1e6)));
    let again = long.clone();
    game.context().spawn(async move |cx| -> Result<()> {
        loop {
            cx.timeout(secs(0.01), again.clone()).await?;
        }
    });
    assert_steady(500, || {
        let long = long.clone();
        game.context().spawn(async move |cx| cx.timeout(secs(0.01), long).await);
        game.tick()
    })
}

#[test]
fn a_font_that_is_dropped_leaves_nothing() -> Result<()> {
    let mut game = game(64, 32);
    let assets = Assets::folder(project_file("assets"));
    for (path, text) in
        [("dialog/NotoSansSC-subset.otf", "茶"), ("fonts/Nunito-SemiBold.ttf", "fi")]
    {
        assert_steady(10, || {
            let style = TextStyle::new(20.0).font(assets.load::<Font>(path)?);
            let id = game.context().add(Entity::text(text, style).at((20.0, 10.0)));
            game.paint();
            game.context().remove(id);
            game.paint();
            game.tick()
        })?;
    }
    Ok(())
}

#[test]
fn colliders_that_are_removed_leave_nothing() -> Result<()> {
    let mut ground = Colliders::new();
    let line = || Region::new("", "solid", Outline::Polyline(vec![Vec2::ZERO, Vec2::X, Vec2::ONE]));
    ground.add(line());
    assert_steady(500, || {
        let id = ground.add(line());
        assert!(ground.remove(id).is_some());
        Ok(())
    })
}

#[test]
fn widgets_and_bound_texts_that_are_removed_leave_nothing() -> Result<()> {
    let mut game = game(200, 200);
    let window = game.context().open(Window::new(Element::column().named("list")))?;
    let list = game.context().find_in(window, "list")?;
    assert_steady(100, || {
        let cx = game.context();
        let row = cx.add_widget(list, Element::row().child(Label::new("Row")))?;
        let text = cx.add(Entity::text("", TextStyle::default()));
        cx.bind_text(text, "Gold")?;
        game.tick()?;
        game.context().remove(row);
        game.context().remove(text);
        game.tick()
    })
}

#[test]
fn a_script_that_is_cancelled_before_it_has_run_drops_what_it_holds() -> Result<()> {
    let mut game = game(8, 8);
    let spin = game.context().tween(Tween::wait(secs(1)).forever());
    let guard = spin.clone().cancel_on_drop();
    game.context().spawn(async move |cx| {
        cx.spawn(async move |_| guard.await).cancel();
        Ok(())
    });
    game.tick()?;
    assert!(!spin.is_running());
    Ok(())
}
