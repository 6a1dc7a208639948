//! Plays a replay on a game, at any speed and from any point.

use super::Replay;
use crate::Result;

/// When there are more keyframes than this, every other one is dropped.
const MAX_KEYFRAMES: usize = 32;
const FIRST_KEYFRAME_GAP: u64 = 60;

/// A game, as a [`Player`] drives it.
#[allow(unused_variables)]
pub trait Simulation {
    /// What the replay holds.
    type Command;
    /// A copy of the game's state, such as a [`History`](super::History).
    type Keyframe;

    /// Takes one of the next tick's commands.
    fn command(&mut self, command: &Self::Command) -> Result<()>;

    /// Runs the tick. A game that acts only on commands need do nothing here.
    fn tick(&mut self) -> Result<()> {
        Ok(())
    }

    /// The hash that was given to [`Replay::end_tick`].
    fn hash(&mut self) -> Result<u64>;

    /// Goes back to before the first tick.
    fn restart(&mut self, seed: u64) -> Result<()>;

    /// A copy to seek from, if the state is all data now, with no script running.
    fn keyframe(&mut self) -> Result<Option<Self::Keyframe>> {
        Ok(None)
    }

    /// Goes to a keyframe, and returns whether it could.
    fn restore(&mut self, keyframe: &Self::Keyframe) -> Result<bool> {
        Ok(false)
    }
}

/// Where a replay has got to, and how it is to go on.
#[derive(Clone, Debug)]
pub struct Playback {
    /// The replay's ticks for each [`Player::advance`], up to 1,000.
    pub speed: f32,
    /// Whether it moves only when told to step or seek.
    pub paused: bool,
    tick: u64,
    ticks: u64,
    /// The part of a tick that is left over from the last advance.
    carry: f32,
    goal: Option<u64>,
}

impl Playback {
    /// How many ticks have been played.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// How many ticks there are.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Whether every tick has been played.
    pub fn is_finished(&self) -> bool {
        self.tick == self.ticks && self.goal.is_none()
    }

    /// Has the next advance go to a tick, earlier or later.
    pub fn seek(&mut self, tick: u64) {
        self.goal = Some(tick.min(self.ticks));
    }

    pub(crate) fn is_seeking(&self) -> bool {
        self.goal.is_some_and(|goal| goal != self.tick + 1)
    }

    /// Pauses, and has the next advance play one tick.
    pub fn step(&mut self) {
        self.paused = true;
        self.seek(self.goal.unwrap_or(self.tick) + 1);
    }

    fn next_goal(&mut self) -> u64 {
        self.goal.take().unwrap_or_else(|| {
            self.carry += if self.paused || self.speed.is_nan() {
                0.0
            } else {
                self.speed.clamp(0.0, 1000.0)
            };
            let whole = self.carry.floor();
            self.carry -= whole;
            self.ticks.min(self.tick + whole as u64)
        })
    }
}

/// Plays a [`Replay`] of commands `C`, keeping keyframes `K` to seek from.
pub struct Player<C, K> {
    replay: Replay<C>,
    playback: Playback,
    keyframes: Vec<(u64, K)>,
    gap: u64,
}

impl<C, K> Player<C, K> {
    /// A player for a game that is at its start.
    pub fn new(replay: Replay<C>) -> Self {
        let ticks = replay.ticks();
        let playback =
            Playback { speed: 1.0, paused: false, tick: 0, ticks, carry: 0.0, goal: None };
        Self { replay, playback, keyframes: Vec::new(), gap: FIRST_KEYFRAME_GAP }
    }

    /// Where it has got to.
    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// Its controls.
    pub fn playback_mut(&mut self) -> &mut Playback {
        &mut self.playback
    }

    /// Plays what is due. Call it at a steady rate.
    ///
    /// # Errors
    /// The game's, or [`Error::Diverged`](crate::Error::Diverged). It is then paused at that tick.
    pub fn advance(&mut self, game: &mut impl Simulation<Command = C, Keyframe = K>) -> Result<()> {
        let is_seeking = self.playback.goal.is_some();
        let goal = self.playback.next_goal();
        if is_seeking {
            self.approach(goal, game)?;
        }
        while self.playback.tick < goal {
            self.play_tick(game).inspect_err(|_| self.playback.paused = true)?;
        }
        Ok(())
    }

    /// Stops playing, and returns the replay so far, to record on from there.
    pub fn take_over(mut self) -> Replay<C> {
        self.replay.truncate(self.playback.tick);
        self.replay
    }

    /// Goes to the latest point known that is not past a tick.
    fn approach(
        &mut self,
        goal: u64,
        game: &mut impl Simulation<Command = C, Keyframe = K>,
    ) -> Result<()> {
        let now = self.playback.tick;
        let is_useful = |tick: u64| tick <= goal && (goal < now || tick > now + FIRST_KEYFRAME_GAP);
        for (tick, keyframe) in self.keyframes.iter().rev().filter(|(tick, _)| is_useful(*tick)) {
            if game.restore(keyframe)? {
                self.playback.tick = *tick;
                return Ok(());
            }
        }
        if goal < now {
            game.restart(self.replay.seed())?;
            self.playback.tick = 0;
        }
        Ok(())
    }

    fn play_tick(&mut self, game: &mut impl Simulation<Command = C, Keyframe = K>) -> Result<()> {
        self.playback.tick += 1;
        let played = self.playback.tick;
        self.replay.commands_at(played - 1).try_for_each(|command| game.command(command))?;
        game.tick()?;
        self.replay.check(played, || game.hash())?;
        if played >= self.keyframes.last().map_or(0, |(tick, _)| *tick) + self.gap {
            self.keyframes.extend(game.keyframe()?.map(|keyframe| (played, keyframe)));
        }
        if self.keyframes.len() > MAX_KEYFRAMES {
            self.keyframes = self.keyframes.drain(..).step_by(2).collect();
            self.gap *= 2;
        }
        Ok(())
    }
}
