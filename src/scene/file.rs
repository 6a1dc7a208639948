//! Scenes as TOML files, whose kinds are looked up by name.

mod builtin;
mod schema;

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Spanned, Table};

use self::schema::{Document, Row, VERSION};
use super::{Entity, EntityId, Scene};
use crate::assets::bitmap::Bitmap;
use crate::assets::{Assets, File, Image};
use crate::error::{Error, Result, invalid};

/// What a scene file says of one kind of entity, under `with`, and how to get from that to an
/// entity and back. Add it to a [`Registry`].
#[allow(unused_variables)]
pub trait Blueprint: Serialize + DeserializeOwned + 'static {
    /// Makes the entity. Its place, name and the like are set afterwards, where the file has them.
    fn build(&self, file: &File) -> Result<Entity>;

    /// Connects the entity to others, once all of the file's exist.
    fn link(&self, entity: &mut Entity, ids: &Ids) -> Result<()> {
        Ok(())
    }

    /// The blueprint of an entity, if it is of this kind.
    fn describe(entity: &Entity, saving: &Saving) -> Result<Option<Self>>;
}

/// The entities of a file being loaded. See [`Blueprint::link`].
pub struct Ids<'a>(FxHashMap<&'a str, Option<EntityId>>);

impl Ids<'_> {
    /// The entity with this `id`, or else with this `name`.
    pub fn get(&self, id: &str) -> Result<EntityId> {
        match self.0.get(id) {
            Some(Some(entity)) => Ok(*entity),
            Some(None) => Err(invalid!("several entities are called `{id}`; give each an `id`")),
            None => Err(invalid!("no entity is called `{id}`").suggesting(id, self.0.keys())),
        }
    }
}

/// A scene being saved. See [`Blueprint::describe`].
pub struct Saving {
    ids: FxHashMap<EntityId, String>,
    referred_to: RefCell<FxHashSet<EntityId>>,
    images: FxHashMap<*const Bitmap, PathBuf>,
    folder: PathBuf,
}

impl Saving {
    /// What to write in order to refer to an entity. It is an error if that is not being saved.
    pub fn id_of(&self, entity: EntityId) -> Result<String> {
        self.referred_to.borrow_mut().insert(entity);
        let id = self.ids.get(&entity).cloned();
        id.ok_or_else(|| invalid!("it refers to an entity that is not being saved"))
    }

    /// The path from the scene file to the file that an image was loaded from.
    pub fn path_of(&self, image: &Image) -> Result<String> {
        let path = self.images.get(&std::rc::Rc::as_ptr(&image.bitmap));
        let path = path.ok_or_else(|| invalid!("its image was not loaded from a file"))?;
        let path = pathdiff::diff_paths(path, &self.folder).unwrap_or_else(|| path.clone());
        Ok(path.to_string_lossy().replace('\\', "/"))
    }
}

type Link = Box<dyn FnOnce(&mut Entity, &Ids) -> Result<()>>;

struct Builder {
    name: String,
    build: fn(Table, &File) -> Result<(Entity, Link)>,
    describe: fn(&Entity, &Saving) -> Result<Option<Table>>,
}

/// The kinds that scene files can name. It starts with `group`, `sprite`, `shape` and `text`.
///
/// ```
/// # use proscenium::{prelude::*, scene::Registry};
/// let file = "version = 1\n[[entities]]\nkind = 'text'\nname = 'sign'\nwith.text = 'Shut'";
/// let (assets, mut scene) = (Assets::new().embed("inn.toml", file), Scene::new());
/// let inn = Registry::new().load(&assets, "inn.toml", &mut scene)?;
/// assert!(scene.find_in(inn, "sign").is_some());
/// # Ok::<(), Error>(())
/// ```
pub struct Registry(Vec<Builder>);

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

impl Registry {
    /// A registry of the built-in kinds.
    pub fn new() -> Self {
        Self(Vec::new())
            .with::<builtin::GroupPlan>("group")
            .with::<builtin::SpritePlan>("sprite")
            .with::<builtin::ShapePlan>("shape")
            .with::<builtin::TextPlan>("text")
    }

    /// Adds a kind. In saving, the last added is the first asked to describe an entity.
    #[must_use]
    pub fn with<B: Blueprint>(mut self, name: &str) -> Self {
        self.0.retain(|builder| builder.name != name);
        self.0.push(Builder {
            name: name.into(),
            build: |with, file| {
                let plan: B = with.try_into().map_err(|it| {
                    invalid!("in `with`: {}", crate::typos::with_suggestion(it.message(), &[]))
                })?;
                Ok((plan.build(file)?, Box::new(move |entity, ids| plan.link(entity, ids))))
            },
            describe: |entity, saving| {
                B::describe(entity, saving)?.map(Table::try_from).transpose().map_err(Error::other)
            },
        });
        self
    }

