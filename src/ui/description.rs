//! What widgets say of themselves: to tests, to the play-tester and to screen readers.

use std::rc::Rc;

use super::Target;
use super::manager::{OpenWindow, WindowManager};
use crate::game::Context;
use crate::geom::{Affine2, Rect};
use crate::scene::EntityId;

/// What sort of thing a widget, or a part of one, is to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Words to read.
    Text,
    /// The line of dialog that is being spoken. Its value is the speaker.
    Line,
    /// Something to press.
    Button,
    /// Something to tick.
    Checkbox,
    /// A number to change.
    Slider,
    /// A number to read.
    Bar,
    /// Text to edit.
    TextField,
    /// A list, whose parts are its entries.
    Menu,
    /// One of those.
    MenuEntry,
    /// A row of titles, whose parts are those.
    Tabs,
    /// One of those.
    Tab,
    /// Anything else.
    Other,
}

/// A widget's account of itself: see [`Widget::describe`](super::Widget::describe).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Description {
    /// What it is.
    pub role: Role,
    /// What it says, with no control codes. A widget that leaves this empty is called by the text
    /// inside it, or else by its tooltip, or else by the text just before it.
    pub label: String,
    /// What it holds, such as a slider's number or a field's text.
    pub value: String,
    /// Whether it is ticked or chosen, or has its menu's cursor.
    pub selected: bool,
    /// Whether it takes input. The window clears this for a widget that is disabled.
    pub enabled: bool,
    /// Whether it has the keyboard. The window sets this.
    pub focused: bool,
    /// Where it is. A widget gives this in its own coordinates, and a harness in screen units.
    pub rect: Rect,
    /// What it draws by itself that can be pressed apart, such as a menu's entries.
    pub parts: Vec<Self>,
}

impl Description {
    /// Of something that is enabled, and has no value and no parts.
    pub fn new(role: Role, label: impl Into<String>, rect: Rect) -> Self {
        Self {
            role,
            label: label.into(),
            value: String::new(),
            selected: false,
            enabled: true,
            focused: false,
            rect,
            parts: Vec::new(),
        }
    }

    /// Sets its value.
    #[must_use]
    pub fn value(self, value: impl ToString) -> Self {
        Self { value: value.to_string(), ..self }
    }

    /// Sets whether it is selected.
    #[must_use]
    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }

    /// Sets whether it is enabled.
    #[must_use]
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Sets its parts.
    #[must_use]
    pub fn parts(self, parts: impl IntoIterator<Item = Self>) -> Self {
        Self { parts: parts.into_iter().collect(), ..self }
    }

    fn place(&mut self, to_screen: Affine2, is_enabled: bool, is_focused: bool) {
        self.rect = self.rect.transformed(to_screen);
        self.enabled &= is_enabled;
        self.focused = is_focused;
        for part in &mut self.parts {
            part.place(to_screen, self.enabled, is_focused && part.selected);
        }
    }
}

/// A window as the player finds it.
#[cfg_attr(target_family = "wasm", allow(dead_code))]
pub(crate) struct ShownWindow {
    pub id: EntityId,
    pub is_modal: bool,
    /// No modal window is over it.
    pub is_reachable: bool,
    pub is_opening: bool,
    /// Parents first, and without those that only hold others.
    pub widgets: Vec<ShownWidget>,
}

impl ShownWindow {
    /// Each widget, and then its parts.
    pub fn targets(&self) -> impl Iterator<Item = (Target, &Description)> {
        self.widgets.iter().flat_map(|ShownWidget { id, description, .. }| {
            let parts = description.parts.iter().enumerate().map(|(index, it)| (Some(index), it));
            let all = std::iter::once((None, description)).chain(parts);
            all.map(|(part, description)| (Target { widget: *id, part }, description))
        })
    }
}

#[cfg_attr(target_family = "wasm", allow(dead_code))]
pub(crate) struct ShownWidget {
    pub id: EntityId,
    pub description: Description,
    pub can_focus: bool,
    pub scrolls: bool,
    /// It has a listener of its own for pointers.
    pub listens: bool,
}

