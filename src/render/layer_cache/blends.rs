//! Lets the members of a group blend with what is behind it, though they are drawn apart from that.

use crate::paint::{Blend, Filters};
use crate::render::list::{Command, GroupComposite};

/// The blend of each thing that some commands draw. A group counts as one thing.
fn blends(commands: &[Command]) -> impl Iterator<Item = Option<Blend>> {
    // For each group that is open, whether it is drawn over a copy of what is behind it.
    let mut open = Vec::new();
    commands.iter().filter_map(move |command| {
        let blend = match command {
            Command::Quads(batch) => Some(batch.blend),
            Command::Vector(vector) => Some(vector.blend),
            Command::Replay(..) => None,
            Command::BeginGroup { over_backdrop, .. } => {
                open.push(over_backdrop.is_some());
                return None;
            }
            Command::EndGroup(composite) => match (open.pop(), composite) {
                (Some(false), GroupComposite::Filtered(it)) => Some(it.filters.blend),
                _ => None,
            },
            Command::Bake(_) | Command::Opacity(_) => return None,
        };
        open.is_empty().then_some(blend)
    })
}

/// Whether any of what the commands draw does more than cover what is behind it.
pub(super) fn has_any(commands: &[Command]) -> bool {
    blends(commands).any(|blend| blend != Some(Blend::Normal))
}

/// Returns whether a group must be drawn over a copy of what is behind it.
///
/// That works for a stencil and for opacity. Other filters would change the copy too, so there the
/// group as a whole takes on its members' blend, if they all have the same.
pub(super) fn settle(filters: &mut Filters, members: &[Command]) -> bool {
    if !has_any(members) {
        return false;
    }
    if !filters.change_colors() {
        return true;
    }
    let first = blends(members).next().flatten();
    if filters.blend == Blend::Normal && blends(members).all(|blend| blend == first) {
        filters.blend = first.unwrap_or_default();
    }
    false
}
