//! Single rules, each in a small room of its own.

use proscenium::prelude::*;

use super::{Draft, Table};
use crate::data::Stat;
use crate::rules::{Message, Route};

/// The first floor becomes three rows, with the hero at the left of the middle one. `M` and `N` are
/// monsters with 10 health and 20 attack, and so cost nothing but what their skills add.
fn room(rows: [&str; 3], skills: [&str; 2], events: &str) -> Table {
    let draft = Draft::new();
    let things = rows
        .map(|row| format!("{row:.<8}").chars().map(|sign| format!("{sign} ")).collect::<String>())
        .join("\n");
    draft.edit("maps/f1.toml", |_| {
        format!(
            "version = 1\nsize = [8, 3]\ngrid = {{ shape = 'orthogonal', tile = [16, 16] }}\nlibraries = ['../library.toml']\n\
             [[layers]]\ntype = 'tiles'\nname = 'ground'\nlegend = {{ f = 'cellar_floor' }}\nfill = 'f'\n\
             [[layers]]\ntype = 'tiles'\nname = 'things'\nrows = '''\n{}U\n'''\n\
             legend = {{ M = 'bat', N = 'rat', U = 'stairs_up', D = 'yellow_door', p = 'red_potion', a = 'antidote', s = 'iron_sword' }}",
            &things[..things.len() - 2]
        )
    });
    draft.edit("floors/f1.toml", |_| format!("version = 1\n{events}"));
    draft.replace("tower.toml", "at = [6, 11]", "at = [0, 1]");
    draft.edit("monsters.toml", |text| {
        let mut table: toml::Table = text.parse().unwrap();
        for (id, skills) in ["bat", "rat"].into_iter().zip(skills) {
            table[id] = format!("hp = 10\natk = 20\ndef = 0\ngold = 5\nskills = [{skills}]")
                .parse::<toml::Table>()
                .unwrap()
                .into();
        }
        table.to_string()
    });
    Table::new(draft.load().unwrap())
}

impl Table {
    /// Plays commands that are parted by commas, and returns the health lost.
    #[track_caller]
    fn cost(&mut self, commands: &str) -> i64 {
        let before = self.hero().base(Stat::Hp);
        self.game()
            .follow(&commands.replace(',', "\n").parse::<Route>().unwrap().commands)
            .unwrap();
        before - self.hero().base(Stat::Hp)
    }

    fn thing(&mut self, x: i32, y: i32) -> Option<String> {
        self.game().survey().unwrap().now.thing(ivec2(x, y)).map(Into::into)
    }

    fn costs(&mut self, y: i32) -> Vec<i64> {
        let game = self.game();
        (0..6).map(|x| game.survey().unwrap().cell_damage(ivec2(x, y))).collect()
    }
}

#[test]
fn zones_lasers_and_pincers_add_up_on_cells() {
    let zone = |more: &str| format!("{{ kind = 'zone', amount = 7{more} }}");
    assert_eq!(room(["..M", "", ""], [&zone(""), ""], "").costs(1), [0, 0, 7, 0, 0, 0]);
    assert_eq!(room(["..M", "", ""], [&zone(", range = 2"), ""], "").costs(0), [7, 7, 0, 7, 7, 0]);
    assert_eq!(
        room(["..M.N", "", ""], [&zone(", square = true"), "{ kind = 'laser', amount = 1 }"], "")
            .costs(1),
        [0, 7, 7, 7, 1, 0]
    );
    let rows = [".M.M", "N.N", ".M.N"];
    let pincer = "{ kind = 'pincer' }";
    assert_eq!(room(rows, [pincer, pincer], "").costs(1), [0, 500, 0, 0, 0, 0]);
    assert_eq!(room(rows, [pincer, &zone("")], "").costs(1)[1], 14 + 493);
    assert_eq!(
        room(rows, ["{ kind = 'pincer', capped = true }, { kind = 'first_strike' }", ""], "")
            .costs(1)[1],
        10
    );
}

#[test]
fn a_repulser_backs_away_an_ambusher_attacks_and_a_fatal_step_is_refused() {
    let mut table = room(["", "..M.p", ""], ["{ kind = 'repulse', amount = 400 }", ""], "");
    assert_eq!((table.cost("step right 2"), table.thing(3, 1)), (800, Some("bat".into())));
    table.cost("step up");
    assert!(!table.game().act(&"step right".parse().unwrap()).unwrap());

    let mut table = room(
        [".M", "", "...N"],
        [
            "{ kind = 'ambush' }, { kind = 'first_strike' }",
            "{ kind = 'ambush' }, { kind = 'invincible' }",
        ],
        "",
    );
    assert_eq!((table.cost("step right"), table.thing(1, 0)), (10, None));
    table.cost("step right 2");
    assert_eq!(table.hero().end.map(|end| end.0), Some(false));
}

#[test]
fn auras_count_once_a_kind_unless_they_stack_and_supporters_die_too() {
    for (aura, damage) in [("", 20), (", stacks = true", 30), (", range = 1", 10)] {
        let mut table = room(
            ["", ".M.NN", ""],
            ["{ kind = 'first_strike' }", &format!("{{ kind = 'aura', atk = 50{aura} }}")],
            "",
        );
        assert_eq!(table.cost("step right"), damage);
    }
    // The first supporter answers one strike, and the second two.
    let mut table =
        room(["..N", ".M.N", "N"], ["", "{ kind = 'support' }, { kind = 'poison' }"], "");
    assert_eq!((table.cost("step right"), table.hero().base(Stat::Gold)), (30, 15));
    assert_eq!(
        (table.thing(2, 0), table.thing(3, 1).is_some(), table.hero().ailments.len()),
        (None, true, 0)
    );
}

