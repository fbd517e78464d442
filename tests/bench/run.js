// `npm run bench [-- --only CASE] [-- --json]`. docs/performance.md describes the cases and the method.
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { measure } from './measure.js';

const cases = {};
for (const file of readdirSync(new URL('cases', import.meta.url)).sort()) {
  Object.assign(cases, await import(`./cases/${file}`));
}

const duration = (ms) => (ms < 0.1 ? `${(ms * 1000).toPrecision(3)} µs` : `${ms.toPrecision(3)} ms`);

function compare(stoa, peer, { atMost, faster, addsMs }) {
  if (addsMs) {
    return [
      `${(stoa - peer).toFixed(2)} ms more`,
      `at most ${addsMs} ms more: ${stoa - peer <= addsMs ? 'met' : 'MISSED'}`,
    ];
  }
  const ratio = atMost ? stoa / peer : peer / stoa;
  const met = atMost ? ratio <= atMost : ratio >= faster;
  const [measured, target] = atMost ? ['× its time', `at most ${atMost}×`] : ['× as fast', `at least ${faster}×`];
  return [ratio.toPrecision(3) + measured, `${target}: ${met ? 'met' : 'MISSED'}`];
}

const printRow = (...cells) => console.log(cells.map((cell, i) => cell.padEnd([16, 11, 9, 11, 20, 0][i])).join(''));

const { values } = parseArgs({ options: { only: { type: 'string' }, json: { type: 'boolean' } } });
if (values.only !== undefined && !Object.hasOwn(cases, values.only)) {
  console.error(`There is no case named ${values.only}. The cases are ${Object.keys(cases).join(', ')}.`);
  process.exit(1);
}

const results = {};
printRow('Case', 'Stoa', 'Peer', 'Its time', 'Stoa is', 'Target');
for (const name of values.only ? [values.only] : Object.keys(cases)) {
  const times = (results[name] = await (cases[name].measure ?? measure)(cases[name].contenders));
  for (const [peer, target] of Object.entries(cases[name].targets)) {
    printRow(name, duration(times.stoa), peer, duration(times[peer]), ...compare(times.stoa, times[peer], target));
  }
}
if (values.json) console.log(JSON.stringify(results));
