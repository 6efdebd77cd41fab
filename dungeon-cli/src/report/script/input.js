// What the keys, the pointers and the controls do to the view of a level.

const ZOOM_STEP = 1.5;
// A pointer that moves less than this many CSS pixels has clicked.
const CLICK_SLACK = 5;
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

// Zooms towards the pinned room or the player.
function zoomStep(factor) {
  const { board: { camera, canvas, part }, scene: { walk, problem } } = view;
  camera.zoomBy(factor, [canvas.width / 2, canvas.height / 2]);
  const focus = view.pinned ?? ($("follow").checked ? walk.places[walk.step] ?? problem?.room : null);
  if (focus && holds(part, focus)) camera.keepInSight(focus);
  view.board.draw();
}

function panStep(across, down) {
  const { camera, canvas } = view.board;
  camera.pan([(-across * canvas.width) / 5, (-down * canvas.height) / 5]);
  view.board.draw();
}

function pin(place) {
  view.pinned = place && holds(view.board.part, place) ? place : null;
  refresh();
}

// The first press pins the player's room, or the part's first.
function movePin(way) {
  const { board: { part, camera }, scene: { walk } } = view;
  const player = walk.places[walk.step];
  const moved = view.pinned?.map((n, axis) => n + way[axis]) ?? (player && holds(part, player) ? player : part.first);
  if (!holds(part, moved)) return;
  camera.keepInSight(moved);
  pin(moved);
}

const KEYS = {
  arrowleft: () => goToStep(view.scene.walk.step - 1),
  arrowright: () => goToStep(view.scene.walk.step + 1),
  home: () => goToStep(0),
  end: () => goToStep(Infinity),
  p: () => goToStep(view.scene.walk.eventStep(-1)),
  n: () => goToStep(view.scene.walk.eventStep(1)),
  "+": () => zoomStep(ZOOM_STEP),
  "=": () => zoomStep(ZOOM_STEP),
  "-": () => zoomStep(1 / ZOOM_STEP),
  0: () => zoomStep(0),
  w: () => panStep(0, -1),
  a: () => panStep(-1, 0),
  s: () => panStep(0, 1),
  d: () => panStep(1, 0),
  escape: () => pin(null),
};

// Keys with Alt, Ctrl or Meta are the browser's, such as Alt+Left for Back.
function onKey(event) {
  if ($("level").hidden || !view.board || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target.matches("select, pre")) return;
  const way = event.shiftKey && ARROWS[event.key];
  const act = way ? () => movePin(way) : KEYS[event.key.toLowerCase()];
  if (!act) return;
  event.preventDefault();
  act();
}

// One pointer drags the map or clicks a room, and two pinch.
function listenToPointers(canvas) {
  const pressed = new Map();
  let travelled = 0;
  const pointOf = (event) => [event.offsetX * (canvas.width / canvas.clientWidth), event.offsetY * (canvas.height / canvas.clientHeight)];
  const grip = () => {
    const [a, b = a] = pressed.values();
    return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], spread: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  };
  const hover = (place) => {
    const hovered = place && holds(view.board.part, place) ? place : null;
    if (String(hovered) === String(view.hovered)) return;
    view.hovered = hovered;
    showRoom();
  };

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointOf(event));
    travelled = pressed.size > 1 ? Infinity : 0;
  };
  canvas.onpointermove = (event) => {
    if (!view.board) return;
    if (!pressed.has(event.pointerId)) return hover(view.board.camera.placeAt(pointOf(event)));
    const before = grip();
    pressed.set(event.pointerId, pointOf(event));
    const { middle, spread } = grip();
    const shift = middle.map((n, axis) => n - before.middle[axis]);
    travelled += Math.hypot(...shift) / devicePixelRatio;
    view.board.camera.pan(shift);
    if (spread && before.spread) view.board.camera.zoomBy(spread / before.spread, middle);
    view.board.draw();
  };
  canvas.onpointerup = (event) => {
    if (!pressed.delete(event.pointerId) || travelled >= CLICK_SLACK) return;
    const place = view.board.camera.placeAt(pointOf(event));
    pin(String(place) === String(view.pinned) ? null : place);
  };
  canvas.onpointercancel = (event) => pressed.delete(event.pointerId);
  canvas.onpointerleave = () => view.board && hover(null);
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A touchpad's pinch comes as small turns of the wheel with Ctrl.
    view.board.camera.zoomBy(2 ** (-clamp(pixels * (event.ctrlKey ? 4 : 1), -300, 300) / 300), pointOf(event));
    view.board.draw();
  }, { passive: false });
}

function listenToLevel() {
  document.addEventListener("keydown", onKey);
  listenToPointers($("map"));
  $("play").onclick = playOrPause;
  $("previous-event").onclick = KEYS.p;
  $("next-event").onclick = KEYS.n;
  $("zoom-in").onclick = KEYS["+"];
  $("zoom-out").onclick = KEYS["-"];
  $("fit").onclick = KEYS[0];
  $("step").oninput = () => goToStep(Number($("step").value));
  $("follow").onchange = () => goToStep(view.scene.walk.step);
  $("reading").onchange = () => {
    showReading();
    view.board.draw();
  };
  new ResizeObserver(() => {
    if (!view.board || $("level").hidden) return;
    view.board.resize();
    view.board.draw();
  }).observe($("map"));
}
