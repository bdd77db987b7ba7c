// Unpacks the game and starts it. `scripts/web` writes the calls to `loader` after this script.

const loader = (() => {
  /** The share of the progress bar for reading the page, and for that and compiling it. */
  const [READ, COMPILED] = [0.5, 0.8];
  /** @type {Bytes[]} */
  const parts = [];
  const missing = whatIsMissing();

  function whatIsMissing() {
    const graphics = document.createElement("canvas").getContext("webgl2");
    graphics?.getExtension("WEBGL_lose_context")?.loseContext();
    if (!graphics) {
      return "Sand Table needs WebGL 2, which this browser lacks or has turned off.\nTurn on its hardware acceleration, or try another browser.";
    }
    if (!("WebAssembly" in self && "DecompressionStream" in self)) {
      return "This browser is too old for Sand Table, or has turned off WebAssembly.\nIt needs Chrome 103, Firefox 114, Safari 16.4, or a later one.";
    }
    return "";
  }

  /**
   * @param {number} value
   * @param {string} words
   */
  function show(value, words) {
    Object.assign(byId("progress"), { value });
    byId("status").textContent = words;
  }

  /**
   * @param {string} base64
   * @returns {Bytes}
   */
  function decode(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return bytes;
  }

  if (missing) showCover(missing, []);
  addEventListener("load", () => {
    if (parts.length) showCover("This page has been cut short. Download it again.", []);
  });

  return {
    /**
     * @param {number} share How much of the module has been read, with this part.
     * @param {string} base64 The next part of the compressed module.
     */
    add(share, base64) {
      if (missing) return;
      parts.push(decode(base64));
      show(share * READ, "Loading…");
    },

    /**
     * @param {Unpacker} unpacker
     * @param {string} base64 The unpacker's own module.
     * @param {number} length The game's module's, in bytes.
     */
    async start(unpacker, base64, length) {
      if (missing) return;
      const packed = new Blob(parts.splice(0));
      try {
        show(READ, "Unpacking…");
        const loading = files.load();
        await unpacker({ module_or_path: decode(base64) });
        const module = await WebAssembly.compile(unpacker.unpack(new Uint8Array(await packed.arrayBuffer()), length));
        await loading;
        show(COMPILED, "Starting…");
        workers.load(module);
        await wasm_bindgen({ module_or_path: module });
        wasm_bindgen.start();
      } catch (error) {
        host.fail(String(error));
      }
    },
  };
})();
