use proscenium::paint::Stencil;
use proscenium::prelude::*;

use crate::support::*;

/// A 16 px square in the middle of a 64 px screen.
fn shown(rgba: [u8; 4], filters: Filters) -> Result<(Harness, EntityId)> {
    let mut game = game(64, 64);
    let id = game.context().add(square(16, rgba).at((24.0, 24.0)).filtered(filters));
    Ok((game, id))
}

fn picture(rgba: [u8; 4], filters: Filters) -> Result<Pixels> {
    shown(rgba, filters)?.0.screenshot()
}

#[test]
fn colour_matrices_give_the_colours_that_they_say() -> Result<()> {
    let swap = ColorMatrix::new([
        [0.0, 0.0, 0.0, 0.0, 0.2],
        [0.0; 5],
        [1.0, 0.0, 0.0, 0.0, 0.0],
        [0.0, 0.0, 0.0, 1.0, 0.0],
    ]);
    for (colors, expected) in [
        (ColorMatrix::tone(0.0, 0.0, 0.2, 1.0), [54, 54, 105, 255]),
        (ColorMatrix::hue(std::f32::consts::TAU / 3.0), GREEN),
        (ColorMatrix::cover(Color::WHITE.with_alpha(0.5)), [255, 128, 128, 255]),
        (swap, [51, 0, 255, 255]),
        (swap.then(ColorMatrix::multiply(Color::WHITE.with_alpha(0.5))), [26, 0, 128, 255]),
    ] {
        let picture = picture(RED, Filters::new().colors(colors))?;
        assert_pixel(&picture, (24, 39), expected);
        assert_pixel(&picture, (23, 40), BLACK);
    }
    Ok(())
}

#[test]
fn a_blur_is_gaussian_at_any_width_and_can_be_tweened() -> Result<()> {
    // The share of a Gaussian that falls on the square, from its middle.
    for (blur, middle) in [(2.0, 1.0), (8.0, 0.466), (16.0, 0.147)] {
        let mut game = game(160, 160);
        let id = game.context().add(square(16, WHITE).at((72.0, 72.0)));
        game.context().tween(Tween::to(
            Property::entity(id, |it| it.filters_mut()),
            Filters::new().blur(blur * 2.0),
            secs(1),
        ));
        game.run_for(secs(0.5))?;
        let picture = game.screenshot()?;
        let light: u32 = all_pixels(&picture).map(|(_, pixel)| u32::from(pixel[0])).sum();
        assert!((f32::from(picture.get(80, 80).unwrap()[0]) / 255.0 - middle).abs() < 0.03);
        assert!((light as f32 / (256.0 * 255.0) - 1.0).abs() < 0.04, "{light}");
        assert!(picture.get(70, 80).unwrap()[0] > 20 && picture.get(70, 80) == picture.get(80, 89));
    }
    Ok(())
}

#[test]
fn an_outline_scales_with_the_view_and_shows_from_just_outside_it() -> Result<()> {
    let (mut game, id) = shown(RED, Filters::new().outline(3.0, color(GREEN)))?;
    let picture = game.screenshot()?;
    [(20, BLACK), (21, GREEN), (23, GREEN), (24, RED)]
        .into_iter()
        .for_each(|it| assert_pixel(&picture, (it.0, 30), it.1));
    assert!(picture.get(21, 21).unwrap()[1] < 16, "the corners should be round");
    game.context().entity_mut(id)?.scale = Vec2::splat(2.0);
    let picture = game.screenshot()?;
    [(17, BLACK), (18, GREEN)].into_iter().for_each(|it| assert_pixel(&picture, (30, it.0), it.1));
    game.context().entity_mut(id)?.teleport((67.0, 24.0));
    assert_pixel(&game.screenshot()?, (62, 30), GREEN);
    Ok(())
}

#[test]
fn a_shader_gets_its_picture_and_values_and_a_bad_one_is_an_error() -> Result<()> {
    let (mut game, id) = shown(RED, Filters::new())?;
    assert_error(
        game.context().shader("vec4 shade(vec2 uv) {\n return nonsense;\n}"),
        &["compile", "2", "nonsense"],
    );
    assert_error(game.context().shader(""), &["compile"]);
    let source = "vec4 shade(vec2 uv) { return uv.y < 0.5 ? picture(uv).grba : vec4(parameters.x, 0.0, time, 1.0); }";
    let shader = game.context().shader(source)?;
    let filters = game.context().entity_mut(id)?.filters_mut();
    (filters.shader, filters.parameters[0]) = (Some(shader), 0.2);
    game.screenshot()?;
    game.run_for(secs(0.5))?;
    let picture = game.screenshot()?;
    assert_pixel(&picture, (30, 26), GREEN);
    assert_pixel(&picture, (30, 38), [51, 0, 128, 255]);
    Ok(())
}

