//! Plurals, choices and numbers, the language that a game starts in, and the check of string tables.

use proscenium::prelude::*;
use proscenium::text::Strings;

use crate::support::*;

fn app_with(tables: &[(&'static str, &'static str)]) -> App {
    let embed = |assets: Assets, (tag, table): &(&str, &'static str)| {
        assets.embed(format!("{tag}.toml"), *table)
    };
    let tags: Vec<&str> = tables.iter().map(|table| table.0).collect();
    app(300, 200).assets(tables.iter().fold(Assets::new(), embed)).setup(|cx| {
        for tag in tags {
            let table = cx.load(format!("{tag}.toml"))?;
            cx.strings_mut().add(tag, table);
        }
        Ok(())
    })
}

fn show(language: &'static str, phrase: Phrase) -> String {
    let mut game = Harness::new(app_with(&[(language, "sword = '\\bsword'")])).unwrap();
    game.context().rich_text(&phrase).as_str().into()
}

#[test]
fn a_plural_takes_the_form_of_its_language() {
    let forms = "{n, plural, =0 {none} zero{Z} one {O} two {T} few {F} many {M} other {#}}";
    let all = |language| {
        ["0", "1", "2", "5", "21", "1.5", "100"]
            .map(|n| show(language, Phrase::from(forms).with("n", n)))
            .join(" ")
    };
    assert_eq!(all("en"), "none O 2 5 21 1.5 100");
    assert_eq!(all("english"), all("en"));
    assert_eq!(all("ru"), "none O F M O 1,5 M");
    assert_eq!(all("fr_FR"), "none O 2 5 21 O 100");
    assert_eq!(all("ar"), "none O T F M 1.5 100");
    assert_eq!(all("zh"), "none 1 2 5 21 1.5 100");
    let place =
        |n| Phrase::from("{n, selectordinal, one{#st} two{#nd} few{#rd} other{#th}}").with("n", n);
    assert_eq!([1, 12, 23].map(|n| show("en", place(n))), ["1st", "12th", "23rd"]);
}

#[test]
fn numbers_take_the_languages_form_only_when_asked() {
    let gold = |language| show(language, Phrase::from("{n} {n, number}").with("n", 1234567.5));
    assert_eq!(gold("en"), "1234567.5 1,234,567.5");
    assert_eq!(gold("de"), "1234567.5 1.234.567,5");
    assert_eq!(gold("hi"), "1234567.5 12,34,567.5");
    assert_eq!(gold("ar-EG"), "1234567.5 ١٬٢٣٤٬٥٦٧٫٥");
    assert_eq!(show("en", Phrase::from("{n, number}").with("n", r"\b")), r"\b");
}

#[test]
fn choices_nest_keep_codes_and_never_read_a_value() {
    let line = r"{who, select, she {her {n, plural, one {{item}} other {\r[#f00]# {item}s\r \#\}}}} other {{who}'s}}!";
    let phrase = |who, n| {
        Phrase::from(line).with("who", who).with("n", n).with_phrase("item", Phrase::key("sword"))
    };
    assert_eq!(show("en", phrase("She", 1)), "her sword!");
    assert_eq!(show("en", phrase("she", 3)), "her 3 swords #}!");
    assert_eq!(show("en", phrase(r"{n, number}\b", 3)), r"{n, number}\b's!");
    for unread in
        ["{n, plural, one {a}}", "{n, plural, other {a}", "{a, b} } #", r"{n, number, percent}"]
    {
        assert_eq!(show("en", Phrase::from(unread).with("n", 1)), unread);
    }
    let deep = "{n, select, other {".repeat(50_000);
    assert_eq!(show("en", Phrase::from(deep.as_str()).with("n", 1)), deep);
}

#[test]
fn a_text_from_the_first_language_keeps_its_plurals() -> Result<()> {
    let tables = [("en", "coins = '{n, plural, one {a coin} other {# coins}}'"), ("ja", "")];
    let mut game = Harness::new(app_with(&tables))?;
    game.context().strings_mut().set_language("ja")?;
    assert_eq!(game.context().rich_text(&Phrase::key("coins").with("n", 1)).as_str(), "a coin");
    Ok(())
}

