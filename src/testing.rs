//! Runs a game with no window, under a test's control.
//!
//! ```
//! # use proscenium::prelude::*;
//! let mut game = Harness::new(App::new("Dot").size(32, 32))?;
//! let dot = Shape::new(Path::circle((16.0, 16.0), 8.0)).fill(Color::hex(0xff0000));
//! game.context().add(Entity::new(dot));
//! game.tick()?;
//! assert_eq!(game.screenshot()?.get(16, 16), Some([255, 0, 0, 255]));
//! # Ok::<(), Error>(())
//! ```

mod labels;
#[cfg(not(target_family = "wasm"))]
mod playtest;
mod snapshot;

use std::path::Path;

#[cfg(not(target_family = "wasm"))]
pub use self::playtest::{Fault, Finding, Playtest, Report};
pub use self::snapshot::Snapshot;
use crate::App;
use crate::app::headless::Headless;
use crate::assets::Pixels;
use crate::error::{Result, invalid};
use crate::game::{Context, Screen};
use crate::geom::{UVec2, Vec2};
use crate::history::Playback;
use crate::input::{InputEvent, Key, PointerButton, PointerId};
use crate::render::RenderStats;
use crate::time::Duration;

/// Runs a game in a test, with no window. The test supplies the time and the input, and only
/// pictures need OpenGL.
///
/// Each method that passes time returns the error, if any, that would have ended the game.
///
/// ```
/// # use proscenium::prelude::*;
/// let app = App::new("Title").script(async |cx| {
///     cx.pressed("confirm").await?;
///     cx.quit();
///     Ok(())
/// });
///
/// let mut game = Harness::new(app)?;
/// game.run_for(secs(1.0))?;
/// assert!(!game.has_quit());
/// game.press(Key::Enter)?;
/// assert!(game.has_quit());
/// # Ok::<(), Error>(())
/// ```
pub struct Harness(Headless);

impl Harness {
    /// Makes the first screen, and runs its scripts up to their first wait.
    pub fn new(app: App) -> Result<Self> {
        app.check()?;
        Headless::new(app).map(Self)
    }

    /// The top screen's context, to inspect or change.
    pub fn context(&mut self) -> &mut Context {
        &mut self.0.session.runner.context
    }

    /// The topmost open screen of a type.
    pub fn screen<S: Screen>(&mut self) -> Option<&mut S> {
        self.0.session.runner.screen()
    }

    /// Whether the game has asked to end.
    pub fn has_quit(&self) -> bool {
        self.0.session.runner.context.has_quit
    }

    /// What gamepads have been asked for since the last call, up to the last 64.
    pub fn take_rumbles(&mut self) -> Vec<crate::game::Rumble> {
        std::mem::take(&mut self.context().host.rumbles)
    }

    /// Has background loading go at its own pace, as in a window, and not at one file a tick.
    #[doc(hidden)]
    pub fn load_in_real_time(&mut self) {
        self.context().host.loads_in_real_time = true;
    }

    /// Runs one tick.
    pub fn tick(&mut self) -> Result<()> {
        self.0.tick()
    }

    /// Runs several ticks.
    pub fn ticks(&mut self, count: u32) -> Result<()> {
        (0..count).try_for_each(|_| self.tick())
    }

    /// Runs as many ticks as fill a span of time.
    pub fn run_for(&mut self, time: Duration) -> Result<()> {
        let count = time.as_nanos().div_ceil(self.context().tick_length.as_nanos());
        (0..count).try_for_each(|_| self.tick())
    }

    /// Runs ticks until `test` is true. It is an error if that takes longer than `limit` of game time.
    pub fn run_until(
        &mut self,
        limit: Duration,
        mut test: impl FnMut(&Context) -> bool,
    ) -> Result<()> {
        let mut left = limit;
        while !test(self.context()) {
            let rest = left.checked_sub(self.context().tick_length);
            left = rest.ok_or_else(|| invalid!("what was awaited did not happen in {limit:?}"))?;
            self.tick()?;
        }
        Ok(())
    }

    /// Lets time pass as it does between two frames of a window: that runs the ticks that are due,
    /// and leaves the picture part of the way through the last.
    pub fn frame(&mut self, elapsed: Duration) -> Result<()> {
        self.0.frame(elapsed)
    }

    /// Queues raw input for the next tick.
    pub fn send(&mut self, event: InputEvent) {
        self.0.session.send(event);
    }

