use proscenium::prelude::*;

use crate::support::*;

fn leftmost(picture: &Pixels, rgba: [u8; 4]) -> i32 {
    all_pixels(picture)
        .filter(|(_, pixel)| *pixel == rgba)
        .map(|(at, _)| at.x as i32)
        .min()
        .unwrap()
}

#[test]
fn by_default_it_keeps_the_origin_at_the_top_left_of_any_window() -> Result<()> {
    let mut game = game(100, 50);
    game.resize((300, 200), 2.0)?;
    assert_eq!(game.context().camera().visible_rect(), Rect::new(0.0, 0.0, 150.0, 100.0));
    Ok(())
}

#[test]
fn conversions_are_inverses() {
    let mut game = game(200, 100);
    let cx = game.context();
    let camera = cx.camera_mut();
    (camera.zoom, camera.rotation) = (2.0, std::f32::consts::FRAC_PI_2);
    camera.area = Area::Fixed(Rect::new(100.0, 0.0, 100.0, 100.0));
    camera.set_position((30.0, 40.0));
    assert_near(camera.world_to_screen((30.0, 40.0)), (150.0, 50.0));
    assert_near(camera.world_to_screen((40.0, 40.0)), (150.0, 30.0));
    assert_near(camera.screen_to_world(camera.world_to_screen((-7.0, 13.0))), (-7.0, 13.0));
}

#[test]
fn following_has_a_dead_zone_a_lag_and_bounds() -> Result<()> {
    let mut game = game(100, 100);
    let hero = game.context().add(Entity::group().at((200.0, 200.0)));
    game.context().follow(Follow::new(hero).dead_zone((40.0, 40.0)).lag(secs(0.5)));
    game.context().camera_mut().bounds = Some(Rect::new(0.0, 0.0, 400.0, 400.0));
    game.tick()?;
    let mut after = |x: f32, seconds: f32| {
        game.context().entity_mut(hero)?.position.x = x;
        game.run_for(secs(seconds))?;
        Result::<_>::Ok(game.context().camera().position())
    };
    assert_near(after(219.0, 1.0)?, (200.0, 200.0));
    assert_near(after(300.0, 0.5)?, (240.0, 200.0));
    assert_near(after(900.0, 9.0)?, (350.0, 200.0));

    game.context().after(Duration::ZERO, move |cx| {
        cx.entity_mut(hero).map(|hero| hero.teleport((90.0, 90.0)))
    });
    game.tick()?;
    assert_near(game.context().camera().position(), (90.0, 90.0));
    game.context().remove(hero);
    game.tick()?;
    assert!(game.context().camera().follow.is_none());
    Ok(())
}

#[test]
fn parallax_shifts_drawing_and_picking_alike() -> Result<()> {
    let mut game = game(100, 20);
    let far = game.context().add(square(10, RED).at((50.0, 0.0)).layer(Layer(-1)));
    game.context().add(square(10, GREEN).at((50.0, 10.0)));
    game.context().camera_mut().set_parallax(Layer(-1), (0.25, 1.0));
    game.context().camera_mut().set_position((90.0, 10.0));
    game.hover((45.0, 5.0))?;
    let picture = game.screenshot()?;
    assert_eq!((leftmost(&picture, RED), leftmost(&picture, GREEN)), (40, 10));
    assert_eq!(game.context().hovered().next(), Some(far));
    Ok(())
}

#[test]
fn a_shake_moves_the_picture_for_a_while_and_not_the_camera() -> Result<()> {
    let mut game = Harness::new(app(60, 60).scaling(Scaling::PixelPerfect))?;
    game.context().add(square(10, RED).at((25.0, 25.0)));
    game.context().camera_mut().shake(8.0, secs(0.5));
    game.tick()?;
    assert_ne!(leftmost(&game.screenshot()?, RED), 25);
    assert_eq!(game.context().camera().position(), vec2(30.0, 30.0));
    game.run_for(secs(0.5))?;
    assert_eq!(leftmost(&game.screenshot()?, RED), 25);
    Ok(())
}

#[test]
fn under_pixel_snapping_neither_the_followed_sprite_nor_the_world_steps_back() -> Result<()> {
    for (zoom, lag, speed) in
        [(1.0, 0.0, 23.3), (1.37, 0.1, 17.9), (3.0, 0.2, 7.3), (1.0, 0.15, 41.7)]
    {
        let mut game = Harness::new(app(160, 32).scaling(Scaling::PixelPerfect))?;
        let cx = game.context();
        cx.add(square(2, GREEN).at((20.0, 2.0)));
        let hero = cx.add(Entity::group().at((0.3, 0.0)));
        cx.add_child(hero, square(3, RED).anchor(Anchor::BOTTOM))?;
        cx.camera_mut().zoom = zoom;
        cx.follow(Follow::new(hero).lag(secs(lag)));
        cx.tween(Tween::move_by(hero, (speed * 10.0, 0.0), secs(10)));
        let mut seen = Vec::new();
        for _ in 0..150 {
            game.frame(secs(1.0 / 97.0))?;
            let picture = game.screenshot()?;
            seen.push((leftmost(&picture, RED), leftmost(&picture, GREEN)));
        }
        // The camera falls behind until it matches the hero's speed, so the hero only ever gains.
        assert!(
            seen.windows(2).all(|pair| pair[1].0 >= pair[0].0 && pair[1].1 <= pair[0].1),
            "{seen:?}"
        );
        assert!(seen[149].1 < seen[0].1 - 10);
    }
    Ok(())
}
