//! The host with a real window: winit's event loop, and how a game in it starts, ends or fails.

mod control;
mod game;
mod pacer;
#[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
mod screen_reader;
mod sizing;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use self::game::Game;
use super::App;
use super::crash::{Failure, Reporter};
#[cfg(not(target_family = "wasm"))]
use super::desktop::heartbeat::Heartbeat;
use super::signals::Signals;
use crate::error::{Error, Result};

/// A browser decides when a frame is due, and says so by asking for one to be drawn.
const IS_WEB: bool = cfg!(target_family = "wasm");

#[cfg(not(target_family = "wasm"))]
pub(super) fn run(app: App) -> Result<()> {
    let mut handler = Handler::new(app);
    let outcome = event_loop().and_then(|event_loop| {
        handler.heartbeat = cfg!(windows).then(|| Heartbeat::start(event_loop.create_proxy()));
        event_loop.run_app(&mut handler)
    });
    if let Err(cause) = outcome {
        handler.fail(Failure::Error(no_window(cause)), None);
    }
    match handler.failure.take() {
        None => Ok(()),
        Some(Failure::Error(error)) => Err(error),
        Some(Failure::Panic(payload)) => std::panic::resume_unwind(payload),
    }
}

#[cfg(not(target_family = "wasm"))]
fn event_loop() -> Result<EventLoop<()>, winit::error::EventLoopError> {
    let mut builder = EventLoop::builder();
    // Quit in winit's menu ends the program at once. Without the menu, Command+Q comes as a key,
    // and the game can save or ask first.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    builder.build()
}

#[cfg(not(target_family = "wasm"))]
fn no_window(cause: impl std::fmt::Display) -> Error {
    let advice = if cfg!(any(windows, target_os = "macos")) {
        "A desktop session is needed."
    } else {
        "A desktop session is needed. On Debian or Ubuntu, X11 also needs:\n    \
         sudo apt-get install libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0"
    };
    Error::Graphics(format!("cannot open a window: {cause}\n{advice}"))
}

#[cfg(target_family = "wasm")]
pub(super) fn run(app: App) -> Result<()> {
    use winit::platform::web::EventLoopExtWebSys;

    // A reporter, if there is one, adds its own hook to this.
    std::panic::set_hook(Box::new(|panic| crate::page::end(Some(panic.to_string()))));
    let handler = Handler::new(app);
    EventLoop::new().map(|event_loop| event_loop.spawn_app(handler)).map_err(Error::other)
}

struct Handler {
    /// Until the window opens.
    app: Option<App>,
    /// The game or, once that has failed, the notice which says so.
    game: Option<Game>,
    reporter: Option<Rc<Reporter>>,
    failure: Option<Failure>,
    #[cfg(not(target_family = "wasm"))]
    heartbeat: Option<Heartbeat>,
    /// Last, since dropping it may end the program.
    signals: Signals,
}

impl Handler {
    fn new(mut app: App) -> Self {
        Self {
            reporter: app.crash_reports.then(|| Reporter::install(&mut app)),
            app: Some(app),
            game: None,
            failure: None,
            #[cfg(not(target_family = "wasm"))]
            heartbeat: None,
            signals: Signals::catch(),
        }
    }

    /// Runs code that may fail or panic. With no reporter, a panic goes on its usual way.
    fn guard(&mut self, event_loop: &ActiveEventLoop, run: impl FnOnce(&mut Self) -> Result<()>) {
        let has_reporter = self.reporter.is_some();
        let outcome =
            if has_reporter { catch_unwind(AssertUnwindSafe(|| run(self))) } else { Ok(run(self)) };
        match outcome {
            Ok(Ok(())) => {}
            Ok(Err(error)) => self.fail(Failure::Error(error), Some(event_loop)),
            Err(payload) => self.fail(Failure::Panic(payload), Some(event_loop)),
        }
        if self.game.is_none() {
            event_loop.exit();
        }
    }

    fn with_game(
        &mut self,
        event_loop: &ActiveEventLoop,
        run: impl FnOnce(&mut Game) -> Result<()>,
    ) {
        if self.game.is_none() {
            return;
        }
        self.guard(event_loop, |handler| {
            let Some(game) = &mut handler.game else { return Ok(()) };
            run(game)?;
            if game.session.runner.context.has_quit {
                game.finish()?;
                handler.game = None;
            }
            Ok(())
        });
    }

    /// Ends the game. With a reporter, a notice takes its place if there is a loop to run one in.
    fn fail(&mut self, failure: Failure, event_loop: Option<&ActiveEventLoop>) {
        let reporter = self.reporter.take();
        let notice = reporter.map(|reporter| reporter.report(&failure));
        self.failure.get_or_insert(failure);
        // A game that panicked half way may do so again as it is dropped.
        let game = self.game.take();
        _ = catch_unwind(AssertUnwindSafe(|| drop(game)));

        let Some(notice) = notice.filter(|_| !IS_WEB && !self.signals.has_come()) else { return };
        if let Some(event_loop) = event_loop.filter(|it| !it.exiting()) {
            self.game = Game::open(notice.app(), event_loop, |_| {}).ok();
        }
        if self.game.is_none() {
            notice.show_without_window();
        }
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) {
        if self.signals.has_come() {
            self.with_game(event_loop, |game| game.session.close_now());
        }
        self.with_game(event_loop, |game| game.frame(event_loop));
        if let Some(game) = &self.game {
            event_loop.set_control_flow(ControlFlow::WaitUntil(game.next_frame));
        }
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(app) = self.app.take() else { return };
        self.guard(event_loop, |handler| {
            let note_driver = |driver: &str| {
                if let Some(reporter) = &handler.reporter {
                    reporter.note_driver(driver);
                }
            };
            handler.game = Some(Game::open(app, event_loop, note_driver)?);
            Ok(())
        });
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        if self.game.as_ref().is_some_and(|game| game.window_id() == id) {
            self.with_game(event_loop, |game| game.handle(event_loop, event));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        #[cfg(not(target_family = "wasm"))]
        if let Some(heartbeat) = &self.heartbeat {
            heartbeat.note_turn();
        }
        if !IS_WEB {
            self.frame(event_loop);
        }
    }

    /// A beat of the heartbeat.
    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        if self.game.as_ref().is_some_and(|game| game.next_frame <= Instant::now()) {
            self.frame(event_loop);
        }
        #[cfg(not(target_family = "wasm"))]
        if let Some(heartbeat) = &self.heartbeat {
            heartbeat.note_beat();
        }
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        // A game is still open here if the system is ending the program: Quit in the Dock of macOS,
        // say. It must go now, since its context must not outlive the display connection.
        event_loop.exit();
        self.with_game(event_loop, |game| game.session.close_now());
        #[cfg(target_family = "wasm")]
        crate::page::end(self.failure.as_ref().map(Failure::describe));
    }
}
