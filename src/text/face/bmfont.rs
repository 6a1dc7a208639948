//! Reads the three encodings of a BMFont description: text, XML and binary.
//!
//! The tools that write these stray from the format, with negative spacings, fractions and keys of
//! their own, which the crates for it refuse. So only the keys that are needed are looked at.

use std::collections::BTreeMap;

use super::Variant;
use crate::assets::decode_text;
use crate::error::{Error, Result, invalid};
use crate::geom::{UVec2, Vec2, uvec2, vec2};

const BINARY_MARK: &[u8] = b"BMF";
const MAX_SIZE: f32 = 1024.0;
const ALL_CHANNELS: u8 = 15;

pub(super) struct Description {
    /// The pixels to the em.
    pub size: f32,
    pub variant: Variant,
    pub line_height: f32,
    /// From the top of a line to its baseline.
    pub base: f32,
    pub pages: BTreeMap<u32, String>,
    pub letters: Vec<Letter>,
    pub kerning: Vec<((u32, u32), f32)>,
}

pub(super) struct Letter {
    /// `u32::MAX` is the glyph for characters that the font lacks.
    pub code: u32,
    pub corner: UVec2,
    pub size: UVec2,
    /// From the pen at the top of the line.
    pub offset: Vec2,
    pub advance: f32,
    pub page: u32,
    /// Bits for blue, green, red and alpha.
    pub channels: u8,
}

pub(super) fn is_bmfont(bytes: &[u8]) -> bool {
    // In UTF-8 and in UTF-16 alike, this leaves the first letters.
    let start = bytes.iter().take(256).filter(|byte| byte.is_ascii_graphic());
    let start: Vec<_> = start.map(u8::to_ascii_lowercase).collect();
    let has_mark = |mark: &&str| start.starts_with(mark.as_bytes());
    bytes.starts_with(BINARY_MARK) || ["info", "<?xml", "<font", "<!"].iter().any(has_mark)
}

