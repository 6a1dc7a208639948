//! The GL texture behind each atlas page.

use std::rc::{Rc, Weak};

use glow::HasContext;
use rustc_hash::FxHashMap;

use super::quads::EXTRA_UNIT;
use super::unusable;
use super::vectors::Vectors;
use crate::Result;
use crate::assets::Sampling;
use crate::assets::atlas::{Page, TextureId};
use crate::assets::bitmap::Bitmap;
use crate::geom::Vec2;
use crate::render::list::BATCH_TEXTURES;

type Bound = [Option<(Rc<Page>, Sampling)>];

/// A material's own textures, or the normal maps of a batch's.
pub(super) type Extras = [Option<(glow::Texture, Sampling)>; BATCH_TEXTURES];

struct Texture {
    page: Weak<Page>,
    id: glow::Texture,
    texel_size: Vec2,
    /// A camera's texture is femtovg's, so that paths can be drawn into it too.
    image: Option<femtovg::ImageId>,
    is_filled: bool,
    /// That of its page when it was last brought up to date.
    revision: u64,
    /// The twin that holds its normal maps, with that one's revision.
    normals: Option<(glow::Texture, u64)>,
}

pub(super) struct Textures {
    textures: FxHashMap<TextureId, Texture>,
    /// Each is nearest, and then linear.
    clamping: [glow::Sampler; 2],
    repeating: [glow::Sampler; 2],
}

impl Textures {
    pub fn new(gl: &glow::Context) -> Result<Self> {
        // SAFETY: the sampler is made here.
        let sampler = |filter: u32, wrap: u32| unsafe {
            let sampler = gl.create_sampler().map_err(unusable)?;
            for name in [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER] {
                gl.sampler_parameter_i32(sampler, name, filter as i32);
            }
            for name in [glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T] {
                gl.sampler_parameter_i32(sampler, name, wrap as i32);
            }
            Result::<_>::Ok(sampler)
        };
        let both =
            |wrap| Result::<_>::Ok([sampler(glow::NEAREST, wrap)?, sampler(glow::LINEAR, wrap)?]);
        Ok(Self {
            textures: FxHashMap::default(),
            clamping: both(glow::CLAMP_TO_EDGE)?,
            repeating: both(glow::REPEAT)?,
        })
    }

    /// Frees the textures of pages that are gone.
    pub fn collect(&mut self, gl: &glow::Context, vectors: &mut Vectors) {
        for (_, texture) in self.textures.extract_if(|_, texture| texture.page.strong_count() == 0)
        {
            if let Some((twin, _)) = texture.normals {
                // SAFETY: it was made by this context, and is not used again.
                unsafe { gl.delete_texture(twin) };
            }
            match texture.image {
                Some(image) => {
                    #[cfg(target_family = "wasm")]
                    gl.unregister_external_texture(texture.id);
                    vectors.delete_target(image);
                }
                // SAFETY: it was made by this context, and is not used again.
                None => unsafe { gl.delete_texture(texture.id) },
            }
        }
    }

    pub fn target(
        &mut self,
        gl: &glow::Context,
        page: &Rc<Page>,
        vectors: &mut Vectors,
    ) -> Result<femtovg::ImageId> {
        if let Some(image) = self.textures.get(&page.id).and_then(|texture| texture.image) {
            return Ok(image);
        }
        let image = vectors.create_target(page.size)?;
        let id = vectors.texture_of(gl, image)?;
        self.remember(page, id, Some(image));
        Ok(image)
    }

    pub fn id_of(&self, page: &Page) -> Option<glow::Texture> {
        self.textures.get(&page.id).map(|texture| texture.id)
    }

    /// Returns whether a texture that is drawn into only once has yet to be.
    pub fn mark_filled(&mut self, page: &Page) -> bool {
        self.textures
            .get_mut(&page.id)
            .is_some_and(|it| !std::mem::replace(&mut it.is_filled, true))
    }

    /// Uploads the bitmaps that have come onto an atlas page since this context last drew from it.
    pub fn upload(&mut self, gl: &glow::Context, page: &Rc<Page>) -> Result<()> {
        let texture = self.page(gl, page)?;
        let Some(known) = self.textures.get_mut(&page.id) else { return Ok(()) };
        let seen = std::mem::replace(&mut known.revision, page.revision.get());
        for bitmap in page.uploads_since(seen) {
            Self::upload_bitmap(gl, &bitmap, &bitmap.pixels.borrow(), page, texture);
        }
        Ok(())
    }

    /// Brings the twin of a page up to date, if it has normal maps.
    pub fn upload_normals(
        &mut self,
        gl: &glow::Context,
        page: &Rc<Page>,
    ) -> Result<Option<glow::Texture>> {
        let known = self.textures.get_mut(&page.id).filter(|_| page.has_normals.get());
        let Some(known) = known else { return Ok(None) };
        let (twin, seen) = match known.normals {
            Some(twin) => twin,
            None => (blank_texture(gl, page)?, 0),
        };
        known.normals = Some((twin, page.revision.get()));
        for bitmap in page.uploads_since(seen) {
            match &*bitmap.normals.borrow() {
                Some(normals) => Self::upload_bitmap(gl, &bitmap, normals, page, twin),
                None => Self::upload_bitmap(
                    gl,
                    &bitmap,
                    &vec![0; bitmap.pixels.borrow().len()],
                    page,
                    twin,
                ),
            }
        }
        Ok(Some(twin))
    }

