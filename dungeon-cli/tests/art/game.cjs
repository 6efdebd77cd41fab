// A small game with art of its own, in Tiled's format and in LDtk's: three levels that are a campaign.
// `node game.cjs FOLDER` writes FOLDER/tiled and FOLDER/ldtk, in each of which `dungeon report` works.
// The LDtk project has only the fields that bear on play and art.
const fs = require("node:fs");
const path = require("node:path");
const png = require("./png.cjs");

const SIDE = 16;
const PALETTE = {
  k: [24, 20, 30], w: [236, 232, 220], s: [158, 168, 186], d: [88, 94, 114], y: [248, 204, 70], o: [226, 124, 40],
  r: [204, 52, 62], g: [104, 180, 72], b: [66, 122, 214], n: [128, 82, 46], p: [240, 190, 150], v: [140, 84, 176],
};
const sprite = (rows) => (x, y) => PALETTE[rows.split(" ")[y >> 1][x >> 1]];
const speckled = (colour, x, y) => colour.map((channel) => channel + ((x * 7 + y * 13 + x * y * 5) % 9) - 4);
const paving = (x, y) => speckled(x % 8 && y % 8 ? [66, 62, 76] : [54, 50, 64], x, y);
const TILES = {
  Floor: paving,
  Moss: (x, y) => ((x * x + 3 * y * y + x * y) % 11 < 2 ? [66, 98, 68] : paving(x, y)),
  Top: (x, y) => speckled([132, 126, 140], x, y),
  Bricks: (x, y) => speckled(y < 4 ? [132, 126, 140] : y % 4 && (x + (y & 4)) % 8 ? [104, 88, 96] : [50, 42, 52], x, y),
  Lava: (x, y) => speckled((x + 2 * y + (y >> 2) * 3) % 10 < 2 ? [244, 190, 70] : [206, 78, 34], x, y),
  Spikes: sprite("........ .w...w.. .s...s.. dsd.dsd. ...w...w ...s...s ..dsd.ds ........"),
  Torch: sprite("........ ...o.... ..oyo... ..oyo... ...n.... ...n.... ........ ........"),
  Hero: sprite("..ssss.. ..spps.. ..pppp.w .bbbbb.w pbbybbpn ..bbbb.. ..n..n.. ..n..n.."),
  Stairs: sprite("dddddddd dsskkkkd dsskkkkd dssddkkd dssddkkd dssddddd dssddddd dddddddd"),
  Key: sprite("........ ........ yyy..... y.yyyyyy yyy..y.y ........ ........ ........"),
  Door: sprite(".dddddd. dnnnnnnd dnknnknd dssssssd dnnnnynd dssssssd dnknnknd dnnnnnnd"),
  Goblin: sprite("........ g.gggg.g .grggrg. ..gwwg.. .nnnnnn. g.nnnn.g ..g..g.. ........"),
  Potion: sprite("...nn... ...ww... ..wrrw.. .wrrrrw. .wrwrrw. .wrrrrw. ..wwww.. ........"),
  Sword: sprite("......ww .....wws ....wws. .y.wws.. ..yws... ..ny.... .n..y... ........"),
  Lever: sprite("........ .rr..... .rr..... ...s.... ....s... ..dddd.. .dddddd. ........"),
  Gate: sprite("ssssssss s.s..s.s s.s..s.s dddddddd s.s..s.s s.s..s.s dddddddd s.s..s.s"),
  Ogre: sprite(".w.vv.w. .vvvvvv. .vyvvyv. .vvwwvv. vvnnnnvv v.nnnn.v ..v..v.. .vv..vv."),
};
const NAMES = Object.keys(TILES), COLUMNS = 6, ROWS = 3;
const THINGS = { S: "Hero", E: "Stairs", k: "Key", D: "Door", g: "Goblin", p: "Potion", s: "Sword", L: "Lever", G: "Gate", O: "Ogre" };
const GROUND = { "#": "Wall", t: "Wall", "~": "Lava", "^": "Spikes" };

