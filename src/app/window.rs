//! The host with a real window: winit's event loop and the wall clock.

use std::cell::RefCell;
use std::rc::Rc;

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowId};

use super::clock::Clock;
use super::gamepads::Gamepads;
use super::session::Session;
use super::surface::GlWindow;
use super::translate::Translator;
use super::{App, Settings, transport};
use crate::assets::Pixels;
use crate::audio::Audio;
use crate::error::{Error, Result};
use crate::game::host::{Graphics, Host, WindowState};
use crate::geom::UVec2;
use crate::input::InputEvent;
use crate::paint::Shader;
use crate::render::Frame;
use crate::time::{Duration, period};

/// A browser decides when a frame is due, and says so by asking for one to be drawn.
const IS_WEB: bool = cfg!(target_family = "wasm");

#[cfg(not(target_family = "wasm"))]
pub(super) fn run(app: App) -> Result<()> {
    let no_window = |cause| {
        Error::Graphics(format!(
            "cannot open a window: {cause}\n\
             A desktop session is needed. On Debian or Ubuntu, X11 also needs:\n    \
             sudo apt-get install libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0"
        ))
    };
    let mut host = Handler { app: Some(app), game: None, outcome: Ok(()) };
    EventLoop::new().map_err(no_window)?.run_app(&mut host).map_err(no_window)?;
    host.outcome
}

#[cfg(target_family = "wasm")]
pub(super) fn run(app: App) -> Result<()> {
    use winit::platform::web::EventLoopExtWebSys;

    std::panic::set_hook(Box::new(|panic| crate::page::end(Some(panic.to_string()))));
    let host = Handler { app: Some(app), game: None, outcome: Ok(()) };
    EventLoop::new().map(|event_loop| event_loop.spawn_app(host)).map_err(Error::other)
}

struct Handler {
    /// Until the window opens.
    app: Option<App>,
    game: Option<Game>,
    outcome: Result<()>,
}

