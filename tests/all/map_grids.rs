use std::collections::BTreeSet;

use proscenium::map::{Art, CellArea, GridShape, Outline, Stagger};
use proscenium::paint::Flip;
use proscenium::prelude::*;

use crate::support::*;

fn grids() -> Vec<Grid> {
    let staggers = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
    let zigzags = staggers.map(|stagger| {
        [GridShape::Staggered { stagger }, GridShape::Hexagonal { stagger, side: 8.0 }]
    });
    let shapes = [GridShape::Orthogonal, GridShape::Isometric].into_iter().chain(zigzags.concat());
    shapes.map(|shape| Grid::new(shape, (32.0, 24.0))).collect()
}

#[test]
fn a_point_lies_inside_the_cell_that_it_converts_to_on_every_grid() {
    let mut rng = fastrand::Rng::with_seed(1);
    for grid in grids() {
        for _ in 0..500 {
            let point = vec2(rng.f32(), rng.f32()) * 400.0 - 200.0;
            let cell = grid.cell_at(point);
            assert!(
                Outline::Polygon(grid.corners(cell)).contains(&grid, point),
                "{point} on {grid:?}"
            );
            assert_eq!(grid.cell_at(grid.center(cell)), cell);
            for other in grid.neighbours(cell) {
                let shared = grid
                    .corners(cell)
                    .into_iter()
                    .filter(|a| grid.corners(other).iter().any(|b| a.distance(*b) < 0.01));
                assert_eq!(shared.count(), 2, "{cell} and {other} on {grid:?}");
            }
        }
        assert_eq!(grid.neighbours(IVec2::ZERO).count(), grid.corners(IVec2::ZERO).len());
    }
}

#[test]
fn culling_finds_every_cell_in_view_once_and_back_to_front() {
    let (mut rng, area) =
        (fastrand::Rng::with_seed(2), CellArea { first: ivec2(-7, -5), size: uvec2(13, 12) });
    for grid in grids() {
        assert_eq!(
            Some(grid.bounds(area)),
            area.cells().map(|cell| grid.cell_rect(cell)).reduce(Rect::union)
        );
        for _ in 0..100 {
            let view = Rect::from_center(vec2(rng.f32(), rng.f32()) * 400.0 - 200.0, (70.0, 50.0));
            let found = grid.cells_in(area, view);
            let unique: BTreeSet<_> = found.iter().map(IVec2::to_array).collect();
            assert!(
                unique.len() == found.len()
                    && found.len() < 50
                    && found.iter().all(|&cell| area.contains(cell))
            );
            assert!(
                area.cells()
                    .all(|cell| found.contains(&cell) || !grid.cell_rect(cell).overlaps(view)),
                "{grid:?}"
            );
            assert!(found.is_sorted_by_key(|&cell| grid.center(cell).y));
        }
    }
}

/// An autotile sheet of one pixel a cell, each of which says where it is.
fn terrain(blue: u8) -> Art {
    Art::terrain(
        &Image::new(Pixels::from_fn((6, 8), |x, y| [x as u8, y as u8, blue, 255]).unwrap())
            .unwrap(),
        secs(1),
    )
    .unwrap()
}

#[test]
fn the_256_neighbourhoods_give_rpg_maker_xps_47_shapes() -> Result<()> {
    let bits =
        [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)].map(IVec2::from);
    let (water, middle) = (terrain(0), |mask: i32| ivec2(mask % 16, mask / 16) * 4 + 1);
    let mut tiles = TileLayer::new(Grid::orthogonal((2.0, 2.0)), (64, 64))?;
    for mask in 0..256 {
        let around = (0..8).filter(|bit| mask >> bit & 1 == 1).map(|bit| bits[bit]);
        around
            .chain([IVec2::ZERO])
            .try_for_each(|step| tiles.set(middle(mask) + step, water.clone()))?;
    }
    let mut game = game(128, 128);
    game.context().add(Entity::new(tiles));
    let picture = game.screenshot()?;
    let quarters = |mask| {
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|quarter| {
            let at = (middle(mask) * 2 + IVec2::from(quarter)).as_uvec2();
            picture.get(at.x, at.y).map(|[x, y, ..]| [x, y]).unwrap()
        })
    };
    assert_eq!((0..256).map(quarters).collect::<BTreeSet<_>>().len(), 47);
    assert_eq!(
        [quarters(0), quarters(15), quarters(255)],
        [
            [[0, 2], [5, 2], [0, 7], [5, 7]],
            [[4, 0], [5, 0], [4, 1], [5, 1]],
            [[2, 4], [3, 4], [2, 5], [3, 5]]
        ]
    );

    // The whole table is checked where the reference lies beside the project.
    if let Ok(reference) = std::fs::read(project_file("../shared/autotile-rmxp.json")) {
        let reference: serde_json::Value = serde_json::from_slice(&reference).unwrap();
        (0..256).for_each(|mask| {
            assert_eq!(
                serde_json::json!(quarters(mask)),
                reference["masks"][mask as usize]["quarters"],
                "mask {mask}"
            )
        });
    }
    Ok(())
}

