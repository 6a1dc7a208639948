use std::cell::Cell;

use proscenium::prelude::*;
use serde::{Deserialize, Serialize};

use crate::support::*;

pub fn with_gold(gold: u32) -> History {
    let mut history = History::new(0);
    history.insert("gold", gold);
    history
}

#[test]
fn slots_are_listed_exported_imported_and_deleted() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::in_folder(folder.path().join("我的 saves"));
    assert!(saves.list()?.is_empty());
    let picture = Pixels::from_fn((1024, 512), |_, _| RED)?;
    let info = SaveInfo::new("Before the dragon").with("floor", 14).with_thumbnail(&picture)?;
    saves.save("存档 1", &with_gold(5), &info)?;
    saves.export("存档 1", folder.path().join("shared"))?;
    saves.import(folder.path().join("shared"), "copy")?;
    saves.delete("存档 1")?;

    let [slot] = &saves.list()?[..] else { panic!("there should be one slot") };
    let info = slot.info.as_ref().unwrap();
    assert_eq!(
        (&*slot.name, info.title(), info.get("floor")),
        ("copy", "Before the dragon", Some("14"))
    );
    assert_eq!(info.thumbnail(), Pixels::from_fn((256, 128), |_, _| RED).ok());
    assert!(info.saved_at() > secs(1.7e9));
    assert_eq!(saves.load("copy")?.get::<u32>("gold")?, &5);
    Ok(())
}

thread_local! {
    static CODINGS: Cell<(u32, u32)> = const { Cell::new((0, 0)) };
}

/// Counts its encodings and decodings.
struct Counted(u32);

impl Serialize for Counted {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        CODINGS.set((CODINGS.get().0 + 1, CODINGS.get().1));
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Counted {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        CODINGS.set((CODINGS.get().0, CODINGS.get().1 + 1));
        u32::deserialize(deserializer).map(Self)
    }
}

#[test]
fn only_what_is_used_is_decoded_and_only_what_changed_is_encoded_and_written() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let (saves, mut history) = (Saves::in_folder(folder.path()), History::new(0));
    let length = || std::fs::metadata(folder.path().join("auto.save")).unwrap().len();
    (0..1000).for_each(|floor| history.insert(&format!("floor/{floor}"), Counted(floor)));
    history.checkpoint("")?;
    saves.save("auto", &history, &SaveInfo::new(""))?;
    let whole = length();

    CODINGS.take();
    let mut history = saves.load("auto")?;
    history.get::<Counted>("floor/1")?;
    history.get_mut::<Counted>("floor/2")?.0 += 1;
    history.checkpoint("")?;
    saves.save("auto", &history, &SaveInfo::new(""))?;
    saves.save("other", &history, &SaveInfo::new(""))?;
    // The one that is encoded is also read back, to be sure that it can be.
    assert_eq!(CODINGS.get(), (1, 3));
    assert!(length() - whole < 100);

    // What later saves make useless does not pile up.
    (0..50).try_for_each(|_| saves.save("auto", &history, &SaveInfo::new("x".repeat(10_000))))?;
    assert!(length() < 200_000);
    assert_eq!(saves.load("auto")?.get::<Counted>("floor/2")?.0, 3);
    Ok(())
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Hero {
    name: String,
    gold: u32,
    #[serde(default)]
    level: u32,
}

/// The file has a branch, a named checkpoint, an appended part and unrecorded edits.
#[test]
fn the_version_1_fixture_opens_whole() -> Result<()> {
    let saves = Saves::in_folder(project_file("tests/stored/v1"));
    let (mut history, info) = (saves.load("tower")?, saves.info("tower")?);
    assert_eq!((info.title(), info.get("floor")), ("第二层", Some("2")));
    assert_eq!(info.thumbnail().unwrap().get(1, 1), Some(RED));
    assert_eq!(history.get::<Hero>("hero")?, &Hero { name: "Mei".into(), gold: 40, level: 0 });
    assert_eq!(history.state_hash()?, 6_449_054_694_935_843_910);
    let ids: Vec<_> = history.checkpoints().map(|it| it.id()).collect();
    let labels: Vec<_> = history.checkpoints().map(|it| (it.label(), it.name())).collect();
    assert_eq!(labels, [("start", None), ("left", Some("kept")), ("right", None)]);
    history.jump(ids[1])?;
    assert_eq!((history.get::<Hero>("hero")?.gold, history.contains("floor/2")), (20, false));
    assert_eq!(saves.setting::<u32>("best")?, Some(120));

    let mut game = Harness::new(App::new("").saves(saves))?;
    game.context().load_preferences()?;
    assert!(game.context().bindings().triggers(Key::W, "jump"));
    Ok(())
}

