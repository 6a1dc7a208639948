use proscenium::assets::File;
use proscenium::prelude::*;
use proscenium::scene::{Blueprint, Ids, Registry, Saving};

use crate::support::*;

const FIXTURE: &str = "tests/stored/v1/scene.toml";

struct Opens(EntityId);

#[derive(serde::Serialize, serde::Deserialize)]
struct Lever {
    opens: String,
}

impl Blueprint for Lever {
    fn build(&self, _: &File) -> Result<Entity> {
        Ok(Entity::group())
    }

    fn link(&self, entity: &mut Entity, ids: &Ids) -> Result<()> {
        ids.get(&self.opens).map(|gate| entity.set_data(Opens(gate)))
    }

    fn describe(entity: &Entity, saving: &Saving) -> Result<Option<Self>> {
        entity.data().map(|Opens(gate)| Ok(Self { opens: saving.id_of(*gate)? })).transpose()
    }
}

fn registry() -> Registry {
    Registry::new().with::<Lever>("lever")
}

fn with_text(text: String) -> Assets {
    Assets::folder(project_file("")).embed(FIXTURE, text)
}

fn fixture() -> String {
    std::fs::read_to_string(project_file(FIXTURE)).unwrap()
}

#[test]
fn the_version_1_fixture_loads_links_and_saves_to_the_same_picture() -> Result<()> {
    let (mut text, mut rounds) =
        (format!("\u{feff}{}", fixture().replace('\n', "\r\n")), Vec::new());
    for _ in 0..2 {
        let (mut game, assets) = (game(64, 64), with_text(text));
        let scene = game.context().scene_mut();
        let top = registry().load(&assets, FIXTURE, scene)?;
        let Opens(gate) = scene.entity(scene.find("lever").unwrap())?.data().unwrap();
        assert_near(scene.world_position(*gate)?, (38.0, 14.0));
        text = registry().to_toml(&assets, FIXTURE, scene, top)?;
        rounds.push((text.clone(), game.screenshot()?));
    }
    assert!(all_pixels(&rounds[0].1).filter(|(_, pixel)| *pixel != BLACK).count() > 600);
    assert_eq!(rounds[0], rounds[1]);
    Ok(())
}

#[test]
fn a_mistake_names_its_line_and_changes_nothing() {
    for (old, new, parts) in [
        (r#"kind = "text""#, r#"kind = "txet""#, ["line 39", "`txet` is not a kind"]),
        (r#"opens = "north gate""#, r#"opens = "gate""#, ["line 10", "no entity is called `gate`"]),
        ("sorting = \"y\"", "parent = \"lever\"", ["line 10", "under itself"]),
        (r#"name = "lever""#, r#"name = "yard""#, ["line 10", "several entities"]),
        ("ghost.png", "ghots.png", ["line 31", "ghots.png"]),
        ("flip_x", "flipx", ["line 31", "flipx"]),
        ("opacity", "opactiy", ["line 23", "opactiy"]),
        ("version = 1", "version = 3", ["scene.toml", "version 3"]),
    ] {
        let mut scene = Scene::new();
        scene.add(Entity::group());
        assert_error(
            registry().load(&with_text(fixture().replace(old, new)), FIXTURE, &mut scene),
            &parts,
        );
        assert_eq!(scene.len(), 1);
    }
}

#[test]
fn what_cannot_be_saved_is_named_and_not_dropped() -> Result<()> {
    let drawn = Entity::group().drawn_with(Rect::ZERO, |_, _| {});
    for (entity, cause) in [(drawn, "no blueprint"), (square(2, RED), "not loaded from a file")] {
        let mut scene = Scene::new();
        let top = scene.add(Entity::group());
        scene.add_child(top, entity.named("odd"))?;
        assert_error(registry().to_toml(&Assets::new(), "a.toml", &scene, top), &["`odd`", cause]);
    }
    Ok(())
}

#[test]
fn the_version_2_fixture_keeps_its_elevation_and_its_exact_colour() -> Result<()> {
    let mut scene = Scene::new();
    registry().load(&Assets::folder(project_file("tests/stored/0.2")), "scene.toml", &mut scene)?;
    let bird = scene.entity(scene.find("bird").unwrap())?;
    assert_eq!(bird.elevation, 12.0);
    assert_eq!(bird.tint, Color { r: 0.25, g: 0.5, b: 0.3, a: 1.0 });
    Ok(())
}
