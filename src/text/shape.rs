//! Turns text into glyphs and break opportunities, before any width is known.
//!
//! Clusters and their glyphs stay in reading order. Only a line knows where each one stands.

use std::ops::Range;
use std::rc::Rc;

use unicode_script::{Script, UnicodeScript};

use super::clusters::{Cluster, is_invisible, segment};
pub(crate) use super::face::Face;
use super::face::{Run, RunGlyph, ShapeBuffer, Variant};
use super::fallback::Chooser;
use super::family::Choice;
use super::language::Language;
use super::rich::Span;
use super::{RichText, TextStyle, bidi};
use crate::geom::{Vec2, vec2};
use crate::ordered;

/// Runs are cut at this many graphemes, so that no font's rules can make shaping superlinear.
const MAX_RUN: usize = 2048;
const TAB_EMS: f32 = 2.0;
/// An icon's height, in ems.
pub(crate) const ICON_EMS: f32 = 1.15;

#[derive(Clone)]
pub(crate) struct Glyph {
    pub face: Rc<Face>,
    pub id: u16,
    pub thicken: bool,
    pub slant: bool,
    /// It is of a reading above its cluster, and smaller.
    pub is_ruby: bool,
    /// From the left edge of its cluster on the baseline.
    pub offset: Vec2,
}

pub(crate) struct Shaped {
    pub text: RichText,
    pub style: TextStyle,
    pub clusters: Vec<Cluster>,
    pub(super) glyphs: Vec<Glyph>,
    /// Unless this is so, every level is 0 and lines need no reordering.
    pub has_right_to_left: bool,
    /// The characters that none of the game's own fonts has, sorted.
    pub lacking: Vec<char>,
}

/// Clusters that are shaped together.
struct Item {
    clusters: Range<usize>,
    choice: Choice,
    script: Option<Script>,
}

impl Shaped {
    pub fn new(text: RichText, style: TextStyle) -> Self {
        let too_long = text.as_str().len() > RichText::MAX_BYTES;
        let text = if too_long { RichText::refusal() } else { text };
        let mut clusters = segment(&text);
        let has_right_to_left = bidi::has_right_to_left(text.as_str());
        if has_right_to_left {
            bidi::resolve(text.as_str(), text.language.as_ref(), &mut clusters);
        }
        let language = Language::of_text(text.as_str(), text.language.as_ref());
        let glyphs = Vec::with_capacity(clusters.len());
        let mut shaped =
            Self { text, style, clusters, glyphs, has_right_to_left, lacking: Vec::new() };

        let mut chooser = Chooser::new(language.clone());
        let mut buffer = ShapeBuffer::default();
        let mut start = 0;
        while start < shaped.clusters.len() {
            let Some(item) = shaped.item_at(start, &mut chooser) else {
                shaped.leave_room(start);
                start += 1;
                continue;
            };
            shaped.shape(&item, language.as_ref(), &mut buffer);
            start = item.clusters.end;
        }
        shaped.lacking.extend(chooser.lacking);
        shaped.add_ruby(language.as_ref());
        ordered::sort(&mut shaped.lacking);
        shaped.lacking.dedup();
        shaped
    }

    pub fn span(&self, cluster: usize) -> &Span {
        &self.text.spans[self.clusters[cluster].span as usize]
    }

    pub fn size(&self, cluster: usize) -> f32 {
        self.span(cluster).style.size.unwrap_or(self.style.size)
    }

    pub fn glyphs(&self, cluster: usize) -> &[Glyph] {
        let start = |index: usize| self.clusters.get(index).map(|c| c.first_glyph as usize);
        &self.glyphs[start(cluster).unwrap_or(0)..start(cluster + 1).unwrap_or(self.glyphs.len())]
    }

    pub fn byte(&self, cluster: usize) -> usize {
        self.clusters.get(cluster).map_or(self.text.as_str().len(), |c| c.byte as usize)
    }

    pub fn slice(&self, clusters: Range<usize>) -> &str {
        self.text.as_str().get(self.byte(clusters.start)..self.byte(clusters.end)).unwrap_or("")
    }

    fn variant(&self, span: &Span) -> Variant {
        let weight = span.style.weight.unwrap_or(self.style.weight).clamp(1, 1000);
        let is_bold = self.style.bold || span.style.bold;
        Variant {
            weight: if is_bold { weight.max(Variant::BOLD.weight) } else { weight },
            is_italic: self.style.italic || span.style.italic,
        }
    }

    /// The longest stretch of one span, face, script and level. `None` if its first cluster has no glyphs.
    fn item_at(&self, start: usize, chooser: &mut Chooser) -> Option<Item> {
        let span = Some(self.span(start)).filter(|span| span.icon.is_none())?;
        let font = span.style.font.as_ref().unwrap_or(&self.style.font);
        let (text, variant) = (self.text.as_str(), self.variant(span));
        let mut choose = |cluster: &Cluster| {
            let grapheme = &text[cluster.byte as usize..cluster.end as usize];
            let choice = chooser.choose(font, grapheme, &text[cluster.byte as usize..], variant)?;
            Some((choice, script_of(grapheme)))
        };
        let first = &self.clusters[start];
        let (choice, mut script) = choose(first)?;
        // Most text is ASCII in the style's own font, where the first choice holds for all.
        let plain = |cluster: &Cluster| match text.as_bytes()
            [cluster.byte as usize..cluster.end as usize]
        {
            [byte @ b' '..=b'~'] => Some(char::from(byte)),
            _ => None,
        };
        let own = font.families().first();
        let is_own = plain(first).zip(own).is_some_and(|(it, own)| own.first().has(it));
        let mut end = start + 1;
        for next in self.clusters[end..].iter().take(MAX_RUN - 1) {
            if (next.span, next.level) != (first.span, first.level) {
                break;
            }
            if let Some(character) = plain(next).filter(|&it| is_own && choice.face.has(it))
                && script.is_none_or(|it| it == Script::Latin)
            {
                script = script.or(character.is_ascii_alphabetic().then_some(Script::Latin));
                end += 1;
                continue;
            }
            let Some((next_choice, next_script)) = choose(next) else { break };
            let changes_script = script.zip(next_script).is_some_and(|(a, b)| a != b);
            if changes_script || next_choice.face.id != choice.face.id {
                break;
            }
            script = script.or(next_script);
            end += 1;
        }
        Some(Item { clusters: start..end, choice, script })
    }

