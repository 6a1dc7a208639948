//! Plays a sprite sheet, or exports its frames.

use std::path::Path;

use proscenium::prelude::*;

use crate::{fit_camera, open_panel};

const WHOLE_SHEET: &str = "all frames";

pub fn export(sheet: &SpriteSheet, folder: &Path) -> Result<()> {
    let mut host = Harness::new(App::new("Export"))?;
    host.context().set_background(Color::TRANSPARENT);
    host.context().camera_mut().sampling = Some(Sampling::Nearest);
    for (index, frame) in sheet.frames().iter().enumerate() {
        host.resize(frame.bounds().size().as_uvec2(), 1.0)?;
        host.context().scene_mut().clear();
        host.context().add(Entity::sprite(frame.clone().pivot((0.0, 0.0))));
        host.screenshot()?.save_png(folder.join(format!("{index}.png")))?;
    }
    Ok(())
}

pub struct SheetViewer {
    sprite: EntityId,
    /// Around every frame.
    bounds: Rect,
    clip: String,
    names: Vec<String>,
    events: Inbox<UiEvent>,
}

impl SheetViewer {
    pub fn open(cx: &mut Context, sheet: SpriteSheet, name: &str) -> Result<Self> {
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
        open_panel(cx, name, facts, Menu::new(names.iter().map(Phrase::plain)).max_rows(1), true)?;

        cx.camera_mut().sampling = Some(Sampling::Nearest);
        cx.add(Entity::new(
            Shape::new(proscenium::paint::Path::rect(bounds)).fill(Color::hex(0x454562)),
        ));
        let sheet = sheet.clone().with_clip(WHOLE_SHEET, sheet.whole_clip())?;
        let sprite = cx.add(Entity::new(AnimatedSprite::new(sheet)));
        Ok(Self { sprite, bounds, clip: WHOLE_SHEET.into(), names, events: cx.inbox() })
    }
}

impl Screen for SheetViewer {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        while let Some(event) = self.events.pop() {
            if let UiEvent::Highlighted(index) = *event {
                self.clip.clone_from(&self.names[index]);
            }
        }
        // This goes on with a clip that is playing, and starts again one that has ended.
        cx.play(self.sprite, &self.clip)?;

        fit_camera(cx, self.bounds);
        Ok(())
    }
}
