//! Turns raw mouse and touch events into one stream of taps, long presses and drags.

use super::{InputEvent, PointerButton, PointerId};
use crate::geom::Vec2;
use crate::time::Duration;

/// How far a press may wander, in screen units, before it is a drag.
const DRAG_DISTANCE: f32 = 5.0;
const LONG_PRESS: Duration = Duration::from_millis(500);

/// What a pointer did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PointerPhase {
    /// A button or finger went down. Until it comes up, its events go to the entity that it hit.
    Down,
    /// It moved, pressed or not.
    Move,
    /// It came up.
    Up,
    /// It came up without a drag or a long press.
    Tap,
    /// It stayed down and still for half a second.
    LongPress,
    /// It began to drag. The entity that consumes this is the one being dragged.
    DragStart,
    /// It moved while dragging.
    Drag,
    /// It stopped dragging, by coming up or by being cancelled.
    DragEnd,
    /// Something was dragged here and let go. This goes to the entity underneath.
    Drop,
    /// The press was taken away, as when the window loses focus. No `Up` follows.
    Cancel,
    /// The mouse came over this entity or one of its descendants. This does not bubble.
    Enter,
    /// The mouse left this entity and its descendants. This does not bubble.
    Leave,
    /// The wheel turned.
    Wheel,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gesture {
    pub phase: PointerPhase,
    pub pointer: PointerId,
    pub button: Option<PointerButton>,
    pub position: Vec2,
    pub delta: Vec2,
    /// Whether the press ended by being taken away.
    pub cancelled: bool,
    /// Whether nothing more of its press follows.
    pub is_last: bool,
}

#[derive(Clone, PartialEq)]
enum Progress {
    Fresh,
    LongPressed,
    Dragging,
}

#[derive(Clone)]
struct Press {
    pointer: PointerId,
    button: PointerButton,
    start: Vec2,
    position: Vec2,
    age: Duration,
    progress: Progress,
}

impl Press {
    fn gesture(&self, phase: PointerPhase, delta: Vec2) -> Gesture {
        let (pointer, button, position) = (self.pointer, Some(self.button), self.position);
        Gesture { phase, pointer, button, position, delta, cancelled: false, is_last: false }
    }

    fn move_to(&mut self, position: Vec2, out: &mut Vec<Gesture>) {
        let mut delta = position - self.position;
        if delta == Vec2::ZERO {
            return;
        }
        self.position = position;
        out.push(self.gesture(PointerPhase::Move, delta));
        if self.progress != Progress::Dragging && position.distance(self.start) > DRAG_DISTANCE {
            self.progress = Progress::Dragging;
            out.push(self.gesture(PointerPhase::DragStart, Vec2::ZERO));
            // The deltas of a drag add up to its whole length.
            delta = position - self.start;
        }
        if self.progress == Progress::Dragging {
            out.push(self.gesture(PointerPhase::Drag, delta));
        }
    }

    fn end(self, phase: PointerPhase, out: &mut Vec<Gesture>) {
        let cancelled = phase == PointerPhase::Cancel;
        let closing = match self.progress {
            Progress::Dragging => Some(PointerPhase::DragEnd),
            Progress::Fresh if !cancelled => Some(PointerPhase::Tap),
            _ => None,
        };
        let last = closing.unwrap_or(phase);
        for phase in [phase].into_iter().chain(closing) {
            out.push(Gesture {
                cancelled,
                is_last: phase == last,
                ..self.gesture(phase, Vec2::ZERO)
            });
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Pointers {
    mouse: Option<Vec2>,
    presses: Vec<Press>,
}

impl Pointers {
    pub fn mouse_position(&self) -> Option<Vec2> {
        self.mouse
    }

    pub fn is_pressing(&self, pointer: PointerId) -> bool {
        self.presses.iter().any(|press| press.pointer == pointer)
    }

    pub fn has_fingers(&self) -> bool {
        self.presses.iter().any(|press| press.pointer != PointerId::Mouse)
    }

    pub fn is_dragging(&self) -> bool {
        self.presses.iter().any(|press| press.progress == Progress::Dragging)
    }

    pub fn advance(&mut self, dt: Duration, out: &mut Vec<Gesture>) {
        for press in &mut self.presses {
            press.age += dt;
            if press.progress == Progress::Fresh && press.age >= LONG_PRESS {
                press.progress = Progress::LongPressed;
                out.push(press.gesture(PointerPhase::LongPress, Vec2::ZERO));
            }
        }
    }

    pub fn cancel_all(&mut self, out: &mut Vec<Gesture>) {
        self.presses.drain(..).for_each(|press| press.end(PointerPhase::Cancel, out));
    }

    pub fn apply(&mut self, event: &InputEvent, out: &mut Vec<Gesture>) {
        match *event {
            InputEvent::PointerMove(pointer, position) => self.move_to(pointer, position, out),
            InputEvent::PointerDown(pointer, button, position) => {
                self.move_to(pointer, position, out);
                // A pointer has one press at a time; a second button during it is ignored.
                if self.presses.iter().all(|press| press.pointer != pointer) {
                    let (start, age, progress) = (position, Duration::ZERO, Progress::Fresh);
                    let press = Press { pointer, button, start, position, age, progress };
                    out.push(press.gesture(PointerPhase::Down, Vec2::ZERO));
                    self.presses.push(press);
                }
            }
            InputEvent::PointerUp(pointer, button, position) => {
                self.move_to(pointer, position, out);
                self.presses
                    .extract_if(.., |press| (press.pointer, press.button) == (pointer, button))
                    .for_each(|press| press.end(PointerPhase::Up, out));
            }
            // A drag goes on outside the window, since the system still reports the mouse.
            InputEvent::PointerGone(PointerId::Mouse) => self.mouse = None,
            InputEvent::PointerGone(pointer) => self
                .presses
                .extract_if(.., |press| press.pointer == pointer)
                .for_each(|press| press.end(PointerPhase::Cancel, out)),
            InputEvent::Wheel(lines) => {
                out.extend(self.mouse.map(|at| Gesture::mouse(PointerPhase::Wheel, at, lines)));
            }
            _ => {}
        }
    }

    fn move_to(&mut self, pointer: PointerId, position: Vec2, out: &mut Vec<Gesture>) {
        let is_mouse = pointer == PointerId::Mouse;
        let before = if is_mouse { self.mouse.replace(position) } else { Some(position) };
        if let Some(press) = self.presses.iter_mut().find(|press| press.pointer == pointer) {
            press.move_to(position, out);
        } else if before != Some(position) {
            let delta = position - before.unwrap_or(position);
            out.push(Gesture::mouse(PointerPhase::Move, position, delta));
        }
    }
}

impl Gesture {
    pub fn mouse(phase: PointerPhase, position: Vec2, delta: Vec2) -> Self {
        Self {
            phase,
            pointer: PointerId::Mouse,
            button: None,
            position,
            delta,
            cancelled: false,
            is_last: false,
        }
    }
}