#[test]
fn migrations_convert_split_and_rename_in_every_checkpoint() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let newer = || {
        Saves::in_folder(folder.path())
            .migrate(2, "purse", |gold: u32, new| new.keep(u64::from(gold) * 100))
            .migrate(1, "floor", |cells: Vec<u8>, new| {
                new.insert(&new.key().replace("floor", "map"), cells)
            })
            .migrate(1, "hero", |hero: Hero, new| {
                new.insert("purse", hero.gold)?;
                new.keep(hero.name)
            })
    };
    newer().import(project_file("tests/stored/v1/tower.save"), "old")?;
    let loaded = newer().load("old")?;
    newer().save("old", &loaded, &SaveInfo::new(""))?;
    for mut history in [loaded, newer().load("old")?] {
        assert_eq!(history.keys(), ["hero", "map/1", "map/2", "purse"]);
        assert_eq!(
            (history.get::<String>("hero")?.as_str(), history.get("purse")?),
            ("Mei", &4000_u64)
        );
        history.back()?;
        history.back()?;
        assert_eq!((history.get("purse")?, history.contains("map/2")), (&1000_u64, false));
    }
    let older = Saves::in_folder(folder.path());
    assert_error(older.load("old"), &["old.save", "newer version"]);
    assert_error(older.save("old", &with_gold(1), &SaveInfo::new("")), &["not overwritten"]);
    Ok(())
}

#[test]
fn settings_keep_each_other() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let (saves, file) = (Saves::in_folder(folder.path()), folder.path().join("settings.toml"));
    assert_eq!(saves.setting::<u32>("best")?, None);
    std::fs::write(&file, "\u{feff}\r\nmode = 'drag'\r\n").unwrap();
    saves.set_setting("best", 12)?;
    assert_eq!(
        (saves.setting("best")?, saves.setting("mode")?),
        (Some(12), Some("drag".to_owned()))
    );
    assert_error(saves.setting::<u32>("mode"), &["settings.toml", "`mode`"]);
    Ok(())
}

#[test]
fn damaged_settings_are_set_aside_by_a_load_or_a_store() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::in_folder(folder.path());
    let file = |name: &str| folder.path().join(name);
    std::fs::write(file("settings.toml"), "best = ").unwrap();
    assert_eq!(saves.setting::<u32>("best")?, None);
    std::fs::write(file("settings.toml"), [0xff; 9]).unwrap();
    saves.set_setting("best", 13)?;
    assert_eq!(saves.setting("best")?, Some(13));
    assert_eq!(std::fs::read(file("settings.toml.1.old")).unwrap(), b"best = ");
    assert_eq!(std::fs::read(file("settings.toml.2.old")).unwrap(), [0xff; 9]);
    Ok(())
}

#[test]
fn one_wrong_preference_does_not_spoil_the_others() -> Result<()> {
    let mut game = game(8, 8);
    let cx = game.context();
    cx.set_fullscreen(true);
    cx.store_preferences()?;
    cx.set_fullscreen(false);
    cx.saves().set_setting("bindings", "Spacebar")?;
    cx.saves().set_setting("language", "tlh")?;
    cx.load_preferences()?;
    assert!(cx.is_fullscreen() && cx.bindings().triggers(Key::Enter, "confirm"));
    Ok(())
}

#[test]
fn the_first_write_clears_away_what_killed_ones_left_and_nothing_else() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let leftovers = [".slot 1.save.a1B2c3", ".settings.toml.XXXXXX"];
    let others = [".notes.backup", "slot 1.save.backup", ".slot 1.save.old"];
    for name in leftovers.iter().chain(&others) {
        std::fs::write(folder.path().join(name), "").unwrap();
    }
    Saves::in_folder(folder.path()).set_setting("best", 1)?;
    assert_eq!(leftovers.map(|name| folder.path().join(name).exists()), [false; 2]);
    assert_eq!(others.map(|name| folder.path().join(name).exists()), [true; 3]);
    Ok(())
}

#[test]
fn stored_bindings_win_and_new_actions_keep_their_defaults() -> Result<()> {
    let mut game = game(8, 8);
    let cx = game.context();
    cx.bindings_mut().unbind("cancel").unbind("up").bind("up", Key::W);
    cx.store_preferences()?;
    *cx.bindings_mut() = <_>::default();
    cx.bindings_mut().bind("dash", Key::X);
    cx.load_preferences()?;
    assert_eq!(cx.bindings().get("up"), [Key::W.into()]);
    assert!(cx.bindings().get("cancel").is_empty() && cx.bindings().triggers(Key::X, "dash"));
    Ok(())
}
