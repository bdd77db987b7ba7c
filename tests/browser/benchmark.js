// Measures the page against the desktop's program, on Linux. docs/performance.md has the command.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Game, PAGE, PROGRAM, desktop, launch, scratch } from "./game.js";

const RUNS = 3;
const GAMES = 150;
const viewport = { width: 1280, height: 720 };
/** A place on the title screen's gold button. */
const BUTTON = { x: 470, y: 235 };

/** @param {() => Promise<number>} measure */
async function median(measure) {
  const results = [];
  while (results.length < RUNS) results.push(await measure());
  return results.sort((a, b) => a - b)[RUNS >> 1];
}

/** @param {() => unknown} work */
async function seconds(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/**
 * @param {string} what
 * @param {number} page
 * @param {number} program
 */
function report(what, page, program) {
  console.log(`${what}: page ${page.toFixed(2)} s, desktop ${program.toFixed(2)} s, ${(page / program).toFixed(2)} times`);
}

async function startOnTheDesktop() {
  const screen = `${viewport.width}x${viewport.height}x24`;
  const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", screen, "-fbdir", scratch]);
  const DISPLAY = `:${String((await once(server.stdout, "data"))[0]).trim()}`;
  const isGold = () => {
    const pixels = readFileSync(join(scratch, "Xvfb_screen0")).subarray(-4 * viewport.width * viewport.height);
    return pixels[4 * (BUTTON.y * viewport.width + BUTTON.x) + 2] > 200;
  };
  const program = spawn(PROGRAM, { env: { ...process.env, DISPLAY, WAYLAND_DISPLAY: "", XDG_DATA_HOME: scratch } });
  const took = await seconds(async () => {
    while (!isGold()) await sleep(20);
  });
  for (const child of [program, server]) {
    child.kill();
    await once(child, "exit");
  }
  return took;
}

async function startInABrowser() {
  const browser = await launch();
  const page = await browser.newPage({ viewport });
  // The page's own clock starts when the file is opened. The driver's calls would add a third of a second.
  await page.addInitScript(() => {
    window.shown = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (document.getElementById("cover").hidden) requestAnimationFrame(() => resolve(performance.now()));
      });
      observer.observe(document, { subtree: true, attributeFilter: ["hidden"] });
    });
  });
  await page.goto(PAGE);
  const took = (await page.evaluate("shown")) / 1000;
  await browser.close();
  return took;
}

report("To the title screen", await median(startInABrowser), await median(startOnTheDesktop));

const browser = await launch();
const game = await Game.open(await browser.newContext({ viewport }), "#battle=even-field&seed=1&players=captain,general");
await game.key("v");
await game.key("v");
await game.button("Look at the table");
const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
for (const { type, id } of processInfo.filter((it) => ["renderer", "GPU"].includes(it.type))) {
  const kilobytes = Number(readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]);
  console.log(`Peak memory of a ${type} process, through a battle on even-field: ${Math.round(kilobytes / 1024)} MB`);
}

await game.reload();
const inAWorker = () => game.page.evaluate(`workers.simulate("even-field", "captain", "captain", 1, ${GAMES})`);
const onOneThread = () => desktop("simulate", "even-field", "--games", String(GAMES), "--threads", "1");
report(`${GAMES} battles between captains`, await median(() => seconds(inAWorker)), await median(() => seconds(onOneThread)));
await browser.close();
