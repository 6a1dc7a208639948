//! The buttons over the scene: skin, language, auto-advance, skip and backlog.

use proscenium::prelude::*;
use proscenium::ui::Opening;

use crate::skins;

pub struct Toolbar {
    window: EntityId,
    events: Inbox<UiEvent>,
    skin: usize,
}

impl Toolbar {
    pub fn open(cx: &mut Context) -> Result<Self> {
        skins::apply(cx, 0)?;
        for (action, key) in [("skin", Key::F1), ("language", Key::F2), ("auto", Key::F3)] {
            cx.bindings_mut().bind(action, key);
            cx.set_global(action, true);
        }
        let text = |name| Phrase::key(format!("toolbar.{name}"));
        let row = Element::row()
            .gap(12.0)
            .children(["skin", "language", "log"].map(|name| Button::new(text(name)).named(name)))
            .children(["auto", "skip"].map(|name| Checkbox::new(text(name), false).named(name)));
        let window =
            Window::new(row).place(Place::TOP_LEFT).margin(8.0).on_top().opening(Opening::Instant);
        let window = cx.open(window)?;
        cx.entity_mut(window)?.scale = Vec2::splat(2.0 / 3.0);
        Ok(Self { window, events: cx.inbox(), skin: 0 })
    }

    fn obey(&mut self, cx: &mut Context, command: &str) -> Result<()> {
        match command {
            "skin" => {
                self.skin = (self.skin + 1) % skins::COUNT;
                skins::apply(cx, self.skin)?;
            }
            "language" => {
                let other = if cx.strings().language() == Some("en") { "zh" } else { "en" };
                cx.strings_mut().set_language(other)?;
            }
            "auto" => cx.configure_dialog(|dialog| {
                dialog.auto_advance = dialog.auto_advance.xor(Some(secs(1.2)))
            }),
            "skip" => cx.configure_dialog(|dialog| dialog.skipping ^= true),
            "log" => cx.open_backlog()?,
            _ => {}
        }
        Ok(())
    }
}

impl Screen for Toolbar {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if let Some(action) =
            ["skin", "language", "auto"].into_iter().find(|action| cx.input().pressed(action))
        {
            self.obey(cx, action)?;
        }
        while let Some(event) = self.events.pop() {
            let name = event.target().and_then(|id| cx.entity(id).ok()?.name().map(String::from));
            if let (UiEvent::Pressed | UiEvent::Toggled(_), Some(name)) = (&*event, name) {
                self.obey(cx, &name)?;
            }
        }
        // A question stops the skipping, so the boxes follow the settings.
        let settings = cx.dialog_settings();
        for (name, is_on) in
            [("auto", settings.auto_advance.is_some()), ("skip", settings.skipping)]
        {
            let id = cx.find_in(self.window, name)?;
            if cx.widget::<Checkbox>(id)?.checked != is_on {
                cx.widget_mut::<Checkbox>(id)?.checked = is_on;
            }
        }
        Ok(())
    }
}
