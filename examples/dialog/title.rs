//! The title, and the endings that have been found.

use std::collections::BTreeSet;

use proscenium::game::Loading;
use proscenium::prelude::*;

use crate::novel::{self, Programme};
use crate::room::Room;
use crate::toolbar::{ACTIONS, SLOTS};

const ENDINGS: usize = 3;

pub fn open(cx: &mut Context) -> Result<()> {
    Room::build(cx)?.before_the_story(cx)?;
    let name = Label::new(Phrase::key("title.name")).text_size(40.0).bold().tone(Tone::Accent);
    let found = Phrase::key("title.endings").with("found", endings(cx).len()).with("all", ENDINGS);
    let labels =
        [name, Label::new(found).tone(Tone::Muted)].map(|it| it.text_align(TextAlign::Center));
    cx.open(Window::new(Element::column().children(labels)).place(Place::BOTTOM_LEFT))?;
    cx.spawn(run_menu);
    Ok(())
}

async fn run_menu(cx: &Script) -> Result<()> {
    if cx.get_state::<Loading>().is_err() {
        let sounds = cx.load_in_background(["sounds"]);
        cx.show_loading(&sounds).await?;
        // They stay loaded for as long as this is kept.
        cx.set_state(sounds);
    }
    cx.play_music(&cx.load("sounds/music.ogg").await?, secs(2.0));

    let mut cursor = 0;
    loop {
        let last = cx.with(|cx| cx.last_slot());
        let entry = |name: &str| MenuEntry::new(Phrase::key(format!("title.{name}")));
        let entries = [
            entry("new"),
            entry("continue").enabled(last.is_some()),
            entry("load"),
            entry("options"),
            entry("quit"),
        ];
        let mut menu = Menu::new(entries).centered().wrap();
        menu.set_cursor(cursor);
        let Some(choice) = cx.choose(menu, Place::BOTTOM_RIGHT).await? else { continue };
        cursor = choice;
        // A restore cancels this script, so what follows one is done before the next `await`.
        match (choice, last) {
            (0, _) => return cx.with(new_game),
            (1, Some(slot)) => match cx.with(move |cx| cx.saves().load(&slot)) {
                Ok(history) => return cx.restore(history).and_then(|_| cx.with(enter_loaded)),
                Err(error) => _ = cx.toast(Phrase::plain(error))?,
            },
            (2, _) => cx.show_load(SLOTS, enter_loaded).await?,
            (3, _) => cx.show_options(ACTIONS).await?,
            _ => {
                cx.quit();
                return Ok(());
            }
        }
    }
}

fn new_game(cx: &mut Context) -> Result<()> {
    let seed = cx.random().bits();
    cx.restore(History::new(seed))?;
    cx.transition(Transition::Dissolve, secs(0.6));
    cx.replace(|cx| novel::begin(cx, Programme::TeaHouse));
    Ok(())
}

fn enter_loaded(cx: &mut Context) -> Result<()> {
    cx.transition(Transition::Dissolve, secs(0.6));
    cx.replace(|cx| novel::open(cx, Programme::TeaHouse));
    Ok(())
}

/// They are among the settings, so that they outlast every game.
pub fn endings(cx: &Context) -> BTreeSet<String> {
    cx.saves().setting("endings").ok().flatten().unwrap_or_default()
}

pub fn note_ending(cx: &Context, name: &str) {
    let mut found = endings(cx);
    found.insert(name.into());
    if let Err(error) = cx.saves().set_setting("endings", found) {
        log::warn!("{error}");
    }
}
