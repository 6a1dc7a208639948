//! Edits written into text that an author typed.

use proscenium::prelude::*;

use crate::node::{Node, Step, below, then};
use crate::patch::patch;

const TYPED: &str = r#"# About the file.
version = 1   # keep
hero = { hp = 1_000, atk = 10 }

# The first actor.
[[actors]]
name = 'sage'

[[actors.pages]]
on.collide = [ # opening
    { say = "One" },  # about one
    # before two
    { say = "Two" },  # about two
    { say = "Three" } # about three
]

[[events]]
at = [1,2]

# The second actor.
[[actors]]
name = 'fairy'
"#;

fn edited(text: &str, edit: impl FnOnce(&mut Node)) -> Result<String> {
    let old = Node::parse_file(text)?;
    let mut new = old.clone();
    edit(&mut new);
    patch(text, &old, &new)
}

fn first_lines() -> Vec<Step> {
    let actor = then(&below(&[], "actors"), Step::Index(0));
    below(&then(&below(&actor, "pages"), Step::Index(0)), "on.collide")
}

#[test]
fn a_value_changes_alone_however_the_file_was_saved() -> Result<()> {
    for text in [TYPED.into(), format!("\u{feff}{}", TYPED.replace('\n', "\r\n"))] {
        let new = edited(&text, |file| file.set("hero.atk", Node::number(12)))?;
        assert_eq!(new, text.replace("atk = 10", "atk = 12"));
    }
    Ok(())
}

#[test]
fn comments_stay_with_their_items() -> Result<()> {
    let new = edited(TYPED, |file| {
        file.remove(&then(&first_lines(), Step::Index(1)));
        file.push(&first_lines(), Node::parse_value(r#"{ say = "Four" }"#).unwrap());
        file.push(&first_lines(), Node::parse_value(r#"{ say = "Five" }"#).unwrap());
    })?;
    let lines = r#"[ # opening
    { say = "One" },  # about one
    { say = "Three" }, # about three
    { say = "Four" },
    { say = "Five" },
]"#;
    assert!(new.contains(lines), "{new}");
    assert!(new.ends_with("# The second actor.\n[[actors]]\nname = 'fairy'\n"), "{new}");
    Ok(())
}

fn random_node(dice: &mut fastrand::Rng, depth: u8) -> Node {
    match dice.u8(..if depth == 0 { 2 } else { 4 }) {
        0 => Node::number(dice.i8(..)),
        1 => Node::Text(["", "a\nb\n", "桃 \"#\" \\r"][dice.usize(..3)].into()),
        2 => Node::List((0..dice.u8(..4)).map(|_| random_table(dice, depth - 1)).collect()),
        _ => random_table(dice, depth - 1),
    }
}

fn random_key(dice: &mut fastrand::Rng) -> &'static str {
    ["actors", "pages", "events", "on", "legend", "at", "a b", "say"][dice.usize(..8)]
}

fn random_table(dice: &mut fastrand::Rng, depth: u8) -> Node {
    let mut table = Node::EMPTY;
    for _ in 0..dice.u8(..3) {
        table.set(random_key(dice), random_node(dice, depth));
    }
    table
}

fn edit_at_random(node: &mut Node, dice: &mut fastrand::Rng) {
    match node {
        Node::Table(entries) if !entries.is_empty() && dice.u8(..4) > 0 => {
            let index = dice.usize(..entries.len());
            edit_at_random(&mut entries[index].1, dice);
        }
        Node::Table(_) if dice.bool() => node.remove(&below(&[], random_key(dice))),
        Node::Table(_) => node.set(random_key(dice), random_node(dice, 2)),
        Node::List(items) if !items.is_empty() => {
            let index = dice.usize(..items.len());
            match dice.u8(..6) {
                0 => _ = items.remove(index),
                1 => items.insert(index, random_table(dice, 2)),
                2 => dice.shuffle(items),
                _ => edit_at_random(&mut items[index], dice),
            }
        }
        _ => *node = random_node(dice, 2),
    }
}

/// Keys may come back in another order, and an empty list of `[[tables]]` is no list at all.
fn meaning(node: &Node) -> Node {
    match node {
        Node::List(items) => Node::List(items.iter().map(meaning).collect()),
        Node::Table(entries) => {
            let entries = entries.iter().map(|(key, node)| (key.clone(), meaning(node)));
            let is_blank = |node: &Node| [Node::EMPTY, Node::List(Vec::new())].contains(node);
            let mut entries: Vec<_> = entries.filter(|(_, node)| !is_blank(node)).collect();
            entries.sort_by(|a, b| a.0.cmp(&b.0));
            Node::Table(entries)
        }
        leaf => leaf.clone(),
    }
}

#[test]
fn after_any_edits_the_text_means_what_was_meant() -> Result<()> {
    for seed in 0..300 {
        let (mut dice, mut text) = (fastrand::Rng::with_seed(seed), TYPED.to_owned());
        for _ in 0..6 {
            let old = Node::parse_file(&text)?;
            let mut new = old.clone();
            (0..3).for_each(|_| edit_at_random(&mut new, &mut dice));
            text = patch(&text, &old, &new)?;
            assert_eq!(meaning(&Node::parse_file(&text)?), meaning(&new), "seed {seed}:\n{text}");
        }
    }
    Ok(())
}
