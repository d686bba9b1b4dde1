// Starts the page, and moves through the tree.
// All text from the traced program goes through `textContent`, never through markup.

const data = JSON.parse(document.getElementById("data").textContent);
const $ = (id) => document.getElementById(id);

/** The view follows a call whose bar is narrower than the first width, until it has the second. */
const [SLIVER, READABLE] = [28, 70];

let view;
/** While stepping, the calls that are yet to come are dimmed. */
let isStepping = false;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** A button that is really disabled would swallow the keys while it has the focus. */
const enable = (id, isOn) => $(id).setAttribute("aria-disabled", !isOn);

function draw(notice) {
  drawTree();
  drawCall(notice);
  enable("zoom-in", zoomTarget());
  enable("zoom-out", view.zoom !== view.root);
  $("fold").setAttribute("aria-pressed", view.folds);
  const [frame, bar] = [$("scroller"), document.querySelector(".selected")];
  if (!bar) return;
  // Only the chart scrolls, and it keeps two rows on each side of the bar in sight.
  const margin = 2 * bar.offsetHeight + 8;
  frame.scrollTop = Math.min(Math.max(frame.scrollTop, bar.offsetTop + bar.offsetHeight + margin - frame.clientHeight), bar.offsetTop - margin);
}

function show(next) {
  view = next;
  isStepping = false;
  const totals = [["callTotal", view.calls]];
  if (view.showsRepeats && view.distinct !== null) totals.push(["distinct", view.distinct]);
  if (view.isSearch) totals.push(["deadEndTotal", view.deadEnds], ["resultTotal", view.results]);
  totals.push(["deepest", view.depth - 1]);
  $("totals").replaceChildren(...totals.map(([word, value]) => make("div", "", make("dt", "", say(word, value)), make("dd", "", count(value)))));
  const kept = view.all.length;
  $("left-out").textContent = kept === view.calls ? say("whole", kept) : say("part", kept, view.calls, view.calls - kept);
  for (const other of data.views) other.button.setAttribute("aria-pressed", other === view);
  $("divergence").hidden = !view.divergence;
  $("fold").hidden = $("result").hidden = !view.isSearch;
  $("repeat").hidden = !view.showsRepeats;

  const help = [["N P", "stepKeys"], ["R", "resultKey", "result"], ["T", "repeatKey", "repeat"], ["↑ ↓ ← →", "arrowKeys"], ["Enter Esc", "zoomKeys"], ["F", "foldKey", "fold"], ["Home", "homeKey"]];
  const entry = ([keys, word]) => [make("dt", "", ...keys.split(" ").map((key) => make("kbd", "", key))), make("dd", "", say(word))];
  $("keys").replaceChildren(...help.filter(([, , button]) => !$(button)?.hidden).flatMap(entry));
  drawLevels();
  draw();
}

/** The calls that the chart can be zoomed to with `node` in it, outermost first. */
const zoomsFor = (node) => [...new Set([view.root, ...pathTo(node)])];

/** Keeps `node` wide enough to see, and zoomed at least as deep as the reader chose. */
function follow(node) {
  const zooms = zoomsFor(node);
  const widthIn = (zoom) => zooms.slice(zooms.indexOf(zoom) + 1).reduce((w, it) => (w * it.calls) / (it.parent.calls - 1), $("tree").clientWidth);
  if (zooms.includes(view.zoom) && widthIn(view.zoom) >= SLIVER) return;
  const callers = zooms.length > 1 ? zooms.slice(0, -1) : zooms;
  view.zoom = callers.slice(view.level).find((zoom) => widthIn(zoom) >= READABLE) ?? callers.at(-1);
}

function select(node, { byStep = false, follows = true, notice } = {}) {
  if (!node || node.depth < 0) return;
  [view.selected, isStepping] = [node, byStep];
  if (follows || !zoomsFor(node).includes(view.zoom)) follow(node);
  draw(notice);
}

function step(direction) {
  const node = view.all[view.selected.index + direction];
  select(node ?? view.selected, { byStep: true, notice: !node && say(direction > 0 ? "lastCall" : "firstCall") });
}

