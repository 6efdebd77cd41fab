// The overview of a campaign: each of its levels on each difficulty.

// For each campaign, a row for each of its parts on each difficulty. `stage` is missing if there is no route.
const campaigns = levels.filter((level) => level.some((entry) => entry.stages.length)).map((level) => {
  const { parts } = record(level.find((entry) => entry.stages.length).map);
  const routes = level.map((entry) => record(entry.walks).route);
  const rows = parts.flatMap((part, number) => level.map((entry, difficulty) => {
    const route = routes[difficulty];
    const healths = route?.hp.filter((_, step) => holds(part, route.rooms[step])) ?? [];
    const isCut = route?.isCut && route.rooms.at(-1)[0] < part.first[0] + part.shape[0];
    return { entry, part, healths, isCut, stage: entry.stages[number], address: addressOf(entry, { show: "route", part: number + 1 }) };
  }));
  return { level, parts, rows, most: highest(rows.map((row) => highest(row.healths))) };
});

const rowTitle = ({ entry, part }) => entryTitle({ ...entry, name: part.name });
const needText = (need) => (need === null ? "never" : need === "unknown" ? "not known" : need);

function needCell(need) {
  return need === null ? (cell) => Object.assign(cell, { textContent: needText(need), className: "fails" }) : needText(need);
}

function healthCell({ healths, isCut, stage }, most) {
  if (!stage) return "no route";
  if (isCut) return "the route is cut off";
  return healths.length ? (cell) => addHealthChart(cell, healths, most, { width: 150, height: 24 }) : "–";
}

// The rows of a campaign that fails look like any others, and may begin with more health than the game gives.
function noteFailure(entry) {
  const note = add($("campaigns"), "p");
  add(note, "a", `✗ The ${entryTitle(entry)} fails.`, { href: addressOf(entry), class: "fails" });
  if (entry.stages.length) note.append(` Its rows are of a route that starts with ${entry.stages[0].hp} health.`);
}

function listCampaigns() {
  $("campaigns").replaceChildren();
  for (const campaign of campaigns) {
    const isNamed = (row) => matchesName(rowTitle(row)) || matchesName(entryTitle(row.entry));
    const rows = campaign.rows.filter((row) => isNamed(row) && matchesVerdict(row.entry));
    if (rows.length === 0) continue;
    add($("campaigns"), "h2", `Each level of the ${campaign.level[0].name}`);
    for (const entry of campaign.level.filter((entry) => !entry.ok && rows.some((row) => row.entry === entry))) noteFailure(entry);
    const table = add(add($("campaigns"), "div", "", { class: "scrolls" }), "table");
    const shown = fillTable(table, rows, [
      ["Level", (row) => linkCell(rowTitle(row), row.address)],
      ["Need", ({ stage }) => (stage ? needCell(stage.need) : "–")],
      ["Need at worst", ({ stage }) => (stage ? needCell(stage.need_at_worst) : "–")],
      ["Enters with", ({ stage }) => stage?.hp],
      ["Lowest", ({ stage }) => stage?.lowest_hp],
      ["Health along the route", (row) => healthCell(row, campaign.most)],
      ["Brings", ({ stage }) => Object.entries(stage?.kept ?? {}).map(([item, count]) => `${count} ${item}`).join(", ")],
      ["Since the base", (row) => changesOf(`${entryTitle(row.entry)}, ${row.part.name}`)],
    ]);
    shown.forEach((row, index) => row.classList.toggle("last", rows[index].part !== rows[index + 1]?.part));
    addNeedCurve(campaign);
  }
}

function addNeedCurve({ level, parts, rows }) {
  const point = (row) => {
    const need = row.stage?.need;
    const title = `${rowTitle(row)}: ${needText(need)}`;
    return { value: typeof need === "number" ? need : null, fails: need === null, title, address: row.address };
  };
  const series = level.map((entry) => ({ name: entry.difficulty, points: rows.filter((row) => row.entry === entry).map(point) }));
  if (!rows.some((row) => typeof row.stage?.need === "number")) return;
  addCurve($("campaigns"), "The health that each level needs.", parts.map((part) => part.name), series);
}
