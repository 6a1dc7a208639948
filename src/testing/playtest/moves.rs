//! What a player could do now, how likely each is to lead anywhere, and how it is done.

use super::run::Run;
use super::sight::{Sight, digest, without_numbers};
use crate::game::runner::Runner;
use crate::geom::{Rect, Vec2, vec2};
use crate::history::Random;
use crate::input::{Asked, Binding, InputEvent, Key, Mouse, PointerButton, PointerId};
use crate::scene::EntityId;
use crate::ui::{Intent, Role, Steer, Target};

/// The game still listens for what it asked about this many ticks ago.
const RECENT: u64 = 60;
const MAX_LISTENERS: usize = 200;
/// Plain words, and some that could be taken for codes or paths.
const TEXTS: [&str; 6] = ["Ada", "7", "Zoé", "-1", "a b/c", r"\c{x}"];
const SHORTCUTS: &str = "zzysacvxnode";
const KEYS: [Key; 6] = [Key::A, Key::X, Key::Space, Key::Enter, Key::Escape, Key::Up];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Move {
    Tap(Binding),
    /// For a while, perhaps with a second.
    Hold(Binding),
    /// Presses a widget, or gives an answer.
    Work(Target),
    Type(Target),
    Click(Mouse, Rect),
    Drag(Rect),
    Hover,
    AnyKey,
    Shortcut,
    /// Closes the system's file dialog.
    PickNothing,
    Wait(u64),
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub action: Move,
    /// The same for this move whenever it is offered.
    pub id: u64,
    pub weight: f32,
}

pub(super) struct Choices {
    pub all: Vec<Choice>,
    /// Nothing in the game listens to the player now.
    pub is_idle: bool,
    /// The keys that it listens for.
    heard: Vec<Binding>,
}

impl Choices {
    /// `points` says whether the screen may have code for pointers.
    pub fn new(run: &mut Run, sight: &Sight, points: bool) -> Self {
        let now = run.take.ticks;
        let recent = run.asked.iter().filter(|(_, tick)| tick + RECENT >= now);
        let asked: Vec<_> = recent.map(|&(asked, _)| asked).collect();
        let mut choices = Self { all: Vec::new(), is_idle: true, heard: Vec::new() };
        run.look(|runner| {
            choices.add_keys(runner, sight, &asked);
            choices.add_pointers(runner, sight, points || asked.contains(&Asked::Mouse));
            choices.add_widgets(runner, sight);
            if runner.context.file_request.is_some() {
                choices.add(Move::PickNothing, "file", 20.0);
            }
        });
        choices.is_idle = choices.is_idle && !sight.is_modal();
        choices.add(Move::Wait(20), "pause", if choices.is_idle { 20.0 } else { 0.1 });
        choices.add(Move::Wait(600), "wait", 0.003);
        choices.follow_dialog(run, sight);
        choices
    }

    fn add(&mut self, action: Move, name: impl std::hash::Hash, weight: f32) {
        self.all.push(Choice { action, id: digest(name), weight });
    }

    fn add_keys(&mut self, runner: &Runner, sight: &Sight, asked: &[Asked]) {
        let bindings = runner.context.bindings();
        let binding = |asked: &Asked| if let Asked::Binding(it) = *asked { Some(it) } else { None };
        self.heard = asked.iter().filter_map(binding).collect();
        self.is_idle &= asked.iter().all(|&it| it == Asked::NoPointer);
        let share = if sight.is_modal() { 0.05 } else { 1.0 };
        let is_way =
            |key| ["left", "right", "up", "down"].iter().any(|it| bindings.triggers(key, it));
        let others = self.heard.iter().filter(|&&key| !is_way(key)).count();
        for key in self.heard.clone() {
            let weight = share * if is_way(key) { 1.0 } else { (3.0 / others as f32).min(1.0) };
            self.add(Move::Tap(key), ("tap", key), weight);
            self.add(Move::Hold(key), ("hold", key), weight * if is_way(key) { 0.5 } else { 0.05 });
        }
        let has_window = sight.is_modal() || runner.context.focus().is_some();
        for action in bindings.actions() {
            let weight = match action {
                "confirm" if has_window && runner.context.focus().is_none() => 2.0,
                "cancel" if has_window => 0.8,
                _ if has_window => 0.05,
                _ => 0.01,
            };
            if let Some(&key) = bindings.get(action).first() {
                self.add(Move::Tap(key), action, weight);
            }
        }
        if asked.contains(&Asked::AnyKey) {
            self.add(Move::AnyKey, "any", 1.0);
        }
        if asked.contains(&Asked::Shortcuts) {
            self.add(Move::Shortcut, "shortcut", 0.4 * share);
        }
    }

