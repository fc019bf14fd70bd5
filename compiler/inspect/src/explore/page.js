// The explorer: which expression is chosen, and what it became in the stage on show.

const byId = (id) => document.getElementById(id);
const contents = JSON.parse(byId("contents").textContent);
const STARTUP = contents.stages.length;
const COMPILERS = ["mlc", "ocamlopt"];
const SHOWN_FUNCTIONS = 200;
const MOST_WIDENINGS = 32;

const contains = (outer, inner) => outer[0] <= inner[0] && inner[1] <= outer[1];

/** Expressions and patterns in source order, each with the one around it. */
const nodes = [];
for (const [range, type] of contents.nodes) {
  let parent = nodes.at(-1);
  while (parent && !contains(parent.range, range)) parent = parent.parent;
  nodes.push({ range, type: contents.types[type], parent, index: nodes.length });
}
const nodeStarts = nodes.map((node) => node.range[0]);

function nodeAround(range) {
  let node = nodes[lastAtMost(nodeStarts, range[0])];
  while (node && !contains(node.range, range)) node = node.parent;
  return node;
}

const state = { stage: 0, node: null, isHeld: false, piece: 0 };

/** Gives a stage's text, and its marks: each an offset, and the range of its source or null. */
function unpack({ lines, rows, marks: numbers }) {
  const text = [];
  for (let at = 0; at < rows.length; at += 2) text.push(" ".repeat(rows[at]) + lines[rows[at + 1]]);
  const marks = [];
  for (let at = 0, offset = 0; at < numbers.length; at += 3) {
    const start = numbers[at + 1];
    offset += numbers[at];
    marks.push([offset, start < 0 ? null : [start, start + numbers[at + 2]]]);
  }
  return { text: text.join("\n"), marks };
}

class StagePane extends Pane {
  constructor(compiler) {
    super(compiler, {
      styleAt: (offset) => (this.lit.has(this.markAt(offset)) ? this.style : ""),
      point: (offset, isClick) => {
        const range = this.marks[this.markAt(offset)]?.[1];
        pointAt(range && nodeAround(range), isClick, this);
      },
    });
    this.marks = [];
    this.lit = new Set();
  }

  markAt(offset) {
    return lastAtMost(this.content.cuts, offset);
  }

  showStage(stage) {
    const block = byId(`${this.box.id}-${stage}`);
    const missing = { text: `ocamlopt's stages are missing: ${contents.noReference}`, marks: [] };
    const { text, marks } = block ? unpack(JSON.parse(block.textContent)) : missing;
    this.marks = marks;
    this.lit = new Set();
    this.show(splitText(text, marks.map((mark) => mark[0])));
  }

  marksWithin(node) {
    const found = [];
    if (!node) return found;
    this.marks.forEach(([, range], index) => {
      if (range && contains(node.range, range)) found.push(index);
    });
    return found;
  }

  /** What leaves no code of its own, as a variable, is shown by the nearest code around it. */
  light(node) {
    let inside = this.marksWithin(node);
    this.style = inside.length > 0 ? "lit" : "near";
    for (let step = 0; node && inside.length === 0 && step < MOST_WIDENINGS; step++) {
      node = node.parent;
      inside = this.marksWithin(node);
    }
    this.lit = new Set(inside);
    const firsts = inside.filter((index) => !this.lit.has(index - 1));
    this.pieces = firsts.map((index) => this.marks[index][0]);
  }
}

const source = new Pane("source", {
  isSource: true,
  styleAt: (offset) => state.node && contains(state.node.range, [offset, offset + 1]) && "lit",
  point: (offset, isClick) => pointAt(nodeAround([offset, offset + 1]), isClick, source),
});
const stagePanes = COMPILERS.map((compiler) => new StagePane(compiler));

function pointAt(node, isClick, pane) {
  if (isClick) state.isHeld = !(state.isHeld && node === state.node);
  if (node && node !== state.node && (isClick || !state.isHeld)) choose(node, pane);
}

/** The pane under the pointer, `still`, does not scroll. */
function choose(node, still) {
  state.node = node;
  state.piece = 0;
  if (node && still !== source) source.reveal(node.range[0]);
  source.draw();
  for (const pane of stagePanes) {
    pane.light(node);
    if (pane !== still && pane.pieces.length > 0) pane.reveal(pane.pieces[0]);
    pane.draw();
  }
  if (node) describe(node);
}

function describe({ range, type }) {
  const LONGEST = 60;
  const text = contents.source.slice(range[0], Math.min(range[1], range[0] + 4 * LONGEST));
  const words = text.replace(/\s+/g, " ");
  byId("expression").textContent = words.length > LONGEST ? `${words.slice(0, LONGEST)}…` : words;
  byId("type").textContent = `: ${type}`;
  const { style, pieces } = stagePanes[0];
  const count = `${pieces.length} ${pieces.length === 1 ? "piece" : "pieces"}`;
  const note = style === "lit" ? count : "nothing of its own in this stage";
  byId("note").textContent = state.stage === STARTUP ? "" : note;
}

function showStage(stage) {
  state.stage = stage;
  [...byId("tabs").children].forEach((tab, index) => {
    tab.setAttribute("aria-selected", index === stage);
    tab.tabIndex = index === stage ? 0 : -1;
  });
  COMPILERS.forEach((compiler, index) => {
    byId(compiler).hidden = stage === STARTUP;
    byId(`${compiler}-startup`).hidden = stage !== STARTUP;
    const isInSight = compiler === "mlc" || !byId("reference").hidden;
    if (stage !== STARTUP && isInSight) stagePanes[index].showStage(stage);
  });
  choose(state.node);
}

