//! Aseprite's own files, `.aseprite` and `.ase`.
//!
//! A path may end in a part: `hero.ase#Hair` is that layer or group alone, and a `*` at the very end
//! is every frame, side by side.

mod blend;
mod chunks;
mod compose;
mod reader;

use std::collections::BTreeSet;
use std::ops::Range;

use super::{File, Pixels};
use crate::error::{Result, invalid};
use crate::geom::{IVec2, Rect, UVec2, Vec2, uvec2};
use crate::time::Duration;

/// Frames are laid out in rows of about this many pixels, so that a small sheet fits an atlas page.
const ROW_WIDTH: u32 = super::image::PAGE_SIDE;

/// A file's structure. Its pixels stay packed until a frame is drawn.
#[derive(Default)]
pub(crate) struct Document<'a> {
    pub size: UVec2,
    bytes_a_pixel: usize,
    /// Of an indexed picture: the colour that stands for none.
    clear_index: u8,
    palette: Vec<[u8; 4]>,
    layers: Vec<Layer>,
    tilesets: Vec<Tileset<'a>>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<(String, Vec<SliceKey>)>,
    pub warnings: BTreeSet<String>,
}

struct Layer {
    name: String,
    parent: Option<usize>,
    is_visible: bool,
    is_background: bool,
    is_group: bool,
    /// A group with this is drawn apart, and then blended as a whole.
    has_own_blend: bool,
    blend: u16,
    opacity: u8,
    tileset: u32,
}

pub(crate) struct Frame<'a> {
    pub duration: Duration,
    /// In the order of their layers.
    cels: Vec<Cel<'a>>,
}

#[derive(Clone, Copy)]
struct Cel<'a> {
    layer: usize,
    z: i16,
    corner: IVec2,
    opacity: u8,
    /// In pixels, or in tiles.
    size: UVec2,
    data: &'a [u8],
    form: CelForm,
}

#[derive(Clone, Copy)]
enum CelForm {
    Raw,
    Compressed,
    /// With the bits of a tile's number, and of its flips in x, in y and along the diagonal.
    Tiles([u32; 4]),
}

struct Tileset<'a> {
    id: u32,
    count: u32,
    tile: UVec2,
    data: &'a [u8],
}

pub(crate) struct Tag {
    pub name: String,
    pub frames: Range<usize>,
    pub is_reversed: bool,
    pub is_ping_pong: bool,
    /// Zero is for ever.
    pub repeats: u16,
}

/// A slice from one frame on.
#[derive(Clone, Debug)]
pub(crate) struct SliceKey {
    pub frame: usize,
    pub bounds: Rect,
    /// Both are from the slice's own corner.
    pub center: Option<Rect>,
    pub pivot: Option<Vec2>,
}

impl Document<'_> {
    /// Where a frame lies in the picture of them all.
    pub fn corner_of(&self, frame: usize) -> UVec2 {
        let columns = self.columns();
        uvec2(frame as u32 % columns, frame as u32 / columns) * self.size
    }

    fn columns(&self) -> u32 {
        let count = self.frames.len() as u32;
        let least = count.div_ceil((Pixels::MAX_SIDE / self.size.y).max(1));
        (ROW_WIDTH / self.size.x).max(least).clamp(1, count.max(1))
    }

    /// Which layers are drawn. One that is asked for is, even if it or its group is hidden.
    fn shown_layers(&self, name: &str) -> Result<Vec<bool>> {
        let paths = self.layer_paths();
        let wanted = name.to_lowercase();
        let is_named = |path: &String| {
            path.to_lowercase()
                .strip_suffix(&wanted)
                .is_some_and(|it| it.is_empty() || it.ends_with('/'))
        };
        let exact = paths.iter().position(|path| path == name);
        let named: Vec<usize> = (0..paths.len()).filter(|&index| is_named(&paths[index])).collect();
        let chosen = match (exact, &named[..]) {
            _ if name.is_empty() => None,
            (Some(index), _) | (None, &[index]) => Some(index),
            (None, []) => {
                let names = self.layers.iter().map(|layer| &layer.name);
                return Err(invalid!("there is no layer `{name}`").suggesting(name, names));
            }
            (None, &[a, b, ..]) => {
                return Err(invalid!(
                    "`{name}` may be `{}` or `{}`; write one of those",
                    paths[a],
                    paths[b]
                ));
            }
        };
        let mut shown: Vec<bool> = Vec::new();
        for (index, layer) in self.layers.iter().enumerate() {
            let is_inside = layer.parent.map_or(chosen.is_none(), |parent| shown[parent]);
            shown.push(chosen == Some(index) || (is_inside && layer.is_visible));
        }
        Ok(shown)
    }

    fn layer_paths(&self) -> Vec<String> {
        let mut paths: Vec<String> = Vec::new();
        for Layer { name, parent, .. } in &self.layers {
            paths.push(parent.map_or(name.clone(), |parent| format!("{}/{name}", paths[parent])));
        }
        paths
    }
}

/// The first frame, or all of them if the part ends in `*`.
pub(super) fn picture(file: &File) -> Result<Pixels> {
    let mut document = Document::read(file.bytes())?;
    let part = file.part();
    let layer = part.strip_suffix('*').unwrap_or_else(|| {
        document.frames.truncate(1);
        &part
    });
    for warning in &document.warnings {
        log::warn!("{}: {warning}", file.path().display());
    }
    document.compose(&document.shown_layers(layer)?)
}
