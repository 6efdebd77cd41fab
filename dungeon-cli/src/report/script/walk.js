// A walk through a level, and the state of the game at each of its steps.

// The things that are used up when one of their rooms is first entered.
const USED_UP = ["once", "item", "door"];

class Walk {
  // `told` is the route or an error's walk from a record. Without it the walk has no rooms.
  constructor(map, told) {
    Object.assign(this, { map, hp: told?.hp, isCut: told?.isCut, places: told?.rooms ?? [], step: 0 });
    this.story = (told?.story ?? []).map(([step, words, held]) => ({ step, words, held }));
    this.rooms = this.places.map((place) => roomAt(map, place));
    this.last = Math.max(0, this.rooms.length - 1);

    // The first step into each room, and for each room the first step to each neighbour.
    this.entered = new Map();
    this.links = new Map();
    this.rooms.forEach((room, step) => {
      if (!this.entered.has(room)) this.entered.set(room, step);
      const from = this.rooms[step - 1];
      const isBeside = step > 0 && this.places[step].every((n, axis) => Math.abs(n - this.places[step - 1][axis]) <= 1);
      if (isBeside && !this.links.get(from)?.some((link) => link.room === room)) addTo(this.links, from, { room, step });
    });

    // When each thing is used up, and when each gate and switch turns.
    this.usedUp = new Map();
    for (const thing of map.things.filter((thing) => USED_UP.includes(thing.word))) {
      this.usedUp.set(thing, thing.rooms.reduce((first, room) => Math.min(first, this.entered.get(room) ?? Infinity), Infinity));
    }
    this.turns = new Map();
    for (const [step, place, isOn] of told?.turns ?? []) {
      const room = roomAt(map, place);
      const hasGate = map.thingsIn.get(room)?.some((thing) => thing.word === "gate");
      addTo(this.turns, room, { step, word: hasGate ? "gate" : "switch", isOn });
    }
  }

  hasEntered(room) {
    return this.entered.get(room) <= this.step;
  }

  isUsedUp(thing) {
    return this.usedUp.get(thing) <= this.step;
  }

  // Whether what a room has of a kind is gone. Beside the words of things, `kind` may be "loot" or "potion".
  isGone(room, kind) {
    if (kind === "potion" && !this.map.potionsAreUsedUp) return false;
    const things = this.map.thingsIn.get(room)?.filter((thing) => thing.word === kind);
    return things?.length ? things.every((thing) => this.isUsedUp(thing)) : this.hasEntered(room);
  }

  // Whether a room's "gate" is open or its "switch" is on. It is `undefined` where that is not known.
  isOn(room, word) {
    return this.turns.get(room)?.findLast((turn) => turn.word === word && turn.step <= this.step)?.isOn;
  }

  // Goes to a step. Gives the rooms from which something may have gone or come back, and those whose
  // signs or lines may differ.
  goTo(step) {
    const [from, to] = [Math.min(step, this.step), Math.max(step, this.step)];
    const isBetween = (when) => when > from && when <= to;
    this.step = step;
    const passed = this.rooms.slice(from, to + 1);
    const used = [];
    this.usedUp.forEach((when, thing) => isBetween(when) && thing.rooms.forEach((room) => used.push(room)));
    const emptied = passed.filter((room) => isBetween(this.entered.get(room))).concat(used);
    const turned = [...this.turns.keys()].filter((room) => this.turns.get(room).some((turn) => isBetween(turn.step)));
    return { emptied, marked: passed.concat(used, turned) };
  }

  // The index of the last line of the story that has been told.
  lineNow() {
    return this.story.findLastIndex((line) => line.step <= this.step);
  }

  // The step of the next event, or with -1 of the previous one, or else the end in that direction.
  eventStep(direction) {
    if (direction > 0) return this.story.find((line) => line.step > this.step)?.step ?? this.last;
    return this.story.findLast((line) => line.step < this.step)?.step ?? 0;
  }
}
