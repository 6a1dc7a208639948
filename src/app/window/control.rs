//! Keeps the real window and the game's [`WindowState`] in step, both ways.

use web_time::Instant;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{CursorIcon, CustomCursor};

use super::IS_WEB;
use super::sizing::{FURNITURE, fit_window, logical_size};
use crate::app::platform::NativeWindow;
use crate::app::replay_controls;
use crate::app::session::Session;
use crate::assets::{Image, Pixels};
use crate::error::{Error, Result};
use crate::game::Cursor;
use crate::game::window::{WindowMode, WindowState};
use crate::geom::{UVec2, Vec2, uvec2};
use crate::scene::Scaling;
use crate::time::Duration;

/// How long the system gets to do as it was asked, before what it shows counts as its answer.
const ANSWER_TIME: Duration = Duration::from_millis(900);
/// The events of one change, such as leaving fullscreen, come within this of each other.
const SETTLING_TIME: Duration = Duration::from_millis(100);
/// Browsers ignore a larger cursor.
const MAX_CURSOR_SIDE: u32 = 128;
const MAX_ICON_SIDE: u32 = 256;

pub(super) struct WindowControl {
    /// The game's size in screen units.
    screen: UVec2,
    /// What the game wanted when it was last followed.
    applied: WindowState,
    /// What a replay last added to the title.
    status: Option<String>,
    cursor_zoom: u32,
    /// The size in device pixels that stands for `applied.mode.size`. Any other is the player's.
    expected_size: UVec2,
    /// When to look at what the system has made of the window.
    check_at: Option<Instant>,
}

impl WindowControl {
    /// Opens a window, still hidden, for a game of the size `screen`.
    pub fn open(
        event_loop: &ActiveEventLoop,
        wanted: &WindowState,
        screen: UVec2,
    ) -> Result<(Self, NativeWindow)> {
        let monitor = first_real(
            event_loop.primary_monitor().into_iter().chain(event_loop.available_monitors()),
        );
        let scale_factor = monitor.as_ref().map_or(1.0, MonitorHandle::scale_factor) as f32;
        let applied = WindowState {
            title: wanted.title.clone(),
            mode: WindowMode { fullscreen: false, ..wanted.mode },
            vsync: wanted.vsync,
            ..WindowState::default()
        };
        let mut control = Self {
            screen,
            applied,
            status: None,
            cursor_zoom: 1,
            expected_size: UVec2::ZERO,
            check_at: None,
        };
        control.plan_size(scale_factor, monitor);
        let mut native = NativeWindow::open(event_loop, &wanted.title, control.expected_size)?;
        native.set_vsync(wanted.vsync);
        // Only now is its own display and scale known.
        control.request_size(&native);
        Ok((control, native))
    }

    /// Shows the window, in the middle of the room that its display has.
    pub fn show(&self, native: &NativeWindow) {
        let window = native.window();
        if let Some(monitor) = monitor_of(native).filter(|_| !self.applied.mode.fullscreen) {
            let room = size_of(&monitor).as_vec2() - FURNITURE * window.scale_factor() as f32;
            let offset = ((room - self.expected_size.as_vec2()) / 2.0).max(Vec2::ZERO).as_ivec2();
            let corner = monitor.position();
            window.set_outer_position(PhysicalPosition::new(
                corner.x + offset.x,
                corner.y + offset.y,
            ));
        }
        window.set_visible(true);
    }

    fn plan_size(&mut self, scale_factor: f32, monitor: Option<MonitorHandle>) {
        let WindowMode { size, scaling, .. } = self.applied.mode;
        let art = matches!(scaling, Scaling::PixelPerfect | Scaling::Sharp).then_some(self.screen);
        let display = monitor.as_ref().map(size_of);
        self.expected_size = fit_window(size, art, scale_factor, display);
    }

