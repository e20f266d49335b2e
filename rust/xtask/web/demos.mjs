// The demos, as a visitor of the published page plays them.

import assert from "node:assert/strict";
import { expect, expectAt } from "./checks.mjs";

const SHIP = "scene.game.ship.position";
const NOTICE = 'part("Notice").text';
const DRAWN_FINGERS = 'part("TouchOverlay").fingers.size()';

export async function a_finger_reaches_every_demo_and_comes_back(game) {
  await game.open("demos/menu/menu");
  for (const name of await game.ask('names_of(part("Cards").get_children())')) {
    await game.press(name);
    await game.draw();
    await expect(game, '[scene.name, part("Back").text]', [name, "Menu"]);
    await game.press("Back");
    await expect(game, "scene.name", "Menu");
  }
}

export async function text_has_12_css_pixels_and_buttons_have_44(game) {
  await game.open("demos/jump_buffer/jump_buffer");
  const [width, height] = await game.ask('on_page(part("Back").size)');
  const [, hint] = await game.ask('on_page(Vector2(0, part("Hint").get_theme_font_size("font_size")))');
  assert.ok(Math.min(width, height) > 43.9 && hint > 11.9, `button ${width} by ${height}, text ${hint}`);
}

export async function a_laptop_with_a_touch_screen_names_its_keys(game) {
  await game.load({ isLaptop: true });
  try {
    await game.open("demos/jump_buffer/jump_buffer");
    await expect(game, '[has_touch_screen(), part("Back").text]', [true, "Menu (Esc)"]);
  } finally {
    await game.load();
  }
}

export async function a_press_just_before_landing_jumps_and_an_earlier_one_does_not(game) {
  const at = game.spot(0.5, 0.7);
  const acts = [
    () => game.page.keyboard.press("Space"),
    () => game.page.mouse.click(...at),
    () => game.tap(at),
  ];
  await game.open("demos/jump_buffer/jump_buffer");
  await game.until("scene.jumper.is_on_floor()");
  await game.tap(at);
  for (const act of acts) {
    // It lands at a speed of 600, about four steps after this.
    await game.until("scene.jumper.velocity.y > 530", 100);
    await act();
    await game.until("scene.jumper.velocity.y < 0", 10);
  }
  await game.until("scene.jumper.velocity.y > 0", 100);
  await game.tap(at);
  await game.until("scene.jumper.is_on_floor()", 100);
  await game.frames(5);
  await expect(game, "scene.jumper.is_on_floor()", true);
}

export async function space_ninja_keeps_to_one_finger_and_draws_no_mouse(game) {
  await game.open("demos/space_ninja/space_ninja");
  const [a, b] = [game.spot(0.3, 0.7), game.spot(0.6, 0.6)];
  const home = await game.ask(`on_page(${SHIP})`);
  await game.touch(0, game.spot(0.005, 0.7));
  await game.swipe(0, a);
  await expect(game, DRAWN_FINGERS, 1);
  await game.lift(0);
  await game.frames(15);
  await expectAt(game, SHIP, home);
  await expect(game, `[${DRAWN_FINGERS}, scene.game.ship.is_following()]`, [0, false]);

  await game.touch(0, a);
  await game.frames(40);
  await game.touch(1, game.spot(0.8, 0.8));
  await game.frames(15);
  await expectAt(game, SHIP, a);
  await game.swipe(0, b);
  await game.swipe(1, a);
  await game.frames(15);
  await expectAt(game, SHIP, b);
  await expect(game, DRAWN_FINGERS, 2);
}

