//! The paper doll, who follows a clicked route, or slides along walls under the arrows.

use proscenium::map::{Body, CellArea, Colliders, Mask, Mover, RouteLine};
use proscenium::prelude::*;

/// Pixels a second, sideways. The ground is seen at an angle, so up and down is slower.
const SPEED: f32 = 92.0;
const FORESHORTENING: Vec2 = vec2(1.0, 0.65);

pub struct Hero {
    /// At the doll's feet.
    pub id: EntityId,
    doll: EntityId,
    /// Its points are the hero's position and what is left of the route.
    route: EntityId,
    walls: Colliders,
}

impl Hero {
    pub fn add(cx: &mut Context, actors: EntityId, position: Vec2, mask: &Mask) -> Result<Self> {
        let mut doll = Doll::new(cx.load("../paperdoll/hero.toml")?);
        for part in ["body", "shield"] {
            doll.wear(cx.load(format!("../paperdoll/{part}.toml"))?)?;
        }
        let id = cx.add_child(actors, Entity::group().at(position))?;
        cx.add_child(
            id,
            Entity::sprite(cx.load::<Image>("../paperdoll/shadow.png")?).anchor(Anchor::CENTER),
        )?;
        let route = Entity::new(RouteLine::new(Color::hex(0xfff2a6), 1.2)).z(-1);
        let mut walls = Colliders::new();
        walls.add_mask(mask, Blocks::WALKERS);
        Ok(Self {
            id,
            doll: cx.add_child(id, Entity::new(doll))?,
            route: cx.add_child(actors, route)?,
            walls,
        })
    }

    /// Sets out for a point, or for the nearest open ground if that is blocked.
    pub fn walk_to(&self, cx: &mut Context, mask: &Mask, goal: Vec2) -> Result<()> {
        let around = CellArea { first: mask.grid().cell_at(goal) - 6, size: UVec2::splat(13) };
        let spots =
            std::iter::once(goal).chain(around.cells().map(|cell| mask.grid().center(cell)));
        let open = spots.filter(|&spot| !mask.is_blocked(spot, Blocks::WALKERS));
        let nearest = open.min_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)));
        let from = cx.entity(self.id)?.position;
        if let Some(route) =
            nearest.and_then(|goal| mask.search(Blocks::WALKERS).diagonals().between(from, goal))
        {
            cx.kind_mut::<RouteLine>(self.route)?.points = route.points().to_vec();
        }
        Ok(())
    }

    pub fn facing(&self, cx: &Context) -> Result<Vec2> {
        Ok(cx.kind::<Doll>(self.doll)?.direction().vector() * vec2(1.0, 0.5))
    }

    pub fn face(&self, cx: &mut Context, way: Vec2) -> Result<()> {
        let direction = Direction::from_vector(way / FORESHORTENING);
        direction.map_or(Ok(()), |direction| {
            cx.kind_mut::<Doll>(self.doll).map(|doll| doll.face(direction))
        })
    }

    pub fn tick(&self, cx: &mut Context) -> Result<()> {
        let (position, stride) = (cx.entity(self.id)?.position, SPEED * cx.dt());
        let keys = cx.input().direction() * FORESHORTENING * stride;
        let is_routed = cx.kind::<RouteLine>(self.route)?.points.len() > 1;
        if cx.is_talking() || (keys == Vec2::ZERO && !is_routed) {
            return cx.play(self.doll, "idle").map(drop);
        }
        let points = &mut cx.kind_mut::<RouteLine>(self.route)?.points;
        let (way, moved) = if keys == Vec2::ZERO {
            let step =
                ((points[1] - position) / FORESHORTENING).clamp_length_max(stride) * FORESHORTENING;
            points[0] = position + step;
            if points[0].distance(points[1]) < 0.01 {
                points.remove(0);
            }
            (step, step)
        } else {
            points.clear();
            (keys, Mover::top_down().slide(&self.walls, Body::Circle(position, 2.0), keys).moved)
        };
        cx.entity_mut(self.id)?.position += moved;
        self.face(cx, way)?;
        cx.play(self.doll, "run").map(drop)
    }
}
