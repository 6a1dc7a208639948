//! Blends, clips and outlines where they meet groups and each other.

use proscenium::paint::ColorMatrix;
use proscenium::prelude::*;

use crate::support::*;

const SEA: [u8; 4] = [0, 120, 200, 255];
const OLIVE: [u8; 4] = [120, 120, 0, 255];
const BLENDS: [Blend; 3] = [Blend::Add, Blend::Multiply, Blend::Screen];

/// The sea, and over it a group with a red mark in its corner and a sprite that blends.
fn glow(blend: Blend, wrap: impl Fn(Entity) -> Entity, opacity: f32) -> Result<Pixels> {
    let mut game = game(40, 40);
    let cx = game.context();
    cx.add(square(40, SEA));
    let group = cx.add(wrap(Entity::group()).opacity(opacity));
    cx.add_child(group, square(14, RED))?;
    cx.add_child(
        group,
        Entity::sprite(Sprite::new(solid((30, 30), OLIVE)).blend(blend)).at((10.0, 10.0)),
    )?;
    game.tick()?;
    game.screenshot()
}

fn stencilled(entity: Entity) -> Entity {
    entity.filtered(Filters::new().stencil(Path::circle((20.0, 20.0), 18.0)))
}

#[test]
fn a_sprite_keeps_its_blend_under_a_stencil_or_a_cache_at_any_opacity() -> Result<()> {
    let wraps: [fn(Entity) -> Entity; 4] = [
        stencilled,
        Entity::cached,
        |it| stencilled(it).cached(),
        |it| it.filtered(Filters::new()),
    ];
    for blend in BLENDS {
        let plain = glow(blend, |it| it, 1.0)?;
        for (wrap, opacity) in wraps.into_iter().flat_map(|wrap| [(wrap, 1.0), (wrap, 0.5)]) {
            let picture = glow(blend, wrap, opacity)?;
            for (x, y) in [(8, 8), (12, 12), (22, 22), (5, 22)] {
                let whole = plain.get(x, y).unwrap();
                let mix = |at: usize| {
                    (f32::from(whole[at]) * opacity + f32::from(SEA[at]) * (1.0 - opacity)) as u8
                };
                assert_pixel(&picture, (x, y), std::array::from_fn(mix));
            }
        }
        assert_pixel(&glow(blend, stencilled, 1.0)?, (38, 38), SEA);
    }
    Ok(())
}

#[test]
fn a_filtered_sprite_keeps_its_blend_and_multiplying_by_nothing_is_not_black() -> Result<()> {
    let filtered =
        |it: Entity| it.filtered(Filters::new().colors(ColorMatrix::tone(0.001, 0.0, 0.0, 0.0)));
    for blend in BLENDS {
        let mut game = game(40, 40);
        game.context().add(square(40, SEA));
        game.context()
            .add(filtered(Entity::sprite(Sprite::new(solid((30, 30), OLIVE)).blend(blend))));
        assert_pixel(
            &game.screenshot()?,
            (22, 22),
            glow(blend, |it| it, 1.0)?.get(22, 22).unwrap(),
        );
    }
    assert_pixel(&glow(Blend::Multiply, filtered, 1.0)?, (22, 22), OLIVE);
    Ok(())
}

#[test]
fn nested_clips_at_any_angles_draw_and_pick_only_what_all_of_them_hold() -> Result<()> {
    for seed in 0..24 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut game = game(64, 64);
        let cx = game.context();
        let mut parent = cx.add(Entity::group().at((32.0, 32.0)));
        let mut clips = Vec::new();
        for _ in 0..dice.u8(2..5) {
            let rect =
                Rect::from_center((dice.f32() * 16.0 - 8.0, 0.0), (50.0, 20.0 + dice.f32() * 30.0));
            let mut clipper =
                Entity::group().rotation([0.0, dice.f32() * 3.0][usize::from(dice.u8(..4) > 0)]);
            clipper.set_clip(Some(rect));
            parent =
                cx.add_child(parent, if seed % 4 == 3 { clipper.cached() } else { clipper })?;
            clips.push((rect, cx.scene().world_transform(parent)?.inverse()));
        }
        let all = Rect::from_center(Vec2::ZERO, (200.0, 200.0));
        let filler = match seed % 2 {
            0 => Entity::new(Shape::new(Path::rect(all)).fill(Color::WHITE)),
            _ => square(200, WHITE).anchor(Anchor::CENTER),
        };
        cx.add_child(parent, filler)?;

        for (at, pixel) in all_pixels(&game.screenshot()?) {
            let point = at.as_vec2() + 0.5;
            let is_within = |margin: f32| {
                clips.iter().all(|(rect, to_own)| {
                    rect.expanded(margin).contains(to_own.transform_point2(point))
                })
            };
            if is_within(-2.0) == is_within(2.0) {
                assert_eq!(
                    pixel,
                    if is_within(0.0) { WHITE } else { BLACK },
                    "seed {seed} at {at}"
                );
                assert_eq!(game.context().scene().pick(point).is_some(), is_within(0.0));
            }
        }
    }
    Ok(())
}

