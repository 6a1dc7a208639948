//! The scenes in immediate mode, culled and sorted by hand, for macroquad and for the floor.

use crate::work::{self, HEIGHT, Mover, Point, Shuttle, TILE, WIDTH};

const WHITE: [f32; 4] = [1.0; 4];
const BUCKET: f32 = 256.0;

pub enum Scene {
    Swarm(Vec<Mover>),
    Sorted(Vec<Mover>),
    Still(Vec<Mover>),
    Tweens(Vec<Shuttle>),
    Clips(Vec<Mover>),
    World(World),
}

pub struct World {
    side: usize,
    layers: [Vec<Option<u8>>; 3],
    /// The props, by the square that holds their top left corner.
    buckets: Vec<Vec<(Point, usize)>>,
    walkers: Vec<Mover>,
    standing: Vec<(Point, usize)>,
}

impl Scene {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "swarm" | "fields" => Self::Swarm(work::movers(50_000, 1)),
            "sorted" => Self::Sorted(work::movers(50_000, 8)),
            "few" => Self::Sorted(work::mostly_still()),
            "tweens" => Self::Tweens(work::shuttles()),
            "clips" => Self::Clips(work::movers(50_000, work::CLIPS)),
            "still" => Self::Still(work::movers(50_000, 1)),
            "world" => Self::World(World::new(1024)),
            _ => return None,
        })
    }

    /// Moves on, and gives each picture with its place on the screen and its tint, back to front.
    #[inline]
    pub fn frame(&mut self, frame: usize, mut draw: impl FnMut(usize, Point, [f32; 4])) {
        match self {
            Self::Swarm(movers) => movers.iter_mut().for_each(|mover| {
                mover.step();
                draw(mover.picture, mover.at, mover.tint);
            }),
            Self::Sorted(movers) => {
                movers.iter_mut().for_each(Mover::step);
                movers.sort_unstable_by(|a, b| a.at[1].total_cmp(&b.at[1]));
                movers.iter().for_each(|mover| draw(mover.picture, mover.at, mover.tint));
            }
            Self::Still(movers) => {
                let [x, y] = work::camera(frame, [0.0; 2], work::STILL_SWAY);
                movers
                    .iter()
                    .for_each(|it| draw(it.picture, [it.at[0] - x, it.at[1] - y], it.tint));
            }
            Self::Tweens(shuttles) => {
                let time = work::time_at(frame);
                for shuttle in shuttles {
                    draw(0, shuttle.place_at(time), shuttle.sprite.tint);
                }
            }
            Self::Clips(movers) => {
                let time = work::time_at(frame);
                for mover in movers {
                    mover.step();
                    let shown = (time / work::frame_time(mover.picture)) as usize;
                    draw(shown % 8, mover.at, mover.tint);
                }
            }
            Self::World(world) => world.frame(frame, draw),
        }
    }
}

impl World {
    fn new(side: usize) -> Self {
        let cells = |layer| (0..side * side).map(move |it| work::tile(layer, it % side, it / side));
        let layers = [0, 1, 2].map(|layer| cells(layer).map(|it| it.map(|it| it as u8)).collect());
        let across = (side as f32 * TILE / BUCKET) as usize;
        let mut buckets = vec![Vec::new(); across * across];
        for prop @ ([x, y], _) in work::props(side) {
            buckets[(y / BUCKET) as usize * across + (x / BUCKET) as usize].push(prop);
        }
        Self { side, layers, buckets, walkers: work::movers(500, 8), standing: Vec::new() }
    }

    #[inline]
    fn frame(&mut self, frame: usize, mut draw: impl FnMut(usize, Point, [f32; 4])) {
        let [left, top] = work::camera(frame, work::world_corner(self.side), work::WORLD_SWAY);
        let (right, bottom) = (left + WIDTH as f32, top + HEIGHT as f32);
        let squares = |size: f32, [left, top]: Point| {
            let span = move |from: f32, to: f32| (from / size) as usize..=(to / size) as usize;
            span(top, bottom).flat_map(move |y| span(left, right).map(move |x| (x, y)))
        };
        for layer in &self.layers {
            for (x, y) in squares(TILE, [left, top]) {
                if let Some(tile) = layer[y * self.side + x] {
                    draw(tile.into(), [x as f32 * TILE - left, y as f32 * TILE - top], WHITE);
                }
            }
        }
        let (across, first) = (self.buckets.len().isqrt(), [left - 32.0, top - 48.0]);
        let near = squares(BUCKET, first).flat_map(|(x, y)| &self.buckets[y * across + x]);
        let in_view = near
            .filter(|([x, y], _)| (first[0]..right).contains(x) && (first[1]..bottom).contains(y));
        self.standing.clear();
        self.standing.extend(in_view.map(|&([x, y], picture)| ([x - left, y - top], picture)));
        self.walkers.iter_mut().for_each(Mover::step);
        self.standing.extend(self.walkers.iter().map(|walker| (walker.at, walker.picture)));
        self.standing.sort_unstable_by(|a, b| a.0[1].total_cmp(&b.0[1]));
        self.standing.iter().for_each(|&(at, picture)| draw(picture, at, WHITE));
    }
}
