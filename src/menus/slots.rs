//! The windows that save and load.

use std::rc::Rc;

use chrono::{DateTime, Local};

use super::{complain, confirm, frame, text};
use crate::assets::{Image, Pixels, Sampling};
use crate::error::{Error, Result};
use crate::game::{Context, Script, Task};
use crate::history::SaveInfo;
use crate::scene::EntityId;
use crate::text::Phrase;
use crate::ui::{Button, Element, IntoElement, Label, Picture, Tone, UiEvent};

const LAST_SLOT: &str = "last_save_slot";

/// The slots that a window of saves offers. A number converts into that many, named from `1` up.
///
/// ```
/// # use proscenium::prelude::*;
/// use proscenium::menus::Slots;
///
/// fn open_save_menu(cx: &mut Context) -> Result<Task> {
///     let slots = Slots::named(["Red", "Green", "Blue"]);
///     cx.show_save(slots, SaveInfo::new("In the forest"))
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Slots(Vec<String>);

impl Slots {
    /// Slots of any names.
    pub fn named(names: impl IntoIterator<Item: Into<String>>) -> Self {
        Self(names.into_iter().map(Into::into).collect())
    }
}

impl From<u8> for Slots {
    fn from(count: u8) -> Self {
        Self::named((1..=count).map(|number| number.to_string()))
    }
}

/// In the player's time zone, and in a form that needs no translation.
fn date_of(info: &SaveInfo) -> String {
    let time =
        DateTime::from_timestamp(info.saved_at().as_secs().try_into().unwrap_or_default(), 0);
    time.unwrap_or_default().with_timezone(&Local).format("%Y-%m-%d %H:%M").to_string()
}

fn thumbnail(cx: &Context, info: Option<&SaveInfo>) -> Element {
    let size = cx.theme().text.size * crate::geom::vec2(5.4, 3.0);
    let image = info.and_then(SaveInfo::thumbnail).and_then(|pixels| Image::new(pixels).ok());
    let picture = image.map(|image| {
        let scale = (size / image.size()).min_element();
        Picture::new(image.with_sampling(Sampling::Linear)).scale(scale)
    });
    let centred = Element::row().justify(crate::ui::Align::Center).children(picture);
    centred.width(size.x).height(size.y)
}

fn describe(cx: &Context, slot: &str) -> Element {
    let info = cx.saves().exists(slot).then(|| cx.saves().info(slot));
    let sound = info.as_ref().and_then(|info| info.as_ref().ok());
    let title = match &info {
        None => Label::new(text("empty")).tone(Tone::Muted),
        Some(Err(_)) => Label::new(text("damaged")).tone(Tone::Accent),
        Some(Ok(info)) => Label::new(Phrase::plain(info.title())).bold(),
    };
    let small = |text: Phrase, tone| {
        Label::new(text).tone(tone).text_size(cx.theme().text.size / cx.theme().text_scale() * 0.8)
    };
    let is_last = sound.is_some() && cx.last_slot().as_deref() == Some(slot);
    let details = Element::row()
        .gap(cx.theme().inset())
        .children(sound.map(|info| small(Phrase::plain(date_of(info)), Tone::Muted)))
        .children(is_last.then(|| small(text("last_used"), Tone::Accent)));
    let words = Element::column().child(title.lines(1).shrink_to_fit()).child(details);
    let number =
        Label::new(Phrase::plain(slot)).tone(Tone::Muted).margin((cx.theme().inset() / 2.0, 0.0));
    Element::row()
        .gap(cx.theme().inset())
        .child(number)
        .child(words.grow())
        .child(thumbnail(cx, sound))
}

/// A button for each slot, with its title, date and thumbnail, or saying that it is empty or damaged.
/// Each is named `slot NAME`, and calls `chosen` with the slot's name.
pub fn slot_list(
    cx: &Context,
    slots: &Slots,
    chosen: impl Fn(&mut Context, &str) -> Result<()> + 'static,
) -> Element {
    let chosen = Rc::new(chosen);
    let button = |slot: &String| {
        let (chosen, name) = (chosen.clone(), slot.clone());
        let button = Button::new("").around(describe(cx, slot)).named(format!("slot {slot}"));
        button.on_press(move |cx| chosen(cx, &name))
    };
    Element::column().gap(cx.theme().inset() / 2.0).children(slots.0.iter().map(button))
}

/// The window that a slot was chosen in, to close once that has worked, and the task of its closing.
struct SlotWindow(EntityId, Task);

impl Context {
    /// The slot that the player last saved to or loaded through these windows, for "Continue".
    pub fn last_slot(&self) -> Option<String> {
        self.saves().setting(LAST_SLOT).ok().flatten()
    }