impl Handler {
    fn with_game(
        &mut self,
        event_loop: &ActiveEventLoop,
        run: impl FnOnce(&mut Game) -> Result<()>,
    ) {
        let Some(game) = &mut self.game else { return };
        self.outcome = run(game);
        if self.outcome.is_ok() && game.session.runner.context.has_quit {
            self.outcome = game.finish();
        } else if self.outcome.is_ok() {
            return;
        }
        self.game = None;
        event_loop.exit();
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.app.take().map(|app| Game::open(app, event_loop)) {
            Some(Ok(game)) => self.game = Some(game),
            Some(Err(error)) => {
                self.outcome = Err(error);
                event_loop.exit();
            }
            None => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with_game(event_loop, |game| game.handle(event));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if IS_WEB {
            return;
        }
        self.with_game(event_loop, |game| {
            let rest = game.frame()?;
            event_loop.set_control_flow(ControlFlow::WaitUntil(game.last_frame + rest));
            Ok(())
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The context must go before the display connection does.
        self.game = None;
        #[cfg(target_family = "wasm")]
        crate::page::end(self.outcome.as_ref().err().map(Error::to_string));
    }
}

struct Game {
    session: Session,
    surface: Rc<RefCell<GlWindow>>,
    settings: Settings,
    translator: Translator,
    gamepads: Gamepads,
    /// What the window was last told.
    applied: WindowState,
    /// What a replay last added to the title.
    status: Option<String>,
    clock: Clock,
    last_frame: Instant,
    /// The display's time between refreshes.
    refresh: Duration,
    frames: u64,
    is_hidden: bool,
    is_minimized: bool,
    must_draw: bool,
}

impl Game {
    fn open(app: App, event_loop: &ActiveEventLoop) -> Result<Self> {
        let (settings, size) = (app.settings.clone(), app.settings.window_size());
        let applied = WindowState { fullscreen: false, ..app.window.clone() };
        let surface = GlWindow::open(event_loop, &applied.title, size)?;
        surface.set_vsync(applied.vsync);
        let ((size, scale_factor), refresh) = (surface.measure(), refresh_of(&surface.window));
        let surface = Rc::new(RefCell::new(surface));
        let host = Host {
            clipboard: GlWindow::clipboard(),
            graphics: Some(surface.clone()),
            seed: GlWindow::seed(),
            audio: Audio::on_device(),
            frame_time: Duration::ZERO,
        };
        Ok(Self {
            session: Session::start(app, host, size, scale_factor)?,
            refresh,
            surface,
            settings,
            translator: Translator::default(),
            gamepads: Gamepads::new(),
            applied,
            status: None,
            clock: Clock::default(),
            last_frame: Instant::now(),
            frames: 0,
            is_hidden: false,
            is_minimized: false,
            must_draw: true,
        })
    }

    fn handle(&mut self, event: WindowEvent) -> Result<()> {
        let (size, scale_factor) = match event {
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.surface.borrow().measure()
            }
            event => return self.handle_other(event),
        };
        // Minimising makes the size zero on Windows, and the game keeps its layout.
        (self.is_minimized, self.must_draw) = (size.min_element() == 0, true);
        if !self.is_minimized {
            self.surface.borrow().resize();
            self.session.resize(size, scale_factor)?;
        }
        Ok(())
    }

    fn handle_other(&mut self, event: WindowEvent) -> Result<()> {
        match event {
            WindowEvent::CloseRequested if self.session.playback().is_some() => {
                self.session.runner.context.quit()
            }
            WindowEvent::CloseRequested => self.session.send(InputEvent::CloseRequested),
            WindowEvent::Occluded(is_hidden) => {
                (self.is_hidden, self.must_draw) = (is_hidden, true)
            }
            WindowEvent::RedrawRequested if IS_WEB => {
                self.surface.borrow().window.request_redraw();
                self.frame()?;
            }
            WindowEvent::RedrawRequested => self.must_draw = true,
            WindowEvent::Moved(_) => self.refresh = refresh_of(&self.surface.borrow().window),
            event => {
                let scale_factor = self.surface.borrow().window.scale_factor() as f32;
                for event in self.translator.translate(event, self.session.viewport(), scale_factor)
                {
                    match event {
                        InputEvent::KeyDown(key) if self.session.playback().is_some() => {
                            transport::press(&mut self.session, key)?;
                        }
                        event => self.session.send(event),
                    }
                }
            }
        }
        Ok(())
    }

    /// Ticks and draws as needed, and returns how long after the start of this frame the next is due.
    fn frame(&mut self) -> Result<Duration> {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        let has_focus = self.surface.borrow().window.has_focus();
        self.gamepads.poll().into_iter().filter(|_| has_focus).for_each(|it| self.session.send(it));
        match self.clock.advance(&mut self.session, elapsed) {
            // The replay has paused itself, for whoever is looking for the cause.
            Err(error @ Error::Diverged { .. }) if self.session.playback().is_some() => {
                log::error!("{error}");
            }
            outcome => outcome?,
        }
        self.apply_window_state();

        let progress = self.clock.progress(&mut self.session);
        let cx = &mut self.session.runner.context;
        let is_shown = !self.is_hidden && !self.is_minimized;
        let draws = is_shown && (cx.prepare_frame(progress) || self.must_draw);
        if draws {
            self.must_draw = false;
            let mut surface = self.surface.borrow_mut();
            surface.gpu.draw(&cx.renderer.frame)?;
            cx.host.frame_time = now.elapsed();
            surface.present()?;
        }
        self.frames += 1;
        if self.settings.frames.is_some_and(|limit| self.frames >= limit) {
            cx.quit();
        }
        Ok(match (draws, self.applied.vsync) {
            // Some drivers ignore vsync, and must not be left to spin.
            (true, true) => self.refresh.mul_f32(0.8),
            (true, false) => Duration::ZERO,
            (false, _) => self.clock.until_next_tick(),
        })
    }

    fn apply_window_state(&mut self) {
        let (status, surface) = (transport::status(&mut self.session), self.surface.borrow());
        let (wanted, window) = (&self.session.runner.context.window, &surface.window);
        if wanted.title != self.applied.title || status != self.status {
            surface.set_title(&format!(
                "{}{}",
                wanted.title,
                status.as_deref().unwrap_or_default()
            ));
            self.status = status;
        }
        if *wanted == self.applied {
            return;
        }
        if wanted.fullscreen != self.applied.fullscreen {
            window.set_fullscreen(wanted.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if wanted.vsync != self.applied.vsync {
            surface.set_vsync(wanted.vsync);
        }
        if wanted.caret.is_some() != self.applied.caret.is_some() {
            window.set_ime_allowed(wanted.caret.is_some());
        }
        if let Some(caret) = wanted.caret.map(|caret| self.session.viewport().pixels_of(caret)) {
            let size = PhysicalSize::new(caret.size().x, caret.size().y);
            window.set_ime_cursor_area(PhysicalPosition::new(caret.min.x, caret.min.y), size);
        }
        self.applied = wanted.clone();
    }

    fn finish(&mut self) -> Result<()> {
        if let Some(path) = &self.settings.screenshot {
            self.session.runner.context.capture(1.0)?.save_png(path)?;
        }
        self.session.finish()
    }
}

impl Graphics for GlWindow {
    fn capture(&mut self, frame: &Frame, size: UVec2) -> Result<Pixels> {
        self.gpu.draw(frame)?;
        self.gpu.read(size)
    }

    fn compile(&mut self, shader: &Shader) -> Result<()> {
        self.gpu.compile(shader)
    }
}

fn refresh_of(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    period(millihertz.map_or(60, |rate| (rate / 1000).max(60)))
}
