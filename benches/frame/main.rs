//! Whole frames and their CPU time, against macroquad and against a bare batch of quads.
//!
//! `-- --quick` takes fewer samples. Other words choose among the parts: see [`PARTS`].

mod by_hand;
mod floor;
#[path = "../common/heap.rs"]
mod heap;
mod ours;
mod peer;
#[allow(unsafe_code)]
#[path = "../../src/render/gl/stubs.rs"]
mod stubs;
#[path = "../common/timing.rs"]
mod timing;
#[allow(dead_code, reason = "the peer uses the rest")]
mod work;

use proscenium::prelude::*;

use crate::floor::Floor;
use crate::ours::Ours;
use crate::peer::Peer;
use crate::timing::median_of;

const PARTS: [&str; 16] = [
    "swarm", "sorted", "fields", "tweens", "clips", "few", "still", "world", "text", "shapes",
    "between", "scripts", "growth", "dolls", "churn", "memory",
];
/// Each turn at CPU time runs this many frames and times the last, so that it has the caches.
const RUN: u32 = 3;

/// Each method moves on to the next frame.
trait Contender {
    /// Seconds for a frame, through `glFinish`.
    fn whole(&mut self) -> Result<f64>;
    /// Seconds for the last of some frames, with the driver's heavy calls stubbed.
    fn cpu(&mut self, frames: u32) -> Result<f64>;
    fn picture(&mut self) -> Result<Pixels>;
}

fn last_of(frames: u32, mut time: impl FnMut() -> Result<f64>) -> Result<f64> {
    (0..frames).try_fold(0.0, |_, _| time())
}

struct Bench {
    peer: Peer,
    floor: Floor,
    whole_rounds: usize,
    cpu_rounds: usize,
    ratios: Vec<(&'static str, f64)>,
}

impl Bench {
    fn run(&mut self, part: &str) -> Result<()> {
        let ratios = match part {
            "swarm" => {
                let [frame, floor, cpu] =
                    self.race(part, ours::swarm(50_000, Sorting::Insertion)?)?;
                vec![("swarm_frame", frame), ("swarm_floor", floor), ("swarm_cpu", cpu)]
            }
            "sorted" => {
                let [_, floor, cpu] = self.race(part, ours::swarm(50_000, Sorting::Y)?)?;
                vec![("sorted_floor", floor), ("sorted_cpu", cpu)]
            }
            "fields" => vec![("fields_cpu", self.race_cpu(part, ours::fields()?, 1, 1.5)?)],
            "tweens" => vec![("tweens_cpu", self.race_cpu(part, ours::tweens()?, 1, 1.5)?)],
            "clips" => {
                let mut ours = ours::clips()?;
                self.start_race(part, &mut ours, 1, 1.5)?;
                // The quickest clip is round once after 39 frames, and the slowest after 59.
                let first_lap = self.time_cpu("new clips", &mut ours, 9)?;
                ours.cpu(30)?;
                self.peer.cpu(30)?;
                check_alike(part, &ours.picture()?, &self.peer.picture()?, 1, 1.5)?;
                let later = self.time_cpu(part, &mut ours, self.cpu_rounds)?;
                vec![("new_clips_cpu", first_lap), ("clips_cpu", later)]
            }
            "few" => vec![("few_cpu", self.race_cpu(part, ours::few()?, 1, 1.5)?)],
            "still" => vec![("still_cpu", self.race_cpu(part, ours::still()?, 1, 1.5)?)],
            "world" => {
                let [frame, floor, _] = self.race(part, ours::world(1024)?)?;
                vec![("world_frame", frame), ("world_floor", floor)]
            }
            // We kern and place glyphs on thirds of a pixel, so the pictures agree only in blocks.
            "text" => vec![("text_cpu", self.race_cpu(part, ours::text()?, 40, 4.0)?)],
            // We smooth edges, and macroquad's circles have twenty sides.
            "shapes" => vec![("shapes_cpu", self.race_cpu(part, ours::shapes()?, 8, 1.5)?)],
            "between" => {
                let mut swarm = ours::swarm(50_000, Sorting::Insertion)?;
                let [whole, between] =
                    median_of(self.cpu_rounds, || swarm.with_tick_and_between())?;
                vec![("between_cpu", report("between ticks, and with one", [between, whole]))]
            }
            "scripts" => {
                let (mut many, mut few) = (ours::scripts(4000)?, ours::scripts(400)?);
                let times =
                    median_of(self.cpu_rounds * 3, || Ok([many.tick(RUN)?, few.tick(RUN)?]))?;
                vec![("scripts_growth", report("a tick of 4,000 and 400 scripts", times))]
            }
            "growth" => {
                let (mut large, mut small) = (ours::world(1024)?, ours::world(64)?);
                check_alike("the small world", &large.picture()?, &small.picture()?, 1, 0.1)?;
                vec![("world_growth", self.compare("world, 1024 and 64 cells", large, small)?)]
            }
            "dolls" => {
                let sprites = || ours::swarm(10_000, Sorting::Y);
                let steady = self.compare("dolls, and sprites", ours::dolls(false)?, sprites()?)?;
                let restless =
                    self.compare("restless dolls, and sprites", ours::dolls(true)?, sprites()?)?;
                vec![("dolls_cpu", steady), ("restless_dolls_cpu", restless)]
            }
            "churn" => vec![(
                "churn_growth",
                self.compare(
                    "churn, 100,000 and 10,000",
                    ours::strewn(100_000, 1000)?,
                    ours::strewn(10_000, 1000)?,
                )?,
            )],
            _ => vec![
                ("steady_allocations", steady_allocations()?),
                ("bytes_per_sprite", bytes_per_sprite()?),
            ],
        };
        self.ratios.extend(ratios);
        Ok(())
    }

