//! Turns a Proscenium game that was built for WebAssembly into a static site.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use proscenium_web::{find_files, serve, write_site};

#[derive(Parser)]
#[command(about)]
struct Options {
    /// The game, built with --target wasm32-unknown-unknown
    wasm: PathBuf,
    /// Files and folders that the game reads, by the relative paths that it uses
    files: Vec<PathBuf>,
    /// Write the site here
    #[arg(long, value_name = "DIR", default_value = "site")]
    out: PathBuf,
    /// Then serve it on localhost; 0 takes any free port
    #[arg(long, value_name = "PORT")]
    serve: Option<u16>,
}

fn main() -> Result<()> {
    let Options { wasm, files, out, serve: port } = Options::parse();
    write_site(&wasm, &find_files(Path::new(""), &files)?, &out)?;
    println!("The site is in {}", out.display());
    port.map_or(Ok(()), |port| serve(&out, port))
}
