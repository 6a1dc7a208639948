//! What all three renderers draw: the pictures, and where everything is on each frame.

pub const WIDTH: u32 = 1280;
pub const HEIGHT: u32 = 720;
pub const BACKGROUND: [f32; 3] = [0.1, 0.1, 0.2];
pub const TILE: f32 = 32.0;
/// The world repeats after this many cells, so that a small one looks the same as a large.
pub const PERIOD: usize = 64;
pub const FONT: &[u8] = include_bytes!("../../assets/fonts/Nunito-SemiBold.ttf");
pub const TEXT_SIZE: u16 = 14;

pub type Point = [f32; 2];

/// Eight sprites, eight tiles for each of three layers, and eight props: each a row of the sheet.
pub const PICTURES: usize = 40;
pub const SHEET_SIDE: u32 = 512;
const FIRST_TILE: usize = 8;
const FIRST_PROP: usize = 32;

/// Where a picture lies on the sheet: left, top, width and height.
pub fn region(picture: usize) -> [u32; 4] {
    let [width, height] = match picture {
        ..FIRST_TILE => [16, 16],
        FIRST_PROP.. => [32, 48],
        _ => [32, 32],
    };
    [picture as u32 % 8 * 64 + 1, picture as u32 / 8 * 64 + 1, width, height]
}

/// Straight RGBA. The ground is opaque, and all else is a shaded oval that touches its edges.
pub fn sheet() -> Vec<u8> {
    let mut rgba = vec![0; (SHEET_SIDE * SHEET_SIDE * 4) as usize];
    for picture in 0..PICTURES {
        let ([left, top, width, height], mut dice) = (region(picture), dice(picture));
        let color = [(); 3].map(|()| dice.u8(110..));
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let [u, v] =
                [(x, width), (y, height)].map(|(at, size)| (at * 2 + 1) as f32 / size as f32 - 1.0);
            let [r, g, b] =
                color.map(|channel| (f32::from(channel) * (0.7 - 0.15 * (u + v))) as u8);
            let is_ground = (FIRST_TILE..FIRST_TILE + 8).contains(&picture);
            let alpha = if is_ground || u.hypot(v) <= 1.0 { 255 } else { 0 };
            let at = (((top + y) * SHEET_SIDE + left + x) * 4) as usize;
            rgba[at..at + 4].copy_from_slice(&[r, g, b, alpha]);
        }
    }
    rgba
}

fn dice(seed: usize) -> fastrand::Rng {
    fastrand::Rng::with_seed(seed as u64)
}

#[derive(Clone, Copy)]
pub struct Mover {
    pub at: Point,
    speed: Point,
    pub picture: usize,
    pub tint: [f32; 4],
}

const ROOM: Point = [WIDTH as f32 - 16.0, HEIGHT as f32 - 16.0];

impl Mover {
    /// It bounces about the screen.
    #[inline]
    pub fn step(&mut self) {
        for ((at, speed), room) in self.at.iter_mut().zip(&mut self.speed).zip(ROOM) {
            if !(0.0..room).contains(&(*at + *speed)) {
                *speed = -*speed;
            }
            *at += *speed;
        }
    }
}

/// Translucent sprites of some pictures, all over the screen.
pub fn movers(count: usize, pictures: usize) -> Vec<Mover> {
    let mut dice = dice(count);
    let mover = |index| Mover {
        at: ROOM.map(|room| dice.f32() * room),
        speed: [(); 2].map(|()| dice.f32() * 6.0 - 3.0),
        picture: index % pictures,
        tint: [dice.f32(), dice.f32(), dice.f32(), 0.6],
    };
    (0..count).map(mover).collect()
}

/// The top left of the view, swaying by up to `reach` about a point.
pub fn camera(frame: usize, around: Point, reach: f32) -> Point {
    let (sin, cos) = (frame as f32 / 40.0).sin_cos();
    // Quarters of a pixel, and never a half, which each driver may round its own way.
    let offset = [sin, cos].map(|it| (it * reach * 2.0).round() / 2.0 + 0.25);
    [around[0] + offset[0], around[1] + offset[1]]
}

pub const STILL_SWAY: f32 = 8.0;
pub const WORLD_SWAY: f32 = 300.0;

