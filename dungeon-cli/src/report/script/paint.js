// How a level looks. A *scene* has its map, its art and a walk, and says whether the reading is shown.
// Each function takes a context that counts pixels from the level's top left corner, and the size of a room.

const COLOURS = {
  wall: "#2d3340", floor: "#faf8f1", otherFloor: "#f1ede0", doubt: "#ffd23c", hurts: "#f29c8c", heals: "#9bd8ae",
  route: "#1668c4", errorWalk: "#e06a00", error: "#d1004d", edit: "#9b2fd0", shut: "#d1002d", open: "#12a043", thing: "#00b3b3",
};
// In a smaller room a sign cannot be read, and is a dot.
const LEAST_SIGN_PIXELS = 11;

const images = report.images.map((src) => Object.assign(new Image(), { src }));

// A room's rectangle in whole pixels.
function boxOf([width, height], [row, col]) {
  const [x, y] = [Math.round(col * width), Math.round(row * height)];
  return [x, y, Math.round((col + 1) * width) - x, Math.round((row + 1) * height) - y];
}
const centreOf = ([width, height], [row, col]) => [(col + 0.5) * width, (row + 0.5) * height];

function eachRoom(map, { top, left, bottom, right }, visit) {
  for (let row = top; row < bottom; row++) for (let col = left; col < right; col++) visit(row * map.cols + col, [row, col]);
}

// Strokes a path with a white edge, so that it shows on dark art as on light.
function strokeEdged(context, path, colour, width, dashes = []) {
  context.setLineDash(dashes);
  Object.assign(context, { lineCap: dashes.length ? "butt" : "round", lineJoin: "round" });
  Object.assign(context, { strokeStyle: "#fff", lineWidth: width + Math.max(1.5, width * 0.6) }).stroke(path);
  Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke(path);
}

// The art, and over it a colour for how each room was read.
function paintGround({ map, art, walk, showsReading }, context, size, rooms) {
  if (art) {
    context.save();
    context.scale(...size);
    paintArt(context, art, images, { ...rooms, isGone: (room, kind) => walk.isGone(room, kind) });
    context.restore();
  }
  if (!showsReading) return;
  const crosses = new Path2D();
  context.globalAlpha = art ? 0.4 : 1;
  eachRoom(map, rooms, (room, place) => {
    const { effect, doubt } = map.kinds[map.rooms[room]];
    const heals = effect > 0 && !walk.isGone(room, "potion");
    const kind = effect === null ? "wall" : doubt ? "doubt" : effect < 0 ? "hurts" : heals ? "heals" : "floor";
    if (art && kind === "floor") return;
    const [x, y, width, height] = boxOf(size, place);
    context.fillStyle = COLOURS[kind === "floor" && (place[0] + place[1]) % 2 ? "otherFloor" : kind];
    context.fillRect(x, y, width, height);
    if (kind !== "wall" || width < LEAST_SIGN_PIXELS) return;
    for (const [from, to] of [[0.3, 0.7], [0.7, 0.3]]) {
      crosses.moveTo(x + from * width, y + 0.3 * height);
      crosses.lineTo(x + to * width, y + 0.7 * height);
    }
  });
  context.globalAlpha = art ? 0.7 : 0.25;
  Object.assign(context, { strokeStyle: "#fff", lineWidth: Math.max(1, size[0] / 24) }).stroke(crosses);
}

// The walk, thick as far as it has been walked, and over it each room's signs.
function paintInk(scene, context, size, rooms) {
  const { map, walk, walkColour } = scene;
  const side = Math.min(...size);
  const [ahead, walked] = [new Path2D(), new Path2D()];
  const around = { top: rooms.top - 2, left: Math.max(0, rooms.left - 2), bottom: rooms.bottom + 2, right: Math.min(map.cols, rooms.right + 2) };
  eachRoom(map, around, (room, place) => {
    for (const link of walk.links.get(room) ?? []) {
      const to = placeOf(map, link.room);
      if (!holds(scene.part, place) && !holds(scene.part, to)) continue;
      const path = link.step <= walk.step ? walked : ahead;
      path.moveTo(...centreOf(size, place));
      path.lineTo(...centreOf(size, to));
    }
  });
  strokeEdged(context, ahead, walkColour, Math.max(1, side * 0.05));
  strokeEdged(context, walked, walkColour, Math.max(2, side * 0.17));
  eachRoom(map, rooms, (room, place) => {
    if (walk.turns.has(room)) paintSignals(context, boxOf(size, place), walk.isOn(room, "gate"), walk.isOn(room, "switch"));
    const text = scene.showsReading && signsOf(scene, room, side >= LEAST_SIGN_PIXELS);
    if (text) paintSign(context, boxOf(size, place), text);
  });
}