    /// Opens a window that saves to the slot that the player chooses, and asks before it
    /// replaces a save. If `info` has no thumbnail, it gets one of the world, without the windows.
    ///
    /// While an ordinary script is half done, and does not await this window or a screen, the player is
    /// told that the game cannot be saved now, and the log names the script.
    ///
    /// The task finishes when the window closes.
    #[track_caller]
    pub fn show_save(&mut self, slots: impl Into<Slots>, mut info: SaveInfo) -> Result<Task> {
        if info.thumbnail().is_none() {
            let picture = self.picture_of_world();
            // A game with no OpenGL saves all the same.
            info = picture.and_then(|it| info.clone().with_thumbnail(&it)).unwrap_or(info);
        }
        let list = slot_list(self, &slots.into(), move |cx, slot| {
            let (name, info) = (slot.to_owned(), info.clone());
            let save = move |cx: &mut Self| cx.save_to_chosen(&name, &info);
            match cx.saves().exists(slot).then(|| cx.saves().info(slot)) {
                None => save(cx),
                Some(Ok(_)) => confirm(cx, text("overwrite"), save).map(drop),
                Some(Err(_)) => {
                    let slot = slot.to_owned();
                    let replace = move |cx: &mut Self| match cx.saves().set_aside(&slot) {
                        Ok(_) => save(cx),
                        Err(error) => complain(cx, error),
                    };
                    confirm(cx, text("overwrite_damaged"), replace).map(drop)
                }
            }
        });
        self.open_slots("save", list).map(|(_, closed)| closed)
    }

    /// Opens a window that [restores](Self::restore) the save that the player chooses, and then calls
    /// `loaded`: from a title, that opens the game's screen.
    ///
    /// The task finishes if the player goes back. A load cancels it, as it does all scripts.
    #[track_caller]
    pub fn show_load(
        &mut self,
        slots: impl Into<Slots>,
        loaded: impl Fn(&mut Self) -> Result<()> + 'static,
    ) -> Result<Task> {
        let slots = slots.into();
        let list = slot_list(self, &slots, move |cx, slot| match cx.saves().load(slot) {
            Ok(history) => {
                cx.restore(history)?;
                cx.close_slots()?;
                cx.saves().set_setting(LAST_SLOT, slot).or_else(|error| complain(cx, error))?;
                loaded(cx)
            }
            Err(error) => complain(cx, error),
        });
        let (window, closed) = self.open_slots("load", list)?;
        for slot in slots.0.iter().filter(|slot| !self.saves().exists(slot)).collect::<Vec<_>>() {
            self.set_enabled(self.find_in(window, &format!("slot {slot}"))?, false)?;
        }
        Ok(closed)
    }

    fn picture_of_world(&mut self) -> Result<Pixels> {
        let show_windows = |cx: &mut Self, is_shown| {
            let ui = cx.stage().ui_view();
            cx.stage_mut()
                .view_mut(ui)
                .is_ok_and(|view| std::mem::replace(&mut view.visible, is_shown))
        };
        let mut were_shown = std::collections::VecDeque::new();
        self.on_each_screen(|cx| were_shown.push_back(show_windows(cx, false)));
        let picture = self.screenshot();
        self.on_each_screen(|cx| _ = show_windows(cx, were_shown.pop_front().unwrap_or(true)));
        picture
    }

    #[track_caller]
    fn open_slots(&mut self, title: &str, list: Element) -> Result<(EntityId, Task)> {
        let window = self.open(frame(self, text(title), list))?;
        let closed = self.closed(window);
        self.set_local(SlotWindow(window, closed.clone()));
        let last =
            self.last_slot().and_then(|slot| self.find_in(window, &format!("slot {slot}")).ok());
        last.map_or(Ok(()), |last| self.set_focus(last))?;
        Ok((window, closed))
    }

    fn close_slots(&mut self) -> Result<()> {
        let Some(&SlotWindow(window, _)) = self.local() else { return Ok(()) };
        self.send_to(window, UiEvent::Cancelled).map(drop)
    }

    /// At once, since a player who sees the window close takes the game for saved.
    fn save_to_chosen(&mut self, slot: &str, info: &SaveInfo) -> Result<()> {
        let Some(SlotWindow(_, closed)) = self.local() else { return Ok(()) };
        match self.save_from_menu(slot, info, &closed.clone()) {
            Ok(()) => {
                self.saves().set_setting(LAST_SLOT, slot).or_else(|error| complain(self, error))?;
                self.toast(text("saved"))?;
                self.close_slots()
            }
            Err(error @ Error::Task { .. }) => {
                log::warn!("{error}");
                self.toast(text("busy")).map(drop)
            }
            Err(error) => complain(self, error),
        }
    }
}

impl Script {
    /// See [`Context::show_save`].
    pub async fn show_save(&self, slots: impl Into<Slots>, info: SaveInfo) -> Result<()> {
        let slots = slots.into();
        let closed = self.context().show_save(slots, info)?;
        closed.await
    }

    /// See [`Context::show_load`].
    pub async fn show_load(
        &self,
        slots: impl Into<Slots>,
        loaded: impl Fn(&mut Context) -> Result<()> + 'static,
    ) -> Result<()> {
        let slots = slots.into();
        let closed = self.context().show_load(slots, loaded)?;
        closed.await
    }
}
