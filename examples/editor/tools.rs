//! What a press, a drag and a release do with each tool, on each kind of layer.

use std::collections::{BTreeSet, HashSet};

use proscenium::map::{Art, CellArea, Content, Outline, Prop, Region};
use proscenium::prelude::*;

use crate::document::{Document, Ink, cells_of, ink_at};
use crate::selection::{Clipping, area_between, props_mut, props_of, regions_of};
use crate::tower::{Floor, Mark};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Brush,
    Rectangle,
    Fill,
    Eraser,
    Picker,
    Select,
    Depth,
    Resize,
    /// These two work on a tower's floors.
    Events,
    Play,
}

impl Tool {
    /// The key of its name. That of its hint is the same, after `about.`.
    pub fn key(self) -> String {
        format!("tool.{self:?}").to_lowercase()
    }
}

/// What the pointer is in the middle of.
#[derive(Clone, Copy, PartialEq)]
pub enum Drag {
    Stroke,
    /// A rectangle or a selection, from a cell.
    Span(IVec2),
    /// The selection, grabbed by a cell.
    Carry(IVec2),
    /// The chosen prop or region, or else one corner of the region.
    Item(Option<usize>),
    /// The map's border. Each axis is -1 for its first edge, 1 for its last and 0 for neither.
    Border(IVec2),
}

/// The document, and all that the tools know. Points are in the active layer's own coordinates.
pub struct Workbench {
    pub document: Document,
    pub layer: usize,
    /// By name. A lock is a guard against slips, and is not saved.
    pub locked: BTreeSet<String>,
    pub tool: Tool,
    pub art: Option<Art>,
    pub flags: Blocks,
    pub snaps: bool,
    pub shows_grid: bool,
    pub pointer: Vec2,
    /// How near to a handle counts as on it.
    pub reach: f32,
    pub drag: Option<Drag>,
    pub selection: Option<CellArea>,
    /// The index of a prop or a region of the active layer.
    pub chosen: Option<usize>,
    /// The corners of a region, or the points of a depth line, so far.
    pub points: Vec<Vec2>,
    /// On a tower's floor, its actors and events.
    pub marks: Vec<Mark>,
}

impl Workbench {
    pub fn new(document: Document) -> Self {
        Self {
            document,
            layer: 0,
            locked: BTreeSet::new(),
            tool: Tool::Brush,
            art: None,
            flags: Blocks::WALKERS,
            snaps: false,
            shows_grid: true,
            pointer: Vec2::ZERO,
            reach: 4.0,
            drag: None,
            selection: None,
            chosen: None,
            points: Vec::new(),
            marks: Vec::new(),
        }
    }

    pub fn content(&self) -> Option<&Content> {
        self.document.layer(self.layer).map(|(layer, _)| &layer.content)
    }

    pub fn cells(&self) -> (Grid, CellArea) {
        let map = self.document.map();
        self.content()
            .filter(|_| !matches!(self.tool, Tool::Resize | Tool::Events | Tool::Play))
            .map_or((map.grid, map.area), |it| cells_of(map, it))
    }

    /// The cell under the pointer, kept from straying far off the map.
    pub fn cell(&self) -> IVec2 {
        let (grid, CellArea { first, size }) = self.cells();
        grid.cell_at(self.pointer).clamp(first - 1024, first + size.as_ivec2() + 1024)
    }

    /// The pointer on a whole pixel, or on the nearest corner of a cell.
    pub fn point(&self) -> Vec2 {
        let corners = self.cells().0.corners(self.cell()).into_iter().filter(|_| self.snaps);
        corners
            .min_by(|a, b| a.distance(self.pointer).total_cmp(&b.distance(self.pointer)))
            .unwrap_or(self.pointer.round())
    }

    pub fn check_unlocked(&self) -> Result<()> {
        match self.document.layer(self.layer) {
            Some((layer, _)) if self.locked.contains(&layer.name) => {
                Err(Error::other("error.locked"))
            }
            Some((layer, _)) if !layer.visible => Err(Error::other("error.hidden")),
            Some(_) => Ok(()),
            None => Err(Error::other("error.no_layer")),
        }
    }

    pub fn deselect(&mut self) {
        self.selection = None;
        self.chosen = None;
        self.points = Vec::new();
    }

