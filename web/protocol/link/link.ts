// The page's side of stoa_link and stoa_host. It only reads and writes memory, and never enters the world.
import type { AssetMetrics } from '../asset-metrics';
import { STOA_SNAPSHOT_NEW } from '../constants';
import { readText } from '../memory';
import type { Rules } from '../rules';
import { Schema } from '../codec/schema';
import { Snapshot } from '../snapshot/snapshot';
import { Heap } from './heap';
import { createLayouts, type Layouts } from './layouts';
import { Ring } from './ring';

export class Link {
  readonly heap: Heap;
  readonly layouts: Layouts;
  readonly commands: Ring;
  readonly input: Ring;
  readonly outbox: Ring;
  /** The page has measured these itself, so no snapshot needs to carry them. */
  readonly assetMetrics: AssetMetrics;
  /** Set before the game is handed to anyone. */
  rules!: Rules;
  /** Of the newest snapshot taken. */
  schema: Schema;
  readonly #host: number;
  readonly #link: number;
  #schemaVersion: number | null = null;
  #held: Snapshot | null = null;
  #pinned = false;

  constructor(memory: WebAssembly.Memory, host: number, description: string, assetMetrics: AssetMetrics) {
    this.assetMetrics = assetMetrics;
    this.heap = new Heap(memory);
    this.schema = new Schema(description);
    this.layouts = createLayouts(this.schema, this.heap);
    this.#host = host;
    this.refresh();
    const { layouts } = this;
    this.#link = layouts.host.link(host);
    const ring = (offset: number) =>
      new Ring(this.heap, layouts.ring, this.schema.kind('stoa_message'), this.#link + offset);
    this.commands = ring(layouts.link.offsetOf.commands);
    this.input = ring(layouts.link.offsetOf.input);
    this.outbox = ring(layouts.link.offsetOf.outbox);
  }

  /** The address of the stoa_journal. */
  get journal(): number {
    return this.#link + this.layouts.link.offsetOf.journal;
  }

  /** The newest snapshot, or null before the first. It is the same one until the next microtask. */
  pin(): Snapshot | null {
    if (!this.#pinned) {
      this.#take();
      this.#pinned = true;
      queueMicrotask(this.#unpin);
    }
    return this.#held;
  }

  /** Retains the snapshot that an entry of the history names, if it is that tick's: stoa_snapshot_retain_kept(). */
  retainKept(moment: number, tick: number): Snapshot | null {
    const { heap } = this;
    const sought = this.#link + this.layouts.link.offsetOf.sought;
    const address = moment && heap.load(moment);
    heap.exchange(sought, address);
    this.refresh();
    const found = address !== 0 && heap.load(moment) === address && this.layouts.snapshot.tick(address) === tick;
    const snapshot = found ? new Snapshot(this, address) : null;
    snapshot?.retain();
    heap.exchange(sought, 0);
    return snapshot;
  }

  /** Catches up with the memory's growth. */
  refresh(): void {
    this.heap.refresh();
    this.heap.refresh(this.heap.load(this.#hostField('memory_pages')));
  }

  ringDoorbell(): void {
    this.heap.add(this.#hostField('doorbell'), 1);
    this.heap.notify(this.#hostField('doorbell'));
  }

  /** Allows the next wake-up. Call it before looking for work, or some could be missed. */
  acknowledgeWake(): void {
    this.heap.exchange(this.#hostField('wake_pending'), 0);
  }

  /** While this is called often, the simulation sends no wake-up for a snapshot alone. */
  countFrame(): void {
    this.heap.add(this.#hostField('frames'), 1);
  }

  setSuspended(suspended: boolean): void {
    this.heap.exchange(this.#hostField('suspended'), Number(suspended));
  }

  requestStop(): void {
    this.heap.exchange(this.#hostField('stop'), 1);
  }

  get stopRequested(): boolean {
    return this.heap.load(this.#hostField('stop')) !== 0;
  }

  /** A count that changes as the simulation works, or null while it rests. */
  get heartbeat(): number | null {
    const busy = this.heap.load(this.#hostField('busy'));
    return busy ? this.heap.load(this.#link + this.layouts.link.offsetOf.heartbeat) : null;
  }

  /** What the simulation is running, or was when it crashed. */
  get activity(): { system: string | null; tick: number } {
    const { offsetOf } = this.layouts.link;
    const name = this.heap.load(this.#link + offsetOf.activity);
    this.refresh();
    return { system: readText(this.heap.bytes, name) || null, tick: this.heap.load(this.#link + offsetOf.tick) };
  }

  readonly #unpin = () => {
    this.#pinned = false;
  };

  #hostField(name: keyof Layouts['host']['offsetOf']): number {
    return this.#host + this.layouts.host.offsetOf[name];
  }

  /** The reader's half of the triple buffer: stoa_snapshot_take(). */
  #take(): void {
    const middle = this.#link + this.layouts.link.offsetOf.middle;
    if ((this.heap.load(middle) & STOA_SNAPSHOT_NEW) === 0) return;
    const address = this.heap.exchange(middle, this.#held?.address ?? 0) - STOA_SNAPSHOT_NEW;
    this.refresh();
    const version = this.layouts.snapshot.description_version(address);
    if (version !== this.#schemaVersion) this.schema = new Schema(this.layouts.snapshot.description(address));
    this.#schemaVersion = version;
    this.#held = new Snapshot(this, address);
  }
}
