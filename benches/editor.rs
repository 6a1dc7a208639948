//! A brush stroke through the whole editor, on a vast map and on a small one.

#![allow(dead_code, reason = "this uses only part of the example")]

#[path = "../examples/common/mod.rs"]
mod common;
#[path = "../examples/editor"]
mod example {
    pub mod actions;
    pub mod art;
    pub mod dialogs;
    pub mod document;
    pub mod draft;
    pub mod editor;
    pub mod field;
    pub mod files;
    pub mod form;
    pub mod gizmos;
    pub mod layers;
    pub mod node;
    pub mod orders;
    pub mod panels;
    pub mod patch;
    pub mod selection;
    pub mod tools;
    pub mod tower;
    pub mod walk;
    pub mod words;
}
#[path = "common/timing.rs"]
mod timing;

use example::*;
use proscenium::map::{Content, MapLayer};
use proscenium::prelude::*;

use crate::timing::{median_of, seconds};

/// Both maps fill the view at the same zoom.
fn open(side: u32) -> Result<Harness> {
    Harness::new(App::new("Bench").size(1280, 760).screen(move |cx| {
        let mut map = Map::new(Grid::orthogonal((16.0, 16.0)), (side, side));
        map.add_library(cx.assets(), &format!("{}/tower/dawn/library.toml", editor::ASSETS))?;
        let mut ground = TileLayer::new(map.grid, map.area)?;
        ground.fill(map.art(cx.assets(), "cellar_floor")?)?;
        map.layers.push(MapLayer::new("ground", Content::Tiles(ground)));
        let water = map.art(cx.assets(), "water")?;
        let editor = editor::Editor::with(cx, document::Document::new(map))?;
        editor.bench.borrow_mut().art = Some(water);
        cx.camera_mut().zoom = 2.0;
        cx.camera_mut().set_position(Vec2::splat(side as f32 * 8.0));
        Ok(editor)
    }))
}

/// Times 30 moves of a held pointer, with a frame built after each, and then undoes them.
fn stroke(game: &mut Harness) -> Result<f64> {
    let (mouse, button) = (PointerId::Mouse, PointerButton::Primary);
    let point = |step: u8| {
        vec2(320.0 + f32::from(step) * 21.0, 380.0 + (f32::from(step) / 4.0).sin() * 200.0)
    };
    let moves = (1..=30).map(|step| InputEvent::PointerMove(mouse, point(step)));
    let mut events = [InputEvent::PointerDown(mouse, button, point(0))]
        .into_iter()
        .chain(moves)
        .chain([InputEvent::PointerUp(mouse, button, point(30))]);
    let time = seconds(|| {
        events.try_for_each(|event| {
            game.send(event);
            game.tick().map(|()| _ = game.paint())
        })
    });
    assert!(
        game.screen::<editor::Editor>().is_some_and(|it| it
            .bench
            .borrow()
            .document
            .undo
            .is_changed())
    );
    orders::Order::Undo.send(game.context())?;
    game.tick().and(time)
}

fn main() -> Result<()> {
    let (mut small, mut vast) = (open(64)?, open(1024)?);
    let [small, vast] = median_of(61, || Ok([stroke(&mut small)?, stroke(&mut vast)?]))?;
    println!("a stroke  {:.2} ms at 64x64  {:.2} ms at 1024x1024", small * 1e3, vast * 1e3);
    println!(r#"{{"stroke_growth":{:.2}}}"#, vast / small);
    Ok(())
}
