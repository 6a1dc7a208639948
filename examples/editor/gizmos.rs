//! What is drawn over the map to edit it by. Lines and handles keep their size at any zoom.

use proscenium::map::{CellArea, Content, GridShape, Mask, Outline, Region};
use proscenium::prelude::*;

use crate::selection::props_of;
use crate::tools::{Tool, Workbench, corners_of};
use crate::tower::Mark;

const GOLD: Color = Color::hex(0xfbcf4f);
const BLUE: Color = Color::hex(0x79cbf2);
const PINK: Color = Color::hex(0xe6aef0);
/// Cells smaller than this on screen are not drawn one by one.
const LEAST_PIXELS: f32 = 5.0;

struct Pen<'a, 'b> {
    painter: &'a mut Painter<'b>,
    /// The length of one pixel.
    pixel: f32,
}

pub fn draw(bench: &Workbench, painter: &mut Painter) {
    let (map, pixel) = (bench.document.map(), 1.0 / painter.pixels_per_unit());
    let mut pen = Pen { painter, pixel };
    if bench.shows_grid {
        pen.grid(&map.grid, map.area);
    }
    let is_resizing = bench.tool == Tool::Resize;
    pen.area(
        &map.grid,
        map.area,
        if is_resizing && bench.border().is_some() { GOLD } else { Color::hex(0x8b94b3) },
    );
    bench.marks.iter().for_each(|mark| pen.mark(&map.grid, mark));
    for (index, (layer, offset)) in
        map.leaves().into_iter().enumerate().filter(|(_, it)| it.0.visible)
    {
        let mut painter = pen.painter.translated(offset);
        let mut pen = Pen {
            painter: &mut painter.tinted(Color::WHITE.with_alpha(if index == bench.layer {
                1.0
            } else {
                0.45
            })),
            pixel,
        };
        match &layer.content {
            Content::Mask(mask) if index == bench.layer => pen.mask(mask),
            Content::Regions(regions) => {
                regions.iter().for_each(|region| pen.region(&map.grid, region))
            }
            _ => {}
        }
        if index == bench.layer {
            pen.work(bench, &layer.content);
        }
    }
}

impl Pen<'_, '_> {
    fn line(&mut self, path: &Path, color: Color) {
        self.painter
            .stroke(path, &Stroke::new(4.0 * self.pixel, Color::hex(0x14101f).with_alpha(0.6)));
        self.painter.stroke(path, &Stroke::new(2.0 * self.pixel, color));
    }

    fn handles(&mut self, points: &[Vec2], color: Color) {
        points
            .iter()
            .for_each(|&point| self.painter.fill(&Path::circle(point, 4.5 * self.pixel), color));
    }

    fn area(&mut self, grid: &Grid, area: CellArea, color: Color) {
        if let Some(Outline::Polygon(corners)) = Outline::around(corners_of(grid, area)) {
            self.line(&Path::polygon(corners), color);
        }
    }

    /// An actor as it looks, in a frame; an event as a badge in the corner.
    fn mark(&mut self, grid: &Grid, mark: &Mark) {
        let cell = Rect::from_center(grid.center(mark.cell), grid.tile);
        if let Some(look) = &mark.look {
            look.draw(&mut self.painter.translated(vec2(cell.min.x, cell.max.y)));
        }
        if mark.is_actor {
            self.line(&Path::rect(cell.expanded(-2.0 * self.pixel)), BLUE);
        } else {
            let badge = vec2(cell.max.x, cell.min.y) + vec2(-0.2, 0.2) * grid.tile;
            self.line(&Path::circle(badge, 5.0 * self.pixel), Color::WHITE);
            self.handles(&[badge], PINK);
        }
    }

    fn visible_cells(&self, grid: &Grid, area: CellArea) -> Vec<IVec2> {
        let is_large = grid.tile.min_element() / self.pixel >= LEAST_PIXELS;
        if is_large { grid.cells_in(area, self.painter.visible_rect()) } else { Vec::new() }
    }

