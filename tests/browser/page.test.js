import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateRawSync } from "node:zlib";
import { Game, PAGE, PHONE, PROGRAM, TABLET, desktop, desktopError, launch, scratch } from "./game.js";

const DESK = { viewport: { width: 1280, height: 720 } };
const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const holding = (text) => `#scenario=${deflateRawSync(text).toString("base64url")}`;
let browser;

before(async () => (browser = await launch()));
after(() => browser.close());

/** A test with its own storage. */
function play(name, device, body) {
  test(name, async () => {
    const context = await browser.newContext(device);
    try {
      await body(context);
    } finally {
      await context.close();
    }
  });
}

/** Opens a hotseat battle, and moves one of the first mover's units 4 inches toward the middle. */
async function moveAUnit(context) {
  const game = await Game.open(context, "#battle=first-battle&seed=7&players=human,human");
  await game.click("Move first");
  const side = (await game.sees(" moves")).text.match(/Red|Blue/)[0];
  const { units, point } = await game.table();
  const unit = units.find((it) => it.name.startsWith(side));
  const [from, to] = [unit, { x: unit.x + (side === "Red" ? 4 : -4), y: unit.y }].map(point);
  await game.swipe([from, to]);
  await game.until(async () => (await game.table()).units.find((it) => it.name === unit.name).x !== unit.x, "the move");
  await game.button("Undo");
  return game;
}

async function exportSave(game) {
  await game.click("Menu");
  return game.download(() => game.click("Export…"));
}

play("a seed gives the desktop's events, in every stock battle that is small enough, and at every level", DESK, async (context) => {
  const game = await Game.open(context);
  const small = desktop("list").scenarios.filter((it) => it.figures < 600);
  assert.ok(small.length >= 20);
  const others = [["first-battle", "general,recruit"], ["clearing", "marshal,random"]];
  for (const [battle, players] of [...small.map((it) => [it.name, "captain,captain"]), ...others]) {
    const games = players === "captain,captain" ? 3 : 1;
    const here = game.page.evaluate((words) => workers.simulate(...words), [battle, ...players.split(","), 7, games]);
    const { digest } = desktop("simulate", battle, "--players", players, "--seed", "7", "--games", String(games));
    assert.equal(await here, digest, `${battle}, ${players}`);
  }
});

play("a battle against the computer is played to its result with fingers, with sound, and opens on the desktop", TABLET, async (context) => {
  await context.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      window.heard = this.buffer.duration;
      start.call(this);
    };
  });
  const game = await Game.open(context, "#battle=clearing&seed=3&players=human,general");
  await game.key("v");
  const next = async () => {
    const widgets = await game.widgets();
    const find = (label) => widgets.find((it) => it.canBePressed && it.text === label);
    return !widgets.some((it) => it.text.includes("is thinking")) && (find("Fight it again") ?? find("Do it") ?? find("Hint"));
  };
  for (let taps = 0, button; (button = await game.until(next, "a decision")).text !== "Fight it again"; taps++) {
    assert.ok(taps < 500);
    await game.tap({ x: button.x + button.width / 2, y: button.y + button.height / 2 });
  }
  assert.ok((await game.page.evaluate("window.heard")) > 0);
  await game.until(async () => (await game.widgets()).some((it) => /general's estimate|found none/.test(it.text)), "the review");

  const page = await context.newPage();
  await page.goto(pathToFileURL(await game.download(() => game.tap("Export a page…"))).href);
  await page.locator("#frame use").first().waitFor({ state: "attached" });
  await page.keyboard.press("End");
  const ending = await page.textContent("#caption");
  await page.close();
  assert.ok((await game.widgets()).some((it) => it.text.length > 20 && ending.endsWith(it.text)), ending);

  await game.tap("Watch the replay");
  await game.button("Pause");
  await game.key("F2");
  assert.match(desktop("replay", await exportSave(game), "--verify").verdict, /^Verified/);
});

