//! Putting another game in the place of the one being played, and the questions that come first.

use proscenium::prelude::*;

use super::{Entry, close, complain, list, muted, open};
use crate::kit::Kit;
use crate::play::{Act, Play};
use crate::rules::State;
use crate::screens::go_to;
use crate::slots::{self, CONTINUE, Rerun};

/// For how long a question cannot be answered with yes, so that a double tap cannot do that.
const ARMING_SECONDS: f32 = 0.5;

/// Asks before something that cannot be undone. `no` is where the player goes back to.
pub fn confirm(
    cx: &mut Context,
    question: Phrase,
    yes: Entry,
    no: impl Fn(&mut Context) -> Result<()> + 'static,
) -> Result<()> {
    let Entry(verb, act) = yes;
    let yes =
        Button::new(verb.clone()).grow().enabled(false).named("yes").on_press(move |cx| {
            close(cx).and_then(|()| act(cx)).or_else(|error| complain(cx, &error))
        });
    let no = Button::new(Phrase::key("ui.cancel")).grow().named("first").on_press(no);
    let content = Element::column()
        .gap(14.0)
        .child(Label::new(question))
        .child(Element::row().gap(10.0).child(no).child(yes));
    let window = open(cx, verb, 560.0, content)?;
    let yes = cx.find_in(window, "yes")?;
    let arm = Tween::call(move |cx| cx.set_enabled(yes, true));
    cx.tween(Tween::wait(secs(ARMING_SECONDS)).then(arm)).owned_by(window);
    Ok(())
}

/// Loads a slot. If the tower's files have changed under it, the player chooses how.
pub fn resume(cx: &mut Context, name: String) -> Result<()> {
    let kit = Kit::of(cx)?;
    let history = cx.saves().load(&kit.slot(&name))?;
    let Rerun { is_the_same, done, all, .. } = Rerun::of(&kit, &history)?;
    if is_the_same {
        return enter(cx, history, name == CONTINUE);
    }
    let still_fits = State::new(&kit.tower, &history).is_ok();
    let slot = kit.slot(&name);
    let as_it_was = Entry::new("ui.as_it_was", move |cx| {
        enter(cx, cx.saves().load(&kit.slot(&name))?, name == CONTINUE)
    });
    let anew = Entry::new("ui.play_again", move |cx| {
        let rerun = Rerun::of(&*Kit::of(cx)?, &cx.saves().load(&slot)?)?;
        enter(cx, rerun.history, false)
    });
    let notice = Label::new(Phrase::key("ui.changed").with("done", done).with("all", all));
    let choices = list([anew].into_iter().chain(still_fits.then_some(as_it_was)));
    open(
        cx,
        Phrase::key("action.load"),
        620.0,
        Element::column().gap(12.0).child(notice).child(choices),
    )
    .map(drop)
}

fn enter(cx: &mut Context, history: History, is_continue: bool) -> Result<()> {
    leave(cx, move |cx| {
        *cx.history_mut() = history;
        if is_continue {
            slots::claim(cx);
            Play::open(cx)
        } else {
            Play::open(cx)?.in_place_of_continue(cx)
        }
    })
}

/// Goes to another game, once the last moves of this one are saved.
pub fn leave(
    cx: &mut Context,
    open: impl FnOnce(&mut Context) -> Result<Play> + 'static,
) -> Result<()> {
    let open = std::cell::Cell::new(Some(open));
    let go = move |cx: &mut Context| {
        if let Some(open) = open.take() {
            go_to(cx, open);
        }
        Ok(())
    };
    if cx.ui_scene().find(Play::MARK).is_some() {
        Act::Leave(std::rc::Rc::new(go)).send(cx)
    } else {
        go(cx)
    }
}

/// Another window or tab has played on. Whichever game the player leaves is kept.
pub fn overtaken(cx: &mut Context) -> Result<()> {
    let theirs = Entry::new("ui.load_newer", |cx| {
        let kit = Kit::of(cx)?;
        let info = slots::describe(State::new(&kit.tower, cx.history())?, "");
        slots::write(cx, &kit.slot(slots::EARLIER), cx.history(), &info)?;
        resume(cx, CONTINUE.into())
    });
    let ours = Entry::new("ui.keep_this", |cx| {
        slots::displace(cx)?;
        slots::write_continue(cx).and_then(|_| close(cx))
    });
    let content = Element::column().gap(12.0).child(Label::new(Phrase::key("ui.overtaken")));
    let content = content.child(list([theirs, ours])).child(muted(Phrase::key("ui.other_is_kept")));
    open(cx, Phrase::key("ui.continue"), 620.0, content).map(drop)
}

pub fn tell_of_kept_file(cx: &mut Context, path: Option<String>) -> Result<()> {
    path.map_or(Ok(()), |path| cx.toast(Phrase::key("ui.set_aside").with("path", path)).map(drop))
}
