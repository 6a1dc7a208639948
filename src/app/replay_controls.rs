//! The keys that work a replay in a window, and the title that says where it is.

use super::session::Session;
use crate::Result;
use crate::input::Key;

const SPEEDS: [f32; 8] = [0.2, 0.5, 1.0, 2.0, 3.0, 6.0, 12.0, 24.0];
const SEEK_SECONDS: f32 = 5.0;

pub(super) fn press(session: &mut Session, key: Key) -> Result<()> {
    let stride = (SEEK_SECONDS / session.runner.context.tick_length.as_secs_f32()).round() as u64;
    let Some(playback) = session.playback() else { return Ok(()) };
    let speed = playback.speed;
    match key {
        Key::Space => playback.paused ^= true,
        Key::N => playback.step(),
        Key::Z => playback.speed = SPEEDS.into_iter().rfind(|&it| it < speed).unwrap_or(speed),
        Key::C => playback.speed = SPEEDS.into_iter().find(|&it| it > speed).unwrap_or(speed),
        Key::Left => playback.seek(playback.tick().saturating_sub(stride)),
        Key::Right => playback.seek(playback.tick() + stride),
        Key::Home => playback.seek(0),
        Key::Escape => return session.take_over(),
        _ => {}
    }
    Ok(())
}

/// What to add to the window's title while a replay plays.
pub(super) fn status(session: &mut Session) -> Option<String> {
    let playback = session.playback()?;
    let (tick, ticks) = (playback.tick(), playback.ticks());
    let state = match playback.paused || playback.is_finished() {
        true => format!("stopped at tick {tick} of {ticks}"),
        false => format!("{}% at {}x", tick * 100 / ticks, playback.speed),
    };
    Some(format!(" | replay {state} | Space pause, N step, Z C speed, arrows seek, Esc take over"))
}
