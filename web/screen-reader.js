// Keeps an invisible element over each of the game's widgets, for a screen reader to read and press.

/**
 * @typedef {object} Widget
 * @property {string} id
 * @property {string} text
 * @property {string | null} description
 * @property {string | null} key
 * @property {boolean} isButton
 * @property {boolean} isDisabled
 * @property {boolean | null} isPressed
 * @property {boolean} isLive
 * @property {number[] | null} place Its left, top, width and height.
 */

const screenReader = (() => {
  /** @type {Map<string, HTMLElement>} */
  let elements = new Map();
  /** @type {string[]} */
  const pressed = [];
  let shown = "";

  byId("reader-switch").onclick = () => {
    byId("reader-switch").hidden = true;
    byId("table").focus();
    host.wake();
  };

  /** @param {Widget} widget */
  function element(widget) {
    const press = () => {
      pressed.push(widget.id);
      byId("table").focus();
      host.wake();
    };
    const own = elements.get(widget.id) ?? (widget.isButton ? button("", press) : document.createElement("div"));
    const [left, top, width, height] = (widget.place ?? [0, 0, 1, 1]).map((length) => `${length}px`);
    if (own.textContent !== widget.text) own.textContent = widget.text;
    Object.assign(own.style, { left, top, width, height });
    return Object.assign(own, {
      ariaDescription: widget.description,
      ariaKeyShortcuts: widget.key,
      ariaDisabled: widget.isDisabled ? "true" : null,
      ariaPressed: widget.isPressed,
      role: widget.isLive ? "alert" : null,
    });
  }

  // These are called by `src/ui/platform/browser/screen_reader.rs`.
  return {
    isOn: () => Boolean(byId("reader-switch").hidden),
    takePressed: () => pressed.shift(),

    /** @param {string} json */
    show(json) {
      if (json === shown) return;
      shown = json;
      /** @type {Widget[]} */
      const widgets = JSON.parse(json);
      widgets.sort(({ place: a }, { place: b }) => (a?.[1] ?? 0) - (b?.[1] ?? 0) || (a?.[0] ?? 0) - (b?.[0] ?? 0));
      const next = new Map(widgets.map((widget) => [widget.id, element(widget)]));
      elements.forEach((old, id) => next.has(id) || old.remove());
      elements = next;
      // An element that is already in its place is not moved, so that the reader keeps its own place.
      const all = byId("widgets");
      [...next.values()].forEach((own, at) => all.children[at] === own || all.insertBefore(own, all.children[at]));
    },
  };
})();
