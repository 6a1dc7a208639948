//! Skeletons, from DragonBones' files.

use proscenium::anim::{Armature, Skeleton};
use proscenium::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

fn slide(bone: &str, from: f32, to: f32) -> Value {
    json!({ "name": bone, "translateFrame": [{ "duration": 10, "tweenEasing": 0, "x": from }, { "duration": 0, "x": to }] })
}

/// Ten frames are a second. Each picture is 10 px square.
fn document() -> String {
    let outer = json!({
        "name": "outer",
        "bone": [
            { "name": "arm", "parent": "body" },
            { "name": "body" },
            { "name": "goal", "transform": { "x": 12, "y": 100 } },
            { "name": "thigh", "transform": { "y": 100 } },
            { "name": "shin", "parent": "thigh", "length": 10, "transform": { "x": 10 } },
        ],
        "ik": [{ "name": "leg", "bone": "shin", "target": "goal", "chain": 1 }],
        "slot": [{ "name": "body", "parent": "body" }, { "name": "hand", "parent": "arm" }],
        "skin": [
            { "name": "winter", "slot": [{ "name": "body", "display": [{ "name": "blue" }] }] },
            { "slot": [
                { "name": "body", "display": [{ "name": "red" }] },
                { "name": "hand", "display": [{ "name": "green" }, { "name": "blue" }, { "type": "armature", "name": "inner" }] },
            ] },
        ],
        "animation": [
            { "name": "stand", "duration": 10, "playTimes": 0 },
            { "name": "walk", "duration": 10, "playTimes": 0, "bone": [slide("body", 0.0, 100.0), slide("arm", 1.0, 1.0)],
              "frame": [{ "duration": 5, "events": [{ "name": "left" }] }, { "sound": "right" }] },
            { "name": "punch", "duration": 10, "bone": [slide("arm", 41.0, 41.0)] },
            { "name": "duck", "duration": 10, "zOrder": { "frame": [{ "duration": 5 }, { "zOrder": [1, -1] }] } },
            { "name": "summon", "duration": 20, "slot": [{ "name": "hand", "displayFrame": [{ "duration": 5 }, { "value": 2 }] }] },
        ],
    });
    let inner = json!({
        "name": "inner", "bone": [{ "name": "root" }], "slot": [{ "name": "a", "parent": "root", "blendMode": "erase" }],
        "skin": [{ "slot": [{ "name": "a", "display": [{ "name": "blue" }] }] }],
        "animation": [{ "name": "fly", "duration": 10, "bone": [slide("root", 0.0, 100.0)] }],
    });
    json!({ "version": "5.5", "frameRate": 10, "armature": [outer, inner] }).to_string()
}

fn load(document: impl Into<Vec<u8>>) -> Result<Armature> {
    let parts = (0..)
        .zip(["red", "green", "blue"])
        .map(|(at, name)| json!({ "name": name, "x": at * 10, "width": 10, "height": 10 }));
    let atlas = json!({ "imagePath": "old name.png", "SubTexture": parts.collect::<Vec<_>>() });
    let picture = Pixels::from_fn((30, 10), |x, _| [RED, GREEN, BLUE][x as usize / 10])?;
    let assets = Assets::new()
        .embed("龙 1_ske.json", document.into())
        .embed("龙 1_tex.json", atlas.to_string());
    assets.embed("龙 1_tex.png", png(&picture)).load("龙 1_ske.json")
}

fn stage() -> (Harness, EntityId) {
    let mut game = game(200, 40);
    let mut skeleton = Skeleton::new(load(document()).unwrap());
    skeleton.fade = secs(0.2);
    let id = game.context().add(Entity::new(skeleton).at((20.0, 20.0)));
    (game, id)
}

/// Where the body is, and how far ahead of that the arm.
fn pose(game: &mut Harness, id: EntityId) -> Vec2 {
    let skeleton = game.context().kind::<Skeleton>(id).unwrap();
    let [body, arm] = ["body", "arm"].map(|bone| skeleton.bone(bone).unwrap().translation.x);
    vec2(body, arm - body)
}

#[test]
fn animations_loop_send_their_events_and_fade_into_each_other() -> Result<()> {
    let (mut game, id) = stage();
    let events = record::<FrameEvent>(&mut game);
    let walk = game.context().play(id, "Walk")?;
    game.run_for(secs(1.3))?;
    assert_near(pose(&mut game, id), (30.0, 1.0));
    assert_eq!(
        events.take().iter().map(|it| &*it.name).collect::<Vec<_>>(),
        ["left", "right", "left"]
    );
    game.context().play(id, "walk")?;
    assert!(walk.is_running());

    game.context().play(id, "stand")?;
    game.run_for(secs(0.1))?;
    assert_near(pose(&mut game, id), (20.0, 0.5));
    game.run_for(secs(0.5))?;
    assert_near(pose(&mut game, id), (0.0, 0.0));
    assert!(!walk.is_running() && events.take().is_empty());
    assert_error(game.context().play(id, "wlak"), &["did you mean `walk`"]);
    assert_error(game.context().play_on(id, 8, "walk"), &["0 to 7"]);
    Ok(())
}

