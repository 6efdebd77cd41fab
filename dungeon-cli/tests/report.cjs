// Uses the page of `dungeon report` in a real browser. `scripts/check-report` runs this, and finds the
// screenshots in the folder that it names.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { spawnSync } = require("node:child_process");
const { chromium } = require("playwright-core");

const out = process.argv[2];

function report(name, files) {
  const folder = `${out}/${name}`;
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder);
  for (const [path, content] of Object.entries(files)) fs.writeFileSync(`${folder}/${path}`, content);
  const run = spawnSync(process.env.DUNGEON, ["report"], { cwd: folder, maxBuffer: 1 << 28 });
  fs.writeFileSync(`${folder}.html`, run.stdout);
  return { url: `file://${folder}.html`, status: run.status, bytes: run.stdout.length };
}

const LEGEND = `moves = four_way, legend = { '^' => -2, 'g' => once(-4), 'k' => item("key"), 'D' => door("key") }`;
const crawl = (name) => fs.readFileSync(`examples/crawl/levels/${name}.txt`, "utf8");

async function main() {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--no-sandbox"] });
  const page = await browser.newPage({ viewport: { width: 1100, height: 900 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
  const text = (id) => page.textContent(id);
  const picture = () => page.$eval("#map", (canvas) => canvas.toDataURL());

  // A failure is on top and open, and a name stays text.
  const hostile = "<img src=x onerror=boom()>";
  const game = report("game", {
    "a.txt": "kS.gDE", [`${hostile}.txt`]: "S^E", "z.txt": "DkSDE",
    "levels.dungeon": `files = ["*.txt"], deny = [soft_locks], ${LEGEND}`,
  });
  assert.equal(game.status, 1);
  await page.goto(game.url);
  assert.deepEqual([await text("#tally"), await text("#name")], ["2 of 3 passed", "z"]);
  assert.match(await text("#problems pre"), /soft lock/);
  assert.match(await text("#status"), /Room 3 of 3/);
  const unedited = await picture();
  await page.locator("#problems button").nth(1).click();
  assert.notEqual(await picture(), unedited);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.getByRole("button", { name: hostile }).count(), 1);

  // The keyboard alone follows a route, and points at a room.
  await page.getByRole("button", { name: "a", exact: true }).press("Enter");
  await page.press("#map", "ArrowRight");
  assert.match(await text("#status"), /health 5, holding 1 key/);
  assert.match(await text("#story [aria-current]"), /take the `key`/);
  await page.press("#map", "Shift+ArrowRight");
  assert.match(await text("#room"), /Room \(0, 0\).*taken by 'k' => item\("key"\)/s);
  await page.press("#play", "Enter");
  await page.waitForFunction(() => document.getElementById("status").textContent.includes("Room 7 of 7"));
  assert.match(await text("#status"), /health 1, holding nothing/);

  // A campaign shows one level at a time, and fits a phone.
  const rules = fs.readFileSync("examples/crawl/levels.dungeon", "utf8").replaceAll("levels/", "");
  const levels = ["gate", "cellar", "maze", "cistern", "barracks", "lair"].map((name) => [`${name}.txt`, crawl(name)]);
  await page.goto(report("campaign", { ...Object.fromEntries(levels), "levels.dungeon": rules }).url);
  await page.fill("#step", "185");
  assert.equal(await page.inputValue("#part"), "lair");
  await page.screenshot({ path: `${out}/campaign.png`, fullPage: true });
  await page.setViewportSize({ width: 360, height: 700 });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
  assert.ok(await page.$eval("#list", (list) => list.scrollWidth <= list.clientWidth));
  await page.screenshot({ path: `${out}/phone.png`, fullPage: true });
  await page.setViewportSize({ width: 1100, height: 900 });

  // The designer's art lies under the reading.
  const tiled = report("art", {
    "tiles.png": fs.readFileSync("examples/ice/levels/tiles.png"),
    "rink.tmx": `<map orientation="orthogonal" width="3" height="1" tilewidth="4" tileheight="4">
      <tileset firstgid="1" name="t" tilewidth="4" tileheight="4"><image source="tiles.png"/></tileset>
      <layer name="floor" width="3" height="1"><data encoding="csv">1,2,3</data></layer></map>`,
    "levels.dungeon": `file = "rink.tmx", moves = four_way,
      legend = { tileset("t", 0) => start, tileset("t", 1) => -3, tileset("t", 2) => exit }`,
  });
  await page.goto(tiled.url);
  await page.hover("#map");
  assert.match(await text("#room"), /x 1, y 0 in the editor: changes health by -3/);
  const read = await picture();
  await page.uncheck("#reading");
  assert.notEqual(await picture(), read);
  assert.equal(await page.$eval("#map", (canvas) => canvas.getContext("2d").getImageData(130, 4, 1, 1).data[3]), 255);

  // A hundred levels stay small.
  let seed = 1;
  const room = () => "...........##^g"[(seed = (seed * 48271) % 2147483647) % 15];
  const level = () => Array.from({ length: 32 }, (_, row) => `${row ? "." : "S"}${Array.from({ length: 30 }, room).join("")}${row < 31 ? "." : "E"}`).join("\n");
  const many = Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`l${index}.txt`, level()]));
  const large = report("large", { ...many, "levels.dungeon": `files = ["*.txt"], ${LEGEND}` });
  assert.ok(large.bytes <= 2_000_000, `${large.bytes} bytes`);
  const began = Date.now();
  await page.goto(large.url);
  assert.equal(await page.locator("#rows tr").count(), 100);
  console.log(`100 levels of 32×32: ${large.bytes} bytes, open in ${Date.now() - began} ms`);
  await page.screenshot({ path: `${out}/large.png`, fullPage: true });

  assert.deepEqual(faults, []);
  await browser.close();
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
