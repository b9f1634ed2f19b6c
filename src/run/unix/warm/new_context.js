// Runs a script once for each job, each time with new globals. mod.rs has the protocol.
//
// The script gets stand-ins for the few parts of Node that solutions use. Anything else throws, and
// the judge then runs that input in a fresh process.
"use strict";
const fs = require("fs");
const readline = require("readline");
const vm = require("vm");
const { Buffer } = require("buffer");
const { Console } = require("console");
const { Readable, Writable } = require("stream");
const { setImmediate } = require("timers");

const [START, DONE, JOBS, REPORTS] = [3, 4, 5, 6];
const NO_ANSWER = -1;
const PIECE_BYTES = 64 << 10;
const path = process.argv[2];
const body = fs.readFileSync(path, "utf8").replace(/^#!/, "//");
const script = new vm.Script(`(function (exports, require, module, __filename, __dirname) {${body}\n})`, { filename: path });

class Run {
    /** @param {string[]} words @param {Buffer} input */
    constructor(words, input) {
        this.words = words;
        this.input = input;
        this.unread = input;
        this.start = process.cpuUsage();
        /** Once it is set, nothing more that the script prints gets out. @type {number | undefined} */
        this.exitCode = undefined;
    }

    /** @param {number} code @returns {never} */
    exit(code) {
        this.exitCode ??= code;
        throw new Error("the run has ended");
    }

    /** An object that ends the run when a member is used that it lacks. @param {object} members */
    only(members) {
        return new Proxy(members, {
            get: (known, name) => (name in known ? Reflect.get(known, name) : this.exit(NO_ANSWER)),
            set: () => this.exit(NO_ANSWER),
        });
    }

    /** @param {number} length */
    take(length) {
        const piece = this.unread.subarray(0, length);
        this.unread = this.unread.subarray(length);
        return piece;
    }

    /** @param {string | number} file @param {BufferEncoding | {encoding?: BufferEncoding}} [options] */
    readFile(file, options) {
        if (file !== 0 && !/^(\.?\/)?dev\/stdin$/.test(String(file))) this.exit(NO_ANSWER);
        const bytes = Buffer.from(file === 0 ? this.take(Infinity) : this.input);
        const encoding = typeof options === "string" ? options : options?.encoding;
        return encoding ? bytes.toString(encoding) : bytes;
    }

    /** @param {number} descriptor */
    output(descriptor) {
        return new Writable({
            write: (bytes, _, next) => {
                if (this.exitCode === undefined) fs.writeFileSync(descriptor, bytes);
                next();
            },
        });
    }

    play() {
        const [stdout, stderr] = [this.output(1), this.output(2)];
        const stdin = new Readable({ read: () => stdin.push(this.unread.length ? this.take(PIECE_BYTES) : null) });
        const ownProcess = this.only({
            argv: [process.argv[0], path, ...this.words],
            env: { ...process.env },
            platform: process.platform,
            exit: (code = 0) => this.exit(code & 255),
            stdin: Object.assign(stdin, { fd: 0 }),
            stdout,
            stderr,
        });
        const ownConsole = new Console(stdout, stderr);
        const modules = new Map([
            ["console", ownConsole],
            ["process", ownProcess],
            ["fs", this.only({ readFileSync: this.readFile.bind(this) })],
            ["readline", this.only({ createInterface: readline.createInterface })],
        ]);
        const ownModule = { exports: {} };
        const ownRequire = (/** @type {string} */ name) => modules.get(name.replace(/^node:/, "")) ?? this.exit(NO_ANSWER);
        const context = vm.createContext({ console: ownConsole, process: ownProcess });
        vm.runInContext("globalThis.global = globalThis", context);
        const parameters = [ownModule.exports, Object.assign(ownRequire, { main: ownModule }), ownModule, path, require("path").dirname(path)];
        script.runInContext(context).apply(ownModule.exports, parameters);
    }

    report() {
        const { user, system } = process.cpuUsage(this.start);
        const lengths = [1, 2].map((descriptor) => fs.fstatSync(descriptor).size);
        fs.writeSync(REPORTS, `${[this.exitCode ?? 0, process.resourceUsage().maxRSS, user + system, ...lengths].join(" ")}\n`);
    }
}

/** @returns {Generator<Run, undefined>} */
function* runs() {
    while (fs.readSync(START, Buffer.alloc(1)) > 0) {
        let jobs = Buffer.alloc(fs.fstatSync(JOBS).size);
        fs.readSync(JOBS, jobs, 0, jobs.length, 0);
        while (jobs.length > 0) {
            const start = jobs.indexOf("\n") + 1;
            const [wordBytes, inputBytes] = jobs.toString("ascii", 0, start).split(" ").map(Number);
            const [middle, end] = [start + wordBytes, start + wordBytes + inputBytes];
            yield new Run(jobs.toString("utf8", start, middle).split("\0").slice(0, -1), jobs.subarray(middle, end));
            jobs = jobs.subarray(end);
        }
        fs.writeSync(DONE, "\n");
    }
}

const waiting = runs();
/** @type {Run | undefined} */
let current;
process.on("uncaughtException", () => {
    if (current) current.exitCode ??= NO_ANSWER;
});
// A run is over when nothing of it is left in the event loop.
process.on("beforeExit", () => {
    current?.report();
    current = waiting.next().value;
    if (current) setImmediate(current.play.bind(current));
});
