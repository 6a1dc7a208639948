use std::collections::{BTreeSet, VecDeque};

use proscenium::history::UndoStack;
use proscenium::prelude::*;

use crate::game::Game;
use crate::puzzle::Puzzle;
use crate::{app, built_in_levels, common};

const WAYS: [(&str, Key, IVec2); 4] = [
    ("up", Key::Up, IVec2::NEG_Y),
    ("right", Key::Right, IVec2::X),
    ("down", Key::Down, IVec2::Y),
    ("left", Key::Left, IVec2::NEG_X),
];

fn puzzle(level: usize) -> Puzzle {
    Puzzle::new(&common::assets("blocks").load(&built_in_levels()[level]).unwrap()).unwrap()
}

/// Where everything is, and which blocks are one body.
fn picture(puzzle: &Puzzle) -> impl Ord + std::fmt::Debug + use<> {
    let cells = |body| {
        puzzle
            .blocks
            .members(body)
            .iter()
            .map(|&it| {
                (puzzle.blocks.cell_of(it).unwrap().to_array(), puzzle.kinds[it.index()].1.name)
            })
            .collect()
    };
    let bodies: BTreeSet<BTreeSet<_>> = puzzle.blocks.clusters().map(cells).collect();
    (bodies, puzzle.player.to_array(), puzzle.boundary.map(<[i32; 2]>::from), puzzle.shifts_left)
}

#[test]
fn each_levels_replay_solves_it_by_keys() -> Result<()> {
    let mut game = Harness::new(app(built_in_levels()))?;
    for (level, path) in built_in_levels().into_iter().enumerate() {
        assert_eq!(game.screen::<Game>().unwrap().level, level);
        let solution = game
            .context()
            .assets()
            .read(path.with_extension("solution"), |file| Ok(file.text()?.into_owned()))?;
        for word in solution.split_whitespace() {
            assert!(!game.screen::<Game>().unwrap().puzzle.is_solved());
            let (edge, way) = word.split_once('-').unwrap_or(("", word));
            let presses =
                ["", "top", "right", "bottom", "left"].iter().position(|it| *it == edge).unwrap();
            for key in std::iter::repeat_n(Key::Space, presses)
                .chain(WAYS.iter().find(|it| it.0 == way).map(|it| it.1))
            {
                game.press(key).and_then(|()| game.ticks(6))?;
            }
        }
        assert!(game.screen::<Game>().unwrap().puzzle.is_solved(), "level {}", level + 1);
        game.run_for(secs(1.5))?;
    }
    Ok(())
}

#[test]
fn undoing_any_play_puts_every_body_back() -> Result<()> {
    let mut merges = 0;
    for seed in 0..120 {
        let (mut puzzle, mut turns, mut dice) =
            (puzzle(seed % 8), UndoStack::new(), fastrand::Rng::with_seed(seed as u64));
        let mut pictures = Vec::new();
        for _ in 0..300 {
            let (way, edge, bodies) = (
                WAYS[dice.usize(..4)].2,
                WAYS[dice.usize(..4)].2,
                puzzle.blocks.clusters().count(),
            );
            let Some(turn) =
                (if dice.u8(..30) == 0 { puzzle.shift(edge, way) } else { puzzle.step(way) })
            else {
                continue;
            };
            pictures.push(picture(&puzzle));
            turns.apply(&mut puzzle, turn)?;
            merges += bodies - puzzle.blocks.clusters().count();
        }
        while turns.undo(&mut puzzle)? {
            assert_eq!(Some(picture(&puzzle)), pictures.pop());
        }
    }
    assert!(merges > 10, "{merges}");
    Ok(())
}

#[test]
fn the_first_level_with_a_fence_cannot_be_solved_without_moving_it() -> Result<()> {
    let level = (0..8).find(|&level| puzzle(level).shifts_left > 0).unwrap();
    let (mut puzzle, mut turns) = (puzzle(level), UndoStack::new());
    let (mut seen, mut waiting) = (BTreeSet::new(), VecDeque::from([Vec::new()]));
    while let Some(steps) = waiting.pop_front() {
        while turns.undo(&mut puzzle)? {}
        steps.iter().try_for_each(|&way| {
            puzzle.step(way).map_or(Ok(()), |turn| turns.apply(&mut puzzle, turn))
        })?;
        assert!(!puzzle.is_solved());
        if seen.insert(picture(&puzzle)) {
            waiting.extend(
                WAYS.iter()
                    .filter(|it| puzzle.step(it.2).is_some())
                    .map(|it| [steps.as_slice(), &[it.2]].concat()),
            );
        }
    }
    assert!(seen.len() > 10);
    Ok(())
}

/// The editor of version 1 wrote this level, and its files must never change.
#[test]
fn a_stored_level_opens_whole_and_is_solved_by_its_solution() -> Result<()> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1");
    let level = folder.join("level.toml");
    let map: Map = Assets::new().load(&level)?;
    assert_eq!(map.data.get::<String>("title")?, "Over the Fence");
    assert_eq!(map.data.get::<String>("hint")?, "The crate needs more room.");

    let mut game = Harness::new(app(vec![level]))?;
    let start = &game.screen::<Game>().unwrap().puzzle;
    assert_eq!(start.player, ivec2(1, 1));
    assert_eq!(start.boundary, [ivec2(1, 1), ivec2(5, 3)]);
    assert_eq!(start.shifts_left, 1);
    let kinds: Vec<_> = start.kinds.iter().map(|(_, kind)| kind.name).collect();
    assert_eq!(kinds, ["red", "red", "crate"]);

    let solution = std::fs::read_to_string(folder.join("level.solution")).unwrap();
    for word in solution.split_whitespace() {
        assert!(!game.screen::<Game>().unwrap().puzzle.is_solved());
        // Each press of Space chooses the next side of the fence.
        let (edge, way) = word.split_once('-').unwrap_or(("", word));
        let edges = ["", "top", "right", "bottom", "left"];
        let mut keys = vec![Key::Space; edges.iter().position(|it| *it == edge).unwrap()];
        keys.push(WAYS.iter().find(|it| it.0 == way).unwrap().1);
        for key in keys {
            game.press(key)?;
            game.ticks(6)?;
        }
    }
    let end = &game.screen::<Game>().unwrap().puzzle;
    assert!(end.is_solved());
    assert_eq!(end.shifts_left, 0);
    // The two jellies have become one body.
    assert_eq!(end.blocks.clusters().count(), 2);
    Ok(())
}
