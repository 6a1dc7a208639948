//! Shaders on quads, and the lights that are made of them.

use proscenium::paint::Material;
use proscenium::prelude::*;
use proscenium::scene::Mesh;

use crate::support::*;

#[test]
fn a_crowd_with_one_material_is_one_call_and_each_has_its_own_parameters() -> Result<()> {
    let mut game = game(100, 80);
    let image = solid((4, 4), BLUE);
    let crowd = (0..500_u16).map(|number| {
        let at = vec2(f32::from(number % 25), f32::from(number / 25)) * 4.0;
        game.context().add(Entity::sprite(&image).at(at).with_material(Material::flash(color(RED))))
    });
    let crowd: Vec<_> = crowd.collect();
    assert_eq!(game.paint().draw_calls, 1);
    game.context().entity_mut(crowd[1])?.parameters_mut()[0] = 1.0;
    game.context().entity_mut(crowd[26])?.parameters_mut()[0] = 0.5;
    assert_eq!(game.paint().draw_calls, 1);
    let picture = game.screenshot()?;
    for (at, expected) in [((1, 1), BLUE), ((5, 1), RED), ((5, 5), [128, 0, 127, 255])] {
        assert_pixel(&picture, at, expected);
    }
    Ok(())
}

#[test]
fn a_material_works_on_sprites_meshes_tiles_and_text() -> Result<()> {
    let mut tiles = TileLayer::new(Grid::orthogonal((8.0, 8.0)), (4, 4))?;
    tiles.fill(solid((8, 8), BLUE))?;
    let text = Entity::text("H", TextStyle::new(40.0).color(color(BLUE)));
    for entity in [
        square(32, BLUE),
        Entity::new(Mesh::grid(solid((32, 32), BLUE), 2, 2)),
        Entity::new(tiles),
        text,
    ] {
        let mut game = game(60, 60);
        let halves = "vec4 shade(vec2 uv) {
            tint = vec4(tint.a);
            return (position.x < parameters.y ? vec4(1, 0, 0, 1) : vec4(0, 1, 0, 1)) * picture(uv).a;
        }";
        let material = game.context().material(halves)?;
        let id = game.context().add(entity.with_material(material));
        game.context().entity_mut(id)?.parameters_mut()[1] = 16.0;
        game.paint();
        game.context().entity_mut(id)?.teleport((10.0, 0.0));
        let picture = game.screenshot()?;
        assert_eq!(extent(&picture, |pixel| pixel == RED).max.x, 26.0);
        assert_eq!(extent(&picture, |pixel| pixel == GREEN).min.x, 26.0);
    }
    Ok(())
}

#[test]
fn uniforms_and_textures_are_set_by_name_and_only_a_change_draws_a_frame() -> Result<()> {
    let mut game = game(30, 10);
    let material = game.context().material(
        "uniform vec3 added; uniform float share, unused; uniform sampler2D stripes;
        vec4 shade(vec2 uv) { return texture(stripes, uv * 2.0) * share + vec4(added, 0.0); }",
    )?;
    let sheet =
        Image::new(Pixels::from_fn((4, 1), |x, _| [WHITE, RED, GREEN, WHITE][x as usize])?)?;
    material.set("stripes", sheet.region((1, 0), (2, 1))?.with_sampling(Sampling::Nearest))?;
    material.set("share", 1.0)?;
    material.set("unused", 1.0)?;
    assert_error(material.set("shar", 1.0), &["did you mean `share`"]);
    game.context().add(square(8, WHITE).with_material(material.clone()));
    game.context().add(square(8, WHITE).at((10.0, 0.0)).with_material(material.duplicate()));
    let picture = game.screenshot()?;
    assert_eq!([0, 2, 4, 6].map(|x| picture.get(x, 1).unwrap()), [RED, GREEN, RED, GREEN]);

    let frames = game.paint().changed_frames;
    game.tick()?;
    assert_eq!(game.paint().changed_frames, frames);
    material.set("added", color(BLUE))?;
    assert_eq!(game.paint().changed_frames, frames + 1);
    let picture = game.screenshot()?;
    assert_eq!([0, 10].map(|x| picture.get(x, 1).unwrap()), [[255, 0, 255, 255], RED]);

    let clock =
        game.context().material("vec4 shade(vec2 uv) { return vec4(time, 0.0, 0.0, 1.0); }")?;
    game.context().add(square(8, WHITE).with_material(clock));
    game.run_for(secs(1))?;
    assert_pixel(&game.screenshot()?, (1, 1), RED);
    Ok(())
}

