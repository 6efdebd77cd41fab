// Makes PNG files for the tests.
const zlib = require("node:zlib");

function crc(bytes) {
  let sum = ~0;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

const word = (number) => Buffer.from([24, 16, 8, 0].map((shift) => number >>> shift));

function chunk(kind, data) {
  const body = Buffer.concat([Buffer.from(kind), data]);
  return Buffer.concat([word(data.length), body, word(crc(body))]);
}

// `colourAt(x, y)` gives red, green, blue and perhaps alpha, or nothing for a clear pixel.
module.exports = function png(width, height, colourAt) {
  const stride = 1 + 4 * width, rows = Buffer.alloc(height * stride);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const colour = colourAt(x, y);
      if (colour) rows.set([...colour, 255].slice(0, 4), y * stride + 1 + 4 * x);
    }
  }
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([word(width), word(height), Buffer.from([8, 6, 0, 0, 0])])),
    chunk("IDAT", zlib.deflateSync(rows)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
};