#[test]
fn what_a_win_leaves_behind() {
    let after = |skills: &str, commands: &str| {
        let mut table = room(["a", ".MM", ""], [skills, ""], "");
        let cost = table.cost(commands);
        (cost, table.hero().base(Stat::Atk), table.hero().base(Stat::Gold))
    };
    assert_eq!(after("{ kind = 'poison' }", "step right, go 4 0"), (50, 10, 5));
    assert_eq!(
        after("{ kind = 'poison' }", "step right, step up, use antidote, step down"),
        (10, 10, 5)
    );
    assert_eq!(
        after("{ kind = 'weaken' }, { kind = 'self_destruct' }", "step right"),
        (999, -10, 5)
    );
    assert_eq!(after("{ kind = 'degrade', atk = 99 }", "step right"), (0, 0, 5));
    assert_eq!(after("{ kind = 'curse' }, { kind = 'hatred' }", "step right 3"), (2, 10, 5));

    let mut table = room(["", ".M", ""], ["{ kind = 'respawn' }", ""], "");
    table.cost("step right, go 7 1, step down, step down, step up");
    assert_eq!((table.hero().floor.as_str(), table.thing(1, 1)), ("f1", Some("bat".into())));
}

#[test]
fn taking_ahead_and_sets_of_equipment() {
    let mut table = room(["s", "", ""], ["", ""], "");
    let mut attack =
        |commands| (table.cost(commands), table.hero().stat(&table.tower, Stat::Atk)).1;
    assert_eq!(
        [
            attack("keep 1, take, keep 2"),
            attack("wear 1"),
            attack("wear 2"),
            attack("unequip iron_sword")
        ],
        [20, 10, 20, 10]
    );
}

#[test]
fn every_trigger_fires_in_its_order() {
    let triggers = "collide arrive leave before_battle after_battle after_pickup before_door after_door first_enter enter first_exit exit floor_change";
    let events: String = triggers.split(' ').map(|it| format!("on.{it} = [{{ sound = 'hit' }}, {{ set = 'item.steel_key', to = 'item.steel_key * 100 + {}' }}]\n", 10 + triggers.split(' ').position(|known| known == it).unwrap())).collect();
    let mut table = room(["", ".MDp", ""], ["", ""], &format!("[[events]]\n{events}"));
    let mut fired = |commands: &str| {
        table.cost(commands);
        let hero = table.history.get_mut::<crate::rules::Hero>("hero").unwrap();
        let digits = hero.bag.remove("steel_key").unwrap().to_string();
        let names = digits
            .as_bytes()
            .chunks(2)
            .map(|pair| str::from_utf8(pair).unwrap().parse::<usize>().unwrap() - 10);
        names.map(|index| triggers.split(' ').nth(index).unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(fired("face right"), "first_enter enter");
    assert_eq!(
        fired("step right 3"),
        "before_battle after_battle leave arrive before_door after_door"
    );
    assert_eq!(fired("step right 2"), "leave arrive leave after_pickup arrive");
    fired("step right 4");
    assert_eq!(fired("step right, step down"), "collide leave arrive first_exit exit");
}

#[test]
fn an_actors_events_walk_with_it_and_a_question_holds_up_the_step() {
    let events = "[[actors]]\nname = 'cat'\nat = [1, 1]\n\
        pages = [{ look = 'sage', on.collide = [{ move = 'cat', steps = 'right' }, { set = 'own.pushes', to = 'own.pushes + 1' }] },\n\
        { look = 'fairy', when = 'own.pushes == 2', passable = true, on.arrive = [{ choose = 'title', options = [\n\
            { text = 'title', when = 'gold > 0' }, { text = 'title', then = [{ battle = 'bat' }, { go = 'f2', at = [6, 1] }] }] }] }]\n\
        [[events]]\non.tick = [{ set = 'exp', to = 'exp + 1' }]";
    let mut table = room(["", "", ""], ["{ kind = 'first_strike' }", ""], events);
    table.cost("step right 5");
    assert!(
        matches!(table.pending.messages.last(), Some(Message::Asked { choices, .. }) if !choices[0].1)
    );
    assert!(
        ["step left", "choose 0"].iter().all(|it| !table.game().act(&it.parse().unwrap()).unwrap())
    );
    assert_eq!(
        (table.cost("choose 1"), table.hero().floor.as_str(), table.hero().base(Stat::Exp)),
        (10, "f2", 4)
    );
}

#[test]
fn an_endless_event_is_stopped_and_named() {
    for (events, parts) in [
        (
            "\n[[events]]\nat = [1, 1]\non.arrive = [{ loop = [{ set = 'gold', to = 'gold + 1' }] }]",
            ["floors/f1.toml", "line 3"],
        ),
        (
            "[[events]]\nwhen = 'x == 1'\non.auto = [{ go = 'f1', at = [1, 1] }]\non.enter = [{ go = 'f1', at = [1, 1] }]",
            ["floors/f1.toml", "for ever"],
        ),
    ] {
        let mut table = room(["", "", ""], ["", ""], events);
        let error = table.game().act(&"step right".parse().unwrap()).unwrap_err().to_string();
        assert!(parts.iter().all(|part| error.contains(part)), "{error}");
        table.cost("face up");
    }
}
