use std::path::Path;

use proscenium::game::Reloaded;
use proscenium::prelude::*;
use proscenium::ui::NineSlice;

use crate::support::*;

fn live(folder: &Path) -> Harness {
    Harness::new(app(800, 600).assets(Assets::folder(folder)).live_tools()).unwrap()
}

fn copy_of(example: &str) -> (tempfile::TempDir, Harness) {
    let folder = tempfile::tempdir().unwrap();
    for file in project_file("assets").join(example).read_dir().unwrap().flatten() {
        _ = std::fs::copy(file.path(), folder.path().join(file.file_name()));
    }
    let game = live(folder.path());
    (folder, game)
}

/// Saves a file as an editor would, and waits for the game to notice.
pub fn save(game: &mut Harness, path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let before = path.metadata().and_then(|it| it.modified()).unwrap_or(std::time::UNIX_EPOCH);
    std::fs::write(path, bytes).unwrap();
    std::fs::File::options()
        .append(true)
        .open(path)
        .unwrap()
        .set_modified(before + secs(1))
        .unwrap();
    game.run_for(secs(0.6))
}

fn replace(game: &mut Harness, path: &Path, old: &str, new: &str) -> Result<()> {
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.contains(old));
    save(game, path, text.replacen(old, new, 1))
}

fn ui_text(game: &mut Harness) -> String {
    let cx = &*game.context();
    cx.ui_scene()
        .iter()
        .filter_map(|(id, _)| cx.widget::<Label>(id).ok())
        .map(Label::visible_text)
        .collect()
}

fn click_on(game: &mut Harness, name: &str) -> Result<()> {
    let scene = game.context().ui_scene();
    let middle = scene.world_bounds(scene.find(name).unwrap())?.center();
    game.click(middle)
}

#[test]
fn images_and_skins_reload_and_a_half_saved_one_is_kept_and_reported() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, file) = (live(folder.path()), folder.path().join("a.png"));
    let picture = |side, rgba| png(&Pixels::from_fn((side, side), |_, _| rgba).unwrap());
    save(&mut game, &file, picture(8, RED))?;
    let image: Image = game.context().load("a.png")?;
    game.context().add(Entity::sprite(&image));
    game.context().open(
        Window::new(Element::spacer().width(40.0).height(40.0)).skin(NineSlice::new(&image, 2.0)?),
    )?;
    let heard = record::<Reloaded>(&mut game);
    assert_pixel(&game.screenshot()?, (4, 4), RED);

    save(&mut game, &file, &picture(8, BLUE)[..40])?;
    assert!(ui_text(&mut game).contains("a.png") && heard.take().is_empty());
    assert!(game.context().load::<Image>("a.png")? == image);
    assert_pixel(&game.screenshot()?, (4, 4), RED);

    save(&mut game, &file, picture(8, BLUE))?;
    [(4, 4), (400, 300)]
        .into_iter()
        .for_each(|at| assert_pixel(&game.screenshot().unwrap(), at, BLUE));
    assert!(ui_text(&mut game).is_empty() && heard.take().len() == 1);

    save(&mut game, &file, picture(20, GREEN))?;
    assert_pixel(&game.screenshot()?, (15, 15), GREEN);
    Ok(())
}

#[test]
fn a_sheet_reloads_with_what_the_game_added_to_it() -> Result<()> {
    let (folder, mut game) = copy_of("platformer");
    let sheet = game
        .context()
        .load::<SpriteSheet>("sprites.json")?
        .with_clip("own", Clip::new([0], secs(1)))?;
    let id = game.context().add(Entity::new(AnimatedSprite::new(sheet)));
    game.context().play(id, "own")?;
    replace(&mut game, &folder.path().join("sprites.json"), r#""hurt""#, r#""ouch""#)?;
    assert_eq!(game.context().kind::<AnimatedSprite>(id)?.action(), Some("own"));
    game.context().play(id, "ouch").map(drop)
}

#[test]
fn a_doll_takes_its_new_order_and_outlives_a_broken_file() -> Result<()> {
    let (folder, mut game) = copy_of("paperdoll");
    let mut doll = Doll::new(game.context().load("hero.toml")?);
    ["body.toml", "sword.toml"]
        .into_iter()
        .try_for_each(|it| doll.wear(game.context().load(it)?).map(drop))?;
    let (id, file) = (game.context().add(Entity::new(doll)), folder.path().join("body.toml"));
    let text = std::fs::read_to_string(&file).unwrap();
    let last = |game: &mut Harness| {
        game.context().kind::<Doll>(id).unwrap().order().next_back().unwrap().layer
    };
    let before = last(&mut game);
    save(&mut game, &file, &text[..text.find("sheet").unwrap() + 9])?;
    assert!(last(&mut game) == before && ui_text(&mut game).contains("body.toml"));
    save(&mut game, &file, text.replace("layer = ", "layer = 90"))?;
    assert!(last(&mut game) > 900);
    Ok(())
}

#[test]
fn a_map_reloads_around_its_actors() -> Result<()> {
    let (folder, mut game) = copy_of("village");
    let map = game.context().load("village.toml")?;
    let shown = game.context().add_map(&map)?;
    let hero = game.context().add_child(shown.actors, Entity::group())?;
    let (count, file) = (game.context().scene().len(), folder.path().join("village.toml"));
    let corner = |game: &mut Harness| {
        game.context()
            .kind::<TileLayer>(shown.layers[0])
            .unwrap()
            .get((0, 0))
            .unwrap()
            .art
            .id()
            .to_owned()
    };
    replace(&mut game, &file, r#"e = "grass:4""#, r#"e = "grass:1""#)?;
    assert_eq!((corner(&mut game), game.context().scene().len()), ("grass:1".into(), count));
    assert_eq!(game.context().scene().parent(hero), Some(shown.actors));
    replace(&mut game, &file, r#"e = "grass:1""#, r#"e = "grss:2""#)?;
    assert!(corner(&mut game) == "grass:1" && ui_text(&mut game).contains("grss"));
    Ok(())
}

#[test]
fn the_overlay_counts_and_the_inspector_picks_and_edits() -> Result<()> {
    let mut game = live(Path::new(""));
    let cart = game.context().add(Entity::group().named("cart").at((100.0, 300.0)));
    let wheel = game.context().add_child(cart, square(40, RED).named("wheel"))?;
    let taps = record::<PointerEvent>(&mut game);
    [Key::F3, Key::F4].into_iter().try_for_each(|key| game.press(key))?;
    game.paint();
    game.run_for(secs(0.5))?;
    assert!(ui_text(&mut game).contains("2 entities"));

    click_on(&mut game, "pick")?;
    game.click((120.0, 320.0))?;
    game.ticks(2)?;
    assert!(taps.take().iter().all(|event| event.phase != PointerPhase::Tap));
    click_on(&mut game, "x")?;
    game.type_text("25")?;
    game.tick()?;
    assert_eq!(game.context().entity(wheel)?.position.x, 25.0);
    click_on(&mut game, "visible")?;
    assert!(!game.context().entity(wheel)?.visible);
    Ok(())
}
