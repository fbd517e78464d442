// One run of a simulation: its start, its end, and the parts that it ties together.
import type { Journal } from '../replay/host';
import type { Deferred } from '../sim/deferred';
import type { Driver, Signal, SignalListener } from '../sim/driver';
import type { Command } from '../../protocol/codec/schema';
import { CommandQueue } from './commands';
import { Emitter } from './emitter';
import { coded, destroyed, StoaError } from '../../protocol/errors';
import { InputHub } from '../input/hub';
import type { RetainedSnapshot } from '../../protocol/inspect-types';
import { Link } from '../../protocol/link/link';
import { Dispatcher } from './dispatcher';
import { Media, type MediaOptions } from './media';
import { Saves } from './saves';
import { lazyScenes, type UseScenes } from './scenes';
import { createReader } from './reader';
import type { Snapshot } from '../../protocol/snapshot/snapshot';
import type { Mode } from '../types';
import { UnhandledErrors } from './unhandled';
import { watchVisibility } from './visibility';
import { place, Watchdog } from './watchdog';

/** How long the stop hooks get before the worker is ended regardless. */
const STOP_MS = 2000;

/** The simulation can't take back what the page has retained, so the past goes before these can need its memory. */
const ENDS_REWIND = ['stoaResume', 'stoaStep', 'stoaKeepHistory', 'stoaRestore', 'stoaResumeAt', 'stoaLoadRoom'];

/** An earlier snapshot that is drawn and read in place of the newest, whose tick is `present`. */
interface Past {
  readonly snapshot: Snapshot;
  readonly reader: RetainedSnapshot;
  readonly present: number;
}

export interface SessionOptions {
  readonly name: string;
  readonly mode: Mode;
  readonly memory: WebAssembly.Memory;
  readonly stallMs: number;
  readonly canvas: HTMLCanvasElement | undefined;
  readonly pauseWhenHidden: boolean;
  readonly media: MediaOptions;
  readonly storageFolder: string;
  readonly journal: Journal | undefined;
  readonly deferred: Deferred | undefined;
  readonly startDriver: (listener: SignalListener, shouldStop: () => boolean) => Driver;
}

export class Session {
  readonly name: string;
  readonly mode: Mode;
  readonly driver: Driver;
  /** A session that takes another's place gets its listeners. */
  emitter = new Emitter();
  readonly unhandled = new UnhandledErrors();
  readonly media: Media;
  readonly saves: Saves;
  readonly useScenes: UseScenes;
  readonly journal: Journal | undefined;
  readonly input = new InputHub(this);
  /** Resolves once the first snapshot is published, and can be read. */
  readonly started: Promise<void>;
  /** Why no command can be sent any more. */
  failure: StoaError | null = null;
  /** Time stands still, because the game is out of sight. */
  suspended = false;
  past: Past | null = null;
  /** Whether there has been a snapshot. */
  published = false;
  destroyed = false;
  onSnapshot: ((snapshot: Snapshot) => void) | null = null;
  onFailure: ((error: StoaError) => void) | null = null;
  readonly #options: SessionOptions;
  #connection: { readonly link: Link; readonly queue: CommandQueue; readonly dispatcher: Dispatcher } | null = null;
  #start!: { resolve: (ready: Promise<void> | undefined) => void; reject: (error: StoaError) => void };
  #rulesLinked: Promise<void> | undefined;
  #announced = false;
  /** The sequence number of the last snapshot that was passed on. */
  #passedOn = -1;
  #watchdog: Watchdog | undefined;
  readonly #stopWatchingVisibility: (() => void) | undefined;
  #onStopped: (() => void) | null = null;