    fn has_cells(&self) -> bool {
        matches!(self.content(), Some(Content::Tiles(_) | Content::Mask(_)))
    }

    fn art(&self) -> Result<Art> {
        self.art.clone().ok_or_else(|| Error::other("error.no_art"))
    }

    fn ink(&self) -> Result<Ink> {
        match self.content() {
            _ if self.tool == Tool::Eraser => Ok(Ink::Nothing),
            Some(Content::Mask(_)) if self.flags == Blocks::NONE => Ok(Ink::Nothing),
            Some(Content::Mask(_)) => Ok(Ink::Flags(self.flags)),
            _ => self.art().map(|art| Ink::Tile(art.into())),
        }
    }

    /// The topmost prop or region under the pointer.
    fn item(&self) -> Option<usize> {
        let (content, grid) = (self.content()?, self.cells().0);
        let is_near = |it: &Outline| {
            it.contains(&grid, self.pointer) || it.center(&grid).distance(self.pointer) < self.reach
        };
        let prop = props_of(content).iter().rposition(|prop| prop.bounds().contains(self.pointer));
        prop.or_else(|| regions_of(content).iter().rposition(|region| is_near(&region.outline)))
    }

    /// All that a press leads to, up to its release, is one step to undo.
    pub fn press(&mut self) -> Result<()> {
        if !matches!(self.tool, Tool::Picker | Tool::Resize) {
            self.check_unlocked()?;
        }
        self.document.undo.begin(&self.tool.key());
        let (cell, is_regions) = (self.cell(), matches!(self.content(), Some(Content::Regions(_))));
        self.drag = match self.tool {
            Tool::Brush | Tool::Eraser if self.has_cells() => {
                self.paint([cell]).map(|()| Some(Drag::Stroke))?
            }
            Tool::Brush if is_regions => self.add_corner().map(|()| None)?,
            Tool::Brush => self.place().map(|()| None)?,
            Tool::Eraser => self.item().map_or(Ok(()), |item| self.remove(item)).map(|()| None)?,
            Tool::Rectangle if self.has_cells() || is_regions => Some(Drag::Span(cell)),
            Tool::Fill if self.has_cells() => self.paint(self.flood(cell)).map(|()| None)?,
            Tool::Rectangle | Tool::Fill => {
                return Err(Error::other("error.wrong_layer"));
            }
            Tool::Picker => self.pick(cell),
            Tool::Select => Some(self.grab(cell)),
            Tool::Depth => self.add_depth_point().map(|()| None)?,
            Tool::Resize => self.border().map(Drag::Border),
            Tool::Events | Tool::Play => None,
        };
        Ok(())
    }

    pub fn move_to(&mut self, point: Vec2) -> Result<()> {
        let (before, from) = (self.point(), std::mem::replace(&mut self.pointer, point));
        let grid = self.cells().0;
        match self.drag {
            // A quick hand skips cells, so the whole line between two moves is painted.
            Some(Drag::Stroke) => {
                let steps = (from.distance(point) / grid.tile.min_element() * 3.0)
                    .ceil()
                    .clamp(1.0, 1e5) as u32;
                let mut cells: Vec<_> = (1..=steps)
                    .map(|step| grid.cell_at(from.lerp(point, step as f32 / steps as f32)))
                    .collect();
                cells.dedup();
                self.paint(cells)
            }
            Some(Drag::Item(corner)) => {
                self.move_item(corner, self.point() - before, self.cell() - grid.cell_at(from))
            }
            _ => Ok(()),
        }
    }

    pub fn release(&mut self) -> Result<()> {
        let outcome = match (self.drag, self.preview()) {
            (Some(Drag::Span(_)), area) if self.tool == Tool::Select => {
                self.selection = area;
                Ok(())
            }
            (Some(Drag::Span(_)), Some(area)) if self.has_cells() => self.paint(area.cells()),
            (Some(Drag::Span(_)), Some(area)) => self.add_region(corners_of(&self.cells().0, area)),
            (Some(Drag::Carry(_)), Some(area)) => self.carry_to(area.first),
            // Cells would be numbered anew under the floor's events.
            (Some(Drag::Border(_)), Some(area))
                if area.first != self.cells().1.first && Floor::of(&self.document).is_some() =>
            {
                Err(Error::other("error.floor_edge"))
            }
            (Some(Drag::Border(_)), Some(area)) => self.document.edit("", |map| map.resize(area)),
            _ => Ok(()),
        };
        self.drag = None;
        self.document.undo.end();
        outcome
    }

