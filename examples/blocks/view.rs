//! The puzzle as entities: one for each body, the player, and the fence round the level.

use std::collections::BTreeMap;

use proscenium::map::{ClusterId, Member, outlines};
use proscenium::prelude::*;

use crate::puzzle::Puzzle;

pub const CELL: f32 = 16.0;
const MOVE_SECONDS: f32 = 0.09;
const GOLD: Color = Color::hex(0xfbcf4f);
const INK: Color = Color::hex(0x14101f);

/// A body of jelly: one rounded outline round all its cells, with any holes.
struct Jelly {
    path: Path,
    shades: [Color; 4],
}

impl Jelly {
    fn new(cells: impl IntoIterator<Item = IVec2>, shades: [Color; 4]) -> Self {
        let mut path = Path::new();
        for corners in outlines(cells) {
            for (index, &corner) in corners.iter().enumerate() {
                let [before, after] =
                    [corners.len() - 1, 1].map(|step| corners[(index + step) % corners.len()]);
                let (arriving, leaving) =
                    ((corner - before).signum().as_vec2(), (after - corner).signum().as_vec2());
                // Drawn a pixel in, so that two bodies side by side do not touch.
                let point = corner.as_vec2() * CELL + arriving.perp() + leaving.perp();
                path = if index == 0 {
                    path.move_to(point - arriving * 5.0)
                } else {
                    path.line_to(point - arriving * 5.0)
                };
                path = path.quad_to(point, point + leaving * 5.0);
            }
            path = path.close();
        }
        Self { path, shades }
    }
}

impl Kind for Jelly {
    fn bounds(&self) -> Rect {
        self.path.bounds().expanded(3.0)
    }

    fn draw(&self, painter: &mut Painter) {
        let ([outline, shade, body, shine], bounds) = (self.shades, self.path.bounds());
        painter.translated((0.0, 1.5)).fill(&self.path, INK.with_alpha(0.3));
        let stops = [
            (0.0, shine),
            (4.0 / bounds.size().y, body),
            (1.0 - 4.0 / bounds.size().y, body),
            (1.0, shade),
        ];
        painter.fill(&self.path, Brush::linear((0.0, bounds.min.y), (0.0, bounds.max.y), stops));
        painter.stroke(&self.path, &Stroke::new(1.0, outline));
    }
}

/// The level's boundary, which dims what lies outside it.
pub struct Fence {
    pub rect: Rect,
    whole: Rect,
    /// The side that the cursor is on.
    pub cursor: Option<IVec2>,
}

impl Kind for Fence {
    fn bounds(&self) -> Rect {
        self.whole.expanded(CELL)
    }

    fn draw(&self, painter: &mut Painter) {
        let Rect { min, max } = self.rect;
        let hole = Path::rect(self.whole)
            .move_to(min)
            .line_to((min.x, max.y))
            .line_to(max)
            .line_to((max.x, min.y));
        painter.fill(&hole.close(), INK.with_alpha(0.45));
        for (width, color) in [(2.5, INK), (1.2, GOLD)] {
            painter.stroke(&Path::rounded_rect(self.rect, 1.5), &Stroke::new(width, color));
        }
        for edge in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let size = if self.cursor == Some(edge.as_ivec2()) {
                7.0 + (painter.time().as_secs_f32() * 8.0).sin()
            } else {
                3.5
            };
            let middle = self.rect.point_at(0.5 + edge / 2.0);
            let arrows = Path::polygon(
                [edge, edge.perp() * 0.6, -edge, edge.perp() * -0.6].map(|it| middle + it * size),
            );
            painter.fill(&arrows, if size > 4.0 { Color::WHITE } else { GOLD });
            painter.stroke(&arrows, &Stroke::new(0.8, INK));
        }
    }
}

pub struct View {
    map: Map,
    /// Each is placed by its first block.
    bodies: BTreeMap<ClusterId, (Member, EntityId)>,
    player: EntityId,
    pub fence: EntityId,
    sliding: Option<Task>,
}

fn corner(cell: IVec2) -> Vec2 {
    cell.as_vec2() * CELL
}

