// Checks of the game's state. Each names the GDScript expression that it asked.

import { isDeepStrictEqual } from "node:util";

function fail(expression, actual, wanted) {
  throw new Error(`${expression}: got ${JSON.stringify(actual)}, wanted ${JSON.stringify(wanted)}`);
}

export async function expect(game, expression, wanted) {
  const actual = await game.ask(expression);
  if (!isDeepStrictEqual(actual, wanted)) fail(expression, actual, wanted);
}

// For a point or a motion in the viewport, against one in CSS pixels.
export async function expectAt(game, expression, wanted) {
  const actual = await game.ask(`on_page(${expression})`);
  if (!(Math.hypot(actual[0] - wanted[0], actual[1] - wanted[1]) < 1)) fail(expression, actual, wanted);
}