#[test]
fn a_palette_swaps_only_its_colours_and_a_dissolve_runs_from_whole_to_gone() -> Result<()> {
    let art = Image::new(Pixels::from_fn((40, 40), |x, _| if x < 20 { RED } else { WHITE })?)?;
    let rows = Image::new(Pixels::from_fn((1, 3), |_, y| [RED, GREEN, BLUE][y as usize])?)?;
    let draw = |material: &Material, parameter: f32| {
        let mut entity = Entity::sprite(&art).with_material(material.clone());
        entity.parameters_mut()[0] = parameter;
        let mut game = game(40, 40);
        game.context().add(entity);
        game.screenshot().unwrap()
    };
    for (row, expected) in [(0.0, RED), (2.0, BLUE), (9.0, BLUE)] {
        let picture = draw(&Material::palette(&rows), row);
        assert_eq!([5, 30].map(|x| picture.get(x, 5).unwrap()), [expected, WHITE]);
    }
    let dissolve = Material::dissolve(color(GREEN), 4.0);
    let count = |progress, color| {
        all_pixels(&draw(&dissolve, progress)).filter(|(_, it)| *it == color).count()
    };
    assert_eq!([count(0.0, BLACK), count(0.0, GREEN), count(1.0, BLACK)], [0, 0, 1600]);
    assert!((400..1200).contains(&count(0.5, BLACK)) && count(0.5, GREEN) > 50);
    Ok(())
}

#[test]
fn a_broken_shader_names_its_file_and_line() {
    let broken = "\u{feff}// A comment.\r\nvec4 shade(vec2 uv) {\r\n  return pictur(uv);\r\n}";
    let mut game =
        Harness::new(app(8, 8).assets(Assets::new().embed("光 glow.frag", broken))).unwrap();
    assert_error(
        game.context().load_material("光 glow.frag"),
        &["光 glow.frag", "line 3", "pictur"],
    );
    let matrix = "uniform mat4 turn; vec4 shade(vec2 uv) { return turn[0]; }";
    assert_error(game.context().material(matrix), &["`turn` must be"]);
}

#[cfg(feature = "tools")]
#[test]
fn a_material_follows_its_file_and_outlives_a_mistake_in_it() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let write = |color: &str| {
        std::fs::write(
            folder.path().join("a.frag"),
            format!("vec4 shade(vec2 uv) {{ return {color}; }}"),
        )
        .unwrap();
    };
    write("vec4(1, 0, 0, 1)");
    let mut game = Harness::new(app(400, 300).assets(Assets::folder(folder.path())).live_tools())?;
    let material = game.context().load_material("a.frag")?;
    game.context().add(square(8, WHITE).with_material(material));
    for (color, expected) in [("oops", RED), ("vec4(0.0, 1.0, 0.0, 1.0)", GREEN)] {
        write(color);
        game.run_for(secs(0.6))?;
        assert_pixel(&game.screenshot()?, (1, 1), expected);
    }
    Ok(())
}

fn dark_room(floor: Entity, light: Light, at: (f32, f32)) -> Harness {
    let mut game = game(200, 200);
    let cx = game.context();
    cx.add(floor);
    cx.camera_mut().ambient = Color::BLACK;
    cx.add(Entity::light(light).at(at));
    game
}

