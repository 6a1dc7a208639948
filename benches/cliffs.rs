//! Work that could grow faster than its size, each at one size and at ten times that.
//!
//! A word on the command line chooses the rows whose names hold it.

#[path = "common/fonts.rs"]
mod fonts;
#[path = "common/timing.rs"]
mod timing;

use proscenium::game::FrameEvent;
use proscenium::map::{Colliders, Mask, Mover, Outline, Region, Tile, TileLayer, Walkers};
use proscenium::prelude::*;
use proscenium::scene::View;

use crate::timing::{median_of, seconds};

const ROUNDS: usize = 21;
const SCREEN: Vec2 = vec2(1280.0, 720.0);

/// One round of the work that is timed.
type Round = Box<dyn FnMut() -> Result<()>>;

/// Its name, its larger size, and what sets it up.
type Row = (&'static str, usize, fn(usize) -> Result<Round>);

const ROWS: [Row; 16] = [
    ("bullets", 2000, bullets),
    ("frame_events", 2000, frame_events),
    ("light_moving", 600, |radius| light(radius, true)),
    ("light_still", 600, |radius| light(radius, false)),
    ("large_glyphs", 200, large_glyphs),
    ("minimap", 1020, minimap),
    ("animated_tile", 20_000, animated_tile),
    ("wavy_glyph", 20_000, wavy_glyph),
    ("one_label", 1000, one_label),
    ("platform_replaced", 36_000, |ticks| platform(ticks, false)),
    ("platform_moved", 36_000, |ticks| platform(ticks, true)),
    ("blur_removed", 100_000, blur_removed),
    ("walkers", 2000, walkers),
    ("bind_text", 10_000, bind_text),
    ("deep_chain", 10_000, deep_chain),
    ("walled_in", 1020, walled_in),
];

fn game() -> Result<Harness> {
    Harness::new(App::new("Cliffs").size(SCREEN.x as u32, SCREEN.y as u32))
}

fn dot(side: u32) -> Result<Image> {
    Image::new(Pixels::from_fn((side, side), |_, _| [200, 120, 40, 255])?)
}

fn somewhere(dice: &mut fastrand::Rng) -> Vec2 {
    vec2(dice.f32(), dice.f32()) * SCREEN
}

/// Frames, up to the display list, after enough of them to settle.
fn frames(
    mut game: Harness,
    mut change: impl FnMut(&mut Context, usize) -> Result<()> + 'static,
) -> Result<Round> {
    let mut frame = 0;
    let mut round = move || {
        frame += 1;
        change(game.context(), frame)?;
        game.tick()?;
        game.paint();
        Ok(())
    };
    (0..100).try_for_each(|_| round())?;
    Ok(Box::new(round))
}

/// Each flies for its own time and is removed, and another is fired.
fn bullets(count: usize) -> Result<Round> {
    let image = dot(4)?;
    let mut dice = fastrand::Rng::with_seed(1);
    frames(game()?, move |cx, _| {
        while cx.scene().len() < count {
            let bullet = cx.add(Entity::sprite(&image).at(somewhere(&mut dice)));
            let flight = Tween::move_to(bullet, somewhere(&mut dice), secs(0.3 + dice.f64()));
            cx.tween(flight.then(Tween::remove(bullet)));
        }
        Ok(())
    })
}

/// Clips of different speeds, whose event a listener hears.
fn frame_events(count: usize) -> Result<Round> {
    let mut game = game()?;
    let cx = game.context();
    let mut dice = fastrand::Rng::with_seed(1);
    let sheet = SpriteSheet::grid(&dot(16)?, (8, 8))?;
    for _ in 0..count {
        let clip = Clip::new(0..4, secs(0.08 + 0.04 * dice.f64())).event(1, "step");
        let sprite = AnimatedSprite::new(sheet.clone().with_clip("walk", clip)?);
        let walker = cx.add(Entity::new(sprite).at(somewhere(&mut dice)));
        cx.play(walker, "walk")?;
    }
    cx.listen(|_, _: &mut Message<FrameEvent>| Ok(()));
    frames(game, |_, _| Ok(()))
}

/// A light among rooms of 8x8 tiles with doorways. Another, with no shadows, always moves.
fn light(radius: usize, moves: bool) -> Result<Round> {
    let mut walls = Mask::new(Grid::orthogonal((16.0, 16.0)), uvec2(160, 160), 1)?;
    for cell in walls.area().cells() {
        let (x, y) = (cell.x % 8, cell.y % 8);
        if (x == 0 && y != 4) || (y == 0 && x != 4) {
            walls.set(cell, Blocks::ALL)?;
        }
    }
    let mut game = game()?;
    let cx = game.context();
    let middle = vec2(1340.0, 1345.0);
    cx.camera_mut().set_position(middle);
    cx.camera_mut().ambient = Color::BLACK;
    cx.camera_mut().shadows = walls.shadows(Blocks::ALL);
    let lamp = cx.add(Entity::light(Light::new(Color::WHITE, radius as f32)).at(middle));
    let spark = cx.add(Entity::light(Light::new(Color::WHITE, 20.0).without_shadows()));
    frames(game, move |cx, frame| {
        let place = middle + Vec2::from_angle(frame as f32 / 20.0) * 20.0;
        cx.set_position(if moves { lamp } else { spark }, place)
    })
}

/// Different outlined Chinese glyphs of 32 units at 4K, beside a label that changes.
fn large_glyphs(count: usize) -> Result<Round> {
    let mut game = game()?;
    game.resize((3840, 2160), 1.0)?;
    let cx = game.context();
    let text: String = ('\u{5000}'..).take(count).collect();
    let font: Font = cx.load(fonts::cjk_font_path())?;
    let style = TextStyle::new(32.0).font(font).outline(2.0, Color::BLACK);
    cx.add(Entity::new(Text::new(text, style.clone()).wrap(SCREEN.x)).anchor(Anchor::TOP_LEFT));
    let counter = cx.add(Entity::text("0", style).at((20.0, 660.0)));
    frames(game, move |cx, frame| {
        cx.kind_mut::<Text>(counter)?.set_text((frame % 10).to_string());
        Ok(())
    })
}

/// A second view shows all of a map of this many cells a side, and the hero moves.
fn minimap(side: usize) -> Result<Round> {
    let mut game = game()?;
    let cx = game.context();
    let mut tiles = TileLayer::new(Grid::orthogonal((16.0, 16.0)), UVec2::splat(side as u32))?;
    tiles.fill(Tile::from(dot(16)?))?;
    cx.add(Entity::new(tiles));
    let hero = cx.add(Entity::sprite(dot(16)?));
    cx.follow(hero);
    let extent = side as f32 * 16.0;
    let mut view = View::new(cx.scene().id());
    view.camera.area = Area::Fixed(Rect::new(20.0, 20.0, 200.0, 200.0));
    view.camera.zoom = 200.0 / extent;
    view.camera.set_position(Vec2::splat(extent / 2.0));
    cx.stage_mut().add_view(view);
    frames(game, move |cx, frame| cx.set_position(hero, (700.0 + frame as f32, 700.0)))
}

fn among_sprites(count: usize, entity: Entity) -> Result<Round> {
    let mut game = game()?;
    let cx = game.context();
    cx.add(entity);
    let image = dot(4)?;
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..count {
        cx.add(Entity::sprite(&image).at(somewhere(&mut dice)));
    }
    frames(game, |_, _| Ok(()))
}

/// One tile of a screenful is water, on a layer with this many still sprites.
fn animated_tile(count: usize) -> Result<Round> {
    let mut tiles = TileLayer::new(Grid::orthogonal((16.0, 16.0)), uvec2(80, 45))?;
    tiles.fill(Tile::from(dot(16)?))?;
    let strip = Image::new(Pixels::from_fn((192, 64), |x, _| [x as u8, 90, 200, 255])?)?;
    tiles.set((5, 5), proscenium::map::Art::terrain(&strip, secs(1.0 / 60.0))?)?;
    among_sprites(count, Entity::new(tiles))
}

fn wavy_glyph(count: usize) -> Result<Round> {
    let text = game()?.context().rich_text(&r"\wave[2]a".into());
    among_sprites(count, Entity::text(text, TextStyle::new(20.0)).at((100.0, 100.0)))
}

/// One label changes among this many rows of a scrolling list.
fn one_label(count: usize) -> Result<Round> {
    let mut game = game()?;
    let cx = game.context();
    let rows = (1..count).map(|index| Label::new(format!("Row {index}")));
    let list = Element::column().child(Label::new("0").named("counter")).children(rows);
    let window = cx.open(Window::new(ScrollArea::new(list).width(300.0).height(400.0)))?;
    let counter = cx.find_in(window, "counter")?;
    frames(game, move |cx, frame| {
        cx.widget_mut::<Label>(counter)?.set_text(frame.to_string());
        Ok(())
    })
}

/// A hundred slides on a platform that has been moved, or else removed and added, on so many ticks.
fn platform(ticks: usize, is_moved: bool) -> Result<Round> {
    let plank = |x: f32| {
        let corners = [(x, 0.0), (x + 60.0, 0.0), (x + 60.0, 8.0), (x, 8.0)];
        Region::new("", "solid", Outline::Polygon(corners.map(Vec2::from).into()))
    };
    let mut ground = Colliders::new();
    for index in 0..100 {
        ground.add(plank(200.0 + index as f32 * 80.0));
    }
    let mut platform = ground.add(plank(0.0));
    for tick in 0..ticks {
        let x = (tick as f32 / 60.0).sin() * 20.0;
        if is_moved {
            ground.set_offset(platform, (x, 0.0));
        } else {
            ground.remove(platform);
            platform = ground.add(plank(x));
        }
    }
    Ok(Box::new(move || {
        for _ in 0..100 {
            let body = Rect::new(25.0, -14.1, 10.0, 14.0);
            assert!(Mover::platformer().slide(&ground, body, vec2(1.0, 2.0)).on_floor);
        }
        Ok(())
    }))
}

/// The camera crosses a world of this many sprites, which once had a very wide blur.
fn blur_removed(count: usize) -> Result<Round> {
    let mut game = game()?;
    let image = dot(4)?;
    let mut dice = fastrand::Rng::with_seed(1);
    let spread = (count as f32 / 2000.0).sqrt();
    for _ in 0..count {
        game.context().add(Entity::sprite(&image).at(somewhere(&mut dice) * spread));
    }
    let blurred = Entity::sprite(&image).scale(100.0).filtered(Filters::new().blur(100.0));
    let blurred = game.context().add(blurred);
    game.paint();
    game.context().remove(blurred);
    frames(game, |cx, frame| {
        cx.camera_mut().set_position(SCREEN / 2.0 + vec2(frame as f32 * 8.0, 0.0));
        Ok(())
    })
}

/// Each actor takes a step by a call of its own.
fn walkers(count: usize) -> Result<Round> {
    let mut game = game()?;
    let mut walkers = Walkers::new(Grid::orthogonal((16.0, 16.0)));
    let mut actors = Vec::new();
    for row in 0..count as i32 {
        let actor = game.context().add(Entity::group());
        walkers.place(game.context(), actor, (0, row))?;
        actors.push(actor);
    }
    frames(game, move |cx, frame| {
        for (row, &actor) in (0..).zip(&actors) {
            walkers.step(cx, [(actor, ivec2(frame as i32, row))], |_| true, secs(0.01));
        }
        Ok(())
    })
}

fn bind_text(count: usize) -> Result<Round> {
    let mut game = game()?;
    Ok(Box::new(move || {
        let cx = game.context();
        cx.scene_mut().clear();
        for _ in 0..count {
            let label = cx.add(Entity::text("", TextStyle::default()));
            cx.bind_text(label, "Gold")?;
        }
        Ok(())
    }))
}

/// The top of a chain of this many moves, while something else has a filter.
fn deep_chain(count: usize) -> Result<Round> {
    let mut game = game()?;
    let cx = game.context();
    let image = dot(4)?;
    cx.add(Entity::sprite(&image).filtered(Filters::new().blur(2.0)));
    let top = cx.add(Entity::sprite(&image));
    let mut chain = vec![top];
    for index in 1..count {
        chain.push(cx.add_child(chain[index - 1], Entity::sprite(&image).at((0.05, 0.05)))?);
    }
    frames(game, move |cx, frame| {
        for &link in &chain {
            cx.entity_mut(link)?.rotation = (frame % 2) as f32 * 1e-5;
        }
        Ok(())
    })
}

/// A search for a cell in a closed room, on an open map of this many cells a side.
fn walled_in(side: usize) -> Result<Round> {
    let mut mask = Mask::new(Grid::orthogonal((16.0, 16.0)), UVec2::splat(side as u32), 1)?;
    let goal = IVec2::splat(side as i32 / 2);
    for cell in mask.area().cells().filter(|&cell| (cell - goal).abs().max_element() == 5) {
        mask.set(cell, Blocks::ALL)?;
    }
    Ok(Box::new(move || {
        assert!(mask.search(Blocks::WALKERS).diagonals().cheapest((0, 0), goal).is_none());
        Ok(())
    }))
}

fn main() -> Result<()> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_chosen = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    println!("{:<20}{:>8}{:>12}{:>12}{:>8}", "median, ms", "size", "a tenth", "whole", "growth");
    let mut ratios = Vec::new();
    for (name, size, set_up) in ROWS.into_iter().filter(|(name, ..)| is_chosen(name)) {
        let mut small = set_up(size / 10)?;
        let mut large = set_up(size)?;
        let [small, large] =
            median_of(ROUNDS, || Ok([seconds(&mut small)?, seconds(&mut large)?]))?;
        let growth = large / small;
        println!("{name:<20}{size:>8}{:>12.3}{:>12.3}{growth:>8.1}", small * 1e3, large * 1e3);
        ratios.push((format!("{name}_growth"), (growth * 100.0).round() / 100.0));
    }
    println!("{}", serde_json::Value::from_iter(ratios));
    Ok(())
}
