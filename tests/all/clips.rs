use proscenium::prelude::*;
use serde_json::json;

use crate::support::*;

fn strip() -> SpriteSheet {
    SpriteSheet::grid(&solid((8, 1), WHITE), (1, 1)).unwrap()
}

/// The sheet's frame at each tenth of a second, from the start.
fn frames_shown(sheet: SpriteSheet, clip: &str, ticks: usize) -> Vec<usize> {
    let frames = sheet.clip(clip).unwrap().frames().to_vec();
    let mut game = Harness::new(app(8, 8).tick_rate(10)).unwrap();
    let id = game.context().add(Entity::new(AnimatedSprite::new(sheet)));
    game.context().play(id, clip).unwrap();
    let shown = |_| {
        let frame = game.context().kind::<AnimatedSprite>(id).unwrap().frame();
        game.tick().unwrap();
        frames[frame]
    };
    (0..ticks).map(shown).collect()
}

fn load(sheet: serde_json::Value) -> Result<SpriteSheet> {
    // Red, green and blue across the top, over white.
    let picture =
        Pixels::from_fn(
            (3, 2),
            |x, y| if y == 0 { [RED, GREEN, BLUE][x as usize] } else { WHITE },
        )?;
    let other = json!({ "frames": { "far": frame(0) }, "meta": { "image": "s.png", "related_multi_packs": ["s.json"] } });
    let assets =
        Assets::new().embed("art/s.png", png(&picture)).embed("art/other.json", other.to_string());
    assets.embed("art/s.json", sheet.to_string()).load("art/s.json")
}

fn frame(x: u32) -> serde_json::Value {
    json!({ "frame": { "x": x, "y": 0, "w": 1, "h": 1 }, "duration": 100 })
}

fn tagged(tag: serde_json::Value) -> Result<SpriteSheet> {
    load(
        json!({ "frames": [frame(0), frame(1), frame(2)], "meta": { "image": "s.png", "frameTags": [tag] } }),
    )
}

#[test]
fn clips_loop_ping_pong_and_keep_each_frames_time() -> Result<()> {
    let shown = |clip, ticks| frames_shown(strip().with_clip("a", clip).unwrap(), "a", ticks);
    assert_eq!(shown(Clip::new(2..5, secs(0.1)), 5), [2, 3, 4, 2, 3]);
    assert_eq!(shown(Clip::new(0..3, secs(0.1)).times(1), 5), [0, 1, 2, 2, 2]);
    assert_eq!(shown(Clip::new(0..3, secs(0.1)).ping_pong(), 7), [0, 1, 2, 1, 0, 1, 2]);
    assert_eq!(shown(Clip::timed([(5, secs(0.3)), (1, secs(0.1))]), 5), [5, 5, 5, 1, 5]);
    assert_error(strip().with_clip("a", Clip::new(7..9, secs(0.1))), &["`a`", "no frame 8"]);
    assert_error(strip().with_clip("a", Clip::new(0..2, Duration::ZERO)), &["`a`", "millisecond"]);
    Ok(())
}

#[test]
fn a_long_tick_skips_no_frame_event_and_a_clip_can_be_awaited() -> Result<()> {
    let sheet = strip().with_clip(
        "walk",
        Clip::new(0..4, secs(0.1)).times(2).event(0, "left").event(2, "right"),
    )?;
    let mut game = Harness::new(app(8, 8).tick_rate(1))?;
    let (events, id) = (
        record::<FrameEvent>(&mut game),
        game.context().add(Entity::new(AnimatedSprite::new(sheet))),
    );
    let script = game.context().spawn(async move |cx| {
        cx.play(id, "walk")?.await?;
        Ok(cx.with(|cx| cx.time()))
    });
    game.tick()?;
    assert_eq!(
        events.take().iter().map(|event| &*event.name).collect::<Vec<_>>(),
        ["left", "right", "left", "right"]
    );
    assert_eq!(script.result(), Some(&secs(0.8)));
    assert_error(game.context().play(id, "fly"), &["`fly`", "walk"]);
    Ok(())
}

#[test]
fn turning_keeps_the_clock_and_a_missing_direction_is_mirrored() -> Result<()> {
    let picture = Image::new(Pixels::from_fn((8, 1), |x, _| {
        [RED, RED, WHITE, WHITE, RED, RED, GREEN, BLUE][x as usize]
    })?)?;
    let sheet = SpriteSheet::grid(&picture, (2, 1))?
        .with_clip("walk_2", Clip::new([0, 1], secs(0.5)))?
        .with_clip("walk_Right", Clip::new([2, 3], secs(0.5)))?;
    let mut game = game(2, 1);
    let id = game.context().add(Entity::new(AnimatedSprite::new(sheet)));
    game.context().play(id, "walk")?;
    game.run_for(secs(0.6))?;
    for (direction, left) in [
        (Direction::South, WHITE),
        (Direction::East, GREEN),
        (Direction::West, BLUE),
        (Direction::NorthWest, BLUE),
    ] {
        game.context().kind_mut::<AnimatedSprite>(id)?.face(direction);
        game.context().play(id, "walk")?;
        assert_pixel(&game.screenshot()?, (0, 0), left);
    }
    Ok(())
}

