//! A project's levels, and how they lie to each other.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::schema::{self, LevelSource, Project};
use crate::anim::Direction;
use crate::assets::{Asset, Assets, File, Handle};
use crate::error::{Result, invalid};
use crate::geom::{Rect, Vec2, ivec2, uvec2};

/// Where a level of an LDtk project lies. See [`Map::level`](crate::map::Map::level).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// Its name.
    pub name: String,
    /// The name of its world. It is empty in a project that has only one.
    pub world: String,
    /// What to load it by, as a [`Map`](crate::map::Map).
    pub path: PathBuf,
    /// Its place in its world, in pixels. In a linear world, the levels lie end to end.
    pub bounds: Rect,
    /// Which storey of its world it is on.
    pub depth: i32,
    /// The levels that it touches.
    pub neighbours: Vec<Neighbour>,
}

/// A level that touches another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neighbour {
    /// The side or corner that it is at. `None` if it overlaps, or is on another storey.
    pub side: Option<Direction>,
    /// Its name.
    pub name: String,
    /// What to load it by.
    pub path: PathBuf,
}

/// The levels of an LDtk project, in all its worlds. Cloning is cheap.
///
/// Loading this reads no level's own file. While a game keeps it, loading a level does not parse the
/// project again.
#[derive(Clone, Debug)]
pub struct Levels(Handle<Contents>);

#[derive(Debug)]
struct Contents {
    /// Its own list of levels has been moved to `sources`.
    project: Project,
    sources: Vec<LevelSource>,
    levels: Vec<Level>,
    by_iid: FxHashMap<String, usize>,
}

impl Asset for Levels {
    fn load(assets: &Assets, path: &Path) -> Result<Self> {
        assets.cached(path, Contents::read).map(Self)
    }
}

impl Levels {
    /// In the project's order.
    pub fn all(&self) -> &[Level] {
        &self.0.levels
    }

    pub(super) fn of(file: &File) -> Result<Self> {
        // The map's own error names the file.
        file.assets().load(file.path()).map_err(crate::Error::without_file)
    }

    pub(super) fn project(&self) -> &Project {
        &self.0.project
    }

    pub(super) fn source(&self, index: usize) -> &LevelSource {
        &self.0.sources[index]
    }

    pub(super) fn by_iid(&self, iid: &str) -> Option<&Level> {
        self.0.by_iid.get(iid).map(|&index| &self.0.levels[index])
    }

    /// By `Level`, `World/Level` or its iid. With no name, the first.
    pub(super) fn find(&self, name: &str) -> Result<usize> {
        let (world, own) = name.rsplit_once('/').unzip();
        let is_it = |level: &Level| {
            level.name.eq_ignore_ascii_case(own.unwrap_or(name))
                && world.is_none_or(|world| level.world.eq_ignore_ascii_case(world))
        };
        let all = self.all();
        let mut named = (0..all.len()).filter(|&index| is_it(&all[index]));
        match (named.next(), named.next()) {
            _ if name.is_empty() && !all.is_empty() => Ok(0),
            (Some(index), None) => Ok(index),
            (Some(first), Some(_)) => Err(invalid!(
                "several worlds have a level `{name}`; write `{}/{name}`",
                all[first].world
            )),
            (None, _) => self.0.by_iid.get(name).copied().ok_or_else(|| {
                invalid!("there is no level `{name}`")
                    .suggesting(name, all.iter().map(|it| &it.name))
            }),
        }
    }
}

impl Contents {
    fn read(file: &File) -> Result<Self> {
        let mut project: Project = schema::parse(file)?;
        if !project.json_version.starts_with("1.") {
            return Err(invalid!(
                "it is of version {}, and this program reads LDtk's 1.x",
                project.json_version
            ));
        }
        let own = (String::new(), project.world_layout.take(), std::mem::take(&mut project.levels));
        let others = project.worlds.drain(..).map(|it| (it.identifier, it.world_layout, it.levels));
        let (mut sources, mut levels) = (Vec::new(), Vec::new());
        for (world, layout, members) in [own].into_iter().chain(others) {
            let mut next = Vec2::ZERO;
            for source in members {
                let size = uvec2(source.px_wid, source.px_hei).as_vec2();
                let (corner, step) = match layout.as_deref() {
                    Some("LinearHorizontal") => (next, Vec2::X),
                    Some("LinearVertical") => (next, Vec2::Y),
                    _ => (ivec2(source.world_x, source.world_y).as_vec2(), Vec2::ZERO),
                };
                next += size * step;
                let separator = if world.is_empty() { "" } else { "/" };
                levels.push(Level {
                    name: source.identifier.clone(),
                    path: format!(
                        "{}#{world}{separator}{}",
                        file.path().display(),
                        source.identifier
                    )
                    .into(),
                    world: world.clone(),
                    bounds: Rect::from_size(size).translated(corner),
                    depth: source.world_depth,
                    neighbours: Vec::new(),
                });
                sources.push(source);
            }
        }
        let by_iid: FxHashMap<_, _> = sources.iter().map(|it| it.iid.clone()).zip(0..).collect();
        for (index, source) in sources.iter().enumerate() {
            let neighbours = source.neighbours.iter().filter_map(|neighbour| {
                let Level { name, path, .. }: &Level =
                    &levels[*by_iid.get(&neighbour.level_iid)?];
                Some(Neighbour {
                    side: side_of(&neighbour.dir),
                    name: name.clone(),
                    path: path.clone(),
                })
            });
            levels[index].neighbours = neighbours.collect();
        }
        Ok(Self { project, sources, levels, by_iid })
    }
}

fn side_of(letters: &str) -> Option<Direction> {
    let along = |less, more| i32::from(letters.contains(more)) - i32::from(letters.contains(less));
    let offset = ivec2(along('w', 'e'), along('n', 's'));
    Direction::ALL.into_iter().find(|direction| direction.offset() == offset)
}
