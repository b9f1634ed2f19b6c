// Solutions for Baekjoon read /dev/stdin, and many do so only if they find themselves on Linux.
"use strict";

const fs = require("fs");
const readFileSync = fs.readFileSync;

Object.assign(fs, {
  /** @type {(file: fs.PathOrFileDescriptor, options: any) => string | Buffer} */
  readFileSync: (file, options) => readFileSync(/^[./]*dev\/stdin$/.test(String(file)) ? 0 : file, options),
});
require("module").syncBuiltinESMExports();
Object.defineProperty(process, "platform", { value: "linux" });
