use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::rules::PerFrame;
use crate::anim::Timing;
use crate::assets::{Asset, Assets, File, Handle};
use crate::error::{Result, invalid};
use crate::geom::Vec2;
use crate::time::secs;

const MAX_FRAMES: usize = 4096;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RigFile {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    origin: Option<Vec2>,
    #[serde(default)]
    slots: Vec<String>,
    actions: BTreeMap<String, ActionFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ActionFile {
    frames: usize,
    frame_time: PerFrame<f64>,
    #[serde(default)]
    looping: bool,
    #[serde(default)]
    events: BTreeMap<String, String>,
}

#[derive(Debug)]
pub(super) struct Contents {
    origin: Option<Vec2>,
    slots: Vec<String>,
    /// Never empty.
    actions: Vec<(String, Rc<Timing>)>,
}

/// What all the parts of a [`Doll`](super::Doll) share: the actions and their timing.
/// It is loaded from TOML, and cloning is cheap.
#[derive(Clone, Debug)]
pub struct Rig(pub(super) Handle<Contents>);

impl Rig {
    /// Its actions, in alphabetical order.
    pub fn action_names(&self) -> impl Iterator<Item = &str> {
        self.0.actions.iter().map(|(name, _)| name.as_str())
    }

    pub(super) fn actions(&self) -> &[(String, Rc<Timing>)] {
        &self.0.actions
    }

    pub(super) fn find(&self, action: &str) -> Option<usize> {
        self.action_names().position(|name| name.eq_ignore_ascii_case(action))
    }

    pub(super) fn origin(&self) -> Option<Vec2> {
        self.0.origin
    }

    /// Orders parts on one layer: the listed slots first, and the rest by name.
    pub(super) fn rank<'a>(&self, slot: &'a str) -> (usize, &'a str) {
        let listed = self.0.slots.iter().position(|known| known.eq_ignore_ascii_case(slot));
        (listed.unwrap_or(usize::MAX), slot)
    }
}

impl Asset for Rig {
    fn load(assets: &Assets, path: &Path) -> Result<Self> {
        assets.cached(path, read).map(Self)
    }
}

fn read(file: &File) -> Result<Contents> {
    let RigFile { origin, slots, actions, .. } = file.parse_versioned(1)?;
    if actions.is_empty() {
        return Err(invalid!("a rig needs at least one action"));
    }
    let actions = actions.into_iter().map(|(name, action)| match action.timing() {
        Ok(timing) => Ok((name.to_ascii_lowercase(), Rc::new(timing))),
        Err(cause) => Err(invalid!("action `{name}`: {cause}")),
    });
    Ok(Contents { origin, slots, actions: actions.collect::<Result<_>>()? })
}

impl ActionFile {
    fn timing(self) -> Result<Timing> {
        if self.frames > MAX_FRAMES {
            return Err(invalid!("{} frames are past the limit of {MAX_FRAMES}", self.frames));
        }
        let events = self.events.into_iter().map(|(frame, name)| match frame.parse() {
            Ok(frame) => Ok((frame, name.into())),
            Err(_) => {
                Err(invalid!("the event `{name}` is on `{frame}`, which is not a frame number"))
            }
        });
        let timing = Timing {
            durations: self
                .frame_time
                .spread(self.frames, "times")?
                .into_iter()
                .map(secs)
                .collect(),
            ping_pong: false,
            passes: (!self.looping).then_some(1),
            events: events.collect::<Result<_>>()?,
        };
        timing.check().map(|()| timing)
    }
}
