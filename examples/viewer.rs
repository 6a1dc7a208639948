//! Plays a sprite sheet from Aseprite or TexturePacker, or exports its frames.

mod common;

use std::path::{Path, PathBuf};

use proscenium::prelude::*;
use proscenium::ui::Opening;

const PANEL_WIDTH: f32 = 240.0;
const WHOLE_SHEET: &str = "all frames";

#[derive(clap::Args)]
struct Options {
    /// The sheet to play
    #[arg(value_name = "SHEET.json", default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/paperdoll/body.json"), hide_default_value = true)]
    sheet: PathBuf,
    /// Draw frame N, upright and untrimmed, to DIR/N.png, and open no window
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
}

fn main() -> Result<()> {
    common::run_with(|Options { sheet: path, export }| {
        let sheet: SpriteSheet = Assets::new().load(&path)?;
        if let Some(folder) = export {
            return export_frames(&sheet, &folder).map(|()| None);
        }
        let name = path.file_name().unwrap_or_default().display().to_string();
        Ok(Some(App::new(&name).screen(move |cx| Viewer::open(cx, sheet, &name))))
    })
}

fn export_frames(sheet: &SpriteSheet, folder: &Path) -> Result<()> {
    let mut host = Harness::new(App::new("Export"))?;
    host.context().set_background(Color::TRANSPARENT);
    host.context().camera_mut().filter = Some(Filter::Nearest);
    for (index, frame) in sheet.frames().iter().enumerate() {
        host.resize(frame.bounds().size().as_uvec2(), 1.0)?;
        host.context().scene_mut().clear();
        host.context().add(Entity::sprite(frame.clone().pivot((0.0, 0.0))));
        host.screenshot()?.save_png(folder.join(format!("{index}.png")))?;
    }
    Ok(())
}

struct Viewer {
    sprite: EntityId,
    /// Around every frame.
    bounds: Rect,
    clip: String,
    names: Vec<String>,
    events: Inbox<UiEvent>,
}

impl Viewer {
    fn open(cx: &mut Context, sheet: SpriteSheet, name: &str) -> Result<Self> {
        let names = std::iter::once(WHOLE_SHEET).chain(sheet.clips().map(|(name, _)| name));
        let names: Vec<_> = names.map(String::from).collect();
        let bounds =
            sheet.frames().iter().map(Sprite::bounds).reduce(Rect::union).unwrap_or_default();
        let facts = format!(
            "{} frames of up to {} x {}",
            sheet.frames().len(),
            bounds.size().x,
            bounds.size().y
        );
        let content = Element::column()
            .gap(6.0)
            .child(Label::new(Phrase::plain(name)).tone(Tone::Accent).bold().shrink_to_fit())
            .child(Label::new(facts).tone(Tone::Muted).text_size(15.0))
            .child(Menu::new(names.iter().map(Phrase::plain)).max_rows(1).grow());
        let window = Window::new(content).place(Place::LEFT).width(PANEL_WIDTH).fill_height();
        cx.open(window.focused().opening(Opening::Instant))?;

        cx.camera_mut().filter = Some(Filter::Nearest);
        cx.add(Entity::new(
            Shape::new(proscenium::paint::Path::rect(bounds)).fill(Color::hex(0x454562)),
        ));
        let sheet = sheet.clone().with_clip(WHOLE_SHEET, sheet.whole_clip())?;
        let sprite = cx.add(Entity::new(AnimatedSprite::new(sheet)));
        Ok(Self { sprite, bounds, clip: WHOLE_SHEET.into(), names, events: cx.inbox() })
    }
}

impl Screen for Viewer {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        while let Some(event) = self.events.pop() {
            if let UiEvent::Highlighted(index) = *event {
                self.clip.clone_from(&self.names[index]);
            }
        }
        // This goes on with a clip that is playing, and starts again one that has ended.
        cx.play(self.sprite, &self.clip)?;

        let area = Rect { min: vec2(PANEL_WIDTH + 16.0, 0.0), max: cx.stage().size() };
        let fit = ((area.size() - 32.0) / self.bounds.size()).min_element();
        let camera = cx.camera_mut();
        (camera.area, camera.zoom) =
            (Area::Fixed(area), if fit >= 1.0 { fit.floor() } else { fit.max(0.01) });
        camera.set_position(self.bounds.center());
        camera.cut();
        Ok(())
    }
}
