//! The native format.

use proscenium::map::{Content, MapLayer, Prop};
use proscenium::prelude::*;

use crate::support::*;

const EVERYTHING: &str = include_str!("../maps/everything.toml");

fn load(text: &str) -> Result<Map> {
    Assets::folder(project_file(""))
        .embed("tests/maps/map.toml", text.to_owned())
        .load("tests/maps/map.toml")
}

#[test]
fn every_sort_of_layer_is_read_and_round_trips() -> Result<()> {
    let map = load(EVERYTHING)?;
    let Content::Tiles(pond) = &map.layer("pond").unwrap().content else {
        panic!("the pond is tiles")
    };
    let flipped = pond.get((2, 0)).unwrap();
    assert_eq!(
        (pond.get((-1, 0)).unwrap().art.id(), flipped.art.id(), flipped.flip.diagonal),
        ("water", "grass:3", true)
    );
    assert_eq!(
        [(0, 2), (5, 3)].map(|cell| map.mask().unwrap().get(cell)),
        [Blocks(128), Blocks::ALL]
    );
    assert_eq!((map.data.get::<String>("title")?, map.regions().len()), ("村".into(), 4));

    let saved = map.to_toml()?;
    assert_eq!(load(&saved)?, map);
    assert_eq!(load(&saved)?.to_toml()?, saved);
    let weather = |text: &str| text.parse::<toml::Table>().unwrap()["layers"][6].clone();
    assert_eq!(weather(&saved), weather(EVERYTHING));
    Ok(())
}

#[test]
fn changing_one_tile_changes_one_line() -> Result<()> {
    let mut map: Map = Assets::folder(project_file("assets")).load("village/village.toml")?;
    let before = map.to_toml()?;
    let Content::Tiles(grass) = &mut map.layers[0].content else {
        panic!("the first layer is tiles")
    };
    grass.set((5, 5), grass.get((18, 18)).unwrap().clone())?;
    let after = map.to_toml()?;
    assert_eq!(before.lines().zip(after.lines()).filter(|(a, b)| a != b).count(), 1);
    Ok(())
}

#[test]
fn a_map_reads_the_same_as_windows_saves_it() -> Result<()> {
    let saved = format!(
        "\u{feff}{}",
        EVERYTHING.replace("\"tiles\"", "\"Tiles\"").replace('\n', "\r\n\r\n")
    );
    assert_eq!(load(&saved)?, load(EVERYTHING)?);
    Ok(())
}

#[test]
fn pictures_load_on_demand_and_once_for_all_maps() -> Result<()> {
    let assets = Assets::folder(project_file("assets/village"));
    let shop: Map = assets.load("shop.toml")?;
    // The library, the painting and the shopkeeper.
    assert_eq!(assets.live_count(), 3);
    let mut blank = Map::new(Grid::orthogonal((16.0, 16.0)), (1, 1));
    blank.add_library(&assets, "library.toml")?;
    let keeper = blank.art(&assets, "shopkeeper")?;
    assert_eq!((assets.live_count(), &keeper), (3, &shop.art(&assets, "shopkeeper")?));
    assert_error(blank.art(&assets, "counter"), &["`counter`"]);

    blank
        .layers
        .push(MapLayer::new("props", Content::Objects(vec![Prop::new(keeper, (1.0, 2.0))])));
    assert!(blank.to_toml()?.contains("art = \"shopkeeper\""));
    blank.layers.push(MapLayer::new(
        "loose",
        Content::Decals(vec![Prop::new(solid((1, 1), RED), (0.0, 0.0))]),
    ));
    assert_error(blank.to_toml(), &["`loose`", "no library"]);
    Ok(())
}

#[test]
fn a_mistake_names_the_file_and_the_place() {
    let cases: [(&str, &str, &[&str]); 11] = [
        ("version = 1", "version = 3\nnew = 1", &["version 3"]),
        ("library.toml", "gone.toml", &["gone.toml"]),
        ("grass:3|dx", "grass:99", &["`pond`", "`f`", "no tile 99"]),
        (". ~ . .\n", "", &["`pond`", "1 rows, not 2"]),
        (". ~ . .\n", ". ~ .\n", &["`pond`", "row 2 has 3 cells"]),
        (". ~ . .\n", ". ~ ? .\n", &["`pond`", "row 2, column 3", "`?`"]),
        ("art = \"lilies\"", "art = \"lily\"", &["layer 3", "item 1", "`lily`"]),
        ("rotation = 0.1", "rotaton = 0.1", &["layer 3", "rotaton"]),
        ("depth_line = [[30", "depth_line = [[50", &["`stump`", "left to right"]),
        ("size = [4, 2]", "size = [900000, 900000]", &["limit"]),
        ("type = \"mask\"", "type = \"mask\"\nsubdivisions = 4000000000", &["layer 5", "limit"]),
    ];
    for (good, bad, parts) in cases {
        assert_error(load(&EVERYTHING.replace(good, bad)), &[parts, &["map.toml"]].concat());
    }
}

#[test]
fn no_damage_to_a_map_panics_its_loading_or_its_drawing() {
    let (mut rng, mut game, mut loaded) = (fastrand::Rng::with_seed(5), game(64, 64), 0);
    let numbers: Vec<_> = EVERYTHING.match_indices(char::is_numeric).map(|(at, _)| at).collect();
    for _ in 0..400 {
        let (at, mut text) = (numbers[rng.usize(..numbers.len())], EVERYTHING.to_owned());
        text.replace_range(
            at..=at,
            ["0", "-1", "2147483647", "1e30", "nan", "inf", "0.001", "77"][rng.usize(..8)],
        );
        if let Ok(map) = load(&text) {
            let shown = game.context().add_map(&map).unwrap();
            proscenium::map::Colliders::new().add_map(&map);
            game.paint();
            game.context().remove(shown.root);
            loaded += 1;
        }
    }
    assert!(loaded > 100);
}

#[test]
fn a_slip_in_a_layers_type_is_warned_of() -> Result<()> {
    assert_eq!(load(EVERYTHING)?.warnings, [""; 0]);
    for (right, wrong) in [("cover", "cover."), ("objects", "object"), ("regions", "region")] {
        let map = load(&EVERYTHING.replace(&format!("\"{right}\""), &format!("\"{wrong}\"")))?;
        assert!(matches!(&map.warnings[..], [warning] if warning.contains(&format!("`{wrong}`"))));
    }
    Ok(())
}
