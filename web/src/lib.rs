//! Turns a Proscenium game that was built for WebAssembly into a static site. The commands
//! `proscenium-web` and `proscenium bundle` both stand on this.

mod arrange;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;
use tiny_http::{Header, Response, Server};
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

/// Every file of a site, with its type, but for those that are fetched on demand.
const SITE: [(&str, &str); 7] = [
    ("index.html", "text/html; charset=utf-8"),
    ("loader.js", "text/javascript"),
    ("typing.js", "text/javascript"),
    ("game.js", "text/javascript"),
    ("game_bg.wasm", "application/wasm"),
    ("files.json", "application/json"),
    ("files.bin", "application/octet-stream"),
];

/// Files by the paths that the game uses, with `/` between names, and where each lies now.
pub type Files = BTreeMap<String, PathBuf>;

/// The version of wasm-bindgen that a game must be built with.
pub fn bindgen_version() -> String {
    // A git revision may follow the number.
    wasm_bindgen_shared::version().split(' ').next().unwrap_or_default().to_owned()
}

/// The files in some files and folders of `base`, but for hidden ones.
pub fn find_files(base: &Path, roots: &[PathBuf]) -> Result<Files> {
    let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
    let mut files = Files::new();
    for root in roots {
        let is_within =
            root.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir));
        ensure!(is_within, "{} must be a relative path with no `..`", root.display());
        let walk = WalkDir::new(base.join(root)).follow_links(true).into_iter();
        for entry in walk.filter_entry(|it| it.depth() == 0 || !is_hidden(it.file_name())) {
            let path = entry?.into_path();
            if path.is_file() {
                let parts = path.strip_prefix(base)?.iter().filter(|&part| part != ".");
                let parts: Vec<_> = parts.map(OsStr::to_string_lossy).collect();
                files.insert(parts.join("/"), path.clone());
            }
        }
    }
    Ok(files)
}

/// Writes the site of a game and its files into the folder `out`. Those that are among `on_demand`
/// too are fetched only when the game wants them.
pub fn write_site(wasm: &Path, files: &Files, on_demand: &Files, out: &Path) -> Result<()> {
    let read = |path: &PathBuf| fs::read(path).with_context(|| path.display().to_string());
    let mut lengths = Vec::new();
    let mut pack = Vec::new();
    for (name, path) in files.iter().filter(|(name, _)| !on_demand.contains_key(*name)) {
        let bytes = read(path)?;
        lengths.push((name, bytes.len()));
        pack.extend(bytes);
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("game").web(true)?.typescript(false);
    bindgen.remove_name_section(true).generate(out)?;
    let program_path = out.join("game_bg.wasm");
    let program = arrange::arrange(&read(&program_path)?)?;
    fs::write(program_path, &program)?;
    let names_on_demand: Vec<_> = on_demand.keys().collect();
    let index = json!({ "wasm": program.len(), "files": lengths, "onDemand": names_on_demand });
    for (number, path) in on_demand.values().enumerate() {
        // The page may have to read it as text, and would take a byte order mark at its word.
        fs::write(out.join(format!("file-{number}.bin")), [vec![0], read(path)?].concat())?;
    }
    fs::write(out.join("files.json"), index.to_string())?;
    fs::write(out.join("files.bin"), pack)?;
    fs::write(out.join("index.html"), include_str!("../index.html"))?;
    fs::write(out.join("loader.js"), include_str!("../loader.js"))?;
    fs::write(out.join("typing.js"), include_str!("../typing.js"))?;
    Ok(())
}

/// Serves a site on localhost until the program is stopped. The port 0 takes any free one.
pub fn serve(folder: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port));
    let server = server.map_err(|error| anyhow!("cannot serve on port {port}: {error}"))?;
    println!("Play at http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        let name = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let name = if name.is_empty() { "index.html" } else { name };
        let number = name.strip_prefix("file-").and_then(|rest| rest.strip_suffix(".bin"));
        let is_on_demand =
            number.is_some_and(|it| it.parse::<u32>().is_ok() && folder.join(name).exists());
        let listed = if is_on_demand { "files.bin" } else { name };
        let response = match SITE.iter().find(|(file, _)| *file == listed) {
            Some((_, kind)) => {
                let kind =
                    Header::from_bytes("Content-Type", *kind).map_err(|()| anyhow!("bad type"))?;
                Response::from_file(fs::File::open(folder.join(name))?).with_header(kind).boxed()
            }
            None => Response::empty(404).boxed(),
        };
        // A browser that has gone away is no reason to stop.
        _ = request.respond(response);
    }
    Ok(())
}
