//! An actor to try the map's blocking, depth and regions with.

use proscenium::game::TaskGuard;
use proscenium::map::{AtRegion, Body, Colliders, Mover, Outline, Region, ShownMap, Visit};
use proscenium::prelude::*;

use crate::editor::ASSETS;

const RADIUS: f32 = 4.0;
const CELLS_A_SECOND: f32 = 5.0;

pub struct Walker {
    pub id: EntityId,
    walls: Colliders,
    speed: f32,
    _tasks: [TaskGuard; 2],
}

impl Walker {
    /// He starts on the free cell that is nearest to the middle of the view.
    pub fn start(cx: &mut Context, map: &Map, solid: &[IVec2], shown: &ShownMap) -> Result<Self> {
        let mut walls = Colliders::new();
        walls.add_map(map);
        for &cell in solid {
            walls.add(Region::new("", "solid", Outline::Polygon(map.grid.corners(cell))));
        }
        if let Some(mask) = map.mask() {
            walls.add_mask(mask, Blocks::WALKERS);
        }
        let (middle, in_view) =
            (cx.camera().position(), map.grid.cells_in(map.area, cx.camera().visible_rect()));
        let spots = in_view
            .into_iter()
            .map(|cell| map.grid.center(cell))
            .filter(|&at| !walls.overlaps(Body::Circle(at, RADIUS)));
        let start = spots
            .min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))
            .unwrap_or(middle);

        let mut doll = Doll::new(cx.load(format!("{ASSETS}/tower/hero/rig.toml"))?);
        doll.wear(cx.load(format!("{ASSETS}/tower/hero/body.toml"))?)?;
        let id = cx.add_child(
            shown.actors,
            Entity::new(doll).at(start).scale((map.grid.tile.y / 16.0).round().max(1.0)),
        )?;
        let notices = cx.listen(|cx, visit: &mut Message<AtRegion<Visit>>| match visit.what {
            Visit::Enter(_) => {
                let words = Phrase::key("notice.entered").with("type", &visit.region.kind);
                cx.toast(words.with("id", &visit.region.id)).map(drop)
            }
            _ => Ok(()),
        });
        let _tasks = [notices.cancel_on_drop(), shown.track(cx, id)?.cancel_on_drop()];
        cx.follow(Follow::new(id).dead_zone(cx.camera().visible_rect().size() * 0.3));
        Ok(Self { id, walls, speed: map.grid.tile.y * CELLS_A_SECOND, _tasks })
    }

    pub fn drop_at(&self, cx: &mut Context, point: Vec2) -> Result<()> {
        cx.entity_mut(self.id).map(|hero| hero.position = point)
    }

    pub fn tick(&self, cx: &mut Context, way: Vec2) -> Result<()> {
        let body = Body::Circle(cx.entity(self.id)?.position, RADIUS);
        let slide = Mover::top_down().slide(&self.walls, body, way * self.speed * cx.dt());
        cx.entity_mut(self.id)?.position += slide.moved;
        Direction::from_vector(way)
            .into_iter()
            .try_for_each(|way| cx.kind_mut::<Doll>(self.id).map(|it| it.face(way)))?;
        cx.play(self.id, if way == Vec2::ZERO { "stand" } else { "walk" }).map(drop)
    }

    pub fn stop(self, cx: &mut Context) {
        cx.remove(self.id);
    }
}
