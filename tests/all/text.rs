use proscenium::prelude::*;
use proscenium::text::{Cue, Markup, RichText, TextLayout};

use crate::support::*;

fn plain(text: &str) -> TextLayout {
    TextLayout::new(text, TextStyle::new(20.0))
}

fn lines(layout: &TextLayout) -> Vec<&str> {
    layout.lines().map(|line| layout.slice(line)).collect()
}

fn parse(source: &str) -> RichText {
    Markup::default().parse(&source.into())
}

#[test]
fn shaping_kerns_joins_ligatures_and_places_marks() {
    let width = |text| plain(text).size().x;
    assert!(width("AV") < width("A") + width("V") - 0.5);
    assert_eq!(plain("e\u{301}x\u{302}").grapheme_count(), 2);
    assert_eq!(draw_text("e\u{301}", TextStyle::new(30.0)), draw_text("é", TextStyle::new(30.0)));
    let mut game = game(100, 40);
    game.context().add(Entity::text("fi", TextStyle::default()));
    assert_eq!(game.paint().quads, 1);
    assert!(plain("fi").caret(1).min.x > 0.0);
}

#[test]
fn lines_break_between_words_and_at_breaks_and_a_long_word_is_cut() {
    let layout = plain("one two three\r\nfour\n");
    assert_eq!(lines(&layout), ["one two three\r\n", "four\n", ""]);
    assert_eq!(
        lines(&layout.wrapped(plain("one two").size().x)),
        ["one two ", "three\r\n", "four\n", ""]
    );
    assert_eq!(lines(&plain("mmmmm").wrapped(plain("mm").size().x)), ["mm", "mm", "m"]);
}

#[test]
fn chinese_and_japanese_wrap_and_no_line_starts_with_closing_punctuation() {
    for text in [
        "他说：“快进来，水开了！”然后（笑着）坐下。好吗？",
        "「ちょっと待って」と、彼は言った。",
        "Aaaaaaaaaaaa, aaaaaaa!",
    ] {
        let layout = plain(text);
        for width in (62..200).step_by(3) {
            let wrapped = layout.wrapped(width as f32);
            assert!(wrapped.line_count() > 1 && wrapped.used_width() <= width as f32 + 0.01);
            let starts_badly = |line: &&str| {
                line.starts_with(['，', '。', '！', '？', '”', '）', '」', '、', '：', ',', '!'])
            };
            assert_eq!(lines(&wrapped).into_iter().find(starts_badly), None, "at {width}");
        }
    }
}

#[test]
fn alignment_line_height_and_shrinking_are_measured() {
    let left_of = |align| {
        TextLayout::new("ab", TextStyle::new(20.0).align(align)).wrapped(100.0).caret(0).min.x
    };
    let spare = 100.0 - plain("ab").size().x;
    assert_eq!(
        [TextAlign::Left, TextAlign::Center, TextAlign::Right].map(left_of),
        [0.0, spare / 2.0, spare]
    );
    assert_eq!(TextLayout::new("a\nb", TextStyle::new(20.0).line_height(2.0)).size().y, 80.0);

    let fitted = plain("a rather longwinded caption").fitted((70.0, 30.0));
    assert!(fitted.used_width() <= 70.1 && fitted.size().y <= 30.0 && fitted.size().y > 20.0);
    assert!(lines(&fitted).iter().any(|line| line.contains("longwinded")));
    assert_eq!(plain("ab").fitted((100.0, 100.0)).used_width(), plain("ab").size().x);
}

#[test]
fn text_is_rasterised_for_the_devices_pixels() -> Result<()> {
    let expected = draw_text("Crisp", TextStyle::new(40.0));
    for (scale_factor, zoom, scale) in [(4.0, 1.0, 1.0), (1.25, 3.2, 1.0), (1.0, 2.0, 2.0)] {
        let mut game = game(200, 60);
        game.resize((200, 60), scale_factor)?;
        game.context().camera_mut().zoom = zoom;
        game.context().add(
            Entity::text("Crisp", TextStyle::new(10.0)).scale(scale).at(vec2(2.5, 1.25) * scale),
        );
        let picture = game.screenshot()?;
        all_pixels(&expected).for_each(|(at, pixel)| assert_pixel(&picture, at.into(), pixel));
    }
    Ok(())
}

#[test]
fn codes_outlines_and_shadows_change_what_is_drawn() {
    let style = || TextStyle::new(30.0);
    let (normal, has) = (ink(&draw_text("HH", style())), |picture: &Pixels, rgba| {
        all_pixels(picture).any(|(_, pixel)| pixel == rgba)
    });
    assert!(ink(&draw_text(parse(r"\bHH"), style())) > normal * 5 / 4);
    assert!(ink(&draw_text(parse(r"\a[0.5]HH"), style())).abs_diff(normal / 2) < 4);
    assert!(ink(&draw_text(parse(r"\c[15]HH"), style())) < normal / 3);
    assert_eq!(ink(&draw_text(parse(r"\b\c[9]\a[0]\r[red]\b\c\a\rHH"), style())), normal);
    let two_colours = draw_text(parse(r"\r[RED]H\rH"), style());
    assert!(has(&two_colours, RED) && has(&two_colours, WHITE));
    let dressed =
        draw_text("H", style().outline(2.0, color(GREEN)).shadow((6.0, 6.0), color(BLUE)));
    assert!(has(&dressed, GREEN) && has(&dressed, BLUE) && has(&dressed, WHITE));
}

