// Paints the designer's art from the lists that `report/art` makes. It reads no editor's file.
//
// A level has a list for each of its maps:
//   first, shape   the map's top left room in the level, and its rows and columns
//   origin         the pixel of the map at which that room begins
//   roomPixels     the width and the height of a room
//   entries        "stamp,x,y," for each picture from the lowest up, at a pixel of the map
//   things         [entry, room, mark] for each entry that belongs to something that can be taken
//   stamps         the ways to paint that entries share, with these fields, each of them optional:
//     image, source   the image's number, and [x, y, width, height] of a part of it
//     colour          in place of an image
//     size, fit       the box that the part is fitted into, and how: see `artSlices`
//     borders         what a "NineSlice" keeps as it is, at the top, the right, the bottom and the left
//     endless         whether it is repeated across and down the whole map
//     pivot           the point of the box that lies on the entry, from [0, 0] to [1, 1]
//     offset, shift   steps from there, in the image's pixels and in the map's
//     flips           1 across, 2 upside down, and 4 to swap the axes before those
//     degrees         a clockwise turn about the entry
//     opacity, tints, transparent   colours are "#rrggbb" or "#aarrggbb"

/* exported paintArt */

// `context` is transformed so that a room is one unit. `view` has the rooms to paint, from `top` and
// `left` up to but without `bottom` and `right`. `view.isGone(room, mark)` tells whether the thing in
// a room has been taken, where `mark` is "once", "item", "door", "loot" or "potion".
function paintArt(context, art, images, view) {
  for (const list of art?.lists ?? []) {
    if (list.stamps.some((stamp) => images[stamp.image]?.complete === false)) continue;
    const [row, col] = list.first;
    const left = Math.max(view.left, col), right = Math.min(view.right, col + list.shape[1]);
    const top = Math.max(view.top, row), bottom = Math.min(view.bottom, row + list.shape[0]);
    if (left >= right || top >= bottom) continue;
    context.save();
    const { a, d, e, f } = context.getTransform();
    const [x, y] = [nearestPixel(a * left + e), nearestPixel(d * top + f)];
    context.resetTransform();
    context.beginPath();
    context.rect(x, y, nearestPixel(a * right + e) - x, nearestPixel(d * bottom + f) - y);
    context.clip();
    context.imageSmoothingEnabled = false;
    const scale = [a / list.roomPixels[0], d / list.roomPixels[1]];
    const shift = [e + a * col - scale[0] * list.origin[0], f + d * row - scale[1] * list.origin[1]];
    const [from, to] = [[left - col, top - row], [right - col, bottom - row]].map((rooms) => rooms.map((n, axis) => list.origin[axis] + n * list.roomPixels[axis]));
    const opacity = context.globalAlpha;
    const { stamps, entries, things, chunks } = artIndex(list, images);
    for (const entry of artEntriesIn(chunks, top - row, left - col, bottom - row, right - col)) {
      if (things.has(entry) && view.isGone?.(...things.get(entry))) continue;
      const x = entries[3 * entry + 1], y = entries[3 * entry + 2], { slices, least, most } = stamps[entries[3 * entry]];
      if (x + most[0] <= from[0] || y + most[1] <= from[1] || x + least[0] >= to[0] || y + least[1] >= to[1]) continue;
      for (const slice of slices) {
        context.globalAlpha = opacity * slice.opacity;
        const isExact = slice.isTurned || (slice.isStretched && !liesOnPixels(slice, x, y));
        (isExact ? paintExactly : paintSnapped)(context, slice, scale, shift[0] + scale[0] * x, shift[1] + scale[1] * y);
      }
    }
    context.restore();
  }
}

// The side of a chunk in rooms.
const ART_CHUNK = 4;
const artIndexes = new WeakMap();
const recolouredImages = new WeakMap();

