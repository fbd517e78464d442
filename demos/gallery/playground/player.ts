// Runs the editor's code in the sandbox, and says how that went.
import { byId } from '../dom';
import type { Editor } from './editor';
import { hasHung, hungBefore, nowRunning } from './hangs';
import type { Outcome } from './messages';
import { ProblemList } from './problem-list';
import { Sandbox } from './sandbox';

/** The pause in typing after which the code is run. */
const SETTLE_MS = 350;

const OUTCOMES: Record<Outcome, string> = {
  started: 'Running.',
  kept: 'Applied, with the world kept.',
  stale: 'Applied, with the world kept. The game now starts differently: restart to see that.',
  lost: 'Restarted, as the world could not be kept.',
  refused: 'Not applied.',
  hung: 'Stopped, as the code did not return. Edit it to go on.',
};
const ENDS = {
  stopped: 'Stopped.',
  suspect: 'This code hung last time, so it has not been run. Edit it, or press Run.',
  silent: 'Stopped, as the game did not answer. Edit it to go on.',
  navigated: 'Stopped, as the code tried to open another page.',
  unloaded: 'The engine did not load. Check the connection, and press Run.',
};

export class Player {
  readonly #editor: Editor;
  readonly #problems: ProblemList;
  #sandbox: Sandbox | undefined;
  /** The number of the editor's code. Reports about any other are out of date. */
  #run = 0;
  /** The code that was sent last, unless it has hung. */
  #sent: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** The visitor has pressed Stop, so edits wait. */
  #held = false;
  /** Someone who only plays the examples does not download TypeScript. */
  #wasEdited = false;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#problems = new ProblemList(editor);
    byId('play-run').addEventListener('click', () => (this.#sandbox ? this.stop() : this.restart()));
    byId('play-restart').addEventListener('click', () => this.restart());
    byId('play-inspect').addEventListener('click', () => this.#inspect(byId('play-inspect').ariaPressed !== 'true'));
    this.#inspect(matchMedia('(width >= 900px) and (height >= 700px)').matches);
    // A hidden game does not run, and a phone may end its tab with no further word.
    document.addEventListener('visibilitychange', () => this.#noteRunning(document.hidden ? undefined : this.#sent));
  }

  /** Runs other work. It gets a new frame, where nothing of the last can be lying in wait. */
  open(): void {
    this.stop();
    this.#held = false;
    this.#apply(false);
  }

  edited(): void {
    this.#run++;
    this.#wasEdited = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (this.#held) this.#problems.clear();
      else this.#apply((byId('play-keep') as HTMLInputElement).checked);
      void this.#problems.checkTypes();
    }, SETTLE_MS);
  }

  restart(): void {
    this.#held = false;
    this.#problems.clear();
    this.#send(false);
    if (this.#wasEdited) void this.#problems.checkTypes();
  }

  stop(): void {
    this.#held = true;
    this.#end('stopped');
  }

  focus(): void {
    this.#sandbox?.send({ type: 'focus' });
  }

  #apply(keepWorld: boolean): void {
    this.#problems.clear();
    if (hungBefore(this.#editor.code)) this.#end('suspect');
    else this.#send(keepWorld);
  }

  #send(keepWorld: boolean): void {
    clearTimeout(this.#timer);
    if (this.#sandbox?.answers === false) this.#end('silent');
    const { code } = this.#editor;
    this.#noteRunning((this.#sent = code));
    (this.#sandbox ??= this.#createSandbox()).send({ type: 'run', run: ++this.#run, code, keepWorld });
    this.#say('starting', keepWorld ? 'Applying…' : 'Starting…');
  }

  #createSandbox(): Sandbox {
    const sandbox = new Sandbox(byId('play-stage'), {
      outcome: (run, outcome) => {
        if (run !== this.#run || !Object.hasOwn(OUTCOMES, outcome)) return;
        this.#say(outcome, OUTCOMES[outcome as Outcome]);
        if (outcome !== 'hung') return;
        hasHung();
        this.#sent = undefined;
      },
      problem: (run, problem) => run === this.#run && this.#problems.add(problem),
      inspector: (open) => (byId('play-inspect').ariaPressed = String(open)),
      broken: (why) => this.#end(why),
    });
    sandbox.send({ type: 'inspect', open: byId('play-inspect').ariaPressed === 'true' });
    return sandbox;
  }

  #noteRunning(code: string | undefined): void {
    if (this.#sandbox?.answers === false) hasHung();
    nowRunning(code);
  }

  #end(why: keyof typeof ENDS): void {
    clearTimeout(this.#timer);
    this.#noteRunning((this.#sent = undefined));
    this.#sandbox?.close();
    this.#sandbox = undefined;
    this.#say(why, ENDS[why]);
  }

  #inspect(open: boolean): void {
    byId('play-inspect').ariaPressed = String(open);
    this.#sandbox?.send({ type: 'inspect', open });
  }

  #say(state: string, text: string): void {
    byId('playground').dataset.state = state;
    byId('playground').classList.toggle('idle', !this.#sandbox);
    byId('play-status').textContent = text;
    byId('play-run-label').textContent = this.#sandbox ? 'Stop' : 'Run';
  }
}
