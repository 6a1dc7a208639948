//! What a shipped game does when it fails: writes a report, and tells the player.

use std::any::Any;
use std::backtrace::Backtrace;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use super::App;
use super::recorder::{MAX_BYTES, Recorder};
use crate::error::{Error, Result};
use crate::game::Context;
use crate::text::Phrase;
use crate::ui::{Align, Button, Element, IntoElement, Label, Place, ScrollArea, Tone, Window};

const REPORT: &str = "report.txt";
const REPLAY: &str = "crash.replay";

thread_local! {
    /// Only a panic on the game's own thread is the game's end.
    static REPORTER: RefCell<Weak<Reporter>> = const { RefCell::new(Weak::new()) };
}

pub(super) enum Failure {
    Error(Error),
    Panic(Box<dyn Any + Send>),
}

impl Failure {
    pub fn describe(&self) -> String {
        match self {
            Self::Error(error) => error.to_string(),
            Self::Panic(payload) => {
                let text = payload.downcast_ref::<String>().map(String::as_str);
                text.or(payload.downcast_ref().copied()).unwrap_or("a panic").into()
            }
        }
    }
}

pub(super) struct Reporter {
    title: String,
    /// The game's data folder, if it has one.
    folder: Option<PathBuf>,
    frames: Option<u64>,
    recorder: Recorder,
    driver: RefCell<String>,
    /// The last panic's message with its place, and its backtrace. Unwinding loses both.
    last_panic: RefCell<Option<(String, String)>>,
}

impl Reporter {
    /// Starts to record the app, and to watch for panics.
    pub fn install(app: &mut App) -> Rc<Self> {
        let is_wanted = app.record.is_some();
        let recorder = if is_wanted { Recorder::default() } else { Recorder::bounded(MAX_BYTES) };
        // A replay that fails is its own report.
        app.recorder = Some(recorder.clone()).filter(|_| app.replay.is_none());
        let reporter = Rc::new(Self {
            title: app.window.title.clone(),
            folder: app.saves.path().map(Path::to_owned),
            frames: app.settings.frames,
            recorder,
            driver: RefCell::new("none was opened".into()),
            last_panic: RefCell::default(),
        });
        REPORTER.set(Rc::downgrade(&reporter));
        let earlier_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            earlier_hook(panic);
            if let Ok(Some(reporter)) = REPORTER.try_with(|it| it.borrow().upgrade()) {
                reporter.note_panic(panic.to_string());
            }
        }));
        reporter
    }

    pub fn note_driver(&self, driver: &str) {
        self.driver.replace(driver.into());
    }

    fn note_panic(&self, message: String) {
        let backtrace = Backtrace::force_capture().to_string();
        if cfg!(panic = "abort") {
            // There will be no later.
            self.write(message, &backtrace).show_without_window();
        } else {
            self.last_panic.replace(Some((message, backtrace)));
        }
    }

    pub fn report(&self, failure: &Failure) -> Notice {
        let panic = self.last_panic.take().filter(|_| matches!(failure, Failure::Panic(_)));
        let (message, backtrace) = panic.unwrap_or_else(|| (failure.describe(), String::new()));
        self.write(message, &backtrace)
    }

    fn write(&self, message: String, backtrace: &str) -> Notice {
        let replay = self.recorder.to_replay(|| None);
        let replay = replay.and_then(|replay| serde_json::to_vec(&replay).ok());
        let replay_note = match replay {
            Some(_) => format!("{REPLAY}, which `App::replay` plays"),
            None => "none; the game had not started, or its recording outgrew 64 MiB".into(),
        };
        let report = format!(
            "{}\n\n{message}\n\nSystem: {} on {}\nDriver: {}\nProscenium: {}\nReplay: {replay_note}\n\n{backtrace}",
            self.title,
            std::env::consts::OS,
            std::env::consts::ARCH,
            self.driver.borrow(),
            env!("CARGO_PKG_VERSION"),
        );
        let mut files = vec![(REPORT, report.into_bytes())];
        files.extend(replay.map(|bytes| (REPLAY, bytes)));
        let folder = store(self.folder.as_deref(), &files);
        Notice { title: self.title.clone(), message, folder, frames: self.frames }
    }
}

