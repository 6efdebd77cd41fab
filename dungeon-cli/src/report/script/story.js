// The playthrough beside the map. Laying out hundreds of lines takes longer than a step may, so a long one has
// only a stretch of its lines in the page. That moves with the present line and with scrolling.

const MOST_LINES = 200;
// So many lines are at hand before and after the present one, and are added when scrolling nears an end.
const LINES_AT_HAND = 25;

class StoryList {
  // `addressAt` gives the address of a step.
  constructor(list, lines, addressAt) {
    Object.assign(this, { list, lines, addressAt, first: 0, end: 0, current: null });
    list.replaceChildren();
    list.onscroll = () => this.extend();
    this.include(0, lines.length <= MOST_LINES ? lines.length : 0);
  }

  mark(index) {
    if (index < 0 || (this.current?.isConnected && this.current.value === index + 1)) return;
    this.include(index - LINES_AT_HAND, index + LINES_AT_HAND);
    const item = this.list.children[index - this.first];
    this.current?.removeAttribute("aria-current");
    this.current = item;
    item.setAttribute("aria-current", true);
    // `scrollIntoView` would scroll the page too.
    const { scrollTop, clientHeight } = this.list;
    const isInSight = item.offsetTop >= scrollTop && item.offsetTop + 2 * item.offsetHeight <= scrollTop + clientHeight;
    if (!isInSight) this.list.scrollTop = item.offsetTop - clientHeight / 3;
    this.extend();
  }

  // Adds lines at an end that is nearly in sight.
  extend() {
    const { scrollTop, clientHeight, scrollHeight } = this.list;
    if (scrollTop < clientHeight / 4) this.include(this.first - LINES_AT_HAND, this.first);
    if (scrollHeight - scrollTop < 1.25 * clientHeight) this.include(this.end, this.end + LINES_AT_HAND);
  }

  // Puts some lines into the page, and drops as many as are too many at the other end. What is in sight stays put.
  include(from, to) {
    const { list } = this, [first, end] = [Math.max(0, from), Math.min(this.lines.length, to)];
    if (first >= this.first && end <= this.end) return;
    if (first > this.end || end < this.first) {
      list.replaceChildren();
      Object.assign(this, { first, end: first });
    }
    const anchor = first < this.first ? list.firstChild : list.lastChild, before = anchor?.offsetTop - list.scrollTop;
    while (this.first > first) list.prepend(this.addLine(--this.first));
    while (this.end < end) this.addLine(this.end++);
    for (; this.end - this.first > MOST_LINES && this.first < first; this.first++) list.firstChild.remove();
    for (; this.end - this.first > MOST_LINES; this.end--) list.lastChild.remove();
    if (anchor) list.scrollTop = anchor.offsetTop - before;
  }

  addLine(index) {
    const { step, words } = this.lines[index];
    const item = add(this.list, "li", "", { value: index + 1 });
    add(item, "a", words, { href: this.addressAt(step) });
    return item;
  }
}