    /// Our whole frame to macroquad's and to the floor's, and our CPU time to macroquad's.
    fn race(&mut self, scene: &str, mut ours: Ours) -> Result<[f64; 3]> {
        let Self { peer, floor, .. } = self;
        peer.ask(&format!("open {scene}"))?;
        floor.open(scene);
        let whole =
            median_of(self.whole_rounds, || Ok([ours.whole()?, peer.whole()?, floor.whole()?]))?;
        let picture = ours.picture()?;
        check_alike(scene, &picture, &peer.picture()?, 1, 1.5)?;
        check_alike(scene, &picture, &floor.picture()?, 1, 1.5)?;
        let cpu =
            median_of(self.cpu_rounds, || Ok([ours.cpu(RUN)?, peer.cpu(RUN)?, floor.cpu(RUN)?]))?;
        print_row(&format!("{scene}, whole frame"), &whole);
        print_row(&format!("{scene}, CPU"), &cpu);
        let to_peer = if peer.driver == floor.driver { whole[0] / whole[1] } else { f64::NAN };
        Ok([to_peer, whole[0] / whole[2], cpu[0] / cpu[1]])
    }

    /// Our CPU time to macroquad's, if the pictures agree: see [`check_alike`].
    fn race_cpu(&mut self, scene: &str, mut ours: Ours, factor: u32, levels: f64) -> Result<f64> {
        self.start_race(scene, &mut ours, factor, levels)?;
        self.time_cpu(scene, &mut ours, self.cpu_rounds)
    }

    fn start_race(&mut self, scene: &str, ours: &mut Ours, factor: u32, levels: f64) -> Result<()> {
        self.peer.ask(&format!("open {scene}"))?;
        // Some way in, so that tweens and clips have moved on.
        for _ in 0..7 {
            ours.whole()?;
            self.peer.whole()?;
        }
        check_alike(scene, &ours.picture()?, &self.peer.picture()?, factor, levels)
    }

