//! What really comes out of OpenGL.

use proscenium::prelude::*;

use crate::support::*;

fn block(rect: Rect, rgba: [u8; 4]) -> Entity {
    Entity::new(Shape::new(Path::rect(rect)).fill(color(rgba)))
}

struct Patch([u8; 4]);

impl Kind for Patch {
    fn bounds(&self) -> Rect {
        Rect::from_size((16.0, 16.0))
    }

    fn draw(&self, painter: &mut Painter) {
        painter.rect(self.bounds(), color(self.0));
    }
}

/// Red, green, blue and white quarters, in reading order.
fn quarters(side: u32) -> Image {
    let pixel = |x, y| [RED, GREEN, BLUE, WHITE][(x * 2 / side + y * 2 / side * 2) as usize];
    Image::new(Pixels::from_fn((side, side), pixel).unwrap()).unwrap()
}

#[test]
fn sprites_shapes_and_custom_kinds_share_one_order() -> Result<()> {
    let mut game = game(40, 16);
    let first = game.context().add(square(16, RED));
    game.context().add(block(Rect::new(8.0, 0.0, 16.0, 16.0), GREEN));
    game.context().add(Entity::new(Patch(BLUE)).at((16.0, 0.0)));
    game.context().add(block(Rect::new(24.0, 0.0, 16.0, 16.0), WHITE));
    let picture = game.screenshot()?;
    for (x, expected) in [(4, RED), (12, GREEN), (20, BLUE), (28, WHITE)] {
        assert_pixel(&picture, (x, 8), expected);
    }
    game.context().entity_mut(first)?.z = 1;
    assert_pixel(&game.screenshot()?, (12, 8), RED);
    Ok(())
}

#[test]
fn tint_and_opacity_are_inherited_by_quads_and_paths_alike() -> Result<()> {
    let mut game = game(32, 16);
    game.context().add(square(32, BLUE));
    let group = game.context().add(Entity::group().tint(Color::rgb(1.0, 0.5, 0.0)).opacity(0.5));
    game.context().add_child(group, square(16, WHITE))?;
    game.context().add_child(group, block(Rect::new(16.0, 0.0, 16.0, 16.0), WHITE))?;
    let picture = game.screenshot()?;
    assert_pixel(&picture, (8, 8), [128, 64, 127, 255]);
    assert_pixel(&picture, (24, 8), [128, 64, 127, 255]);
    Ok(())
}

#[test]
fn blend_modes_agree_for_quads_and_paths() -> Result<()> {
    let (over, mut game) = ([100, 200, 50, 255], game(32, 16));
    for (blend, expected) in [
        (Blend::Add, [200, 255, 150, 255]),
        (Blend::Multiply, [39, 78, 20, 255]),
        (Blend::Screen, [161, 222, 130, 255]),
    ] {
        game.context().scene_mut().clear();
        game.context().add(square(32, [100, 100, 100, 255]));
        game.context().add(Entity::sprite(Sprite::new(solid((16, 16), over)).blend(blend)));
        game.context().add(Entity::new(
            Shape::new(Path::rect(Rect::new(16.0, 0.0, 16.0, 16.0))).fill(color(over)).blend(blend),
        ));
        let picture = game.screenshot()?;
        assert_pixel(&picture, (8, 8), expected);
        assert_pixel(&picture, (24, 8), expected);
    }
    Ok(())
}

#[test]
fn regions_and_flips_show_the_right_pixels() -> Result<()> {
    let (mut game, image) = (game(24, 8), quarters(8));
    game.context().add(Entity::sprite(Sprite::new(image.clone()).flipped(true, false)));
    game.context()
        .add(Entity::sprite(Sprite::new(image.clone()).flipped(false, true)).at((8.0, 0.0)));
    game.context().add(Entity::sprite(image.region((4, 4), (4, 4))?).at((16.0, 0.0)));
    let picture = game.screenshot()?;
    for (x, expected) in [(1, GREEN), (9, BLUE), (17, WHITE), (21, BLACK)] {
        assert_pixel(&picture, (x, 1), expected);
    }
    assert_error(image.region((6, 0), (4, 4)), &["outside", "8x8"]);
    Ok(())
}

