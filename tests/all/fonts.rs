//! Weights and faces, fallbacks, colour fonts and bitmap fonts.

use proscenium::prelude::*;
use proscenium::text::{Markup, TextLayout};

use crate::support::*;

fn style(font: &Font) -> TextStyle {
    TextStyle::new(30.0).font(font.clone())
}

fn coded(text: &str, font: &Font) -> Pixels {
    draw_text(Markup::default().parse_strict(&text.into()).unwrap(), style(font))
}

fn variable_font() -> Option<Vec<u8>> {
    let debian = || std::fs::read("/usr/share/fonts/truetype/inter-vf/Inter.var.ttf").ok();
    reference("text/Nunito-VF.ttf").or_else(debian)
}

#[test]
fn a_variable_font_is_regular_unless_told_and_has_every_weight() {
    let Some(bytes) = variable_font() else { return };
    let font = Font::from_bytes(bytes).unwrap();
    let inks = [200, 300, 400, 550, 700, 900]
        .map(|it| ink(&draw_text("Hamburg", style(&font).weight(it))));
    assert!(inks.is_sorted_by(|a, b| a < b), "{inks:?}");
    assert_eq!(ink(&draw_text("Hamburg", style(&font))), inks[2]);
    assert_eq!(ink(&coded(r"\bHamburg", &font)), inks[4]);
    assert_eq!(ink(&coded(r"\weight[550]Hamburg", &font)), inks[3]);
}

#[test]
fn a_familys_own_faces_are_used_and_those_it_lacks_are_faked() {
    let (regular, bold) = (subset_font("Thai-Regular.ttf"), subset_font("Thai-Bold.ttf"));
    let family = regular.clone().with_face(&bold);
    assert_eq!(coded(r"\bไทย", &family), coded("ไทย", &bold));
    assert_eq!(coded("ไทย", &family), coded("ไทย", &regular));
    assert!(ink(&coded(r"\bไทย", &regular)) > ink(&coded("ไทย", &regular)));

    let width = |text| extent(&coded(text, &Font::default()), |pixel| pixel[1] > 128).size().x;
    assert!(width(r"\italicI") > width("I") + 2.0);
}

#[test]
fn letter_spacing_widens_all_but_joined_scripts() {
    let added = |text: &str, font: &Font| {
        let width = |ems| TextLayout::new(text, style(font).letter_spacing(ems)).size().x;
        (width(0.5) - width(0.0)).round()
    };
    assert_eq!(added("HHHH", &Font::default()), 60.0);
    assert_eq!(added("المسافر", &subset_font("Arabic-Regular.ttf")), 0.0);
}

#[test]
fn codes_that_begin_as_new_ones_do_read_as_before() {
    let text = Markup::default().parse_strict(&r"\weight \ruby".into()).unwrap();
    assert_eq!(text.as_str(), "eight uby");
}

#[test]
fn ruby_stands_over_its_text_and_makes_room() {
    let style = TextStyle::new(24.0).font(subset_font("Japanese.otf"));
    let text = Markup::default().parse_strict(&r"\ruby[背景|はいけい]".into()).unwrap();
    let (plain, read) =
        (TextLayout::new("背景", style.clone()), TextLayout::new(text.clone(), style.clone()));
    assert_eq!((read.text().as_str(), read.grapheme_count()), ("背景", 2));
    assert!(read.size().y > plain.size().y + 5.0);
    let height = |picture| extent(&picture, |pixel| pixel[1] > 60).size().y;
    assert!(height(draw_text(text, style.clone())) > height(draw_text("背景", style)) + 9.0);
}

#[test]
fn the_language_chooses_between_fallbacks_that_share_a_character() -> Result<()> {
    let (chinese, japanese) = (subset_font("Chinese.otf"), subset_font("Japanese.otf"));
    let both = Font::default().with_fallback_for("zh", &chinese).with_fallback_for("ja", &japanese);
    let draw = |language: &str, font: &Font| {
        let mut game = game(10, 10);
        let table = game.context().load("widgets/en.toml").unwrap();
        game.context().strings_mut().add(language, table);
        let text = game.context().rich_text(&"背景".into());
        draw_text(text, style(&Font::default().with_fallback(font)))
    };
    assert_eq!(draw("zh-CN", &both), draw("zh", &chinese));
    assert_eq!(draw("ja-JP", &both), draw("ja", &japanese));
    Ok(())
}

