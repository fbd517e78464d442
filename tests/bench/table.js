// The printed table, in Markdown. A case's `targets` has an entry for a peer, or `best` for the fastest of those that `of` lists:
// `{ faster: 4 }`, `{ atMost: 1.15 }` or `{ addsMs: 2 }`. A peer with no target is shown all the same.
// With `less`, that peer's time is first taken from both.
// The entry `stoa_ts` is like `best`, and is for the contender of that name.
const WIDTHS = [24, 9, 9, 16, 9, 9, 18, 0];

/** These are no rivals, so no ratio is shown. */
const PARTS = ['its_page', 'with_worker', 'blank'];

function duration(ms) {
  if (ms === undefined) return '';
  const [scale, unit] = ms < 0.1 ? [1000, 'µs'] : ms < 999.5 ? [1, 'ms'] : [0.001, 's'];
  return `${(ms * scale).toPrecision(3)} ${unit}`;
}

const printRow = (...cells) => console.log(`| ${cells.map((cell, i) => cell.padEnd(WIDTHS[i])).join(' | ')} |`);

function compare(stoa, peer, { atMost, faster, addsMs, of, less }, own) {
  const verdict = (target, met) =>
    `${target}${of?.length > 1 ? ' the best' : ''}${less ? `, less ${less}` : ''}: ${met ? 'met' : '**missed**'}`;
  if (own) return ['', ''];
  if (addsMs)
    return [`${(stoa - peer).toFixed(2)} ms more`, verdict(`at most ${addsMs} ms more`, stoa - peer <= addsMs)];
  if (atMost)
    return [`${(stoa / peer).toPrecision(3)}× its time`, verdict(`at most ${atMost}×`, stoa / peer <= atMost)];
  return [
    `${(peer / stoa).toPrecision(3)}× as fast`,
    faster ? verdict(`at least ${faster}×`, peer / stoa >= faster) : '',
  ];
}

export function printHeading() {
  printRow('Case', 'Stoa', 'p99', 'Peer', 'Its time', 'p99', 'Stoa is', 'Target');
  printRow(...WIDTHS.map(() => '---'));
}

/** Returns whether every target was met. */
export function printCase(name, { stoa, stoa_ts, ...peers }, { best, stoa_ts: inScript, ...targets }, note = '') {
  let met = true;
  const fastest = ({ of }) => of.reduce((a, b) => (peers[b].median < peers[a].median ? b : a));
  const both = ({ median, p99 }) => [duration(median), duration(p99)];
  if (best) targets[fastest(best)] = best;
  Object.entries(peers).forEach(([peer, figures], index) => {
    const shared = peers[targets[peer]?.less]?.median ?? 0;
    const [ratio, verdict] = compare(
      stoa.median - shared,
      figures.median - shared,
      targets[peer] ?? {},
      PARTS.includes(peer),
    );
    const own = index ? ['', '', ''] : [`\`${name}\`${note}`, ...both(stoa)];
    printRow(...own, `\`${peer}\``, ...both(figures), ratio, verdict);
    met &&= !verdict.includes('missed');
  });
  if (!inScript) return met;
  const peer = fastest(inScript);
  return printCase(name, { stoa: stoa_ts, [peer]: peers[peer] }, { [peer]: inScript }, ' (TS)') && met;
}
