//! Shows the rules' messages on the board, in order. Only walking and scenes take time: every other
//! effect plays on while the hero does the next thing.

use std::collections::VecDeque;

use proscenium::events::Effect;
use proscenium::prelude::*;

use crate::data::{Amounts, Stat};
use crate::kit::{GOLD, GREEN, INK, Kit, RED, play_music};
use crate::rules::{Message, OwnCommand};
use crate::view::words::{about, name, short};
use crate::view::{Board, CELL, Layout, centre};
use crate::windows;

/// Just under seven ticks, so that one step follows another with no gap.
pub const STEP_SECONDS: f32 = 0.1166;
const ACTOR_STEP_SECONDS: f32 = 0.22;
/// How far down the panel the hero's health ends, on a wide screen.
const UNDER_HEALTH: f32 = 184.0;

#[derive(Default)]
pub struct Director {
    queue: VecDeque<Message>,
    /// What the next message waits for.
    waiting: Vec<Task>,
    question: Option<Task<usize>>,
    /// Walks that were not waited for.
    walks: Vec<Task>,
    is_in_scene: bool,
    has_changed_floor: bool,
    /// The rest of this scene is being skipped.
    skips_lines: bool,
    /// While a replay plays, at this speed, nothing waits and nobody speaks.
    pub hurry: Option<f32>,
}

impl Director {
    pub fn is_busy(&self) -> bool {
        !self.is_caught_up() || self.question.is_some() || self.is_waiting()
    }

    fn is_waiting(&self) -> bool {
        self.hurry.is_none() && self.waiting.iter().any(Task::is_running)
    }

    pub fn is_caught_up(&self) -> bool {
        self.queue.is_empty()
    }

    /// Whether an event is speaking, or moving someone.
    pub fn is_in_scene(&self) -> bool {
        self.is_in_scene && self.is_busy()
    }

    /// Goes to the end of the scene, or to its next question.
    pub fn skip(&mut self, cx: &mut Context) {
        self.skips_lines = self.question.is_none();
        self.waiting.iter().for_each(|task| cx.finish(task));
    }

    pub fn has_changed_floor(&mut self) -> bool {
        std::mem::take(&mut self.has_changed_floor)
    }

    pub fn present(
        &mut self,
        cx: &mut Context,
        board: &mut Board,
        messages: &mut Vec<Message>,
    ) -> Result<()> {
        self.is_in_scene &= self.is_busy();
        self.queue.extend(messages.drain(..));
        self.advance(cx, board).map(drop)
    }

    /// Shows what is due, and returns the answer to a question once there is one.
    pub fn advance(&mut self, cx: &mut Context, board: &mut Board) -> Result<Option<usize>> {
        while !self.is_waiting() {
            let Some(message) = self.queue.pop_front() else { break };
            self.waiting.clear();
            self.show(cx, board, message)?;
            if self.skips_lines {
                self.skip(cx);
            }
        }
        self.skips_lines &= self.is_busy();
        Ok(self.question.take_if(|task| !task.is_running()).and_then(|task| task.result().copied()))
    }

