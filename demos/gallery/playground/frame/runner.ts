// Keeps one game running, and puts each new version of the code behind it.
import { start, type Game } from '../../../../web/index';
import type { HotHandle, Manifest } from '../../../../web/protocol/manifest';
import type { Outcome, Report, Run } from '../messages';
import { compile } from './compile';
import { loopGuard } from './loop-guard';
import { problemOf } from './problems';

export class Runner {
  readonly #shell: Manifest;
  /** What the running game is started again from. */
  readonly #manifest: Manifest;
  readonly #canvas: HTMLCanvasElement;
  readonly #report: (report: Report) => void;
  #handle: HotHandle<Game> | undefined;
  /** The code that the game has, and the world that it starts with. */
  #current: Run | undefined;
  #firstWorld = '';
  #hung: Run | undefined;
  /** The game was paused for an endless loop, and not by the player. */
  #halted = false;
  #inspecting = false;
  /** A swap closes the panel for a moment. */
  #swapping = false;
  #latest: Run | undefined;
  #idle = Promise.resolve();

  constructor(shell: Manifest, canvas: HTMLCanvasElement, report: (report: Report) => void) {
    this.#shell = shell;
    this.#manifest = { ...shell, hot: (handle) => (this.#handle = handle as HotHandle<Game>) };
    this.#canvas = canvas;
    this.#report = report;
  }

  /** Of the runs that wait their turn, only the last is made. */
  run(run: Run): void {
    this.#latest = run;
    this.#idle = this.#idle.then(async () => {
      if (run !== this.#latest) return;
      const outcome = await this.#apply(run).catch((thrown: unknown) => {
        this.#complain(run, thrown);
        return 'refused' as const;
      });
      if (run !== this.#hung) this.#report({ type: 'outcome', run: run.run, outcome });
    });
  }

  inspect(open: boolean): void {
    this.#inspecting = open;
    const inspect = this.#handle?.game.inspect;
    if (open) inspect?.open({ focus: false }).catch(console.error);
    else inspect?.close();
  }

  #complain(run: Run | undefined, thrown: unknown): void {
    if (run && run !== this.#hung) this.#report({ type: 'problem', run: run.run, ...problemOf(thrown, run.code) });
  }

  #guardLoops(run: Run): void {
    const stoaTick = loopGuard((line) => {
      const message = 'This ran for two seconds without returning, so it was stopped.';
      this.#hung = run;
      this.#report({ type: 'problem', run: run.run, message, line });
      this.#report({ type: 'outcome', run: run.run, outcome: 'hung' });
      // The guard is called from inside a step.
      queueMicrotask(() => {
        this.#halted ||= this.#handle?.game.paused === false;
        this.#handle?.game.pause().catch(() => undefined);
      });
    });
    Object.assign(globalThis, { stoaTick });
  }

  /** Starts the code with no canvas, so that code which can't start leaves the running game alone. */
  async #tryOut(run: Run, script: URL): Promise<{ world: string; is3d: boolean }> {
    const trial = await start({ ...this.#shell, script } as Manifest, { mode: 'inline', paused: true });
    try {
      const files = Object.keys(this.#shell.assets ?? {});
      const missing = trial.inspect.description.assets.find(
        ({ type, file }) => type !== 'target' && !files.includes(file),
      );
      if (missing)
        throw new Error(`The file of ${missing.name} is not in the playground, which has ${files.join(', ')}.`);
      for (const line of trial.inspect.logs()) if (line instanceof Error) this.#complain(run, line);
      trial.on('error', (error) => this.#complain(run, error));
      return { world: (await trial.save()).join(), is3d: 'stoa_draw_list_3d' in trial.inspect.description.kinds };
    } finally {
      await trial.destroy();
    }
  }

  async #apply(run: Run): Promise<Outcome> {
    const code = compile(run.code, String(this.#shell.script));
    const script = new URL(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
    this.#guardLoops(run);
    const { world: firstWorld, is3d } = await this.#tryOut(run, script);
    if (run === this.#hung) return 'hung';
    URL.revokeObjectURL(String(this.#manifest.script));
    Object.assign(this.#manifest, { script, load3d: is3d ? this.#shell.load3d : undefined });
    const outcome = this.#handle ? await this.#swap(this.#handle, run) : await this.#start(run);
    if (outcome !== 'kept') this.#firstWorld = firstWorld;
    this.inspect(this.#inspecting);
    return firstWorld === this.#firstWorld ? outcome : 'stale';
  }

  async #start(run: Run): Promise<Outcome> {
    const game = await start(this.#manifest, {
      canvas: this.#canvas,
      mode: 'inline',
      paused: true,
      inspectorKey: true,
    });
    this.#current = run;
    game.on('error', (error) => this.#complain(this.#current, error));
    game.on('inspector', (open) => {
      if (!this.#swapping) this.#report({ type: 'inspector', open: (this.#inspecting = open) });
    });
    await game.resume();
    return 'started';
  }

  async #swap({ game, replace }: HotHandle<Game>, run: Run): Promise<Outcome> {
    const { timeScale } = game;
    const paused = game.paused && !this.#halted && run.keepWorld;
    this.#swapping = true;
    game.inspect.close();
    this.#swapping = false;
    await game.pause().catch(() => undefined);
    this.#current = run;
    // A game that has crashed can't be saved, and a save may not fit the new declarations.
    const save = run.keepWorld ? await game.save().catch(() => undefined) : undefined;
    let kept = false;
    try {
      if (save) kept = await replace(save).then(() => true);
    } catch (thrown) {
      this.#complain(run, thrown);
    }
    if (!kept) await replace();
    this.#halted = false;
    await game.setTimeScale(timeScale);
    if (!paused) await game.resume();
    return kept ? 'kept' : run.keepWorld ? 'lost' : 'started';
  }
}
