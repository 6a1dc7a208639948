//! The small windows: the menu, settings, help, statistics, the teleporter and a new game.

use std::collections::BTreeMap;
use std::rc::Rc;

use proscenium::menus::{display, volume};
use proscenium::prelude::*;

use super::{
    Entry, close, complain, confirm, frame, leave, list, list_at, muted, on_turning, open, show,
};
use crate::data::Stat;
use crate::kit::{Kit, LANGUAGES, Preferences};
use crate::play::{Act, Play, key_name};
use crate::rules::{Command, State};
use crate::slots;
use crate::view::words::{about, figure, floor_name, name, phrase, text};
use crate::view::{Layout, MARGIN};

/// An entry that closes the window and asks the game for an action.
fn action(key: &str, action: &'static str) -> Entry {
    Entry::new(key, move |cx| close(cx).and_then(|()| Act::Named(action).send(cx)))
}

pub fn menu(cx: &mut Context) -> Result<()> {
    let entries = [
        Entry::new("ui.resume", close),
        Entry::new("ui.settings", settings),
        Entry::new("action.help", help),
        Entry::new("action.restart", difficulties),
        action("ui.title", "title"),
        action("ui.quit", "quit"),
    ];
    open(cx, Phrase::key("action.menu"), 340.0, list(entries))?;
    on_turning(cx, menu)
}

pub fn defeat(cx: &mut Context, words: &str) -> Result<()> {
    Kit::of(cx)?.play(cx, "lose");
    let entries =
        [action("ui.go_back", "undo"), action("action.load", "load"), action("ui.title", "title")];
    let content = Element::column().gap(10.0).child(Label::new(phrase(words))).child(list(entries));
    open(cx, Phrase::key("ui.game_over"), 460.0, content).map(drop)
}

pub fn difficulties(cx: &mut Context) -> Result<()> {
    let kit = Kit::of(cx)?;
    let choice = |id: String, title: Phrase, about: Phrase, is_first: bool| {
        let lines = Element::column()
            .width_share(1.0)
            .padding(8.0)
            .child(Label::new(title).bold())
            .child(muted(about));
        Button::new("")
            .around(lines)
            .named(if is_first { "first" } else { "" })
            .on_press(move |cx| begin(cx, id.clone()))
    };
    let ids = kit.tower.rules.difficulties.iter().map(|it| &it.id).enumerate();
    let mut choices: Vec<_> = ids
        .map(|(index, id)| {
            choice(id.clone(), name(cx, id).into(), about(cx, id).into(), index == 0)
        })
        .collect();
    choices.extend(
        choices
            .is_empty()
            .then(|| choice(String::new(), Phrase::key("ui.new_game"), Phrase::key("title"), true)),
    );
    let warning = slots::exists(cx, slots::CONTINUE).then(|| muted(Phrase::key("ui.replaces")));
    open(
        cx,
        Phrase::key("ui.new_game"),
        560.0,
        Element::column().gap(8.0).children(choices).children(warning),
    )?;
    on_turning(cx, difficulties)
}

fn begin(cx: &mut Context, difficulty: String) -> Result<()> {
    let begin = move |cx: &mut Context| {
        let difficulty = difficulty.clone();
        leave(cx, move |cx| Play::begin(cx, &difficulty))
    };
    if !slots::exists(cx, slots::CONTINUE) {
        return begin(cx);
    }
    confirm(cx, Phrase::key("ui.replaces"), Entry::new("action.restart", begin), difficulties)
}

/// It covers the hero's figures, and leaves the board to show each floor that the cursor is on.
pub fn teleporter(cx: &mut Context) -> Result<()> {
    let kit = Kit::of(cx)?;
    let state = State::new(&kit.tower, cx.history())?;
    let floors: Vec<_> =
        state.visited()?.into_iter().rev().filter(|floor| floor.settings.teleport).collect();
    let (indices, home): (Vec<_>, _) =
        (floors.iter().map(|floor| floor.index).collect(), state.floor.index);
    let entries = floors.iter().map(|floor| {
        let (line, id) = (
            format!(r"\r[gold]{}\r  \c[18]{}", floor.index + 1, floor_name(cx, &floor.id)),
            floor.id.clone(),
        );
        Entry(
            line.into(),
            Rc::new(move |cx| close(cx).and_then(|()| Act::Do(Command::Fly(id.clone())).send(cx))),
        )
    });
    // On a tall screen the panel is too low for a list, and the board gives some room up.
    let panel = Layout::of(cx).panel.max(vec2(0.0, 5.2 * Layout::of(cx).touch_size));
    let heading = 90.0 + Layout::of(cx).touch_size / 2.0;
    let content = list_at(entries, indices.iter().position(|&index| index == home).unwrap_or(0))
        .height(panel.y - heading);
    let window = frame(cx, Phrase::key("action.teleporter"), content)?
        .width(panel.x)
        .height(panel.y)
        .margin(MARGIN);
    let window = show(cx, window.place(Place::TOP_LEFT).backdrop(Color::TRANSPARENT))?;
    cx.listen_at(window, move |cx, event: &mut Message<UiEvent>| match **event {
        UiEvent::Highlighted(row) => Act::Browse(indices[row]).send(cx),
        UiEvent::Closing => Act::Browse(home).send(cx),
        _ => Ok(()),
    });
    on_turning(cx, teleporter)
}

