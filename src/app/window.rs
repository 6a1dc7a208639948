//! The host with a real window: winit's event loop and the wall clock.

use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowId};

use super::clock::Clock;
use super::surface::GlWindow;
use super::translate::Translator;
use super::{App, Settings};
use crate::error::{Error, Result};
use crate::game::host::{Clipboard, WindowState};
use crate::game::runner::Runner;
use crate::geom::uvec2;
use crate::scene::viewport::Viewport;
use crate::time::{Duration, period};

pub(super) fn run(app: App) -> Result<()> {
    let no_window = |cause| {
        Error::Graphics(format!(
            "cannot open a window: {cause}\n\
             A desktop session is needed. On Debian or Ubuntu, X11 also needs:\n    \
             sudo apt-get install libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0"
        ))
    };
    let mut host = Host { app: Some(app), game: None, outcome: Ok(()) };
    EventLoop::new().map_err(no_window)?.run_app(&mut host).map_err(no_window)?;
    host.outcome
}

struct Host {
    /// Until the window opens.
    app: Option<App>,
    game: Option<Game>,
    outcome: Result<()>,
}

impl Host {
    fn with_game(
        &mut self,
        event_loop: &ActiveEventLoop,
        run: impl FnOnce(&mut Game) -> Result<()>,
    ) {
        let Some(game) = &mut self.game else { return };
        self.outcome = run(game);
        if self.outcome.is_ok() && game.runner.context.has_quit {
            self.outcome = game.save_screenshot();
        } else if self.outcome.is_ok() {
            return;
        }
        self.game = None;
        event_loop.exit();
    }
}

impl ApplicationHandler for Host {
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
        self.with_game(event_loop, |game| {
            let rest = game.frame()?;
            event_loop.set_control_flow(ControlFlow::WaitUntil(game.last_frame + rest));
            Ok(())
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The context must go before the display connection does.
        self.game = None;
    }
}

struct Game {
    runner: Runner,
    surface: GlWindow,
    settings: Settings,
    viewport: Viewport,
    translator: Translator,
    /// What the window was last told.
    applied: WindowState,
    clock: Clock,
    last_frame: Instant,
    /// The display's time between refreshes.
    refresh: Duration,
    frames: u64,
    is_hidden: bool,
    must_draw: bool,
}

impl Game {
    fn open(app: App, event_loop: &ActiveEventLoop) -> Result<Self> {
        let (settings, size) = (app.settings.clone(), app.settings.window_size());
        let applied = WindowState { fullscreen: false, ..app.window.clone() };
        let attributes = Window::default_attributes().with_title(&applied.title);
        let surface = GlWindow::open(
            event_loop,
            attributes.with_inner_size(LogicalSize::new(size.x, size.y)),
        )?;
        surface.set_vsync(applied.vsync);
        let viewport = viewport_of(&surface.window, &settings);
        let mut runner = app.start(viewport)?;
        runner.context.clipboard = Box::new(SystemClipboard(None));
        Ok(Self {
            refresh: refresh_of(&surface.window),
            runner,
            surface,
            settings,
            viewport,
            translator: Translator::default(),
            applied,
            clock: Clock::default(),
            last_frame: Instant::now(),
            frames: 0,
            is_hidden: false,
            must_draw: true,
        })
    }

    fn handle(&mut self, event: WindowEvent) -> Result<()> {
        let window = &self.surface.window;
        match event {
            WindowEvent::CloseRequested => self.runner.context.quit(),
            WindowEvent::Occluded(is_hidden) => {
                (self.is_hidden, self.must_draw) = (is_hidden, true)
            }
            WindowEvent::RedrawRequested => self.must_draw = true,
            WindowEvent::Moved(_) => self.refresh = refresh_of(window),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.viewport = viewport_of(window, &self.settings);
                // Minimising makes the size zero on Windows, and the game keeps its layout.
                if self.viewport.window.min_element() > 0 {
                    self.surface.resize();
                    self.runner.resize(self.viewport.size)?;
                }
                self.must_draw = true;
            }
            event => {
                let events =
                    self.translator.translate(event, self.viewport, window.scale_factor() as f32);
                events.into_iter().for_each(|event| self.runner.context.input.push(event));
            }
        }
        Ok(())
    }

    /// Ticks and draws as needed, and returns how long after the start of this frame the next is due.
    fn frame(&mut self) -> Result<Duration> {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        self.clock.advance(&mut self.runner, elapsed)?;
        self.apply_window_state();

        let is_shown = !self.is_hidden && self.viewport.window.min_element() > 0;
        let progress = self.clock.progress(&self.runner);
        let draws =
            is_shown && (self.runner.prepare_frame(self.viewport, progress) || self.must_draw);
        if draws {
            self.must_draw = false;
            self.surface.gpu.draw(&self.runner.context.renderer.frame)?;
            self.surface.present()?;
        }
        self.frames += 1;
        if self.settings.frames.is_some_and(|limit| self.frames >= limit) {
            self.runner.context.quit();
        }
        Ok(match (draws, self.applied.vsync) {
            // Some drivers ignore vsync, and must not be left to spin.
            (true, true) => self.refresh.mul_f32(0.8),
            (true, false) => Duration::ZERO,
            (false, _) => self.clock.until_next_tick(),
        })
    }

    fn apply_window_state(&mut self) {
        let (wanted, window) = (&self.runner.context.window, &self.surface.window);
        if *wanted == self.applied {
            return;
        }
        if wanted.title != self.applied.title {
            window.set_title(&wanted.title);
        }
        if wanted.fullscreen != self.applied.fullscreen {
            window.set_fullscreen(wanted.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if wanted.vsync != self.applied.vsync {
            self.surface.set_vsync(wanted.vsync);
        }
        if wanted.caret.is_some() != self.applied.caret.is_some() {
            window.set_ime_allowed(wanted.caret.is_some());
        }
        if let Some(caret) = wanted.caret.map(|caret| self.viewport.pixels_of(caret)) {
            let size = PhysicalSize::new(caret.size().x, caret.size().y);
            window.set_ime_cursor_area(PhysicalPosition::new(caret.min.x, caret.min.y), size);
        }
        self.applied = wanted.clone();
    }

    fn save_screenshot(&mut self) -> Result<()> {
        let Some(path) = &self.settings.screenshot else { return Ok(()) };
        self.runner.prepare_frame(self.viewport, 1.0);
        self.surface.gpu.draw(&self.runner.context.renderer.frame)?;
        self.surface.gpu.read(self.viewport.window)?.save_png(path)
    }
}

fn viewport_of(window: &Window, settings: &Settings) -> Viewport {
    let size = window.inner_size();
    settings.viewport(uvec2(size.width, size.height), window.scale_factor() as f32)
}

fn refresh_of(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    period(millihertz.map_or(60, |rate| (rate / 1000).max(60)))
}

/// Opened on first use, since most games never touch it.
struct SystemClipboard(Option<arboard::Clipboard>);

impl SystemClipboard {
    fn with<T>(
        &mut self,
        run: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>,
    ) -> Option<T> {
        let opened = self.0.take().map_or_else(arboard::Clipboard::new, Ok);
        let outcome = opened.and_then(|clipboard| run(self.0.insert(clipboard)));
        outcome.inspect_err(|error| log::info!("the clipboard cannot be used: {error}")).ok()
    }
}

impl Clipboard for SystemClipboard {
    fn get(&mut self) -> Option<String> {
        self.with(arboard::Clipboard::get_text)
    }

    fn set(&mut self, text: String) {
        self.with(|clipboard| clipboard.set_text(text));
    }
}
