//! Maps, dolls and events as version 1 stored them. Their files must never change.

use proscenium::map::{Content, GridShape, Outline, Prop};
use proscenium::paint::Flip;
use proscenium::prelude::*;

use crate::support::*;

fn stored() -> Assets {
    Assets::folder(project_file("tests/stored/v1"))
}

fn stored_map() -> Result<Map> {
    stored().load("map/map.toml")
}

fn tiles<'a>(map: &'a Map, layer: &str) -> &'a TileLayer {
    match &map.layer(layer).unwrap().content {
        Content::Tiles(tiles) => tiles,
        _ => panic!("`{layer}` holds no tiles"),
    }
}

/// The id in each cell, row by row.
fn ids(tiles: &TileLayer) -> Vec<&str> {
    let cells = tiles.area().cells();
    cells.map(|cell| tiles.get(cell).map_or("", |tile| tile.art.id())).collect()
}

#[track_caller]
fn assert_line(actual: &[Vec2], expected: &[(f32, f32)]) {
    assert_eq!(actual.len(), expected.len());
    for (&actual, &expected) in actual.iter().zip(expected) {
        assert_near(actual, expected);
    }
}

#[test]
fn a_map_keeps_its_grid_and_its_layers_settings() -> Result<()> {
    let map = stored_map()?;
    assert!(map.warnings.is_empty(), "{:?}", map.warnings);
    assert_eq!(map.grid, Grid::new(GridShape::Isometric, (48.0, 24.0)));
    assert_eq!(map.area.first, ivec2(-1, 0));
    assert_eq!(map.area.size, uvec2(4, 3));
    assert_eq!(map.background.unwrap().to_bytes(), [0x20, 0x30, 0x40, 0xff]);
    assert_eq!(map.parallax_origin, vec2(8.0, 4.0));
    assert_eq!(map.data.get::<String>("title")?, "井边");
    let music: toml::Table = map.data.get("music")?;
    assert_eq!(music["track"].as_integer(), Some(3));

    let names: Vec<_> = map.layers.iter().map(|layer| layer.name.as_str()).collect();
    assert_eq!(names, ["ground", "mist", "plants", "props", "blocking", "places", "sky"]);
    assert_eq!(map.layers[0].opacity, 0.75);
    assert_eq!(map.layers[0].offset, vec2(0.0, 2.0));
    let pond = map.layer("pond").unwrap();
    assert_eq!(pond.tint.to_bytes(), [0xc0, 0xe0, 0xff, 0xff]);
    assert_eq!(pond.offset, vec2(1.5, 0.0));
    assert!(pond.data.get::<bool>("wet")?);
    let mist = map.layer("mist").unwrap();
    assert!(!mist.visible);
    assert_eq!(mist.parallax, vec2(0.5, 1.0));

    let Content::Extension(kind, sky) = &map.layer("sky").unwrap().content else {
        panic!("the sky is the game's own")
    };
    assert_eq!(kind, "weather");
    let winds: Vec<toml::Table> = sky.get("winds")?;
    assert_eq!(winds[0]["from"].as_str(), Some("west"));
    Ok(())
}

#[test]
fn a_map_keeps_its_tiles() -> Result<()> {
    let map = stored_map()?;
    assert_eq!(ids(tiles(&map, "grass")), ["grass:0"; 12]);
    let pond = tiles(&map, "pond");
    let rows = [
        ["water", "water", "path", "grass:1"],
        ["water", "water", "path", "path"],
        ["", "", "path", "grass:7"],
    ];
    assert_eq!(ids(pond), rows.concat());
    assert_eq!(pond.get((2, 0)).unwrap().flip, Flip { x: true, y: false, diagonal: true });
    assert_eq!(pond.get((2, 2)).unwrap().flip, Flip { x: false, y: true, diagonal: false });
    Ok(())
}

