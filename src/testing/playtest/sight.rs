//! What the tester sees of a game, boiled down to numbers that are the same in every run.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::Xxh3Default;

use crate::game::Context;
use crate::game::runner::Runner;
use crate::geom::Vec2;
use crate::history::History;
use crate::scene::{Entity, EntityId, Text};
use crate::ui::{Description, Role, ShownWindow};

/// Of a larger world, only so many are watched for where they go.
const MAX_ENTITIES: usize = 1000;
/// An entity has been somewhere new when it is in a new square of about this share of the screen.
const SQUARES_ACROSS: f32 = 20.0;

pub(super) fn digest(value: impl Hash) -> u64 {
    let mut hasher = Xxh3Default::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// With each number made a `#`, so that a score does not make a screen another one.
pub(super) fn without_numbers(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars().map(|it| if it.is_numeric() { '#' } else { it }) {
        if character != '#' || !plain.ends_with('#') {
            plain.push(character);
        }
    }
    plain
}

/// Whether a section only keeps count of a story's lines, and so differs on every route.
pub(super) fn is_bookkeeping(key: &str) -> bool {
    key.starts_with(History::OWN_PREFIX) && !key.ends_with("/variables")
}

/// One thing that is so. It is the more remarkable the fewer of its family have been seen.
#[derive(Clone, Copy)]
pub(super) struct Fact {
    pub family: u64,
    pub value: u64,
    /// The same, but for a place, whose value is only roughly where it is.
    pub exactly: u64,
}

impl Fact {
    fn new(family: impl Hash, value: u64) -> Self {
        Self { family: digest(family), value, exactly: value }
    }
}

pub(super) struct Sight {
    pub windows: Vec<ShownWindow>,
    /// The open screens' types.
    pub screens: u64,
    /// Those, and what sorts of widget are in reach.
    pub shape: u64,
    /// That, and what those say, but for numbers.
    pub place: u64,
    /// The same for each window by itself, so that two known ones side by side are nothing new.
    pub views: Vec<u64>,
    /// The line that is being spoken, with its numbers.
    pub line: Option<u64>,
    pub is_in_backlog: bool,
    pub facts: Vec<Fact>,
    /// All that the game says or stores.
    pub words: u64,
    /// That, and where things are.
    pub state: u64,
    pub size: Vec2,
}

impl Sight {
    pub fn of(runner: &Runner) -> Self {
        let cx = &runner.context;
        let windows = cx.shown_windows();
        let screens = digest(runner.screen_names().collect::<Vec<_>>());
        let (mut shape, mut place, mut line) = (screens, screens, None);
        let (mut facts, mut is_in_backlog) = (Vec::new(), false);
        let mut views = vec![screens];
        for window in &windows {
            let mut view = screens;
            let has = |role| window.widgets.iter().any(|it| it.description.role == role);
            is_in_backlog |=
                line.is_some() && window.is_modal && !has(Role::Menu) && !has(Role::TextField);
            // A log reads differently on every route.
            let is_log = is_in_backlog
                || window.widgets.iter().any(|it| it.scrolls && it.description.parts.is_empty());
            for (_, it) in window.targets().filter(|(_, it)| !is_log || it.role != Role::Text) {
                let label = without_numbers(&it.label);
                if it.role == Role::Line {
                    line = Some(digest(&it.label));
                }
                if window.is_reachable && it.role != Role::MenuEntry {
                    shape = digest((shape, it.role));
                }
                view = mix(view, digest((&label, it.enabled, it.role == Role::Tab && it.selected)));
                facts.push(Fact::new(&label, reading(it)));
            }
            if window.is_reachable || has(Role::Line) {
                place = mix(place, view);
                views.push(view);
            }
        }
        let sections = cx.history().section_hashes().filter(|(key, _)| !is_bookkeeping(key));
        facts.extend(sections.map(|(key, value)| Fact::new(key, value)));
        for (_, text) in free_texts(cx) {
            facts.push(Fact::new(without_numbers(text), digest(text)));
        }
        let words = facts.iter().fold(place, |sum, it| sum.wrapping_add(mix(it.family, it.value)));

        let size = cx.stage().size();
        let square = size.min_element().max(1.0) / SQUARES_ACROSS;
        let mut state = words;
        for (index, (_, entity)) in cx.scene().iter().take(MAX_ENTITIES).enumerate() {
            let family = screens.wrapping_add(index as u64);
            let pair =
                |point: Vec2| u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits());
            let exactly = pair(entity.position);
            facts.push(Fact { family, value: pair((entity.position / square).floor()), exactly });
            state ^= mix(family, exactly);
        }
        Self {
            windows,
            screens,
            shape,
            place,
            views,
            line,
            is_in_backlog,
            facts,
            words,
            state,
            size,
        }
    }

    pub fn is_modal(&self) -> bool {
        self.windows.iter().any(|it| it.is_modal)
    }

    /// The words by which a person would know this place, from the top window down.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        let windows = self.windows.iter().rev().flat_map(|window| {
            let all = window.targets().map(|(_, it)| it);
            all.filter(|it| window.is_reachable || it.role == Role::Line)
        });
        windows.map(|it| it.label.as_str()).filter(|it| !it.is_empty())
    }
}

