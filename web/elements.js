// Small helpers for the page's own elements. Text is always set as text, never as markup.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * The address of a worker's script, which is the text of these elements.
 * @param {string[]} ids
 */
function scriptOf(...ids) {
  return URL.createObjectURL(new Blob(ids.map((id) => `${byId(id).textContent}\n`), { type: "text/javascript" }));
}

/**
 * @param {string} label
 * @param {() => void} action
 */
function button(label, action) {
  return Object.assign(document.createElement("button"), { textContent: label, onclick: action });
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
function download(name, contents) {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Covers the game with a message.
 * @param {string} message
 * @param {HTMLElement[]} buttons
 */
function showCover(message, buttons) {
  byId("cover").hidden = false;
  byId("progress").hidden = true;
  byId("status").textContent = message;
  byId("cover-buttons").replaceChildren(...buttons);
}
