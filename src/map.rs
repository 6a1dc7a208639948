//! Layered maps: tiles, paintings, objects, blocking and regions, from our own files, Tiled's or LDtk's.
//!
//! A [`Map`] is data. [`Context::add_map`](crate::game::Context::add_map) makes entities of it. A
//! [`TileLayer`] is also a kind that can be used alone.
//!
//! ```
//! # use proscenium::{prelude::*, map::*};
//! let text = r#"
//!     version = 1
//!     size = [3, 2]
//!     grid = { shape = "orthogonal", tile = [16, 16] }
//!
//!     [[layers]]
//!     type = "mask"
//!     subdivisions = 1
//!     rows = """
//!     . 1 .
//!     . . .
//!     """
//! "#;
//! let map: Map = Assets::new().embed("room.toml", text).load("room.toml")?;
//! let mask = map.mask().expect("the map has one");
//! let route = mask.search(Blocks::WALKERS).fewest_steps((0, 0), (2, 0));
//! assert_eq!(route.map(|route| route.cells().len()), Some(5));
//! # Ok::<(), Error>(())
//! ```

mod art;
mod autotile;
mod body;
mod clusters;
mod colliders;
mod editing;
mod gap;
mod grid;
#[cfg(feature = "ldtk")]
mod int_grid;
#[cfg(feature = "ldtk")]
mod ldtk;
mod lettering;
mod library;
mod mask;
mod model;
mod native;
mod piece;
mod prop;
mod properties;
mod region;
mod route;
mod route_line;
mod slide;
pub(crate) mod spawn;
mod tile_layer;
mod tiled;
mod tracking;
mod walkers;

pub use art::{Art, Tile};
pub use body::Body;
pub use clusters::{ClusterId, Clusters, Member, outlines};
pub use colliders::Colliders;
pub use grid::{CellArea, Grid, GridShape, RenderOrder, Stagger};
#[cfg(feature = "ldtk")]
pub use int_grid::IntGrid;
#[cfg(feature = "ldtk")]
pub use ldtk::{Level, Levels, Neighbour};
pub use library::Library;
pub use mask::{Blocks, Mask};
pub use model::{Content, Map, MapLayer};
pub use piece::{ColliderId, Hit};
pub use prop::Prop;
pub use properties::Properties;
pub use region::{Outline, Region};
pub use route::{Route, Search};
pub use route_line::RouteLine;
pub use slide::{Footing, Mover, Slide};
pub use spawn::{AtRegion, ShownMap, Visit};
pub use tile_layer::TileLayer;
pub use walkers::{Step, Walkers};
