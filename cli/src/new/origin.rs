//! Where a new game gets Proscenium from.

use std::fmt;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use url::Url;

/// The table that follows `proscenium =` in a manifest.
pub struct Dependency(toml::Table);

impl Dependency {
    fn new(key: &str, value: &str) -> Self {
        Self(toml::Table::from_iter([(key.into(), value.into())]))
    }

    pub fn git(url: &str) -> Self {
        Self::new("git", url)
    }

    pub fn path(folder: &Path) -> Result<Self> {
        let folder = std::path::absolute(folder)?;
        let has_manifest = folder.join("Cargo.toml").is_file();
        ensure!(has_manifest, "{} has no Cargo.toml, so it is not Proscenium", folder.display());
        Ok(Self::new("path", folder.to_str().context("the path is not Unicode")?))
    }

    /// Where `cargo install` got this command from, or else the checkout that it was built in.
    pub fn of_this_command() -> Result<Self> {
        let found = match install_source() {
            Some(source) => Self::of_source(&source),
            None => Self::around(Path::new(env!("CARGO_MANIFEST_DIR"))),
        };
        found.context("say where Proscenium is, with --git URL or --path DIR")
    }

    /// The library lies in the folder above this command's package.
    fn around(package: &Path) -> Result<Self> {
        Self::path(package.parent().unwrap_or(package))
    }

    /// Reads a source as Cargo writes it: `git+URL?branch=NAME#COMMIT`, or `path+file:///FOLDER`.
    fn of_source(source: &str) -> Result<Self> {
        let unknown = || format!("this command was installed from {source}");
        let (kind, url) = source.split_once('+').with_context(unknown)?;
        let mut url = Url::parse(url).with_context(unknown)?;
        if kind == "path" {
            return Self::around(&url.to_file_path().ok().with_context(unknown)?);
        }
        ensure!(kind == "git", unknown());
        let reference: Vec<_> = url.query_pairs().into_owned().collect();
        url.set_query(None);
        url.set_fragment(None);
        let mut dependency = Self::git(url.as_str());
        for (key, value) in reference {
            dependency.0.insert(key, value.into());
        }
        Ok(dependency)
    }
}

impl fmt::Display for Dependency {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        toml::Value::Table(self.0.clone()).fmt(formatter)
    }
}

/// Cargo lists what it has installed beside its `bin` folder, as `NAME VERSION (SOURCE)`.
fn install_source() -> Option<String> {
    let program = std::env::current_exe().ok()?;
    let list = fs::read_to_string(program.parent()?.with_file_name(".crates.toml")).ok()?;
    let list: toml::Table = list.parse().ok()?;
    let mut entries = list.get("v1")?.as_table()?.keys();
    let entry = entries.find(|entry| entry.starts_with(concat!(env!("CARGO_PKG_NAME"), " ")))?;
    Some(entry.split_once('(')?.1.strip_suffix(')')?.into())
}
