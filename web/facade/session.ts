// One run of a simulation: its start, the traffic in both directions, and its end.
import type { Order } from '../audio/mixer';
import type { Journal } from '../replay/host';
import type { Driver, Signal, SignalListener } from '../sim/driver';
import { decode } from './codec/decode';
import { at, type Command } from './codec/schema';
import { CommandQueue } from './commands';
import { Emitter } from './emitter';
import { coded, StoaError } from './errors';
import { InputHub } from './input/hub';
import type { RetainedSnapshot } from './inspect-types';
import { Link } from './link/link';
import type { Message } from './link/ring';
import { Media, type MediaOptions } from './media';
import { lazyScenes, type UseScenes } from './scenes';
import { createReader } from './snapshot/reader';
import type { Snapshot } from './snapshot/snapshot';
import type { LogLine, Mode } from './types';
import { watchVisibility } from './visibility';
import { watchForStalls } from './watchdog';

/** How long the stop hooks get before the worker is ended regardless. */
const STOP_MS = 2000;
/** A start does more than a step, and one that is given up can't recover, so it gets at least this long. */
const START_STALL_MS = 10_000;

/** The commands that leave the world as it is, and so may be sent while the past is shown. */
const ONLOOKERS = ['stoaPause', 'stoaTimeScale', 'stoaHash', 'stoaProfile', 'stoaLook'];

/** An earlier snapshot that is drawn in place of the newest, whose tick is `present`. */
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
  readonly journal: Journal | undefined;
  readonly startDriver: (listener: SignalListener, shouldStop: () => boolean) => Driver;
}

/** A stoa_report. */
interface Report {
  readonly code: string;
  readonly text: string;
  readonly system: string;
  readonly tick: number;
  readonly fatal: boolean;
}

function place({ system, tick }: { system: string | null; tick: number }): string {
  return `${system ? `in ${system}` : 'outside any system'} at tick ${String(tick)}`;
}

function toError({ code, text, system, tick, fatal }: Report): StoaError {
  return new StoaError(code, text, { system: system || null, tick, fatal });
}

export class Session {
  readonly mode: Mode;
  readonly driver: Driver;
  readonly emitter = new Emitter();
  readonly media: Media;
  readonly useScenes: UseScenes;
  readonly journal: Journal | undefined;
  readonly input = new InputHub(this);
  /** Resolves with the first snapshot's publishing. */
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
  #connection: { readonly link: Link; readonly queue: CommandQueue } | null = null;
  /** Answers and events whose snapshot has not been published. */
  #early: Message[] = [];
  #start!: { resolve: () => void; reject: (error: StoaError) => void };
  #announced = false;
  /** The sequence number of the last snapshot that was passed on. */
  #pumped = -1;
  #stalledAt: number | null = null;
  readonly #stopWatching: (() => void)[] = [];
  #onStopped: (() => void) | null = null;

