//! A small module that unpacks the game's own. Browsers can unpack only gzip, which would make the page half as large again.

use base64::prelude::{BASE64_STANDARD, Engine};
use wasm_bindgen::prelude::wasm_bindgen;

/// Decodes brotli that is written in base64. `length` is that of the result.
#[wasm_bindgen]
pub fn unpack(base64: &str, length: usize) -> Result<Vec<u8>, String> {
    let brotli = BASE64_STANDARD.decode(base64).map_err(|error| error.to_string())?;
    let mut bytes = Vec::with_capacity(length);
    brotli_decompressor::BrotliDecompress(&mut &brotli[..], &mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}
