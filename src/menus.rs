//! Ready-made windows: options, controls, saving and loading, and a bar for background loading.
//!
//! Each opens with one call, such as [`Context::show_options`], takes the theme's look, and works by
//! keys, pad and touch, on a paused screen too. Each is made of the public parts here, which a game
//! can put together in its own way.
//!
//! ```
//! # use proscenium::prelude::*;
//! use proscenium::menus;
//!
//! fn show_sound(cx: &mut Context) -> Result<Task> {
//!     let content = Element::column().child(menus::volume(cx, "music")).child(menus::volume(cx, "voices"));
//!     cx.show(menus::frame(cx, "Sound", content))
//! }
//! # show_sound(Harness::new(App::new("Sound"))?.context())?;
//! # Ok::<(), Error>(())
//! ```
//!
//! To translate them, give a string table the keys of [`TEXTS`]. It may also name a volume group as
//! `menus.volume.GROUP`, an action as `menus.action.ACTION`, and a language as `menus.language.CODE`.
//! `menus.letters` holds the keys of the keyboard that a gamepad types with.

mod controls;
mod loading;
mod options;
mod slots;

pub use self::controls::bindings;
pub use self::loading::loading_bar;
pub use self::options::{comfort, display, language, volume};
pub use self::slots::{Slots, slot_list};
use crate::error::{Error, Result};
use crate::game::{Context, Task};
use crate::text::Phrase;
use crate::ui::{
    Button, Edges, Element, IntoElement, Label, Menu, ScrollArea, Tone, UiEvent, Window,
};

/// The key of each text, with its English.
pub const TEXTS: &[(&str, &str)] = &[
    ("menus.back", "Back"),
    ("menus.yes", "Yes"),
    ("menus.no", "No"),
    ("menus.options", "Options"),
    ("menus.volume.master", "Volume"),
    ("menus.volume.music", "Music"),
    ("menus.volume.effects", "Sounds"),
    ("menus.languages", "Language"),
    ("menus.fullscreen", "Full screen"),
    ("menus.fill", "Fill the window"),
    ("menus.text_speed", "Text speed"),
    ("menus.text_size", "Text size"),
    ("menus.less_shaking", "Less shaking"),
    ("menus.less_flashing", "Less flashing"),
    ("menus.controls", "Controls"),
    ("menus.keyboard", "Keyboard"),
    ("menus.gamepad", "Gamepad"),
    ("menus.reset", "Reset"),
    ("menus.press_key", "Press a key for {action}"),
    ("menus.press_button", "Press a button for {action}"),
    ("menus.or_wait", "or wait {seconds} s to leave it as it is"),
    ("menus.taken", "{binding} was taken from {action}."),
    ("menus.save", "Save"),
    ("menus.load", "Load"),
    ("menus.empty", "Empty"),
    ("menus.damaged", "Damaged"),
    ("menus.last_used", "Last used"),
    ("menus.overwrite", "Replace this save?"),
    ("menus.overwrite_damaged", "This save cannot be read. Set it aside, and save here?"),
    ("menus.saved", "Saved."),
    ("menus.busy", "The game cannot be saved right now."),
    ("menus.loading", "Loading"),
    ("menus.retry", "Try again"),
    ("menus.shift", "Shift"),
    ("menus.space", "Space"),
    ("menus.delete", "Delete"),
    ("menus.done", "Done"),
];

/// One of [`TEXTS`]. Any other key reads as its last part: `menus.action.jump_high` is "Jump high".
fn text(name: &str) -> Phrase {
    let key = format!("menus.{name}");
    let listed = TEXTS.iter().find(|(known, _)| *known == key).map(|(_, usual)| usual.to_string());
    let usual = listed.unwrap_or_else(|| {
        let words = name.split_once('.').map_or(name, |(_, last)| last).replace('_', " ");
        let mut letters = words.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    });
    Phrase::key(key).or(usual)
}

/// A modal window with a title and a button to go back, which `cancel` closes too. Its content
/// scrolls where the screen is too small.
pub fn frame(cx: &Context, title: impl Into<Phrase>, content: impl IntoElement) -> Window {
    let theme = cx.theme();
    let size = theme.text.size / theme.text_scale();
    let title = Label::new(title).text_size(size * 1.4).bold().tone(Tone::Accent);
    let back = Button::new(text("back")).named("back").on_event(|cx, event| {
        match (&**event, event.target()) {
            (UiEvent::Pressed, Some(button)) => cx.send_to(button, UiEvent::Cancelled).map(drop),
            _ => Ok(()),
        }
    });
    // The scroll bar lies in the window's padding, so that the content lines up with the button.
    let overhang = (theme.text.size * 0.8).round().min(theme.skin.padding.right - 4.0).max(0.0);
    let body = ScrollArea::new(content)
        .fit_content()
        .margin(Edges { right: -overhang, ..Edges::default() });
    let content = Element::column().gap(size * 0.6).child(title).child(body).child(back);
    Window::new(content)
        .width(theme.text.size * 26.0)
        .backdrop(theme.sunken.with_alpha(0.55))
        .cancellable()
}

/// Asks a question with the answers yes and no, and with the cursor on no.
pub fn confirm(
    cx: &mut Context,
    question: impl Into<Phrase>,
    on_yes: impl Fn(&mut Context) -> Result<()> + 'static,
) -> Result<Task> {
    let mut answers = Menu::new([text("yes"), text("no")]).columns(2).centered();
    answers.set_cursor(1);
    let answers = answers.on_event(move |cx, event| {
        let (UiEvent::Chosen(answer), Some(menu)) = (&**event, event.target()) else {
            return Ok(());
        };
        let is_yes = *answer == 0;
        cx.send_to(menu, UiEvent::Cancelled)?;
        if is_yes { on_yes(cx) } else { Ok(()) }
    });
    let theme = cx.theme();
    let content = Element::column().gap(theme.inset()).child(Label::new(question)).child(answers);
    let window = Window::new(content).max_width(theme.text.size * 20.0);
    cx.show(window.backdrop(theme.sunken.with_alpha(0.55)).cancellable())
}

/// A full disk or a bad file is no reason to stop the game.
fn complain(cx: &mut Context, error: Error) -> Result<()> {
    log::warn!("{error}");
    cx.toast(Phrase::plain(error)).map(drop)
}

/// Opens a window, and stores the preferences when it closes.
#[track_caller]
fn show_and_store(cx: &mut Context, window: Window) -> Result<Task> {
    let window = cx.open(window)?;
    let store = |cx: &mut Context, event: &mut crate::game::Message<UiEvent>| match **event {
        UiEvent::Closing => cx.store_preferences().or_else(|error| complain(cx, error)),
        _ => Ok(()),
    };
    cx.detached(|cx| cx.listen_at(window, store));
    Ok(cx.closed(window))
}
