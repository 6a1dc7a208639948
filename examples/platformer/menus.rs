//! The counter, the pause menu and the results.

use proscenium::prelude::*;
use proscenium::ui::{CloseAfter, Opening, TouchControls};

use crate::level::Level;
use crate::players::Pair;
use crate::world::{Role, World};

const SHADE: Color = Color::hex(0x14101f).with_alpha(0.35);

pub fn open_hud(cx: &mut Context, sheet: &SpriteSheet) -> Result<EntityId> {
    cx.ui_camera_mut().zoom = 1.0 / 3.0;
    let skin = cx.theme().skin.clone().padding((16.0, 6.0));
    let help = Label::new(
        r"\r[#fbcf4f]\input[jump]\r jumps: hold it to go higher    \r[#fbcf4f]\input[pause]\r pauses    \r[#fbcf4f]\input[join]\r adds a player",
    );
    let help = Window::new(help).skin(skin.clone()).place(Place::BOTTOM);
    cx.open(help.component(CloseAfter::new(secs(6))))?;
    let touch = TouchControls::new().stick().button("jump", "Jump").corner_button("pause", "II");
    cx.add_touch_controls(touch)?;

    let frame = sheet.clip("coin").and_then(|clip| clip.frames().first().copied()).unwrap_or(0);
    let coin = sheet.frame(frame)?.image().region((9, 18), (14, 14))?;
    let row = Element::row()
        .gap(8.0)
        .align(Align::Center)
        .child(Picture::new(coin).scale(2.0))
        .child(Label::new("").bold().text_size(22.0).width(84.0).named("coins"))
        .child(Label::new("").tone(Tone::Muted).text_size(22.0).width(50.0).named("time"));
    cx.open(Window::new(row).skin(skin).place(Place::TOP_LEFT).opening(Opening::Instant))
}

pub fn update_hud(cx: &mut Context, hud: EntityId, world: &World) -> Result<()> {
    for (name, text) in [("coins", coins(world)), ("time", clock(world))] {
        let label = cx.find_in(hud, name)?;
        if cx.widget::<Label>(label)?.visible_text() != text {
            cx.widget_mut::<Label>(label)?.set_text(text);
        }
    }
    Ok(())
}

fn coins(world: &World) -> String {
    format!("{} / {}", world.coins, world.things.iter().filter(|it| it.role == Role::Coin).count())
}

fn clock(world: &World) -> String {
    format!("{}:{:02}", world.seconds as u32 / 60, world.seconds as u32 % 60)
}

pub fn pause(cx: &mut Context) -> Result<()> {
    cx.set_paused(true);
    filter_world(cx, Filters::new().blur(1.5).colors(ColorMatrix::tone(0.0, 0.0, 0.03, 0.4)))?;
    let choices: &[_] = match cx.state::<Pair>()?.0 {
        None => &["Resume", "Start again", "Options", "Quit"],
        Some(_) => &["Resume", "Start again", "Play alone", "Options", "Quit"],
    };
    open_menu(cx, Element::column().child(heading("Paused")), choices)
}

/// Both halves of a split screen, but not the windows.
fn filter_world(cx: &mut Context, filters: Filters) -> Result<()> {
    let stage = cx.stage_mut();
    let views: Vec<_> =
        stage.views().map(|(id, _)| id).filter(|&id| id != stage.ui_view()).collect();
    for view in views {
        stage.view_mut(view)?.camera.filters = filters.clone();
    }
    Ok(())
}

pub fn open_results(cx: &mut Context, world: &World) -> Result<()> {
    let rows =
        [("Coins", coins(world)), ("Time", clock(world)), ("Falls", world.falls.to_string())];
    let rows =
        rows.into_iter().chain([("Score", world.score().to_string())]).map(|(name, value)| {
            Element::row()
                .child(Label::new(name).tone(Tone::Muted).grow())
                .child(Label::new(value).bold())
        });
    let content = Element::column().gap(4.0).child(heading("Home at last!")).children(rows);
    open_menu(cx, content, &["Start again", "Quit"])
}

fn heading(text: &str) -> Label {
    Label::new(text).text_size(28.0).bold().tone(Tone::Accent).text_align(TextAlign::Center)
}

fn open_menu(cx: &mut Context, top: Element, choices: &'static [&str]) -> Result<()> {
    let content = Element::column().gap(12.0).child(top).child(Menu::new(choices.iter().copied()));
    let window = cx.open(Window::new(content).width(280.0).modal().backdrop(SHADE))?;
    cx.listen_at(window, move |cx, event: &mut Message<UiEvent>| {
        let choice = match **event {
            UiEvent::Chosen(index) => choices[index],
            UiEvent::Cancelled if cx.is_paused() => "Resume",
            _ => return Ok(()),
        };
        match choice {
            "Resume" => {
                cx.set_paused(false);
                filter_world(cx, Filters::new())?;
            }
            "Options" => return cx.show_options(&["left", "right", "down", "jump"]).map(drop),
            "Start again" | "Play alone" => {
                if choice == "Play alone" {
                    cx.set_state(Pair(None));
                }
                cx.transition(Transition::Dissolve, secs(0.5));
                cx.replace(Level::open);
            }
            _ => cx.quit(),
        }
        cx.close(window)
    });
    Ok(())
}
