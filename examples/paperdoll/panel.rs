//! The panel that shows the live order, with a button for each command.

use proscenium::prelude::*;
use proscenium::ui::Opening;

/// Enough for every piece of the wardrobe at once.
const ROWS: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Weapon,
    Shield,
    Wings,
    Mount,
    Spin,
    Back,
    Pause,
    Forward,
}

const KEYS: [(Command, Key); 8] = [
    (Command::Weapon, Key::Digit1),
    (Command::Shield, Key::Digit2),
    (Command::Wings, Key::Digit3),
    (Command::Mount, Key::Digit4),
    (Command::Spin, Key::Space),
    (Command::Back, Key::Comma),
    (Command::Pause, Key::P),
    (Command::Forward, Key::Period),
];

impl Command {
    pub fn bind_keys(cx: &mut Context) -> KeyController<Self> {
        KEYS.into_iter().fold(KeyController::default(), |keys, (command, key)| {
            let action = format!("{command:?}");
            cx.bindings_mut().bind(&action, key);
            keys.on_press(&action, command)
        })
    }

    fn button(self, text: &str) -> Element {
        Button::new(text).on_press(move |cx| cx.send(self).map(drop))
    }
}

pub struct Panel {
    window: EntityId,
    /// What each label says, so that the window is laid out only when one changes.
    shown: Vec<(String, String)>,
}

impl Panel {
    pub fn open(cx: &mut Context) -> Result<Self> {
        cx.ui_camera_mut().zoom = 1.0 / 3.0;
        cx.markup_mut().add_color("key", Color::hex(0xfbcf4f));
        let heading = |text| Label::new(text).tone(Tone::Accent).bold();
        let order = (0..ROWS).map(|row| {
            let layer = Label::new("").bold().named(format!("layer {row}"));
            Element::row().child(Label::new("").named(format!("piece {row}")).grow()).child(layer)
        });
        let columns = Element::row()
            .child(heading("Front to back").grow())
            .child(Label::new("layer").tone(Tone::Muted));
        let stepper = Element::row()
            .gap(6.0)
            .child(Command::Back.button("‹").tooltip(r"A frame back: \r[key]comma"))
            .child(Command::Pause.button("").named("pause").grow())
            .child(Command::Forward.button("›").tooltip(r"A frame on: \r[key]full stop"));
        let wardrobe = Element::grid(2)
            .gap(6.0)
            .child(Command::Weapon.button(r"\r[key]1\r Weapon"))
            .child(Command::Shield.button(r"\r[key]2\r Shield"))
            .child(Command::Wings.button(r"\r[key]3\r Wings"))
            .child(Command::Mount.button(r"\r[key]4\r Mount"))
            .child(Command::Spin.button(r"\r[key]Space\r Spin attack").span(2));
        let content = Element::column()
            .gap(10.0)
            .child(Label::new("").bold().text_size(22.0).named("action"))
            .child(Label::new("").tone(Tone::Muted).named("frame"))
            .child(Bar::new(0.0).named("progress"))
            .child(stepper)
            .child(
                Element::column()
                    .gap(4.0)
                    .margin((0.0, 18.0))
                    .child(columns)
                    .children(order)
                    .grow(),
            )
            .child(wardrobe)
            .child(
                Label::new(r"\r[key]Arrows\r run in eight directions")
                    .text_size(16.0)
                    .text_align(TextAlign::Center),
            );
        let window =
            Window::new(content).place(Place::RIGHT).margin(6.0).width(252.0).fill_height();
        Ok(Self { window: cx.open(window.opening(Opening::Instant))?, shown: Vec::new() })
    }

    pub fn show(&mut self, cx: &mut Context, doll: EntityId, is_paused: bool) -> Result<()> {
        let doll = cx.kind::<Doll>(doll)?;
        let (frame, frames) = (doll.frame() + 1, doll.frame_count());
        let mut texts = vec![
            ("action".into(), format!("{}, {}", doll.action(), doll.direction().name())),
            (
                "frame".into(),
                format!("frame {frame} of {frames}{}", if is_paused { ", paused" } else { "" }),
            ),
        ];
        let mut pieces = doll.order().rev();
        for row in 0..ROWS {
            let piece = pieces
                .next()
                .map(|it| (format!(r"{} \a[0.5]({})", it.slot, it.id), it.layer.to_string()));
            let (name, layer) = piece.unwrap_or_default();
            texts.extend([(format!("piece {row}"), name), (format!("layer {row}"), layer)]);
        }
        drop(pieces);
        if texts != self.shown {
            for (name, text) in &texts {
                cx.widget_mut::<Label>(cx.find_in(self.window, name)?)?.set_text(text.as_str());
            }
            cx.widget_mut::<Bar>(cx.find_in(self.window, "progress")?)?.value =
                frame as f32 / frames as f32;
            let pause = if is_paused { r"\r[key]P\r Play" } else { r"\r[key]P\r Pause" };
            cx.widget_mut::<Button>(cx.find_in(self.window, "pause")?)?.set_text(pause);
            self.shown = texts;
        }
        Ok(())
    }
}
