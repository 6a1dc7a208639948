//! A game in its window: turns the window's events into input, and the wall clock into frames.

use std::cell::RefCell;
use std::rc::Rc;

use web_time::Instant;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowId};

use super::IS_WEB;
use super::control::WindowControl;
use super::pacer::Pacer;
use crate::app::clock::Clock;
use crate::app::gamepads::Gamepads;
use crate::app::platform::NativeWindow;
use crate::app::session::Session;
use crate::app::translate::Translator;
use crate::app::{App, Settings, replay_controls};
use crate::assets::Pixels;
use crate::audio::Audio;
use crate::error::{Error, Result};
use crate::game::host::{FrameTimes, Graphics, Host};
use crate::geom::UVec2;
use crate::input::InputEvent;
use crate::paint::ShaderUse;
use crate::render::Frame;
use crate::render::gl::Gpu;
use crate::time::{Duration, period};

pub(super) struct Game {
    pub session: Session,
    #[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
    screen_reader: super::screen_reader::ScreenReader,
    native: Rc<RefCell<NativeWindow>>,
    control: WindowControl,
    settings: Settings,
    translator: Translator,
    gamepads: Gamepads,
    clock: Clock,
    pacer: Pacer,
    last_frame: Instant,
    /// When the next frame is due.
    pub next_frame: Instant,
    frames: u64,
    is_hidden: bool,
    is_minimized: bool,
    must_draw: bool,
}

impl Game {
    /// `note_driver` is told the graphics driver's name before any of the game's code runs.
    pub fn open(
        mut app: App,
        event_loop: &ActiveEventLoop,
        note_driver: impl FnOnce(&str),
    ) -> Result<Self> {
        let settings = app.settings.clone();
        app.window.mode.size = settings.window_size();
        let (control, mut native) = WindowControl::open(event_loop, &app.window, settings.size)?;
        note_driver(native.gpu().map_or("", |gpu| &gpu.driver));
        let mut translator = Translator::default();
        native.read_layout(&mut translator.labels);
        native.resize();
        let (size, scale_factor) = native.measure();
        let refresh = refresh_of(native.window());
        #[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
        let screen_reader = super::screen_reader::ScreenReader::new(event_loop, native.window());
        let native = Rc::new(RefCell::new(native));
        let host = Host {
            clipboard: NativeWindow::clipboard(),
            graphics: Some(native.clone()),
            seed: NativeWindow::seed(),
            key_labels: translator.labels.clone(),
            languages: sys_locale::get_locales().collect(),
            audio: Audio::on_device(),
            loads_in_real_time: true,
            ..Host::default()
        };
        let session = Session::start(app, host, size, scale_factor)?;
        let now = Instant::now();
        let mut game = Self {
            session,
            #[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
            screen_reader,
            native,
            control,
            settings,
            translator,
            gamepads: Gamepads::new(),
            clock: Clock::default(),
            pacer: Pacer::new(refresh, now),
            last_frame: now,
            next_frame: now,
            frames: 0,
            is_hidden: false,
            is_minimized: false,
            must_draw: true,
        };
        game.follow_game(event_loop)?;
        game.control.show(&game.native.borrow());
        Ok(game)
    }

    pub fn window_id(&self) -> WindowId {
        self.native.borrow().window().id()
    }

    pub fn handle(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        #[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
        self.screen_reader.handle(self.native.borrow().window(), &event);
        match event {
            WindowEvent::Resized(_) => self.resized()?,
            WindowEvent::ScaleFactorChanged { scale_factor, mut inner_size_writer } => {
                let size = self.control.size_for(&self.native.borrow(), scale_factor as f32);
                if let Some(size) = size {
                    _ = inner_size_writer.request_inner_size(size);
                }
                self.resized()?;
            }
            WindowEvent::Moved(_) => self.pacer.refresh = refresh_of(self.native.borrow().window()),
            WindowEvent::Occluded(is_hidden) => {
                self.is_hidden = is_hidden;
                self.must_draw = true;
            }
            WindowEvent::CloseRequested => self.request_close(),
            WindowEvent::RedrawRequested if IS_WEB => {
                self.native.borrow().window().request_redraw();
                self.frame(event_loop)?;
            }
            WindowEvent::RedrawRequested if self.pacer.awaits_compositor => {
                self.pacer.awaits_compositor = false;
            }
            WindowEvent::RedrawRequested => self.must_draw = true,
            event => self.handle_input(event)?,
        }
        Ok(())
    }

