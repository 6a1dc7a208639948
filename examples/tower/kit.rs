//! What every screen needs: the tower, with the pictures, sounds and words that go with it.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use proscenium::map::Art;
use proscenium::prelude::*;
use proscenium::ui::VectorSkin;
use serde::{Deserialize, Serialize};

use crate::data::{ANIMATIONS, SOUNDS, Tower};

pub const INK: Color = Color::hex(0x14101f);
pub const GOLD: Color = Color::hex(0xfbcf4f);
pub const GREEN: Color = Color::hex(0x8ccf5e);
pub const RED: Color = Color::hex(0xff6b5e);
/// Windows are laid out in thirds of the art's pixels.
pub const UI_ZOOM: f32 = 1.0 / 3.0;
pub const LANGUAGES: [(&str, &str); 2] = [("en", "English"), ("zh", "中文")];
/// The cells of `interface/icons.png`.
const ICONS: &str = "hp atk def shield gold exp level poison weaken curse bag shop save load undo redo timeline \
    replay menu help settings stats play pause step slower faster rewind up down close turn";

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub overlay: bool,
    pub instant_move: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { overlay: true, instant_move: false }
    }
}

pub struct Kit {
    pub tower: Tower,
    pub effects: SpriteSheet,
    pub font: Font,
    icons: BTreeMap<&'static str, Image>,
    sounds: BTreeMap<&'static str, Sound>,
    /// Every item's and monster's, so that they stay loaded.
    arts: BTreeMap<String, Art>,
}

impl Kit {
    /// Loads a tower, and makes it the one being played.
    pub fn install(cx: &mut Context, folder: &Path) -> Result<()> {
        let tower = Tower::load(cx.assets(), folder)?;
        let mut effects =
            SpriteSheet::grid(&cx.load("interface/effects.png")?, (32, 32))?.pivot((0.5, 0.5));
        for (row, name) in ANIMATIONS.into_iter().enumerate() {
            effects =
                effects.with_clip(name, Clip::new(row * 6..row * 6 + 6, secs(0.05)).times(1))?;
        }
        let icons = ICONS
            .split_whitespace()
            .zip(cx.load::<Image>("interface/icons.png")?.cells((16, 16))?)
            .collect();
        let sounds =
            SOUNDS.into_iter().map(|name| Ok((name, cx.load(format!("sounds/{name}.ogg"))?)));
        let ids = tower.items.keys().chain(tower.monsters.keys());
        let arts = ids
            .map(|id| Ok((id.clone(), tower.library.art(cx.assets(), id)?)))
            .collect::<Result<_>>()?;
        let font = Font::default().with_fallback(&cx.load("interface/NotoSansSC-subset.otf")?);
        let kit =
            Self { effects, font, icons, sounds: sounds.collect::<Result<_>>()?, arts, tower };
        kit.add_words(cx)?;
        cx.set_theme(kit.theme());
        cx.configure_dialog(|dialog| (dialog.lines, dialog.speed) = (3, 60.0));
        cx.set_state(cx.saves().setting::<Preferences>("tower").ok().flatten().unwrap_or_default());
        cx.set_state(Rc::new(kit));
        Ok(())
    }

    pub fn of(cx: &Context) -> Result<Rc<Self>> {
        cx.state().cloned()
    }

    fn add_words(&self, cx: &mut Context) -> Result<()> {
        let language = cx.strings().language().map(str::to_owned);
        *cx.strings_mut() = <_>::default();
        for (code, _) in LANGUAGES {
            let table = cx.load(format!("interface/{code}.toml"))?;
            cx.strings_mut().add(code, table);
            // A tower that lacks this language shows its first in it.
            self.tower
                .texts
                .iter()
                .take(1)
                .for_each(|(_, table)| _ = cx.strings_mut().add(code, table.clone()));
        }
        self.tower
            .texts
            .iter()
            .for_each(|(code, table)| _ = cx.strings_mut().add(code, table.clone()));
        let items = self.arts.iter().map(|(id, art)| (id.as_str(), art.image()));
        for (name, icon) in self.icons.iter().map(|(name, icon)| (*name, icon.clone())).chain(items)
        {
            cx.markup_mut().add_icon(name, icon.with_sampling(Sampling::Linear));
        }
        cx.markup_mut().add_color("gold", GOLD).add_color("green", GREEN).add_color("red", RED);
        language.map_or(Ok(()), |language| cx.strings_mut().set_language(&language))
    }

    fn theme(&self) -> Theme {
        let mut theme = Theme::default();
        let skin =
            VectorSkin::new(Color::hex(0x2b2442)).gradient_to(Color::hex(0x1c172c)).radius(8.0);
        theme.skin =
            skin.border(3.0, Color::hex(0x8b7f6b)).shadow(12.0, INK.with_alpha(0.6)).into();
        theme.text = theme.text.font(self.font.clone()).size(20.0);
        (theme.raised, theme.muted) = (Color::hex(0x403a5c), Color::hex(0xbcc6da));
        theme
    }

    pub fn art(&self, cx: &Context, id: &str) -> Result<Art> {
        self.arts.get(id).cloned().map_or_else(|| self.tower.library.art(cx.assets(), id), Ok)
    }

    /// The picture of a stat, a button, an item or a monster.
    pub fn icon(&self, name: &str) -> Option<Image> {
        self.arts.get(name).map(Art::image).or_else(|| self.icons.get(name).cloned())
    }

    /// An icon as a widget, scaled to a height.
    pub fn picture(&self, name: &str, height: f32) -> Element {
        let picture = self.icon(name).map(|icon| Picture::new(&icon).scale(height / icon.size().y));
        picture
            .map_or_else(|| Element::row().width(height).height(height), IntoElement::into_element)
    }

    pub fn play(&self, cx: &mut Context, sound: &str) {
        self.sounds.get(sound).into_iter().for_each(|sound| _ = cx.audio().play(sound));
    }

    /// The name of one of this tower's save slots.
    pub fn slot(&self, name: impl std::fmt::Display) -> String {
        let folder = self.tower.folder.file_name().unwrap_or_default().to_string_lossy();
        format!(
            "{}-{name}",
            folder.chars().filter(|it| it.is_alphanumeric()).take(40).collect::<String>()
        )
    }
}

pub fn play_music(cx: &mut Context, name: &str) -> Result<()> {
    let music = cx.load(format!("sounds/{name}.ogg"))?;
    cx.audio().play_music(&music, secs(1.2));
    Ok(())
}
