//! Plays a skeleton's animations, or prints its poses.

use std::collections::BTreeMap;
use std::path::Path;

use proscenium::anim::{Armature, Skeleton};
use proscenium::prelude::*;
use serde_json::json;

use crate::{fit_camera, open_panel};

#[derive(serde::Deserialize)]
struct Question {
    armature: String,
    animation: String,
    /// In seconds.
    time: f64,
}

/// Answers each line of the input with a line of JSON: every bone's matrix, and every slot that shows a picture.
/// The poses are for comparing with those of DragonBones' player when stopped, so pictures and order stay as at rest.
pub fn print_poses(assets: &Assets, file: &Path) -> Result<()> {
    for line in std::io::stdin().lines() {
        let question: Question =
            serde_json::from_str(&line.map_err(Error::other)?).map_err(Error::other)?;
        let armature: Armature =
            assets.load(format!("{}#{}", file.display(), question.armature))?;
        let mut skeleton = Skeleton::new(armature.clone());
        skeleton.show_as_stopped(&question.animation, secs(question.time))?;

        let bones = armature.bones().map(|name| Ok((name, skeleton.bone(name)?.to_cols_array())));
        let bones = bones.collect::<Result<BTreeMap<_, _>>>()?;
        let slots =
            skeleton.slots().into_iter().filter(|slot| !slot.points.is_empty()).map(|slot| {
                let Color { r, g, b, a } = slot.color;
                let points: Vec<f32> = slot.points.iter().flat_map(Vec2::to_array).collect();
                json!({ "name": slot.name, "color": [r, g, b, a], "points": points })
            });
        println!("{}", json!({ "bones": bones, "slots": slots.collect::<Vec<_>>() }));
    }
    Ok(())
}

pub struct SkeletonViewer {
    skeleton: EntityId,
    /// Around all that it has shown so far.
    bounds: Rect,
    names: Vec<String>,
    chosen: usize,
    events: Inbox<UiEvent>,
}

impl SkeletonViewer {
    pub fn open(cx: &mut Context, armature: Armature, name: &str) -> Result<Self> {
        let names: Vec<String> = armature.animations().map(|(name, _)| name.into()).collect();
        let facts = format!("{} bones", armature.bones().count());
        open_panel(cx, name, facts, Menu::new(names.iter().map(Phrase::plain)).max_rows(1), true)?;
        let skeleton = Skeleton::new(armature);
        let bounds = skeleton.bounds();
        Ok(Self {
            skeleton: cx.add(Entity::new(skeleton)),
            bounds,
            names,
            chosen: 0,
            events: cx.inbox(),
        })
    }
}

impl Screen for SkeletonViewer {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        while let Some(event) = self.events.pop() {
            if let UiEvent::Highlighted(index) = *event {
                self.chosen = index;
            }
        }
        if let Some(name) = self.names.get(self.chosen) {
            cx.play(self.skeleton, name)?;
        }
        self.bounds = self.bounds.union(cx.entity(self.skeleton)?.bounds());
        fit_camera(cx, self.bounds);
        Ok(())
    }
}