    fn show(&mut self, cx: &mut Context, board: &mut Board, message: Message) -> Result<()> {
        let (kit, hero) = (Kit::of(cx)?, board.hero_centre(cx)?);
        let step = secs(STEP_SECONDS / self.hurry.unwrap_or(1.0));
        let sound = match message {
            Message::Refused("") => return Ok(()),
            Message::Refused(reason) => self.notice(cx, Phrase::key(reason)).map(|()| "refuse")?,
            Message::Turned(way) => return board.face(cx, way),
            Message::Stepped(way) => board
                .walk(cx, "hero", &[way], step)
                .map(|task| self.waiting.extend(task))
                .map(|()| "step")?,
            Message::Jumped(to) => {
                board.place(cx, "hero", to)?;
                board.animate(cx, "sparkle", centre(to)).map(|()| "select")?
            }
            Message::Entered { floor, at, state, actors } => {
                let floor = kit.tower.floor(&floor)?;
                self.hurry.is_none().then(|| cx.transition(Transition::Through(INK), secs(0.25)));
                board.show(cx, floor, &state, &actors, Some(at))?;
                floor.settings.music.iter().try_for_each(|music| play_music(cx, music))?;
                // A key held up the stairs must not walk straight into something on the next floor.
                crate::rules::WAYS.iter().for_each(|(action, _)| cx.consume(action));
                self.has_changed_floor = true;
                "stairs"
            }
            Message::Fought { at, damage } => {
                cx.stop(board.doll);
                cx.play(board.doll, "attack")?;
                board.animate(cx, "slash", centre(at))?;
                wound(cx, board, damage).map(|()| "hit")?
            }
            Message::Hurt(damage) => wound(cx, board, damage).map(|()| "hurt")?,
            Message::Took { at, item, ratio } => self.take(cx, board, at, &item, ratio)?,
            Message::Gained(amounts) => gain(cx, board, &amounts, 1, hero).map(|()| "coin")?,
            Message::Opened(at) => return open_door(cx, board, at).map(|()| kit.play(cx, "door")),
            Message::Destroyed(at) => return destroy(cx, board, at),
            Message::Moved { from, to } => {
                board.move_thing(cx, from, to, step);
                "step"
            }
            Message::Thing { at, id } => return board.set_thing(cx, at, &id),
            Message::Ground { at, id } => {
                return board
                    .set_ground(cx, at, &id)
                    .and_then(|()| board.animate(cx, "frost", centre(at)));
            }
            Message::Used(item) => {
                board.float(cx, format!(r"\i[{item}]"), GOLD, hero).map(|()| "magic")?
            }
            Message::Afflicted(ailment) => self
                .notice(cx, Phrase::key(format!("afflicted.{ailment:?}").to_lowercase()))
                .map(|()| "hurt")?,
            Message::LevelUp => {
                board.animate(cx, "light", hero)?;
                self.notice(cx, Phrase::key("ui.level_up")).map(|()| "level")?
            }
            Message::Shop(shop) if self.hurry.is_none() => return windows::shop(cx, &shop, 0),
            Message::Shop(_) => return Ok(()),
            Message::Said { .. } | Message::Asked { .. } if self.hurry.is_some() => return Ok(()),
            Message::Said { line, who, waits: false } => {
                let speaker =
                    who.map_or(String::new(), |who| format!(r"\r[gold]{}\r  ", name(cx, &who)));
                return self.notice(cx, Phrase::from(speaker + "{line}").with_phrase("line", line));
            }
            Message::Said { .. } if self.skips_lines => return Ok(()),
            Message::Said { line, who, .. } => {
                let line = dialog_line(cx, board, line, who)?;
                self.waiting.push(cx.say(line));
                self.is_in_scene = true;
                return Ok(());
            }
            Message::Asked { line, who, choices } => {
                let line = dialog_line(cx, board, line, who)?;
                let entries = choices
                    .into_iter()
                    .map(|(text, is_enabled)| MenuEntry::new(text).enabled(is_enabled));
                self.question = Some(cx.ask(line, entries));
                self.is_in_scene = true;
                self.skips_lines = false;
                return Ok(());
            }
            Message::Event(effect) => return self.show_effect(cx, board, effect),
        };
        kit.play(cx, sound);
        Ok(())
    }

    fn show_effect(
        &mut self,
        cx: &mut Context,
        board: &mut Board,
        effect: Effect<OwnCommand>,
    ) -> Result<()> {
        match effect {
            Effect::Pause(_) if self.hurry.is_some() => {}
            Effect::Move { who, steps, wait, .. } => {
                let time = if self.hurry.is_some() { 0.0 } else { ACTOR_STEP_SECONDS };
                let walk = board.walk(cx, &who, &steps, secs(time))?;
                self.walks.retain(Task::is_running);
                if wait { &mut self.waiting } else { &mut self.walks }.extend(walk);
            }
            Effect::WaitForAll => self.waiting.append(&mut self.walks),
            Effect::Pause(time) => self.waiting.push(cx.tween(Tween::wait(time))),
            Effect::Actors(actors) => board.set_actors(cx, &actors)?,
            Effect::Tone(color, time) => {
                let colors =
                    Property::camera(cx.stage().world_view(), |camera| &mut camera.filters.colors);
                let time = if self.hurry.is_some() { Duration::ZERO } else { time };
                let tone = cx.tween(Tween::to(colors, ColorMatrix::multiply(color), time));
                // Putting it in the place of the last one cancels that.
                cx.set_state(tone.cancel_on_drop());
            }
            Effect::Animate { name, at, .. } => {
                board.animate(cx, &name, at.map_or(board.hero_centre(cx)?, centre))?
            }
            Effect::Sound(sound) => Kit::of(cx)?.play(cx, &sound),
            _ => {}
        }
        self.is_in_scene |= !self.waiting.is_empty();
        Ok(())
    }

    fn notice(&self, cx: &mut Context, phrase: Phrase) -> Result<()> {
        if self.hurry.is_none() { cx.toast(phrase).map(drop) } else { Ok(()) }
    }

