//! Hands out space on shared textures. It holds no pixels and needs no GL.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicU32, Ordering};

use etagere::{AllocId, AtlasAllocator, size2};

use super::bitmap::Bitmap;
use crate::geom::{UVec2, uvec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TextureId(pub u32);

/// One texture. The GL side deletes its copy once the last `Rc` is gone.
pub(crate) struct Page {
    pub id: TextureId,
    pub size: UVec2,
    /// `None` for a texture that a camera draws into.
    space: Option<RefCell<AtlasAllocator>>,
    /// The bitmaps on it that have been drawn, each with the revision that added it. A GL context
    /// uploads those after the last revision that it saw.
    uploads: RefCell<Vec<(u64, Weak<Bitmap>)>>,
    pub revision: Cell<u64>,
    /// Whether any of those has had a normal map.
    pub has_normals: Cell<bool>,
}

impl Page {
    fn new(size: UVec2, space: Option<AtlasAllocator>) -> Rc<Self> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        Rc::new(Self {
            id: TextureId(COUNT.fetch_add(1, Ordering::Relaxed)),
            size,
            space: space.map(RefCell::new),
            uploads: RefCell::default(),
            revision: Cell::new(0),
            has_normals: Cell::new(false),
        })
    }

    pub(super) fn queue_upload(&self, bitmap: &Rc<Bitmap>) {
        let mut uploads = self.uploads.borrow_mut();
        if uploads.len() == uploads.capacity() {
            uploads.retain(|(_, bitmap)| bitmap.strong_count() > 0);
            let live = uploads.len();
            uploads.reserve(live);
        }
        self.has_normals.update(|has| has || bitmap.normals.borrow().is_some());
        self.revision.update(|revision| revision + 1);
        uploads.push((self.revision.get(), Rc::downgrade(bitmap)));
    }

    /// The bitmaps that have come onto it after a revision.
    pub fn uploads_since(&self, seen: u64) -> Vec<Rc<Bitmap>> {
        let uploads = self.uploads.borrow();
        let new = &uploads[uploads.partition_point(|(revision, _)| *revision <= seen)..];
        new.iter().filter_map(|(_, bitmap)| bitmap.upgrade()).collect()
    }

    pub fn is_target(&self) -> bool {
        self.space.is_none()
    }

    fn allocate(self: Rc<Self>, size: UVec2) -> Option<Slot> {
        let size = size2(size.x as i32, size.y as i32);
        let found = self.space.as_ref()?.borrow_mut().allocate(size)?;
        let corner = found.rectangle.min;
        let origin = uvec2(corner.x as u32, corner.y as u32);
        Some(Slot { page: self, origin, allocation: Some(found.id) })
    }
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// Space on a page, given back on drop.
pub(crate) struct Slot {
    pub page: Rc<Page>,
    pub origin: UVec2,
    allocation: Option<AllocId>,
}

impl Slot {
    /// A whole texture for a camera to draw into.
    pub fn target(size: UVec2) -> Self {
        Self { page: Page::new(size, None), origin: UVec2::ZERO, allocation: None }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        if let (Some(space), Some(id)) = (&self.page.space, self.allocation) {
            space.borrow_mut().deallocate(id);
        }
    }
}

pub(crate) struct Atlas {
    side: u32,
    pages: Vec<Weak<Page>>,
}

impl Atlas {
    pub const fn new(side: u32) -> Self {
        Self { side, pages: Vec::new() }
    }

    /// All of a new page of this size.
    pub fn alone(size: UVec2) -> Option<Slot> {
        Page::new(size, Some(AtlasAllocator::new(size2(size.x as i32, size.y as i32))))
            .allocate(size)
    }

    pub fn side(&self) -> u32 {
        self.side
    }

    pub fn page_count(&self) -> usize {
        self.pages.iter().filter(|page| page.strong_count() > 0).count()
    }

    /// Finds room, opening a page if need be. `None` if `size` is empty or larger than a page.
    pub fn allocate(&mut self, size: UVec2) -> Option<Slot> {
        self.pages.retain(|page| page.strong_count() > 0);
        let mut open = self.pages.iter().filter_map(Weak::upgrade);
        open.find_map(|page| page.allocate(size)).or_else(|| {
            let space = AtlasAllocator::new(size2(self.side as i32, self.side as i32));
            let page = Page::new(UVec2::splat(self.side), Some(space));
            self.pages.push(Rc::downgrade(&page));
            page.allocate(size)
        })
    }
}
