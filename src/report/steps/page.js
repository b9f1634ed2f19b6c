// Steps through a recorded run. page.rs writes the data, and all of it is put on the page as text.

/* global document, window */

/**
 * A value. Its members are indices of other values, and equal values have the same index.
 * @typedef {{kind: "list" | "set" | "tuple" | "map" | "object", keys: string[], items: number[], cut: boolean}} Collection
 * @typedef {[line: number, call: number, variables: [name: number, value: number][],
 *   changed: [name: number, before: number | null][], inputRead: number, outputWritten: number,
 *   returned: string | null, skipped: number, stored: string | null]} PackedStep
 * @typedef {object} Data
 * @property {PackedStep[]} steps
 * @property {{label: string, caller: number | null, from: number | null, level: number}[]} calls
 * @property {string[]} names
 * @property {(string | Collection)[]} nodes
 * @property {string} input
 * @property {string} output
 * @property {string} expected
 * @property {{step: number, printed: number[], expected: number[], sentence: string} | null} mismatch
 * @property {Record<"ending" | "line" | "returned" | "skipped" | "empty", string>} words
 */

/** A list of at most this length is drawn whole. A longer one loses the equal elements at its end. */
const SHORT_LIST = 12;
const CELLS_PER_ROW = 12;
const MAX_CALLS_SHOWN = 8;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Data} */
const data = JSON.parse(part("data").textContent ?? "");
const { nodes, words, mismatch } = data;
const steps = data.steps.map(([line, call, variables, changed, inputRead, outputWritten, returned, skipped, stored]) => (
  { line, call, variables, changed: new Map(changed), inputRead, outputWritten, returned, skipped, stored }
));
/** The position after the last step shows how the program ended. */
const ending = steps.length;

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// Values.

/** @param {number | undefined} id */
function collectionOf(id) {
  const node = id === undefined ? undefined : nodes[id];
  return typeof node === "object" ? node : undefined;
}

/** @param {number} id */
const isList = (id) => collectionOf(id)?.kind === "list";

/**
 * @param {number} id
 * @returns {string}
 */
function textOf(id) {
  const node = nodes[id];
  if (typeof node === "string") return node;
  const members = node.items.map((item, at) => (node.keys.length ? `${node.keys[at]}: ` : "") + textOf(item));
  const [start, end] = node.kind === "list" ? "[]" : node.kind === "tuple" ? "()" : "{}";
  return start + [...members, ...(node.cut ? ["…"] : [])].join(", ") + end;
}

/** @type {Map<number, number[]>} */
const shapes = new Map();

/**
 * @param {number[]} one
 * @param {number[]} other
 */
const larger = (one, other) => (one.length < other.length ? other : one).map((_, at) => Math.max(one[at] ?? 0, other[at] ?? 0));

/**
 * How many elements are worth drawing at each level of a value. An array is often far larger than its use.
 * @param {number} id
 * @returns {number[]}
 */
function shapeOf(id) {
  const node = collectionOf(id);
  if (!node) return [];
  let shape = shapes.get(id);
  if (!shape) {
    const { items } = node;
    let length = items.length;
    if (length > SHORT_LIST || node.cut) while (length > 1 && items[length - 2] === items[length - 1]) length--;
    shape = [length, ...items.slice(0, length).map(shapeOf).reduce(larger, [])];
    shapes.set(id, shape);
  }
  return shape;
}

/** Each variable's largest shape in the whole run, so that its table keeps its size. @type {number[][]} */
const variableShapes = data.names.map(() => []);
for (const step of steps) {
  for (const [variable, id] of step.variables) variableShapes[variable] = larger(variableShapes[variable], shapeOf(id));
}

/**
 * The members to draw. Each has the value that it had before, which is `undefined` if it is new.
 * @param {number} id
 * @param {number | undefined} before
 * @param {number} limit
 */
function membersOf(id, before, limit) {
  const { kind, keys, items, cut } = /** @type {Collection} */ (nodes[id]);
  const old = collectionOf(before);
  const shown = kind === "list" ? items.slice(0, limit) : items;
  const members = shown.map((item, at) => {
    const place = kind === "set" ? old?.items.indexOf(item) : keys.length ? old?.keys.indexOf(keys[at]) : at;
    return { label: kind === "set" ? "" : (keys[at] ?? `${at}`), id: item, before: old?.items[place ?? -1] };
  });
  return { members, hasMore: cut || shown.length < items.length };
}

/**
 * @param {string} tag
 * @param {{id: number, before?: number}} member
 */
