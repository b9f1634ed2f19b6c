// Builds every move from a left move, a mirror and a transpose.
const [[n], ...start] = require("fs")
  .readFileSync("/dev/stdin", "utf8")
  .trim()
  .split("\n")
  .map((line) => line.trim().split(/\s+/).map(Number));

/** @typedef {(board: number[][]) => number[][]} Change */

/** @param {number[]} row */
function pushRow(row) {
  const tiles = row.filter((tile) => tile !== 0);
  for (let i = 0; i + 1 < tiles.length; i++) {
    if (tiles[i] === tiles[i + 1]) tiles.splice(i, 2, tiles[i] * 2);
  }
  while (tiles.length < n) tiles.push(0);
  return tiles;
}

/** @type {Change} */
const mirror = (board) => board.map((row) => [...row].reverse());
/** @type {Change} */
const transpose = (board) => board.map((_, column) => board.map((row) => row[column]));

/** @type {Change} */
const left = (board) => board.map(pushRow);
/** @type {Change} */
const right = (board) => mirror(left(mirror(board)));
/** @type {Change} */
const up = (board) => transpose(left(transpose(board)));
/** @type {Change} */
const down = (board) => transpose(right(transpose(board)));

/** @type {(board: number[][], movesLeft: number) => number} */
function best(board, movesLeft) {
  if (movesLeft === 0) return Math.max(...board.map((row) => Math.max(...row)));
  return Math.max(...[up, down, left, right].map((move) => best(move(board), movesLeft - 1)));
}

console.log(String(best(start, 5)));
