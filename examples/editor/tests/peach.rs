//! Makes the tower in `assets/peach` from its pictures, with nothing but the editor.
//!
//! With `UPDATE_SNAPSHOTS=1`, this writes that tower's files. The tower example's tests win it.

use std::path::Path;

use proscenium::prelude::*;

use super::{Hands, asset, text_of};

/// Each sheet, with the size and the names of its rows.
const SHEETS: [(&str, &str, &str); 7] = [
    ("ground", "32, 32", "grass, paving, boards"),
    ("things", "32, 32", "stairs_up, stairs_down, door, lantern"),
    ("tree", "32, 48", "tree"),
    ("items", "32, 32", "key, peach, red_jade, blue_jade, book, sword"),
    ("monsters", "32, 32", "ghost, snake, jiangshi, fox"),
    ("king", "32, 48", "king"),
    ("people", "32, 32", "hermit, fairy"),
];

const SIGNS: &str = "#wall ~pond ,grass -paving =boards Ustairs_up Vstairs_down Ddoor Llantern \
    Ttree kkey ppeach rred_jade bblue_jade Bbook Ssword gghost ssnake jjiangshi ffox Kking";

/// Each row has the ground, and then the things.
const GARDEN: &str = "
    ###########  ...........
    #---#,,,#-#  .U.p..k..r.
    #---#,,,#-#  ..g........
    ##-###,##-#  ..D...s..g.
    #,,,,,,,,,#  ...........
    #,,~~~,,,,#  .T......T..
    #,,~~~,,,,#  ...........
    #,,~~~,##-#  .........D.
    #,,,,,,#--#  ........bs.
    #,,,,,,#--#  ..T...B.pk.
    ###########  ...........";
const GALLERY: &str = "
    ###########  ...........
    #----#----#  .V..p.r..U.
    #----#----#  ...........
    #-#####-###  .g.....D...
    #---------#  ...........
    #-#-----#-#  .j.......f.
    #-#-----#-#  .b.pL.L..k.
    #####-#####  .....D.....
    #=========#  .p.L...L.p.
    #=========#  ....bSr....
    ###########  ...........";
const SUMMIT: &str = "
    ###########  ...........
    #,,#===#,,#  .T..L.L..T.
    #,,#===#,,#  ..T.....T..
    #####=#####  .....K.....
    #=========#  ...L...L...
    #=========#  .p.......p.
    #=###=###=#  .j...f...j.
    #===#=#===#  ...r...b...
    #####=#####  ...........
    #=========#  .L.......V.
    ###########  ...........";

fn import_art(hands: &mut Hands, art: &Path) -> Result<()> {
    for autotile in ["wall.png", "pond.png"] {
        hands.pick_file("Import a sheet", &art.join(autotile))?;
        hands.press("OK")?;
    }
    for (sheet, size, names) in SHEETS {
        hands.pick_file("Import a sheet", &art.join(format!("{sheet}.png")))?;
        hands.fill_form(&[("size", size), ("names", names)])?;
        hands.click("field layout")?;
        hands.press_all(&["A named picture to a row", "OK"])?;
    }
    Ok(())
}

fn paint(hands: &mut Hands, name: &str, picture: &str) -> Result<()> {
    let rows: Vec<_> = picture.split_whitespace().collect();
    for (half, layer) in ["ground", "things"].into_iter().enumerate() {
        hands.click(&format!("layer {layer}"))?;
        for (sign, id) in SIGNS.split_whitespace().map(|entry| entry.split_at(1)) {
            let rows = (0..).zip(rows.iter().skip(half).step_by(2));
            let cells =
                rows.flat_map(|(y, row)| row.match_indices(sign).map(move |(x, _)| (x as i32, y)));
            for (count, cell) in cells.enumerate() {
                if count == 0 {
                    hands.choose(id)?;
                }
                hands.tap_cell(cell)?;
            }
        }
    }
    hands.press("This floor")?;
    hands.fill_form(&[("name", name)])?;
    hands.press("OK")
}

/// Adds an entry to a table: types into its fields, and then presses some labels.
fn define(hands: &mut Hands, id: &str, answers: &[(&str, &str)], labels: &[&str]) -> Result<()> {
    hands.fill_in("new id", id)?;
    hands.0.press(Key::Enter)?;
    hands.fill_form(answers)?;
    hands.press_all(labels)?;
    hands.press("Up a level")
}

