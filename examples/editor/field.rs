//! What a form asks for, and how its answers are typed.

use proscenium::prelude::*;

use crate::node::Node;

/// One page of fields, for one table of a file. Keys that it does not list are left as they are.
#[derive(Clone, Copy)]
pub struct Form {
    /// The key of its title.
    pub title: &'static str,
    /// A new one, as TOML. The fields named here cannot be left empty.
    pub blank: &'static str,
    /// By their keys, which may have dots. The empty key is the table itself.
    pub fields: &'static [(&'static str, FieldKind)],
}

#[derive(Clone, Copy)]
pub enum FieldKind {
    Text,
    Whole,
    Number,
    /// A number, `true`, `false`, or else an expression, which is stored as text.
    Formula,
    /// Two numbers, such as `3, 5`.
    Pair,
    WholePair,
    /// Names with commas between.
    Words,
    /// Such as `hp = 50, atk = 2`.
    Table,
    /// With what its absence means.
    Flag(bool),
    /// One of some words, or none.
    Choice(&'static [&'static str]),
    /// Tables in order, each of one of these forms. It is a function, since commands hold commands.
    List(fn() -> &'static [Form]),
    /// Such a list under each of any of some keys.
    Lists(&'static [&'static str], fn() -> &'static [Form]),
    /// Tables of one form, by ids that the author chooses.
    Catalog(&'static Form),
}

/// For a table that none of its list's forms is for.
const OTHER: Form = Form { title: "form.other", blank: "", fields: &[("", FieldKind::Table)] };

impl Form {
    pub fn new_node(&self) -> Result<Node> {
        Node::parse_value(&format!("{{{}}}", self.blank))
    }

    /// A command is told by its first key, and a skill by its `kind`.
    pub fn of(node: &Node, forms: &'static [Self]) -> &'static Self {
        let is_for_it = |form: &&Self| {
            let blank = form.new_node().unwrap_or(Node::EMPTY);
            match blank.entries().first() {
                Some((key, kind)) if key == "kind" => node.get(key) == Some(kind),
                Some((key, _)) => node.get(key).is_some(),
                None => false,
            }
        };
        if let [only] = forms { only } else { forms.iter().find(is_for_it).unwrap_or(&OTHER) }
    }

    /// Its first values, for a line in a list.
    pub fn summary(&self, node: &Node) -> String {
        const LENGTH: usize = 34;
        let shown = self.fields.iter().filter(|(_, kind)| kind.is_typed());
        let values = shown.filter_map(|(key, kind)| {
            let value = if key.is_empty() { node } else { node.get(key)? };
            Some(kind.show(value))
        });
        let all = values.take(3).collect::<Vec<_>>().join("  ·  ");
        match all.char_indices().nth(LENGTH) {
            Some((end, _)) => format!("{}…", &all[..end]),
            None => all,
        }
    }
}

impl FieldKind {
    pub fn is_typed(self) -> bool {
        matches!(self, Self::Text) || self.hint().is_some()
    }

    /// The key of a hint at how it is typed.
    pub fn hint(self) -> Option<&'static str> {
        match self {
            Self::Whole => Some("hint.whole"),
            Self::WholePair => Some("hint.whole_pair"),
            Self::Number => Some("hint.number"),
            Self::Formula => Some("hint.formula"),
            Self::Pair => Some("hint.pair"),
            Self::Words => Some("hint.words"),
            Self::Table => Some("hint.table"),
            _ => None,
        }
    }

    pub fn show(self, node: &Node) -> String {
        match node {
            // A field has one line, and this is the control code for another.
            Node::Text(text) => text.replace('\n', r"\n"),
            Node::Plain(spelling) => spelling.clone(),
            Node::List(items) => {
                items.iter().map(|item| self.show(item)).collect::<Vec<_>>().join(", ")
            }
            Node::Table(_) => {
                let braced = node.to_string();
                braced[1..braced.len() - 1].trim().into()
            }
        }
    }

    /// `None` if the text is not of this kind.
    pub fn read(self, text: &str) -> Option<Node> {
        // A Chinese input method types its own comma.
        let parts = text.split([',', '，', '×', ' ']).filter(|part| !part.is_empty());
        match self {
            Self::Whole => number(text).filter(|number| number.to_value().is_integer()),
            Self::WholePair => Self::Pair.read(text).filter(|pair| pair.as_pair().is_some()),
            Self::Number => number(text),
            Self::Formula => {
                let is_plain = number(text).is_some() || text.parse::<bool>().is_ok();
                Some(if is_plain { Node::Plain(text.into()) } else { Node::Text(text.into()) })
            }
            Self::Pair => {
                let parts = parts.flat_map(|part| part.split_terminator(['x', 'X']));
                let numbers = parts.filter(|part| !part.is_empty()).map(number);
                numbers.collect::<Option<Vec<_>>>().filter(|it| it.len() == 2).map(Node::List)
            }
            Self::Words => Some(Node::List(parts.map(|word| Node::Text(word.into())).collect())),
            Self::Table => Node::parse_value(&format!("{{{text}}}")).ok(),
            _ => Some(Node::Text(text.into())),
        }
    }
}

fn number(text: &str) -> Option<Node> {
    let is_finite = text.parse::<f64>().is_ok_and(f64::is_finite);
    Node::parse_value(text).ok().filter(|_| is_finite)
}
