//! One floor as entities.

use std::collections::HashMap;

use proscenium::prelude::*;

use crate::art::{Art, CELL, GOLD, GREEN, INK, ORANGE, RED};
use crate::data::{Cell, Floor, SIDE, Stat};
use crate::rules::Game;

const CORNER: Vec2 = vec2(104.0, 8.0);
/// Figures lie over the hero and everything else.
pub const OVERLAY: Layer = Layer(1);

pub struct Board {
    /// The tile layer. Everything else is its child.
    pub root: EntityId,
    pub hero: EntityId,
    things: HashMap<IVec2, EntityId>,
}

/// The top left corner of a cell, on the board.
pub fn corner_of(cell: IVec2) -> Vec2 {
    cell.as_vec2() * CELL as f32
}

impl Board {
    pub fn new(cx: &mut Context, art: &Art, game: &Game) -> Result<Self> {
        let mut tiles =
            TileLayer::new(Grid::orthogonal(Vec2::splat(CELL as f32)), UVec2::splat(SIDE as u32))?;
        for (at, _) in game.floor().cells() {
            tiles.set(at, art.tiles[tile_for(game.floor(), at)].clone())?;
        }
        let root = cx.add(Entity::new(tiles).at(CORNER));
        let hero = Entity::new(AnimatedSprite::new(art.hero.clone())).at(corner_of(game.position));
        let mut board = Self { root, hero: cx.add_child(root, hero.z(1))?, things: HashMap::new() };
        for (at, cell) in game.floor().cells() {
            board.add_thing(cx, art, at, cell)?;
        }
        Ok(board)
    }

    fn add_thing(&mut self, cx: &mut Context, art: &Art, at: IVec2, cell: &Cell) -> Result<()> {
        let (sheet, row) = match cell {
            Cell::Item(item) => {
                let sprite = Entity::sprite(art.items.frame(item.sprite)?).at(corner_of(at));
                self.things.insert(at, cx.add_child(self.root, sprite)?);
                return Ok(());
            }
            Cell::Monster(monster) => (&art.monsters, monster.sprite),
            Cell::Person(person) => (&art.people, person.sprite),
            Cell::Door(door) => (&art.doors, door.sprite),
            Cell::Torch => (&art.torch, 0),
            _ => return Ok(()),
        };
        let id = cx.add_child(
            self.root,
            Entity::new(AnimatedSprite::new(sheet.clone())).at(corner_of(at)),
        )?;
        self.things.insert(at, id);
        cx.play(id, &row.to_string())?;
        match cell {
            // Its clip is its opening, which must wait for a key.
            Cell::Door(_) => cx.stop(id),
            Cell::Monster(_) => {
                let cost =
                    Entity::text("", TextStyle::new(5.5).bold().line_height(1.0).outline(0.8, INK));
                let cost = cost.anchor(Anchor::Fraction(Vec2::ONE)).at(Vec2::splat(CELL as f32));
                cx.add_child(id, cost.layer(OVERLAY).named("cost"))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Hands over the entity in a cell, for an effect to see off.
    pub fn take(&mut self, at: IVec2) -> Result<EntityId> {
        self.things.remove(&at).ok_or(Error::StaleId)
    }

    pub fn cell_at(&self, cx: &Context, point: Vec2) -> Option<IVec2> {
        cx.kind::<TileLayer>(self.root).ok()?.cell_at(point - CORNER)
    }

    /// Writes on each monster what it would cost, coloured by the share of the hero's health.
    pub fn show_costs(&self, cx: &mut Context, game: &Game) -> Result<()> {
        for (at, cell) in game.floor().cells() {
            let (Cell::Monster(monster), Some(&id)) = (cell, self.things.get(&at)) else {
                continue;
            };
            let damage = game.damage_from(monster);
            let color = match damage
                .map(|damage| u64::from(damage) * 3 / u64::from(game.stat(Stat::Health)).max(1))
            {
                _ if damage == Some(0) => GREEN,
                Some(0) => Color::WHITE,
                Some(1) => GOLD,
                Some(2) => ORANGE,
                _ => RED,
            };
            let cost = cx.entity_mut(cx.find_in(id, "cost")?)?;
            cost.tint = color;
            if let Some(text) = cost.kind_mut::<Text>() {
                text.set_text(damage.map_or("???".into(), |damage| damage.to_string()));
            }
        }
        Ok(())
    }
}

/// The column of `tiles.png` for a cell. A wall shows its face where there is floor in front of it.
fn tile_for(floor: &Floor, at: IVec2) -> usize {
    match floor.get(at) {
        Cell::StairsUp => 7,
        Cell::StairsDown => 8,
        Cell::Banner => 6,
        Cell::Torch => 5,
        Cell::Wall if floor.get(at + IVec2::Y).is_wall() && at.y + 1 < SIDE as i32 => 4,
        Cell::Wall => 5,
        _ if floor.get(at - IVec2::Y).is_wall() => 3,
        _ => match (at.x * 7 + at.y * at.y * 3) % 11 {
            0 => 1,
            5 => 2,
            _ => 0,
        },
    }
}
