//! The built-in widgets. They use only the public API: `tests/widgets_outside` builds them outside the crate.

mod button;
mod caption;
mod grip;
mod label;
mod menu;
mod meters;
mod picture;
mod scroll_area;
mod scroller;
mod tabs;
mod text_field;
mod words;

pub use button::{Button, Checkbox};
pub use label::Label;
pub use menu::{Menu, MenuEntry};
pub use meters::{Bar, Slider};
pub use picture::Picture;
pub use scroll_area::ScrollArea;
pub use tabs::Tabs;
pub use text_field::TextField;

use crate::game::Context;
use crate::scene::EntityId;

fn child_widgets(cx: &Context, id: EntityId) -> impl Iterator<Item = EntityId> {
    let children = cx.stage().scene(id).into_iter().flat_map(move |scene| scene.children(id));
    children.filter(|&child| cx.look(child).is_ok())
}
