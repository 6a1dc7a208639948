//! A window on Linux, Windows or macOS. `browser.rs` has the same interface for a web page.

mod clipboard;
pub(super) mod heartbeat;
pub(super) mod surface;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use std::hash::{BuildHasher, RandomState};
use std::pin::Pin;
use std::task::{Poll, Waker};

use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::PhysicalKey;
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Fullscreen, Icon, Window};

use self::clipboard::SystemClipboard;
use self::surface::GlWindow;
use super::translate::KEY_CODES;
use crate::assets::Pixels;
use crate::error::{Error, Result};
use crate::game::host::Clipboard;
use crate::geom::{Rect, UVec2, uvec2};
use crate::input::{InputEvent, KeyLabels, PickedFile};
use crate::render::gl::Gpu;

type FileDialog = Pin<Box<dyn Future<Output = Option<rfd::FileHandle>>>>;

pub(super) struct NativeWindow {
    file_dialog: Option<FileDialog>,
    #[cfg(all(unix, not(target_os = "macos")))]
    x11: Option<x11::X11>,
    surface: GlWindow,
}

impl NativeWindow {
    /// It is hidden at first, so that the player does not see it take its stored size.
    pub fn open(event_loop: &ActiveEventLoop, title: &str, size: UVec2) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(PhysicalSize::new(size.x, size.y))
            .with_visible(false);
        // Desktops find a window's launcher, and on Wayland its icon, by this name.
        #[cfg(all(unix, not(target_os = "macos")))]
        let attributes = {
            let name = program_name();
            winit::platform::wayland::WindowAttributesExtWayland::with_name(
                attributes, &name, &name,
            )
        };
        let surface = GlWindow::open(event_loop, attributes)?;
        Ok(Self {
            file_dialog: None,
            #[cfg(all(unix, not(target_os = "macos")))]
            x11: x11::X11::connect(&surface.window),
            surface,
        })
    }

    pub fn clipboard() -> Box<dyn Clipboard> {
        Box::new(SystemClipboard::default())
    }

    pub fn seed() -> u64 {
        RandomState::new().hash_one(())
    }

    pub fn window(&self) -> &Window {
        &self.surface.window
    }

    pub fn is_wayland(&self) -> bool {
        let handle = self.window().window_handle().map(|handle| handle.as_raw());
        matches!(handle, Ok(RawWindowHandle::Wayland(_)))
    }

    /// Its size in device pixels, and its scale factor.
    pub fn measure(&self) -> (UVec2, f32) {
        let size = self.window().inner_size();
        (uvec2(size.width, size.height), self.window().scale_factor() as f32)
    }

    /// `None` while the context is lost.
    pub fn gpu(&mut self) -> Option<&mut Gpu> {
        self.surface.gpu()
    }

    /// Returns whether there is a new context, in place of one that was lost.
    pub fn recover(&mut self) -> Result<bool> {
        self.surface.recover()
    }

    /// Makes the drawing surface as large as the window.
    pub fn resize(&self) {
        self.surface.resize();
    }

    pub fn present(&mut self) -> Result<()> {
        self.surface.present()
    }

    /// On Wayland a swap that waits would never return while the window is hidden, so there the
    /// pacer does the waiting.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.surface.set_waits_for_display(vsync && !self.is_wayland());
    }

    pub fn set_title(&self, title: &str) {
        self.window().set_title(title);
    }

    pub fn set_icon(&self, icon: &Pixels) -> Result<()> {
        let size = icon.size();
        let icon = Icon::from_rgba(icon.bytes().into(), size.x, size.y).map_err(Error::other)?;
        #[cfg(windows)]
        winit::platform::windows::WindowExtWindows::set_taskbar_icon(
            self.window(),
            Some(icon.clone()),
        );
        self.window().set_window_icon(Some(icon));
        Ok(())
    }

    pub fn is_fullscreen(&self) -> bool {
        #[cfg(all(unix, not(target_os = "macos")))]
        if let Some(is_fullscreen) = self.x11.as_ref().and_then(x11::X11::is_fullscreen) {
            return is_fullscreen;
        }
        self.window().fullscreen().is_some()
    }

    pub fn set_fullscreen(&self, fullscreen: bool) {
        let set =
            |on: bool| self.window().set_fullscreen(on.then_some(Fullscreen::Borderless(None)));
        // On X11 winit remembers only what it was told, and does nothing if told that again.
        if self.window().fullscreen().is_some() == fullscreen && self.is_fullscreen() != fullscreen
        {
            set(!fullscreen);
        }
        set(fullscreen);
    }

    /// Turns the input method on, beside a caret in device pixels, or off.
    pub fn set_caret(&self, caret: Option<Rect>, was_on: bool) {
        if caret.is_some() != was_on {
            self.window().set_ime_allowed(caret.is_some());
        }
        if let Some(caret) = caret {
            let size = PhysicalSize::new(caret.size().x, caret.size().y);
            self.window()
                .set_ime_cursor_area(PhysicalPosition::new(caret.min.x, caret.min.y), size);
        }
    }

    /// Learns the keyboard's layout, where the system can be asked. macOS cannot be.
    pub fn read_layout(&self, labels: &mut KeyLabels) {
        let Some(layout) = self.layout() else { return };
        for &(key, code) in KEY_CODES {
            if let Some(typed) = PhysicalKey::Code(code).to_scancode().and_then(&layout) {
                labels.learn(key, typed);
            }
        }
    }

    #[cfg(all(unix, not(target_os = "macos")))]
    fn layout(&self) -> Option<impl Fn(u32) -> Option<char>> {
        self.x11.as_ref()?.layout()
    }

    #[cfg(windows)]
    fn layout(&self) -> Option<impl Fn(u32) -> Option<char>> {
        use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
            MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
        };
        Some(|scancode| {
            // SAFETY: these calls take only plain values.
            let typed = unsafe {
                MapVirtualKeyW(MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR)
            };
            // The top bit marks a dead key.
            char::from_u32(typed & 0xffff).filter(|&sign| sign != '\0')
        })
    }

    #[cfg(target_os = "macos")]
    fn layout(&self) -> Option<fn(u32) -> Option<char>> {
        None
    }

    pub fn pick_file(&mut self, extensions: &[String]) {
        if self.file_dialog.is_some() {
            return;
        }
        let mut dialog = rfd::AsyncFileDialog::new().set_parent(self.window());
        if !extensions.is_empty() {
            dialog = dialog.add_filter(extensions.join(", "), extensions);
        }
        self.file_dialog = Some(Box::pin(dialog.pick_file()));
    }

    /// Input that does not come through winit.
    pub fn next_input(&mut self) -> Option<InputEvent> {
        // This is asked in every frame, so nothing needs waking.
        let mut context = std::task::Context::from_waker(Waker::noop());
        let Poll::Ready(file) = self.file_dialog.as_mut()?.as_mut().poll(&mut context) else {
            return None;
        };
        self.file_dialog = None;
        Some(InputEvent::FilePicked(file.map(|file| PickedFile::read(file.path()))))
    }
}

/// The name of the program's file, with no extension.
pub(super) fn program_name() -> String {
    let program = std::env::current_exe().unwrap_or_default();
    program.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Shows a message in the system's own box, which needs no OpenGL.
pub(super) fn show_error(title: &str, message: &str) {
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
    dialog.set_title(title).set_description(message).show();
}