    /// The cells that a drag would cover if it ended now.
    pub fn preview(&self) -> Option<CellArea> {
        let (cell, CellArea { first, size }) = (self.cell(), self.cells().1);
        let last = first + size.as_ivec2() - 1;
        match self.drag? {
            Drag::Span(start) => {
                Some(area_between(start.clamp(first, last), cell.clamp(first, last)))
            }
            Drag::Carry(start) => {
                self.selection.map(|area| CellArea { first: area.first + cell - start, ..area })
            }
            Drag::Border(sides) => {
                let new_first = IVec2::select(sides.cmplt(IVec2::ZERO), cell.min(last), first);
                Some(area_between(
                    new_first,
                    IVec2::select(sides.cmpgt(IVec2::ZERO), cell.max(first), last),
                ))
            }
            Drag::Stroke | Drag::Item(_) => None,
        }
    }

    fn paint(&mut self, cells: impl IntoIterator<Item = IVec2>) -> Result<()> {
        let ink = self.ink()?;
        self.document.paint(self.layer, cells.into_iter().map(|cell| (cell, ink.clone())))
    }

    /// The cells that hold the same as one, and are joined to it.
    fn flood(&self, start: IVec2) -> Vec<IVec2> {
        let ((grid, area), Some(content)) = (self.cells(), self.content()) else {
            return Vec::new();
        };
        let (ink, mut found, mut seen) =
            (ink_at(content, start), vec![start], HashSet::from([start]));
        let mut next = 0;
        while let Some(&cell) = found.get(next).filter(|&&cell| area.contains(cell)) {
            found.extend(
                grid.neighbours(cell).filter(|&it| {
                    area.contains(it) && ink_at(content, it) == ink && seen.insert(it)
                }),
            );
            next += 1;
        }
        found
    }

    fn pick(&mut self, cell: IVec2) -> Option<Drag> {
        let content = self.content()?;
        match (
            ink_at(content, cell),
            self.item().and_then(|item| props_of(content).get(item)).cloned(),
        ) {
            (Ink::Tile(Tile { art, .. }), _) | (_, Some(Prop { art, .. })) => self.art = Some(art),
            (Ink::Flags(flags), _) => self.flags = flags,
            _ => return None,
        }
        self.tool = Tool::Brush;
        None
    }

    fn place(&mut self) -> Result<()> {
        let prop = Prop::new(self.art()?, self.point());
        if prop.art.is_terrain() {
            return Err(Error::other("error.terrain"));
        }
        self.document.edit_layer("", self.layer, |layer| {
            if let Some(props) = props_mut(&mut layer.content) {
                props.push(prop.clone());
            }
        })
    }

    pub fn remove(&mut self, item: usize) -> Result<()> {
        self.chosen = None;
        self.document.edit_layer("step.delete", self.layer, |layer| match &mut layer.content {
            Content::Regions(regions) => _ = regions.remove(item),
            content => {
                if let Some(props) = props_mut(content) {
                    _ = props.remove(item);
                }
            }
        })
    }

    fn grab(&mut self, cell: IVec2) -> Drag {
        let corner = self.region().and_then(|region| match &region.outline {
            Outline::Polygon(corners) => {
                corners.iter().position(|corner| corner.distance(self.pointer) < self.reach)
            }
            _ => None,
        });
        if corner.is_some() {
            return Drag::Item(corner);
        } else if self.selection.is_some_and(|area| area.contains(cell)) {
            return Drag::Carry(cell);
        }
        self.chosen = self.item();
        self.selection = None;
        if self.chosen.is_some() { Drag::Item(None) } else { Drag::Span(cell) }
    }

    pub fn region(&self) -> Option<&Region> {
        regions_of(self.content()?).get(self.chosen?)
    }

    pub fn prop(&self) -> Option<&Prop> {
        props_of(self.content()?).get(self.chosen?)
    }