  constructor(options: SessionOptions) {
    this.#options = options;
    this.name = options.name;
    this.mode = options.mode;
    this.journal = options.journal;
    const input = this.tell;
    this.media = new Media(options.media, {
      input,
      report: (error) => {
        this.report(error);
      },
      ship: (...file) => this.useScenes((library) => library.ship(...file)),
    });
    this.saves = new Saves(this, () => this.#connection?.link.schema.description.id ?? '', options.storageFolder);
    this.useScenes = lazyScenes({
      description: () =>
        (this.published || !this.#connection ? this.snapshot : this.#connection.link).schema.description,
      input,
      expectAssets: (assets) => (this.media.expected = assets),
      assetsIn: () => this.media.arrivals,
      send: async (name, args) => this.send(name, args),
      snapshot: () => this.shown,
      reader: () => createReader(() => this.shown),
    });
    this.started = new Promise((resolve, reject) => (this.#start = { resolve, reject }));
    this.driver = options.startDriver(this.#hear, () => this.#connection?.link.stopRequested ?? false);
    if (options.pauseWhenHidden) this.#stopWatchingVisibility = watchVisibility(options.canvas, this.#suspend);
  }

  /** The pinned snapshot. */
  get snapshot(): Snapshot {
    const snapshot = this.#connection?.link.pin();
    if (!snapshot) throw new RangeError('The game has not started.');
    return snapshot;
  }

  /** What the page sees: an earlier snapshot during a rewind, and otherwise the pinned one. */
  get shown(): Snapshot {
    // Pinning also catches up with a memory that has grown.
    const { snapshot } = this;
    return this.past?.snapshot ?? snapshot;
  }

  get stalled(): boolean {
    return this.#watchdog?.stalled ?? false;
  }

  /** Throws if the command can't be sent. */
  send(name: string, args?: unknown): Promise<unknown> | undefined {
    if (this.failure) throw this.failure;
    const command = this.snapshot.schema.command(name);
    if (ENDS_REWIND.includes(name)) this.showPast(null);
    if (this.past && !command.input && !command.passive) {
      throw coded('REWOUND', `The game can't be changed while tick ${String(this.past.snapshot.tick)} is shown`);
    }
    return this.#post(command, args);
  }

  readonly tell = (name: string, args: object) => {
    const command = this.failure ? undefined : this.#connection?.link.schema.commands.get(name);
    // What the game's own code does wrong in it is reported as an error.
    if (command) this.#post(command, args)?.catch(() => undefined);
  };

  /** Catches up with the simulation, which spares a worker its wake-ups for as long as frames keep coming. */
  beforeFrame(): void {
    this.driver.beforeFrame();
    if (this.mode === 'inline' || this.failure) return;
    this.#connection?.link.countFrame();
    if (this.snapshot.sequence !== this.#passedOn) this.catchUp();
  }

  showPast(past: Past | null): void {
    if (past === this.past) return;
    this.past?.reader.release();
    this.past = past;
    this.onSnapshot?.(this.snapshot);
    this.emitter.emit('rewind', past?.snapshot.tick ?? null);
  }

  /** Called as start() resolves. Its caller's listeners are in place by the next task, and hear what came before. */
  announce(): void {
    this.#announced = true;
    setTimeout(() => {
      this.emitter.open();
    });
  }

  report(error: StoaError): void {
    console.error(error);
    this.unhandled.add(error);
    this.emitter.emit('error', error);
  }

  /** Ends the game because of an error. Only the first call counts. */
  fail(error: StoaError): void {
    if (this.failure) return;
    this.#refuseCommands(error);
    void this.driver.terminate();
    void this.media.close();
    this.onFailure?.(error);
    // Before the first snapshot, start() rejects with it.
    if (this.published) this.report(error);
  }

  async destroy(): Promise<void> {
    const link = this.#connection?.link;
    this.destroyed = true;
    const healthy = this.#announced && !this.failure && !this.stalled;
    this.onSnapshot = this.onFailure = null;
    this.#refuseCommands(destroyed());
    const silenced = this.media.close();
    if (link && healthy) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, STOP_MS);
        this.#onStopped = () => {
          clearTimeout(timer);
          resolve();
        };
        link.requestStop();
        this.ringDoorbell();
      });
    }
    await Promise.all([this.driver.terminate(), silenced, this.saves.close()]);
    this.emitter.open();
    this.emitter.clear();
  }

  #post(command: Command, args: unknown): Promise<unknown> | undefined {
    if (this.journal?.intercept?.(command.name, args, command.input)) return undefined;
    return this.#connection?.queue.send(command, args, this.#options.deferred?.before(command.name));
  }