function cell(tag, { id, before }) {
  const isBlank = tag === "td" && ["0", "false", "False"].includes(textOf(id));
  const made = element(tag, id !== before ? "changed" : isBlank ? "blank" : "", textOf(id));
  if (id !== before && before !== undefined) made.title = `${textOf(before)} → ${textOf(id)}`;
  return made;
}

/** @param {string} label */
const heading = (label) => element("th", "", label);

/** @param {boolean} hasMore */
const ellipsis = (hasMore) => (hasMore ? [heading("…")] : []);

/**
 * A scalar as text, a list as a row, a list of lists as a grid, and anything deeper as a table of those.
 * @param {number} id
 * @param {number | undefined} before
 * @param {number[]} shape
 * @returns {HTMLElement}
 */
function drawValue(id, before, shape) {
  const node = collectionOf(id);
  if (!node || node.kind === "tuple") return cell("span", { id, before });
  if (!node.items.length) return element("span", id === before ? "faint" : "changed", node.cut ? "…" : words.empty);
  const { members, hasMore } = membersOf(id, before, shape[0]);
  const table = element("table", "");
  const isFlat = (/** @type {number} */ list) => !collectionOf(list)?.items.some(isList);
  if (node.items.every((item) => isList(item) && isFlat(item)) && node.kind === "list") {
    const rows = members.map((row) => ({ label: row.label, ...membersOf(row.id, row.before, shape[1]) }));
    const widest = rows.reduce((one, other) => (other.members.length > one.members.length ? other : one));
    table.append(element("tr", "", heading(""), ...widest.members.map(({ label }) => heading(label))));
    for (const row of rows) {
      const cells = row.members.map((member) => cell("td", member));
      table.append(element("tr", "", heading(row.label), ...cells, ...ellipsis(row.hasMore)));
    }
    table.append(element("tr", "", ...ellipsis(hasMore)));
  } else if (!isFlat(id)) {
    for (const member of members) {
      const inner = element("td", "", drawValue(member.id, member.before, shape.slice(1)));
      table.append(element("tr", "", heading(member.label), inner));
    }
    table.append(element("tr", "", ...ellipsis(hasMore)));
  } else {
    for (let start = 0; start < members.length; start += CELLS_PER_ROW) {
      const row = members.slice(start, start + CELLS_PER_ROW);
      const end = ellipsis(hasMore && start + CELLS_PER_ROW >= members.length);
      table.append(element("tr", "", ...row.map(({ label }) => heading(label))));
      table.append(element("tr", "", ...row.map((member) => cell("td", member)), ...end));
    }
  }
  return table;
}

// Panels.

const sourceLines = [...part("source").children];
const slider = /** @type {HTMLInputElement} */ (part("slider"));
let position = 0;

/**
 * Scrolls one panel, and never the page.
 * @param {HTMLElement} panel
 * @param {Element | null | undefined} target
 */
function reveal(panel, target) {
  if (!target) return;
  const [outer, inner] = [panel.getBoundingClientRect(), target.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) panel.scrollTop += inner.top - outer.top - outer.height / 3;
}

/** @param {number | null | undefined} call */
function stackOf(call) {
  const stack = [];
  for (let at = call ?? null; at !== null; at = data.calls[at].caller) stack.push(data.calls[at]);
  return stack.reverse();
}

function drawSource() {
  const [step, previous] = [steps[position], steps[position - 1]];
  const calling = new Set(stackOf(step?.call).map(({ from }) => from));
  sourceLines.forEach((item, at) => {
    item.classList.toggle("previous", at + 1 === previous?.line);
    item.classList.toggle("calling", calling.has(at + 1));
    if (at + 1 === step?.line) item.setAttribute("aria-current", "step");
    else item.removeAttribute("aria-current");
  });
  reveal(part("source"), sourceLines[(step ?? previous)?.line - 1]);
}

function drawVariables() {
  const step = steps[Math.min(position, ending - 1)];
  if (!step) return;
  const labels = stackOf(step.call).map(({ label }) => label);
  if (labels.length > MAX_CALLS_SHOWN) labels.splice(1, labels.length - MAX_CALLS_SHOWN, "…");
  part("calls").replaceChildren(...labels.map((label) => element("li", "", label)));
  part("calls").scrollTop = part("calls").scrollHeight;
  const entries = step.variables.map(([variable, id]) => {
    const before = position < ending && step.changed.has(variable) ? (step.changed.get(variable) ?? undefined) : id;
    const button = element("button", "", data.names[variable]);
    button.onclick = () => seek(-1, ({ changed }) => changed.has(variable));
    const value = element("dd", "", drawValue(id, before, variableShapes[variable]));
    const entry = element("div", variableShapes[variable].length ? "large" : "", element("dt", "", button), value);
    entry.dataset.name = data.names[variable];
    return entry;
  });
  const large = entries.filter(({ className }) => className);
  part("variables").replaceChildren(...entries.filter(({ className }) => !className), element("div", "break"), ...large);
  reveal(part("variables"), part("variables").querySelector(".large .changed"));
}

