// The words about one room: where it is, how it was read, and how it stands at the present step.

function roomText({ map, walk, part }, place) {
  const room = roomAt(map, place);
  const { effect, marks, doubt } = map.kinds[map.rooms[room]];
  const editor = map.editors.find((editor) => holds(editor, place));
  const inEditor = (axis) => editor.corner[1 - axis] + place[axis] - editor.first[axis];
  const where = [
    `Room (${place[0] - part.first[0]}, ${place[1] - part.first[1]})`,
    map.parts.length > 1 ? ` in ${part.name}` : "",
    editor ? `, x ${inEditor(1)}, y ${inEditor(0)} in the editor` : "",
  ];
  const read = effect === null ? "wall" : effect ? `changes health by ${effect}` : "floor";
  const states = (map.thingsIn.get(room) ?? []).map((thing) => stateText(walk, room, thing));
  if (effect > 0 && walk.isGone(room, "potion")) states.push("the potion is drunk");
  const first = `${where.join("")}: ${[read, ...new Set(states.filter(Boolean))].join("; ")}`;
  return [first, ...marks, ...(doubt ? [`In doubt: ${doubt}`] : [])].join("\n");
}

function stateText(walk, room, thing) {
  if (walk.isUsedUp(thing)) return { once: "it has acted", item: "the item is taken", door: "the door is open" }[thing.word];
  const isOn = walk.isOn(room, thing.word);
  if (isOn === undefined) return "";
  return thing.word === "gate" ? `the gate is ${isOn ? "open" : "shut"}` : `the switch is ${isOn ? "on" : "off"}`;
}
