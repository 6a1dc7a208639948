//! Compiles a game's materials, and keeps those from files up to date.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::assets::normalize;
use crate::game::Context;
use crate::paint::{CompiledShader, Material, ShaderUse};
use crate::{Error, Result};

/// They are kept for good, since their uniforms are.
#[derive(Default)]
struct LoadedMaterials(BTreeMap<PathBuf, Material>);

/// Materials.
impl Context {
    /// Compiles a [`Material`]. Its shader is GLSL ES 3.00 with no `#version` line, and defines
    /// `vec4 shade(vec2 uv)`, which returns a premultiplied colour. It may declare uniforms of the types
    /// `float`, `vec2`, `vec3`, `vec4`, `int` and `bool`, and four `sampler2D`s.
    ///
    /// | It can use | Which is |
    /// |---|---|
    /// | `uv` | from 0 at the top left of the sprite's image, the tile or the glyph, to 1 at its bottom right |
    /// | `picture(uv)` | the premultiplied colour there |
    /// | `size` | the width and height of that image, in its pixels |
    /// | `position` | where this pixel is, in the entity's own coordinates |
    /// | `parameters` | the `vec4` of the entity's [parameters](crate::scene::Entity::parameters_mut) |
    /// | `tint` | the tint and opacity, which multiply the result; the shader may change it |
    /// | `time` | the screen's seconds |
    ///
    /// # Errors
    /// The driver's complaint, with its line. With no window and no OpenGL, nothing is checked.
    pub fn material(&mut self, source: &str) -> Result<Material> {
        let shader = self.compile(source, ShaderUse::Material)?;
        Ok(Material::new(Rc::new(RefCell::new(shader)), BTreeMap::new()))
    }

    /// As [`Self::material`], from a file. Loading it again gives the same material. With the live
    /// tools, it follows its file.
    pub fn load_material(&mut self, path: impl AsRef<Path>) -> Result<Material> {
        let path = normalize(path.as_ref());
        if self.state::<LoadedMaterials>().is_err() {
            self.set_state(LoadedMaterials::default());
        }
        if let Some(known) = self.state::<LoadedMaterials>()?.0.get(&path) {
            return Ok(known.clone());
        }
        let material =
            Material::new(Rc::new(RefCell::new(self.compile_file(&path)?)), BTreeMap::new());
        self.state_mut::<LoadedMaterials>()?.0.insert(path, material.clone());
        Ok(material)
    }

    /// If a material came from a file, compiles that again. One that is broken leaves it as it was.
    #[cfg(feature = "tools")]
    pub(crate) fn reload_material(&mut self, path: &Path) -> Result<()> {
        if let Some(material) = self.state::<LoadedMaterials>().ok().and_then(|it| it.0.get(path)) {
            material.0.shader.replace(self.compile_file(path)?);
            self.renderer.repaint_all();
        }
        Ok(())
    }

    fn compile_file(&self, path: &Path) -> Result<CompiledShader> {
        self.assets.read(path, |file| self.compile(&file.text()?, ShaderUse::Material))
    }

    pub(super) fn compile(&self, source: &str, purpose: ShaderUse) -> Result<CompiledShader> {
        let source = source.into();
        let graphics = self.host.graphics.as_ref().ok_or(Error::Cancelled)?;
        let reads_time = graphics.borrow_mut().compile(&source, purpose)?;
        Ok(CompiledShader { source, reads_time })
    }
}
