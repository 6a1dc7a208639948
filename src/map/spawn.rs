//! A map as entities, and the messages of its regions.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

use super::lettering::Letterings;
use super::{Content, Grid, Map, MapLayer, Region};
use crate::Result;
use crate::game::{Context, Message, PointerEvent, Script};
use crate::geom::Vec2;
use crate::input::PointerPhase;
use crate::paint::Filters;
use crate::scene::{Entity, EntityId, Layer, Sorting};

/// The message that something happened in a region. It is sent to the map's entity.
///
/// The map sends `AtRegion<Visit>` itself. For anything else, see [`ShownMap::send_at`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AtRegion<T> {
    /// Where.
    pub region: Rc<Region>,
    /// What.
    pub what: T,
}

/// What a map notices by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Visit {
    /// A [tracked](ShownMap::track) entity came in.
    Enter(EntityId),
    /// A tracked entity went out.
    Leave(EntityId),
    /// It was tapped, and no entity consumed the tap. Consuming this consumes the tap.
    Click,
}

/// A map that has been added to the world. Cloning is cheap. Remove its root to take it away.
///
/// Each layer is an entity with the layer's name; that of a tile layer is a
/// [`TileLayer`](super::TileLayer) to change.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShownMap {
    /// The parent of all its layers.
    pub root: EntityId,
    /// Where actors go to be sorted with its objects: its last object layer without parallax, or else
    /// a group over all its layers.
    pub actors: EntityId,
    /// The entity of each of [`Map::leaves`].
    pub layers: Vec<EntityId>,
    grid: Grid,
    pub(super) regions: Rc<[Rc<Region>]>,
    props: Rc<[KnownProp]>,
}

impl Context {
    /// Makes entities of a map, in the world.
    ///
    /// Parallax needs [`Layer`]s, so a map that has any takes one for each change of it, counting up
    /// and down from the actors' layer 0, and sets them on the world's camera.
    pub fn add_map(&mut self, map: &Map) -> Result<ShownMap> {
        let root = self.add(Entity::group());
        let click = move |cx: &mut Self, event: &mut Message<PointerEvent>| {
            let shown = cx.entity(root)?.data::<Built>().and_then(|built| built.shown.clone());
            shown.map_or(Ok(()), |shown| shown.click(cx, event))
        };
        self.detached(|cx| cx.listen(click).owned_by(root));
        self.update_map(root, map)
    }

    /// Shows a changed map, or another, in place of the one under a [`ShownMap::root`].
    /// Layers that keep their names keep their entities, and the actors stay.
    pub fn update_map(&mut self, root: EntityId, map: &Map) -> Result<ShownMap> {
        let mut old: Built = self.entity_mut(root)?.remove_data().unwrap_or_default();
        for prop in std::mem::take(&mut old.props) {
            self.remove(prop);
        }
        let (mut built, mut leaves) =
            (Built { path: map.path.clone(), ..Built::default() }, Vec::new());
        self.add_layers(root, &map.layers, Vec2::ONE, (&mut old, &mut built, &mut leaves))?;
        let is_stage = |leaf: &Leaf| leaf.has_objects && leaf.parallax == Vec2::ONE;
        let layers = leaves.iter().map(|leaf| leaf.id).collect();
        let home = match leaves.iter().rposition(is_stage) {
            Some(index) => index,
            None => {
                let id = self.add_layer(
                    root,
                    Entity::group().sorting(Sorting::Y),
                    &mut old,
                    &mut built,
                )?;
                let after = leaves
                    .iter()
                    .rposition(|leaf| leaf.parallax == Vec2::ONE)
                    .map_or(leaves.len(), |at| at + 1);
                leaves.insert(after, Leaf { id, parallax: Vec2::ONE, has_objects: true });
                after
            }
        };
        let changes_until = |end: usize| {
            leaves[..=end].windows(2).filter(|pair| pair[0].parallax != pair[1].parallax).count()
        };
        for (index, leaf) in leaves.iter().enumerate() {
            let layer = Layer(changes_until(index).wrapping_sub(changes_until(home)) as i16);
            if layer != Layer(0) {
                self.entity_mut(leaf.id)?.layer = Some(layer);
                self.camera_mut().set_parallax(layer, leaf.parallax);
                self.camera_mut().parallax_origin = Some(map.parallax_origin);
            }
        }
        let (actors, regions) = (leaves[home].id, map.regions().into_iter().map(Rc::new).collect());
        if let Some(before) = old.shown.map(|shown| shown.actors).filter(|&it| it != actors) {
            let strays = self.scene().children(before).filter(|it| !built.props.contains(it));
            for stray in strays.collect::<Vec<_>>() {
                self.scene_mut().reparent(stray, actors)?;
            }
        }
        for layer in old.layers {
            self.remove(layer);
        }
        let props = std::mem::take(&mut built.known_props).into();
        let shown = ShownMap { root, actors, layers, grid: map.grid, regions, props };
        self.entity_mut(root)?.set_data(Built { shown: Some(shown.clone()), ..built });
        Ok(shown)
    }

    /// Adds a layer's entity, in place of the old one of the same name if there is one.
    fn add_layer(
        &mut self,
        parent: EntityId,
        entity: Entity,
        old: &mut Built,
        built: &mut Built,
    ) -> Result<EntityId> {
        let is_namesake =
            |id: &mut EntityId| self.entity(*id).is_ok_and(|it| it.name() == entity.name());
        let namesake = old.layers.extract_if(.., is_namesake).next();
        let id = match namesake {
            Some(id) => {
                self.scene_mut().reparent(id, parent)?;
                *self.entity_mut(id)? = entity;
                id
            }
            None => self.add_child(parent, entity)?,
        };
        built.layers.push(id);
        Ok(id)
    }