play("a campaign survives a reload in mid-battle, applies its result once, and exports its chronicle", DESK, async (context) => {
  const game = await Game.open(context);
  await game.click("Campaign");
  await game.click("The Free Company: March to the first fight");
  await game.key("v");
  await game.key("v");
  const find = async (...labels) => (await game.widgets()).find((it) => it.canBePressed && labels.includes(it.text));
  const reachTheMove = async () => {
    while ((await game.until(() => find("Withdraw", "Hint"), "a decision")) && !(await find("Withdraw"))) await game.key("Enter");
  };
  await reachTheMove();
  await game.reload();
  await game.click("Continue");
  await reachTheMove();
  await game.click("Withdraw");
  await game.click("Give up the field?");
  await game.click("On with the campaign");
  await game.click("Go on");
  await game.sees(" of 20; ");
  await game.reload();
  await game.sees("at job 2");
  await game.click("Continue");
  await game.click("Chronicle");
  const page = readFileSync(await game.download(() => game.click("Export the chronicle…")), "utf8");
  assert.equal(page.match(/<img /g).length, 2);
  assert.match(page, /Withdrawal\./);
});

play("two captains in the page fight the desktop's battle", DESK, async (context) => {
  const game = await Game.open(context, "#battle=clearing&seed=5&players=captain,captain");
  await game.key("v");
  await game.key("v");
  await game.click("Look at the table");
  desktop("simulate", "clearing", "--games", "1", "--seed", "5", "--save", "captains.ron");
  assert.deepEqual(desktop("replay", await exportSave(game)).events, desktop("replay", "captains.ron").events);
});

play("the marshal can be told to move now", DESK, async (context) => {
  // The first request to think never reaches its worker, so only the button can end the wait.
  await context.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.serve?.[0].endsWith("Decide")) Worker.prototype.postMessage = postMessage;
      else postMessage.call(this, message, ...rest);
    };
  });
  const game = await Game.open(context, "#battle=even-field&seed=1&players=marshal,human");
  await game.sees("The computer is thinking");
  await game.click("Move now");
  await game.sees("Now: Blue moves");
});

play("a move and a setting survive a reload in mid-turn, and a second tab does not overwrite the first", TABLET, async (context) => {
  const first = await moveAUnit(context);
  const { units } = await first.table();
  await first.key("v");
  await first.reload();
  const second = await Game.open(context);
  for (const game of [first, second]) {
    await game.click("Continue");
    assert.deepEqual((await game.table()).units, units);
  }
  await first.click((await first.sees("End move")).text);
  await second.click("Undo");
  await second.click((await second.sees("End move (5")).text);
  const autosaves = () => second.page.evaluate(() => files.list("browser-storage/autosaves").filter((it) => it.endsWith(".ron")));
  await second.until(async () => (await autosaves()).length === 2, "an autosave for each tab");
  await first.page.close();
  await second.reload();
  assert.equal((await autosaves()).length, 2);
  await second.click("Settings");
  assert.ok((await second.sees("2×")).isOn);
});

play("a second finger during a drag leaves a waypoint, and a tap then ends the move", TABLET, async (context) => {
  const game = await Game.open(context, "#battle=first-battle&seed=7&players=human,human");
  await game.click("Move first");
  const side = (await game.sees(" moves")).text.match(/Red|Blue/)[0];
  const { units, point } = await game.table();
  const unit = units.find((it) => it.name.startsWith(side));
  const ahead = (inches) => ({ x: unit.x + (side === "Red" ? inches : -inches), y: unit.y });
  const place = async () => (await game.table()).units.find((it) => it.name === unit.name).x;
  const [first, second] = [{ id: 0, ...point(ahead(3)) }, { id: 1, ...point({ x: unit.x, y: unit.y + 8 }) }];
  for (const [type, ...fingers] of [
    ["touchStart", { id: 0, ...point(unit) }],
    ["touchMove", { id: 0, ...point(ahead(2)) }],
    ["touchMove", first],
    ["touchStart", first, second],
    ["touchEnd", first],
    ["touchEnd"],
  ]) {
    await game.touch(type, ...fingers);
    await game.frames(2);
  }
  await game.frames(20);
  assert.equal(await place(), unit.x);
  await game.tap(point(ahead(6)));
  await game.until(async () => Math.abs((await place()) - unit.x) > 3, "the move");
});

