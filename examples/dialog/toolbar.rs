//! The buttons over the scene, and the menu behind one of them.

use proscenium::prelude::*;
use proscenium::ui::Opening;

use crate::{skins, title};

pub const SLOTS: u8 = 4;
/// Those that the player may rebind.
pub const ACTIONS: &[&str] = &["step_back", "step_forward", "backlog", "skip_text", "auto"];
const HOTKEYS: [&str; 4] = ["skin", "language", "auto", "menu"];

pub struct Toolbar {
    window: EntityId,
    events: Inbox<UiEvent>,
    skin: usize,
    menu: Option<Task>,
}

pub fn bind_keys(cx: &mut Context) {
    for (action, key) in HOTKEYS.into_iter().zip([Key::F1, Key::F2, Key::F3, Key::F4]) {
        cx.bindings_mut().bind(action, key);
        // It works even while a line has the keyboard.
        cx.set_global(action, true);
    }
    cx.bindings_mut().bind("auto", Pad::West).bind("menu", Pad::Start);
}

impl Toolbar {
    pub fn open(cx: &mut Context) -> Result<Self> {
        let text = |name| Phrase::key(format!("toolbar.{name}"));
        let buttons =
            |names: [&'static str; 2]| names.map(|name| Button::new(text(name)).named(name));
        let row = Element::row()
            .wrap()
            .gap(12.0)
            .children(buttons(["back", "log"]))
            .children(["auto", "skip"].map(|name| Checkbox::new(text(name), false).named(name)))
            .children(buttons(["skin", "language"]))
            .child(Button::new(text("menu")).named("menu"));
        let window =
            Window::new(row).place(Place::TOP_LEFT).margin(8.0).on_top().opening(Opening::Instant);
        let window = cx.open(window)?;
        cx.entity_mut(window)?.scale = Vec2::splat(2.0 / 3.0);
        Ok(Self { window, events: cx.inbox(), skin: 0, menu: None })
    }

    pub fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let pressed = HOTKEYS.into_iter().filter(|action| cx.input().pressed(action));
        let mut commands: Vec<String> = pressed.map(Into::into).collect();
        while let Some(event) = self.events.pop() {
            let Some(widget) = event.target() else { continue };
            let name = cx.entity(widget).ok().and_then(Entity::name).unwrap_or_default();
            match *event {
                UiEvent::Pressed | UiEvent::Toggled(_)
                    if cx.window_around(widget) == Some(self.window) =>
                {
                    commands.push(name.into())
                }
                _ => {}
            }
        }
        let is_in_menu = self.menu.as_ref().is_some_and(Task::is_running);
        for command in commands.iter().filter(|_| !is_in_menu) {
            self.obey(cx, command)?;
        }
        self.show_state(cx, is_in_menu)
    }

    fn obey(&mut self, cx: &mut Context, command: &str) -> Result<()> {
        match command {
            "back" => _ = cx.step_back()?,
            "log" => cx.open_backlog()?,
            "auto" => cx.configure_dialog(|dialog| {
                dialog.auto_advance = dialog.auto_advance.xor(Some(secs(1.6)))
            }),
            "skip" => cx.configure_dialog(|dialog| dialog.skipping ^= true),
            "skin" => {
                self.skin = (self.skin + 1) % skins::COUNT;
                skins::apply(cx, self.skin)?;
            }
            "language" => {
                let other = if cx.strings().language() == Some("en") { "zh" } else { "en" };
                cx.strings_mut().set_language(other)?;
            }
            "menu" => self.menu = Some(cx.spawn(run_menu)),
            _ => {}
        }
        Ok(())
    }

    /// A question or an unread line stops the skipping, so the boxes follow the settings.
    fn show_state(&self, cx: &mut Context, is_in_menu: bool) -> Result<()> {
        let settings = cx.dialog_settings();
        for (name, is_on) in
            [("auto", settings.auto_advance.is_some()), ("skip", settings.skipping)]
        {
            let id = cx.find_in(self.window, name)?;
            if cx.widget::<Checkbox>(id)?.checked != is_on {
                cx.widget_mut::<Checkbox>(id)?.checked = is_on;
            }
        }
        cx.entity_mut(self.window)?.visible = !is_in_menu;
        cx.set_enabled(cx.find_in(self.window, "back")?, cx.can_step_back())
    }
}

async fn run_menu(cx: &Script) -> Result<()> {
    let entries = ["menus.save", "menus.load", "menus.options", "title.return"].map(Phrase::key);
    match cx.choose(Menu::new(entries).centered().wrap(), Place::CENTER).await? {
        Some(0) => cx.show_save(SLOTS, SaveInfo::new(cx.with(last_words))).await,
        // The script is on this screen already, and goes on by itself.
        Some(1) => cx.show_load(SLOTS, |_| Ok(())).await,
        Some(2) => cx.show_options(ACTIONS).await,
        Some(_) => {
            cx.replace(title::open);
            Ok(())
        }
        None => Ok(()),
    }
}

/// The start of the line that is shown, to know a save by.
fn last_words(cx: &mut Context) -> String {
    let line = cx.backlog().last().map(|entry| cx.rich_text(&entry.text));
    let line = line.as_ref().map_or("", |line| line.as_str());
    let length = if line.is_ascii() { 34 } else { 17 };
    let words = line.chars().filter(|&sign| sign != '\u{fffc}' && sign != '\n');
    words.take(length).chain((line.chars().count() > length).then_some('…')).collect()
}
