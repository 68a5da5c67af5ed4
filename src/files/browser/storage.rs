//! What `web/store.js` offers. A path there is whole, from the root, with no `.` or `..` in it.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = ["host", "store"])]
extern "C" {
    pub fn read(path: &str) -> Option<Vec<u8>>;
    /// Milliseconds since 1970. No two writings of one file have the same.
    #[wasm_bindgen(js_name = writtenAt)]
    pub fn written_at(path: &str) -> Option<f64>;
    pub fn size(path: &str) -> u32;
    /// The paths of the files in a folder, at any depth.
    #[wasm_bindgen(js_name = pathsUnder)]
    pub fn paths_under(folder: &str) -> Vec<String>;
    pub fn write(path: &str, bytes: &[u8]);
    pub fn remove(path: &str);
    /// Whether the browser has yet to say how some change went.
    #[wasm_bindgen(js_name = isStoring)]
    pub fn is_storing() -> bool;
    /// Why some change is only in memory, if one is.
    pub fn trouble() -> Option<String>;
}
