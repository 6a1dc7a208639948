//! Writes an edit into the text of a TOML file, and leaves all else there as its author typed it.

use proscenium::prelude::*;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, RawString, Table, TableLike, Value};

use crate::node::Node;

const BOM: &str = "\u{feff}";
const INDENT: &str = "    ";
/// New tables at the top of a file get a `[header]`, but for these.
const INLINE: [&str; 4] = ["grid", "data", "start", "hero"];
/// New lists of tables that get a `[[header]]` for each.
const HEADED_LISTS: [&str; 4] = ["layers", "actors", "pages", "events"];
/// A layer can spell its cells with either or both, so a change to one settles the other too.
const CELLS: [&str; 2] = ["fill", "rows"];

/// Applies the difference between `old` and `new` to a text that meant `old`.
pub fn patch(text: &str, old: &Node, new: &Node) -> Result<String> {
    if old == new {
        return Ok(text.into());
    }
    let plain = text.trim_start_matches(BOM).replace("\r\n", "\n");
    let mut document: DocumentMut = plain.parse().map_err(Error::other)?;
    patch_table(document.as_table_mut(), Holder::File, old, new);
    let bom = if text.starts_with(BOM) { BOM } else { "" };
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(format!("{bom}{document}").replace('\n', newline))
}

/// How a table is written, which limits how its entries can be.
#[derive(Clone, Copy, PartialEq)]
enum Holder {
    File,
    Headed,
    Inline,
}

fn patch_item(item: &mut Item, old: &Node, new: &Node) {
    match (&mut *item, old, new) {
        _ if old == new => {}
        (Item::Table(table), Node::Table(_), Node::Table(_)) => {
            patch_table(table, Holder::Headed, old, new);
            // With no header and nothing in it, it would vanish.
            if table.is_empty() {
                table.set_implicit(false);
            }
        }
        (Item::Value(Value::InlineTable(table)), Node::Table(_), Node::Table(_)) => {
            let count = table.len();
            patch_table(table, Holder::Inline, old, new);
            if table.len() != count && !table.to_string().contains('#') {
                table.fmt();
            }
        }
        (Item::ArrayOfTables(tables), Node::List(old), Node::List(new))
            if tables.len() == old.len() && new.iter().all(is_table) =>
        {
            patch_tables(tables, old, new);
        }
        (Item::Value(Value::Array(array)), Node::List(old), Node::List(new))
            if array.len() == old.len() =>
        {
            patch_array(array, old, new);
        }
        (Item::Value(value), ..) => {
            let decor = value.decor().clone();
            *value = respelt(value, old, new);
            *value.decor_mut() = decor;
        }
        _ => *item = new.to_value().into(),
    }
}

fn patch_table(table: &mut dyn TableLike, holder: Holder, old: &Node, new: &Node) {
    let have_cells_changed = CELLS.iter().any(|key| old.get(key) != new.get(key));
    let stale_cells = CELLS.into_iter().filter(|_| have_cells_changed);
    for key in old.entries().iter().map(|(key, _)| key.as_str()).chain(stale_cells) {
        if new.get(key).is_none() {
            table.remove(key);
        }
    }
    for (key, node) in new.entries() {
        match (table.get_mut(key), old.get(key)) {
            (Some(item), Some(old)) => patch_item(item, old, node),
            // The file spelt out what goes without saying.
            (Some(item), None) => patch_item(item, &Node::of_item(item), node),
            (None, Some(old)) if old == node => {}
            (None, _) => {
                let item = new_item(table, holder, key, node);
                table.insert(key, item);
            }
        }
    }
}

fn is_table(node: &Node) -> bool {
    matches!(node, Node::Table(_))
}

fn new_item(siblings: &dyn TableLike, holder: Holder, key: &str, node: &Node) -> Item {
    let last = siblings.iter().last().and_then(|(_, item)| item.as_table());
    let wants_header = match holder {
        Holder::File => !INLINE.contains(&key),
        _ => last.is_some_and(|table| !table.is_dotted()) || key == "legend",
    };
    match node {
        _ if holder == Holder::Inline => node.to_value().into(),
        // As `on.collide = [...]`.
        Node::Table(_) if key == "on" => {
            let mut table = new_table(node);
            table.set_dotted(true);
            table.into()
        }
        Node::Table(_) if wants_header => new_table(node).into(),
        Node::List(items) if !items.is_empty() && items.iter().all(is_table) => {
            if HEADED_LISTS.contains(&key) {
                return items.iter().map(new_table).collect::<ArrayOfTables>().into();
            }
            let mut array = Array::new();
            patch_array(&mut array, &[], items);
            array.into()
        }
        _ => node.to_value().into(),
    }
}

fn new_table(node: &Node) -> Table {
    let mut table = Table::new();
    patch_table(&mut table, Holder::Headed, &Node::EMPTY, node);
    table
}

/// A new value, as like the written one as it can be.
fn respelt(written: &Value, old: &Node, new: &Node) -> Value {
    let value = new.to_value();
    if let (Some(written), Some(old), Some(new)) = (written.as_str(), old.text(), new.text())
        && written.contains('\n')
    {
        return keep_lines(written, old, new).into();
    }
    // Where `24` was read as 24.0, `30` will do for 30.0.
    match value.as_float() {
        Some(number) if written.is_integer() && old.to_value().is_float() => {
            if (number as i32) as f64 == number { i64::from(number as i32).into() } else { value }
        }
        _ => value,
    }
}

