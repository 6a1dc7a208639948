//! A small project in mota-js's format.

use std::path::Path;

use proscenium::history::write_atomically;
use proscenium::prelude::*;

use crate::common::assets_path;
use crate::console::trace::Trace;
use crate::data::Tower;
use crate::import::import;

const FILES: [(&str, &str); 7] = [
    (
        "data.js",
        r#"var data = { "main": { "floorIds": ["MT0"],
        "splitImages": [{ "name": "hero.png", "width": 128, "height": 48, "prefix": "big_" }] }, "values": { "redGem": 3 }, "flags": {},
        "firstData": { "title": "小塔", "name": "small", "floorId": "MT0",
            "hero": { "hp": 100, "atk": 10, "def": 10, "loc": { "x": 0, "y": 0 } } } }"#,
    ),
    (
        "items.js",
        r#"var items = { "redGem": { "cls": "items", "name": "红宝石",
        "itemEffect": "core.status.hero.atk += core.values.redGem * core.status.thisMap.ratio" } }"#,
    ),
    (
        "enemys.js",
        r#"var enemys = { "bat": { "name": "蝙蝠", "hp": 30, "atk": 15, "def": 1, "money": 4, "special": 1,
        "bigImage": "big_2.png" } }"#,
    ),
    (
        "maps.js",
        r#"var maps = { "27": { "cls": "items", "id": "redGem" }, "205": { "cls": "enemys", "id": "bat" } }"#,
    ),
    (
        "icons.js",
        r#"var icons = { "terrains": { "ground": 0 }, "items": { "redGem": 2 }, "enemys": { "bat": 0 } }"#,
    ),
    ("events.js", r#"var events = { "commonEvent": {} }"#),
    (
        "floors/MT0.js",
        r#"main.floors.MT0 = { "floorId": "MT0", "title": "一层", "ratio": 2, "width": 4, "height": 1,
        "defaultGround": "ground", "map": [[0, 27, 205, 0]],
        "afterBattle": { "2,0": [{ "type": "setValue", "name": "status:def", "operator": "+=", "value": "5" }] },
        "events": { "3,0": [{ "type": "function", "function": "function () { core.drawFireworks(); }" }] } }"#,
    ),
];
const PICTURES: [(&str, &str); 4] = [
    ("materials/terrains.png", "ground.png"),
    ("materials/items.png", "items.png"),
    ("materials/enemys.png", "monsters.png"),
    ("images/hero.png", "hero.png"),
];

fn write_project(folder: &Path) -> Result<()> {
    for (name, text) in FILES {
        // As Notepad saves it.
        write_atomically(folder.join(name), format!("\u{feff}{}", text.replace('\n', "\r\n")))?;
    }
    for (name, ours) in PICTURES {
        write_atomically(
            folder.join(name),
            std::fs::read(assets_path("peach/art").join(ours)).unwrap(),
        )?;
    }
    Ok(())
}

#[test]
fn a_project_plays_by_its_figures_and_its_script_is_reported() -> Result<()> {
    let folder = tempfile::Builder::new().prefix("魔塔 ").tempdir().unwrap();
    let out = folder.path().join("out");
    write_project(&folder.path().join("project"))?;
    import(folder.path(), &out)?;

    let tower = Tower::load(&Assets::new(), &out)?;
    let bat = tower.library.art(&Assets::new(), "bat")?;
    assert_eq!(bat.size(), vec2(32.0, 48.0));
    let mut trace = Trace::start(&tower, "")?;
    assert_eq!(trace.follow("step right")?["atk"], 16);
    // Two strikes kill it. It strikes first, and answers one.
    let after = trace.follow("step right")?;
    assert_eq!([&after["hp"], &after["gold"], &after["def"]], [90, 4, 15]);

    let report = std::fs::read_to_string(out.join("report.md")).unwrap();
    for words in ["MT0", "drawFireworks", "functions.js"] {
        assert!(report.contains(words), "{words} is not in {report}");
    }
    assert!(import(folder.path(), &out).unwrap_err().to_string().contains("not empty"));
    Ok(())
}
