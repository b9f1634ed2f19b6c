// Runs edited copies of a script on many inputs, all in this process. batch.rs has the protocol.
"use strict";

const { Buffer } = require("buffer");
const { Console } = require("console");
const fs = require("fs");
const { Readable, Writable } = require("stream");
const { setImmediate } = require("timers");

/** @typedef {{maxSteps: number, milliseconds: number, maxOutput: number, text: Buffer}} Input */

const STOP = new Error("stopped");
const PARAMETERS = ["require", "module", "exports", "process", "console", "banrye_step"];
const request = fs.readFileSync(0);
let place = 0;

function number() {
    const end = request.indexOf("\n", place);
    const digits = request.toString("ascii", place, end);
    place = end + 1;
    return Number(digits);
}

function bytes() {
    const length = number();
    place += length;
    return request.subarray(place - length, place);
}

class Run {
    /** @param {Input} input */
    constructor(input) {
        this.input = input;
        this.steps = 0;
        /** @type {Buffer[]} */
        this.pieces = [];
        this.length = 0;
        this.hasFailed = false;
        this.hasExited = false;
        this.stdin = Readable.from([input.text], { objectMode: false });
        Object.assign(this.stdin, { fd: 0 });
    }

    /** @param {number} [code] */
    exit(code) {
        this.hasFailed ||= Boolean(code) && !this.hasExited;
        this.hasExited = true;
        throw STOP;
    }

    /** @param {string | Uint8Array} text */
    print(text) {
        const piece = Buffer.from(/** @type {string} */ (text));
        if (!this.hasExited && this.length <= this.input.maxOutput) {
            this.pieces.push(piece);
            this.length += piece.length;
        }
        return piece.length;
    }

    /** The modules as the script sees them: with this run's input and output. */
    modules() {
        /** @param {(text: Buffer) => unknown} take */
        const sink = (take) => new Writable({ write: (text, _, done) => { take(text); done(); } });
        const stdout = Object.assign(sink((text) => this.print(text)), { fd: 1 });
        const stderr = sink(() => {});
        const own = { stdin: this.stdin, stdout, stderr, exit: this.exit.bind(this) };
        const descriptors = Object.getOwnPropertyDescriptors(own);
        /** @type {(file: unknown, options?: BufferEncoding | {encoding?: BufferEncoding}) => string | Buffer} */
        const readFileSync = (_, options) => {
            const encoding = typeof options === "object" ? options.encoding : options;
            return encoding ? this.input.text.toString(encoding) : Buffer.from(this.input.text);
        };
        /** @type {(file: unknown, text: string) => number} */
        const writeSync = (file, text) => (file === 2 ? text.length : this.print(text));
        const files = { readFileSync, writeSync, writeFileSync: writeSync, createReadStream: () => this.stdin };
        return {
            process: Object.create(process, descriptors),
            console: new Console({ stdout, stderr, ignoreErrors: false, colorMode: false }),
            fs: Object.create(fs, Object.getOwnPropertyDescriptors(files)),
        };
    }

    /** @param {string} source */
    async play(source) {
        /** @type {Record<string, unknown>} */
        const modules = this.modules();
        const module = { exports: {} };
        /** @param {string} name */
        const load = (name) => modules[name.replace(/^node:/, "")] ?? require(name);
        const step = () => ++this.steps <= this.input.maxSteps || this.exit(1);
        const start = Date.now();
        try {
            const script = new Function(...PARAMETERS, `return (async () => {${withoutImports(source)}\n})()`);
            const { process, console } = modules;
            script(Object.assign(load, { main: module }), module, module.exports, process, console, step);
        } catch {
            this.hasFailed = true;
        }
        // Reading a stream that is in memory takes no timer, so all of it is over by then.
        await new Promise(setImmediate);
        await new Promise(setImmediate);
        this.hasFailed ||= this.length > this.input.maxOutput;
        const head = `${Number(!this.hasFailed)} ${this.steps} ${Date.now() - start} ${this.length}\n`;
        return Buffer.concat([Buffer.from(head), ...this.pieces]);
    }
}

/** @param {string} source */
function withoutImports(source) {
    return source
        .replace(/^#!.*/, "")
        .replace(/^import\s+(?:\*\s*as\s+)?(\w+|\{[^}]*\})\s*from\s*(["'][^"']+["'])/gm, "const $1 = require($2)");
}

async function main() {
    const inputs = Array.from({ length: number() }, () => ({
        maxSteps: number(), milliseconds: number(), maxOutput: number(), text: bytes(),
    }));
    const results = fs.openSync("banrye-results", "w");
    const globals = new Set(Object.keys(globalThis));
    let run = new Run(inputs[0]);
    const fail = () => { run.hasFailed ||= !run.hasExited; };
    process.on("uncaughtException", fail).on("unhandledRejection", fail);
    for (let jobs = number(); jobs > 0; jobs--) {
        const [first, end, source] = [number(), number(), bytes().toString()];
        for (const input of inputs.slice(first, end)) {
            run = new Run(input);
            fs.writeSync(results, await run.play(source));
            for (const name of Object.keys(globalThis).filter((name) => !globals.has(name))) {
                Reflect.deleteProperty(globalThis, name);
            }
            if (run.hasFailed) {
                break;
            }
        }
    }
    process.exit(0);
}

main();
