//! Hands input to widgets, and carries out their replies.

use super::{Reply, WidgetInput};
use crate::game::Context;
use crate::geom::Affine2;
use crate::scene::EntityId;
use crate::{Result, probe};

/// Makes the input for one widget, given the transform from the scene to that widget.
pub(super) type MakeInput<'a> = &'a dyn Fn(&Affine2) -> WidgetInput;

/// For the [probe]: a widget has sent an event because of a pointer.
#[cfg_attr(target_family = "wasm", allow(dead_code))]
pub(crate) struct Pointed(pub EntityId);

impl Context {
    /// Offers input to a widget and then to each around it. Returns the one that consumed it.
    pub(super) fn give(
        &mut self,
        first: Option<EntityId>,
        input: impl Fn(&Affine2) -> WidgetInput,
    ) -> Result<Option<EntityId>> {
        for id in first.map(|first| self.widgets_around(first)).unwrap_or_default() {
            if self.offer(id, &input)? {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// Offers input to one widget. Returns whether it consumed it.
    pub(super) fn offer(&mut self, id: EntityId, input: MakeInput) -> Result<bool> {
        if !self.as_node(id).is_some_and(|node| node.look.enabled) {
            return Ok(false);
        }
        let input = input(&self.stage().scene(id)?.world_transform(id)?.inverse());
        let node = self.node_mut(id)?;
        let mut reply = Reply::default();
        node.widget.input(&input, &node.look, &mut reply);
        node.has_changed |= reply.has_changed;

        if let Some(text) = reply.copied {
            self.set_clipboard_text(text);
        }
        if matches!(input, WidgetInput::Pointer(..)) && !reply.events.is_empty() {
            probe::note(|| Pointed(id));
        }
        for event in reply.events {
            self.send_to(id, event)?;
        }
        let is_key =
            matches!(input, WidgetInput::Move(_) | WidgetInput::Key(..) | WidgetInput::Text(_));
        if reply.is_consumed && is_key {
            self.reveal(id)?;
        }
        Ok(reply.is_consumed)
    }

    /// A widget and those around it, as they are now: input may remove any of them.
    pub(super) fn widgets_around(&self, id: EntityId) -> Vec<EntityId> {
        self.widget_lineage(id).map(|(id, _)| id).collect()
    }
}