/// The name of the label in which a line is typed, and of the one with its speaker.
pub(super) const LINE_LABEL: &str = "dialog_text";
pub(super) const SPEAKER_LABEL: &str = "dialog_speaker";

impl Context {
    /// The windows that can be seen and are not closing, bottom first.
    pub(crate) fn shown_windows(&self) -> Vec<ShownWindow> {
        let Some(manager) = self.local::<Rc<WindowManager>>() else { return Vec::new() };
        let reachable = self.reachable_windows();
        let show = |window: &Rc<OpenWindow>| {
            let mut widgets = Vec::new();
            self.describe_under(window.panel, self.focus(), &mut widgets);
            name_the_speaker(self, &mut widgets);
            ShownWindow {
                id: window.id,
                is_modal: window.is_modal(),
                is_reachable: reachable.iter().any(|it| it.id == window.id),
                is_opening: window.openness.get() < 1.0,
                widgets,
            }
        };
        manager.windows.snapshot().iter().filter(|it| self.is_reachable(it)).map(show).collect()
    }

    fn describe_under(&self, id: EntityId, focus: Option<EntityId>, found: &mut Vec<ShownWidget>) {
        let Some(node) = self.as_node(id).filter(|_| self.entity(id).is_ok_and(|it| it.visible))
        else {
            return;
        };
        let (can_focus, scrolls) = (self.can_focus(id), node.widget.scroll_offset().is_some());
        let listens = self.listens_for_pointers(id);
        let unknown = || Description::new(Role::Other, "", node.look.rect());
        let own = node.widget.describe(&node.look);
        let index = found.len();
        let description = own.or_else(|| (can_focus || scrolls || listens).then(unknown));
        let is_listed = description.is_some();
        if let Some(mut description) = description {
            let to_screen = self.to_screen(id).unwrap_or_default();
            description.place(to_screen, node.look.enabled, focus == Some(id));
            found.push(ShownWidget { id, description, can_focus, scrolls, listens });
        }
        self.child_nodes(id).for_each(|child| self.describe_under(child, focus, found));

        let needs_label = |it: &ShownWidget| {
            let holds_others = it.scrolls || !it.description.parts.is_empty();
            it.description.label.is_empty() && it.description.role != Role::Text && !holds_others
        };
        if is_listed && needs_label(&found[index]) {
            let text = |it: &&ShownWidget| it.description.role == Role::Text;
            let label = |it: &ShownWidget| it.description.label.clone();
            let inside: Vec<_> = found[index + 1..].iter().filter(text).map(label).collect();
            let tooltip = node.tooltip.as_ref().map(|it| self.rich_text(it).as_str().to_owned());
            let before = || found[..index].last().filter(text).map(label);
            let inside = Some(inside.join(" ")).filter(|it| !it.is_empty());
            found[index].description.label = inside.or(tooltip).or_else(before).unwrap_or_default();
        }
    }

    /// From an entity's own coordinates to screen units, in the first view that shows it.
    pub(crate) fn to_screen(&self, id: EntityId) -> Option<Affine2> {
        let scene = self.stage().scene(id).ok()?;
        let mut views = self.stage().views().map(|(_, view)| view);
        let view =
            views.find(|it| it.scene == scene.id() && it.visible && it.camera.target.is_none())?;
        Some(
            view.camera.layer_to_screen(scene.world_layer(id).ok()?)
                * scene.world_transform(id).ok()?,
        )
    }
}

/// Makes one thing of a dialog's two labels.
fn name_the_speaker(cx: &Context, widgets: &mut Vec<ShownWidget>) {
    let is_named =
        |it: &ShownWidget, name| cx.entity(it.id).is_ok_and(|it| it.name() == Some(name));
    let speaker = widgets.extract_if(.., |it| is_named(it, SPEAKER_LABEL)).next();
    if let Some(line) = widgets.iter_mut().find(|it| is_named(it, LINE_LABEL)) {
        line.description.role = Role::Line;
        line.description.value = speaker.map(|it| it.description.label).unwrap_or_default();
    }
}
