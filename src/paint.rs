//! The [`Painter`] that entity kinds draw with, and the paths and brushes that it takes.
//!
//! Painting touches no GPU. It records plain data, which is kept until the entity changes.
//!
//! ```
//! # use proscenium::prelude::*;
//! struct HealthBar(f32);
//!
//! impl Kind for HealthBar {
//!     fn bounds(&self) -> Rect {
//!         Rect::new(0.0, 0.0, 40.0, 6.0)
//!     }
//!
//!     fn draw(&self, painter: &mut Painter) {
//!         painter.fill(&Path::rounded_rect(self.bounds(), 2.0), Color::BLACK);
//!         painter.rect(Rect::new(1.0, 1.0, 38.0 * self.0, 4.0), Color::hex(0xe2524b));
//!     }
//! }
//!
//! let mut scene = Scene::new();
//! let bar = scene.add(Entity::new(HealthBar(0.5)).at((100.0, 50.0)));
//! assert_eq!(scene.pick((110.0, 52.0)), Some(bar));
//! ```

mod brush;
mod clip;
mod convex;
mod filters;
mod flipbooks;
mod images;
mod lights;
pub(crate) mod material;
mod meshes;
mod painter;
mod path;
pub(crate) mod recording;
pub(crate) mod shadows;
mod survey;
mod text;

pub(crate) use brush::Paint;
pub use brush::{Brush, LineCap, LineJoin, Stroke};
pub(crate) use clip::{Clip, ClipBox};
pub use filters::{ColorMatrix, Filters, Shader, Stencil};
pub(crate) use filters::{CompiledShader, ShaderUse};
pub use images::Flip;
pub(crate) use images::MAX_TEXELS_A_PIXEL;
pub use material::{Material, Uniform};
pub use meshes::Vertex;
pub use painter::{Blend, Painter};
pub(crate) use painter::{PaintResources, Surface};
pub use path::Path;
#[cfg(not(target_family = "wasm"))]
pub(crate) use survey::{DrawnText, texts_drawn_by};