play("a tab that has not heard of another's write keeps both files", DESK, async (context) => {
  await context.addInitScript(() => (BroadcastChannel.prototype.postMessage = () => {}));
  const tabs = [await Game.open(context), await Game.open(context)];
  for (const [at, { page }] of tabs.entries()) {
    await page.evaluate((at) => files.write("browser-storage/armies/mine.ron", new Uint8Array([at])), at);
  }
  await tabs[1].frames(20);
  await tabs[0].reload();
  const kept = await tabs[0].page.evaluate(() => files.list("browser-storage/armies").map((it) => files.read(it)[0]));
  assert.deepEqual(kept.sort(), [0, 1]);
});

for (const [trouble, words, breakIt] of [
  ["refused", "does not let this page store", () => (IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); })],
  ["full", "storage is full", () => (IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); })],
]) {
  play(`if storage is ${trouble}, the page says so and offers the battle as a download`, TABLET, async (context) => {
    await context.addInitScript(breakIt);
    const game = await moveAUnit(context);
    const bar = game.page.locator("#storage-bar");
    assert.ok((await bar.textContent()).includes(words));
    const save = await game.download(() => bar.getByRole("button", { name: /^Download first-battle/ }).click());
    assert.match(desktop("replay", save, "--verify").verdict, /^Verified/);
  });
}

play("a desktop's save is opened with the picker, and a bad file that is dropped gets the desktop's message", DESK, async (context) => {
  const game = await Game.open(context);
  const bad = read("scenarios/clearing.ron").replace("turns", "truns");
  writeFileSync(join(scratch, "bad.ron"), bad);
  await game.drop("bad.ron", bad);
  await game.sees(desktopError("play", "bad.ron"));

  desktop("simulate", "first-battle", "--games", "1", "--save", "from-the-desktop.ron");
  await game.click("Load a battle");
  const [picker] = await Promise.all([game.page.waitForEvent("filechooser"), game.click("Browse…")]);
  await picker.setFiles(join(scratch, "from-the-desktop.ron"));
  await game.click("Watch the replay");
  await game.button("Pause");
});

play("a lesson's link is watched to its end on a phone", PHONE, async (context) => {
  const game = await Game.open(context, "#lesson=split-move");
  const [first, ...rest] = desktop("lesson", "split-move").captions;
  await game.sees(first.text);
  for (const caption of rest) {
    await game.tap("Next");
    const { x, width } = await game.sees(caption.text);
    assert.ok(x >= 0 && x + width <= 391 && width > 350);
  }
  await game.button("Play again");
});

play("a link is untrusted, and the editor makes one that opens its battle", DESK, async (context) => {
  const game = await Game.open(context, holding(" ".repeat(50 << 20)));
  await game.sees("is over 2 MB");
  await game.page.evaluate(() => (location.hash = "battle=the-frod"));
  await game.sees("the-ford");
  await game.page.evaluate((link) => (location.hash = link), holding(read("scenarios/clearing.ron").replace("The Clearing", "<b>My Glade")));
  for (const label of ["Menu", "Edit this position", "Tab: Test", "Check the balance"]) await game.click(label);
  await game.sees("Of 40 games");
  await game.click("Make a link to this battle");
  const link = await game.page.getByLabel("The link").inputValue();
  await (await Game.open(context, link.slice(PAGE.length))).sees("<b>My Glade");
});

