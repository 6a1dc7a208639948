//! Writes a take as the source of a harness test.

use super::symptom::{Fault, Symptom};
use super::take::Take;
use crate::app::input_replay::Raw;
use crate::geom::Vec2;
use crate::input::{InputEvent, PointerButton, PointerId};

pub(super) fn as_test(take: &Take, symptom: &Symptom) -> String {
    let statements = take.setup.is_plain().then(|| statements(take)).flatten();
    let mut lines = statements.unwrap_or_else(|| {
        vec![
            "// It starts with saves, or takes more than keys and pointers, so save its replay first.".into(),
            r#"let mut game = Harness::new(App::replay("found.replay", || Ok(app()))?)?;"#.into(),
            "game.play_to_end()?;".into(),
        ]
    });
    let ends_by_itself = matches!(symptom.fault, Fault::Panic | Fault::Error);
    let advice =
        if ends_by_itself { "By now it has failed" } else { "Assert here that this is mended" };
    lines.push(format!("// {advice}: {}", symptom.message.replace('\n', " ")));
    let body = lines.join("\n    ");
    format!(
        "#[test]\nfn found_by_the_playtest() -> Result<()> {{\n    use proscenium::input::*;\n    {body}\n    Ok(())\n}}\n"
    )
}

/// `None` if a harness has no way to send some event.
fn statements(take: &Take) -> Option<Vec<String>> {
    let mut lines = vec![format!("let mut game = Harness::new(app().seed({}))?;", take.seed)];
    let (mut rest, mut now) = (take.events.as_slice(), 0);
    loop {
        let next = rest.first().map_or(take.ticks, |(tick, _)| *tick);
        lines.extend((next > now).then(|| format!("game.ticks({})?;", next - now)));
        let [(_, event), after @ ..] = rest else { return Some(lines) };
        now = next;
        rest = after;
        // The harness's own presses take two ticks, in which nothing else can come.
        if let [(tick, release), later @ ..] = after
            && *tick == now + 1
            && later.first().map_or(take.ticks, |(tick, _)| *tick) > *tick
            && let Some(press) = press(event, release)
        {
            lines.push(press);
            now += 2;
            rest = later;
        } else {
            lines.push(statement(event)?);
        }
    }
}

fn press(down: &Raw, up: &Raw) -> Option<String> {
    use InputEvent::*;
    match (down, up) {
        (Raw::Input(KeyDown(key)), Raw::Input(KeyUp(same))) if key == same => {
            Some(format!("game.press(Key::{key:?})?;"))
        }
        (
            Raw::Input(PointerDown(PointerId::Mouse, PointerButton::Primary, at)),
            Raw::Input(PointerUp(_, _, same)),
        ) if at == same => Some(format!("game.click({})?;", point(*at))),
        _ => None,
    }
}

fn statement(command: &Raw) -> Option<String> {
    let event = match command {
        Raw::Language(language) => {
            return Some(format!("game.context().strings_mut().set_language({language:?})?;"));
        }
        Raw::Input(event) => event,
        _ => return None,
    };
    let event = match event {
        InputEvent::KeyDown(key) => format!("KeyDown(Key::{key:?})"),
        InputEvent::KeyUp(key) => format!("KeyUp(Key::{key:?})"),
        InputEvent::Pad(pad, value) => format!("Pad(Pad::{pad:?}, {value:?})"),
        InputEvent::PadOf(id, pad, value) => format!("PadOf({id:?}, Pad::{pad:?}, {value:?})"),
        InputEvent::Text(text) => format!("Text({text:?}.into())"),
        InputEvent::PointerDown(id, button, at) => {
            format!("PointerDown(PointerId::{id:?}, PointerButton::{button:?}, {})", point(*at))
        }
        InputEvent::PointerUp(id, button, at) => {
            format!("PointerUp(PointerId::{id:?}, PointerButton::{button:?}, {})", point(*at))
        }
        InputEvent::PointerMove(id, at) => {
            format!("PointerMove(PointerId::{id:?}, {})", point(*at))
        }
        InputEvent::Wheel(lines) => format!("Wheel({})", point(*lines)),
        InputEvent::Shortcut(_)
        | InputEvent::FocusLost
        | InputEvent::FocusGained
        | InputEvent::CloseRequested
        | InputEvent::FilePicked(None) => {
            format!("{event:?}")
        }
        _ => return None,
    };
    Some(format!("game.send(InputEvent::{event});"))
}

fn point(at: Vec2) -> String {
    format!("vec2({:?}, {:?})", at.x, at.y)
}
