//! `proscenium bundle`: builds a game, lays out its files as a system expects, and zips them.

mod archive;
mod compile;
mod layout;
mod licenses;
mod project;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use self::compile::Program;
use self::project::Project;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Target {
    Linux,
    Windows,
    Macos,
    Web,
}

impl Target {
    fn name(self) -> &'static str {
        match self {
            Self::Linux => "linux",
            Self::Windows => "windows",
            Self::Macos => "macos",
            Self::Web => "web",
        }
    }
}

#[derive(clap::Args)]
pub struct Options {
    /// The system that the players have
    #[arg(long)]
    target: Target,
    /// The program to bundle, if the package has several
    #[arg(long, value_name = "NAME", conflicts_with = "example")]
    bin: Option<String>,
    /// Bundle an example of the package
    #[arg(long, value_name = "NAME")]
    example: Option<String>,
    /// What players see it called [default: the manifest's, or the program's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Cargo features to turn on, with commas between
    #[arg(long, value_name = "LIST")]
    features: Option<String>,
    /// Files and folders that the game reads, from the package's folder [default: assets]
    #[arg(long, value_name = "PATH", num_args = 1..)]
    assets: Option<Vec<PathBuf>>,
    /// A square PNG, best of 256 px or more [default: assets/icon.png]
    #[arg(long, value_name = "FILE")]
    icon: Option<PathBuf>,
    /// Take this program, built elsewhere with PROSCENIUM_BUNDLE=1, and build none
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
    /// Write the zip here [default: target/bundle/NAME-TARGET.zip]
    #[arg(long, value_name = "FILE.zip")]
    out: Option<PathBuf>,
    /// Then serve the web build on localhost; 0 takes any free port
    #[arg(long, value_name = "PORT")]
    serve: Option<u16>,
}

pub fn run(options: &Options) -> Result<()> {
    let target = options.target;
    ensure!(options.serve.is_none() || target == Target::Web, "--serve needs --target web");
    // Whatever is wrong with the project is said before the long build.
    let project = Project::read(options)?;
    let program = match &options.program {
        Some(path) => Program::prebuilt(&project, path),
        None => compile::build(&project, options)?,
    };
    let licenses = licenses::gather(&project, &program)?;

    let staging = tempfile::tempdir()?;
    let runnable = layout::write(target, &project, &program.path, &licenses, staging.path())?;
    let name = format!("bundle/{}-{}.zip", project.name, target.name());
    let usual = project.metadata.target_directory.join(name).into_std_path_buf();
    let out = options.out.clone().unwrap_or(usual);
    archive::write(staging.path(), runnable.as_deref(), &out)
        .with_context(|| out.display().to_string())?;
    println!("Wrote {} ({:.1} MB)", out.display(), fs::metadata(&out)?.len() as f64 / 1e6);
    options.serve.map_or(Ok(()), |port| proscenium_web::serve(staging.path(), port))
}