// A list, unpacked, with the entries that reach into each chunk, and whether any `overhangs` the map's edge.
function artIndex(list, images) {
  if (artIndexes.has(list)) return artIndexes.get(list);
  const entries = JSON.parse(`[${list.entries.slice(0, -1)}]`);
  const stamps = list.stamps.map((stamp, number) => {
    const firstEntry = () => 3 * entries.filter((_, at) => at % 3 === 0).indexOf(number);
    const at = stamp.endless ? firstEntry() : 0;
    const slices = artSlices(stamp, images[stamp.image], [0, 1].map((axis) => {
      const from = list.origin[axis] - entries[at + 1 + axis] - (stamp.shift?.[axis] ?? 0);
      return [from, from + list.shape[1 - axis] * list.roomPixels[axis]];
    }));
    const ends = (axis) => slices.flatMap(({ corner, across, down }) => [0, across[axis], down[axis], across[axis] + down[axis]].map((step) => corner[axis] + step));
    return { slices, least: [0, 1].map((axis) => Math.min(...ends(axis))), most: [0, 1].map((axis) => Math.max(...ends(axis))) };
  });
  const counts = [list.shape[1], list.shape[0]].map((rooms) => Math.ceil(rooms / ART_CHUNK));
  const chunks = Array.from({ length: counts[1] }, () => Array.from({ length: counts[0] }, () => []));
  let overhangs = false;
  for (let entry = 0; 3 * entry < entries.length; entry++) {
    const { least, most } = stamps[entries[3 * entry]];
    const inChunks = (corner, axis) => (entries[3 * entry + 1 + axis] + corner[axis] - list.origin[axis]) / (ART_CHUNK * list.roomPixels[axis]);
    const isOutside = (axis) => inChunks(least, axis) < -0.01 || inChunks(most, axis) > list.shape[1 - axis] / ART_CHUNK + 0.01;
    overhangs ||= !list.stamps[entries[3 * entry]].endless?.some(Boolean) && (isOutside(0) || isOutside(1));
    const right = Math.min(counts[0], inChunks(most, 0)), bottom = Math.min(counts[1], inChunks(most, 1));
    for (let y = Math.max(0, Math.floor(inChunks(least, 1))); y < bottom; y++) {
      for (let x = Math.max(0, Math.floor(inChunks(least, 0))); x < right; x++) chunks[y][x].push(entry);
    }
  }
  const things = new Map(list.things.map(([entry, ...thing]) => [entry, thing]));
  artIndexes.set(list, { stamps, entries, things, chunks, overhangs });
  return artIndexes.get(list);
}

// The entries in the chunks that hold some rooms, each once and in the order of the list.
function artEntriesIn(chunks, top, left, bottom, right) {
  const within = (all, from, to) => all.slice(Math.floor(from / ART_CHUNK), Math.ceil(to / ART_CHUNK));
  const entries = Uint32Array.from(within(chunks, top, bottom).flatMap((row) => within(row, left, right).flat())).sort();
  return entries.filter((entry, index) => entry !== entries[index - 1]);
}

// A stamp as the rectangles to paint. Each repeats its `source` over `span` pixels of the image, and
// lies on the parallelogram `corner`, `across` and `down`, in the map's pixels from the entry. `extent`
// has the ends of the map on each axis, measured from the entry too.
function artSlices(stamp, image, extent) {
  if (!stamp.colour && !image?.naturalWidth) return [];
  const source = stamp.source?.[2] > 0 && stamp.source[3] > 0 ? stamp.source : [0, 0, image?.naturalWidth ?? 1, image?.naturalHeight ?? 1];
  const size = stamp.size?.[0] > 0 && stamp.size[1] > 0 ? stamp.size : source.slice(2);
  const fit = stamp.fit ?? "Stretch", pivot = stamp.pivot ?? [0, 0];
  const ratios = [size[0] / source[2], size[1] / source[3]];
  const even = { FitInside: Math.min(...ratios), Centred: Math.min(...ratios), Cover: Math.max(...ratios) }[fit] ?? 1;
  const scales = fit === "Stretch" ? ratios : [even, even];

  // The columns and then the rows: `side` pixels of the image from `from` on, which begin `at` a pixel of the box.
  const [columns, rows] = [0, 1].map((axis) => {
    const from = source[axis], side = source[axis + 2], length = size[axis], scale = scales[axis];
    if (stamp.endless?.[axis]) {
      const at = Math.floor(extent[axis][0] / length) * length;
      return [{ from, side, span: (extent[axis][1] - at) / scale, at }];
    } else if (fit === "Repeat" || fit === "NineSlice") {
      const [near, far] = [axis ? 0 : 3, axis ? 2 : 1].map((edge) => (fit === "NineSlice" && stamp.borders?.[edge]) || 0);
      return [
        { from, side: near, span: near, at: 0 },
        { from: from + near, side: side - near - far, span: length - near - far, at: near },
        { from: from + side - far, side: far, span: far, at: length - far },
      ].filter((strip) => strip.side > 0 && strip.span > 0);
    }
    const shown = ["Cover", "FullSizeCropped", "Crop"].includes(fit) ? Math.min(side, length / scale) : side;
    const share = fit === "Centred" ? 0.5 : pivot[axis];
    return [{ from: from + share * (side - shown), side: shown, span: shown, at: share * (length - shown * scale) }];
  });

  const radians = ((stamp.degrees ?? 0) * Math.PI) / 180, cos = Math.cos(radians), sin = Math.sin(radians);
  const swap = (pair) => (stamp.flips & 4 ? [pair[1], pair[0]] : pair);
  const flip = (step) => swap(step).map((length, axis) => (stamp.flips & (1 << axis) ? -length : length));
  const turn = ([x, y]) => [x * cos - y * sin, x * sin + y * cos];
  const place = (point) => {
    const fromCentre = flip(point.map((at, axis) => at - size[axis] / 2));
    const upright = fromCentre.map((at, axis) => at + (0.5 - pivot[axis]) * swap(size)[axis] + (stamp.offset?.[axis] ?? 0) * scales[axis]);
    return turn(upright).map((at, axis) => at + (stamp.shift?.[axis] ?? 0));
  };
  const tints = (stamp.tints ?? []).map(artColour);
  return columns.flatMap((column) => rows.map((row) => ({
    colour: stamp.colour && `rgb(${artColour(stamp.colour).slice(0, 3)})`,
    picture: image && recoloured(image, tints, stamp.transparent && artColour(stamp.transparent)),
    source: [column.from, row.from, column.side, row.side],
    span: [column.span, row.span],
    corner: place([column.at, row.at]),
    across: turn(flip([column.span * scales[0], 0])),
    down: turn(flip([0, row.span * scales[1]])),
    isTurned: Math.abs(cos * sin) > 1e-9,
    isStretched: Boolean(image) && column.span === column.side && row.span === row.side && scales.some((scale) => scale !== 1),
    opacity: [...tints, artColour(stamp.colour)].reduce((opacity, tint) => (opacity * tint[3]) / 255, Math.max(0, Math.min(1, stamp.opacity ?? 1))),
  })));
}

