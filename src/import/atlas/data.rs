//! The atlas's two files. The desktop game has them built in, and a page fetches them when they are
//! first needed.

#[cfg(not(target_family = "wasm"))]
mod source {
    pub fn shores() -> &'static [u8] {
        include_bytes!("../../../resources/atlas/shores.bin")
    }

    pub fn towns() -> &'static [u8] {
        include_bytes!("../../../resources/atlas/towns.gz")
    }

    pub fn is_here() -> bool {
        true
    }

    pub fn send_for() {}
}

#[cfg(target_family = "wasm")]
mod source {
    use flate2::read::GzDecoder;
    use std::io::Read;
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = ["host", "atlas"])]
    extern "C" {
        /// Gives the file in gzip. A worker that asks too soon is stopped, and its job begins again
        /// once the atlas is here. The page itself waits for the network.
        fn bytes(file: &str) -> Vec<u8>;
        #[wasm_bindgen(js_name = isHere)]
        pub fn is_here() -> bool;
        #[wasm_bindgen(js_name = sendFor)]
        pub fn send_for();
    }

    pub fn shores() -> &'static [u8] {
        let mut shores = Vec::new();
        GzDecoder::new(&bytes("shores")[..])
            .read_to_end(&mut shores)
            .expect("scripts/web packs them");
        shores.leak()
    }

    pub fn towns() -> &'static [u8] {
        bytes("towns").leak()
    }
}

pub(super) use source::{shores, towns};

/// Whether the atlas can be used with no wait for the network.
pub fn is_at_hand() -> bool {
    source::is_here()
}

/// Whatever waits for the atlas calls this in each frame, and the player is shown how far it has come.
pub fn send_for() {
    source::send_for();
}
