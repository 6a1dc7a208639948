//! Keeps a mixer connected to whatever the system's sound device is.
//!
//! kira's own connection gives up for good once there is no device.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::Renderer;

use crate::error::{Error, Result, invalid};

/// The rate that is mixed at while there is no device.
pub(super) const USUAL_RATE: u32 = 48_000;

#[derive(Clone)]
pub(super) struct SharedRenderer(pub Arc<Mutex<Renderer>>);

impl SharedRenderer {
    fn lock(&self) -> MutexGuard<'_, Renderer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn mix(&self, samples: &mut [f32], channels: u16) {
        let mut renderer = self.lock();
        renderer.on_start_processing();
        renderer.process(samples, channels);
    }
}

#[cfg_attr(target_family = "wasm", allow(dead_code))]
struct Connection {
    _stream: cpal::Stream,
    device: Option<cpal::DeviceId>,
    has_failed: Arc<AtomicBool>,
}

impl Connection {
    fn open(renderer: &SharedRenderer) -> Result<Self> {
        let device = cpal::default_host().default_output_device();
        let device = device.ok_or_else(|| invalid!("there is no sound device"))?;
        let config = device.default_output_config().map_err(Error::other)?.config();
        renderer.lock().on_change_sample_rate(config.sample_rate);

        let has_failed = Arc::new(AtomicBool::new(false));
        let (renderer, channels, failure) = (renderer.clone(), config.channels, has_failed.clone());
        let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
            renderer.mix(samples, channels)
        };
        let complain = move |error: cpal::Error| {
            use cpal::ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
            if !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun) {
                failure.store(true, Ordering::Relaxed);
            }
        };
        let stream =
            device.build_output_stream(config, fill, complain, None).map_err(Error::other)?;
        stream.play().map_err(Error::other)?;
        Ok(Self { _stream: stream, device: device.id().ok(), has_failed })
    }
}

/// A browser moves its sound from device to device by itself.
#[cfg(target_family = "wasm")]
pub(super) struct Speakers {
    _connection: Connection,
}

#[cfg(target_family = "wasm")]
impl Speakers {
    pub fn connect(renderer: SharedRenderer) -> Result<Self> {
        Connection::open(&renderer).map(|connection| Self { _connection: connection })
    }
}

#[cfg(not(target_family = "wasm"))]
pub(super) use self::desktop::Speakers;

#[cfg(not(target_family = "wasm"))]
mod desktop {
    use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
    use std::time::{Duration, Instant};

    use super::*;

    const STEP: Duration = Duration::from_millis(50);
    /// How often to look for another device. On Linux, each try that fails prints some lines, so
    /// those come ever more seldom.
    const FIRST_PAUSE: Duration = Duration::from_millis(500);
    const LONGEST_PAUSE: Duration = Duration::from_secs(5);

    /// A thread of its own, since opening a device can take a good part of a second.
    pub struct Speakers {
        /// Dropping it ends the thread.
        _life: Sender<()>,
    }

    impl Speakers {
        pub fn connect(renderer: SharedRenderer) -> Result<Self> {
            let (life, is_alive) = channel();
            let thread = std::thread::Builder::new().name("speakers".into());
            thread.spawn(move || stay_connected(&renderer, &is_alive)).map_err(Error::other)?;
            Ok(Self { _life: life })
        }
    }

    fn stay_connected(renderer: &SharedRenderer, is_alive: &Receiver<()>) {
        let waits = |time| is_alive.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        let mut pause = FIRST_PAUSE;
        loop {
            match Connection::open(renderer) {
                Ok(connection) => {
                    log::info!("playing sound");
                    pause = FIRST_PAUSE;
                    let mut is_good = true;
                    while is_good {
                        if !waits(FIRST_PAUSE) {
                            return;
                        }
                        is_good = connection.is_current();
                    }
                }
                Err(error) => {
                    if pause == FIRST_PAUSE {
                        log::warn!("there will be no sound until a device is plugged in: {error}");
                    }
                    if !keep_time(renderer, pause, waits) {
                        return;
                    }
                    pause = LONGEST_PAUSE.min(pause * 2);
                }
            }
        }
    }

    /// Mixes for no one, so that what was started in silence is not all heard later at once.
    /// Returns whether the game goes on.
    fn keep_time(
        renderer: &SharedRenderer,
        time: Duration,
        waits: impl Fn(Duration) -> bool,
    ) -> bool {
        renderer.lock().on_change_sample_rate(USUAL_RATE);
        let mut unheard = vec![0.0; (STEP.as_secs_f32() * USUAL_RATE as f32) as usize];
        let start = Instant::now();
        while start.elapsed() < time {
            if !waits(STEP) {
                return false;
            }
            renderer.mix(&mut unheard, 1);
        }
        true
    }

    impl Connection {
        fn is_current(&self) -> bool {
            // macOS follows the default device by itself, and asking for it there makes sound crackle.
            let default_device = || cpal::default_host().default_output_device()?.id().ok();
            !self.has_failed.load(Ordering::Relaxed)
                && (cfg!(target_os = "macos") || default_device() == self.device)
        }
    }
}
