//! Compares with Unicode's own cases, FriBidi and HarfBuzz, where their values are at hand.

use serde::Deserialize;

use super::face::{Run, ShapeBuffer};
use super::language::Language;
use super::numbers::{Counting, Number};
use super::shape::Shaped;
use super::{Font, RichText, TextStyle, bidi};

fn reference(path: &str) -> Option<Vec<u8>> {
    std::fs::read(format!("{}/../shared/formats/text/{path}", env!("CARGO_MANIFEST_DIR"))).ok()
}

fn lines_of(path: &str) -> Vec<String> {
    let text = String::from_utf8(reference(path).unwrap_or_default()).unwrap();
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(Into::into).collect()
}

/// The index of each cluster's first character.
fn starts(shaped: &Shaped) -> Vec<usize> {
    let text = shaped.text.as_str();
    shaped.clusters.iter().map(|it| text[..it.byte as usize].chars().count()).collect()
}

#[derive(Deserialize)]
struct Line {
    text: String,
    rtl: bool,
    levels: Vec<u8>,
    visual_to_logical: Vec<usize>,
    font: Option<String>,
    glyphs: Option<Vec<[i32; 5]>>,
}

#[test]
fn levels_orders_and_glyphs_are_those_of_fribidi_and_harfbuzz() {
    for line in lines_of("bidi/lines.jsonl") {
        let line: Line = serde_json::from_str(&line).unwrap();
        let font =
            line.font.map(|name| Font::from_bytes(reference(&format!("bidi/{name}")).unwrap()));
        let font = font.map(Result::unwrap).unwrap_or_default();
        let shaped =
            Shaped::new(line.text.as_str().into(), TextStyle::new(1000.0).font(font.clone()));
        let starts = starts(&shaped);
        for (cluster, &start) in shaped.clusters.iter().zip(&starts) {
            assert_eq!(cluster.level.number(), line.levels[start], "{}", line.text);
            assert_eq!(cluster.paragraph_level.is_rtl(), line.rtl);
        }
        let order = bidi::visual_order(&shaped.clusters);
        let expected = line.visual_to_logical.iter().filter(|index| starts.contains(index));
        assert!(order.iter().map(|&index| &starts[index]).eq(expected), "{}", line.text);

        let Some(glyphs) = line.glyphs else { continue };
        let mut placed = Vec::new();
        let mut left = 0.0;
        for index in order {
            let at = |offset: crate::geom::Vec2| {
                [left + offset.x, -offset.y].map(|it| it.round() as i32)
            };
            placed.extend(shaped.glyphs(index).iter().map(|it| (i32::from(it.id), at(it.offset))));
            left += shaped.clusters[index].advance;
        }
        let expected = glyphs.iter().scan(0, |pen, &[id, _, advance, x, y]| {
            *pen += advance;
            Some((id, [*pen - advance + x, y]))
        });
        assert_eq!(placed, expected.collect::<Vec<_>>(), "{}", line.text);
    }
}

#[test]
fn levels_are_those_of_unicodes_test_file() {
    for line in lines_of("bidi/BidiCharacterTest-sample.txt") {
        let fields: Vec<&str> = line.split(';').collect();
        let code = |code| char::from_u32(u32::from_str_radix(code, 16).unwrap()).unwrap();
        let text: String = fields[0].split(' ').map(code).collect();
        let mut clusters = super::clusters::segment(&RichText::from(text.as_str()));
        bidi::resolve_piece(&text, fields[2] == "1", &mut clusters);
        let levels: Vec<&str> = fields[3].split(' ').collect();
        for cluster in clusters {
            let expected = levels[text[..cluster.byte as usize].chars().count()];
            assert!(expected == "x" || expected == cluster.level.number().to_string(), "{line}");
        }
    }
}

#[test]
fn a_script_after_latin_is_shaped_as_it_is_alone() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/widgets/fonts/Devanagari-Regular.ttf");
    let subset = std::fs::read(path);
    // The whole font has Latin's space and signs too, so nothing but the script parts the runs.
    let whole = std::fs::read("/usr/share/fonts/truetype/noto/NotoSansDevanagari-Regular.ttf");
    let font = Font::from_bytes(whole.or(subset).unwrap()).unwrap();
    let mut buffer = ShapeBuffer::default();
    let script = Some(unicode_script::Script::Devanagari);
    let run = Run {
        text: "किताब",
        context: ("", ""),
        script,
        language: None,
        is_rtl: false,
        has_ligatures: true,
    };
    font.families()[0].first().shape(&run, &mut buffer);
    let alone: Vec<u16> = buffer.glyphs.iter().map(|glyph| glyph.id).collect();

    let shaped = Shaped::new("HP किताब".into(), TextStyle::default().font(font));
    let after: Vec<u16> = (3..6).flat_map(|index| shaped.glyphs(index)).map(|it| it.id).collect();
    assert_eq!(after, alone);
    // The vowel that is written second stands first, and has a width.
    assert!(shaped.glyphs(3)[1].offset.x > 0.0);
}

#[test]
fn plural_forms_are_those_of_cldrs_samples() {
    let Some(file) = reference("plurals/plurals.json") else { return };
    let file: serde_json::Value = serde_json::from_slice(&file).unwrap();
    let mut wrong = std::collections::BTreeSet::new();
    for (tag, rules) in file["supplemental"]["plurals-type-cardinal"].as_object().unwrap() {
        for (name, rule) in rules.as_object().unwrap() {
            let samples = rule.as_str().unwrap().split_once('@').unwrap().1.split([' ', ',', '~']);
            // Those with a `c` are of numbers written short, as "1.2M" is.
            for sample in samples
                .filter(|it| it.starts_with(|c: char| c.is_ascii_digit()) && !it.contains('c'))
            {
                let form =
                    Number::parse(sample).unwrap().form(&Language::new(tag), Counting::Cardinal);
                if !name.ends_with(&format!("-{form}")) {
                    wrong.insert(tag);
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:?}");
}