export async function space_ninja_replays_a_slice_by_finger(game) {
  await game.open("demos/space_ninja/space_ninja");
  await game.press("Record");
  const alien = "scene.game.aliens.get_child(0).position";
  await game.until("scene.game.aliens.get_child_count() > 0");
  await game.until(`${alien}.y > scene.game.ship.get_area().position.y + 60`);
  await game.touch(0, game.spot(0.5, 0.7));
  await game.swipe(0, await game.ask(`on_page(${alien})`));
  await game.until("scene.game.score > 0", 20);
  await game.lift(0);
  await game.frames(15);
  await game.press("Record");
  const outcome = `[scene.game.score, ${SHIP}]`;
  const live = await game.ask(outcome);
  await expect(game, NOTICE, `Saved in this browser. Final score: ${live[0]}.`);

  await game.press("Replay");
  await expect(game, "scene.game.score", 0);
  await game.until('not part("Record").disabled');
  await expect(game, outcome, live);
  await expect(game, NOTICE, `The replay matched in every step. Final score: ${live[0]}.`);
}

export async function space_ninja_says_why_a_drag_took_the_ship_from_a_still_finger(game) {
  const [a, b] = [game.spot(0.3, 0.7), game.spot(0.7, 0.8)];
  for (const isOn of [true, false]) {
    await game.open("demos/space_ninja/space_ninja");
    await game.touch(0, a);
    if (!isOn) {
      await game.touch(1, await game.ask('middle_of("BufferTime")'));
      await game.swipe(1, await game.ask('on_page(part("BufferTime").global_position)'));
      await game.lift(1);
    }
    await game.frames(40);
    await game.touch(1, game.spot(0.5, 0.8));
    await game.swipe(1, b);
    await game.frames(15);
    await expectAt(game, SHIP, isOn ? b : a);
    await expect(game, 'part("Explanation").visible', isOn);
    await game.cancel();
  }
}

export async function the_top_bar_takes_a_tap_while_another_finger_is_down(game) {
  await game.open("demos/space_ninja/space_ninja");
  await game.touch(0, game.spot(0.3, 0.7));
  await game.touch(1, await game.ask('middle_of("Relative")'));
  await game.lift(1);
  await game.frames(3);
  await expect(game, "[scene.game.ship.follow.relative, scene.game.ship.is_following()]", [true, true]);
}

export async function a_run_is_not_called_saved_when_the_storage_is_blocked(game) {
  await game.load({ hasStorage: false });
  try {
    await game.open("demos/space_ninja/space_ninja");
    await game.press("Record");
    await game.press("Record");
    assert.match(await game.ask(NOTICE), /^This browser's storage is blocked.* Final score: 0\.$/);
    await game.press("Replay");
    await game.until('not part("Record").disabled');
    assert.match(await game.ask(NOTICE), /^The replay matched/);
  } finally {
    await game.load();
  }
}

export async function two_thumbs_run_and_jump_on_the_course(game) {
  await game.open("demos/course/course");
  await game.until("scene.runner.is_on_floor()");
  await game.touch(0, await game.ask('middle_of("PadRight")'));
  await game.frames(5);
  await game.touch(1, await game.ask('middle_of("PadJump")'));
  await game.frames(3);
  await expect(game, "scene.runner.velocity.sign()", [1, -1]);
  await game.swipe(0, await game.ask('middle_of("PadLeft")'));
  await game.until("scene.runner.velocity.x < 0", 30);
  await game.cancel();
  await game.until("scene.runner.velocity.x == 0", 120);
}

export async function the_page_counts_each_tap_once_on_the_browsers_own_clock(game) {
  await game.load({ isStepped: false });
  try {
    await game.ask('get_tree().change_scene_to_file("res://probe/nodes.tscn")');
    const until = (expression) => game.waitFor((text) => (askGodot(text), answer === "true"), expression);
    await until('str(scene).begins_with("Nodes")');
    for (let i = 0; i < 5; i++) {
      await game.tap(game.spot(0.5, 0.5));
      await game.page.keyboard.press("Space");
      await until(`frame > ${(await game.ask("frame")) + 2}`);
    }
    assert.equal(await game.ask("scene.presses"), 10);
  } finally {
    await game.load();
  }
}
