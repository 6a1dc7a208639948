//! One floor as entities, with the hero on it.

use std::collections::BTreeMap;
use std::rc::Rc;

use proscenium::events::Actor;
use proscenium::map::{Mask, RouteLine};
use proscenium::prelude::*;

use super::{Layout, figure};
use crate::data::{Floor, FloorState};
use crate::kit::{GOLD, INK, Kit};
use crate::rules::Hero;

/// A cell in the world's units, whatever the size of its art.
pub const CELL: f32 = 16.0;
pub(super) const ABOVE_DARK: Layer = Layer(Layer::LIGHT.0 + 1);
const FIRELIGHT: Color = Color::hex(0xffd9a0);
/// How many cells the hero sees in the dark, with no lantern.
const SIGHT: f32 = 2.4;

pub fn centre(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * CELL
}

/// Where the origin of a picture on a cell lies.
fn foot(cell: IVec2) -> Vec2 {
    (cell + IVec2::Y).as_vec2() * CELL
}

pub struct Board {
    kit: Rc<Kit>,
    pub hero: EntityId,
    /// The index of the floor that is shown.
    pub floor: usize,
    pub doll: EntityId,
    lantern: EntityId,
    route: EntityId,
    frame: EntityId,
    map: Option<EntityId>,
    stage: EntityId,
    things: BTreeMap<(i32, i32), EntityId>,
    actors: BTreeMap<String, (String, EntityId)>,
}

impl Board {
    pub fn new(cx: &mut Context) -> Result<Self> {
        let stage = cx.add(Entity::group().sorting(Sorting::Y).z(1));
        let hero = cx.add_child(stage, Entity::group())?;
        let kit = Kit::of(cx)?;
        let doll = cx.add_child(hero, figure::new(cx, &kit)?.at((CELL / 2.0, 0.0)))?;
        let light = Entity::light(Light::new(FIRELIGHT, 0.0));
        // It must not shrink with a hero whose art is larger.
        let scale = cx.entity(doll)?.scale.x;
        let lantern =
            cx.add_child(doll, light.at((0.0, -CELL / 2.0 / scale)).scale(1.0 / scale))?;
        let route = cx.add(Entity::new(RouteLine::new(GOLD, 1.2)).layer(ABOVE_DARK));
        let frame = cx.ui_scene_mut().add(Entity::group().pickable(false));
        let (things, actors) = Default::default();
        let board = Self {
            kit,
            hero,
            floor: 0,
            doll,
            lantern,
            route,
            frame,
            map: None,
            stage,
            things,
            actors,
        };
        board.fit(cx).map(|()| board)
    }

    /// Takes its place on the screen.
    pub fn fit(&self, cx: &mut Context) -> Result<()> {
        let area = Layout::of(cx).board;
        cx.camera_mut().area = Area::Fixed(area);
        let outline = Path::rounded_rect(
            Rect { min: area.min * 3.0, max: area.max * 3.0 }.expanded(1.5),
            3.0,
        );
        cx.entity_mut(self.frame)?
            .set_kind(Shape::new(outline).stroke(Stroke::new(3.0, Color::hex(0x8b7f6b))));
        Ok(())
    }

    /// Shows a floor, with the hero if he is on it.
    pub fn show(
        &mut self,
        cx: &mut Context,
        floor: &Floor,
        state: &FloorState,
        actors: &[Actor],
        hero: Option<IVec2>,
    ) -> Result<()> {
        let old = cx.scene().children(self.stage).filter(|&id| id != self.hero).chain(self.map);
        for id in old.collect::<Vec<_>>() {
            cx.remove(id);
        }
        let map = cx.add_map(&floor.map)?.root;
        self.map = Some(map);
        self.floor = floor.index;
        self.things = <_>::default();
        self.actors = <_>::default();
        // Things come and go, so each is an entity and not a tile.
        cx.remove(cx.find_in(map, "things")?);
        cx.entity_mut(map)?.scale = Vec2::splat(self.art_scale());
        if let Ok(above) = cx.find_in(map, "above") {
            cx.entity_mut(above)?.layer = Some(Layer(1));
        }
        state.changed_ground().try_for_each(|(cell, id)| self.set_ground(cx, cell, id))?;
        state.things().try_for_each(|(cell, id)| self.set_thing(cx, cell, id))?;
        self.set_actors(cx, actors)?;
        self.show_route(cx, [])?;

        cx.entity_mut(self.hero)?.visible = hero.is_some();
        self.place(cx, "hero", hero.unwrap_or(floor.size() / 2))?;
        let camera = cx.camera_mut();
        camera.bounds = Some(Rect::from_size(floor.size().as_vec2() * CELL));
        camera.follow = Some(Follow::new(self.hero).offset((CELL / 2.0, -CELL / 2.0)));
        camera.ambient = if floor.settings.dark { Color::hex(0x2a2740) } else { Color::WHITE };
        if floor.settings.dark {
            let mut walls = Mask::new(Grid::orthogonal((CELL, CELL)), floor.map.area, 1)?;
            let is_wall = |cell: &IVec2| {
                floor
                    .ground(state, *cell)
                    .and_then(|id| self.kit.tower.blocks.get(id))
                    .is_some_and(|it| it.solid && it.freezes.is_none())
            };
            floor
                .map
                .area
                .cells()
                .filter(is_wall)
                .try_for_each(|cell| walls.set(cell, Blocks::ALL))?;
            camera.shadows = walls.shadows(Blocks::ALL);
        }
        Ok(())
    }