    fn add_pointers(&mut self, runner: &Runner, sight: &Sight, points: bool) {
        let cx = &runner.context;
        let (screen, listeners) = (Rect::from_size(sight.size), cx.pointer_listeners());
        let points = points || listeners.contains(&None);
        let share = if points && !sight.is_modal() { 1.0 } else { 0.02 };
        self.add(Move::Click(Mouse::Left, screen), "click", share);
        self.add(Move::Drag(screen), "drag", 0.3 * share);
        self.add(Move::Hover, "hover", 0.05 * share);
        for button in [Mouse::Right, Mouse::WheelUp, Mouse::WheelDown] {
            self.add(Move::Click(button, screen), button, 0.05 * share);
        }

        let in_world = listeners.iter().flatten().filter(|&&id| cx.window_around(id).is_none());
        let rects: Vec<_> =
            in_world.filter_map(|&id| rect_of(runner, id)).take(MAX_LISTENERS).collect();
        self.is_idle &= !points && rects.is_empty();
        let each = if sight.is_modal() { 0.05 } else { 3.0 } / rects.len().max(3) as f32;
        for (index, &rect) in rects.iter().enumerate() {
            self.add(Move::Click(Mouse::Left, rect), ("click", index), each);
            self.add(Move::Drag(rect), ("drag", index), each * 0.4);
        }
    }

    fn add_widgets(&mut self, runner: &Runner, sight: &Sight) {
        let cx = &runner.context;
        // Buttons beside a game that is played with keys are seldom the point of it.
        let mass = if sight.is_modal() || cx.focus().is_some() || self.heard.is_empty() {
            4.0
        } else {
            0.5
        };
        let first = self.all.len();
        for window in sight.windows.iter().filter(|it| it.is_reachable) {
            for (index, (target, it)) in
                window.targets().enumerate().filter(|(_, (_, it))| it.enabled)
            {
                let Some(widget) = window.widgets.iter().find(|it| it.id == target.widget) else {
                    continue;
                };
                let name = (index, without_numbers(&it.label));
                if widget.scrolls && target.part.is_none() {
                    self.add(Move::Click(Mouse::WheelDown, it.rect), ("down", index), 0.2);
                    self.add(Move::Click(Mouse::WheelUp, it.rect), ("up", index), 0.05);
                } else if it.role == Role::TextField {
                    self.add(Move::Type(target), ("type", name), 1.0);
                } else if it.role == Role::Slider {
                    self.add(Move::Click(Mouse::Left, it.rect), ("slide", name), 0.5);
                } else if it.parts.is_empty() && (widget.can_focus || widget.listens) {
                    self.add(Move::Work(target), ("work", &name), 1.0);
                }
                if widget.listens {
                    self.add(Move::Drag(it.rect), ("carry", index), 0.5);
                }
            }
            // A widget that takes no focus may still answer a click.
            let unknown =
                cx.ui_scene().subtree(window.id).filter(|&id| cx.is_mouse_only_widget(id));
            for (index, id) in unknown.take(MAX_LISTENERS).enumerate() {
                if let Some(rect) = rect_of(runner, id) {
                    self.add(Move::Click(Mouse::Left, rect), ("poke", index), 0.3);
                }
            }
        }
        let added = &mut self.all[first..];
        let sum: f32 = added.iter().map(|it| it.weight).sum();
        added.iter_mut().for_each(|it| it.weight *= (mass / sum).min(1.0));
        self.is_idle &= added.is_empty();
        for window in sight.windows.iter().filter(|it| it.is_reachable) {
            if let Some(rect) = rect_of(runner, window.id) {
                self.add(Move::Click(Mouse::Left, rect), "window", 0.03);
                self.add(Move::Drag(rect), "move window", 0.005);
            }
        }
    }

    /// While someone speaks, nearly all the time goes to reading on and answering.
    fn follow_dialog(&mut self, run: &mut Run, sight: &Sight) {
        let Some(top) =
            sight.windows.iter().rfind(|it| it.is_reachable).filter(|_| sight.line.is_some())
        else {
            return;
        };
        let has = |role| top.widgets.iter().any(|it| it.description.role == role);
        let (reads, answers) = (has(Role::Line), has(Role::Menu) || has(Role::TextField));
        if reads || answers {
            let is_answer = |it: &Choice| matches!(it.action, Move::Work(_) | Move::Type(_));
            self.all.iter_mut().filter(|it| !is_answer(it)).for_each(|it| it.weight *= 0.01);
        }
        let confirm = run.look(|runner| runner.context.bindings().key_for("confirm")).flatten();
        if let Some(confirm) = confirm.filter(|_| reads) {
            let is_skipping = skip_key(run).is_some_and(|key| run.is_holding(key));
            self.add(Move::Tap(confirm), "read", if is_skipping { 0.1 } else { 4.0 });
            self.add(Move::Wait(2), "skim", if is_skipping { 4.0 } else { 0.0 });
        }
    }

