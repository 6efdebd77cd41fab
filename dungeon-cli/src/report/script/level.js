// The view of one entry: its errors, and a part of its map at a step of the route or of an error's walk.

const STEP_MILLISECONDS = 120;

// `choice` is the part of the address that says which walk is shown. `pinned` and `hovered` are places.
const view = { entry: null, map: null, choice: null, scene: null, board: null, story: null, pinned: null, hovered: null, timer: null };

// Shows what an address names. Whatever it leaves out, or gets wrong, has its default.
function showLevel({ entry, show, error, edit, step, part, room }) {
  pause();
  if (entry !== view.entry) openEntry(entry);
  if (!view.map) return;
  const problem = show === "route" && view.route ? undefined : view.problems[error - 1] ?? view.problems[0];
  const chosenEdit = problem?.edits[edit - 1];
  chooseWalk(problem, chosenEdit);

  const { walk } = view.scene;
  const { parts } = view.map;
  const asked = parts[part - 1];
  const firstStep = asked ? walk.places.findIndex((place) => holds(asked, place)) : -1;
  const usualStep = firstStep >= 0 ? firstStep : problem ? walk.last : 0;
  const changes = walk.goTo(clamp(/^\d+$/.test(step) ? Number(step) : usualStep, 0, walk.last));
  const atFault = chosenEdit?.changes.find((change) => change.room)?.room ?? problem?.room;
  const focus = (step === undefined && atFault) || walk.places[walk.step] || atFault;
  turnTo(asked ?? partOf(focus) ?? parts[0]);
  view.board.update(changes);
  const pinned = /^\d+-\d+$/.test(room) ? room.split("-").map((n, axis) => Number(n) + view.board.part.first[axis]) : null;
  view.pinned = pinned && holds(view.board.part, pinned) ? pinned : null;
  if (focus && holds(view.board.part, focus)) view.board.camera.keepInSight(focus);
  refresh();
}

const partOf = (place) => place && view.map.parts.find((part) => holds(part, place));

function openEntry(entry) {
  view.board?.close();
  const map = readMap(entry);
  const art = record(entry.art);
  Object.assign(view, record(entry.walks), { entry, map, art, choice: null, scene: null, board: null });
  $("name").textContent = entryTitle(entry);
  $("line").textContent = entry.line;
  $("line").className = entry.ok ? "" : "fails";
  for (const id of ["part", "problems"]) $(id).replaceChildren();
  listDifficulties(null);
  view.problems.forEach(listProblem);
  if (view.route && view.problems.length) addChoice($("problems"), "Show the winning route", { show: "route" });
  for (const id of ["status", "board", "telling"]) $(id).hidden = !map;
  if (!map) return;

  for (const part of map.parts) add($("part"), "option", part.name);
  $("part").hidden = map.parts.length < 2;
  $("reading-label").hidden = art.lists.length === 0;
  // The canvas has one shape for all parts, so that the controls below it stay where they are.
  const tallness = (part) => {
    const [[rows, cols], [width, height]] = [part.shape, listIn(art, part)?.roomPixels ?? [1, 1]];
    return (rows * height) / (Math.max(cols, 14) * width);
  };
  $("map").style.aspectRatio = 1 / Math.max(...map.parts.map(tallness));
  const isBroken = (stamp) => images[stamp.image]?.naturalWidth === 0;
  const missing = [...art.missing];
  if (art.lists.some((list) => list.stamps.some(isBroken))) missing.push("an image that this browser cannot decode");
  showText($("missing"), missing.length ? `warning: this art is missing: ${missing.join(", ")}` : "");
  const unpainted = [...art.unpainted];
  if (art.lists.some((list) => artIndex(list, images).overhangs)) unpainted.push("what reaches beyond the outermost rooms");
  showText($("unpainted"), unpainted.length ? `Not painted here, unlike in the editor: ${unpainted.join("; ")}.` : "");
}

// The links to the same part on each difficulty. One that fails opens at its error.
function listDifficulties(part) {
  $("difficulties").replaceChildren();
  for (const entry of levelOf(view.entry).filter((entry) => entry.difficulty)) {
    const attributes = { href: addressOf(entry, entry.ok ? { part } : {}), "aria-current": entry === view.entry };
    add($("difficulties"), "a", `${entry.ok ? "✓" : "✗"} ${entry.difficulty}`, attributes);
  }
}

function listProblem(problem, index) {
  const box = addDiagnostic($("problems"), problem);
  scrollToMarks(box);
  if (!view.map) return;
  if (problem.room || problem.walk) addChoice(box, problem.walk ? "Show its walk" : "Show its room", { error: index + 1 });
  problem.edits.forEach((edit, number) => addChoice(box, `Show: ${edit.message}`, { error: index + 1, edit: number + 1 }));
}

function addChoice(parent, text, choice) {
  add(parent, "a", text, { href: addressOf(view.entry, choice), class: "button" });
}

