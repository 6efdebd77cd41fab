// Uses the page of `dungeon report` in a real browser. `scripts/check-report` runs this. A script error, a
// message on the console or a request for anything but the page fails the test in which it happens.
const assert = require("node:assert/strict");
const { test, before, after } = require("node:test");
const game = require("../art/game.cjs");
const { OUT, reportOn, launch, largeGame } = require("./desk.cjs");

const DESK = { viewport: { width: 1280, height: 860 } };
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
const LEGEND = `moves = four_way, legend = { '^' => -2, 'g' => once(-4), 'k' => item("key"), 'D' => door("key"),
  'L' => switch("bars"), 'G' => gate("bars"), 'N' => gate(!"bars"), 'K' => gate("key") }`;
const textLevels = (levels, more = "") => ({
  ...Object.fromEntries(Object.entries(levels).map(([name, map]) => [`${name}.txt`, map])),
  "levels.dungeon": `files = ["*.txt"], ${more} ${LEGEND}`,
});

// The game with art, on three difficulties.
function campaign(editor, ogre = 18) {
  const files = game[editor]();
  const rules = files["levels.dungeon"].replace("once(-18)", "once(-OGRE)").replace("once(-3)", "once(-GOBLIN)");
  const more = `start_hp = 20, constants = { OGRE = ${ogre}, GOBLIN = 3 },
    difficulties = { easy = { GOBLIN = 1 }, normal = {}, hard = { GOBLIN = 5, OGRE = 31 } },`;
  return { ...files, "levels.dungeon": rules + more };
}

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

// What a test does with a page.
class Visitor {
  constructor(page) {
    this.page = page;
  }

  async open(url) {
    await this.page.goto("about:blank");
    await this.page.goto(url);
    await this.page.waitForSelector("main:not([hidden])");
  }

