//! The packed pictures beside a skeleton's file.

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::assets::{File, Image};
use crate::error::{Result, invalid};
use crate::geom::{Rect, Vec2, vec2};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Page {
    image_path: Option<String>,
    scale: Option<f32>,
    #[serde(rename = "SubTexture")]
    parts: Vec<Part>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Part {
    name: String,
    x: f32,
    y: f32,
    width: f32,
    height: f32,
    rotated: bool,
    frame_x: f32,
    frame_y: f32,
    frame_width: f32,
    frame_height: f32,
}

pub(super) struct Texture {
    pub image: Image,
    /// Stored a quarter turn clockwise.
    pub is_turned: bool,
    /// Its size before clear edges were trimmed off, and where the rest lies within that.
    pub whole: Vec2,
    pub kept: Rect,
    /// The skeleton's units to a pixel.
    pub scale: f32,
}

#[derive(Default)]
pub(super) struct Atlas(pub FxHashMap<String, Texture>);

impl Atlas {
    /// `NAME_tex.json`, or else `NAME_tex_0.json` and those that follow it.
    pub fn beside(file: &File) -> Result<Self> {
        let stem = file.path().file_stem().unwrap_or_default().to_string_lossy();
        let name = stem
            .rsplit_once('_')
            .filter(|(_, end)| end.eq_ignore_ascii_case("ske"))
            .map_or(&*stem, |it| it.0);
        let path_of =
            |ending: String| file.path().with_file_name(format!("{name}_tex{ending}.json"));
        let numbered = (0..).map(|number| path_of(format!("_{number}")));
        let mut paths: Vec<_> = numbered.take_while(|path| file.assets().exists(path)).collect();
        if paths.is_empty() {
            paths.push(path_of(String::new()));
        }
        let mut atlas = Self::default();
        paths.iter().try_for_each(|path| file.assets().read(path, |page| atlas.add_page(page)))?;
        Ok(atlas)
    }

    fn add_page(&mut self, file: &File) -> Result<()> {
        let page: Page = file.parse()?;
        // Files are renamed after they are exported, and then name a picture that is not there.
        let named = page.image_path.map(|name| file.path().with_file_name(name));
        let path = named.filter(|path| file.assets().exists(path));
        let sheet: Image =
            file.assets().load(path.unwrap_or_else(|| file.path().with_extension("png")))?;
        let scale = page.scale.filter(|&scale| scale > 0.0).unwrap_or(1.0).recip();
        for part in page.parts {
            let stored = vec2(part.width, part.height).round();
            let image = sheet.region(vec2(part.x, part.y).round().as_uvec2(), stored.as_uvec2());
            let image = image.map_err(|cause| invalid!("`{}`: {cause}", part.name))?;
            let size = if part.rotated { vec2(stored.y, stored.x) } else { stored };
            let frame = vec2(part.frame_width, part.frame_height);
            let whole = if frame.min_element() > 0.0 { frame } else { size };
            let kept = Rect::from_size(size).translated(-vec2(part.frame_x, part.frame_y));
            self.0
                .insert(part.name, Texture { image, is_turned: part.rotated, whole, kept, scale });
        }
        Ok(())
    }
}