/**
 * Draws a text up to `end`, with one part of it marked.
 * @param {string} id
 * @param {string} text
 * @param {number[]} marked
 * @param {string} markClass
 * @param {number} end
 */
function drawStream(id, text, [from, to], markClass, end) {
  const mark = element("mark", from < to ? markClass : "", text.slice(from, to));
  part(id).replaceChildren(element("span", "so-far", text.slice(0, from), mark, text.slice(to, end)));
  reveal(part(id), mark);
}

function drawStreams() {
  const [step, previous] = [steps[position], steps[position - 1]];
  const read = (step ?? previous)?.inputRead ?? 0;
  drawStream("input", data.input, [previous?.inputRead ?? 0, read], "", read);
  part("input").append(element("span", "unread", data.input.slice(read)));
  const written = step?.outputWritten ?? data.output.length;
  const isWrong = mismatch !== null && position >= mismatch.step;
  const marked = isWrong ? mismatch.printed : [previous?.outputWritten ?? 0, written];
  drawStream("output", data.output, marked, isWrong ? "wrong" : "", written);
  if (part("expected")) drawStream("expected", data.expected, isWrong ? mismatch.expected : [0, 0], "wrong", Infinity);
}

function drawMessage() {
  const step = steps[position];
  const say = (/** @type {string} */ sentence, /** @type {unknown} */ value) => sentence.split("#").join(`${value}`);
  const sentences = step ? [say(words.line, step.line)] : [words.ending];
  if (step?.skipped) sentences.push(say(words.skipped, step.skipped));
  if (step?.stored) sentences.push(step.stored);
  if (step?.returned) sentences.push(say(words.returned, step.returned));
  if (position === mismatch?.step) sentences.push(mismatch.sentence);
  part("message").textContent = sentences.join(" ");
}

// Moving.

/** @param {number} target */
function go(target) {
  position = Math.max(0, Math.min(target, ending));
  slider.value = `${position}`;
  part("position").textContent = `${position + 1} / ${ending + 1}`;
  for (const id of ["first", "back"]) part(id).setAttribute("aria-disabled", `${position === 0}`);
  for (const id of ["next", "last"]) part(id).setAttribute("aria-disabled", `${position === ending}`);
  drawSource();
  drawVariables();
  drawStreams();
  drawMessage();
}

/**
 * Goes to the nearest step that passes a test, and says whether there is one.
 * @param {1 | -1} direction
 * @param {(step: typeof steps[0]) => boolean} test
 * @param {number} from
 */
function seek(direction, test, from = position) {
  let at = from + direction;
  while (steps[at] && !test(steps[at])) at += direction;
  if (steps[at]) go(at);
  return at in steps;
}

/** @param {1 | -1} direction */
function stepOver(direction) {
  const levelOf = (/** @type {typeof steps[0] | undefined} */ step) => (step ? data.calls[step.call].level : 0);
  const level = levelOf(steps[position]);
  if (!seek(direction, (step) => levelOf(step) <= level)) go(direction * ending);
}

/** By the id of its button, each action with its key. @type {Record<string, [string, () => void]>} */
const actions = {
  first: ["Home", () => go(0)],
  back: ["ArrowLeft", () => go(position - 1)],
  next: ["ArrowRight", () => go(position + 1)],
  last: ["End", () => go(ending)],
  // The key's place, and not its letter, so that it works while typing Korean too.
  wrong: ["KeyW", () => go(mismatch?.step ?? position)],
};
for (const [id, [, action]] of Object.entries(actions)) part(id)?.addEventListener("click", action);

window.addEventListener("keydown", (event) => {
  const found = Object.values(actions).find(([key]) => key === event.key || key === event.code);
  if (!found || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (event.shiftKey && event.key.startsWith("Arrow")) stepOver(event.key === "ArrowLeft" ? -1 : 1);
  else found[1]();
});

for (const line of new Set(steps.map((step) => step.line))) {
  const isHere = (/** @type {typeof steps[0]} */ step) => step.line === line;
  sourceLines[line - 1]?.classList.add("ran");
  sourceLines[line - 1]?.addEventListener("click", () => seek(1, isHere) || seek(1, isHere, -1));
}

slider.max = `${ending}`;
slider.addEventListener("input", () => go(slider.valueAsNumber));
go(0);