  async reads(selector, pattern) {
    assert.match(await this.page.innerText(selector), pattern);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  follow(name) {
    return this.page.getByRole("link", { name, exact: typeof name === "string" }).first().click();
  }

  rows(table) {
    return this.page.$$eval(`${table} tbody tr`, (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
  }

  box(selector) {
    return this.page.locator(selector).boundingBox();
  }

  async isInSight(selector) {
    const { y, height } = await this.box(selector);
    return y >= 0 && y + height <= this.page.viewportSize().height;
  }

  // The middle of a room on the screen.
  pointOf(place) {
    return this.page.evaluate(([row, col]) => {
      const { origin, size } = view.board.camera, { x, y } = $("map").getBoundingClientRect();
      return [x + (origin[0] + (col + 0.5) * size[0]) / devicePixelRatio, y + (origin[1] + (row + 0.5) * size[1]) / devicePixelRatio];
    }, place);
  }

  isPainted() {
    return this.page.waitForFunction(() => $("level").hidden || $("board").hidden || $("map").ariaBusy === "false");
  }

  // The green of each pixel of the canvas.
  async picture() {
    await this.isPainted();
    return Buffer.from(await this.page.$eval("#map", (canvas) => {
      const greens = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.filter((_, at) => at % 4 === 1);
      return Array.from(greens, (green) => String.fromCharCode(green)).join("");
    }), "latin1");
  }

  // The pixels of a room on the canvas, as "red,green,blue".
  async pixelsOf(place) {
    await this.isPainted();
    return this.page.evaluate((place) => {
      const { origin, size } = view.board.camera, [x, y, width, height] = boxOf(size, place);
      const { data } = $("map").getContext("2d").getImageData(origin[0] + x, origin[1] + y, width, height);
      return Array.from({ length: width * height }, (_, pixel) => String(data.slice(4 * pixel, 4 * pixel + 3)));
    }, place);
  }

  roomWidth() {
    return this.page.evaluate(() => view.board.camera.size[0]);
  }

  async screenshot(name) {
    await this.isPainted();
    return this.page.screenshot({ path: `${OUT}/${name}.png`, fullPage: true });
  }
}

function visiting(name, device, use) {
  test(name, async () => {
    const page = await browser.newPage(device);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && !message.text().includes("willReadFrequently") && faults.push(message.text()));
    page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
    try {
      await use(new Visitor(page), page);
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  });
}

const [ROUTE, ERROR_WALK, SHUT, OPEN, LIT, EDIT] = ["22,104,196", "224,106,0", "209,0,45", "18,160,67", "61,255,110", "155,47,208"];

visiting("failures come first, can be filtered, and names stay text", DESK, async (me, page) => {
  const hostile = "<img src=x onerror=boom()>&#=";
  const { url, status } = reportOn("game", textLevels({ a: "kS.gDE", [hostile]: "S^E", m: "S#E", n: "SgE", z: "DkSDE" }, "deny = [soft_locks],"));
  await me.open(url);
  assert.equal(status, 1);
  await me.reads("#bar", /game\s+✗ FAIL: 3 of 5 levels passed/);
  assert.deepEqual((await me.rows("#levels")).map((row) => row[1]), ["m", "z", hostile, "a", "n"]);
  // The curve has names, and breaks at the level that cannot be won.
  assert.deepEqual((await page.locator("#curve svg > text").allTextContents()).slice(-4), ["a", "m", "n", "z"]);
  assert.equal((await page.getAttribute("#curve .series", "d")).replace(/[^ML]/g, ""), "MLML");
  await me.screenshot("overview");

  await page.selectOption("#verdict", "failed");
  assert.deepEqual((await me.rows("#levels")).map((row) => row[1]), ["m", "z"]);
  await page.fill("#filter", "Z");
  assert.deepEqual((await me.rows("#levels")).map((row) => row[1]), ["z"]);
  await me.reads("#left-out", /The filter hides 1 failure/);
  await me.follow("First failure");
  await me.follow("Next failure");
  await me.reads("#name", /^z$/);
  await me.open(`${url}#${new URLSearchParams({ level: hostile })}`);
  assert.deepEqual([await page.innerText("#name"), await page.locator("img").count()], [hostile, 0]);
});

visiting("the tally agrees with the exit status, and a warning is no error", DESK, async (me, page) => {
  const files = textLevels({ a: "SE", b: "S.E" });
  const withRules = (change) => ({ ...files, "levels.dungeon": change(files["levels.dungeon"]) });
  const warned = withRules((rules) => `anchor = feet, ${rules}`);
  const passing = reportOn("warned", warned, warned);
  await me.open(passing.url);
  assert.equal(passing.status, 0);
  await me.reads("#tally", /^✓ 2 of 2 levels passed/);
  await me.reads("#warnings .warning", /^warning: /);
  assert.equal(await page.locator(".error").count(), 0);
  await me.reads("#changes", /^No verdict or figure has changed/);

  const failing = reportOn("denied", withRules((rules) => `deny = [warnings], anchor = feet, ${rules}`), warned);
  await me.open(failing.url);
  assert.equal(failing.status, 1);
  await me.reads("#tally", /^✗ FAIL: 1 error in the rules, and 2 of 2 levels passed/);
  await me.reads("#errors .error", /^error: /);
  await me.reads("#changes", /but the rules have errors/);
});

visiting("a campaign is laid out for balancing", DESK, async (me, page) => {
  await me.open(reportOn("keep", campaign("tiled", 24), campaign("tiled")).url);
  await me.screenshot("campaign");
  const rows = await me.rows("#campaigns");
  assert.deepEqual(rows.map((row) => row[0]).slice(2, 4), ["cellar on hard", "foundry on easy"]);
  const [, need, needAtWorst, , , , brings, changed] = rows.find((row) => row[0] === "throne on normal");
  assert.ok(Number(need) < Number(needAtWorst), `${need} and ${needAtWorst}`);
  assert.equal(brings, "1 sword");
  assert.match(changed, new RegExp(`need_at_worst \\d+ → ${needAtWorst}`));
  assert.equal(await page.locator("#campaigns td svg").count(), rows.filter((row) => row[5] !== "no route").length);
  await me.reads("#levels", /Margin.*campaign on normal\s+\d+\s.*margin \d+ → \d+/s);

  await me.reads("#campaigns p", /^✗ The campaign on hard fails. Its rows are of a route that starts with 2\d health/);

  // A part comes with its own health, however it is chosen.
  const entersWith = (name) => rows.find((row) => row[0] === `${name} on normal`)[3];
  await me.follow("throne on normal");
  await me.reads("#progress", new RegExp(`health ${entersWith("throne")}$`));
  await page.selectOption("#part", "foundry");
  await me.reads("#progress", new RegExp(`health ${entersWith("foundry")}$`));
  assert.match(await page.getAttribute("#health svg", "aria-label"), new RegExp(`from ${entersWith("foundry")} to ${entersWith("throne")}$`));

  // The words about a room go with their part.
  await page.mouse.click(...await me.pointOf([15, 20]));
  await me.reads("#room", /Pinned: Room \(2, 20\) in foundry, x 20, y 2 in the editor: floor; the switch is off/);
  await page.uncheck("#reading");
  await me.press("n", "n", "n", "n", "n", "n", "n");
  await me.screenshot("level");
  await page.mouse.move(0, 0);
  await me.press("End");
  await me.reads("#room", /^Point at a room/);
  assert.equal(await page.inputValue("#part"), "throne");
});

for (const editor of ["tiled", "ldtk"]) {
  visiting(`what is taken vanishes from the art of ${editor}, and the route shows on it`, DESK, async (me, page) => {
    await me.open(`${reportOn(editor, game[editor]()).url}#level=campaign`);
    await me.screenshot(editor);
    await page.uncheck("#reading");
    // The key's bright pixels lie beside the line of the route.
    const brightIn = async (place) => (await me.pixelsOf(place)).filter((pixel) => /^2\d\d,(2|1[89])\d+,\d\d$/.test(pixel)).length;
    assert.ok(await brightIn([2, 19]) > 0);
    await me.follow(/take the `key`/);
    await me.press("ArrowRight", "ArrowRight");
    assert.equal(await brightIn([2, 19]), 0);
    const walked = await me.pixelsOf([2, 19]);
    assert.ok(walked.includes(ROUTE) && walked.includes("255,255,255"));
    await me.press("Home");
    assert.ok(await brightIn([2, 19]) > 0);
  });
}

visiting("a potion vanishes on one difficulty though it heals nothing on another", DESK, async (me, page) => {
  const files = game.tiled();
  files["levels.dungeon"] = `${files["levels.dungeon"].replace("once(3)", "HEAL")} potions = once,
    constants = { HEAL = 3 }, difficulties = { hard = { HEAL = 0 }, easy = {} }`;
  await me.open(`${reportOn("potions", files).url}#level=campaign&difficulty=easy`);
  await page.uncheck("#reading");
  const isThere = async () => (await me.pixelsOf([6, 10])).includes("204,52,62");
  assert.ok(await isThere());
  await me.follow(/from the `Potion` at \(6, 10\)/);
  await me.press("ArrowRight", "ArrowRight");
  assert.ok(!await isThere());
});

visiting("a difficulty has one colour in all charts", DESK, async (me, page) => {
  await me.open(reportOn("charts", { ...campaign("ldtk"), "a.txt": "SE", "a.dungeon": `file = "a.txt", moves = four_way, start_hp = 5` }).url);
  const keyOf = (chart) => page.$$eval(`${chart} figcaption span`, (spans) => spans.map((span) => span.outerHTML));
  assert.equal((await keyOf("#curve")).length, 3);
  assert.deepEqual(await keyOf("#campaigns"), await keyOf("#curve"));
});

visiting("a missing image is named", DESK, async (me) => {
  const files = game.tiled();
  delete files["tiles.png"];
  await me.open(`${reportOn("bare", files).url}#level=campaign`);
  await me.reads("#missing", /tiles\.png/);
});

visiting("what is not painted is named above the map, and a part without art shows how it was read", DESK, async (me, page) => {
  const files = game.tiled();
  for (const plain of [files, game.ldtk()]) {
    await me.open(`${reportOn("painted", plain).url}#level=campaign`);
    assert.ok(await page.isHidden("#unpainted") && await page.isHidden("#missing"));
  }

  files["cellar.tmx"] = files["cellar.tmx"].replace(`name="trim"`, `name="trim" parallaxx="0.5" offsety="-8"`);
  files["yard.tmx"] = `<map orientation="isometric" width="3" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="tiles.tsx"/>
    <layer name="floor" width="3" height="1"><data encoding="csv">8,1,9</data></layer></map>`;
  files["levels.dungeon"] = files["levels.dungeon"].replace(`"throne.tmx"`, `"throne.tmx", "yard.tmx"`);
  await me.open(`${reportOn("unpainted", files).url}#level=campaign`);
  await me.reads("#unpainted", /isometric or oblique art of `yard`; the parallax of the layer `trim`; what reaches beyond/);
  assert.ok(await me.isInSight("#unpainted"));
  await page.uncheck("#reading");
  await page.selectOption("#part", "yard");
  const [row, col] = await page.evaluate(() => view.board.part.first);
  assert.ok((await me.pixelsOf([row, col + 1])).some((pixel) => ["250,248,241", "241,237,224"].includes(pixel)));
  await me.screenshot("unpainted");
});

visiting("gates and switches show their state, and the playthrough tells of them", DESK, async (me, page) => {
  await me.open(reportOn("gates", textLevels({ a: "NS.LGk.KE\n#########" })).url);
  const shows = async (place, colour) => assert.ok((await me.pixelsOf(place)).includes(colour), `${place} lacks ${colour}`);
  await Promise.all([shows([0, 0], OPEN), shows([0, 4], SHUT), shows([0, 7], SHUT)]);
  assert.ok(!(await me.pixelsOf([0, 3])).includes(LIT));
  await me.reads("#story", /turn the switch `bars` at \(0, 3\) on\s+the gate at \(0, 4\) opens\s+the gate at \(0, 0\) shuts/);
  await page.mouse.click(...await me.pointOf([0, 7]));
  await me.reads("#room", /the gate is shut/);
  await me.press("n", "n");
  await me.reads("#story [aria-current]", /the gate at \(0, 7\) opens/);
  await me.reads("#room", /the gate is open/);
  await Promise.all([shows([0, 0], SHUT), shows([0, 3], LIT), shows([0, 4], OPEN)]);
});

visiting("an error shows its own walk or none, and never the route", DESK, async (me, page) => {
  const { url } = reportOn("walks", textLevels({ hard: "S^^gE", stuck: "DkSDE" }, "deny = [soft_locks], expect_hp = ..=5,"));
  await me.open(`${url}#level=stuck`);
  await me.reads("#status", /Error's walk: room 3 of 3\s+holding nothing/);
  await me.reads("#story", /open the door at \(0, 0\)/);
  assert.deepEqual([(await me.pixelsOf([0, 1])).includes(ERROR_WALK), (await me.pixelsOf([0, 3])).includes(ROUTE)], [true, false]);
  assert.ok(!(await me.pixelsOf([0, 0])).includes(EDIT));
  await me.follow(/^Show: /);
  assert.ok((await me.pixelsOf([0, 0])).includes(EDIT));
  await me.screenshot("error");

  await me.open(`${url}#level=hard`);
  await me.follow(/^Show: /);
  await me.reads("#status", /^This error has no walk\s*$/);
  assert.ok(await page.isDisabled("#play") && await page.isHidden("#story"));
  await me.follow("Show the winning route");
  await me.reads("#progress", /^Route: room 1 of 5, health 9$/);
});

visiting("the keys follow a route, and the controls stay where they are", DESK, async (me, page) => {
  await me.open(reportOn("keys", textLevels({ a: "kS..gDE" })).url);
  const places = () => Promise.all(["#map", "#play", "#step", "#next-event", "#fit", "summary"].map((control) => me.box(control)));
  const atFirst = await places();
  await me.press("ArrowRight");
  await me.reads("#status", /room 2 of 8, health 5\s+holding 1 key/);
  await me.press("Shift+ArrowRight");
  await me.reads("#room", /Room \(0, 0\): floor; the item is taken.*taken by 'k' => item\("key"\)/s);
  for (const [key, room] of [["n", 6], ["n", 7], ["p", 6], ["End", 8], ["ArrowLeft", 7], ["Home", 1]]) {
    await me.press(key);
    await me.reads("#progress", new RegExp(`room ${room} of`));
  }
  await page.press("#play", "Enter");
  assert.deepEqual(await places(), atFirst);
  await page.getByText("room 8 of 8, health 1").waitFor();
  await me.press("Escape");
  await me.reads("#room", /^Point at a room/);
});

visiting("each level, difficulty and step has an address, and Back works", DESK, async (me, page) => {
  const { url } = reportOn("addresses", campaign("ldtk"));
  await me.open(url);
  await me.follow("campaign on easy");
  await me.press("End", "p", "Shift+ArrowUp");
  const shown = () => Promise.all(["#name", "#status", "#room"].map((selector) => page.innerText(selector)));
  const onEasy = await shown();
  await me.follow("✓ normal");
  await me.reads("#name", /campaign on normal/);
  assert.equal(await page.inputValue("#part"), "Throne");

  // The browser must be left its own keys. Without a window it does not act on them.
  const isLeftAlone = () => $("map").dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", altKey: true, bubbles: true, cancelable: true }));
  assert.ok(await page.evaluate(isLeftAlone));
  await page.goBack();
  await page.getByRole("heading", { name: "campaign on easy" }).waitFor();
  assert.deepEqual(await shown(), onEasy);
  const address = page.url();
  assert.match(address, /#level=campaign&difficulty=easy&step=\d+&room=\d+-\d+$/);
  await page.goBack();
  await page.waitForSelector("#overview");
  await me.open(address);
  assert.deepEqual(await shown(), onEasy);
  await me.press("Home", "ArrowRight");
  await page.waitForURL(/&step=1$/);

  await me.open(`${url}#level=campaign&step=-4&part=9&error=x&edit=2&room=99-99`);
  await me.reads("#progress", /room 1 of/);
  await me.open(`${url}#level=campaign&difficulty=cruel`);
  await me.reads("#unknown", /no level “campaign on cruel”/);
});

visiting("a large map zooms, pans and follows the player", DESK, async (me, page) => {
  await me.open(reportOn("large", largeGame()).url);
  const whole = await me.roomWidth();
  const [x, y] = await me.pointOf([100, 100]);
  await page.mouse.move(x, y);
  for (let turn = 0; turn < 3; turn++) await page.mouse.wheel(0, -300);
  await page.waitForFunction((whole) => view.board.camera.size[0] > 7 * whole, whole);
  const near = await me.roomWidth();
  const isNear = (point, other) => Math.hypot(point[0] - other[0], point[1] - other[1]) < near;
  assert.ok(isNear(await me.pointOf([100, 100]), [x, y]));
  await page.mouse.down();
  await page.mouse.move(x + 90, y + 60, { steps: 2 });
  await page.mouse.up();
  assert.ok(isNear(await me.pointOf([100, 100]), [x + 90, y + 60]));
  assert.doesNotMatch(await page.innerText("#room"), /Pinned/);
  const [before] = await me.pointOf([100, 100]);
  await me.press("d");
  assert.ok((await me.pointOf([100, 100]))[0] < before - 100);

  const seesPlayer = async () => {
    const [point, map] = [await me.pointOf(await page.evaluate(() => view.scene.walk.places[view.scene.walk.step])), await me.box("#map")];
    return point[0] > map.x && point[0] < map.x + map.width && point[1] > map.y && point[1] < map.y + map.height;
  };
  await page.fill("#step", "3000");
  assert.ok(await seesPlayer());
  // What steps and jumps repaint is what painting all anew gives.
  const isAsAnew = async () => {
    const patched = await me.picture();
    await page.evaluate(() => {
      view.board.close();
      $("reading").onchange();
    });
    assert.equal((await me.picture()).filter((green, at) => Math.abs(green - patched[at]) > 80).length, 0);
  };
  await me.isPainted();
  await me.press("n", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
  await isAsAnew();
  await page.fill("#step", "2600");
  await isAsAnew();
  await me.screenshot("large");
  await page.uncheck("#follow");
  await me.press("End");
  assert.ok(!await seesPlayer());
  await me.press("-");
  assert.ok(await me.roomWidth() < near);
  await me.press("0");
  assert.equal(await me.roomWidth(), whole);
  await isAsAnew();
  await me.press("Home");
  await isAsAnew();

  // A zoom is answered with a small share of its rooms painted, and with no hole in the picture.
  const { rooms, holes } = await page.evaluate(() => {
    const { ground, canvas } = view.board, { paint } = ground;
    let rooms = 0;
    ground.paint = (context, size, area) => {
      rooms += (area.bottom - area.top) * (area.right - area.left);
      paint(context, size, area);
    };
    zoomStep(2);
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return { rooms, holes: data.filter((alpha, at) => at % 4 === 3 && alpha < 255).length };
  });
  assert.ok(rooms > 0 && rooms < 4000, `${rooms} rooms`);
  assert.equal(holes, 0);
});

visiting("a long playthrough can be scrolled through without a gap", DESK, async (me, page) => {
  await me.open(reportOn("story", textLevels({ a: `S${"^".repeat(600)}E` }, "limits = large,")).url);
  const numbers = () => page.$$eval("#story li", (lines) => lines.map((line) => line.value));
  const scrollUntil = (number, by) => page.waitForFunction(([number, by]) => {
    $("story").scrollBy(0, by);
    return $("story").querySelector(`[value="${number}"]`);
  }, [number, by]);
  for (const [number, by] of [[602, 400], [1, -400], [400, 400]]) {
    await scrollUntil(number, by);
    const shown = await numbers();
    assert.ok(shown.length <= 200 && shown.every((number, index) => number === shown[0] + index));
  }
  await page.click(`#story [value="400"] a`);
  await me.reads("#progress", /room 400 of/);
  for (const key of ["Home", "End", "p"]) {
    await me.press(key);
    const [line, list] = [await me.box("#story [aria-current]"), await me.box("#story")];
    assert.ok(line.y >= list.y && line.y + line.height <= list.y + list.height + 1, key);
  }
});

visiting("a long walk says that it is cut off", DESK, async (me, page) => {
  const rules = `map = "S+.vE", moves = four_way, potions = refill, limits = large, legend = { '+' => 1, 'v' => -30000 }`;
  await me.open(reportOn("long", { "levels.dungeon": rules }).url);
  await me.reads("#cut", /cut off after 20,000 steps/);
  await me.press("End");
  await me.reads("#story [aria-current]", /go on along the route/);
  assert.ok(await page.locator("#story li").count() < 400);
});

visiting("a level without a map has only its errors", DESK, async (me, page) => {
  await me.open(reportOn("unread", { "a.tmx": "<map", "b.txt": "SE", "levels.dungeon": `files = ["a.tmx", "b.txt"], moves = four_way` }).url);
  await me.follow("b");
  await me.follow("First failure");
  await me.press("ArrowRight", "End", "+", "Shift+ArrowUp");
  await page.setViewportSize({ width: 900, height: 700 });
  assert.deepEqual([await page.isHidden("#map"), await page.isHidden("#room"), await page.isVisible("#problems .error")], [true, true, true]);
  await me.open(reportOn("no-levels", { "levels.dungeon": "files = [" }).url);
  await me.reads("#tally", /FAIL/);
});

visiting("many levels stay small, and no failure is left out", DESK, async (me, page) => {
  const floor = `${".".repeat(32)}\n`.repeat(30);
  const maps = Array.from({ length: 250 }, (_, index) => [`l${index}`, `S${".".repeat(31)}\n${floor}${".".repeat(index % 30)}^${".".repeat(30 - (index % 30))}E`]);
  const { url, bytes } = reportOn("many", textLevels({ ...Object.fromEntries(maps), z: "S#E" }));
  assert.ok(bytes <= 250 * 10_000, `${bytes} bytes`);
  await me.open(url);
  assert.deepEqual([(await me.rows("#levels")).length, (await me.rows("#levels"))[0][1]], [201, "z"]);
  await page.click("#show-all");
  assert.equal((await me.rows("#levels")).length, 251);
  await page.mouse.wheel(0, 3000);
  await page.waitForFunction(() => scrollY > 1000);
  assert.ok(await me.isInSight("#tally") && await me.isInSight("#next-failure"));
});

visiting("a phone keeps the map and the health in sight, and pinches", PHONE, async (me, page) => {
  const fits = async () => assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
  const wide = Array.from({ length: 14 }, (_, row) => (row === 7 ? `EDS${".".repeat(60)}kD` : "#".repeat(65))).join("\n");
  await me.open(reportOn("wide", textLevels({ a: wide }, "deny = [soft_locks],")).url);
  await fits();
  const grid = await page.$eval("pre.grid", (grid) => [getComputedStyle(grid).whiteSpace, grid.scrollLeft > 0]);
  assert.deepEqual(grid, ["pre", true]);
  await me.screenshot("phone-error");
  assert.ok(!await me.isInSight("#map"));
  await page.getByRole("link", { name: "Show its walk" }).tap();
  assert.ok(await me.isInSight("#map"));

  await me.open(reportOn("phone", campaign("tiled", 24), campaign("tiled")).url);
  await fits();
  assert.ok(await page.$$eval("tbody tr", (rows) => rows.every((row) => row.offsetHeight < 70)));
  await me.screenshot("phone-overview");
  await me.follow("foundry on normal");
  await fits();
  await page.touchscreen.tap(...await me.pointOf([19, 17]));
  await me.reads("#room", /Pinned: Room \(6, 17\).*the gate is shut/);
  await me.screenshot("phone-level");
  const [whole, [x, y]] = [await me.roomWidth(), await me.pointOf([19, 12])];
  const session = await page.context().newCDPSession(page);
  for (const [type, apart] of [["touchStart", 30], ["touchMove", 60], ["touchMove", 90], ["touchEnd", 0]]) {
    const touchPoints = apart ? [-1, 1].map((side, id) => ({ x: x + side * apart, y, id })) : [];
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await page.waitForFunction((whole) => view.board.camera.size[0] > 2.5 * whole, whole);
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  assert.ok(await page.evaluate(() => scrollY > 200) && await me.isInSight("#status"));
  await me.reads("#status", /health \d+\s+holding 1 sword/);
});
