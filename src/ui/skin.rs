//! The backgrounds and frames of windows.

mod nine_slice;
mod vector;

use std::rc::Rc;

pub use self::nine_slice::NineSlice;
pub use self::vector::VectorSkin;
use super::Theme;
use crate::assets::Image;
use crate::color::Color;
use crate::error::{Result, invalid};
use crate::geom::{Rect, Vec2, vec2};
use crate::paint::{Painter, Path};

/// A measure for each side. One number stands for all four, and a pair for (sideways, up and down).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Edges {
    /// The left.
    pub left: f32,
    /// The top.
    pub top: f32,
    /// The right.
    pub right: f32,
    /// The bottom.
    pub bottom: f32,
}

impl From<f32> for Edges {
    fn from(all: f32) -> Self {
        (all, all).into()
    }
}

impl From<(f32, f32)> for Edges {
    fn from((x, y): (f32, f32)) -> Self {
        Self { left: x, top: y, right: x, bottom: y }
    }
}

#[derive(Debug)]
struct WindowSheet {
    background: Image,
    frame: NineSlice,
    cursor: NineSlice,
    markers: Vec<Image>,
    scale: f32,
}

#[derive(Clone, Debug)]
enum Form {
    None,
    Vector(Rc<VectorSkin>),
    NineSlice(Rc<NineSlice>),
    Sheet(Rc<WindowSheet>),
}

/// How a window's background and frame are drawn. Make one from a [`VectorSkin`], a [`NineSlice`]
/// or an RPG Maker XP sheet. Cloning is cheap.
///
/// ```
/// # use proscenium::prelude::*;
/// use proscenium::ui::VectorSkin;
///
/// let panel = VectorSkin::new(Color::hex(0x203050)).radius(6.0).border(2.0, Color::WHITE);
/// let skin = Skin::from(panel).padding(12.0);
/// let window = Window::new(Label::new("Saved")).skin(skin);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Skin {
    form: Form,
    pub(crate) padding: Edges,
}

impl Skin {
    /// Nothing at all, with no padding.
    pub fn none() -> Self {
        Self { form: Form::None, padding: Edges::default() }
    }

    /// From a 192x128 windowskin in RPG Maker XP's layout, with each pixel `scale` units wide.
    /// Its cursor and its "continue" marker are used too.
    pub fn rpg_maker_xp(sheet: &Image, scale: f32) -> Result<Self> {
        if sheet.size() != vec2(192.0, 128.0) {
            let Vec2 { x, y } = sheet.size();
            return Err(invalid!("an RPG Maker XP windowskin is 192x128, not {x}x{y}"));
        }
        let frame = NineSlice::new(&sheet.region((128, 0), (64, 64))?, 16.0)?.tiled().hollow();
        let sheet = WindowSheet {
            background: sheet.region((0, 0), (128, 128))?,
            frame: frame.scale(scale),
            cursor: NineSlice::new(&sheet.region((128, 64), (32, 32))?, 2.0)?.scale(scale),
            markers: sheet.region((160, 64), (32, 32))?.cells((16, 16))?,
            scale,
        };
        Ok(Self { form: Form::Sheet(Rc::new(sheet)), padding: (16.0 * scale).into() })
    }

    /// Sets the space between a window's edge and its content.
    pub fn padding(self, padding: impl Into<Edges>) -> Self {
        Self { padding: padding.into(), ..self }
    }

    /// Draws it over a rectangle.
    pub fn draw(&self, painter: &mut Painter, rect: Rect) {
        self.draw_with_tail(painter, rect, None);
    }

    pub(super) fn draw_with_tail(&self, painter: &mut Painter, rect: Rect, tip: Option<Vec2>) {
        let rect = Rect { min: painter.snap(rect.min), max: painter.snap(rect.max) };
        let slices = match &self.form {
            Form::None => return,
            Form::Vector(skin) => return skin.draw(painter, rect, tip),
            Form::NineSlice(slices) => slices,
            Form::Sheet(sheet) => &sheet.frame,
        };
        if let Some(tip) = tip {
            vector::draw_loose_tail(painter, rect, tip, slices.rim_colors());
        }
        if let Form::Sheet(sheet) = &self.form {
            painter.image(&sheet.background, rect.expanded(-2.0 * sheet.scale));
        }
        slices.draw(painter, rect);
    }

    /// How far it may draw outside its rectangle.
    pub(super) fn overhang(&self) -> f32 {
        if let Form::Vector(skin) = &self.form { skin.overhang() } else { 0.0 }
    }
}

/// What widgets draw from the skin if it has it, and from the theme's colours if not.
impl Theme {
    /// Draws the highlight behind a menu's entry, faintly unless the menu has the focus.
    pub fn draw_cursor(&self, painter: &mut Painter, rect: Rect, is_focused: bool) {
        let mut painter =
            painter.tinted(Color::WHITE.with_alpha(if is_focused { 1.0 } else { 0.6 }));
        if let Form::Sheet(sheet) = &self.skin.form {
            return sheet.cursor.draw(&mut painter, rect);
        }
        painter.fill(&Path::rounded_rect(rect, self.radius), self.accent.with_alpha(0.18));
        if is_focused {
            self.draw_focus(&mut painter, rect);
        }
    }

    /// Draws the moving marker that asks for a press to continue.
    pub fn draw_marker(&self, painter: &mut Painter, center: Vec2) {
        let beat = (painter.time().as_millis() / 130 % 4) as usize;
        if let Form::Sheet(sheet) = &self.skin.form {
            return painter.image(
                &sheet.markers[beat],
                Rect::from_center(center, Vec2::splat(16.0 * sheet.scale)),
            );
        }
        let (size, lift) = (self.text.size * 0.32, [0.0, 0.25, 0.5, 0.25][beat]);
        let corners = [vec2(-1.0, -0.6), vec2(1.0, -0.6), vec2(0.0, 0.7)];
        painter.fill(
            &Path::polygon(corners.map(|corner| center + (corner - Vec2::Y * lift) * size)),
            self.accent,
        );
    }
}

impl Edges {
    pub(super) fn mirrored_if(self, is_mirrored: bool) -> Self {
        if is_mirrored { Self { left: self.right, right: self.left, ..self } } else { self }
    }
}

impl From<VectorSkin> for Skin {
    fn from(skin: VectorSkin) -> Self {
        Self { form: Form::Vector(Rc::new(skin)), padding: (18.0, 14.0).into() }
    }
}

impl From<NineSlice> for Skin {
    fn from(slices: NineSlice) -> Self {
        Self { padding: slices.borders(), form: Form::NineSlice(Rc::new(slices)) }
    }
}