const LEVELS = {
  Cellar: `
    ###t####t#######t#####
    #......#.....#.......#
    #.S....#..g..#..^^.k.#
    #......#.....#..^^...#
    #............g.......#
    #......#.....#####t###
    ###t.###..p..#.......#
    #......#.....D....g..#
    #.^^^..###t###.......#
    #.s^.g.......#..~~.E.#
    #.^^^........#..~~...#
    ######################`,
  Foundry: `
    ##t#####t######t#####t##
    #....#....~~~....#.....#
    #.S..g....~~~..g....L..#
    #....#....~~~....#.....#
    ##.###.....^.....###t###
    #....#....~~~....#.....#
    #.p..#....~~~....G..g..#
    #....#t####t###.##.....#
    #.^^...g.....#...###D###
    #.^^......k..#.p.#.....#
    #............#...#...E.#
    ########################`,
  Throne: `
    ####t####t##t####t####
    #.....#~~......~~#...#
    #.S...#~........~#.E.#
    #.....#..........#...#
    #..g..D..........O...#
    #.....#..........#...#
    ##.#t##~........~#####
    #.....#~~..p...~~#...#
    #.^g^.######.#####.p.#
    #.^k^.#......g.......#
    ######################`,
};

const rules = (source, ground) => `campaign = ${source},
moves = four_way,
max_hp = 30,
keep = ["sword"],
allow = [thin_walls], // The ogre is drawn larger than its room.
legend = {
    ${ground}
    Hero => start,
    Stairs => exit,
    Key => item("key"),
    Door => door("key"),
    Sword => item("sword"),
    Lever => switch("bars"),
    Gate => gate("bars"),
    Potion => once(3),
    Goblin => once(-3),
    Ogre => (once(-18), resist("sword", 12)),
},
`;

// Each room of a level, with the tiles that show it from the lowest up.
function roomsOf(drawing) {
  const rows = drawing.trim().split(/\s+/);
  const rooms = rows.flatMap((row, y) => [...row].map((sign, x) => {
    const ground = GROUND[sign], hasFace = y + 1 < rows.length && GROUND[rows[y + 1][x]] !== "Wall";
    return {
      x: x * SIDE,
      y: y * SIDE,
      ground,
      thing: THINGS[sign],
      floor: (x * x + 5 * y * y + x * y) % 7 ? "Floor" : "Moss",
      cover: ground === "Wall" ? (hasFace ? "Bricks" : "Top") : ground,
      trim: sign === "t" ? "Torch" : undefined,
    };
  }));
  return { rooms, cols: rows[0].length, rows: rows.length };
}

const sheet = () => png(COLUMNS * SIDE, ROWS * SIDE, (x, y) => TILES[NAMES[Math.floor(y / SIDE) * COLUMNS + Math.floor(x / SIDE)]]?.(x % SIDE, y % SIDE));
const sizeOf = (thing) => (thing === "Ogre" ? 1.5 * SIDE : SIDE);

