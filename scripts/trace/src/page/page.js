// Draws a search as an icicle chart: each call is a bar above the calls that it made.
// All text from the traced program goes through `textContent`, never through markup.

const data = JSON.parse(document.getElementById("data").textContent);
const isKorean = document.documentElement.lang === "ko";
const $ = (id) => document.getElementById(id);
const count = (number) => number.toLocaleString("en-US");

/** Narrower calls are drawn as one band, unless they matter. */
const NARROWEST = 2.5;
const LETTER_WIDTH = 7.3;

function say(key, ...values) {
  const show = (value) => (typeof value === "number" ? count(value) : value);
  return WORDS[key][Number(isKorean)]
    .replace(/\{(\d)\}( \w+)\(s\)/g, (_, at, noun) => `{${at}}${noun}${values[at] === 1 ? "" : "s"}`)
    .replace(/\{(\d)\}/g, (_, at) => show(values[at]));
}

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

// ---- The tree ----

/** Nests a view's rows, which are in the order of the calls, under one root above the search. */
function build(view) {
  const root = { index: -1, number: -1, depth: -1, calls: view.calls + 1, results: view.results, children: [] };
  const open = [root];
  view.all = view.nodes.map((row, index) => {
    const [number, depth, which, calls, results, flags, choices, values, value, improved] = row;
    const node = {
      index, number, depth, calls, results, values, children: [], parent: open[depth],
      function: view.functions[which], hasReturned: flags & 1, differs: flags & 2,
      choices, improved, value: data.texts[value],
    };
    node.parent.children.push(node);
    open[depth + 1] = node;
    return node;
  });
  // Each thread numbers its calls from 0, so several threads are laid end to end.
  let end = 0;
  for (const top of root.children) {
    top.offset = view.threads > 1 ? end : top.number;
    end += top.calls;
  }
  for (const node of view.all) node.offset ??= node.number - node.parent.number - 1;
  for (const node of view.all.slice().reverse()) {
    node.height ??= 0;
    node.parent.height = Math.max(node.parent.height ?? 0, node.height + 1);
  }
  view.root = root.children[0]?.calls === view.calls ? root.children[0] : root;
  view.divergence = view.all.find((node) => node.differs);
  view.zoom = view.root;
  view.selected = view.all[0];
}

const sum = (nodes, key) => nodes.reduce((total, node) => total + node[key], 0);
const hasAllChildren = (node) => sum(node.children, "calls") + 1 === node.calls;
const isResult = (node) => node.results > sum(node.children, "results") && hasAllChildren(node);

/** The calls from the outermost down to `node`. */
function pathTo(node) {
  const path = [];
  for (; node?.depth >= 0; node = node.parent) path.push(node);
  return path.reverse();
}

/** Ways to name a call, from the fullest to the shortest. */
function labels(node) {
  let facts = node.choices;
  if (facts.length === 0) {
    const isNew = (value, at) => value >= 0 && (node.parent.function !== node.function || node.parent.values[at] !== value);
    facts = node.values.flatMap((value, at) => (isNew(value, at) ? [[node.function.parameters[at], data.texts[value]]] : []));
  }
  const long = facts.map((fact) => fact.join("=")).join(", ");
  const short = facts.map((fact) => fact[1]).join(", ");
  const shortest = facts.map((fact) => fact[1]).sort((a, b) => a.length - b.length)[0];
  const [name, result] = [node.function.name, node.value === undefined ? "" : ` → ${node.value}`];
  if (node.depth === 0 || facts.length === 0) {
    return [`${name}(${long})${result}`, `${name}(${short})${result}`, name + result, name];
  }
  const prefix = view.functions.length > 1 ? `${name}: ` : "";
  return [prefix + long + result, prefix + short + result, short, shortest];
}

// ---- Drawing ----

/** Korean letters are twice as wide as Latin ones. */
const fits = (text, width) => text.replace(/[\u2e80-\uffff]/g, "xx").length * LETTER_WIDTH < width - 3;

let view;
/** While stepping, the calls that are yet to come are dimmed. */
let isStepping = false;

