//! Ctrl-C and SIGTERM, held back until the game has saved and its recording is written.

pub(super) use imp::Signals;

#[cfg(not(target_family = "wasm"))]
mod imp {
    use std::sync::Arc;
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::atomic::{AtomicBool, AtomicUsize};
    use std::thread;

    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::flag;

    use crate::time::Duration;

    const POLL: Duration = Duration::from_millis(500);
    /// A game that hangs must still be stopped by Ctrl-C. A second signal is no sign of a hang,
    /// since tools such as `timeout` send two at once.
    const PATIENCE: Duration = Duration::from_secs(5);

    /// When this is dropped, a signal that has come ends the program as it would have at first.
    pub struct Signals {
        /// The signal's number, or 0.
        caught: Arc<AtomicUsize>,
        is_over: Arc<AtomicBool>,
    }

    impl Signals {
        pub fn catch() -> Self {
            let signals = Self { caught: Arc::default(), is_over: Arc::default() };
            if let Err(error) = signals.register() {
                log::info!("Ctrl-C cannot be caught: {error}");
            }
            signals
        }

        fn register(&self) -> std::io::Result<()> {
            let caught = self.caught.clone();
            let is_over = self.is_over.clone();
            thread::Builder::new().name("signals".into()).spawn(move || {
                while !is_over.load(SeqCst) && caught.load(SeqCst) == 0 {
                    thread::sleep(POLL);
                }
                thread::sleep(PATIENCE);
                raise(&caught);
            })?;
            for signal in [SIGINT, SIGTERM] {
                flag::register_conditional_default(signal, self.is_over.clone())?;
                flag::register_usize(signal, self.caught.clone(), signal as usize)?;
            }
            Ok(())
        }

        pub fn has_come(&self) -> bool {
            self.caught.load(SeqCst) != 0
        }
    }

    impl Drop for Signals {
        fn drop(&mut self) {
            self.is_over.store(true, SeqCst);
            raise(&self.caught);
        }
    }

    fn raise(caught: &AtomicUsize) {
        if let signal @ 1.. = caught.load(SeqCst) {
            _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }
}

#[cfg(target_family = "wasm")]
mod imp {
    pub struct Signals;

    impl Signals {
        pub fn catch() -> Self {
            Self
        }

        pub fn has_come(&self) -> bool {
            false
        }
    }
}
