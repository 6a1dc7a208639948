//! Random programs of tweens, timers, clips and scripts, which must run exactly as they did in 0.1.0:
//! every callback in the same order, at the same time, and seeing the same values. Replays rest on it.

use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;

use proscenium::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::support::*;

const SEEDS: u64 = 600;
/// The hash of each seed's log, a line each, as 0.1.0 ran it.
const EXPECTED: &str = "tests/stored/v1/schedule.txt";

/// Every choice is drawn as the program runs, so one callback out of order changes all that follows.
struct World {
    dice: fastrand::Rng,
    log: String,
    entities: Vec<EntityId>,
    tasks: Vec<Task>,
    sheet: SpriteSheet,
    /// Whether any of the game's code runs on every step, which leaves nothing to put off.
    has_observers: bool,
    /// How many more things may be done, so that callbacks cannot breed for ever.
    budget: u32,
}

#[derive(Clone)]
struct Program(Rc<RefCell<World>>);

impl Program {
    fn roll(&self, sides: u32) -> u32 {
        self.0.borrow_mut().dice.u32(..sides)
    }

    fn note(&self, entry: impl std::fmt::Debug) {
        writeln!(self.0.borrow_mut().log, "{entry:?}").unwrap();
    }

    fn entity(&self) -> EntityId {
        let count = self.0.borrow().entities.len();
        let index = self.roll(count as u32) as usize;
        self.0.borrow().entities[index]
    }

    /// One of the newest, which are likely to be running still.
    fn task(&self) -> Option<Task> {
        let back = self.roll(8) as usize;
        self.0.borrow().tasks.iter().rev().nth(back).cloned()
    }

    fn keep(&self, task: Task) -> Task {
        let task = if self.roll(6) == 0 { task.owned_by(self.entity()) } else { task };
        self.0.borrow_mut().tasks.push(task.clone());
        task
    }

    /// Few lengths, so that many things fall due at the same moment.
    fn time(&self) -> Duration {
        Duration::from_millis([0, 3, 5, 10, 10, 17, 25, 50, 120][self.roll(9) as usize])
    }

    fn point(&self) -> Vec2 {
        vec2(self.roll(100) as f32, self.roll(100) as f32)
    }

    fn observe(&self, cx: &Context, label: u32) {
        let entities = self.0.borrow().entities.clone();
        let look = |&id: &EntityId| {
            let entity = cx.entity(id).ok()?;
            let frame = entity.kind::<AnimatedSprite>()?.frame();
            Some((entity.position, entity.opacity, entity.scale.x, frame))
        };
        let running: Vec<_> = self.0.borrow().tasks.iter().map(Task::is_running).collect();
        let seen: Vec<_> = entities.iter().map(look).collect();
        self.note((
            label,
            cx.time(),
            cx.camera().zoom,
            seen,
            xxh3_64(format!("{running:?}").as_bytes()),
        ));
    }

    fn callback(&self) -> impl FnMut(&mut Context) -> Result<()> + use<> {
        let (program, label) = (self.clone(), self.roll(1000));
        move |cx| {
            program.observe(cx, label);
            program.act(cx);
            Ok(())
        }
    }

    fn tween(&self, subject: EntityId, view: ViewId, depth: u32) -> Tween {
        let id = if self.roll(8) == 0 { self.entity() } else { subject };
        let inner = || self.tween(id, view, depth + 1);
        let has_observers = self.0.borrow().has_observers;
        match self.roll(if depth < 3 { 22 } else { 12 }) {
            0..=2 => Tween::move_to(id, self.point(), self.time()),
            3 | 4 => Tween::move_by(id, self.point(), self.time()).ease(Ease::InOut(Curve::Quad)),
            5 => Tween::fade_to(id, self.point().x / 100.0, self.time()),
            6 => Tween::by(Property::entity(id, |it| &mut it.scale.x), 1.0, self.time()),
            7 => Tween::call(self.callback()),
            8 => Tween::by(Property::camera(view, |it| &mut it.zoom), 0.25, self.time()),
            9 if has_observers => {
                let program = self.clone();
                Tween::value(0.0, 1.0, self.time(), move |cx, value: f32| {
                    program.observe(cx, value.to_bits());
                    Ok(())
                })
            }
            10 if self.roll(4) == 0 => {
                Tween::move_by(id, self.point(), self.time()).then(Tween::remove(id))
            }
            9..=11 => Tween::wait(self.time()),
            12..=15 => inner().then(inner()),
            16 | 17 => inner().with(inner()),
            18 => inner().yoyo(),
            19 if has_observers => {
                let program = self.clone();
                inner().on_change(move |cx| {
                    program.observe(cx, 0);
                    Ok(())
                })
            }
            19 | 20 => inner().repeat(self.roll(4).into()),
            _ => inner().delay(Duration::from_millis(40)).forever(),
        }
    }

