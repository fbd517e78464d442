// The rows and columns that the tab shows.
import { useMemo } from 'preact/hooks';
import { usePanel } from '../../ui/context';
import { columnsOf, componentsOf, type Column } from './columns';
import type { Wanted } from './interpret';
import { usePass, type Pass } from './passes';
import { openAncestors, Rows, treeRows } from './rows';
import { useEntitiesState, type Order } from './state';

export interface Listing {
  readonly wanted: Wanted;
  readonly order: Order | null;
  readonly rows: Rows;
  /** False for a list of matches, which has no scenes and nothing to open. */
  readonly nested: boolean;
  readonly matches: number;
  readonly total: number;
  readonly components: readonly string[];
  readonly columns: readonly Column[];
}

export const narrows = ({ filter, search }: Wanted): boolean => filter !== undefined || search !== undefined;

export function useListing(): Pass<Listing> {
  const panel = usePanel();
  const state = useEntitiesState();
  const table = state.view.value === 'table';
  const wanted = state.wanted.value;
  const order = table ? state.order.value : null;
  const nested = !table && !narrows(wanted);
  const selected = panel.selection.value;

  useMemo(() => {
    if (nested && selected !== null)
      state.toggled.value = openAncestors(panel.reader(), state.toggled.peek(), selected);
  }, [nested, selected]);
  const toggled = state.toggled.value;

  const pass = usePass<Listing>(
    (reader, previous) => {
      const total = reader.count();
      const common = { wanted, order, nested, total, components: [], columns: [] };
      if (nested) return { ...common, rows: treeRows(reader, toggled), matches: total };
      const ids = reader.query({ ...wanted, ...order });
      const flat = { ...common, rows: new Rows().append(ids), matches: ids.length };
      if (!table) return flat;
      // Columns are only added, so that they stay put while archetypes empty and fill.
      const present = new Set([...(previous?.components ?? []), ...componentsOf(reader, wanted, ids)]);
      for (const name of present) state.seenComponents.add(name);
      const components = [...state.seenComponents].filter((name) => present.has(name));
      const same = components.length === previous?.components.length;
      return { ...flat, components, columns: same ? previous.columns : columnsOf(reader.description, components) };
    },
    [table, wanted, order, toggled],
  );

  // What was just picked or spawned may be newer than the last pass.
  useMemo(() => {
    const reader = panel.reader();
    if (selected !== null && pass.result.rows.indexOf(selected) < 0 && reader.matches(selected, wanted)) pass.refresh();
  }, [selected]);
  return pass;
}
