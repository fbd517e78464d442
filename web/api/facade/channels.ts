import { callSafely } from '../../runtime/session/emitter';
import { checkFunction } from '../../protocol/checks';
import type { Snapshot } from '../../protocol/snapshot/snapshot';
import { readChannel } from '../../protocol/snapshot/world';
import type { Channel } from './types';

/** `next`, but with every part that equals the same part of `previous` replaced by it. Objects are frozen. */
function share(previous: unknown, next: unknown): unknown {
  if (typeof next !== 'object' || next === null) return next;
  const before = (previous ?? {}) as Record<string, unknown>;
  const after = next as Record<string, unknown>;
  let changed = typeof previous !== 'object' || previous === null;
  for (const key of Object.keys(after)) {
    after[key] = share(before[key], after[key]);
    changed ||= !Object.is(before[key], after[key]);
  }
  return changed ? Object.freeze(after) : previous;
}

interface Subscriber {
  readonly listener: (value: unknown) => void;
  told: unknown;
}

export class ChannelStore {
  /** What the page gets. Its functions work unbound, as React calls them. */
  readonly channel: Channel<unknown>;
  #index = -1;
  readonly #current: () => Snapshot | null;
  readonly #subscribers = new Set<Subscriber>();
  #value: unknown;
  #sequence: number | null = null;

  /** `current` gives null once the game is destroyed, and the channel then keeps the last value that it read. */
  constructor(current: () => Snapshot | null) {
    this.#current = current;
    const get = () => this.read();
    this.channel = {
      get value() {
        return get();
      },
      get,
      subscribe: (listener) => {
        checkFunction('listener', listener);
        const subscriber = { listener, told: get() };
        this.#subscribers.add(subscriber);
        callSafely(listener, subscriber.told);
        return () => void this.#subscribers.delete(subscriber);
      },
    };
  }

  /** Its place in a new description. If that has none, as with -1, it keeps its last value. */
  place(index: number): void {
    this.#index = index;
    this.#sequence = null;
  }

  read(): unknown {
    const snapshot = this.#current();
    if (snapshot && this.#index >= 0 && snapshot.sequence !== this.#sequence) {
      this.#value = share(this.#value, readChannel(snapshot, this.#index));
      this.#sequence = snapshot.sequence;
    }
    return this.#value;
  }

  /** Tells the subscribers who have not heard the current value. */
  notify(): void {
    for (const subscriber of this.#subscribers) {
      const value = this.read();
      if (Object.is(value, subscriber.told)) continue;
      subscriber.told = value;
      callSafely(subscriber.listener, value);
    }
  }

  close(): void {
    this.read();
    this.#subscribers.clear();
  }
}
