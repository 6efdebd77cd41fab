// A picture of a part that is kept in square sheets, so that a step repaints only the rooms that it changes.

const SHEET_PIXELS = 256;
// Beyond this many sheets, those that are out of sight are dropped.
const MOST_SHEETS = 120;
// With more changed rooms than this it is quicker to paint all anew.
const MOST_REPAINTED = 60;

class Layer {
  // `paint(context, size, rooms)` paints the rooms from `top` and `left` up to `bottom` and `right`. Its
  // context counts pixels from the level's top left corner, and `size` is that of a room.
  constructor(part, paint) {
    Object.assign(this, { part, paint, size: [1, 1], sheets: new Map() });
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
    const [right, bottom] = to.map((n, axis) => Math.min(n, corner[axis] + SHEET_PIXELS));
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
  draw(context, { canvas, size, origin }, isRough) {
    if (!isRough && String(size) !== String(this.size)) Object.assign(this, { size, sheets: new Map() });
    const side = size.map((n, axis) => (SHEET_PIXELS * n) / this.size[axis]);
    const seen = new Map();
    for (let y = Math.max(0, Math.floor(-origin[1] / side[1])); origin[1] + y * side[1] < canvas.height; y++) {
      for (let x = Math.max(0, Math.floor(-origin[0] / side[0])); origin[0] + x * side[0] < canvas.width; x++) {
        const sheet = this.sheets.get(`${x} ${y}`) ?? (isRough ? null : this.newSheet(x, y));
        if (!sheet) continue;
        seen.set(`${x} ${y}`, sheet);
        context.drawImage(sheet.context.canvas, origin[0] + x * side[0], origin[1] + y * side[1], ...side);
      }
    }
    if (this.sheets.size > MOST_SHEETS) this.sheets = seen;
  }

  newSheet(x, y) {
    const canvas = Object.assign(document.createElement("canvas"), { width: SHEET_PIXELS, height: SHEET_PIXELS });
    const sheet = { context: canvas.getContext("2d"), corner: [x * SHEET_PIXELS, y * SHEET_PIXELS] };
    this.paintSheet(sheet, [-Infinity, -Infinity], [Infinity, Infinity]);
    this.sheets.set(`${x} ${y}`, sheet);
    return sheet;
  }
}