play("a map's picture goes onto the table, and into the sheets", DESK, async (context) => {
  const game = await Game.open(context, "#battle=clearing&players=human,human");
  for (const label of ["Menu", "Edit this position", "Tab: Map"]) await game.click(label);
  execFileSync(PROGRAM, ["render", "the-ford", "--width", "400", "--output", "map.png"], { cwd: scratch });
  const [picker] = await Promise.all([game.page.waitForEvent("filechooser"), game.key("c")]);
  await picker.setFiles(join(scratch, "map.png"));
  await game.button("Remove the picture");
  const sheets = readFileSync(await game.download(() => game.key("Control+p")), "latin1");
  assert.match(sheets, /^%PDF-[^]*\/Subtype ?\/Image[^]*%%EOF\s*$/);
});

play("a battle is recorded as a lesson, and exported as a GIF", DESK, async (context) => {
  const game = await Game.open(context, "#battle=clearing&seed=5&players=captain,captain");
  await game.key("v");
  await game.key("v");
  await game.click("Make a lesson");
  const gif = readFileSync(await game.download(() => game.click("Export a GIF…")), "latin1");
  assert.match(gif, /^GIF89a[^]*;$/);
});

play("the lab plays its games in a worker, and the builder's unsaved army survives a reload", DESK, async (context) => {
  const game = await Game.open(context);
  for (const label of ["The rules lab", "Play them"]) await game.click(label);
  await game.click((await game.sees("Seed 1, ")).text);
  await game.button("Pause");
  await game.reload();
  await game.click("Army builder");
  await game.click("Add Heavy Foot");
  await game.sees("(not saved)");
  await game.reload();
  await game.click("Recover");
  await game.sees("Recovered.");
});

play("an exported lesson steps and plays by its keys, and its names and captions stay text", PHONE, async (context) => {
  const markup = "</title></script><img src=x onerror=alert(1)>&amp;";
  const lesson = read("lessons/split-move.ron").replace(/name: "/, `name: "${markup}`).replace(/say: "/, `say: "${markup}`);
  writeFileSync(join(scratch, "markup.ron"), lesson);
  assert.ok(desktop("export", "markup.ron", "-o", "lesson.html").bytes < 1_000_000);
  const { name, captions } = desktop("lesson", "markup.ron");
  const [page, requests] = [await context.newPage(), []];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(join(scratch, "lesson.html")).href);
  await page.locator("#frame use").first().waitFor({ state: "attached" });
  assert.deepEqual([await page.title(), await page.textContent("h1")], [name, name]);
  let dice = 0;
  for (const caption of captions) {
    assert.equal(await page.textContent("#caption"), caption.text);
    assert.equal(await page.locator("img").count(), 0);
    dice += await page.locator("#rolls svg").count();
    await page.keyboard.press("ArrowRight");
  }
  assert.ok(dice > 0 && captions[0].text.includes(markup));
  await page.keyboard.press("Home");
  await page.keyboard.press("Space");
  await page.getByText("step 3 of").waitFor();
  assert.equal(requests.length, 1);
});

play("a page that is cut short or damaged says so", DESK, async (context) => {
  const whole = readFileSync(new URL(PAGE), "utf8");
  const damaged = [
    [whole.slice(0, whole.length * 0.75), /has been cut short/],
    [whole.replace(/(loader\.add\([\d.]+, ".{1000})./, "$1!"), /Invalid symbol/],
  ];
  for (const [text, message] of damaged) {
    const path = join(scratch, "damaged.html");
    writeFileSync(path, text);
    const page = await context.newPage();
    await page.goto(pathToFileURL(path).href);
    await page.locator("#progress").waitFor({ state: "hidden" });
    assert.match(await page.textContent("#status"), message);
  }
});

test("without WebGL 2 the page says so", async () => {
  const plain = await launch(["--disable-webgl2"]);
  const page = await plain.newPage();
  await page.goto(PAGE);
  await page.locator("#progress").waitFor({ state: "hidden" });
  const said = await page.textContent("#status");
  await plain.close();
  assert.match(said, /needs WebGL 2/);
});