function tiled() {
  const gid = (name) => NAMES.indexOf(name) + 1;
  const files = { "tiles.png": sheet() };
  files["tiles.tsx"] = `<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="${SIDE}" tileheight="${SIDE}" tilecount="${COLUMNS * ROWS}" columns="${COLUMNS}">
 <image source="tiles.png" width="${COLUMNS * SIDE}" height="${ROWS * SIDE}"/>
${NAMES.map((name, id) => ` <tile id="${id}" type="${name}"/>`).join("\n")}
</tileset>
`;
  for (const [name, drawing] of Object.entries(LEVELS)) {
    const { rooms, cols, rows } = roomsOf(drawing);
    const layer = (key, index) => ` <layer id="${index + 1}" name="${key}" width="${cols}" height="${rows}">
  <data encoding="csv">${rooms.map((room) => (room.x ? "" : "\n") + gid(room[key]))}\n</data>
 </layer>`;
    const object = ({ thing, x, y }, index) => {
      const size = sizeOf(thing);
      return `  <object id="${index + 1}" gid="${gid(thing)}" x="${x - (size - SIDE) / 2}" y="${y + SIDE}" width="${size}" height="${size}"/>`;
    };
    files[`${name.toLowerCase()}.tmx`] = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="${cols}" height="${rows}" tilewidth="${SIDE}" tileheight="${SIDE}">
 <tileset firstgid="1" source="tiles.tsx"/>
${["floor", "cover", "trim"].map(layer).join("\n")}
 <objectgroup id="4" name="things">
${rooms.filter((room) => room.thing).map(object).join("\n")}
 </objectgroup>
</map>
`;
  }
  const maps = Object.keys(LEVELS).map((name) => `"${name.toLowerCase()}.tmx"`);
  files["levels.dungeon"] = rules(`[${maps.join(", ")}]`, "Top | Bricks => wall,\n    Floor | Moss | Torch => 0,\n    Lava => -6,\n    Spikes => -1,");
  return files;
}

function ldtk() {
  const values = ["Wall", "Lava", "Spikes"];
  const src = (name) => [NAMES.indexOf(name) % COLUMNS, Math.floor(NAMES.indexOf(name) / COLUMNS)].map((place) => place * SIDE);
  const files = { "tiles.png": sheet() };
  const levels = Object.entries(LEVELS).map(([identifier, drawing]) => {
    const { rooms, cols, rows } = roomsOf(drawing);
    const tiles = (key) => rooms.filter((room) => room[key]).map((room) => ({ px: [room.x, room.y], src: src(room[key]), f: 0, t: NAMES.indexOf(room[key]), a: 1 }));
    const layer = (name, type, more) => ({
      __identifier: name, __type: type, __cWid: cols, __cHei: rows, __gridSize: SIDE, __opacity: 1, __pxTotalOffsetX: 0, __pxTotalOffsetY: 0,
      __tilesetDefUid: type === "Entities" ? null : 1, visible: true, intGridCsv: [], autoLayerTiles: [], gridTiles: [], entityInstances: [], ...more,
    });
    const entity = ({ thing, x, y }) => ({
      __identifier: thing, __pivot: [0.5, 1], __tile: { tilesetUid: 1, x: src(thing)[0], y: src(thing)[1], w: SIDE, h: SIDE }, iid: `${identifier}-${x}-${y}`,
      defUid: 100 + NAMES.indexOf(thing), px: [x + SIDE / 2, y + SIDE], width: sizeOf(thing), height: sizeOf(thing), fieldInstances: [],
    });
    const level = { identifier, worldX: -1, worldY: -1, pxWid: cols * SIDE, pxHei: rows * SIDE, __bgColor: "#18141E", fieldInstances: [] };
    const layerInstances = [
      layer("Things", "Entities", { entityInstances: rooms.filter((room) => room.thing).map(entity) }),
      layer("Trim", "Tiles", { gridTiles: tiles("trim") }),
      layer("Ground", "IntGrid", { intGridCsv: rooms.map((room) => values.indexOf(room.ground) + 1), autoLayerTiles: tiles("cover") }),
      layer("Floor", "AutoLayer", { autoLayerTiles: tiles("floor") }),
    ];
    files[`game/${identifier}.ldtkl`] = JSON.stringify({ ...level, layerInstances }, null, 1);
    return { ...level, layerInstances: null, externalRelPath: `game/${identifier}.ldtkl` };
  });
  const defs = {
    layers: [{ identifier: "Things" }, { identifier: "Trim" }, { identifier: "Ground", intGridValues: values.map((identifier, index) => ({ identifier, value: index + 1 })) }, { identifier: "Floor" }],
    entities: Object.values(THINGS).map((identifier) => ({ identifier, uid: 100 + NAMES.indexOf(identifier), tileRenderMode: "FitInside" })),
    tilesets: [{ identifier: "Tiles", uid: 1, relPath: "tiles.png", pxWid: COLUMNS * SIDE, pxHei: ROWS * SIDE, tileGridSize: SIDE }],
  };
  files["game.ldtk"] = JSON.stringify({ jsonVersion: "1.5.3", worldLayout: "LinearHorizontal", defaultGridSize: SIDE, externalLevels: true, defs, levels }, null, 1);
  files["levels.dungeon"] = rules(`["game.ldtk"]`, "Wall => wall,\n    Lava => -6,\n    Spikes => -1,");
  return files;
}

// Makes a folder that holds just these files.
function write(folder, files) {
  fs.rmSync(folder, { recursive: true, force: true });
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(`${folder}/${name}`), { recursive: true });
    fs.writeFileSync(`${folder}/${name}`, content);
  }
}

module.exports = { tiled, ldtk, write };
if (require.main === module) {
  if (!process.argv[2]) throw new Error("name the folder to write the game in");
  write(`${process.argv[2]}/tiled`, tiled());
  write(`${process.argv[2]}/ldtk`, ldtk());
}
