//! Keeps frames coming while Windows runs a loop of its own, as it does for as long as a window is
//! dragged or resized, or its menu is open. winit gets no turn then, but is still given messages.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use winit::event_loop::EventLoopProxy;

const BEAT: Duration = Duration::from_millis(8);
/// Longer than the event loop rests in an ordinary frame.
const STALL: Duration = Duration::from_millis(50);

#[derive(Default)]
struct Flags {
    has_turned: AtomicBool,
    /// A beat is waiting in the queue, so a long frame does not pile up more.
    is_queued: AtomicBool,
}

/// A thread that sends the event loop user events while that is stalled. It ends with this value.
pub struct Heartbeat(Arc<Flags>);

impl Heartbeat {
    pub fn start(proxy: EventLoopProxy<()>) -> Self {
        let flags = Arc::<Flags>::default();
        let watched = Arc::downgrade(&flags);
        let spawned = thread::Builder::new().name("heartbeat".into()).spawn(move || {
            let mut last_turn = Instant::now();
            while let Some(flags) = watched.upgrade() {
                if flags.has_turned.swap(false, Relaxed) {
                    last_turn = Instant::now();
                }
                let is_stalled = last_turn.elapsed() >= STALL;
                if is_stalled && !flags.is_queued.swap(true, Relaxed) {
                    _ = proxy.send_event(());
                }
                thread::sleep(if is_stalled { BEAT } else { STALL });
            }
        });
        if let Err(error) = spawned {
            log::info!("the game will stand still while its window is dragged: {error}");
        }
        Self(flags)
    }

    /// Says that the event loop is running by itself.
    pub fn note_turn(&self) {
        self.0.has_turned.store(true, Relaxed);
    }

    pub fn note_beat(&self) {
        self.0.is_queued.store(false, Relaxed);
    }
}