// Paints a slice of a tile, with its corners on whole pixels, or seams would show between tiles. `x` and `y`
// are the entry's pixel of the canvas, and `scale` turns the map's pixels into the canvas's.
function paintSnapped(context, slice, scale, x, y) {
  const { source, span, corner, across, down } = slice, width = span[0], height = span[1];
  const startX = x + scale[0] * corner[0], startY = y + scale[1] * corner[1];
  const left = nearestPixel(startX), top = nearestPixel(startY);
  context.setTransform(
    (nearestPixel(startX + scale[0] * across[0]) - left) / width,
    (nearestPixel(startY + scale[1] * across[1]) - top) / width,
    (nearestPixel(startX + scale[0] * down[0]) - left) / height,
    (nearestPixel(startY + scale[1] * down[1]) - top) / height,
    left,
    top,
  );
  if (slice.picture && width === source[2] && height === source[3]) {
    context.drawImage(slice.picture, source[0], source[1], width, height, 0, 0, width, height);
  } else {
    context.fillStyle = slice.colour ??= context.createPattern(partOfImage(slice.picture, source), "repeat");
    context.fillRect(0, 0, width, height);
  }
}

// Paints a slice that is turned, or stretched between pixels, as the editor does: each pixel takes the colour
// under its middle. A browser would blur the edges of an image, but it keeps those of a pattern hard. So the
// slice is a pattern, in a rectangle whose own edges lie two pixels further out.
function paintExactly(context, slice, scale, x, y) {
  const { source, span, corner } = slice;
  const steps = [slice.across, slice.down].map((side, axis) => side.map((length, way) => (scale[way] * length) / span[axis]));
  const [across, down] = steps.map((step) => 2 / Math.hypot(...step));
  context.setTransform(...steps.flat(), x + scale[0] * corner[0], y + scale[1] * corner[1]);
  context.fillStyle = slice.single ??= context.createPattern(partOfImage(slice.picture, source), "no-repeat");
  context.fillRect(-across, -down, span[0] + 2 * across, span[1] + 2 * down);
}

// Whether the corners of a slice for an entry are at whole pixels of the map.
function liesOnPixels({ corner, across, down }, x, y) {
  return [x + corner[0], y + corner[1], ...across, ...down].every((at) => Math.abs(at - Math.round(at)) < 1e-6);
}

// Two tiles that share an edge must round it alike, whatever the error of their arithmetic.
function nearestPixel(at) {
  return Math.round(at + 1e-6);
}

// The red, the green, the blue and the alpha of a colour. What is no colour is white.
function artColour(text) {
  const [, alpha = "ff", ...channels] = /^#?([\da-f]{2})?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(text) ?? ["", "ff", "ff", "ff", "ff"];
  return [...channels, alpha].map((digits) => parseInt(digits, 16));
}

// A part of an image on a canvas of its own.
function partOfImage(image, [x, y, width, height]) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.min(width, image.width));
  canvas.height = Math.max(1, Math.min(height, image.height));
  canvas.getContext("2d").drawImage(image, -x, -y);
  return canvas;
}

// An image without a stamp's transparent colour, and multiplied by its tints.
function recoloured(image, tints, transparent) {
  if (!tints.length && !transparent) return image;
  if (!recolouredImages.has(image)) recolouredImages.set(image, new Map());
  const known = recolouredImages.get(image), key = `${tints} ${transparent}`;
  if (known.has(key)) return known.get(key);
  const factors = [0, 1, 2].map((channel) => tints.reduce((factor, tint) => (factor * tint[channel]) / 255, 1));
  const [red, green, blue] = transparent || [];
  const canvas = partOfImage(image, [0, 0, image.width, image.height]), context = canvas.getContext("2d");
  const pixels = context.getImageData(0, 0, canvas.width, canvas.height), { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) data[at + 3] = 0;
    for (let channel = 0; channel < 3; channel++) data[at + channel] *= factors[channel];
  }
  context.putImageData(pixels, 0, 0);
  known.set(key, canvas);
  return canvas;
}
