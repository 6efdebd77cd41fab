// A picture of a part at one zoom. It is kept in square sheets, which are painted one by one when there is time.
// An *area* is a left, a top, a right and a bottom in pixels from the level's top left corner.

// A sheet is about this many rooms wide, so that painting one takes a small share of a frame.
const SHEET_ROOMS = 12;
// A sheet that is out of date in more areas than this is painted anew.
const MOST_STALE = 12;
const EVERYWHERE = [-Infinity, -Infinity, Infinity, Infinity];

// Canvases are used again, since collecting hundreds of them as garbage halts the page for several frames.
const spareContexts = [];

class Sheets {
  // `paint(context, size, rooms)` paints the rooms from `top` and `left` up to `bottom` and `right`. Its
  // context counts pixels from the level's top left corner, and `size` is that of a room.
  constructor(part, paint, size) {
    const side = clamp(Math.round(SHEET_ROOMS * size[0]), 48, 256);
    const { first: [top, left], shape: [rows, cols] } = part;
    const area = [left, top, left + cols, top + rows].map((rooms, edge) => rooms * size[edge % 2]);
    Object.assign(this, { part, paint, size, side, area, sheets: new Map() });
  }

  // Visits the column and the row of each sheet that has some of an area.
  eachIn([left, top, right, bottom], visit) {
    const { area, side } = this;
    for (let y = Math.floor(Math.max(top, area[1]) / side); y * side < Math.min(bottom, area[3]); y++) {
      for (let x = Math.floor(Math.max(left, area[0]) / side); x * side < Math.min(right, area[2]); x++) visit(x, y, this.sheets.get(sheetKey(x, y)));
    }
  }

  // Notes that some rooms are out of date.
  outdate({ top, left, bottom, right }) {
    const [width, height] = this.size;
    const area = [Math.floor(left * width), Math.floor(top * height), Math.ceil(right * width), Math.ceil(bottom * height)];
    this.eachIn(area, (x, y, sheet) => {
      if (!sheet || sheet.stale[0] === EVERYWHERE) return;
      if (sheet.stale.push(area) > MOST_STALE) sheet.stale = [EVERYWHERE];
    });
  }

  // A chore for each sheet of an area that is missing or out of date, with its own area and the place of its middle.
  choresIn(area) {
    const chores = [];
    this.eachIn(area, (x, y, sheet) => {
      if (sheet?.stale.length === 0) return;
      const place = [((y + 0.5) * this.side) / this.size[1], ((x + 0.5) * this.side) / this.size[0]];
      chores.push({
        area: [x, y, x + 1, y + 1].map((sheets) => sheets * this.side),
        place,
        isPatch: sheet && sheet.stale[0] !== EVERYWHERE,
        run: () => this.paintSheet(x, y, sheet ?? this.newSheet(x, y)),
      });
    });
    return chores;
  }

  newSheet(x, y) {
    const context = spareContexts.pop() ?? document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    if (context.canvas.width !== this.side || context.canvas.height !== this.side) Object.assign(context.canvas, { width: this.side, height: this.side });
    const sheet = { context, stale: [EVERYWHERE] };
    this.sheets.set(sheetKey(x, y), sheet);
    return sheet;
  }

  paintSheet(x, y, { context, stale }) {
    for (const area of stale.splice(0)) this.paintArea(context, [x * this.side, y * this.side], area);
    // A canvas puts off its work until its pixels are asked for, and the board must know what time it took.
    context.getImageData(0, 0, 1, 1);
  }

  // Paints what the sheet at a corner has of an area.
  paintArea(context, corner, area) {
    const { size, side, part: { first, shape } } = this;
    const [left, top, right, bottom] = area.map((at, edge) => clamp(at, corner[edge % 2], corner[edge % 2] + side));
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

  // Draws the sheets of an area, stretched to a camera's zoom. The area is in the pixels of that zoom. Gives the
  // path around the sheets that are missing, if any.
  draw(context, { size, origin }, area) {
    const pixel = (sheets, axis) => origin[axis] + Math.round(sheets * this.side * (size[axis] / this.size[axis]));
    let gaps = null;
    this.eachIn(area.map((at, edge) => at * (this.size[edge % 2] / size[edge % 2])), (x, y, sheet) => {
      const box = [pixel(x, 0), pixel(y, 1), pixel(x + 1, 0) - pixel(x, 0), pixel(y + 1, 1) - pixel(y, 1)];
      if (sheet) context.drawImage(sheet.context.canvas, ...box);
      else (gaps ??= new Path2D()).rect(...box);
    });
    return gaps;
  }

  // Gives up the sheets outside an area.
  keepOnly(area) {
    const kept = new Map();
    this.eachIn(area, (x, y, sheet) => sheet && kept.set(sheetKey(x, y), sheet));
    for (const [key, sheet] of this.sheets) if (!kept.has(key)) spareContexts.push(sheet.context);
    this.sheets = kept;
  }

  discard() {
    for (const sheet of this.sheets.values()) spareContexts.push(sheet.context);
    this.sheets.clear();
  }
}

const sheetKey = (x, y) => x + y * 2 ** 20;
