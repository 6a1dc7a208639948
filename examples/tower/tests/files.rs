//! Towers as other people write them.

use proscenium::prelude::*;
use proscenium::text::StringTable;

use super::{Draft, dawn};
use crate::rules::skills::Skills;

#[test]
fn one_mistake_is_reported_once_and_on_its_own_line() {
    for (file, old, new) in [
        ("monsters.toml", "hp = 30", "hp = 30x"),
        ("floors/f1.toml", r#""cellar""#, r#""cellar.""#),
        ("floors/f1.toml", r#""cellar""#, r#""Cellar music""#),
    ] {
        let draft = Draft::new();
        let place = format!("{file}:{}: ", draft.replace(file, old, new));
        let report = draft.load().err().unwrap().to_string();
        assert!(report.lines().count() == 1 && report.contains(&place), "{report}");
    }
}

#[test]
fn one_check_reports_every_mistake_with_its_file_and_line() {
    let draft = Draft::new();
    let mistakes = [
        ("floors/f1.toml", r#"{ hide = "fairy" }"#, r#"{ hide = "fariy" }"#, "no actor `fariy`"),
        ("floors/f1.toml", "opening.tired", "opening.tried", "no text `opening.tried`"),
        (
            "floors/f1.toml",
            r#"{ sound = "magic" }"#,
            r#"{ suond = "magic" }"#,
            "no command `suond`",
        ),
        ("floors/f1.toml", "on.after_pickup", "on.after_pikcup", "`after_pikcup`"),
        ("floors/f15.toml", "at = [6, 8]", "at = [6, 80]", "outside the floor"),
        ("floors/f11.toml", "gold >= 200", "gold >= ", "gold >= "),
        ("floors/f11.toml", "atk + 15", "atk + flag.nobody", "`flag.nobody`"),
        ("floors/f2.toml", "music", "muzak", "muzak"),
        ("maps/f3.toml", r#""stairs_down""#, r#""moss""#, "no block `moss`"),
        ("maps/f7.toml", r#""yellow_key""#, r#""yelow_key""#, "yelow_key"),
        ("monsters.toml", r#"kind = "sturdy""#, r#"kind = "strudy""#, "strudy"),
        ("items.toml", "gives = { atk", "gives = { attack", "`attack`"),
        ("shops.toml", "10 * bought", "10 * buoght", "`buoght`"),
        ("blocks.toml", r#"door = "red_key""#, r#"door = "rde_key""#, "no item `rde_key`"),
    ];
    let expected = mistakes.map(|(file, old, new, cause)| {
        (format!("{file}:{}: ", draft.replace(file, old, new)), cause)
    });
    let report = draft.load().err().unwrap().to_string();
    for (place, cause) in expected {
        assert!(
            report.lines().any(|line| line.contains(&place) && line.contains(cause)),
            "{place}{cause} is not in\n{report}"
        );
    }
}

#[test]
fn stairs_that_lead_nowhere_are_reported() {
    let draft = Draft::new();
    draft.replace("maps/f3.toml", r#""stairs_down""#, r#""statue""#);
    draft.replace("tower.toml", r#", "f15""#, "");
    let report = draft.load().err().unwrap().to_string();
    let lines: Vec<_> = report.lines().collect();
    assert!(
        lines.len() == 2
            && lines[0].contains("f14.toml")
            && lines[1].contains("`f3` has no stairs down"),
        "{report}"
    );
}

#[test]
fn a_tower_saved_on_windows_plays_the_same() -> Result<()> {
    let draft = Draft::new();
    for file in [
        "tower.toml",
        "monsters.toml",
        "floors/f8.toml",
        "maps/f1.toml",
        "lang/zh.toml",
        "routes/best.route",
    ] {
        draft.edit(file, |text| format!("\u{feff}\r\n{}", text.replace('\n', "\r\n")));
    }
    draft.edit("routes/best.route", |text| text.to_uppercase());
    assert_eq!(
        crate::console::verify(draft.0.path(), None)?,
        crate::console::verify(crate::DAWN.as_ref(), None)?
    );
    Ok(())
}

#[test]
fn both_languages_have_every_text_and_the_bundled_font_every_character() -> Result<()> {
    let (assets, tower) = (crate::common::assets("tower"), dawn());
    let own: [StringTable; 2] =
        [assets.load("interface/en.toml")?, assets.load("interface/zh.toml")?];
    for [english, chinese] in [own.clone(), [0, 1].map(|index| tower.texts[index].1.clone())] {
        assert!(english.keys().eq(chinese.keys()));
    }
    assert_eq!(
        Harness::new(crate::app(crate::DAWN.into(), None))?.context().check_strings(),
        [""; 0]
    );
    // A formula brings its own name and words.
    assert!(
        Skills::kinds()
            .filter(|&kind| kind != "formula")
            .all(|kind| own[0].get(&format!("skill.{kind}.about")).is_some())
    );
    Ok(())
}
