//! Notices an entity going into and out of a map's regions.

use std::cell::RefCell;
use std::rc::Rc;

use super::{AtRegion, ShownMap, Visit};
use crate::error::{Error, Result};
use crate::game::{Context, Task};
use crate::scene::EntityId;

struct Tracker {
    map: ShownMap,
    entity: EntityId,
    /// The indices of the regions that it was last seen in.
    inside: RefCell<Vec<usize>>,
}

/// Kept in a tracked entity's data: each task with its map's root, and how many restores there had
/// been when it began.
#[derive(Default)]
struct Trackers(Vec<(Task, EntityId, u64)>);

impl ShownMap {
    /// Sends [`Visit::Enter`] and [`Visit::Leave`] as an entity's position comes into and goes out of
    /// regions, looking once a tick. The regions that it starts in are not entered.
    ///
    /// It goes on after a [restore](Context::restore), as if it had just been started.
    #[track_caller]
    pub fn track(&self, cx: &mut Context, entity: EntityId) -> Result<Task> {
        let inside = RefCell::new(self.regions_around(cx, entity)?);
        let watcher = Rc::new(Tracker { map: self.clone(), entity, inside });
        let resyncer = watcher.clone();
        let task = cx.every(cx.tick_length, move |cx| watcher.watch(cx));
        cx.keep_through_restores(&task, move |cx| resyncer.resync(cx));

        let Trackers(mut trackers) = cx.entity_mut(entity)?.remove_data().unwrap_or_default();
        // A game that tracks afresh after each load must not hear of each door twice.
        for (earlier, root, restores) in &trackers {
            if *root == self.root && *restores < cx.restore_count {
                earlier.cancel();
            }
        }
        trackers.retain(|(task, ..)| task.is_running());
        trackers.push((task.clone(), self.root, cx.restore_count));
        cx.entity_mut(entity)?.set_data(Trackers(trackers));
        Ok(task)
    }
}

impl Tracker {
    fn watch(&self, cx: &mut Context) -> Result<()> {
        if cx.is_restoring() {
            return Ok(());
        }
        let now = self.map.regions_around(cx, self.entity).map_err(|_| Error::Cancelled)?;
        let before = self.inside.replace(now.clone());
        for &index in before.iter().filter(|index| !now.contains(index)) {
            self.send(cx, index, Visit::Leave(self.entity))?;
        }
        for &index in now.iter().filter(|index| !before.contains(index)) {
            self.send(cx, index, Visit::Enter(self.entity))?;
        }
        Ok(())
    }

    /// A listener may have loaded a save, after which this visit never happened.
    fn send(&self, cx: &mut Context, region: usize, what: Visit) -> Result<()> {
        if !cx.is_restoring() {
            cx.send_to(self.map.root, AtRegion { region: self.map.regions[region].clone(), what })?;
        }
        Ok(())
    }

    fn resync(&self, cx: &Context) {
        self.inside.replace(self.map.regions_around(cx, self.entity).unwrap_or_default());
    }
}
