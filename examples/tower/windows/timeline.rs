//! The tree of checkpoints, drawn as lines that branch. Choosing one goes there.

use std::collections::BTreeMap;

use proscenium::history::Checkpoint;
use proscenium::prelude::*;
use proscenium::ui::{Look, Widget};

use super::{close, on_turning, open, pager};
use crate::kit::GOLD;
use crate::play::Act;
use crate::view::Layout;
use crate::view::words::{floor_name, name};

/// Between the buttons of two rows.
const GAP: f32 = 4.0;
const LANE_WIDTH: f32 = 16.0;
const COLORS: [u32; 8] =
    [0x79cbf2, 0x8ccf5e, 0xff9470, 0xad6bd6, 0xe3982b, 0x5fae96, 0xe6aef0, 0xbcc6da];

/// One row's part of the tree. Each of the masks has a bit for each lane.
#[derive(Clone, Default)]
struct Junction {
    lane: usize,
    from_above: u8,
    to_below: u8,
    /// The lanes that branch off here.
    forks: u8,
    is_current: bool,
    height: f32,
}

impl Widget for Junction {
    fn measure(&self, _: &Theme, _: Option<f32>) -> Vec2 {
        vec2(LANE_WIDTH * COLORS.len() as f32, self.height)
    }

    fn draw(&self, painter: &mut Painter, _: &Look) {
        let at =
            |lane: usize, share: f32| vec2((lane as f32 + 0.5) * LANE_WIDTH, self.height * share);
        for (lane, color) in COLORS.map(Color::hex).into_iter().enumerate() {
            let start = if self.forks >> lane & 1 == 1 { self.lane } else { lane };
            for (mask, from, to) in [
                (self.from_above, at(lane, 0.0), at(lane, 0.5)),
                (self.to_below, at(start, 0.5), at(lane, 1.0)),
            ] {
                if mask >> lane & 1 == 1 {
                    painter.stroke(&Path::polyline([from, to]), &Stroke::new(3.0, color));
                }
            }
        }
        let (radius, color) =
            if self.is_current { (8.0, GOLD) } else { (5.0, Color::hex(COLORS[self.lane])) };
        painter.fill(&Path::circle(at(self.lane, 0.5), radius), color);
    }
}

/// A first child keeps its parent's lane, and a later one takes a lane that is free down to its row.
fn lay_out(history: &History) -> Vec<Junction> {
    let (mut rows, mut row_of) = (Vec::<Junction>::new(), BTreeMap::new());
    let mut free_from = [0; COLORS.len()];
    for (row, checkpoint) in history.checkpoints().enumerate() {
        row_of.insert(checkpoint.id(), row);
        rows.push(Junction {
            is_current: history.current().is_some_and(|it| it.id() == checkpoint.id()),
            ..<_>::default()
        });
        let Some(parent) = checkpoint.parent().and_then(|id| history.find(id)) else { continue };
        let (top, is_first) = (row_of[&parent.id()], parent.children()[0] == checkpoint.id());
        let spare =
            (0..COLORS.len()).find(|&lane| free_from[lane] < top).unwrap_or(row % COLORS.len());
        let lane = if is_first { rows[top].lane } else { spare };
        rows[row].lane = lane;
        rows[top].forks |= u8::from(!is_first) << lane;
        (top..row).for_each(|above| rows[above].to_below |= 1 << lane);
        (top + 1..=row).for_each(|below| rows[below].from_above |= 1 << lane);
        free_from[lane] = if checkpoint.children().is_empty() { row } else { usize::MAX };
    }
    rows
}

/// Opens at a page, or else at the present.
pub fn timeline(cx: &mut Context, page: Option<usize>) -> Result<()> {
    let layout = Layout::of(cx);
    let (per_page, height) = if layout.is_tall { (9, layout.touch_size + GAP) } else { (13, 38.0) };
    let junctions = lay_out(cx.history());
    let pages = junctions.len().div_ceil(per_page).max(1);
    let page =
        page.unwrap_or(junctions.iter().position(|it| it.is_current).unwrap_or(0) / per_page);
    // The last page overlaps the one before, so that it is full.
    let first = (page * per_page).min(junctions.len().saturating_sub(per_page));
    let rows = cx.history().checkpoints().zip(junctions).skip(first).take(per_page).map(
        |(checkpoint, junction)| {
            let (id, first) = (checkpoint.id(), if junction.is_current { "first" } else { "" });
            let button = Button::new("")
                .selected(junction.is_current)
                .around(caption(cx, checkpoint))
                .height(height - GAP)
                .padding(0.0)
                .named(first);
            let button =
                button.grow().on_press(move |cx| close(cx).and_then(|()| Act::Jump(id).send(cx)));
            Element::row().align(Align::Center).child(Junction { height, ..junction }).child(button)
        },
    );
    let rows = Element::column().height(height * per_page as f32).children(rows);
    let content = Element::column()
        .gap(8.0)
        .child(rows)
        .child(pager(page, pages, |cx, page| timeline(cx, Some(page))));
    open(cx, Phrase::key("action.timeline"), 800.0, content)?;
    on_turning(cx, |cx| timeline(cx, None))
}

/// From a label as `Game::checkpoint` writes it.
fn caption(cx: &Context, checkpoint: &Checkpoint) -> Element {
    let row = Element::row().width_share(1.0).padding((8.0, 0.0));
    let [kind, id, floor, hp] = checkpoint.label().split(' ').collect::<Vec<_>>()[..] else {
        return row.child(Label::new(Phrase::key("moment.here")).text_size(18.0));
    };
    let floor = Label::new(floor_name(cx, floor)).text_size(16.0).tone(Tone::Muted).width(180.0);
    let floor = (!Layout::of(cx).is_tall).then_some(floor);
    row.child(
        Label::new(Phrase::key(format!("moment.{kind}")).with("name", name(cx, id)))
            .text_size(18.0)
            .grow(),
    )
    .children(floor)
    .child(Label::new(format!(r"\i[hp] {hp}")).text_size(18.0).width(90.0))
}
