// Reads the `Debug` text of an argument.

const CLOSERS = { "[": "]", "(": ")", "{": "}" };
const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.[^']*|[^'\\])'|[[\](){},:]|[^\s[\](){},:]+/gu;

/** A value has its `text`. Unless it is one word, it has a `bracket` and `items`, and a struct's items have a `name`. */
function parse(text) {
  const tokens = [...text.matchAll(TOKEN)];
  let at = 0;
  const next = () => tokens[at]?.[0];
  function value() {
    const [start, first] = [tokens[at]?.index, next()];
    if (!Object.hasOwn(CLOSERS, first)) at++;
    if (next() === ":") return at++, { ...value(), name: first };
    if (!Object.hasOwn(CLOSERS, next())) return { text: first ?? "…" };
    const [bracket, items] = [tokens[at++][0], []];
    while (at < tokens.length && next() !== CLOSERS[bracket]) {
      if (next() === ",") at++;
      else items.push(value());
    }
    const isCut = at++ >= tokens.length;
    const isStruct = bracket === "{" && first !== "{";
    return { text: text.slice(start, isCut ? undefined : tokens[at - 1].index + 1), bracket, items, isStruct, isCut };
  }
  const whole = value();
  // A `Debug` that was written by hand can say anything.
  return at < tokens.length ? { text } : { ...whole, text };
}

const parsed = new Map();

/** A call's recorded arguments by name, with each struct taken apart into its fields. */
function factsOf(node) {
  if (node.facts) return node.facts;
  node.facts = new Map();
  const add = (name, value, isMutable) => {
    if (!value.isStruct) return node.facts.set(name, { ...value, name, isMutable });
    for (const field of value.items) add(`${name}.${field.name ?? "…"}`.replace(/^self\./, ""), field, isMutable);
  };
  for (const [at, id] of (node.values ?? []).entries()) {
    if (id < 0) continue;
    if (!parsed.has(id)) parsed.set(id, parse(data.texts[id]));
    const [name, isMutable] = node.function.parameters[at];
    add(name, parsed.get(id), isMutable);
  }
  return node.facts;
}

const isList = (value) => value.bracket === "[" && !value.isCut;
const isWord = (value) => !value.items;

/** What each argument does over the whole run. */
function survey(view) {
  view.habits = new Map();
  for (const node of view.all) {
    for (const [name, fact] of factsOf(node)) {
      const size = fact.items?.length ?? (fact.text.startsWith('"') ? fact.text.length : Number(fact.text));
      const habit = view.habits.get(name) ?? { first: fact.text, size, firstSize: size, rises: true, falls: true, largest: 0 };
      if (fact.text !== habit.last && isList(fact)) {
        const numbers = fact.items.flatMap((item) => item.items ?? item).map((item) => Number(item.text));
        habit.largest = Math.max(habit.largest, ...numbers);
        habit.hasPairs ||= fact.items.some((item) => item.bracket === "(" && item.items.length === 2);
      }
      habit.varies ||= fact.text !== habit.first;
      habit.rises &&= size >= habit.size;
      habit.falls &&= size <= habit.size;
      // What is changed and never changed back collects the answer, and is no part of a choice.
      habit.isTally = fact.isMutable && size !== habit.firstSize && (habit.rises || habit.falls);
      view.habits.set(name, Object.assign(habit, { size, last: fact.text }));
    }
  }
}