    /// A corner stops where its region would no longer be convex.
    fn move_item(&mut self, corner: Option<usize>, by: Vec2, cells: IVec2) -> Result<()> {
        let (Some(item), to) = (self.chosen, self.point()) else { return Ok(()) };
        self.document.edit_layer("", self.layer, |layer| match (&mut layer.content, corner) {
            (Content::Regions(regions), Some(corner)) => {
                let Outline::Polygon(corners) = &mut regions[item].outline else { return };
                let before = std::mem::replace(&mut corners[corner], to);
                let is_convex = match Outline::around(corners.clone()) {
                    Some(Outline::Polygon(hull)) => hull.len() == corners.len(),
                    _ => false,
                };
                if !is_convex {
                    corners[corner] = before;
                }
            }
            (Content::Regions(regions), None) => regions[item].outline.shift(by, cells),
            (content, _) => {
                if let Some(props) = props_mut(content) {
                    props[item].at += by;
                }
            }
        })
    }

    fn carry_to(&mut self, first: IVec2) -> Result<()> {
        let moved = self.selection.filter(|area| area.first != first);
        let Some(clipping) =
            moved.and_then(|area| Clipping::copy(&self.document, self.layer, area))
        else {
            return Ok(());
        };
        clipping.remove(&mut self.document, self.layer)?;
        clipping
            .paste(&mut self.document, self.layer, first)
            .map(|area| self.selection = Some(area))
    }

    /// A click on the first corner closes the region.
    fn add_corner(&mut self) -> Result<()> {
        if self.points.len() >= 3 && self.points[0].distance(self.pointer) < self.reach {
            let corners = std::mem::take(&mut self.points);
            return self.add_region(corners);
        }
        self.points.push(self.point());
        Ok(())
    }

    fn add_region(&mut self, corners: Vec<Vec2>) -> Result<()> {
        let outline = Outline::around(corners).ok_or_else(|| Error::other("error.flat_region"))?;
        let taken: Vec<_> =
            self.document.map().regions().into_iter().map(|region| region.id).collect();
        let id = (1..)
            .map(|number| format!("region{number}"))
            .find(|id| !taken.contains(id))
            .unwrap_or_default();
        self.chosen = self.content().map(|content| regions_of(content).len());
        self.document.edit_layer("step.region", self.layer, |layer| {
            if let Content::Regions(regions) = &mut layer.content {
                regions.push(Region::new(id, "", outline));
            }
        })
    }

    /// The first click chooses an object, and the next ones draw its line.
    fn add_depth_point(&mut self) -> Result<()> {
        match self.prop() {
            Some(_) => self.points.push(self.pointer.round()),
            None => {
                self.chosen =
                    self.item().filter(|_| matches!(self.content(), Some(Content::Objects(_))))
            }
        }
        self.prop().map(drop).ok_or_else(|| Error::other("error.no_object"))
    }

    /// Ends the region or the depth line that is being drawn. A line of no points removes it.
    pub fn finish_points(&mut self, assets: &Assets) -> Result<()> {
        let points = std::mem::take(&mut self.points);
        match self.prop().filter(|_| self.tool == Tool::Depth).cloned() {
            Some(prop) => {
                self.chosen = None;
                let line = points.into_iter().map(|point| prop.to_picture(point).round());
                self.document
                    .edit("step.depth_line", |map| map.set_depth_line(assets, prop.art.id(), line))
            }
            None if points.is_empty() => Ok(()),
            None => self.add_region(points),
        }
    }

    /// The edges of the map that the pointer is on.
    pub fn border(&self) -> Option<IVec2> {
        let ((grid, area), cell) = (self.cells(), self.cell());
        let (first, last) = (area.first, area.first + area.size.as_ivec2() - 1);
        let slack = (self.reach / grid.tile.min_element()) as i32 + 1;
        let is_near = |edge: IVec2| (cell - edge).abs().cmple(IVec2::splat(slack));
        let sides = IVec2::select(
            is_near(last),
            IVec2::ONE,
            IVec2::select(is_near(first), IVec2::NEG_ONE, IVec2::ZERO),
        );
        (sides != IVec2::ZERO && cell.clamp(first - slack, last + slack) == cell).then_some(sides)
    }
}

/// The corners of the cells at the corners of a block, which enclose all of it.
pub fn corners_of(grid: &Grid, CellArea { first, size }: CellArea) -> Vec<Vec2> {
    let last = first + size.as_ivec2() - 1;
    [first, ivec2(last.x, first.y), last, ivec2(first.x, last.y)]
        .into_iter()
        .flat_map(|cell| grid.corners(cell))
        .collect()
}
