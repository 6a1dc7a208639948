//! The pause menu and the ending: screens that lie over the frozen game.

use proscenium::prelude::*;

use crate::art::{INK, UI_ZOOM};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Resume,
    Restart,
    Quit,
}

pub fn pause(cx: &mut Context) -> Result<()> {
    let choices =
        &[("Resume", Choice::Resume), ("Start again", Choice::Restart), ("Quit", Choice::Quit)];
    offer(cx, Element::column().child(heading("Paused")), choices)
}

pub fn ending(cx: &mut Context, trophy: Sprite, health: u32) -> Result<()> {
    let score =
        format!(r"You came through with \i[health] \b{health}\b.\nA better order leaves more.");
    let content = Element::column()
        .child(Picture::new(trophy).scale(6.0))
        .child(heading("The dawn is yours"))
        .child(Label::new(score).text_align(TextAlign::Center));
    offer(cx, content, &[("Play again", Choice::Restart), ("Quit", Choice::Quit)])
}

fn heading(text: &str) -> Label {
    Label::new(text).tone(Tone::Accent).bold().text_size(30.0).text_align(TextAlign::Center)
}

/// Pops this screen with the player's choice.
fn offer(cx: &mut Context, content: Element, choices: &'static [(&str, Choice)]) -> Result<()> {
    cx.ui_camera_mut().zoom = UI_ZOOM;
    let menu = Menu::new(choices.iter().map(|(text, _)| *text)).min_width(240.0);
    let window =
        cx.open(Window::new(content.gap(14.0).child(menu)).backdrop(INK.with_alpha(0.7)))?;
    cx.listen_at(window, move |cx, event: &mut Message<UiEvent>| {
        match **event {
            UiEvent::Chosen(index) => cx.pop_with(choices[index].1),
            UiEvent::Cancelled if choices[0].1 == Choice::Resume => cx.pop_with(Choice::Resume),
            _ => {}
        }
        Ok(())
    });
    Ok(())
}
