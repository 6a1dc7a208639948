//! The tower's pictures and colours.

use proscenium::prelude::*;

use crate::data::Stat;

pub const CELL: u32 = 16;
/// Windows are laid out in thirds of a pixel of the art.
pub const UI_ZOOM: f32 = 1.0 / 3.0;

pub const INK: Color = Color::hex(0x14101f);
pub const GREEN: Color = Color::hex(0x8ccf5e);
pub const GOLD: Color = Color::hex(0xfbcf4f);
pub const ORANGE: Color = Color::hex(0xff9470);
pub const RED: Color = Color::hex(0xe2524b);

/// Each stat's name as an icon in text, and its column in `items.png`.
pub const STAT_ICONS: [(Stat, &str, usize); 7] = [
    (Stat::Health, "health", 10),
    (Stat::Attack, "attack", 7),
    (Stat::Defence, "defence", 8),
    (Stat::Gold, "gold", 9),
    (Stat::YellowKey, "yellow_key", 0),
    (Stat::BlueKey, "blue_key", 1),
    (Stat::RedKey, "red_key", 2),
];

/// The control code that shows a stat's icon.
pub fn icon_code(stat: Stat) -> String {
    STAT_ICONS
        .iter()
        .filter(|icon| icon.0 == stat)
        .map(|(_, name, _)| format!(r"\i[{name}]"))
        .collect()
}

#[derive(Clone)]
pub struct Art {
    pub tiles: Vec<Tile>,
    pub items: SpriteSheet,
    pub hero: SpriteSheet,
    pub monsters: SpriteSheet,
    pub people: SpriteSheet,
    pub doors: SpriteSheet,
    pub torch: SpriteSheet,
    pub slash: SpriteSheet,
}

impl Art {
    pub fn load(cx: &mut Context) -> Result<Self> {
        let image = |name: &str| cx.load::<Image>(format!("art/{name}.png"));
        let mut hero = SpriteSheet::grid(&image("hero")?, (CELL, CELL))?;
        for (first, way) in (0..).step_by(4).zip(["down", "left", "right", "up"]) {
            hero =
                hero.with_clip(&format!("stand_{way}"), Clip::new([first], secs(1)))?.with_clip(
                    &format!("walk_{way}"),
                    Clip::new([1, 2, 3, 0].map(|n| first + n), secs(0.09)),
                )?;
        }
        let items = image("items")?;
        let art = Self {
            tiles: image("tiles")?.cells((CELL, CELL))?.into_iter().map(Tile::from).collect(),
            items: SpriteSheet::grid(&items, (CELL, CELL))?,
            hero,
            monsters: rows(&image("monsters")?, |frames| Clip::new(frames, secs(0.4)))?,
            people: rows(&image("people")?, |frames| Clip::new(frames, secs(0.5)))?,
            doors: rows(&image("doors")?, |frames| Clip::new(frames, secs(0.05)).times(1))?,
            torch: rows(&image("torch")?, |frames| Clip::new(frames, secs(0.14)))?,
            slash: rows(&image("slash")?, |frames| Clip::new(frames, secs(0.05)).times(1))?,
        };
        for (_, name, column) in STAT_ICONS {
            cx.markup_mut().add_icon(name, art.items.frame(column)?.image().clone());
        }
        cx.markup_mut().add_color("gold", GOLD);
        Ok(art)
    }
}

/// A sheet with one clip for each row, named by the row's number.
fn rows(image: &Image, clip: fn(std::ops::Range<usize>) -> Clip) -> Result<SpriteSheet> {
    let [columns, rows] = (image.size() / CELL as f32).to_array().map(|count| count as usize);
    (0..rows).try_fold(SpriteSheet::grid(image, (CELL, CELL))?, |sheet, row| {
        sheet.with_clip(&row.to_string(), clip(row * columns..(row + 1) * columns))
    })
}
