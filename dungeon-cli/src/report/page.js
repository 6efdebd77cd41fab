"use strict";
// A room is a number in reading order. What comes from `data` enters the page only as text.
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const images = data.images.map((src) => MarkObject.assign(new Image(), { src, onload: () => draw() }));
// What is shown: a level, a part of it, a walk with a step of it, an error with an edit, and a room.
const view = { level: null, part: 0, walk: [], step: 0, problem: null, edit: null, pointed: null };
let timer = null;

function add(parent, tag, text = "", attributes = {}) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  element.textContent = text;
  for (const [name, value] of MarkObject.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}
const title = (level) => level.name + (level.difficulty ? ` on ${level.difficulty}` : "");
const roomAt = ([row, col]) => row * view.level.map.cols + col;
const placeOf = (room) => [Math.floor(room / view.level.map.cols), room % view.level.map.cols];
const holds = ({ first, shape }, at) => at.every((n, axis) => n >= first[axis] && n < first[axis] + shape[axis]);
const isOnRoute = () => view.walk === view.level.route?.rooms;

function overview() {
  const failing = data.levels.filter((level) => !level.ok);
  $("tally").textContent = `${data.levels.length - failing.length} of ${data.levels.length} passed`;
  for (const text of data.general) add($("general"), "pre", text);
  for (const text of data.changes ?? []) add($("changes"), "li", text);
  if (data.changes?.length === 0) add($("changes"), "li", "Nothing has changed.");
  const sorted = [...failing, ...data.levels.filter((level) => level.ok)];
  for (const level of sorted) {
    level.row = add($("rows"), "tr", "", { class: level.ok ? "" : "fails" });
    add(level.row, "td", level.ok ? "✓ ok" : "✗ FAIL");
    add(add(level.row, "td"), "button", title(level)).onclick = () => { open(level); $("name").focus(); };
    add(level.row, "td", level.health ?? "–");
    add(level.row, "td", level.steps ?? "–");
  }
  curve();
  if (sorted.length) open(sorted[0]);
}

// One line for each difficulty, told apart by its dashes and by its name at its end.
function curve() {
  const known = data.levels.filter((level) => level.hp !== null);
  $("curve-figure").hidden = data.arts.length < 2 || known.length === 0;
  const most = known.reduce((most, level) => Math.max(most, level.hp), 1);
  const x = (level) => 40 + (300 * level.index) / Math.max(1, data.arts.length - 1);
  const y = (level) => 140 - (130 * level.hp) / most;
  axes($("curve"), 40, 140, most);
  [...new Set(known.map((level) => level.difficulty))].forEach((difficulty, index) => {
    const own = known.filter((level) => level.difficulty === difficulty);
    const points = own.map((level) => [x(level), y(level)]).join(" ");
    add($("curve"), "polyline", "", { points, "stroke-dasharray": index ? `${index * 3} 3` : "none" });
    for (const level of own) {
      add(add($("curve"), "circle", "", { cx: x(level), cy: y(level), r: 2.5 }), "title", `${title(level)}: ${level.health}`);
    }
    add($("curve"), "text", difficulty ?? "", { x: x(own.at(-1)) + 6, y: y(own.at(-1)) + 3 });
  });
}

function axes(svg, left, bottom, most) {
  add(svg, "polyline", "", { points: `${left},5 ${left},${bottom} 395,${bottom}`, class: "axis" });
  add(svg, "text", most, { x: left - 4, y: 13, "text-anchor": "end" });
  add(svg, "text", 0, { x: left - 4, y: bottom, "text-anchor": "end" });
}

function open(level) {
  view.level?.row.removeAttribute("aria-current");
  level.row.setAttribute("aria-current", true);
  MarkObject.assign(view, { level, part: 0, pointed: null });
  $("level").hidden = false;
  $("name").textContent = title(level);
  $("line").textContent = level.line;
  for (const id of ["part", "problems", "story", "health"]) $(id).replaceChildren();
  $("map").parentElement.hidden = !level.map;
  for (const part of level.map?.parts ?? []) add($("part"), "option", part.name);
  $("part-label").hidden = $("part").length < 2;
  $("reading-label").hidden = !data.arts[level.index]?.layers.length;
  for (const problem of level.problems) {
    add($("problems"), "pre", problem.text);
    if (!level.map) continue;
    if (problem.room || problem.walk) choice(problem.walk ? "Show its walk" : "Show its room", problem, null);
    for (const edit of problem.edits) choice(`Show: ${edit.message}`, problem, edit);
  }
  for (const [step, words] of level.route?.story ?? []) {
    add(add($("story"), "li"), "button", words).onclick = () => { show(null, null); go(step); };
  }
  if (level.route) {
    const { hp } = level.route, most = hp.reduce((a, b) => Math.max(a, b));
    axes($("health"), 40, 65, most);
    add($("health"), "polyline", "", { points: hp.map((n, step) => [chartX(step), 65 - (57 * n) / most]).join(" ") });
    add($("health"), "line", "", { id: "now", y1: 5, y2: 65, stroke: "#000" });
  }
  if (level.map) ($("problems").querySelector("button") ?? { click: () => show(null, null) }).click();
}
const chartX = (step) => 40 + (350 * step) / Math.max(1, view.level.route.hp.length - 1);