#[test]
fn a_map_keeps_its_props_and_their_depth_lines() -> Result<()> {
    let map = stored_map()?;
    let Content::Cover(mist) = &map.layer("mist").unwrap().content else {
        panic!("the mist is a cover")
    };
    assert_eq!(mist[0].art.id(), "smoke");
    assert_eq!(mist[0].repeats, [true, false]);

    let Content::Decals(plants) = &map.layer("plants").unwrap().content else {
        panic!("the plants are decals")
    };
    let [lilies, hidden] = &plants[..] else { panic!("there are two plants") };
    assert_eq!(lilies.at, vec2(-24.0, 12.0));
    assert_eq!(lilies.pivot, vec2(1.0, 2.0));
    assert_eq!(lilies.scale, vec2(2.0, 1.0));
    assert_eq!(lilies.rotation, 0.25);
    assert_eq!(lilies.flip, Flip { x: true, y: false, diagonal: false });
    assert_eq!(lilies.tint.to_bytes(), [0xff, 0xff, 0xff, 0x80]);
    assert!(lilies.visible);
    assert!(!hidden.visible);

    let Content::Objects(props) = &map.layer("props").unwrap().content else {
        panic!("the props are objects")
    };
    let [well, roof] = &props[..] else { panic!("there are two props") };
    assert_eq!(well.name, "old_well");
    assert_eq!(well.kind, "spring");
    assert_eq!(well.data.get::<f32>("heals")?, 2.5);
    assert_line(&well.depth_line(), &[(0.0, 34.0), (24.0, 46.0), (48.0, 34.0)]);
    // The roof is the map's own picture, cut out of the well's.
    assert_eq!(roof.art.size(), vec2(52.0, 28.0));
    assert_line(&roof.depth_line(), &[(-74.0, 36.0), (-22.0, 40.0)]);
    Ok(())
}

#[test]
fn a_map_keeps_its_mask_and_regions() -> Result<()> {
    let map = stored_map()?;
    let mask = map.mask().unwrap();
    assert_eq!(mask.area().size, uvec2(8, 6));
    let cells = [(-2, 0), (0, 0), (-1, 1), (4, 2), (0, 4), (5, 5)];
    assert_eq!(cells.map(|cell| mask.get(cell)), [1, 0, 3, 7, 0x80, 0xff].map(Blocks));

    let regions = map.regions();
    let names: Vec<_> = regions.iter().map(|region| region.id.as_str()).collect();
    assert_eq!(names, ["gate", "shore", "patrol", "start"]);
    assert_eq!(regions[0].kind, "door");
    assert_eq!(regions[0].data.get::<String>("to")?, "hall");
    let corners = vec![vec2(0.0, 0.0), vec2(24.0, 12.0), vec2(0.0, 24.0)];
    assert_eq!(regions[0].outline, Outline::Polygon(corners));
    assert_eq!(regions[1].outline, Outline::Cells(vec![ivec2(-1, 2), ivec2(0, 2)]));
    assert_eq!(regions[2].outline, Outline::Polyline(vec![vec2(0.0, 30.0), vec2(20.0, 40.5)]));
    assert_eq!(regions[3].outline, Outline::Point(vec2(12.0, 18.0)));
    Ok(())
}

#[test]
fn a_library_keeps_its_art() -> Result<()> {
    let assets = stored();
    let map: Map = assets.load("map/map.toml")?;

    // The margin and the spacing say where a tile lies on its sheet.
    let grass = map.art(&assets, "grass:1")?;
    let sheet: Image = assets.load("map/grass.png")?;
    let expected = sheet.region((53, 3), (48, 24))?.to_pixels()?;
    assert_eq!(grass.image().to_pixels()?.bytes(), expected.bytes());
    assert_eq!(grass.data().get::<i32>("cost")?, 2);
    assert_eq!(grass.shapes()[0].kind, "solid");
    // The tileset's offset moves it down by one.
    assert_near(Prop::new(grass, Vec2::ZERO).bounds().min, (0.0, -23.0));
    assert_eq!(map.art(&assets, "grass:7")?.size(), vec2(26.0, 28.0));

    let water = map.art(&assets, "water")?;
    assert!(water.is_terrain());
    assert_eq!(water.size(), vec2(144.0, 96.0));
    assert_eq!(water.data().get::<i32>("depth")?, 3);

    assert_eq!(map.art(&assets, "smoke")?.size(), vec2(16.0, 32.0));
    // This corner is magenta in the file.
    let lilies = map.art(&assets, "lilies")?.image().to_pixels()?;
    assert_eq!(lilies.get(0, 0), Some([0; 4]));
    let well = map.art(&assets, "well")?;
    assert_eq!(well.shapes()[0].id, "base");
    assert!(well.data().get::<bool>("drinkable")?);
    Ok(())
}

#[test]
fn a_map_loses_nothing_when_it_is_saved_again() -> Result<()> {
    let map = stored_map()?;
    let assets = stored().embed("map/again.toml", map.to_toml()?);
    assert_eq!(assets.load::<Map>("map/again.toml")?, map);
    Ok(())
}

fn stored_doll() -> Result<Doll> {
    let assets = stored();
    let mut doll = Doll::new(assets.load("doll/rig.toml")?);
    doll.wear(assets.load("doll/body.toml")?)?;
    doll.wear(assets.load("doll/sword.toml")?)?;
    Ok(doll)
}

