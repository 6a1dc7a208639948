use proscenium::prelude::*;
use serde_json::json;

use crate::support::*;

const RIG: &str = "version = 1\norigin = [4, 4]\nslots = ['mount', 'body', 'weapon']
[actions.p]\nframes = 9\nframe_time = 0.1\nlooping = true
[actions.idle]\nframes = 1\nframe_time = 1";

/// A part whose frames are 8x8, and one colour over the left five columns.
fn with_part(assets: Assets, name: &str, rgba: [u8; 4], toml: &str) -> Assets {
    let frame =
        json!({ "frame": { "x": 0, "y": 0, "w": 5, "h": 8 }, "sourceSize": { "w": 8, "h": 8 } });
    let tag = |name: String, to| json!({ "name": name, "from": 0, "to": to });
    let tags = |way| {
        [tag(format!("p_{way}"), 8), tag(format!("idle_{way}"), 0), tag(format!("head_p_{way}"), 8)]
    };
    let tags = [2, 3, 6, 9, 8].map(tags).concat();
    let sheet = json!({ "frames": vec![frame; 9], "meta": { "image": format!("{name}.png"), "frameTags": tags } });
    assets
        .embed(format!("{name}.png"), png(&Pixels::from_fn((5, 8), |_, _| rgba).unwrap()))
        .embed(format!("{name}.json"), sheet.to_string())
        .embed(format!("{name}.toml"), format!("version = 1\nsheet = '{name}.json'\n{toml}"))
}

/// A green body on layer 2, and a red weapon described by `weapon`.
fn wardrobe(weapon: &str) -> Assets {
    let assets = with_part(
        Assets::new().embed("rig.toml", RIG),
        "body",
        GREEN,
        "slot = 'body'\n[[pieces]]\nid = 'b'\nlayer = 2",
    );
    with_part(assets, "sword", RED, &format!("slot = 'weapon'\n{weapon}"))
}

fn dress(assets: &Assets, parts: &[&str]) -> Result<Doll> {
    let mut doll = Doll::new(assets.load("rig.toml")?);
    for part in parts {
        doll.wear(assets.load(format!("{part}.toml"))?)?;
    }
    Ok(doll)
}

fn on_stage(doll: Doll) -> (Harness, EntityId) {
    let mut game = Harness::new(app(16, 16).tick_rate(10)).unwrap();
    let id = game.context().add(Entity::new(doll).at((4.0, 4.0)));
    game.context().play(id, "p").unwrap();
    (game, id)
}

fn order(doll: &Doll) -> String {
    doll.order().map(|piece| piece.id).collect()
}

/// Its action `p` is quick, and changes the order of its parts and their bounds.
pub fn fencer() -> Result<Doll> {
    let offsets: Vec<_> = (0..9).map(|frame| [frame % 3, frame / 2]).collect();
    let assets = wardrobe(&format!("{COMPACT}\noffsets = {{ p = {offsets:?} }}"));
    dress(&assets.embed("rig.toml", RIG.replace("0.1", "0.017")), &["body", "sword"])
}

const COMPACT: &str = "order = 'p_2 tw c111333111'\n[[pieces]]\nid = 'w'\nlayer = 6";

#[test]
fn the_right_part_is_on_top_frame_by_frame_in_either_notation() -> Result<()> {
    let readable =
        "[[pieces]]\nid = 'w'\nlayer = 6\nlayers = { p_south = [1, 1, 1, 3, 3, 3, 1, 1, 1] }";
    for weapon in [COMPACT, readable] {
        let (mut game, _) = on_stage(dress(&wardrobe(weapon), &["sword", "body"])?);
        for expected in [GREEN, GREEN, GREEN, RED, RED, RED, GREEN, GREEN, GREEN, GREEN] {
            assert_pixel(&game.screenshot()?, (2, 2), expected);
            game.tick()?;
        }
    }
    Ok(())
}

#[test]
fn the_most_specific_rule_wins_and_mirrored_directions_can_override() -> Result<()> {
    let rules = "order = 'p_9 tw c987654321'\n[[pieces]]\nid = 'w'\nlayer = 10
        [pieces.layers]\neast = 11\nnorth = 12\nnorthwest = 13\np = 14\np_east = 15\np_west = 16\np_northeast = 17";
    let mut doll = dress(&wardrobe(rules), &["sword"])?;
    let cases = [
        ("idle", 2, 10),
        ("idle", 6, 11),
        ("idle", 4, 11),
        ("idle", 7, 13),
        ("p", 8, 14),
        ("p", 6, 15),
        ("p", 4, 16),
        ("p", 9, 9),
        ("p", 7, 9),
    ];
    for (action, digit, layer) in cases {
        doll.set_action(action)?;
        doll.face(Direction::from_numpad(digit).unwrap());
        assert_eq!(doll.order().next().unwrap().layer, layer, "{action}_{digit}");
    }
    Ok(())
}

#[test]
fn parts_on_one_layer_keep_the_order_of_their_slots() -> Result<()> {
    let assets = wardrobe("[[pieces]]\nid = 'w'\nlayer = 2");
    assert_eq!(order(&dress(&assets, &["sword", "body"])?), "bw");
    assert_eq!(order(&dress(&assets, &["body", "sword"])?), "bw");
    Ok(())
}