// Shows an error with its own walk, or with none. Without an error it shows the route.
function chooseWalk(problem, edit) {
  const error = view.problems.indexOf(problem) + 1;
  const route = view.problems.length ? { show: "route" } : {};
  const choice = problem ? { error, edit: edit ? problem.edits.indexOf(edit) + 1 : null } : route;
  const address = addressOf(view.entry, choice);
  if (view.choice && address === addressOf(view.entry, view.choice)) return;
  const walk = new Walk(view.map, problem ? problem.walk : view.route);
  const walkColour = problem ? COLOURS.errorWalk : COLOURS.route;
  view.choice = choice;
  view.scene = { map: view.map, art: view.art, reachOfArt: reachOfThings(view.map, view.art), walk, walkColour, problem, edit };
  view.story = new StoryList($("story"), walk.story, (step) => addressOf(view.entry, { ...choice, step }));
  for (const button of $("problems").querySelectorAll("a")) button.setAttribute("aria-current", button.getAttribute("href") === address);
  $("status").classList.toggle("error-walk", Boolean(problem));
  $("telling").hidden = walk.story.length === 0;
  $("walk-name").textContent = problem ? `The walk of error ${error}, with health left out` : "The winning route";
  $("walking").disabled = walk.rooms.length === 0;
  $("step").max = walk.last;
  showText($("cut"), walk.isCut ? `This walk is cut off after ${counted(walk.last, "step")}. The rest is not shown.` : "");
  showReading();
  if (view.board) chartHealth();
}

function showReading() {
  view.scene.showsReading = $("reading").checked;
  view.board?.show(view.scene);
}

function turnTo(part) {
  const before = view.board;
  if (part === before?.part) return;
  before?.close();
  Object.assign(view, { board: new Board($("map"), view.scene, part), pinned: null, hovered: null });
  view.board.resize();
  // A designer who has zoomed in keeps that size from one part to the next.
  if (before?.camera.zoom > 1) view.board.camera.zoomBy(before.camera.size[0] / view.board.camera.size[0], [0, 0]);
  $("part").selectedIndex = view.map.parts.indexOf(part);
  if (view.map.parts.length > 1) listDifficulties($("part").selectedIndex + 1);
  chartHealth();
}

// The chart is of the part that is shown: in a world from the first step in it to the last.
function chartHealth() {
  const { hp, places } = view.scene.walk;
  const isHere = (place) => holds(view.board.part, place);
  const [first, last] = [places.findIndex(isHere), places.findLastIndex(isHere)];
  $("health").replaceChildren();
  $("health").hidden = !view.route;
  if (!hp || first < 0) return;
  const most = highest(hp);
  const chart = addHealthChart($("health"), hp.slice(first, last + 1), most);
  add(add(chart, "g", "", { transform: `translate(${-first})` }), "path", "", { id: "now", d: `M0,${-most}V${most}`, stroke: "#000" });
  add($("health"), "span", `health, from 0 to ${most}`);
}

function goToStep(step) {
  const { walk } = view.scene;
  if (walk.rooms.length === 0) return;
  const changes = walk.goTo(clamp(step, 0, walk.last));
  const place = walk.places[walk.step];
  view.board.update(changes);
  if ($("follow").checked) {
    turnTo(partOf(place) ?? view.board.part);
    view.board.camera.keepInSight(place);
  }
  refresh();
}

// Brings all that depends on the step and the chosen room up to date.
function refresh() {
  const { scene: { walk }, board, pinned } = view;
  const line = walk.lineNow();
  tellStatus(walk.story[line]?.held);
  $("step").value = walk.step;
  $("now")?.setAttribute("transform", `translate(${walk.step})`);
  view.story.mark(line);
  showRoom();

  const isWithPlayer = view.map.parts.length < 2 || board.part === partOf(walk.places[walk.step]);
  noteAddress(addressOf(view.entry, {
    ...view.choice,
    step: walk.rooms.length ? walk.step : null,
    part: isWithPlayer ? null : view.map.parts.indexOf(board.part) + 1,
    room: pinned?.map((n, axis) => n - board.part.first[axis]).join("-"),
  }));
}

function tellStatus(held) {
  const { walk, problem } = view.scene;
  const place = walk.places[walk.step];
  const length = (walk.last + 1).toLocaleString("en") + (walk.isCut ? " shown" : "");
  const progress = `${problem ? "Error's walk" : "Route"}: room ${(walk.step + 1).toLocaleString("en")} of ${length}`;
  let lines = [progress + (walk.hp ? `, health ${walk.hp[walk.step]}` : ""), typeof held === "string" ? `holding ${held || "nothing"}` : ""];
  if (!place) lines = [problem ? "This error has no walk" : "There is no route", ""];
  else if (!holds(view.board.part, place)) lines = [progress, `The player is not in ${view.board.part.name}`];
  [$("progress").textContent, $("held").textContent] = lines;
}

// Tells of the pinned room, or else of the one under the pointer, and draws the map.
function showRoom() {
  const { board, pinned, hovered } = view;
  board.chosen = pinned ?? hovered;
  const hint = "Point at a room to see how it was read. A click or a tap pins it.";
  $("room").textContent = board.chosen ? (pinned ? "Pinned: " : "") + roomText(board.scene, board.chosen) : hint;
  board.draw();
}

function pause() {
  clearInterval(view.timer);
  view.timer = null;
  $("play").textContent = "Play";
}

function playOrPause() {
  const { walk } = view.scene;
  if (view.timer) return pause();
  if (walk.step === walk.last) goToStep(0);
  $("play").textContent = "Pause";
  view.timer = setInterval(() => (walk.step < walk.last ? goToStep(walk.step + 1) : pause()), STEP_MILLISECONDS);
}
