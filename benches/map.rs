//! What scrolling and editing cost on a vast map, against a small one that looks the same.

use std::time::Instant;

use proscenium::map::Art;
use proscenium::prelude::*;

const FRAMES: usize = 400;

struct World {
    game: Harness,
    layer: EntityId,
    grass: Tile,
    water: Tile,
    middle: Vec2,
}

impl World {
    fn new(side: u32) -> Result<Self> {
        let picture = |size| Image::new(Pixels::from_fn(size, |x, y| [x as u8, y as u8, 99, 255])?);
        let (grass, water) = (
            Tile::from(picture((16, 16))?),
            Tile::from(Art::terrain(&picture((96, 128))?, secs(1))?),
        );
        let mut tiles = TileLayer::new(Grid::orthogonal((16.0, 16.0)), (side, side))?;
        for cell in tiles.area().cells() {
            tiles.set(
                cell,
                if (cell.x / 4 + cell.y / 4) % 4 == 0 { water.clone() } else { grass.clone() },
            )?;
        }
        let mut game = Harness::new(App::new("Bench").size(1280, 720))?;
        let layer = game.context().add(Entity::new(tiles));
        Ok(Self { game, layer, grass, water, middle: Vec2::splat(side as f32 * 8.0) })
    }

    /// Seconds for one frame up to the display list. The camera circles, and may change a tile.
    fn frame(&mut self, number: usize, edits: bool) -> Result<f64> {
        let (start, center) =
            (Instant::now(), self.middle + Vec2::from_angle(number as f32 / 20.0) * 900.0);
        self.game.context().camera_mut().set_position(center);
        if edits {
            let tile = if number.is_multiple_of(2) { &self.water } else { &self.grass };
            self.game
                .context()
                .kind_mut::<TileLayer>(self.layer)?
                .set((center / 16.0).as_ivec2(), tile.clone())?;
        }
        self.game.tick()?;
        assert!(self.game.paint().quads >= 80 * 45);
        Ok(start.elapsed().as_secs_f64())
    }
}

fn main() -> Result<()> {
    let (mut worlds, mut ratios) = ([World::new(256)?, World::new(4096)?], Vec::new());
    for (name, edits) in [("scrolling", false), ("scrolling and editing", true)] {
        let mut totals = [0.0; 2];
        for number in 0..FRAMES {
            for (world, total) in worlds.iter_mut().zip(&mut totals) {
                *total += world.frame(number, edits)?;
            }
        }
        let [small, vast] = totals.map(|total| total / FRAMES as f64 * 1e6);
        println!("{name:<24}{small:>8.1} µs at 256x256{vast:>8.1} µs at 4096x4096");
        ratios.push(vast / small);
    }
    println!(r#"{{"scroll_growth":{:.2},"edit_growth":{:.2}}}"#, ratios[0], ratios[1]);
    Ok(())
}