function drawTree() {
  const { zoom, selected } = view;
  const width = $("tree").clientWidth;
  const above = pathTo(zoom).slice(-4, -1);
  const top = Math.max(0, zoom.depth - above.length);
  const isWhole = view.all.length === view.calls;
  const rows = Math.min(view.depth, zoom.depth + (zoom.height ?? 0) + (isWhole ? 1 : 4)) - top;
  const row = Math.max(19, Math.min(38, Math.floor(560 / rows)));
  const trail = new Set(pathTo(selected));
  const toDivergence = new Set(pathTo(view.divergence));
  const folds = $("fold").checked && zoom.results > 0;
  const [boxes, taken] = [document.createDocumentFragment(), new Set()];

  function box(className, depth, x, w, height) {
    const element = make("div", className);
    const drawn = Math.max(w > 5 ? w - 1.5 : w - 0.5, 2);
    element.style.cssText = `top:${(depth - top) * row}px;left:${Math.min(x, width - drawn)}px;width:${drawn}px`;
    if (height) element.style.height = `${height * row - 2}px`;
    boxes.append(element);
    return element;
  }

  function cell(node, x, w, extra) {
    const kind = isResult(node) ? "result" : node.results > 0 ? "fruitful" : "fruitless";
    const element = box(`cell ${kind} ${extra}`, node.depth, x, w);
    element.node = node;
    element.classList.toggle("selected", node === selected);
    element.classList.toggle("trail", node !== selected && trail.has(node));
    element.classList.toggle("differs", Boolean(node.differs));
    if (w > 10) {
      element.textContent = labels(node).find((label) => label && fits(label, w)) ?? "";
    }
  }

  function subtree(node, x, w) {
    const future = isStepping && node.index > selected.index ? "future" : "";
    const matters = trail.has(node) || toDivergence.has(node);
    if (w < NARROWEST && !matters) {
      const spot = `${node.depth} ${Math.round(x / 2)}`;
      if (node.results === 0 || taken.has(spot)) return;
      taken.add(spot);
    }
    if (node.depth >= 0) cell(node, x, w, future);
    if (node.calls === 1) return;
    const next = isStepping && node.index >= selected.index ? "future" : "";
    if (folds && node.results === 0 && !matters) {
      const fold = box(`folded ${next}`, node.depth + 1, x, w, Math.max(1, node.height));
      const size = say("more", node.calls - 1);
      return Object.assign(fold, { node, textContent: fits(size, w) ? size : "" });
    }
    const unit = w / (node.calls - 1);
    let covered = 0;
    const kind = hasAllChildren(node) ? "small" : "missing";
    const band = (until) => {
      const calls = until - covered;
      // In a tree that is not whole, the band fades downward, so that the tree does not seem to end here.
      const height = isWhole ? 1 : Math.min(calls, top + rows - node.depth - 1);
      const style = height > 1 ? "missing deep" : kind;
      if (calls * unit >= NARROWEST) box(`${style} ${next}`, node.depth + 1, x + covered * unit, calls * unit, height);
    };
    for (const child of node.children) {
      if (child.calls * unit < NARROWEST) continue;
      band(child.offset);
      covered = child.offset + child.calls;
    }
    band(node.calls - 1);
    for (const child of node.children) subtree(child, x + child.offset * unit, child.calls * unit);
  }

  for (const node of above) cell(node, 0, width, "above");
  subtree(zoom, 0, width);
  for (let depth = top; depth < top + rows; depth++) {
    const label = make("div", "depth", String(depth));
    label.style.top = `${(depth - top) * row}px`;
    boxes.append(label);
  }
  $("tree").style.cssText = `--row:${row}px;height:${rows * row}px`;
  $("tree").replaceChildren(boxes);
}

/** What came of a call, in words. */
function outcome(node) {
  const lines = node.improved.map((best) => say("improves", best.join(" = ")));
  if (node.value !== undefined) lines.unshift(say("returns", node.value));
  if (!node.hasReturned) lines.unshift(say("unfinished"));
  const isDeadEnd = node.calls === 1 && node.results === 0 && node.hasReturned;
  return make("div", `outcome ${node.results > 0 ? "fruitful" : "fruitless"}`,
    ...lines.map((line) => make("p", "", make("b", "", line))),
    isDeadEnd ? say("deadEnd") : say("subtree", node.calls, node.results));
}

