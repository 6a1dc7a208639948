//! The screen for one level.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;

use proscenium::history::UndoStack;
use proscenium::prelude::*;
use proscenium::ui::Opening;

use crate::puzzle::{Puzzle, Turn};
use crate::view::{CELL, Fence, View};

#[derive(Clone, Copy)]
enum Wish {
    /// A step, or a shift while the cursor is on an edge.
    Move(IVec2),
    Shift(IVec2, IVec2),
    NextEdge,
    Undo,
    Redo,
    Restart,
    Level(isize),
}

const EDGES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];
const MOVES: [&str; 4] = ["up", "right", "down", "left"];
const BUTTONS: [(&str, Key, Pad, Wish); 6] = [
    ("Back", Key::PageUp, Pad::LeftBumper, Wish::Level(-1)),
    ("Undo", Key::Z, Pad::East, Wish::Undo),
    ("Redo", Key::Y, Pad::North, Wish::Redo),
    ("Restart", Key::R, Pad::Select, Wish::Restart),
    ("Fence", Key::Space, Pad::South, Wish::NextEdge),
    ("Skip", Key::PageDown, Pad::RightBumper, Wish::Level(1)),
];

pub fn bind_keys(cx: &mut Context) {
    for (action, key, pad, _) in BUTTONS {
        _ = cx.bindings_mut().bind(action, key).bind(action, pad)
    }
}

pub struct Game {
    pub puzzle: Puzzle,
    pub level: usize,
    levels: Rc<[PathBuf]>,
    turns: UndoStack<Puzzle>,
    view: View,
    keys: KeyController<Wish>,
    /// Presses wait for the last slide to end.
    waiting: VecDeque<Wish>,
    clicked: Inbox<Wish>,
    /// The edge being dragged.
    held: Option<IVec2>,
    note: EntityId,
    hint: String,
    is_over: bool,
}

impl Game {
    pub fn open(cx: &mut Context, levels: Rc<[PathBuf]>, level: usize) -> Result<Self> {
        let map: Map = cx.load(&levels[level])?;
        let puzzle = Puzzle::new(&map).map_err(|error| Error::file(&levels[level], error))?;
        cx.set_background(Color::hex(0x1b4042));
        cx.ui_camera_mut().zoom = 0.25;
        cx.camera_mut().zoom = (vec2(240.0, 144.0) / map.bounds().size()).min_element().min(1.0);
        cx.camera_mut().set_position(map.bounds().center() - vec2(0.0, 4.0));
        let [title, hint] =
            ["title", "hint"].map(|key| map.data.get::<String>(key).unwrap_or_default());
        let note = open_panels(cx, format!("{}. {title}", level + 1), puzzle.shifts_left > 0)?;

        let keys = MOVES
            .into_iter()
            .zip(EDGES)
            .fold(KeyController::default(), |keys, it| keys.on_repeat(it.0, Wish::Move(it.1)));
        let keys = BUTTONS.into_iter().fold(keys, |keys, (action, .., wish)| match wish {
            Wish::Undo | Wish::Redo => keys.on_repeat(action, wish),
            _ => keys.on_press(action, wish),
        });
        let (view, clicked, (turns, waiting, held, is_over)) =
            (View::new(cx, map, &puzzle)?, cx.inbox(), Default::default());
        let game = Self {
            puzzle,
            level,
            levels,
            turns,
            view,
            keys,
            waiting,
            clicked,
            held,
            note,
            hint,
            is_over,
        };
        game.update_note(cx).map(|()| game)
    }

    fn grant(&mut self, cx: &mut Context, wish: Wish) -> Result<()> {
        let cursor = cx.kind::<Fence>(self.view.fence)?.cursor;
        let sound = match (wish, cursor) {
            (Wish::Move(way), Some(edge)) | (Wish::Shift(edge, way), _) => {
                self.take(cx, self.puzzle.shift(edge, way))?
            }
            (Wish::Move(way), None) => {
                self.view.face(cx, way).and_then(|()| self.take(cx, self.puzzle.step(way)))?
            }
            (Wish::NextEdge, _) => {
                let next =
                    cursor.map_or(0, |edge| EDGES.iter().take_while(|it| **it != edge).count() + 1);
                cx.kind_mut::<Fence>(self.view.fence)?.cursor =
                    EDGES.get(next).copied().filter(|_| self.puzzle.shifts_left > 0);
                "step"
            }
            (Wish::Undo, _) => ["refuse", "undo"][usize::from(self.turns.undo(&mut self.puzzle)?)],
            (Wish::Redo, _) => ["refuse", "push"][usize::from(self.turns.redo(&mut self.puzzle)?)],
            // Undoing everything leaves it all to be redone, so a restart loses nothing.
            (Wish::Restart, _) => {
                while self.turns.undo(&mut self.puzzle)? {}
                "undo"
            }
            (Wish::Level(by), _) => {
                return go_to(
                    cx,
                    &self.levels,
                    (self.level as isize + by).rem_euclid(self.levels.len() as isize) as usize,
                );
            }
        };
        self.view.slide(cx, &self.puzzle);
        self.update_note(cx).and_then(|()| play(cx, sound))
    }

