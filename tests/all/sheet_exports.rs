//! Sheets and pictures as they really come out of tools, and are then renamed, moved or cut short.

use proscenium::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

fn load(names: &[&str], meta: Value) -> Result<SpriteSheet> {
    let frame = |name| json!({ "filename": name, "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } });
    let sheet = json!({ "frames": names.iter().map(frame).collect::<Vec<_>>(), "meta": meta });
    let picture = Pixels::from_fn((1, 1), |_, _| RED)?.to_png()?;
    let assets =
        Assets::new().embed("art/hero.json", sheet.to_string()).embed("art/hero.png", picture);
    assets.load("art/hero.json")
}

/// Each clip as `name: frames`.
fn clips(names: &[&str], tags: &[(&str, usize, usize)]) -> Result<Vec<String>> {
    let tags: Vec<_> = tags
        .iter()
        .map(|(name, from, to)| json!({ "name": name, "from": from, "to": to }))
        .collect();
    let sheet = load(names, json!({ "image": "hero.png", "frameTags": tags }))?;
    Ok(sheet.clips().map(|(name, clip)| format!("{name}: {:?}", clip.frames())).collect())
}

#[test]
fn the_picture_beside_the_json_stands_in_for_one_that_is_not_named_or_not_there() -> Result<()> {
    assert!(load(&["a"], json!({ "image": "hero.png" }))?.warnings().is_empty());
    for meta in [json!({}), json!({ "image": "old.png" }), json!({ "image": "art/hero.png" })] {
        let sheet = load(&["a"], meta)?;
        assert!(sheet.warnings().concat().contains("hero.png` is used"), "{:?}", sheet.warnings());
    }
    Ok(())
}

#[test]
fn tags_count_the_frames_of_their_sprite() -> Result<()> {
    let tags = [("idle", 0, 1), ("run", 2, 4)];
    assert_eq!(clips(&["hero 2.ase", "hero 3.ase", "hero 4.ase"], &tags)?, ["run: [0, 1, 2]"]);
    let without_empty_ones = ["hero 0.ase", "hero 2.ase", "hero 4.ase"];
    assert_eq!(clips(&without_empty_ones, &tags)?, ["idle: [0]", "run: [1, 2]"]);
    let split_by_tags = ["hero #run 0.ase", "hero #run 1.ase", "hero #run 2.ase"];
    assert_eq!(clips(&split_by_tags, &tags)?, ["run: [0, 1, 2]"]);
    Ok(())
}

#[test]
fn each_sprite_of_a_sheet_has_its_own_tags() -> Result<()> {
    let with_a_coin = ["coin.ase", "slime 0.ase", "slime 1.ase"];
    assert_eq!(clips(&with_a_coin, &[("slime_walk", 0, 1)])?, ["slime_walk: [1, 2]"]);
    let split = ["hero #walk 0.ase", "slime #walk 0.ase"];
    assert_eq!(clips(&split, &[("walk", 0, 0); 2])?, ["walk: [0]", "slime_walk: [1]"]);

    let names = ["hero 0.ase", "hero 1.ase", "slime 0.ase", "slime 1.ase"];
    let unsure =
        json!({ "image": "hero.png", "frameTags": [{ "name": "walk", "from": 0, "to": 1 }] });
    assert!(load(&names, unsure)?.warnings().concat().contains("whose each tag is"));
    assert_eq!(clips(&names, &[("slime_walk", 0, 1)])?, ["slime_walk: [2, 3]"]);
    assert_eq!(
        clips(&names, &[("stand", 0, 0), ("walk", 1, 1), ("walk", 0, 1)])?,
        ["stand: [0]", "walk: [1]", "slime_walk: [2, 3]"]
    );
    Ok(())
}

#[test]
fn names_that_say_nothing_of_the_sprite_leave_tags_counting_the_sheet() -> Result<()> {
    let namings = [
        ["a", "b", "c", "d"],
        ["hero 1", "hero 2", "hero 3", "hero 4"],
        ["idle_0", "idle_1", "run_0", "run_1"],
        ["hero (idle) 0", "hero (idle) 1", "hero (run) 2", "hero (run) 3"],
        ["hero 0", "hero 1", "hero 0", "hero 1"],
        ["hero #idle 0", "hero #run 1", "hero #run 2", "hero #run 3"],
        ["f10", "f20", "f30", "f40"],
    ];
    for names in namings {
        assert_eq!(
            clips(&names, &[("idle", 0, 1), ("run", 2, 3)])?,
            ["idle: [0, 1]", "run: [2, 3]"]
        );
    }
    Ok(())
}

#[test]
fn a_jpeg_cut_anywhere_is_refused_but_one_with_more_after_its_end_loads() -> Result<()> {
    let jpeg = include_bytes!("../pictures/noise.jpg").to_vec();
    for length in (700..jpeg.len() - 20).step_by(97) {
        assert_error(Pixels::decode(&jpeg[..length]), &["cut short"]);
    }
    assert!(Pixels::decode(&[&jpeg[..], b"a camera's notes"].concat())? == Pixels::decode(&jpeg)?);
    Ok(())
}

#[test]
fn a_picture_of_another_format_is_named() {
    assert_error(Pixels::decode(b"GIF89a\x01\0\x01\0"), &["GIF", "PNG"]);
    assert_error(Pixels::decode(b"BM\x3a\0\0\0\0\0\0\0"), &["BMP", "PNG"]);
}
