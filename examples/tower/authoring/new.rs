//! A tower of two floors to start from, with the art, monsters and items of ours.

use std::path::Path;

use proscenium::history::write_atomically;
use proscenium::prelude::*;

use crate::data::Tower;

/// What is copied as it is, besides the pictures.
const TABLES: [&str; 2] = ["library.toml", "blocks.toml"];
const FILES: [(&str, &str); 9] = [
    ("tower.toml", include_str!("starter/tower.toml")),
    ("items.toml", include_str!("starter/items.toml")),
    ("monsters.toml", include_str!("starter/monsters.toml")),
    ("shops.toml", include_str!("starter/shops.toml")),
    ("floors/gate.toml", include_str!("starter/floors/gate.toml")),
    ("floors/top.toml", include_str!("starter/floors/top.toml")),
    ("maps/gate.toml", include_str!("starter/maps/gate.toml")),
    ("maps/top.toml", include_str!("starter/maps/top.toml")),
    ("routes/best.route", include_str!("starter/routes/best.route")),
];

pub fn new(folder: &Path) -> Result<()> {
    super::expect_empty(folder)?;
    let (assets, dawn) = (crate::assets(), Path::new(crate::DAWN));
    let read = |name: &str| assets.read(dawn.join(name), |file| Ok(file.bytes().to_vec()));
    let library = String::from_utf8(read(TABLES[0])?).map_err(Error::other)?;
    let mut pictures: Vec<_> = library.split('"').filter(|it| it.starts_with("art/")).collect();
    pictures.sort_unstable();
    pictures.dedup();
    for name in TABLES.into_iter().chain(pictures) {
        write_atomically(folder.join(name), read(name)?)?;
    }
    // Two towers with one id would share their saves.
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let name: String = name.chars().filter(|it| it.is_alphanumeric()).take(24).collect();
    let seconds = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    for (file, text) in FILES {
        write_atomically(
            folder.join(file),
            text.replace("THE_ID", &format!("{name}_{seconds:x}")),
        )?;
    }
    Tower::load(&Assets::new(), folder).map(drop)
}