fn define_blocks(hands: &mut Hands) -> Result<()> {
    hands.press("Blocks")?;
    for id in ["grass", "paving", "boards"] {
        define(hands, id, &[], &[])?;
    }
    for id in ["wall", "pond", "tree", "lantern"] {
        define(hands, id, &[], &["In the way"])?;
    }
    define(hands, "door", &[("door", "key")], &[])?;
    define(hands, "stairs_up", &[], &["None", "Up"])?;
    define(hands, "stairs_down", &[], &["None", "Down"])?;
    hands.press("OK")
}

fn define_items(hands: &mut Hands) -> Result<()> {
    hands.press("Items")?;
    define(hands, "key", &[("name", "铜钥匙")], &[])?;
    define(hands, "peach", &[("name", "桃子"), ("gives", "hp = 100")], &[])?;
    define(hands, "red_jade", &[("name", "赤玉"), ("gives", "atk = 3")], &[])?;
    define(hands, "blue_jade", &[("name", "青玉"), ("gives", "def = 3")], &[])?;
    define(hands, "sword", &[("name", "青锋剑"), ("gives", "atk = 10")], &[])?;
    let book = [("name", "百妖谱"), ("about", "写明每场战斗的代价。")];
    define(hands, "book", &book, &["None", "Monster manual"])?;
    hands.press("OK")
}

fn define_monsters(hands: &mut Hands) -> Result<()> {
    hands.press("Monsters")?;
    let monsters: [(_, [_; 5], &[_]); 5] = [
        ("snake", ["青蛇", "40", "20", "2", "2"], &[]),
        ("ghost", ["灯笼鬼", "45", "24", "3", "3"], &["Add", "First strike", "Up a level"]),
        ("jiangshi", ["僵尸", "60", "30", "12", "5"], &[]),
        ("fox", ["狐妖", "60", "24", "4", "5"], &["Add", "Magic", "Up a level"]),
        ("king", ["牛魔王", "300", "56", "18", "0"], &["Boss, which no bomb kills"]),
    ];
    for (id, figures, labels) in monsters {
        let answers: Vec<_> =
            ["name", "hp", "atk", "def", "gold"].into_iter().zip(figures).collect();
        define(hands, id, &answers, labels)?;
    }
    hands.press("OK")
}

fn define_shop(hands: &mut Hands) -> Result<()> {
    hands.press("Shops")?;
    hands.fill_in("new id", "lessons")?;
    hands.0.press(Key::Enter)?;
    hands.fill_form(&[("name", "传功"), ("price", "10 + 5 * bought")])?;
    for gives in ["atk = 2", "def = 2"] {
        hands.click("add offers")?;
        hands.fill_form(&[("gives", gives)])?;
        hands.press("Up a level")?;
    }
    hands.press("OK")
}

fn describe_tower(hands: &mut Hands) -> Result<()> {
    hands.press("Whole tower")?;
    hands.fill_form(&[
        ("title", "桃源塔"),
        ("id", "peach"),
        ("languages", "zh"),
        ("start.at", "4, 9"),
        ("hero", "hp = 500, atk = 12, def = 10"),
        ("names", "hero = '侠女', hermit = '老道', fairy = '桃花仙'"),
        ("look.hero", "art/hero.png"),
        ("look.title", "art/title.png"),
        ("look.ending", "art/ending.png"),
        ("look.font", "NotoSerifSC-subset.otf"),
        ("look.skin", "art/skin.png"),
    ])?;
    hands.press("OK")
}

fn open_cell(hands: &mut Hands, cell: (i32, i32), topic: &str) -> Result<()> {
    hands.press("Events")?;
    hands.tap_cell(cell)?;
    hands.press(topic)
}

/// Fills in a command that has just been chosen, and goes back to its list.
fn command(hands: &mut Hands, name: &str, answers: &[(&str, &str)]) -> Result<()> {
    hands.press(name)?;
    hands.fill_form(answers)?;
    hands.press("Up a level")
}

