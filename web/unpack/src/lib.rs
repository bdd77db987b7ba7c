//! A small module that unpacks the game's own. Browsers can unpack only gzip, which would make the page half as large again.

use wasm_bindgen::prelude::wasm_bindgen;

/// `length` is that of the result.
#[wasm_bindgen]
pub fn unpack(mut brotli: &[u8], length: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::with_capacity(length);
    brotli_decompressor::BrotliDecompress(&mut brotli, &mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}
