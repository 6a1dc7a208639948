//! The row of buttons under the board, which gives a pointer all that the keys can do.

use proscenium::prelude::*;
use proscenium::ui::Opening;

use super::words::text;
use super::{Layout, MARGIN};
use crate::kit::Kit;
use crate::play::Act;

/// Each button's icon, and the action that it shares with a key.
type Buttons = &'static [(&'static str, &'static str)];

#[derive(Default)]
pub struct Bar {
    window: Option<EntityId>,
    /// The buttons and whether the screen was tall, and the words.
    shown: ((Buttons, bool), String),
}

impl Bar {
    pub const PLAYING: Buttons = &[
        ("manual", "manual"),
        ("teleporter", "teleporter"),
        ("bag", "bag"),
        ("shop", "shops"),
        ("up", "floor_up"),
        ("turn", "turn"),
        ("undo", "undo"),
        ("redo", "redo"),
        ("timeline", "timeline"),
        ("save", "save"),
        ("load", "load"),
        ("replay", "replay"),
        ("stats", "stats"),
        ("help", "help"),
        ("menu", "menu"),
    ];
    pub const BROWSING: Buttons =
        &[("down", "floor_down"), ("up", "floor_up"), ("manual", "manual"), ("close", "back")];
    pub const WATCHING: Buttons = &[
        ("rewind", "rewind"),
        ("slower", "slower"),
        ("pause", "pause"),
        ("step", "step"),
        ("faster", "faster"),
        ("play", "take_over"),
        ("close", "stop"),
    ];

    /// Shows some buttons, after a note if there is one.
    pub fn show(&mut self, cx: &mut Context, buttons: Buttons, note: String) -> Result<()> {
        let (kit, language) = (Kit::of(cx)?, cx.strings().language().unwrap_or_default());
        let layout = Layout::of(cx);
        let old = std::mem::replace(
            &mut self.shown,
            ((buttons, layout.is_tall), format!("{language}{note}")),
        );
        match self.window {
            _ if old == self.shown => return Ok(()),
            Some(window) if old.0 == self.shown.0 && !note.is_empty() => {
                return cx
                    .widget_mut::<Label>(cx.find_in(window, "note")?)
                    .map(|label| label.set_text(note));
            }
            _ => {}
        }
        let note = (!note.is_empty()).then(|| match Label::new(note) {
            note if layout.is_tall => {
                note.text_align(TextAlign::Center).width_share(1.0).height(50.0).named("note")
            }
            note => note.width(340.0).named("note"),
        });
        let buttons = buttons
            .iter()
            .filter_map(|&(icon, action)| Some((kit.button_icon(icon)?, action)))
            .map(|(icon, action)| {
                let hint = format!(
                    r"{}  \r[gold]{}",
                    text(cx, &format!("action.{action}")),
                    crate::play::key_name(cx, action)
                );
                // A finger cannot hover for a tooltip, so on a phone each has its name under it.
                let name = layout.is_tall.then(|| {
                    Label::new(text(cx, &format!("action.{action}")))
                        .text_size(19.0)
                        .text_align(TextAlign::Center)
                        .shrink_to_fit()
                        .width(112.0)
                        .height(27.0)
                });
                let face = Element::column()
                    .align(Align::Center)
                    .child(kit.picture(icon, 32.0))
                    .children(name);
                let button = Button::new("")
                    .around(face)
                    .width(layout.button.x)
                    .height(layout.button.y)
                    .named(action);
                button.tooltip(hint).on_press(move |cx| Act::Named(action).send(cx))
            });
        let row = Element::row()
            .wrap()
            .gap(6.5)
            .align(Align::Center)
            .justify(Align::Center)
            .children(note)
            .children(buttons);
        let window = Window::new(row)
            .fill_width()
            .skin(Skin::none())
            .place(Place::BOTTOM)
            .margin(MARGIN)
            .opening(Opening::Instant);
        let window = cx.open(window)?;
        if let Some(old) = self.window.replace(window) {
            cx.remove(old);
        }
        Ok(())
    }
}