fn add_page(hands: &mut Hands, answers: &[(&str, &str)]) -> Result<()> {
    hands.click("add pages")?;
    hands.fill_form(answers)?;
    hands.press_all(&["Add commands for a trigger", "On bumping into it"])
}

fn add_hermit(hands: &mut Hands) -> Result<()> {
    open_cell(hands, (1, 7), "Add an actor")?;
    hands.fill_form(&[("name", "hermit")])?;
    add_page(hands, &[("look", "hermit")])?;
    hands.press("Ask")?;
    hands.fill_form(&[
        ("choose", "牛魔王把桃花仙关在了塔顶。女侠要带哪样上路？"),
        ("who", "hermit"),
    ])?;
    for (text, name, to) in
        [("一把铜钥匙", "item.key", "item.key + 1"), ("两个桃子", "hp", "hp + 200")]
    {
        hands.click("add options")?;
        hands.fill_form(&[("text", text)])?;
        hands.click("add then")?;
        command(hands, "Set a value", &[("set", name), ("to", to)])?;
        hands.press("Up a level")?;
    }
    hands.press("Up a level")?;
    hands.click("add collide")?;
    command(hands, "Set a value", &[("set", "own.gave"), ("to", "true")])?;
    hands.press("Up a level")?;
    add_page(hands, &[("look", "hermit"), ("when", "own.gave")])?;
    command(hands, "Open a shop", &[("shop", "lessons")])?;
    hands.press("OK")
}

fn add_line(hands: &mut Hands, cell: (i32, i32), trigger: &str, line: &str) -> Result<()> {
    open_cell(hands, cell, "Add an event")?;
    hands.press_all(&["Add commands for a trigger", trigger])?;
    command(hands, "Say", &[("say", line), ("who", "hero")])?;
    hands.press("OK")
}

fn add_fairy(hands: &mut Hands) -> Result<()> {
    open_cell(hands, (5, 1), "Add an actor")?;
    hands.fill_form(&[("name", "fairy")])?;
    add_page(hands, &[("look", "fairy")])?;
    command(hands, "Say", &[("say", "多谢女侠！随我下山看花去吧。"), ("who", "fairy")])?;
    hands.click("add collide")?;
    command(hands, "Win", &[("win", "桃花仙回到山中，十里桃林又开了。")])?;
    hands.press("OK")
}

fn add_floor(hands: &mut Hands, id: &str) -> Result<()> {
    hands.press_all(&["New floor", "Save"])?;
    hands.fill_form(&[("id", id)])?;
    hands.press("OK")
}

#[test]
fn a_whole_tower_is_made_through_the_editor() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let hands = &mut Hands::open(None)?;
    hands.press_all(&["New", "A tower or a floor…"])?;
    hands.fill_form(&[("folder", &folder.path().to_string_lossy()), ("id", "garden")])?;
    hands.press("OK")?;
    import_art(hands, &asset("peach/art"))?;
    for define in [define_blocks, define_items, define_monsters, define_shop, describe_tower] {
        define(hands)?;
    }
    paint(hands, "桃林", GARDEN)?;
    add_hermit(hands)?;
    add_floor(hands, "gallery")?;
    paint(hands, "回廊", GALLERY)?;
    add_line(hands, (5, 9), "After a pick-up", "好剑！如今我的攻击是 {atk} 了。")?;
    add_floor(hands, "summit")?;
    paint(hands, "塔顶", SUMMIT)?;
    add_line(hands, (5, 3), "Before a battle", "牛魔王，把桃花仙放了！")?;
    add_fairy(hands)?;
    hands.press("Save")?;

    let tables = ["tower", "library", "blocks", "items", "monsters", "shops"].map(String::from);
    let floors =
        ["garden", "gallery", "summit"].map(|id| [format!("maps/{id}"), format!("floors/{id}")]);
    for name in tables.into_iter().chain(floors.concat()).map(|name| name + ".toml") {
        let (made, kept) = (text_of(folder.path().join(&name)), asset("peach").join(&name));
        if std::env::var_os("UPDATE_SNAPSHOTS").is_some_and(|value| value == "1") {
            proscenium::history::write_atomically(&kept, &made)?;
        }
        assert_eq!(made, text_of(kept), "{name}");
    }
    Ok(())
}
