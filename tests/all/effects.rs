use proscenium::prelude::*;

use crate::support::*;

#[test]
fn particles_follow_their_seed_in_one_batch_and_go_with_their_source() -> Result<()> {
    let run = |seed| {
        let mut game = game(64, 64);
        let source = game.context().add(Entity::group().at((32.0, 32.0)));
        let emitter =
            game.context().emit(Particles::new().seed(seed).rate(300.0).life(1.0..1.0), source)?;
        game.run_for(secs(0.5))?;
        assert_eq!(game.context().kind::<Emitter>(emitter)?.count(), 150);
        let (stats, picture) = (game.paint(), game.screenshot()?);
        assert_eq!((stats.quads, stats.draw_calls), (150, 1));
        game.context().set_paused(true);
        game.ticks(9)?;
        assert_eq!(game.screenshot()?, picture);
        game.context().set_paused(false);
        game.context().remove(source);
        game.run_for(secs(1.1))?;
        assert!(game.context().scene().is_empty());
        Result::<_>::Ok(picture)
    };
    assert!(run(1)? == run(1)? && run(1)? != run(2)?);
    Ok(())
}

#[test]
fn a_particle_falls_and_changes_colour() -> Result<()> {
    let mut game = game(64, 64);
    let ball =
        Particles::new().speed(40.0..40.0).angle(0.0..0.0).gravity((0.0, 240.0)).life(1.0..1.0);
    game.context().burst(
        ball.size(8.0..8.0).scales([1.0]).colors([color(RED), color(BLUE)]),
        (10.0, 10.0),
        1,
    );
    game.run_for(secs(0.5))?;
    let picture = game.screenshot()?;
    assert_pixel(&picture, (30, 40), [128, 0, 128, 255]);
    assert_pixel(&picture, (35, 40), BLACK);
    Ok(())
}

#[test]
fn a_trail_tapers_through_its_colours_and_breaks_at_a_jump() -> Result<()> {
    let mut game = game(128, 64);
    let source = game.context().add(Entity::group().at((0.0, 32.0)));
    game.context().trail(Trail::new(30.0, secs(1), [color(RED), color(BLUE)]), source)?;
    game.context().tween(Tween::move_by(source, (120.0, 0.0), secs(1)));
    game.run_for(secs(1))?;
    let picture = game.screenshot()?;
    let width = |x| (0..64).filter(|&y| picture.get(x, y) != Some(BLACK)).count();
    assert!((25..=30).contains(&width(116)) && (12..=16).contains(&width(60)) && width(12) < 5);
    assert_pixel(&picture, (90, 32), [193, 0, 62, 255]);
    game.context()
        .after(secs(0), move |cx| cx.entity_mut(source).map(|it| it.teleport((9.0, 9.0))));
    game.tick()?;
    assert!(all_pixels(&game.screenshot()?).all(|(_, pixel)| pixel == BLACK));
    Ok(())
}

#[test]
fn fades_stay_and_flashes_pass_over_the_ui_too() -> Result<()> {
    let mut game = game(8, 8);
    game.context().ui_scene_mut().add(square(8, BLUE));
    game.context().fade(color(RED), secs(1));
    for expected in [[128, 0, 128, 255], RED, RED] {
        game.run_for(secs(0.5))?;
        assert_pixel(&game.screenshot()?, (4, 4), expected);
    }
    game.context().flash(color(GREEN), secs(1));
    for expected in [[0, 128, 128, 255], BLUE] {
        game.run_for(secs(0.5))?;
        assert_pixel(&game.screenshot()?, (4, 4), expected);
    }
    Ok(())
}

#[test]
fn each_transition_goes_from_the_old_screen_to_the_new() -> Result<()> {
    let halfway = |style| {
        let mut game = game(90, 90);
        game.context().add(square(90, RED));
        game.context().add(square(4, WHITE));
        game.context().transition(style, secs(1));
        game.context().replace(|cx| Ok(_ = cx.add(square(90, BLUE))));
        assert_pixel(&game.screenshot()?, (1, 1), WHITE);
        game.run_for(secs(0.5))?;
        let picture = game.screenshot()?;
        game.run_for(secs(0.5))?;
        assert!(all_pixels(&game.screenshot()?).all(|(_, pixel)| pixel == BLUE));
        Result::<_>::Ok(picture)
    };
    let purple = [128, 0, 128, 255];
    for (style, middle, bottom) in [
        (Transition::CrossFade, purple, purple),
        (Transition::Through(color(GREEN)), GREEN, GREEN),
        (Transition::Wipe(Vec2::Y), BLUE, RED),
        (Transition::Iris(vec2(0.5, 0.4)), BLUE, RED),
    ] {
        let picture = halfway(style)?;
        assert_pixel(&picture, (45, 36), middle);
        assert_pixel(&picture, (45, 88), bottom);
    }
    let picture = halfway(Transition::Dissolve)?;
    let count = |wanted| all_pixels(&picture).filter(|(_, pixel)| *pixel == wanted).count();
    assert!((3400..4400).contains(&count(RED)) && (3400..4400).contains(&count(BLUE)));
    Ok(())
}
