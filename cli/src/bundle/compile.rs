//! Builds the program with Cargo, and learns which packages went into it.

use std::collections::BTreeSet;
use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Message, PackageId};

use super::project::Project;
use super::{Options, Target};

/// Windows from any other system, through MinGW-w64.
const CROSS_WINDOWS: &str = "x86_64-pc-windows-gnu";

pub struct Program {
    pub path: PathBuf,
    /// The packages that it links.
    pub packages: BTreeSet<PackageId>,
    pub links_mingw: bool,
}

impl Program {
    /// Nothing tells what a program from elsewhere links, so all that it might is counted.
    pub fn prebuilt(project: &Project, path: &Path) -> Self {
        let packages = project.metadata.packages.iter().map(|package| package.id.clone());
        let links_mingw = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("exe"));
        Self { path: path.into(), packages: packages.collect(), links_mingw }
    }
}

pub fn build(project: &Project, options: &Options) -> Result<Program> {
    let triple = triple_for(options.target)?;
    check_toolchain(&triple)?;
    if options.target == Target::Web {
        check_bindgen(project)?;
    }
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--message-format=json-render-diagnostics", "--target", &triple]);
    cargo.args(["--profile", profile_for(project, options.target)?]);
    cargo.args([if options.example.is_some() { "--example" } else { "--bin" }, &project.name]);
    if let Some(features) = &options.features {
        cargo.args(["--features", features]);
    }
    if triple.ends_with("-msvc") {
        // Otherwise players would have to install Microsoft's C runtime.
        let flags = r#"["-C", "target-feature=+crt-static"]"#;
        cargo.args(["--config", &format!("target.{triple}.rustflags = {flags}")]);
    }
    // The library reads this as it is compiled.
    cargo.env("PROSCENIUM_BUNDLE", "1");
    let mut cargo = cargo.stdout(Stdio::piped()).spawn().context("cannot run cargo")?;

    let mut path = None;
    let mut packages = BTreeSet::new();
    let output = BufReader::new(cargo.stdout.take().context("cargo gave no output")?);
    for message in Message::parse_stream(output) {
        let Message::CompilerArtifact(artifact) = message? else { continue };
        // Build scripts and macros are built outside the target's folder, and are not linked.
        if artifact.filenames.iter().any(|file| file.iter().any(|part| part == triple)) {
            packages.insert(artifact.package_id);
            path = artifact.executable.or(path);
        }
    }
    ensure!(cargo.wait()?.success(), "the game did not build");
    let path = path.context("cargo built no program")?.into();
    Ok(Program { path, packages, links_mingw: triple.ends_with("windows-gnu") })
}

fn triple_for(target: Target) -> Result<String> {
    match target {
        Target::Web => Ok("wasm32-unknown-unknown".into()),
        _ if target.name() == std::env::consts::OS => rustc(&["--print", "host-tuple"]),
        Target::Windows => Ok(CROSS_WINDOWS.into()),
        Target::Linux | Target::Macos => bail!(
            "a program for {0} can be built only on {0}; run this there, or give one with --program",
            target.name()
        ),
    }
}

fn check_toolchain(triple: &str) -> Result<()> {
    let library = rustc(&["--print", "target-libdir", "--target", triple])?;
    let has_library = Path::new(&library).is_dir();
    ensure!(has_library, "Rust lacks a target. Run:\n    rustup target add {triple}");
    let lacks_linker = || Command::new("x86_64-w64-mingw32-gcc").arg("--version").output().is_err();
    if triple == CROSS_WINDOWS && !cfg!(windows) && lacks_linker() {
        bail!(
            "building for Windows needs MinGW-w64. On Debian or Ubuntu, or on a Mac:\n    \
             sudo apt-get install gcc-mingw-w64-x86-64\n    brew install mingw-w64"
        );
    }
    Ok(())
}

/// The two halves of wasm-bindgen, in the game and in this command, must be of one version.
fn check_bindgen(project: &Project) -> Result<()> {
    let needed = proscenium_web::bindgen_version();
    let found = project.metadata.packages.iter().find(|package| *package.name == "wasm-bindgen");
    match found.map(|package| package.version.to_string()) {
        Some(found) if found != needed => bail!(
            "the game has wasm-bindgen {found}, and this command needs {needed}. Put this in \
             Cargo.toml, and run `cargo update`:\n    \
             [target.'cfg(target_family = \"wasm\")'.dependencies]\n    \
             wasm-bindgen = \"={needed}\""
        ),
        _ => Ok(()),
    }
}

/// The profile `web` or `ship`, if the project has it.
fn profile_for(project: &Project, target: Target) -> Result<&'static str> {
    let manifest = fs::read_to_string(project.metadata.workspace_root.join("Cargo.toml"))?;
    let manifest: toml::Table = manifest.parse()?;
    let name = if target == Target::Web { "web" } else { "ship" };
    let has_it = manifest.get("profile").is_some_and(|profiles| profiles.get(name).is_some());
    Ok(if has_it { name } else { "release" })
}

fn rustc(arguments: &[&str]) -> Result<String> {
    let output = Command::new("rustc").args(arguments).output().context("cannot run rustc")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().into())
}