    fn grid(&mut self, grid: &Grid, area: CellArea) {
        let (cells, mut path) = (self.visible_cells(grid, area), Path::new());
        let (Some(min), Some(max)) =
            (cells.iter().copied().reduce(IVec2::min), cells.iter().copied().reduce(IVec2::max))
        else {
            return;
        };
        if matches!(grid.shape, GridShape::Orthogonal | GridShape::Isometric) {
            let corner = |x, y| grid.center((x, y)).midpoint(grid.center((x - 1, y - 1)));
            path = (min.x..=max.x + 1)
                .fold(path, |path, x| path.move_to(corner(x, min.y)).line_to(corner(x, max.y + 1)));
            path = (min.y..=max.y + 1)
                .fold(path, |path, y| path.move_to(corner(min.x, y)).line_to(corner(max.x + 1, y)));
        } else {
            for corners in cells.into_iter().map(|cell| grid.corners(cell)) {
                path = corners[1..=corners.len() / 2]
                    .iter()
                    .fold(path.move_to(corners[0]), |path, &it| path.line_to(it));
            }
        }
        self.painter.stroke(&path, &Stroke::new(self.pixel, Color::hex(0x14101f).with_alpha(0.28)));
    }

    /// Red blocks walkers, green ground spells and blue air spells.
    fn mask(&mut self, mask: &Mask) {
        let cells = self
            .visible_cells(mask.grid(), mask.area())
            .into_iter()
            .filter(|&cell| mask.get(cell) != Blocks::NONE);
        let mut paths = std::collections::BTreeMap::<u8, Path>::new();
        for (flags, corners) in cells.map(|cell| (mask.get(cell).0, mask.grid().corners(cell))) {
            let path = paths.entry(flags).or_default();
            *path = corners[1..]
                .iter()
                .fold(std::mem::take(path).move_to(corners[0]), |path, &it| path.line_to(it))
                .close();
        }
        for (flags, path) in paths {
            let [r, g, b] = [1, 2, 4].map(|bit| if flags & bit == 0 { 0.15 } else { 1.0 });
            self.painter.fill(&path, Color::rgb(r, g * 0.7, b).with_alpha(0.5));
        }
    }

    fn region(&mut self, grid: &Grid, region: &Region) {
        let middle = region.outline.center(grid);
        match &region.outline {
            Outline::Polygon(corners) => {
                self.painter.fill(&Path::polygon(corners.clone()), BLUE.with_alpha(0.2));
                self.line(&Path::polygon(corners.clone()), BLUE);
            }
            Outline::Polyline(points) => self.line(&Path::polyline(points.clone()), BLUE),
            Outline::Cells(cells) => {
                cells.iter().for_each(|&cell| self.line(&Path::polygon(grid.corners(cell)), BLUE))
            }
            _ => self.handles(&[middle], BLUE),
        }
        if self.painter.visible_rect().contains(middle) && grid.tile.y / self.pixel >= 16.0 {
            let text = proscenium::text::TextLayout::new(
                region.id.as_str(),
                TextStyle::new(13.0).outline(1.5, Color::hex(0x14101f)),
            );
            let corner = middle - text.size() * vec2(0.5, 1.2) * self.pixel;
            self.painter
                .transformed(Affine2::from_scale_angle_translation(
                    Vec2::splat(self.pixel),
                    0.0,
                    corner,
                ))
                .text(&text);
        }
    }

    /// What the tool is doing, or would do.
    fn work(&mut self, bench: &Workbench, content: &Content) {
        let (grid, area) = bench.cells();
        let lines =
            props_of(content).iter().map(|prop| prop.depth_line()).filter(|line| !line.is_empty());
        lines.for_each(|line| self.line(&Path::polyline(line), PINK));
        if let Some(area) = bench.selection {
            self.area(&grid, area, Color::WHITE);
        }
        if let Some(area) = bench.preview() {
            self.area(&grid, area, GOLD);
        }
        if let Some(prop) = bench.prop() {
            self.line(&Path::rect(prop.bounds()), GOLD);
        }
        if let Some(Outline::Polygon(corners)) = bench.region().map(|region| &region.outline) {
            self.handles(corners, GOLD);
        }
        if !bench.points.is_empty() {
            self.line(&Path::polyline(bench.points.iter().copied().chain([bench.point()])), GOLD);
            self.handles(&bench.points, Color::WHITE);
        }
        match (content, &bench.art) {
            _ if bench.drag.is_some() || !area.contains(bench.cell()) => {}
            (Content::Tiles(_) | Content::Mask(_), _) => {
                self.line(&Path::polygon(grid.corners(bench.cell())), GOLD)
            }
            (Content::Regions(_), _) => {}
            (_, Some(art)) if bench.tool == Tool::Brush => {
                art.draw(
                    &mut self
                        .painter
                        .translated(bench.point())
                        .tinted(Color::WHITE.with_alpha(0.6)),
                );
            }
            _ => {}
        }
    }
}
