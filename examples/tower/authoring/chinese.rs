//! Puts the messages of `check` into Chinese. The translations are model-made.

/// Each `{}` stands for anything, and is carried over in order. Earlier ones win.
const MESSAGES: [(&str, &str); 50] = [
    ("{}; did you mean `{}`?", "{}；是不是想写 `{}`？"),
    ("there is no variable `{}`, or nothing sets it", "没有变量 `{}`，或者没有任何事件给它赋值"),
    ("there is no variable `{}`", "没有变量 `{}`"),
    ("there is no stat or item `{}`", "没有名为 `{}` 的属性或道具"),
    ("there is no item `{}`", "没有道具 `{}`"),
    ("there is no monster `{}`", "没有怪物 `{}`"),
    ("there is no shop `{}`", "没有商店 `{}`"),
    ("there is no floor `{}`", "没有楼层 `{}`"),
    ("there is no ground `{}`", "没有地面 `{}`"),
    ("there is no block `{}`", "没有图块 `{}`"),
    ("there is no actor `{}`", "没有角色 `{}`"),
    ("there is no layer `{}`", "没有图层 `{}`"),
    ("there is no slot `{}`", "没有装备栏 `{}`"),
    ("there is no animation `{}`", "没有动画 `{}`"),
    ("there is no sound `{}`", "没有音效 `{}`"),
    ("there is no music `{}`", "没有音乐 `{}`"),
    ("there is no command `{}`", "没有指令 `{}`"),
    ("there is no skill {}", "没有技能 {}"),
    ("there is an actor `{}` already", "已经有名为 `{}` 的角色了"),
    ("`{}` cannot be set", "`{}` 不能赋值"),
    ("`{}` needs some `hp`, and no negative figure", "`{}` 的 `hp` 必须大于 0，其他数值不能为负"),
    ("`{}` needs a `{}`", "`{}` 缺少 `{}`"),
    ("the tower needs a `title`, here or in {}", "塔缺少 `title`，可以写在这里或 {} 里"),
    ("`{}` is missing", "缺少 `{}`"),
    ("`{}` means nothing here", "这里不能写 `{}`"),
    ("missing field `{}`", "缺少 `{}`"),
    ("unknown field `{}`, expected {}", "这里不能写 `{}`；可用的有 {}"),
    ("unknown variant `{}`, expected {}", "没有 `{}` 这个取值；可用的有 {}"),
    ("invalid type: {}, expected {}", "类型不对：写的是 {}，应该是 {}"),
    ("the library has no usable picture `{}`", "图库里没有可用的图片 `{}`"),
    ("lang/{} has no text `{}`", "lang/{} 里没有文本 `{}`"),
    ("{} is outside the floor `{}`", "{} 在楼层 `{}` 之外"),
    ("the id `{}` may have only letters, digits and `_`", "id `{}` 只能由文字、数字和 `_` 组成"),
    (
        "the tower's `id` may have up to 40 letters, digits and `_`",
        "塔的 `id` 最多 40 个文字、数字或 `_`",
    ),
    ("the hero needs some `hp`", "勇士的 `hp` 必须大于 0"),
    ("the floor `{}` is listed twice", "楼层 `{}` 列了两次"),
    ("these stairs lead nowhere: {}", "这个楼梯通不到任何地方（{}）"),
    ("a floor needs a tile layer named `{}`", "楼层需要一个名为 `{}` 的图块层"),
    (
        "every floor needs tiles of one size, and the first has {} px",
        "所有楼层的格子必须一样大，第一层是 {} 像素",
    ),
    ("the picture `{}` is {} px, and cells are {} px", "图片 `{}` 是 {} 像素，而格子是 {} 像素"),
    ("this text has a broken code: {}", "这段文字的控制符有误：{}"),
    (
        "this text has characters that the game's fonts lack: {}; give the tower a `font`",
        "字体里没有这些字：{}；请给塔指定 `font`",
    ),
    (
        "`{}` may give a fraction; write `//` to divide and round down",
        "`{}` 可能算出小数；整除请写 `//`",
    ),
    ("the hero starts at {}, where something is in the way", "勇士的起点 {} 被挡住了"),
    ("`{}` can never fire at {}: {}", "`{}` 在 {} 永远不会触发：{}"),
    ("that cell is a wall", "那一格是墙"),
    ("nothing there stops the hero; use `arrive`", "那里没有东西挡住勇士；请改用 `arrive`"),
    ("no monster is there", "那里没有怪物"),
    ("no item is there", "那里没有道具"),
    ("no door is there", "那里没有门"),
];

/// Of a line `FILE:LINE: what`. What has no translation stays in English.
pub fn translate(line: &str) -> String {
    let is_line_number =
        |(at, _): &(usize, &str)| line[..*at].ends_with(|it: char| it.is_ascii_digit());
    let start = line.match_indices(": ").find(is_line_number).map_or(0, |(at, _)| at + 2);
    format!("{}{}", &line[..start], message(&line[start..]))
}

fn message(text: &str) -> String {
    let translated = MESSAGES.iter().find_map(|(english, chinese)| {
        let mut parts = fill(english, text)?.into_iter().map(message);
        Some(
            chinese
                .split("{}")
                .map(|piece| piece.to_owned() + &parts.next().unwrap_or_default())
                .collect(),
        )
    });
    translated.unwrap_or_else(|| text.into())
}

/// What stands in each gap of a pattern, if a text fits it.
fn fill<'a>(pattern: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let mut pieces = pattern.split("{}").peekable();
    let (mut rest, mut gaps) = (text.strip_prefix(pieces.next()?)?, Vec::new());
    while let Some(piece) = pieces.next() {
        let (gap, after) = if pieces.peek().is_some() {
            rest.split_once(piece)?
        } else {
            (rest.strip_suffix(piece)?, "")
        };
        gaps.push(gap);
        rest = after;
    }
    rest.is_empty().then_some(gaps)
}
