//! Watching a route being played, at any speed, and taking over from it.

use proscenium::history::{Player, Replay, Simulation};
use proscenium::prelude::*;

use super::Play;
use super::director::STEP_SECONDS;
use crate::rules::{Command, Game, Route};
use crate::view::words::text;
use crate::{screens, slots};

const SPEEDS: [f32; 8] = [0.2, 0.5, 1.0, 2.0, 3.0, 6.0, 12.0, 24.0];
const NORMAL: usize = 2;
const REWIND_COMMANDS: u64 = 20;

pub struct Watching {
    player: Player<Command, History>,
    route: Route,
    speed: usize,
    /// The game that was being played, unless the route is someone else's. The replay runs on a history of
    /// its own.
    original: Option<History>,
}

/// The game as a player sees it: each of the replay's ticks is one command.
struct Rerun<'a> {
    game: Game<'a>,
    difficulty: &'a str,
    has_jumped: bool,
}

impl Simulation for Rerun<'_> {
    type Command = Command;
    type Keyframe = History;

    fn command(&mut self, command: &Command) -> Result<()> {
        self.game.act(command).map(drop)
    }

    fn hash(&mut self) -> Result<u64> {
        self.game.history.state_hash()
    }

    fn restart(&mut self, _: u64) -> Result<()> {
        self.has_jumped = true;
        self.game.start(self.difficulty)
    }

    fn keyframe(&mut self) -> Result<Option<History>> {
        (!self.game.pending.is_asking()).then(|| self.game.history.try_clone()).transpose()
    }

    fn restore(&mut self, keyframe: &History) -> Result<bool> {
        *self.game.history = keyframe.try_clone()?;
        *self.game.pending = <_>::default();
        self.has_jumped = true;
        Ok(true)
    }
}

impl Watching {
    pub fn note(&self, cx: &Context) -> String {
        let playback = self.player.playback();
        let state = if playback.is_finished() {
            "ui.finished"
        } else if playback.paused {
            "ui.paused"
        } else {
            "action.replay"
        };
        format!(
            r"\r[gold]{}\r   {} / {}   ×{}",
            text(cx, state),
            playback.tick(),
            playback.ticks(),
            SPEEDS[self.speed]
        )
    }
}

impl Play {
    pub(super) fn start_watching(
        &mut self,
        cx: &mut Context,
        route: &Route,
        is_own: bool,
    ) -> Result<()> {
        // A first run finds any command that cannot be done, and the hashes to check the others by.
        let (history, pending) = &mut Default::default();
        let (mut trial, mut replay) =
            (Game { tower: &self.kit.tower, history, pending }, Replay::new(0));
        trial.start(&route.difficulty)?;
        for command in route.commands.chunks(1) {
            trial.follow(command)?;
            replay.record(command[0].1.clone());
            replay.end_tick(|| trial.history.state_hash())?;
        }
        if is_own {
            self.save_progress(cx)?;
        }
        let original = Some(std::mem::take(cx.history_mut())).filter(|_| is_own);
        self.game(cx).start(&route.difficulty)?;
        self.watching = Some(Watching {
            player: Player::new(replay),
            route: route.clone(),
            speed: NORMAL,
            original,
        });
        self.cut(cx)
    }

    /// Shows the state as it is, and nothing of how it came about.
    fn cut(&mut self, cx: &mut Context) -> Result<()> {
        self.pending.messages.clear();
        self.director = <_>::default();
        self.show_own_floor(cx)
    }

    pub(super) fn watch_on(&mut self, cx: &mut Context) -> Result<()> {
        let Some(Watching { player, route, speed, .. }) = &mut self.watching else { return Ok(()) };
        let before = player.playback().tick();
        player.playback_mut().speed = SPEEDS[*speed] * cx.dt() / STEP_SECONDS;
        let game =
            Game { tower: &self.kit.tower, history: cx.history_mut(), pending: &mut self.pending };
        let mut rerun = Rerun { game, difficulty: &route.difficulty, has_jumped: false };
        player.advance(&mut rerun)?;
        self.is_stale |= player.playback().tick() != before;
        self.director.hurry = Some(SPEEDS[*speed].max(1.0));
        match rerun.has_jumped {
            true => self.cut(cx),
            false => self.director.present(cx, &mut self.board, &mut self.pending.messages),
        }
    }

    /// The keys 1 to 6 choose the speeds from normal upwards.
    pub(super) fn set_speed(&mut self, preset: u8) {
        if let Some(watching) = self.watching.as_mut().filter(|_| (1..=6).contains(&preset)) {
            watching.speed = NORMAL + usize::from(preset) - 1;
        }
    }

    pub(super) fn control_replay(&mut self, cx: &mut Context, action: &str) -> Result<()> {
        let Some(Watching { player, speed, .. }) = &mut self.watching else { return Ok(()) };
        let playback = player.playback_mut();
        match action {
            "pause" => playback.paused ^= true,
            "step" => playback.step(),
            "slower" => *speed = speed.saturating_sub(1),
            "faster" => *speed = (*speed + 1).min(SPEEDS.len() - 1),
            "rewind" => playback.seek(playback.tick().saturating_sub(REWIND_COMMANDS)),
            "take_over" => return self.take_over(cx),
            "stop" => return self.stop_watching(cx),
            _ => {}
        }
        Ok(())
    }

    /// Leaves all as it was before.
    fn stop_watching(&mut self, cx: &mut Context) -> Result<()> {
        match self.watching.take().and_then(|watching| watching.original) {
            Some(original) => cx.restore(original).map(drop),
            None => {
                self.is_leaving = true;
                screens::go_to(cx, screens::Title::open);
                Ok(())
            }
        }
    }

    /// Goes on from where the replay has got to, as a new branch of the game that was being played.
    fn take_over(&mut self, cx: &mut Context) -> Result<()> {
        let Some(Watching { player, route, original, .. }) = self.watching.take() else {
            return Ok(());
        };
        let mut played = player.playback().tick() as usize;
        // A question cannot be taken over half asked, so the recorded answer stands.
        while route
            .commands
            .get(played)
            .is_some_and(|(_, command)| matches!(command, Command::Choose(_)))
        {
            played += 1;
        }
        let is_borrowed = original.is_none();
        let mut original = original.unwrap_or_default();
        let mut game =
            Game { tower: &self.kit.tower, history: &mut original, pending: &mut <_>::default() };
        if is_borrowed {
            game.start(&route.difficulty)?;
            slots::displace(cx)?;
        }
        let first = game.history.checkpoints().next().map(|checkpoint| checkpoint.id());
        if game.state()?.hero.commands != played {
            game.checkpoint("here", "")?;
            first.map(|first| game.history.jump(first)).transpose()?;
            let done = game.state()?.hero.commands.min(played);
            game.follow(&route.commands[done..played])?;
        }
        if is_borrowed {
            original.insert(slots::BORROWED, true);
        }
        cx.restore(original).map(drop)
    }
}