    fn request_close(&mut self) {
        if self.session.playback().is_some() {
            self.session.runner.context.quit();
        }
        self.session.send(InputEvent::CloseRequested);
    }

    fn handle_input(&mut self, event: WindowEvent) -> Result<()> {
        // What the page has queued came first.
        self.take_native_input();
        let scale_factor = self.native.borrow().window().scale_factor() as f32;
        for event in self.translator.translate(event, self.session.viewport(), scale_factor) {
            match event {
                InputEvent::KeyDown(key) if self.session.playback().is_some() => {
                    replay_controls::press(&mut self.session, key)?;
                }
                // There is no menu to do this: see `event_loop` in the parent module.
                InputEvent::Shortcut('q') if self.translator.is_command_held() => {
                    self.request_close()
                }
                InputEvent::FocusGained => {
                    // The player may have changed the layout or the window while away.
                    self.native.borrow().read_layout(&mut self.translator.labels);
                    self.control.note_change();
                    self.session.send(event);
                }
                // A page that is being left gets no more frames, so this tick may be its last.
                InputEvent::FocusLost if IS_WEB => {
                    self.session.send(event);
                    self.session.tick()?;
                }
                event => self.session.send(event),
            }
        }
        self.session.set_key_labels(&self.translator.labels)
    }

    fn take_native_input(&mut self) {
        while let Some(event) = self.native.borrow_mut().next_input() {
            self.session.send(event);
        }
    }

    fn resized(&mut self) -> Result<()> {
        self.control.note_change();
        let (size, scale_factor) = self.native.borrow().measure();
        // Minimising makes the size zero on Windows, and the game keeps its layout.
        self.is_minimized = size.min_element() == 0;
        self.must_draw = true;
        if self.is_minimized {
            return Ok(());
        }
        self.native.borrow().resize();
        self.session.resize(size, scale_factor)
    }

    fn follow_game(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let mut native = self.native.borrow_mut();
        let has_resized = self.control.follow_game(event_loop, &mut self.session, &mut native)?;
        drop(native);
        if has_resized { self.resized() } else { Ok(()) }
    }

    /// A whole frame, phase by phase.
    pub fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        // Update: input goes in, and the ticks that are due are run. See `Runner::tick`.
        let began = Instant::now();
        self.poll_input();
        self.run_ticks(began)?;
        self.carry_out_requests(event_loop)?;
        let updated = Instant::now();

        // Prepare: what has changed is placed, and the display lists are patched. See `LayerCache::update`.
        let has_picture = self.prepare(began)?;
        let prepared = Instant::now();

        // Draw: the rows that changed are uploaded, and the draw calls are made. See `Gpu::draw`.
        let was_drawn = has_picture && self.draw()?;
        if was_drawn {
            self.session.runner.context.host.frame_times = FrameTimes {
                update: updated - began,
                prepare: prepared - updated,
                draw: prepared.elapsed(),
            };
            self.present()?;
        }