function sizeTable(rows) {
  const largest = rows.reduce((most, row) => Math.max(most, row[1]), 1);
  const table = element("table");
  const add = ([name, size]) => {
    const bar = element("div", "size");
    bar.style.width = `${(100 * size) / largest}%`;
    const cells = [name, size.toLocaleString("en"), bar].map((cell) => element("td", "", cell));
    cells[0].title = name;
    table.append(element("tr", "", ...cells));
  };
  rows.slice(0, SHOWN_FUNCTIONS).forEach(add);
  if (rows.length <= SHOWN_FUNCTIONS) return table;
  const more = element("button", "", `Show all ${rows.length}`);
  more.addEventListener("click", () => {
    rows.slice(SHOWN_FUNCTIONS).forEach(add);
    more.remove();
  });
  return element("div", "", table, more);
}

function startupView(startup) {
  const code = (text) => element("code", "", text);
  const heading = (text) => element("h3", "", text);
  if (!startup) return [heading("Missing"), code(contents.noReference)];
  if (startup.error) return [heading("The program does not link"), code(startup.error)];
  const chain = ["main", "caml_main", "caml_start_program", "caml_program"];
  const isOwn = ([name]) => name.startsWith(`caml${contents.unit}__`) ||
    name.startsWith(`caml${contents.unit}.`);
  return [
    heading("Start-up chain"),
    code(`${chain.join(" → ")} → each unit's entry, in link order:`),
    element("ol", "", ...startup.entries.map((unit) => element("li", "", code(unit)))),
    heading("Link command"),
    code(startup.command.join(" ")),
    heading(`Functions of ${contents.unit}, in bytes`),
    sizeTable(startup.functions.filter(isOwn)),
    heading("Sections, in bytes"),
    sizeTable(startup.sections),
    heading("Functions of the library and the runtime, in bytes"),
    sizeTable(startup.functions.filter((row) => !isOwn(row))),
  ];
}

function toggleReference() {
  const isShown = byId("reference").hidden;
  byId("reference").hidden = !isShown;
  byId("beside").setAttribute("aria-pressed", isShown);
  showStage(state.stage);
}

function toggleTheme() {
  const { style } = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : prefersDark;
  style.colorScheme = isDark ? "light" : "dark";
}

function hold(node) {
  state.isHeld = true;
  if (node) choose(node);
}

function moveByNode(step) {
  hold(nodes[state.node ? state.node.index + step : 0]);
}

/** To the first node that starts on the next line that has any, up or down. */
function moveByLine(step) {
  if (!state.node) return hold(nodes[0]);
  const { lines } = source.content;
  const firstFrom = (line) => lastAtMost(nodeStarts, (lines[line] ?? Infinity) - 1) + 1;
  const line = source.lineOf(state.node.range[0]);
  if (step > 0) return hold(nodes[firstFrom(line + 1)]);
  const above = nodes[firstFrom(line) - 1];
  return hold(above && nodes[firstFrom(source.lineOf(above.range[0]))]);
}

function moveByPiece(step) {
  const [pane] = stagePanes;
  if (pane.pieces.length === 0) return;
  state.piece = (state.piece + step + pane.pieces.length) % pane.pieces.length;
  pane.reveal(pane.pieces[state.piece]);
  byId("note").textContent = `piece ${state.piece + 1} of ${pane.pieces.length}`;
}

function moveByTab(step) {
  showStage((state.stage + step + STARTUP + 1) % (STARTUP + 1));
  byId("tabs").children[state.stage].focus();
}

function actionOf({ key, target }) {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
  if (step && target.role === "tab") return () => moveByTab(step);
  // In a stage, the arrows scroll.
  if (step && target.matches("#mlc, #ocamlopt, .startup")) return null;
  if (step) return () => (/Up|Down/.test(key) ? moveByLine(step) : moveByNode(step));
  if (key >= "1" && key <= String(STARTUP + 1)) return () => showStage(key - 1);
  return {
    w: () => hold(state.node?.parent),
    n: () => moveByPiece(1),
    p: () => moveByPiece(-1),
    o: toggleReference,
    t: toggleTheme,
    Escape: () => (state.isHeld = false),
  }[key];
}

/** The address may end like `#stage=7&at=3:10&beside`, which counts from 1. */
function followAddress() {
  const wishes = new URLSearchParams(location.hash.slice(1));
  const stage = Number(wishes.get("stage")) - 1;
  showStage(Number.isInteger(stage) && stage >= 0 && stage <= STARTUP ? stage : 2);
  if (wishes.has("beside")) toggleReference();
  if (wishes.has("at")) {
    const [line, column = 1] = wishes.get("at").split(":").map(Number);
    const offset = source.content.lines[line - 1] + column - 1;
    hold(nodeAround([offset, offset + 1]));
  }
}

document.title = `${contents.name} - mlc explore`;
byId("name").textContent = contents.name;
[...contents.stages, "Start-up"].forEach((name, index) => {
  const tab = element("button", "", name);
  tab.role = "tab";
  tab.addEventListener("click", () => showStage(index));
  byId("tabs").append(tab);
});
for (const compiler of COMPILERS) {
  byId(`${compiler}-startup`).append(...startupView(contents.startup[compiler]));
}
byId("beside").addEventListener("click", toggleReference);
byId("theme").addEventListener("click", toggleTheme);
document.addEventListener("keydown", (event) => {
  const action = event.ctrlKey || event.metaKey || event.altKey ? null : actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});
const cuts = [...new Set(nodes.flatMap((node) => node.range))].sort((a, b) => a - b);
source.show(splitText(contents.source, cuts));
followAddress();
