// The player's files. The game reads and writes them in memory, and each change goes to IndexedDB and to other tabs.

/**
 * @typedef {object} StoredFile
 * @property {Bytes} bytes Deflated.
 * @property {number} modified In milliseconds since 1970.
 * @property {string} tab The tab that wrote it.
 */

const files = (() => {
  const STORE = "files";
  /** The files that hold the player's own work, as against settings and backups. */
  const WORK = /\/(saves|autosaves|scenarios|armies|lessons|recovery)\/.*\.ron$/;
  /** `LARGEST_SAVE`, in `src/scenario/source.rs`. The game refuses a larger file by its size, so it is not read. */
  const LARGEST = 256 << 20;
  const tab = Math.random().toString(16).slice(2, 10);
  const channel = new BroadcastChannel("sandtable");
  /** @type {Map<string, StoredFile>} */
  const stored = new Map();
  /** @type {Map<string, { bytes: Bytes, size: number }>} Files that have been picked or dropped, by name. */
  const opened = new Map();
  /** @type {Set<string>} The paths whose latest contents are only in this tab's memory. */
  const unwritten = new Set();
  /** @type {Map<string, () => void>} This tab's locks, each with the function that releases it. */
  const locks = new Map();
  /** @type {string[]} */
  let othersLocks = [];
  /** @type {IDBDatabase | undefined} */
  let database;
  let trouble = "";
  let hasAskedToPersist = false;

  /**
   * @template T
   * @param {IDBRequest<T>} request
   * @returns {Promise<T>}
   */
  function result(request) {
    return new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  }

  /** @param {string} path */
  function downloadButton(path) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    return button(`Download ${name}`, async () => {
      const packed = new Blob([stored.get(path)?.bytes ?? ""]).stream();
      download(name, await new Response(packed.pipeThrough(new DecompressionStream("deflate-raw"))).blob());
    });
  }

  function workAtRisk() {
    return [...unwritten].filter((path) => WORK.test(path));
  }

  function showTrouble() {
    const bar = byId("storage-bar");
    const words = `${trouble} Your work lasts only until this tab is closed: download what you want to keep.`;
    const paths = workAtRisk();
    bar.hidden = !trouble;
    // The buttons are replaced only if they have changed, so that an autosave cannot interrupt a click.
    if (bar.dataset.shown !== words + paths) {
      bar.dataset.shown = words + paths;
      bar.replaceChildren(words, ...paths.map(downloadButton));
    }
  }

  /** @param {unknown} error */
  function fail(error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    trouble = isFull ? "The browser's storage is full." : "The browser does not let this page store anything.";
    showTrouble();
  }

  /**
   * Writes or deletes a file in the database. If another tab has changed it since this one saw it as `seen`, that
   * tab's work is kept under another name.
   * @param {string} path
   * @param {StoredFile | undefined} file
   * @param {StoredFile | undefined} seen
   */
  function commit(path, file, seen) {
    file ? unwritten.add(path) : unwritten.delete(path);
    if (!database) return showTrouble();
    /** @type {[string, StoredFile | undefined][]} */
    const changes = [[path, file]];
    try {
      const transaction = database.transaction(STORE, "readwrite");
      const store = transaction.objectStore(STORE);
      /** @type {IDBRequest<StoredFile | undefined>} */
      const reading = store.get(path);
      reading.onsuccess = () => {
        const old = reading.result;
        if (old && old.tab !== tab && (old.tab !== seen?.tab || old.modified !== seen.modified) && WORK.test(path)) {
          const copy = path.replace(/\.ron$/, `-${old.tab}${old.modified.toString(16)}.ron`);
          store.put(old, copy);
          stored.set(copy, old);
          changes.push([copy, old]);
        }
      };
      file ? store.put(file, path) : store.delete(path);
      transaction.onabort = () => fail(transaction.error);
      transaction.oncomplete = () => {
        if (stored.get(path) === file) unwritten.delete(path);
        channel.postMessage(changes);
        if (!unwritten.size) trouble = "";
        // Deleting a file may have made room for those that were refused.
        if (trouble && !file) unwritten.forEach((other) => commit(other, stored.get(other), undefined));
        showTrouble();
      };
    } catch (error) {
      fail(error);
    }
  }

  async function readLocks() {
    const { held = [] } = (await navigator.locks?.query().catch(() => undefined)) ?? {};
    const owned = held.map((lock) => (lock.name ?? "").split("\n"));
    othersLocks = owned.filter(([, owner]) => owner !== tab).map(([path]) => path);
  }

  /** @param {MessageEvent<[string, StoredFile | undefined][]>} event */
  channel.onmessage = ({ data }) => {
    for (const [path, file] of data.filter(([path]) => !unwritten.has(path))) {
      file ? stored.set(path, file) : stored.delete(path);
    }
    readLocks();
  };
  addEventListener("focus", readLocks);
  addEventListener("beforeunload", (event) => {
    if (workAtRisk().length) event.preventDefault();
  });

  return {
    async load() {
      try {
        const opening = indexedDB.open("sandtable", 1);
        opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
        const open = await result(opening);
        const store = open.transaction(STORE).objectStore(STORE);
        const [paths, contents] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
        paths.forEach((path, at) => stored.set(String(path), contents[at]));
        database = open;
      } catch (error) {
        fail(error);
      }
      await readLocks();
    },

    /**
     * Makes a picked or dropped file readable by its name.
     * @param {File} file
     */
    async open(file) {
      const bytes = new Uint8Array(await (file.size > LARGEST ? new Blob() : file).arrayBuffer());
      opened.clear();
      opened.set(file.name, { bytes, size: file.size });
    },

    /** A button for the latest work, and one for any that has not been stored. */
    downloadButtons() {
      const work = [...stored].filter(([path]) => WORK.test(path)).sort((a, b) => b[1].modified - a[1].modified);
      return work.filter(([path], at) => at === 0 || unwritten.has(path)).map(([path]) => downloadButton(path));
    },

    // The rest are called by `src/storage/browser.rs`.

    /** @param {string} path */
    read: (path) => (stored.get(path) ?? opened.get(path))?.bytes,
    /** @param {string} name */
    size: (name) => opened.get(name)?.size ?? 0,
    /** @param {string} path */
    modified: (path) => stored.get(path)?.modified,
    /** @param {string} folder */
    list: (folder) => [...stored.keys()].filter((path) => path.slice(0, path.lastIndexOf("/")) === folder),

    /**
     * @param {string} path
     * @param {Bytes} bytes
     */
    write(path, bytes) {
      const seen = stored.get(path);
      const file = { bytes, modified: Math.max(Date.now(), (seen?.modified ?? 0) + 1), tab };
      stored.set(path, file);
      commit(path, file, seen);
      if (WORK.test(path) && !hasAskedToPersist) {
        hasAskedToPersist = true;
        navigator.storage?.persist?.().catch(() => {});
      }
    },

    /** @param {string} path */
    remove(path) {
      const seen = stored.get(path);
      if (stored.delete(path)) commit(path, undefined, seen);
    },

    /** @param {string} path */
    lock(path) {
      if (locks.has(path) || othersLocks.includes(path)) return false;
      /** @type {Promise<void>} */
      const released = new Promise((release) => locks.set(path, release));
      // Any message makes the other tabs read the locks again.
      const tell = () => channel.postMessage([]);
      const hold = () => {
        tell();
        return released;
      };
      navigator.locks?.request(`${path}\n${tab}`, hold).then(tell, tell);
      return true;
    },

    /** @param {string} path */
    unlock(path) {
      locks.get(path)?.();
      locks.delete(path);
    },
  };
})();
