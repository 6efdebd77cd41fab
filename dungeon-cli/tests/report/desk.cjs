// A designer's folder, its report, and a browser to use that in.
const fs = require("node:fs");
const { spawnSync } = require("node:child_process");
const { chromium } = require("playwright-core");
const game = require("../art/game.cjs");

// Where the reports and the screenshots are left.
const OUT = process.env.OUT;

function dungeon(name, files, call) {
  game.write(`${OUT}/${name}`, files);
  return spawnSync(process.env.DUNGEON, call, { cwd: `${OUT}/${name}`, maxBuffer: 1 << 28 });
}

// The report on some files. `base` has the files as they were, for `--since`.
function reportOn(name, files, base) {
  const since = base && { "base.json": dungeon(name, base, ["check", "--json"]).stdout };
  const run = dungeon(name, { ...files, ...since }, ["report", ...(base ? ["--since", "base.json"] : [])]);
  fs.writeFileSync(`${OUT}/${name}.html`, run.stdout);
  return { url: `file://${OUT}/${name}.html`, status: run.status, bytes: run.stdout.length };
}

const launch = () => chromium.launch({ executablePath: process.env.CHROMIUM });

// A Tiled map of 200×200 rooms with two layers of tiles. Its walls make the route wind through all of it,
// past things to take.
function largeGame() {
  const SIDE = 200;
  const { "tiles.png": image, "tiles.tsx": tileset } = game.tiled();
  const gid = (type) => 1 + Number(tileset.match(`id="(\\d+)" type="${type}"`)[1]);
  const cover = (row, col) => {
    if (row % 4 === 3) return col === (row % 8 === 3 ? SIDE - 1 : 0) ? 0 : gid("Bricks");
    if (col === 0 && (row === 0 || row === SIDE - 2)) return gid(row ? "Stairs" : "Hero");
    return col % 10 === 5 ? gid("Sword") : (row * 7 + col * 13) % 41 ? 0 : gid("Torch");
  };
  const layer = (name, gidAt) => `<layer name="${name}" width="${SIDE}" height="${SIDE}"><data encoding="csv">${
    Array.from({ length: SIDE * SIDE }, (_, room) => gidAt(Math.floor(room / SIDE), room % SIDE))}</data></layer>`;
  return {
    "tiles.png": image,
    "tiles.tsx": tileset,
    "large.tmx": `<map orientation="orthogonal" width="${SIDE}" height="${SIDE}" tilewidth="16" tileheight="16">
      <tileset firstgid="1" source="tiles.tsx"/>
      ${layer("floor", (row, col) => gid((row * row + col) % 7 ? "Floor" : "Moss"))}${layer("cover", cover)}</map>`,
    "levels.dungeon": `file = "large.tmx", moves = four_way,
      legend = { Bricks => wall, Floor | Moss | Torch => 0, Sword => item("sword"), Hero => start, Stairs => exit }`,
  };
}

module.exports = { OUT, reportOn, launch, largeGame };