impl Description {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let mut font = Self {
            size: 0.0,
            variant: Variant::REGULAR,
            line_height: 0.0,
            base: 0.0,
            pages: BTreeMap::new(),
            letters: Vec::new(),
            kerning: Vec::new(),
        };
        if let Some(rest) = bytes.strip_prefix(BINARY_MARK) {
            font.read_binary(rest)?;
        } else {
            let text = decode_text(bytes)?;
            if text.trim_start().starts_with('<') {
                font.read_xml(text.trim_start())?
            } else {
                font.read_text(&text)?
            }
        }
        // A negative size says only how the tool measured it.
        font.size = if font.size == 0.0 { font.line_height } else { font.size.abs() };
        if font.line_height <= 0.0 || font.letters.is_empty() {
            return Err(invalid!("the font has no `common` line, or no characters"));
        }
        if !(1.0..=MAX_SIZE).contains(&font.size) {
            return Err(invalid!("the font's size is {}; it must be 1 to {MAX_SIZE}", font.size));
        }
        Ok(font)
    }

    fn read_text(&mut self, text: &str) -> Result<()> {
        for (index, line) in text.lines().enumerate() {
            let Some((tag, rest)) = line.trim().split_once(char::is_whitespace) else { continue };
            let record = Record(attributes(rest).collect());
            self.add(tag, &record).map_err(|error| invalid!("line {}: {error}", index + 1))?;
        }
        Ok(())
    }

    fn read_xml(&mut self, text: &str) -> Result<()> {
        let document = roxmltree::Document::parse(text).map_err(Error::other)?;
        for node in document.descendants().filter(roxmltree::Node::is_element) {
            let record = Record(node.attributes().map(|it| (it.name(), it.value())).collect());
            self.add(node.tag_name().name(), &record).map_err(|error| {
                invalid!("at {}: {error}", document.text_pos_at(node.range().start))
            })?;
        }
        Ok(())
    }

    fn add(&mut self, tag: &str, record: &Record) -> Result<()> {
        let pair = |x, y| Result::<_>::Ok(vec2(record.number(x)?, record.number(y)?));
        match tag.to_ascii_lowercase().as_str() {
            "info" => {
                self.size = record.number("size").unwrap_or(0.0);
                self.set_variant(
                    record.text("bold") == Some("1"),
                    record.text("italic") == Some("1"),
                );
            }
            "common" => {
                self.line_height = record.number("lineHeight")?;
                self.base = record.number("base")?;
            }
            "page" => {
                let file = record.text("file").ok_or_else(|| invalid!("`file` is missing"))?;
                self.pages.insert(record.code("id")?, file.into());
            }
            "char" => self.letters.push(Letter {
                code: record.code("id")?,
                corner: pair("x", "y")?.as_uvec2(),
                size: pair("width", "height")?.as_uvec2(),
                offset: pair("xoffset", "yoffset")?,
                advance: record.number("xadvance")?,
                page: record.code("page").unwrap_or(0),
                channels: record.code("chnl").map_or(ALL_CHANNELS, |bits| bits as u8),
            }),
            "kerning" => {
                let letters = (record.code("first")?, record.code("second")?);
                self.kerning.push((letters, record.number("amount")?));
            }
            _ => {}
        }
        Ok(())
    }

    fn set_variant(&mut self, is_bold: bool, is_italic: bool) {
        self.variant =
            Variant { is_italic, ..if is_bold { Variant::BOLD } else { Variant::REGULAR } };
    }

    fn read_binary(&mut self, bytes: &[u8]) -> Result<()> {
        let [3, ref blocks @ ..] = *bytes else {
            return Err(invalid!("only version 3 of BMFont's binary form is read"));
        };
        let mut rest = blocks;
        while !rest.is_empty() {
            let block = rest.split_at_checked(5).and_then(|(header, after)| {
                Some((header[0], after.split_at_checked(u32_at(header, 1) as usize)?))
            });
            let (kind, (block, after)) = block.ok_or_else(|| invalid!("the file is cut short"))?;
            self.add_block(kind, block)?;
            rest = after;
        }
        Ok(())
    }

    fn add_block(&mut self, kind: u8, block: &[u8]) -> Result<()> {
        match kind {
            1 if block.len() >= 3 => {
                self.size = i16_at(block, 0);
                // The format counts bits from the highest.
                self.set_variant(block[2] & 0x10 != 0, block[2] & 0x20 != 0);
            }
            2 if block.len() >= 4 => {
                self.line_height = i16_at(block, 0);
                self.base = i16_at(block, 2);
            }
            3 => {
                let names = decode_text(block)?;
                self.pages = (0..).zip(names.split_terminator('\0').map(String::from)).collect();
            }
            4 => self.letters.extend(block.chunks_exact(20).map(|letter| Letter {
                code: u32_at(letter, 0),
                corner: uvec2(u16_at(letter, 4).into(), u16_at(letter, 6).into()),
                size: uvec2(u16_at(letter, 8).into(), u16_at(letter, 10).into()),
                offset: vec2(i16_at(letter, 12), i16_at(letter, 14)),
                advance: i16_at(letter, 16),
                page: letter[18].into(),
                channels: letter[19],
            })),
            5 => self.kerning.extend(
                block.chunks_exact(10).map(|it| ((u32_at(it, 0), u32_at(it, 4)), i16_at(it, 8))),
            ),
            _ => {}
        }
        Ok(())
    }
}

/// The keys and values of a line or an element.
struct Record<'a>(Vec<(&'a str, &'a str)>);

impl Record<'_> {
    fn text(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| *value)
    }

    fn parse(&self, key: &str, limit: f64) -> Result<f64> {
        let text = self.text(key).ok_or_else(|| invalid!("`{key}` is missing"))?;
        let number = text.trim().parse().ok().filter(|number: &f64| number.abs() <= limit);
        number.ok_or_else(|| invalid!("`{key}` is `{text}`, and must be a number up to {limit}"))
    }

    fn number(&self, key: &str) -> Result<f32> {
        self.parse(key, u16::MAX.into()).map(|number| number as f32)
    }

    /// The id -1 becomes `u32::MAX`, as it does in the binary form.
    fn code(&self, key: &str) -> Result<u32> {
        self.parse(key, u32::MAX.into()).map(|number| number as i64 as u32)
    }
}

/// Each `key=value` and `key="some value"`.
fn attributes(mut line: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (before, after) = line.split_once('=')?;
        let (value, rest) = match after.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        line = rest;
        Some((before.split_whitespace().next_back()?, value))
    })
}

fn u16_at(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

fn i16_at(bytes: &[u8], at: usize) -> f32 {
    u16_at(bytes, at).cast_signed().into()
}

fn u32_at(bytes: &[u8], at: usize) -> u32 {
    u32::from(u16_at(bytes, at)) | u32::from(u16_at(bytes, at + 2)) << 16
}