/// Each piece's id and layer, back to front.
fn order(doll: &Doll) -> String {
    let pieces: Vec<_> = doll.order().map(|it| format!("{}{}", it.id, it.layer)).collect();
    pieces.join(" ")
}

#[test]
fn a_doll_keeps_its_order_frame_by_frame() -> Result<()> {
    let mut doll = stored_doll()?;
    // On one layer, the rig's slots decide.
    assert_eq!(order(&doll), "w4 b4");
    doll.face(Direction::North);
    assert_eq!(order(&doll), "w1 b4");

    doll.set_action("swing")?;
    let cases = [
        (Direction::South, ["w3 b4 e6", "b4 e6 w7", "w3 b4 e6"]),
        (Direction::East, ["b4 e6 w7", "w3 b4 e6", "e6 w7 b8"]),
        (Direction::West, ["w2 b4 e6", "w2 b4 e6", "w2 e6 b8"]),
    ];
    for (direction, orders) in cases {
        doll.face(direction);
        for (frame, expected) in orders.into_iter().enumerate() {
            doll.set_frame(frame);
            assert_eq!(order(&doll), expected, "frame {frame} facing {direction:?}");
        }
    }
    Ok(())
}

#[test]
fn a_doll_keeps_its_points_and_pictures() -> Result<()> {
    let mut doll = stored_doll()?;
    doll.set_action("swing")?;
    doll.face(Direction::West);
    doll.set_frame(1);
    assert_eq!(doll.point("hand"), Some(vec2(-2.0, -1.0)));
    assert_eq!(doll.point("tip"), Some(vec2(-3.0, -6.0)));

    let mut game = game(16, 16);
    let id = game.context().add(Entity::new(doll).at((8.0, 12.0)));
    // Each frame of a sheet is one shade: green for the body, red for the sword, blue for its trail.
    game.context().kind_mut::<Doll>(id)?.face(Direction::South);
    let picture = game.screenshot()?;
    assert_pixel(&picture, (4, 4), [0, 0xc0, 0, 0xff]);
    assert_pixel(&picture, (8, 6), [0xc0, 0, 0, 0xff]);

    // Facing east, the hand and the offset move the sword off its trail.
    let doll = game.context().kind_mut::<Doll>(id)?;
    doll.face(Direction::East);
    doll.set_frame(0);
    let picture = game.screenshot()?;
    assert_pixel(&picture, (10, 5), RED);
    assert_pixel(&picture, (8, 6), BLUE);
    assert_pixel(&picture, (10, 9), GREEN);
    Ok(())
}

#[test]
fn a_rig_keeps_its_timing_and_events() -> Result<()> {
    let mut game = Harness::new(app(16, 16).tick_rate(10))?;
    let events = record::<FrameEvent>(&mut game);
    let heard = || events.take().iter().map(|it| it.name.to_string()).collect::<Vec<_>>();
    let id = game.context().add(Entity::new(stored_doll()?));

    game.context().play(id, "swing")?;
    for expected in [1, 1, 1, 2, 2, 2, 2] {
        game.tick()?;
        assert_eq!(game.context().kind::<Doll>(id)?.frame(), expected);
    }
    assert_eq!(heard(), ["hit"]);

    game.context().play(id, "idle")?;
    game.ticks(12)?;
    assert_eq!(heard(), ["breathe"; 3]);
    Ok(())
}

#[cfg(feature = "events")]
mod events {
    use proscenium::events::{Effect, Events, Interpreter, Vocabulary};
    use proscenium::prelude::*;

    struct Town {
        events: Events<()>,
        world: History,
        interpreter: Interpreter<()>,
    }

    impl Town {
        fn new() -> Self {
            let text = include_str!("../stored/v1/events.toml");
            let (events, report) = Vocabulary::<()>::new().read("town", text);
            assert!(report.problems.is_empty(), "{:?}", report.problems);
            Self { events, world: History::new(0), interpreter: Interpreter::new() }
        }

        fn raise(&mut self, trigger: &str, at: Option<IVec2>) -> Result<Vec<String>> {
            self.interpreter.raise(trigger, at, &[&self.events]);
            self.run()
        }

        /// What happens up to the end or a question.
        fn run(&mut self) -> Result<Vec<String>> {
            let mut lines = Vec::new();
            while let Some(effect) = self.interpreter.next(&mut self.world)? {
                lines.extend(describe(effect));
            }
            Ok(lines)
        }

