// Draws the curve of the levels, and the health along a route.

const SERIES_COLOURS = ["#14508c", "#b35900", "#17662f", "#7a1fa2", "#555"];
// With more levels than this, the curve has no room for their names and dots.
const MOST_NAMED = 60;

// A difficulty has one colour and one kind of line in all charts.
const difficulties = [...new Set(entries.map((entry) => entry.difficulty))];

// A line for each series, which has a name and a point for each of `names`. A point has a `value`, or
// `null` where there is none, and there the line breaks. It also has `fails`, a `title` and an `address`.
function addCurve(parent, caption, names, series) {
  const figure = add(parent, "figure");
  const hasFailure = series.some(({ points }) => points.some((point) => point?.fails));
  const key = add(figure, "figcaption", caption + (hasFailure ? " A ✗ is a failure. Above the chart it has no figure." : ""));
  const isNamed = names.length <= MOST_NAMED;
  const [left, top, bottom] = [70, 16 + 12 * series.length, 140 + 12 * series.length];
  const room = document.body.clientWidth - left - 50;
  const gap = isNamed ? clamp(room / names.length, 18, 120) : room / names.length;
  const width = left + gap * names.length;
  const svg = add(add(figure, "div", "", { class: "scrolls" }), "svg", "", { width, height: bottom + (isNamed ? 80 : 24) });
  const most = highest(series.flatMap(({ points }) => points.map((point) => point?.value ?? 0)));
  const x = (index) => left + gap * (index + 0.5);
  const y = (value) => bottom - ((bottom - top) * value) / most;

  add(svg, "path", "", { d: `M${left},${top}V${bottom}H${width}`, class: "axis" });
  for (const value of [0, most]) add(svg, "text", value, { x: left - 5, y: y(value) + 4, "text-anchor": "end" });
  if (isNamed) {
    names.forEach((name, index) => {
      const transform = `translate(${x(index) + 4},${bottom + 12}) rotate(-35)`;
      add(svg, "text", name.length > 14 ? `…${name.slice(-13)}` : name, { transform, "text-anchor": "end" });
    });
  } else {
    add(svg, "text", names[0], { x: left, y: bottom + 16 });
    add(svg, "text", names.at(-1), { x: width, y: bottom + 16, "text-anchor": "end" });
  }
  series.forEach(({ name, points }, order) => {
    const number = difficulties.indexOf(name);
    const colour = SERIES_COLOURS[number % SERIES_COLOURS.length];
    if (name) add(key, "span", `${["──", "– –", "· · ·"][number % 3]} ${name}`, { style: `color: ${colour}` });
    const hasValue = (index) => typeof points[index]?.value === "number";
    const moves = points.map((point, index) => (hasValue(index) ? `${hasValue(index - 1) ? "L" : "M"}${x(index)},${y(point.value)}` : ""));
    add(svg, "path", "", { d: moves.join(""), class: "series", stroke: colour, "stroke-dasharray": ["none", "7 4", "2 3"][number % 3] });
    points.forEach((point, index) => {
      if (!point || !(point.fails || (isNamed && hasValue(index)))) return;
      const link = add(svg, "a", "", { href: point.address, fill: colour });
      const height = hasValue(index) ? y(point.value) : 8 + 12 * order;
      add(link, "title", point.title);
      if (point.fails) add(link, "text", "✗", { x: x(index), y: height + 6, "text-anchor": "middle", "font-size": 18 });
      else add(link, "circle", "", { cx: x(index), cy: height, r: 4 });
    });
  });
}

// The health after each of some steps, from 0 up to `most`. In the picture a step is one unit wide.
function addHealthChart(parent, healths, most, attributes = {}) {
  const viewBox = `0 ${-0.05 * most} ${Math.max(1, healths.length - 1)} ${1.05 * most}`;
  const label = `Health along the route, from ${healths[0]} to ${healths.at(-1)}`;
  const svg = add(parent, "svg", "", { viewBox, preserveAspectRatio: "none", role: "img", "aria-label": label, ...attributes });
  const isCorner = (hp, step) => hp !== healths[step - 1] || hp !== healths[step + 1];
  const corners = healths.flatMap((hp, step) => (isCorner(hp, step) ? [`${step},${most - hp}`] : []));
  add(svg, "path", "", { d: `M0,${most}H${healths.length}`, class: "axis" });
  add(svg, "path", "", { d: `M${corners.join(" ")}`, class: "health" });
  return svg;
}