#[test]
fn directions_convert_both_ways() {
    for direction in Direction::ALL {
        assert_eq!(Direction::from_numpad(direction.numpad()), Some(direction));
        assert_eq!(Direction::from_vector(direction.vector()), Some(direction));
        assert_eq!(direction.name().to_uppercase().parse::<Direction>().unwrap(), direction);
        assert_eq!(direction.mirrored().offset(), direction.offset() * ivec2(-1, 1));
    }
    assert_eq!("down-left".parse::<Direction>().unwrap().numpad(), 1);
    assert_eq!((Direction::from_numpad(5), Direction::from_vector(Vec2::ZERO)), (None, None));
}

#[test]
fn aseprite_tags_keep_their_direction_and_repeat_count() -> Result<()> {
    let shown = |direction: &str, repeat: &str| {
        let sheet = tagged(
            json!({ "name": "a", "from": 0, "to": 2, "direction": direction, "repeat": repeat }),
        );
        frames_shown(sheet.unwrap(), "a", 8)
    };
    assert_eq!(shown("forward", "2"), [0, 1, 2, 0, 1, 2, 2, 2]);
    assert_eq!(shown("reverse", "0"), [2, 1, 0, 2, 1, 0, 2, 1]);
    assert_eq!(shown("pingpong", "2"), [0, 1, 2, 1, 0, 0, 0, 0]);
    assert_eq!(shown("pingpong_reverse", "3"), [2, 1, 0, 1, 2, 1, 0, 0]);
    let too_long = tagged(json!({ "name": "a", "from": 1, "to": 9 }))?;
    assert_eq!(too_long.clip("a").unwrap().frames(), [1, 2]);
    assert_eq!(too_long.warnings(), ["tag `a`: the sheet has only 2 of its frames 1 to 9"]);
    Ok(())
}

#[test]
fn a_trimmed_and_rotated_frame_is_drawn_upright_about_its_pivot() -> Result<()> {
    let turned = json!({
        "frame": { "x": 0, "y": 0, "w": 2, "h": 3 }, "rotated": true, "pivot": { "x": 0.5, "y": 0.5 },
        "spriteSourceSize": { "x": 1, "y": 2, "w": 2, "h": 3 }, "sourceSize": { "w": 6, "h": 6 },
    });
    let sprite =
        load(json!({ "frames": { "turned": turned }, "meta": { "image": r"C:\art\s.png" } }))?
            .frame_named("turned")?;
    assert_eq!(sprite.bounds(), Rect::new(-3.0, -3.0, 6.0, 6.0));
    for (flip_x, colours, whites) in [(false, 1, 2), (true, 4, 3)] {
        let mut game = game(6, 6);
        game.context().add(Entity::sprite(sprite.clone().flipped(flip_x, false)).at((3.0, 3.0)));
        let picture = game.screenshot()?;
        for (at, expected) in
            [((colours, 2), BLUE), ((colours, 4), RED), ((whites, 3), WHITE), ((colours, 1), BLACK)]
        {
            assert_pixel(&picture, at, expected);
        }
    }
    Ok(())
}

#[test]
fn multipacks_animations_and_slice_pivots_are_read() -> Result<()> {
    let meta = json!({ "image": "s.png", "related_multi_packs": ["other.json"] });
    let sheet = load(
        json!({ "frames": { "near": frame(1) }, "animations": { "trip": ["far", "near"] }, "meta": meta }),
    )?;
    assert_eq!(sheet.clip("trip").unwrap().frames(), [1, 0]);

    let pack = |x| json!({ "image": "s.png", "frames": [frame(x)] });
    assert_eq!(load(json!({ "textures": [pack(0), pack(2)] }))?.frames().len(), 2);

    let key = json!({ "frame": 1, "bounds": { "x": 2, "y": 3, "w": 1, "h": 1 }, "pivot": { "x": 1, "y": 1 } });
    let sheet = load(
        json!({ "frames": [frame(0), frame(1)], "meta": { "image": "s.png", "slices": [{ "keys": [key] }] } }),
    )?;
    assert_eq!(
        [sheet.frame(0)?.bounds().min, sheet.frame(1)?.bounds().min],
        [Vec2::ZERO, vec2(-3.0, -4.0)]
    );
    Ok(())
}

#[test]
fn a_hash_keeps_the_files_order() -> Result<()> {
    let text = format!(
        r#"{{ "frames": {{ "z": {}, "a": {} }}, "meta": {{ "image": "s.png" }} }}"#,
        frame(1),
        frame(0)
    );
    let assets = Assets::new()
        .embed("s.png", png(&Pixels::from_fn((2, 1), |_, _| RED)?))
        .embed("s.json", text);
    let sheet: SpriteSheet = assets.load("s.json")?;
    assert_eq!(sheet.frame(0)?, sheet.frame_named("z")?);
    assert_ne!(sheet.frame(0)?, sheet.frame_named("a")?);
    Ok(())
}

#[test]
fn a_bad_sheet_names_its_file_and_its_fault() {
    assert_error(
        load(json!({ "frames": [frame(3)], "meta": { "image": "s.png" } })),
        &["s.json", "frame 0", "outside"],
    );
    let lonely = json!({ "frames": [frame(0)], "meta": { "image": "gone.png" } }).to_string();
    assert_error(
        Assets::new().embed("s.json", lonely).load::<SpriteSheet>("s.json"),
        &["s.json", "gone.png"],
    );
    assert_error(load(json!({ "layers": [] })), &["s.json", "no `frames`"]);
}
