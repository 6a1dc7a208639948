//! Writes a list's order and commands, back to front, in as few draw calls as it can.

use std::rc::Rc;

use super::{Batch, Command, GroupComposite, Record, Span};
use crate::paint::recording::{Piece, QuadStyle};
use crate::paint::{Clip, Material};

/// An entry of the order has its batch's texture unit from this bit up, as `quad.vert` expects.
const UNIT_SHIFT: u32 = 30;
/// So many spans stay in the processor's nearest cache between being checked and being drawn.
const STRETCH: usize = 256;

pub(crate) struct Batcher<'a> {
    spans: &'a [Span],
    records: &'a [Record],
    order: &'a mut Vec<u32>,
    /// By slot: where its quads start in the order. A list with no reels keeps no such table.
    order_starts: &'a mut [u32],
    pub commands: &'a mut Vec<Command>,
    /// The styles that the last batch can take with no clip or material, each with its unit as in the order.
    open: [(Option<QuadStyle>, u32); super::BATCH_TEXTURES],
}

impl<'a> Batcher<'a> {
    pub(super) fn new(
        spans: &'a [Span],
        records: &'a [Record],
        order: &'a mut Vec<u32>,
        order_starts: &'a mut [u32],
        commands: &'a mut Vec<Command>,
    ) -> Self {
        commands.clear();
        Self { spans, records, order, order_starts, commands, open: Default::default() }
    }

    /// Draws slots for as long as each is one quad that the last batch can take, as a crowd of
    /// sprites is, up to one that `stops`. Returns how many that was.
    #[inline]
    pub fn draw_singles(&mut self, slots: &[u32], stops: impl Fn(u32) -> bool) -> usize {
        let spans = self.spans;
        let mut rest = slots;
        while let Some(style) = rest.first().and_then(|&slot| spans[slot as usize].single)
            && let Some(&(_, unit)) = self.open.iter().find(|(open, _)| *open == Some(style))
        {
            let differs = |&slot: &u32| spans[slot as usize].single != Some(style) || stops(slot);
            let stretch = &rest[..rest.len().min(STRETCH)];
            let alike = &stretch[..stretch.iter().position(differs).unwrap_or(stretch.len())];
            if alike.is_empty() {
                break;
            }
            if !self.order_starts.is_empty() {
                for (start, &slot) in (self.order.len() as u32..).zip(alike) {
                    self.order_starts[slot as usize] = start;
                }
            }
            self.order.extend(alike.iter().map(|&slot| spans[slot as usize].first | unit));
            rest = &rest[alike.len()..];
        }
        slots.len() - rest.len()
    }

    /// Draws what a slot holds.
    pub fn draw(&mut self, slot: u32) {
        let mut first = self.spans[slot as usize].first;
        let record = &self.records[slot as usize];
        if let Some(start) = self.order_starts.get_mut(slot as usize) {
            *start = self.order.len() as u32;
        }
        if let Some(style) = record.style {
            return self.draw_quads(record, first..first + record.count, style, None, None);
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
