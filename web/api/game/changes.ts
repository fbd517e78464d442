// The sorts of change that a system can take, in place of all its rows: `{ changes: [added, changed] }`.
import { INFO, type Declaration } from './declarations';
import { c } from './native/memory';

/** A sort of change since a system last ran. */
export type Change = Declaration<'change'>;

const change = (name: string, find: () => number): Change => ({ [INFO]: { sort: 'change', name, address: find() } });

/** The entities that the system selects now, and did not then. At its first run, that is all of them. */
export const added = /* @__PURE__ */ change('added', () => c.stoa_declared_stoa_added.value);
/** Those that it selected then too, and that have another value in any of its `read` terms. */
export const changed = /* @__PURE__ */ change('changed', () => c.stoa_declared_stoa_changed.value);
/** Those that it selected then and does not now, with the values that they had. They may be dead. */
export const removed = /* @__PURE__ */ change('removed', () => c.stoa_declared_stoa_removed.value);