  #refuseCommands(error: StoaError): void {
    this.failure = error;
    this.#watchdog?.stop();
    this.#stopWatchingVisibility?.();
    this.input.stopWaiting();
    this.#connection?.queue.rejectAll(error);
    this.#start.reject(error);
    this.journal?.close(error);
  }

  readonly ringDoorbell = () => {
    this.#connection?.link.ringDoorbell();
    this.driver.rung();
  };

  readonly #suspend = (suspended: boolean) => {
    if (suspended === this.suspended) return;
    this.suspended = suspended;
    this.#connection?.link.setSuspended(suspended);
    this.ringDoorbell();
  };

  readonly #hear = (signal: Signal) => {
    if (this.#announced) this.emitter.open();
    switch (signal.type) {
      case 'created':
        this.#connect(signal.host, signal.description);
        break;
      case 'wake':
        this.catchUp();
        break;
      case 'fault':
        this.#fault(signal);
        break;
      case 'stopped':
        this.#connection?.dispatcher.deliver(Infinity);
        this.#onStopped?.();
    }
  };

  #connect(host: number, description: string): void {
    let link: Link;
    try {
      link = new Link(this.#options.memory, host, description, this.media.assets.metrics);
    } catch (cause) {
      this.fail(coded('BAD_MESSAGE', "The game's description can't be read", { cause, fatal: true }));
      return;
    }
    const queue = new CommandQueue(link, this.ringDoorbell);
    this.#connection = { link, queue, dispatcher: new Dispatcher(this, link, queue) };
    this.#rulesLinked = this.driver.rules().then((rules) => void (link.rules = rules));
    // If the game never starts, nobody waits for this.
    this.#rulesLinked.catch(() => undefined);
    link.setSuspended(this.suspended);
    this.journal?.connect(this, link);
    if (this.mode === 'worker' && !this.failure) this.#watchdog = new Watchdog(this, link, this.#options.stallMs);
  }

  #fault({ code, cause, stack, trace }: Extract<Signal, { type: 'fault' }>): void {
    this.catchUp();
    const activity = this.#connection?.link.activity;
    const details = { ...activity, fatal: true, cause: trace ? undefined : stack, trace };
    // The kernel's refusal of a declaration is a whole message already.
    if (!activity && cause.endsWith('.')) this.fail(new StoaError(code, cause, details));
    else if (!this.#onStopped) this.fail(coded(code, activity ? `${cause}, ${place(activity)}` : cause, details));
    else this.report(coded(code, `${cause}, while it was stopping`, details));
    this.#onStopped?.();
  }

  /** Takes the newest snapshot, delivers the messages that waited for it, and sends what did not fit before. */
  catchUp(): void {
    if (!this.#connection) return;
    const { link, queue, dispatcher } = this.#connection;
    link.refresh();
    link.acknowledgeWake();
    // A world that is stopping takes its snapshots apart.
    if (this.#onStopped) return;
    const snapshot = link.pin();
    if (snapshot) {
      this.published = true;
      this.#passedOn = snapshot.sequence;
      this.#start.resolve(this.#rulesLinked);
      if (snapshot.tick !== this.past?.present) this.showPast(null);
      if (!this.failure) this.media.follow(snapshot, this.suspended);
    }
    dispatcher.deliver(snapshot?.sequence ?? -1);
    if (snapshot) this.onSnapshot?.(snapshot);
    queue.flush();
  }
}
