// A web export in a tab that poses as a phone. Its input enters the browser where a device's does.
// No frame passes unless a test asks for one, so nothing depends on the machine's speed.

const PATIENCE = { timeout: 120_000, polling: 50 };

function holdFrames() {
  const waiting = [];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.runFrame = () => waiting.splice(0).forEach((callback) => callback(performance.now()));
}

// As a browser does when the visitor has blocked site data.
function blockStorage() {
  indexedDB.open = () => {
    throw new DOMException("The user denied permission to access the database.", "SecurityError");
  };
}

export class Game {
  // What the console has shown in red, and what was thrown.
  errors = [];
  #fingers = new Map();
  #keys = new Set();
  #cdp;

  // The context holds the browser's storage.
  constructor(context, site, screen) {
    Object.assign(this, { context, site, screen });
  }

  // Starts the game afresh, in a new tab: in one that has navigated, touches can stop arriving.
  async load({ isStepped = true, isLaptop = false, hasStorage = true } = {}) {
    await this.page?.close();
    const page = (this.page = await this.context.newPage());
    page.on("console", (line) => line.type() === "error" && this.errors.push(line.text()));
    page.on("pageerror", (error) => this.errors.push(String(error)));
    this.#cdp = await page.createCDPSession();
    await page.setViewport({ ...this.screen, isMobile: !isLaptop, hasTouch: !isLaptop });
    // Godot finds a touch screen by this property. Chromium's emulation would also take the mouse away.
    if (isLaptop) await page.evaluateOnNewDocument(() => (window.ontouchstart = null));
    if (!hasStorage) await page.evaluateOnNewDocument(blockStorage);
    if (isStepped) await page.evaluateOnNewDocument(holdFrames);
    await page.goto(this.site + (isStepped ? "stepped.html" : ""), PATIENCE);
    // The page takes its status away when the game runs, and shows a notice when it cannot.
    await this.waitFor(
      () => !document.querySelector("#status") || document.querySelector("#status-notice").innerText,
    );
    if (await page.$("#status")) throw new Error(`the game did not start: ${this.errors.join("; ")}`);
    await this.ask("set_rendering(false)");
  }

  waitFor(condition, ...values) {
    return this.page.waitForFunction(condition, PATIENCE, ...values);
  }

  // The value of a GDScript expression, on probe/probe.gd.
  ask(expression) {
    return this.page.evaluate((text) => (askGodot(text), JSON.parse(answer)), expression);
  }

  // Runs frames until an expression is true, and fails if it does not come true.
  async until(expression, limit = 600) {
    const isMet = await this.page.evaluate(
      (text, frames) => {
        for (askGodot(text); answer !== "true" && frames-- > 0; askGodot(text)) runFrame();
        return answer === "true";
      },
      expression,
      limit,
    );
    if (!isMet) throw new Error(`never true: ${expression}`);
  }

  async frames(count = 1) {
    // A demo that limits its frame rate skips the frames that come too early.
    await this.until(`frame >= ${(await this.ask("frame")) + count}`, 1e7);
  }

  async open(scene) {
    await this.ask(`get_tree().change_scene_to_file("res://${scene}.tscn")`);
    await this.frames(4);
  }

  async draw() {
    await this.ask("set_rendering(true)");
    await this.frames();
    await this.ask("set_rendering(false)");
  }

  // The whole CSS pixel at a share of the screen's width and height.
  spot(x, y) {
    return [Math.round(x * this.screen.width), Math.round(y * this.screen.height)];
  }

  async key(name, isDown) {
    this.#keys[isDown ? "add" : "delete"](name);
    await this.page.keyboard[isDown ? "down" : "up"](name);
  }

  async touch(id, at) {
    this.#fingers.set(id, at);
    await this.#send("touchStart", [...this.#fingers]);
  }

  // Moves a finger in a line, with a frame after each of several moves.
  async swipe(id, to, moves = 4) {
    const from = this.#fingers.get(id);
    for (let move = 1; move <= moves; move++) {
      this.#fingers.set(
        id,
        from.map((start, axis) => Math.round(start + ((to[axis] - start) * move) / moves)),
      );
      await this.#send("touchMove", [...this.#fingers]);
      await this.frames();
    }
  }

  async lift(id) {
    await this.#send("touchEnd", [[id, this.#fingers.get(id)]]);
    this.#fingers.delete(id);
  }

  // Ends every touch, as the system does when it takes a gesture over.
  async cancel() {
    if (this.#fingers.size > 0) await this.#send("touchCancel", []);
    this.#fingers.clear();
  }

  async tap(at) {
    await this.touch(0, at);
    await this.lift(0);
  }

  // Chromium delivers a wheel's event some time after it has been sent.
  async wheel(deltaY) {
    await this.page.evaluate(() => {
      window.hasScrolled = false;
      addEventListener("wheel", () => (window.hasScrolled = true), { once: true });
    });
    await this.page.mouse.wheel({ deltaY });
    await this.waitFor(() => hasScrolled);
  }

  async press(controlName) {
    await this.tap(await this.ask(`middle_of("${controlName}")`));
    await this.frames(3);
  }

  // Looks at another tab and comes back.
  async hide() {
    const other = await this.context.newPage();
    await other.bringToFront();
    await this.waitFor(() => document.hidden && !document.hasFocus());
    await other.close();
    await this.page.bringToFront();
    await this.waitFor(() => !document.hidden && document.hasFocus());
  }

  async letGo() {
    await this.cancel();
    for (const name of this.#keys) await this.key(name, false);
    await this.page.mouse.reset();
  }

  #send(type, fingers) {
    const touchPoints = fingers.map(([id, [x, y]]) => ({ id, x, y }));
    return this.#cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
}
