// A frame with no origin, for code that anyone may have written. What comes out of it is only text and numbers.
import { element } from '../dom';
import html from './frame/index.html?raw';
import { loadKit } from './kit';
import type { Order, Problem } from './messages';

const PING_MS = 1000;
/** The pings that may go unanswered. The loop guard is quicker, but it can't end a regular expression. */
const PATIENCE = 8;
/** Those before it seems stuck, and before its first word. */
const [DOUBT, LOADING] = [3, 60];
const LONGEST_MESSAGE = 1000;

export interface SandboxListener {
  outcome(run: number, outcome: string): void;
  problem(run: number, problem: Problem): void;
  inspector(open: boolean): void;
  /** The frame is of no more use. */
  broken(why: 'silent' | 'navigated' | 'unloaded'): void;
}

export class Sandbox {
  readonly #frame = element('iframe', { title: 'The game', srcdoc: html, allow: 'autoplay *; gamepad *' });
  readonly #channel = new MessageChannel();
  readonly #listener: SandboxListener;
  #timer: ReturnType<typeof setInterval> | undefined;
  #unanswered = 0;
  #loaded = false;

  constructor(parent: HTMLElement, listener: SandboxListener) {
    this.#listener = listener;
    this.#channel.port1.onmessage = ({ data }) => this.#hear(Object(data) as Record<string, unknown>);
    this.#frame.sandbox.add('allow-scripts');
    loadKit().then(
      (kit) => {
        this.#frame.onload = () => {
          this.#frame.onload = () => listener.broken('navigated');
          this.#frame.contentWindow?.postMessage(kit, '*', [this.#channel.port2]);
          this.#timer = setInterval(() => this.#ping(), PING_MS);
        };
        if (this.#channel.port1.onmessage) parent.append(this.#frame);
      },
      () => this.#channel.port1.onmessage && listener.broken('unloaded'),
    );
  }

  /** False while its code seems to be stuck. */
  get answers(): boolean {
    return !this.#loaded || this.#unanswered < DOUBT;
  }

  /** Orders wait in the port until the frame is ready. */
  send(order: Order): void {
    if (order.type === 'focus') this.#frame.focus();
    this.#channel.port1.postMessage(order);
  }

  close(): void {
    clearInterval(this.#timer);
    this.#channel.port1.onmessage = null;
    this.#channel.port1.close();
    this.#frame.remove();
  }

  #ping(): void {
    if (++this.#unanswered > (this.#loaded ? PATIENCE : LOADING))
      this.#listener.broken(this.#loaded ? 'silent' : 'unloaded');
    else this.send({ type: 'ping' });
  }

  #hear({ type, run, outcome, message, line, open }: Record<string, unknown>): void {
    this.#unanswered = 0;
    this.#loaded = true;
    if (type === 'inspector') this.#listener.inspector(open === true);
    if (typeof run !== 'number') return;
    if (type === 'outcome' && typeof outcome === 'string') this.#listener.outcome(run, outcome);
    if (type === 'problem' && typeof message === 'string') {
      const at = Number.isInteger(line) ? (line as number) : undefined;
      this.#listener.problem(run, { message: message.slice(0, LONGEST_MESSAGE), line: at });
    }
  }
}