  constructor(options: SessionOptions) {
    this.#options = options;
    this.mode = options.mode;
    this.journal = options.journal;
    // The first assets come in before there is a snapshot.
    const input = (name: string, args: object) => {
      const command = this.#connection?.link.schema.commands.get(name);
      if (command) void this.#post(command, args);
    };
    this.media = new Media(options.media, {
      input,
      report: (error) => {
        this.report(error);
      },
      ship: (...file) => this.useScenes((library) => library.ship(...file)),
    });
    this.useScenes = lazyScenes({
      description: () =>
        (this.published || !this.#connection ? this.snapshot : this.#connection.link).schema.description,
      input,
      expectAssets: (assets) => (this.media.expected = assets),
      assetsIn: () => this.media.arrivals,
      send: async (name, args) => this.send(name, args),
      snapshot: () => this.snapshot,
      reader: () => createReader(() => this.snapshot),
    });
    this.started = new Promise((resolve, reject) => (this.#start = { resolve, reject }));
    this.driver = options.startDriver(this.#hear, () => this.#connection?.link.stopRequested ?? false);
    if (options.pauseWhenHidden) this.#stopWatching.push(watchVisibility(options.canvas, this.#suspend));
  }

  /** The pinned snapshot. */
  get snapshot(): Snapshot {
    const snapshot = this.#connection?.link.pin();
    if (!snapshot) throw new RangeError('The game has not started.');
    return snapshot;
  }

  /** Whether the worker is still stuck where it was when 'stall' was raised. */
  get stalled(): boolean {
    return this.#stalledAt !== null && this.#stalledAt === this.#connection?.link.heartbeat;
  }

  /** Throws if the command can't be sent. */
  send(name: string, args?: unknown): Promise<unknown> | undefined {
    if (this.failure) throw this.failure;
    const command = this.snapshot.schema.command(name);
    // The simulation can't take back what the page has retained, so that goes before the game can need the memory.
    if (!command.input && !ONLOOKERS.includes(name)) this.showPast(null);
    return this.#post(command, args);
  }

  /** Catches up with the simulation, which spares a worker its wake-ups for as long as frames keep coming. */
  beforeFrame(): void {
    this.driver.beforeFrame();
    if (this.mode === 'inline' || this.failure) return;
    this.#connection?.link.countFrame();
    if (this.snapshot.sequence !== this.#pumped) this.#pump();
  }

  showPast(past: Past | null): void {
    if (past === this.past) return;
    this.past?.reader.release();
    this.past = past;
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
    this.#refuseCommands(coded('DESTROYED', 'The game was destroyed'));
    const silenced = this.media.close();
    if (link && healthy) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, STOP_MS);
        this.#onStopped = () => {
          clearTimeout(timer);
          resolve();
        };
        link.requestStop();
        this.#ringDoorbell();
      });
    }
    await Promise.all([this.driver.terminate(), silenced]);
    this.emitter.open();
    this.emitter.clear();
  }

