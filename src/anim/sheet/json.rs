//! Reads the JSON that Aseprite and TexturePacker export.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Contents, DEFAULT_FRAME_TIME};
use crate::anim::Clip;
use crate::assets::{File, Handle, Image, normalize};
use crate::error::{Result, invalid};
use crate::geom::{Rect, Vec2, uvec2, vec2};
use crate::scene::Sprite;
use crate::time::Duration;

/// Tags can overlap, so without this a small file could ask for a vast amount of memory.
const MAX_CLIP_FRAMES: usize = 1 << 20;

#[derive(Deserialize)]
struct SheetFile {
    #[serde(default)]
    frames: Frames,
    #[serde(default)]
    meta: Meta,
    /// TexturePacker's multipack in one file.
    #[serde(default)]
    textures: Vec<Pack>,
    /// Clips as lists of frame names.
    #[serde(default)]
    animations: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
struct Pack {
    image: String,
    frames: Frames,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta {
    image: Option<String>,
    #[serde(rename = "frameTags")]
    tags: Vec<Tag>,
    slices: Vec<Slice>,
    /// TexturePacker's multipack in several files.
    related_multi_packs: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    #[serde(default)]
    filename: String,
    /// The size is the upright one, even where the frame is stored turned.
    frame: Region,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Point>,
    source_size: Option<Size>,
    duration: Option<u32>,
    #[serde(alias = "anchor")]
    pivot: Option<Point>,
}

#[derive(Deserialize)]
struct Region {
    x: u32,
    y: u32,
    w: u32,
    h: u32,
}

#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    w: f32,
    h: f32,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    direction: Option<String>,
    /// Aseprite writes this number in quotes.
    repeat: Option<serde_json::Value>,
}

#[derive(Deserialize)]
struct Slice {
    keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
struct SliceKey {
    frame: usize,
    bounds: Point,
    pivot: Option<Point>,
}

/// The "array" form or the "hash" form, in the file's order either way.
#[derive(Default)]
struct Frames(Vec<Frame>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list or a table of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(frame) = list.next_element()? {
            self.0.push(frame);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut table: A) -> Result<Self, A::Error> {
        while let Some((filename, frame)) = table.next_entry()? {
            self.0.push(Frame { filename, ..frame });
        }
        Ok(self)
    }
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        vec2(point.x, point.y)
    }
}

pub(super) fn read(file: &File) -> Result<Contents> {
    let main: SheetFile = file.parse()?;
    let mut contents = Contents::default();
    contents.add_file(file, &main)?;
    let mut animations = main.animations.clone();
    let mut seen = BTreeSet::from([normalize(file.path())]);
    let is_new = |name: &&String| seen.insert(normalize(&file.path().with_file_name(name)));
    for name in main.meta.related_multi_packs.iter().filter(is_new) {
        // Packs list each other, so only the first one's list is followed.
        let related: Handle<SheetFile> = file.load(name)?;
        contents.add_file(file, &related)?;
        animations.extend(related.animations.clone());
    }
    if contents.frames.is_empty() {
        return Err(invalid!(
            "there are no `frames`; is this a sheet from Aseprite or TexturePacker?"
        ));
    }
    let mut total = 0;
    for tag in &main.meta.tags {
        let clip = tag
            .clip(&contents.durations)
            .map_err(|cause| invalid!("tag `{}`: {cause}", tag.name))?;
        total += clip.frames.len();
        if total > MAX_CLIP_FRAMES {
            return Err(invalid!("the tags are past the limit of {MAX_CLIP_FRAMES} frames in all"));
        }
        contents.add_clip(&tag.name, clip)?;
    }
    for (name, frames) in &animations {
        // A pack's animation may name frames of other packs, so these are read last.
        let timed = frames.iter().map(|frame| match contents.names.get(frame) {
            Some(&index) => Ok((index, contents.durations[index])),
            None => Err(invalid!("animation `{name}`: there is no frame `{frame}`")),
        });
        contents.add_clip(name, Clip::timed(timed.collect::<Result<Vec<_>>>()?))?;
    }
    Ok(contents)
}

impl Contents {
    fn add_file(&mut self, file: &File, sheet: &SheetFile) -> Result<()> {
        let has_pivot = |slice: &&Slice| slice.keys.iter().any(|key| key.pivot.is_some());
        let pivots = sheet.meta.slices.iter().find(has_pivot).map_or(&[][..], |slice| &slice.keys);
        if !sheet.frames.0.is_empty() {
            let image =
                sheet.meta.image.as_ref().ok_or_else(|| invalid!("`meta` names no `image`"))?;
            self.add_frames(&load_image(file, image)?, &sheet.frames, pivots)?;
        }
        let mut packs = sheet.textures.iter();
        packs.try_for_each(|pack| {
            self.add_frames(&load_image(file, &pack.image)?, &pack.frames, &[])
        })
    }

