//! What a step back costs late in a story, and what a line adds to a save.
//!
//! For the second, name a story with `STORY=FILE.ink.json`; the dialog example's is used otherwise.

#[path = "common/timing.rs"]
mod timing;

use std::path::{Path, PathBuf};

use proscenium::prelude::*;
use proscenium::story::Story;

use self::timing::{median_of, seconds};

fn start(story: &Path, saves: Saves) -> Result<Harness> {
    let story = Story::new(story).bind("reach_ending", |_, _| Ok(None));
    Harness::new(App::new("Bench").size(640, 360).saves(saves).screen(|cx| {
        cx.add_script("story", async move |cx| {
            cx.play_story(&story).await?;
            // The example's story is played in two parts.
            cx.play_knot(&story, "tea").await.or(Ok(()))
        });
        cx.start_script("story")
    }))
}

fn last_line(cx: &Context) -> Option<proscenium::history::CheckpointId> {
    cx.history().current().map(|checkpoint| checkpoint.id())
}

/// Goes on by one line, with a choice by chance. Returns false at the end.
fn go_on(game: &mut Harness) -> Result<bool> {
    let line = last_line(game.context());
    while last_line(game.context()) == line {
        game.press(if fastrand::bool() { Key::Down } else { Key::Enter })?;
    }
    Ok(game.context().current_script().is_some())
}

fn step_back_growth(folder: &Path) -> Result<f64> {
    let play = |lines: u32| -> Result<Harness> {
        let mut game = start(&folder.join("benches/story.ink.json"), Saves::in_memory())?;
        (0..lines).try_for_each(|_| go_on(&mut game).map(drop))?;
        Ok(game)
    };
    let mut games = [play(100)?, play(10_000)?];
    let back = |game: &mut Harness| {
        let time = seconds(|| (0..10).try_for_each(|_| game.press(Key::Backspace)))?;
        assert!(game.context().can_step_forward());
        (0..10).try_for_each(|_| game.press(Key::PageDown)).map(|()| time / 10.0)
    };
    let [early, late] = median_of(101, || Ok([back(&mut games[0])?, back(&mut games[1])?]))?;
    println!(
        "a step back: {:.0} µs after 100 lines, {:.0} µs after 10,000",
        early * 1e6,
        late * 1e6
    );
    Ok(late / early)
}

/// The most over 20 routes, each as a whole save divided by its lines.
fn bytes_a_line(story: &Path) -> Result<u64> {
    let mut worst = 0;
    for _ in 0..20 {
        let folder = tempfile::tempdir().map_err(Error::other)?;
        let mut game = start(story, Saves::in_folder(folder.path()))?;
        let mut lines = 1;
        while go_on(&mut game)? {
            lines += 1;
        }
        let cx = game.context();
        cx.saves().save("end", cx.history(), &SaveInfo::new(""))?;
        worst = worst
            .max(folder.path().join("end.save").metadata().map_err(Error::other)?.len() / lines);
    }
    Ok(worst)
}

fn main() -> Result<()> {
    fastrand::seed(1);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let story =
        std::env::var_os("STORY").map_or(folder.join("assets/dialog/tea.ink.json"), PathBuf::from);
    let (growth, bytes) = (step_back_growth(folder)?, bytes_a_line(&story)?);
    println!(r#"{{"step_back_growth":{growth:.2},"bytes_a_line":{bytes}}}"#);
    Ok(())
}
