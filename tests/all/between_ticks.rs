//! Frames between two ticks show only poses that the motion passes through.

use std::f32::consts::TAU;

use proscenium::prelude::*;

use crate::support::*;

/// Where something red is in each frame of a fast display.
fn frames(game: &mut Harness, count: usize) -> Result<Vec<Rect>> {
    let next = |_| {
        game.frame(secs(1.0 / 144.0))?;
        Ok(extent(&game.screenshot()?, |pixel| pixel[0] > 127))
    };
    (0..count).map(next).collect()
}

#[test]
fn a_tween_that_jumps_is_never_drawn_on_the_way() -> Result<()> {
    let tweens: [fn(EntityId) -> Tween; 4] = [
        |id| Tween::move_to(id, (100.0, 0.0), secs(0)).delay(secs(0.11)),
        |id| Tween::move_to(id, (100.0, 0.0), secs(0.21)).ease(Ease::Step),
        |id| Tween::track(Property::position(id), Track::new(vec2(100.0, 0.0))).delay(secs(0.11)),
        |id| {
            let still = Track::new(Vec2::ZERO).key(secs(0.11), Vec2::ZERO, Ease::Linear);
            let far = vec2(100.0, 0.0);
            Tween::track(
                Property::position(id),
                still.key(secs(0.11), far, Ease::Linear).key(secs(1), far, Ease::Linear),
            )
        },
    ];
    for tween in tweens {
        let mut game = game(120, 10);
        let id = game.context().add(square(10, RED));
        game.context().tween(tween(id));
        let mut places: Vec<_> = frames(&mut game, 30)?.iter().map(|rect| rect.min.x).collect();
        places.dedup();
        assert_eq!(places, [0.0, 100.0]);
    }
    Ok(())
}

#[test]
fn a_repeating_move_goes_back_in_one_frame_and_so_does_a_cameras() -> Result<()> {
    for moves_camera in [false, true] {
        let mut game = game(120, 10);
        let cx = game.context();
        let cloud = cx.add(square(10, RED));
        let drift = match moves_camera {
            true => Tween::by(
                Property::camera_position(cx.stage().world_view()),
                vec2(-100.0, 0.0),
                secs(0.21),
            ),
            false => Tween::move_by(cloud, (100.0, 0.0), secs(0.21)),
        };
        cx.tween(drift.forever());
        let places = frames(&mut game, 50)?;
        assert_eq!(places.windows(2).filter(|pair| pair[1].min.x < pair[0].min.x).count(), 1);
    }
    Ok(())
}

#[test]
fn a_repeat_that_does_not_move_its_entity_does_not_cut_the_camera() -> Result<()> {
    let mut game = game(100, 100);
    let hero = game.context().add(square(10, RED));
    game.context().follow(Follow::new(hero).lag(secs(10)));
    game.ticks(2)?;
    let cx = game.context();
    cx.set_position(hero, (500.0, 0.0))?;
    cx.tween(Tween::fade_to(hero, 0.5, secs(0.1)).forever());
    cx.tween(Tween::by(Property::entity(hero, |it| &mut it.rotation), TAU, secs(0.1)).forever());
    cx.tween(Tween::to(Property::entity(hero, |it| &mut it.scale.x), 2.0, secs(0.1)).forever());
    game.run_for(secs(0.5))?;
    assert!(game.context().camera().position().x < 50.0);
    Ok(())
}

#[test]
fn what_turns_fast_keeps_its_size_and_its_children_keep_their_distance() -> Result<()> {
    let mut game = game(120, 120);
    let cx = game.context();
    let wheel = cx.add(Entity::group().at((60.0, 60.0)));
    let ball = Shape::new(Path::circle((0.0, 0.0), 10.0)).fill(color(RED));
    cx.add_child(wheel, Entity::new(ball).at((45.0, 0.0)))?;
    cx.tween(Tween::by(Property::entity(wheel, |it| &mut it.rotation), 80.0, secs(1)));
    for rect in frames(&mut game, 24)? {
        assert!(rect.size().abs_diff_eq(Vec2::splat(20.0), 1.0), "{rect:?}");
        assert!((rect.center().distance(vec2(60.0, 60.0)) - 45.0).abs() < 1.0, "{rect:?}");
    }
    Ok(())
}

#[test]
fn a_teleport_between_ticks_cuts_the_camera_even_if_a_frame_comes_first() -> Result<()> {
    for draws_first in [false, true] {
        let mut game = game(64, 64);
        let cart = game.context().add(Entity::group());
        let hero = game.context().add_child(cart, Entity::group())?;
        game.context().follow(Follow::new(hero).lag(secs(0.2)));
        game.ticks(3)?;
        game.context().entity_mut(cart)?.teleport((5000.0, 0.0));
        if draws_first {
            game.paint();
        }
        game.tick()?;
        assert_eq!(game.context().camera().position(), vec2(5000.0, 0.0));
        game.context().set_position(cart, (6000.0, 0.0))?;
        game.tick()?;
        assert!(game.context().camera().position().x < 5100.0);
    }
    Ok(())
}
