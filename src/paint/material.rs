//! Shaders that run on quads as they are drawn.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use glam::Vec4;

use super::CompiledShader;
use crate::assets::{Image, Sampling};
use crate::color::Color;
use crate::error::{Result, invalid};
use crate::geom::Vec2;
use crate::ordered;

/// How many textures of its own a material can have.
pub(crate) const MATERIAL_TEXTURES: usize = 4;

thread_local! {
    /// So that a hundred enemies which each ask for a flash are still one batch.
    static BUILT_IN: RefCell<Vec<Weak<Contents>>> = const { RefCell::new(Vec::new()) };
}

/// A shader for sprites, meshes, tiles and text, with the values of its uniforms. Clones are the
/// same material, and neighbours that share one are drawn in one batch.
///
/// Give one to an [entity](crate::scene::Entity::with_material). Each entity has four
/// [parameters](crate::scene::Entity::parameters_mut) of its own, and the first of those drives each
/// built-in material. [`Context::material`](crate::game::Context::material) compiles your own.
///
/// ```
/// # use proscenium::prelude::*;
/// use proscenium::paint::Material;
/// fn hurt(cx: &mut Context, enemy: EntityId) -> Result<Task> {
///     let entity = cx.entity_mut(enemy)?;
///     entity.set_material(Some(Material::flash(Color::WHITE)));
///     entity.parameters_mut()[0] = 1.0;
///     let strength = Property::entity(enemy, |enemy| &mut enemy.parameters_mut()[0]);
///     Ok(cx.tween(Tween::to(strength, 0.0, secs(0.2))))
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Material(pub(crate) Rc<Contents>);

#[derive(Debug)]
pub(crate) struct Contents {
    /// Shared with its duplicates, and replaced when its file changes.
    pub shader: Rc<RefCell<CompiledShader>>,
    pub uniforms: RefCell<BTreeMap<String, Uniform>>,
    /// Goes up when a uniform changes.
    pub revision: Cell<u64>,
}

/// The value of a material's uniform: a number, a vector, a [`Color`] or an [`Image`].
#[derive(Clone, Debug, PartialEq)]
pub struct Uniform(pub(crate) UniformValue);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum UniformValue {
    Numbers(Vec4),
    Texture(Image),
}

impl Material {
    /// Covers the picture with a colour, as far as the first parameter says, from 0 to 1.
    pub fn flash(color: Color) -> Self {
        Self::built_in(include_str!("materials/flash.frag"), [("color", color.into())])
    }

    /// Swaps colours by a small picture. Its top row has the art's own colours, up to 256, and each
    /// row below has those of one variant. The first parameter is the row to use.
    pub fn palette(rows: &Image) -> Self {
        let rows = rows.clone().with_sampling(Sampling::Nearest);
        Self::built_in(include_str!("materials/palette.frag"), [("palette", rows.into())])
    }

    /// Eats the picture away in blots with a glowing edge, as the first parameter goes from 0 to 1.
    /// `blot` is about how wide those are, in the entity's units.
    pub fn dissolve(edge: Color, blot: f32) -> Self {
        let uniforms = [("edge", edge.into()), ("blot", blot.into())];
        Self::built_in(include_str!("materials/dissolve.frag"), uniforms)
    }

    /// Built-in materials with equal uniforms are one and the same.
    pub(crate) fn built_in<const N: usize>(source: &str, uniforms: [(&str, Uniform); N]) -> Self {
        let uniforms = ordered::map_of(uniforms.map(|(name, value)| (name.to_owned(), value)));
        BUILT_IN.with_borrow_mut(|known| {
            known.retain(|material| material.strong_count() > 0);
            let mut alike = known
                .iter()
                .filter_map(Weak::upgrade)
                .filter(|it| *it.shader.borrow().source == *source)
                .peekable();
            let shader = alike.peek().map(|it| it.shader.clone());
            if let Some(equal) = alike.find(|it| *it.uniforms.borrow() == uniforms) {
                return Self(equal);
            }
            let compiled = || CompiledShader { source: source.into(), reads_time: false };
            let material =
                Self::new(shader.unwrap_or_else(|| Rc::new(compiled().into())), uniforms);
            known.push(Rc::downgrade(&material.0));
            material
        })
    }