        fn actors(&self) -> Result<Vec<String>> {
            let mut lines = Vec::new();
            for actor in self.events.actors(&self.world)? {
                let body = if actor.passable { "passable" } else { "solid" };
                lines.push(format!("{} at {} as {}, {body}", actor.name, actor.at, actor.look));
            }
            Ok(lines)
        }
    }

    /// In words, since most effects cannot be built outside the library to compare with.
    fn describe(effect: Effect<()>) -> Option<String> {
        let line = match effect {
            Effect::Actors(_) => return None,
            Effect::Say { text, who, wait, .. } => format!("say {text} by {who:?}, wait {wait}"),
            Effect::Ask { text, who, choices, .. } => {
                let choices: Vec<_> = choices.iter().map(|it| (&it.text, it.enabled)).collect();
                format!("ask {text} by {who:?}: {choices:?}")
            }
            Effect::Move { who, steps, wait, .. } => {
                let steps: Vec<_> = steps.iter().map(IVec2::to_array).collect();
                format!("move {who} by {steps:?}, wait {wait}")
            }
            Effect::WaitForAll => "wait for all".into(),
            Effect::Pause(time) => format!("pause {time:?}"),
            Effect::Block { id, at, layer, .. } => format!("block {id:?} at {at} on {layer:?}"),
            Effect::Go { map, at, .. } => format!("go {map} at {at}"),
            Effect::Tone(color, time) => format!("tone {:?} over {time:?}", color.to_bytes()),
            Effect::Animate { name, at, .. } => {
                format!("animate {name} at {:?}", at.map(|at| at.to_array()))
            }
            Effect::Sound(name) => format!("sound {name}"),
            Effect::End { won, text, .. } => format!("end {text} won {won}"),
            other => panic!("the file asks for no {other:?}"),
        };
        Some(line)
    }

    #[test]
    fn actors_keep_their_pages_and_choices() -> Result<()> {
        let mut town = Town::new();
        assert_eq!(town.actors()?, ["smith at [4, 2] as smith, solid"]);
        // This gives 70 gold.
        town.raise("first_enter", None)?;
        assert!(town.raise("auto", None)?.is_empty());

        let choices = r#"[("For free", false), ("Yes", true), ("No", true)]"#;
        let question = format!(r#"ask Sharpen your sword? by Some("smith"): {choices}"#);
        assert_eq!(town.raise("collide", Some(ivec2(4, 2)))?, [question]);
        town.interpreter.answer(1)?;
        town.run()?;
        assert_eq!(town.actors()?, ["smith at [4, 2] as smith_at_work, passable"]);
        assert_eq!(town.raise("auto", None)?, ["say Your purse is light. by None, wait true"]);

        let moves = [
            "move smith by [[0, -1], [-1, 0]], wait false",
            "move hero by [[0, 1]], wait true",
            "wait for all",
        ];
        assert_eq!(town.raise("collide", Some(ivec2(4, 2)))?, moves);
        let smith = "smith at [3, 1] as smith_at_work, passable";
        assert_eq!(town.actors()?, [smith, "cat at [1, 3] as cat, solid"]);
        let mew = r#"say 喵。 by Some("cat"), wait true"#;
        assert_eq!(town.raise("collide", Some(ivec2(1, 3)))?, [mew]);
        assert_eq!(town.actors()?, [smith]);

        let ending = town.raise("leave", Some(ivec2(6, 1)))?;
        assert_eq!(ending.last().unwrap(), "end A sharp sword. won true");
        Ok(())
    }

    #[test]
    fn cells_and_the_map_keep_their_events() -> Result<()> {
        let mut town = Town::new();
        let fall = [
            "say The floor creaks. by None, wait false",
            "pause 500ms",
            "tone [80, 88, 144, 255] over 250ms",
            "animate dust at Some([4, 6])",
            "animate fall at None",
            r#"block "hole" at [4, 5] on Some("ground")"#,
            r#"block "" at [5, 5] on None"#,
            "go cellar at [2, 7]",
        ];
        assert!(town.raise("arrive", Some(ivec2(4, 4)))?.is_empty());
        assert_eq!(town.raise("arrive", Some(ivec2(4, 5)))?, fall);
        // It happens only once.
        assert!(town.raise("arrive", Some(ivec2(4, 5)))?.is_empty());

        let ending = ["sound bell", "sound bell", "sound bell", "end A blunt sword. won false"];
        assert_eq!(town.raise("leave", Some(ivec2(6, 1)))?, ending);
        for trigger in ["enter", "exit", "first_exit", "floor_change", "tick"] {
            assert_eq!(town.raise(trigger, None)?, [format!("sound {trigger}")]);
        }
        Ok(())
    }
}
