//! The second tower, which the editor's tests make: 32 px art, and its own hero, font and skin.

use proscenium::prelude::*;

use super::authoring::starter;
use super::playing::{follow, hero, start};
use crate::authoring::check;
use crate::common::assets_path;
use crate::console::verify;
use crate::rules::Route;
use crate::screens::Ending;
use crate::{app, slots};

#[test]
fn it_has_no_problems_and_is_won_by_keys_in_chinese() -> Result<()> {
    let folder = assets_path("peach");
    assert_eq!(check(&folder, false), Ok(3));
    let mut game = start(app(folder.clone(), None))?;
    assert_eq!(game.context().strings().language(), Some("zh"));
    let scene = game.context().scene();
    assert!(scene.iter().all(|(_, it)| it.kind::<Doll>().is_none()), "the hero is Dawn's");

    follow(&mut game, Route::read(&folder.join("routes/best.route"))?)?;
    game.run_for(secs(3))?;
    assert!(game.screen::<Ending>().is_some() && hero(&mut game).end.is_some_and(|(won, _)| won));

    let exported = tempfile::tempdir().unwrap();
    let file = exported.path().join("won.SAVE");
    game.context().saves().export(&format!("peach-{}", slots::CONTINUE), &file)?;
    assert_eq!(verify(&folder, Some(&file))?, verify(&folder, None)?);
    Ok(())
}

#[test]
fn a_towers_own_sound_replaces_the_games_and_a_missing_file_is_named() -> Result<()> {
    let draft = starter()?;
    draft.edit("tower.toml", |text| text + "\n[sounds]\nstep = \"我的.ogg\"\n");
    assert!(check(draft.0.path(), false).unwrap_err()[0].contains("我的.ogg"));
    std::fs::copy(assets_path("tower/sounds/roar.ogg"), draft.0.path().join("我的.ogg")).unwrap();
    assert_eq!(check(draft.0.path(), false), Ok(2));

    let heard = |folder: &std::path::Path| {
        let mut game = start(app(folder.into(), None))?;
        game.listen(secs(3))?;
        game.press(Key::Left)?;
        game.listen(secs(0.3))
    };
    let usual = starter()?;
    assert!(heard(usual.0.path())? == heard(usual.0.path())?);
    assert!(!cfg!(feature = "audio") || heard(draft.0.path())? != heard(usual.0.path())?);
    Ok(())
}
