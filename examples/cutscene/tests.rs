use proscenium::prelude::*;

const CAST: [&str; 3] = ["Sir Bram", "Isolde", "Fen"];

fn positions(game: &mut Harness) -> [Vec2; 3] {
    let cx = game.context();
    CAST.map(|name| cx.entity(cx.scene().find(name).unwrap()).unwrap().position)
}

fn is_over(game: &mut Harness) -> bool {
    game.context().backlog().any(|entry| entry.text == "The end.".into())
}

/// Every entity, the camera, and what was said.
fn end_state(game: &mut Harness) -> String {
    let cx = game.context();
    let describe = |(_, entity): (EntityId, &Entity)| {
        let pose = entity
            .kind::<AnimatedSprite>()
            .map(|sprite| (sprite.action().map(String::from), sprite.direction()));
        (entity.name().map(String::from), entity.position, entity.opacity, pose)
    };
    format!(
        "{:?}",
        (
            cx.scene().iter().map(describe).collect::<Vec<_>>(),
            cx.camera().position(),
            cx.backlog().count()
        )
    )
}

#[test]
fn three_actors_move_while_one_talks_and_the_camera_pans() -> Result<()> {
    let mut game = Harness::new(crate::app())?;
    game.run_for(secs(10))?;
    let (before, camera) = (positions(&mut game), game.context().camera().position());
    game.ticks(10)?;
    assert!(positions(&mut game).iter().zip(before).all(|(now, before)| now.x > before.x));
    assert!(game.context().is_talking() && game.context().camera().position().x > camera.x);
    Ok(())
}

#[test]
fn skipping_at_any_moment_ends_as_watching_does() -> Result<()> {
    let mut watched = Harness::new(crate::app())?;
    watched.run_for(secs(40))?;
    assert!(is_over(&mut watched));
    for seconds in [0.1, 2.0, 5.5, 9.0, 14.0, 17.0, 19.5] {
        let mut game = Harness::new(crate::app())?;
        game.run_for(secs(seconds))?;
        assert!(!is_over(&mut game));
        game.press(Key::Escape)?;
        assert!(is_over(&mut game), "skipping at {seconds} s");
        assert_eq!(end_state(&mut game), end_state(&mut watched), "skipping at {seconds} s");
    }
    Ok(())
}
