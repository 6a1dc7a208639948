//! Little-endian values, each checked against the end of what it is read from.

use crate::error::{Result, invalid};
use crate::geom::{Rect, UVec2, Vec2, uvec2, vec2};

pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(|| invalid!("the file is cut short or damaged"))
    }

    /// What follows a length that counts its own four bytes too.
    pub fn block(&mut self) -> Result<Self> {
        let length = (self.u32()? as usize).wrapping_sub(4);
        self.take(length).map(Self)
    }

    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Result<i16> {
        self.bytes().map(i16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub fn size(&mut self) -> Result<UVec2> {
        Ok(uvec2(self.u16()?.into(), self.u16()?.into()))
    }

    pub fn point(&mut self) -> Result<Vec2> {
        Ok(vec2(self.u32()?.cast_signed() as f32, self.u32()?.cast_signed() as f32))
    }

    pub fn rect(&mut self) -> Result<Rect> {
        let min = self.point()?;
        Ok(Rect { min, max: min + self.point()? })
    }

    pub fn string(&mut self) -> Result<String> {
        let length = self.u16()?.into();
        Ok(String::from_utf8_lossy(self.take(length)?).into())
    }
}
