//! Text entities that follow the language.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use crate::Result;
use crate::game::Context;
use crate::scene::{EntityId, Text};
use crate::text::{Font, Phrase};

#[derive(Default)]
struct BoundTexts {
    phrases: RefCell<BTreeMap<EntityId, Phrase>>,
    /// How many there were when those of removed entities were last dropped.
    pruned_to: Cell<usize>,
    /// The revision of the strings that they show.
    revision: Cell<u64>,
}

/// Text that follows the language.
impl Context {
    /// Sets what a [`Text`] entity says, now and whenever the language changes.
    pub fn bind_text(&mut self, id: EntityId, phrase: impl Into<Phrase>) -> Result<()> {
        let phrase = phrase.into();
        // The UI's tick keeps them up to date.
        self.window_manager();
        self.show_phrase(id, &phrase)?;
        let bound = self.shared_local::<BoundTexts>();
        let mut phrases = bound.phrases.borrow_mut();
        phrases.insert(id, phrase);
        if phrases.len() > 2 * bound.pruned_to.get() {
            phrases.retain(|&id, _| self.contains(id));
            bound.pruned_to.set(phrases.len());
        }
        Ok(())
    }

    /// The mistakes in the string tables, a line each: missing keys, unequal arguments, missing plural
    /// forms, broken codes, and characters that neither the theme's font nor any loaded one has.
    pub fn check_strings(&self) -> Vec<String> {
        let loaded = Font::all_in(self.assets());
        let fonts = [&self.theme().text.font, &loaded]
            .into_iter()
            .fold(Font::default(), Font::with_fallback);
        self.strings().check(&self.markup, &fonts)
    }

    pub(super) fn update_bound_texts(&mut self) {
        let bound = self.shared_local::<BoundTexts>();
        if bound.revision.replace(self.text_revision) != self.text_revision {
            bound.phrases.borrow_mut().retain(|&id, phrase| self.show_phrase(id, phrase).is_ok());
        }
    }

    fn show_phrase(&mut self, id: EntityId, phrase: &Phrase) -> Result<()> {
        let text = self.rich_text(phrase);
        self.kind_mut::<Text>(id).map(|shown| shown.set_text(text))
    }
}
