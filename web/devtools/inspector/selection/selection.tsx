// The pane that shows and edits the selected entity.
import { useState } from 'preact/hooks';
import { formatEntity } from '../../../protocol/entity-text';
import type { EntityInfo } from '../../../protocol/inspect-types';
import { useLive, usePanel, usePanelState } from '../../ui/context';
import { Causes } from './causes';
import { Components } from './components';
import { Identity } from './identity';
import { Relations } from './relations';
import { Spawn } from './spawn';

const LAST_SEEN = Symbol('last seen');

interface LastSeen {
  readonly entity: EntityInfo;
  readonly path: string;
  readonly tick: number;
}

function Selected({ id }: { id: number }) {
  const past = usePanel().past.value;
  const last = usePanelState(LAST_SEEN, () => ({ seen: null as LastSeen | null }));
  // An editor lets go of what was typed once the edit is in, and must not show the old value until the next read.
  const [edits, setEdits] = useState(0);
  const onEdited = () => setEdits((count) => count + 1);
  const { alive, seen, systems } = useLive(
    (reader) => {
      const entity = reader.entity(id, { children: false });
      if (entity) last.seen = { entity, path: reader.path(id) ?? '', tick: reader.tick };
      return { alive: entity !== null, seen: last.seen, systems: entity ? reader.systems(id) : [] };
    },
    [id, edits],
  );
  if (seen?.entity.id !== id || (past && !alive)) {
    return (
      <p class="selection-death" role="status">
        {formatEntity(id)} is not alive{past && ` at tick ${past.tick.toLocaleString('en')}`}.
      </p>
    );
  }
  const { entity, path, tick } = seen;
  return (
    <>
      {!alive && (
        <p class="selection-death" role="status">
          This entity was destroyed. These are its values as last seen, at tick {tick.toLocaleString('en')}.
        </p>
      )}
      <Identity key={id} entity={entity} path={path} alive={alive} onEdited={onEdited} />
      {alive && <Relations entity={entity} edits={edits} onEdited={onEdited} />}
      <Components entity={entity} systems={systems} alive={alive && !past} onEdited={onEdited} />
      {alive && <Causes id={id} systems={systems} />}
    </>
  );
}

export function Selection() {
  const { selection, canvas } = usePanel();
  const id = selection.value;
  return (
    <section class="selection" aria-label="Selection">
      <Spawn />
      {id === null ? (
        <p class="empty">Select an entity from the list{canvas && ', or Alt+click it in the game'}.</p>
      ) : (
        <Selected id={id} />
      )}
    </section>
  );
}
