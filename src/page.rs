//! The web page that holds the game. Its side of this is `web/loader.js`.

use std::io;
use std::path::{Component, Path};

use wasm_bindgen::prelude::*;
use web_sys::{DomException, HtmlCanvasElement};

#[wasm_bindgen(js_namespace = proscenium)]
extern "C" {
    /// Hands the canvas over, and takes the progress bar away.
    #[wasm_bindgen(catch)]
    pub(crate) fn begin() -> Result<HtmlCanvasElement, JsValue>;

    /// Tells the player that the game is over, and why if it failed.
    pub(crate) fn end(failure: Option<String>);

    #[wasm_bindgen(js_name = setTitle)]
    pub(crate) fn set_title(title: &str);

    /// Offers the player a file to keep.
    pub(crate) fn download(name: &str, bytes: &[u8]);

    fn file(path: &str) -> Option<Vec<u8>>;
}

/// One of the files that were bundled with the game. The page is both root and working directory.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut names = Vec::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => names.push(name.to_string_lossy()),
            Component::ParentDir => _ = names.pop(),
            _ => {}
        }
    }
    file(&names.join("/"))
        .ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "it is not among the page's files"))
}

/// What JavaScript threw, as an error.
pub(crate) fn thrown(error: JsValue) -> io::Error {
    io::Error::other(match error.dyn_ref::<DomException>() {
        Some(error) if error.name() == "QuotaExceededError" => {
            "the browser's storage is full".into()
        }
        Some(error) => error.message(),
        None => format!("{error:?}"),
    })
}
