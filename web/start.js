// Unpacks the game and starts it. `scripts/web` writes the calls to `loader` after this script.

const loader = (() => {
  /** The share of the progress bar for reading the page, and for that and unpacking it. */
  const [READ, UNPACKED] = [0.5, 0.8];
  const TOO_OLD = `This browser is too old for Sand Table, or has turned off WebAssembly.
    It needs Chrome 103, Firefox 114, Safari 16.4, or a later one.`;
  const NO_GRAPHICS = `Sand Table needs WebGL 2, which this browser lacks or has turned off.
    Turn on its hardware acceleration, or try another browser.`;
  /** @type {string[]} The base64 that has been read of the next part of the module. */
  const lines = [];
  /** @type {Promise<Bytes>[]} */
  const parts = [];
  let isWhole = false;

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
    if (!isWhole) showCover("This page has been cut short. Download it again.", []);
  });

  /** The module's parts in order, each as soon as it is unpacked. */
  function moduleStream() {
    return new ReadableStream({
      async pull(stream) {
        const part = parts.shift();
        part ? stream.enqueue(await part) : stream.close();
      },
    });
  }

  return {
    /**
     * @param {number} share How much of the game has been read, with this line.
     * @param {string} base64
     */
    add(share, base64) {
      lines.push(base64);
      show(share * READ, "Loading…");
    },

    /**
     * Has a new worker unpack the part of the module whose lines have just been added.
     * @param {number} length The part's, in bytes.
     */
    unpack(length) {
      const base64 = lines.splice(0).join("");
      /** @type {Promise<Bytes>} */
      const part = new Promise((resolve, reject) => {
        const unpacker = new Worker(scriptOf("unpacker"));
        unpacker.onmessage = ({ data }) => {
          unpacker.terminate();
          (typeof data === "string" ? reject : resolve)(data);
        };
        unpacker.onerror = () => reject("the browser does not let this page start a worker");
        unpacker.postMessage({ own: byId("unpacker-module").textContent, base64, length });
      });
      // `start` reports the failure.
      part.catch(() => {});
      parts.push(part);
    },

    async start() {
      isWhole = true;
      if (!("WebAssembly" in self && "DecompressionStream" in self)) return showCover(TOO_OLD, []);
      try {
        show(READ, "Unpacking…");
        await files.load();
        // This is slow, so it waits until the workers have been given their start.
        if (!hasGraphics()) return showCover(NO_GRAPHICS, []);
        const headers = { "Content-Type": "application/wasm" };
        // The compiler's own error would not say why a part could not be unpacked.
        const unpacking = Promise.all(parts);
        const compiling = WebAssembly.compileStreaming(new Response(moduleStream(), { headers }));
        const [module] = await Promise.all([compiling, unpacking]);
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
