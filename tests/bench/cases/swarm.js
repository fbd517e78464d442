// The worker's whole frame in the swarm demo: its systems, transforms, culling, sorting, draw list and snapshot. `stoa`
// has two threads, and `serial` one.
import assert from 'node:assert/strict';
import { figuresOf } from '../figures.js';
import { instantiate } from '../wasm.js';

const MOTES = 500_000;
const FRAME_MS = 1000 / 60;
const PHASES = ['fixed systems', 'late systems and transforms', 'draw list', 'publishing'];
/** A new swarm takes 60 steps to grow, and its first motes die after 75 more. */
const SETTLING_STEPS = 150;
const MEASURED_STEPS = 121;
/** The search is over sizes that are multiples of this. */
const GRAIN = 20_000;
const MOST_TRIALS = 5;

function trial(game, motes) {
  game.stoa_aim_for(motes);
  game.stoa_steps(SETTLING_STEPS);
  const steps = Array.from({ length: MEASURED_STEPS }, () => {
    const began = performance.now();
    game.stoa_steps(1);
    return [performance.now() - began, ...PHASES.map((_, phase) => game.stoa_phase_ms(phase))];
  });
  const drawn = game.stoa_drawn();
  assert.equal(game.stoa_motes(), motes);
  assert.ok(drawn > motes / 2 && drawn < motes, `${drawn} of ${motes} motes were drawn`);
  const [figures, ...phases] = steps[0].map((_, column) => figuresOf(steps.map((step) => step[column])));
  return { motes, figures, ms: figures.median, phases, drawn, picture: game.stoa_picture() };
}

/** The largest size that was seen to hold. Each guess takes the time to be in proportion to the size. */
function search(game, first) {
  let [holds, fails] = [0, Infinity];
  for (let [last, trials] = [first, 1]; ; trials++) {
    if (last.ms <= FRAME_MS) holds = last.motes;
    else fails = last.motes;
    if (fails - holds <= GRAIN || (holds && trials >= MOST_TRIALS)) return holds;
    const guess = Math.floor((last.motes * FRAME_MS) / last.ms / GRAIN) * GRAIN;
    last = trial(game, Math.min(Math.max(guess, holds + GRAIN), fails - GRAIN));
  }
}

async function report(name, threads, quick) {
  const game = await instantiate('swarm_frame', { now: () => performance.now() }, threads);
  game.stoa_open();
  const full = trial(game, MOTES);
  const split = PHASES.map((phase, i) => `${phase} ${full.phases[i].median.toFixed(2)} ms`).join(', ');
  const count = (motes) => motes.toLocaleString('en');
  console.error(`swarm, ${name}: ${count(MOTES)} motes, ${count(full.drawn)} drawn: ${split}`);
  if (!quick) console.error(`swarm, ${name}: the largest that holds 60 Hz is ${count(search(game, full))} motes`);
  return full;
}

async function measure(_, { quick }) {
  const [stoa, serial] = [await report('two threads', 2, quick), await report('one thread', 1, quick)];
  assert.equal(stoa.picture, serial.picture);
  return { stoa: stoa.figures, frame: { median: FRAME_MS }, serial: serial.figures };
}

export const swarm = { measure, targets: { frame: { atMost: 1 } } };
