// Compares the report's art, painted in a real browser, with the picture that Tiled makes of the same map.
// `scripts/check-art` runs this. Each case leaves its maps and both pictures in the folder that it names.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const zlib = require("node:zlib");
const { execFileSync, spawnSync } = require("node:child_process");
const { chromium } = require("playwright-core");
const game = require("./art/game.cjs");
const png = require("./art/png.cjs");

const out = process.argv[2];
// A pixel agrees if no channel is further off than the rounding of opacities and tints explains.
const TOLERANCE = 4, LEAST_AGREEMENT = 0.99;

// Blocks of colour in which no two tiles are alike and none is symmetric.
const blocks = (seed, side = 4) => (x, y) => [53, 101, 197].map((step) => (seed * step + Math.floor(x / side) * (step + 30) + Math.floor(y / side) * (290 - step)) % 256);
const holed = (colourAt, hole) => (x, y) => (x % 16 < 8 && y % 16 < 4 ? hole : colourAt(x, y));
const IMAGES = {
  "sheet.png": png(64, 32, blocks(1)),
  "gaps.png": png(63, 45, blocks(2)),
  "keyed.png": png(64, 32, holed(blocks(3), [255, 0, 255])),
  "sets/tall.png": png(16, 40, holed(blocks(4))),
  "sets/wide.png": png(36, 20, holed(blocks(5), [0, 200, 0, 128])),
  "plain.png": png(128, 96, () => [16, 32, 48]),
  "fine.png": png(64, 32, blocks(8, 1)),
  "coarse.png": png(32, 32, blocks(6, 16)),
};
const ACROSS = 2 ** 31, UPSIDE_DOWN = 2 ** 30, DIAGONAL = 2 ** 29;
const FLIPS = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => bits * DIAGONAL);
const COLS = 8, ROWS = 6;

const sheet = (image = "sheet.png", more = "", inner = "", first = 1) =>
  `<tileset firstgid="${first}" name="t${first}" tilewidth="16" tileheight="16" ${more}>${inner}<image source="${image}"/></tileset>`;
const collection = (more = "", inner = "") => `<tileset name="things" tilewidth="36" tileheight="40" columns="0" ${more}>${inner}
  <tile id="0"><image source="tall.png" width="16" height="40"/></tile><tile id="3"><image source="wide.png" width="36" height="20"/></tile></tileset>`;
const THINGS = `<tileset firstgid="20" source="sets/things.tsx"/>`, TALL = 20, WIDE = 23;
const gids = (gidAt, count = COLS * ROWS) => Array.from({ length: count }, (_, room) => gidAt(room));
const layer = (name, gidAt, more = "") => `<layer name="${name}" width="${COLS}" height="${ROWS}" ${more}><data encoding="csv">${gids(gidAt)}</data></layer>`;
const floor = layer("floor", (room) => 1 + (room % 7));
const sparse = (room) => (room % 3 ? 0 : 8);
const objects = (all, more = "") => `<objectgroup name="objects" ${more}>${all.map((object, index) => `<object id="${index + 1}" ${object}/>`).join("")}</objectgroup>`;
const imageLayer = (more, image = `source="sets/wide.png"`) => `<imagelayer name="picture" ${more}><image ${image}/></imagelayer>`;
const map = (body, more = "") => `<map version="1.8" orientation="orthogonal" width="${COLS}" height="${ROWS}" tilewidth="16" tileheight="16" ${more}>${body}</map>`;
const packed = (list) => zlib.deflateSync(Buffer.from(Uint32Array.from(list).buffer)).toString("base64");
const aligned = (alignment) => ({
  map: map(sheet() + THINGS + floor + objects([`gid="${WIDE}" x="50" y="40" width="72" height="40"`, `gid="${TALL}" x="90" y="50" rotation="90" width="16" height="40"`])),
  things: collection(`objectalignment="${alignment}"`, `<tileoffset x="2" y="-3"/>`),
});
// An object that turns about its middle, from a sheet in which each pixel differs from its neighbours.
const turned = (object) => ({ map: map(sheet("fine.png", `objectalignment="center"`) + THINGS + floor + objects([object])), things: collection(`objectalignment="center"`) });
const ordered = (order) => ({ map: map(sheet() + THINGS + layer("crowd", (room) => (room % 3 ? WIDE : TALL)), `renderorder="${order}"`) });