    /// For an icon, a tab or what is not drawn.
    fn leave_room(&mut self, cluster: usize) {
        let ems = match &self.span(cluster).icon {
            Some(icon) => ICON_EMS * icon.size().x / icon.size().y.max(1.0),
            None if self.slice(cluster..cluster + 1) == "\t" => TAB_EMS,
            None => 0.0,
        };
        self.clusters[cluster].advance = ems * self.size(cluster);
        self.clusters[cluster].first_glyph = self.glyphs.len() as u32;
    }

    fn shape(&mut self, item: &Item, language: Option<&Language>, buffer: &mut ShapeBuffer) {
        let Range { start, end } = item.clusters;
        let (text, first_byte) = (self.text.as_str(), self.byte(start));
        let is_joined = item.script.is_some_and(is_cursive);
        let spacing = self.span(start).style.letter_spacing.unwrap_or(self.style.letter_spacing);
        // Space between joined letters would tear a word apart.
        let spacing =
            if is_joined || !spacing.is_finite() { 0.0 } else { spacing * self.size(start) };
        let is_rtl = self.clusters[start].level.is_rtl();
        let run = Run {
            text: self.slice(start..end),
            context: if is_joined {
                (&text[..first_byte], &text[self.byte(end)..])
            } else {
                ("", "")
            },
            script: item.script,
            language,
            is_rtl,
            has_ligatures: spacing == 0.0,
        };
        item.choice.face.shape(&run, buffer);

        let mut rest = buffer.glyphs.as_slice();
        let mut cluster = start;
        while cluster < end {
            let own =
                take_glyphs(&mut rest, self.clusters[cluster].end - first_byte as u32, is_rtl);
            let next = if is_rtl { rest.last() } else { rest.first() };
            let next_byte = next.map_or(usize::MAX, |glyph| first_byte + glyph.byte as usize);
            let joined = (cluster + 1..end).take_while(|&it| self.byte(it) < next_byte).count();
            self.place(cluster..cluster + joined + 1, own, &item.choice, spacing);
            cluster += joined + 1;
        }
    }

    /// Gives glyphs to the first of some clusters. Those of a ligature share its width, so that a
    /// caret can stand inside it.
    fn place(
        &mut self,
        clusters: Range<usize>,
        glyphs: &[RunGlyph],
        choice: &Choice,
        spacing: f32,
    ) {
        let scale = self.size(clusters.start) / choice.face.units_per_em;
        let width: f32 = glyphs.iter().map(|glyph| glyph.advance * scale).sum();
        let share = width / clusters.len() as f32;
        let is_rtl = self.clusters[clusters.start].level.is_rtl();
        let mut pen = if is_rtl { share - width + spacing } else { 0.0 };
        let first_glyph = self.glyphs.len() as u32;
        // Shaping takes some characters apart, such as Thai's sara am, and a subset may lack the parts.
        if glyphs.iter().any(|glyph| choice.face.is_stand_in(glyph.id)) {
            let character = self.slice(clusters.clone()).chars().rfind(|&it| !is_invisible(it));
            self.lacking.extend(character);
        }
        for glyph in glyphs {
            self.glyphs.push(Glyph {
                face: choice.face.clone(),
                id: glyph.id,
                thicken: choice.thicken,
                slant: choice.slant,
                is_ruby: false,
                offset: vec2(pen + glyph.offset.x * scale, -glyph.offset.y * scale),
            });
            pen += glyph.advance * scale;
        }
        for (index, cluster) in self.clusters[clusters].iter_mut().enumerate() {
            cluster.advance = (share + spacing).max(share.min(0.0));
            cluster.first_glyph = if index == 0 { first_glyph } else { self.glyphs.len() as u32 };
        }
    }
}

/// Takes the glyphs of the text before `end` from a run's. Right to left, they are its last.
fn take_glyphs<'a>(run: &mut &'a [RunGlyph], end: u32, is_rtl: bool) -> &'a [RunGlyph] {
    let is_before = |glyph: &&RunGlyph| glyph.byte < end;
    let taken = if is_rtl {
        let count = run.iter().rev().take_while(is_before).count();
        run.split_off(run.len() - count..)
    } else {
        let count = run.iter().take_while(is_before).count();
        run.split_off(..count)
    };
    taken.unwrap_or_default()
}

/// `None` for digits, punctuation and all else that goes with the script around it.
#[inline]
fn script_of(grapheme: &str) -> Option<Script> {
    grapheme.chars().find_map(|character| match character {
        'a'..='z' | 'A'..='Z' => Some(Script::Latin),
        '\0'..='\x7f' => None,
        '\u{4e00}'..='\u{9fff}' => Some(Script::Han),
        _ => Some(character.script())
            .filter(|it| !matches!(it, Script::Common | Script::Inherited | Script::Unknown)),
    })
}

fn is_cursive(script: Script) -> bool {
    use Script::*;
    matches!(script, Arabic | Syriac | Nko | Mongolian | Mandaic | Adlam | Hanifi_Rohingya)
}