#[test]
fn a_mount_has_pieces_on_both_sides_of_its_rider_and_carries_what_is_attached() -> Result<()> {
    let mount = "slot = 'mount'\n[[pieces]]\nid = 'm'\nlayer = 1\n[[pieces]]\nid = 'h'\nprefix = 'head_'\nlayer = 3
        [points.saddle]\np_east = [2, 8]";
    let weapon = "[[pieces]]\nid = 'w'\nlayer = 6\nattach = 'saddle'\noffsets = { p = [1, 0] }";
    let doll =
        dress(&with_part(wardrobe(weapon), "horse", BLUE, mount), &["body", "sword", "horse"])?;
    let (mut game, id) = on_stage(doll);
    assert_eq!(order(game.context().kind(id)?), "mbhw");
    // The weapon hangs below the rest: from x = 3 facing east, and mirrored about x = 4 facing west.
    for (direction, columns, body) in [(Direction::East, 3..8, 0), (Direction::West, 0..5, 7)] {
        game.context().kind_mut::<Doll>(id)?.face(direction);
        let picture = game.screenshot()?;
        (0..16).for_each(|x| {
            assert_pixel(&picture, (x, 12), if columns.contains(&x) { RED } else { BLACK })
        });
        assert_pixel(&picture, (body, 2), BLUE);
    }
    assert_eq!(game.context().kind::<Doll>(id)?.point("saddle"), Some(vec2(-2.0, 8.0)));
    Ok(())
}

#[test]
fn a_part_swapped_mid_action_joins_on_the_same_frame() -> Result<()> {
    let assets = with_part(wardrobe(COMPACT), "axe", BLUE, &format!("slot = 'weapon'\n{COMPACT}"));
    let (mut game, id) = on_stage(dress(&assets, &["body", "sword"])?);
    game.ticks(5)?;
    let old = game.context().kind_mut::<Doll>(id)?.wear(assets.load("axe.toml")?)?;
    assert_eq!(old, Some(assets.load("sword.toml")?));
    assert_pixel(&game.screenshot()?, (2, 2), BLUE);
    game.tick()?;
    assert_eq!(game.context().kind::<Doll>(id)?.frame(), 6);
    assert_pixel(&game.screenshot()?, (2, 2), GREEN);
    Ok(())
}

#[test]
fn two_dolls_never_interleave() -> Result<()> {
    let assets = wardrobe("[[pieces]]\nid = 'w'\nlayer = 9");
    let mut game = game(16, 16);
    let field = game.context().add(Entity::group().sorting(Sorting::Y));
    game.context().add_child(field, Entity::new(dress(&assets, &["body"])?).at((4.0, 5.0)))?;
    game.context()
        .add_child(field, Entity::new(dress(&assets, &["body", "sword"])?).at((4.0, 4.0)))?;
    let picture = game.screenshot()?;
    assert_pixel(&picture, (2, 0), RED);
    assert_pixel(&picture, (2, 4), GREEN);
    Ok(())
}

#[test]
fn reordering_allocates_nothing_and_breaks_no_batch() -> Result<()> {
    let (doll, mut game) =
        (dress(&wardrobe(COMPACT), &["body", "sword"])?, Harness::new(app(64, 64).tick_rate(10))?);
    let field = game.context().add(Entity::group().sorting(Sorting::Y));
    let mut ids = Vec::new();
    for n in 0..50 {
        ids.push(game.context().add_child(field, Entity::new(doll.clone()).at((n as f32, 30.0)))?);
        game.context().play(ids[n], "p")?;
    }
    let mut run = || {
        for direction in Direction::ALL.into_iter().chain([Direction::South; 9]) {
            game.context().kind_mut::<Doll>(ids[0]).unwrap().face(direction);
            game.tick().unwrap();
            let stats = game.paint();
            assert_eq!((stats.quads, stats.draw_calls), (100, 1));
        }
    };
    run();
    assert_eq!(allocations(run), 0);
    Ok(())
}

#[test]
fn mistakes_name_the_file_the_part_and_the_action() {
    let wear = |order: &str, rest: &str| {
        dress(
            &wardrobe(&format!("order = '{order}'\n[[pieces]]\nid = 'w'\nlayer = 1\n{rest}")),
            &["sword"],
        )
    };
    assert_error(
        wear("p_2 tw c1113", ""),
        &["sword.toml", "part `w`", "action `p`", "4 layers", "9 frames"],
    );
    assert_error(
        wear("", "layers = { p_8 = [1, 2] }"),
        &["sword.toml", "part `w`", "action `p` facing north", "2 layers"],
    );
    assert_error(wear("p_2 tb c111333111", ""), &["sword.toml", "`tb`"]);
    assert_error(wear("q_2 tw c1", ""), &["sword.toml", "part `w`", "`q_2`"]);
    assert_error(wear("p_2 tw c11x", ""), &["sword.toml", "`c11x`"]);
    assert_error(wear("p_2 tw", ""), &["sword.toml", "no layers follow"]);
    assert_error(wear("", "layres = {}"), &["sword.toml", "unknown field `layres`"]);
    let with_rig = |rig: String| dress(&wardrobe(COMPACT).embed("rig.toml", rig), &["sword"]);
    assert_error(
        with_rig(RIG.replace("frames = 9", "frames = 8")),
        &["sword.toml", "part `w`", "action `p`", "9 frames"],
    );
    assert_error(
        with_rig(RIG.replace("version = 1", "version = 2\nnovelty = 1")),
        &["rig.toml", "version 2"],
    );
}