/// Writes a report's files into a new folder, and returns that. Only the last few are kept.
#[cfg(not(target_family = "wasm"))]
fn store(data_folder: Option<&Path>, files: &[(&str, Vec<u8>)]) -> Result<PathBuf> {
    use crate::history::{Saves, write_atomically};
    const KEPT: u64 = 5;

    let parent = match data_folder {
        Some(folder) => folder.to_owned(),
        None => Saves::usual_parent()?.join(super::desktop::program_name()),
    };
    let parent = parent.join("crashes");
    let names = crate::disk::names_in(&parent);
    let numbers: Vec<u64> = names.iter().filter_map(|name| name.to_str()?.parse().ok()).collect();
    let number = numbers.iter().max().map_or(1, |last| last.saturating_add(1));
    for old in numbers.into_iter().filter(|old| number - old >= KEPT) {
        _ = std::fs::remove_dir_all(parent.join(old.to_string()));
    }
    let folder = parent.join(number.to_string());
    for (name, bytes) in files {
        write_atomically(folder.join(name), bytes)?;
    }
    Ok(std::path::absolute(&folder).unwrap_or(folder))
}

/// A page has no folder, so it offers the files as downloads.
#[cfg(target_family = "wasm")]
fn store(_: Option<&Path>, files: &[(&str, Vec<u8>)]) -> Result<PathBuf> {
    for (name, bytes) in files {
        crate::page::offer(name, bytes);
    }
    Ok(PathBuf::new())
}

/// What the player is told.
pub(super) struct Notice {
    title: String,
    message: String,
    /// Where the report is, or why there is none.
    folder: Result<PathBuf>,
    frames: Option<u64>,
}

impl Notice {
    fn heading(&self) -> String {
        format!("{} has stopped", self.title)
    }

    fn advice(&self) -> String {
        match &self.folder {
            Ok(folder) => format!("Its makers can use the report in:\n{}", folder.display()),
            Err(error) => format!("No report could be written: {error}"),
        }
    }

    /// A window of our own, since Linux has no message box that is sure to be there.
    pub fn app(&self) -> App {
        let heading = Label::new(Phrase::plain(self.heading())).text_size(24.0).bold();
        let message = Label::new(Phrase::plain(&self.message)).text_size(16.0);
        let advice = Label::new(Phrase::plain(self.advice())).text_size(16.0).tone(Tone::Muted);
        let close = Button::new("Close").on_press(|cx| {
            cx.quit();
            Ok(())
        });
        let copy = self.folder.as_ref().ok().map(|folder| {
            let path = folder.display().to_string();
            Button::new("Copy the path").on_press(move |cx| {
                cx.set_clipboard_text(&path);
                Ok(())
            })
        });
        let content = Element::column()
            .gap(12.0)
            .child(heading.tone(Tone::Accent))
            .child(ScrollArea::new(message).height(120.0))
            .child(advice.grow())
            .child(
                Element::row()
                    .gap(8.0)
                    .justify(Align::End)
                    .child(close.named("close"))
                    .children(copy),
            );
        let open = |cx: &mut Context| {
            let window = Window::new(content).place(Place::CENTER).fill_width().fill_height();
            let window = cx.open(window.modal())?;
            cx.set_focus(cx.find_in(window, "close")?)
        };
        App::new(self.heading()).size(640, 360).frames(self.frames).screen(open)
    }

    pub fn show_without_window(&self) {
        #[cfg(not(target_family = "wasm"))]
        super::desktop::show_error(
            &self.heading(),
            &format!("{}\n\n{}", self.message, self.advice()),
        );
    }
}
