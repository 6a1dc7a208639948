//! Meshes, ropes, tiled sprites and mipmaps.

use proscenium::paint::Vertex;
use proscenium::prelude::*;
use proscenium::scene::{Mesh, Rope, TiledSprite};

use crate::support::*;

/// Red, green, blue and white, clockwise from the top left.
fn quarters(side: u32) -> Image {
    let pixel = |x, y| {
        [[RED, GREEN], [WHITE, BLUE]][usize::from(y >= side / 2)][usize::from(x >= side / 2)]
    };
    Image::new(Pixels::from_fn((side, side), pixel).unwrap())
        .unwrap()
        .with_sampling(Sampling::Nearest)
}

fn draw(entity: Entity) -> Pixels {
    let mut game = game(64, 64);
    game.context().add(entity);
    game.screenshot().unwrap()
}

#[test]
fn a_grid_at_rest_is_its_image_even_from_a_split_picture_or_a_cameras_texture() -> Result<()> {
    let expected = draw(Entity::sprite(quarters(40)).at((5.0, 7.0)));
    let across_pages = quarters(4092).region((2026, 2026), (40, 40))?;
    for image in [quarters(40), across_pages] {
        assert_eq!(draw(Entity::new(Mesh::grid(image, 3, 7)).at((5.0, 7.0))), expected);
    }

    let mut game = game(64, 64);
    let (mut scene, target) = (Scene::new(), Image::target((50, 60))?);
    scene.add(Entity::sprite(quarters(40)));
    let mut view = View::new(game.context().stage_mut().add_scene(scene));
    view.camera.target = Some(target.clone());
    view.camera.set_position((25.0, 30.0));
    game.context().stage_mut().add_view(view);
    game.context()
        .add(Entity::new(Mesh::grid(target.region((0, 0), (40, 40))?, 2, 2)).at((5.0, 7.0)));
    assert_eq!(game.screenshot()?, expected);
    Ok(())
}

#[test]
fn meshes_blend_their_colours_and_batch_sort_clip_and_cull_with_sprites() -> Result<()> {
    let corners = [((0.0, 0.0), RED), ((64.0, 0.0), BLUE), ((0.0, 64.0), RED)];
    let vertices = corners.map(|(at, rgba)| Vertex::new(at, Vec2::ZERO).color(color(rgba)));
    let triangle = Mesh::new(None, vertices, [[0, 1, 2], [0, 1, 99]]);
    let mut game = game(64, 64);
    let cx = game.context();
    cx.add(square(8, GREEN).z(1));
    let mesh = cx.add(Entity::new(triangle.clone()));
    cx.add(square(60, WHITE).z(-1));
    cx.add(Entity::new(triangle).at((900.0, 0.0)));
    assert_eq!((game.paint().quads, game.paint().draw_calls), (3, 1));
    let picture = game.screenshot()?;
    for (at, expected) in [((4, 4), GREEN), ((31, 10), [129, 0, 126, 255]), ((50, 50), WHITE)] {
        assert_pixel(&picture, at, expected);
    }
    game.context().entity_mut(mesh)?.set_clip(Some(Rect::from_size((20.0, 64.0))));
    assert_pixel(&game.screenshot()?, (31, 10), WHITE);
    Ok(())
}

#[test]
fn a_rope_stretches_or_repeats_and_is_picked_along_its_line() {
    let rope =
        Rope::new(quarters(8), [(0.0, 8.0), (10.0, 8.0), (10.0, 8.0), (48.0, 8.0), (48.0, 60.0)]);
    let (stretched, repeated) =
        (draw(Entity::new(rope.clone())), draw(Entity::new(rope.clone().repeating())));
    assert_eq!([2, 6, 10, 14].map(|x| stretched.get(x, 5).unwrap()), [RED; 4]);
    assert_eq!([2, 6, 10, 14].map(|x| repeated.get(x, 5).unwrap()), [RED, GREEN, RED, GREEN]);
    assert_eq!([46, 50].map(|x| stretched.get(x, 50).unwrap()), [BLUE, GREEN]);
    assert!(rope.contains(vec2(48.0, 40.0)) && !rope.contains(vec2(20.0, 40.0)));
    for points in [vec![], vec![Vec2::ONE], vec![Vec2::ONE; 2], vec![Vec2::ZERO, Vec2::NAN]] {
        assert_eq!(ink(&draw(Entity::new(Rope::new(quarters(8), points).repeating()))), 0);
    }
}

#[test]
fn a_tiled_sprite_scrolls_and_a_vast_one_costs_only_what_is_in_view() {
    let mut tiled = TiledSprite::new(quarters(8), (21.0, 10.0));
    tiled.scroll = vec2(-803.0, 0.0);
    let picture = draw(Entity::new(tiled));
    assert_eq!(
        [0, 1, 5, 20, 21].map(|x| picture.get(x, 9).unwrap()),
        [RED, GREEN, RED, GREEN, BLACK]
    );

    let mut game = game(64, 64);
    game.context().add(Entity::new(TiledSprite::new(quarters(8), (1e6, 1e6))));
    assert!((64..130).contains(&game.paint().quads));
}

#[test]
fn a_cell_below_half_size_holds_still_and_takes_nothing_from_its_neighbours() -> Result<()> {
    let sheet = Pixels::from_fn((150, 64), |x, _| {
        if !(43..107).contains(&x) {
            RED
        } else if x % 2 == 0 {
            GREEN
        } else {
            BLACK
        }
    })?;
    let cell = Image::new(sheet)?.region((43, 0), (64, 64))?;
    let kinds = [
        Entity::sprite(cell.clone()),
        Entity::new(Mesh::grid(cell.clone(), 2, 2)),
        Entity::new(Tile::from(cell).art),
    ];
    for entity in kinds {
        let mut game = game(64, 64);
        let id = game.context().add(entity.anchor(Anchor::CENTER).at((32.0, 32.0)));
        assert!(all_pixels(&game.screenshot()?).any(|(_, pixel)| pixel == GREEN));
        for (step, zoom) in (0_u8..).zip([0.4, 0.31, 0.2, 0.07]) {
            game.context().camera_mut().zoom = zoom;
            game.context().entity_mut(id)?.position.x += f32::from(step) * 0.3;
            game.ticks(2)?;
            let picture = game.screenshot()?;
            let is_even =
                |[red, green, ..]: [u8; 4]| red == 0 && (green == 0 || green.abs_diff(128) <= 2);
            assert!(
                ink(&picture) > 0 && all_pixels(&picture).all(|(_, pixel)| is_even(pixel)),
                "at {zoom}"
            );
        }
        game.context().camera_mut().zoom = 2.0;
        game.ticks(2)?;
        assert!(all_pixels(&game.screenshot()?).any(|(_, [_, green, ..])| green > 180));
    }
    Ok(())
}
