// Draws the tree as an icicle chart: each call is a bar above the calls that it made.

/** Narrower calls are drawn together with their neighbours, unless they matter. */
const NARROWEST = 2.5;
const NARROWEST_SELECTED = 14;
const LETTER_WIDTH = 7.3;

/** Korean letters are twice as wide as Latin ones. */
const fits = (text, width) => text.replace(/[\u2e80-\uffff]/g, "xx").length * LETTER_WIDTH < width - 5;

function drawTree() {
  const { zoom, selected } = view;
  // The frame and the rows keep their size, so that stepping moves nothing else.
  $("scroller").style.setProperty("--tallest", `${view.depth * 38 + 6}px`);
  const row = Math.max(19, Math.min(38, Math.floor(($("scroller").clientHeight - 6) / view.depth)));
  const width = $("tree").clientWidth;
  const above = pathTo(zoom).slice(-4, -1);
  const top = Math.max(0, zoom.depth - above.length);
  const isWhole = view.all.length === view.calls;
  const rows = Math.min(view.depth, zoom.depth + (zoom.height ?? 0) + (isWhole ? 1 : 4)) - top;
  const [trail, toDivergence] = [selected, view.divergence].map((node) => new Set(pathTo(node)));
  const folds = view.isSearch && view.folds && zoom.results > 0;
  const [boxes, bands] = [document.createDocumentFragment(), new Map()];

  /** `calls` is how many it stands for. */
  function box(className, node, calls, depth, x, w, height = 1) {
    const element = Object.assign(make("div", className), { node, calls });
    const drawn = Math.max(w > 5 ? w - 1.5 : w - 0.5, 1.5);
    element.style.cssText = `top:${(depth - top) * row}px;left:${Math.min(x, width - drawn)}px;width:${drawn}px;height:${height * row - 2}px`;
    boxes.append(element);
    return element;
  }

  function cell(node, x, w, extra) {
    w = node === selected ? Math.max(w, NARROWEST_SELECTED) : w;
    const element = box(`cell ${kindOf(node)} ${extra}`, node, 1, node.depth, x, w);
    element.classList.toggle("selected", node === selected);
    element.classList.toggle("twin", node !== selected && view.showsRepeats && node.twins === selected.twins);
    element.classList.toggle("trail", node !== selected && trail.has(node));
    element.classList.toggle("differs", Boolean(node.differs));
    if (w > 10) element.textContent = labels(node).find((label) => fits(label, w)) ?? "";
  }

  /** Adds narrow calls to the band on their left, or starts a new one. */
  function band(className, node, calls, depth, x, w) {
    const key = `${depth} ${className}`;
    if (!bands.has(key)) bands.set(key, []);
    const last = bands.get(key).at(-1);
    if (last && x < last.x + last.w + 1) Object.assign(last, { calls: last.calls + calls, w: x + w - last.x });
    else bands.get(key).push({ className, node, calls, depth, x, w });
  }

  /** Calls below `node` that are not drawn one by one. */
  function area(className, node, calls, x, w, height) {
    if (w < NARROWEST) return band(className, node, calls, node.depth + 1, x, w);
    const size = [say("more", calls), count(calls)].find((text) => fits(text, w));
    box(className, node, calls, node.depth + 1, x, w, height).append(size ? make("span", "", size) : "");
  }

  function subtree(node, x, w) {
    const future = isStepping && node.index > selected.index ? "future" : "";
    const matters = trail.has(node) || toDivergence.has(node);
    if (node.depth >= 0 && (w >= NARROWEST || matters)) cell(node, x, w, future);
    else if (node.depth >= 0) band(`narrow ${kindOf(node)} ${future}`, node, 1, node.depth, x, w);
    if (node.calls === 1) return;
    const next = isStepping && node.index >= selected.index ? "future" : "";
    if (folds && node.results === 0 && !matters) return area(`folded ${next}`, node, node.calls - 1, x, w, Math.max(1, node.height));

    const unit = w / (node.calls - 1);
    let covered = 0;
    for (const child of [...node.children, { offset: node.calls - 1 }]) {
      const calls = child.offset - covered;
      // It fades downward, so that the tree does not seem to end here.
      const height = Math.max(1, Math.min(calls, top + rows - node.depth - 1));
      if (calls > 0) area(`missing ${height > 1 ? "deep" : ""} ${next}`, node, calls, x + covered * unit, calls * unit, height);
      if (child.calls) subtree(child, x + child.offset * unit, child.calls * unit);
      covered = child.offset + child.calls;
    }
  }

  for (const node of above) cell(node, 0, width, "above");
  subtree(zoom, 0, width);
  for (const it of [...bands.values()].flat()) box(`band ${it.className}`, it.node, it.calls, it.depth, it.x, it.w);
  for (let depth = top; depth < top + rows; depth++) {
    const label = make("div", "depth", String(depth));
    label.style.top = `${(depth - top) * row}px`;
    boxes.append(label);
  }
  $("tree").style.cssText = `--row:${row}px;height:${rows * row}px`;
  $("tree").replaceChildren(boxes);
  drawLegend();
}

/** Lists each colour that is in the chart. */
function drawLegend() {
  const kinds = ["result", "fruitful", "fruitless", "computed", "repeat", "twin", "differs", "folded", "missing"];
  const keys = kinds.filter((kind) => $("tree").querySelector(`.${kind}`)).map((kind) => make("span", "", make("i", kind), say(kind)));
  $("legend").replaceChildren(...keys, make("span", "", say("width")));
}

/** What the pointer rests on. */
function tip({ node, calls, classList }) {
  if (classList.contains("missing")) return say("missingTip", calls);
  if (classList.contains("folded")) return say("foldedTip", calls);
  return calls > 1 ? say("narrowTip", calls) : `${labels(node)[0]}\n${subtreeText(node)}`;
}

function drawLevels() {
  const sides = data.views.filter((other) => other.group === view.group);
  const most = Math.max(...sides.flatMap((side) => side.levels.map((level) => level[0])));
  const rows = [];
  if (sides.length > 1) {
    const name = (side) => Object.assign(make("th", "version", side.version), { colSpan: 3 });
    rows.push(make("tr", "", make("th"), ...sides.map(name)));
  }
  const heads = (side) => [make("th", "", say("calls")), make("th", "", ...(side.isSearch ? [make("i"), say("deadEnds")] : [])), make("th", "bars")];
  rows.push(make("tr", "", make("th", "", say("depth")), ...sides.flatMap(heads)));
  const depths = Math.max(...sides.map((side) => side.depth));
  for (let first = 0; first < depths; first += view.step) {
    const cells = (side) => {
      const [calls, deadEnds] = side.levels[first / view.step] ?? [0, 0];
      const [bar, dead] = [make("div", "bar"), make("i")];
      bar.style.width = `${(100 * calls) / most}%`;
      dead.style.width = `${(100 * deadEnds) / calls}%`;
      bar.append(dead);
      return [make("td", "", count(calls)), make("td", "quiet", side.isSearch ? count(deadEnds) : ""), make("td", "", calls ? bar : "")];
    };
    const last = Math.min(first + view.step, depths) - 1;
    rows.push(make("tr", "", make("td", "quiet", last > first ? `${first}–${last}` : String(first)), ...sides.flatMap(cells)));
  }
  $("levels").style.setProperty("--bars", `${70 / sides.length}%`);
  $("levels").replaceChildren(...rows);
}
