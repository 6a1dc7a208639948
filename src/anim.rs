//! Easing, keyframe tracks, sprite sheets and paper dolls.
//!
//! This module describes motion. To run it on game time, see [`Tween`](crate::game::Tween) and
//! [`Context::play`](crate::game::Context::play).
//!
//! ```
//! # use proscenium::prelude::*;
//! # let image = Image::new(Pixels::from_fn((64, 16), |_, _| [255; 4])?)?;
//! let sheet = SpriteSheet::grid(&image, (16, 16))?
//!     .with_clip("walk_east", Clip::new(0..4, secs(0.1)).event(2, "step"))?;
//!
//! let mut game = Harness::new(App::new("Walk"))?;
//! let hero = game.context().add(Entity::new(AnimatedSprite::new(sheet)));
//! game.context().play(hero, "walk")?;
//! game.run_for(secs(0.25))?;
//! assert_eq!(game.context().kind::<AnimatedSprite>(hero)?.frame(), 2);
//! # Ok::<(), Error>(())
//! ```

mod animated;
mod clip;
mod direction;
mod doll;
mod ease;
mod sheet;
#[cfg(feature = "skeleton")]
mod skeleton;
mod track;

pub use animated::AnimatedSprite;
pub(crate) use animated::{Playable, playable, playable_mut};
pub use clip::Clip;
pub(crate) use clip::Timing;
pub use direction::Direction;
pub use doll::{Doll, Part, Rig, ShownPiece};
pub use ease::{Curve, Ease};
#[cfg(feature = "aseprite")]
pub use sheet::Slice;
pub use sheet::SpriteSheet;
#[cfg(feature = "skeleton")]
pub use skeleton::{Armature, PosedSlot, Skeleton};
pub use track::{Lerp, Track};