#[test]
fn gradients_strokes_and_holes_are_drawn() -> Result<()> {
    let mut game = game(100, 40);
    let fade = Brush::linear((0.0, 0.0), (100.0, 0.0), [(0.0, color(RED)), (1.0, color(BLUE))]);
    game.context()
        .add(Entity::new(Shape::new(Path::rect(Rect::new(0.0, 0.0, 100.0, 10.0))).fill(fade)));
    let frame = Path::rect(Rect::new(4.0, 14.0, 22.0, 22.0));
    let frame = [(10.0, 30.0), (20.0, 30.0), (20.0, 20.0)]
        .into_iter()
        .fold(frame.move_to((10.0, 20.0)), Path::line_to);
    game.context().add(Entity::new(Shape::new(frame.close()).fill(color(GREEN))));
    let line = Shape::new(Path::polyline([(40.0, 25.0), (90.0, 25.0)]))
        .stroke(Stroke::new(6.0, Color::WHITE));
    game.context().add(Entity::new(line));
    let picture = game.screenshot()?;
    for (at, expected) in [
        ((50, 5), [126, 0, 129, 255]),
        ((6, 25), GREEN),
        ((15, 25), BLACK),
        ((60, 23), WHITE),
        ((60, 20), BLACK),
    ] {
        assert_pixel(&picture, at, expected);
    }
    Ok(())
}

#[test]
fn a_closure_beats_the_renderers_function_which_beats_the_kind() -> Result<()> {
    let mut game = game(32, 16);
    game.context().add(square(16, RED));
    let own = square(16, RED).at((16.0, 0.0)).with_data(BLUE).drawn_with(
        Rect::from_size((16.0, 16.0)),
        |entity, painter| {
            painter.rect(entity.bounds(), color(*entity.data().unwrap()));
        },
    );
    game.context().add(own);
    assert_pixel(&game.screenshot()?, (8, 8), RED);
    game.context()
        .renderer_mut()
        .set_draw(|sprite: &Sprite, painter| painter.rect(sprite.bounds(), color(GREEN)));
    let picture = game.screenshot()?;
    assert_pixel(&picture, (8, 8), GREEN);
    assert_pixel(&picture, (24, 8), BLUE);
    game.context().renderer_mut().reset_draw::<Sprite>();
    assert_pixel(&game.screenshot()?, (8, 8), RED);
    Ok(())
}

#[test]
fn a_camera_draws_nothing_outside_its_area() -> Result<()> {
    let area = Rect::new(8.0, 4.0, 10.0, 20.0);
    for entity in [square(200, RED), block(Rect::from_size((200.0, 200.0)), RED)] {
        let mut game = game(32, 32);
        game.context().add(entity.at((-100.0, -100.0)));
        game.context().camera_mut().area = Area::Fixed(area);
        for (at, pixel) in all_pixels(&game.screenshot()?) {
            assert_eq!(pixel, if area.contains(at.as_vec2()) { RED } else { BLACK }, "at {at}");
        }
    }
    Ok(())
}

#[test]
fn a_clip_turns_with_its_entity_and_lifted_children_escape_it() -> Result<()> {
    for child in [square(200, RED), block(Rect::from_size((200.0, 200.0)), RED)] {
        let mut game = game(40, 40);
        let frame = game
            .context()
            .add(Entity::group().at((20.0, 20.0)).rotation(std::f32::consts::FRAC_PI_4));
        game.context()
            .entity_mut(frame)?
            .set_clip(Some(Rect::from_center((0.0, 0.0), (20.0, 20.0))));
        let child = game.context().add_child(frame, child.at((-100.0, -100.0)))?;
        let picture = game.screenshot()?;
        assert_pixel(&picture, (31, 20), RED);
        assert_pixel(&picture, (29, 29), BLACK);
        game.context().entity_mut(child)?.layer = Some(Layer(1));
        assert_pixel(&game.screenshot()?, (29, 29), RED);
    }
    Ok(())
}

