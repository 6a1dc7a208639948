//! A tower, with its routes, saves and a recording, as version 1 stored them. The files must never
//! change, and the figures here are the ones that version 1 printed for them.

use std::path::{Path, PathBuf};

use proscenium::prelude::*;
use serde_json::json;

use super::Table;
use super::authoring::starter;
use crate::console::verify;
use crate::data::{Stat, Tower};
use crate::rules::{Ailment, Pending};

const HASH_WHEN_SAVED: &str = "b4f5c7ecfaae848d";
const HASH_WHEN_WON: &str = "c2a9d66cd5413fa3";

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1/tower")
}

fn tower() -> Result<Tower> {
    Tower::load(&Assets::new(), &folder())
}

/// Opening a save may leave a lock beside it, so the tests open copies.
fn copy_of_saves() -> tempfile::TempDir {
    let copy = tempfile::tempdir().unwrap();
    for name in ["tower-1.save", "tower-continue.save"] {
        std::fs::copy(folder().join("saves").join(name), copy.path().join(name)).unwrap();
    }
    copy
}

fn resume(slot: &str) -> Result<Table> {
    let copy = copy_of_saves();
    let history = Saves::in_folder(copy.path()).load(slot)?;
    Ok(Table { tower: tower()?, history, pending: Pending::default() })
}

fn hash(table: &Table) -> Result<String> {
    Ok(format!("{:016x}", table.history.state_hash()?))
}

#[test]
fn the_tower_keeps_what_no_route_shows() -> Result<()> {
    let tower = tower()?;
    assert!(tower.rules.negative_damage);
    assert!(tower.rules.fatal_steps);
    assert_eq!(tower.rules.weaken, 5);
    assert_eq!(tower.rules.weaken_percent, Some(10));
    assert_eq!(tower.rules.difficulties[1].gives["hp"], -200);
    assert!(tower.floor("f2")?.settings.dark);
    assert_eq!(tower.floor("f2")?.settings.music.as_deref(), Some("frost"));
    assert!(!tower.floor("f3")?.settings.teleport);

    assert_eq!(tower.blocks["torch"].light, 3.0);
    assert_eq!(tower.blocks["embers"].unless.as_deref(), Some("amulet"));
    assert_eq!(tower.blocks["embers"].freezes.as_deref(), Some("cellar_floor"));
    assert_eq!(tower.items["lantern"].light, 2.0);
    assert!(tower.items["ice_pick"].permanent);
    assert_eq!(tower.items["holy_water"].cures.len(), 3);
    assert_eq!(tower.shops["cellar_altar"].offers[1].stock, Some(1));
    assert!(tower.monsters["dragon"].boss);

    let skills = &tower.monsters["mirror_mask"].skills.0;
    assert_eq!(skills.len(), 25);
    let zone = skills.iter().find(|skill| skill.kind == "zone").unwrap();
    assert_eq!(json!(zone.parameters), json!({ "amount": 9, "range": 2, "square": true }));

    let titles = tower.texts.iter().map(|(code, table)| (code.as_str(), table.get("title")));
    assert_eq!(titles.collect::<Vec<_>>(), [("en", Some("Little Tower")), ("zh", Some("小塔"))]);
    Ok(())
}

#[test]
fn the_best_route_wins_with_the_same_figures() -> Result<()> {
    let expected = json!({
        "won": true, "floor": "f3", "floors_visited": 3, "steps": 26, "level": 2,
        "hp": 351, "atk": 30, "def": 11, "shield": 2, "gold": 81, "exp": 27,
        "state_hash": HASH_WHEN_WON,
    });
    assert_eq!(verify(&folder(), None)?, expected);
    Ok(())
}

#[test]
fn the_exported_route_ends_where_the_game_was_saved() -> Result<()> {
    let expected = json!({
        "won": false, "floor": "f2", "floors_visited": 2, "steps": 11, "level": 2,
        "hp": 553, "atk": 25, "def": 11, "shield": 2, "gold": 34, "exp": 5,
        "state_hash": HASH_WHEN_SAVED,
    });
    let route = folder().join("routes/tower-f2-19.route");
    assert_eq!(verify(&folder(), Some(route.as_path()))?, expected);
    Ok(())
}

#[test]
fn a_slot_keeps_its_description() -> Result<()> {
    let copy = copy_of_saves();
    let info = Saves::in_folder(copy.path()).info("tower-1")?;
    assert_eq!(info.title(), "At the altar");
    assert_eq!(info.get("floor"), Some("f2"));
    assert_eq!(info.get("hp"), Some("553"));
    assert_eq!(info.thumbnail().unwrap().size(), uvec2(156, 156));
    Ok(())
}

