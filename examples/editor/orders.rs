//! What the keys, panels and dialogs ask for.

use std::path::PathBuf;

use proscenium::map::{Art, Region};
use proscenium::prelude::*;

use crate::dialogs;
use crate::node::Node;
use crate::tools::Tool;
use crate::tower::Topic;

#[derive(Clone)]
pub enum Order {
    New,
    Create(Box<Map>),
    Open,
    Load(PathBuf),
    Save,
    SaveAs,
    SaveTo(PathBuf),
    Quit,
    /// Goes on with what had to wait for the question about unsaved work.
    Discard,
    /// Saves, and then does the same.
    SaveFirst,
    Undo,
    Redo,
    Copy,
    Cut,
    Paste,
    Delete,
    SelectAll,
    Confirm,
    Cancel,
    Tool(Tool),
    Walk,
    Grid,
    Snap,
    Fit,
    Art(Art),
    Flags(Blocks),
    Search(String),
    AddLibrary(PathBuf),
    AddPicture(PathBuf),
    Layer(usize),
    AddLayer(&'static str),
    RemoveLayer,
    RaiseLayer(isize),
    Rename(String),
    Show(usize, bool),
    Lock(usize, bool),
    Region(Region),
    Language(&'static str),
    /// Asks about unsaved work first.
    NewFloor,
    // In each of these pairs, the first opens a form, and the second brings its answers.
    AskForFloor,
    CreateFloor(Node),
    Sheet(PathBuf),
    Import(PathBuf, Node),
    Properties,
    Rewrite(Node),
    Topic(Topic),
    Refile(PathBuf, Node),
    ShareDepthLine,
    /// A click with one of the tower's tools.
    Cell(IVec2),
}

pub const TOOLS: [(Tool, Key); 8] = [
    (Tool::Brush, Key::B),
    (Tool::Rectangle, Key::R),
    (Tool::Fill, Key::F),
    (Tool::Eraser, Key::E),
    (Tool::Picker, Key::I),
    (Tool::Select, Key::S),
    (Tool::Depth, Key::D),
    (Tool::Resize, Key::Z),
];
pub const TOWER_TOOLS: [(Tool, Key); 2] = [(Tool::Events, Key::V), (Tool::Play, Key::P)];
const KEYS: [(&str, Key, Order); 7] = [
    ("walk", Key::W, Order::Walk),
    ("grid", Key::G, Order::Grid),
    ("snap", Key::N, Order::Snap),
    ("fit", Key::Home, Order::Fit),
    ("delete", Key::Delete, Order::Delete),
    ("finish", Key::Enter, Order::Confirm),
    ("cancel", Key::Escape, Order::Cancel),
];

pub fn bind_keys(cx: &mut Context) {
    for (action, key, _) in KEYS {
        cx.bindings_mut().bind(action, key);
    }
}

pub fn from_keys(cx: &Context) -> Option<Order> {
    let (input, is_typing) =
        (cx.input(), cx.focus().is_some_and(|id| cx.widget::<TextField>(id).is_ok()));
    let shortcut = input.shortcuts().next().filter(|_| !is_typing && !dialogs::is_open(cx));
    let is_shifted = shortcut.is_some_and(|(_, is_shifted)| is_shifted);
    match shortcut.map(|(letter, _)| letter) {
        Some('n') => Some(Order::New),
        Some('o') => Some(Order::Open),
        Some('s') => Some(if is_shifted { Order::SaveAs } else { Order::Save }),
        Some('z') => Some(if is_shifted { Order::Redo } else { Order::Undo }),
        Some('y') => Some(Order::Redo),
        Some('c') => Some(Order::Copy),
        Some('x') => Some(Order::Cut),
        Some('v') => Some(Order::Paste),
        Some('a') => Some(Order::SelectAll),
        Some('q') => Some(Order::Quit),
        Some(_) => None,
        None => {
            let tool =
                TOOLS.into_iter().chain(TOWER_TOOLS).find(|&(_, key)| input.key_pressed(key));
            tool.map(|(tool, ..)| Order::Tool(tool))
                .or_else(|| KEYS.into_iter().find(|it| input.pressed(it.0)).map(|it| it.2))
        }
    }
}

impl Order {
    pub fn send(self, cx: &mut Context) -> Result<()> {
        cx.send(self).map(drop)
    }
}
