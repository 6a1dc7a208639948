//! Reads the JSON that Aseprite and TexturePacker export.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::numbering::Numbering;
use super::{Contents, DEFAULT_FRAME_TIME};
use crate::anim::Clip;
use crate::assets::{File, Handle, Image, normalize};
use crate::error::{Result, invalid};
use crate::geom::{Rect, Vec2, uvec2, vec2};
use crate::scene::Sprite;
use crate::time::Duration;

/// Tags can overlap, so without this a small file could ask for a vast amount of memory.
pub(super) const MAX_CLIP_FRAMES: usize = 1 << 20;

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
    contents.add_pack(file, file.path(), &main)?;
    let mut animations = main.animations.clone();
    let mut seen = BTreeSet::from([normalize(file.path())]);
    let is_new = |name: &&String| seen.insert(normalize(&file.path().with_file_name(name)));
    for name in main.meta.related_multi_packs.iter().filter(is_new) {
        // Packs list each other, so only the first one's list is followed.
        let related: Handle<SheetFile> = file.load(name)?;
        contents.add_pack(file, &file.path().with_file_name(name), &related)?;
        animations.extend(related.animations.clone());
    }
    if contents.frames.is_empty() {
        return Err(invalid!(
            "there are no `frames`; is this a sheet from Aseprite or TexturePacker?"
        ));
    }
    contents.add_tags(&main)?;
    // A pack's animation may name frames of other packs, so these are read last.
    for (name, frames) in &animations {
        contents.add_animation(name, frames)?;
    }
    for warning in &contents.warnings {
        log::warn!("{}: {warning}", file.path().display());
    }
    Ok(contents)
}

impl SheetFile {
    /// `count` is how many frames there are, with those of its other packs.
    fn numbering(&self, count: usize) -> Numbering<'_> {
        let mut names: Vec<_> = self.frames.0.iter().map(|it| it.filename.as_str()).collect();
        names.resize(count, "");
        let tags = self.meta.tags.iter().map(|tag| (tag.name.as_str(), tag.from..=tag.to));
        Numbering::new(&names, &tags.collect::<Vec<_>>())
    }
}

impl Contents {
    /// Adds the frames of the JSON file at `path`.
    fn add_pack(&mut self, file: &File, path: &Path, sheet: &SheetFile) -> Result<()> {
        if !sheet.frames.0.is_empty() {
            let has_pivot = |slice: &&Slice| slice.keys.iter().any(|key| key.pivot.is_some());
            let keys =
                sheet.meta.slices.iter().find(has_pivot).map_or(&[][..], |slice| &slice.keys);
            let numbering = sheet.numbering(sheet.frames.0.len());
            let pivot = |frame| pivot_at(keys, numbering.in_sprite(frame));
            let image = self.find_image(file, path, sheet.meta.image.as_deref())?;
            self.add_frames(&image, &sheet.frames, pivot)?;
        }
        for pack in &sheet.textures {
            let image = match sheet.textures.len() {
                1 => self.find_image(file, path, Some(&pack.image))?,
                _ => file.load(written_path(&pack.image))?,
            };
            self.add_frames(&image, &pack.frames, |_| None)?;
        }
        Ok(())
    }

    /// Files are renamed and moved after they are exported, so the picture is also looked for beside
    /// the JSON: under its own name, and then under the JSON's.
    fn find_image(&mut self, file: &File, json: &Path, named: Option<&str>) -> Result<Image> {
        let first = named.map(|named| json.with_file_name(written_path(named)));
        let others =
            [named.map(|it| json.with_file_name(file_name(it))), Some(json.with_extension("png"))];
        let exists = |path: &&PathBuf| file.assets().exists(path);
        let found = first.iter().chain(others.iter().flatten()).find(exists);
        let Some(path) = found.or(first.as_ref()) else {
            let twin = json.with_extension("png");
            return Err(invalid!("`meta` names no `image`, and there is no `{}`", twin.display()));
        };
        if Some(path) != first.as_ref() {
            let problem = match named {
                Some(named) => format!("the image `{named}` is not there"),
                None => "`meta` names no `image`".into(),
            };
            self.warnings.push(format!("{problem}, so `{}` is used", path.display()));
        }
        file.assets().load(path)
    }

    fn add_frames(
        &mut self,
        image: &Image,
        frames: &Frames,
        pivot: impl Fn(usize) -> Option<Vec2>,
    ) -> Result<()> {
        for (index, frame) in frames.0.iter().enumerate() {
            let sprite = frame.sprite(image, pivot(index));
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

    fn add_tags(&mut self, sheet: &SheetFile) -> Result<()> {
        let numbering = sheet.numbering(self.frames.len());
        if numbering.is_a_guess {
            self.warnings
                .push("nothing tells whose each tag is; start its name with its sprite's".into());
        }
        let mut names = BTreeSet::new();
        let mut total = 0;
        for (index, tag) in sheet.meta.tags.iter().enumerate() {
            let Tag { name, from, to, .. } = tag;
            let frames = numbering.frames_of(index, &(*from..=*to));
            if frames.is_empty() {
                self.warnings.push(format!(
                    "tag `{name}` is left out: the sheet has none of its frames {from} to {to}"
                ));
                continue;
            } else if frames.len() <= to.saturating_sub(*from) {
                let count = frames.len();
                self.warnings.push(format!(
                    "tag `{name}`: the sheet has only {count} of its frames {from} to {to}"
                ));
            }
            let clip = tag.clip(frames, &self.durations);
            let clip = clip.map_err(|cause| invalid!("tag `{name}`: {cause}"))?;
            total += clip.frames.len();
            if total > MAX_CLIP_FRAMES {
                return Err(invalid!(
                    "the tags are past the limit of {MAX_CLIP_FRAMES} frames in all"
                ));
            }
            match (names.insert(name), numbering.title_of(index)) {
                (false, Some(title)) => {
                    let unique = format!("{title}_{name}");
                    self.warnings.push(format!(
                        "several sprites have a tag `{name}`, so one is called `{unique}`"
                    ));
                    self.add_clip(&unique, clip)?;
                }
                _ => self.add_clip(name, clip)?,
            }
        }
        Ok(())
    }

    fn add_animation(&mut self, name: &str, frames: &[String]) -> Result<()> {
        if let Some(missing) = frames.iter().find(|&frame| !self.names.contains_key(frame)) {
            self.warnings.push(format!("animation `{name}`: there is no frame `{missing}`"));
        }
        let indices = frames.iter().filter_map(|frame| self.names.get(frame));
        let timed: Vec<_> = indices.map(|&index| (index, self.durations[index])).collect();
        if timed.is_empty() { Ok(()) } else { self.add_clip(name, Clip::timed(timed)) }
    }
}

/// A slice's key holds from its frame until the next key.
fn pivot_at(keys: &[SliceKey], frame: usize) -> Option<Vec2> {
    let key = keys[..keys.partition_point(|key| key.frame <= frame)].last()?;
    Some(Vec2::from(key.bounds) + Vec2::from(key.pivot?))
}

/// Older versions of Aseprite wrote where the image lay on the artist's machine. It is exported
/// beside the JSON, so only the name of such a path counts.
fn written_path(path: &str) -> &str {
    let is_absolute = Path::new(path).has_root() || path.get(1..2) == Some(":");
    if is_absolute { file_name(path) } else { path }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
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
    fn clip(&self, frames: Range<usize>, durations: &[Duration]) -> Result<Clip> {
        let frames = frames.map(|index| (index, durations[index]));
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
