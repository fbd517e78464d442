import type { ComponentType } from 'preact';
import { ConsoleTab } from './console/ConsoleTab';
import { EntitiesTab } from './entities/EntitiesTab';

export interface Tab {
  readonly id: string;
  readonly title: string;
  /** Mounted only while its tab shows, in a column that it may fill. */
  readonly View: ComponentType;
}

export const tabs: readonly Tab[] = [
  // In the order that they show.
  { id: 'console', title: 'Console', View: ConsoleTab },
  { id: 'entities', title: 'Entities', View: EntitiesTab },
];
