// Finds the boards among a call's arguments, and draws them.

const LONGEST_SIDE = 32;
/** More letters in a row would be too small to read. */
const WIDEST_ROW = 64;
const POSITION_NAMES = ["y x", "x y", "r c", "i j", "row col", "row column"];

const chunks = (list, size) => Array.from({ length: list.length / size }, (_, row) => list.slice(row * size, (row + 1) * size));

/** The rows of a list of lists, of a list of words, or of a square in one list. */
function gridOf(fact) {
  if (!isList(fact) || fact.items.length < 2) return;
  const letters = (value) => (value.text.startsWith('"') ? [...value.text.slice(1, -1)] : []);
  const cells = (value) => (isList(value) && value.items.every(isWord) ? value.items.map((it) => it.text.replace(/^'(.)'$/u, "$1")) : letters(value));
  const side = Math.sqrt(fact.items.length);
  const isSquare = [9, 16].includes(side) || (Number.isInteger(side) && side > 2 && /board|grid|cells|map/i.test(fact.name));
  const rows = isSquare && fact.items.every(isWord) ? chunks(cells(fact), side) : fact.items.map(cells);
  const isEven = rows.every((row) => row.length === rows[0].length) && rows[0].length >= 2;
  return isEven && rows.length <= LONGEST_SIDE && letterCount(rows) <= WIDEST_ROW ? rows : undefined;
}

const letterCount = (rows) => rows[0].length * Math.max(...rows.flat().map((cell) => cell.length));

function marked(positions, side) {
  if (!(side > 2 && side <= LONGEST_SIDE)) return;
  const rows = Array.from({ length: side }, () => Array(side).fill(""));
  for (const [row, column] of positions) if (rows[row]?.[column] === "") rows[row][column] = "●";
  return rows;
}

/** A list of pairs, or of each row's column. */
function positionsOf(node, fact) {
  const { largest, varies, isTally, rises, falls, hasPairs } = view.habits.get(fact.name);
  if (!isList(fact) || !varies || isTally) return;
  const isColumns = /queen|col|pos|placed|board/i.test(fact.name) || /queen/i.test(node.function.name);
  if (hasPairs) return marked(fact.items.map((item) => item.items?.map((it) => it.text) ?? []), largest + 1);
  // A list that keeps its length also holds the columns of branches that were given up.
  const columns = rises && falls ? fact.items.slice(0, node.depth) : fact.items;
  if (isColumns && fact.items.every(isWord)) return marked(columns.map((item, row) => [row, item.text]), Math.max(largest + 1, largest > 1 ? view.depth - 1 : 0));
}

/** Where no argument shows the queens, the columns that were chosen on the way do. */
function chosenColumns(node) {
  const column = (it) => (it.choices.length === 1 && /^col(umn)?$/.test(it.choices[0][0]) ? Number(it.choices[0][1]) : NaN);
  view.columns ??= view.all.reduce((most, it) => (it.depth > 0 ? Math.max(most, column(it) + 1) : most), 0);
  return marked(pathTo(node).slice(1).map((it, row) => [row, column(it)]), view.columns);
}

/** A call's boards by name, those that change first. */
function boardsOf(node) {
  if (node.boards || node.depth < 0) return node.boards ?? new Map();
  const facts = [...factsOf(node).values()];
  const varies = (fact) => Number(view.habits.get(fact.name).varies);
  const found = (rowsOf) => facts.sort((a, b) => varies(b) - varies(a)).map((fact) => [fact.name, rowsOf(fact)]).filter((it) => it[1]);
  let boards = found(gridOf);
  // Beside a board that changes, a list of positions only says what is left to fill.
  if (!boards.some(([name]) => view.habits.get(name).varies)) boards = [...found((fact) => positionsOf(node, fact)), ...boards];
  if (boards.length === 0 && chosenColumns(node)) boards = [[say("chosen"), chosenColumns(node)]];
  return (node.boards = new Map(boards));
}

/** The cells in which a board of `node` is not as it is in `other`. */
function changes(node, other, name) {
  const before = other && boardsOf(other).get(name);
  if (!before) return [];
  return boardsOf(node).get(name).flatMap((cells, row) => cells.flatMap((cell, column) => (cell === before[row]?.[column] ? [] : [`${row}, ${column}`])));
}

/** The one cell that was filled with the chosen value, as in a Sudoku. */
function guessedCell(node) {
  for (const [name, rows] of boardsOf(node)) {
    const cells = changes(node, node.parent, name);
    const isFlags = rows.flat().every((cell) => /^[01●]?$/.test(cell));
    if (cells.length === 1 && !isFlags) return cells[0];
  }
}

/** The cell that two arguments such as `y` and `x` name. */
function currentCell(node) {
  const facts = [...factsOf(node).values()];
  const at = facts.findIndex((fact, index) => POSITION_NAMES.includes(`${fact.name} ${facts[index + 1]?.name}`));
  return at >= 0 ? `${facts[at].text}, ${facts[at + 1].text}` : undefined;
}

/** `earlier` is the call that was left to come here, if the search backed up. */
function drawBoard(node, name, earlier) {
  const rows = boardsOf(node).get(name);
  const [changed, undone, here] = [changes(node, node.parent, name), changes(node, earlier, name), currentCell(node)];
  const isSudoku = rows.length === rows[0].length && rows.length > 4 && rows.flat().some((cell) => Number(cell) > 1);
  const box = isSudoku && view.habits.get(name)?.varies ? Math.sqrt(rows.length) : NaN;
  const board = make("div", "board");
  board.style.cssText = `--columns:${rows[0].length};--letters:${letterCount(rows)}`;
  rows.forEach((cells, row) => cells.forEach((text, column) => {
    const [cell, place] = [make("span", "", text === "0" ? "·" : text), `${row}, ${column}`];
    cell.title = `${name}[${row}][${column}] = ${text}`;
    if (changed.includes(place)) cell.className = "changed";
    else if (undone.includes(place)) cell.className = "undone";
    cell.classList.toggle("here", place === here);
    cell.classList.toggle("shaded", Number.isInteger(box) && (Math.floor(row / box) + Math.floor(column / box)) % 2 === 1);
    board.append(cell);
  }));
  const key = (kind, text) => make("span", "", make("i", kind), text);
  const caption = make("figcaption", "key", make("b", "code", name));
  if (changed.length > 0) caption.append(key("changed", changed.length === 1 ? say("changedCell", changed[0]) : say("changed")));
  if (board.querySelector(".undone")) caption.append(key("undone", say("undone")));
  return make("figure", "", caption, board);
}