    fn time_cpu(&mut self, name: &str, ours: &mut Ours, rounds: usize) -> Result<f64> {
        let cpu = median_of(rounds, || Ok([ours.cpu(RUN)?, self.peer.cpu(RUN)?]))?;
        print_row(&format!("{name}, CPU"), &cpu);
        Ok(cpu[0] / cpu[1])
    }

    fn compare(&self, name: &str, mut first: Ours, mut second: Ours) -> Result<f64> {
        let cpu = median_of(self.cpu_rounds * 3, || Ok([first.cpu(RUN)?, second.cpu(RUN)?]))?;
        Ok(report(name, cpu))
    }
}

/// Prints two times, and returns their ratio.
fn report(name: &str, [first, second]: [f64; 2]) -> f64 {
    println!("{name}: {:.3} and {:.3} ms of CPU", first * 1e3, second * 1e3);
    first / second
}

fn print_row(name: &str, times: &[f64]) {
    let cells: String = times.iter().map(|time| format!("{:>12.3}", time * 1e3)).collect();
    println!("{name:<22}{cells}");
}

/// Fails if, shrunk by a factor, two pictures differ by more than some levels of 255 on average.
fn check_alike(name: &str, a: &Pixels, b: &Pixels, factor: u32, levels: f64) -> Result<()> {
    let [a, b] = [a, b].map(|picture| {
        // macroquad leaves odd values in the window's alpha, which no one sees.
        let opaque = picture.bytes().chunks(4).flat_map(|it| [it[0], it[1], it[2], 255]).collect();
        Pixels::new(picture.size(), opaque).map(|it| it.shrunk_to(work::WIDTH / factor))
    });
    let (a, b) = (a?, b?);
    let sum: f64 = a.bytes().iter().zip(b.bytes()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
    match sum / (a.size().element_product() * 3) as f64 {
        mean if mean <= levels && a.size() == b.size() => Ok(()),
        mean => Err(Error::other(format!("the pictures of {name} differ by {mean:.2} levels"))),
    }
}

/// The most in any of 100 frames with a window open, up to the display list: past that, femtovg has a share.
fn steady_allocations() -> Result<f64> {
    let mut most = 0;
    for mut ours in [ours::swarm(50_000, Sorting::Insertion)?, ours::world(1024)?] {
        let menu = Element::column().child(Label::new("Paused")).child(Button::new("Quit"));
        ours.game.context().open(Window::new(menu).modal())?;
        for frame in 0..400 {
            let before = heap::allocations();
            ours.advance()?;
            ours.game.paint();
            most = most.max(if frame < 300 { 0 } else { heap::allocations() - before });
        }
    }
    Ok(most as f64)
}

fn bytes_per_sprite() -> Result<f64> {
    let before = heap::in_use();
    let mut ours = ours::strewn(1_000_000, 0)?;
    ours.cpu(RUN)?;
    Ok(((heap::in_use() - before) as f64 / 1e6).round())
}

fn main() -> Result<()> {
    let words: Vec<_> = std::env::args().collect();
    let has = |word: &str| words.iter().any(|it| it == word);
    let (whole_rounds, cpu_rounds) = if has("--quick") { (5, 21) } else { (21, 101) };
    let mut bench = Bench {
        peer: Peer::start()?,
        floor: Floor::new()?,
        whole_rounds,
        cpu_rounds,
        ratios: Vec::new(),
    };
    println!("drawing with {}", bench.floor.driver);
    if bench.peer.driver != bench.floor.driver {
        println!("macroquad has {}, so its whole frames are not compared", bench.peer.driver);
    }
    println!("{:<22}{:>12}{:>12}{:>12}", "median, ms", "ours", "macroquad", "floor");
    let runs_all = !PARTS.into_iter().any(has);
    PARTS.into_iter().filter(|part| runs_all || has(part)).try_for_each(|part| bench.run(part))?;
    let rounded = bench.ratios.iter().map(|(key, ratio)| (*key, (ratio * 1e3).round() / 1e3));
    println!("{}", serde_json::Value::from_iter(rounded));
    Ok(())
}
