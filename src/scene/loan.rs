//! Finds out what a game did with an entity that it borrowed.
//!
//! An entity's properties are public fields, so nothing sees them being set. Instead they are copied
//! when it is lent, and compared at the scene's next call. Most loans turn out to have only moved it,
//! or to have changed nothing.

use super::changes::Changes;
use super::links::Links;
use super::placement::{Flags, Placements};
use super::{Anchor, Entity, Layer, Row, Sorting};
use crate::color::Color;
use crate::geom::{Affine2, Vec2};

pub(super) struct Loan {
    row: Row,
    position: Vec2,
    stamp: u32,
    sorting: Sorting,
    others: OtherFields,
}

#[derive(PartialEq)]
struct OtherFields {
    elevation: f32,
    rotation: f32,
    scale: Vec2,
    anchor: Anchor,
    opacity: f32,
    tint: Color,
    z: i32,
    layer: Option<Layer>,
    visible: bool,
    pickable: bool,
}

impl OtherFields {
    #[inline]
    fn of(entity: &Entity) -> Self {
        let Entity {
            elevation,
            rotation,
            scale,
            anchor,
            opacity,
            tint,
            z,
            layer,
            visible,
            pickable,
            ..
        } = *entity;
        Self { elevation, rotation, scale, anchor, opacity, tint, z, layer, visible, pickable }
    }
}

impl Loan {
    #[inline]
    pub fn new(row: Row, entity: &Entity) -> Self {
        let Entity { position, stamp, sorting, .. } = *entity;
        Self { row, position, stamp, sorting, others: OtherFields::of(entity) }
    }
}

impl Placements {
    /// Takes in what became of the entity that was last lent. All that reads or changes the scene
    /// calls this first.
    #[inline]
    pub(super) fn end_loan(&mut self, links: &Links) {
        if self.loan.is_some() {
            self.compare_loan(links);
        }
    }

    fn compare_loan(&mut self, links: &Links) {
        let Some(loan) = &self.loan else { return };
        let row = loan.row;
        let entity = links.entity(row);
        let is_repainted = entity.stamp != loan.stamp;
        let is_resorted = entity.sorting != loan.sorting;
        let has_moved = entity.position != loan.position;
        let has_other_changes =
            entity.jump.get().is_some() || OtherFields::of(entity) != loan.others;
        self.loan = None;

        if is_resorted || has_other_changes {
            self.note_edit(links, row, is_repainted, is_resorted);
        } else if is_repainted {
            if !has_moved && self.keeps_placement(row, entity) {
                self.log(row, Changes::PICTURE | Changes::BORROWED);
            } else {
                self.note_edit(links, row, true, false);
            }
        } else if has_moved {
            self.note_move(links, row, entity.position);
        } else if self[row].has(Flags::SELF_CONTAINED) {
            self.log(row, Changes::BORROWED);
        } else {
            self.note_edit(links, row, false, false);
        }
    }

    /// Whether an entity with a new picture stays placed just as it is.
    fn keeps_placement(&self, row: Row, entity: &Entity) -> bool {
        let pose = &self[row];
        let is_plain = pose.flags & (Flags::PLAIN | Flags::ENCLOSED | Flags::TURNED)
            == Flags::PLAIN
            && self.dirty[row].is_empty()
            && !entity.may_enclose()
            && entity.is_self_contained();
        let matrix = Affine2::from_mat2(self.placed[row].matrix);
        is_plain
            && entity.drawn_bounds().transformed(matrix) == pose.extent
            && entity.to_position(entity.transform().matrix2) == pose.to_anchor
    }

    #[inline(never)]
    pub(super) fn note_edit(
        &mut self,
        links: &Links,
        row: Row,
        is_repainted: bool,
        is_resorted: bool,
    ) {
        if self[row].has(Flags::ENCLOSED) {
            // Moving, turning or fading a cached group leaves its texture as it is.
            let may_differ = is_repainted || !self[row].has(Flags::SELF_CONTAINED);
            if is_resorted || (may_differ && links.entity(row).draws()) {
                self.groups.revise(Some(row));
            }
        }
        let changes = if is_repainted { Changes::PICTURE } else { Changes::empty() };
        self.mark_dirty(links, row, changes | Changes::BORROWED);
    }
}