    fn art_scale(&self) -> f32 {
        CELL / self.kit.tower.cell_side()
    }

    pub fn set_ground(&self, cx: &mut Context, cell: IVec2, id: &str) -> Result<()> {
        let (layer, art) =
            (cx.find_in(self.map.ok_or(Error::StaleId)?, "ground")?, self.kit.art(cx, id)?);
        cx.kind_mut::<TileLayer>(layer)?.set(cell, art)
    }

    pub fn set_thing(&mut self, cx: &mut Context, cell: IVec2, id: &str) -> Result<()> {
        if let Some(old) = self.take_thing(cell) {
            cx.remove(old);
        }
        if !id.is_empty() {
            let thing = self.add(cx, id, cell)?;
            self.things.insert(cell.into(), thing);
        }
        Ok(())
    }

    /// Forgets a thing, and leaves its entity to the caller.
    pub fn take_thing(&mut self, cell: IVec2) -> Option<EntityId> {
        self.things.remove(&cell.into())
    }

    pub fn move_thing(&mut self, cx: &mut Context, from: IVec2, to: IVec2, time: Duration) {
        if let Some(thing) = self.take_thing(from) {
            self.things.insert(to.into(), thing);
            cx.tween(Tween::move_to(thing, foot(to), time));
        }
    }

    fn add(&self, cx: &mut Context, id: &str, cell: IVec2) -> Result<EntityId> {
        let block = self.kit.tower.blocks.get(id);
        let lies_flat =
            self.kit.tower.items.contains_key(id) || block.is_some_and(|it| !it.is_in_the_way());
        let entity = Entity::new(self.kit.art(cx, id)?)
            .at(foot(cell))
            .z(-i32::from(lies_flat))
            .scale(self.art_scale());
        let entity = cx.add_child(self.stage, entity)?;
        if let Some(block) = block.filter(|block| block.light > 0.0) {
            let side = self.kit.tower.cell_side();
            let light = Light::new(FIRELIGHT, block.light * side * 1.2).without_shadows();
            cx.add_child(entity, Entity::light(light).at(vec2(0.5, -0.5) * side))?;
        }
        Ok(entity)
    }

    /// Adds and removes actors. Those that stay are left to finish any walk.
    pub fn set_actors(&mut self, cx: &mut Context, actors: &[Actor]) -> Result<()> {
        let stays = |name: &String, look: &String| {
            actors.iter().any(|it| it.name == *name && it.look == *look)
        };
        self.actors
            .extract_if(.., |name, (look, _)| !stays(name, look))
            .for_each(|(_, (_, id))| _ = cx.remove(id));
        for actor in actors.iter().filter(|actor| !actor.look.is_empty()) {
            match self.actors.get(&actor.name) {
                Some((_, id)) if cx.entity(*id)?.data::<Task>().is_some_and(Task::is_running) => {}
                Some(_) => self.place(cx, &actor.name, actor.at)?,
                None => {
                    _ = self.actors.insert(
                        actor.name.clone(),
                        (actor.look.clone(), self.add(cx, &actor.look, actor.at)?),
                    )
                }
            }
        }
        Ok(())
    }

    fn entity_of(&self, who: &str) -> Option<EntityId> {
        self.actors.get(who).map(|(_, id)| *id).or((who == "hero").then_some(self.hero))
    }

