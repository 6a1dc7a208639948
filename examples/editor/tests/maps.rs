//! Drawing, undoing and saving maps.

use proscenium::map::{Content, Outline};
use proscenium::prelude::*;

use super::{Hands, asset, tile};
use crate::editor::Editor;
use crate::layers::LAYER_KINDS;
use crate::orders::{Order, TOOLS};
use crate::selection::props_of;

#[test]
fn a_map_with_every_kind_of_layer_is_built_saved_reopened_and_walked_on() -> Result<()> {
    let (mut hands, folder) = (Hands::open(None)?, tempfile::tempdir().unwrap());
    hands.control('n')?;
    hands.fill_in("cells", "10 x 8")?;
    hands.press("Create")?;
    hands.choose("cellar_floor")?;
    hands.drag(Key::F, (8.0, 8.0), (8.0, 8.0))?;
    hands.choose("water")?;
    hands.drag(Key::R, (8.0, 8.0), (40.0, 24.0))?;
    hands.drag(Key::S, (8.0, 8.0), (24.0, 24.0))?;
    hands.control('c')?;
    hands.drag(Key::S, (8.0, 8.0), (8.0, 104.0))?;
    let far = hands.0.context().camera().world_to_screen((136.0, 8.0));
    hands.0.hover(far).and_then(|()| hands.control('v'))?;
    hands.drag(Key::Z, (158.0, 60.0), (186.0, 60.0))?;

    for (kind, art) in [("cover", "plate"), ("decals", "moss"), ("objects", "dragon")] {
        hands.add_layer(kind).and_then(|()| hands.choose(art))?;
        hands.tap(&[(64.0, 64.0)])?;
    }
    hands.0.press(Key::D)?;
    hands
        .tap(&[(70.0, 60.0), (50.0, 70.0), (94.0, 78.0)])
        .and_then(|()| hands.0.press(Key::Enter))?;
    hands.add_layer("mask")?;
    hands.drag(Key::B, (156.0, 4.0), (156.0, 124.0))?;
    hands.add_layer("regions")?;
    hands.tap(&[
        (120.0, 20.0),
        (150.0, 20.0),
        (140.0, 60.0),
        (150.0, 110.0),
        (120.0, 110.0),
        (120.0, 20.0),
    ])?;
    [("id", "gate"), ("type", "door"), ("data", "to = '商店', price = 3")]
        .iter()
        .try_for_each(|it| hands.fill_in(it.0, it.1))?;
    hands.press("Apply")?;
    hands.add_layer("data")?;
    let (built, file) = (hands.map(), folder.path().join("my maps/first.toml"));
    hands.save_as(&file.with_extension(""))?;

    let mut hands = Hands::open(Some(file))?;
    let map = hands.map();
    assert_eq!(map.to_toml()?, built.for_file(folder.path().join("my maps/first.toml")).to_toml()?);
    assert_eq!((map.area.size, map.leaves().len()), (uvec2(12, 8), LAYER_KINDS.len()));
    let ids = [(0, 0), (2, 0), (1, 7), (9, 1), (5, 5), (11, 0)]
        .map(|cell| tile(&map, "ground", cell).unwrap_or_default());
    assert_eq!(ids, ["", "water", "water", "water", "cellar_floor", ""]);
    assert_eq!(
        props_of(&map.layer("objects").unwrap().content)[0].depth_line(),
        [vec2(50.0, 70.0), vec2(94.0, 78.0)]
    );
    let region = &map.regions()[0];
    assert!(
        matches!(&region.outline, Outline::Polygon(corners) if corners.len() == 4)
            && region.data.get::<String>("to")? == "商店"
    );

    hands.0.press(Key::W)?;
    hands.0.send(InputEvent::KeyDown(Key::Right));
    hands.0.run_for(secs(1.5))?;
    let walker = hands.0.screen::<Editor>().unwrap().walker.as_ref().unwrap().id;
    let cx = &*hands.0.context();
    assert!((cx.entity(walker)?.position.x - 148.0).abs() < 0.5);
    assert!(cx.ui_scene().iter().any(|(id, _)| {
        cx.widget::<Label>(id).is_ok_and(|it| it.visible_text() == "Entered door gate")
    }));
    Ok(())
}