    fn add_entity(&self, cx: &mut Context) -> EntityId {
        let sprite = AnimatedSprite::new(self.0.borrow().sheet.clone());
        cx.add(Entity::new(sprite).at(self.point()))
    }

    /// What can be done with a task's handle alone.
    fn meddle(&self) {
        let Some(task) = self.task() else { return };
        match self.roll(3) {
            0 => task.cancel(),
            _ => task.set_paused(!task.is_paused()),
        }
    }

    fn act(&self, cx: &mut Context) {
        let Some(budget) = self.0.borrow().budget.checked_sub(1) else { return };
        self.0.borrow_mut().budget = budget;
        let (id, view) = (self.entity(), cx.stage().world_view());
        match self.roll(20) {
            0..=6 => _ = self.keep(cx.tween(self.tween(id, view, 0))),
            7..=9 => {
                let program = self.clone();
                self.keep(cx.spawn(async move |cx| program.script(cx, view).await));
            }
            10 => _ = self.keep(cx.after(self.time(), self.callback())),
            11 | 12 => {
                let clip = ["loop", "once", "steps"][self.roll(3) as usize];
                _ = cx.play(id, clip).map(|task| self.keep(task));
            }
            13 | 14 => self.meddle(),
            15 => self.task().iter().for_each(|task| cx.finish(task)),
            16 => _ = cx.set_position(id, self.point()),
            17 => _ = cx.remove(id),
            _ => {
                let new = self.add_entity(cx);
                let mut world = self.0.borrow_mut();
                if let Some(gone) = world.entities.iter_mut().find(|id| !cx.contains(**id)) {
                    *gone = new;
                }
            }
        }
    }

    async fn script(&self, cx: &Script, view: ViewId) -> Result<()> {
        let label = self.roll(1000);
        for _ in 0..self.roll(8) {
            let id = self.entity();
            let outcome = match self.roll(14) {
                0..=3 => self.keep(cx.tween(self.tween(id, view, 1))).await,
                4 | 5 => cx.wait(self.time()).await,
                6 => cx.next_tick().await,
                7 => cx.world_position(id).map(|at| self.note(at)),
                8 => cx.edit(id, |it| it.position.x += it.opacity),
                9 => {
                    self.meddle();
                    Ok(())
                }
                10 => match self.task() {
                    Some(task) => cx.timeout(self.time(), task).await.map(|it| self.note(it)),
                    None => Ok(()),
                },
                11 if self.roll(3) == 0 => {
                    self.note(cx.remove(id));
                    Ok(())
                }
                11 | 12 => Ok(_ = self.keep(cx.tween(self.tween(id, view, 2)))),
                _ => cx.with(self.callback()),
            };
            self.note((label, outcome.is_ok()));
        }
        Ok(())
    }
}

fn log_of(seed: u64) -> Result<String> {
    let frame_time = Duration::from_millis(7);
    let sheet = SpriteSheet::grid(&solid((4, 1), RED), (1, 1))?
        .with_clip("loop", Clip::new(0..4, frame_time))?
        .with_clip("once", Clip::new(0..4, frame_time * 2).times(1))?
        .with_clip("steps", Clip::new(0..4, frame_time * 3).event(1, "step").times(3))?;
    let program = Program(Rc::new(RefCell::new(World {
        dice: fastrand::Rng::with_seed(seed),
        log: String::new(),
        entities: Vec::new(),
        tasks: Vec::new(),
        sheet,
        has_observers: seed.is_multiple_of(4),
        budget: 150,
    })));
    let mut game = Harness::new(App::new("").tick_rate([60, 20, 100][seed as usize % 3]))?;
    let entities = (0..5).map(|_| program.add_entity(game.context())).collect();
    program.0.borrow_mut().entities = entities;
    if seed.is_multiple_of(2) {
        let callback = RefCell::new(program.callback());
        game.context().listen(move |cx, _: &mut Message<FrameEvent>| {
            callback.try_borrow_mut().map_or(Ok(()), |mut callback| callback(cx))
        });
    }
    for tick in 0..40 {
        for _ in 0..program.roll(6) {
            program.act(game.context());
        }
        game.context().set_paused(program.roll(15) == 0);
        game.tick()?;
        program.observe(game.context(), tick);
    }
    Ok(std::mem::take(&mut program.0.borrow_mut().log))
}

#[test]
fn random_programs_run_as_they_did_in_the_first_release() -> Result<()> {
    let expected = std::fs::read_to_string(project_file(EXPECTED)).unwrap();
    assert_eq!(expected.lines().count() as u64, SEEDS);
    let mut differing = Vec::new();
    for (seed, expected) in (0..).zip(expected.lines()) {
        if format!("{:016x}", xxh3_64(log_of(seed)?.as_bytes())) != expected {
            differing.push(seed);
        }
    }
    assert_eq!(differing, [0_u64; 0]);
    Ok(())
}
