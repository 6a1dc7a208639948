//! What a CJK fallback font costs, and how layout grows with the text.
//!
//! The font is Debian's `fonts-noto-cjk`, or the file named by `CJK_FONT`.

#[path = "common/fonts.rs"]
mod fonts;
#[path = "common/heap.rs"]
mod heap;

use std::hint::black_box;
use std::time::Instant;

use proscenium::prelude::*;
use proscenium::text::{Markup, TextLayout};

const CHINESE_LINE: &str = "勇士，你终于来了！这座塔的每一层都藏着钥匙和宝石。";
const RUNS: usize = 5;

/// The median seconds and peak heap bytes of some work.
fn measure<T>(work: impl Fn() -> T) -> (f64, f64) {
    let mut runs = [(); RUNS].map(|()| {
        let (before, start) = (heap::in_use(), Instant::now());
        heap::take_peak();
        let _kept = black_box(work());
        (start.elapsed().as_secs_f64(), (heap::take_peak() - before) as f64)
    });
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    runs[RUNS / 2]
}

/// From reading the font's file to the line's glyphs lying in the atlas.
fn first_line(path: &str) -> Result<Harness> {
    let mut game = Harness::new(App::new("Bench"))?;
    let font = Font::default().with_fallback(&game.context().load(path)?);
    game.context().add(Entity::text(CHINESE_LINE, TextStyle::new(24.0).font(font)));
    assert_eq!(game.paint().quads, CHINESE_LINE.chars().count());
    Ok(game)
}

/// Seconds to parse, shape, wrap and page a text of about this many bytes.
fn layout_time(unit: &str, bytes: usize) -> f64 {
    let (phrase, markup) = (Phrase::from(unit.repeat(bytes / unit.len())), Markup::default());
    measure(|| {
        TextLayout::new(markup.parse(&phrase), TextStyle::default()).wrapped(600.0).pages(100.0)
    })
    .0
}

fn main() -> Result<()> {
    let path = fonts::cjk_font_path();
    first_line(&path)?;
    let ours = measure(|| first_line(&path));
    let whole = measure(|| {
        std::fs::read(&path).map(|bytes| fontdue::Font::from_bytes(bytes, <_>::default()))
    });
    for (name, (seconds, bytes)) in [("first Chinese line", ours), ("whole font in fontdue", whole)]
    {
        println!("{name:<24}{:>9.1} ms{:>9.1} MB", seconds * 1e3, bytes / 1e6);
    }

    let texts = [
        ("prose", r"The \r[gold]quick\r fox jumps over the lazy dog, 然后跑了。 "),
        ("one word", "m"),
        ("only spaces", " "),
        ("one grapheme", "\u{301}"),
        ("unclosed codes", r"\r["),
        ("both directions", "יש לך 25 מטבעות (gold)! "),
        ("open isolates", "\u{2067}a\u{202b}("),
        ("closed isolates", "א\u{2068}[\u{2069}"),
    ];
    let mut worst_growth = 0.0_f64;
    for (name, unit) in texts {
        let (small, large) = (layout_time(unit, 200_000), layout_time(unit, 2_000_000));
        worst_growth = worst_growth.max(large / small / 10.0);
        println!("{name:<24}{:>9.1} ms for 0.2 MB{:>9.1} ms for 2 MB", small * 1e3, large * 1e3);
    }
    let (time, memory) = (ours.0 / whole.0, ours.1 / whole.1);
    println!(
        r#"{{"cjk_time":{time:.3},"cjk_memory":{memory:.3},"layout_growth":{worst_growth:.2}}}"#
    );
    Ok(())
}