#[test]
fn the_nearest_language_has_the_same_script_and_then_the_same_region() -> Result<()> {
    let tags = ["en", "zh", "zh-Hant", "pt-PT", "pt-BR", "es", "es-MX", "nb"];
    let mut game = Harness::new(app_with(&tags.map(|tag| (tag, ""))))?;
    for (wanted, nearest) in [
        ("zh-TW", Some("zh-Hant")),
        ("zh_HK.UTF-8", Some("zh-Hant")),
        ("zh-Hans-SG", Some("zh")),
        ("pt-BR", Some("pt-BR")),
        ("pt", Some("pt-PT")),
        ("es-AR", Some("es")),
        ("no-NO", Some("nb")),
        ("de fr-CA en-GB zh", Some("en")),
        ("de C", None),
    ] {
        let wanted: Vec<&str> = wanted.split(' ').collect();
        assert_eq!(game.context().strings().nearest_language(&wanted), nearest, "{wanted:?}");
    }
    Ok(())
}

#[test]
fn a_replay_starts_in_the_language_that_it_was_recorded_in() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.replay");
    let make = || app_with(&[("en", ""), ("zh", ""), ("pt", "")]);
    make().headless(true).record(path.clone()).run()?;
    let recorded = std::fs::read_to_string(&path).unwrap();
    for (stored, language) in [(r#","languages":["pt-BR","zh"]"#, "pt"), ("", "en")] {
        assert!(recorded.contains(r#","languages":[]"#));
        std::fs::write(&path, recorded.replace(r#","languages":[]"#, stored)).unwrap();
        let mut game = Harness::new(App::replay(&path, move || Ok(make()))?)?;
        assert_eq!(game.context().strings().language(), Some(language));
    }
    Ok(())
}

#[test]
fn the_pseudo_language_lengthens_lines_and_is_never_stored() -> Result<()> {
    let mut game = Harness::new(app_with(&[("en", r"save = '\bSave\b {n}\p[1]'"), ("zh", "")]))?;
    let cx = game.context();
    cx.strings_mut().set_language(Strings::PSEUDO)?;
    let show = |phrase| cx.rich_text(&phrase).as_str().to_owned();
    assert_eq!(show(Phrase::key("save").with("n", 2)), "[Sáávéé 2]");
    assert_eq!(show("保存游戏进度".into()), "[保存游戏进度 ~~]");
    assert_eq!(show(Phrase::plain("typed")), "typed");
    cx.store_preferences()?;
    assert_eq!(cx.saves().setting::<String>("language")?, None);
    Ok(())
}

#[test]
fn a_games_own_language_called_pseudo_is_like_any_other() -> Result<()> {
    let mut game =
        Harness::new(app_with(&[("en", "save = 'Save'"), ("pseudo", "save = 'Sssave'")]))?;
    let cx = game.context();
    cx.strings_mut().set_language("pseudo")?;
    assert_eq!(cx.rich_text(&Phrase::key("save")).as_str(), "Sssave");
    cx.store_preferences()?;
    assert_eq!(cx.saves().setting::<String>("language")?.as_deref(), Some("pseudo"));
    Ok(())
}

#[test]
fn the_check_names_each_kind_of_mistake() -> Result<()> {
    let english = r"
        a = 'Hello'
        b = '{hero} has {n, plural, one {a coin} other {# coins}}'
        c = 'Fine'
        d = 'Fine'
        e = '{n, number} keys'
        f = 'Fine'";
    let russian = r"
        b = '{heor} {sex, select, other {}}{n, plural, one {#} two {#} many {#} other {#}}'
        c = '\r[nope]'
        d = '{n, plural, one {a}}'
        e = '{n, plural, one {ключ} few {# ключа} many {# ключей} other {# ключа}}'
        f = 'Да 侠'
        menus.back = 'Назад'";
    let problems =
        Harness::new(app_with(&[("en", english), ("ru", russian)]))?.context().check_strings();
    let expected = [
        "`a` is missing",
        "`b` shows `{heor}`",
        "`b` lacks `{hero}`",
        "`b` has a form `two`",
        "`b` lacks the form `few`",
        "`c` has a broken code",
        "`d` is broken: the choice by `n` needs a case `other`",
        "`f` has characters that the game's fonts lack: 侠",
    ];
    assert_eq!(problems.len(), expected.len(), "{problems:#?}");
    for (problem, expected) in problems.iter().zip(expected) {
        assert!(problem.starts_with(&format!("ru: {expected}")), "{problem}");
    }
    Ok(())
}
