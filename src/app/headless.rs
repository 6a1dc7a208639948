//! The host with no window, on which `--headless` runs and tests stand.

use std::cell::RefCell;
use std::rc::Rc;

use super::App;
use super::clock::Clock;
use super::offscreen::Offscreen;
use super::session::Session;
use crate::Result;
use crate::assets::Pixels;
use crate::game::host::{Graphics, Host};
use crate::geom::UVec2;
use crate::paint::Shader;
use crate::render::{Frame, RenderStats};
use crate::time::{Duration, period};

/// Made when first needed, so that a test which takes no picture needs no GL.
#[derive(Default)]
struct LazyGraphics {
    offscreen: Option<Offscreen>,
    is_dry: bool,
}

impl LazyGraphics {
    fn offscreen(&mut self) -> Result<&mut Offscreen> {
        match &mut self.offscreen {
            Some(offscreen) => Ok(offscreen),
            none => Ok(none.insert(Offscreen::new(self.is_dry)?)),
        }
    }
}

impl Graphics for LazyGraphics {
    fn capture(&mut self, frame: &Frame, size: UVec2) -> Result<Pixels> {
        self.offscreen()?.capture(frame, size)
    }

    fn compile(&mut self, shader: &Shader) -> Result<()> {
        self.offscreen()?.compile(shader)
    }
}

pub(crate) struct Headless {
    pub session: Session,
    clock: Clock,
    graphics: Rc<RefCell<LazyGraphics>>,
    dry: LazyGraphics,
}

impl Headless {
    pub fn new(app: App) -> Result<Self> {
        let graphics = Rc::new(RefCell::new(LazyGraphics::default()));
        let (host, window) = (
            Host { graphics: Some(graphics.clone()), ..Host::default() },
            app.settings.window_size(),
        );
        let (session, dry) = (
            Session::start(app, host, window, 1.0)?,
            LazyGraphics { offscreen: None, is_dry: true },
        );
        Ok(Self { session, clock: Clock::default(), graphics, dry })
    }

    pub fn tick(&mut self) -> Result<()> {
        self.clock = Clock::default();
        self.session.tick()
    }

    pub fn frame(&mut self, elapsed: Duration) -> Result<()> {
        self.clock.advance(&mut self.session, elapsed)
    }

    pub fn paint(&mut self) -> RenderStats {
        let progress = self.clock.progress(&mut self.session);
        self.session.runner.context.prepare_frame(progress);
        self.session.runner.context.renderer.stats()
    }

    pub fn draw(&mut self, is_dry: bool) -> Result<()> {
        self.paint();
        let (cx, mut real) = (&self.session.runner.context, self.graphics.borrow_mut());
        let graphics = if is_dry { &mut self.dry } else { &mut *real };
        graphics.offscreen()?.draw(&cx.renderer.frame, cx.viewport.window.max(UVec2::ONE))
    }

    pub fn gl_objects(&mut self) -> Result<usize> {
        self.graphics.borrow_mut().offscreen()?.count_objects()
    }

    pub fn screenshot(&mut self) -> Result<Pixels> {
        let progress = self.clock.progress(&mut self.session);
        self.session.runner.context.capture(progress)
    }
}

pub(super) fn run(app: App) -> Result<()> {
    let settings = app.settings.clone();
    let mut host = Headless::new(app)?;
    if let Some(playback) = host.session.playback().filter(|_| settings.frames.is_none()) {
        playback.seek(playback.ticks());
    }
    for _ in 0..settings.frames.unwrap_or(1) {
        if host.session.runner.context.has_quit {
            break;
        }
        host.frame(period(60))?;
    }
    let picture = host.screenshot()?;
    settings.screenshot.iter().try_for_each(|path| picture.save_png(path))?;
    host.session.finish()
}