function drawCall() {
  const node = view.selected;
  if (!node) return $("call").replaceChildren();
  const parts = [
    make("h3", "", node.function.name),
    make("p", "quiet", node.function.place),
    make("p", "quiet", say("position", node.number + 1, view.calls, node.depth)),
    outcome(node),
  ];
  const twin = node.differs && data.views.find((other) => other !== view && other.divergence);
  if (twin) parts.push(make("h2", "", say("otherVersion", twin.version)), outcome(twin.divergence));
  const skipped = node.number - (view.all[node.index - 1]?.number ?? -1) - 1;
  if (isStepping && skipped > 0 && node.index > 0) parts.push(make("p", "quiet", say("skipped", skipped)));

  const argument = (value, at) => [
    make("dt", "code", node.function.parameters[at]),
    // The rows of a grid read better on lines of their own.
    value >= 0 ? make("dd", "code", data.texts[value].replace(/^\[\[[^"']*$/, (grid) => grid.replaceAll(", ", ",").replaceAll("],[", "],\n [")))
      : make("dd", "quiet", say(value === -1 ? "opaque" : "lost")),
  ];
  if (node.values.length > 0) {
    parts.push(make("h2", "", say("arguments")), make("dl", "", ...node.values.flatMap(argument)));
  }
  const step = (caller) => {
    const name = caller.choices.map((choice) => choice.join("=")).join(", ");
    const button = make("button", "", name || labels(caller).find((label) => label?.length <= 32) || caller.function.name);
    button.tabIndex = -1;
    button.onclick = () => select(caller);
    return make("li", "", button);
  };
  if (node.depth > 0) parts.push(make("h2", "", say("path")), make("ol", "", ...pathTo(node).slice(1).map(step)));
  $("call").replaceChildren(...parts);
}

function drawLevels() {
  const sides = data.views.filter((other) => other.group === view.group);
  const most = Math.max(...sides.flatMap((side) => side.levels.map((level) => level[0])));
  const rows = [];
  if (sides.length > 1) {
    const name = (side) => Object.assign(make("th", "version", side.version), { colSpan: 3 });
    rows.push(make("tr", "", make("th"), ...sides.map(name)));
  }
  const heads = () => [make("th", "", say("calls")), make("th", "", make("i"), say("deadEnds")), make("th", "bars")];
  rows.push(make("tr", "", make("th", "", say("depth")), ...sides.flatMap(heads)));
  const depths = Math.max(...sides.map((side) => side.depth));
  for (let first = 0; first < depths; first += view.step) {
    const cells = (side) => {
      const [calls, deadEnds] = side.levels[first / view.step] ?? [0, 0];
      const [bar, dead] = [make("div", "bar"), make("i")];
      bar.style.width = `${(100 * calls) / most}%`;
      dead.style.width = `${(100 * deadEnds) / calls}%`;
      bar.append(dead);
      return [make("td", "", count(calls)), make("td", "quiet", count(deadEnds)), make("td", "", calls ? bar : "")];
    };
    const last = Math.min(first + view.step, depths) - 1;
    rows.push(make("tr", "", make("td", "quiet", last > first ? `${first}–${last}` : String(first)), ...sides.flatMap(cells)));
  }
  $("levels").style.setProperty("--bars", `${70 / sides.length}%`);
  $("levels").replaceChildren(...rows);
}

function draw() {
  drawTree();
  drawCall();
  $("zoom-in").disabled = !zoomTarget();
  $("zoom-out").disabled = view.zoom === view.root;
}

function show(next) {
  view = next;
  isStepping = false;
  const total = (word, value) => make("div", "", make("dt", "", say(word)), make("dd", "", count(value)));
  $("totals").replaceChildren(
    total("calls", view.calls), total("deadEnds", view.deadEnds), total("results", view.results), total("deepest", view.depth - 1));
  const kept = view.all.length;
  $("left-out").textContent = kept === view.calls ? say("whole", kept) : say("part", kept, view.calls, view.calls - kept);
  for (const other of data.views) other.button.setAttribute("aria-pressed", other === view);
  $("divergence").hidden = !view.divergence;
  drawLevels();
  draw();
}

// ---- Moving ----

/** The largest subtree in which the call that differs is still easy to see. */
const aboveDivergence = ({ divergence }) => pathTo(divergence).find((node) => node.calls <= 40 * divergence.calls);

function select(node, byStep = false) {
  if (!node || node.depth < 0) return;
  [view.selected, isStepping] = [node, byStep];
  const path = pathTo(node);
  while (view.zoom !== view.root && !path.includes(view.zoom)) view.zoom = view.zoom.parent;
  draw();
  document.querySelector(".selected")?.scrollIntoView({ block: "nearest" });
}

/** A leaf would fill the chart alone, so its caller is zoomed to instead. */
function zoomTarget() {
  const node = view.selected?.children.length === 0 ? view.selected.parent : view.selected;
  return node && node !== view.zoom && node.depth >= view.root.depth ? node : undefined;
}

function zoomTo(node) {
  view.zoom = node ?? view.zoom;
  draw();
}

function sibling(direction) {
  const { selected } = view;
  const side = direction > 0 ? view.all.slice(selected.index + 1) : view.all.slice(0, selected.index).reverse();
  select(side.find((node) => node.depth === selected.depth));
}

const actions = {
  back: () => select(view.all[view.selected.index - 1], true),
  forward: () => select(view.all[view.selected.index + 1], true),
  result: () => select(view.all.slice(view.selected.index + 1).find(isResult) ?? view.all.find(isResult), true),
  "zoom-in": () => zoomTo(zoomTarget()),
  "zoom-out": () => zoomTo(view.zoom === view.root ? undefined : view.zoom.parent),
  divergence: () => {
    view.zoom = aboveDivergence(view);
    select(view.divergence);
  },
};

const keys = {
  KeyN: actions.forward,
  KeyP: actions.back,
  KeyR: actions.result,
  KeyF: () => $("fold").click(),
  Escape: actions["zoom-out"],
};
/** These have other uses outside the tree. */
const treeKeys = {
  Space: actions.forward,
  Enter: actions["zoom-in"],
  ArrowUp: () => select(view.selected.parent),
  ArrowDown: () => select(view.selected.children[0]),
  ArrowLeft: () => sibling(-1),
  ArrowRight: () => sibling(1),
  Home: () => {
    view.zoom = view.root;
    select(view.all[0]);
  },
};

function listen() {
  for (const [id, action] of Object.entries(actions)) $(id).onclick = () => view.selected && action();
  $("fold").onchange = draw;
  // The first click of two redraws the cell, so no `dblclick` would reach it.
  $("tree").onclick = (event) => (event.detail === 2 ? actions["zoom-in"]() : select(event.target.node));
  $("tree").onmouseover = ({ target }) => {
    if (target.node) target.title = `${labels(target.node)[0]}\n${say("subtree", target.node.calls, target.node.results)}`;
  };
  // `code` is the same key whether a Korean or a Latin layout is on.
  document.onkeydown = (event) => {
    const action = keys[event.code] ?? (event.target === $("tree") && treeKeys[event.code]);
    if (!action || !view.selected || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  window.onresize = drawTree;
}

function start() {
  document.title = `${data.title} · boj trace`;
  $("title").textContent = data.title;
  $("subtitle").textContent = data.subtitle;
  $("notes").append(...data.notes.map((note) => make("p", "", note)));
  $("tree").ariaLabel = say("tree");
  for (const element of document.querySelectorAll("[data-word]")) element.textContent = say(element.dataset.word);
  const help = [["N P", "stepKeys"], ["R", "resultKey"], ["↑ ↓ ← →", "arrowKeys"], ["Enter Esc", "zoomKeys"], ["F", "foldKey"], ["Home", "homeKey"]];
  for (const [names, word] of help) {
    $("keys").append(make("dt", "", ...names.split(" ").map((name) => make("kbd", "", name))), make("dd", "", say(word)));
  }
  const hasTwoVersions = new Set(data.views.map((view) => view.version)).size > 1;
  for (const view of data.views) {
    build(view);
    if (view.divergence) [view.selected, view.zoom] = [view.divergence, aboveDivergence(view)];
    view.button = make("button", "", hasTwoVersions ? `${view.version}: ${view.name}` : view.name);
    view.button.onclick = () => show(view);
    $("views").append(view.button);
  }
  $("views").hidden = data.views.length < 2;
  $("main").hidden = data.views.length === 0;
  if (data.views.length === 0) return;
  listen();
  show(data.views.find((view) => view.divergence) ?? data.views[0]);
  $("tree").focus({ preventScroll: true });
  if (view.divergence) select(view.selected);
}

start();