#[test]
fn a_save_keeps_its_hero_and_can_be_undone() -> Result<()> {
    let mut table = resume("tower-1")?;
    let hero = table.hero();
    assert_eq!(hero.floor, "f2");
    assert_eq!(hero.at, ivec2(4, 3));
    assert_eq!(hero.difficulty, "normal");
    assert_eq!(Stat::ALL.map(|stat| hero.base(stat)), [553, 15, 11, 2, 34, 5]);
    let bag: Vec<_> = hero.bag.keys().map(String::as_str).collect();
    assert_eq!(bag, ["antidote", "iron_sword", "manual", "pickaxe", "power_ring", "teleporter"]);
    assert_eq!(hero.worn["sword"], "iron_sword");
    assert!(hero.ailments.contains(&Ailment::Poison));
    assert_eq!(hero.shops["cellar_altar"][&1], 1);
    assert_eq!(hero.kills, 2);

    // The last thing that he did was to buy the pickaxe.
    table.history.back()?;
    assert_eq!(table.hero().count("pickaxe"), 0);
    assert_eq!(table.hero().base(Stat::Gold), 38);
    Ok(())
}

/// The slot was written whole. The save for Continue was appended to as the game went on.
#[test]
fn both_saves_play_on_to_the_win() -> Result<()> {
    let best = crate::Route::read(&folder().join("routes/best.route"))?;
    let exported = crate::Route::read(&folder().join("routes/tower-f2-19.route"))?;
    for slot in ["tower-1", "tower-continue"] {
        let mut table = resume(slot)?;
        assert_eq!(hash(&table)?, HASH_WHEN_SAVED, "{slot}");
        assert_eq!(table.game().state()?.route()?.to_string(), exported.to_string());

        table.game().follow(&best.commands[exported.commands.len()..])?;
        assert_eq!(table.hero().end, Some((true, "ending.won".to_owned())));
        assert_eq!(hash(&table)?, HASH_WHEN_WON, "{slot}");
    }
    Ok(())
}

#[test]
fn the_recording_of_keys_and_clicks_plays_to_its_end() -> Result<()> {
    let expected = json!({
        "won": false, "floor": "f2", "floors_visited": 2, "steps": 12, "level": 1,
        "hp": 576, "atk": 20, "def": 10, "shield": 2, "gold": 28, "exp": 2,
        "state_hash": "27fe754b9368a961",
    });
    let recording = folder().join("routes/run.replay");
    assert_eq!(verify(&folder(), Some(recording.as_path()))?, expected);
    Ok(())
}

/// The hero's health and row after a step from row 5 towards lava that lies on the layer `things`.
fn step_onto_lava(version: u32, damage: i64) -> Result<(i64, i32)> {
    let draft = starter()?;
    draft.replace("tower.toml", "version = 2", &format!("version = {version}"));
    draft.edit("blocks.toml", |text| {
        let mut blocks: toml::Table = text.parse().unwrap();
        blocks["lava"] = toml::Value::Table(format!("damage = {damage}").parse().unwrap());
        blocks.to_string()
    });
    draft.replace("maps/gate.toml", r#"ky = "yellow_key""#, r#"ky = "lava""#);
    let mut table = Table::new(draft.load()?);
    table.game().act(&"step up".parse()?)?;
    let hero = table.hero();
    Ok((hero.base(Stat::Hp), hero.at.y))
}

#[test]
fn a_block_among_the_things_hurts_only_from_version_2_on() -> Result<()> {
    assert_eq!(step_onto_lava(1, 50)?, (400, 4));
    assert_eq!(step_onto_lava(1, 5000)?, (400, 4));
    assert_eq!(step_onto_lava(2, 50)?, (350, 4));
    assert_eq!(step_onto_lava(2, 5000)?, (400, 5), "a fatal step is refused");
    Ok(())
}

#[test]
fn an_item_called_hpmax_stays_an_item() -> Result<()> {
    let draft = starter()?;
    draft.replace("tower.toml", "hp = 400,", "hp = 400, hpmax = 1,");
    assert_eq!(Table::new(draft.load()?).hero().hp_cap, Some(1));

    draft.replace("items.toml", "[amulet]", "[hpmax]\nname = 'Heart'\n[amulet]");
    draft.edit("library.toml", |text| {
        let mut library: toml::Table = text.parse().unwrap();
        let pictures = library["pictures"].as_table_mut().unwrap();
        pictures.insert("hpmax".into(), pictures["amulet"].clone());
        library.to_string()
    });
    let hero = Table::new(draft.load()?).hero();
    assert_eq!((hero.hp_cap, hero.base(Stat::Hp), hero.count("hpmax")), (None, 400, 1));
    Ok(())
}