function choice(text, problem, edit) {
  const button = add($("problems"), "button", text, { "aria-pressed": false });
  button.onclick = () => { show(problem, edit); button.setAttribute("aria-pressed", true); };
}

// Shows an error with its walk, or else the route.
function show(problem, edit) {
  stop();
  for (const button of $("problems").querySelectorAll("button")) button.setAttribute("aria-pressed", false);
  MarkObject.assign(view, { problem, edit, walk: problem?.walk?.map(roomAt) ?? view.level.route?.rooms ?? [] });
  $("walking").hidden = view.walk.length === 0;
  $("health").toggleAttribute("hidden", !isOnRoute());
  $("step").max = Math.max(0, view.walk.length - 1);
  go(problem?.walk ? view.walk.length - 1 : 0);
  const at = edit?.changes.find((change) => change.room)?.room ?? problem?.room;
  if (at) turnTo(at);
}

function turnTo(at) {
  const { parts } = view.level.map;
  if (!holds(parts[view.part], at)) view.part = Math.max(0, parts.findIndex((part) => holds(part, at)));
  $("part").selectedIndex = view.part;
  draw();
}

function go(step) {
  $("step").value = view.step = Math.max(0, Math.min(step, view.walk.length - 1));
  const status = view.walk.length ? [`Room ${view.step + 1} of ${view.walk.length} on the walk`] : [];
  const lines = [...$("story").children];
  lines.forEach((line) => line.removeAttribute("aria-current"));
  if (isOnRoute()) {
    const { hp, story } = view.level.route;
    const told = story.findLastIndex((line) => line[0] <= view.step);
    status.push(`health ${hp[view.step]}`, `holding ${story[told][2] || "nothing"}`);
    lines[told].setAttribute("aria-current", true);
    $("story").scrollTop = lines[told].offsetTop - 150;
    for (const end of ["x1", "x2"]) $("now").setAttribute(end, chartX(view.step));
  }
  $("status").textContent = status.join(", ");
  if (view.walk.length) turnTo(placeOf(view.walk[view.step])); else draw();
}

function stop() {
  clearInterval(timer);
  timer = null;
  $("play").textContent = "Play";
}

