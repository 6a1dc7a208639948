//! The forms of a tower's files. `docs/tower.md` and `docs/events.md` explain their keys.

use crate::field::FieldKind::*;
use crate::field::{FieldKind, Form};

const fn form(
    title: &'static str,
    blank: &'static str,
    fields: &'static [(&'static str, FieldKind)],
) -> Form {
    Form { title, blank, fields }
}

/// The page of one of the [`TABLES`](super::TABLES).
pub fn of_file(table: &str) -> &'static Form {
    match table {
        "monsters" => &const { form("table.monsters", "", &[("", Catalog(&MONSTER))]) },
        "items" => &const { form("table.items", "", &[("", Catalog(&ITEM))]) },
        "blocks" => &const { form("table.blocks", "", &[("", Catalog(&BLOCK))]) },
        "shops" => &const { form("table.shops", "", &[("", Catalog(&SHOP))]) },
        "tower" => &TOWER,
        _ => &FLOOR,
    }
}

/// The page of one entry in a table, or in a floor's list.
pub fn of_entry(name: &str) -> &'static Form {
    match name {
        "monsters" => &MONSTER,
        "items" => &ITEM,
        "blocks" => &BLOCK,
        "actors" => &ACTOR,
        _ => &EVENT,
    }
}

pub const NEW_FLOOR: Form = form(
    "form.new_floor",
    r#"folder = "", id = "", cells = [11, 11], side = 32"#,
    &[("folder", Text), ("id", Text), ("cells", WholePair), ("side", Whole)],
);

const TOWER: Form = form(
    "table.tower",
    r#"floors = [], start = { floor = "", at = [0, 0] }"#,
    &[
        ("title", Text),
        ("id", Text),
        ("languages", Words),
        ("floors", Words),
        ("start.floor", Text),
        ("start.at", WholePair),
        ("hero", Table),
        ("names", Table),
        ("look.hero", Text),
        ("look.title", Text),
        ("look.ending", Text),
        ("look.font", Text),
        ("look.skin", Text),
        ("sounds", Table),
        ("events", List(|| &[EVENT])),
    ],
);

const FLOOR: Form = form(
    "table.floor",
    "",
    &[
        ("name", Text),
        ("music", Text),
        ("ratio", Whole),
        ("dark", Flag(false)),
        ("teleport", Flag(true)),
        ("actors", List(|| &[ACTOR])),
        ("events", List(|| &[EVENT])),
    ],
);

const ACTOR: Form = form(
    "form.actor",
    r#"name = "", at = [0, 0]"#,
    &[("name", Text), ("at", WholePair), ("hidden", Flag(false)), ("pages", List(|| &[PAGE]))],
);

const PAGE: Form =
    form("form.page", "", &[("look", Text), ("when", Formula), ("passable", Flag(false)), ON]);

const EVENT: Form =
    form("form.event", "", &[("at", WholePair), ("when", Formula), ("once", Flag(false)), ON]);

const ON: (&str, FieldKind) = ("on", Lists(&TRIGGERS, commands));

const TRIGGERS: [&str; 18] = [
    "collide",
    "arrive",
    "leave",
    "enter",
    "first_enter",
    "exit",
    "first_exit",
    "floor_change",
    "before_battle",
    "after_battle",
    "after_pickup",
    "before_door",
    "after_door",
    "use",
    "shop",
    "start",
    "auto",
    "tick",
];

const THEN: (&str, FieldKind) = ("then", List(commands));

const OPTION: Form = form(
    "form.option",
    r#"text = """#,
    &[("text", Text), ("when", Formula), ("shown", Formula), THEN],
);