#[test]
fn undoing_any_edits_restores_the_map_exactly_and_redoing_brings_them_back() -> Result<()> {
    for (seed, file) in (0..6).zip(
        ["village/shop.toml", "tower/dawn/maps/f1.toml", "village/village.toml"].iter().cycle(),
    ) {
        let (mut hands, mut dice) =
            (Hands::open(Some(asset(file)))?, fastrand::Rng::with_seed(seed));
        let (before, arts) = (hands.map(), hands.map().arts(hands.0.context().assets()));
        for _ in 0..160 {
            let layers = hands.map().leaves().len().max(1);
            let order = match dice.u8(..24) {
                0..8 => Order::Tool(TOOLS[dice.usize(..8)].0),
                8..11 => Order::Art(arts[dice.usize(..arts.len())].clone()),
                11..14 => Order::Layer(dice.usize(..layers)),
                14 => Order::AddLayer(LAYER_KINDS[dice.usize(..7)]),
                15 => {
                    [Order::RemoveLayer, Order::RaiseLayer(1), Order::RaiseLayer(-1), Order::Snap]
                        [dice.usize(..4)]
                    .clone()
                }
                _ => [
                    Order::Copy,
                    Order::Cut,
                    Order::Paste,
                    Order::Delete,
                    Order::Confirm,
                    Order::Undo,
                    Order::Redo,
                ][dice.usize(..7)]
                .clone(),
            };
            order.send(hands.0.context())?;
            let mut point = || (300.0 + dice.f32() * 680.0, 180.0 + dice.f32() * 520.0);
            hands.0.drag(point(), point())?;
        }
        let (after, editor) = (hands.map(), hands.0.screen::<Editor>().unwrap());
        let (bench, layers) = (editor.bench.clone(), editor.shown.layers.clone());
        for ((layer, _), id) in after.leaves().into_iter().zip(layers) {
            let Content::Tiles(tiles) = &layer.content else { continue };
            assert!(
                hands.0.context().kind::<TileLayer>(id)? == tiles,
                "the scene differs from the map"
            );
        }
        let document = &mut bench.borrow_mut().document;
        let steps =
            std::iter::from_fn(|| document.undo.undo(&mut document.canvas).unwrap().then_some(()))
                .count();
        assert!(steps > 10 && *document.map() == before && !document.undo.is_changed(), "{steps}");
        assert_eq!(document.map().to_toml()?, before.to_toml()?);
        (0..steps).try_for_each(|_| document.undo.redo(&mut document.canvas).map(drop))?;
        assert!(*document.map() == after);

        // The edits are written into the text that was opened, and must mean the same there.
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("edited.toml");
        document.save(&path)?;
        let saved: Map = Assets::new().load(&path)?;
        assert_eq!(saved.to_toml()?, after.for_file(&path).to_toml()?, "seed {seed}");
    }
    Ok(())
}

#[test]
fn an_untouched_map_keeps_every_byte_and_closing_a_changed_one_asks() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("f1.toml");
    let text = std::fs::read_to_string(asset("tower/dawn/maps/f1.toml")).unwrap();
    let text = format!(
        "\u{feff}# Mine.\r\n{}",
        text.replace("..", &asset("tower/dawn").to_string_lossy())
    );
    std::fs::write(&file, &text).unwrap();
    let mut hands = Hands::open(Some(file.clone()))?;
    hands.click("layer things")?;
    hands.choose("bat")?;
    hands.drag(Key::B, (88.0, 168.0), (120.0, 168.0))?;
    ['z', 's'].into_iter().try_for_each(|letter| hands.control(letter))?;
    assert_eq!(std::fs::read_to_string(&file).unwrap(), text);

    hands.click("lock things")?;
    hands.drag(Key::E, (24.0, 24.0), (24.0, 24.0))?;
    hands.control('y')?;
    hands.0.send(InputEvent::CloseRequested);
    hands.0.ticks(3)?;
    assert!(!hands.0.has_quit());
    hands.press("Save")?;
    let saved: Map = Assets::new().load(&file)?;
    assert!(hands.0.has_quit());
    assert_eq!(
        [(6, 10), (1, 1)].map(|cell| tile(&saved, "things", cell).unwrap()),
        ["bat", "red_gem"]
    );
    Ok(())
}

