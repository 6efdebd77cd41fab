// The canvas, which shows one part of a scene through a camera.

// A zoom is painted sharply once it has rested for this many milliseconds.
const ZOOM_REST = 150;

class Board {
  constructor(canvas, scene, part) {
    const [width, height] = scene.art?.roomPixels ?? [1, 1];
    Object.assign(this, { canvas, part, camera: new Camera(canvas, part, height / width), chosen: null, zooming: null });
    this.ground = new Layer(part, (...area) => paintGround(this.scene, ...area));
    this.ink = new Layer(part, (...area) => paintInk(this.scene, ...area));
    this.show(scene);
  }

  show(scene) {
    this.scene = { ...scene, part: this.part };
    this.ground.clear();
    this.ink.clear();
  }

  // Takes what `Walk.goTo` gives.
  update({ emptied, marked }) {
    const { map, thingsInArt } = this.scene;
    const places = (rooms) => [...new Set(rooms)].map((room) => placeOf(map, room));
    const isDrunk = (room) => map.potionsAreUsedUp && map.kinds[map.rooms[room]].effect > 0;
    this.ground.repaint(places(emptied.filter((room) => thingsInArt.rooms.has(room) || isDrunk(room))), thingsInArt.reach);
    this.ink.repaint(places(marked), 1);
  }

  // Gives the canvas one pixel for each of the screen's.
  resize() {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight].map((n) => Math.max(1, Math.round(n * devicePixelRatio)));
    if (width !== this.canvas.width || height !== this.canvas.height) Object.assign(this.canvas, { width, height });
  }

  // Zooms in the course of a gesture.
  zoomRoughly(factor, point) {
    this.camera.zoomBy(factor, point);
    clearTimeout(this.zooming);
    this.zooming = setTimeout(() => {
      this.zooming = null;
      this.draw();
    }, ZOOM_REST);
  }

  // Ends its use of the canvas.
  close() {
    clearTimeout(this.zooming);
  }

  draw() {
    const context = this.canvas.getContext("2d");
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    for (const layer of [this.ground, this.ink]) layer.draw(context, this.camera, this.zooming !== null && layer.sheets.size > 0);
    context.save();
    context.translate(...this.camera.origin);
    paintMarkers(this.scene, context, this.camera.size, this.chosen);
    context.restore();
  }
}

// The rooms whose art can vanish, and how many rooms beyond them such art may reach.
function thingsOfArt(art) {
  const things = { rooms: new Set(), reach: 0 };
  for (const list of art?.lists ?? []) {
    const index = artIndex(list, images);
    for (const [entry, [room]] of index.things) {
      const { least, most } = index.stamps[index.entries[3 * entry]];
      things.rooms.add(room);
      things.reach = Math.max(things.reach, ...[0, 1].map((axis) => 1 + Math.ceil((most[axis] - least[axis]) / list.roomPixels[axis])));
    }
  }
  return things;
}
