//! Keys and pointers, as commands and actions.

use std::collections::VecDeque;

use proscenium::input::Binding;
use proscenium::prelude::*;

use super::{Act, Play};
use crate::data::Gift;
use crate::kit::Preferences;
use crate::rules::{Command, WAYS};
use crate::view::{CELL, Layout};
use crate::windows;

const PLAYING: [(&str, Key); 23] = [
    ("turn", Key::Z),
    ("take", Key::Space),
    ("manual", Key::X),
    ("teleporter", Key::G),
    ("floor_up", Key::PageUp),
    ("floor_down", Key::PageDown),
    ("shops", Key::V),
    ("bag", Key::T),
    ("equipment", Key::Q),
    ("pickaxe", Key::Digit1),
    ("bomb", Key::Digit2),
    ("mirror_wings", Key::Digit3),
    ("tools", Key::Digit4),
    ("save", Key::S),
    ("load", Key::D),
    ("undo", Key::A),
    ("redo", Key::W),
    ("timeline", Key::E),
    ("replay", Key::R),
    ("stats", Key::B),
    ("help", Key::H),
    ("restart", Key::N),
    ("menu", Key::Escape),
];
const WATCHING: [(&str, Key); 7] = [
    ("pause", Key::Space),
    ("slower", Key::Z),
    ("faster", Key::C),
    ("step", Key::N),
    ("rewind", Key::A),
    ("take_over", Key::T),
    ("stop", Key::Escape),
];
const PADS: [(&str, Pad); 10] = [
    ("take", Pad::South),
    ("manual", Pad::West),
    ("teleporter", Pad::North),
    ("undo", Pad::LeftBumper),
    ("redo", Pad::RightBumper),
    ("bag", Pad::Select),
    ("menu", Pad::Start),
    ("pause", Pad::South),
    ("take_over", Pad::North),
    ("stop", Pad::East),
];
const DIGITS: [Key; 10] = [
    Key::Digit0,
    Key::Digit1,
    Key::Digit2,
    Key::Digit3,
    Key::Digit4,
    Key::Digit5,
    Key::Digit6,
    Key::Digit7,
    Key::Digit8,
    Key::Digit9,
];

pub fn bind_keys(cx: &mut Context) {
    let bindings = cx.bindings_mut().bind("fullscreen", Key::F11).bind("back", Key::Escape);
    PLAYING.into_iter().chain(WATCHING).for_each(|(action, key)| _ = bindings.bind(action, key));
    for (action, pad) in PADS {
        bindings.bind(action, pad);
    }
    cx.set_global("fullscreen", true);
}

pub fn key_name(cx: &Context, action: &str) -> String {
    let keys = cx.bindings().get(action).iter().filter(|it| matches!(it, Binding::Key(_)));
    keys.map(|&key| cx.binding_name(key)).collect::<Vec<_>>().join(", ")
}

#[derive(Default)]
pub struct Controls {
    /// The rest of a clicked path: each step, and the cell that it ends on.
    path: VecDeque<(IVec2, IVec2)>,
    /// A press that came during a step.
    buffered: Option<IVec2>,
    /// A held key that has been refused is not tried again.
    blocked: Option<IVec2>,
    tapped: Option<IVec2>,
    hovered: Option<(IVec2, EntityId)>,
}

impl Controls {
    /// Forgets what was under way on another floor.
    pub fn reset(&self, cx: &mut Context) -> Self {
        self.hovered.iter().for_each(|(_, card)| _ = cx.remove(*card));
        Self::default()
    }
}

