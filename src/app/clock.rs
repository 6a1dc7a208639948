//! Turns the uneven time between frames into whole ticks.

use super::session::Session;
use crate::Result;
use crate::time::Duration;

/// After a longer stall the game skips the lost time, rather than freezing while it catches up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);

/// The game runs up to one tick ahead of the clock, and drawing interpolates up to that tick's state.
#[derive(Default)]
pub(super) struct Clock {
    lead: Duration,
}

impl Clock {
    /// Runs the ticks that `elapsed` calls for.
    pub fn advance(&mut self, session: &mut Session, elapsed: Duration) -> Result<()> {
        let (elapsed, tick_length) =
            (elapsed.min(MAX_CATCH_UP), session.runner.context.tick_length);
        while self.lead < elapsed && !session.runner.context.has_quit {
            session.tick()?;
            self.lead += tick_length;
        }
        self.lead = self.lead.saturating_sub(elapsed);
        Ok(())
    }

    /// How far through the last tick the picture should be.
    pub fn progress(&self, session: &mut Session) -> f32 {
        // At other speeds, the last tick is not the one that the clock is in.
        if session.playback().is_some_and(|it| it.paused || it.speed < 1.0 || it.is_finished()) {
            return 1.0;
        }
        1.0 - self.lead.div_duration_f32(session.runner.context.tick_length)
    }

    pub fn until_next_tick(&self) -> Duration {
        self.lead
    }
}
