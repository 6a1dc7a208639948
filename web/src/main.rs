//! Turns a Proscenium game that was built for WebAssembly into a static site.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;
use serde_json::json;
use tiny_http::{Header, Response, Server};
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

/// Every file of a site, with its type.
const SITE: [(&str, &str); 6] = [
    ("index.html", "text/html; charset=utf-8"),
    ("loader.js", "text/javascript"),
    ("game.js", "text/javascript"),
    ("game_bg.wasm", "application/wasm"),
    ("files.json", "application/json"),
    ("files.bin", "application/octet-stream"),
];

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
    let (names, pack) = pack(&files)?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(&wasm).out_name("game").web(true)?.typescript(false);
    bindgen.remove_name_section(true).generate(&out)?;
    let index = json!({ "wasm": fs::metadata(out.join("game_bg.wasm"))?.len(), "files": names });
    fs::write(out.join("files.json"), index.to_string())?;
    fs::write(out.join("files.bin"), pack)?;
    fs::write(out.join("index.html"), include_str!("../index.html"))?;
    fs::write(out.join("loader.js"), include_str!("../loader.js"))?;
    println!("The site is in {}", out.display());
    port.map_or(Ok(()), |port| serve(&out, port))
}

/// A file's path and length.
type Entry = (String, usize);

/// The files, and all of their bytes in that order.
fn pack(roots: &[PathBuf]) -> Result<(Vec<Entry>, Vec<u8>)> {
    let (mut names, mut pack) = (Vec::new(), Vec::new());
    for root in roots {
        let is_within =
            root.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir));
        ensure!(is_within, "{} must be a relative path with no `..`", root.display());
        let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
        for entry in walk.filter_entry(|it| it.depth() == 0 || !is_hidden(it.file_name())) {
            let path = entry?.into_path();
            if path.is_file() {
                let bytes = fs::read(&path).with_context(|| path.display().to_string())?;
                let parts = path.iter().filter(|&part| part != ".").map(|it| it.to_string_lossy());
                names.push((parts.collect::<Vec<_>>().join("/"), bytes.len()));
                pack.extend(bytes);
            }
        }
    }
    Ok((names, pack))
}

fn serve(folder: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port));
    let server = server.map_err(|error| anyhow!("cannot serve on port {port}: {error}"))?;
    println!("Play at http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        let name = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let name = if name.is_empty() { "index.html" } else { name };
        let response = match SITE.iter().find(|(file, _)| *file == name) {
            Some((file, kind)) => {
                let kind =
                    Header::from_bytes("Content-Type", *kind).map_err(|()| anyhow!("bad type"))?;
                Response::from_file(fs::File::open(folder.join(file))?).with_header(kind).boxed()
            }
            None => Response::empty(404).boxed(),
        };
        // A browser that has gone away is no reason to stop.
        _ = request.respond(response);
    }
    Ok(())
}
