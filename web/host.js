// What the game asks of the page, and the page's events that it needs: links, files and keys.

const host = (() => {
  /** @type {string | undefined} */
  let link;
  /** @type {string | undefined} */
  let file;
  let hasStarted = false;
  let hasFailed = false;
  let timer = { id: 0, due: Infinity };

  function wake() {
    if (hasStarted && !hasFailed) wasm_bindgen.wake();
  }

  function readLink() {
    const fragment = location.hash.slice(1);
    if (!fragment.includes("=")) return;
    link = fragment.replace(/%(2[6c]|3d)/gi, decodeURIComponent);
    // Otherwise a reload would begin the battle again, and not offer to continue it.
    if (!link.startsWith("lesson=")) history.replaceState(null, "", location.href.split("#")[0]);
    wake();
  }

  /** @param {File | undefined} chosen */
  async function open(chosen) {
    if (!chosen) return;
    // If it cannot be read, as a folder cannot, the game says that there is no such file.
    await files.open(chosen).catch(() => {});
    file = chosen.name;
    wake();
  }

  /** @param {string} cause */
  function fail(cause) {
    if (hasFailed) return;
    hasFailed = true;
    const words = `Sand Table has stopped, which is not anything that you did.
      Your work was saved until just before. Reload, and the title screen offers it.\n\nThe cause: ${cause.slice(0, 400)}`;
    showCover(words, [button("Reload", () => location.reload()), ...files.downloadButtons()]);
  }

  readLink();
  addEventListener("hashchange", readLink);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && fail(error.message));
  byId("table").addEventListener("webglcontextlost", () => fail("the browser has taken away the graphics device"));
  // Text that is typed with a tablet's keyboard, or pasted, does not pass through the canvas.
  for (const kind of ["input", "keyup", "compositionend", "paste"]) addEventListener(kind, () => setTimeout(wake), true);
  // The canvas keeps every key from the browser. These are the browser's: the clipboard, reloading and full screen.
  addEventListener(
    "keydown",
    (event) => {
      const isCommand = (event.ctrlKey || event.metaKey) && /^[cvxrl]$/i.test(event.key);
      if (isCommand || event.key === "F11") event.preventDefault = () => {};
    },
    true,
  );

  return {
    wake,

    // The rest are called by `src/ui/platform/browser/`.

    started() {
      hasStarted = true;
      byId("cover").hidden = !hasFailed;
      byId("table").focus();
    },
    fail,
    userAgent: () => navigator.userAgent,

    /**
     * Only the earliest request is kept, since the game asks again in every frame.
     * @param {number} milliseconds
     */
    wakeAfter(milliseconds) {
      const due = performance.now() + milliseconds;
      if (due >= timer.due || milliseconds > 3_600_000) return;
      clearTimeout(timer.id);
      const expire = () => {
        timer.due = Infinity;
        wake();
      };
      timer = { id: setTimeout(expire, milliseconds), due };
    },

    takeLink() {
      const taken = link;
      link = undefined;
      return taken;
    },

    /** @param {string} fragment */
    shareLink(fragment) {
      const [bar, value] = [byId("link-bar"), `${location.href.split("#")[0]}#${fragment}`];
      const field = Object.assign(document.createElement("input"), { value, readOnly: true, ariaLabel: "The link" });
      const copy = button("Copy", async () => {
        field.select();
        await navigator.clipboard.writeText(value);
        copy.textContent = "Copied";
      });
      const words = location.protocol === "file:" ? "For others, put their page's address before the #" : "The link";
      bar.replaceChildren(words, field, ...(navigator.clipboard ? [copy] : []), button("Close", () => (bar.hidden = true)));
      bar.hidden = false;
    },

    pickFile() {
      const picker = Object.assign(document.createElement("input"), { type: "file" });
      picker.onchange = () => open(picker.files?.[0]);
      picker.click();
    },

    takeFile() {
      const taken = file;
      file = undefined;
      return taken;
    },

    /**
     * @param {string} name
     * @param {Bytes} bytes
     */
    download: (name, bytes) => download(name, new Blob([bytes], { type: "application/octet-stream" })),
  };
})();
