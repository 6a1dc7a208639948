use proscenium::prelude::*;

use crate::support::*;

/// A game with ten ticks a second, and an entity to move.
fn slow() -> (Harness, EntityId) {
    let mut game = Harness::new(app(100, 100).tick_rate(10)).unwrap();
    let id = game.context().add(Entity::group());
    (game, id)
}

fn slide(id: EntityId, by: f32, seconds: f32) -> Tween {
    Tween::by(Property::entity(id, |entity| &mut entity.position.x), by, secs(seconds))
}

fn trace(game: &mut Harness, id: EntityId, ticks: usize) -> Vec<i32> {
    (0..ticks)
        .map(|_| {
            game.tick()
                .and_then(|()| Ok(game.context().entity(id)?.position.x.round() as i32))
                .unwrap()
        })
        .collect()
}

fn traced(ticks: usize, tween: impl FnOnce(EntityId) -> Tween) -> Vec<i32> {
    let (mut game, id) = slow();
    game.context().tween(tween(id));
    trace(&mut game, id, ticks)
}

#[test]
fn delay_repeat_yoyo_and_sequence_give_the_right_value_at_each_tick() {
    assert_eq!(traced(5, |id| slide(id, 20.0, 0.2).delay(secs(0.15))), [0, 5, 15, 20, 20]);
    assert_eq!(traced(7, |id| slide(id, 25.0, 0.25).repeat(2)), [10, 20, 5, 15, 25, 25, 25]);
    assert_eq!(
        traced(9, |id| slide(id, 20.0, 0.2).yoyo().forever()),
        [10, 20, 10, 0, 10, 20, 10, 0, 10]
    );
    assert_eq!(traced(3, |id| slide(id, 20.0, 0.2).repeat(0)), [0, 0, 0]);
    let there = |id| slide(id, 15.0, 0.15).then(slide(id, 150.0, 0.15));
    assert_eq!(traced(7, |id| there(id).yoyo()), [10, 65, 165, 65, 10, 0, 0]);
    assert_eq!(
        traced(8, |id| slide(id, 20.0, 0.2).with(Tween::wait(secs(0.4))).yoyo()),
        [10, 20, 20, 20, 20, 20, 10, 0]
    );
    assert_eq!(
        traced(4, |id| slide(id, 160.0, 0.4).ease(Ease::In(Curve::Quad))),
        [10, 40, 90, 160]
    );
}

#[test]
fn a_track_takes_its_keys_in_any_order() {
    let track = Track::new(0.0)
        .key(secs(0.6), 0.0, Ease::Linear)
        .key(secs(0.2), 40.0, Ease::Linear)
        .key(secs(0.4), 100.0, Ease::Hold);
    let tween = |id| Tween::track(Property::entity(id, |entity| &mut entity.position.x), track);
    assert_eq!(traced(7, tween), [20, 40, 40, 100, 50, 0, 0]);
}

#[test]
fn every_ease_starts_at_zero_ends_at_one_and_has_its_character() {
    use Curve::*;
    let samples = |ease: Ease| (0..=200).map(move |n| ease.apply(n as f32 / 200.0));
    for curve in [Sine, Quad, Cubic, Quart, Quint, Back, Elastic, Bounce] {
        for ease in [Ease::In(curve), Ease::Out(curve), Ease::InOut(curve)] {
            let values: Vec<_> = samples(ease).collect();
            assert_eq!((values[0], values[200]), (0.0, 1.0));
            assert!(
                values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.1),
                "{ease:?} jumps"
            );
        }
    }
    let peak = |curve| samples(Ease::Out(curve)).fold(0.0, f32::max);
    assert!((peak(Back) - 1.1).abs() < 0.001 && peak(Elastic) > 1.3 && peak(Bounce) == 1.0);
    assert!((Ease::Out(Bounce).apply(1.5 / 2.75) - 0.75).abs() < 1e-4);
}

