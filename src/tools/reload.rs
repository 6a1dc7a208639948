//! Puts assets that have changed on the disk in place of the old ones.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::anim::{AnimatedSprite, Doll};
use crate::assets::Renewal;
use crate::game::{Context, Reloaded};
use crate::map::spawn::Built;
use crate::scene::{EntityId, Kind, Sprite};
use crate::text::Phrase;
use crate::time::Duration;
use crate::ui::{CloseOnTap, Label, Place, Window};
use crate::{Color, Result};

const INTERVAL: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct Reloader {
    waited: Duration,
    revision: u64,
    /// The window that says what is broken, until the next change.
    complaint: Option<EntityId>,
}

impl Reloader {
    pub fn tick(&mut self, cx: &mut Context) -> Result<()> {
        self.waited += cx.tick_length;
        if self.waited < INTERVAL {
            return Ok(());
        }
        let before = std::mem::replace(&mut self.revision, cx.assets.poll_changes());
        let (changed, mut problems) = (cx.assets.changed_since(before), BTreeSet::new());
        self.waited = Duration::ZERO;
        // Even with nothing new, the game may have made entities from assets that it had kept.
        if self.revision > 0 {
            cx.on_each_screen(|cx| problems.extend(renew_screen(cx, &changed)));
        }
        if !changed.is_empty() {
            match cx.strings().renewed(&Renewal::new(&cx.assets)) {
                Ok(Some(strings)) => *cx.strings_mut() = strings,
                Ok(None) => {}
                Err(error) => _ = problems.insert(error.to_string()),
            }
            problems.extend(
                changed
                    .iter()
                    .filter_map(|path| cx.reload_material(path).err())
                    .map(|it| it.to_string()),
            );
            cx.note_changed_files(&changed);
        }
        problems.extend(cx.assets.take_problems().iter().map(ToString::to_string));
        // A story is read again only as it resumes, so what is wrong with it is known a turn later.
        if changed.is_empty() && (problems.is_empty() || self.complaint.is_some()) {
            return Ok(());
        }
        self.complaint
            .take()
            .filter(|&window| cx.is_open(window))
            .map_or(Ok(()), |it| cx.close(it))?;
        if problems.is_empty() {
            return changed.into_iter().try_for_each(|path| cx.send(Reloaded { path }).map(drop));
        }
        let text = Phrase::plain(problems.into_iter().take(4).collect::<Vec<_>>().join("\n"));
        let label = Label::new(text).color(Color::hex(0xff8a80)).text_size(15.0).max_lines(12);
        let window = Window::new(label).place(Place::BOTTOM).max_width(720.0).on_top();
        self.complaint = Some(cx.open(window.component(CloseOnTap))?);
        Ok(())
    }
}

/// Returns what went wrong.
fn renew_screen(cx: &mut Context, changed: &[PathBuf]) -> Vec<String> {
    let maps = cx.scene().iter().filter_map(|(id, entity)| {
        Some((id, entity.data::<Built>()?.path.clone().filter(|path| changed.contains(path))?))
    });
    let mut outcomes = Vec::new();
    for (root, path) in maps.collect::<Vec<_>>() {
        outcomes.push(cx.load(path).and_then(|map| cx.update_map(root, &map)).map(drop));
    }
    outcomes.extend(renew_kind(cx, Sprite::renewed));
    outcomes.extend(renew_kind(cx, AnimatedSprite::renewed));
    outcomes.extend(renew_kind(cx, Doll::renewed));
    #[cfg(feature = "skeleton")]
    outcomes.extend(renew_kind(cx, crate::anim::Skeleton::renewed));
    outcomes.into_iter().filter_map(Result::err).map(|error| error.to_string()).collect()
}

fn renew_kind<K: Kind>(
    cx: &mut Context,
    renewed: fn(&K, &Renewal) -> Result<Option<K>>,
) -> Vec<Result<()>> {
    let (renewal, entities) =
        (Renewal::new(&cx.assets), cx.scene().iter().chain(cx.ui_scene().iter()));
    let found =
        entities.filter_map(|(id, it)| Some((id, renewed(it.kind()?, &renewal).transpose()?)));
    let found: Vec<_> = found.collect();
    let replace = |(id, kind): (_, Result<K>)| {
        *cx.kind_mut(id)? = kind?;
        Ok(())
    };
    found.into_iter().map(replace).collect()
}
