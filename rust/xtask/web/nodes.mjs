// The nodes on an empty screen: probe/nodes.tscn. Space and the left button are the action "fire".

import assert from "node:assert/strict";
import { expect, expectAt } from "./checks.mjs";

const PRESSES = "[scene.presses, scene.ticks_with_a_press]";
const TOUCHES = "[scene.touches_started, scene.touches_ended]";
const FOLLOWING = "[scene.follow.is_following(), scene.is_auto_firing()]";
const SHIP = "scene.ship.position";

// Returns three points well inside the margin.
async function start(game) {
  await game.open("probe/nodes");
  return [game.spot(0.3, 0.7), game.spot(0.6, 0.4), game.spot(0.8, 0.8)];
}

const way = (from, to) => [to[0] - from[0], to[1] - from[1]];

export async function a_key_a_click_and_a_tap_within_a_frame_are_one_press_each(game) {
  const [a] = await start(game);
  const acts = [
    () => game.page.keyboard.press("Space"),
    () => game.page.mouse.click(...a),
    () => game.tap(a),
  ];
  for (const [done, act] of acts.entries()) {
    await act();
    await game.frames();
    await expect(game, PRESSES, [done + 1, done + 1]);
    await game.frames(3);
    await expect(game, `${PRESSES} + [scene.buffer.is_held()]`, [done + 1, done + 1, false]);
  }
}

export async function a_key_that_repeats_is_one_press(game) {
  await start(game);
  for (let i = 0; i < 4; i++) {
    await game.key("Space", true);
    await game.frames(2);
  }
  await expect(game, `${PRESSES} + [scene.buffer.is_held()]`, [1, 1, true]);
}

export async function the_ship_follows_the_mouse_while_its_button_is_down(game) {
  const [a, b, c] = await start(game);
  await game.page.mouse.move(...a);
  await game.page.mouse.down();
  await game.page.mouse.move(...b, { steps: 3 });
  await game.frames();
  await game.page.mouse.up();
  await game.page.mouse.move(...c);
  await game.frames(2);
  await expectAt(game, SHIP, b);
  await expect(game, TOUCHES, [1, 1]);
}

export async function a_finger_that_rests_and_moves_on_is_one_touch(game) {
  const [a, b, c] = await start(game);
  await game.touch(0, a);
  for (const to of [b, c]) {
    await game.frames(30);
    await game.swipe(0, to);
    await expectAt(game, SHIP, to);
  }
  await expect(game, `${TOUCHES} + ${FOLLOWING}`, [1, 0, true, true]);
  await game.lift(0);
  await game.frames(2);
  await expect(game, `${TOUCHES} + ${FOLLOWING}`, [1, 1, false, false]);
}

export async function a_tap_leaves_the_ship_with_a_resting_finger_and_a_drag_takes_it(game) {
  const [a, b, c] = await start(game);
  await game.touch(0, a);
  await game.frames(40);
  await game.touch(1, c);
  await game.swipe(1, [c[0] + 4, c[1]]);
  await game.lift(1);
  await game.frames(2);
  await expectAt(game, SHIP, a);
  await expect(game, `${TOUCHES} + ${FOLLOWING}`, [1, 0, true, true]);
  await game.touch(1, c);
  await game.swipe(1, b);
  await expectAt(game, SHIP, b);
}

export async function a_wheel_notch_is_one_press(game) {
  const [a] = await start(game);
  await game.page.mouse.move(...a);
  let notches = 0;
  // Chrome's notch is 100 or 120 pixels, and a Mac's can be 4.
  for (const [deltaY, framesApart] of [
    [120, 1],
    [100, 10],
    [4, 10],
  ]) {
    for (let i = 0; i < 3; i++) {
      await game.wheel(deltaY);
      await game.frames(framesApart);
      await expect(game, "scene.wheel_presses", ++notches);
    }
  }
}

export async function a_fingers_motion_counts_once(game) {
  const [a, b] = await start(game);
  await game.touch(0, a);
  await game.swipe(0, b);
  await game.frames(2);
  // Without this habit of the browser's, the test would prove nothing.
  await expect(game, "scene.shadows > 0", true);
  const ratio = game.screen.deviceScaleFactor;
  await expect(
    game,
    "scene.mouse_motion.round()",
    way(a, b).map((cssPixels) => cssPixels * ratio),
  );
}