    /// The size that the window should have at a scale factor, unless the system decides that.
    pub fn size_for(&mut self, native: &NativeWindow, scale: f32) -> Option<PhysicalSize<u32>> {
        if IS_WEB || self.applied.mode.fullscreen || native.window().is_maximized() {
            return None;
        }
        self.plan_size(scale, monitor_of(native));
        if native.is_wayland() {
            // There a window has whole logical pixels, and one device pixel short loses a factor.
            let logical = logical_size(self.expected_size, scale);
            self.expected_size = (logical.as_vec2() * scale).round().as_uvec2();
        }
        Some(PhysicalSize::new(self.expected_size.x, self.expected_size.y))
    }

    fn request_size(&mut self, native: &NativeWindow) {
        if let Some(size) = self.size_for(native, native.window().scale_factor() as f32) {
            _ = native.window().request_inner_size(size);
        }
    }

    /// Says that the system may have changed the window.
    pub fn note_change(&mut self) {
        self.check_at = self.check_at.max(Some(Instant::now() + SETTLING_TIME));
    }

    /// Tells the game what the player or the system has made of the window, once that has settled.
    pub fn follow_system(&mut self, session: &mut Session, native: &NativeWindow) -> Result<()> {
        if self.check_at.take_if(|at| *at <= Instant::now()).is_none() {
            return Ok(());
        }
        if IS_WEB {
            // A page can leave fullscreen with no event that winit passes on.
            self.note_change();
        }
        let fullscreen = native.is_fullscreen();
        let (size, scale_factor) = native.measure();
        let is_plain = !fullscreen && !native.window().is_maximized() && size.min_element() > 0;
        let mut logical = self.applied.mode.size;
        if is_plain && size != self.expected_size {
            self.expected_size = size;
            logical = logical_size(size, scale_factor);
        }
        session.window_changed(fullscreen, logical)?;
        // A replay takes no notice, and its window is then left as it is.
        self.applied.mode = session.runner.context.window.mode;
        Ok(())
    }

    /// Does to the window what the game has asked for since the last call. Returns whether that
    /// may have resized it, which not every system reports.
    pub fn follow_game(
        &mut self,
        event_loop: &ActiveEventLoop,
        session: &mut Session,
        native: &mut NativeWindow,
    ) -> Result<bool> {
        let status = replay_controls::status(session);
        let cx = &mut session.runner.context;
        if let Some(extensions) = cx.file_request.take() {
            native.pick_file(&extensions);
        }
        let wanted = &cx.window;
        if wanted.title != self.applied.title || status != self.status {
            native.set_title(&format!("{}{}", wanted.title, status.as_deref().unwrap_or_default()));
            self.status = status;
        }
        let zoom = cursor_zoom(cx.viewport.scale, native);
        if wanted.cursor != self.applied.cursor || zoom != self.cursor_zoom {
            self.cursor_zoom = zoom;
            set_cursor(event_loop, native, &wanted.cursor, zoom)?;
        }
        if *wanted == self.applied {
            return Ok(false);
        }

        let old = std::mem::replace(&mut self.applied, wanted.clone());
        if wanted.vsync != old.vsync {
            native.set_vsync(wanted.vsync);
        }
        if let Some(icon) = wanted.icon.as_ref().filter(|_| wanted.icon != old.icon) {
            native.set_icon(&icon.to_pixels()?.shrunk_to(MAX_ICON_SIDE))?;
        }
        if wanted.caret != old.caret {
            let caret = wanted.caret.map(|caret| cx.viewport.pixels_of(caret));
            native.set_caret(caret, old.caret.is_some());
        }
        Ok(self.change_mode(old.mode, native))
    }

