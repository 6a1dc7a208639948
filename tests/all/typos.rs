//! Slips in files that people type: each is followed, or named with what to type instead.

use std::collections::BTreeMap;

use proscenium::prelude::*;
use proscenium::text::{Markup, StringTable};

use crate::support::*;

fn parse(name: &str, text: &str) -> Result<Handle<toml::Table>> {
    Assets::new().embed(name, text.to_owned()).load(name)
}

#[test]
fn a_look_alike_is_named_with_its_place_and_what_to_type() {
    let slips = [
        (
            "a.toml",
            "# “好”\nb = \"你，好\"\na = [1，2]",
            "line 3, column 7: `，` (U+FF0C) is full-width; type `,`",
        ),
        ("a.toml", "a = “你好”", "line 1, column 5: `“` (U+201C) is a curly quote; type `\"`"),
        ("a.toml", "a = \"你好”\r\n", "line 1, column 8: `”`"),
        ("a.toml", "a ＝ 1", "line 1, column 3: `＝` (U+FF1D) is full-width; type `=`"),
        (
            "a.toml",
            "t = '''\n“'''\na = １2",
            "line 3, column 5: `１` (U+FF11) is full-width; type `1`",
        ),
        (
            "a.toml",
            "a =\u{a0}1",
            "line 1, column 4: there is a no-break space here (U+00A0); type a plain space",
        ),
        ("a.json", "{\"a\":\"\\\"，\"，\"b\":1}", "line 1, column 11: `，`"),
        ("a.json", "{\"a”: \"b\"}", "line 1, column 4: `”`"),
        (
            "a.json",
            "{\"a\":\u{200b}1}",
            "line 1, column 6: there is an invisible character here (U+200B); delete it",
        ),
        ("a.toml", r#"a = "\wave[1]""#, r"write `\\` for a backslash"),
        ("a.json", r#"{"a": "\wave[1]"}"#, r"write `\\` for a backslash"),
    ];
    for (name, text, expected) in slips {
        assert_error(parse(name, text), &[name, expected]);
    }
    let map = Assets::new().embed("m.tmx", "\n<map width=“1”/>").load::<Map>("m.tmx");
    assert_error(map, &["line 2, column 12: `“`"]);
}

#[test]
fn a_look_alike_in_a_string_or_a_comment_is_not_blamed_for_another_fault() {
    let text = "a = '，' # ＝\nb = \"\"\"“\\\"\"\"\"\"\nc = 'it’s'\nd = nonsense";
    let message = parse("a.toml", text).unwrap_err().to_string();
    assert!(message.contains("line 4") && !message.contains("U+"), "{message}");
}

#[test]
fn an_unknown_name_suggests_the_nearest_known_one() -> Result<()> {
    #[derive(serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Monster {
        #[serde(rename = "health")]
        _health: u8,
    }
    let assets = Assets::new().embed("m.toml", "[bat]\nhelth = 1");
    assert_error(
        assets.load::<Handle<BTreeMap<String, Monster>>>("m.toml"),
        &["did you mean `health`?"],
    );

    let map = |rest: &str| {
        let text = format!(
            "version = 1\nsize = [1, 1]\ngrid = {{ shape = 'orthogonal', tile = [8, 8] }}\n{rest}"
        );
        Assets::new().embed("m.toml", text).load::<Map>("m.toml")
    };
    assert_error(map("[pictures.house]\norigen = [0, 0]"), &["did you mean `origin`?"]);
    let houses = map("[pictures.house]\n[tilesets.grass]")?;
    assert_error(houses.art(&assets, "Hosue"), &["did you mean `house`?"]);
    assert_error(houses.art(&assets, "gras:12"), &["did you mean `grass:12`?"]);
    assert!(!houses.art(&assets, "tree").unwrap_err().to_string().contains("did you mean"));

    let mut game = game(8, 8);
    let shop = game.context().add(Entity::group().named("shop"));
    assert_error(game.context().find_in(shop, "shpo"), &["did you mean `shop`?"]);
    Ok(())
}

#[cfg(feature = "events")]
#[test]
fn an_expression_names_its_look_alike() {
    let expression = proscenium::events::Expression::try_from("gold ＞ 5".to_owned());
    assert_error(expression, &["character 6: `＞` (U+FF1E) is full-width; type `>`"]);
}

#[test]
fn codes_that_double_quotes_made_into_control_characters_are_followed() -> Result<()> {
    let files = [
        ("fr.json", r#"{ "a": "Le \r[gold]roi\r est \bmort\b", "b": "un\r\ndeux" }"#),
        ("fr.toml", "a = \"Le \\r[gold]roi\\r est \\bmort\\b\"\nb = \"un\\r\\ndeux\""),
    ];
    for (name, text) in files {
        let table: StringTable = Assets::new().embed(name, text).load(name)?;
        assert_eq!(table.get("a"), Some(r"Le \r[gold]roi\r est \bmort\b"));
        assert_eq!(table.get("b"), Some("un\r\ndeux"));
    }
    let text = r#"a = "One\fTwo \f[old]three\f.\fFour""#;
    let table: StringTable = Assets::new().embed("en.toml", text).load("en.toml")?;
    assert_eq!(table.get("a"), Some("One\u{c}Two \\f[old]three\\f.\u{c}Four"));
    let markup = Markup::default();
    assert_eq!(
        markup.parse_strict(&"\r[gold]roi\r!".into())?,
        markup.parse(&r"\r[gold]roi\r!".into())
    );
    Ok(())
}