/** Goes to the next call that `matches`, and says so if it has to start again. */
function next(matches, word) {
  const all = view.all.filter(matches);
  if (all.length === 0) return draw(say(`${word}None`));
  const node = all.find((it) => it.index > view.selected.index);
  const notice = node ? say(`${word}Number`, all.indexOf(node) + 1, all.length) : say(`${word}Again`);
  select(node ?? all[0], { notice });
}

/** A leaf would fill the chart alone, so its caller is zoomed to instead. */
function zoomTarget() {
  const node = view.selected?.children.length === 0 ? view.selected.parent : view.selected;
  return node && node !== view.zoom && node.depth >= view.root.depth ? node : undefined;
}

function zoomTo(node) {
  if (node) [view.zoom, view.level] = [node, zoomsFor(node).length - 1];
  draw();
}

function sibling(direction) {
  const { selected } = view;
  const side = direction > 0 ? view.all.slice(selected.index + 1) : view.all.slice(0, selected.index).reverse();
  select(side.find((node) => node.depth === selected.depth));
}

/** The largest subtree in which the call that differs is still easy to see. */
const aboveDivergence = ({ divergence }) => pathTo(divergence).find((node) => node.calls <= 40 * divergence.calls);

/** By the id of each button. */
const actions = {
  back: () => step(-1),
  forward: () => step(1),
  result: () => next(isResult, "result"),
  repeat: () => next((node) => node.isRepeat && !node.parent.isRepeat, "repeat"),
  "zoom-in": () => zoomTo(zoomTarget()),
  "zoom-out": () => zoomTo(view.zoom === view.root ? undefined : view.zoom.parent),
  fold: () => {
    view.folds = !view.folds;
    draw();
  },
  divergence: () => {
    view.zoom = aboveDivergence(view);
    select(view.divergence);
  },
};

const keys = {
  KeyN: actions.forward,
  KeyP: actions.back,
  KeyR: () => view.isSearch && actions.result(),
  KeyT: () => view.showsRepeats && actions.repeat(),
  KeyF: actions.fold,
  Escape: actions["zoom-out"],
};
/** Elsewhere on the page, these scroll it. */
const explorerKeys = {
  ArrowUp: () => select(view.selected.parent),
  ArrowDown: () => select(view.selected.children[0]),
  ArrowLeft: () => sibling(-1),
  ArrowRight: () => sibling(1),
  Home: () => {
    [view.zoom, view.level] = [view.root, 0];
    select(view.all[0]);
  },
};
/** On a button, these press it. */
const treeKeys = { Space: actions.forward, Enter: actions["zoom-in"] };

function listen() {
  for (const [id, action] of Object.entries(actions)) $(id).onclick = () => view.selected && action();
  // On a narrow screen, what the buttons show fits only from the top of the explorer.
  $("toolbar").onclick = () => matchMedia("(max-width: 900px)").matches && $("explorer").scrollIntoView();
  document.onclick = ({ target, detail }) => detail > 0 && target.closest("button") && $("tree").focus({ preventScroll: true });
  // The first click of two redraws the cell, so no `dblclick` would reach it.
  $("tree").onclick = ({ target, detail }) => {
    if (detail === 2) return actions["zoom-in"]();
    select(target.closest("div").node, { follows: target.classList.contains("narrow") });
  };
  $("tree").onmouseover = ({ target }) => {
    const box = target.closest("div");
    if (box.node) box.title = tip(box);
  };
  // `code` is the same key whether a Korean or a Latin layout is on.
  document.onkeydown = (event) => {
    const { code, target } = event;
    const action = keys[code] ?? (target.closest("#explorer, #views") && explorerKeys[code]) ?? (!target.closest("button") && target.closest("#explorer") && treeKeys[code]);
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
  const hasTwoVersions = new Set(data.views.map((view) => view.version)).size > 1;
  for (const view of data.views) {
    build(view);
    Object.assign(view, { selected: view.all[0], zoom: view.root, level: 0, folds: true });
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
}

start();
