//! LDtk's projects.

use proscenium::map::{Content, Levels};
use proscenium::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

fn layer(name: &str, kind: &str, rest: Value) -> Value {
    let mut layer = json!({
        "__identifier": name, "__type": kind, "__cWid": 4, "__cHei": 1, "__gridSize": 4, "__opacity": 1,
        "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": 1, "layerDefUid": 2, "visible": true,
    });
    layer.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    layer
}

fn level(name: &str, x: i32, neighbour: [&str; 2]) -> Value {
    json!({
        "identifier": name, "iid": format!("id {name}"), "worldX": x, "worldY": 8, "pxWid": 15, "pxHei": 4,
        "__bgColor": "#102030", "externalRelPath": format!("levels/{name}.ldtkl"), "layerInstances": null,
        "__neighbours": [{ "levelIid": format!("id {}", neighbour[0]), "dir": neighbour[1] }],
    })
}

fn project() -> String {
    let tileset = json!({
        "uid": 1, "identifier": "set", "relPath": "set.png", "tileGridSize": 4, "spacing": 1, "padding": 1,
        "customData": [{ "tileId": 1, "data": "hot" }], "enumTags": [{ "enumValueId": "Lava", "tileIds": [1] }],
    });
    let values = json!({ "uid": 2, "intGridValues": [{ "value": 2, "identifier": "wall" }] });
    let levels = [level("Cave", 0, ["Pit", "e"]), level("Pit", 15, ["Cave", "w"])];
    let worlds = json!([{ "identifier": "Under", "worldLayout": "Free", "levels": levels }]);
    json!({ "jsonVersion": "1.5.3", "defaultGridSize": 4, "defs": { "tilesets": [tileset], "layers": [values] }, "worlds": worlds }).to_string()
}

fn cave() -> String {
    let field =
        |name, kind, value| json!({ "__identifier": name, "__type": kind, "__value": value });
    let door = json!({
        "__identifier": "Door", "iid": "door", "__pivot": [0.5, 1], "px": [6, 4], "width": 4, "height": 4,
        "fieldInstances": [
            field("speed", "Float", json!(2)),
            field("key", "String", Value::Null),
            field("patrol", "Array<Point>", json!([{ "cx": 1, "cy": 2 }, null])),
            field("to", "EntityRef", json!({ "entityIid": "exit", "levelIid": "id Pit" })),
        ],
    });
    let tile = |x, source, flips, alpha| json!({ "px": [x, 0], "src": [source, 1], "f": flips, "a": alpha });
    let tiles = [
        tile(0, 1, 0, 1.0),
        tile(0, 6, 1, 1.0),
        tile(6, 1, 0, 1.0),
        tile(8, 6, 0, 1.0),
        tile(12, 1, 0, 0.5),
    ];
    let mut cave = level("Cave", 0, ["Pit", "e"]);
    cave["fieldInstances"] = json!([field("music", "String", json!("drips"))]);
    cave["layerInstances"] = json!([
        layer("Things", "Entities", json!({ "entityInstances": [door] })),
        layer("Walls", "IntGrid", json!({ "intGridCsv": [0, 2, 1, 0], "autoLayerTiles": tiles })),
    ]);
    cave.to_string()
}

/// The first tile is red. The second is green on its left pixel, and clear on the rest. `Pit` has no file.
fn assets(project: impl Into<Vec<u8>>, cave: impl Into<Vec<u8>>) -> Assets {
    let set = Pixels::from_fn((11, 6), |x, _| {
        if x < 5 {
            RED
        } else if x == 6 {
            GREEN
        } else {
            [0; 4]
        }
    })
    .unwrap();
    let assets = Assets::new().embed("世界/set.png", png(&set));
    assets.embed("世界/a b.ldtk", project.into()).embed("世界/levels/Cave.ldtkl", cave.into())
}

