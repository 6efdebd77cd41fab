// The tally, the table of levels with its filter, their curve, and what has changed.

// More levels that pass are listed only on request. Failures are always listed.
const MOST_LISTED = 200;

const failures = entries.filter((entry) => !entry.ok);
const generalErrors = report.general.filter((said) => !said.isWarning);

function buildOverview() {
  const passing = levels.filter((level) => level.every((entry) => entry.ok)).length;
  const rules = generalErrors.length ? `${counted(generalErrors.length, "error")} in the rules, and ` : "";
  const count = `${passing.toLocaleString("en")} of ${counted(levels.length, "level")} passed`;
  $("tally").textContent = report.passed ? `✓ ${count}` : `✗ FAIL: ${rules}${count}`;
  $("tally").className = report.passed ? "passes" : "fails";
  $("folder").textContent = report.folder ?? "Level report";
  for (const said of report.general) addDiagnostic($(said.isWarning ? "warnings" : "errors"), said);

  $("since").hidden = !report.changes;
  for (const line of report.changes ?? []) add($("changes"), "li", line);
  if (report.changes?.length === 0) {
    add($("changes"), "li", generalErrors.length ? "No verdict or figure of a level has changed, but the rules have errors." : "No verdict or figure has changed.");
  }
  addLevelCurve();
  listLevels();
}

// Points the link in the bar at the first failure after an entry.
function offerNextFailure(entry) {
  const next = failures[(failures.indexOf(entry) + 1) % failures.length];
  $("next-failure").hidden = !next || next === entry;
  $("next-failure").textContent = failures.includes(entry) ? "Next failure" : "First failure";
  if (next) $("next-failure").href = addressOf(next);
}

const matchesName = (title) => title.toLowerCase().includes($("filter").value.trim().toLowerCase());
const matchesVerdict = (entry) => $("verdict").value !== (entry.ok ? "failed" : "passed");
const linkCell = (text, href) => (cell) => add(cell, "a", text, { href });

// What the lines that begin with a title say of it.
function changesOf(title) {
  const lines = report.changes?.filter((line) => line.startsWith(`${title}: `)) ?? [];
  return lines.map((line) => line.slice(title.length + 2)).join("; ");
}

function verdictCell(entry) {
  return (cell) => Object.assign(cell, { textContent: entry.ok ? "✓ ok" : "✗ FAIL", className: entry.ok ? "passes" : "fails" });
}

function listLevels(mostPassing = MOST_LISTED) {
  const matching = entries.filter((entry) => matchesName(entryTitle(entry)) && matchesVerdict(entry));
  const failing = matching.filter((entry) => !entry.ok);
  const listed = [...failing, ...matching.filter((entry) => entry.ok).slice(0, mostPassing)];
  fillTable($("levels"), listed, [
    ["Verdict", verdictCell],
    ["Level", (entry) => linkCell(entryTitle(entry), addressOf(entry))],
    ["Margin", (entry) => boundsText(entry.margin)],
    ["Least health", (entry) => boundsText(entry.minHp) ?? "–"],
    ["Steps", (entry) => entry.steps ?? "–"],
    ["Since the base", (entry) => changesOf(entryTitle(entry))],
  ]);
  const hidden = failures.length - failing.length;
  const notes = [
    listed.length < entries.length ? `${listed.length.toLocaleString("en")} of ${counted(entries.length, "row")} shown.` : "",
    hidden ? `The filter hides ${counted(hidden, "failure")}.` : "",
  ];
  $("left-out").textContent = notes.join(" ");
  $("left-out").className = hidden ? "fails" : "";
  $("show-all").hidden = listed.length === matching.length;
  listCampaigns();
}

// The margins if the rules give any, or else the least healths. Only a figure that is exact is drawn.
function addLevelCurve() {
  const hasMargins = entries.some((entry) => entry.margin);
  const boundsOf = (entry) => (hasMargins ? entry.margin : entry.minHp);
  if (levels.length < 2 || !entries.some(boundsOf)) return;
  const point = (entry) => {
    const bounds = boundsOf(entry);
    const value = bounds && bounds[0] === bounds[1] ? bounds[0] : null;
    return { value, fails: !entry.ok, title: `${entryTitle(entry)}: ${boundsText(bounds) ?? "none"}`, address: addressOf(entry) };
  };
  const series = difficulties.map((name) => ({
    name,
    points: levels.map((level) => level.filter((entry) => entry.difficulty === name).map(point)[0]),
  }));
  const caption = `The ${hasMargins ? "margin" : "least health"} of each level, in their order.`;
  addCurve($("curve"), caption, levels.map((level) => level[0].name), series);
}
