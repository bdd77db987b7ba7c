// Opens the page in headless Chromium, and plays it with a real mouse, keys and fingers. Widgets are found by the
// elements that the page keeps for a screen reader.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const PAGE = new URL("../../dist/sandtable.html", import.meta.url).href;
export const PROGRAM = process.env.SANDTABLE ?? fileURLToPath(new URL("../../target/debug/sandtable", import.meta.url));
export const TABLET = { viewport: { width: 1024, height: 768 }, hasTouch: true };
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
/** No wait is timed: this only ends one that has failed. */
const PATIENCE = Number(process.env.PATIENCE ?? 180) * 1000;

export const scratch = mkdtempSync(join(tmpdir(), "sandtable-"));

export function launch(args = []) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => ["chromium", "google-chrome"].map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  return chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...args] });
}

/** The desktop program's JSON. */
export function desktop(...words) {
  return JSON.parse(execFileSync(PROGRAM, [...words, "--json"], { cwd: scratch, maxBuffer: 1 << 28 }));
}

export function desktopError(...words) {
  return spawnSync(PROGRAM, words, { cwd: scratch }).stderr.toString().replace("error: ", "").trim();
}

export class Game {
  faults = [];

  static async open(context, fragment = "") {
    const game = new Game();
    game.page = await context.newPage();
    game.page.setDefaultTimeout(PATIENCE);
    game.page.on("pageerror", (error) => game.faults.push(String(error)));
    game.page.on("console", (message) => /ERROR|Content Security|GL_INVALID/.test(message.text()) && game.faults.push(message.text()));
    game.page.on("request", (request) => request.url().startsWith(PAGE) || /^(blob|data):/.test(request.url()) || game.faults.push(request.url()));
    game.devtools = await context.newCDPSession(game.page);
    await game.page.goto(PAGE + fragment);
    return game.started();
  }

  async started() {
    await this.page.locator("#cover").waitFor({ state: "hidden" });
    await this.page.locator("#reader-switch").dispatchEvent("click");
    await this.until(async () => (await this.widgets()).length, "widgets");
    return this;
  }

  async reload() {
    await this.page.reload();
    return this.started();
  }

  widgets() {
    return this.page.$$eval("#widgets > *", (all) =>
      all.map((it) => ({
        ...it.getBoundingClientRect().toJSON(),
        text: it.textContent,
        description: it.ariaDescription,
        key: it.ariaKeyShortcuts,
        isOn: it.ariaPressed === "true",
        canBePressed: it.tagName === "BUTTON" && !it.ariaDisabled,
      })),
    );
  }

  async until(find, what) {
    for (const began = Date.now(); Date.now() - began < PATIENCE; await sleep(100)) {
      assert.deepEqual(this.faults, []);
      const found = await find();
      if (found) return found;
    }
    assert.fail(`never saw ${what} among: ${(await this.widgets()).map((it) => it.text).join(" | ")}`);
  }

  sees(words) {
    return this.until(async () => (await this.widgets()).find((it) => it.text.includes(words)), words);
  }

  /** Lets the game draw this many frames. */
  frames(count = 5) {
    return this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  async button(label) {
    const find = async () => (await this.widgets()).findLast((it) => it.canBePressed && it.text === label);
    // A dialog finds its place in its first frames.
    await this.until(find, label);
    await this.frames(2);
    const { x, y, width, height } = await this.until(find, label);
    return { x: x + width / 2, y: y + height / 2 };
  }

  async click(label) {
    const { x, y } = await this.button(label);
    await this.page.mouse.move(x, y);
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  async key(key) {
    await this.page.keyboard.press(key);
    await this.frames();
  }

  async touch(type, ...touchPoints) {
    await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  async tap(target) {
    const at = typeof target === "string" ? await this.button(target) : target;
    await Promise.all([this.touch("touchStart", at), this.touch("touchEnd")]);
    await this.frames(7);
  }

  /** Each finger goes from the first of its two places to the second. */
  async swipe(...fingers) {
    const at = (share) => fingers.map(([a, b], id) => ({ id, x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share }));
    await this.touch("touchStart", ...at(0));
    for (const share of [0.25, 0.5, 0.75, 1]) {
      await this.frames(2);
      await this.touch("touchMove", ...at(share));
    }
    await this.frames(2);
    await this.touch("touchEnd");
    await this.frames();
  }

  async longPress(at) {
    await this.touch("touchStart", at);
    await this.frames(45);
    await this.touch("touchEnd");
    await this.frames();
  }

  /** The table's description of its units, and where a place on it is while the whole table is in view. */
  async table() {
    const { x, y, width, height, description } = await this.sees("The battlefield");
    const [across, down] = description.match(/(\d+) by (\d+)/).slice(1).map(Number);
    const scale = Math.min((width - 20) / across, (height - 20) / down);
    const point = (at) => ({ x: x + width / 2 + (at.x - across / 2) * scale, y: y + height / 2 + (at.y - down / 2) * scale });
    const units = [...description.matchAll(/^(.+): .* (\d+) across and (\d+) down/gm)].map(([, name, x, y]) => ({ name, x: +x, y: +y }));
    return { units, point };
  }

  /** Returns the path of the file that `action` downloads. */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const path = join(scratch, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async drop(name, text) {
    await this.page.evaluate(([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, [name, text]);
  }
}