impl Play {
    pub(super) fn take_keys(&mut self, cx: &mut Context) -> Result<()> {
        // These two keys work under a window.
        let is_pressed =
            |action| cx.input().presses().any(|key| cx.bindings().triggers(key, action));
        if is_pressed("manual")
            && cx.ui_scene().find(windows::MANUAL).is_some()
            && windows::is_open(cx)
        {
            return windows::close(cx);
        } else if is_pressed("cancel")
            && self.director.is_in_scene()
            && self.state(cx)?.hero.commands == 0
        {
            self.director.skip(cx);
            return Ok(());
        }
        let input = cx.input();
        let held = |keys: [Key; 2]| keys.into_iter().any(|key| input.key_held(key));
        let digit = (0..).zip(DIGITS).find(|&(_, key)| input.key_pressed(key));
        let actions = if self.watching.is_some() { WATCHING.as_slice() } else { &PLAYING };
        let fires = |action: &&str| {
            if ["undo", "redo", "step", "rewind"].contains(action) {
                input.repeated(action)
            } else {
                input.pressed(action)
            }
        };
        let act = match digit.map(|(number, _)| number) {
            _ if input.pressed("fullscreen") => Some(Act::Named("fullscreen")),
            _ if self.director.is_in_scene() => None,
            // Ctrl with a letter is the system's, or the browser's.
            _ if input.shortcuts().next().is_some() => None,
            _ if held([Key::ControlLeft, Key::ControlRight])
                && !input.presses().any(|it| matches!(it, Binding::Pad(_))) =>
            {
                None
            }
            Some(number) if self.watching.is_some() => Some(Act::Speed(number)),
            Some(number) if held([Key::AltLeft, Key::AltRight]) => {
                Some(Act::Do(match held([Key::ShiftLeft, Key::ShiftRight]) {
                    true => Command::KeepOutfit(number),
                    false => Command::WearOutfit(number),
                }))
            }
            _ => actions.iter().map(|(action, _)| *action).find(fires).map(Act::Named),
        };
        if let Some((_, way)) = WAYS.into_iter().find(|(action, _)| input.pressed(action)) {
            self.controls.buffered = Some(way).filter(|_| !self.director.is_in_scene());
            self.stop_walking(cx)?;
        }
        act.map_or(Ok(()), |act| act.send(cx))
    }

    pub(super) fn stop_walking(&mut self, cx: &mut Context) -> Result<()> {
        if self.controls.path.drain(..).count() > 0 {
            self.board.show_route(cx, [])
        } else {
            Ok(())
        }
    }

    /// Gives the hero his next step, from a key or from a clicked path.
    pub(super) fn steer(&mut self, cx: &mut Context) -> Result<()> {
        let mut keys =
            WAYS.into_iter().fold(KeyController::default(), |keys, it| keys.while_held(it.0, it.1));
        let held = keys.next_command(cx.input());
        self.controls.blocked.take_if(|way| held != Some(*way));
        let way =
            self.controls.buffered.take().or(held.filter(|_| self.controls.blocked.is_none()));
        if self.is_browsing(cx) {
            return self.pan(cx, way.unwrap_or_default().as_vec2() * 4.0);
        } else if let Some(goal) = self.controls.tapped.take() {
            self.head_for(cx, goal)?;
        }
        let planned = self.controls.path.pop_front();
        let Some(way) = way.or(planned.map(|(way, _)| way)) else { return Ok(()) };
        let (before, facing) = self.state(cx).map(|state| (state.hero.at, state.hero.facing))?;
        if !self.command(cx, &Command::Step(way))? && facing != way {
            self.command(cx, &Command::Face(way))?;
        }
        let after = self.state(cx)?.hero.at;
        // Standing still means a fight, a door or a refusal. Only after those that free the way does
        // a held key go on.
        self.controls.blocked =
            (after == before && !self.survey(cx)?.is_open(after + way)).then_some(way);
        if planned.is_some_and(|(_, end)| end != after) || self.director.is_in_scene() {
            self.controls.path.clear();
        }
        self.board.show_route(cx, self.controls.path.iter().map(|(_, end)| *end))
    }

