// The runtime of an instrumented JavaScript program, which Node loads before it.
// docs/internals/instrumentation.md gives the protocol.

/** @typedef {[number, () => unknown][]} Variables */

const { Buffer } = require("buffer");
const fs = require("fs");

const DEPTHS = 32;
const MAX_LEVELS = 4;
const LONG_ROW = 400;
const RETURNED = 0;

const lines = fs.readFileSync("banrye-request", "utf8").split("\n");
const request = Object.fromEntries(lines.map((line) => line.split(" ")));

/** @param {string} name */
const setting = (name) => Number(request[name] ?? 0);

// Values.

const [items, rows, columns, setMembers, scalars] = ["items", "rows", "columns", "set_members", "scalars"].map(setting);

/**
 * @param {unknown} value
 * @param {number} level
 * @param {number} room
 * @param {boolean} inList
 * @returns {string}
 */
function describe(value, level, room, inList) {
  if (Number.isSafeInteger(value) || typeof value === "bigint") return `${value},`;
  if (typeof value === "string") {
    return `"${Buffer.from(value.slice(0, 8 * items)).toString("hex")}${value.length > 8 * items ? "~" : ""},`;
  }
  if (typeof value === "function" || typeof value === "symbol") return "?,";
  if (typeof value !== "object" || value === null) return `=${value},`;
  if (level >= MAX_LEVELS) return "?,";
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const list = /** @type {unknown[]} */ (value);
    const holdsScalars = typeof list[0] !== "object" && list.length > rows;
    const count = !holdsScalars ? rows : inList && list.length < LONG_ROW ? columns : items;
    return collection("[", list, list.length, count, level, room);
  }
  if (value instanceof Set) return collection("{", value, value.size, setMembers, level, room);
  if (value instanceof Map) return collection("<", value, value.size, rows, level, room);
  const fields = Object.entries(value);
  if (value.constructor === Object) return collection("<", fields, fields.length, rows, level, room);
  if (!`${value.constructor}`.startsWith("class ")) return "?,";
  const texts = fields.map(([name, field]) => `=${name.replace(/[\s,]/g, "_")},${describe(field, level + 1, room, false)}`);
  return `@${texts.slice(0, rows).join("")}]`;
}

/**
 * @param {string} kind
 * @param {Iterable<unknown>} members
 * @param {number} size
 * @param {number} limit
 * @param {number} level
 * @param {number} room
 */
function collection(kind, members, size, limit, level, room) {
  const count = Math.min(size, limit, room);
  const share = Math.floor(room / Math.max(count, 1));
  let text = kind;
  let left = count;
  for (const member of members) {
    if (left-- === 0) break;
    const halves = kind === "<" ? /** @type {unknown[]} */ (member) : [member];
    for (const half of halves) text += describe(half, level + 1, share, kind === "[");
  }
  return text + (count < size ? "~]" : "]");
}

// Events.

const [perSite, firstHit, lastHit, maxBytes] = ["per_site", "first_hit", "last_hit", "bytes"].map(setting);
const [changesOnly, withStreams, wholeUntil] = ["changes_only", "with_streams", "whole_until"].map(setting);
const modes = [...(request.sites ?? "")];
const hits = new Int32Array(modes.length * DEPTHS);
/** @type {string[]} */
const lastTexts = [];
const runtime = { depth: 0, on: modes.map(() => false), at, returned };
const { openSync, writeSync, readFileSync, fstatSync } = fs;
const record = openSync("banrye-record", "w");
let events = "";
let countedHits = 0;
let isFinished = false;
let inputRead = 0;
let outputWritten = 0;

function switchOn() {
  runtime.on = modes.map((mode) => mode === "1" || (mode === "2" && countedHits >= firstHit));
}

/** @param {string} how */
function finish(how) {
  if (!isFinished) writeSync(record, events + how);
  isFinished = true;
  runtime.on.fill(false);
}

/**
 * @param {number} site
 * @param {Variables} variables
 */
function at(site, variables) {
  if (modes[site] === "1" && ++countedHits === firstHit) switchOn();
  if (countedHits > lastHit || events.length > maxBytes) {
    finish("Cut\n");
    if (setting("stops_when_cut")) process.exit(0);
    return;
  }
  if (countedHits < firstHit) return;
  if (countedHits >= wholeUntil && ++hits[site * DEPTHS + (runtime.depth % DEPTHS)] > perSite) return;
  let event = `${site},${runtime.depth}${withStreams ? `,${inputRead},${outputWritten},${countedHits}` : ""}`;
  let hasChanged = false;
  // Reading a variable before its declaration throws, and a stack trace makes that slow.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  for (const [id, read] of variables.filter(([id]) => request.variables[id] === "1")) {
    let text;
    try {
      text = describe(read(), 0, scalars, false);
    } catch {
      continue;
    }
    event += text === lastTexts[id] ? ` ${id}:` : ` ${id}:${text}`;
    hasChanged ||= text !== lastTexts[id];
    lastTexts[id] = text;
  }
  Error.stackTraceLimit = stackTraceLimit;
  if (hasChanged || !changesOnly) events += `${event}\n`;
}

/**
 * @param {number} site
 * @param {() => Variables} variables
 * @param {unknown} value
 */
function returned(site, variables, value) {
  if (runtime.on[site]) at(site, [[RETURNED, () => value], ...variables()]);
  return value;
}

/** Node reads its input in one piece, so the first read counts for all of it. */
function watchStreams() {
  const size = fstatSync(0).size;
  const write = process.stdout.write.bind(process.stdout);
  const openInput = Object.getOwnPropertyDescriptor(process, "stdin")?.get;
  Object.defineProperty(process, "stdin", {
    get() {
      inputRead = size;
      return openInput?.call(process);
    },
  });
  Object.assign(fs, {
    /** @param {Parameters<typeof readFileSync>} given */
    readFileSync(...given) {
      if (given[0] === 0 || given[0] === "/dev/stdin") inputRead = size;
      return readFileSync(...given);
    },
    /** @param {Parameters<typeof writeSync>} given */
    writeSync(...given) {
      const written = writeSync(...given);
      if (given[0] === 1) outputWritten += written;
      return written;
    },
  });
  Object.assign(process.stdout, {
    /** @param {Parameters<typeof write>} given */
    write(...given) {
      outputWritten += Buffer.byteLength(given[0]);
      return write(...given);
    },
  });
}

if (withStreams) watchStreams();
process.on("exit", (code) => finish(code === 0 ? "End\n" : ""));
switchOn();
Object.assign(globalThis, { banryeRuntime: runtime });
