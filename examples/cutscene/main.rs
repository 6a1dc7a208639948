//! A cutscene as straight-line Rust: see `story`. Escape skips it, with the same end state.

#[path = "../common/mod.rs"]
mod common;
mod set;
mod story;
#[cfg(test)]
mod tests;

use proscenium::prelude::*;

use crate::set::Set;

fn main() -> Result<()> {
    common::run(app)
}

fn app() -> App {
    App::new("The Gate at Dusk")
        .size(320, 180)
        .window_size(960, 540)
        .scaling(Scaling::PixelPerfect)
        .assets(common::assets("cutscene"))
        .icon("icon.png")
        .screen(open)
}

fn open(cx: &mut Context) -> Result<()> {
    cx.ui_camera_mut().zoom = 1.0 / 3.0;
    cx.markup_mut().add_color("gold", Color::hex(0xfbcf4f));
    cx.bindings_mut().bind("skip", Key::Escape);
    cx.set_global("skip", true);
    cx.configure_dialog(|dialog| (dialog.lines, dialog.auto_advance) = (2, Some(secs(1.2))));

    let set = Set::build(cx)?;
    let story = cx.spawn(async move |cx| story::play(cx, &set).await);
    offer_skip(cx, &story)?;
    cx.spawn(async |cx| {
        story.await?;
        if cx.ask("The end.", ["Watch it again", "Leave"]).await? == 0 {
            cx.replace(open);
        } else {
            cx.quit();
        }
        Ok(())
    });
    Ok(())
}

/// Lets a key or a button fast-forward the story.
fn offer_skip(cx: &mut Context, story: &Task) -> Result<()> {
    let skipped = story.clone();
    let button = Button::new(r"Skip  \r[gold]Esc").on_press(move |cx| {
        cx.finish(&skipped);
        Ok(())
    });
    cx.open(
        Window::new(button).skin(Skin::none()).place(Place::TOP_RIGHT).on_top().close_with(story),
    )?;

    let skipped = story.clone();
    cx.spawn(async move |cx| cx.pressed("skip").await.map(|()| cx.finish(&skipped)));
    Ok(())
}
