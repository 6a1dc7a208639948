//! What was stored comes back equal, or storing it fails.

use std::collections::{BTreeMap, HashMap, HashSet};

use proscenium::prelude::*;
use serde::{Deserialize, Serialize};

use crate::support::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Value {
    Nothing,
    Number(i128),
    Color(Color),
    Maybe(Option<Option<u8>>),
    List(Vec<Value>),
    Table { entries: HashMap<(u8, bool), Value> },
    Set(HashSet<String>),
    Link(Box<Value>),
}

fn any_value(dice: &mut fastrand::Rng, depth: u8) -> Value {
    let count = dice.usize(..4);
    match dice.u8(..if depth == 0 { 5 } else { 8 }) {
        0 => Value::Nothing,
        1 => Value::Number(dice.i128(..)),
        2 => Value::Color(
            Color::rgb(dice.f32(), dice.f32() * 3.0, -dice.f32()).with_alpha(dice.f32()),
        ),
        3 => Value::Maybe([None, Some(Some(1)), Some(Some(2)), Some(None)][count]),
        4 => Value::Set((0..count * 3).map(|_| dice.u8(..).to_string()).collect()),
        5 => Value::List((0..count).map(|_| any_value(dice, depth - 1)).collect()),
        6 => {
            let entry = |_| ((dice.u8(..), dice.bool()), any_value(dice, depth - 1));
            Value::Table { entries: (0..count * 2).map(entry).collect() }
        }
        _ => (0..dice.u8(..200)).fold(Value::Nothing, |inner, _| Value::Link(Box::new(inner))),
    }
}

#[test]
fn any_section_comes_back_equal_with_the_same_hash_or_is_refused() -> Result<()> {
    let mut refusals = 0;
    for seed in 0..300 {
        // Made twice, its tables have two orders.
        let [value, twin] = [(); 2].map(|()| any_value(&mut fastrand::Rng::with_seed(seed), 3));
        let (mut history, saves) = (History::new(0), Saves::in_memory());
        history.insert("it", value.clone());
        if let Err(error) = saves.save("1", &history, &SaveInfo::new("")) {
            assert!(error.to_string().contains("in the section `it`"), "{error}");
            history.state_hash()?;
            refusals += 1;
            continue;
        }
        let mut loaded = saves.load("1")?;
        assert_eq!(loaded.get::<Value>("it")?, &value);
        loaded.insert("it", twin);
        assert_eq!(loaded.state_hash()?, history.state_hash()?, "seed {seed}");
    }
    assert!((10..150).contains(&refusals), "{refusals}");
    Ok(())
}

#[test]
fn a_colour_that_is_exact_in_bytes_is_stored_as_its_hex_digits() -> Result<()> {
    for byte in 0..=255_u8 {
        let text = format!("#{byte:02x}80{byte:02x}{byte:02x}");
        assert_eq!(serde_json::to_value(text.parse::<Color>()?).unwrap(), text);
    }
    assert_eq!(serde_json::to_value(Color::hex(0x336699)).unwrap(), "#336699ff");
    assert_eq!(
        serde_json::to_value(Color::WHITE.with_alpha(0.5)).unwrap(),
        "color(srgb 1 1 1 / 0.5)"
    );
    Ok(())
}

#[test]
fn a_setting_too_deep_to_read_is_refused_and_the_others_stay() -> Result<()> {
    let saves = Saves::in_memory();
    saves.set_setting("volume", 3)?;
    let nest = |inner, _| toml::Value::Array(vec![inner]);
    assert_error(
        saves.set_setting("deep", (0..200).fold(1.into(), nest)),
        &["`deep`", "too deeply"],
    );
    saves.set_setting("table", BTreeMap::from([("a", 1)]))?;
    assert_eq!(saves.setting::<u8>("volume")?, Some(3));
    Ok(())
}

#[test]
fn a_slot_can_be_named_in_any_writing_system() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::in_folder(folder.path());
    for name in ["हिन्दी", "ไทยน้ำ", "می\u{200c}خواهم", "தமிழ்", "ジョン・スミス", "e\u{301}te\u{301}"]
    {
        saves.save(name, &History::new(0), &SaveInfo::new(""))?;
        saves.load(name)?;
    }
    assert_error(saves.save("a\u{202e}b", &History::new(0), &SaveInfo::new("")), &["cannot name"]);
    Ok(())
}

#[test]
fn one_image_in_every_cell_is_one_tile() -> Result<()> {
    let mut layer = proscenium::map::TileLayer::new(Grid::orthogonal((4.0, 4.0)), (256, 256))?;
    let sheet = solid((8, 4), GREEN);
    for cell in layer.area().cells() {
        layer.set(cell, sheet.region((cell.x as u32 % 2 * 4, 0), (4, 4))?)?;
    }
    assert_eq!(layer.get((0, 0)), layer.get((254, 255)));
    assert_ne!(layer.get((0, 0)), layer.get((255, 255)));
    Ok(())
}