    pub(crate) fn new(
        shader: Rc<RefCell<CompiledShader>>,
        uniforms: BTreeMap<String, Uniform>,
    ) -> Self {
        Self(Rc::new(Contents { shader, uniforms: uniforms.into(), revision: Cell::new(0) }))
    }

    /// Sets a uniform, for everything that has this material. One that is never set is zero.
    ///
    /// # Errors
    /// If the shader declares no uniform of that name, or the material is a built-in one. All that
    /// are made alike share one of those, so change a [`duplicate`](Self::duplicate).
    pub fn set(&self, name: &str, value: impl Into<Uniform>) -> Result<()> {
        if self.is_built_in() {
            return Err(invalid!(
                "a built-in material is shared, so set `{name}` on its `duplicate()`"
            ));
        }
        let value = value.into();
        let mut uniforms = self.0.uniforms.borrow_mut();
        match uniforms.get_mut(name) {
            Some(known) if *known == value => return Ok(()),
            Some(known) => *known = value,
            None => {
                let source = self.source();
                if !declared_uniforms(&source).any(|known| known == name) {
                    let unknown = invalid!("the shader has no uniform `{name}`");
                    return Err(unknown.suggesting(name, declared_uniforms(&source)));
                }
                uniforms.insert(name.into(), value);
            }
        }
        self.0.revision.update(|revision| revision + 1);
        Ok(())
    }

    /// Another material with the same shader, whose uniforms can then differ.
    #[must_use]
    pub fn duplicate(&self) -> Self {
        Self::new(self.0.shader.clone(), self.0.uniforms.borrow().clone())
    }

    fn is_built_in(&self) -> bool {
        BUILT_IN.with_borrow(|known| known.iter().any(|it| it.as_ptr() == Rc::as_ptr(&self.0)))
    }

    pub(crate) fn source(&self) -> Rc<str> {
        self.0.shader.borrow().source.clone()
    }

    pub(crate) fn reads_time(&self) -> bool {
        self.0.shader.borrow().reads_time
    }

    /// Whether it is a light's, which needs the normals of what it shines on.
    pub(crate) fn reads_normals(&self) -> bool {
        self.0.uniforms.borrow().contains_key("light_normals")
    }
}

/// Two are equal when one is a clone of the other.
impl PartialEq for Material {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// The words of each `uniform` statement. A driver cannot tell the names, since it drops unused ones.
fn declared_uniforms(source: &str) -> impl Iterator<Item = &str> {
    let statements = source.split("uniform").skip(1).filter_map(|rest| rest.split(';').next());
    let words =
        statements.flat_map(|it| it.split(|sign: char| !sign.is_alphanumeric() && sign != '_'));
    words.filter(|word| !word.is_empty())
}

impl From<f32> for Uniform {
    fn from(number: f32) -> Self {
        [number, 0.0, 0.0, 0.0].into()
    }
}

impl From<Vec2> for Uniform {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        [x, y, 0.0, 0.0].into()
    }
}

impl From<[f32; 4]> for Uniform {
    fn from(numbers: [f32; 4]) -> Self {
        Self(UniformValue::Numbers(numbers.into()))
    }
}

/// For a `vec3` or `vec4`. It is not premultiplied.
impl From<Color> for Uniform {
    fn from(Color { r, g, b, a }: Color) -> Self {
        [r, g, b, a].into()
    }
}

/// For a `sampler2D`, which repeats, and gives premultiplied colours.
impl From<Image> for Uniform {
    fn from(image: Image) -> Self {
        Self(UniformValue::Texture(image))
    }
}
