//! One run down the slope, from the ready screen to the crash.

use proscenium::prelude::*;

use crate::forest::{Forest, TRUNK_RADIUS};
use crate::menus::{self, Steering};
use crate::{INK, SIZE};

const RADIUS: f32 = 10.0;
/// Passing a trunk closer than this is a near miss.
const NEAR: f32 = 40.0;
/// A streak of near misses ends after this many seconds without one.
const STREAK_SECONDS: f32 = 2.2;
const POINTS_A_SECOND: f32 = 4.0;
/// The ball's colour, by the length of its streak.
const HEAT: [u32; 5] = [0x79cbf2, 0x8ccf5e, 0xfbcf4f, 0xff9470, 0xe2524b];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// With the window that says how to start.
    Ready(EntityId),
    Rolling,
    Crashed,
}

pub struct Run {
    pub phase: Phase,
    pub ball: EntityId,
    pub forest: Forest,
    trail: EntityId,
    spray: EntityId,
    score_text: EntityId,
    steering: Steering,
    /// Where a drag wants the ball, or which way a press has sent it.
    goal: f32,
    way: f32,
    sideways: f32,
    seconds: f32,
    bonus: u32,
    streak: u32,
    last_near_miss: f32,
    near_miss: Sound,
    turn: Sound,
}

impl Run {
    pub fn open(cx: &mut Context) -> Result<Self> {
        cx.set_background(Color::hex(0xeef6fd));
        let slope = cx.add(Entity::group().sorting(Sorting::Y));
        let shading =
            Brush::radial((-3.0, -9.0), 15.0, [(0.2, Color::WHITE), (1.0, Color::hex(0xbcc6da))]);
        let ball = Shape::new(Path::circle((0.0, -5.0), RADIUS))
            .fill(shading)
            .stroke(Stroke::new(2.0, INK));
        let ball = cx.add_child(slope, Entity::new(ball).at((SIZE.x / 2.0, 0.0)))?;
        cx.follow(Follow::new(ball).offset((0.0, 150.0)));
        cx.camera_mut().bounds = Some(Rect::new(0.0, -SIZE.y, SIZE.x, f32::MAX / 2.0));

        let trail = cx.trail(Trail::new(RADIUS * 2.2, secs(0.9), []), ball)?;
        let spray =
            Particles::new().rate(0.0).life(0.3..0.7).size(5.0..11.0).speed(30.0..130.0).drag(2.0);
        let spray = cx.emit(spray.colors([Color::hex(0x78a9d6), Color::hex(0xc9dcf2)]), ball)?;
        [trail, spray].into_iter().try_for_each(|id| cx.entity_mut(id).map(|it| it.z = -1))?;
        let score =
            Entity::text("", lettering(54.0, INK)).anchor(Anchor::CENTER).at((SIZE.x / 2.0, 56.0));
        let run = Self {
            phase: Phase::Ready(menus::open_ready(cx)?),
            ball,
            forest: Forest::plant(cx, slope)?,
            trail,
            spray,
            score_text: cx.ui_scene_mut().add(score.pickable(false)),
            steering: Steering::default(),
            goal: SIZE.x / 2.0,
            way: 1.0,
            sideways: 0.0,
            seconds: 0.0,
            bonus: 0,
            streak: 0,
            last_near_miss: 0.0,
            near_miss: cx.load("near_miss.ogg")?,
            turn: cx.load("turn.ogg")?,
        };
        run.show_streak(cx)?;
        Ok(run)
    }

    pub fn score(&self) -> u32 {
        (self.seconds * POINTS_A_SECOND) as u32 + self.bonus
    }

    /// A tap, or the confirm key.
    fn press(&mut self, cx: &mut Context) -> Result<()> {
        match self.phase {
            Phase::Ready(window) if cx.is_open(window) => cx.close(window)?,
            Phase::Rolling if self.steering == Steering::Reverse => {
                self.way = -self.way;
                cx.audio().play(&self.turn);
            }
            _ => {}
        }
        Ok(())
    }

    /// Moves the ball, and returns where it was and where it is.
    fn roll(&mut self, cx: &mut Context) -> Result<(Vec2, Vec2)> {
        let (dt, from, keys) =
            (cx.dt(), cx.entity(self.ball)?.position, cx.input().axis("left", "right"));
        self.seconds += dt;
        let speed = (self.seconds * 300.0).min(190.0 + 34.0 * self.seconds.sqrt());
        if keys != 0.0 {
            self.goal = from.x + keys * 30.0;
            self.way = keys.signum();
        }
        let wanted = match self.steering {
            Steering::Drag => ((self.goal - from.x) * 9.0).clamp(-speed * 1.3, speed * 1.3),
            Steering::Reverse => self.way * speed * 0.62,
        };
        let skid = wanted - self.sideways;
        self.sideways += skid * (1.0 - (-11.0 * dt).exp());
        let mut to = from + vec2(self.sideways, speed) * dt;
        if !(RADIUS..=SIZE.x - RADIUS).contains(&to.x) {
            to.x = to.x.clamp(RADIUS, SIZE.x - RADIUS);
            self.way = (SIZE.x / 2.0 - to.x).signum();
            self.sideways = 0.0;
        }
        cx.entity_mut(self.ball)?.position = to;
        cx.kind_mut::<Emitter>(self.spray)?.particles.rate = 45.0 + skid.abs() * 0.9;
        Ok((from, to))
    }

