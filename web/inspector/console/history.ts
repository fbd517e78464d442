import { recall, remember } from '../memory';

const MOST_ENTRIES = 100;

/** What was entered, also on earlier visits, and a place in it. */
export class History {
  #entries: string[];
  /** How far back the prompt is. At 0 it shows the draft. */
  #depth = 0;
  #draft = '';

  constructor() {
    const stored = recall('history');
    this.#entries = Array.isArray(stored) ? stored.filter((each) => typeof each === 'string') : [];
  }

  add(source: string): void {
    this.#entries = [...this.#entries.filter((each) => each !== source), source].slice(-MOST_ENTRIES);
    this.#depth = 0;
    remember('history', this.#entries);
  }

  /** Goes back by one entry, or forward by -1, from what the prompt `shows`. Null at either end. */
  move(by: 1 | -1, shows: string): string | null {
    const depth = this.#depth + by;
    if (depth < 0 || depth > this.#entries.length) return null;
    if (this.#depth === 0) this.#draft = shows;
    this.#depth = depth;
    return this.#entries[this.#entries.length - depth] ?? this.#draft;
  }
}