/// The common ones. Any other is edited as a line of TOML.
fn commands() -> &'static [Form] {
    const WHO: (&str, FieldKind) = ("who", Text);
    const WAIT: (&str, FieldKind) = ("wait", Flag(true));
    const AT: (&str, FieldKind) = ("at", WholePair);
    const FLOOR: (&str, FieldKind) = ("floor", Text);
    const OPTIONS: (&str, FieldKind) = ("options", List(|| &[OPTION]));
    const ELSE: (&str, FieldKind) = ("else", List(commands));
    const ALL: &[Form] = &[
        form("command.say", r#"say = """#, &[("say", Text), WHO, WAIT]),
        form("command.choose", r#"choose = """#, &[("choose", Text), WHO, OPTIONS]),
        form("command.set", r#"set = "", to = """#, &[("set", Text), ("to", Formula)]),
        form("command.if", r#"if = """#, &[("if", Formula), THEN, ELSE]),
        form("command.move", r#"move = "", steps = """#, &[("move", Text), ("steps", Text), WAIT]),
        form("command.show", r#"show = """#, &[("show", Text), AT]),
        form("command.hide", r#"hide = """#, &[("hide", Text)]),
        form("command.put", r#"put = "", at = []"#, &[("put", Text), AT, FLOOR]),
        form("command.clear", "clear = []", &[("clear", WholePair), FLOOR]),
        form("command.open", "open = []", &[("open", WholePair)]),
        form("command.battle", r#"battle = """#, &[("battle", Text)]),
        form("command.shop", r#"shop = """#, &[("shop", Text)]),
        form("command.go", r#"go = "", at = []"#, &[("go", Text), AT]),
        form("command.sound", r#"sound = """#, &[("sound", Text)]),
        form("command.animate", r#"animate = """#, &[("animate", Text), AT]),
        form("command.pause", "pause = 0.5", &[("pause", Number)]),
        form("command.win", r#"win = """#, &[("win", Text)]),
        form("command.lose", r#"lose = """#, &[("lose", Text)]),
        form("form.other", "", &[("", Table)]),
    ];
    ALL
}

const MONSTER: Form = form(
    "form.monster",
    r#"name = "", hp = 50, atk = 20, def = 0"#,
    &[
        ("name", Text),
        ("hp", Whole),
        ("atk", Whole),
        ("def", Whole),
        ("gold", Whole),
        ("exp", Whole),
        ("about", Text),
        ("boss", Flag(false)),
        ("skills", List(skills)),
    ],
);

fn skills() -> &'static [Form] {
    macro_rules! skill {
        ($kind:literal, $blank:literal $(, $field:expr)*) => {
            form(
                concat!("skill.", $kind),
                concat!("kind = '", $kind, "', ", $blank),
                &[$($field),*],
            )
        };
    }
    const AMOUNT: (&str, FieldKind) = ("amount", Whole);
    const PERCENT: (&str, FieldKind) = ("percent", Whole);
    const SQUARE: (&str, FieldKind) = ("square", Flag(false));
    const RANGE: (&str, FieldKind) = ("range", Whole);
    const ATK: (&str, FieldKind) = ("atk", Whole);
    const DEF: (&str, FieldKind) = ("def", Whole);
    const ALL: &[Form] = &[
        skill!("first_strike", ""),
        skill!("magic_attack", ""),
        skill!("sturdy", ""),
        skill!("double_hit", ""),
        skill!("triple_hit", ""),
        skill!("multi_hit", "hits = 4", ("hits", Whole)),
        skill!("mimic", ""),
        skill!("invincible", ""),
        skill!("armor_break", "", PERCENT),
        skill!("counter", "", PERCENT),
        skill!("purify", "", PERCENT),
        skill!("vampire", "percent = 20", PERCENT, ("heals", Flag(false))),
        skill!("fixed_damage", "amount = 50", AMOUNT),
        skill!("burst", "round = 5, amount = 50", ("round", Whole), AMOUNT),
        skill!("harden", "def = 1", DEF),
        skill!("poison", ""),
        skill!("weaken", ""),
        skill!("curse", ""),
        skill!("hatred", ""),
        skill!("self_destruct", ""),
        skill!("degrade", "", ATK, DEF),
        skill!("respawn", ""),
        skill!("zone", "amount = 50", AMOUNT, RANGE, SQUARE),
        skill!("laser", "amount = 50", AMOUNT),
        skill!("repulse", "amount = 50", AMOUNT, SQUARE),
        skill!("pincer", "", ("capped", Flag(false))),
        skill!("ambush", "", SQUARE),
        skill!("aura", "", ("hp", Whole), ATK, DEF, RANGE, SQUARE, ("stacks", Flag(false))),
        skill!("support", ""),
        form(
            "form.formula",
            r#"kind = "formula", name = """#,
            &[("name", Text), ("about", Text), ("hp", Formula), ("atk", Formula), ("def", Formula)],
        ),
    ];
    ALL
}

const TOOLS: [&str; 9] = [
    "pickaxe",
    "bomb",
    "mirror_wings",
    "ice_pick",
    "freeze_badge",
    "earthquake",
    "up_wings",
    "down_wings",
    "jump_shoes",
];

const ITEM: Form = form(
    "form.item",
    r#"name = """#,
    &[
        ("name", Text),
        ("gives", Table),
        ("about", Text),
        ("scales", Flag(false)),
        ("grants", Choice(&["manual", "teleporter", "cross", "lucky_coin"])),
        ("tool", Choice(&TOOLS)),
        ("usable", Flag(false)),
        ("permanent", Flag(false)),
        ("slot", Text),
        ("bonus", Table),
        ("put_on", Choice(&["always", "never"])),
    ],
);

const BLOCK: Form = form(
    "form.block",
    "",
    &[
        ("solid", Flag(false)),
        ("door", Text),
        ("stairs", Choice(&["up", "down"])),
        ("gate", Flag(false)),
        ("breaks", Words),
        ("damage", Whole),
        ("slippery", Flag(false)),
        ("pushable", Flag(false)),
        ("light", Number),
    ],
);

const SHOP: Form = form(
    "form.shop",
    r#"name = """#,
    &[
        ("name", Text),
        ("price", Formula),
        ("currency", Choice(&["gold", "exp"])),
        ("offers", List(|| &[OFFER])),
    ],
);

const OFFER: Form =
    form("form.offer", "gives = {}", &[("gives", Table), ("price", Formula), ("stock", Whole)]);