/// What the world's camera sways about: the same place within the middle period.
pub fn world_corner(side: usize) -> Point {
    let start = (side / PERIOD / 2 * PERIOD) as f32 * TILE;
    [start + 384.0, start + 664.0]
}

/// The ground is whole, the second layer half filled, and the third a quarter.
pub fn tile(layer: usize, x: usize, y: usize) -> Option<usize> {
    let mut dice = dice((layer * PERIOD + y % PERIOD) * PERIOD + x % PERIOD);
    (dice.usize(..1 << layer) == 0).then(|| FIRST_TILE + layer * 8 + dice.usize(..8))
}

/// The top left corner and picture of each: 100,096 on a map of 1024 cells a side.
pub fn props(side: usize) -> Vec<(Point, usize)> {
    let (periods, span) = (side / PERIOD, PERIOD as f32 * TILE);
    let of_period = |period: usize| {
        let (corner, mut dice) = ([period % periods, period / periods], dice(0));
        (0..391).map(move |index| {
            let at = corner.map(|it| it as f32 * span + (dice.f32() * span).floor());
            (at, FIRST_PROP + index % 8)
        })
    };
    (0..periods * periods).flat_map(of_period).collect()
}

pub const LABELS: usize = 500;

/// The left end of a label's baseline.
pub fn label_place(index: usize) -> Point {
    [(index % 12 * 106 + 4) as f32, (index / 12 * 17 + 15) as f32]
}

pub fn label_text(index: usize, frame: usize) -> String {
    format!("Gold: {}", 100_000 + (index * 7919 + frame * 31) % 900_000)
}

/// The 50 labels that change on a frame.
pub fn changing_labels(frame: usize) -> impl Iterator<Item = usize> {
    (frame % 10..LABELS).step_by(10)
}

/// One in this many of the sprites of the scene `few` moves.
pub const FEW: usize = 100;

/// The sprites of the scene `few`.
pub fn mostly_still() -> Vec<Mover> {
    let mut movers = movers(50_000, 8);
    for (index, mover) in movers.iter_mut().enumerate() {
        if index % FEW != 0 {
            mover.speed = [0.0; 2];
        }
    }
    movers
}

/// The game time after some frames, in seconds.
pub fn time_at(frame: usize) -> f32 {
    frame as f32 / 60.0
}

/// A sprite that eases to a goal and back, for ever.
pub struct Shuttle {
    pub sprite: Mover,
    pub goal: Point,
    pub seconds: f32,
}

impl Shuttle {
    #[inline]
    pub fn place_at(&self, time: f32) -> Point {
        let laps = time / self.seconds;
        let within = laps - (laps as u32 & !1) as f32;
        let share = 1.0 - (within - 1.0).abs();
        let eased =
            if share < 0.5 { 2.0 * share * share } else { 1.0 - 2.0 * (1.0 - share).powi(2) };
        [0, 1].map(|axis| self.sprite.at[axis] + (self.goal[axis] - self.sprite.at[axis]) * eased)
    }
}

pub fn shuttles() -> Vec<Shuttle> {
    let mut dice = dice(1);
    let shuttle = |sprite: Mover| {
        let goal = [0, 1]
            .map(|axis| (sprite.at[axis] + dice.f32() * 400.0 - 200.0).clamp(0.0, ROOM[axis]));
        Shuttle { sprite, goal, seconds: 1.0 + dice.f32() * 2.0 }
    };
    movers(50_000, 1).into_iter().map(shuttle).collect()
}

/// How many clips there are. Each shows the first eight pictures, at its own speed.
pub const CLIPS: usize = 16;

/// How long a clip shows each picture, in seconds.
pub fn frame_time(clip: usize) -> f32 {
    0.0811 + clip as f32 * 0.0027
}

/// A filled shape that fits in a circle.
pub struct Figure {
    /// 0 for the circle itself, 4 for an upright square, and 6 for a hexagon.
    pub sides: u8,
    pub center: Point,
    pub radius: f32,
    pub color: [f32; 4],
}

pub fn figures() -> Vec<Figure> {
    let figure = |(index, mover): (usize, Mover)| Figure {
        sides: [0, 4, 6][index % 3],
        center: mover.at,
        radius: 6.0 + (index % 11) as f32,
        color: mover.tint,
    };
    movers(2000, 1).into_iter().enumerate().map(figure).collect()
}