    fn add_layers(
        &mut self,
        parent: EntityId,
        layers: &[MapLayer],
        outer: Vec2,
        (old, built, leaves): (&mut Built, &mut Built, &mut Vec<Leaf>),
    ) -> Result<()> {
        for layer in layers {
            let (parallax, has_objects) =
                (outer * layer.parallax, matches!(layer.content, Content::Objects(_)));
            let entity = match &layer.content {
                Content::Tiles(tiles) => Entity::new(tiles.clone()),
                Content::Regions(regions) => {
                    Letterings::of(regions).map_or_else(Entity::group, Entity::new)
                }
                Content::Group(_) if layer.fades_as_one => Entity::group().filtered(Filters::new()),
                _ => Entity::group().sorting(if has_objects {
                    Sorting::Y
                } else {
                    Sorting::Insertion
                }),
            };
            let entity = entity.named(&layer.name).at(layer.offset).visible(layer.visible);
            let id =
                self.add_layer(parent, entity.opacity(layer.opacity).tint(layer.tint), old, built)?;
            if let Content::Group(inner) = &layer.content {
                self.add_layers(id, inner, parallax, (old, built, leaves))?;
                continue;
            } else if let Content::Cover(props) | Content::Decals(props) | Content::Objects(props) =
                &layer.content
            {
                for prop in props {
                    let entity = prop.add_to(self.scene_mut(), id)?;
                    built.props.insert(entity);
                    if prop.number.is_some() || !prop.name.is_empty() {
                        built.known_props.push(KnownProp {
                            name: prop.name.clone(),
                            number: prop.number,
                            entity,
                        });
                    }
                }
            }
            leaves.push(Leaf { id, parallax, has_objects });
        }
        Ok(())
    }
}

/// What was made of a map, kept on its root.
#[derive(Default)]
pub(crate) struct Built {
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub path: Option<PathBuf>,
    layers: Vec<EntityId>,
    props: BTreeSet<EntityId>,
    known_props: Vec<KnownProp>,
    shown: Option<ShownMap>,
}

/// A prop that can be asked for.
#[derive(Debug)]
struct KnownProp {
    name: String,
    number: Option<u32>,
    entity: EntityId,
}

struct Leaf {
    id: EntityId,
    parallax: Vec2,
    has_objects: bool,
}

impl ShownMap {
    /// The first region with an id.
    pub fn region(&self, id: &str) -> Option<&Region> {
        self.regions.iter().find(|region| region.id == id).map(|region| &**region)
    }

    /// The region with a [number](Region::number), which is how objects in Tiled refer to it.
    pub fn region_numbered(&self, number: u32) -> Option<&Region> {
        self.regions.iter().find(|region| region.number == Some(number)).map(|region| &**region)
    }

    /// The entity of the first prop with a name.
    pub fn prop(&self, name: &str) -> Option<EntityId> {
        self.props.iter().find(|prop| prop.name == name).map(|prop| prop.entity)
    }

    /// The entity of the prop with a [number](super::Prop::number), which is how objects in Tiled refer to it.
    pub fn prop_numbered(&self, number: u32) -> Option<EntityId> {
        self.props.iter().find(|prop| prop.number == Some(number)).map(|prop| prop.entity)
    }

    /// The regions that a point of the map lies in, in the map's order.
    pub fn regions_at(&self, point: Vec2) -> impl Iterator<Item = &Rc<Region>> {
        self.regions.iter().filter(move |region| region.outline.contains(&self.grid, point))
    }

    /// Sends [`AtRegion`] for each region at a point of the map, such as for an item used there.
    /// Returns whether a listener consumed one, which stops the rest.
    pub fn send_at<T: Clone + 'static>(
        &self,
        cx: &mut Context,
        point: Vec2,
        what: T,
    ) -> Result<bool> {
        for region in self.regions_at(point).cloned() {
            if cx.send_to(self.root, AtRegion { region, what: what.clone() })?.is_consumed() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn regions_around(&self, cx: &Context, entity: EntityId) -> Result<Vec<usize>> {
        let point = self.to_map(cx, cx.world_position(entity)?)?;
        Ok((0..self.regions.len())
            .filter(|&index| self.regions[index].outline.contains(&self.grid, point))
            .collect())
    }

    fn to_map(&self, cx: &Context, point: Vec2) -> Result<Vec2> {
        Ok(cx.scene().world_transform(self.root)?.inverse().transform_point2(point))
    }

    fn click(&self, cx: &mut Context, event: &mut Message<PointerEvent>) -> Result<()> {
        let camera = &cx.stage().view(event.view)?.camera;
        let is_in_world = cx.stage().view(event.view)?.scene == cx.scene().id();
        let point = self.to_map(cx, camera.screen_to_world(event.screen_position))?;
        if event.phase == PointerPhase::Tap
            && is_in_world
            && self.send_at(cx, point, Visit::Click)?
        {
            event.consume();
        }
        Ok(())
    }
}

impl Script {
    /// See [`Context::add_map`].
    pub fn add_map(&self, map: &Map) -> Result<ShownMap> {
        self.context().add_map(map)
    }
}
