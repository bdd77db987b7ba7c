// The script of an exported page. Only the pictures, which `src/picture/page.rs` has escaped, are set as markup.

/**
 * @typedef {{ face: number, sides: number, hit: boolean }} Die
 * @typedef {{ runs: [number, number][], delay: number }} Frame Runs of `elements`, each its first and its length.
 *
 * @typedef {object} Step
 * @property {Frame[]} frames The last is held while the caption is read.
 * @property {number} ground One of `elements`, in inches.
 * @property {number[]} table Its size, in inches.
 * @property {number[]} view The part of it that is shown.
 * @property {string} heading
 * @property {string} caption
 * @property {{ dice: Die[], text: string }[]} rolls
 * @property {{ who: string, why: string, color: string, isNow: boolean }[]} order
 *
 * @typedef {{ summary: string, size: number[], art: string, elements: string[], steps: Step[] }} Story
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const packed = new Blob([Uint8Array.from(atob(byId("story").textContent ?? ""), (letter) => letter.charCodeAt(0))]);
/** @type {Story} */
const story = await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).json();
const last = story.steps.length - 1;
const slider = /** @type {HTMLInputElement} */ (byId("place"));
let [at, timer, isPlaying, ground] = [0, 0, false, -1];

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {Die} die */
function drawDie({ face, sides, hit }) {
  const pairs = [face >= 2 && [5, 5], face >= 4 && [5, -5], face === 6 && [5, 0], face % 2 && [0, 0]];
  const pips = pairs.flatMap((pip) => (pip ? [1, -1].map((way) => `<circle cx="${way * pip[0]}" cy="${way * pip[1]}" r="2"/>`) : []));
  const marks = sides === 6 ? pips.join("") : `<text y="4" font-size="12" font-weight="bold" text-anchor="middle">${face}</text>`;
  const square = `<rect x="-10" y="-10" width="20" height="20" rx="4" fill="${hit ? "#e6b440" : "#f2ead6"}"/>`;
  const die = element("i");
  die.innerHTML = `<svg viewBox="-10 -10 20 20" role="img" aria-label="${face}">${square}${marks}</svg>`;
  return die.children[0];
}

/**
 * Shows a frame of the present step, and goes on to the next after its delay.
 * @param {number} index
 */
function showFrame(index) {
  const { frames } = story.steps[at];
  const { runs, delay } = frames[index];
  byId("frame").innerHTML = runs.flatMap(([first, length]) => story.elements.slice(first, first + length)).join("");
  clearTimeout(timer);
  if (index < frames.length - 1) timer = setTimeout(() => showFrame(index + 1), delay);
  else if (isPlaying) timer = setTimeout(() => go(Math.min(at + 1, last), { plays: at < last, moves: at < last }), delay);
}

/**
 * @param {number} to The step to show.
 * @param {{ plays?: boolean, moves?: boolean }} how Whether later steps follow, and whether this one is animated.
 */
function go(to, { plays = false, moves = false } = {}) {
  if (to < 0 || to > last) return;
  [at, isPlaying] = [to, plays];
  const step = story.steps[at];
  if (ground !== step.ground) {
    ground = step.ground;
    byId("ground").innerHTML = `<svg width="${step.table[0]}" height="${step.table[1]}">${story.elements[ground]}</svg>`;
  }
  const view = step.view.join(" ");
  if (byId("ground").getAttribute("viewBox") !== view) byId("ground").setAttribute("viewBox", view);
  byId("heading").textContent = `${step.heading} · step ${at + 1} of ${last + 1}`;
  byId("caption").textContent = step.caption;
  byId("rolls").replaceChildren(...step.rolls.map(({ dice, text }) => element("p", ...dice.map(drawDie), element("span", text))));
  const places = step.order.map(({ who, why, color, isNow }) => {
    const place = Object.assign(element("li", who), { title: why, ariaCurrent: isNow ? "step" : null });
    place.style.borderColor = color;
    return place;
  });
  byId("order").replaceChildren(...places);
  byId("play").textContent = isPlaying ? "Pause" : "Play";
  byId("back").toggleAttribute("disabled", at === 0);
  byId("next").toggleAttribute("disabled", at === last);
  slider.value = String(at);
  showFrame(moves && !matchMedia("(prefers-reduced-motion)").matches ? 0 : step.frames.length - 1);
}

const back = () => go(at - 1);
const next = () => go(at + 1, { moves: true });
const play = () => (isPlaying ? go(at) : go(at === last ? 0 : at + 1, { plays: true, moves: true }));
/** @type {Record<string, (() => void) | undefined>} */
const keys = { ArrowLeft: back, ArrowRight: next, " ": play, Home: () => go(0), End: () => go(last) };

byId("back").onclick = back;
byId("next").onclick = next;
byId("play").onclick = play;
slider.oninput = () => go(slider.valueAsNumber);
slider.max = String(last);
addEventListener("keydown", (event) => {
  const action = keys[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
byId("summary").textContent = story.summary;
byId("figures").setAttribute("viewBox", `0 0 ${story.size.join(" ")}`);
byId("art").innerHTML = story.art;
go(0);

export {};