    /// The size is set while the window is a plain one: before fullscreen, or after it.
    fn change_mode(&mut self, old: WindowMode, native: &NativeWindow) -> bool {
        let new = self.applied.mode;
        if (new.fullscreen, new.size) == (old.fullscreen, old.size) {
            return false;
        }
        if old.fullscreen && !new.fullscreen {
            native.set_fullscreen(false);
        }
        if !(old.fullscreen && new.fullscreen) {
            self.applied.mode.fullscreen = false;
            self.request_size(native);
            self.applied.mode = new;
        }
        if new.fullscreen && !old.fullscreen {
            native.set_fullscreen(true);
        }
        self.check_at = Some(Instant::now() + ANSWER_TIME);
        true
    }
}

/// A window that has not been shown may not know its display yet.
fn monitor_of(native: &NativeWindow) -> Option<MonitorHandle> {
    let window = native.window();
    first_real(window.current_monitor().into_iter().chain(window.available_monitors()))
        .filter(|_| !IS_WEB)
}

/// On X11 with no primary display, winit makes one up that is a pixel large.
fn first_real(mut monitors: impl Iterator<Item = MonitorHandle>) -> Option<MonitorHandle> {
    monitors.find(|monitor| size_of(monitor).min_element() > 1)
}

fn size_of(monitor: &MonitorHandle) -> UVec2 {
    uvec2(monitor.size().width, monitor.size().height)
}

/// How many of a cursor's pixels make a screen unit. Some systems count those in logical pixels.
fn cursor_zoom(screen_scale: f32, native: &NativeWindow) -> u32 {
    let is_logical = IS_WEB || cfg!(target_os = "macos") || native.is_wayland();
    let pixel = if is_logical { native.window().scale_factor() as f32 } else { 1.0 };
    (screen_scale / pixel).round() as u32
}

fn set_cursor(
    event_loop: &ActiveEventLoop,
    native: &NativeWindow,
    cursor: &Cursor,
    zoom: u32,
) -> Result<()> {
    let window = native.window();
    window.set_cursor_visible(*cursor != Cursor::Hidden);
    match cursor {
        Cursor::Image { image, hotspot } if image.size().min_element() > 0.0 => {
            let (pixels, hotspot) = cursor_pixels(image, *hotspot, zoom)?;
            let size = pixels.size().as_u16vec2();
            let hotspot = hotspot.as_u16vec2();
            let source =
                CustomCursor::from_rgba(pixels.bytes(), size.x, size.y, hotspot.x, hotspot.y);
            window.set_cursor(event_loop.create_custom_cursor(source.map_err(Error::other)?));
        }
        _ => window.set_cursor(CursorIcon::Default),
    }
    Ok(())
}

/// A cursor's picture and hotspot, enlarged as far as `zoom` says and systems allow.
fn cursor_pixels(image: &Image, hotspot: UVec2, zoom: u32) -> Result<(Pixels, UVec2)> {
    let small = image.to_pixels()?.shrunk_to(MAX_CURSOR_SIDE);
    let zoom = zoom.clamp(1, MAX_CURSOR_SIDE / small.size().max_element());
    let size = small.size() * zoom;
    let pixels = Pixels::from_fn(size, |x, y| small.get(x / zoom, y / zoom).unwrap_or_default())?;
    let hotspot = (hotspot.as_vec2() * size.as_vec2() / image.size()).as_uvec2();
    Ok((pixels, hotspot.min(size - 1)))
}

#[test]
fn a_cursor_grows_with_the_screen_and_stays_within_what_systems_show() -> Result<()> {
    let sizes = |side: u32, hotspot: u32, zoom: u32| -> Result<(u32, u32)> {
        let image = Image::new(Pixels::from_fn((side, side), |_, _| [255; 4])?)?;
        let (pixels, hotspot) = cursor_pixels(&image, UVec2::splat(hotspot), zoom)?;
        Ok((pixels.size().x, hotspot.x))
    };
    assert_eq!(sizes(12, 2, 3)?, (36, 6));
    assert_eq!(sizes(48, 99, 4)?, (96, 95));
    assert_eq!(sizes(256, 128, 0)?, (128, 64));
    Ok(())
}