fn fence_of(puzzle: &Puzzle) -> Rect {
    Rect { min: corner(puzzle.boundary[0]), max: corner(puzzle.boundary[1] + 1) }
}

impl View {
    pub fn new(cx: &mut Context, map: Map, puzzle: &Puzzle) -> Result<Self> {
        let root = cx.add_map(&map)?.root;
        cx.remove(cx.find_in(root, "things")?);
        let frame = Shape::new(Path::rounded_rect(map.bounds(), 2.0)).stroke(Stroke::new(2.0, INK));
        cx.add(Entity::new(frame));
        let fence = Fence { rect: fence_of(puzzle), whole: map.bounds(), cursor: None };
        let is_fenced = puzzle.shifts_left > 0 || fence.rect != fence.whole;
        let fence = cx.add(Entity::new(fence).z(3).visible(is_fenced));
        let player = cx.add(
            Entity::group().anchor(Anchor::Point(vec2(0.0, -CELL))).at(corner(puzzle.player)).z(2),
        );
        let mut view = Self { map, bodies: BTreeMap::new(), player, fence, sliding: None };
        view.face(cx, IVec2::Y).and_then(|()| view.regroup(cx, puzzle)).map(|_| view)
    }

    pub fn face(&self, cx: &mut Context, way: IVec2) -> Result<()> {
        let look = match way.to_array() {
            [0, -1] => "player_up",
            [-1, 0] => "player_left",
            [1, 0] => "player_right",
            _ => "player",
        };
        let art = self.map.art(cx.assets(), look)?;
        cx.entity_mut(self.player).map(|player| player.set_kind(art))
    }

    /// Starts everything sliding to where the puzzle now has it.
    pub fn slide(&mut self, cx: &mut Context, puzzle: &Puzzle) {
        if let Some(earlier) = self.sliding.take() {
            cx.finish(&earlier);
        }
        let bodies = self
            .bodies
            .values()
            .filter_map(|(block, id)| Some((*id, puzzle.blocks.cell_of(*block)?)));
        let slides = bodies
            .chain([(self.player, puzzle.player)])
            .map(|(id, cell)| Tween::move_to(id, corner(cell), secs(MOVE_SECONDS)));
        let fence = Tween::to(
            Property::kind(self.fence, |fence: &mut Fence| &mut fence.rect),
            fence_of(puzzle),
            secs(MOVE_SECONDS),
        );
        self.sliding = Some(cx.tween(Tween::parallel(slides).with(fence)));
    }

    pub fn is_sliding(&self) -> bool {
        self.sliding.as_ref().is_some_and(Task::is_running)
    }

    /// Draws the bodies that have merged or split anew, and no others. Returns whether any merged.
    pub fn regroup(&mut self, cx: &mut Context, puzzle: &Puzzle) -> Result<bool> {
        let before = self.bodies.len();
        let ended = self.bodies.extract_if(.., |body, _| puzzle.blocks.members(*body).is_empty());
        ended.for_each(|(_, (_, id))| _ = cx.remove(id));
        for body in puzzle
            .blocks
            .clusters()
            .filter(|body| !self.bodies.contains_key(body))
            .collect::<Vec<_>>()
        {
            let members = puzzle.blocks.members(body);
            let cells: Vec<_> =
                members.iter().filter_map(|&block| puzzle.blocks.cell_of(block)).collect();
            let (kind, id) = (
                puzzle.kinds[members[0].index()].1,
                cx.add(Entity::group().at(corner(cells[0])).z(1)),
            );
            let picture = kind.jelly.map_or(kind.name.into(), |_| format!("{}_face", kind.name));
            kind.jelly
                .map(|shades| {
                    cx.add_child(
                        id,
                        Entity::new(Jelly::new(cells.iter().map(|cell| cell - cells[0]), shades)),
                    )
                })
                .transpose()?;
            cx.add_child(id, Entity::new(self.map.art(cx.assets(), &picture)?).at((0.0, CELL)))?;
            self.bodies.insert(body, (members[0], id));
        }
        Ok(self.bodies.len() < before)
    }
}