#[test]
fn tiles_have_no_seams_and_no_bleeding_at_any_zoom() -> Result<()> {
    // The green tile has red ones on every side of it in the sheet.
    let sheet =
        Pixels::from_fn((48, 48), |x, y| if (x / 16, y / 16) == (1, 1) { GREEN } else { RED })?;
    let mut tiles = TileLayer::new(Grid::orthogonal((16.0, 16.0)), (64, 64))?;
    tiles.fill(Image::new(sheet)?.region((16, 16), (16, 16))?)?;
    let mut game = game(96, 96);
    game.context().add(Entity::new(tiles));
    for filter in [Sampling::Nearest, Sampling::Linear] {
        for (zoom, rotation, factor) in [
            (0.3, 0.0, 1.0),
            (1.37, 0.0, 1.0),
            (1.37, 0.4, 1.25),
            (7.01, 0.0, 1.5),
            (1.0, 0.0, 1.0),
        ] {
            game.resize((96, 96), factor)?;
            let cx = game.context();
            let camera = cx.camera_mut();
            (camera.sampling, camera.zoom, camera.rotation) = (Some(filter), zoom, rotation);
            camera.set_position((512.5, 511.77));
            assert!(
                all_pixels(&game.screenshot()?).all(|(_, pixel)| pixel == GREEN),
                "{filter:?} at {zoom}"
            );
        }
    }
    Ok(())
}

#[test]
fn clear_pixels_leave_no_dark_or_coloured_fringe() -> Result<()> {
    let half = Pixels::from_fn((2, 1), |x, _| if x == 0 { WHITE } else { [255, 0, 0, 0] })?;
    let mut game = game(32, 16);
    game.context().set_background(Color::WHITE);
    game.context().add(Entity::sprite(Image::new(half)?).scale(16.0));
    let picture = game.screenshot()?;
    (0..32).for_each(|x| assert_pixel(&picture, (x, 8), WHITE));
    Ok(())
}

#[test]
fn an_image_larger_than_a_texture_draws_as_one() -> Result<()> {
    let ramp = |x: u32, y: u32| [(x % 32 * 8) as u8, (y * 30) as u8, 0, 255];
    let wide = Image::new(Pixels::from_fn((5000, 8), ramp)?)?;
    let narrow = Image::new(Pixels::from_fn((64, 8), |x, y| ramp(x + 2016, y))?)?;
    for flips in [false, true] {
        let draw = |image: Image| {
            let mut game = game(240, 30);
            game.context().add(Entity::sprite(Sprite::new(image).flipped(flips, flips)).scale(3.7));
            game.screenshot()
        };
        // This region lies across the first cut.
        let (split, whole) = (draw(wide.region((2016, 0), (64, 8))?)?, draw(narrow.clone())?);
        all_pixels(&whole).for_each(|(at, pixel)| assert_pixel(&split, at.into(), pixel));
    }
    Ok(())
}

#[test]
fn a_camera_can_draw_into_a_texture_that_its_own_scene_shows() -> Result<()> {
    let (mut game, texture) = (game(48, 16), Image::target((16, 16))?);
    let cx = game.context();
    cx.add(Entity::sprite(quarters(16)));
    cx.add(block(Rect::new(0.0, 0.0, 4.0, 4.0), BLACK));
    cx.add(Entity::sprite(&texture).at((32.0, 0.0)));
    cx.add(Entity::sprite(&texture).at((-15.5, 0.0)).z(-1));
    let mut view = View::new(cx.scene().id());
    view.camera.target = Some(texture);
    cx.stage_mut().add_view(view);
    let picture = game.screenshot()?;
    for (at, expected) in
        [((33, 1), BLACK), ((38, 6), RED), ((44, 4), GREEN), ((36, 12), BLUE), ((24, 8), BLACK)]
    {
        assert_pixel(&picture, at, expected);
    }
    Ok(())
}

#[test]
fn several_views_show_one_scene_under_the_ui() -> Result<()> {
    let mut game = game(32, 16);
    let cx = game.context();
    cx.add(square(16, RED));
    cx.add(square(16, GREEN).at((1000.0, 0.0)));
    cx.ui_scene_mut().add(square(4, BLUE).at((14.0, 0.0)));
    cx.camera_mut().area = Area::Fraction(Rect::new(0.0, 0.0, 0.5, 1.0));
    let mut right = View::new(cx.scene().id());
    right.camera.area = Area::Fraction(Rect::new(0.5, 0.0, 0.5, 1.0));
    right.camera.set_position((1008.0, 8.0));
    let right = cx.stage_mut().add_view(right);
    let picture = game.screenshot()?;
    for (at, expected) in [((15, 8), RED), ((16, 8), GREEN), ((15, 1), BLUE), ((16, 1), BLUE)] {
        assert_pixel(&picture, at, expected);
    }
    game.context().stage_mut().view_mut(right)?.visible = false;
    assert_pixel(&game.screenshot()?, (16, 8), BLACK);
    Ok(())
}

