// The canvas, which shows one part of a scene through a camera. Whatever cannot be painted at once is painted
// in the next frames, and until then the canvas is `aria-busy`.

// For how many milliseconds sheets are begun: in answer to an event, and in each frame that completes the picture.
const PAINTING_AT_ONCE = 4;
const PAINTING_LATER = 8;
// So many sheets are patched however long it takes, so that a step is never shown by halves.
const MOST_PATCHES = 8;

// What the canvas shows below its markers. While the camera rests, only what changes is drawn on it.
const backdrop = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

class Board {
  constructor(canvas, scene, part) {
    const [width, height] = listIn(scene.art, part)?.roomPixels ?? [1, 1];
    Object.assign(this, { canvas, part, camera: new Camera(canvas, part, height / width), chosen: null, frame: null, sight: null });
    this.ground = new Layer(part, (...area) => paintGround(this.scene, ...area));
    this.ink = new Layer(part, (...area) => paintInk(this.scene, ...area));
    this.layers = [this.ground, this.ink];
    this.show(scene);
  }

  show(scene) {
    const { first: [top, left], shape: [rows, cols] } = this.part;
    const all = [{ top, left, bottom: top + rows, right: left + cols }];
    // The line of one walk must not stand in for that of another.
    if (scene.walk !== this.scene?.walk) this.ink.clear();
    const art = listIn(scene.art, this.part) && scene.art;
    this.scene = { ...scene, art, showsReading: scene.showsReading || !art, part: this.part };
    this.sight = null;
    for (const layer of this.layers) layer.outdate(all);
  }

  // Takes what `Walk.goTo` gives.
  update({ emptied, marked }) {
    const { map, reachOfArt } = this.scene;
    const isDrunk = (room) => map.potionsAreUsedUp && map.kinds[map.rooms[room]].effect > 0;
    const changed = [...new Set(emptied.filter((room) => reachOfArt.has(room) || isDrunk(room)))];
    this.ground.outdate(changed.map((room) => reachOfArt.get(room) ?? roomsAround(placeOf(map, room), 0)));
    this.ink.outdate(rectanglesAround(map, marked));
  }

  // Gives the canvas one pixel for each of the screen's.
  resize() {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight].map((n) => Math.max(1, Math.round(n * devicePixelRatio)));
    for (const canvas of [this.canvas, backdrop.canvas]) {
      if (width !== canvas.width || height !== canvas.height) Object.assign(canvas, { width, height });
    }
  }

  // Ends its use of the canvas.
  close() {
    cancelAnimationFrame(this.frame);
    for (const layer of this.layers) layer.clear();
  }

  draw(milliseconds = PAINTING_AT_ONCE) {
    const { canvas, camera, layers } = this;
    const chores = layers.flatMap((layer) => layer.choresInSight(camera));
    const end = chores.length <= MOST_PATCHES && chores.every((chore) => chore.isPatch) ? Infinity : performance.now() + milliseconds;
    const sight = `${camera.areaInSight()} ${camera.size}`, hasMoved = sight !== this.sight;
    this.sight = sight;
    const isDone = this.work(chores, end, (area) => hasMoved || this.compose(area));
    if (hasMoved) this.compose(camera.areaInSight());
    if (isDone) layers.forEach((layer) => layer.keep({ earlier: layer.present }));

    const context = canvas.getContext("2d");
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.drawImage(backdrop.canvas, 0, 0);
    context.save();
    context.translate(...camera.origin);
    paintMarkers(this.scene, context, camera.size, this.chosen);
    context.restore();
    canvas.ariaBusy = !isDone;
    this.inNextFrame(() => (isDone ? this.lookAhead() : this.draw(PAINTING_LATER)));
  }

  // Lays the layers over each other in an area of the backdrop.
  compose(area) {
    const { size, origin } = this.camera;
    const box = [area[0] + origin[0], area[1] + origin[1], area[2] - area[0], area[3] - area[1]];
    backdrop.save();
    backdrop.beginPath();
    backdrop.rect(...box);
    backdrop.clip();
    backdrop.clearRect(...box);
    for (const layer of this.layers) layer.draw(backdrop, { size, origin }, area);
    backdrop.restore();
  }

  lookAhead() {
    const chores = this.layers.flatMap((layer) => layer.choresAhead(this.camera));
    this.inNextFrame(chores.length ? () => this.lookAhead() : null);
    this.work(chores, performance.now() + PAINTING_AT_ONCE);
  }

  inNextFrame(task) {
    cancelAnimationFrame(this.frame);
    this.frame = task && requestAnimationFrame(task);
  }

  // Does chores from the middle of the canvas outwards, at least one and then until a time. Gives whether that was all.
  work(chores, end, onPainted) {
    const [col, row] = this.camera.centre;
    const distance = ({ place }) => Math.hypot(place[0] - row, place[1] - col);
    const waiting = chores.map((chore) => [distance(chore), chore]).sort((a, b) => b[0] - a[0]);
    while (waiting.length) {
      const [, { run, area }] = waiting.pop();
      run();
      onPainted?.(area);
      if (performance.now() > end) break;
    }
    return waiting.length === 0;
  }
}

// A part's list of what to paint. It may have none, though other parts of its level have.
const listIn = (art, part) => art.lists.find((list) => holds(part, list.first));

const roomsAround = ([row, col], reach) => ({ top: row - reach, left: col - reach, bottom: row + 1 + reach, right: col + 1 + reach });

// Rectangles that hold some rooms and their neighbours. Rooms that follow each other nearby share one, which
// keeps a jump over thousands of steps quick.
function rectanglesAround(map, rooms) {
  const rectangles = [];
  let last = null;
  for (const room of rooms) {
    const row = Math.floor(room / map.cols), col = room % map.cols;
    const isNear = last && Math.max(row - last.top, last.bottom - row, col - last.left, last.right - col) <= SHEET_ROOMS;
    if (!isNear) rectangles.push(last = roomsAround([row, col], 1));
    last.top = Math.min(last.top, row - 1);
    last.left = Math.min(last.left, col - 1);
    last.bottom = Math.max(last.bottom, row + 2);
    last.right = Math.max(last.right, col + 2);
  }
  return rectangles;
}

// For each room whose art can vanish, the rectangle of rooms that holds it and that art.
function reachOfThings(map, art) {
  const reach = new Map();
  for (const list of art.lists) {
    const { things, stamps, entries } = artIndex(list, images);
    for (const [entry, [room]] of things) {
      const { least, most } = stamps[entries[3 * entry]];
      const inRooms = (corner, axis) => list.first[1 - axis] + (entries[3 * entry + 1 + axis] + corner[axis] - list.origin[axis]) / list.roomPixels[axis];
      const known = reach.get(room) ?? roomsAround(placeOf(map, room), 0);
      reach.set(room, {
        top: Math.min(known.top, Math.floor(inRooms(least, 1))),
        left: Math.min(known.left, Math.floor(inRooms(least, 0))),
        bottom: Math.max(known.bottom, Math.ceil(inRooms(most, 1))),
        right: Math.max(known.right, Math.ceil(inRooms(most, 0))),
      });
    }
  }
  return reach;
}