    /// `pixels` are laid out as the bitmap's own.
    fn upload_bitmap(
        gl: &glow::Context,
        bitmap: &Bitmap,
        pixels: &[u8],
        page: &Page,
        texture: glow::Texture,
    ) {
        for piece in bitmap.pieces.iter().filter(|piece| piece.slot.page.id == page.id) {
            let (from, to) = (piece.stored.min.as_uvec2(), piece.slot.origin.as_ivec2());
            let size = piece.stored.size().as_ivec2();
            let start = (from.y as usize * bitmap.size.x as usize + from.x as usize) * 4;
            let pixels = glow::PixelUnpackData::Slice(Some(&pixels[start..]));
            // SAFETY: `stored` lies inside the bitmap, so its rows lie inside `pixels`.
            unsafe {
                gl.bind_texture(glow::TEXTURE_2D, Some(texture));
                gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, bitmap.size.x as i32);
                let (format, kind) = (glow::RGBA, glow::UNSIGNED_BYTE);
                gl.tex_sub_image_2d(
                    glow::TEXTURE_2D,
                    0,
                    to.x,
                    to.y,
                    size.x,
                    size.y,
                    format,
                    kind,
                    pixels,
                );
                gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, 0);
            }
        }
    }

    fn page(&mut self, gl: &glow::Context, page: &Rc<Page>) -> Result<glow::Texture> {
        if let Some(texture) = self.textures.get(&page.id) {
            return Ok(texture.id);
        }
        let id = blank_texture(gl, page)?;
        self.remember(page, id, None);
        Ok(id)
    }

    fn remember(&mut self, page: &Rc<Page>, id: glow::Texture, image: Option<femtovg::ImageId>) {
        let texel_size = page.size.as_vec2().recip();
        self.textures.insert(
            page.id,
            Texture {
                page: Rc::downgrade(page),
                id,
                texel_size,
                image,
                is_filled: false,
                revision: 0,
                normals: None,
            },
        );
    }

    /// Binds a batch's textures, and returns the size of a texel of each.
    pub fn bind(&self, gl: &glow::Context, textures: &Bound) -> [Vec2; BATCH_TEXTURES] {
        let mut sizes = [Vec2::ZERO; BATCH_TEXTURES];
        for (unit, (page, sampling)) in (0..).zip(textures.iter().flatten()) {
            let Some(texture) = self.textures.get(&page.id) else { continue };
            sizes[unit as usize] = texture.texel_size;
            let sampler = self.clamping[*sampling as usize];
            // SAFETY: both objects are this context's.
            unsafe {
                gl.active_texture(glow::TEXTURE0 + unit);
                gl.bind_texture(glow::TEXTURE_2D, Some(texture.id));
                gl.bind_sampler(unit, Some(sampler));
            }
        }
        sizes
    }

    /// Binds or unbinds them. Follow this with [`Self::bind`] or [`Self::unbind`].
    pub fn bind_extras(&self, gl: &glow::Context, extras: &Extras, binds: bool) {
        for (unit, extra) in (EXTRA_UNIT..).zip(extras) {
            let Some((texture, sampling)) = *extra else { continue };
            // SAFETY: both objects are this context's.
            unsafe {
                gl.active_texture(glow::TEXTURE0 + unit);
                gl.bind_texture(glow::TEXTURE_2D, binds.then_some(texture));
                gl.bind_sampler(unit, binds.then_some(self.repeating[sampling as usize]));
            }
        }
    }

    /// Our samplers would override femtovg's, and a camera's texture may be drawn into next.
    pub fn unbind(&self, gl: &glow::Context, textures: &Bound) {
        for unit in (0..textures.iter().flatten().count() as u32).rev() {
            // SAFETY: these calls take only plain values.
            unsafe {
                gl.active_texture(glow::TEXTURE0 + unit);
                gl.bind_texture(glow::TEXTURE_2D, None);
                gl.bind_sampler(unit, None);
            }
        }
    }
}

fn blank_texture(gl: &glow::Context, page: &Page) -> Result<glow::Texture> {
    let (width, height) = page.size.as_ivec2().into();
    // SAFETY: the texture is made here, and no pixels are read.
    unsafe {
        let id = gl.create_texture().map_err(unusable)?;
        gl.bind_texture(glow::TEXTURE_2D, Some(id));
        let (storage, nothing) = (glow::RGBA8 as i32, glow::PixelUnpackData::Slice(None));
        let (format, kind) = (glow::RGBA, glow::UNSIGNED_BYTE);
        gl.tex_image_2d(glow::TEXTURE_2D, 0, storage, width, height, 0, format, kind, nothing);
        Ok(id)
    }
}
