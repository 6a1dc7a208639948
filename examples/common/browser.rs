//! An example as a web page. Its address stands for the command line: `?say=Hi` is `--say=Hi`.

use std::path::{Path, PathBuf};

use proscenium::prelude::*;
use web_sys::UrlSearchParams;
use web_sys::js_sys::Array;

pub const ROOT: &str = "";

pub fn run<Options: clap::Parser>(launch: impl FnOnce(Options) -> Result<()>) -> Result<()> {
    console_log::init_with_level(log::Level::Info).map_err(Error::other)?;
    let command = Options::command();
    // Sites that pass a link on add words of their own to it.
    let words = query().into_iter().filter_map(|(key, value)| {
        if command.find_subcommand(&key).is_some() {
            return Some(key);
        }
        command.get_arguments().find(|it| it.get_long() == Some(&key))?;
        Some(if value.is_empty() { format!("--{key}") } else { format!("--{key}={value}") })
    });
    let options = Options::try_parse_from([String::new()].into_iter().chain(words));
    options.map_err(Error::other).and_then(launch).inspect_err(|error| log::error!("{error}"))
}

fn query() -> Vec<(String, String)> {
    let text = web_sys::window().and_then(|it| it.location().search().ok()).unwrap_or_default();
    let pairs = UrlSearchParams::new_with_str(&text).into_iter().flat_map(|it| it.entries());
    let pairs = pairs.flatten().map(|pair| Array::from(&pair));
    pairs.filter_map(|pair| pair.get(0).as_string().zip(pair.get(1).as_string())).collect()
}

pub fn print(line: &str) -> Result<()> {
    log::info!("{line}");
    Ok(())
}

pub fn absolute(path: &Path) -> Result<PathBuf> {
    Ok(Path::new("/").join(path))
}

pub fn playtest(
    _: impl Fn() -> Result<App>,
    _: u64,
    _: Option<PathBuf>,
    _: Option<PathBuf>,
) -> Result<()> {
    Err(Error::other("the play-tester does not run in a browser"))
}