#[test]
fn each_scaling_policy_fits_the_screen_its_own_way() -> Result<()> {
    let cases = [
        (Scaling::Expand, vec2(80.0, 56.0), Rect::new(0.0, 0.0, 25.0, 25.0)),
        (Scaling::Letterbox, vec2(20.0, 20.0), Rect::new(15.0, 0.0, 70.0, 70.0)),
        (Scaling::PixelPerfect, vec2(20.0, 20.0), Rect::new(20.0, 5.0, 60.0, 60.0)),
    ];
    for (scaling, screen, covered) in cases {
        let mut game = Harness::new(app(20, 20).scaling(scaling))?;
        game.context().add(square(20, RED));
        game.resize((100, 70), 1.25)?;
        assert_eq!(game.context().stage().size(), screen);
        for (at, pixel) in all_pixels(&game.screenshot()?) {
            assert_eq!(
                pixel,
                if covered.contains(at.as_vec2()) { RED } else { BLACK },
                "{scaling:?} at {at}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_window_of_no_size_is_survived() -> Result<()> {
    for scaling in [Scaling::Expand, Scaling::Letterbox, Scaling::PixelPerfect] {
        let mut game = Harness::new(app(20, 20).scaling(scaling))?;
        game.context().add(square(20, RED));
        game.context().say("Hello");
        game.resize((0, 0), 1.0)?;
        game.click((0.0, 0.0))?;
        game.screenshot()?;
        game.press(Key::Enter)?;
        game.resize((20, 20), 1.0)?;
        game.run_for(secs(0.5))?;
        assert_eq!(game.screenshot()?.size(), uvec2(20, 20));
    }
    assert_error(Harness::new(app(0, 20)), &["0x20"]);
    Ok(())
}

#[test]
fn only_what_is_in_view_and_has_changed_is_painted_in_one_batch() -> Result<()> {
    let (mut game, images) = (game(100, 100), [RED, GREEN, BLUE].map(|rgba| solid((10, 10), rgba)));
    let add = |n: usize| {
        game.context().add(Entity::sprite(&images[n % 3]).at(vec2(
            (n % 200) as f32,
            (n / 200) as f32,
        ) * 20.0
            + 5.0))
    };
    let ids: Vec<_> = (0..40_000).map(add).collect();
    game.context().add(Entity::text("A", TextStyle::default()));
    let stats = game.paint();
    assert_eq!((stats.painted_entities, stats.quads, stats.draw_calls), (26, 26, 1));
    game.tick()?;
    assert_eq!(game.paint().painted_entities, 0);
    game.context().entity_mut(ids[0])?.position.x += 1.0;
    assert_eq!(game.paint().painted_entities, 0);
    game.context().entity_mut(ids[0])?.set_kind(Sprite::from(&images[1]));
    assert_eq!(game.paint().painted_entities, 1);
    Ok(())
}

#[test]
fn a_snapshot_fails_with_a_picture_of_the_difference() -> Result<()> {
    let (folder, mut game) = (tempfile::tempdir().unwrap(), game(8, 8));
    let path = folder.path().join("dot.png");
    game.screenshot()?.save_png(&path)?;
    game.check_snapshot(&path)?;
    game.context().add(square(2, RED));
    if std::env::var_os("UPDATE_SNAPSHOTS").is_none() {
        assert_error(game.check_snapshot(&path), &["dot.png", "4 pixels differ"]);
        assert!(folder.path().join("dot.diff.png").exists());
    }
    Ok(())
}

#[test]
fn a_gradient_after_a_solid_path_and_a_sprite_shows_in_the_first_frame() -> Result<()> {
    let mut game = Harness::new(app(32, 8))?;
    let square = |x| Shape::new(Path::rect(Rect::new(x, 0.0, 8.0, 8.0)));
    let shades =
        Brush::linear((0.0, 0.0), (0.0, 1.0), [(0.0, Color::BLACK), (1.0, Color::hex(0xff0000))]);
    game.context().add(Entity::new(square(0.0).fill(Color::WHITE)));
    game.context().add(Entity::sprite(Image::new(Pixels::from_fn((2, 2), |_, _| GREEN)?)?));
    game.context().add(Entity::new(square(16.0).fill(shades)));
    assert_eq!(game.screenshot()?.get(20, 4), Some(RED));
    Ok(())
}
