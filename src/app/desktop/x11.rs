//! What X11 knows and winit does not tell: the keyboard's layout, and whether the window manager
//! has taken a window out of fullscreen.

use std::error::Error;

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt};
use x11rb::rust_connection::RustConnection;

/// An X11 key code is Linux's scancode and this.
const KEYCODE_OFFSET: u32 = 8;

pub struct X11 {
    connection: RustConnection,
    /// `None` on Wayland, where the server is XWayland. That is still asked for the layout, which it
    /// gets from the compositor.
    window: Option<u32>,
}

impl X11 {
    pub fn connect(window: &Window) -> Option<Self> {
        let window = match window.window_handle().ok()?.as_raw() {
            RawWindowHandle::Xlib(handle) => u32::try_from(handle.window).ok(),
            _ => None,
        };
        Some(Self { connection: RustConnection::connect(None).ok()?.0, window })
    }

    pub fn is_fullscreen(&self) -> Option<bool> {
        let ask = |window| -> Result<bool, Box<dyn Error>> {
            let state = self.connection.intern_atom(false, b"_NET_WM_STATE")?;
            let fullscreen = self.connection.intern_atom(false, b"_NET_WM_STATE_FULLSCREEN")?;
            let state = state.reply()?.atom;
            let fullscreen = fullscreen.reply()?.atom;
            let states = self.connection.get_property(false, window, state, AtomEnum::ATOM, 0, 64);
            Ok(states?.reply()?.value32().into_iter().flatten().any(|atom| atom == fullscreen))
        };
        ask(self.window?).ok()
    }

    /// A function from a scancode to what that key types now.
    pub fn layout(&self) -> Option<impl Fn(u32) -> Option<char>> {
        let setup = self.connection.setup();
        let first = setup.min_keycode;
        let pointer = self.connection.query_pointer(setup.roots.first()?.root).ok()?;
        let mapping = self.connection.get_keyboard_mapping(first, setup.max_keycode - first + 1);
        let mapping = mapping.ok()?.reply().ok()?;
        // Two bits of the pointer's state say which of the player's layouts is on. The mapping has
        // two columns each for the first two.
        let group = usize::from(u16::from(pointer.reply().ok()?.mask) >> 13 & 3);
        (group < 2).then_some(move |scancode: u32| {
            let row = (scancode + KEYCODE_OFFSET).checked_sub(first.into())? as usize;
            let index = row * usize::from(mapping.keysyms_per_keycode) + group * 2;
            xkeysym::Keysym::new(*mapping.keysyms.get(index)?).key_char()
        })
    }
}