// The pen's unit is one room, and its origin is that of the whole level.
function draw() {
  const map = view.level?.map;
  if (!map) return;
  const part = map.parts[view.part], [rows, cols] = part.shape, [top, left] = part.first;
  const size = Math.max(2, Math.min(48, Math.floor(1600 / Math.max(rows, cols))));
  const pen = MarkObject.assign($("map"), { width: cols * size, height: rows * size }).getContext("2d");
  pen.setTransform(size, 0, 0, size, -left * size, -top * size);
  const art = data.arts[view.level.index], hasArt = art?.layers.length > 0;
  if (hasArt) drawArt(pen, art);
  const centre = (room) => placeOf(room).reverse().map((n) => n + 0.5);
  const stroke = (colour, width, dashes, trace) => {
    pen.beginPath();
    trace();
    pen.setLineDash(dashes);
    MarkObject.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
  };
  const write = (room, text, colour = "#000") => {
    pen.save();
    pen.translate(...centre(room));
    pen.scale(1 / 20, 1 / 20);
    pen.setLineDash([]);
    MarkObject.assign(pen, { font: "bold 13px sans-serif", textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    MarkObject.assign(pen, { strokeStyle: "#fff", lineWidth: 3, fillStyle: colour }).strokeText(text, 0, 1, 19);
    pen.fillText(text, 0, 1, 19);
    pen.restore();
  };

  const signs = new Map();
  const sign = (room, text) => signs.set(room, (signs.get(room) ?? "") + text);
  if (!hasArt || $("reading").checked) {
    const seen = new Set(view.walk.slice(0, view.step + 1));
    map.starts.forEach((room) => signs.set(room, "S"));
    map.exits.forEach((room) => sign(room, "E"));
    for (const [text, rooms, isSpent] of map.things) {
      if (!isSpent || !rooms.some((room) => seen.has(room))) rooms.forEach((room) => sign(room, text));
    }
    for (let row = top; row < top + rows; row++) for (let col = left; col < left + cols; col++) {
      const room = roomAt([row, col]), { effect, doubt } = map.kinds[map.rooms[room]];
      const colour = effect === null ? "#2d3340" : doubt ? "#ffd23c" : effect < 0 ? "#f29c8c" : effect > 0 ? "#9bd8ae" : null;
      pen.globalAlpha = hasArt ? 0.55 : 1;
      pen.fillStyle = colour ?? (hasArt ? "#0000" : "#f6f3ea");
      pen.fillRect(col, row, 1, 1);
      pen.globalAlpha = 1;
      if (effect === null) stroke(hasArt ? "#fff" : "#555d6e", 0.04, [], () => {
        pen.moveTo(col, row); pen.lineTo(col + 1, row + 1); pen.moveTo(col + 1, row); pen.lineTo(col, row + 1);
      });
      if (effect) sign(room, effect > 0 ? `+${effect}` : effect);
      if (doubt) sign(room, "?");
    }
  }
  const trace = (rooms) => () => rooms.forEach((room, index) => {
    const isStep = index > 0 && centre(room).every((n, axis) => Math.abs(n - centre(rooms[index - 1])[axis]) <= 1);
    pen[isStep ? "lineTo" : "moveTo"](...centre(room));
  });
  stroke("#14508c", 0.06, [0.12, 0.12], trace(view.walk));
  stroke("#fff", 0.24, [], trace(view.walk.slice(0, view.step + 1)));
  stroke("#14508c", 0.14, [], trace(view.walk.slice(0, view.step + 1)));
  for (const [room, text] of signs) if (holds(part, placeOf(room))) write(room, text);
  if (view.walk.length) {
    stroke("#fff", 0.1, [], () => pen.arc(...centre(view.walk[view.step]), 0.42, 0, 7));
    MarkObject.assign(pen, { fillStyle: "#14508c" }).fill();
    write(view.walk[view.step], "@", "#14508c");
  }
  if (view.problem?.room) stroke("#d1004d", 0.14, [], () => pen.arc(...centre(roomAt(view.problem.room)), 0.7, 0, 7));
  for (const { room, to } of view.edit?.changes ?? []) {
    for (const [row, col] of [room, to].filter(Array.isArray)) stroke("#7a1fa2", 0.14, [0.2, 0.1], () => pen.rect(col, row, 1, 1));
    if (room && to) stroke("#7a1fa2", 0.08, [0.2, 0.1], () => [room, to].forEach((at) => pen.lineTo(...centre(roomAt(at)))));
  }
  if (view.pointed) stroke("#000", 0.08, [], () => pen.rect(view.pointed[1], view.pointed[0], 1, 1));
}

// A tile stands on the lower left corner of its cell. `tiles` has the cells to go on by, each with a stamp.
function drawArt(pen, { stamps, layers }) {
  pen.imageSmoothingEnabled = false;
  for (const { x, y, cell, cols, tiles } of layers) for (let i = 0, at = 0; i < tiles.length; i += 2) {
    at += tiles[i];
    const { image, sheet, id, room, turn } = stamps[tiles[i + 1]], source = images[image];
    if (!source.complete || !source.naturalWidth) continue;
    const [width, height, margin, gap] = sheet ?? [source.naturalWidth, source.naturalHeight, 0, 0];
    const across = Math.max(1, Math.floor((source.naturalWidth - margin + gap) / (width + gap)));
    const [sx, sy] = sheet ? [id % across, Math.floor(id / across)] : [0, 0];
    const [w, h] = [width / room[0], height / room[1]];
    pen.save();
    pen.transform(...turn.flat(), x + (at % cols) * cell + w / 2, y + (Math.floor(at / cols) + 1) * cell - h / 2);
    pen.drawImage(source, margin + sx * (width + gap), margin + sy * (height + gap), width, height, -w / 2, -h / 2, w, h);
    pen.restore();
  }
}

function point(at) {
  const { map } = view.level, part = map.parts[view.part];
  if (!holds(part, at) || String(at) === String(view.pointed)) return;
  view.pointed = at;
  const { effect, marks, doubt } = map.kinds[map.rooms[roomAt(at)]];
  const editor = map.editors.find((editor) => holds(editor, at));
  const inEditor = editor ? `, x ${editor.corner[0] + at[1] - editor.first[1]}, y ${editor.corner[1] + at[0] - editor.first[0]} in the editor` : "";
  const read = effect === null ? "wall" : effect ? `changes health by ${effect}` : "floor";
  const place = `Room (${at[0] - part.first[0]}, ${at[1] - part.first[1]})${inEditor}: ${read}`;
  $("room").textContent = [place, ...marks, ...(doubt ? [`In doubt: ${doubt}`] : [])].join("\n");
  draw();
}

$("map").onpointermove = $("map").onpointerdown = ({ offsetX, offsetY, target }) => {
  const { first, shape } = view.level.map.parts[view.part];
  point([offsetY / target.clientHeight, offsetX / target.clientWidth].map((share, axis) => first[axis] + Math.floor(share * shape[axis])));
};
$("level").onkeydown = (event) => {
  const way = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
  if (!way || !view.level.map || event.target.matches("input[type=range], select")) return;
  if (way[0] && event.target !== $("map")) return;
  event.preventDefault();
  const part = view.level.map.parts[view.part];
  if (!event.shiftKey) go(view.step + way[0] + way[1]);
  else point(view.pointed && holds(part, view.pointed) ? view.pointed.map((n, axis) => n + way[axis]) : part.first);
};
$("play").onclick = () => {
  if (timer) return stop();
  if (view.step === view.walk.length - 1) go(0);
  $("play").textContent = "Pause";
  timer = setInterval(() => (view.step + 1 < view.walk.length ? go(view.step + 1) : stop()), 120);
};
$("step").oninput = () => go(Number($("step").value));
$("part").onchange = () => { view.part = $("part").selectedIndex; draw(); };
$("reading").onchange = draw;
overview();
