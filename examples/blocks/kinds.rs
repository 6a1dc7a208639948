//! The kinds of block, by the names that levels use.

use proscenium::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub struct BlockKind {
    /// The id of its picture in the library. Its goal's is this and `_goal`.
    pub name: &'static str,
    /// A jelly's shades, from its outline to its shine. Only jellies merge.
    pub jelly: Option<[Color; 4]>,
}

const fn jelly(name: &'static str, [a, b, c, d]: [u32; 4]) -> BlockKind {
    BlockKind { name, jelly: Some([Color::hex(a), Color::hex(b), Color::hex(c), Color::hex(d)]) }
}

const KINDS: [BlockKind; 4] = [
    jelly("red", [0x661f3d, 0xa82f45, 0xe2524b, 0xff9470]),
    jelly("green", [0x1b4042, 0x27694a, 0x459c4e, 0x8ccf5e]),
    jelly("blue", [0x222f66, 0x2f55a8, 0x428ddb, 0x79cbf2]),
    BlockKind { name: "crate", jelly: None },
];

pub fn named(name: &str) -> Result<BlockKind> {
    let kind = KINDS.into_iter().find(|kind| kind.name == name);
    kind.ok_or_else(|| {
        Error::other(format!(
            "`{name}` is no kind of block; there are {}",
            KINDS.map(|it| it.name).join(", ")
        ))
    })
}
