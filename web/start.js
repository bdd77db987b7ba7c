// Unpacks the game and starts it. `scripts/web` writes the calls to `loader` after this script.

const loader = (() => {
  /** The share of the progress bar for reading the page, and for that and unpacking it. */
  const [READ, UNPACKED] = [0.5, 0.8];
  const TOO_OLD = `This browser is too old for Sand Table, or has turned off WebAssembly.
    It needs Chrome 103, Firefox 114, Safari 16.4, or a later one.`;
  const NO_GRAPHICS = `Sand Table needs WebGL 2, which this browser lacks or has turned off.
    Turn on its hardware acceleration, or try another browser.`;
  /** @type {string[]} */
  const parts = [];

  function hasGraphics() {
    const graphics = document.createElement("canvas").getContext("webgl2");
    graphics?.getExtension("WEBGL_lose_context")?.loseContext();
    return Boolean(graphics);
  }

  /**
   * @param {number} value
   * @param {string} words
   */
  function show(value, words) {
    Object.assign(byId("progress"), { value });
    byId("status").textContent = words;
  }

  addEventListener("load", () => {
    if (parts.length) showCover("This page has been cut short. Download it again.", []);
  });

  return {
    /**
     * @param {number} share How much of the game has been read, with this part.
     * @param {string} base64 The next part of its compressed module.
     */
    add(share, base64) {
      parts.push(base64);
      show(share * READ, "Loading…");
    },

    /**
     * @param {string} own The unpacker's module, in base64.
     * @param {number} length The game's module's, in bytes.
     */
    async start(own, length) {
      const game = parts.splice(0).join("");
      if (!("WebAssembly" in self && "DecompressionStream" in self)) return showCover(TOO_OLD, []);
      try {
        show(READ, "Unpacking…");
        const unpacker = new Worker(scriptOf("unpacker"));
        /** @type {Promise<Bytes>} */
        const unpacking = new Promise((resolve, reject) => {
          unpacker.onmessage = ({ data }) => (typeof data === "string" ? reject : resolve)(data);
          unpacker.onerror = () => reject("the browser does not let this page start a worker");
        });
        unpacker.postMessage({ own, game, length });
        await files.load();
        // This is slow, so it waits until the worker has been given its start.
        if (!hasGraphics()) return showCover(NO_GRAPHICS, []);
        const module = await WebAssembly.compile(await unpacking.finally(() => unpacker.terminate()));
        show(UNPACKED, "Starting…");
        workers.load(module);
        await wasm_bindgen({ module_or_path: module });
        wasm_bindgen.start();
      } catch (error) {
        host.fail(String(error));
      }
    },
  };
})();
