//! Writes a list's order and commands, back to front, in as few draw calls as it can.

use std::rc::Rc;

use super::{Batch, Command, GroupComposite, Record, Span};
use crate::paint::recording::{Piece, QuadStyle};
use crate::paint::{Clip, Material};

/// An entry of the order has its batch's texture unit from this bit up, as `quad.vert` expects.
const UNIT_SHIFT: u32 = 30;

pub(crate) struct Batcher<'a> {
    spans: &'a [Span],
    records: &'a [Record],
    order: &'a mut Vec<u32>,
    pub commands: &'a mut Vec<Command>,
    /// The styles that the last batch can take with no clip or material, each with its unit as in the order.
    open: [(Option<QuadStyle>, u32); super::BATCH_TEXTURES],
}

impl<'a> Batcher<'a> {
    pub(super) fn new(
        spans: &'a [Span],
        records: &'a [Record],
        order: &'a mut Vec<u32>,
        commands: &'a mut Vec<Command>,
    ) -> Self {
        commands.clear();
        Self { spans, records, order, commands, open: Default::default() }
    }

    /// Draws slots for as long as each is one quad that the last batch can take, as a crowd of
    /// sprites is. Returns how many that was.
    #[inline]
    pub fn draw_singles(&mut self, slots: impl Iterator<Item = u32>) -> usize {
        let (spans, open) = (self.spans, self.open);
        let entries = slots.map_while(|slot| {
            let Span { first, count, style } = spans[slot as usize];
            let style = style.filter(|_| count == 1)?;
            let &(_, unit) = open.iter().find(|(open, _)| *open == Some(style))?;
            Some(first | unit)
        });
        // Out of `self`, its length can stay in a register.
        let mut order = std::mem::take(self.order);
        let before = order.len();
        order.extend(entries);
        *self.order = order;
        self.order.len() - before
    }

    /// Draws what a slot holds.
    pub fn draw(&mut self, slot: u32) {
        let Span { mut first, count, style } = self.spans[slot as usize];
        let record = &self.records[slot as usize];
        if let Some(style) = style {
            return self.draw_quads(record, first..first + count, style, None, None);
        }
        for piece in record.details.iter().flat_map(|details| &details.pieces) {
            match *piece {
                Piece::Quads { count, style, ref material, ref clip } => {
                    self.draw_quads(
                        record,
                        first..first + count,
                        style,
                        material.as_ref(),
                        clip.as_ref(),
                    );
                    first += count;
                }
                Piece::Vector(ref vector) => self.push(Command::Vector(vector.clone())),
                Piece::BeginGroup(bounds) => {
                    self.push(Command::BeginGroup { bounds, reach: 0.0, over_backdrop: None })
                }
                Piece::EndShade => self.push(Command::EndGroup(GroupComposite::Shade)),
                Piece::Opacity(opacity) => self.push(Command::Opacity(opacity)),
                Piece::EndGroup(blend) => {
                    self.push(Command::EndGroup(GroupComposite::plain(blend)))
                }
            }
        }
    }

    fn draw_quads(
        &mut self,
        record: &Record,
        quads: std::ops::Range<u32>,
        style: QuadStyle,
        material: Option<&Material>,
        clip: Option<&Clip>,
    ) {
        let is_plain = material.is_none() && clip.is_none();
        let open = self.open.iter().find(|(open, _)| *open == Some(style) && is_plain);
        let unit = open.map(|&(_, unit)| unit).or_else(|| self.join(record, style, material, clip));
        if let Some(unit) = unit {
            self.order.extend(quads.map(|quad| quad | unit));
        }
    }

    /// Makes the last command a batch that has a style, and returns its unit there.
    fn join(
        &mut self,
        record: &Record,
        style: QuadStyle,
        material: Option<&Material>,
        clip: Option<&Clip>,
    ) -> Option<u32> {
        let mut pages = record.bitmaps.iter().flat_map(|it| &it.pieces).map(|it| &it.slot.page);
        let page = pages.find(|page| style.has_texture(page.id))?;
        let texture = (Rc::clone(page), style.sampling());
        let unit_in = |command: &Command| match command {
            Command::Quads(batch)
                if batch.blend == style.blend()
                    && batch.material.as_ref() == material
                    && batch.clip.as_ref() == clip =>
            {
                batch.textures.iter().position(|it| it.as_ref().is_none_or(|it| *it == texture))
            }
            _ => None,
        };
        let unit = self.commands.last().and_then(unit_in).unwrap_or_else(|| {
            let quads = self.order.len()..self.order.len();
            let (textures, clip) = (Default::default(), clip.cloned());
            self.push(Command::Quads(Batch {
                quads,
                textures,
                blend: style.blend(),
                material: material.cloned(),
                clip,
            }));
            0
        });
        if let Some(Command::Quads(batch)) = self.commands.last_mut() {
            batch.textures[unit] = Some(texture);
        }
        let bits = (unit as u32) << UNIT_SHIFT;
        self.open[unit] = (Some(style).filter(|_| material.is_none() && clip.is_none()), bits);
        Some(bits)
    }

    /// Adds a command after the quads so far.
    pub fn push(&mut self, command: Command) {
        self.end_batch();
        self.commands.push(command);
    }

    pub(super) fn end_batch(&mut self) {
        if let Some(Command::Quads(batch)) = self.commands.last_mut() {
            batch.quads.end = self.order.len();
        }
        self.open = Default::default();
    }
}
