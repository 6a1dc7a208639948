//! What checkpoints and saves cost, against putting the whole state through postcard.

#[path = "common/heap.rs"]
mod heap;
#[path = "common/timing.rs"]
mod timing;

use std::hint::black_box;

use proscenium::prelude::*;
use serde::{Deserialize, Serialize};

use crate::timing::{median_of, seconds};

const CELLS: usize = 13 * 13;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Cell {
    ground: u16,
    thing: Option<u16>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Floor {
    visited: bool,
    cells: Vec<Cell>,
}

struct Game {
    history: History,
    keys: Vec<String>,
    dice: Random,
}

fn floors(count: usize) -> Vec<Floor> {
    let mut dice = Random::new(1);
    let mut cell = || {
        let ground = dice.int(0..4) as u16;
        Cell { ground, thing: dice.chance(0.3).then(|| dice.int(0..80) as u16) }
    };
    (0..count)
        .map(|_| Floor { visited: true, cells: (0..CELLS).map(|_| cell()).collect() })
        .collect()
}

impl Game {
    fn new(count: usize) -> Result<Self> {
        let keys: Vec<_> = (0..count).map(|number| format!("floor/{number}")).collect();
        let mut history = History::new(0);
        keys.iter().zip(floors(count)).for_each(|(key, floor)| history.insert(key, floor));
        history.checkpoint("start")?;
        Ok(Self { history, keys, dice: Random::new(2) })
    }

    /// Changes one cell of one floor, and makes a checkpoint.
    fn play(&mut self) -> Result<()> {
        let key = &self.keys[self.dice.int(0..self.keys.len() as i32) as usize];
        let cell = self.dice.int(0..CELLS as i32) as usize;
        self.history.get_mut::<Floor>(key)?.cells[cell].ground ^= 1;
        self.history.checkpoint("fight").map(drop)
    }
}

fn main() -> Result<()> {
    let (mut small, mut large, whole) = (Game::new(10)?, Game::new(1000)?, floors(1000));
    let encoded = postcard::to_stdvec(&whole).map_err(Error::other)?;
    let folder = tempfile::tempdir().map_err(Error::other)?;
    let saves = Saves::in_folder(folder.path());
    (0..100).try_for_each(|_| large.play())?;
    saves.save("slot", &large.history, &SaveInfo::new("Floor 500"))?;

    let [few, many, encode] = median_of(101, || {
        Ok([
            seconds(|| (0..50).try_for_each(|_| small.play()))? / 50.0,
            seconds(|| (0..50).try_for_each(|_| large.play()))? / 50.0,
            seconds(|| postcard::to_stdvec(black_box(&whole)).map_err(Error::other))?,
        ])
    })?;
    // Apart, or it would pay for the fresh pages of heap that those checkpoints go on to keep.
    let [load, decode] = median_of(101, || {
        Ok([
            seconds(|| {
                let history = saves.load("slot")?;
                assert_eq!(history.get::<Floor>("floor/500")?.cells.len(), CELLS);
                Ok(history)
            })?,
            seconds(|| {
                postcard::from_bytes::<Vec<Floor>>(black_box(&encoded)).map_err(Error::other)
            })?,
        ])
    })?;

    let mut long = Game::new(1000)?;
    let before = heap::in_use();
    (0..10_000).try_for_each(|_| long.play())?;
    assert_eq!(long.history.checkpoints().len(), 10_001);
    let bytes = (heap::in_use() - before) / 10_000;

    for (work, time) in [
        ("a checkpoint, 10 floors", few),
        ("a checkpoint, 1,000 floors", many),
        ("encoding 1,000 floors", encode),
        ("opening a slot, reading a floor", load),
        ("decoding 1,000 floors", decode),
    ] {
        println!("{work:<34}{:>9.1} µs", time * 1e6);
    }
    let (growth, checkpoint, load) = (many / few, many / encode, load / decode);
    println!(
        r#"{{"checkpoint_growth":{growth:.2},"checkpoint_vs_full":{checkpoint:.4},"load_vs_full":{load:.3},"bytes_per_checkpoint":{bytes}}}"#
    );
    Ok(())
}
