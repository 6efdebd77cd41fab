// A picture of a part that is kept in square sheets, so that a step repaints only the rooms that it changes.

// A sheet is about this many rooms wide, so that painting one takes a small share of a step.
const SHEET_ROOMS = 16;
// With more changed rooms than this it is quicker to paint all anew.
const MOST_REPAINTED = 60;

class Layer {
  // `paint(context, size, rooms)` paints the rooms from `top` and `left` up to `bottom` and `right`. Its
  // context counts pixels from the level's top left corner, and `size` is that of a room.
  constructor(part, paint) {
    Object.assign(this, { part, paint, size: [0, 0], side: 0, sheets: new Map() });
  }

  clear() {
    this.sheets.clear();
  }

  // Paints some places again, and all within `reach` rooms of them.
  repaint(places, reach) {
    if (places.length > MOST_REPAINTED) return this.clear();
    for (const [row, col] of places) {
      const from = [col - reach, row - reach].map((n, axis) => Math.floor(n * this.size[axis]));
      const to = [col + 1 + reach, row + 1 + reach].map((n, axis) => Math.ceil(n * this.size[axis]));
      for (const sheet of this.sheets.values()) this.paintSheet(sheet, from, to);
    }
  }

  // Paints what a sheet has of the pixels between two corners.
  paintSheet({ context, corner }, from, to) {
    const [left, top] = from.map((n, axis) => Math.max(n, corner[axis]));
    const [right, bottom] = to.map((n, axis) => Math.min(n, corner[axis] + this.side));
    if (left >= right || top >= bottom) return;
    const { size, part: { first, shape } } = this;
    context.save();
    context.translate(-corner[0], -corner[1]);
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    context.clearRect(left, top, right - left, bottom - top);
    // A room that ends within half a pixel may be rounded into the area.
    this.paint(context, size, {
      top: Math.max(first[0], Math.floor((top - 0.5) / size[1])),
      left: Math.max(first[1], Math.floor((left - 0.5) / size[0])),
      bottom: Math.min(first[0] + shape[0], Math.ceil((bottom + 0.5) / size[1])),
      right: Math.min(first[1] + shape[1], Math.ceil((right + 0.5) / size[0])),
    });
    context.restore();
  }

  // Draws what a camera sees. `isRough` stretches the sheets that there are and paints none, which is quick
  // enough for each frame of a pinch.
  draw(context, camera, isRough) {
    const { size, origin } = camera;
    if (!isRough && String(size) !== String(this.size)) {
      Object.assign(this, { size, side: clamp(Math.round(SHEET_ROOMS * size[0]), 64, 256), sheets: new Map() });
    }
    const sides = size.map((n, axis) => this.side * (n / this.size[axis]));
    for (const [x, y] of this.sheetsAround(camera, sides, 0)) {
      const sheet = this.sheets.get(`${x} ${y}`) ?? (isRough ? null : this.newSheet(x, y));
      if (sheet) context.drawImage(sheet.context.canvas, origin[0] + x * sides[0], origin[1] + y * sides[1], ...sides);
    }
    if (!isRough) this.lookAhead(this.sheetsAround(camera, sides, 1));
  }

  // The column and the row of each sheet of the part that is in sight, or within `margin` sheets of that.
  sheetsAround({ canvas, size, origin }, sides, margin) {
    const [[left, right], [top, bottom]] = [canvas.width, canvas.height].map((length, axis) => {
      const [first, rooms] = [this.part.first[1 - axis], this.part.shape[1 - axis]];
      const from = Math.max(first * size[axis], -origin[axis] - margin * sides[axis]);
      const to = Math.min((first + rooms) * size[axis], length - origin[axis] + margin * sides[axis]);
      return [Math.floor(from / sides[axis]), Math.ceil(to / sides[axis])];
    });
    const sheets = [];
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) sheets.push([x, y]);
    return sheets;
  }

  // Paints one sheet that may soon come into sight. Otherwise a camera that follows the player would need a
  // whole column of them in one step. Sheets that are far away are dropped.
  lookAhead(near) {
    const missing = near.find(([x, y]) => !this.sheets.has(`${x} ${y}`));
    // A canvas puts off its work until its pixels are asked for.
    if (missing) this.newSheet(...missing).context.getImageData(0, 0, 1, 1);
    if (this.sheets.size <= 2 * near.length) return;
    const kept = new Set(near.map(([x, y]) => `${x} ${y}`));
    this.sheets = new Map([...this.sheets].filter(([key]) => kept.has(key)));
  }

  newSheet(x, y) {
    const canvas = Object.assign(document.createElement("canvas"), { width: this.side, height: this.side });
    const sheet = { context: canvas.getContext("2d", { willReadFrequently: true }), corner: [x * this.side, y * this.side] };
    this.paintSheet(sheet, [-Infinity, -Infinity], [Infinity, Infinity]);
    this.sheets.set(`${x} ${y}`, sheet);
    return sheet;
  }
}
