//! Decides when a window may draw, and when it must wake next.

use web_time::Instant;

use crate::game::window::WindowState;
use crate::time::{Duration, period};

pub(super) struct Pacer {
    /// The display's time between refreshes.
    pub refresh: Duration,
    /// Wayland's compositor has yet to ask for another frame. It never does for a hidden window.
    pub awaits_compositor: bool,
    /// Under a frame cap, when the next frame may be drawn.
    next_allowed: Instant,
}

impl Pacer {
    pub fn new(refresh: Duration, now: Instant) -> Self {
        Self { refresh, awaits_compositor: false, next_allowed: now }
    }

    pub fn may_draw(&self, now: Instant) -> bool {
        !self.awaits_compositor && now >= self.next_allowed
    }

    /// Notes a frame that began at `now`, and returns when to wake for the next.
    pub fn end_frame(
        &mut self,
        now: Instant,
        was_drawn: bool,
        window: &WindowState,
        until_tick: Duration,
    ) -> Instant {
        let next_tick = now + until_tick;
        if was_drawn {
            // Counting from when it was due keeps the rate, though each frame wakes a little late.
            self.next_allowed = match window.frame_cap.map(period) {
                Some(gap) => (self.next_allowed + gap).max(now + gap / 2),
                None => now,
            };
        }
        if self.next_allowed > now {
            return self.next_allowed.min(next_tick);
        }
        match (was_drawn && !self.awaits_compositor, window.vsync) {
            // Some drivers ignore vsync, and must not be left to spin.
            (true, true) => now + self.refresh.mul_f32(0.8),
            (true, false) => now,
            (false, _) => next_tick,
        }
    }
}

#[test]
fn a_cap_holds_its_rate_and_never_delays_a_tick() {
    for cap in [1, 24, 30, 60, 100] {
        let window = WindowState { frame_cap: Some(cap), ..WindowState::default() };
        let start = Instant::now();
        let mut pacer = Pacer::new(period(144), start);
        let mut now = start;
        let mut frames = 0;
        while now < start + Duration::from_secs(10) {
            let draws = pacer.may_draw(now);
            frames += u32::from(draws);
            let wake = pacer.end_frame(now, draws, &window, period(60));
            assert!(wake <= now + period(60));
            now = wake + Duration::from_millis(1);
        }
        assert!(frames.abs_diff(cap * 10) <= 1, "{frames} frames under a cap of {cap}");
    }
}