// `corner` is the pixel of Tiled's picture at which the first room begins. Tiled widens its picture by
// the offsets of layers.
const CASES = {
  flips: { map: map(sheet() + layer("floor", (room) => 1 + (room % 7) + FLIPS[room % 8])) },
  margin_and_spacing: { map: map(sheet("gaps.png", `margin="3" spacing="2"`) + layer("floor", (room) => 1 + (room % 6))) },
  collection: { map: map(sheet() + THINGS + floor + layer("things", (room) => (room % 3 ? 0 : (room % 2 ? TALL : WIDE) + FLIPS[(room / 3) % 8]))) },
  tile_offset: { map: map(sheet() + sheet("sheet.png", "", `<tileoffset x="5" y="-7"/>`, 9) + floor + layer("over", (room) => sparse(room) && 10 + FLIPS[room % 8])) },
  ...Object.fromEntries(["right-down", "right-up", "left-down", "left-up"].map((order) => [`order_${order}`, ordered(order)])),
  objects: {
    map: map(sheet() + THINGS + floor + objects([
      `gid="${TALL}" x="5" y="47"`,
      `gid="${WIDE + ACROSS}" x="27" y="45" width="72" height="40"`,
      `gid="${3 + UPSIDE_DOWN}" x="70" y="90" width="48" height="32"`,
      `gid="${TALL + ACROSS}" x="10" y="60" width="16" height="40" rotation="90"`,
      `gid="2" x="90" y="50" width="32" height="32" visible="0"`,
    ])),
  },
  rotation: { map: map(sheet() + sheet("coarse.png", "", "", 9) + floor + objects([`gid="10" x="20" y="50" width="80" height="48" rotation="30"`])) },
  ...Object.fromEntries([0, 1, 30, 45, 90, 100, 217.5, -60].flatMap((degrees) => [
    [`turned_${degrees}`, turned(`gid="2" x="64" y="48" width="96" height="64" rotation="${degrees}"`)],
    [`turned_${degrees}_unscaled`, turned(`gid="${TALL}" x="64" y="48" rotation="${degrees}"`)],
    [`turned_${degrees}_flipped`, turned(`gid="${WIDE + ACROSS}" x="61.3" y="50.6" width="100" height="55" rotation="${degrees}"`)],
  ])),
  ...Object.fromEntries(["topleft", "top", "right", "center", "bottom"].map((alignment) => [`aligned_${alignment}`, aligned(alignment)])),
  objects_top_down: { map: map(sheet() + floor + objects([`gid="1" x="30" y="80" width="64" height="64"`, `gid="6" x="20" y="70" width="64" height="64"`])) },
  objects_by_index: { map: map(sheet() + floor + objects([`gid="1" x="30" y="80" width="64" height="64"`, `gid="6" x="20" y="70" width="64" height="64"`], `draworder="index"`)) },
  template: { map: map(sheet() + THINGS + floor + objects([`template="sets/crate.tx" x="9" y="45"`, `template="sets/crate.tx" x="60" y="90" width="36" height="40"`, `template="sets/crate.tx" gid="2" x="20" y="94" width="32" height="32"`])) },
  image_layers: { map: map(sheet() + imageLayer(`offsetx="0"`) + layer("over", sparse) + imageLayer(`offsetx="40" offsety="30" opacity="0.5"`, `source="keyed.png" trans="ff00ff"`)) },
  repeated_image: { map: map(sheet() + floor + imageLayer(`offsetx="50" offsety="8" repeatx="1"`) + imageLayer(`offsetx="70" offsety="30" repeaty="1"`, `source="sets/tall.png"`)) },
  opacity: { map: map(sheet() + floor + `<group name="g" opacity="0.5">${layer("over", sparse, `opacity="0.6"`)}${objects([`gid="2" x="30" y="70" width="48" height="48"`])}</group>`) },
  tint: { map: map(sheet() + floor + `<group name="g" tintcolor="#80c0ff">${layer("over", sparse, `tintcolor="#ff8040"`)}${objects([`gid="2" x="30" y="70" width="48" height="48"`])}</group>`) },
  // Tiled 1.8 turns an image white here unless it has clear pixels.
  tint_with_alpha: { map: map(sheet() + THINGS + floor + layer("over", (room) => sparse(room) && TALL, `tintcolor="#80ff8040"`)) },
  transparent_colour: { map: map(sheet() + sheet(`keyed.png" trans="ff00ff`, "", "", 9) + floor + layer("over", (room) => 9 + (room % 8))) },
  offsets: { map: map(sheet() + floor + `<group name="g" offsetx="20" offsety="3">${layer("over", sparse, `offsetx="3" offsety="2"`)}${objects([`gid="2" x="30" y="70" width="32" height="32"`], `offsety="9"`)}</group>`) },
  every_layer_offset: { map: map(sheet() + layer("floor", (room) => 1 + (room % 7), `offsetx="6" offsety="20"`)), corner: [6, 20] },
  hidden_namesake: { map: map(sheet() + floor + layer("over", () => 3, `visible="0"`) + layer("over", sparse) + `<group name="g" visible="0">${layer("in", () => 4)}</group>`) },
  left_out_layers: { map: map(sheet() + layer("under", () => 2) + layer("floor", sparse) + objects([`gid="5" x="30" y="70" width="32" height="32"`])), rules: `layers = ["floor"],` },
  infinite: {
    map: map(sheet() + `<layer name="floor" width="32" height="16"><data encoding="base64" compression="zlib">${[-16, 0].map((x) =>
      `<chunk x="${x}" y="-16" width="16" height="16">${packed(gids((room) => 1 + ((room - x) % 7), 256))}</chunk>`).join("")}</data></layer>`, `infinite="1"`),
  },
};