  #post(command: Command, args: unknown): Promise<unknown> | undefined {
    if (this.journal?.intercept?.(command.name, args, command.input)) return undefined;
    return this.#connection?.queue.send(command, args);
  }

  #refuseCommands(error: StoaError): void {
    this.failure = error;
    for (const stop of this.#stopWatching.splice(0)) stop();
    this.input.stopWaiting();
    this.#connection?.queue.rejectAll(error);
    this.#start.reject(error);
    this.journal?.close(error);
  }

  readonly #ringDoorbell = () => {
    this.#connection?.link.ringDoorbell();
    this.driver.rung();
  };

  readonly #suspend = (suspended: boolean) => {
    if (suspended === this.suspended) return;
    this.suspended = suspended;
    this.#connection?.link.setSuspended(suspended);
    this.#ringDoorbell();
  };

  readonly #hear = (signal: Signal) => {
    if (this.#announced) this.emitter.open();
    switch (signal.type) {
      case 'created':
        this.#connect(signal.host, signal.description);
        break;
      case 'wake':
        this.#pump();
        break;
      case 'fault':
        this.#fault(signal);
        break;
      case 'stopped':
        this.#receive(Infinity);
        this.#onStopped?.();
    }
  };

  #connect(host: number, description: string): void {
    let link: Link;
    try {
      link = new Link(this.#options.memory, host, description, this.media.assets.frameSizes);
    } catch (cause) {
      this.fail(coded('BAD_MESSAGE', "The game's description can't be read", { cause, fatal: true }));
      return;
    }
    this.#connection = { link, queue: new CommandQueue(link, this.#ringDoorbell) };
    link.setSuspended(this.suspended);
    this.journal?.connect(this, link);
    if (this.mode === 'inline' || this.failure) return;
    const { stallMs } = this.#options;
    const startMs = Math.max(stallMs, START_STALL_MS);
    const heartbeat = () => link.heartbeat;
    this.#stopWatching.push(
      watchForStalls(heartbeat, stallMs, () => {
        this.#stall(link);
      }),
      watchForStalls(heartbeat, startMs, () => {
        if (this.published) return;
        const cause = `The game did not start: it was stuck for ${String(startMs)} ms`;
        this.fail(coded('STALLED', `${cause} ${place(link.activity)}`, { ...link.activity, fatal: true }));
      }),
    );
  }

  #stall(link: Link): void {
    this.#stalledAt = link.heartbeat;
    // What it logged before it stuck is the best clue.
    this.#pump();
    const { activity } = link;
    const error = coded(
      'STALLED',
      `The game has been stuck for ${String(this.#options.stallMs)} ms ${place(activity)}`,
      activity,
    );
    console.warn(error);
    this.emitter.emit('stall', error);
  }

  #fault({ code, cause, stack }: Extract<Signal, { type: 'fault' }>): void {
    this.#pump();
    const activity = this.#connection?.link.activity;
    const details = { ...activity, fatal: true, cause: stack };
    // The kernel's refusal of a declaration is a whole message already.
    if (!activity && cause.endsWith('.')) this.fail(new StoaError(code, cause, details));
    else if (!this.#onStopped) this.fail(coded(code, activity ? `${cause}, ${place(activity)}` : cause, details));
    else this.report(coded(code, `${cause}, while it was stopping`, details));
    this.#onStopped?.();
  }

  #pump(): void {
    if (!this.#connection) return;
    const { link, queue } = this.#connection;
    link.refresh();
    link.acknowledgeWake();
    // A world that is stopping takes its snapshots apart.
    if (this.#onStopped) return;
    const snapshot = link.pin();
    if (snapshot) {
      this.published = true;
      this.#pumped = snapshot.sequence;
      this.#start.resolve();
      if (snapshot.tick !== this.past?.present) this.showPast(null);
      if (!this.failure) this.media.follow(snapshot, this.suspended);
    }
    this.#receive(snapshot?.sequence ?? -1);
    if (snapshot) this.onSnapshot?.(snapshot);
    queue.flush();
  }

  /** Drains the outbox, and delivers all that does not wait for a snapshot later than `sequence`. */
  #receive(sequence: number): void {
    if (!this.#connection) return;
    const { link, queue } = this.#connection;
    link.refresh();
    if (link.outbox.used === 0 && this.#early.length === 0) return;
    const crowded = link.outbox.used > link.outbox.capacity / 4;
    const messages = this.#early.concat(link.outbox.drain());
    if (crowded) this.#ringDoorbell();
    this.#early = [];
    const readReport = (message: Message) => decode(link.schema.kind('stoa_report'), message.payload, 0) as Report;
    for (const message of messages) {
      // The first snapshot waits for its assets, so their requests can't wait for it. A replay has its own answers, and
      // says so if they are not enough.
      const isRequest = message.type === 'load' || message.type === 'unload';
      const urgent = this.journal?.replay ? message.type === 'journal' : isRequest;
      if (message.type === 'log') this.#log(readReport(message));
      else if (message.type === 'error') this.#error(toError(readReport(message)));
      else if (message.sequence > sequence && (this.published || !urgent)) this.#early.push(message);
      else if (message.type === 'journal') this.journal?.hear(message.topic, message.serial);
      else if (isRequest) this.media.request(message, link.schema.description);
      else if (message.type === 'reply') queue.resolve(message);
      else if (message.type === 'failure') queue.reject(message, toError(readReport(message)));
      else this.#event(link, message);
    }
  }

  #log({ text, system, tick }: Report): void {
    const line: LogLine = { text, system: system || null, tick };
    console.log('%s', `[${this.#options.name} ${String(tick)}${system && ` ${system}`}] ${text}`);
    this.emitter.emit('log', line);
  }

  #error(error: StoaError): void {
    if (error.fatal) this.fail(error);
    else this.report(error);
  }

  #event({ schema }: Link, { topic, payload }: Message): void {
    const event = at(schema.description.events, topic);
    const value = event.payload === null ? undefined : decode(schema.kind(event.payload), payload, 0);
    if (event.name === 'stoaSound') this.media.sound(value as Order);
    else this.emitter.emit(event.name, value);
  }
}