pub fn settings(cx: &mut Context) -> Result<()> {
    let language = Element::row().child(Label::new(Phrase::key("ui.language")).width_share(0.4));
    let kit = Kit::of(cx)?;
    let button = |code: &str| {
        let is_chosen = cx.strings().language() == Some(code);
        let name =
            LANGUAGES.iter().find(|(known, _)| *known == code).map_or(code, |(_, name)| name);
        let button = Button::new(name).selected(is_chosen).grow().named(if is_chosen {
            "first"
        } else {
            ""
        });
        let code = code.to_owned();
        button.on_press(move |cx| {
            cx.strings_mut()
                .set_language(&code)
                .and_then(|()| settings(cx))
                .and_then(|()| store(cx))
        })
    };
    let languages: Vec<_> = kit.languages().into_iter().map(button).collect();
    let volumes = ["music", "effects"].map(|group| volume(cx, group));
    let switch = |key: &str, is_on: bool, set: fn(&mut Preferences, bool)| {
        Checkbox::new(Phrase::key(key), is_on).on_event(move |cx, event| match **event {
            UiEvent::Toggled(is_on) => cx.with_state(|preferences| set(preferences, is_on)),
            _ => Ok(()),
        })
    };
    let Preferences { overlay, instant_move } = *cx.state()?;
    let content = Element::column()
        .gap(12.0)
        .child(language.child(Element::row().gap(8.0).grow().children(languages)))
        .children(volumes)
        .child(switch("ui.overlay", overlay, |it, is_on| it.overlay = is_on))
        .child(switch("ui.instant_move", instant_move, |it, is_on| it.instant_move = is_on))
        .child(display(cx))
        // Each widget has made its change by the time that its event gets here.
        .on_event(|cx, event| match **event {
            UiEvent::Slid(_) | UiEvent::Toggled(_) => store(cx),
            _ => Ok(()),
        });
    open(cx, Phrase::key("ui.settings"), 500.0, content)?;
    on_turning(cx, settings)
}

fn store(cx: &mut Context) -> Result<()> {
    Act::Named("refresh").send(cx)?;
    let stored = cx
        .store_preferences()
        .and_then(|()| cx.saves().set_setting("tower", cx.state::<Preferences>()?));
    stored.or_else(|error| complain(cx, &error))
}

pub fn help(cx: &mut Context) -> Result<()> {
    let actions = "turn take manual teleporter floor_up floor_down bag equipment pickaxe bomb mirror_wings tools shops \
        undo redo timeline save load replay stats restart";
    let keys = actions.split_whitespace().map(|action| {
        let key = Label::new(Phrase::plain(key_name(cx, action)))
            .tone(Tone::Accent)
            .text_size(17.0)
            .width(110.0);
        Element::row()
            .child(key)
            .child(Label::new(Phrase::key(format!("action.{action}"))).text_size(17.0))
    });
    let more = ["slower", "faster", "step", "rewind", "take_over"].into_iter();
    let more =
        more.fold(Phrase::key("help.more"), |more, action| more.with(action, key_name(cx, action)));
    let content = Element::column()
        .gap(10.0)
        .children(
            ["help.goal", "help.figures", "help.pointer"]
                .map(|key| Label::new(Phrase::key(key)).text_size(18.0)),
        )
        .child(Element::grid(if Layout::of(cx).is_tall { 2 } else { 3 }).gap(3.0).children(keys))
        .child(muted(more));
    open(cx, Phrase::key("action.help"), 900.0, content)?;
    on_turning(cx, help)
}

/// What the hero has done, and what is left on the floors that he has seen.
pub fn statistics(cx: &mut Context) -> Result<()> {
    let kit = Kit::of(cx)?;
    let state @ State { hero, tower, .. } = State::new(&kit.tower, cx.history())?;
    let (floors, mut monsters, mut left) = (state.visited()?, 0, BTreeMap::<&str, i64>::new());
    for floor in &floors {
        for (_, id) in state.of(floor)?.things() {
            monsters += i64::from(tower.monsters.contains_key(id));
            let Some(item) = tower.items.get(id) else { continue };
            let ratio = if item.scales { floor.settings.ratio } else { 1 };
            let gains = item
                .gives
                .iter()
                .map(|(name, amount)| (name.as_str(), amount.saturating_mul(ratio)));
            for (name, amount) in gains.chain(item.gives.is_empty().then_some((id, 1))) {
                left.entry(name)
                    .and_modify(|sum| *sum = sum.saturating_add(amount))
                    .or_insert(amount);
            }
        }
    }
    let facts = [
        ("floors", floors.len() as i64),
        ("steps", hero.steps),
        ("kills", hero.kills),
        ("damage", hero.damage_taken),
        ("hatred", hero.hatred),
        ("monsters", monsters),
    ];
    let facts = facts.map(|(key, value)| {
        Element::row()
            .child(muted(text(cx, &format!("tally.{key}"))).grow())
            .child(Label::new(figure(value)).bold())
    });
    let mut left: Vec<_> = left.into_iter().collect();
    left.sort_by_key(|(id, _)| Stat::named(id).map_or(usize::MAX, |stat| stat as usize));
    let left = left.into_iter().map(|(id, amount)| {
        Element::row()
            .gap(6.0)
            .align(Align::Center)
            .child(kit.picture(id, 32.0))
            .child(Label::new(figure(amount)))
            .tooltip(name(cx, id))
    });
    let content = Element::column()
        .gap(6.0)
        .children(facts)
        .child(Label::new(Phrase::key("tally.left")).tone(Tone::Accent));
    open(
        cx,
        Phrase::key("action.stats"),
        560.0,
        content.child(Element::grid(4).gap(6.0).children(left)),
    )?;
    on_turning(cx, statistics)
}
