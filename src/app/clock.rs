//! Turns the uneven time between frames into whole ticks.

use crate::Result;
use crate::game::runner::Runner;
use crate::time::Duration;

/// After a longer stall the game skips the lost time, rather than freezing while it catches up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);

/// The game runs up to one tick ahead of the clock, and drawing glides up to that tick's state.
#[derive(Default)]
pub(super) struct Clock {
    lead: Duration,
}

impl Clock {
    /// Runs the ticks that `elapsed` calls for.
    pub fn advance(&mut self, runner: &mut Runner, elapsed: Duration) -> Result<()> {
        let (elapsed, tick_length) = (elapsed.min(MAX_CATCH_UP), runner.context.tick_length);
        while self.lead < elapsed && !runner.context.has_quit {
            runner.tick()?;
            self.lead += tick_length;
        }
        self.lead = self.lead.saturating_sub(elapsed);
        Ok(())
    }

    /// How far through the last tick the picture should be.
    pub fn progress(&self, runner: &Runner) -> f32 {
        1.0 - self.lead.div_duration_f32(runner.context.tick_length)
    }

    pub fn until_next_tick(&self) -> Duration {
        self.lead
    }
}
