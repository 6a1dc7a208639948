//! A map on screen.

use proscenium::map::{AtRegion, Visit};
use proscenium::prelude::*;

use crate::support::*;

fn load(rest: &str) -> Map {
    let stripes = Pixels::from_fn((32, 16), |x, _| if x < 16 { RED } else { GREEN }).unwrap();
    let sheet = Pixels::from_fn((6, 8), |x, y| [x as u8, y as u8, 0, 255]).unwrap();
    let text = format!(
        "version = 1\nsize = [4, 2]\ngrid = {{ shape = 'orthogonal', tile = [16, 16] }}\n{rest}"
    );
    let assets = Assets::new().embed("s.png", png(&stripes)).embed("t.png", png(&sheet));
    assets.embed("map.toml", text).load("map.toml").unwrap()
}

#[test]
fn tiles_animate_and_layers_have_their_own_parallax() -> Result<()> {
    let map = load(
        "parallax_origin = [32, 16]
        tilesets.s = { image = 's.png', size = [16, 16], tiles.0.frames = [[0, 0.5], [1, 0.25]] }
        layers = [
            { type = 'tiles', parallax = [0, 0], legend = { a = 's:0' }, rows = \"a . . .\\n. . . .\" },
            { type = 'tiles', legend = { a = 's:1' }, rows = \". . . .\\n. a . .\" },
        ]",
    );
    let mut game = game(64, 32);
    game.context().add_map(&map)?;
    game.context().camera_mut().set_position((48.0, 16.0));
    for (seconds, expected) in [(0.4, RED), (0.2, GREEN), (0.2, RED)] {
        game.run_for(secs(seconds))?;
        assert_pixel(&game.screenshot()?, (8, 8), expected);
    }
    assert_pixel(&game.screenshot()?, (8, 24), GREEN);
    Ok(())
}

#[test]
fn terrains_join_only_where_one_of_them_says_so() -> Result<()> {
    for (joins, column) in [("", 5), ("'a'", 3)] {
        let rows = "legend = { a = 'a', b = 'b' }, rows = \"a a b b\\na a b b\"";
        let map = load(&format!(
            "terrains = {{ a.image = 't.png', b = {{ image = 't.png', joins = [{joins}] }} }}\nlayers = [{{ type = 'tiles', {rows} }}]"
        ));
        let mut game = game(64, 32);
        game.context().add_map(&map)?;
        assert_eq!(game.screenshot()?.get(28, 4), Some([column, 4, 0, 255]));
    }
    Ok(())
}

#[test]
fn an_object_cut_by_its_depth_line_looks_whole_at_any_zoom() -> Result<()> {
    let draw = |line: &str| {
        let map = load(&format!(
            "pictures.w = {{ image = 's.png', {line} }}\nlayers = [{{ type = 'objects', items = [{{ art = 'w', at = [0.3, 0.3], flip = 'x' }}] }}]"
        ));
        let mut game = game(64, 32);
        game.context().add_map(&map)?;
        (game.context().camera_mut().zoom, game.context().camera_mut().pixel_snap) =
            (1.37, Some(true));
        game.screenshot()
    };
    let cut = draw("depth_line = [[0, 2], [32, 16]]")?;
    all_pixels(&draw("origin = [0, 0]")?)
        .for_each(|(at, pixel)| assert_pixel(&cut, at.into(), pixel));
    Ok(())
}

#[test]
fn regions_tell_of_entering_leaving_clicks_and_the_games_own_events() -> Result<()> {
    let map = load(
        "[[layers]]\ntype = 'regions'\noffset = [16, 0]
        items = [{ id = 'wedge', polygon = [[0, 0], [32, 0], [0, 32]] }, { id = 'cell', cells = [[2, 0]] }]",
    );
    let mut game = game(64, 32);
    let (visits, uses) =
        (record::<AtRegion<Visit>>(&mut game), record::<AtRegion<&str>>(&mut game));
    let shown = game.context().add_map(&map)?;
    let hero = game.context().add_child(shown.actors, Entity::group().at((0.0, 4.0)))?;
    shown.track(game.context(), hero)?;
    game.context().tween(Tween::move_to(hero, (64.0, 4.0), secs(1)));
    game.run_for(secs(1))?;
    game.click((20.0, 20.0))?;
    game.click((40.0, 28.0))?;
    let (enter, leave) = (Visit::Enter(hero), Visit::Leave(hero));
    let visits = visits.take();
    let seen: Vec<_> = visits.iter().map(|visit| (visit.region.id.as_str(), visit.what)).collect();
    assert_eq!(
        seen,
        [
            ("wedge", enter),
            ("cell", enter),
            ("wedge", leave),
            ("cell", leave),
            ("wedge", Visit::Click)
        ]
    );
    shown.send_at(game.context(), vec2(36.0, 2.0), "torch")?;
    assert_eq!(uses.take().len(), 2);
    Ok(())
}
