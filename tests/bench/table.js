// The printed table. A case's `targets` has an entry for a peer, or `best` for the fastest of those that `of` lists:
// `{ faster: 4 }`, `{ atMost: 1.15 }` or `{ addsMs: 2 }`. A peer with no target is shown all the same.
// With `less`, that peer's time is first taken from both.
// The entry `stoa_ts` is like `best`, and is for the contender of that name.
const WIDTHS = [18, 11, 16, 11, 20, 0];

function duration(ms) {
  const [scale, unit] = ms < 0.1 ? [1000, 'µs'] : ms < 999.5 ? [1, 'ms'] : [0.001, 's'];
  return `${(ms * scale).toPrecision(3)} ${unit}`;
}

function printRow(...cells) {
  const line = cells.map((cell, i) => `${cell} `.padEnd(WIDTHS[i])).join('');
  console.log(line.trimEnd());
}

function compare(stoa, peer, { atMost, faster, addsMs, of, less }) {
  const verdict = (target, met) =>
    `${target}${of ? ' the best peer' : ''}${less ? `, less ${less}` : ''}: ${met ? 'met' : 'MISSED'}`;
  if (addsMs)
    return [`${(stoa - peer).toFixed(2)} ms more`, verdict(`at most ${addsMs} ms more`, stoa - peer <= addsMs)];
  if (atMost)
    return [`${(stoa / peer).toPrecision(3)}× its time`, verdict(`at most ${atMost}×`, stoa / peer <= atMost)];
  return [
    `${(peer / stoa).toPrecision(3)}× as fast`,
    faster ? verdict(`at least ${faster}×`, peer / stoa >= faster) : '',
  ];
}

export const printHeading = () => printRow('Case', 'Stoa', 'Peer', 'Its time', 'Stoa is', 'Target');

/** Returns whether every target was met. */
export function printCase(name, { stoa, stoa_ts, ...peers }, { best, stoa_ts: inScript, ...targets }) {
  let met = true;
  const fastest = ({ of }) => of.reduce((a, b) => (peers[b] < peers[a] ? b : a));
  if (best) targets[fastest(best)] = best;
  for (const peer of new Set([...Object.keys(peers), ...Object.keys(targets)])) {
    const shared = peers[targets[peer]?.less] ?? 0;
    const [ratio, verdict] = compare(stoa - shared, peers[peer] - shared, targets[peer] ?? {});
    printRow(name, duration(stoa), peer, duration(peers[peer]), ratio, verdict);
    met &&= !verdict.endsWith('MISSED');
  }
  if (!inScript) return met;
  const peer = fastest(inScript);
  return printCase(`${name} (TS)`, { stoa: stoa_ts, [peer]: peers[peer] }, { [peer]: inScript }) && met;
}