const ANY_LEVEL = `moves = four_way, start = (0, 0), exits = [(0, 0)], legend = { _ => 0 },`;
const tiledTool = (tool, folder, ...options) => execFileSync(tool, options, { cwd: folder, stdio: "pipe", env: { ...process.env, QT_QPA_PLATFORM: "offscreen", XDG_CONFIG_HOME: `${out}/settings` } });

// The art of each level in a folder's report, and the images, wherever the page keeps them.
function artIn(folder) {
  const run = spawnSync(process.env.DUNGEON, ["report"], { cwd: folder, maxBuffer: 1 << 28, encoding: "utf8" });
  const arts = run.stdout.match(/\{"lists":.*/g);
  assert(arts, `${folder} has no art: ${run.stderr}${run.stdout.match(/"text":".*?"/)}`);
  return { arts: arts.map((art) => JSON.parse(art)), urls: run.stdout.match(/data:image\/\w+;base64,[^"]*/g) ?? [] };
}

// Runs in the browser. It paints one list of an art at the editor's size in windows of `step` rooms.
async function paintInBrowser({ art, urls, index = 0, step = Infinity, gone = [] }) {
  const images = urls.map((src) => Object.assign(new Image(), { src }));
  await Promise.all(images.map((image) => image.decode()));
  const { first: [row, col], shape: [rows, cols], roomPixels: [width, height] } = art.lists[index];
  const canvas = Object.assign(document.createElement("canvas"), { width: cols * width, height: rows * height });
  const context = canvas.getContext("2d");
  context.setTransform(width, 0, 0, height, -col * width, -row * height);
  for (let top = row; top < row + rows; top += step) {
    for (let left = col; left < col + cols; left += step) {
      paintArt(context, art, images, { top, left, bottom: top + step, right: left + step, isGone: (room) => gone.includes(room) });
    }
  }
  return canvas.toDataURL();
}

// Runs in the browser. It gives the share of our pixels that agree with theirs from `corner` on.
async function agreementInBrowser({ ours, theirs, corner, tolerance }) {
  const images = [ours, theirs].map((src) => Object.assign(new Image(), { src }));
  await Promise.all(images.map((image) => image.decode()));
  const { width, height } = images[0];
  const [a, b] = images.map((image, index) => {
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.fillStyle = "#808080";
    context.fillRect(0, 0, width, height);
    context.drawImage(image, -index * corner[0], -index * corner[1]);
    return context.getImageData(0, 0, width, height).data;
  });
  let agreed = 0;
  for (let at = 0; at < a.length; at += 4) agreed += [0, 1, 2].every((channel) => Math.abs(a[at + channel] - b[at + channel]) <= tolerance);
  return agreed / (width * height);
}

async function main() {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--no-sandbox"] });
  const page = await browser.newPage();
  await page.addScriptTag({ path: `${__dirname}/../src/report/script/art.js` });
  const paint = ({ arts, urls }, more) => page.evaluate(paintInBrowser, { art: arts[0], urls, ...more });
  const failures = [];
  let least = 1, compared = 0;
  async function compare(name, ours, theirs, corner = [0, 0]) {
    fs.writeFileSync(`${out}/${name}.ours.png`, ours.split(",")[1], "base64");
    fs.writeFileSync(`${out}/${name}.theirs.png`, theirs);
    const share = await page.evaluate(agreementInBrowser, { ours, theirs: `data:image/png;base64,${theirs.toString("base64")}`, corner, tolerance: TOLERANCE });
    if (share < 1) console.log(`${name}: ${(100 * share).toFixed(2)}% of the pixels agree`);
    if (share < LEAST_AGREEMENT) failures.push(name);
    least = Math.min(least, share);
    compared++;
  }
  const rasterized = (folder, file, ...options) => {
    tiledTool("tmxrasterizer", folder, "--no-smoothing", ...options, file, "tiled.png");
    return fs.readFileSync(`${folder}/tiled.png`);
  };
  const filesOf = ({ map, things = collection(), rules = "" }, file = "map.tmx") => ({
    ...IMAGES,
    "map.tmx": map,
    "sets/things.tsx": things,
    "sets/crate.tx": `<template><tileset firstgid="1" source="things.tsx"/><object gid="4" width="72" height="40"/></template>`,
    "levels.dungeon": `file = "${file}", ${ANY_LEVEL} ${rules}`,
  });

  for (const [name, one] of Object.entries(CASES)) {
    const folder = `${out}/${name}`;
    game.write(folder, filesOf(one));
    // The rasterizer opens no templates.
    if (name === "template") tiledTool("tiled", folder, "--detach-templates", "--export-map", "tmx", "map.tmx", "detached.tmx");
    const report = artIn(folder), whole = await paint(report), theirs = rasterized(folder, name === "template" ? "detached.tmx" : "map.tmx");
    assert.deepEqual(report.arts[0].missing, [], name);
    await compare(name, whole, theirs, one.corner);
    await compare(`${name}_in_windows`, await paint(report, { step: 3 }), theirs, one.corner);
    // JSON spells these features differently, so Tiled itself converts their maps.
    if (/^(collection|objects|template|image_layers|transparent_colour|hidden_namesake|infinite|tint)$/.test(name)) {
      game.write(folder, filesOf(one, "map.tmj"));
      tiledTool("tiled", folder, "--embed-tilesets", "--export-map", "json", "map.tmx", "map.tmj");
      await compare(`${name}_as_json`, await paint(artIn(folder)), theirs, one.corner);
    }
  }

  // What Tiled 1.8 cannot draw is compared with a map that says the same in its terms.
  const TWINS = {
    part_of_an_image: [
      { map: map(sheet() + THINGS + layer("floor", () => TALL)), things: `<tileset name="t" tilewidth="16" tileheight="16"><tile id="0" x="16" y="16" width="16" height="16"><image source="../sheet.png"/></tile></tileset>` },
      { map: map(sheet() + layer("floor", () => 6)) },
    ],
    background_colour: [
      { map: map(sheet() + layer("floor", sparse), `backgroundcolor="#80102030"`) },
      { map: map(sheet() + imageLayer(`opacity="0.502"`, `source="plain.png"`) + layer("floor", sparse)) },
    ],
    fitted_to_the_grid: [
      { map: map(`<tileset firstgid="1" name="t" tilewidth="32" tileheight="16" tilerendersize="grid" fillmode="preserve-aspect-fit"><image source="sheet.png"/></tileset>` + layer("floor", (room) => Number(room < COLS))) },
      { map: map(`<tileset firstgid="1" name="t" tilewidth="32" tileheight="16"><image source="sheet.png"/></tileset>` + objects(gids((col) => `gid="1" x="${16 * col}" y="12" width="16" height="8"`, COLS))) },
    ],
  };
  for (const [name, [ours, twin]] of Object.entries(TWINS)) {
    game.write(`${out}/${name}`, { ...filesOf(ours), "twin.tmx": twin.map });
    await compare(name, await paint(artIn(`${out}/${name}`)), rasterized(`${out}/${name}`, "twin.tmx"));
  }

  // So is LDtk, which has no program that draws a level. The sheet is two and a half tiles wide.
  const ldtk = (layers, entities = [], level = {}, layerKinds = []) => JSON.stringify({
    jsonVersion: "1.5.3",
    defs: { tilesets: [{ uid: 1, identifier: "t", relPath: "ragged.png", tileGridSize: 16 }], entities, layers: layerKinds },
    levels: [{ identifier: "A", pxWid: 16 * COLS, pxHei: 16 * ROWS, ...level, layerInstances: [...layers, { __type: "IntGrid", intGridCsv: gids(() => 1) }]
      .map((layer, index) => ({ __identifier: `L${index}`, __cWid: COLS, __cHei: ROWS, __gridSize: 16, __tilesetDefUid: 1, ...layer })) }],
  });
  const tiles = (more) => gids((room) => ({ px: [16 * (room % COLS), 16 * Math.floor(room / COLS)], src: [16, 16], t: 4, ...more(room) }));
  const entity = (tileRenderMode, [width, height], twins) => [
    ldtk([{ __type: "Entities", entityInstances: [{ __identifier: "E", defUid: 7, px: [64, 80], __pivot: [0.5, 1], width, height, __tile: { tilesetUid: 1, x: 0, y: 0, w: 32, h: 32 } }] }],
      [{ uid: 7, identifier: "E", tileRenderMode, nineSliceBorders: [8, 8, 8, 8] }]),
    // Each twin is a part of the image that is a whole number of blocks of 8 pixels, and the box that it fills.
    map(`<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="ragged.png"/></tileset>` + objects(twins.flatMap(([[left, top, cols, rows], [x, y, across, down]]) =>
      gids((n) => `gid="${1 + left + (n % cols) + 5 * (top + Math.floor(n / cols))}" x="${x + ((n % cols) * across) / cols}" y="${y + ((1 + Math.floor(n / cols)) * down) / rows}" width="${across / cols}" height="${down / rows}"`, cols * rows)))),
  ];
  const WHOLE = [0, 0, 4, 4], strips = [[0, 1, 0], [1, 2, 8], [1, 2, 24], [3, 1, 40]];
  const LDTK = {
    tiles: [
      ldtk([
        { __type: "Tiles", visible: false, gridTiles: tiles(() => ({ src: [0, 0], t: 0 })) },
        { __type: "AutoLayer", __opacity: 0.8, __pxTotalOffsetX: 5, __pxTotalOffsetY: 3, autoLayerTiles: tiles(() => ({ src: [0, 16], t: 3, a: 0.5 })) },
        { __type: "Tiles", gridTiles: tiles((room) => ({ f: room % 4 })) },
      ]),
      map(sheet("ragged.png") + layer("floor", (room) => 4 + [0, ACROSS, UPSIDE_DOWN, ACROSS + UPSIDE_DOWN][room % 4]) + layer("over", () => 3, `opacity="0.4" offsetx="5" offsety="3"`)),
    ],
    background: [
      ldtk([], [], { __bgColor: "#102030", bgRelPath: "ragged.png", __bgPos: { topLeftPx: [8, 4], scale: [3, 2], cropRect: [16, 0, 16, 16] } }),
      map(sheet("ragged.png") + imageLayer("", `source="plain.png"`) + objects([`gid="2" x="8" y="36" width="48" height="32"`])),
    ],
    int_grid_colours: [
      ldtk([
        { __type: "IntGrid", layerDefUid: 9, __tilesetDefUid: null, __opacity: 0.5, __pxTotalOffsetX: 16, intGridCsv: gids((room) => sparse(room) && 4) },
        { __type: "Tiles", gridTiles: tiles(() => ({})) },
      ], [], {}, [{ uid: 9, identifier: "L0", intGridValues: [{ value: 1, color: "#ff0000" }, { value: 4, color: "#102030" }] }]),
      map(sheet("ragged.png") + sheet("plain.png", "", "", 9) + layer("floor", () => 4) + layer("over", (room) => sparse(room) && 9, `opacity="0.5" offsetx="16"`)),
    ],
    stretch: entity("Stretch", [96, 64], [[WHOLE, [16, 16, 96, 64]]]),
    fit_inside: entity("FitInside", [96, 64], [[WHOLE, [32, 16, 64, 64]]]),
    cover: entity("Cover", [64, 32], [[[0, 2, 4, 2], [32, 48, 64, 32]]]),
    cropped: entity("FullSizeCropped", [16, 64], [[[1, 0, 2, 4], [56, 48, 16, 32]]]),
    uncropped: entity("FullSizeUncropped", [16, 16], [[WHOLE, [48, 48, 32, 32]]]),
    repeat: entity("Repeat", [48, 32], [[WHOLE, [40, 48, 32, 32]], [[0, 0, 2, 4], [72, 48, 16, 32]]]),
    nine_slice: entity("NineSlice", [48, 48], strips.flatMap(([left, cols, x]) => strips.map(([top, rows, y]) => [[left, top, cols, rows], [40 + x, 32 + y, 8 * cols, 8 * rows]]))),
  };
  for (const [name, [project, twin]] of Object.entries(LDTK)) {
    const folder = `${out}/ldtk_${name}`;
    game.write(folder, {
      "ragged.png": png(40, 32, blocks(7)), "plain.png": IMAGES["plain.png"],
      "game.ldtk": project, "twin.tmx": twin, "levels.dungeon": `file = "game.ldtk", ${ANY_LEVEL}`,
    });
    await compare(`ldtk_${name}`, await paint(artIn(folder)), rasterized(folder, "twin.tmx"));
  }

  // The game looks the same from both editors, and once all is taken only what cannot be taken is left.
  const original = `${out}/game_original`, files = game.tiled();
  const withoutTaken = (text) => text.replace(/<object id="\d+" gid="(\d+)".*/g, (object, gid) => (/^(Hero|Stairs|Lever|Gate)$/.test(files["tiles.tsx"].match(`id="${gid - 1}" type="(\\w+)"`)[1]) ? object : ""));
  game.write(original, { ...files, "emptied.tmx": withoutTaken(files["foundry.tmx"]) });
  const pictures = ["cellar", "foundry", "throne", "emptied"].map((name) => rasterized(original, `${name}.tmx`));
  for (const editor of ["tiled", "ldtk"]) {
    game.write(`${out}/game_${editor}`, game[editor]());
    execFileSync(process.env.DUNGEON, ["check"], { cwd: `${out}/game_${editor}`, stdio: "pipe" });
    const report = artIn(`${out}/game_${editor}`);
    for (const index of [0, 1, 2]) await compare(`game_${editor}_${index}`, await paint(report, { index }), pictures[index]);
    const emptied = await paint(report, { index: 1, gone: gids((room) => room, 1000) });
    await compare(`game_${editor}_emptied`, emptied, pictures[3]);
    assert.notEqual(emptied, await paint(report, { index: 1 }));
  }

  // Tiles are taken as objects are, also beside layers that are hidden or not read.
  const loose = (room) => [0, 2, 3, 4][room % 4], fixed = (room) => (loose(room) === 4 ? 4 : 0);
  const stack = (things) => map(sheet() + layer("unread", () => 1) + layer("things", () => 5, `visible="0"`) + layer("things", things));
  const legend = `{ tileset("t1", 1) => once(1), tileset("t1", 2) => 3, _ => 0 }`;
  game.write(`${out}/taken`, { ...filesOf({ map: stack(loose) }), "twin.tmx": stack((room) => (room < COLS ? fixed : loose)(room)),
    "levels.dungeon": `file = "map.tmx", layers = ["things"], moves = four_way, start = (0, 0), exits = [(0, 0)], legend = ${legend}` });
  const taken = artIn(`${out}/taken`);
  assert.deepEqual(taken.arts[0].lists[0].things.slice(0, 3).map((thing) => thing.slice(1)), [[1, "once"], [2, "potion"], [5, "once"]]);
  await compare("taken", await paint(taken, { gone: gids((room) => room, COLS) }), rasterized(`${out}/taken`, "twin.tmx"));

  // A small window of a large level paints only what is near it.
  game.write(`${out}/large`, filesOf({ map: map(sheet() + [1, 2, 3].map((gid) => `<layer name="l${gid}" width="200" height="200"><data encoding="csv">${gids(() => gid, 40000)}</data></layer>`).join(""))
    .replace(`width="${COLS}" height="${ROWS}"`, `width="200" height="200"`) }));
  const { calls, milliseconds } = await page.evaluate(async ({ arts: [art], urls }) => {
    const images = urls.map((src) => Object.assign(new Image(), { src }));
    await Promise.all(images.map((image) => image.decode()));
    const context = new OffscreenCanvas(320, 320).getContext("2d", { willReadFrequently: true }), drawImage = context.drawImage.bind(context);
    let calls;
    context.drawImage = (...parts) => { calls++; drawImage(...parts); };
    context.setTransform(32, 0, 0, 32, -3200, -3200);
    const times = Array.from({ length: 21 }, () => {
      const start = performance.now();
      calls = 0;
      paintArt(context, art, images, { top: 100, left: 100, bottom: 108, right: 108, isGone: () => false });
      context.getImageData(0, 0, 1, 1);
      return performance.now() - start;
    });
    return { calls, milliseconds: times.sort((a, b) => a - b)[10] };
  }, artIn(`${out}/large`));
  assert.equal(calls, 3 * 8 * 8);
  console.log(`8×8 rooms of a 200×200 level with three layers: ${milliseconds.toFixed(1)} ms`);

  await browser.close();
  assert.deepEqual(failures, []);
  console.log(`${compared} pictures compared; in the worst ${(100 * least).toFixed(2)}% of the pixels agree`);
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
