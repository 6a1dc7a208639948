//! A stick and buttons on a touch screen. Each presses whatever its action is bound to.

use std::cell::RefCell;
use std::rc::Rc;

use crate::Result;
use crate::color::Color;
use crate::game::{Context, Message, PointerEvent};
use crate::geom::{Rect, Vec2, vec2};
use crate::input::{Device, PointerPhase};
use crate::paint::{Painter, Path, Stroke};
use crate::scene::{Entity, EntityId, Kind};
use crate::text::{Phrase, TextLayout};

/// Sizes are shares of the screen's shorter side.
const STICK_RADIUS: f32 = 0.17;
const BUTTON_RADIUS: f32 = 0.1;
const CORNER_RADIUS: f32 = 0.06;
const MARGIN: f32 = 0.05;
/// A finger this many radii from the middle still hits.
const REACH: f32 = 1.25;

/// Controls for a touch screen, before they are [added](Context::add_touch_controls).
///
/// ```
/// use proscenium::prelude::*;
/// use proscenium::ui::TouchControls;
///
/// fn add_controls(cx: &mut Context) -> Result<EntityId> {
///     cx.bindings_mut().bind("jump", Key::Space);
///     cx.add_touch_controls(TouchControls::new().stick().button("jump", "Jump"))
/// }
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct TouchControls(Vec<(Role, Phrase)>);

#[derive(Clone, Debug, PartialEq)]
enum Role {
    Stick,
    /// With its action.
    Button(String),
    Corner(String),
}

impl TouchControls {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a stick at the bottom left, for `left`, `right`, `up` and `down`.
    pub fn stick(self) -> Self {
        self.with(Role::Stick, "".into())
    }

    /// Adds a button for an action at the bottom right, left of those before it.
    pub fn button(self, action: &str, label: impl Into<Phrase>) -> Self {
        self.with(Role::Button(action.into()), label.into())
    }

    /// Adds a small button at the top right, such as one to pause.
    pub fn corner_button(self, action: &str, label: impl Into<Phrase>) -> Self {
        self.with(Role::Corner(action.into()), label.into())
    }

    fn with(mut self, role: Role, label: Phrase) -> Self {
        self.0.push((role, label));
        self
    }
}

/// The kind of one control.
struct Control {
    role: Role,
    /// How many of its sort come before it.
    place: usize,
    label: Phrase,
    radius: f32,
    text: Option<TextLayout>,
    colors: [Color; 2],
    /// While it is held, how far it is pushed, up to a length of 1.
    push: Option<Vec2>,
}

/// The screen and the texts' revision that a set was laid out for.
type Basis = (Rect, u64);

/// Each set's entity.
#[derive(Default)]
struct Shown(RefCell<Vec<(EntityId, Option<Basis>)>>);

impl Kind for Control {
    fn bounds(&self) -> Rect {
        Rect::from_center(Vec2::ZERO, Vec2::splat(self.radius * 2.0 * REACH))
    }

    fn contains(&self, point: Vec2) -> bool {
        point.length() <= self.radius * REACH
    }

    fn draw(&self, painter: &mut Painter) {
        let [light, dark] = self.colors;
        let rim = Stroke::new(self.radius * 0.05, light.with_alpha(0.7));
        let is_lit = self.push.is_some() && self.role != Role::Stick;
        let base = Path::circle(Vec2::ZERO, self.radius);
        painter.fill(&base, if is_lit { light.with_alpha(0.45) } else { dark.with_alpha(0.4) });
        painter.stroke(&base, &rim);
        if self.role == Role::Stick {
            let knob =
                Path::circle(self.push.unwrap_or_default() * self.radius * 0.6, self.radius * 0.45);
            painter.fill(&knob, light.with_alpha(0.6));
            painter.stroke(&knob, &rim);
        }
        if let Some(text) = &self.text {
            painter.translated(-text.size() / 2.0).text(text);
        }
    }
}