        // The next frame is due at the display's pace, or with the next tick if nothing was drawn.
        let cx = &mut self.session.runner.context;
        self.frames += 1;
        if self.settings.frames.is_some_and(|limit| self.frames >= limit) {
            cx.quit();
        }
        let until_tick = self.clock.until_next_tick();
        self.next_frame = self.pacer.end_frame(began, was_drawn, &cx.window, until_tick);
        Ok(())
    }

    fn poll_input(&mut self) {
        self.take_native_input();
        if let Some(event) = self.translator.take_hover() {
            self.session.send(event);
        }
        let has_focus = self.native.borrow().window().has_focus();
        for event in self.gamepads.poll() {
            if has_focus || !matches!(event, InputEvent::PadOf(..)) {
                self.session.send(event);
            }
        }
    }

    fn run_ticks(&mut self, now: Instant) -> Result<()> {
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        match self.clock.advance(&mut self.session, elapsed) {
            // The replay has paused itself, for whoever is looking for the cause.
            Err(error @ Error::Diverged { .. }) if self.session.playback().is_some() => {
                log::error!("{error}");
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// Passes on what the game has asked of the screen reader, the gamepads and its window.
    fn carry_out_requests(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        #[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
        self.screen_reader.update(&mut self.session);
        for rumble in self.session.runner.context.host.rumbles.drain(..) {
            self.gamepads.rumble(rumble);
        }
        self.follow_game(event_loop)?;
        self.control.follow_system(&mut self.session, &self.native.borrow())
    }

    /// Returns whether there is anything to draw, and anywhere to show it.
    fn prepare(&mut self, now: Instant) -> Result<bool> {
        self.must_draw |= self.native.borrow_mut().recover()?;
        if self.is_hidden || self.is_minimized || !self.pacer.may_draw(now) {
            return Ok(false);
        }
        let progress = self.clock.progress(&mut self.session);
        let has_changed = self.session.runner.context.prepare_frame(progress);
        Ok(has_changed || self.must_draw)
    }

    /// Returns false if the GL context has been lost.
    fn draw(&mut self) -> Result<bool> {
        let frame = &self.session.runner.context.renderer.frame;
        Ok(with_gpu(&mut self.native.borrow_mut(), |gpu| gpu.draw(frame))?.is_some())
    }

    fn present(&mut self) -> Result<()> {
        self.must_draw = false;
        let mut native = self.native.borrow_mut();
        if self.session.runner.context.window.vsync && native.is_wayland() {
            // winit holds the answer to this back until the compositor wants another frame.
            native.window().pre_present_notify();
            native.window().request_redraw();
            self.pacer.awaits_compositor = true;
        }
        native.present()
    }

    /// Writes what a game that has quit leaves behind.
    pub fn finish(&mut self) -> Result<()> {
        let cx = &mut self.session.runner.context;
        if let Some(path) = &self.settings.screenshot {
            cx.capture(1.0)?.save_png(path)?;
        }
        if cx.remembers_window
            && let Err(error) = cx.store_window()
        {
            log::warn!("the window's size was not stored: {error}");
        }
        self.session.finish()
    }
}

/// Runs GL code. It gives `None`, and no error, if the context is lost before or during that.
fn with_gpu<T>(
    native: &mut NativeWindow,
    run: impl FnOnce(&mut Gpu) -> Result<T>,
) -> Result<Option<T>> {
    match native.gpu().map(run).transpose() {
        Err(_) if native.gpu().is_none() => Ok(None),
        outcome => outcome,
    }
}

impl Graphics for NativeWindow {
    /// With no context the picture is black, so that a save with a thumbnail still succeeds.
    fn capture(&mut self, frame: &Frame, size: UVec2) -> Result<Pixels> {
        let picture =
            with_gpu(self, |gpu| gpu.draw_offscreen(frame, size).and_then(|()| gpu.read(size)))?;
        picture.map_or_else(|| Pixels::from_fn(size, |_, _| [0, 0, 0, 255]), Ok)
    }

    fn compile(&mut self, source: &Rc<str>, purpose: ShaderUse) -> Result<bool> {
        Ok(with_gpu(self, |gpu| gpu.compile(source, purpose))?.unwrap_or(true))
    }
}

fn refresh_of(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    period(millihertz.map_or(60, |rate| (rate / 1000).max(60)))
}
