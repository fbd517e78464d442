import { useLive, usePanel } from './context';
import { formatEntity } from '../../protocol/entity-text';

/** An entity's name or prefab, and its id. A click selects it. */
export function EntityLink({ id }: { id: number }) {
  const panel = usePanel();
  const entity = useLive((reader) => reader.summary(id), [id], 500);
  const name = entity?.name ?? entity?.prefab;
  return (
    <button
      type="button"
      class={entity ? 'ui-link' : 'ui-link ui-dead'}
      title={entity ? undefined : 'This entity is not alive'}
      onClick={(event) => {
        event.stopPropagation();
        panel.reveal(id);
      }}
    >
      {name ? `${name} ${formatEntity(id)}` : formatEntity(id)}
    </button>
  );
}