#[cfg(feature = "thai")]
#[test]
fn thai_wraps_between_words() {
    let layout = TextLayout::new("ลากพื้นหลังของหน้าต่าง", style(&subset_font("Thai-Regular.ttf")));
    let narrow = layout.wrapped(layout.widest_word());
    let words = ["ลาก", "พื้น", "หลัง", "ของ", "หน้า", "ต่าง"];
    let mut breaks = narrow.lines().map(|line| narrow.slice(0..line.end));
    assert!(narrow.line_count() >= 3);
    assert!(breaks.all(|before| (1..=6).any(|count| words[..count].concat() == before)));
}

fn emoji_font() -> Font {
    let debian = || std::fs::read("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf").ok();
    let bytes = reference("text/emoji/NotoColorEmoji-subset.ttf").or_else(debian);
    bytes.map_or_else(|| subset_font("Emoji.ttf"), |bytes| Font::from_bytes(bytes).unwrap())
}

#[test]
fn an_emoji_sequence_is_one_step_and_one_picture_in_its_own_colours() {
    let font = Font::default().with_fallback(&emoji_font());
    for emoji in ["😀", "❤️", "👍🏽", "👨‍👩‍👧", "🇯🇵", "1️⃣", "🗝️"]
        .into_iter()
        .filter(|it| cfg!(target_os = "linux") || *it == "👍🏽")
    {
        assert_eq!(TextLayout::new(emoji, style(&font)).grapheme_count(), 1);
        let mut game = game(60, 60);
        game.context().add(Entity::text(emoji, style(&font)));
        assert_eq!(game.paint().quads, 1, "{emoji}");
        let white = draw_text(emoji, style(&font));
        assert_eq!(draw_text(emoji, style(&font).color(Color::hex(0x0000ff))), white, "{emoji}");
        assert!(all_pixels(&white).any(|(_, [red, ..])| red > 100), "{emoji}");
    }
    assert_eq!(draw_text("1 #", style(&font)), draw_text("1 #", style(&Font::default())));
}

#[test]
fn layered_and_sbix_fonts_draw_in_colour() {
    let names = ["samples-sbix.ttf", "samples-glyf_colr_1.ttf"];
    for name in &names[..if cfg!(feature = "emoji") { 2 } else { 1 }] {
        let Some(bytes) = reference(&format!("text/emoji/{name}")) else { return };
        let picture = draw_text("simple_linear", style(&Font::from_bytes(bytes).unwrap()));
        assert!(
            all_pixels(&picture).any(|(_, [red, green, ..])| red.abs_diff(green) > 60),
            "{name}"
        );
    }
}

const TEXT_FORM: &str = r#"info face="Two Letters" size=-10 spacing=-1,-1
common lineHeight=12 base=10 pages=1
page id=0 file="the page.png"
chars count=2
char id=65 x=0 y=0 width=4 height=8 xoffset=1 yoffset=2 xadvance=6 page=0 chnl=15
char id=86 x=4 y=0 width=4 height=4 xoffset=0 yoffset=6 xadvance=5 page=0 chnl=15
kerning first=65 second=86 amount=-1
"#;

fn xml_form() -> String {
    let element = |line: &str| {
        let line =
            line.replace("the page", "the\0page").replace("Two Letters", "Two").replace('"', "");
        let (tag, rest) = line.split_once(' ').unwrap();
        let pairs = rest.split(' ').map(|pair| format!(" {}\"", pair.replace('=', "=\"")));
        format!("<{tag}{}/>", pairs.collect::<String>().replace('\0', " "))
    };
    format!(
        "<?xml version=\"1.0\"?><font>{}</font>",
        TEXT_FORM.lines().map(element).collect::<String>()
    )
}

fn binary_form() -> Vec<u8> {
    let numbers = |numbers: &[i16]| numbers.iter().flat_map(|it| it.to_le_bytes()).collect();
    let blocks: [Vec<u8>; 5] = [
        numbers(&[-10, 0, 100, 0, 0, 0, 0, 0]),
        numbers(&[12, 10, 8, 8, 1, 0, 0]),
        b"the page.png\0".to_vec(),
        numbers(&[65, 0, 0, 0, 4, 8, 1, 2, 6, 0xf00, 86, 0, 4, 0, 4, 4, 0, 6, 5, 0xf00]),
        numbers(&[65, 0, 86, 0, -1]),
    ];
    let mut bytes = b"BMF\x03".to_vec();
    for (kind, block) in (1..).zip(blocks) {
        bytes.push(kind);
        bytes.extend((block.len() as u32).to_le_bytes());
        bytes.extend(block);
    }
    bytes
}

