//! What to bundle, from the package's manifest and the command line.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{CargoOpt, Metadata, MetadataCommand, Package};
use image::DynamicImage;
use proscenium_web::Files;
use serde::Deserialize;

use super::{Options, Target};

const DEFAULT_ICON: &[u8] = include_bytes!("../../template/assets/icon.png");

/// The table `[package.metadata.proscenium]` of a manifest. Its paths start at the package's folder.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    title: Option<String>,
    identifier: Option<String>,
    assets: Option<Vec<PathBuf>>,
    /// Those of the assets that a browser fetches only when the game loads them.
    on_demand: Vec<PathBuf>,
    icon: Option<PathBuf>,
    /// The licences of what the package builds into its code, such as a font.
    pub licenses: Vec<PathBuf>,
}

impl Settings {
    pub fn of(package: &Package) -> Result<Self> {
        let Some(table) = package.metadata.get("proscenium") else { return Ok(Self::default()) };
        Self::deserialize(table).with_context(|| {
            format!("in [package.metadata.proscenium] of {}", package.manifest_path)
        })
    }
}

pub struct Project {
    pub metadata: Metadata,
    pub package: Package,
    /// The program's name, with no extension.
    pub name: String,
    pub title: String,
    /// What macOS knows the game by.
    pub identifier: String,
    pub assets: Files,
    pub on_demand: Files,
    pub icon: DynamicImage,
}

impl Project {
    pub fn read(options: &Options) -> Result<Self> {
        let mut command = MetadataCommand::new();
        if let Some(features) = &options.features {
            command.features(CargoOpt::SomeFeatures(vec![features.clone()]));
        }
        let metadata = command.verbose(true).exec().context("run this in a game's folder")?;
        let package = metadata.root_package().context("run this in the game's own folder")?.clone();
        let folder = folder_of(&package);
        let settings = Settings::of(&package)?;
        let name = program_name(&package, options)?;

        let if_there = |path: &str| folder.join(path).exists().then(|| PathBuf::from(path));
        let roots = options.assets.clone().or(settings.assets);
        let roots = roots.unwrap_or_else(|| Vec::from_iter(if_there("assets")));
        let assets = proscenium_web::find_files(folder, &roots)?;
        let on_demand = proscenium_web::find_files(folder, &settings.on_demand)?;
        if matches!(options.target, Target::Windows | Target::Macos) {
            check_names(&assets, options.target)?;
        }
        let icon = options.icon.clone().or(settings.icon).or_else(|| if_there("assets/icon.png"));
        let icon = match icon {
            Some(path) => read_icon(&folder.join(path))?,
            None => {
                eprintln!("warning: there is no assets/icon.png, so the game gets a stock icon");
                image::load_from_memory(DEFAULT_ICON)?
            }
        };
        let identifier = format!("games.proscenium.{}", name.replace('_', "-"));
        Ok(Self {
            title: options.title.clone().or(settings.title).unwrap_or_else(|| name.clone()),
            identifier: settings.identifier.unwrap_or(identifier),
            name,
            assets,
            on_demand,
            icon,
            package,
            metadata,
        })
    }
}

pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().unwrap_or(Path::new(""))
}

fn program_name(package: &Package, options: &Options) -> Result<String> {
    let chosen = options.example.as_ref().or(options.bin.as_ref()).or(package.default_run.as_ref());
    if let Some(name) = chosen {
        return Ok(name.clone());
    }
    let programs = package.targets.iter().filter(|target| target.is_bin());
    match programs.map(|target| target.name.as_str()).collect::<Vec<_>>().as_slice() {
        [only] => Ok((*only).into()),
        [] => bail!("{} has no program; name one of its examples with --example", package.name),
        several => bail!("name the program with --bin: one of {}", several.join(", ")),
    }
}

fn read_icon(path: &Path) -> Result<DynamicImage> {
    let bytes = fs::read(path).with_context(|| path.display().to_string())?;
    let icon = image::load_from_memory(&bytes);
    let icon = icon.with_context(|| format!("{} must be a PNG", path.display()))?;
    let (width, height) = (icon.width(), icon.height());
    ensure!(width == height, "{} is {width}x{height}; an icon must be square", path.display());
    Ok(icon)
}

/// Refuses files that the players' system could not unpack.
fn check_names(assets: &Files, target: Target) -> Result<()> {
    let mut by_lowercase = BTreeMap::new();
    for name in assets.keys() {
        if let Some(twin) = by_lowercase.insert(name.to_lowercase(), name) {
            bail!("{twin} and {name} differ only in letter case, so one would replace the other");
        }
        let forbidden = name.chars().find(|&sign| r#"<>:"\|?*"#.contains(sign));
        if let Some(sign) = forbidden.filter(|_| target == Target::Windows) {
            bail!("{name} has `{sign}` in its name, which Windows does not allow");
        }
    }
    Ok(())
}
