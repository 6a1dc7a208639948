//! The times of a frame's phases, draw calls and entity counts.

use crate::Result;
use crate::game::Context;
use crate::game::host::FrameTimes;
use crate::geom::Vec2;
use crate::scene::EntityId;
use crate::text::Phrase;
use crate::ui::{IntoElement, Label, Opening, Place, Window};

/// Figures that changed every tick could not be read.
const TICKS_BETWEEN_UPDATES: u32 = 15;

#[derive(Default)]
pub(super) struct Overlay {
    is_on: bool,
    ticks: u32,
}

/// Each screen has a window of its own.
struct Shown(EntityId);

impl Overlay {
    pub fn tick(&mut self, cx: &mut Context) -> Result<()> {
        self.is_on ^= cx.input().pressed("tools_overlay");
        self.ticks = (self.ticks + 1) % TICKS_BETWEEN_UPDATES;
        match cx.local().map(|&Shown(window)| window).filter(|&window| cx.is_open(window)) {
            Some(window) if !self.is_on => cx.close(window)?,
            Some(window) if self.ticks == 0 => {
                let text = figures(cx);
                cx.widget_mut::<Label>(cx.find_in(window, "figures")?)?.set_text(text);
            }
            None if self.is_on => {
                let label = Label::new(figures(cx)).text_size(14.0).named("figures");
                let window = Window::new(label.unmirrored())
                    .place(Place::TOP_LEFT)
                    .opening(Opening::Instant);
                let window = cx.open(window.on_top())?;
                // At full size it would hide most of a game of a few hundred units.
                let scale = (cx.stage().size().y / 480.0).min(1.0);
                cx.entity_mut(window)?.scale = Vec2::splat(scale);
                cx.set_local(Shown(window));
            }
            _ => {}
        }
        Ok(())
    }
}

fn figures(cx: &Context) -> Phrase {
    let stats = cx.renderer().stats();
    let FrameTimes { update, prepare, draw } = cx.host.frame_times;
    let [frame, update, prepare, draw] =
        [update + prepare + draw, update, prepare, draw].map(|time| time.as_secs_f32() * 1e3);
    let lines = [
        format!("frame {frame:.1} ms"),
        format!("update {update:.1}, prepare {prepare:.1}, draw {draw:.1}"),
        format!("{} draw calls, {} quads", stats.draw_calls, stats.quads),
        format!("{} entities, {} in the UI", cx.scene().len(), cx.ui_scene().len()),
        format!("{} painted", stats.painted_entities),
    ];
    Phrase::plain(lines.join("\n"))
}
