//! Windows, skins, widgets and dialog.
//!
//! A [`Window`] holds a tree of [`Element`]s, each a [`Widget`] with its layout. Opening it makes
//! entities of them all. Widgets tell what happens to them with [`UiEvent`] messages, and
//! [`Component`]s give a window behaviour.
//!
//! ```
//! # use proscenium::prelude::*;
//! let quit = Button::new("Quit").on_press(|cx| {
//!     cx.quit();
//!     Ok(())
//! });
//! let menu = Element::column().gap(8.0).child(Label::new("Paused")).child(quit);
//!
//! let mut game = Harness::new(App::new("Menu"))?;
//! game.context().open(Window::new(menu).modal())?;
//! game.press(Key::Enter)?;
//! assert!(game.has_quit());
//! # Ok::<(), Error>(())
//! ```

mod bound_text;
mod choice;
mod component;
mod delivery;
mod description;
mod dialog;
mod dragging;
mod element;
mod event;
mod focus;
mod focus_keeping;
mod hints;
#[cfg(not(target_family = "wasm"))]
mod inspection;
mod keyboard;
mod keys;
mod layout;
mod layout_tree;
mod manager;
mod node;
mod open;
mod panel;
mod place;
mod presses;
mod scrolling;
mod skin;
mod steering;
mod swipes;
mod theme;
mod theming;
mod tick;
mod touch_controls;
mod typewriter;
mod typing;
mod widget;
mod widgets;
mod window;

pub use component::{CloseAfter, CloseOnTap, Component, Draggable, FollowEntity};
#[cfg(not(target_family = "wasm"))]
pub(crate) use delivery::Pointed;
pub(crate) use description::ShownWindow;
pub use description::{Description, Role};
pub use dialog::{BacklogEntry, DialogSettings, Line};
pub use element::{Align, Element, IntoElement};
pub use event::UiEvent;
#[cfg(not(target_family = "wasm"))]
pub(crate) use inspection::Flaw;
pub use place::Place;
pub use skin::{Edges, NineSlice, Skin, VectorSkin};
pub(crate) use steering::{Intent, Steer, Target};
pub use theme::{Theme, Tone};
pub use touch_controls::TouchControls;
pub use typewriter::Typewriter;
pub use widget::{Look, Reply, Widget, WidgetInput};
pub use widgets::{
    Bar, Button, Checkbox, Label, Menu, MenuEntry, Picture, ScrollArea, Slider, Tabs, TextField,
};
pub use window::{Opening, Window};
