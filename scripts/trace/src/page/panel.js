// Tells of the selected call: how the run came to it, what it was given, and what came of it.

const MOST_UNDONE = 3;

const subtreeText = (node) => (view.isSearch ? say("subtree", node.calls, node.results) : say("subtreeCalls", node.calls));

/** The calls that returned between the step's start and `node`, innermost first. */
const leftFor = (node) => (isStepping && view.all[node.index - 1] ? pathTo(view.all[node.index - 1]).slice(node.depth).reverse() : []);

function story(node) {
  const [left, sentences] = [leftFor(node), []];
  if (left.length > 0 && view.isSearch) {
    const undone = left.map(nameOf);
    if (undone.length > MOST_UNDONE) undone.splice(MOST_UNDONE - 1, undone.length - MOST_UNDONE, "…");
    sentences.push(say("backedUp", left.length, undone.join(" ‹ ")));
  } else if (left.length > 0) {
    const last = left.at(-1);
    sentences.push(last.value === undefined ? say("returned", nameOf(last)) : say("returnedValue", nameOf(last), last.value));
  }
  const skipped = node.number - (view.all[node.index - 1]?.number ?? -1) - 1;
  if (isStepping && skipped > 0) sentences.push(say("skipped", skipped));
  sentences.push(say(node.depth === 0 ? "starts" : view.isSearch ? "tries" : "makes", nameOf(node)));
  if (node.isRepeat) sentences.push(say("isRepeat"));
  else if (isResult(node)) sentences.push(say("isResult"));
  else if (isDeadEnd(node)) sentences.push(say("deadEnd"));
  return sentences.join(" ");
}

const isDeadEnd = (node) => view.isSearch && node.calls === 1 && node.results === 0 && node.hasReturned;

function link(node, text) {
  return Object.assign(make("button", "", text), { tabIndex: -1, onclick: () => select(node) });
}

/** What came of a call, in words. */
function outcome(node) {
  const lines = node.improved.map((best) => say("improves", best.join(" = ")));
  if (node.value !== undefined) lines.unshift(say("returns", node.value));
  if (!node.hasReturned) lines.unshift(say("unfinished"));
  const box = make("div", `outcome ${kindOf(node)}`, ...lines.map((line) => make("b", "", line)));
  box.append(make("span", "", isDeadEnd(node) ? say("deadEnd") : subtreeText(node)));
  if (leftOut(node) > 0) box.append(make("span", "", say("missingTip", leftOut(node))));
  return box;
}

function twins(node) {
  if (!(node.twins?.length > 1)) return [];
  const text = say(view.all.length === view.calls ? "twins" : "keptTwins", node.twins.length);
  return [make("p", "twins", text, " ", node.twins[0] === node ? "" : link(node.twins[0], say("firstTwin")))];
}

/** The arguments that are not drawn as boards. */
function otherArguments(node) {
  const rows = [...factsOf(node).values()].filter((fact) => !boardsOf(node).has(fact.name)).map((fact) => {
    // The rows of a grid read better on lines of their own.
    const text = fact.text.replace(/^\[\[[^"']*$/, (grid) => grid.replaceAll(", ", ",").replaceAll("],[", "],\n ["));
    return [make("dt", "code", fact.name), make("dd", "code", text)];
  });
  node.values.forEach((value, at) => {
    if (value < 0) rows.push([make("dt", "code", node.function.parameters[at][0]), make("dd", "quiet", say(value === -1 ? "opaque" : "lost"))]);
  });
  return rows.length > 0 ? [make("h2", "", say("arguments")), make("dl", "", ...rows.flat())] : [];
}

function drawCall(notice) {
  const node = view.selected;
  if (!node) return ["call", "story", "path"].forEach((id) => $(id).replaceChildren());
  $("story").replaceChildren(notice ? make("b", "", `${notice} `) : "", story(node));
  $("path").replaceChildren(...pathTo(node).map((caller) => make("li", "", link(caller, nameOf(caller)))));

  const other = node.differs && data.views.find((it) => it !== view && it.divergence);
  $("call").replaceChildren(
    make("header", "", make("h3", "", node.function.name), make("p", "quiet", say("position", node.number + 1, view.calls, node.depth))),
    ...[...boardsOf(node).keys()].map((name) => drawBoard(node, name, leftFor(node)[0])),
    outcome(node),
    ...twins(node),
    ...(other ? [make("h2", "", say("otherVersion", other.version)), outcome(other.divergence)] : []),
    ...otherArguments(node),
    make("p", "quiet place", node.function.place),
  );
}