    pub fn place(&self, cx: &mut Context, who: &str, cell: IVec2) -> Result<()> {
        let Some(id) = self.entity_of(who) else { return Ok(()) };
        if let Some(task) = cx.entity(id)?.data::<Task>() {
            task.cancel();
        }
        cx.entity_mut(id).map(|entity| entity.teleport(foot(cell)))
    }

    /// Walks the hero or an actor by single cells, each taking some time.
    pub fn walk(
        &self,
        cx: &mut Context,
        who: &str,
        steps: &[IVec2],
        time: Duration,
    ) -> Result<Option<Task>> {
        let Some(id) = self.entity_of(who) else { return Ok(None) };
        if let Some(earlier) = cx.entity(id)?.data::<Task>().cloned() {
            cx.finish(&earlier);
        }
        let doll = (id == self.hero).then_some(self.doll);
        let task = cx.tween(Tween::sequence(steps.iter().map(|&way| {
            let stride = Tween::call(move |cx| {
                doll.map_or(Ok(()), |doll| {
                    figure::face(cx, doll, way).and(cx.play(doll, "walk").map(drop))
                })
            });
            stride.then(Tween::move_by(id, way.as_vec2() * CELL, time))
        })));
        cx.entity_mut(id)?.set_data(task.clone());
        Ok(Some(task))
    }

    pub fn face(&self, cx: &mut Context, way: IVec2) -> Result<()> {
        figure::face(cx, self.doll, way)
    }

    /// Stops the hero's legs if he is not walking, and lets a blow finish.
    pub fn rest(&self, cx: &mut Context) -> Result<()> {
        let is_walking = cx.entity(self.hero)?.data::<Task>().is_some_and(Task::is_running);
        if is_walking { Ok(()) } else { figure::rest(cx, self.doll) }
    }

    /// Shows the equipment that there are parts for, and sets how far he sees.
    pub fn dress(&self, cx: &mut Context, hero: &Hero) -> Result<()> {
        figure::dress(cx, self.doll, hero)?;
        let lamps =
            hero.bag.keys().filter_map(|id| self.kit.tower.items.get(id)).map(|item| item.light);
        cx.kind_mut::<Light>(self.lantern)?.radius = (SIGHT + lamps.sum::<f32>()) * CELL * 1.2;
        self.face(cx, hero.facing)
    }

    pub fn show_route(
        &self,
        cx: &mut Context,
        cells: impl IntoIterator<Item = IVec2>,
    ) -> Result<()> {
        cx.kind_mut::<RouteLine>(self.route)
            .map(|line| line.points = cells.into_iter().map(centre).collect())
    }

    /// Plays one of the effects' clips.
    pub fn animate(&self, cx: &mut Context, name: &str, at: Vec2) -> Result<()> {
        let id = cx.add(
            Entity::new(AnimatedSprite::new(self.kit.effects.clone()))
                .at(at)
                .layer(ABOVE_DARK)
                .z(1),
        );
        cx.play(id, name)?;
        self.pass(cx, id, Tween::wait(secs(0.3)))
    }

    /// Shows some text with control codes, which rises and fades.
    pub fn float(&self, cx: &mut Context, text: String, color: Color, at: Vec2) -> Result<()> {
        let style =
            TextStyle::new(7.0).bold().color(color).outline(1.0, INK).font(self.kit.font.clone());
        let text = Entity::text(cx.rich_text(&text.into()), style).anchor(Anchor::CENTER);
        let id = cx.add(text.at(at).layer(ABOVE_DARK).z(2));
        let rise = Tween::move_by(id, (0.0, -10.0), secs(0.8)).ease(Ease::Out(Curve::Cubic));
        self.pass(cx, id, rise.with(Tween::fade_to(id, 0.0, secs(0.25)).delay(secs(0.55))))
    }

    /// Removes an entity after a tween, or along with this floor if that is sooner.
    pub fn pass(&self, cx: &mut Context, id: EntityId, tween: Tween) -> Result<()> {
        cx.scene_mut().reparent(id, self.stage)?;
        cx.tween(tween.then(Tween::remove(id))).owned_by(id);
        Ok(())
    }

    pub fn hero_centre(&self, cx: &Context) -> Result<Vec2> {
        Ok(cx.entity(self.hero)?.position + vec2(0.5, -0.5) * CELL)
    }
}