    /// Returns the sound to play.
    fn take(&mut self, cx: &mut Context, turn: Option<Turn>) -> Result<&'static str> {
        let Some(turn) = turn else { return Ok("refuse") };
        cx.kind_mut::<Fence>(self.view.fence)?.cursor = None;
        let sound = if turn.pushes() { "push" } else { "step" };
        self.turns.apply(&mut self.puzzle, turn).map(|()| sound)
    }

    fn update_note(&self, cx: &mut Context) -> Result<()> {
        let text = match (cx.kind::<Fence>(self.view.fence)?.cursor, self.puzzle.shifts_left) {
            (Some(_), _) => "Push this side with an arrow, or press Space for the next.".into(),
            (_, 0) => self.hint.clone(),
            (_, left) => format!("{}   Fence moves: {left}", self.hint),
        };
        cx.widget_mut::<Label>(self.note).map(|label| label.set_text(Phrase::plain(text)))
    }

    fn celebrate(&mut self, cx: &mut Context) -> Result<()> {
        self.is_over = true;
        for (seed, color) in (0..).zip([0xe2524b, 0xfbcf4f, 0x79cbf2]) {
            let petals = Particles::new()
                .seed(seed)
                .colors([Color::hex(color)])
                .speed(30.0..120.0)
                .gravity((0.0, 90.0));
            let petals =
                cx.burst(petals.life(0.8..1.4), (self.puzzle.player.as_vec2() + 0.5) * CELL, 30);
            cx.entity_mut(petals)?.z = 4;
        }
        let (levels, next) = (self.levels.clone(), (self.level + 1) % self.levels.len());
        let text =
            if next == 0 { r"\wave[1]The whole garden is in order!" } else { r"\wave[1]Solved!" };
        cx.widget_mut::<Label>(self.note)?.set_text(text);
        cx.after(secs(if next == 0 { 4.0 } else { 1.3 }), move |cx| go_to(cx, &levels, next));
        play(cx, "solved")
    }
}

impl Screen for Game {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let wish = self
            .clicked
            .pop()
            .map(Message::into_inner)
            .or_else(|| self.keys.next_command(cx.input()));
        self.waiting.extend(wish.filter(|_| self.waiting.len() < 2));
        if self.view.is_sliding() || self.is_over {
            return Ok(());
        } else if self.view.regroup(cx, &self.puzzle)? {
            play(cx, "merge")?;
        }
        match self.waiting.pop_front() {
            _ if self.puzzle.is_solved() => self.celebrate(cx),
            wish => wish.map_or(Ok(()), |wish| self.grant(cx, wish)),
        }
    }

    /// A tap steps towards it, and a side of the fence can be dragged.
    fn pointer(&mut self, cx: &mut Context, event: &PointerEvent) -> Result<()> {
        let fence = cx.kind::<Fence>(self.view.fence)?.rect;
        let beyond = |edge: IVec2| {
            (event.position - fence.point_at(0.5 + edge.as_vec2() / 2.0)).dot(edge.as_vec2())
        };
        match (event.phase, self.held) {
            (PointerPhase::Down, _) => {
                self.held = EDGES.into_iter().find(|&edge| beyond(edge).abs() < CELL / 3.0)
            }
            (PointerPhase::Drag, Some(edge)) if beyond(edge).abs() > CELL * 0.6 => {
                self.waiting.push_back(Wish::Shift(edge, edge * beyond(edge).signum() as i32));
                self.held = None;
            }
            (PointerPhase::Tap, _) => {
                let offset = (event.position / CELL).floor().as_ivec2() - self.puzzle.player;
                self.waiting.extend(
                    EDGES
                        .into_iter()
                        .filter(|way| way.dot(offset) > 0)
                        .max_by_key(|way| way.dot(offset))
                        .map(Wish::Move),
                );
            }
            _ => {}
        }
        Ok(())
    }
}

fn go_to(cx: &mut Context, levels: &Rc<[PathBuf]>, level: usize) -> Result<()> {
    let levels = levels.clone();
    if let Some(Err(error)) = (levels.len() > 1).then(|| cx.saves().set_setting("level", level)) {
        log::warn!("{error}");
    }
    cx.transition(Transition::Iris(Vec2::splat(0.5)), secs(0.5));
    cx.replace(move |cx| Game::open(cx, levels, level));
    Ok(())
}

fn play(cx: &mut Context, sound: &str) -> Result<()> {
    cx.load(format!("sounds/{sound}.ogg")).map(|sound| _ = cx.audio().play(&sound))
}

/// Returns the label for hints.
fn open_panels(cx: &mut Context, title: String, has_fence: bool) -> Result<EntityId> {
    let mut theme = Theme::default();
    theme.skin = Skin::none();
    theme.raised = Color::hex(0x27694a);
    theme.text.size = 22.0;
    cx.set_theme(theme);
    let buttons = BUTTONS.into_iter().filter(|it| has_fence || it.0 != "Fence").map(
        |(name, key, _, wish)| {
            Button::new(format!(r"{name}  \c[16]\r[#fbcf4f]{}", cx.binding_name(key)))
                .on_press(move |cx| cx.send(wish).map(drop))
        },
    );
    let row = Element::row().gap(10.0).children(buttons);
    cx.open(Window::new(row).place(Place::BOTTOM).opening(Opening::Instant))?;
    let title = Label::new(Phrase::plain(title)).text_size(38.0).bold().tone(Tone::Accent);
    let top =
        Element::column().align(Align::Center).child(title).child(Label::new("").named("note"));
    let top = cx.open(Window::new(top).place(Place::TOP).opening(Opening::Instant))?;
    cx.find_in(top, "note")
}
