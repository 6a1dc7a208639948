//! A keyboard on the screen, for filling in a text field with a gamepad.

use std::cell::Cell;

use unicode_segmentation::UnicodeSegmentation;

use super::{
    Button, Element, IntoElement, Label, Menu, Place, TextField, Tone, UiEvent, WidgetInput, Window,
};
use crate::Result;
use crate::game::Context;
use crate::input::Key;
use crate::scene::EntityId;
use crate::text::Phrase;

const COLUMNS: usize = 10;
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz'-.!1234567890";

impl Context {
    /// `field` is any widget that takes text.
    pub(super) fn open_keyboard(&mut self, field: EntityId) -> Result<()> {
        let letters = self.strings().get("menus.letters").unwrap_or(LETTERS);
        let letters: Vec<String> = letters.graphemes(true).map(Into::into).collect();
        // A name most likely starts with a capital.
        let is_shifted = Cell::new(self.text_of(field).is_empty());
        let button = |name: &str, usual: &str| {
            Button::new(Phrase::key(format!("menus.{name}")).or(usual)).named(name)
        };
        let buttons =
            [("shift", "Shift"), ("space", "Space"), ("delete", "Delete"), ("done", "Done")];
        let content = Element::column()
            .gap(8.0)
            .child(
                Label::new(self.echo_of(field))
                    .tone(Tone::Accent)
                    .lines(1)
                    .shrink_to_fit()
                    .named("echo"),
            )
            .child(
                Menu::new(keys(&letters, is_shifted.get()))
                    .columns(COLUMNS)
                    .centered()
                    .unmirrored()
                    .named("keys"),
            )
            .child(
                Element::grid(4)
                    .gap(6.0)
                    .children(buttons.map(|(name, usual)| button(name, usual))),
            );
        let window = Window::new(content).modal().cancellable().place(Place::BOTTOM);
        let window = self.open(window)?;

        let hear = move |cx: &mut Self, event: &mut crate::game::Message<UiEvent>| {
            let name = event.target().and_then(|id| cx.entity(id).ok()?.name());
            let input = match (&**event, name) {
                (&UiEvent::Chosen(index), _) if is_shifted.take() => {
                    Some(WidgetInput::Text(letters[index].to_uppercase()))
                }
                (&UiEvent::Chosen(index), _) => Some(WidgetInput::Text(letters[index].clone())),
                (UiEvent::Pressed, Some("space")) => Some(WidgetInput::Text(" ".into())),
                (UiEvent::Pressed, Some("delete")) => Some(WidgetInput::Key(Key::Backspace, false)),
                (UiEvent::Pressed, Some("done")) => {
                    cx.close(window)?;
                    return cx.offer(field, &|_| WidgetInput::Key(Key::Enter, false)).map(drop);
                }
                (UiEvent::Pressed, _) => {
                    is_shifted.set(!is_shifted.get());
                    None
                }
                _ => return Ok(()),
            };
            // The game's own listeners must not take a letter for an entry of their menus.
            event.consume();
            if let Some(input) = input {
                cx.offer(field, &|_| input.clone())?;
            }
            let echo = cx.echo_of(field);
            cx.widget_mut::<Label>(cx.find_in(window, "echo")?)?.set_text(echo);
            cx.widget_mut::<Menu>(cx.find_in(window, "keys")?)?
                .set_entries(keys(&letters, is_shifted.get()));
            Ok(())
        };
        self.detached(|cx| cx.listen_at(window, hear));
        Ok(())
    }

    fn text_of(&self, field: EntityId) -> &str {
        self.widget::<TextField>(field).map_or("", TextField::text)
    }

    /// The field itself may lie under the keyboard.
    fn echo_of(&self, field: EntityId) -> Phrase {
        Phrase::plain(format_args!("{}_", self.text_of(field)))
    }
}

fn keys(letters: &[String], is_shifted: bool) -> impl Iterator<Item = Phrase> {
    letters
        .iter()
        .map(move |it| Phrase::plain(if is_shifted { it.to_uppercase() } else { it.clone() }))
}