#[test]
fn stacked_flipped_loose_and_translucent_tiles_are_drawn_in_order_and_entities_are_not()
-> Result<()> {
    let map: Map =
        assets(format!("\u{feff}{}\r\n", project()), cave()).load("世界/a b.ldtk#cave")?;
    assert_eq!((map.bounds().size(), map.warnings.len()), (vec2(15.0, 4.0), 0));
    let mut game = game(16, 4);
    game.context().add_map(&map)?;
    let picture = game.screenshot()?;
    for (x, expected) in [
        (0, RED),
        (3, GREEN),
        (5, BLACK),
        (6, RED),
        (8, GREEN),
        (9, RED),
        (10, BLACK),
        (13, [128, 0, 0, 255]),
    ] {
        assert_pixel(&picture, (x, 1), expected);
    }
    let faint = cave().replace(r#""__opacity":1"#, r#""__opacity":0.5"#);
    game.context().scene_mut().clear();
    game.context().add_map(&assets(project(), faint).load("世界/a b.ldtk")?)?;
    assert_pixel(&game.screenshot()?, (3, 1), [0, 128, 0, 255]);

    let Some(Content::Tiles(upper)) = map.layer("Walls 3").map(|layer| &layer.content) else {
        panic!()
    };
    assert_eq!(
        upper.get((0, 0)).unwrap().art.data().to_string(),
        r#"data = "hot", tags = ["Lava"]"#
    );
    Ok(())
}

#[test]
fn values_fields_references_and_neighbours_can_be_read() -> Result<()> {
    let assets = assets(project(), cave());
    let map: Map = assets.load("世界/a b.ldtk")?;
    let walls = map.int_grid("Walls").unwrap();
    assert_eq!((walls.get((1, 0)), walls.get((9, 0)), walls.name(2)), (2, 0, Some("wall")));
    let mask = walls.to_mask(|value| if value == 2 { Blocks::ALL } else { Blocks::NONE })?;
    assert_eq!([5.0, 9.0].map(|x| mask.is_blocked((x, 1.0), Blocks::WALKERS)), [true, false]);
    assert_eq!(map.data.get::<String>("music")?, "drips");

    let door = &map.regions()[0];
    assert_eq!((&*door.kind, door.outline.center(&map.grid)), ("Door", vec2(6.0, 2.0)));
    assert_eq!(door.data.get::<f64>("speed")?, 2.0);
    assert_eq!(door.data.get::<Vec<IVec2>>("patrol")?, [ivec2(1, 2)]);
    assert!(door.data.get::<String>("key").is_err());
    let to: std::collections::BTreeMap<String, String> = door.data.get("to")?;

    let east = &map.level.as_ref().unwrap().neighbours[0];
    assert_eq!((east.side, &*to["region"]), (Some(Direction::East), "exit"));
    assert_eq!(east.path, std::path::Path::new(&to["map"]));
    assert_error(assets.load::<Map>(&east.path), &["Pit.ldtkl"]);
    let levels: Levels = assets.load("世界/a b.ldtk")?;
    assert_eq!(
        (&*levels.all()[1].world, levels.all()[1].bounds),
        ("Under", Rect::new(15.0, 8.0, 15.0, 4.0))
    );
    assert_error(assets.load::<Map>("世界/a b.ldtk#Cav"), &["did you mean `Cave`"]);
    Ok(())
}

#[test]
fn a_vast_level_is_refused_and_a_damaged_one_never_panics() {
    let load = |project: &[u8], cave: &[u8]| assets(project, cave).load::<Map>("世界/a b.ldtk");
    let vast = cave().replace(r#""__cWid":4"#, r#""__cWid":4000000000"#);
    assert!(load(project().as_bytes(), vast.as_bytes()).is_err());
    assert_error(load(project().replace("1.5.3", "2.0").as_bytes(), b""), &["version 2.0"]);

    let mut random = fastrand::Rng::with_seed(20);
    let mut game = game(16, 4);
    let mut loaded = 0;
    for round in 0..600 {
        let mut files = [project(), cave()];
        files[round % 2] = with_other_numbers(&files[round % 2], &mut random);
        if let Ok(map) = load(files[0].as_bytes(), files[1].as_bytes()) {
            game.context().scene_mut().clear();
            game.context().add_map(&map).unwrap();
            game.paint();
            loaded += 1;
        }
    }
    assert!((100..600).contains(&loaded));
}
