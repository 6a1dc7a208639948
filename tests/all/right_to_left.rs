//! Arabic and Hebrew: the order of lines, carets, typing, and mirrored windows.

use proscenium::prelude::*;
use proscenium::text::{Markup, TextLayout};
use proscenium::ui::Typewriter;

use crate::support::*;

const TRAVELLER: &str = "المسافر";

fn arabic() -> TextStyle {
    TextStyle::new(24.0).font(Font::default().with_fallback(&subset_font("Arabic-Regular.ttf")))
}

/// Each line's graphemes from left to right.
fn as_seen(layout: &TextLayout) -> Vec<String> {
    let line = |graphemes: std::ops::Range<usize>| {
        let mut order: Vec<usize> = graphemes.collect();
        order.sort_by_key(|&at| layout.selection(at..at + 1)[0].center().x as i32);
        order.into_iter().map(|at| layout.slice(at..at + 1)).collect::<String>()
    };
    layout
        .lines()
        .map(line)
        .map(|it| it.replace(['\u{2067}', '\u{2068}', '\u{2069}'], "").trim().into())
        .collect()
}

fn game_in_arabic() -> Result<Harness> {
    let mut game = game(400, 300);
    let cx = game.context();
    for tag in ["ar", "en"] {
        let table = cx.load(format!("widgets/{tag}.toml"))?;
        cx.strings_mut().add(tag, table);
    }
    let mut theme = Theme::default();
    theme.text.font = arabic().font;
    cx.set_theme(theme);
    Ok(game)
}

#[test]
fn each_line_is_ordered_after_wrapping_and_across_styles() {
    let text = Markup::default().parse(&r"אב \r[red]one\r two 25 גד".into());
    let layout = TextLayout::new(text, arabic());
    assert_eq!(as_seen(&layout), ["דג one two 25 בא"]);
    let first_two = layout.selection(0..6).iter().map(|it| it.size().x).sum::<f32>();
    assert_eq!(as_seen(&layout.wrapped(first_two + 12.0))[0], "one בא");
    assert_eq!(layout.selection(1..5).len(), 2);
}

#[test]
fn a_value_cannot_turn_its_sentence_round() {
    let phrase = Phrase::from("{name}: 3 new").with("name", "אב");
    assert_eq!(
        as_seen(&TextLayout::new(Markup::default().parse(&phrase), arabic())),
        ["בא: 3 new"]
    );
    let nested =
        Phrase::from("גד {item}").with_phrase("item", Phrase::from("* {name}").with("name", "אב"));
    assert_eq!(as_seen(&TextLayout::new(Markup::default().parse(&nested), arabic())), ["בא * דג"]);
}

#[test]
fn a_caret_moves_leftwards_and_a_point_finds_it_again() {
    let layout = TextLayout::new(TRAVELLER, arabic());
    let carets: Vec<Rect> = (0..=7).map(|at| layout.caret(at)).collect();
    assert!(carets.is_sorted_by(|a, b| a.min.x > b.min.x));
    assert!(carets.iter().map(|it| layout.grapheme_at(it.center())).eq(0..=7));
}

#[test]
fn a_colour_in_the_middle_of_a_word_keeps_it_joined() {
    let text = Markup::default().parse(&r"المس\r[white]افر".into());
    assert_eq!(draw_text(text, arabic()), draw_text(TRAVELLER, arabic()));
}

#[test]
fn typing_reveals_from_the_right_and_never_changes_a_letter() -> Result<()> {
    let mut game = game_in_arabic()?;
    let label = Label::new(TRAVELLER).color(color(GREEN));
    open_now(&mut game, Window::new(label).component(Typewriter::new(10.0)))?;
    let is_ink = |[red, green, ..]: [u8; 4]| green > 200 && red < 40;
    game.run_for(secs(0.35))?;
    let half = game.screenshot()?;
    game.run_for(secs(1))?;
    let whole = game.screenshot()?;
    let (part, all) = (extent(&half, is_ink), extent(&whole, is_ink));
    assert!(part.max.x == all.max.x && part.min.x > all.min.x + 10.0);
    assert!(
        all_pixels(&half)
            .all(|(at, pixel)| !is_ink(pixel) || is_ink(whole.get(at.x, at.y).unwrap()))
    );
    Ok(())
}

#[test]
fn windows_and_rows_mirror_live_unless_they_opt_out() -> Result<()> {
    let mut game = game_in_arabic()?;
    let pair = |first, second| {
        Element::row().children([first, second].map(|it| Button::new("x").named(it)))
    };
    let content = Element::column().child(pair("a", "b")).child(pair("c", "d").unmirrored());
    let window = open_now(&mut game, Window::new(content).place(Place::TOP_LEFT))?;
    let fixed =
        open_now(&mut game, Window::new(pair("e", "f").unmirrored()).place(Place::BOTTOM_LEFT))?;
    for is_mirrored in [true, false] {
        let [a, b, c, d] =
            ["a", "b", "c", "d"].map(|it| rect_in(&mut game, window, it).unwrap().min.x);
        assert_eq!([a > 200.0, a > b, c > d], [is_mirrored, is_mirrored, false]);
        assert!(rect_in(&mut game, fixed, "e")?.min.x < 50.0);
        game.context().strings_mut().set_language("en")?;
        game.tick()?;
    }
    Ok(())
}

#[test]
fn keys_and_pointers_follow_mirrored_widgets() -> Result<()> {
    let mut game = game_in_arabic()?;
    let slider = Slider::new(0.0..=10.0, 5.0).step(1.0).named("slider");
    let menu = Menu::new(["a", "b", "c"]).columns(3).named("menu");
    let field = TextField::new("").named("field");
    let content = Element::column().child(slider).child(menu).child(field);
    let window = open_now(&mut game, Window::new(content).modal())?;
    let events = record::<UiEvent>(&mut game);
    game.press(Key::Left)?;
    for name in ["slider", "menu"] {
        let right_end = rect_in(&mut game, window, name)?.point_at((0.99, 0.5));
        game.click(right_end)?;
    }
    game.press(Key::Left)?;
    let expected =
        [UiEvent::Slid(6.0), UiEvent::Slid(0.0), UiEvent::Chosen(0), UiEvent::Highlighted(1)];
    assert_eq!(events.take(), expected);

    game.press(Key::Down)?;
    game.type_text("لم")?;
    game.press(Key::Right)?;
    game.type_text("ا")?;
    assert_eq!(events.take().last(), Some(&UiEvent::Edited("لام".into())));
    Ok(())
}
