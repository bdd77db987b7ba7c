// What a worker that unpacks part of the game runs, after wasm-bindgen's script for `web/unpack/`.

/** @param {MessageEvent<{ own: string, base64: string, length: number }>} event `own` is the unpacker's module. */
onmessage = async ({ data }) => {
  const unpacker = /** @type {Unpacker} */ (/** @type {unknown} */ (wasm_bindgen));
  try {
    await unpacker({ module_or_path: Uint8Array.from(atob(data.own), (letter) => letter.charCodeAt(0)) });
    const bytes = unpacker.unpack(data.base64, data.length);
    postMessage(bytes, { transfer: [bytes.buffer] });
  } catch (error) {
    postMessage(String(error));
  }
};