export async function a_swipe_in_from_any_edge_is_ignored(game) {
  const [a] = await start(game);
  for (const edge of [
    [0.005, 0.5],
    [0.995, 0.5],
    [0.5, 0.005],
    [0.5, 0.995],
  ]) {
    await game.touch(0, game.spot(...edge));
    await game.swipe(0, a);
    await game.lift(0);
    await game.frames(2);
    await expect(game, `[${SHIP}] + ${TOUCHES} + ${FOLLOWING}`, [[0, 0], 0, 0, false, false]);
  }
}

export async function a_second_finger_waits_until_the_first_lifts(game) {
  const [a, b, c] = await start(game);
  await game.touch(0, a);
  await game.touch(1, c);
  await game.swipe(1, game.spot(0.7, 0.2));
  await expectAt(game, SHIP, a);
  await game.swipe(0, b);
  await expectAt(game, SHIP, b);
  // With two fingers, the engine's own `relative` is wrong.
  await expectAt(game, "scene.relative_ship.position", way(a, b));
  await game.lift(0);
  await game.swipe(1, c);
  await expectAt(game, SHIP, c);
  await expect(game, TOUCHES, [2, 1]);
}

export async function a_cancel_ends_every_touch(game) {
  const [a, b, c] = await start(game);
  await game.touch(0, a);
  await game.touch(1, c);
  await game.swipe(0, b);
  await game.cancel();
  await game.frames(2);
  await expect(game, `${FOLLOWING} + [scene.buffer.is_held()]`, [false, false, false]);
  await expectAt(game, SHIP, b);
  await game.touch(0, c);
  await game.frames();
  await expectAt(game, SHIP, c);
}

export async function nothing_stays_held_in_a_hidden_tab(game) {
  const [a, b] = await start(game);
  const held = `${FOLLOWING} + [scene.buffer.is_held(), scene.tick_input.is_action_pressed("right")]`;
  await game.touch(0, a);
  await game.key("Space", true);
  await game.key("ArrowRight", true);
  await game.frames(2);
  await expect(game, held, [true, true, true, true]);
  // The releases go to the other tab.
  await game.hide();
  await game.frames(2);
  await expect(game, held, [false, false, false, false]);

  await game.letGo();
  await game.frames(2);
  const presses = await game.ask("scene.presses");
  await game.page.keyboard.press("Space");
  await game.frames(2);
  await expect(game, "scene.presses", presses + 1);
  await game.tap(b);
  await game.frames();
  await expectAt(game, SHIP, b);
}

// Whether the browser's storage has this text. The engine writes to it in the background.
async function isStored(text) {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open("/userfs"));
  const files = await done(database.transaction("FILE_DATA").objectStore("FILE_DATA").getAll());
  database.close();
  runFrame();
  return files.some((file) => new TextDecoder().decode(file.contents) === text);
}

async function record(game, play) {
  await game.ask("scene.recorder.start()");
  await game.frames(2);
  await play();
  await game.frames(3);
  await game.waitFor(isStored, await game.ask("scene.save()"));
  return game.ask("scene.trace");
}

export async function a_recording_outlives_a_reload_and_replays_the_same(game) {
  await start(game);
  await record(game, () => game.page.keyboard.press("Space"));
  const [a, b, c] = await start(game);
  const live = await record(game, async () => {
    await game.page.keyboard.press("Space");
    await game.frames(2);
    await game.touch(0, a);
    await game.touch(1, c);
    await game.swipe(0, b);
    await game.lift(0);
    await game.swipe(1, a);
    await game.cancel();
    await game.frames(2);
    await game.page.mouse.click(...c);
    await game.wheel(120);
  });
  await expect(game, `${PRESSES} + [scene.wheel_presses]`, [3, 3, 1]);

  await game.load();
  await start(game);
  await game.ask("scene.replay_saved()");
  await game.until("not scene.replayer.is_playing()");
  const replayed = await game.ask("scene.trace");
  assert.deepEqual(replayed.slice(0, live.length - 1), live.slice(0, -1));
}
