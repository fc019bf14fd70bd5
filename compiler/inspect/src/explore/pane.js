// A scrolling text of which only the lines in view are in the document.
"use strict";

const LINE_HEIGHT = 18;
const SPARE_LINES = 10;
const LONGEST_LINE = 2000;

/** The index of the last of the sorted `numbers` that is at most `limit`, or -1. */
function lastAtMost(numbers, limit) {
  let low = 0;
  let high = numbers.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** `cuts` are the sorted offsets at which the text is split into pieces. */
function splitText(text, cuts) {
  const lines = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines.push(at + 1);
  return { text, cuts, lines };
}

class Pane {
  /** `styleAt(offset)` gives a piece's class; `point(offset, isClick)` hears of the pointer. */
  constructor(id, { styleAt, point, isSource }) {
    this.box = document.getElementById(id);
    this.window = element("div", "window");
    this.page = element("div", "", this.window);
    this.box.append(this.page);
    this.styleAt = styleAt;
    this.isSource = isSource;
    this.content = splitText("", []);
    this.box.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.box);
    for (const kind of ["mousemove", "click"]) {
      this.box.addEventListener(kind, ({ target }) => {
        if (target.dataset.offset) point(Number(target.dataset.offset), kind === "click");
      });
    }
  }

  show(content) {
    this.content = content;
    this.page.style.height = `${content.lines.length * LINE_HEIGHT}px`;
    this.box.scrollTo(0, 0);
    this.shown = null;
    this.draw();
  }

  lineOf(offset) {
    return lastAtMost(this.content.lines, offset);
  }

  isInView(offset) {
    const top = this.lineOf(offset) * LINE_HEIGHT - this.box.scrollTop;
    return top >= 0 && top + LINE_HEIGHT <= this.box.clientHeight;
  }

  reveal(offset) {
    if (this.isInView(offset)) return;
    this.box.scrollTop = this.lineOf(offset) * LINE_HEIGHT - this.box.clientHeight / 3;
  }

  /** Keeps the elements while the same lines are in view, so that text can be selected. */
  draw() {
    const first = Math.max(0, Math.floor(this.box.scrollTop / LINE_HEIGHT) - SPARE_LINES);
    const count = Math.ceil(this.box.clientHeight / LINE_HEIGHT) + 2 * SPARE_LINES;
    const end = Math.min(this.content.lines.length, first + count);
    if (this.shown !== `${first}-${end}`) {
      this.shown = `${first}-${end}`;
      const lines = [];
      for (let index = first; index < end; index++) lines.push(this.line(index));
      this.window.style.top = `${first * LINE_HEIGHT}px`;
      this.window.replaceChildren(...lines);
    }
    for (const piece of this.window.querySelectorAll("[data-offset]")) {
      const style = this.styleAt(Number(piece.dataset.offset));
      piece.classList.toggle("lit", style === "lit");
      piece.classList.toggle("near", style === "near");
    }
  }

  line(index) {
    const { text, cuts, lines } = this.content;
    const start = lines[index];
    const fullEnd = (lines[index + 1] ?? text.length + 1) - 1;
    const end = Math.min(fullEnd, start + LONGEST_LINE);
    const mark = this.isSource ? -1 : text.slice(start, end).search(/(?<=^| )# /);
    const comment = mark < 0 ? end : start + mark;
    const line = element("div", "line");
    if (this.isSource) line.dataset.number = index + 1;
    for (let from = start; from < end; ) {
      const to = Math.min(cuts[lastAtMost(cuts, from) + 1] ?? end, from < comment ? comment : end);
      const piece = element("span", from < comment ? "" : "comment", text.slice(from, to));
      piece.dataset.offset = from;
      line.append(piece);
      from = to;
    }
    if (end < fullEnd) line.append(" …");
    return line;
  }
}