    /// For a hold, it returns the sight just after the press, which a tap would have led to as well.
    pub fn make(
        &self,
        action: Move,
        run: &mut Run,
        sight: &Sight,
        random: &mut Random,
    ) -> Option<Sight> {
        let screen = Rect::from_size(sight.size);
        match action {
            Move::Tap(key) => play(run, key.events(point_in(screen, random))),
            Move::Hold(key) => {
                let second = random.pick(&self.heard).filter(|&&it| it != key).copied();
                let keys = [Some(key), second.filter(|_| random.chance(0.3))];
                let point = point_in(screen, random);
                let (downs, ups): (Vec<_>, Vec<_>) =
                    keys.into_iter().flatten().map(|it| it.events(point).into()).unzip();
                for event in downs {
                    run.send(event);
                }
                run.tick();
                let pressed = run.look(Sight::of);
                run.wait(4 << random.int(1..=4));
                for event in ups {
                    run.send(event);
                }
                run.tick();
                return pressed;
            }
            Move::Work(target) => {
                let has_focus = run.look(|it| it.context.focus()).flatten() == Some(target.widget);
                let by_keys = has_focus && random.chance(0.8);
                work(run, target, if by_keys { Intent::PressByKeys } else { Intent::Press });
            }
            Move::Type(target) => type_into(run, target, random),
            Move::Click(button, rect) => {
                play(run, Binding::Mouse(button).events(point_in(rect, random)))
            }
            Move::Drag(rect) => {
                let ends = self
                    .all
                    .iter()
                    .filter_map(|it| if let Move::Drag(to) = it.action { Some(to) } else { None });
                let widgets =
                    sight.windows.iter().flat_map(|it| &it.widgets).map(|it| it.description.rect);
                let end = random
                    .pick(&ends.chain(widgets).collect::<Vec<_>>())
                    .copied()
                    .unwrap_or(screen);
                let (from, to) = (point_in(rect, random), point_in(end, random));
                let (mouse, button) = (PointerId::Mouse, PointerButton::Primary);
                play(
                    run,
                    [
                        InputEvent::PointerDown(mouse, button, from),
                        InputEvent::PointerMove(mouse, from.midpoint(to)),
                        InputEvent::PointerMove(mouse, to),
                        InputEvent::PointerUp(mouse, button, to),
                    ],
                );
            }
            Move::Hover => {
                play(run, [InputEvent::PointerMove(PointerId::Mouse, point_in(screen, random))])
            }
            Move::AnyKey => play(
                run,
                Binding::Key(KEYS[random.int(0..KEYS.len() as i32) as usize]).events(Vec2::ZERO),
            ),
            Move::Shortcut => play(
                run,
                random.pick(SHORTCUTS.as_bytes()).map(|&it| InputEvent::Shortcut(it.into())),
            ),
            Move::PickNothing => {
                run.look_mut(|runner| runner.context.file_request = None);
                play(run, [InputEvent::FilePicked(None)]);
            }
            Move::Wait(ticks) => run.wait(ticks),
        }
        None
    }
}

fn skip_key(run: &mut Run) -> Option<Binding> {
    run.look(|runner| runner.context.bindings().key_for("skip_text")).flatten()
}

/// Holds or lets go of the key that makes lines fly past. One press then does for a whole conversation.
pub(super) fn set_skipping(run: &mut Run, skips: bool) {
    if let Some(key) = skip_key(run).filter(|&key| run.is_holding(key) != skips) {
        let [down, up] = key.events(Vec2::ZERO);
        run.send(if skips { down } else { up });
    }
}

/// A tick for each, as the harness does it.
fn play(run: &mut Run, events: impl IntoIterator<Item = InputEvent>) {
    for event in events {
        run.send(event);
        run.tick();
    }
}

fn work(run: &mut Run, target: Target, intent: Intent) {
    /// A row further down a list than this is reached in several moves.
    const MAX_STEPS: usize = 60;
    for _ in 0..MAX_STEPS {
        let steer =
            run.look(|runner| runner.context.steer(target, intent)).unwrap_or(Steer::OutOfReach);
        match steer.events() {
            Some(events) => play(run, events),
            None => run.tick(),
        }
        if steer.is_last() || run.has_ended() {
            return;
        }
    }
}

fn type_into(run: &mut Run, target: Target, random: &mut Random) {
    if run.look(|runner| runner.context.focus()).flatten() != Some(target.widget) {
        work(run, target, Intent::Press);
    }
    let text = random.pick(&TEXTS).map(|&text| InputEvent::Text(text.into()));
    play(run, [InputEvent::Shortcut('a')].into_iter().chain(text));
    if random.chance(0.7) {
        play(run, Binding::Key(Key::Enter).events(Vec2::ZERO));
    }
}

/// The part of an entity, or else of those inside it, that is on screen.
fn rect_of(runner: &Runner, id: EntityId) -> Option<Rect> {
    let cx = &runner.context;
    let scene = cx.stage().scene(id).ok().filter(|it| it.is_visible(id))?;
    let own = |id| {
        Some(scene.entity(id).ok()?.bounds()).filter(|it| !it.is_empty()).zip(cx.to_screen(id))
    };
    let (bounds, to_screen) = scene.subtree(id).find_map(own)?;
    Some(bounds.transformed(to_screen).intersection(Rect::from_size(cx.stage().size())))
        .filter(|it| !it.is_empty())
}

fn point_in(rect: Rect, random: &mut Random) -> Vec2 {
    rect.point_at(vec2(random.float(0.03..0.97), random.float(0.03..0.97))).round()
}
