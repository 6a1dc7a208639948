//! A block of cells with whatever a layer has there, to move, copy and paste.

use proscenium::map::{CellArea, Content, Prop, Region};
use proscenium::prelude::*;

use crate::document::{Document, Ink, cells_of, ink_at};

pub fn area_between(a: IVec2, b: IVec2) -> CellArea {
    CellArea { first: a.min(b), size: (a - b).abs().as_uvec2() + 1 }
}

pub fn props_of(content: &Content) -> &[Prop] {
    match content {
        Content::Cover(props) | Content::Decals(props) | Content::Objects(props) => props,
        _ => &[],
    }
}

pub fn props_mut(content: &mut Content) -> Option<&mut Vec<Prop>> {
    match content {
        Content::Cover(props) | Content::Decals(props) | Content::Objects(props) => Some(props),
        _ => None,
    }
}

pub fn regions_of(content: &Content) -> &[Region] {
    if let Content::Regions(regions) = content { regions } else { &[] }
}

#[derive(Clone)]
pub struct Clipping {
    pub area: CellArea,
    cells: Vec<(IVec2, Ink)>,
    props: Vec<Prop>,
    regions: Vec<Region>,
}

impl Clipping {
    pub fn copy(document: &Document, layer: usize, area: CellArea) -> Option<Self> {
        let content = &document.layer(layer)?.0.content;
        let (grid, whole) = cells_of(document.map(), content);
        let cells = area
            .cells()
            .filter(|&cell| whole.contains(cell))
            .map(|cell| (cell, ink_at(content, cell)));
        let is_inside = |point: Vec2| area.contains(grid.cell_at(point));
        Some(Self {
            area,
            cells: cells.filter(|(_, ink)| *ink != Ink::Nothing).collect(),
            props: props_of(content).iter().filter(|prop| is_inside(prop.at)).cloned().collect(),
            regions: regions_of(content)
                .iter()
                .filter(|it| is_inside(it.outline.center(&grid)))
                .cloned()
                .collect(),
        })
    }

    /// Takes what was copied off the layer.
    pub fn remove(&self, document: &mut Document, layer: usize) -> Result<()> {
        document.paint(layer, self.cells.iter().map(|(cell, _)| (*cell, Ink::Nothing)))?;
        if self.props.is_empty() && self.regions.is_empty() {
            return Ok(());
        }
        document.edit_layer("", layer, |layer| match &mut layer.content {
            Content::Regions(regions) => regions.retain(|region| !self.regions.contains(region)),
            content => props_mut(content)
                .into_iter()
                .for_each(|props| props.retain(|it| !self.props.contains(it))),
        })
    }

    /// Puts it down with its first cell at another, as far as it suits the layer. Returns where it lies.
    pub fn paste(&self, document: &mut Document, layer: usize, first: IVec2) -> Result<CellArea> {
        let (area, cells) = (CellArea { first, ..self.area }, first - self.area.first);
        let Some((content, _)) = document.layer(layer).map(|(it, offset)| (&it.content, offset))
        else {
            return Ok(area);
        };
        let (grid, is_mask) =
            (cells_of(document.map(), content).0, matches!(content, Content::Mask(_)));
        let suited = self.cells.iter().filter(|(_, ink)| matches!(ink, Ink::Flags(_)) == is_mask);
        if matches!(content, Content::Tiles(_) | Content::Mask(_)) {
            return document
                .paint(layer, suited.map(|(cell, ink)| (cell + cells, ink.clone())))
                .map(|()| area);
        }
        let (by, Self { mut props, mut regions, .. }) =
            (grid.center(first) - grid.center(self.area.first), self.clone());
        props.iter_mut().for_each(|prop| prop.at += by);
        regions.iter_mut().for_each(|region| region.outline.shift(by, cells));
        document.edit_layer("", layer, |layer| match &mut layer.content {
            Content::Regions(known) => known.extend(regions),
            content => {
                if let Some(known) = props_mut(content) {
                    known.append(&mut props);
                }
            }
        })?;
        Ok(area)
    }
}
