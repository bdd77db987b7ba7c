// What a worker runs, after wasm-bindgen's script.

{
  /**
   * @param {FromWorker} message
   * @param {Transferable[]} transfer
   */
  const post = (message, transfer = []) => postMessage(message, { transfer });
  /** @type {Promise<unknown>} */
  let loaded;

  const host = {
    /** @param {string} failure */
    fail: (failure) => post({ failure }),
    /** @param {number} progress */
    reportProgress: (progress) => post({ progress }),
  };
  Object.assign(self, { host });

  /** @param {MessageEvent<ToWorker>} event */
  onmessage = async ({ data }) => {
    try {
      if ("module" in data) loaded = wasm_bindgen({ module_or_path: data.module });
      await loaded;
      if ("simulate" in data) post({ reply: wasm_bindgen.simulate(...data.simulate) });
      if ("serve" in data) {
        const reply = wasm_bindgen.serve(...data.serve);
        post({ reply }, [reply.buffer]);
      }
    } catch (error) {
      host.fail(String(error));
    }
  };
}
