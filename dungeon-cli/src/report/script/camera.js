// Which rooms of a part are in sight, and how large. A point is an x and a y in the canvas's own pixels.

// The widths of a room, in CSS pixels.
const WIDEST_FIT = 56;
const WIDEST_ROOM = 128;
// A room of at least this many pixels gets a whole number of them, so that all tiles look alike.
const WHOLE_PIXELS = 6;

class Camera {
  // `aspect` is the height of a room over its width.
  constructor(canvas, part, aspect) {
    Object.assign(this, { canvas, part, aspect, zoom: 1, spot: [part.first[1], part.first[0]] });
  }

  // The width of a room with which the whole part is in sight.
  get fittingWidth() {
    const [rows, cols] = this.part.shape;
    return Math.min(this.canvas.width / cols, this.canvas.height / (rows * this.aspect), WIDEST_FIT * devicePixelRatio);
  }

  // The width and the height of a room.
  get size() {
    return this.sizeAt(this.zoom);
  }

  sizeAt(zoom) {
    const width = this.fittingWidth * zoom;
    return [width, width * this.aspect].map((side) => (side >= WHOLE_PIXELS ? Math.floor(side) : side));
  }

  // How many rooms fit across the canvas, and down it.
  get span() {
    return [this.canvas.width / this.size[0], this.canvas.height / this.size[1]];
  }

  // The point of the level's top left corner.
  get origin() {
    return [0, 1].map((axis) => Math.round((this.span[axis] / 2 - this.centre[axis]) * this.size[axis]));
  }

  // The left, the top, the right and the bottom of what is in sight and of a margin, in pixels from that corner.
  areaInSight(margin = 0) {
    const [x, y] = this.origin;
    return [-x - margin, -y - margin, this.canvas.width - x + margin, this.canvas.height - y + margin];
  }

  // The row and the column under a point.
  placeAt(point) {
    return [1, 0].map((axis) => Math.floor((point[axis] - this.origin[axis]) / this.size[axis]));
  }

  // What is in the middle of the canvas, in rooms across and down. It is as near to `spot` as the edges of
  // the part allow.
  get centre() {
    return [0, 1].map((axis) => {
      const [first, length, span] = [this.part.first[1 - axis], this.part.shape[1 - axis], this.span[axis]];
      return span >= length ? first + length / 2 : clamp(this.spot[axis], first + span / 2, first + length - span / 2);
    });
  }

  pan(pixels) {
    this.spot = this.centre.map((n, axis) => n - pixels[axis] / this.size[axis]);
  }

  // Zooms, and keeps what is under a point there.
  zoomBy(factor, point) {
    const fromCentre = (axis) => point[axis] / this.size[axis] - this.span[axis] / 2;
    const under = this.centre.map((n, axis) => n + fromCentre(axis));
    this.zoom = clamp(this.zoom * factor, 1, (WIDEST_ROOM * devicePixelRatio) / this.fittingWidth);
    this.spot = under.map((n, axis) => n - fromCentre(axis));
  }

  // Moves as little as brings a room into the middle half of the canvas.
  keepInSight([row, col]) {
    this.spot = [col + 0.5, row + 0.5].map((n, axis) => clamp(this.centre[axis], n - this.span[axis] / 4, n + this.span[axis] / 4));
  }
}
