// What the Entities tab remembers while another tab shows.
import { signal } from '@preact/signals';
import { usePanelState } from '../../ui/context';
import type { Wanted } from './interpret';
import type { Suggestion } from './suggest';

export interface Order {
  readonly sort: string;
  readonly descending: boolean;
}

const KEY = Symbol('entities');

const createState = () => ({
  view: signal<'tree' | 'table'>('tree'),
  /** What the filter's text meant when it last made sense. */
  wanted: signal<Wanted>({}),
  /** Why the text makes none. */
  problem: signal<string | null>(null),
  suggestions: signal<readonly Suggestion[]>([]),
  order: signal<Order | null>(null),
  /** The table's components in the order that they first showed, which a new filter leaves as it is. */
  seenComponents: new Set<string>(),
  /** See isOpen(). */
  toggled: signal<ReadonlySet<number>>(new Set()),
  /** The path of the column whose histogram shows. */
  histogram: signal<string | null>(null),
  scroll: { tree: { top: 0, left: 0 }, table: { top: 0, left: 0 } },
});

export const useEntitiesState = () => usePanelState(KEY, createState);
