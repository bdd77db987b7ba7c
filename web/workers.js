// The page's workers. Each holds another instance of the game's module, and does one job at a time.

/**
 * @typedef {object} Loan
 * @property {Worker} worker
 * @property {boolean} isBusy
 * @property {number} progress
 * @property {Bytes | string} [reply]
 * @property {string} [failure]
 */

const workers = (() => {
  /** A spare worker is ended after this many milliseconds, which frees its memory. */
  const IDLE = 10_000;
  /** @type {Map<number, Loan>} */
  const loans = new Map();
  /** @type {{ worker: Worker, timer: number }[]} */
  const spares = [];
  /** @type {WebAssembly.Module} */
  let module;
  let script = "";
  let lastId = 0;

  function create() {
    const worker = new Worker(script);
    worker.postMessage({ module });
    return worker;
  }

  /** @param {number} id */
  const loan = (id) => /** @type {Loan} */ (loans.get(id));

  return {
    /** @param {WebAssembly.Module} compiled */
    load(compiled) {
      script = scriptOf("bindings", "worker");
      module = compiled;
    },

    /**
     * Plays a stock battle as `sandtable simulate` does, and gives the same digest.
     * @param {Parameters<typeof wasm_bindgen.simulate>} simulate
     * @returns {Promise<string>}
     */
    simulate(...simulate) {
      const worker = create();
      worker.postMessage({ simulate });
      return new Promise((resolve, reject) => {
        /** @param {MessageEvent<FromWorker>} event */
        worker.onmessage = ({ data }) => {
          "reply" in data ? resolve(String(data.reply)) : reject(data);
          worker.terminate();
        };
      });
    },

    // The rest are called by `src/ui/platform/browser/worker.rs`.

    take() {
      const spare = spares.pop();
      clearTimeout(spare?.timer);
      /** @type {Loan} */
      const taken = { worker: spare?.worker ?? create(), isBusy: false, progress: 0 };
      /** @param {MessageEvent<FromWorker>} event */
      taken.worker.onmessage = ({ data }) => {
        // A panic is reported twice, and the first report has its cause.
        if (!taken.failure) Object.assign(taken, data);
        if ("reply" in data) taken.isBusy = false;
        if (!("progress" in data)) wasm_bindgen.wake();
      };
      taken.worker.onerror = (event) => {
        taken.failure ??= event.message || "the browser does not let this page start a worker";
        wasm_bindgen.wake();
      };
      loans.set(++lastId, taken);
      return lastId;
    },

    /**
     * @param {number} id
     * @param {string} name
     * @param {Bytes} message
     */
    send(id, name, message) {
      loan(id).isBusy = true;
      loan(id).worker.postMessage({ serve: [name, message] }, [message.buffer]);
    },

    /**
     * Gives the reply once, or throws the cause of a failure.
     * @param {number} id
     */
    receive(id) {
      const { reply, failure } = loan(id);
      if (failure) throw failure;
      loan(id).reply = undefined;
      return reply;
    },

    /** @param {number} id */
    progress: (id) => loan(id).progress,

    /**
     * A worker that is busy, or has failed, is ended.
     * @param {number} id
     */
    release(id) {
      const { worker, isBusy } = loan(id);
      loans.delete(id);
      if (isBusy) return worker.terminate();
      const end = () => spares.splice(spares.indexOf(spare), 1)[0].worker.terminate();
      const spare = { worker, timer: setTimeout(end, IDLE) };
      spares.push(spare);
    },
  };
})();
