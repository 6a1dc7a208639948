//! What every screen needs: the tower, with the pictures, sounds and words that go with it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use proscenium::map::Art;
use proscenium::prelude::*;
use proscenium::ui::{NineSlice, VectorSkin};
use serde::{Deserialize, Serialize};

use crate::data::{ANIMATIONS, Gift, HP_CAP, SOUNDS, Tower};
use crate::trial::Trial;
use crate::view::Layout;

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
    sounds: BTreeMap<String, Sound>,
    /// Every item's and monster's, so that they stay loaded.
    arts: BTreeMap<String, Art>,
    is_trial: bool,
}

impl Kit {
    /// Loads a tower, and makes it the one being played.
    pub fn install(cx: &mut Context, folder: &Path) -> Result<()> {
        let mut tower = Tower::load(cx.assets(), folder)?;
        let trial = cx.state::<Trial>().ok();
        if let Some(trial) = trial {
            trial.apply(&mut tower)?;
        }
        let is_trial = trial.is_some();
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
        let names = SOUNDS.into_iter().chain(tower.rules.sounds.keys().map(String::as_str));
        let is_music = |name: &&str| {
            *name == "title"
                || tower.floors.iter().any(|it| it.settings.music.as_deref() == Some(name))
        };
        let sounds = names
            .filter(|name| !is_music(name))
            .map(|name| Ok((name.into(), cx.load(sound_path(&tower, name))?)));
        let sounds = sounds.collect::<Result<_>>()?;
        let ids = tower.items.keys().chain(tower.monsters.keys());
        let arts = ids
            .map(|id| Ok((id.clone(), tower.library.art(cx.assets(), id)?)))
            .collect::<Result<_>>()?;
        let font = Font::default().with_fallback(&cx.load("interface/NotoSansSC-subset.otf")?);
        let own_font =
            tower.rules.look.font.as_ref().map(|path| cx.load::<Font>(tower.folder.join(path)));
        let font = own_font.transpose()?.map_or(font.clone(), |own| own.with_fallback(&font));
        let kit = Self { effects, font, icons, sounds, arts, tower, is_trial };
        kit.add_words(cx)?;
        kit.set_theme(cx)?;
        cx.configure_dialog(|dialog| (dialog.lines, dialog.speed) = (3, 60.0));
        cx.set_state(cx.saves().setting::<Preferences>("tower").ok().flatten().unwrap_or_default());
        cx.set_state(Rc::new(kit));
        Ok(())
    }

    pub fn of(cx: &Context) -> Result<Rc<Self>> {
        cx.state().cloned()
    }

    /// Those of the game itself, and then any more that the tower has.
    pub fn languages(&self) -> Vec<&str> {
        let mut codes = LANGUAGES.map(|(code, _)| code).to_vec();
        codes.extend(
            self.tower
                .rules
                .languages
                .iter()
                .map(String::as_str)
                .filter(|it| LANGUAGES.iter().all(|(code, _)| code != it)),
        );
        codes
    }

    fn add_words(&self, cx: &mut Context) -> Result<()> {
        let language = cx.strings().language().map(str::to_owned);
        *cx.strings_mut() = <_>::default();
        let texts = &self.tower.texts;
        for code in self.languages() {
            let has_interface = LANGUAGES.iter().any(|(known, _)| *known == code);
            let table =
                cx.load(format!("interface/{}.toml", if has_interface { code } else { "en" }))?;
            cx.strings_mut().add(code, table);
            // What a language lacks is shown in the tower's first.
            let first = texts.iter().filter(|(language, _)| *language == texts[0].0);
            for (_, table) in first.chain(texts.iter().filter(|(language, _)| language == code)) {
                cx.strings_mut().add(code, table.clone());
            }
        }
        let only =
            self.tower.rules.languages.first().filter(|_| self.tower.rules.languages.len() == 1);
        let language =
            language.or(only.cloned()).filter(|it| self.languages().contains(&it.as_str()));
        cx.markup_mut().add_icon(HP_CAP, self.icons["hp"].clone().with_sampling(Sampling::Linear));
        let items = self.arts.iter().map(|(id, art)| (id.as_str(), art.image()));
        for (name, icon) in self.icons.iter().map(|(name, icon)| (*name, icon.clone())).chain(items)
        {
            cx.markup_mut().add_icon(name, icon.with_sampling(Sampling::Linear));
        }
        cx.markup_mut().add_color("gold", GOLD).add_color("green", GREEN).add_color("red", RED);
        language.map_or(Ok(()), |language| cx.strings_mut().set_language(&language))
    }

