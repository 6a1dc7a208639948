//! A retained-mode 2D game framework.
//!
//! A game adds entities to a scene once and changes them as it goes; Proscenium works out what to
//! draw, in what order, and only when something has changed.
//!
//! ```
//! use proscenium::prelude::*;
//!
//! let app = App::new("Gate").size(640, 360).script(async |cx| {
//!     let ball = Shape::new(Path::circle((0.0, 0.0), 20.0)).fill(Color::hex(0xfbcf4f));
//!     let hero = cx.add(Entity::new(ball).at((64.0, 180.0)));
//!     cx.tween(Tween::move_to(hero, (320.0, 180.0), secs(1.0))).await?;
//!     if cx.ask(r"The gate is \r[gold]locked\r. Force it?", ["Yes", "No"]).await? == 0 {
//!         cx.say(r"\w[6]It gives way.").await?;
//!     }
//!     Ok(())
//! });
//! # let app = app.headless(true);
//! app.run()?;
//! # Ok::<(), Error>(())
//! ```
//!
//! # Where things are
//!
//! | To | See |
//! |---|---|
//! | open a window and run | [`App`] |
//! | write screens, scripts, tweens and listeners | [`game`] |
//! | arrange entities and cameras | [`scene`] |
//! | load maps, find routes and collide | [`map`] |
//! | draw a kind of your own | [`paint`], [`render`] |
//! | load images, data and fonts | [`assets`] |
//! | play sheets and paper dolls | [`anim`] |
//! | read keys and pointers | [`input`] |
//! | show text, windows and dialog | [`text`], [`ui`] |
//! | open ready-made options, controls and saves | [`menus`] |
//! | add particles, fades and sound | [`effects`], [`audio`] |
//! | write RPG events as data | `events` |
//! | undo, save and replay | [`history`] |
//! | test a game with no window | [`testing`] |
//!
//! # Conventions
//!
//! - x runs right and y runs down, from the top left. Angles are radians, clockwise.
//! - *Screen units* are what the game lays itself out in; [`Scaling`](scene::Scaling) maps them to
//!   *device pixels*. *World units* are what a camera looks at.
//! - Game time advances in fixed ticks, and drawing interpolates between them.
//! - Ids and handles are cheap to copy. A stale id gives an error, never a panic.
//! - Everything runs on one thread. Warnings go to the [`log`] crate.

#![warn(missing_debug_implementations)]
#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

pub mod anim;
mod app;
pub mod assets;
pub mod audio;
mod bits;
mod color;
mod debug_impls;
mod disk;
pub mod effects;
mod error;
#[cfg(feature = "events")]
pub mod events;
pub mod game;
pub mod geom;
pub mod history;
pub mod input;
pub mod map;
pub mod menus;
mod ordered;
#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
mod page;
pub mod paint;
pub mod prelude;
mod probe;
pub mod render;
pub mod scene;
#[cfg(feature = "story")]
pub mod story;
pub mod testing;
pub mod text;
mod time;
#[cfg(feature = "tools")]
mod tools;
mod typos;
pub mod ui;

/// Whether `proscenium bundle` is building this for players.
const IS_BUNDLED: bool = option_env!("PROSCENIUM_BUNDLE").is_some();

#[cfg(doctest)]
mod manual {
    //! Compiles and runs the code in the README and the manual.
    macro_rules! pages {
        ($($name:ident: $path:literal,)*) => { $(#[doc = include_str!($path)] mod $name {})* };
    }
    pages! {
        readme: "../README.md",
        recipes: "../docs/recipes.md",
        scene: "../docs/scene.md",
        input: "../docs/input.md",
        scripts: "../docs/scripts.md",
        animation: "../docs/animation.md",
        text: "../docs/text.md",
        languages: "../docs/languages.md",
        ui: "../docs/ui.md",
        menus: "../docs/menus.md",
        maps: "../docs/maps.md",
        history: "../docs/history.md",
        effects: "../docs/effects.md",
        sound: "../docs/sound.md",
        testing: "../docs/testing.md",
        playtesting: "../docs/playtesting.md",
        web: "../docs/web.md",
        window: "../docs/window.md",
        shipping: "../docs/shipping.md",
    }
    #[cfg(feature = "skeleton")]
    pages! {
        skeletons: "../docs/skeletons.md",
    }
    #[cfg(feature = "ldtk")]
    pages! {
        ldtk: "../docs/ldtk.md",
    }
    #[cfg(all(feature = "events", feature = "story"))]
    pages! {
        events: "../docs/events.md",
        stories: "../docs/stories.md",
    }
}

pub use app::App;
pub use color::Color;
pub use error::{Error, Result};
pub use time::secs;