#[test]
fn a_soft_shadow_widens_with_distance_and_no_light_leaks_through_walls() -> Result<()> {
    let lit = |softness: f32| {
        let mut game = dark_room(
            square(200, WHITE),
            Light::new(Color::WHITE, 4000.0).softness(softness),
            (10.0, 100.0),
        );
        // A wall in two blocks, whose upper end is level with the light. A second stands in its penumbra.
        for Rect { min, max } in [
            Rect::new(40.0, 100.0, 10.0, 20.0),
            Rect::new(40.0, 120.0, 10.0, 80.0),
            Rect::new(170.0, 102.0, 5.0, 90.0),
        ] {
            game.context().camera_mut().shadows.add_polygon([
                min,
                min.with_x(max.x),
                max,
                min.with_y(max.y),
            ]);
        }
        game.screenshot().unwrap()
    };
    let (hard, soft) = (lit(0.0), lit(8.0));
    let penumbra = |picture: &Pixels, x| {
        (0..200).filter(|&y| (8..247).contains(&picture.get(x, y).unwrap()[0])).count()
    };
    assert!(penumbra(&hard, 160) <= 3);
    assert!(penumbra(&soft, 70) >= 5 && penumbra(&soft, 160) > 3 * penumbra(&soft, 70));
    assert_pixel(&soft, (100, 20), hard.get(100, 20).unwrap());
    assert_pixel(&soft, (45, 150), hard.get(45, 150).unwrap());
    assert!(soft.get(165, 106).unwrap()[0] > 20);
    for y in 106..200 {
        assert_pixel(&soft, (180, y), BLACK);
        assert_pixel(&soft, (70, y.max(112)), BLACK);
    }
    Ok(())
}

#[test]
fn a_normal_map_faces_the_light_however_its_sprite_is_turned() -> Result<()> {
    let gray = [128, 128, 128, 255];
    // Its left half faces up, and its right half is flat.
    let normals = Pixels::from_fn((40, 40), |x, _| {
        if x < 20 { [128, 218, 218, 255] } else { [128, 128, 255, 255] }
    })?;
    let slope = solid((40, 40), gray);
    slope.set_normal_map(&Image::new(normals)?)?;
    assert_error(slope.set_normal_map(&solid((4, 4), gray)), &["4x4", "40x40"]);
    let shade = |entity: Entity, height: f32, at: (u32, u32)| {
        let light = Light::new(Color::WHITE.with_alpha(0.5), 4000.0).height(height);
        let mut game =
            dark_room(entity.anchor(Anchor::CENTER).at((100.0, 100.0)), light, (100.0, 0.0));
        game.context().add(square(6, gray).at((82.0, 82.0)));
        game.screenshot().unwrap().get(at.0, at.1).unwrap()[0]
    };
    let upright = || Entity::sprite(&slope);
    assert!(shade(upright(), 60.0, (90, 100)) > 110);
    assert!(shade(Entity::sprite(Sprite::from(&slope).flipped(false, true)), 60.0, (90, 100)) < 5);
    assert!(shade(upright().rotation(std::f32::consts::PI), 60.0, (110, 100)) < 5);
    for (height, at) in [(0.0, (90, 100)), (60.0, (110, 100)), (60.0, (84, 84))] {
        assert!(shade(upright(), height, at).abs_diff(64) <= 2, "{height} {at:?}");
    }
    Ok(())
}

#[test]
fn changing_one_flash_leaves_the_others_as_they_are() -> Result<()> {
    let mut game = game(20, 10);
    let white = Material::flash(Color::WHITE);
    assert_error(white.set("color", color(BLUE)), &["built-in", "duplicate"]);
    let blue = white.duplicate();
    blue.set("color", color(BLUE))?;
    for (x, material) in [(0.0, Material::flash(Color::WHITE)), (10.0, blue)] {
        let mut entity = square(10, RED).at((x, 0.0)).with_material(material);
        entity.parameters_mut()[0] = 1.0;
        game.context().add(entity);
    }
    let picture = game.screenshot()?;
    assert_pixel(&picture, (5, 5), [255; 4]);
    assert_pixel(&picture, (15, 5), BLUE);
    Ok(())
}