/// Touch controls.
impl Context {
    /// Puts controls on this screen, under its windows. They show only while the touch screen is the
    /// device last used, and no modal window is open. Remove the entity to take them away.
    ///
    /// # Errors
    /// An action that has never been bound.
    pub fn add_touch_controls(&mut self, controls: TouchControls) -> Result<EntityId> {
        for (role, label) in &controls.0 {
            if let Role::Button(action) | Role::Corner(action) = role {
                self.require_action(action)?;
                self.touch_labels.insert(action.clone(), label.clone());
            }
        }
        self.window_manager();
        let set = self.ui_scene_mut().add(Entity::group().visible(false).z(-1));
        for (index, (role, label)) in controls.0.iter().cloned().enumerate() {
            let is_alike = |(other, _): &&(Role, Phrase)| {
                std::mem::discriminant(other) == std::mem::discriminant(&role)
            };
            let place = controls.0[..index].iter().filter(is_alike).count();
            let colors = [Color::WHITE, Color::BLACK];
            let control =
                Control { role, place, label, radius: 1.0, text: None, colors, push: None };
            let id = self.add_child(set, Entity::new(control))?;
            self.detached(|cx| cx.listen_at(id, move |cx, event| cx.work_control(id, event)));
        }
        self.shared_local::<Shown>().0.borrow_mut().push((set, None));
        Ok(set)
    }

    fn work_control(&mut self, id: EntityId, event: &mut Message<PointerEvent>) -> Result<()> {
        let offset = (event.position - self.world_position(id)?) / self.kind::<Control>(id)?.radius;
        let push = match event.phase {
            PointerPhase::Down | PointerPhase::Move | PointerPhase::Drag
                if event.button.is_some() =>
            {
                // The rim is further than a thumb likes to go.
                Some((offset / 0.7).clamp_length_max(1.0))
            }
            PointerPhase::Up | PointerPhase::Cancel => None,
            _ => {
                event.consume();
                return Ok(());
            }
        };
        event.consume();
        self.push_control(id, push)
    }

    fn push_control(&mut self, id: EntityId, push: Option<Vec2>) -> Result<()> {
        let control = self.kind_mut::<Control>(id)?;
        control.push = push;
        let Vec2 { x, y } = push.unwrap_or_default();
        match control.role.clone() {
            Role::Stick => {
                for (action, value) in [("left", -x), ("right", x), ("up", -y), ("down", y)] {
                    self.input.touch(action, value);
                }
            }
            Role::Button(action) | Role::Corner(action) => {
                self.input.touch(&action, if push.is_some() { 1.0 } else { 0.0 });
            }
        }
        Ok(())
    }

    pub(super) fn update_touch_controls(&mut self) -> Result<()> {
        let Some(shown) = self.local::<Rc<Shown>>().cloned() else { return Ok(()) };
        let is_blocked = !self.is_on_top() || self.active_window().is_some_and(|it| it.is_modal());
        let is_visible = self.input.last_device() == Device::Touch && !is_blocked;
        let basis = (self.ui_camera().visible_rect(), self.text_revision);
        let mut sets = shown.0.borrow_mut();
        sets.retain(|&(set, _)| self.contains(set));
        for (set, arranged_for) in sets.iter_mut() {
            let is_hiding = self.entity(*set)?.visible && !is_visible;
            let is_stale = is_visible && arranged_for.replace(basis) != Some(basis);
            if self.entity(*set)?.visible != is_visible {
                self.entity_mut(*set)?.visible = is_visible;
            }
            if is_hiding || is_stale {
                for id in self.ui_scene().children(*set).collect::<Vec<_>>() {
                    if is_hiding {
                        self.push_control(id, None)?
                    } else {
                        self.arrange_control(id, basis.0)?
                    }
                }
            }
        }
        Ok(())
    }

    fn arrange_control(&mut self, id: EntityId, screen: Rect) -> Result<()> {
        let (theme, side) = (self.theme(), screen.size().min_element());
        let Control { role, place, label, .. } = self.kind::<Control>(id)?;
        let (radius, corner) = match role {
            Role::Stick => (STICK_RADIUS, vec2(0.0, 1.0)),
            Role::Button(_) => (BUTTON_RADIUS, vec2(1.0, 1.0)),
            Role::Corner(_) => (CORNER_RADIUS, vec2(1.0, 0.0)),
        };
        let radius = radius * side;
        let inward = vec2(*place as f32 * 2.6 * radius, 0.0) + MARGIN * side + radius;
        let position = screen.point_at(corner) + inward * (1.0 - 2.0 * corner);
        let style =
            theme.text.clone().size(radius * 0.6).bold().align(crate::text::TextAlign::Center);
        let text = TextLayout::new(self.rich_text(label), style);
        let squeeze = (radius * 1.6 / text.size().x).min(1.0);
        let text =
            TextLayout::new(text.text().clone(), text.style().clone().size(radius * 0.6 * squeeze));

        self.entity_mut(id)?.teleport(position);
        let control = self.kind_mut::<Control>(id)?;
        control.radius = radius;
        control.text = Some(text);
        control.colors = [theme.text.color, theme.sunken];
        Ok(())
    }
}
