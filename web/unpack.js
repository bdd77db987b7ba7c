// What the worker that unpacks the game runs, after wasm-bindgen's script for `web/unpack/`.

{
  const unpacker = /** @type {Unpacker} */ (/** @type {unknown} */ (wasm_bindgen));

  /** @param {string} base64 */
  function decode(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return bytes;
  }

  /** @param {MessageEvent<{ own: string, game: string, length: number }>} event Two modules, in base64. */
  onmessage = async ({ data }) => {
    try {
      await unpacker({ module_or_path: decode(data.own) });
      const bytes = unpacker.unpack(decode(data.game), data.length);
      postMessage(bytes, { transfer: [bytes.buffer] });
    } catch (error) {
      postMessage(String(error));
    }
  };
}