/// The rows of a layer that have not changed keep their own spacing.
fn keep_lines(written: &str, old: &str, new: &str) -> String {
    let mut pairs = written.split_inclusive('\n').zip(old.split_inclusive('\n'));
    let choose = |line| match pairs.next() {
        Some((own, old)) if old == line && own.split_whitespace().eq(old.split_whitespace()) => own,
        _ => line,
    };
    new.split_inclusive('\n').map(choose).collect()
}

/// For each new item, the index of the old one that it is, or has been made from.
fn origins(old: &[Node], new: &[Node]) -> Vec<Option<usize>> {
    let mut unused: Vec<_> = (0..old.len()).rev().collect();
    let mut take = |is_it: &dyn Fn(usize) -> bool| {
        let place = unused.iter().rposition(|&index| is_it(index))?;
        Some(unused.remove(place))
    };
    let mut origins: Vec<_> = new.iter().map(|node| take(&|index| old[index] == *node)).collect();
    // One that was edited still follows the same item, or at least has the same name.
    let mut next = 0;
    for (origin, node) in origins.iter_mut().zip(new) {
        let name = node.get("name");
        *origin = origin
            .or_else(|| take(&|index| name.is_some() && old[index].get("name") == name))
            .or_else(|| take(&|index| index == next));
        next = origin.map_or(next, |index| index + 1);
    }
    origins
}

fn patch_tables(tables: &mut ArrayOfTables, old: &[Node], new: &[Node]) {
    let (origins, nothing) = (origins(old, new), Node::EMPTY);
    let is_in_order = origins.iter().copied().eq((0..new.len()).map(Some));
    let first = tables.iter().filter_map(Table::position).min();
    let patched = origins.into_iter().zip(new).map(|(origin, node)| {
        let written = origin.and_then(|index| Some((tables.get(index)?.clone(), &old[index])));
        let (mut table, old) = written.unwrap_or((Table::new(), &nothing));
        patch_table(&mut table, Holder::Headed, old, node);
        if !is_in_order {
            move_to(&mut table, first);
        }
        table
    });
    *tables = patched.collect();
}

/// Headers are written by their positions, and those of one position in the order of the tree.
fn move_to(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => move_to(inner, position),
            Item::ArrayOfTables(list) => list.iter_mut().for_each(|it| move_to(it, position)),
            _ => {}
        }
    }
}

fn patch_array(array: &mut Array, old: &[Node], new: &[Node]) {
    let is_on_lines = array.iter().any(|value| raw(value.decor().prefix()).contains('\n'));
    let wants_lines = new.len() > old.len().max(1) && new.iter().all(is_table);
    let spacing = Spacing::of(array);
    let origins = origins(old, new);
    let values = origins.iter().zip(new).map(|(origin, node)| {
        let written = origin.and_then(|index| Some((array.get(index)?.clone(), &old[index])));
        let Some((value, old)) = written else { return node.to_value() };
        let mut item = Item::Value(value);
        patch_item(&mut item, old, node);
        item.into_value().unwrap_or_else(|_| node.to_value())
    });
    let mut patched: Array = values.collect();
    if is_on_lines || wants_lines {
        spacing.apply(&mut patched, &origins);
    } else {
        patched.fmt();
    }
    *patched.decor_mut() = array.decor().clone();
    *array = patched;
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

/// What lies between the items of a list that has several lines. Each gap is cut at its first line
/// break, since a comment before that is about the item that has just ended.
struct Spacing {
    /// The gap before each item, and the one before the closing bracket.
    gaps: Vec<(String, String)>,
}

impl Spacing {
    fn of(array: &Array) -> Self {
        let last = array.iter().last().map_or("", |value| raw(value.decor().suffix()));
        let end = format!("{last}{}", raw(Some(array.trailing())));
        let is_on_lines = array.iter().any(|value| raw(value.decor().prefix()).contains('\n'));
        let gaps = array.iter().map(|value| raw(value.decor().prefix())).chain([end.as_str()]);
        let cut = |gap: &str| {
            let (after, before) = gap.split_at(gap.find('\n').unwrap_or(0));
            (after.to_owned(), if is_on_lines { before.to_owned() } else { String::new() })
        };
        Self { gaps: gaps.map(cut).collect() }
    }

    fn apply(&self, array: &mut Array, origins: &[Option<usize>]) {
        let own_line = format!("\n{INDENT}");
        let mut comment = self.gaps[0].0.as_str();
        for (value, origin) in array.iter_mut().zip(origins) {
            let before = origin.map(|index| self.gaps[index].1.as_str());
            // Nothing may follow a comment on its line.
            let fits = |gap: &&str| gap.contains('\n') || (comment.is_empty() && !gap.is_empty());
            let before = before.filter(fits).unwrap_or(&own_line);
            value.decor_mut().set_prefix(format!("{comment}{before}"));
            value.decor_mut().set_suffix("");
            comment = origin.map_or("", |index| &self.gaps[index + 1].0);
        }
        let end = self.gaps.last().map(|(_, end)| end.as_str()).filter(|end| end.contains('\n'));
        array.set_trailing(format!("{comment}{}", end.unwrap_or("\n")));
        array.set_trailing_comma(true);
    }
}