#[test]
fn zooming_does_not_slide_parallax_layers_and_a_first_zoom_sets_where_they_line_up() -> Result<()> {
    for first_zoom in [1.0, 2.0] {
        let mut game = game(200, 200);
        let cx = game.context();
        // At this zoom, a new camera would look here.
        let home = Vec2::splat(100.0 / first_zoom);
        cx.camera_mut().zoom = first_zoom;
        cx.camera_mut().set_position(home);
        cx.camera_mut().set_parallax(Layer(-1), (0.2, 0.2));
        cx.add(square(10, RED).anchor(Anchor::CENTER).at(home).layer(Layer(-1)));
        for zoom in [first_zoom, 3.0, 1.0] {
            game.context().camera_mut().zoom = zoom;
            game.tick()?;
            assert_near(extent(&game.screenshot()?, |it| it[0] > 127).center(), (100.0, 100.0));
        }
    }
    Ok(())
}

#[test]
fn a_translucent_outline_is_even_and_does_not_show_through_its_letters() -> Result<()> {
    let (solid, faint) = (Color::BLACK, Color::BLACK.with_alpha(0.5));
    let style = |outline| TextStyle::new(80.0).outline(8.0, outline);
    let faded_by_code = proscenium::text::Markup::default().parse(&r"\a[0.5]HI\a[0.49]LL".into());
    let texts = [
        Entity::text("HILL", style(solid)).opacity(0.5),
        Entity::text("HILL", style(faint)),
        Entity::text("HILL", style(faint).shadow((6.0, 6.0), faint)),
        Entity::text(faded_by_code, style(solid)),
    ];
    for text in texts {
        let mut game = game(300, 120);
        game.context().set_background(Color::WHITE);
        game.context().add(text.at((20.0, 4.0)));
        let picture = game.screenshot()?;
        let darkest = all_pixels(&picture).map(|(_, pixel)| pixel[0]).min().unwrap();
        assert!((125..=130).contains(&darkest), "{darkest}");
        let outline = extent(&picture, |it| it[0] < 140);
        let in_the_first_stem = (outline.min.x as u32 + 11, outline.min.y as u32 + 20);
        assert_pixel(&picture, in_the_first_stem, WHITE);
    }
    Ok(())
}

#[test]
fn under_pixel_perfect_a_centred_line_looks_the_same_in_any_width() -> Result<()> {
    let picture = |width: f32, scale: u32| {
        let mut game = Harness::new(app(160, 40).scaling(Scaling::PixelPerfect))?;
        game.resize((160 * scale, 40 * scale), 1.0)?;
        let style = TextStyle::new(8.0).align(TextAlign::Center);
        game.context().add(Entity::new(Text::new("Hill", style).wrap(width)));
        let picture = game.screenshot()?;
        picture.cropped(extent(&picture, |it| it != BLACK))
    };
    for (width, scale) in [(101.0, 1), (101.0, 3), (100.5, 2)] {
        assert!(picture(width, scale)? == picture(100.0, scale)?, "{width} at {scale}");
    }
    Ok(())
}

#[test]
fn a_vast_stroke_covers_the_screen() -> Result<()> {
    for (width, scale) in [(1e7, 1.0), (100.0, 1e5), (1e30, 1.0)] {
        let mut game = game(16, 16);
        let stroke = Stroke::new(width, Color::WHITE).cap(proscenium::paint::LineCap::Round);
        let line = Shape::new(Path::polyline([(0.0, 0.0), (1.0, 0.0)])).stroke(stroke);
        game.context().add(Entity::new(line).scale(scale));
        assert_pixel(&game.screenshot()?, (8, 8), WHITE);
    }
    Ok(())
}
