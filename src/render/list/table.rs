//! An array that the GL side keeps a copy of, in a texture.
//!
//! Each row of that texture is stamped with the revision in which it was last written. So any number
//! of copies, each as old as it likes, can tell what to upload.

use std::ops::Range;

use bytemuck::Pod;

/// The least width that OpenGL ES 3 promises. `quad.vert` has the same.
pub(crate) const TEXELS_A_ROW: usize = 2048;

pub(crate) struct Table<T> {
    items: Vec<T>,
    stamps: Vec<u64>,
    /// What a write stamps its rows with. The list keeps this up.
    pub(super) revision: u64,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { items: Vec::new(), stamps: Vec::new(), revision: 1 }
    }
}

impl<T: Pod> Table<T> {
    /// A texel holds at most four numbers, so a larger item takes several.
    pub const TEXEL_BYTES: usize = if size_of::<T>() < 16 { size_of::<T>() } else { 16 };
    pub const ROW_BYTES: usize = Self::TEXEL_BYTES * TEXELS_A_ROW;

    #[inline]
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// New items are zero, and need no uploading until they are written.
    pub fn grow(&mut self, length: usize) {
        self.items.resize(length.max(self.items.len()), T::zeroed());
        self.stamps.resize(size_of_val(self.items.as_slice()).div_ceil(Self::ROW_BYTES), 0);
    }

    #[inline]
    pub fn write(&mut self, range: Range<usize>) -> &mut [T] {
        let first_row = range.start * size_of::<T>() / Self::ROW_BYTES;
        let end_row = (range.end * size_of::<T>()).div_ceil(Self::ROW_BYTES);
        self.stamps[first_row..end_row].fill(self.revision);
        &mut self.items[range]
    }

    #[inline]
    pub fn set(&mut self, index: usize, item: T) {
        self.write(index..index + 1)[0] = item;
    }

    /// Replaces all items, by a function that gets the array empty.
    pub fn refill<R>(&mut self, fill: impl FnOnce(&mut Vec<T>) -> R) -> R {
        self.items.clear();
        let result = fill(&mut self.items);
        self.grow(0);
        self.stamps.fill(self.revision);
        result
    }

    pub fn rows(&self) -> usize {
        self.stamps.len()
    }

    /// The runs of rows that have been written since a revision.
    pub fn rows_since(&self, revision: u64) -> impl Iterator<Item = Range<usize>> {
        let runs = self.stamps.chunk_by(move |a, b| (*a > revision) == (*b > revision));
        let mut next_row = 0;
        runs.filter_map(move |run| {
            let rows = next_row..next_row + run.len();
            next_row = rows.end;
            (run[0] > revision).then_some(rows)
        })
    }
}
