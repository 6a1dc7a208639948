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
    /// A file or folder to fetch only when the game loads it; give this once for each
    #[arg(long, value_name = "PATH")]
    on_demand: Vec<PathBuf>,
    /// Write the site here
    #[arg(long, value_name = "DIR", default_value = "site")]
    out: PathBuf,
    /// Then serve it on localhost; 0 takes any free port
    #[arg(long, value_name = "PORT")]
    serve: Option<u16>,
}

fn main() -> Result<()> {
    let Options { wasm, files, on_demand, out, serve: port } = Options::parse();
    let [files, on_demand] = [files, on_demand].map(|roots| find_files(Path::new(""), &roots));
    write_site(&wasm, &files?, &on_demand?, &out)?;
    println!("The site is in {}", out.display());
    port.map_or(Ok(()), |port| serve(&out, port))
}