    fn add_frames(&mut self, image: &Image, frames: &Frames, pivots: &[SliceKey]) -> Result<()> {
        for (index, frame) in frames.0.iter().enumerate() {
            // A slice's key holds from its frame until the next key.
            let key = pivots[..pivots.partition_point(|key| key.frame <= index)].last();
            let pivot = key.and_then(|key| Some(Vec2::from(key.bounds) + Vec2::from(key.pivot?)));
            let sprite = frame.sprite(image, pivot);
            self.names.entry(frame.filename.clone()).or_insert(self.frames.len());
            self.frames.push(
                sprite.map_err(|cause| invalid!("frame {index} `{}`: {cause}", frame.filename))?,
            );
            self.durations.push(
                frame
                    .duration
                    .map_or(DEFAULT_FRAME_TIME, |ms| Duration::from_millis(ms.max(1).into())),
            );
        }
        Ok(())
    }
}

/// Older versions of Aseprite wrote where the image lay on the artist's machine. It is exported
/// beside the JSON, so only the name of such a path counts.
fn load_image(file: &File, path: &str) -> Result<Image> {
    let is_absolute = Path::new(path).has_root() || path.get(1..2) == Some(":");
    file.load(path.rsplit(['/', '\\']).next().filter(|_| is_absolute).unwrap_or(path))
}

impl Frame {
    fn sprite(&self, image: &Image, pivot: Option<Vec2>) -> Result<Sprite> {
        let Region { x, y, w, h } = self.frame;
        let image = image.region((x, y), if self.rotated { (h, w) } else { (w, h) })?;
        let size = uvec2(w, h).as_vec2();
        let untrimmed = self.source_size.map_or(size, |size| vec2(size.w, size.h));
        let origin =
            pivot.or(self.pivot.map(|pivot| Vec2::from(pivot) * untrimmed)).unwrap_or_default();
        let corner = self.sprite_source_size.map_or(Vec2::ZERO, Vec2::from);
        let picture = Rect::from_size(size).translated(corner - origin);
        Ok(Sprite::packed(
            image,
            self.rotated,
            Rect::from_size(untrimmed).translated(-origin),
            picture,
        ))
    }
}

impl Tag {
    fn clip(&self, durations: &[Duration]) -> Result<Clip> {
        let Self { from, to, .. } = *self;
        if from > to || to >= durations.len() {
            return Err(invalid!(
                "frames {from} to {to} are not among 0 to {}",
                durations.len() - 1
            ));
        }
        let frames = (from..=to).map(|index| (index, durations[index]));
        let clip = match self.direction.as_deref().unwrap_or("forward").to_lowercase().as_str() {
            "forward" => Clip::timed(frames),
            "reverse" => Clip::timed(frames.rev()),
            "pingpong" => Clip::timed(frames).ping_pong(),
            "pingpong_reverse" => Clip::timed(frames.rev()).ping_pong(),
            other => {
                return Err(invalid!(
                    "`{other}` is not forward, reverse, pingpong or pingpong_reverse"
                ));
            }
        };
        let Some(repeat) = &self.repeat else { return Ok(clip) };
        match repeat.to_string().trim_matches('"').parse() {
            Ok(0) => Ok(clip),
            Ok(times) => Ok(clip.times(times)),
            Err(_) => Err(invalid!("`repeat` must be a whole number, not {repeat}")),
        }
    }
}
