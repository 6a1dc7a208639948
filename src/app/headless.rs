//! The host with no window, on which `--headless` runs and tests stand.

use super::clock::Clock;
use super::offscreen::Offscreen;
use super::{App, Settings};
use crate::Result;
use crate::assets::Pixels;
use crate::game::runner::Runner;
use crate::geom::UVec2;
use crate::render::RenderStats;
use crate::scene::viewport::Viewport;
use crate::time::{Duration, period};

pub(crate) struct Headless {
    pub runner: Runner,
    settings: Settings,
    viewport: Viewport,
    clock: Clock,
    /// Made for the first picture, so that a test which takes none needs no GL.
    offscreen: Option<Offscreen>,
}

impl Headless {
    pub fn new(app: App) -> Result<Self> {
        let settings = app.settings.clone();
        let viewport = settings.viewport(settings.window_size(), 1.0);
        Ok(Self {
            runner: app.start(viewport)?,
            settings,
            viewport,
            clock: Clock::default(),
            offscreen: None,
        })
    }

    pub fn resize(&mut self, window: UVec2, scale_factor: f32) -> Result<()> {
        self.viewport = self.settings.viewport(window, scale_factor);
        self.runner.resize(self.viewport.size)
    }

    pub fn tick(&mut self) -> Result<()> {
        self.clock = Clock::default();
        self.runner.tick()
    }

    pub fn frame(&mut self, elapsed: Duration) -> Result<()> {
        self.clock.advance(&mut self.runner, elapsed)
    }

    pub fn paint(&mut self) -> RenderStats {
        let progress = self.clock.progress(&self.runner);
        self.runner.prepare_frame(self.viewport, progress);
        self.runner.context.renderer.stats()
    }

    pub fn screenshot(&mut self) -> Result<Pixels> {
        self.paint();
        let offscreen = match &mut self.offscreen {
            Some(offscreen) => offscreen,
            none => none.insert(Offscreen::new()?),
        };
        offscreen.capture(&self.runner.context.renderer.frame, self.viewport.window.max(UVec2::ONE))
    }
}

pub(super) fn run(app: App) -> Result<()> {
    let mut host = Headless::new(app)?;
    for _ in 0..host.settings.frames.unwrap_or(1) {
        if host.runner.context.has_quit {
            break;
        }
        host.frame(period(60))?;
    }
    let picture = host.screenshot()?;
    host.settings.screenshot.iter().try_for_each(|path| picture.save_png(path))
}
