// node run.mjs CHROMIUM URL [PART_OF_A_TEST_NAME]
// Plays every test on both screens, and prints what the in-engine runner prints.

import puppeteer from "puppeteer-core";
import * as demos from "./demos.mjs";
import { Game } from "./game.mjs";
import * as loading from "./loading.mjs";
import * as nodes from "./nodes.mjs";
import * as recordings from "./recordings.mjs";

const SCREENS = [
  { width: 844, height: 390, deviceScaleFactor: 1 },
  { width: 390, height: 844, deviceScaleFactor: 3 },
];

const [executablePath, site, filter = ""] = process.argv.slice(2);
const browser = await puppeteer.launch({
  executablePath,
  pipe: true,
  timeout: 120_000,
  protocolTimeout: 300_000,
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--disable-component-update",
    // Chromium does not start as root with its sandbox.
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ],
});

async function run(game, title, test) {
  console.log(`run ${title}`);
  const problems = [];
  for (const step of [test, () => game.draw(), () => game.letGo()]) {
    await step(game).catch((error) => problems.push(error.message));
  }
  problems.push(...game.errors.splice(0));
  console.log(
    problems.length ? `FAIL ${title}: ${problems.join("; ").replaceAll("\n", " ")}` : `ok ${title}`,
  );
}

try {
  for (const screen of SCREENS) {
    const game = new Game(await browser.createBrowserContext(), site, screen);
    await game.load();
    for (const [name, test] of Object.entries({ ...nodes, ...recordings, ...demos, ...loading })) {
      const title = `${name}, ratio ${screen.deviceScaleFactor}`;
      if (title.includes(filter)) await run(game, title, test);
    }
    await game.context.close();
  }
  console.log("done");
} finally {
  await browser.close();
}
