// Makes elements. What comes from the records enters the page only here, and only as text.

const $ = (id) => document.getElementById(id);

function add(parent, tag, text = "", attributes = {}) {
  const element = document.createElementNS(tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI, tag);
  element.textContent = text;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

// Shows an element with a text, or hides it if the text is empty.
function showText(element, text) {
  element.textContent = text;
  element.hidden = !text;
}

// A table with a row for each item. A column is a heading and a function that gives an item's text, or
// fills its cell. A column that is empty for all items is left out.
function fillTable(table, items, columns) {
  const cells = items.map((item) => columns.map(([, content]) => content(item) ?? ""));
  const isUsed = columns.map((_, column) => cells.some((row) => row[column] !== ""));
  table.replaceChildren();
  const headings = add(add(table, "thead"), "tr");
  columns.forEach(([heading], column) => isUsed[column] && add(headings, "th", heading));
  const body = add(table, "tbody");
  return cells.map((contents) => {
    const row = add(body, "tr");
    for (const content of contents.filter((_, column) => isUsed[column])) {
      if (typeof content === "function") content(add(row, "td"));
      else add(row, "td", content);
    }
    return row;
  });
}

// An error or a warning. Its indented lines are grids and code, which must not wrap.
function addDiagnostic(parent, { text, isWarning }) {
  const box = add(parent, "div", "", { class: isWarning ? "warning" : "error" });
  let block = null;
  for (const line of `${isWarning ? "warning" : "error"}: ${text}`.split("\n")) {
    const kind = /^[\s\d]/.test(line) ? "grid" : "words";
    if (block?.className !== kind) block = add(box, "pre", "", { class: kind });
    block.append(`${line}\n`);
  }
  return box;
}

// Scrolls the grids of an error to the first room that they mark with brackets or braces.
function scrollToMarks(box) {
  for (const grid of box.querySelectorAll(".grid")) {
    const lines = grid.textContent.split("\n");
    const column = lines.map((line) => line.search(/[[{]\S/)).find((column) => column >= 0) ?? 0;
    grid.scrollLeft = (grid.scrollWidth * column) / highest(lines.map((line) => line.length)) - grid.clientWidth / 2;
  }
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const highest = (numbers) => numbers.reduce((most, number) => Math.max(most, number), 1);