#[test]
fn terrain_never_depends_on_the_order_of_painting_even_across_chunks() -> Result<()> {
    let (arts, mut rng) = ([terrain(0), terrain(255)], fastrand::Rng::with_seed(3));
    for shape in [
        GridShape::Orthogonal,
        GridShape::Isometric,
        GridShape::Staggered { stagger: Stagger::OddRows },
    ] {
        let blank = TileLayer::new(Grid::new(shape, (4.0, 4.0)), (40, 40))?;
        let mut game = game(170, 170);
        game.context().camera_mut().set_position(blank.bounds().center());
        let id = game.context().add(Entity::new(blank.clone()));
        for _ in 0..600 {
            let (tiles, cell) = (
                game.context().kind_mut::<TileLayer>(id)?,
                ivec2(rng.i32(27..37), rng.i32(27..37)),
            );
            match arts.get(rng.usize(..3)) {
                Some(art) => tiles.set(cell, art.clone())?,
                None => tiles.erase(cell)?,
            }
            game.paint();
        }
        let (edited, painted, mut fresh) =
            (game.screenshot()?, game.context().kind::<TileLayer>(id)?.clone(), blank);
        for cell in painted.area().cells() {
            painted.get(cell).into_iter().try_for_each(|tile| fresh.set(cell, tile.clone()))?;
        }
        game.context().entity_mut(id)?.set_kind(fresh);
        assert!(game.screenshot()? == edited, "{shape:?}");
    }
    Ok(())
}

#[test]
fn a_vast_layer_draws_only_its_view_and_a_change_rebuilds_one_chunk() -> Result<()> {
    let mut tiles = TileLayer::new(Grid::orthogonal((16.0, 16.0)), (4096, 4096))?;
    tiles.fill(terrain(0))?;
    let mut game = game(160, 160);
    let id = game.context().add(Entity::new(tiles));
    game.context().camera_mut().set_position(Vec2::splat(2048.0 * 16.0));
    assert_eq!((game.paint().quads, game.context().scene().len()), (12 * 12 * 4, 1));
    let before = game.context().kind::<TileLayer>(id)?.rebuilt_count();
    // This cell is at the corner of four chunks.
    game.context().kind_mut::<TileLayer>(id)?.erase((2048, 2048))?;
    game.paint();
    assert_eq!((before, game.context().kind::<TileLayer>(id)?.rebuilt_count()), (4, 5));
    assert_eq!(game.context().scene().pick(Vec2::splat(2048.5 * 16.0)), None);
    assert_error(TileLayer::new(Grid::orthogonal((16.0, 16.0)), (100_000, 100_000)), &["limit"]);
    Ok(())
}

#[test]
fn a_tall_tile_stands_on_its_cell_and_can_be_flipped() -> Result<()> {
    let tall =
        Tile::from(Image::new(Pixels::from_fn((4, 12), |x, _| if x < 2 { RED } else { GREEN })?)?);
    let mut tiles = TileLayer::new(Grid::orthogonal((4.0, 4.0)), (3, 9))?;
    tiles.set((0, 3), tall.clone())?;
    tiles.set((1, 3), tall.flipped(Flip::X))?;
    // Their cells are below the view.
    let mut game = game(12, 8);
    game.context().add(Entity::new(tiles));
    let picture = game.screenshot()?;
    for (at, expected) in
        [((0, 3), BLACK), ((0, 4), RED), ((3, 4), GREEN), ((4, 4), GREEN), ((7, 7), RED)]
    {
        assert_pixel(&picture, at, expected);
    }
    Ok(())
}
