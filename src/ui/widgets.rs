//! The built-in widgets.

mod button;
mod caption;
mod label;
mod menu;
mod meters;
mod plain;
mod scroll_area;
mod scroller;
mod tabs;
mod text_field;

pub use button::{Button, Checkbox};
pub use label::Label;
pub use menu::{Menu, MenuEntry};
pub use meters::{Bar, Slider};
pub use plain::Picture;
pub(super) use plain::{Container, Panel};
pub use scroll_area::ScrollArea;
pub use tabs::Tabs;
pub use text_field::TextField;