#[test]
fn cameras_kinds_state_and_plain_values_can_be_tweened() -> Result<()> {
    struct Score(u32);
    let ((mut game, id), seen) = (slow(), Log::<Color>::new());
    let (view, log) = (game.context().stage().world_view(), seen.clone());
    game.context().set_state(Score(0));
    game.context().tween(Tween::parallel([
        Tween::to(Property::camera(view, |camera| &mut camera.zoom), 3.0, secs(0.4)),
        Tween::to(Property::camera_position(view), vec2(150.0, 50.0), secs(0.4)),
        Tween::to(Property::state(|score: &mut Score| &mut score.0), 100, secs(0.4)),
        Tween::value(Color::BLACK, Color::WHITE, secs(0.4), move |_, color| log.push(color)),
        Tween::fade_to(id, 0.0, secs(0.4)),
    ]));
    game.ticks(2)?;
    let cx = game.context();
    assert_eq!((cx.camera().zoom, cx.camera().position().x), (2.0, 100.0));
    assert_eq!((cx.state::<Score>()?.0, cx.entity(id)?.opacity), (50, 0.5));
    assert_eq!(seen.take().last(), Some(&Color::rgb(0.5, 0.5, 0.5)));
    Ok(())
}

#[test]
fn a_tween_can_be_paused_finished_and_cancelled() -> Result<()> {
    let ((mut game, id), log) = (slow(), Log::new());
    let task = game.context().tween(
        slide(id, 100.0, 1.0).on_change(log.note("change")).then(Tween::call(log.note("end"))),
    );
    game.tick()?;
    task.set_paused(true);
    log.take();
    assert_eq!(trace(&mut game, id, 2), [10, 10]);
    game.context().finish(&task);
    assert_eq!((game.context().entity(id)?.position.x, task.result()), (100.0, Some(&())));
    assert_eq!(log.take(), ["change", "end"]);

    let task = game.context().tween(slide(id, 100.0, 1.0).then(Tween::call(log.note("end"))));
    game.tick()?;
    task.cancel();
    assert_eq!(trace(&mut game, id, 20)[19], 110);
    assert!(log.take().is_empty() && task.result().is_none());
    Ok(())
}

#[test]
fn one_long_tick_gives_the_same_callbacks_in_the_same_order_as_many_short_ones() {
    let run = |rate| {
        let (mut game, log) =
            (Harness::new(app(8, 8).tick_rate(rate)).unwrap(), Log::<String>::new());
        let stamp = |name: &'static str| {
            let log = log.clone();
            move |cx: &mut Context| log.push(format!("{name}@{}", cx.time().as_millis()))
        };
        let (late, cx) = (stamp("late"), game.context());
        cx.every(secs(0.3), stamp("beat"));
        cx.every_for(secs(0.2), secs(0.5), stamp("brief"));
        cx.after(secs(0.45), |cx| Ok(_ = cx.after(secs(0.25), late)));
        game.run_for(secs(1)).unwrap();
        log.take().join(" ")
    };
    assert_eq!(run(1), "brief@200 beat@300 brief@400 beat@600 late@700 beat@900");
    assert_eq!(run(60), run(1));
}

#[test]
fn a_timer_stops_with_its_owner_or_by_its_own_word() -> Result<()> {
    let ((mut game, id), log) = (slow(), Log::new());
    game.context().every(secs(0.1), log.note("owned")).owned_by(id);
    let once = log.clone();
    game.context().every(secs(0.1), move |_| once.push("once").and(Err(Error::Cancelled)));
    game.ticks(2)?;
    game.context().remove(id);
    game.ticks(5)?;
    assert_eq!(log.take(), ["owned", "once", "owned"]);
    Ok(())
}

#[test]
fn repeating_for_ever_in_no_time_is_an_error_and_not_a_hang() {
    let (mut game, _) = slow();
    game.context().every(Duration::ZERO, |_| Ok(()));
    assert_error(game.tick(), &["tweens.rs", "must take some time"]);
}

#[test]
fn finishing_ends_the_branches_of_a_parallel_in_order_of_time() -> Result<()> {
    let ((mut game, id), log) = (slow(), Log::new());
    let branch = |seconds, name| slide(id, 1.0, seconds).then(Tween::call(log.note(name)));
    let task = game.context().tween(branch(2.0, "late").with(branch(1.0, "early")));
    game.context().finish(&task);
    assert_eq!(log.take(), ["early", "late"]);
    Ok(())
}