#[test]
fn wave_and_shake_move_with_time_and_plain_text_is_not_painted_again() -> Result<()> {
    for (source, moves) in [(r"\wave[2]abc", true), (r"\shake[2]abc", true), ("abc", false)] {
        let mut game = game(100, 40);
        game.context().add(Entity::text(parse(source), TextStyle::new(24.0)));
        let before = game.screenshot()?;
        game.ticks(10)?;
        assert_eq!(game.paint().painted_entities, usize::from(moves));
        assert_eq!(game.screenshot()? != before, moves);
    }
    Ok(())
}

#[test]
fn a_character_comes_from_the_fallback_chain_and_then_from_the_system() -> Result<()> {
    let fallback: Font =
        Assets::folder(project_file("assets")).load("dialog/NotoSansSC-subset.otf")?;
    let style = TextStyle::new(30.0).font(Font::default().with_fallback(&fallback));
    let missing = draw_text("\u{10fffd}", style.clone());
    // The subset has the first, and only an installed font (`./dev test` brings one) has the second.
    for character in ["茶", "鑫"] {
        assert_eq!(TextLayout::new(character, style.clone()).size().x, 30.0);
        assert!(
            ink(&draw_text(character, style.clone())) > 100
                && draw_text(character, style.clone()) != missing
        );
    }
    let mut markup = Markup::default();
    let text = markup.add_font("brush", fallback).parse_strict(&r"\f[Brush]\b茶".into())?;
    assert!(ink(&draw_text(text, TextStyle::new(30.0))) > ink(&draw_text("茶", style)) * 5 / 4);
    Ok(())
}

#[test]
fn a_full_glyph_atlas_stays_bounded_and_harms_no_text_on_screen() -> Result<()> {
    let mut game = game(300, 100);
    let steady = game.context().add(Entity::text("Steady", TextStyle::new(24.0)).layer(Layer(1)));
    let expected = game.screenshot()?;
    let hidden = TextStyle::new(1.0).color(Color::BLACK).line_height(0.0);
    let churn =
        game.context().add(Entity::text("W\nM\nQ\n@\nO\nG\n%\n&", hidden.clone()).at((0.0, 50.0)));
    let mut most_pages = 0;
    for size in 330..350 {
        game.context().kind_mut::<Text>(churn)?.set_style(hidden.clone().size(size as f32));
        most_pages = most_pages.max(game.paint().glyph_pages);
        assert_eq!(game.screenshot()?, expected);
    }
    game.context().entity_mut(steady)?;
    assert_eq!((game.screenshot()?, most_pages), (expected, 4));
    Ok(())
}

#[test]
fn cues_stand_before_the_grapheme_that_follows_them() {
    let layout =
        TextLayout::new(parse(r"é\w[5]ab\p[0.5]\signal[ring]c\w\key"), TextStyle::default());
    let expected = [
        (1, Cue::Speed(Some(5.0))),
        (3, Cue::Pause(secs(0.5))),
        (3, Cue::Signal("ring".into())),
        (4, Cue::Speed(None)),
        (4, Cue::WaitForPress),
    ];
    assert_eq!(layout.cues().map(|(at, cue)| (at, cue.clone())).collect::<Vec<_>>(), expected);
}

#[test]
fn a_bad_code_shows_literally_and_a_strict_parse_gives_its_position() {
    for source in [
        r"C:\users",
        r"\r[gold never closed",
        r"\r[mauvish]x",
        r"\c[huge]",
        r"\i[nothing]",
        r"\p",
        "trailing\\",
    ] {
        assert_eq!(parse(source).as_str(), source);
    }
    assert_eq!(parse(r"\\n \r\[1] \{x} \n[2]").as_str(), "\\n [1] {x} \n[2]");
    let error = Markup::default().parse_strict(&"fine\n魔塔 \\q".into()).unwrap_err();
    assert_eq!((error.line, error.column), (2, 4));
    assert!(error.problem.contains(r"`\q`"));
}

#[test]
fn a_game_adds_codes_and_values_stay_text() {
    let mut markup = Markup::default();
    markup.add_code("name", |argument, text| {
        text.push_str(&argument.unwrap_or("nobody").to_uppercase());
        Ok(())
    });
    let phrase = Phrase::from(r"\name[bo]\n{a} {b} {c}").with("a", r"\r[red]{b}").with("b", 2);
    assert_eq!(markup.parse_strict(&phrase).unwrap().as_str(), "BO\n\\r[red]{b} 2 {c}");
    assert_eq!(markup.parse(&Phrase::plain(r"a\nb")).as_str(), r"a\nb");
}

