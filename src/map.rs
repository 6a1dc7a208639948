//! Grids of tiles.
//!
//! ```
//! # use proscenium::prelude::*;
//! # let image = Image::new(Pixels::from_fn((32, 16), |_, _| [255; 4])?)?;
//! let mut floor = TileLayer::new(image.cells((16, 16))?, (13, 13))?;
//! floor.fill(Some(0))?;
//! floor.set((6, 0), Some(1))?;
//! assert_eq!(floor.cell_at((100.0, 5.0)), Some(ivec2(6, 0)));
//! assert_eq!(floor.get((6, 0)), Some(1));
//! # Ok::<(), Error>(())
//! ```

mod tile_layer;

pub use tile_layer::TileLayer;
