//! The web page that holds the game. Its side of this is `web/loader.js`.

use std::borrow::Cow;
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

    #[wasm_bindgen(js_name = setIcon)]
    pub(crate) fn set_icon(png: &[u8]);

    #[wasm_bindgen(js_name = isFullscreen)]
    pub(crate) fn is_fullscreen() -> bool;

    #[wasm_bindgen(js_name = setFullscreen)]
    pub(crate) fn set_fullscreen(fullscreen: bool);

    /// How often the browser has taken the WebGL context away.
    #[wasm_bindgen(js_name = contextLosses)]
    pub(crate) fn context_losses() -> u32;

    #[wasm_bindgen(js_name = isContextLost)]
    pub(crate) fn is_context_lost() -> bool;

    /// Takes text from input methods and a phone's keyboard, beside a caret in device pixels.
    #[wasm_bindgen(js_name = startTyping)]
    pub(crate) fn start_typing(x: f32, y: f32, height: f32);

    #[wasm_bindgen(js_name = stopTyping)]
    pub(crate) fn stop_typing();

    /// What the key with a W3C code types, if the browser tells.
    #[wasm_bindgen(js_name = keyLabel)]
    pub(crate) fn key_label(code: &str) -> Option<String>;

    /// The oldest input that did not come through the canvas, as the JSON of an `InputEvent`.
    #[wasm_bindgen(js_name = nextInput)]
    pub(crate) fn next_input() -> Option<String>;

    /// What was last pasted or copied.
    pub(crate) fn clipboard() -> String;

    pub(crate) fn copy(text: &str);

    /// Asks the player for a file. `accepted` is as in `.save,.route`.
    #[wasm_bindgen(js_name = pickFile)]
    pub(crate) fn pick_file(accepted: &str);

    /// Gives the player a file to keep.
    pub(crate) fn download(name: &str, bytes: &[u8]);

    /// Adds a link to a file under the message that [`end`] shows.
    pub(crate) fn offer(name: &str, bytes: &[u8]);

    /// Shakes the gamepad at a place among those that are connected.
    #[cfg(feature = "gamepad")]
    pub(crate) fn rumble(place: usize, strength: f32, milliseconds: f64);

    #[wasm_bindgen(js_name = startFetch)]
    fn start_fetch_of(path: &str);

    /// Nothing while it is on its way. Then why it failed, which is empty if it has come.
    #[wasm_bindgen(js_name = fetchFailure)]
    fn fetch_failure(path: &str) -> Option<String>;

    #[wasm_bindgen(catch)]
    fn file(path: &str) -> Result<Option<Vec<u8>>, JsValue>;

    #[wasm_bindgen(js_name = namesIn)]
    fn names_in(prefix: &str) -> Vec<String>;
}

/// One of the files that were bundled with the game.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    file(&names_along(path).join("/"))
        .map_err(|_| io::Error::other("it could not be fetched"))?
        .ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "it is not among the page's files"))
}

/// Starts to fetch a file that the site leaves for later. Any other is here already.
pub(crate) fn start_fetch(path: &Path) {
    start_fetch_of(&names_along(path).join("/"));
}

/// `None` while a file is on its way.
pub(crate) fn fetch_outcome(path: &Path) -> Option<Result<(), String>> {
    let failure = fetch_failure(&names_along(path).join("/"))?;
    Some(if failure.is_empty() { Ok(()) } else { Err(failure) })
}

/// The names in one of the folders that were bundled.
pub(crate) fn list(folder: &Path) -> Vec<String> {
    names_in(&names_along(folder).iter().map(|name| format!("{name}/")).collect::<String>())
}

/// The page is both root and working directory.
fn names_along(path: &Path) -> Vec<Cow<'_, str>> {
    let mut names = Vec::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => names.push(name.to_string_lossy()),
            Component::ParentDir => _ = names.pop(),
            _ => {}
        }
    }
    names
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
