//! A fixed set of trees and drifts, each moved ahead of the ball once it has left the view.

use proscenium::prelude::*;

use crate::SIZE;

pub const TRUNK_RADIUS: f32 = 5.0;
const TREES: usize = 34;
const DRIFTS: usize = 14;
/// The length of slope over which they are spread.
const SPAN: f32 = 1300.0;
/// The first tree stands this far below the start.
const CLEARING: f32 = 330.0;
const SHADE: Color = Color::hex(0xc9dcf2);
const GREENS: [[u32; 2]; 3] = [[0x27694a, 0x1b4042], [0x2c6f72, 0x1b4042], [0x3f8f85, 0x2c6f72]];

/// A pine, with its origin at the foot of its trunk.
struct Pine {
    height: f32,
    greens: [Color; 2],
}

impl Kind for Pine {
    fn bounds(&self) -> Rect {
        Rect::new(-0.4 * self.height, -self.height - 2.0, 1.1 * self.height, self.height + 12.0)
    }

    fn draw(&self, painter: &mut Painter) {
        let (height, [lit, dark]) = (self.height, self.greens);
        painter
            .fill(&Path::ellipse((height * 0.24, 1.0), (height * 0.4, 7.0)), SHADE.with_alpha(0.8));
        let trunk = Rect::new(-TRUNK_RADIUS + 1.0, -18.0, TRUNK_RADIUS * 2.0 - 2.0, 20.0);
        painter.fill(&Path::rounded_rect(trunk, 3.0), Color::hex(0x683a33));
        for (base, tip, width) in [(0.17, 0.66, 0.34), (0.4, 0.84, 0.27), (0.62, 1.0, 0.19)] {
            let (base, tip, width) = (-base * height, vec2(0.0, -tip * height), width * height);
            let bough = Path::polyline([(width, base), tip.into(), (-width, base)]);
            let bough = bough.quad_to((0.0, base + 9.0), (width, base)).close();
            painter.fill(&bough, Brush::linear((-2.0, 0.0), (2.0, 0.0), [(0.0, lit), (1.0, dark)]));
            painter.stroke(&bough, &Stroke::new(1.5, Color::hex(0x1b4042)));
            let at = |across: f32, down: f32| tip + vec2(across * width, down * (base - tip.y));
            if tip.y == -height {
                let cap = [
                    at(0.0, -0.04),
                    at(0.52, 0.5),
                    at(0.2, 0.42),
                    at(0.0, 0.6),
                    at(-0.24, 0.43),
                    at(-0.55, 0.52),
                ];
                painter.fill(&Path::polygon(cap), Color::WHITE);
            } else {
                let snow = Path::polyline([at(-0.8, 0.88)]).quad_to(at(-0.5, 1.0), at(-0.2, 0.98));
                painter.stroke(&snow, &Stroke::new(2.5, Color::hex(0xe0f5fb)));
            }
        }
    }
}

pub struct Forest {
    pub trees: Vec<EntityId>,
    drifts: Vec<EntityId>,
}

impl Forest {
    /// Plants the trees under `slope`, which sorts them and the ball by their bases.
    pub fn plant(cx: &mut Context, slope: EntityId) -> Result<Self> {
        let mut forest = Self { trees: Vec::new(), drifts: Vec::new() };
        for number in 0..TREES {
            let greens = GREENS[number % GREENS.len()].map(Color::hex);
            let pine = Pine { height: cx.random().float(62.0..96.0), greens };
            let at = (across(cx), CLEARING + SPAN * number as f32 / TREES as f32);
            // Its dozen paths are drawn once, and from then on it costs one sprite.
            forest.trees.push(cx.add_child(slope, Entity::new(pine).at(at).cached())?);
        }
        for number in 0..DRIFTS {
            let width = cx.random().float(40.0..110.0);
            let crest = Path::polyline([(-width, 0.0)]).quad_to((0.0, -width * 0.22), (width, 0.0));
            let drift = Shape::new(crest.quad_to((0.0, -width * 0.06), (-width, 0.0)));
            let at = (across(cx), SPAN * (number as f32 / DRIFTS as f32 - 0.25));
            forest.drifts.push(cx.add(Entity::new(drift.fill(SHADE.with_alpha(0.6))).at(at).z(-2)));
        }
        Ok(forest)
    }

    pub fn recycle(&self, cx: &mut Context) -> Result<()> {
        let behind = cx.camera().visible_rect().min.y - 30.0;
        for &id in self.trees.iter().chain(&self.drifts) {
            let y = cx.entity(id)?.position.y;
            if y < behind {
                let x = across(cx);
                cx.entity_mut(id)?.teleport((x, y + SPAN));
            }
        }
        Ok(())
    }
}

fn across(cx: &mut Context) -> f32 {
    cx.random().float(4.0..SIZE.x - 4.0)
}
