// Drives the page of `banrye trace --html` in Chromium. `.ci/run browser` installs what it needs.
// BANRYE_TEST_EXECUTABLE names the command, and SCREENSHOTS a folder in which to keep a picture of each page.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

/** @typedef {import("playwright-core").Page} Page */

const banrye = path.resolve(process.env.BANRYE_TEST_EXECUTABLE ?? "target/debug/banrye");

const GRID = `def count(row):
    return sum(row)

n = int(input())
grid = [[0] * n for _ in range(n)]
for i in range(n):
    grid[i][0] = int(input())
    print(count(grid[i]))
`;

/** @type {import("playwright-core").Browser} */
let browser;

before(async () => {
  const places = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  browser = await chromium.launch({ executablePath: places.find((file) => fs.existsSync(file)) });
});
after(() => browser.close());

/**
 * Traces a program and opens its page, which must make no request and raise no error.
 * @param {import("node:test").TestContext} context
 * @param {{source: string, input: string, expected?: string, flags?: string[]}} run
 */
async function openPage(context, { source, input, expected, flags = ["--lang", "en"] }) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "banrye-page-"));
  for (const [name, text] of Object.entries({ "a.py": source, "1.in": input, "1.out": expected })) {
    if (text !== undefined) fs.writeFileSync(path.join(folder, name), text);
  }
  execFileSync(banrye, ["trace", "a.py", "1.in", "--html", "steps.html", ...flags], { cwd: folder, stdio: "pipe" });
  const address = pathToFileURL(path.join(folder, "steps.html")).href;
  const page = await browser.newPage({ offline: true });
  /** @type {string[]} */
  const faults = [];
  page.on("request", (request) => request.url() === address || faults.push(request.url()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  context.after(async () => {
    const pictures = process.env.SCREENSHOTS;
    if (pictures) await page.screenshot({ path: path.join(pictures, `${context.name}.png`) });
    await page.close();
    fs.rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

/**
 * @param {Page} page
 * @param {string} selector
 */
const texts = (page, selector) => page.locator(selector).allTextContents();

/** @param {Page} page */
const currentLine = async (page) => (await texts(page, "#source [aria-current]")).join().trim();

/**
 * @param {Page} page
 * @param {string} key
 */
async function press(page, key, times = 1) {
  for (let done = 0; done < times; done++) await page.keyboard.press(key);
}

test("the keys step forward and back, with the input and the output so far", async (context) => {
  const page = await openPage(context, { source: GRID, input: "2\n7\n8\n" });
  const streams = () => texts(page, ":is(#input, #output) .so-far");
  assert.equal(await currentLine(page), "n = int(input())");
  assert.deepEqual(await streams(), ["2\n", ""]);
  await press(page, "ArrowRight", 4);
  assert.deepEqual(await texts(page, "#calls li"), ["a.py", "count(row = [7, 0])"]);
  await press(page, "ArrowRight", 2);
  assert.deepEqual(await streams(), ["2\n7\n", "7\n"]);
  await press(page, "Shift+ArrowLeft");
  assert.equal(await currentLine(page), "grid[i][0] = int(input())");
  await press(page, "ArrowLeft");
  assert.deepEqual(await streams(), ["2\n", ""]);
  await press(page, "End");
  assert.deepEqual(await streams(), ["2\n7\n8\n", "7\n8\n"]);
  await press(page, "Home");
  await press(page, "ArrowLeft");
  assert.equal(await currentLine(page), "n = int(input())");
  assert.equal(await page.locator("#wrong").count(), 0);
});

test("a grid is a table in which only the changed cell is marked", async (context) => {
  const page = await openPage(context, { source: GRID, input: "2\n7\n8\n" });
  await page.getByText("grid[i][0] =").click();
  await page.getByText("grid[i][0] =").click();
  assert.deepEqual(await texts(page, "[data-name=grid] td"), ["7", "0", "8", "0"]);
  assert.deepEqual(await texts(page, "#variables .changed"), ["8"]);
  await press(page, "End");
  assert.deepEqual(await texts(page, "#variables .changed"), []);
  await page.getByRole("button", { name: "i", exact: true }).click();
  assert.deepEqual([await currentLine(page), await texts(page, "#variables .changed")], ["for i in range(n):", ["1"]]);
});

test("a large array is drawn as far as it is used, and other collections as tables too", async (context) => {
  const source = "a = [0] * 100000\nmaze = ['#.#', '..#']\nseen = {'x': [1], 'y': []}\na[2] = 5\nseen['y'].append(3)\n";
  const page = await openPage(context, { source, input: "" });
  await press(page, "ArrowRight", 4);
  assert.deepEqual(await texts(page, "[data-name=a] td"), ["0", "0", "5", "0"]);
  assert.deepEqual(await texts(page, "[data-name=maze] td"), [..."#.#..#"]);
  assert.deepEqual(await texts(page, "#variables .changed"), ["3"]);
});

test("one key goes to the first wrong output", async (context) => {
  const run = { source: GRID, input: "3\n7\n8\n9\n", expected: "7\n80\n90\n", flags: ["--lang", "ko"] };
  const page = await openPage(context, run);
  await press(page, "w");
  assert.equal(await currentLine(page), "print(count(grid[i]))");
  assert.deepEqual(await texts(page, "[data-name=i] dd, mark.wrong"), ["1", "8", "80"]);
  assert.match((await texts(page, "#message")).join(), /처음 틀린 출력은 "8"/);
});

test("the user's text stays text", async (context) => {
  const text = `</script><img src=x onerror="console.log(1)"><!-- 반례😀`;
  const source = `s = input()  # ${text}\nd = {s: [s]}\nprint(s)\nprint(1)\n`;
  const page = await openPage(context, { source, input: `${text}\n`, expected: "<b>\n" });
  await press(page, "ArrowRight", 2);
  assert.equal(await page.locator("img, b").count(), 0);
  assert.deepEqual(await texts(page, ":is(#input, #output) .so-far"), [`${text}\n`, `${text}\n`]);
  assert.deepEqual(await texts(page, "[data-name=s] dd"), [JSON.stringify(text)]);
});
