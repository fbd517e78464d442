// A scripted player of arena. It sees through game.inspect and the channels, and acts through game.input alone.

/** Steps between decisions: a reaction time of 0.15 seconds. */
export const REACTION = 9;

const FAVOURITES = ['nova', 'missiles', 'turrets', 'shotgun', 'power', 'haste', 'heart', 'magnet', 'boots', 'mend'];
const HEADINGS = Array.from({ length: 16 }, (_, i) => ({
  x: Math.cos((i * Math.PI) / 8),
  y: Math.sin((i * Math.PI) / 8),
}));
const SPEED = 190;

/** Rows of `[x, y, ...columns]` for what is within `reach` of `me`, with x and y measured from there. */
function around(inspect, me, filter, reach, columns) {
  const rows = [];
  const visit = ({ count, columns: [xs, ys, ...rest] }) => {
    for (let row = 0; row < count; row++) {
      const [x, y] = [xs[row] - me.x, ys[row] - me.y];
      if (x * x + y * y < reach * reach) rows.push([x, y, ...rest.map((column) => column[row])]);
    }
  };
  inspect.forEachChunk(['WorldTransform.x', 'WorldTransform.y', ...columns], visit, filter);
  return rows;
}

/** Circles to keep out of, with their velocities. */
function threats(inspect, me) {
  const moving = ['Velocity.x', 'Velocity.y'];
  const strips = around(inspect, me, 'Strip', 700, ['WorldTransform.rotation', 'Sprite.width', 'Sprite.height']);
  return [
    ...around(inspect, me, 'Enemy', 260, [...moving, 'Spatial.radius']),
    ...around(inspect, me, 'Bolt', 260, moving).map((bolt) => [...bolt, 8]),
    ...around(inspect, me, 'Bomb', 400, ['Sprite.width']).map(([x, y, width]) => [x, y, 0, 0, width / 2]),
    ...strips.flatMap(([x, y, angle, length, breadth]) =>
      Array.from({ length: Math.ceil(length / 40) }, (_, i) => {
        return [x + Math.cos(angle) * 40 * i, y + Math.sin(angle) * 40 * i, 0, 0, breadth / 2];
      }),
    ),
  ];
}

function danger(circles, heading, seconds) {
  let sum = 0;
  for (const [x, y, vx, vy, radius] of circles) {
    const [dx, dy] = [x + (vx - heading.x * SPEED) * seconds, y + (vy - heading.y * SPEED) * seconds];
    const gap = Math.sqrt(dx * dx + dy * dy) - radius;
    if (gap < 70) sum += ((70 - gap) / 50) ** 3;
  }
  return sum;
}

function fight({ inspect, input, channels }) {
  const player = inspect.find('player');
  const me = { x: inspect.value(player, 'Transform.x'), y: inspect.value(player, 'Transform.y') };
  const circles = threats(inspect, me);
  const lure = { x: 0, y: 0 };
  for (const [x, y, xp, healing] of around(inspect, me, 'Pickup', 600, ['Pickup.xp', 'Pickup.healing'])) {
    const weight = (xp + healing) / (x * x + y * y + 900) ** 1.5;
    lure.x += x * weight;
    lure.y += y * weight;
  }
  const pull = Math.hypot(lure.x, lure.y) || 1;
  const [best] = HEADINGS.map((heading) => {
    const risk = danger(circles, heading, 0.15) + 0.5 * danger(circles, heading, 0.4);
    return { heading, risk, cost: risk - (0.6 * (heading.x * lure.x + heading.y * lure.y)) / pull };
  }).sort((a, b) => a.cost - b.cost);
  input.press('move', best.heading);
  if (best.risk > 3 && channels.vitals.value.dash === 1) input.tap('dash');
}

// It spreads its picks, and among upgrades of one rank has its favourites.
function pickCard({ input, channels }) {
  const costs = channels.cards.value.map(({ upgrade, rank }) => FAVOURITES.indexOf(upgrade) + 1.5 * rank);
  const way = costs.indexOf(Math.min(...costs)) - channels.cursor.value;
  input.tap(way === 0 ? 'confirm' : way > 0 ? 'next' : 'previous');
}

/**
 * Makes one decision, and steps a paused game on to the next. It starts a run from the title, and again after a death.
 * With `still`, it picks cards but does not move.
 */
export async function playTurn(game, { still = false } = {}) {
  const mode = game.channels.mode.value;
  if (mode === 'choosing') pickCard(game);
  else if (mode !== 'playing') game.input.tap('confirm');
  else if (still) game.input.release('move');
  else fight(game);
  await game.step(REACTION);
}