#[test]
fn switching_language_changes_open_windows_and_bound_text() -> Result<()> {
    let assets = Assets::new()
        .embed("en.toml", "only = 'English'\n[menu]\nhi = 'Hi, {who}'")
        .embed("zh.json", r#"{"menu": {"hi": "{who}，你好"}}"#);
    let mut game = Harness::new(app(300, 100).assets(assets))?;
    let cx = game.context();
    let (english, chinese) = (cx.load("en.toml")?, cx.load("zh.json")?);
    cx.strings_mut().add("en", english).add("zh", chinese);
    let greeting = Phrase::key("menu.hi").with("who", "Bo");
    let window = cx.open(Window::new(Label::new(greeting.clone()).named("label")))?;
    let sign = cx.add(Entity::text("", TextStyle::default()));
    cx.bind_text(sign, greeting)?;
    cx.strings_mut().set_language("ZH")?;
    assert_error(cx.strings_mut().set_language("fr"), &["`fr`"]);
    game.tick()?;
    let cx = game.context();
    assert_eq!(cx.widget::<Label>(cx.find_in(window, "label")?)?.visible_text(), "Bo，你好");
    assert_eq!(cx.kind::<Text>(sign)?.layout().text().as_str(), "Bo，你好");
    assert_eq!(
        ["only", "nowhere"].map(|key| cx.rich_text(&Phrase::key(key)).as_str().to_owned()),
        ["English", "nowhere"]
    );
    Ok(())
}

#[test]
fn no_string_panics_the_parser_the_layout_or_the_typewriter() -> Result<()> {
    let pieces = [
        "\\",
        "\\\\",
        "[",
        "]",
        "{",
        "}",
        "{v}",
        r"\r[",
        r"\r[red]",
        r"\c[",
        r"\c[900]",
        r"\c[0.1]",
        r"\w[1e6]",
        r"\p[0]",
        r"\key",
        r"\page",
        r"\n",
        r"\b",
        r"\i[dot]",
        r"\wave[9]",
        r"\signal[s]",
        "NaN",
        " ",
        "\t",
        "\r",
        "\n",
        "\0",
        "\u{200d}",
        "\u{301}",
        "\u{fe0f}",
        "\u{2028}",
        "\u{202e}",
        "\u{fffc}",
        "a",
        "ffi",
        "word",
        "魔",
        "。",
        "っ",
        "👩‍👩‍👧",
        "🇯🇵",
        "שלום",
        "سلام",
        "कि",
        "ᄀ",
        "ᅡ",
    ];
    let (mut rng, mut game) = (fastrand::Rng::with_seed(4), game(300, 200));
    game.context().markup_mut().add_icon("dot", solid((3, 2), RED));
    for round in 0..1500 {
        let mut piece = |_| {
            if rng.u8(..12) == 0 {
                rng.char('\0'..'\u{3100}').to_string()
            } else {
                pieces[rng.usize(..pieces.len())].into()
            }
        };
        let phrase =
            Phrase::from((0..round % 24).map(&mut piece).collect::<String>()).with("v", piece(0));
        let text = game.context().rich_text(&phrase);
        let layout = TextLayout::new(text.clone(), TextStyle::default());
        for layout in [
            layout.wrapped(0.0),
            layout.wrapped(rng.f32() * 99.0),
            layout.wrapped(f32::NAN),
            layout.fitted((9.0, 9.0)),
        ] {
            assert_eq!(lines(&layout).concat(), text.as_str(), "{phrase:?}");
            assert_eq!(
                layout.pages(30.0).into_iter().map(|page| layout.slice(page)).collect::<String>(),
                text.as_str()
            );
            assert!(
                layout.grapheme_at(layout.caret(rng.usize(..30)).center())
                    <= layout.grapheme_count()
            );
        }
        if round % 15 == 0 {
            let said = game.context().say(phrase.clone());
            let presses = (0..200).take_while(|_| {
                said.is_running() && game.press(Key::Enter).is_ok() && game.paint().glyph_pages <= 4
            });
            assert!(presses.count() < 200 && said.result().is_some(), "{phrase:?}");
        }
    }
    Ok(())
}

#[test]
fn a_megabyte_is_laid_out_with_only_its_visible_lines_drawn_and_more_than_two_is_refused() {
    let mut game = game(200, 100);
    let text = Text::new("a b c\n".repeat(175_000), TextStyle::new(20.0));
    assert_eq!(text.layout().line_count(), 175_001);
    game.context().add(Entity::new(text).at((0.0, -2_000_000.0)));
    assert!((9..30).contains(&game.paint().quads));

    let huge = "a".repeat(RichText::MAX_BYTES + 1);
    assert!(plain(&huge).text().as_str().contains("limit of 2 MiB"));
    assert!(Markup::default().parse_strict(&huge.into()).unwrap_err().problem.contains("2 MiB"));
}