    /// Adds a file's entities to a scene, under a new group, which it returns.
    ///
    /// # Errors
    /// One that names the file and the line. The scene is then as it was.
    pub fn load(
        &self,
        assets: &Assets,
        path: impl AsRef<Path>,
        scene: &mut Scene,
    ) -> Result<EntityId> {
        assets.read(path, |file| {
            let Document::<Spanned<Row>> { entities, .. } = file.parse_versioned(VERSION)?;
            let top = scene.add(Entity::group());
            let Err((row, error)) = self.fill(scene, top, &entities, file) else { return Ok(top) };
            scene.remove(top);
            let line =
                file.text()?.bytes().take(row.span().start).filter(|&it| it == b'\n').count();
            Err(invalid!("line {}: {error}", line + 1))
        })
    }

    /// Builds every entity, then arranges them, then links them.
    fn fill<'a>(
        &self,
        scene: &mut Scene,
        top: EntityId,
        rows: &'a [Spanned<Row>],
        file: &File,
    ) -> Result<(), (&'a Spanned<Row>, Error)> {
        let (mut built, mut ids) = (Vec::new(), Ids(FxHashMap::default()));
        for spanned in rows {
            let row = spanned.get_ref();
            let added =
                self.build(row, file).and_then(|(it, link)| Ok((scene.add_child(top, it)?, link)));
            let (entity, link) = added.map_err(|error| (spanned, error))?;
            if let Some(id) = row.id.as_ref().or(row.name.as_ref()) {
                ids.0.entry(id).and_modify(|known| *known = None).or_insert(Some(entity));
            }
            built.push((spanned, entity, link));
        }
        for &(row, entity, _) in &built {
            if let Some(parent) = &row.get_ref().parent {
                let moved = ids.get(parent).and_then(|parent| scene.reparent(entity, parent));
                moved.map_err(|error| (row, error))?;
            }
        }
        built.into_iter().try_for_each(|(row, entity, link)| {
            scene.entity_mut(entity).and_then(|it| link(it, &ids)).map_err(|error| (row, error))
        })
    }

    fn build(&self, row: &Row, file: &File) -> Result<(Entity, Link)> {
        let Some(builder) = self.0.iter().find(|builder| builder.name == row.kind) else {
            let known: Vec<_> = self.0.iter().map(|builder| builder.name.as_str()).collect();
            let unknown = invalid!("`{}` is not a kind; there are {}", row.kind, known.join(", "));
            return Err(unknown.suggesting(&row.kind, known));
        };
        let (mut entity, link) = (builder.build)(row.with.clone(), file)?;
        row.apply(&mut entity);
        Ok((entity, link))
    }

    /// The text of a file that holds the descendants of `top`, to be kept at `path` among the assets.
    ///
    /// # Errors
    /// One that names any entity that no blueprint describes.
    pub fn to_toml(
        &self,
        assets: &Assets,
        path: impl AsRef<Path>,
        scene: &Scene,
        top: EntityId,
    ) -> Result<String> {
        scene.entity(top)?;
        let entities: Vec<_> = scene.subtree(top).skip(1).collect();
        let saving = Saving {
            ids: unique_ids(scene, &entities)?,
            referred_to: RefCell::default(),
            images: assets.paths_of(),
            folder: crate::assets::normalize(path.as_ref()).with_file_name(""),
        };
        let mut rows = Vec::new();
        for &id in &entities {
            let row = self.describe(scene.entity(id)?, &saving);
            let row =
                row.map_err(|error| invalid!("cannot save `{}`: {error}", saving.ids[&id]))?;
            let parent = scene.parent(id).filter(|&parent| parent != top);
            rows.push(Row { parent: parent.map(|it| saving.id_of(it)).transpose()?, ..row });
        }
        for (row, entity) in rows.iter_mut().zip(&entities) {
            let id = saving.referred_to.borrow().get(entity).map(|it| saving.ids[it].clone());
            row.id = id.filter(|id| Some(id) != row.name.as_ref());
        }
        let version = if rows.iter().any(|row| row.elevation.is_some()) { VERSION } else { 1 };
        toml::to_string(&Document { version, entities: rows }).map_err(Error::other)
    }

    fn describe(&self, entity: &Entity, saving: &Saving) -> Result<Row> {
        for builder in self.0.iter().rev() {
            if let Some(with) = (builder.describe)(entity, saving)? {
                return Ok(Row::new(&builder.name, with, entity));
            }
        }
        Err(invalid!("no blueprint in the registry describes it"))
    }
}

/// An entity's name where that is its alone, and otherwise its number.
fn unique_ids(scene: &Scene, entities: &[EntityId]) -> Result<FxHashMap<EntityId, String>> {
    let names: Vec<_> =
        entities.iter().map(|&id| Ok(scene.entity(id)?.name())).collect::<Result<_>>()?;
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    names.iter().flatten().for_each(|name| *counts.entry(name).or_default() += 1);
    let mut numbers =
        (1..).map(|number| format!("#{number}")).filter(|it| !counts.contains_key(it.as_str()));
    let ids = names.iter().map(|name| match name {
        Some(name) if counts[name] == 1 => (*name).to_owned(),
        _ => numbers.next().unwrap_or_default(),
    });
    Ok(entities.iter().copied().zip(ids).collect())
}
