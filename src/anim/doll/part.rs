//! Reads a part's file and works out every frame's layer and offset, once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::rules::{PerFrame, Rules, parse_scope};
use super::{Rig, notation};
use crate::anim::{Clip, Direction, SpriteSheet};
use crate::assets::{Asset, Assets, File, Handle};
use crate::error::{Error, Result, invalid};
use crate::geom::{Vec2, vec2};
use crate::ordered;

const MAX_PIECES: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PartFile {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    slot: String,
    sheet: PathBuf,
    #[serde(default)]
    order: String,
    pieces: Vec<PieceFile>,
    #[serde(default)]
    points: BTreeMap<String, BTreeMap<String, PerFrame<Vec2>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PieceFile {
    id: String,
    #[serde(default)]
    prefix: String,
    layer: i32,
    attach: Option<String>,
    #[serde(default)]
    layers: BTreeMap<String, PerFrame<i32>>,
    #[serde(default)]
    offsets: BTreeMap<String, PerFrame<Vec2>>,
}

/// One piece in one action and direction. The lists have an entry for each frame.
#[derive(Debug)]
pub(super) struct Pose {
    pub frames: Vec<usize>,
    pub layers: Vec<i32>,
    pub offsets: Vec<Vec2>,
    pub mirrored: bool,
    drawn: Direction,
}

/// By action, then by direction.
type Table<T> = BTreeMap<String, Vec<T>>;

#[derive(Debug)]
pub(super) struct Piece {
    pub id: String,
    pub attach: Option<String>,
    pub poses: Table<Rc<Pose>>,
}

#[derive(Debug)]
pub(super) struct Contents {
    path: PathBuf,
    slot: String,
    sheet: SpriteSheet,
    pieces: Vec<Piece>,
    points: BTreeMap<String, Table<Option<Rc<[Vec2]>>>>,
}

/// Something that a [`Doll`](super::Doll) wears in one slot: a body, a weapon, a mount.
/// It is loaded from TOML, and cloning is cheap.
#[derive(Clone, Debug)]
pub struct Part(pub(super) Handle<Contents>);

impl Part {
    /// The slot that it goes in.
    pub fn slot(&self) -> &str {
        &self.0.slot
    }

    pub(super) fn sheet(&self) -> &SpriteSheet {
        &self.0.sheet
    }

    pub(super) fn pieces(&self) -> &[Piece] {
        &self.0.pieces
    }

    pub(super) fn points(
        &self,
        name: &str,
        action: &str,
        direction: Direction,
    ) -> Option<&Rc<[Vec2]>> {
        let (_, table) =
            self.0.points.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        table.get(action)?[direction as usize].as_ref()
    }

    pub(super) fn check_against(&self, rig: &Rig) -> Result<()> {
        let blame = |message: String| Err(Error::file(&self.0.path, message));
        let mut has_shared_action = false;
        for Piece { id, poses, .. } in self.pieces() {
            for (action, timing) in rig.actions() {
                for pose in poses.get(action).into_iter().flatten() {
                    has_shared_action = true;
                    let (actual, expected, way) =
                        (pose.frames.len(), timing.durations.len(), pose.drawn.name());
                    if actual != expected {
                        return blame(format!(
                            "part `{id}`, action `{action}` facing {way}: it has {actual} frames, and the rig {expected}"
                        ));
                    }
                }
            }
        }
        if has_shared_action {
            Ok(())
        } else {
            blame("it has frames for none of the rig's actions".into())
        }
    }
}

/// Two parts are equal when they are the same loaded file.
impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0.0, &other.0.0)
    }
}

impl Asset for Part {
    fn load(assets: &Assets, path: &Path) -> Result<Self> {
        assets.cached(path, read).map(Self)
    }
}

fn read(file: &File) -> Result<Contents> {
    let part: PartFile = file.parse_versioned(1)?;
    if part.pieces.len() > MAX_PIECES {
        return Err(invalid!("{} pieces are past the limit of {MAX_PIECES}", part.pieces.len()));
    }
    let sheet: SpriteSheet = file.load(&part.sheet)?;
    let order = notation::parse(&part.order).map_err(|cause| invalid!("`order`: {cause}"))?;
    let count =
        |id: &str| part.pieces.iter().filter(|piece| piece.id.eq_ignore_ascii_case(id)).count();
    if let Some(entry) = order.iter().find(|entry| count(entry.piece) == 0) {
        return Err(invalid!(
            "`order`: `t{0}` selects part `{0}`, and no piece has that id",
            entry.piece
        ));
    }
    let pieces = part.pieces.iter().map(|piece| {
        let built = match count(&piece.id) {
            1 => piece.build(&piece.clips(&sheet, &part.pieces), &order),
            _ => Err(invalid!("and another piece have the same id")),
        };
        built.map_err(|cause| invalid!("part `{}`, {cause}", piece.id))
    });
    let pieces = pieces.collect::<Result<Vec<_>>>()?;
    let points = part.points.iter().map(|(name, table)| {
        let points =
            build_points(table, &pieces).map_err(|cause| invalid!("point `{name}`, {cause}"));
        Ok((name.clone(), points?))
    });
    let points = ordered::try_map_of(points)?;
    Ok(Contents { path: file.path().into(), slot: part.slot, sheet, pieces, points })
}

