//! What several test modules need.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;

use proscenium::prelude::*;

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const WHITE: [u8; 4] = [255; 4];
pub const BLACK: [u8; 4] = [0, 0, 0, 255];

pub fn project_file(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn app(width: u32, height: u32) -> App {
    App::new("Test").size(width, height).assets(Assets::folder(project_file("assets"))).setup(
        |cx| {
            cx.set_background(Color::BLACK);
            Ok(())
        },
    )
}

/// An empty game with a black screen.
pub fn game(width: u32, height: u32) -> Harness {
    Harness::new(app(width, height)).unwrap()
}

pub fn solid(size: (u32, u32), rgba: [u8; 4]) -> Image {
    Image::new(Pixels::from_fn(size, |_, _| rgba).unwrap()).unwrap()
}

pub fn square(side: u32, rgba: [u8; 4]) -> Entity {
    Entity::sprite(solid((side, side), rgba))
}

pub fn color([r, g, b, _]: [u8; 4]) -> Color {
    Color::hex(u32::from_be_bytes([0, r, g, b]))
}

pub fn png(pixels: &Pixels) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.png");
    pixels.save_png(&path).unwrap();
    std::fs::read(path).unwrap()
}

#[track_caller]
pub fn assert_pixel(picture: &Pixels, (x, y): (u32, u32), expected: [u8; 4]) {
    let actual = picture.get(x, y).unwrap();
    let is_close = actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2);
    assert!(is_close, "the pixel at ({x}, {y}) is {actual:?}, not {expected:?}");
}

#[track_caller]
pub fn assert_near(actual: Vec2, expected: impl Into<Vec2>) {
    let expected = expected.into();
    assert!(actual.abs_diff_eq(expected, 0.01), "{actual} is not {expected}");
}

#[track_caller]
pub fn assert_error<T>(result: Result<T>, parts: &[&str]) {
    let message = result.err().expect("this should have failed").to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "`{message}` lacks one of {parts:?}");
}

/// Every pixel with its place.
pub fn all_pixels(picture: &Pixels) -> impl Iterator<Item = (UVec2, [u8; 4])> {
    let width = picture.size().x;
    (0..)
        .zip(picture.bytes().as_chunks().0)
        .map(move |(index, pixel)| (uvec2(index % width, index / width), *pixel))
}

/// A list that callbacks can add to.
pub struct Log<T = String>(Rc<RefCell<Vec<T>>>);

impl<T> Log<T> {
    pub fn new() -> Self {
        Self(Rc::default())
    }

    pub fn push(&self, entry: impl Into<T>) -> Result<()> {
        self.0.borrow_mut().push(entry.into());
        Ok(())
    }

    pub fn take(&self) -> Vec<T> {
        self.0.take()
    }
}

impl<T> Clone for Log<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl Log {
    /// A callback that adds one entry.
    pub fn note(&self, entry: &'static str) -> impl Fn(&mut Context) -> Result<()> + use<> {
        let log = self.clone();
        move |_| log.push(entry)
    }

    /// A listener that adds one entry.
    pub fn hear<M>(
        &self,
        entry: &'static str,
    ) -> impl Fn(&mut Context, &mut Message<M>) -> Result<()> + use<M> {
        let log = self.clone();
        move |_, _| log.push(entry)
    }
}

/// Collects every message of a type.
pub fn record<M: Clone + 'static>(game: &mut Harness) -> Log<M> {
    let log = Log::<M>::new();
    let heard = log.clone();
    game.context().listen(move |_, message: &mut Message<M>| heard.push((**message).clone()));
    log
}

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
    static IN_USE: Cell<i64> = const { Cell::new(0) };
}

struct Counting;

#[allow(unsafe_code)]
// SAFETY: every call is passed on to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        IN_USE.set(IN_USE.get() + layout.size() as i64);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        IN_USE.set(IN_USE.get() - layout.size() as i64);
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// How many bytes this thread has allocated and not freed.
pub fn heap_in_use() -> i64 {
    IN_USE.get()
}

/// How many times this thread allocates during `run`.
pub fn allocations(run: impl FnOnce()) -> u64 {
    let before = ALLOCATIONS.get();
    run();
    ALLOCATIONS.get() - before
}

