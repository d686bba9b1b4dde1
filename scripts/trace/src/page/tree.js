// The tree of calls, and what each call is named.

/** Nests a view's rows, which are in the order of the calls, under one root above the search. */
function build(view) {
  const root = { index: -1, number: -1, depth: -1, calls: view.calls + 1, results: view.results, children: [] };
  const open = [root];
  view.all = view.nodes.map((row, index) => {
    const [number, depth, which, calls, results, flags, choices, values, value, improved] = row;
    const node = {
      index, number, depth, calls, results, values, choices, improved, children: [], parent: open[depth],
      function: view.functions[which], hasReturned: flags & 1, differs: flags & 2, value: data.texts[value],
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
  view.showsRepeats = view.hasRepeats || (!view.isSearch && view.distinct !== null && view.distinct < view.calls);
  if (view.showsRepeats) findTwins(view);
  survey(view);
}

/** The run has shown that equal arguments give equal results. A long one is cut, so the results are compared too. */
function findTwins(view) {
  const isLost = (node, at) => node.function.lost?.has(at);
  for (const node of view.all) {
    node.values.forEach((value, at) => value < 0 && (node.function.lost ??= new Set()).add(at));
  }
  const groups = new Map();
  for (const node of view.all) {
    const key = [node.function.place, node.calls, node.value, node.values.filter((_, at) => !isLost(node, at))].join(" ");
    if (!groups.has(key)) groups.set(key, []);
    node.twins = groups.get(key);
    node.isRepeat = node.twins.push(node) > 1 || node.parent.isRepeat;
  }
}

const sum = (nodes, key) => nodes.reduce((total, node) => total + node[key], 0);
/** How many calls below `node` are in no child that was kept. */
const leftOut = (node) => node.calls - 1 - sum(node.children, "calls");
const isResult = (node) => view.isSearch && node.results > sum(node.children, "results") && leftOut(node) === 0;

/** The class that colours a call. */
function kindOf(node) {
  if (node.isRepeat) return "repeat";
  if (!view.isSearch) return "computed";
  return isResult(node) ? "result" : node.results > 0 ? "fruitful" : "fruitless";
}

/** The calls from the outermost down to `node`. */
function pathTo(node) {
  const path = [];
  for (; node?.depth >= 0; node = node.parent) path.push(node);
  return path.reverse();
}

/** The arguments that tell calls apart at all. */
function tellingFacts(node) {
  const isTelling = ({ varies, isTally }) => varies && !isTally;
  return [...factsOf(node).values()].filter((fact) => isTelling(view.habits.get(fact.name)));
}

/** A fact as a name and a value. Of a list in which the caller changed one item, only that item. */
function briefly(node, fact) {
  let [name, before, after] = [fact.name, factsOf(node.parent).get(fact.name), fact];
  while (before && isList(before) && isList(after) && before.items.length === after.items.length) {
    const changed = after.items.flatMap((item, at) => (item.text === before.items[at].text ? [] : [at]));
    if (changed.length !== 1) break;
    [name, before, after] = [`${name}[${changed}]`, before.items[changed[0]], after.items[changed[0]]];
  }
  return [name, after.text];
}

/** What was chosen to make this call: the loop's variables, or else what differs from its siblings. */
function choiceOf(node) {
  if (node.choices.length > 0) return node.choices;
  const siblings = node.parent.children.slice(0, 50).filter((it) => it !== node && it.function === node.function);
  const others = siblings.length > 0 ? siblings : [node.parent];
  const differs = (fact) => others.some((it) => (factsOf(it).get(fact.name) ?? (it === node.parent ? {} : fact)).text !== fact.text);
  const facts = tellingFacts(node).filter(differs).map((fact) => briefly(node, fact));
  return facts.length > 0 || siblings.length === 0 ? facts : [[say("branch"), `#${node.parent.children.indexOf(node) + 1}`]];
}

/** Ways to name a call, from the fullest to the shortest. */
function names(node) {
  const isChoice = view.isSearch && node.depth > 0;
  const inputs = () => tellingFacts(node).filter((fact) => !fact.isMutable).map((fact) => [fact.name, fact.text]);
  const facts = isChoice ? choiceOf(node) : inputs();
  const [long, values] = [facts.map((fact) => fact.join(fact[1].startsWith("#") ? " " : "=")).join(", "), facts.map((fact) => fact[1])];
  const [name, short] = [node.function.name, values.join(", ")];
  const shortest = values.sort((a, b) => a.length - b.length)[0];
  if (facts.length === 0) return node.choices.length > 0 ? [node.choices.map((it) => it.join("=")).join(", "), name] : [name];
  if (!isChoice) return [`${name}(${long})`, `${name}(${short})`, short, node.depth > 0 ? shortest : name];
  const prefix = view.functions.length > 1 ? `${name}: ` : "";
  const cell = node.choices.length > 0 && guessedCell(node);
  return [...(cell ? [say("inCell", long, cell)] : []), prefix + long, prefix + short, shortest];
}

/** A name that fits into a sentence. */
const nameOf = (node) => names(node).find((name) => name.length <= 40) ?? node.function.name;

/** The same, for a bar, which also shows the value where there is room. */
function labels(node) {
  const all = names(node);
  const withValue = node.value === undefined ? [] : all.slice(0, Math.max(1, all.length - 1)).map((name) => `${name} → ${node.value}`);
  return view.isSearch ? [...withValue.slice(0, 1), ...all] : [...withValue, ...all.slice(1)];
}
