//! The vectors come from running mota-js 2.10.3 (BSD-3-Clause), whose rules ours follow.

use serde_json::{Value, json};

use crate::rules::battle::{Battle, Enemy, Fighter};
use crate::rules::skills::Skills;

#[test]
fn all_1500_vectors_match() {
    let lines: Vec<_> = include_str!("battle-vectors.jsonl").lines().collect();
    assert_eq!(lines.len(), 1500);
    for line in lines {
        let (case, answer) =
            (serde_json::from_str::<Value>(line).unwrap(), crate::console::battle(line).unwrap());
        for (key, expected) in case["expected"].as_object().unwrap() {
            assert_eq!(answer.get(key), Some(expected), "`{key}` of {}", case["id"]);
        }
    }
}

fn random_skills(dice: &mut fastrand::Rng, kinds: &[&str]) -> Vec<Value> {
    let mut skills = vec![
        json!({ "kind": "burst", "round": dice.u8(..9), "amount": dice.u8(..) }),
        json!({ "kind": "harden", "def": dice.u8(..5) }),
        json!({ "kind": "counter", "percent": dice.u8(1..) }),
        json!({ "kind": "vampire", "percent": dice.u8(1..50), "heals": true }),
    ];
    skills.extend(
        ["first_strike", "double_hit", "mimic", "sturdy", "magic_attack"]
            .map(|kind| json!({ "kind": kind })),
    );
    skills.retain(|skill| {
        (kinds.is_empty() || kinds.iter().any(|kind| skill["kind"] == *kind)) && dice.u8(..3) == 0
    });
    skills
}

fn random_fight<'a>(dice: &mut fastrand::Rng, skills: &'a [Skills]) -> Battle<'a> {
    let mut enemies = skills.iter().map(|skills| Enemy {
        stats: [dice.i64(1..400), dice.i64(0..90), dice.i64(0..30)],
        aura: [0; 3],
        skills,
    });
    let (target, supporters) = (enemies.next().unwrap(), enemies.collect());
    let hero = Fighter {
        hp: 500,
        atk: dice.i64(1..90),
        def: dice.i64(0..60),
        shield: dice.i64(0..40),
        ..Fighter::default()
    };
    Battle { hero, target, supporters, negative_damage: dice.bool() }
}

#[test]
fn skills_that_depend_on_the_round_match_a_fight_played_out() {
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let listed = random_skills(&mut dice, &["burst", "harden", "first_strike", "double_hit"]);
        let of = |kind: &str, key: &str| {
            listed.iter().find(|it| it["kind"] == kind).map(|it| it[key].as_i64().unwrap_or(0))
        };
        let skills = [serde_json::from_value(listed.clone().into()).unwrap()];
        let battle = Battle { negative_damage: true, ..random_fight(&mut dice, &skills) };
        let (Fighter { atk: might, def: armour, shield, .. }, [mut hp, atk, mut def]) =
            (battle.hero, battle.target.stats);
        let blow = (atk - armour).max(0) * if of("double_hit", "").is_some() { 2 } else { 1 };
        let (mut damage, mut round) = (of("first_strike", "").map_or(0, |_| blow) - shield, 0);
        let played = loop {
            damage +=
                of("burst", "amount").filter(|_| of("burst", "round") == Some(round)).unwrap_or(0);
            round += 1;
            hp -= might - def;
            if might <= def || hp <= 0 {
                break (might > def).then_some((damage, round));
            }
            damage += blow;
            def += of("harden", "def").unwrap_or(0);
        };
        assert_eq!(battle.cost().map(|cost| (cost.damage, cost.turns)), played, "{listed:?}");
    }
}

#[test]
fn criticals_match_trying_every_attack_with_supporters_and_auras_too() {
    let mut dice = fastrand::Rng::with_seed(2);
    for _ in 0..400 {
        let skills: Vec<Skills> = (0..dice.u8(1..4))
            .map(|_| serde_json::from_value(random_skills(&mut dice, &[]).into()).unwrap())
            .collect();
        let mut battle = random_fight(&mut dice, &skills);
        battle.target.aura = [dice.i64(0..30), dice.i64(0..30), 0];
        let damage = |more| {
            Battle {
                hero: Fighter { atk: battle.hero.atk + more, ..battle.hero },
                ..battle.clone()
            }
            .cost()
            .map(|it| it.damage)
        };
        let Some(now) = damage(0) else {
            assert_eq!(
                battle.attack_to_hurt().filter(|more| *more < 900),
                (1..900).find(|&more| damage(more).is_some())
            );
            continue;
        };
        let mut best = now;
        let tried = (1..900).filter_map(|more| {
            damage(more).filter(|it| *it < best).map(|it| {
                (
                    more,
                    now - {
                        best = it;
                        it
                    },
                )
            })
        });
        assert_eq!(
            battle.criticals().take(5).collect::<Vec<_>>(),
            tried.take(5).collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_fight_too_large_to_count_is_lost_and_no_panic() {
    let (most, skills) =
        (i64::MAX, r#"[{"kind":"multi_hit","hits":1000000000000},{"kind":"harden","def":0}]"#);
    let line = format!(
        r#"{{"hero":{{"hp":1,"atk":1,"def":0,"shield":0,"hatred":0,"has_cross":false}},"enemy":{{"hp":{most},"atk":{most},"def":0,"skills":{skills}}}}}"#
    );
    assert_eq!(crate::console::battle(&line).unwrap()["survives"], false);
}
