// One published tick, in place in the simulation's memory. The other files here read things out of it.
import type { AssetMetrics } from '../asset-metrics';
import { at, type Schema } from '../codec/schema';
import { StoaError } from '../errors';
import type { Heap } from '../link/heap';
import type { Layouts } from '../link/layouts';
import type { Rules } from '../rules';

export interface Archetype {
  /** An index in the description, or -1. */
  readonly prefab: number;
  readonly components: readonly number[];
  /** In the order of a chunk's pages. */
  readonly columns: readonly number[];
}

export interface Span {
  readonly address: number;
  readonly size: number;
}

/** What a snapshot needs of the Link that it came through. */
interface SnapshotSource {
  readonly heap: Heap;
  readonly layouts: Layouts;
  readonly schema: Schema;
  readonly assetMetrics: AssetMetrics;
  readonly rules: Rules;
  retainKept(moment: number, tick: number): Snapshot | null;
}

type List = 'chunk' | 'scene' | 'system' | 'state' | 'buffer';

export class Snapshot {
  readonly link: SnapshotSource;
  readonly heap: Heap;
  readonly layouts: Layouts;
  readonly schema: Schema;
  readonly address: number;
  readonly sequence: number;
  readonly tick: number;
  readonly paused: boolean;
  readonly timeScale: number;
  #archetypes: readonly Archetype[] | undefined;

  constructor(link: SnapshotSource, address: number) {
    this.link = link;
    this.heap = link.heap;
    this.layouts = link.layouts;
    this.schema = link.schema;
    this.address = address;
    const { snapshot } = link.layouts;
    this.sequence = snapshot.sequence(address);
    this.tick = snapshot.tick(address);
    this.paused = snapshot.paused(address);
    this.timeScale = snapshot.time_scale(address);
  }

  count(list: List): number {
    return this.layouts.snapshot[`${list}_count`](this.address);
  }

  /** The address of a view in one of the snapshot's lists. */
  item(list: List, index: number): number {
    return this.layouts.snapshot[`${list}s`](this.address) + index * this.layouts[list].sizeOf;
  }

  items(list: List): number[] {
    const first = this.item(list, 0);
    const { sizeOf } = this.layouts[list];
    return Array.from({ length: this.count(list) }, (_, index) => first + index * sizeOf);
  }

  get archetypes(): readonly Archetype[] {
    const { snapshot, archetype } = this.layouts;
    const words = (array: number, length: number) => Array.from({ length }, (_, index) => this.heap.word(array, index));
    this.#archetypes ??= words(snapshot.archetypes(this.address), snapshot.archetype_count(this.address)).map(
      (view) => ({
        prefab: archetype.prefab(view),
        components: words(archetype.components(view), archetype.component_count(view)),
        columns: words(archetype.columns(view), archetype.column_count(view)),
      }),
    );
    return this.#archetypes;
  }

  archetypeOf(chunk: number): Archetype {
    return at(this.archetypes, this.layouts.chunk.archetype(chunk));
  }

  /** Comes before each read of a page of entities, which a world with no other memory may have taken back. */
  checkEntities(): void {
    if (!this.heap.load(this.address + this.layouts.snapshot.offsetOf.emptied)) return;
    const cause = `The game needed the memory that held the entities of tick ${String(this.tick)}.`;
    throw new StoaError('OUT_OF_MEMORY', `${cause} A later snapshot will have them.`);
  }

  entityPage(chunk: number): number {
    this.checkEntities();
    return this.heap.word(this.layouts.chunk.pages(chunk), 0);
  }

  /** The page of a column that the chunk has. */
  columnPage(chunk: number, column: number): number {
    this.checkEntities();
    return this.heap.word(this.layouts.chunk.pages(chunk), 1 + this.archetypeOf(chunk).columns.indexOf(column));
  }

  buffer(name: string): Span | null {
    const { buffer } = this.layouts;
    const view = this.items('buffer').find((each) => buffer.name(each) === name);
    return view === undefined ? null : { address: buffer.data(view), size: buffer.size(view) };
  }

  /** The address of a tick's entry in the history, or zero if it is out of the history's range. */
  momentAt(tick: number, history = this.layouts.snapshot.history(this.address)): number {
    const { moments, length, first_tick: first } = history;
    return moments && tick >= first && tick <= this.tick
      ? moments + (tick % length) * Uint32Array.BYTES_PER_ELEMENT
      : 0;
  }

  keptTicks(): number[] {
    const history = this.layouts.snapshot.history(this.address);
    const ticks = [];
    for (let tick = history.first_tick, moment; (moment = this.momentAt(tick, history)); tick++) {
      if (this.heap.load(moment)) ticks.push(tick);
    }
    return ticks;
  }

  /** Keeps this snapshot's pages after the page moves on: stoa_snapshot_retain(). */
  retain(): void {
    this.heap.add(this.address + this.layouts.snapshot.offsetOf.retained, 1);
  }

  release(): void {
    // The memory may have grown as the game stopped, after the last refresh.
    this.heap.refresh();
    this.heap.add(this.address + this.layouts.snapshot.offsetOf.retained, -1);
  }
}