fn bitmap_font(description: impl Into<Vec<u8>>) -> Result<Font> {
    let page = Pixels::from_fn((8, 9), |_, y| if y < 8 { WHITE } else { [0; 4] })?;
    Assets::new()
        .embed("字/a.fnt", description.into())
        .embed("字/the page.png", png(&page))
        .load("字/a.fnt")
}

#[test]
fn a_bitmap_font_is_the_same_in_every_encoding_and_kerns() -> Result<()> {
    let font = bitmap_font(TEXT_FORM)?;
    assert_eq!(["AV", "VA"].map(|text| TextLayout::new(text, style(&font)).size().x), [30.0, 33.0]);
    let picture = coded(r"A\r[red]V", &font);
    assert_eq!(extent(&picture, |pixel| pixel == WHITE).size(), vec2(12.0, 24.0));
    assert_eq!(extent(&picture, |pixel| pixel == RED).size(), vec2(12.0, 12.0));
    let typed = format!(
        "\u{feff}\r\n{}",
        TEXT_FORM.replace('\n', "\r\n\r\n").replace("lineHeight", "lineheight")
    );
    for form in [typed.into_bytes(), xml_form().into_bytes(), binary_form()] {
        assert_eq!(coded(r"A\r[red]V", &bitmap_font(form)?), picture);
    }
    assert!(ink(&coded("B", &font)) > 0, "a character that it lacks comes from the next font");
    assert_error(bitmap_font(TEXT_FORM.replace("x=4", "x=5")), &["a.fnt", "86", "outside"]);
    assert_error(bitmap_font(TEXT_FORM.replace("base=10", "base=ten")), &["line 2", "base"]);
    Ok(())
}

#[test]
fn other_tools_bitmap_fonts_agree_in_their_three_encodings() -> Result<()> {
    let Some(files) = ["txt", "xml", "bin"]
        .map(|it| reference(&format!("text/bmfont/medium.{it}")))
        .into_iter()
        .collect::<Option<Vec<_>>>()
    else {
        return Ok(());
    };
    let page = png(&Pixels::from_fn((1024, 1024), |x, y| [255, 255, 255, (x * 7 + y * 13) as u8])?);
    let pictures = files.into_iter().map(|file| {
        let assets = Assets::new().embed("a.fnt", file).embed("sheet_0.png", page.clone());
        Ok(draw_text("AV To yes", style(&assets.embed("sheet_1.png", page.clone()).load("a.fnt")?)))
    });
    let pictures = pictures.collect::<Result<Vec<_>>>()?;
    assert!(pictures[0] == pictures[1] && pictures[1] == pictures[2]);
    Ok(())
}

#[test]
fn a_damaged_font_is_an_error_or_draws_and_never_panics() {
    let own = ["Arabic-Regular.ttf", "Japanese.otf", "Emoji.ttf"];
    let own = own.map(|name| std::fs::read(project_file("assets/widgets/fonts").join(name)).ok());
    let others = ["samples-sbix.ttf", "samples-glyf_colr_1.ttf"]
        .map(|it| reference(&format!("text/emoji/{it}")));
    let bitmaps = [TEXT_FORM.into(), xml_form().into_bytes(), binary_form()].map(Some);
    let mut random = fastrand::Rng::with_seed(19);
    let mut drawn = 0;
    for bytes in own.into_iter().chain(others).chain(bitmaps).chain([variable_font()]).flatten() {
        let mut game = game(300, 60);
        for _ in 0..60 {
            let Ok(font) = bitmap_font(mutated(&bytes, &mut random)) else { continue };
            let style = style(&font).weight(random.u16(100..900)).outline(1.0, Color::BLACK);
            let text = game.context().add(Entity::text("AV المسافر 背景 👍🏽 simple_radial", style));
            drawn += game.paint().quads;
            game.context().remove(text);
        }
    }
    assert!(drawn > 1000);
}