    fn meet_trees(&mut self, cx: &mut Context, from: Vec2, to: Vec2) -> Result<()> {
        for tree in self.forest.trees.clone() {
            let trunk = cx.entity(tree)?.position;
            // Measuring from the whole step keeps a fast ball from jumping through.
            let along = ((trunk - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
            if trunk.distance(from.lerp(to, along)) < RADIUS + TRUNK_RADIUS - 2.0 {
                return self.crash(cx, to);
            } else if (from.y..to.y).contains(&trunk.y) && (trunk.x - to.x).abs() < NEAR {
                self.reward(cx, tree)?;
            }
        }
        if self.streak > 0 && self.seconds > self.last_near_miss + STREAK_SECONDS {
            self.streak = 0;
            self.show_streak(cx)?;
        }
        Ok(())
    }

    fn reward(&mut self, cx: &mut Context, tree: EntityId) -> Result<()> {
        self.streak += 1;
        self.last_near_miss = self.seconds;
        self.bonus += self.streak * 2;
        self.show_streak(cx)?;
        let chime = self.near_miss.pitch(1.0 + 0.06 * self.streak.min(12) as f32);
        cx.play_sound_at(&chime.range(4.0 * SIZE.y), tree)?;
        let sway = Tween::to(Property::entity(tree, |tree| &mut tree.rotation), 0.1, secs(0.08));
        cx.tween(sway.yoyo().repeat(2));

        let style = lettering(28.0, INK).outline(3.0, self.heat());
        let at =
            (cx.entity(tree)?.position - vec2(0.0, 30.0)).with_x(cx.entity(self.ball)?.position.x);
        let number = Entity::text(format!("+{}", self.streak * 2), style).anchor(Anchor::CENTER);
        let number = cx.add(number.at(at).z(1));
        let fade = Tween::fade_to(number, 0.0, secs(0.8)).ease(Ease::In(Curve::Quad));
        cx.tween(
            fade.with(Tween::move_by(number, (0.0, 90.0), secs(0.8))).then(Tween::remove(number)),
        );
        Ok(())
    }

    fn heat(&self) -> Color {
        Color::hex(HEAT[(self.streak as usize).min(HEAT.len() - 1)])
    }

    fn show_streak(&self, cx: &mut Context) -> Result<()> {
        let heat = self.heat();
        cx.entity_mut(self.ball)?.tint = if self.streak == 0 { Color::WHITE } else { heat };
        cx.kind_mut::<Trail>(self.trail)?.colors = vec![heat, Color::hex(HEAT[0]).with_alpha(0.15)];
        Ok(())
    }

    fn crash(&mut self, cx: &mut Context, at: Vec2) -> Result<()> {
        self.phase = Phase::Crashed;
        cx.remove(self.ball);
        let lumps = Particles::new().speed(60.0..320.0).size(5.0..15.0).drag(4.0).life(0.6..1.3);
        cx.burst(lumps.colors([self.heat(), Color::hex(0xa4d0ec)]), at, 70);
        cx.camera_mut().shake(9.0, secs(0.4));
        cx.flash(Color::WHITE.with_alpha(0.7), secs(0.25));
        let (score, text) = (self.score(), self.score_text);
        cx.after(secs(0.7), move |cx| {
            cx.remove(text);
            menus::open_game_over(cx, score)
        });
        play(cx, "crash.ogg")
    }
}

impl Screen for Run {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let is_steered = cx.input().pressed("left") || cx.input().pressed("right");
        if cx.input().pressed("confirm") || (is_steered && self.phase != Phase::Rolling) {
            self.press(cx)?;
        }
        match self.phase {
            Phase::Ready(window) if !cx.is_open(window) => {
                self.phase = Phase::Rolling;
                self.steering = Steering::stored(cx);
                play(cx, "start.ogg")?;
            }
            Phase::Ready(_) if cx.input().pressed("cancel") => menus::open_settings(cx)?,
            Phase::Rolling => {
                let (from, to) = self.roll(cx)?;
                self.meet_trees(cx, from, to)?;
                self.forest.recycle(cx)?;
                cx.kind_mut::<Text>(self.score_text)?.set_text(self.score().to_string());
            }
            _ => {}
        }
        Ok(())
    }

    /// Whatever the windows leave comes here.
    fn pointer(&mut self, cx: &mut Context, event: &PointerEvent) -> Result<()> {
        match event.phase {
            PointerPhase::Down => self.press(cx)?,
            PointerPhase::Drag => self.goal = (self.goal + event.delta.x * 1.3).clamp(0.0, SIZE.x),
            _ => {}
        }
        Ok(())
    }
}

pub fn lettering(size: f32, color: Color) -> TextStyle {
    TextStyle::new(size).bold().color(color).outline(4.0, Color::WHITE)
}

pub fn play(cx: &mut Context, file: &str) -> Result<()> {
    let sound = cx.load(file)?;
    cx.audio().play(&sound);
    Ok(())
}
