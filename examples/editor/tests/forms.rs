//! Editing what lies beside a map: its library, and a tower's files.

use proscenium::prelude::*;
use proscenium::text::Strings;

use super::{Hands, asset, copy_of, differences, text_of};
use crate::app;
use crate::editor::Editor;
use crate::selection::props_of;
use crate::tools::Tool;

/// Selects the village's first house, and returns the middle of its picture.
fn select_house(hands: &mut Hands) -> Result<Vec2> {
    let map = hands.map();
    let mut leaves = map.leaves().into_iter();
    let (layer, house) = leaves
        .find_map(|(layer, _)| {
            Some((layer, props_of(&layer.content).iter().find(|it| it.art.id() == "house")?))
        })
        .unwrap();
    hands.click(&format!("layer {}", layer.name))?;
    hands.0.press(Key::S)?;
    hands.tap(&[house.bounds().center().into()])?;
    Ok(house.bounds().center())
}

#[test]
fn an_objects_properties_change_its_own_line_of_the_file() -> Result<()> {
    let folder = copy_of("village");
    let path = folder.path().join("village.toml");
    let before = text_of(&path);
    let mut hands = Hands::open(Some(path.clone()))?;
    select_house(&mut hands)?;
    hands.press("Object's properties")?;
    hands.fill_form(&[("name", "inn"), ("data", "price = 3"), ("tint", "no colour")])?;
    hands.press("OK")?;
    assert!(hands.shows("Object") && hands.shows("no colour"), "the mistake closed the form");
    hands.fill_form(&[("tint", "gold")])?;
    hands.press("OK")?;
    hands.control('s')?;

    let after = text_of(&path);
    let [gone, new] = differences(&before, &after);
    assert_eq!((gone.len(), new.len(), after.lines().count()), (1, 1, before.lines().count()));
    assert!(new[0].contains(r#"name = "inn""#) && new[0].contains("price = 3"), "{new:?}");
    Ok(())
}

#[test]
fn a_depth_line_goes_back_to_its_library_and_that_can_be_undone() -> Result<()> {
    let folder = copy_of("village");
    let files = ["village.toml", "library.toml"].map(|name| folder.path().join(name));
    let before = files.each_ref().map(text_of);
    let mut hands = Hands::open(Some(files[0].clone()))?;
    let middle = select_house(&mut hands)?;
    hands.0.press(Key::D)?;
    hands.tap(&[(middle - vec2(40.0, 0.0)).into(), (middle + 40.0).into()])?;
    hands.0.press(Key::Enter)?;
    select_house(&mut hands)?;
    hands.press("Depth line to library")?;
    hands.control('s')?;

    let library = text_of(&files[1]);
    let [gone, new] = differences(&before[1], &library);
    assert_eq!(gone, ["depth_line = [[28, 130], [124, 178], [196, 142]]"]);
    assert!(new.len() == 1 && new[0].matches('[').count() == 3, "{new:?}");
    assert_eq!(text_of(&files[0]), before[0]);
    "zzs".chars().try_for_each(|letter| hands.control(letter))?;
    assert_eq!(files.each_ref().map(text_of), before);
    Ok(())
}

#[test]
fn a_sheet_from_elsewhere_is_copied_in_and_painted_as_tiles() -> Result<()> {
    let folder = copy_of("tower/dawn");
    let mut hands = Hands::open(Some(folder.path().into()))?;
    for is_taken in [false, true] {
        hands.pick_file("Import a sheet", &asset("peach/art/tree.png"))?;
        hands.press("OK")?;
        assert_eq!(hands.shows("has art of that name"), is_taken);
    }
    hands.press("Cancel")?;
    hands.choose("tree:5")?;
    hands.tap_cell((1, 1))?;
    hands.control('s')?;
    let map: Map = Assets::new().load(folder.path().join("maps/f1.toml"))?;
    assert_eq!(super::tile(&map, "ground", (1, 1)).unwrap(), "tree:5");
    assert!(folder.path().join("art/tree.png").is_file());
    Ok(())
}

#[test]
fn forms_keep_comments_and_what_another_program_changed_meanwhile() -> Result<()> {
    let folder = copy_of("tower/dawn");
    let [floor, monsters] = ["floors/f1.toml", "monsters.toml"].map(|it| folder.path().join(it));
    let before = text_of(&floor);
    let mut hands = Hands::open(Some(folder.path().into()))?;
    hands.0.press(Key::V)?;
    hands.tap_cell((7, 9))?;
    hands.press("Actor sage")?;
    hands.fill_form(&[("at", "7.5, 9")])?;
    hands.press("OK")?;
    assert!(hands.shows("Place takes two whole numbers"));
    hands.fill_form(&[("at", "8，9")])?;
    hands.press("OK")?;
    hands.tap_cell((6, 7))?;
    hands.press("Monster green_slime")?;
    hands.fill_form(&[("hp", "77")])?;
    hands.press("OK")?;

    let meanwhile = text_of(&monsters) + "\n# Mine.\n[newt]\nhp = 1\n";
    std::fs::write(&monsters, &meanwhile).unwrap();
    hands.control('s')?;
    assert_eq!(text_of(&floor), before.replace("at = [7, 9]", "at = [8, 9]"));
    assert_eq!(differences(&meanwhile, &text_of(&monsters))[1], ["hp = 77"]);
    assert!(text_of(&monsters).ends_with("# Mine.\n[newt]\nhp = 1\n"));
    Ok(())
}

#[test]
fn walking_stops_at_a_towers_walls() -> Result<()> {
    let mut hands = Hands::open(Some(asset("tower/dawn")))?;
    hands.0.press(Key::W)?;
    hands.tap_cell((6, 11))?;
    hands.0.hold(Key::Down, secs(1))?;
    let walker = hands.0.screen::<Editor>().unwrap().walker.as_ref().unwrap().id;
    let feet = hands.0.context().entity(walker)?.position;
    assert!((feet.y - (12.0 * 16.0 - 4.0)).abs() < 0.5, "{feet}");
    Ok(())
}

#[test]
fn it_speaks_chinese_and_only_a_tower_has_a_towers_tools() -> Result<()> {
    let mut hands = Hands::open(None)?;
    assert_eq!(hands.0.context().check_strings().len(), 0);
    hands.press("中文")?;
    assert!(hands.shows("另存为") && !hands.shows("怪物"));
    hands.0.press(Key::P)?;
    assert_eq!(hands.0.screen::<Editor>().unwrap().bench.borrow().tool, Tool::Brush);
    Ok(())
}

#[test]
fn it_starts_in_the_language_that_was_last_chosen() -> Result<()> {
    let data = tempfile::tempdir().unwrap();
    let start = || Harness::new(app(None).saves(Saves::in_folder(data.path()))).map(Hands);
    start()?.press("中文")?;
    let mut hands = start()?;
    hands.0.ticks(2)?;
    assert!(hands.shows("另存为"));

    let pseudo = app(None).setup(|cx| cx.strings_mut().set_language(Strings::PSEUDO));
    let mut game = Harness::new(pseudo.saves(Saves::in_folder(data.path())))?;
    assert_eq!(game.context().strings().language(), Some(Strings::PSEUDO));

    std::fs::write(data.path().join("settings.toml"), "version = 1\nlanguage = 7").unwrap();
    let mut hands = start()?;
    hands.0.ticks(2)?;
    assert!(hands.shows("Save as"));
    Ok(())
}

#[test]
fn neither_escape_nor_closing_the_window_drops_a_changed_form() -> Result<()> {
    let mut hands = Hands::open(Some(asset("peach")))?;
    hands.press("This floor")?;
    hands.fill_form(&[("name", "Orchard")])?;
    hands.0.press(Key::Escape)?;
    hands.0.press(Key::Escape)?;
    hands.0.send(InputEvent::CloseRequested);
    hands.0.ticks(3)?;
    assert!(!hands.0.has_quit() && hands.shows("Press OK or Cancel"));
    hands.press("Cancel")?;
    hands.0.send(InputEvent::CloseRequested);
    hands.0.ticks(3)?;
    assert!(hands.0.has_quit());
    Ok(())
}

#[test]
fn art_whose_import_was_undone_is_not_painted() -> Result<()> {
    let folder = copy_of("peach");
    let before = text_of(folder.path().join("maps/garden.toml"));
    let mut hands = Hands::open(Some(folder.path().into()))?;
    hands.pick_file("Import a sheet", &folder.path().join("art/skin.png"))?;
    hands.press("OK")?;
    hands.choose("skin:0")?;
    hands.control('z')?;
    hands.tap_cell((1, 1))?;
    hands.control('s')?;
    assert!(hands.shows("Saved"));
    assert_eq!(text_of(folder.path().join("maps/garden.toml")), before);
    Ok(())
}

#[test]
fn a_floor_saved_under_another_name_joins_its_tower_with_its_events() -> Result<()> {
    let folder = copy_of("peach");
    let mut hands = Hands::open(Some(folder.path().into()))?;
    hands.drag(Key::Z, (2.0, 170.0), (40.0, 170.0))?;
    assert!(hands.shows("only at its right and bottom"));
    hands.save_as(&folder.path().join("maps/orchard.toml"))?;
    assert!(text_of(folder.path().join("tower.toml")).contains(r#""summit", "orchard"]"#));
    assert!(text_of(folder.path().join("floors/orchard.toml")).contains("hermit"));
    Ok(())
}