// A room's signs. Without `hasEffect` its number is left to its colour.
function signsOf({ map, walk }, room, hasEffect) {
  const { effect, doubt } = map.kinds[map.rooms[room]];
  let text = (map.starts.has(room) ? "S" : "") + (map.exits.has(room) ? "E" : "");
  for (const thing of map.thingsIn.get(room) ?? []) text += walk.isUsedUp(thing) ? "" : thing.sign;
  if (hasEffect && effect < 0) text += effect;
  if (hasEffect && effect > 0 && !walk.isGone(room, "potion")) text += `+${effect}`;
  return text + (hasEffect && doubt ? "?" : "");
}

function paintSign(context, [x, y, width, height], text) {
  const side = Math.min(width, height);
  if (side < LEAST_SIGN_PIXELS) {
    Object.assign(context, { fillStyle: text.startsWith("(-") ? COLOURS.shut : COLOURS.thing }).fillRect(x, y, width, height);
    return;
  }
  const where = [text, x + width / 2, y + height / 2 + side * 0.04, width - side * 0.18];
  context.setLineDash([]);
  Object.assign(context, { font: `bold ${Math.min(side * 0.62, 10 + side * 0.28)}px sans-serif`, textAlign: "center", textBaseline: "middle" });
  Object.assign(context, { strokeStyle: "#fff", lineWidth: side * 0.13, lineJoin: "round" }).strokeText(...where);
  Object.assign(context, { fillStyle: "#000" }).fillText(...where);
}

// Bars for a gate that is shut, posts for one that is open, and a lamp for a switch.
function paintSignals(context, [x, y, width, height], isOpen, isOn) {
  const side = Math.min(width, height);
  if (isOpen !== undefined) {
    const bars = new Path2D();
    for (const across of isOpen ? [0.14, 0.86] : [0.14, 0.38, 0.62, 0.86]) {
      bars.moveTo(x + across * width, y + 0.14 * height);
      bars.lineTo(x + across * width, y + 0.86 * height);
    }
    strokeEdged(context, bars, isOpen ? COLOURS.open : COLOURS.shut, side * 0.1);
  }
  if (isOn !== undefined) {
    const lamp = new Path2D();
    lamp.arc(x + 0.76 * width, y + 0.24 * height, side * 0.16, 0, 2 * Math.PI);
    strokeEdged(context, lamp, "#000", side * 0.05);
    Object.assign(context, { fillStyle: isOn ? "#3dff6e" : "#444" }).fill(lamp);
  }
}

// What stays large enough to find at any zoom: the player, the error's room, an edit and the chosen room.
function paintMarkers({ walk, walkColour, part, problem, edit }, context, size, chosen) {
  const side = Math.max(Math.min(...size), 14 * devicePixelRatio);
  const isHere = (place) => Array.isArray(place) && holds(part, place);
  const circle = (place, radius) => {
    const path = new Path2D();
    path.arc(...centreOf(size, place), side * radius, 0, 2 * Math.PI);
    return path;
  };
  const square = (place) => {
    const path = new Path2D();
    const [width, height] = size.map((n) => Math.max(n, side));
    const [x, y] = centreOf(size, place);
    path.rect(x - width / 2, y - height / 2, width, height);
    return path;
  };
  const player = walk.places[walk.step];
  if (isHere(player)) {
    strokeEdged(context, circle(player, 0.36), walkColour, side * 0.1);
    Object.assign(context, { fillStyle: walkColour }).fill(circle(player, 0.36));
    Object.assign(context, { fillStyle: "#fff", font: `bold ${side * 0.55}px sans-serif`, textAlign: "center", textBaseline: "middle" });
    context.fillText("@", ...centreOf(size, player));
  }
  if (isHere(problem?.room)) strokeEdged(context, circle(problem.room, 0.75), COLOURS.error, side * 0.12);
  for (const { room, to } of edit?.changes ?? []) {
    const ends = [room, to].filter(isHere);
    const paths = ends.map(square);
    if (ends.length === 2) paths.push(new Path2D(`M${ends.map((place) => centreOf(size, place)).join(" ")}`));
    for (const path of paths) strokeEdged(context, path, COLOURS.edit, side * 0.1, [side * 0.2, side * 0.1]);
  }
  if (isHere(chosen)) strokeEdged(context, square(chosen), "#000", side * 0.06);
}