#[test]
fn a_higher_track_replaces_only_what_it_keys_and_fades_out_when_it_ends() -> Result<()> {
    let (mut game, id) = stage();
    game.context().play(id, "walk")?;
    let punch = game.context().play_on(id, 1, "punch")?;
    for (time, expected) in
        [(0.1, (10.0, 21.0)), (0.4, (50.0, 41.0)), (0.6, (10.0, 21.0)), (0.2, (30.0, 1.0))]
    {
        game.run_for(secs(time))?;
        assert_near(pose(&mut game, id), expected);
    }
    assert!(!punch.is_running());
    game.context().stop(id);
    game.run_for(secs(0.3))?;
    assert_near(pose(&mut game, id), (30.0, 1.0));
    Ok(())
}

#[test]
fn a_skipped_script_leaves_the_pose_that_playing_would() -> Result<()> {
    let (mut game, id) = stage();
    let script = game.context().spawn(async move |cx| {
        cx.play(id, "duck")?.await?;
        cx.play(id, "punch")?.await
    });
    game.tick()?;
    game.context().finish(&script);
    game.tick()?;
    assert!(!script.is_running());
    assert_near(pose(&mut game, id), (0.0, 41.0));
    Ok(())
}

#[test]
fn slots_change_order_and_are_dressed_and_a_nested_skeleton_starts_when_it_appears() -> Result<()> {
    let (mut game, id) = stage();
    let mut after = |change: fn(&mut Skeleton) -> Result<()>| {
        change(game.context().kind_mut(id).unwrap()).unwrap();
        game.screenshot().unwrap()
    };
    assert_pixel(&after(|it| it.show("duck", secs(0.4))), (20, 20), GREEN);
    assert_pixel(&after(|it| it.wear("hand", "blue")), (20, 20), BLUE);
    assert_pixel(&after(|it| it.wear_sprite("hand", solid((4, 4), WHITE))), (21, 21), WHITE);
    assert_pixel(&after(|it| it.take_off("hand")), (21, 21), RED);
    assert_pixel(&after(|it| it.reset_slot("hand")), (21, 21), GREEN);
    assert_pixel(&after(|it| it.show("duck", secs(0.5))), (20, 20), RED);
    assert_pixel(&after(|it| it.show("summon", secs(1.1))), (80, 20), BLUE);
    assert_pixel(&after(|it| it.set_skin("winter")), (20, 20), BLUE);
    assert_eq!([80.0, 50.0].map(|x| game.context().scene().pick((x, 20.0))), [Some(id), None]);
    Ok(())
}

#[test]
fn a_leg_reaches_its_target_and_an_entity_rides_on_an_aimed_bone() -> Result<()> {
    let (mut game, id) = stage();
    let rider = game.context().add(square(2, WHITE));
    game.context().ride(rider, id, "arm")?;
    let skeleton = game.context().kind_mut::<Skeleton>(id)?;
    assert_near(skeleton.bone("shin")?.translation, (6.0, 92.0));
    for (goal, tip) in [((0.0, 115.0), (0.0, 115.0)), ((-90.0, 100.0), (-20.0, 100.0))] {
        skeleton.pin("goal", Some(goal.into()))?;
        assert_near(skeleton.bone("shin")?.transform_point2(vec2(10.0, 0.0)), tip);
    }
    skeleton.aim("arm", Some(vec2(51.0, 50.0)))?;
    game.context().play(id, "walk")?;
    game.run_for(secs(0.5))?;
    assert_near(
        game.context().scene().world_transform(rider)?.transform_point2(Vec2::X),
        (71.0, 21.0),
    );
    Ok(())
}

#[test]
fn what_is_not_supported_is_named_and_a_damaged_file_never_panics() -> Result<()> {
    assert_eq!(
        load(format!("\u{feff}{}", document()))?.warnings(),
        ["not supported: the blend mode `erase`"]
    );
    assert_error(load(document().replace("5.5", "4.5")), &["version 4.5"]);
    assert_error(
        load(document().replace(r#"{"name":"body"}"#, r#"{"name":"body","parent":"arm"}"#)),
        &["ring"],
    );
    assert_error(
        load(document().replace(r#""inner","type""#, r#""outer","type""#)),
        &["not in themselves"],
    );

    let knight = std::fs::read_to_string(project_file("assets/paperdoll/knight_ske.json")).unwrap();
    let knight = knight.replace(r#""type":"mesh""#, r#""type":"mesh","path":"red""#);
    let tentacle = reference("skeleton/tentacle_ske.json").map(|it| String::from_utf8(it).unwrap());
    let tentacle =
        tentacle.map(|it| it.replace(r#""skin","#, r#""red","#).replace(r#""flag""#, r#""blue""#));
    let mut random = fastrand::Rng::with_seed(20);
    let mut game = game(50, 50);
    for document in [document(), knight].into_iter().chain(tentacle) {
        let mut loaded = 0;
        for _ in 0..200 {
            let Ok(armature) = load(with_other_numbers(&document, &mut random)) else { continue };
            let id = game.context().add(Entity::new(Skeleton::new(armature.clone())));
            for (name, _) in armature.animations() {
                game.context().play(id, name)?;
                game.frame(secs(0.1))?;
                game.paint();
            }
            game.context().remove(id);
            loaded += 1;
        }
        assert!((30..200).contains(&loaded), "{loaded}");
    }
    Ok(())
}