pub(super) fn mix(a: u64, b: u64) -> u64 {
    (a.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ b)
        .wrapping_mul(0xbf58_476d_1ce4_e5b9)
        .rotate_left(31)
}

/// What a widget tells the player. Where the cursor is tells nothing.
fn reading(widget: &Description) -> u64 {
    digest((&widget.label, &widget.value, widget.selected && widget.role != Role::MenuEntry))
}

/// The texts that are in no window.
pub(super) fn free_texts(cx: &Context) -> impl Iterator<Item = (EntityId, &str)> {
    let entities = cx.stage().scenes().flat_map(|scene| scene.iter().take(MAX_ENTITIES));
    let shown = entities.filter(|(_, entity)| entity.visible);
    shown.filter_map(|(id, entity)| Some((id, entity.kind::<Text>()?.layout().text().as_str())))
}

/// Tells whether two runs look the same, down to the least thing that a player could have changed.
#[derive(Default)]
pub(super) struct Portrait {
    /// The newest stamp at the last look. What has a newer one has been given another picture.
    stamp: u32,
}

impl Portrait {
    pub fn take(&mut self, runner: &Runner, sight: &Sight) -> u64 {
        let cx = &runner.context;
        let mut hasher = Xxh3Default::new();
        let opening: Vec<_> = sight.windows.iter().map(|it| it.is_opening).collect();
        let history = cx.history().state_hash().ok();
        (sight.state, opening, history, cx.has_quit, cx.is_paused(), cx.is_fullscreen())
            .hash(&mut hasher);
        (format!("{:?}", cx.backgrounds()), cx.saves().folder.memory()).hash(&mut hasher);
        for (_, view) in cx.stage().views() {
            let camera = &view.camera;
            let [x, y] = camera.position().to_array();
            [x, y, camera.zoom, camera.rotation].map(f32::to_bits).hash(&mut hasher);
        }
        let before = self.stamp;
        let entities = cx.stage().scenes().flat_map(|scene| scene.iter());
        for (_, entity) in entities.filter(|&(id, _)| cx.window_around(id).is_none()) {
            let Entity { position, rotation, scale, opacity, tint, visible, .. } = *entity;
            let numbers = [
                position.x, position.y, rotation, scale.x, scale.y, opacity, tint.r, tint.g, tint.b,
            ];
            let is_repainted = entity.stamp() > before && entity.kind::<Text>().is_none();
            (numbers.map(f32::to_bits), visible, is_repainted).hash(&mut hasher);
            self.stamp = self.stamp.max(entity.stamp());
        }
        hasher.finish()
    }
}
