// The page before the game runs, on a network that is slow or fails.

import assert from "node:assert/strict";

const SIDE_MODULE = "index.side.wasm";

// Opens the page in a tab of its own. `onRequest` answers each request for `file`.
async function visit(game, onRequest, check, file = SIDE_MODULE) {
  const page = await game.context.newPage();
  try {
    await page.setViewport(game.screen);
    await page.setRequestInterception(true);
    page.on("request", (request) =>
      request.url().endsWith(file) ? onRequest(request) : request.continue(),
    );
    await page.goto(game.site, { waitUntil: "domcontentloaded" });
    await check(page, (condition) => page.waitForFunction(condition, { timeout: 120_000, polling: 50 }));
  } finally {
    await page.close();
    await game.page.bringToFront();
  }
}

const shownText = (page) => page.$eval("#status", (status) => status.innerText);

export async function the_page_shows_the_name_and_counts_the_side_module(game) {
  const requests = [];
  await visit(
    game,
    (request) => requests.push(request),
    async (page, until) => {
      assert.match(await shownText(page), /^Steady Input/);
      await until(() => received === total - downloads["index.side.wasm"].size);
      const share = await page.$eval("#status-progress", (bar) => bar.value);
      assert.ok(share > 0 && share < 0.5, `the bar is at ${share} without the side module`);
      await requests[0].continue();
      await until(() => !document.querySelector("#status"));
      assert.equal(requests.length, 1, "downloads of the side module");
    },
  );
}

export async function the_page_says_why_it_cannot_start(game) {
  const faults = [
    [(request) => request.abort(), /index\.side\.wasm could not be downloaded/],
    [(request) => request.respond({ status: 404 }), /the server answered 404/],
    [(request) => request.respond({ body: "This is not a WebAssembly module at all." }), /arrived damaged/],
  ];
  for (const [onRequest, wanted] of faults) {
    await visit(game, onRequest, async (page, until) => {
      await until(() => document.querySelector("#status-notice").innerText);
      assert.match(await shownText(page), wanted);
      assert.match(await shownText(page), /Try again/);
    });
  }
}

export async function a_file_with_one_wrong_byte_can_be_tried_again(game) {
  for (const file of ["index.pck", "index.js"]) {
    const body = new Uint8Array(await (await fetch(game.site + file)).arrayBuffer());
    body[body.length >> 1] ^= 1;
    let tries = 0;
    const onRequest = (request) => (tries++ === 0 ? request.respond({ body }) : request.continue());
    const check = async (page, until) => {
      await until(() => document.querySelector("#status-notice").innerText);
      assert.match(await shownText(page), new RegExp(`${file} .* damaged[^]*Try again`));
      if (file !== "index.pck") return;
      await page.click("#status-retry");
      await until(() => document.querySelector("#canvas") && !document.querySelector("#status"));
      assert.equal(await page.evaluate(() => location.hash), "");
    };
    await visit(game, onRequest, check, file);
  }
}

export async function a_download_that_stalls_offers_another_try_and_can_go_on(game) {
  const requests = [];
  await visit(
    game,
    (request) => requests.push(request),
    async (page, until) => {
      await until(() => received === total - downloads["index.side.wasm"].size);
      await until(() => !document.querySelector("#status-retry").hidden);
      assert.match(await shownText(page), /stalled at [^]*Try again/);
      await requests[0].continue();
      await until(() => document.querySelector("#status-retry")?.hidden ?? true);
    },
  );
}
