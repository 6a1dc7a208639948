//! Aseprite's own files, written here chunk by chunk.

use std::io::Write;

use proscenium::prelude::*;
use proscenium::ui::NineSlice;

use crate::support::*;

const CLEAR: [u8; 4] = [0; 4];

fn words(words: &[i16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as i16]), text.into()].concat()
}

fn block(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), &body].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// `kind` is 0 for pictures, 1 for a group and 2 for tiles.
fn layer(name: &str, [is_visible, kind, depth, blend]: [i16; 4]) -> Vec<u8> {
    block(
        0x2004,
        &[words(&[is_visible, kind, depth, 0, 0, blend, 255, 0]), string(name), vec![0; 4]],
    )
}

fn cel(layer: i16, x: i16, kind: i16, z: i16, rest: Vec<u8>) -> Vec<u8> {
    block(0x2005, &[words(&[layer, x, 0]), vec![255], words(&[kind, z]), vec![0; 5], rest])
}

/// Two pixels wide, and three tall.
fn patch(layer: i16, x: i16, z: i16, color: [u8; 4]) -> Vec<u8> {
    cel(layer, x, 2, z, [words(&[2, 3]), packed(&color.repeat(6))].concat())
}

/// Four pixels wide, and three tall.
fn file(depth: i16, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut bytes = words(&[0, 0, 0xa5e0_u16 as i16, frames.len() as i16, 4, 3, depth, 1]);
    bytes.resize(128, 0);
    for (number, chunks) in (1..).zip(frames) {
        bytes.extend(block(
            0xf1fa,
            &[words(&[chunks.len() as i16, number * 50, 0, 0, 0]), chunks.concat()],
        ));
    }
    bytes
}

fn hero(hair: [u8; 4]) -> Vec<u8> {
    let tag = [words(&[1, 0, 0, 0, 0, 0, 1]), vec![1], words(&[2, 0, 0, 0, 0, 0]), string("nod")];
    let slice = [
        words(&[1, 0, 1, 0, 0, 0]),
        string("frame"),
        words(&[0, 0, 1, 0, 0, 0, 3, 0, 3, 0, 1, 0, 1, 0, 1, 0, 1, 0]),
    ];
    let first = vec![
        layer("Body", [1, 0, 0, 0]),
        layer("Head", [1, 1, 0, 0]),
        layer("头发", [1, 0, 1, 0]),
        layer("Hat", [0, 0, 1, 0]),
        block(0x2018, &tag),
        block(0x2022, &slice),
        patch(0, 0, 0, RED),
        patch(2, 1, 0, hair),
        patch(3, 2, 0, BLUE),
    ];
    file(32, &[first, vec![patch(0, 0, 2, RED), cel(2, 1, 1, 0, words(&[0]))]])
}

fn tiles() -> Vec<u8> {
    let palette = [
        words(&[3, 0, 0, 0, 2, 0, 0, 0, 0, 0]),
        [BLUE, RED, GREEN].map(|it| [&[0, 0][..], &it].concat()).concat(),
    ];
    let set = [
        words(&[0, 0, 2, 0, 2, 0, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0]),
        string(""),
        vec![0; 4],
        packed(&[0, 0, 1, 2]),
    ];
    let bits = [0x1fff_ffff_u32, 1 << 31, 1 << 30, 1 << 29].map(u32::to_le_bytes).concat();
    let cells = [
        words(&[2, 1, 32]),
        bits,
        vec![0; 10],
        packed(&[1, 1 | 1 << 31].map(u32::to_le_bytes).concat()),
    ];
    file(
        8,
        &[vec![
            block(0x2019, &palette),
            block(0x2023, &set),
            layer("Map", [1, 2, 0, 0]),
            cel(0, 0, 3, 0, cells.concat()),
        ]],
    )
}

fn top_row(image: &Image) -> Vec<[u8; 4]> {
    let pixels = image.to_pixels().unwrap();
    (0..pixels.size().x).map(|x| pixels.get(x, 0).unwrap()).collect()
}

#[test]
fn frames_follow_layers_links_and_z_and_tags_and_slices_come_along() -> Result<()> {
    let sheet: SpriteSheet =
        Assets::new().embed("a #1/hero.ASE", hero(GREEN)).load("a #1/hero.ASE")?;
    assert_eq!(top_row(sheet.frame(0)?.image()), [RED, GREEN, GREEN, CLEAR]);
    assert_eq!(top_row(sheet.frame(1)?.image()), [RED, RED, GREEN, CLEAR]);
    assert_eq!(sheet.clip("nod"), Some(&Clip::timed([(1, secs(0.1)), (0, secs(0.05))]).times(2)));
    let slice = sheet.slice("frame", 1)?;
    assert_eq!(top_row(&slice.image), [RED, GREEN, CLEAR]);
    assert_eq!(slice.center, Some(Rect::new(1.0, 1.0, 1.0, 1.0)));
    assert!(NineSlice::from_slice(&slice).is_ok() && sheet.warnings().is_empty());
    assert_error(sheet.slice("fram", 0), &["did you mean `frame`"]);
    Ok(())
}