    /// Returns the sound to play.
    fn take(
        &self,
        cx: &mut Context,
        board: &mut Board,
        at: IVec2,
        id: &str,
        ratio: i64,
    ) -> Result<&'static str> {
        let kit = Kit::of(cx)?;
        board.set_thing(cx, at, "")?;
        let gives = &kit.tower.items[id].gives;
        let is_key = kit.tower.blocks.values().any(|block| block.door.as_deref() == Some(id));
        if !gives.is_empty() {
            gain(cx, board, gives, ratio, centre(at))?;
            let sounds = [(Stat::Hp, "potion"), (Stat::Gold, "coin")];
            return Ok(sounds
                .into_iter()
                .find(|it| gives.contains_key(it.0.name()))
                .map_or("gem", |it| it.1));
        } else if is_key {
            return gain(cx, board, &[(id.into(), 1)].into(), 1, centre(at)).map(|()| "key");
        }
        board.animate(cx, "sparkle", centre(at))?;
        let notice = format!(r"\i[{id}] \r[gold]{}\r  {}", name(cx, id), about(cx, id));
        self.notice(cx, notice.into()).map(|()| "item")
    }
}

/// Also places the box clear of the hero, and of his health.
fn dialog_line(cx: &mut Context, board: &Board, text: Phrase, who: Option<String>) -> Result<Line> {
    let layout = Layout::of(cx);
    let height = (cx.camera().world_to_screen(board.hero_centre(cx)?).y - layout.board.min.y)
        / layout.board.size().y;
    let mut margin = layout.clear_of_bars(0.0);
    margin.top += if layout.is_tall { 0.0 } else { UNDER_HEALTH };
    let place = if height > 0.62 { Place::TOP } else { Place::BOTTOM };
    cx.configure_dialog(|dialog| (dialog.place, dialog.margin) = (place, margin));

    let Some(who) = who else { return Ok(Line::new(text)) };
    let portrait = Kit::of(cx)?.portrait(cx, &who)?;
    let scale = 96.0 / portrait.size().y;
    let scale = if scale > 1.0 { scale.floor() } else { scale };
    Ok(Line::new(text).speaker(name(cx, &who)).portrait(portrait, scale))
}

fn gain(cx: &mut Context, board: &Board, amounts: &Amounts, ratio: i64, at: Vec2) -> Result<()> {
    let parts = amounts
        .iter()
        .filter(|it| *it.1 != 0)
        .map(|(id, amount)| format!(r"\i[{id}]{:+}", amount.saturating_mul(ratio)));
    board.float(cx, parts.collect::<Vec<_>>().join(" "), GREEN, at - vec2(0.0, CELL / 2.0))
}

fn wound(cx: &mut Context, board: &Board, damage: i64) -> Result<()> {
    if damage > 0 {
        let blush = Tween::value(RED, Color::WHITE, secs(0.3), {
            let hero = board.doll;
            move |cx, tint| cx.entity_mut(hero).map(|hero| hero.tint = tint)
        });
        cx.tween(blush);
        board.float(
            cx,
            format!("\u{2212}{}", short(damage)),
            RED,
            board.hero_centre(cx)? - vec2(0.0, CELL / 2.0),
        )?;
    }
    Ok(())
}

/// The door sinks into the floor.
fn open_door(cx: &mut Context, board: &mut Board, at: IVec2) -> Result<()> {
    let Some(door) = board.take_thing(at) else { return Ok(()) };
    let height = cx.entity(door)?.bounds().size().y;
    let sink = Tween::value(0.0, height, secs(0.22), move |cx, depth: f32| {
        let door = cx.entity_mut(door)?;
        door.anchor = Anchor::Point(vec2(0.0, -depth.round()));
        door.set_clip(Some(Rect {
            max: vec2(door.bounds().max.x + CELL, -depth.round()),
            ..door.bounds()
        }));
        Ok(())
    });
    board.pass(cx, door, sink)
}

/// The thing flashes white and fades.
fn destroy(cx: &mut Context, board: &mut Board, at: IVec2) -> Result<()> {
    let Some(thing) = board.take_thing(at) else { return Ok(()) };
    cx.entity_mut(thing)?.filters_mut().colors = ColorMatrix::cover(Color::WHITE.with_alpha(0.8));
    let dust = Particles::new()
        .speed(12.0..45.0)
        .life(0.2..0.45)
        .size(1.5..3.0)
        .colors([GOLD, Color::WHITE]);
    let dust = cx.burst(
        dust.seed(u64::from(at.x.unsigned_abs() * 64 + at.y.unsigned_abs())),
        centre(at),
        12,
    );
    cx.entity_mut(dust)?.z = 2;
    board.pass(cx, thing, Tween::fade_to(thing, 0.0, secs(0.25)))
}
