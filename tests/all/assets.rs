use std::collections::BTreeMap;

use proscenium::prelude::*;

use crate::support::*;

type Table = Handle<BTreeMap<String, String>>;

fn small_png() -> Vec<u8> {
    png(&Pixels::from_fn((4, 2), |_, _| RED).unwrap())
}

#[test]
fn an_asset_is_cached_until_its_last_handle_goes() -> Result<()> {
    let assets = Assets::new().embed("art/hero.png", small_png());
    let first: Image = assets.load("art/hero.png")?;
    assert_eq!(first, assets.load(r".\art\..\art\hero.png")?);
    let region = first.region((0, 0), (1, 1))?;
    drop(first);
    assert_eq!(assets.live_count(), 1);
    drop(region);
    assert_eq!(assets.live_count(), 0);
    Ok(())
}

#[test]
fn space_freed_in_the_atlas_is_reused_without_showing_old_pixels() -> Result<()> {
    let mut game = game(8, 8);
    game.context().add(square(1, WHITE));
    for rgba in [RED, GREEN, BLUE] {
        let id = game.context().add(square(1900, rgba));
        assert_pixel(&game.screenshot()?, (4, 4), rgba);
        game.context().remove(id);
        game.paint();
    }
    Ok(())
}

#[test]
fn jpeg_is_read_whatever_the_file_is_called() -> Result<()> {
    let jpeg = include_bytes!("../pictures/grey.jpg");
    assert_pixel(&Pixels::decode(jpeg)?, (3, 3), [200, 200, 200, 255]);
    assert_eq!(Assets::new().embed("a.PNG", jpeg).load::<Image>("a.PNG")?.size(), vec2(8.0, 8.0));
    Ok(())
}

#[test]
fn data_reads_the_same_however_it_was_saved() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let utf16 = |text: &str| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    let files: [(&str, Vec<u8>); 4] = [
        ("plain.toml", "name = '魔塔'".into()),
        ("第 一.TOML", "\u{feff}\r\n\r\nname = '魔塔'\r\n".into()),
        ("bom.Json", "\u{feff}{\"name\": \"魔塔\"}\r\n".into()),
        ("wide.json", utf16("{\"name\": \"魔塔\"}")),
    ];
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        assert_eq!(Assets::folder(folder.path()).load::<Table>(name)?["name"], "魔塔");
    }
    #[cfg(target_os = "linux")]
    assert_error(
        Assets::folder(folder.path()).load::<Table>("Plain.toml"),
        &["Plain.toml", "`plain.toml`", "letter case"],
    );
    Ok(())
}

#[test]
fn a_bad_file_is_an_error_that_names_the_path_and_the_cause() {
    let assets = Assets::folder(project_file("assets"))
        .embed("cut.png", small_png()[..45].to_vec())
        .embed("words.png", "not a picture")
        .embed("broken.toml", "a = 'b'\nc = ")
        .embed("legacy.toml", b"name = '\xc4\xa7\xcb\xfe'")
        .embed("notes.txt", "")
        .embed("font.ttf", "not a font");
    let missing = format!("assets{}nowhere.png", std::path::MAIN_SEPARATOR);
    let not_found = std::io::Error::from_raw_os_error(2).to_string();
    assert_error(assets.load::<Image>("nowhere.png"), &[&missing, &not_found]);
    assert_error(assets.load::<Image>("tower"), &["tower", "not a file"]);
    assert_error(assets.load::<Image>("cut.png"), &["cut.png"]);
    assert_error(assets.load::<Image>("words.png"), &["words.png", "not a PNG or JPEG"]);
    assert_error(assets.load::<Table>("broken.toml"), &["broken.toml", "line 2"]);
    assert_error(assets.load::<Table>("legacy.toml"), &["legacy.toml", "UTF-8"]);
    assert_error(assets.load::<Table>("notes.txt"), &["notes.txt", ".toml or .json"]);
    assert_error(assets.load::<Font>("font.ttf"), &["font.ttf", "not a TrueType"]);
}

/// Each file in `tests/pictures/decoded` is what 0.1.0 made of the one with its name.
#[test]
fn every_kind_of_png_and_jpeg_is_read_as_it_was_released() -> Result<()> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures");
    let read = |path: std::path::PathBuf| Pixels::decode(&std::fs::read(path).unwrap());
    let files: Vec<_> = folder.join("decoded").read_dir().unwrap().flatten().collect();
    assert_eq!(files.len(), 18);
    for expected in files.iter().map(|file| file.path()) {
        let name = expected.file_stem().unwrap().to_string_lossy().into_owned();
        let (actual, expected) = (read(folder.join(&name))?, read(expected)?);
        // A JPEG's last bit may depend on the processor.
        let slack = u8::from(name.ends_with(".jpg"));
        let mut pairs = actual.bytes().iter().zip(expected.bytes());
        assert_eq!(actual.size(), expected.size(), "{name}");
        assert!(pairs.all(|(a, b)| a.abs_diff(*b) <= slack), "{name}");
    }
    assert_error(Pixels::decode(b"GIF89a"), &["GIF", "convert it"]);
    Ok(())
}

#[test]
fn an_oversized_image_is_refused_from_its_header() {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, 16_385, 1).write_header().unwrap();
    writer.write_image_data(&[0; 16_385]).unwrap();
    drop(writer);
    // With its pixels cut off, only a check made before decoding can give this answer.
    bytes.truncate(45);
    assert_error(
        Assets::new().embed("wide.png", bytes).load::<Image>("wide.png"),
        &["wide.png", "16385x1", "16384"],
    );
}

/// Where a disk ignores letter case the file opens, with the warning that `tests/systems` looks for.
#[cfg(target_os = "linux")]
#[test]
fn a_folder_or_file_in_another_letter_case_is_named() {
    let load = |folder, file| Assets::folder(folder).load::<Image>(file);
    assert_error(load("assets", "Hello/ghost.png"), &["`hello/ghost.png` differs only in letter"]);
    assert_error(load("Assets/hello", "GHOST.png"), &["`assets/hello/ghost.png` differs only in"]);
    let embedded = Assets::new().embed("Карта/a.png", []);
    assert_error(embedded.load::<Image>("карта/a.png"), &["`Карта/a.png`", "letter case"]);
}
