//! The retained tree of entities, and the cameras that show it.
//!
//! A [`Scene`] holds [`Entity`] values. Each has a [`Kind`], which says what it draws. A [`Stage`]
//! holds scenes and a stack of [`View`]s, each of which shows a scene through a [`Camera`].
//!
//! ```
//! # use proscenium::prelude::*;
//! let mut scene = Scene::new();
//! let cart = scene.add(Entity::group().at((100.0, 0.0)));
//! let wheel = Shape::new(Path::circle((0.0, 0.0), 4.0)).fill(Color::WHITE);
//! let wheel = scene.add_child(cart, Entity::new(wheel).at((10.0, 8.0)))?;
//!
//! scene.entity_mut(cart)?.position.x += 50.0;
//! assert_eq!(scene.world_position(wheel)?, vec2(160.0, 8.0));
//! # Ok::<(), Error>(())
//! ```

pub(crate) mod camera;
pub(crate) mod changes;
mod entity;
mod file;
mod follow;
pub(crate) mod frames;
mod grid;
mod groups;
mod id;
mod kind;
mod light;
mod links;
mod loan;
pub(crate) mod mesh;
mod moves;
mod occluders;
pub(crate) mod order;
pub(crate) mod placement;
mod query;
mod refresh;
mod shape;
mod sprite;
mod stage;
mod text;
mod tree;
mod turn;
pub(crate) mod viewport;

pub use camera::{Area, Camera};
pub use entity::{Anchor, Entity, Layer, Sorting};
pub use file::{Blueprint, Ids, Registry, Saving};
pub use follow::Follow;
pub use id::{EntityId, SceneId, ViewId};
pub(crate) use id::{Key, Row};
pub use kind::Kind;
pub use light::Light;
pub use mesh::{Mesh, Rope, TiledSprite};
pub use shape::Shape;
pub use sprite::Sprite;
pub use stage::{Stage, View};
pub use text::Text;
pub use tree::Scene;
pub use viewport::Scaling;

pub use crate::paint::shadows::Shadows;
