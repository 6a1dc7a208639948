use proscenium::prelude::*;

use crate::data::{Cell, Stat, Tower};
use crate::play::Play;
use crate::rules::Game;

fn start() -> Harness {
    Harness::new(crate::app()).unwrap()
}

fn state(game: &mut Harness) -> Game {
    game.screen::<Play>().unwrap().game.clone()
}

/// Clicks a cell, and waits for the walk to end.
fn go(game: &mut Harness, cell: impl Into<IVec2>) {
    let cell = cell.into();
    let steps = state(game).route_to(cell).map_or(0, |route| route.len());
    game.click(vec2(112.0, 16.0) + cell.as_vec2() * 16.0).unwrap();
    game.ticks(steps as u32 * 7 + 12).unwrap();
}

fn is_shown(game: &mut Harness, text: &str) -> bool {
    let cx = game.context();
    cx.ui_scene().iter().any(|(id, _)| {
        cx.widget::<Label>(id).is_ok_and(|label| label.visible_text().contains(text))
    })
}

#[test]
fn keys_walk_collect_open_doors_and_fight() -> Result<()> {
    let mut game = start();
    for key in [Key::Right, Key::Up, Key::Up, Key::Right, Key::Right, Key::Right, Key::Right] {
        game.press(key)?;
        game.ticks(12)?;
    }
    let now = state(&mut game);
    assert_eq!(now.position, ivec2(9, 9));
    assert_eq!([Stat::Health, Stat::Gold, Stat::YellowKey].map(|stat| now.stat(stat)), [350, 2, 0]);
    assert!(is_shown(&mut game, "350"));
    go(&mut game, (2, 5));
    assert!(is_shown(&mut game, "You need a"));
    Ok(())
}

#[test]
fn a_held_key_walks_without_pausing_between_cells() -> Result<()> {
    let mut game = start();
    game.send(InputEvent::KeyDown(Key::Up));
    game.ticks(4 * 7 + 1)?;
    assert_eq!(state(&mut game).position, ivec2(6, 6));
    Ok(())
}

#[test]
fn the_sage_types_his_lines_while_the_hero_stands_still() -> Result<()> {
    let mut game = start();
    go(&mut game, (5, 9));
    let position = state(&mut game).position;
    assert!(is_shown(&mut game, "The Daw") && !is_shown(&mut game, "stole it"));
    game.press(Key::Right)?;
    game.press(Key::Enter)?;
    assert!(is_shown(&mut game, "stole it"));
    (0..3).try_for_each(|_| game.press(Key::Enter))?;
    assert!(!game.context().is_talking());
    assert_eq!(state(&mut game).position, position);
    Ok(())
}

/// The cheapest useful thing within reach on this floor.
fn next_goal(game: &Game) -> Option<IVec2> {
    let cost = |cell: &Cell| match cell {
        Cell::Item(_) => Some(0),
        Cell::Door(door) => (game.stat(door.key) > 0).then_some(1),
        Cell::Monster(monster) => {
            game.damage_from(monster).filter(|&it| it < game.stat(Stat::Health)).map(|it| it + 2)
        }
        Cell::StairsUp => Some(u32::MAX),
        _ => None,
    };
    let goals = game.floor().cells().filter(|(at, _)| game.route_to(*at).is_some());
    goals
        .filter_map(|(at, cell)| Some((cost(cell)?, at)))
        .min_by_key(|goal| goal.0)
        .map(|goal| goal.1)
}

#[test]
fn all_three_floors_can_be_won_by_clicks_and_played_again() -> Result<()> {
    let mut game = start();
    for _ in 0..200 {
        let Some(goal) = next_goal(&state(&mut game)) else { break };
        go(&mut game, goal);
    }
    game.run_for(secs(1))?;
    assert!(is_shown(&mut game, "The dawn is yours"));
    game.press(Key::Enter)?;
    game.ticks(2)?;
    let again = state(&mut game);
    assert_eq!((again.level, again.stat(Stat::Health)), (0, 400));
    Ok(())
}

#[test]
fn a_mistake_in_a_floor_names_the_file_and_the_row() {
    let floor = include_str!("../../assets/tower/floors/2.toml");
    for (broken, fault) in [
        (floor.replace("w a", "w ?"), "row 11 of the map has `?`"),
        (floor.replace("# > ", "# . "), "needs 1 of `>`"),
    ] {
        let error = crate::common::assets("tower")
            .embed("floors/2.toml", broken)
            .load::<Tower>("tower.toml")
            .unwrap_err()
            .to_string();
        assert!(error.contains("floors/2.toml") && error.contains(fault), "{error}");
    }
}
