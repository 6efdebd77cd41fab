// The playthrough beside the map. Of a long one only the lines around the present one are in the page.

const LINES_IN_PAGE = 300;

class StoryList {
  // `addressAt` gives the address of a step.
  constructor(list, lines, addressAt) {
    Object.assign(this, { list, lines, addressAt, first: -Infinity, current: null });
    list.replaceChildren();
  }

  mark(index) {
    if (index < 0) return;
    const first = Math.max(0, Math.min(index - LINES_IN_PAGE / 2, this.lines.length - LINES_IN_PAGE));
    const isNearAnEnd = index < this.first + 30 || index >= this.first + LINES_IN_PAGE - 30;
    if (isNearAnEnd && first !== this.first) this.fill(first);
    const item = this.list.children[index - this.first];
    if (item === this.current) return;
    this.current?.removeAttribute("aria-current");
    this.current = item;
    item.setAttribute("aria-current", true);
    // `scrollIntoView` would scroll the page too.
    const { scrollTop, clientHeight } = this.list;
    const isInSight = item.offsetTop >= scrollTop && item.offsetTop + 2 * item.offsetHeight <= scrollTop + clientHeight;
    if (!isInSight) this.list.scrollTop = item.offsetTop - clientHeight / 3;
  }

  fill(first) {
    this.first = first;
    this.list.start = first + 1;
    this.list.replaceChildren();
    const shown = this.lines.slice(first, first + LINES_IN_PAGE);
    for (const { step, words } of shown) add(add(this.list, "li"), "a", words, { href: this.addressAt(step) });
    const later = this.lines[first + shown.length];
    const more = counted(this.lines.length - first - shown.length, "more line");
    if (later) add(add(this.list, "li"), "a", `… ${more}`, { href: this.addressAt(later.step) });
  }
}
