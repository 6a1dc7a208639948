//! Saves and routes as files, to keep or to send to someone.

use std::path::Path;

use proscenium::history::write_atomically;
use proscenium::prelude::*;

use super::{complain, leave, open, saves};
use crate::kit::Kit;
use crate::play::Play;
use crate::rules::{Route, State};
use crate::slots::describe;

pub const IS_WEB: bool = cfg!(target_family = "wasm");

/// Writes the game as it is now, and its route, beside the saves or as downloads.
pub fn export(cx: &mut Context, note: &str) -> Result<()> {
    let kit = Kit::of(cx)?;
    let state = State::new(&kit.tower, cx.history())?;
    let name = kit.slot(format!("{}-{}.save", state.hero.floor, state.hero.commands));
    let file = cx.saves().path().unwrap_or(Path::new("")).join("exported").join(name);
    // This takes no room among the slots, so it works when those have none left.
    let scratch = Saves::in_memory();
    scratch.save("export", cx.history(), &describe(state, note))?;
    scratch.export("export", &file)?;
    write_atomically(file.with_extension("route"), state.route()?.to_string())?;
    if IS_WEB {
        return cx.toast(Phrase::key("ui.saved")).map(drop);
    }
    cx.set_clipboard_text(file.display().to_string());
    let notice = Label::new(Phrase::key("ui.exported").with("path", file.display()));
    open(cx, Phrase::key("ui.export"), 820.0, notice).map(drop)
}

/// Imports the file at a path, or with none asks for one. A save fills a slot, and a route is watched.
pub fn import(cx: &mut Context, path: &str) -> Result<()> {
    let path = path.trim_matches('"');
    if Route::is_named(path) {
        return watch(cx, Route::read(Path::new(path))?);
    } else if !path.is_empty() {
        return saves::fill_free_slot(cx, |saves, slot| saves.import(path, slot));
    }
    let ask = async |cx: &Script| {
        let Some(file) = cx.pick_file(&["save", "route"]).await? else { return Ok(()) };
        let take_in = move |cx: &mut Context| {
            if !Route::is_named(file.name()) {
                return saves::fill_free_slot(cx, |saves, slot| saves.import_picked(&file, slot));
            }
            let assets = Assets::new().embed(file.name(), file.bytes()?);
            watch(cx, assets.read(file.name(), |file| file.text()?.parse())?)
        };
        cx.with(move |cx| take_in(cx).or_else(|error| complain(cx, &error)))
    };
    cx.spawn(ask).in_background();
    Ok(())
}

fn watch(cx: &mut Context, route: Route) -> Result<()> {
    route.check(&Kit::of(cx)?.tower)?;
    leave(cx, move |cx| Play::watch(cx, &route))
}