#[test]
fn a_layer_or_a_group_loads_alone_even_if_it_is_hidden() -> Result<()> {
    let assets = Assets::new().embed("hero.aseprite", hero(GREEN));
    let row =
        |part: &str| assets.load(format!("hero.aseprite#{part}")).map(|image| top_row(&image));
    assert_eq!(row("body")?, [RED, RED, CLEAR, CLEAR]);
    assert_eq!(row("Head")?, [CLEAR, GREEN, GREEN, CLEAR]);
    assert_eq!(row("Head/Hat")?, [CLEAR, CLEAR, BLUE, BLUE]);
    assert_eq!(row("头发*")?, [CLEAR, GREEN, GREEN, CLEAR].repeat(2));
    assert_error(
        assets.load::<SpriteSheet>("hero.aseprite#Haet"),
        &["hero.aseprite: there is no layer `Haet`"],
    );
    Ok(())
}

#[test]
fn indexed_tiles_flip_and_gray_layers_blend() -> Result<()> {
    let load =
        |bytes| Assets::new().embed("a.ase", bytes).load("a.ase").map(|image| top_row(&image));
    assert_eq!(load(tiles())?, [RED, GREEN, GREEN, RED]);
    let gray =
        |layer, x, value| cel(layer, x, 0, 0, [words(&[2, 1]), [value, 255].repeat(2)].concat());
    for (blend, both) in [(0, 100), (1, 78), (2, 222), (10, 100), (16, 255), (17, 100)] {
        let chunks = vec![
            layer("a", [1, 0, 0, 0]),
            layer("b", [1, 0, 0, blend]),
            gray(0, 0, 200),
            gray(1, 1, 100),
        ];
        let values: Vec<u8> = load(file(16, &[chunks]))?.iter().map(|pixel| pixel[0]).collect();
        assert_eq!(values, [200, both, 100, 0], "mode {blend}");
    }
    Ok(())
}

#[cfg(feature = "tools")]
#[test]
fn saving_the_file_changes_what_is_shown() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hero.ase"), hero(GREEN)).unwrap();
    let mut game = Harness::new(app(20, 20).assets(Assets::folder(folder.path())).live_tools())?;
    let sheet: SpriteSheet = game.context().load("hero.ase#Head")?;
    game.context().add(Entity::sprite(sheet.frame(1)?));
    game.context().add(Entity::new(AnimatedSprite::new(sheet)).at((10.0, 0.0)));
    assert_pixel(&game.screenshot()?, (1, 1), GREEN);
    std::fs::write(folder.path().join("hero.ase"), [hero(WHITE), vec![0; 9]].concat()).unwrap();
    game.run_for(secs(0.6))?;
    let picture = game.screenshot()?;
    assert_eq!([1, 11].map(|x| picture.get(x, 1).unwrap()), [WHITE; 2]);
    Ok(())
}

#[test]
fn a_vast_file_is_refused_and_a_damaged_one_never_panics() {
    let load = |bytes| Assets::new().embed("a.ase", bytes).load::<SpriteSheet>("a.ase");
    let mut vast = hero(GREEN);
    vast[8..12].copy_from_slice(&words(&[16_000, 16_000]));
    assert_error(load(vast), &["past the limit"]);
    assert_error(
        load(png(&Pixels::from_fn((1, 1), |_, _| RED).unwrap())),
        &["not an Aseprite file"],
    );

    let others = ["layers_and_tags", "slice_advanced", "indexed"]
        .map(|it| reference(&format!("aseprite/{it}.aseprite")));
    let mut random = fastrand::Rng::with_seed(20);
    for bytes in [hero(GREEN), tiles()].into_iter().chain(others.into_iter().flatten()) {
        // The picture's own size is left alone, since a large one is only slow.
        let damaged = |_| [&bytes[..12], &mutated(&bytes[12..], &mut random)].concat();
        let loaded = (0..300)
            .map(damaged)
            .filter_map(|bytes| load(bytes).ok())
            .inspect(|it| _ = it.slice("frame", 0));
        assert!((1..300).contains(&loaded.count()));
    }
}
