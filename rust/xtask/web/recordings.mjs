// Exact recordings, whose journal must survive in the browser's storage. The scene is probe/journal.tscn.

import assert from "node:assert/strict";
import { expect } from "./checks.mjs";

// Whether the browser has stored a journal with this text in it, or for null whether it has none of the
// recorder's files. The engine writes to that storage in the background.
async function isStored(text) {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open("/userfs"));
  const store = database.transaction("FILE_DATA").objectStore("FILE_DATA");
  const [names, files] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
  database.close();
  for (let frame = 0; frame < 10; frame++) runFrame();
  if (text === null) return !names.some((name) => name.includes("/recordings/"));
  const hasText = (file) => new TextDecoder().decode(file.contents).includes(text);
  return files.some((file, index) => names[index].endsWith(".unfinished") && hasText(file));
}

// A browser cannot restart a game with `--fixed-fps`, and the recorder warns of that.
async function startRecording(game) {
  await game.open("probe/journal");
  await game.ask("scene.recorder.start()");
  await game.frames(3);
  const warning = game.errors.findIndex((line) => line.includes("Record on a desktop"));
  assert.notEqual(warning, -1, "the warning");
  // Its second line is the place in the source.
  game.errors.splice(warning, 2);
}

export async function an_exact_recording_is_recovered_after_its_tab_is_closed(game) {
  await startRecording(game);
  await expect(game, "scene.endings()", ["unfinished"]);
  await game.page.keyboard.press("KeyQ");
  await game.frames(3);
  const drawn = await game.ask("scene.drawn");
  await game.waitFor(isStored, `[${drawn}]`);

  await game.load();
  await startRecording(game);
  await expect(game, "scene.endings()", ["recovered.json", "unfinished"]);
  await game.ask("scene.recorder.stop()");
  await game.ask("scene.replay_recovered()");
  await game.until("not scene.replayer.is_playing()", 5000);
  await expect(game, "[scene.drawn, scene.replayer.is_in_sync(), scene.endings()]", [drawn, true, []]);

  // The engine reports a file that is deleted while it stores the folder, and stores the rest next time.
  await game.waitFor(isStored, null);
  game.errors = game.errors.filter((line) => !line.startsWith("Failed to save IDB file system: No such file"));
}
