//! A copy of some file while its forms are open. The map's document sees it only on OK.

use std::collections::BTreeMap;
use std::rc::Rc;

use proscenium::prelude::*;

use crate::field::{FieldKind, Form};
use crate::node::{Node, Step, below, then};
use crate::orders::Order;

#[derive(Clone)]
pub struct Page {
    pub path: Vec<Step>,
    pub form: &'static Form,
    /// It began as its form's blank, so its fields must all be filled in.
    pub is_new: bool,
}

pub struct Draft {
    pub root: Node,
    original: Node,
    /// The dialog that last showed it.
    pub window: Option<EntityId>,
    /// The open page is the last, and those before it lead there.
    pub trail: Vec<Page>,
    /// What has been typed on that page, by the fields' keys.
    pub typed: BTreeMap<&'static str, String>,
    pub done: Rc<dyn Fn(Node) -> Order>,
}

impl Draft {
    pub fn new(root: Node, form: &'static Form, done: impl Fn(Node) -> Order + 'static) -> Self {
        Self {
            original: root.clone(),
            root,
            window: None,
            trail: vec![Page { path: Vec::new(), form, is_new: false }],
            typed: BTreeMap::new(),
            done: Rc::new(done),
        }
    }

    /// For questions that are in no file.
    pub fn blank(root: Node, form: &'static Form, done: impl Fn(Node) -> Order + 'static) -> Self {
        let mut draft = Self::new(root, form, done);
        draft.trail[0].is_new = true;
        draft
    }

    pub fn is_changed(&self) -> bool {
        self.root != self.original || !self.typed.is_empty()
    }

    /// Opens a page below the open one. If there is no table there, it makes one.
    pub fn enter(&mut self, path: Vec<Step>, form: &'static Form) -> Result<()> {
        let is_new = self.root.at(&path).is_none();
        if is_new {
            self.root.put(&path, form.new_node()?);
        }
        self.trail.push(Page { path, form, is_new });
        Ok(())
    }

    pub fn page(&self) -> Page {
        self.trail[self.trail.len() - 1].clone()
    }

    /// Adds a table to a list, and opens it.
    pub fn add(&mut self, list: &[Step], form: &'static Form) -> Result<()> {
        let length = self.root.at(list).map_or(0, |list| list.items().len());
        self.enter(then(list, Step::Index(length)), form)
    }

    /// Swaps an item of a list with the one before it.
    pub fn raise(&mut self, list: &[Step], index: usize) {
        let mut items = self.root.at(list).map_or(Vec::new(), |list| list.items().to_vec());
        if (1..items.len()).contains(&index) {
            items.swap(index - 1, index);
            self.root.put(list, Node::List(items));
        }
    }

    /// Removes the open page's table, and its list if that is then empty.
    pub fn remove_page(&mut self) {
        let Some(Page { path, .. }) = self.trail.pop() else { return };
        self.typed.clear();
        self.root.remove(&path);
        let list = &path[..path.len() - 1];
        if self.root.at(list) == Some(&Node::List(Vec::new())) {
            self.root.remove(list);
        }
    }

    /// Takes in what has been typed. The error is for the author to read.
    pub fn commit(&mut self) -> Result<(), Phrase> {
        let Page { path, form, is_new } = self.page();
        let blank = form.new_node().unwrap_or(Node::EMPTY);
        for &(key, kind) in form.fields.iter().filter(|(_, kind)| kind.is_typed()) {
            let place = below(&path, key);
            let complaint = |why: &str| Phrase::key(why).with_phrase("field", label(key));
            let node = match self.typed.get(key).map(|text| text.trim()) {
                None => self.root.at(&place).cloned(),
                Some("") => None,
                Some(text) => Some(kind.read(text).ok_or_else(|| {
                    let hint = Phrase::key(kind.hint().unwrap_or_default());
                    complaint("error.mistyped").with_phrase("hint", hint)
                })?),
            };
            // What a file did without, such as a name that is in `lang`, may stay away.
            let is_asked = is_new || self.typed.contains_key(key);
            let is_needed = is_asked && blank.at(&below(&[], key)).is_some();
            match node.filter(|node| !is_needed || !FieldKind::Text.show(node).is_empty()) {
                Some(node) => self.root.put(&place, node),
                None if is_needed => return Err(complaint("error.needed")),
                None => self.root.remove(&place),
            }
        }
        self.typed.clear();
        Ok(())
    }
}

pub fn label(key: &str) -> Phrase {
    Phrase::key(format!(
        "field.{}",
        if key.is_empty() { "all".into() } else { key.replace('.', "_") }
    ))
}