    /// It depends on the shape of the screen.
    pub fn set_theme(&self, cx: &mut Context) -> Result<()> {
        let mut theme = Theme::default();
        let skin =
            VectorSkin::new(Color::hex(0x2b2442)).gradient_to(Color::hex(0x1c172c)).radius(8.0);
        theme.skin =
            skin.border(3.0, Color::hex(0x8b7f6b)).shadow(12.0, INK.with_alpha(0.6)).into();
        theme.text = theme.text.font(self.font.clone()).size(20.0);
        theme.raised = Color::hex(0x403a5c);
        theme.muted = Color::hex(0xbcc6da);
        theme.touch_size = Layout::of(cx).touch_size;
        if let Some(path) = &self.tower.rules.look.skin {
            let image: Image = cx.load(self.tower.folder.join(path))?;
            let skin = NineSlice::new(&image, (image.size().min_element() / 3.0).floor())?;
            theme.skin = skin.scale(48.0 / self.tower.cell_side()).into();
        }
        cx.set_theme(theme);
        Ok(())
    }

    pub fn art(&self, cx: &Context, id: &str) -> Result<Art> {
        self.arts.get(id).cloned().map_or_else(|| self.tower.library.art(cx.assets(), id), Ok)
    }

    /// A hero with no picture in the library is shown by the first frame of his sheet.
    pub fn portrait(&self, cx: &Context, who: &str) -> Result<Image> {
        match (self.art(cx, who), &self.tower.rules.look.hero) {
            (Err(_), Some(path)) if who == "hero" => {
                let sheet: Image = cx.load(self.tower.folder.join(path))?;
                sheet.region((0, 0), sheet.size().as_uvec2() / 4)
            }
            (art, _) => Ok(art?.image()),
        }
    }

    /// The picture of a stat, a button, an item or a monster.
    pub fn icon(&self, name: &str) -> Option<Image> {
        let name = if self.tower.is_hp_cap(name) { "hp" } else { name };
        self.arts.get(name).map(Art::image).or_else(|| self.icons.get(name).cloned())
    }

    /// The name of a button's icon. One for what an item grants has that item's picture, and without such
    /// an item there is no button.
    pub fn button_icon<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        match name {
            "manual" => self.tower.granter(Gift::Manual),
            "teleporter" => self.tower.granter(Gift::Teleporter),
            _ => Some(name),
        }
    }

    /// An icon as a widget, scaled to a height.
    pub fn picture(&self, name: &str, height: f32) -> Element {
        let picture = self.icon(name).map(|icon| Picture::new(&icon).scale(height / icon.size().y));
        picture
            .map_or_else(|| Element::row().width(height).height(height), IntoElement::into_element)
    }

    pub fn play(&self, cx: &mut Context, sound: &str) {
        if let Some(sound) = self.sounds.get(sound) {
            _ = cx.audio().play(sound);
        }
    }

    /// The name of one of this tower's save slots.
    pub fn slot(&self, name: impl std::fmt::Display) -> String {
        let folder = self.tower.folder.file_name().unwrap_or_default().to_string_lossy();
        let by_folder = || folder.chars().filter(|it| it.is_alphanumeric()).take(40).collect();
        let id = self.tower.rules.id.clone().unwrap_or_else(by_folder);
        // A trial must not take the place of a real game.
        if self.is_trial { format!("{id}-trial-{name}") } else { format!("{id}-{name}") }
    }
}

fn sound_path(tower: &Tower, name: &str) -> PathBuf {
    let own = tower.rules.sounds.get(name).map(|path| tower.folder.join(path));
    own.unwrap_or_else(|| format!("sounds/{name}.ogg").into())
}

pub fn play_music(cx: &mut Context, name: &str) -> Result<()> {
    let music = cx.load(sound_path(&Kit::of(cx)?.tower, name))?;
    cx.audio().play_music(&music, secs(1.2));
    Ok(())
}
