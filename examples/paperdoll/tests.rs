use proscenium::anim::Skeleton;
use proscenium::prelude::*;

use crate::yard::Yard;

fn doll(game: &mut Harness) -> Doll {
    let id = game.screen::<Yard>().unwrap().doll;
    game.context().kind::<Doll>(id).unwrap().clone()
}

fn order(game: &mut Harness) -> String {
    doll(game).order().map(|piece| piece.id).collect()
}

#[test]
fn the_hero_runs_in_eight_directions() -> Result<()> {
    let mut game = Harness::new(crate::app())?;
    let hero = game.screen::<Yard>().unwrap().hero;
    for direction in Direction::ALL {
        let IVec2 { x, y } = direction.offset();
        let keys = [(Key::Left, x < 0), (Key::Right, x > 0), (Key::Up, y < 0), (Key::Down, y > 0)];
        for (key, is_down) in keys {
            game.send(if is_down { InputEvent::KeyDown(key) } else { InputEvent::KeyUp(key) });
        }
        let before = game.context().world_position(hero)?;
        game.ticks(10)?;
        assert_eq!(
            Direction::from_vector(game.context().world_position(hero)? - before),
            Some(direction)
        );
        assert_eq!((doll(&mut game).action(), doll(&mut game).direction()), ("run", direction));
    }
    Ok(())
}

#[test]
fn a_mounts_head_is_before_the_rider_facing_south_and_behind_facing_north() -> Result<()> {
    let mut game = Harness::new(crate::app())?;
    [Key::Digit2, Key::Digit4].into_iter().try_for_each(|key| game.press(key))?;
    assert_eq!(order(&mut game).replace('w', ""), "mbh");
    game.press(Key::Up)?;
    assert_eq!(order(&mut game).replace('w', ""), "mhb");
    Ok(())
}

/// Draws a doll alone, with only the parts in some slots.
fn picture(stage: &mut Harness, doll: &Doll, slots: &[&str]) -> Pixels {
    let mut doll = doll.clone();
    for slot in ["body", "weapon", "offhand"].into_iter().filter(|slot| !slots.contains(slot)) {
        doll.take_off(slot);
    }
    stage.context().scene_mut().clear();
    stage.context().add(Entity::new(doll).at((40.0, 64.0)));
    stage.screenshot().unwrap()
}

#[test]
fn the_stepper_shows_the_blade_passing_before_and_behind_the_body() -> Result<()> {
    let (mut game, mut stage) =
        (Harness::new(crate::app())?, Harness::new(App::new("").size(80, 80))?);
    stage.context().set_background(Color::TRANSPARENT);
    [Key::Digit1, Key::P, Key::Space].into_iter().try_for_each(|key| game.press(key))?;
    let mut seen = String::new();
    for _ in 0..9 {
        let pictures = [&["body"][..], &["weapon"], &["body", "weapon"]]
            .map(|slots| picture(&mut stage, &doll(&mut game), slots));
        let [body, weapon, both] =
            pictures.each_ref().map(|picture| picture.bytes().as_chunks::<4>().0);
        let contested = (0..80 * 80)
            .filter(|&at| body[at][3] == 255 && weapon[at][3] == 255 && body[at] != weapon[at]);
        let (weapon_wins, body_wins): (Vec<_>, Vec<_>) =
            contested.partition(|&at| both[at] == weapon[at]);
        seen.push(match (weapon_wins.len(), body_wins.len()) {
            (0, 0) => '-',
            (_, 0) => '7',
            (0, _) => '3',
            _ => '?',
        });
        game.press(Key::Period)?;
    }
    // `axe.toml` has `spin_2 tw c777333337`, and the body is on layer 4. A dash is no overlap.
    assert!(
        seen.chars().zip("777333337".chars()).all(|(seen, layer)| seen == layer || seen == '-'),
        "{seen}"
    );
    assert!(seen.matches('7').count() >= 2 && seen.matches('3').count() >= 2, "{seen}");
    Ok(())
}

#[cfg(feature = "skeleton")]
#[test]
fn the_knight_attacks_while_he_walks_changes_weapon_and_looks_at_the_pointer() -> Result<()> {
    let mut game = Harness::new(crate::app())?;
    game.press(Key::K)?;
    let id = game.screen::<crate::knight::Knight>().unwrap().skeleton;
    let knight = |game: &mut Harness| game.context().kind::<Skeleton>(id).unwrap().clone();

    game.press(Key::Space)?;
    game.hold(Key::Right, secs(0.2))?;
    assert_eq!(knight(&mut game).action(1), Some("attack"));
    game.run_for(secs(1))?;
    assert_eq!(
        [0, 1].map(|track| knight(&mut game).action(track).map(String::from)),
        [Some("idle".into()), None]
    );

    let blade = |knight: Skeleton| {
        let points = &knight.slots().into_iter().find(|slot| slot.name == "weapon").unwrap().points;
        points[0].distance(points[3]).round()
    };
    let sword = blade(knight(&mut game));
    game.press(Key::Digit1)?;
    assert!(blade(knight(&mut game)) > sword);

    for (y, is_up) in [(0.0, true), (200.0, false)] {
        game.hover((400.0, y))?;
        assert_eq!(knight(&mut game).bone("head")?.x_axis.y < 0.0, is_up);
    }
    Ok(())
}