/// Opens a window at once, and lets it settle.
pub fn open_now(game: &mut Harness, window: Window) -> Result<EntityId> {
    let id = game.context().open(window.opening(proscenium::ui::Opening::Instant))?;
    game.ticks(3)?;
    Ok(id)
}

/// Where a window's widget is on the screen.
pub fn rect_in(game: &mut Harness, window: EntityId, name: &str) -> Result<Rect> {
    let id = game.context().find_in(window, name)?;
    Ok(game.context().ui_rect_of(id).unwrap())
}

/// The box around the pixels that pass a test.
pub fn extent(picture: &Pixels, test: impl Fn([u8; 4]) -> bool) -> Rect {
    let hits = all_pixels(picture).filter(|&(_, pixel)| test(pixel));
    let boxes = hits.map(|(at, _)| Rect::from_size(Vec2::ONE).translated(at.as_vec2()));
    boxes.reduce(Rect::union).unwrap_or_default()
}

/// What a window's label shows.
pub fn text_in(game: &mut Harness, window: EntityId, name: &str) -> Result<String> {
    let id = game.context().find_in(window, name)?;
    Ok(game.context().widget::<Label>(id)?.visible_text().into())
}

/// Presses a gamepad's button for one tick, and releases it in a second.
pub fn press_pad(game: &mut Harness, pad: Pad) -> Result<()> {
    for value in [1.0, 0.0] {
        game.send(InputEvent::Pad(pad, value));
        game.tick()?;
    }
    Ok(())
}

/// Clicks the widget with a name, in whichever window it is, and lets windows open or close.
pub fn click_named(game: &mut Harness, name: &str) -> Result<()> {
    let id = game.context().ui_scene().find(name).unwrap_or_else(|| panic!("there is no `{name}`"));
    let middle = game.context().ui_rect_of(id).unwrap().center();
    game.click(middle)?;
    game.run_for(secs(0.4))
}

pub fn draw_text(text: impl Into<proscenium::text::RichText>, style: TextStyle) -> Pixels {
    let mut game = game(200, 60);
    game.context().add(Entity::text(text, style).at((10.0, 5.0)));
    game.screenshot().unwrap()
}

pub fn ink(picture: &Pixels) -> u32 {
    all_pixels(picture).map(|(_, pixel)| u32::from(pixel[1])).sum::<u32>() / 255
}

/// A file of reference values, which are kept outside the repository, if it is there.
pub fn reference(path: &str) -> Option<Vec<u8>> {
    std::fs::read(project_file("../shared/formats").join(path)).ok()
}

/// One of the fonts that the widgets example has cut down.
pub fn subset_font(name: &str) -> Font {
    Assets::folder(project_file("assets/widgets/fonts")).load(name).unwrap()
}

/// Damages a few bytes of a file, or cuts it short.
pub fn mutated(bytes: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    // Headers and tables of contents are where damage does the most.
    let reach = if random.bool() { bytes.len() } else { bytes.len().min(600) };
    for _ in 0..random.usize(1..8) {
        bytes[random.usize(..reach)] =
            [0, 0xff, 0x7f, b'9', b'-', random.u8(..)][random.usize(..6)];
    }
    if random.u8(..10) == 0 {
        bytes.truncate(random.usize(..bytes.len()));
    }
    bytes
}

/// JSON with a few of its numbers changed to awkward ones. Damage to its bytes seldom gets past the parser.
#[cfg(any(feature = "ldtk", feature = "skeleton"))]
pub fn with_other_numbers(json: &str, random: &mut fastrand::Rng) -> String {
    const AWKWARD: [&str; 9] =
        ["0", "1", "-1", "3", "0.5", "70000", "2147483647", "4294967295", "1e38"];
    let mut json = json.to_owned();
    for _ in 0..random.usize(1..4) {
        let is_number =
            |at: &usize| json[at + 1..].starts_with(|it: char| it.is_ascii_digit() || it == '-');
        let starts: Vec<usize> =
            json.match_indices([':', '[', ',']).map(|(at, _)| at).filter(is_number).collect();
        let start = starts[random.usize(..starts.len())] + 1;
        let end = start + json[start..].find([',', ']', '}']).unwrap();
        json.replace_range(start..end, AWKWARD[random.usize(..AWKWARD.len())]);
    }
    json
}