#[test]
fn a_group_fades_as_one_even_within_another_and_keeps_its_place_in_the_order() -> Result<()> {
    let (mut game, id) = shown(RED, Filters::new())?;
    let cx = game.context();
    let disc = Shape::new(Path::circle((16.0, 8.0), 6.0)).fill(color(BLUE));
    let inner = cx.add_child(id, Entity::new(disc))?;
    cx.add_child(id, square(4, WHITE).layer(Layer(1)))?;
    cx.add(square(4, GREEN).at((24.0, 36.0)));
    cx.entity_mut(id)?.opacity = 0.5;
    let picture = game.screenshot()?;
    assert_pixel(&picture, (38, 32), [0, 0, 128, 255]);
    assert_pixel(&picture, (25, 25), [191, 128, 128, 255]);
    assert_pixel(&picture, (25, 37), GREEN);

    let inner = game.context().entity_mut(inner)?;
    (inner.opacity, *inner.filters_mut()) = (0.5, Filters::new().outline(3.0, color(GREEN)));
    let picture = game.screenshot()?;
    assert_pixel(&picture, (38, 32), [64, 0, 64, 255]);
    assert_pixel(&picture, (47, 32), [0, 64, 0, 255]);
    Ok(())
}

#[test]
fn stencils_clip_drawing_and_picking() -> Result<()> {
    let mask = Image::new(Pixels::from_fn((16, 16), |x, y| {
        [0, 0, 0, if x + y > 16 { 255 } else { 64 }]
    })?)?;
    let triangle = Path::polygon([(16.0, 0.0), (16.0, 16.0), (0.0, 16.0)]);
    for (stencil, outside) in
        [(triangle.into(), 0), (Stencil::Image(mask, Rect::from_size((16.0, 16.0))), 64)]
    {
        let (mut game, id) = shown(RED, Filters::new().stencil(stencil))?;
        let picture = game.screenshot()?;
        assert_pixel(&picture, (37, 37), RED);
        assert_pixel(&picture, (26, 26), [outside, 0, 0, 255]);
        let scene = game.context().scene();
        assert_eq!((scene.pick((37.0, 37.0)), scene.pick((26.0, 26.0))), (Some(id), None));
    }
    Ok(())
}

#[test]
fn a_cameras_filters_take_in_the_background_and_leave_the_ui() -> Result<()> {
    let (mut game, _) = shown(RED, Filters::new())?;
    let cx = game.context();
    cx.ui_scene_mut().add(square(4, RED));
    cx.camera_mut().filters.colors = ColorMatrix::tone(0.0, 1.0, 0.0, 0.0);
    let picture = game.screenshot()?;
    [(1, RED), (10, GREEN), (30, [255, 255, 0, 255])]
        .into_iter()
        .for_each(|it| assert_pixel(&picture, (it.0, it.0), it.1));
    game.context().camera_mut().filters = Filters::new().stencil(Path::circle((24.0, 24.0), 8.0));
    let picture = game.screenshot()?;
    [(26, RED), (36, BLACK)].into_iter().for_each(|it| assert_pixel(&picture, (it.0, it.0), it.1));
    Ok(())
}

#[test]
fn a_cache_looks_the_same_and_is_painted_again_only_when_its_content_changes() -> Result<()> {
    let mut games = [false, true].map(|is_cached| {
        let mut game = game(64, 64);
        let top = game.context().add(Entity::group());
        game.context().entity_mut(top).unwrap().set_cached(is_cached);
        let mut add = |number: u8| {
            let disc = Shape::new(Path::circle((f32::from(number) * 9.0, 20.0), 7.0));
            game.context()
                .add_child(top, Entity::new(disc.fill(color([number * 25, 90, 200, 255]))))
                .unwrap()
        };
        let discs: Vec<_> = (0..10).map(&mut add).collect();
        (game, top, discs)
    });
    type Change = fn(&mut Context, EntityId, &[EntityId]) -> Result<()>;
    let changes: [(Change, usize); 5] = [
        (|_, _, _| Ok(()), 10),
        (|cx, top, _| cx.entity_mut(top).map(|it| it.position = vec2(-30.0, 7.0)), 0),
        (
            |cx, top, discs| {
                cx.entity_mut(top).map(drop).and(cx.entity_mut(discs[5]).map(|it| it.z = 1))
            },
            10,
        ),
        (|cx, _, discs| Ok(_ = cx.remove(discs[6])), 9),
        (
            |cx, _, _| {
                cx.camera_mut().zoom = 2.0;
                Ok(())
            },
            9,
        ),
    ];
    for (change, painted) in changes {
        games.iter_mut().try_for_each(|(game, top, discs)| change(game.context(), *top, discs))?;
        let stats = games[1].0.paint();
        assert_eq!((stats.painted_entities, stats.draw_calls), (painted, 1));
        let (plain, cached) = (games[0].0.screenshot()?, games[1].0.screenshot()?);
        all_pixels(&plain).for_each(|(at, pixel)| assert_pixel(&cached, at.into(), pixel));
    }
    Ok(())
}
