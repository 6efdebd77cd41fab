// Reads the records that the command wrote. An *entry* is one level on one difficulty.
//
// A place is a row and a column in the whole level. A room is its number in reading order.

const records = $("records").textContent.trim().split("\n");
const record = (number) => (number === null ? null : JSON.parse(records[number]));

const report = record(records.length - 1);
// Each level, as its entries.
const levels = report.levels.map(record);
const entries = levels.flat();

const entryTitle = (entry) => entry.name + (entry.difficulty ? ` on ${entry.difficulty}` : "");
const roomAt = (map, [row, col]) => row * map.cols + col;
const placeOf = (map, room) => [Math.floor(room / map.cols), room % map.cols];
const holds = ({ first, shape }, place) => place.every((n, axis) => n >= first[axis] && n < first[axis] + shape[axis]);

// Adds a value to the list that a `Map` has for a key.
function addTo(lists, key, value) {
  if (!lists.has(key)) lists.set(key, []);
  lists.get(key).push(value);
}

// An entry's map, with the things of each room.
function readMap(entry) {
  const map = record(entry.map);
  if (!map) return null;
  if (map.parts.length === 0) map.parts.push({ name: "", first: [0, 0], shape: [map.rooms.length / map.cols, map.cols] });
  map.things = map.things.map(([sign, rooms, word]) => ({ sign, rooms, word }));
  map.thingsIn = new Map();
  for (const thing of map.things) thing.rooms.forEach((room) => addTo(map.thingsIn, room, thing));
  map.starts = new Set(map.starts);
  map.exits = new Set(map.exits);
  return map;
}

// What is known of a number, given the least and the most that it can be.
function boundsText(bounds) {
  if (!bounds) return null;
  const [least, most] = bounds;
  return least === most ? `${least}` : most === null ? `at least ${least}` : `from ${least} to ${most}`;
}
