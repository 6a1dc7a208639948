//! Bytes that are shared with the file that they were loaded from.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

/// Opening a save makes four of these for each section. Those of the `bytes` crate are twice the
/// size and counted atomically, which was a quarter of that work.
#[derive(Clone)]
pub(super) struct Shared {
    whole: Rc<Vec<u8>>,
    /// Files and sections have limits far below 4 GiB.
    start: u32,
    end: u32,
}

impl Shared {
    /// `part` must lie within it.
    #[inline]
    pub fn slice(&self, part: &[u8]) -> Self {
        let start = part.as_ptr().addr() - self.whole.as_ptr().addr();
        Self { whole: self.whole.clone(), start: start as u32, end: (start + part.len()) as u32 }
    }
}

impl From<Vec<u8>> for Shared {
    fn from(bytes: Vec<u8>) -> Self {
        Self { start: 0, end: bytes.len() as u32, whole: bytes.into() }
    }
}

impl Deref for Shared {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.whole[self.start as usize..self.end as usize]
    }
}

impl Borrow<[u8]> for Shared {
    #[inline]
    fn borrow(&self) -> &[u8] {
        self
    }
}

impl Hash for Shared {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (**self).hash(hasher);
    }
}

impl Ord for Shared {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (**self).cmp(other)
    }
}

impl PartialOrd for Shared {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Shared {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Shared {}