#[test]
fn a_tiled_map_is_saved_as_native_with_its_losses_said() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let mut hands = Hands::open(Some(asset("platformer/level.tmj")))?;
    hands.save_as(&folder.path().join("level.toml"))?;
    hands.0.run_for(secs(5))?;
    let mut reopened = Hands::open(Some(folder.path().join("level.toml")))?;
    // From afar, mipmaps are blended, and their last bit depends on where they lie in the atlas.
    let picture_about = |hands: &mut Hands, x: f32| {
        hands.0.hover((x, 385.0))?;
        hands.0.send(InputEvent::Wheel(vec2(0.0, 4.0)));
        hands.0.tick()?;
        let picture = hands.0.screenshot()?;
        hands.0.send(InputEvent::Wheel(vec2(0.0, -4.0)));
        hands.0.tick()?;
        picture.cropped(Rect::new(270.0, 60.0, 740.0, 640.0))
    };
    for x in [290.0, 640.0, 990.0] {
        assert!(picture_about(&mut hands, x)? == picture_about(&mut reopened, x)?, "at {x}");
    }

    let sign = r#"{"type":"map","orientation":"orthogonal","width":2,"height":2,"tilewidth":8,"tileheight":8,"tilesets":[],
        "layers":[{"type":"objectgroup","name":"signs","objects":[{"id":1,"x":0,"y":0,"width":8,"height":8,"text":{"text":"Hi","italic":true}}]}]}"#;
    std::fs::write(folder.path().join("sign.tmj"), sign).unwrap();
    let mut hands = Hands::open(Some(folder.path().join("sign.tmj")))?;
    let cx = hands.0.context();
    assert!(
        cx.widget::<Label>(cx.ui_scene().find("report").unwrap())?
            .visible_text()
            .contains("italic")
    );
    Ok(())
}

#[test]
fn a_painted_isometric_map_covers_its_picture_and_the_wheel_zooms_about_the_pointer() -> Result<()>
{
    let mut hands = Hands::open(None)?;
    hands.press("New")?;
    hands.fill_in("painting", &asset("village/interior.png").to_string_lossy())?;
    hands.fill_in("size", "48, 24")?;
    ["Isometric", "Create"].into_iter().try_for_each(|label| hands.press(label))?;
    let map = hands.map();
    let painting = props_of(&map.layers[0].content)[0].bounds().expanded(-1.0);
    assert!(
        [painting.min, painting.max]
            .iter()
            .all(|&corner| map.area.contains(map.grid.cell_at(corner)))
    );

    let (point, zoom) = (
        hands.0.context().camera().screen_to_world((400.0, 200.0)),
        hands.0.context().camera().zoom,
    );
    hands.0.hover((400.0, 200.0))?;
    hands.0.send(InputEvent::Wheel(vec2(0.0, 3.0)));
    hands.0.tick()?;
    let camera = hands.0.context().camera();
    assert!(
        camera.zoom > zoom * 1.9 && camera.screen_to_world((400.0, 200.0)).distance(point) < 0.01
    );
    Ok(())
}

#[test]
fn cropping_a_map_whose_plain_layers_are_spelt_out_keeps_it_readable() -> Result<()> {
    let folder = super::copy_of("peach");
    let path = folder.path().join("plain.toml");
    let layer = |sign: &str| {
        let rows = format!("{}\n", [sign; 8].join(" ")).repeat(8);
        format!(
            "[[layers]]\ntype = 'tiles'\nlegend = {{ g = 'grass' }}\nrows = \'\'\'\n{rows}\'\'\'\n"
        )
    };
    let top = "# Mine.\nversion = 1\nsize = [8, 8]\nlibraries = ['library.toml']\n\
        grid = { shape = 'orthogonal', tile = [32, 32] }\n";
    std::fs::write(&path, [top, &layer("g"), &layer(".")].concat()).unwrap();
    let mut hands = Hands::open(Some(path.clone()))?;
    hands.drag(Key::Z, (254.0, 100.0), (180.0, 100.0))?;
    hands.control('s')?;
    let saved: Map = Assets::new().load(&path)?;
    assert_eq!(saved.area.size, uvec2(6, 8));
    assert_eq!(saved.to_toml()?, hands.map().to_toml()?);
    assert!(super::text_of(&path).starts_with("# Mine."));
    Ok(())
}

#[test]
fn a_quit_that_was_called_off_does_not_follow_the_next_save() -> Result<()> {
    let folder = super::copy_of("peach");
    let mut hands = Hands::open(Some(folder.path().into()))?;
    hands.drag(Key::E, (48.0, 48.0), (48.0, 48.0))?;
    hands.control('q')?;
    hands.press("Back")?;
    hands.control('s')?;
    hands.0.ticks(3)?;
    assert!(hands.shows("Saved") && !hands.0.has_quit());
    Ok(())
}
