//! `proscenium new`: copies the game in `template`, under a new name.

mod origin;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use self::origin::Dependency;

/// The names that the template goes by, so that it builds and is tested as it stands.
const TEMPLATE_NAME: &str = "new-game";
const TEMPLATE_TITLE: &str = "New Game";

/// Cargo or Windows has its own use for these.
const RESERVED_NAMES: [&str; 10] =
    ["proscenium", "build", "deps", "examples", "incremental", "test", "con", "prn", "aux", "nul"];

const TEXTS: [(&str, &str); 4] = [
    ("Cargo.toml", include_str!("../template/Cargo.toml.in")),
    ("README.md", include_str!("../template/README.md")),
    ("src/main.rs", include_str!("../template/src/main.rs")),
    (".gitignore", "/target\n"),
];

const PICTURES: [(&str, &[u8]); 5] = [
    ("assets/apple.png", include_bytes!("../template/assets/apple.png")),
    ("assets/cursor.png", include_bytes!("../template/assets/cursor.png")),
    ("assets/hero.png", include_bytes!("../template/assets/hero.png")),
    ("assets/icon.png", include_bytes!("../template/assets/icon.png")),
    ("assets/meadow.png", include_bytes!("../template/assets/meadow.png")),
];

#[derive(clap::Args)]
pub struct Options {
    /// The folder to make, which also names the game
    name: PathBuf,
    /// Depend on Proscenium from this git repository [default: where this command came from]
    #[arg(long, value_name = "URL", conflicts_with = "path")]
    git: Option<String>,
    /// Depend on Proscenium in this folder
    #[arg(long, value_name = "DIR")]
    path: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let folder = &options.name;
    let typed =
        folder.file_name().and_then(|name| name.to_str()).context("give the game a name")?;
    let name = package_name(typed)?;
    let is_free = fs::read_dir(folder).map_or(!folder.exists(), |mut all| all.next().is_none());
    ensure!(is_free, "{} exists already; choose another name", folder.display());
    let dependency = match (&options.git, &options.path) {
        (Some(url), _) => Dependency::git(url),
        (_, Some(path)) => Dependency::path(path)?,
        _ => Dependency::of_this_command()?,
    };

    for (file, text) in TEXTS {
        let text = text
            .replace(TEMPLATE_NAME, &name)
            .replace(TEMPLATE_TITLE, &title(typed))
            .replace("BINDGEN_VERSION", &proscenium_web::bindgen_version())
            .replace("DEPENDENCY", &dependency.to_string());
        write(&folder.join(file), text.as_bytes())?;
    }
    for (file, bytes) in PICTURES {
        write(&folder.join(file), bytes)?;
    }
    println!("Made {}. In that folder, `cargo run` plays it.", folder.display());
    Ok(())
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.and_then(|()| fs::write(path, bytes)).with_context(|| path.display().to_string())
}

/// A name that Cargo takes for a package, and the library for a folder of saves.
fn package_name(typed: &str) -> Result<String> {
    let name = typed.split_whitespace().collect::<Vec<_>>().join("-").to_lowercase();
    let is_plain = name.chars().all(|it| it.is_alphanumeric() || it == '-' || it == '_');
    ensure!(
        is_plain && name.starts_with(char::is_alphabetic) && name.chars().count() <= 60,
        "`{typed}` cannot name a game: start with a letter, and use up to 60 letters, digits, \
         spaces, `-` and `_`"
    );
    ensure!(!RESERVED_NAMES.contains(&name.as_str()), "`{typed}` is reserved; choose another name");
    Ok(name)
}

/// `apple-quest` is `Apple Quest`.
fn title(typed: &str) -> String {
    let capitalize = |word: &str| {
        let mut letters = word.chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        first.chain(letters).collect::<String>()
    };
    let words = typed.split([' ', '-', '_']).filter(|word| !word.is_empty());
    words.map(capitalize).collect::<Vec<_>>().join(" ")
}
