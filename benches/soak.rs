//! An hour of the tower, won again and again. Fails unless the heap and GL's objects stay level.

#![allow(dead_code, unused_imports, reason = "this uses only part of the example")]

#[path = "../examples/common/mod.rs"]
mod common;
#[path = "common/heap.rs"]
mod heap;
#[path = "../examples/tower"]
mod tower {
    pub mod data;
    pub mod kit;
    pub mod play;
    pub mod rules;
    pub mod screens;
    pub mod slots;
    pub mod trial;
    pub mod view;
    pub mod windows;
}

use proscenium::prelude::*;
use tower::*;

use crate::play::{Act, Play};
use crate::rules::{Command, Route};

const HOUR: u32 = 60 * 60 * 60;
const WINDOWS: [&str; 6] = ["manual", "bag", "timeline", "save", "stats", "help"];

struct Player {
    game: Harness,
    ticks: u32,
}

impl Player {
    /// Draws four frames in each second.
    fn wait(&mut self, ticks: u32) -> Result<()> {
        (0..ticks).try_for_each(|_| {
            self.ticks += 1;
            self.game.tick()?;
            if self.ticks.is_multiple_of(15) { self.game.draw() } else { Ok(()) }
        })
    }

    /// Waits until the game takes a command or asks a question.
    fn settle(&mut self) -> Result<()> {
        self.game.context().configure_dialog(|dialog| dialog.skipping = true);
        loop {
            self.wait(1)?;
            let cx = self.game.context();
            let is_asking = cx.is_talking() && cx.focus().is_some();
            if is_asking || self.game.screen::<Play>().is_none_or(|play| play.is_idle()) {
                return self.wait(1);
            }
        }
    }

    fn win(&mut self, route: &Route) -> Result<()> {
        let difficulty = route.difficulty.clone();
        screens::go_to(self.game.context(), move |cx| Play::begin(cx, &difficulty));
        self.wait(60)?;
        for (index, (_, command)) in route.commands.iter().enumerate() {
            self.settle()?;
            if let Command::Choose(choice) = *command {
                (0..choice).try_for_each(|_| self.game.press(Key::Down))?;
                self.game.press(Key::Enter)?;
                continue;
            }
            if index % 100 == 99 {
                Act::Named(WINDOWS[index / 100 % WINDOWS.len()]).send(self.game.context())?;
                self.wait(30)?;
            }
            windows::close(self.game.context())?;
            Act::Do(command.clone()).send(self.game.context())?;
        }
        self.settle().and_then(|()| self.wait(600))?;
        self.game.screen::<Play>().map_or(Ok(()), |_| Err(Error::other("the route did not win")))
    }
}

fn main() -> Result<()> {
    let (assets, folder) = (common::assets("tower"), tempfile::tempdir().map_err(Error::other)?);
    let route: Route = assets.read("dawn/routes/best.route", |file| file.text()?.parse())?;
    let app = App::new("Soak").size(320, 240).assets(assets).saves(Saves::in_folder(folder.path()));
    let app = app.setup(|cx| kit::Kit::install(cx, "dawn".as_ref()));
    let mut player = Player { game: Harness::new(app.screen(screens::Title::open))?, ticks: 0 };

    let mut samples = Vec::with_capacity(100);
    while player.ticks < HOUR {
        player.win(&route)?;
        let (minute, bytes, objects) =
            (player.ticks / 3600, heap::in_use(), player.game.gl_objects()?);
        println!("minute {minute:>3}: {bytes} bytes of heap, {objects} GL objects");
        samples.push((bytes as f64, objects as f64));
    }
    // The first win fills the caches.
    let (early, last) = (samples[1], samples[samples.len() - 1]);
    let (heap, objects) = (last.0 / early.0, last.1 / early.1);
    println!(r#"{{"heap_growth":{heap:.3},"gl_object_growth":{objects:.3}}}"#);
    if heap <= 1.02 && objects <= 1.0 { Ok(()) } else { Err(Error::other("something leaks")) }
}