/// For each action, its clips with the direction of each, if it has one.
type Clips<'a> = BTreeMap<String, Vec<(Option<Direction>, &'a Clip)>>;

impl PieceFile {
    fn clips<'a>(&self, sheet: &'a SpriteSheet, all: &[Self]) -> Clips<'a> {
        let mut clips = Clips::new();
        for (name, clip) in sheet.clips() {
            let name = name.to_ascii_lowercase();
            let claims = |piece: &Self| name.starts_with(&piece.prefix.to_ascii_lowercase());
            // A tag belongs to the pieces with the longest prefix that it has.
            if claims(self)
                && !all.iter().any(|other| claims(other) && other.prefix.len() > self.prefix.len())
            {
                let (action, direction) = Direction::split_off(&name[self.prefix.len()..]);
                clips.entry(action.into()).or_default().push((direction, clip));
            }
        }
        clips
    }

    fn build(&self, clips: &Clips, order: &[notation::Entry]) -> Result<Piece> {
        if clips.is_empty() {
            return Err(invalid!("the sheet has no tags like `{}ACTION_DIRECTION`", self.prefix));
        }
        let is_action = |name: &str| clips.contains_key(name);
        let mut layers = Rules::parse(&self.layers, is_action)?;
        for entry in order.iter().filter(|entry| entry.piece.eq_ignore_ascii_case(&self.id)) {
            layers.add(
                entry.pose,
                parse_scope(entry.pose, is_action)?,
                PerFrame::Each(entry.layers.clone()),
            )?;
        }
        let (offsets, default_layer) =
            (Rules::parse(&self.offsets, is_action)?, PerFrame::Same(self.layer));
        let poses = tabulate(clips, |action, clips, own| {
            let clip = |way| clips.iter().find(|(known, _)| *known == way).map(|(_, clip)| *clip);
            // A tag with no direction serves those that neither they nor their mirror image have one for.
            let is_near = |&(drawn, _): &(Direction, bool)| {
                clip(None).is_none() || [own, own.mirrored()].contains(&drawn)
            };
            let (drawn, mirrored) = own
                .stand_in(|way| clip(Some(way)).is_some())
                .filter(is_near)
                .unwrap_or((own, false));
            let frames =
                clip(Some(drawn)).or(clip(None)).map_or(Vec::new(), |clip| clip.frames().to_vec());
            let layers = layers.find(action, own, drawn).map_or(&default_layer, |(rule, _)| rule);
            let layers = layers.spread(frames.len(), "layers")?;
            let mut pose =
                Pose { offsets: vec![Vec2::ZERO; frames.len()], frames, layers, mirrored, drawn };
            if let Some(offsets) = pose.shifts(&offsets, action, own)? {
                pose.offsets = offsets;
            }
            Ok(Rc::new(pose))
        })?;
        Ok(Piece { id: self.id.clone(), attach: self.attach.clone(), poses })
    }
}

impl Pose {
    /// Offsets or points for each frame. They are mirrored with the picture, unless they were
    /// written for the mirrored direction itself.
    fn shifts(
        &self,
        rules: &Rules<Vec2>,
        action: &str,
        own: Direction,
    ) -> Result<Option<Vec<Vec2>>> {
        let Some((rule, is_own)) = rules.find(action, own, self.drawn) else { return Ok(None) };
        let mirror = vec2(if self.mirrored && !is_own { -1.0 } else { 1.0 }, 1.0);
        Ok(Some(
            rule.spread(self.frames.len(), "positions")?
                .into_iter()
                .map(|shift| shift * mirror)
                .collect(),
        ))
    }
}

fn build_points(
    table: &BTreeMap<String, PerFrame<Vec2>>,
    pieces: &[Piece],
) -> Result<Table<Option<Rc<[Vec2]>>>> {
    let actions = ordered::map_of(pieces.iter().rev().flat_map(|piece| piece.poses.clone()));
    let rules = Rules::parse(table, |name| actions.contains_key(name))?;
    tabulate(&actions, |action, poses, own| {
        Ok(poses[own as usize].shifts(&rules, action, own)?.map(Rc::from))
    })
}

/// Fills a table for every action and direction, naming both in any error.
fn tabulate<A, T>(
    actions: &BTreeMap<String, A>,
    entry: impl Fn(&str, &A, Direction) -> Result<T>,
) -> Result<Table<T>> {
    let row = |(action, data): (&String, &A)| {
        let cell = |way: Direction| {
            entry(action, data, way)
                .map_err(|cause| invalid!("action `{action}` facing {}: {cause}", way.name()))
        };
        Ok((action.clone(), Direction::ALL.into_iter().map(cell).collect::<Result<_>>()?))
    };
    ordered::try_map_of(actions.iter().map(row))
}