    /// A second click on the way there, or every click if the player likes, moves at once.
    fn head_for(&mut self, cx: &mut Context, goal: IVec2) -> Result<()> {
        let survey = self.survey(cx)?;
        if goal == survey.state.hero.at {
            self.stop_walking(cx)?;
            return Act::Named("turn").send(cx);
        }
        let is_repeat = self.controls.path.back().is_some_and(|(_, end)| *end == goal);
        let mut path: VecDeque<_> = survey.path_to(goal).unwrap_or_default().into();
        let ends = path
            .iter()
            .enumerate()
            .rev()
            .take(2)
            .filter(|_| is_repeat || cx.state().is_ok_and(|it: &Preferences| it.instant_move));
        let leap = ends
            .map(|(index, (_, end))| (index, *end))
            .find(|(_, end)| survey.quiet_steps(|cell| cell == *end).is_some());
        if let Some((index, end)) = leap
            && self.command(cx, &Command::Go(end))?
        {
            path.drain(..=index);
        }
        self.controls.path = path;
        self.board.show_route(cx, [])
    }

    fn pan(&self, cx: &mut Context, by: Vec2) -> Result<()> {
        let (goal, hero) = (cx.camera().position() + by, self.board.hero);
        if by == Vec2::ZERO {
            Ok(())
        } else {
            cx.entity_mut(hero).map(|it| it.position = goal + vec2(-0.5, 0.5) * CELL)
        }
    }

    pub(super) fn point(&mut self, cx: &mut Context, event: &PointerEvent) -> Result<()> {
        let Some(cell) = cell_at(cx, event.screen_position) else { return Ok(()) };
        let is_primary = event.button == Some(PointerButton::Primary);
        match event.phase {
            _ if self.watching.is_some() || self.director.is_in_scene() => Ok(()),
            PointerPhase::Drag if self.is_browsing(cx) => self.pan(cx, -event.delta),
            PointerPhase::Tap if is_primary && !self.is_browsing(cx) => {
                self.controls.tapped = Some(cell);
                Ok(())
            }
            PointerPhase::Tap | PointerPhase::LongPress => self.examine(cx, cell),
            _ => Ok(()),
        }
    }

    /// A right click or a long press opens a monster's page, or reaches for what is beside the hero.
    fn examine(&mut self, cx: &mut Context, cell: IVec2) -> Result<()> {
        let survey = self.survey(cx)?;
        let (hero, floor) = (survey.state.hero, self.board.floor);
        match survey.monster(cell).map(|placed| placed.at) {
            Some(at) if hero.has(&self.kit.tower, Gift::Manual) => {
                windows::monster_page(cx, floor, at)
            }
            _ if hero.at.manhattan_distance(cell) == 1 && !self.is_browsing(cx) => {
                [Command::Face(cell - hero.at), Command::Take]
                    .into_iter()
                    .try_for_each(|it| Act::Do(it).send(cx))
            }
            _ => Ok(()),
        }
    }

    /// Keeps a card of figures beside the monster or item under the mouse.
    pub(super) fn show_hovered(&mut self, cx: &mut Context) -> Result<()> {
        let is_free = !self.director.is_busy() && !windows::is_open(cx) && self.watching.is_none();
        let cell =
            cx.input().mouse_position().and_then(|point| cell_at(cx, point)).filter(|_| is_free);
        if let Some((_, card)) = self.controls.hovered.take_if(|(shown, _)| Some(*shown) != cell) {
            cx.remove(card);
        }
        if let Some(cell) = cell.filter(|_| self.controls.hovered.is_none()) {
            let card = windows::card(cx, &self.survey(cx)?, cell)?;
            let card = card.map_or_else(|| Ok(None), |card| cx.open(card).map(Some))?;
            let card = card.unwrap_or_else(|| cx.ui_scene_mut().add(Entity::group()));
            cx.entity_mut(card)?.pickable = false;
            self.controls.hovered = Some((cell, card));
        }
        Ok(())
    }

    pub(super) fn forget_hovered(&mut self, cx: &mut Context) {
        if let Some((_, card)) = self.controls.hovered.take() {
            cx.remove(card);
        }
    }
}

fn cell_at(cx: &Context, point: Vec2) -> Option<IVec2> {
    Layout::of(cx)
        .board
        .contains(point)
        .then(|| (cx.camera().screen_to_world(point) / CELL).floor().as_ivec2())
}
