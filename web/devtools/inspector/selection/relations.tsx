// An entity's pairs, both ways. Each leads to the entity at its other end, and to its own values.
import { useState } from 'preact/hooks';
import { formatEntity } from '../../../protocol/entity-text';
import type { ComponentDescription } from '../../../protocol/description';
import type { EntityInfo, PairInfo } from '../../../protocol/inspect-types';
import { useLive, usePanel } from '../../ui/context';
import { EntityLink } from '../../ui/entity-link';
import { IconButton } from '../../ui/icon-button';
import { Section } from '../../ui/section';
import { parseValue } from '../../ui/values/parse';
import { TextField } from '../../ui/values/text-field';
import { Heading } from './causes';

const PAIRS_SHOWN = 8;
/** A read passes over every pair of the game. */
const REFRESH_MS = 250;

interface Props {
  readonly entity: EntityInfo;
  /** Counts the pane's edits, after each of which it reads again. */
  readonly edits: number;
  readonly onEdited: () => void;
}

interface LinksProps {
  readonly id: number;
  readonly relation: ComponentDescription;
  readonly way: 'to' | 'from' | 'with';
  readonly pairs: readonly PairInfo[];
  readonly onEdited: () => void;
}

function Links({ id, relation: { name }, way, pairs, onEdited }: LinksProps) {
  const panel = usePanel();
  const more = pairs.length - PAIRS_SHOWN;
  if (pairs.length === 0) return null;
  return (
    <>
      <dt>
        <b>{name}</b> {way}
      </dt>
      <dd>
        <ul aria-label={`${name} ${way}`}>
          {pairs.slice(0, PAIRS_SHOWN).map((pair) => (
            <li key={pair.id}>
              <EntityLink id={pair.source === id ? pair.target : pair.source} />
              <span class="selection-spacer" />
              <button type="button" class="ui-link" title="Select the pair" onClick={() => panel.reveal(pair.id)}>
                pair
              </button>
              <IconButton
                icon="close"
                label="Unrelate"
                disabled={panel.past.value !== null}
                onClick={() => void panel.attempt(() => panel.game.inspect.destroy(pair.id).then(onEdited))}
              />
            </li>
          ))}
        </ul>
        {more > 0 && (
          <button
            type="button"
            class="ui-link"
            title="List them all"
            onClick={() =>
              (panel.filter.value =
                way === 'to' ? `${name}.source == ${formatEntity(id)}` : `${name}(${formatEntity(id)})`)
            }
          >
            and {more.toLocaleString('en')} more
          </button>
        )}
      </dd>
    </>
  );
}

function Relate({ id, names, onEdited }: { id: number; names: readonly string[]; onEdited: () => void }) {
  const { inspect } = usePanel().game;
  const [relation, setRelation] = useState(names[0] ?? '');
  const relate = async (text: string) => {
    const target = inspect.find(text.trim()) ?? parseValue(inspect.description, 'entity', text);
    await inspect.relate(id, relation, target as number).then(onEdited);
  };
  return (
    <div class="selection-relate">
      <select
        aria-label="Relation to add"
        value={relation}
        onChange={(event) => setRelation(event.currentTarget.value)}
      >
        {names.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <TextField key={id} text="" placeholder="A target's id or path" label="Target to add" onCommit={relate} />
    </div>
  );
}

export function Relations({ entity: { id, prefab }, edits, onEdited }: Props) {
  const { reader, past } = usePanel();
  const pairs = useLive((from) => from.pairs(id), [id, edits], REFRESH_MS);
  const relations = reader().description.components.filter(({ relation }) => relation);
  const names = relations.map(({ name }) => name);
  if (names.length === 0 || names.includes(prefab ?? '')) return null;
  return (
    <Section title={<Heading text="Relations" count={pairs.length} />}>
      <dl class="selection-facts selection-pairs">
        {relations.flatMap((relation) =>
          (relation.symmetric ? (['with'] as const) : (['to', 'from'] as const)).map((way) => (
            <Links
              key={`${relation.name} ${way}`}
              {...{ id, relation, way, onEdited }}
              pairs={pairs.filter(
                (pair) =>
                  pair.relation === relation.name &&
                  (way === 'with' || pair[way === 'to' ? 'source' : 'target'] === id),
              )}
            />
          )),
        )}
      </dl>
      {!past.value && <Relate id={id} names={names} onEdited={onEdited} />}
    </Section>
  );
}
