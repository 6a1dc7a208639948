//! The ready, settings and game-over windows, and what they keep between runs.

use proscenium::menus::volume;
use proscenium::prelude::*;
use proscenium::ui::{CloseOnTap, VectorSkin};
use serde::{Deserialize, Serialize};

use crate::INK;
use crate::run::{Run, play};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Steering {
    #[default]
    Drag,
    Reverse,
}

impl Steering {
    pub fn stored(cx: &Context) -> Self {
        cx.saves().setting("steering").ok().flatten().unwrap_or_default()
    }
}

fn best(cx: &Context) -> u32 {
    cx.saves().setting("best").ok().flatten().unwrap_or(0)
}

/// Settings that cannot be read or written are no reason to stop the game.
pub fn complain(cx: &mut Context, error: &Error) -> Result<()> {
    cx.toast(Phrase::plain(error)).map(drop)
}

pub fn theme() -> Theme {
    let mut theme = Theme::default();
    let skin = VectorSkin::new(Color::WHITE)
        .radius(20.0)
        .border(3.0, INK)
        .shadow(18.0, INK.with_alpha(0.25));
    theme.skin = Skin::from(skin).padding((28.0, 22.0));
    theme.text = TextStyle::new(20.0).color(INK);
    theme.accent = Color::hex(0x428ddb);
    theme.muted = Color::hex(0x62678a);
    theme.raised = Color::hex(0xc6e4fb);
    theme.sunken = Color::hex(0xdde7f3);
    theme.radius = 12.0;
    theme
}

fn centered(text: impl Into<Phrase>, size: f32) -> Label {
    Label::new(text).text_size(size).text_align(TextAlign::Center)
}

/// The run starts when this window closes.
pub fn open_ready(cx: &mut Context) -> Result<EntityId> {
    let content = Element::column()
        .child(centered("Snowball", 60.0).bold())
        .child(centered(format!("Best {}", best(cx)), 22.0).tone(Tone::Muted));
    let title = cx.open(Window::new(content).skin(Skin::none()).place(Place::TOP).margin(30.0))?;
    cx.entity_mut(title)?.pickable = false;
    let help = Element::column()
        .gap(10.0)
        .child(centered(r"\wave[2]Press to roll", 30.0).bold().tone(Tone::Accent))
        .child(centered("Brush past trees for a bonus.", 19.0))
        .child(Button::new("Settings").align_self(Align::Center).on_press(open_settings));
    let help = cx.open(Window::new(help).skin(Skin::none()).component(CloseOnTap))?;
    cx.listen_at(help, move |cx, event: &mut Message<UiEvent>| match **event {
        UiEvent::Closing => cx.close(title),
        _ => Ok(()),
    });
    Ok(help)
}

pub fn open_settings(cx: &mut Context) -> Result<()> {
    let reverses =
        Checkbox::new("Press to reverse, not drag", Steering::stored(cx) == Steering::Reverse);
    let reverses = reverses.on_event(|cx, event| {
        let UiEvent::Toggled(reverses) = **event else { return Ok(()) };
        let steering = if reverses { Steering::Reverse } else { Steering::Drag };
        cx.saves().set_setting("steering", steering).or_else(|error| complain(cx, &error))
    });
    let content = Element::column()
        .gap(14.0)
        .child(centered("Settings", 30.0).bold())
        .child(reverses)
        .child(Label::new("The arrow keys steer in both modes.").text_size(16.0).tone(Tone::Muted))
        .children(["music", "effects"].map(|group| volume(cx, group)))
        .child(Button::new("Done"));
    let window = Window::new(content).modal().backdrop(INK.with_alpha(0.3)).cancellable();
    let window = cx.open(window)?;
    cx.listen_at(window, move |cx, event: &mut Message<UiEvent>| match **event {
        UiEvent::Pressed => cx.close(window),
        UiEvent::Closing => cx.store_preferences().or_else(|error| complain(cx, &error)),
        _ => Ok(()),
    });
    Ok(())
}

pub fn open_game_over(cx: &mut Context, score: u32) -> Result<()> {
    let is_best = score > best(cx);
    if is_best {
        cx.saves().set_setting("best", score).or_else(|error| complain(cx, &error))?;
        play(cx, "best.ogg")?;
    }
    let verdict =
        if is_best { r"\wave[2]A new best!".into() } else { format!("Best {}", best(cx)) };
    let again = Button::new("Roll again").on_press(|cx| {
        cx.transition(Transition::Wipe(Vec2::Y), secs(0.35));
        cx.replace(Run::open);
        Ok(())
    });
    let content = Element::column()
        .gap(10.0)
        .child(centered("Timber!", 28.0).bold())
        .child(centered(score.to_string(), 72.0).bold().tone(Tone::Accent))
        .child(centered(verdict, 20.0).tone(Tone::Muted))
        .child(again)
        .child(Button::new("Settings").on_press(open_settings));
    cx.open(Window::new(content).width(280.0).modal().backdrop(INK.with_alpha(0.15))).map(drop)
}
