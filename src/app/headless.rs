//! The host with no window, on which `--headless` runs and tests stand.

use std::cell::RefCell;
use std::rc::Rc;

use super::App;
use super::clock::Clock;
use super::offscreen::Offscreen;
use super::session::Session;
use super::signals::Signals;
use crate::assets::Pixels;
use crate::error::{Error, Result};
use crate::game::host::{Graphics, Host};
use crate::geom::UVec2;
use crate::paint::ShaderUse;
use crate::render::{Frame, RenderStats};
use crate::time::{Duration, period};

/// Made when first needed, so that a run which takes no picture needs no GL.
#[derive(Default)]
pub(crate) struct LazyGraphics {
    /// The context, or why there is none.
    offscreen: Option<Result<Offscreen, String>>,
    is_dry: bool,
}

impl LazyGraphics {
    fn offscreen(&mut self) -> Result<&mut Offscreen> {
        let open = || Offscreen::new(self.is_dry).map_err(|error| error.to_string());
        self.offscreen.get_or_insert_with(open).as_mut().map_err(|it| Error::Graphics(it.clone()))
    }
}

impl Graphics for LazyGraphics {
    fn capture(&mut self, frame: &Frame, size: UVec2) -> Result<Pixels> {
        self.offscreen()?.draw(frame, size)?.read(size)
    }

    fn compile(&mut self, source: &Rc<str>, purpose: ShaderUse) -> Result<bool> {
        let Ok(offscreen) = self.offscreen() else {
            log::info!("there is no OpenGL, so a shader goes unchecked");
            return Ok(true);
        };
        offscreen.gpu()?.compile(source, purpose)
    }
}

pub(crate) struct Headless {
    pub session: Session,
    clock: Clock,
    graphics: Rc<RefCell<LazyGraphics>>,
    dry: LazyGraphics,
    /// Of the pretend window: its size in logical pixels, and its scale factor.
    window_size: UVec2,
    scale_factor: f32,
}

impl Headless {
    pub fn new(app: App) -> Result<Self> {
        let graphics = Rc::new(RefCell::new(LazyGraphics::default()));
        let host = Host { graphics: Some(graphics.clone()), ..Host::default() };
        let window_size = app.settings.window_size();
        let mut headless = Self {
            session: Session::start(app, host, window_size, 1.0)?,
            clock: Clock::default(),
            graphics,
            dry: LazyGraphics { offscreen: None, is_dry: true },
            window_size,
            scale_factor: 1.0,
        };
        headless.follow_window_size()?;
        Ok(headless)
    }

    pub fn tick(&mut self) -> Result<()> {
        self.clock = Clock::default();
        self.session.tick()?;
        self.follow_window_size()
    }

    pub fn frame(&mut self, elapsed: Duration) -> Result<()> {
        self.clock.advance(&mut self.session, elapsed)?;
        self.follow_window_size()
    }

    /// Resizes the pretend window as a player would, in device pixels.
    pub fn resize(&mut self, size: UVec2, scale_factor: f32) -> Result<()> {
        let logical = (size.as_vec2() / scale_factor).ceil().as_uvec2();
        self.session.window_changed(self.session.runner.context.is_fullscreen(), logical)?;
        self.window_size = self.session.runner.context.window_size();
        self.scale_factor = scale_factor;
        self.session.resize(size, scale_factor)
    }

    /// Resizes the pretend window if the game has asked for that.
    fn follow_window_size(&mut self) -> Result<()> {
        let wanted = self.session.runner.context.window_size();
        if std::mem::replace(&mut self.window_size, wanted) == wanted {
            return Ok(());
        }
        let size = (wanted.as_vec2() * self.scale_factor).round().as_uvec2();
        self.session.resize(size, self.scale_factor)
    }

    pub fn paint(&mut self) -> RenderStats {
        let progress = self.clock.progress(&mut self.session);
        self.session.runner.context.prepare_frame(progress);
        self.session.runner.context.renderer.stats()
    }

    pub fn draw(&mut self, is_dry: bool) -> Result<()> {
        self.paint();
        let cx = &self.session.runner.context;
        let mut real = self.graphics.borrow_mut();
        let graphics = if is_dry { &mut self.dry } else { &mut *real };
        graphics
            .offscreen()?
            .draw(&cx.renderer.frame, cx.viewport.window.max(UVec2::ONE))?
            .finish();
        Ok(())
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
    // With nothing to lose, Ctrl-C may as well end the program on the spot.
    let signals = app.record.as_ref().map(|_| Signals::catch());
    let mut host = Headless::new(app)?;
    if let Some(playback) = host.session.playback().filter(|_| settings.frames.is_none()) {
        playback.seek(playback.ticks());
    }
    for _ in 0..settings.frames.unwrap_or(1) {
        if signals.as_ref().is_some_and(Signals::has_come) {
            host.session.close_now()?;
        }
        if host.session.runner.context.has_quit {
            break;
        }
        host.frame(period(60))?;
    }
    match &settings.screenshot {
        Some(path) => host.screenshot()?.save_png(path)?,
        // Drawing code can fail too, and this runs it with no GL.
        None => _ = host.paint(),
    }
    host.session.finish()
}
