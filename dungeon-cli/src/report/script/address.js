// The address of what is shown, such as `#level=campaign&difficulty=hard&step=12`.

// Rules files may have levels of one name. The later ones are told apart by a number.
const namesakes = new Map();
levels.forEach((level) => addTo(namesakes, level[0].name, level));
const levelOf = (entry) => namesakes.get(entry.name).find((level) => level.includes(entry));

function addressOf(entry, details = {}) {
  const number = namesakes.get(entry.name).indexOf(levelOf(entry)) + 1;
  const all = { level: entry.name, number: number > 1 ? number : null, difficulty: entry.difficulty, ...details };
  return `#${new URLSearchParams(Object.entries(all).filter(([, value]) => value !== null && value !== undefined))}`;
}

// The words of the present address, with the entry that they name if there is one.
function readAddress() {
  const words = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const level = namesakes.get(words.level)?.[(words.number ?? 1) - 1];
  return { ...words, entry: level?.find((entry) => !words.difficulty || entry.difficulty === words.difficulty) };
}

// Steps change the address without adding to the history. Browsers refuse to do that many times a second.
const ADDRESS_DELAY = 350;
const waiting = { address: null, timer: null };

function noteAddress(address) {
  waiting.address = address;
  waiting.timer ??= setTimeout(writeAddress, ADDRESS_DELAY);
}

function writeAddress() {
  if (waiting.address) history.replaceState(null, "", waiting.address);
  forgetAddress();
}

function forgetAddress() {
  clearTimeout(waiting.timer);
  Object.assign(waiting, { address: null, timer: null });
}
