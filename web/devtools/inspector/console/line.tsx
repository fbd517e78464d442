import { clip } from './preview';
import { formatEntity } from '../../../protocol/entity-text';
import type { Entry, GameLine } from './transcript';
import { Value } from './value';

function GameText({ line: { text, code, system, tick, repeats } }: { line: GameLine }) {
  return (
    <>
      <span class="console-place">{[system, tick === null ? null : `tick ${tick}`].filter(Boolean).join(' · ')}</span>
      {repeats > 1 && <span class="badge">×{repeats}</span>}
      {code && <b>{code} </b>}
      {clip(text).replace(/(?<=entity )\d{10,16}\b/g, (id) => formatEntity(Number(id)))}
    </>
  );
}

function Content({ entry }: { entry: Entry }) {
  switch (entry.type) {
    case 'input':
      return clip(entry.source);
    case 'result':
      return entry.outcome === 'pending' ? (
        <span class="dim">Waiting…</span>
      ) : (
        <Value value={entry.outcome.value} ids={entry.outcome.ids} />
      );
    case 'print':
      return entry.values.map((value, at) =>
        typeof value === 'string' ? <div key={at}>{clip(value)}</div> : <Value key={at} value={value} />,
      );
    case 'help':
      return (
        <dl>
          {entry.rows.map(([usage, meaning]) => [<dt key={usage}>{usage}</dt>, <dd key={meaning}>{meaning}</dd>])}
        </dl>
      );
    default:
      return <GameText line={entry} />;
  }
}

export function Line({ entry }: { entry: Entry }) {
  const thrown = entry.type === 'result' && entry.outcome !== 'pending' && entry.outcome.thrown;
  return (
    <div class="console-line" data-type={entry.type} data-failed={thrown || entry.type === 'error' || undefined}>
      <Content entry={entry} />
    </div>
  );
}