    /// Presses a key for one tick, and releases it in a second.
    pub fn press(&mut self, key: Key) -> Result<()> {
        self.play([InputEvent::KeyDown(key), InputEvent::KeyUp(key)])
    }

    /// Holds a key for a span of time, and releases it in one more tick.
    pub fn hold(&mut self, key: Key, time: Duration) -> Result<()> {
        self.send(InputEvent::KeyDown(key));
        self.run_for(time)?;
        self.play([InputEvent::KeyUp(key)])
    }

    /// Types text, in one tick.
    pub fn type_text(&mut self, text: &str) -> Result<()> {
        self.play([InputEvent::Text(text.into())])
    }

    /// Moves the mouse to a point of the screen, in one tick.
    pub fn hover(&mut self, point: impl Into<Vec2>) -> Result<()> {
        self.play([InputEvent::PointerMove(PointerId::Mouse, point.into())])
    }

    /// Clicks at a point of the screen, over two ticks.
    pub fn click(&mut self, point: impl Into<Vec2>) -> Result<()> {
        let (mouse, button, point) = (PointerId::Mouse, PointerButton::Primary, point.into());
        self.play([
            InputEvent::PointerDown(mouse, button, point),
            InputEvent::PointerUp(mouse, button, point),
        ])
    }

    /// Drags the mouse from one point of the screen to another, over four ticks.
    pub fn drag(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Result<()> {
        let (mouse, button, from, to) =
            (PointerId::Mouse, PointerButton::Primary, from.into(), to.into());
        self.play([
            InputEvent::PointerDown(mouse, button, from),
            InputEvent::PointerMove(mouse, from.midpoint(to)),
            InputEvent::PointerMove(mouse, to),
            InputEvent::PointerUp(mouse, button, to),
        ])
    }

    fn play(&mut self, events: impl IntoIterator<Item = InputEvent>) -> Result<()> {
        events.into_iter().try_for_each(|event| {
            self.send(event);
            self.tick()
        })
    }

    /// The controls of an [`App::replay`], until it is taken over. Each tick advances it.
    pub fn playback(&mut self) -> Option<&mut Playback> {
        self.0.session.playback()
    }

    /// Plays the rest of an [`App::replay`].
    pub fn play_to_end(&mut self) -> Result<()> {
        let playback = self.playback().ok_or_else(|| invalid!("no replay is playing"))?;
        playback.seek(playback.ticks());
        self.tick()
    }

    /// Stops a replay where it is, so that the game takes input again.
    pub fn take_over(&mut self) -> Result<()> {
        self.0.session.take_over()
    }

    /// Resizes the pretend window, in device pixels, and sets how many of those make a logical one.
    pub fn resize(&mut self, size: impl Into<UVec2>, scale_factor: f32) -> Result<()> {
        if !(0.1..=16.0).contains(&scale_factor) {
            return Err(invalid!("the scale factor is {scale_factor}; it must be 0.1 to 16"));
        }
        self.0.resize(size.into(), scale_factor)
    }

    /// Runs for a span of time, and returns what the speakers would have played: the left and right
    /// samples, 48,000 a second. Sounds from before the first call are not heard.
    #[cfg(feature = "audio")]
    pub fn listen(&mut self, time: Duration) -> Result<Vec<[f32; 2]>> {
        self.context().audio().take_recording();
        self.run_for(time)?;
        Ok(self.context().audio().take_recording())
    }

    /// Builds the frame without drawing it, and says what that took.
    pub fn paint(&mut self) -> RenderStats {
        self.0.paint()
    }

    /// Draws the frame and waits for the GPU to finish: for timing whole frames.
    pub fn draw(&mut self) -> Result<()> {
        self.0.draw(false)
    }

    /// As [`Self::draw`], but OpenGL's calls that draw and clear do nothing, and an upload is only a
    /// copy: for timing the CPU's share of a frame.
    pub fn draw_dry(&mut self) -> Result<()> {
        self.0.draw(true)
    }

    /// How many textures, buffers and programs OpenGL holds for the game: for finding leaks.
    pub fn gl_objects(&mut self) -> Result<usize> {
        self.0.gl_objects()
    }

    /// Draws the frame with the real renderer. It is clear wherever the background is.
    pub fn screenshot(&mut self) -> Result<Pixels> {
        self.0.screenshot()
    }

    /// Compares the frame with a PNG file, at the default tolerance. See [`Snapshot`].
    pub fn check_snapshot(&mut self, path: impl AsRef<Path>) -> Result<()> {
        Snapshot::new(path.as_ref()).check(&self.screenshot()?)
    }
}
