//! The faces of one typeface, such as its regular, bold and italic.

use std::rc::Rc;

use super::clusters::is_invisible;
use super::face::{Face, Variant};
use super::language::Language;

#[derive(Clone)]
pub(super) struct Family {
    /// Never empty, each with what it is used for. The first says which characters the family has.
    members: Vec<(Variant, Rc<Face>)>,
    /// The language that it is a fallback for.
    pub language: Option<Language>,
}

/// The face that draws a character, and what must be faked since the family lacks it.
#[derive(Clone)]
pub(super) struct Choice {
    pub face: Rc<Face>,
    pub thicken: bool,
    pub slant: bool,
}

impl Family {
    pub fn new(face: Rc<Face>) -> Self {
        Self { members: vec![(face.variant, face)], language: None }
    }

    pub fn first(&self) -> &Rc<Face> {
        &self.members[0].1
    }

    /// Adds a face in place of any other but the first that is used for `variant`.
    pub fn add(&mut self, variant: Variant, face: Rc<Face>) {
        self.members.extract_if(1.., |(known, _)| *known == variant).for_each(drop);
        self.members.push((variant, face));
    }

    pub fn add_all(&mut self, other: &Self) {
        other.members.iter().for_each(|(variant, face)| self.add(*variant, face.clone()));
    }

    /// Makes the first face the regular one, whatever weight it says that it has.
    pub fn set_bold(&mut self, bold: Rc<Face>) {
        self.members[0].0.weight = Variant::REGULAR.weight;
        self.add(Variant { is_italic: self.members[0].0.is_italic, ..Variant::BOLD }, bold);
    }

    #[inline]
    pub fn has(&self, grapheme: &str) -> bool {
        grapheme.chars().all(|character| self.first().has(character) || is_invisible(character))
    }

    pub fn choose(&self, wanted: Variant, character: char) -> Choice {
        let (role, member) = self.nearest(wanted, character);
        let face = member.varied(wanted);
        let is_instance = face.id != member.id;
        // A face that is bold anyway is thickened too, or bold would not stand out from the rest.
        let regular = Variant { weight: Variant::REGULAR.weight, ..wanted };
        let is_heavier = || {
            if is_instance {
                face.variant.is_bold()
            } else {
                role.is_bold() && self.nearest(regular, character).1.id != member.id
            }
        };
        let thicken = wanted.is_bold() && !face.is_color && !is_heavier();
        let slant = wanted.is_italic && !face.is_color && !face.variant.is_italic;
        Choice { face, thicken, slant }
    }

    fn nearest(&self, wanted: Variant, character: char) -> &(Variant, Rc<Face>) {
        if self.members.len() == 1 {
            return &self.members[0];
        }
        let distance = |(role, _): &&(Variant, Rc<Face>)| {
            // As in CSS, a tie goes to the lighter face, unless bold is wanted.
            let is_wrong_way = (role.weight > wanted.weight) != wanted.is_bold();
            (role.is_italic != wanted.is_italic, role.weight.abs_diff(wanted.weight), is_wrong_way)
        };
        let nearest = self.members.iter().min_by_key(distance);
        let nearest = nearest.filter(|(_, face)| face.id == self.first().id || face.has(character));
        nearest.unwrap_or(&self.members[0])
    }
}

impl PartialEq for Family {
    fn eq(&self, other: &Self) -> bool {
        let id = |(variant, face): &(Variant, Rc<Face>)| (*variant, face.id);
        self.language == other.language
            && self.members.iter().map(id).eq(other.members.iter().map(id))
    }
}
