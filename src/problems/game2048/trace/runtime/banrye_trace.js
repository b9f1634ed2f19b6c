// Writes the trace of a JavaScript program, which is appended to this. record.rs gives the formats.

/** @typedef {[number, () => unknown][]} Variables */

// eslint-disable-next-line no-unused-vars
const banryeTrace = ((process) => {
  const DEPTHS = 32;
  const MAX_LEVELS = 4;
  const MAX_NUMBER = 1 << 24;
  const RETURNED = 0;
  /** @type {typeof import("fs")} */
  const fs = typeof module === "undefined" ? process.getBuiltinModule("fs") : module.require("fs");
  const words = fs.readFileSync("banrye-request", "utf8").split(" ");
  const [row, wide, flat, perSite, from, to, maxBytes, changesOnly, stopEarly] = words.map(Number);
  const modes = [...words[9]];
  const watched = words[10];
  const hits = new Int32Array(modes.length * DEPTHS);
  /** @type {string[]} */
  const lastTexts = [];
  const trace = { depth: 0, on: modes.map(() => false), at, returned };
  let events = "";
  let count = 0;
  let isFinished = false;

  function switchOn() {
    trace.on = modes.map((mode) => mode === "1" || (mode === "2" && count >= from));
  }

  /** @param {string} how */
  function finish(how) {
    if (!isFinished) fs.writeFileSync("banrye-trace", events + how);
    isFinished = true;
    trace.on.fill(false);
  }

  /**
   * @param {unknown} value
   * @param {number} level
   * @param {boolean} inList
   * @returns {string}
   */
  function describe(value, level, inList) {
    if (typeof value === "string") {
      const numbers = (value.slice(0, 8 * flat).match(/\d+/g) ?? []).map(Number);
      return describe(numbers.length === 1 ? numbers[0] : numbers, level, inList);
    }
    if (typeof value === "boolean") return `${Number(value)},`;
    if (typeof value === "number") {
      const size = Math.abs(value);
      return Number.isInteger(size) && size <= MAX_NUMBER ? `${level === 0 ? value : size},` : "?,";
    }
    if (typeof value !== "object" || value === null || level >= MAX_LEVELS) return "_,";
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    const isOwn = value.constructor === Object || `${value.constructor}`.startsWith("class ");
    if (!isList && !isOwn) return "_,";
    const members = isList ? /** @type {unknown[]} */ (value) : Object.values(value);
    const limit = typeof members[0] === "object" ? wide : inList ? row : flat;
    const texts = Array.from(members.slice(0, limit), (member) => describe(member, level + 1, isList));
    return `[${texts.join("")}]`;
  }

  /**
   * @param {number} site
   * @param {Variables} variables
   */
  function at(site, variables) {
    if (modes[site] === "1" && ++count === from) switchOn();
    if (count > to || events.length > maxBytes) {
      finish("cut\n");
      if (stopEarly) process.exit(0);
      return;
    }
    if (count < from || ++hits[site * DEPTHS + (trace.depth % DEPTHS)] > perSite) return;
    let event = `${site} ${trace.depth}`;
    let hasChanged = false;
    for (const [id, read] of variables.filter(([id]) => watched[id] === "1")) {
      let text;
      try {
        text = describe(read(), 0, false);
      } catch {
        continue; // The program has not reached its declaration yet.
      }
      event += text === lastTexts[id] ? ` ${id}:` : ` ${id}:${text}`;
      hasChanged ||= text !== lastTexts[id];
      lastTexts[id] = text;
    }
    if (hasChanged || !changesOnly) events += `${event}\n`;
  }

  /**
   * @param {number} site
   * @param {() => Variables} variables
   * @param {unknown} value
   */
  function returned(site, variables, value) {
    if (trace.on[site]) at(site, [[RETURNED, () => value], ...variables()]);
    return value;
  }

  // Reading a variable before its declaration throws, and a stack trace makes that slow.
  Error.stackTraceLimit = 0;
  process.on("exit", (code) => finish(code === 0 ? "end\n" : ""));
  switchOn();
  return trace;
})(globalThis.process);
