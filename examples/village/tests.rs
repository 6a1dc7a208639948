use proscenium::prelude::*;

use crate::place::Place;

/// A point of the village, from its place in tiles.
fn spot(x: f32, y: f32) -> Vec2 {
    vec2(x - y, x + y) * vec2(24.0, 12.0)
}

fn hero(game: &mut Harness) -> EntityId {
    game.screen::<Place>().unwrap().hero.id
}

fn position(game: &mut Harness) -> Vec2 {
    let hero = hero(game);
    game.context().entity(hero).unwrap().position
}

fn put(game: &mut Harness, at: Vec2) -> Result<()> {
    let hero = hero(game);
    game.context().entity_mut(hero)?.teleport(at);
    game.run_for(secs(2))
}

fn click(game: &mut Harness, at: Vec2, button: PointerButton) -> Result<()> {
    let point = game.context().camera().world_to_screen(at);
    game.send(InputEvent::PointerDown(PointerId::Mouse, button, point));
    game.send(InputEvent::PointerUp(PointerId::Mouse, button, point));
    game.tick()
}

/// Whether the hero's body shows at a height above the feet: whether hiding it changes the picture.
fn shows(game: &mut Harness, height: f32) -> Result<bool> {
    let (hero, at) = (hero(game), position(game) - Vec2::Y * height);
    let pixel = (game.context().camera().world_to_screen(at) * 2.0).as_uvec2();
    let mut with = |visible| {
        game.context().entity_mut(hero)?.visible = visible;
        Result::<_>::Ok(game.screenshot()?.get(pixel.x, pixel.y))
    };
    Ok(with(false)? != with(true)?)
}

#[test]
fn the_hero_is_before_or_behind_the_fence_at_both_of_its_ends() -> Result<()> {
    let mut game = Harness::new(crate::app())?;
    // Behind the near end, the hero is lower on the screen than before the far end, so no single
    // sort point could get all four right.
    for (x, y, is_in_front) in
        [(24.0, 18.55, true), (23.5, 17.45, false), (30.5, 18.55, true), (30.0, 17.45, false)]
    {
        put(&mut game, spot(x, y))?;
        let over_the_planks = if is_in_front { 22.0 } else { 4.0 };
        assert_eq!(shows(&mut game, over_the_planks)?, is_in_front, "at ({x}, {y})");
        assert!(shows(&mut game, 26.0)?, "the head shows at ({x}, {y})");
    }
    Ok(())
}

#[test]
fn a_click_walks_round_the_fence_and_keys_cannot_enter_the_water() -> Result<()> {
    let mut game = Harness::new(crate::app())?;
    put(&mut game, spot(26.0, 19.5))?;
    click(&mut game, spot(26.0, 16.5), PointerButton::Primary)?;
    game.run_for(secs(1))?;
    assert!(
        position(&mut game).distance(spot(26.0, 16.5)) > 30.0,
        "straight through would have arrived by now"
    );
    game.run_for(secs(4))?;
    assert!(position(&mut game).distance(spot(26.0, 16.5)) < 0.1);

    put(&mut game, spot(19.0, 22.0))?;
    let mask = game.context().load::<Map>("village.toml")?.mask().unwrap().clone();
    game.send(InputEvent::KeyDown(Key::Down));
    for _ in 0..120 {
        game.tick()?;
        assert!(!mask.is_blocked(position(&mut game), Blocks::WALKERS));
    }
    assert!(position(&mut game).y > spot(19.0, 22.0).y + 20.0);
    Ok(())
}

/// How far a fireball gets.
fn flight(game: &mut Harness, from: Vec2, towards: Vec2) -> Result<f32> {
    put(game, from)?;
    click(game, towards, PointerButton::Secondary)?;
    let (ball, mut distance) = (game.context().scene().find("fireball").unwrap(), 0.0);
    while let Ok(ball) = game.context().entity(ball) {
        distance = ball.position.distance(from);
        game.tick()?;
    }
    Ok(distance)
}

#[test]
fn a_fireball_crosses_water_but_not_walls() -> Result<()> {
    let mut game = Harness::new(crate::app())?;
    assert!(flight(&mut game, spot(20.0, 23.0), spot(20.0, 26.0))? > 229.0);
    assert!(
        (flight(&mut game, spot(15.0, 21.0), spot(15.0, 19.0))? - spot(0.0, 2.0).length()).abs()
            < 1.0
    );
    Ok(())
}

#[test]
fn the_door_leads_into_the_shop_where_the_counter_hides_the_heros_legs() -> Result<()> {
    let mut game = Harness::new(crate::app())?;
    click(&mut game, spot(13.0, 19.0) - Vec2::Y * 20.0, PointerButton::Primary)?;
    game.run_for(secs(3))?;
    assert!(game.screen::<Place>().unwrap().shown.region("mat").is_some());

    click(&mut game, vec2(244.0, 124.0), PointerButton::Primary)?;
    game.run_for(secs(4))?;
    assert!(position(&mut game).distance(vec2(244.0, 124.0)) < 8.0);
    assert_eq!([shows(&mut game, 3.0)?, shows(&mut game, 26.0)?], [false, true]);
    put(&mut game, vec2(216.0, 150.0))?;
    assert!(shows(&mut game, 22.0)?);

    click(&mut game, vec2(172.0, 202.0), PointerButton::Primary)?;
    game.run_for(secs(3))?;
    assert_eq!(position(&mut game), spot(13.0, 20.7).round());
    Ok(())
}
