// The console's state, which outlives its tab.
import { signal, type Signal } from '@preact/signals';
import { usePanelState, type Panel } from '../../ui/context';
import { evaluate, withEntityNumbers, type Scope } from './evaluate';
import { createScope } from './helpers';
import { History } from './history';
import { IdTracker } from './ids';
import { Transcript } from './transcript';

export interface ConsoleSession {
  readonly transcript: Transcript;
  readonly scope: Scope;
  readonly history: History;
  readonly draft: Signal<string>;
  /** Whether the page allows eval. It is null until something is typed, so that only looking reports no violation. */
  readonly allowed: Signal<boolean | null>;
  readonly search: Signal<string>;
  readonly showsLogs: Signal<boolean>;
  readonly run: (source: string) => Promise<void>;
}

function createSession(panel: Panel, closed: AbortSignal): ConsoleSession {
  const transcript = new Transcript();
  const scope = createScope(panel, transcript);
  const history = new History();
  const tracker = new IdTracker(() => panel.reader().description);
  for (const line of panel.game.inspect.logs()) transcript.hear(line);
  transcript.flush();
  for (const event of ['log', 'error', 'stall'] as const) {
    closed.addEventListener(
      'abort',
      panel.game.on(event, (line) => transcript.hear(line)),
    );
  }
  closed.addEventListener('abort', () => transcript.clear());

  async function run(source: string): Promise<void> {
    history.add(source);
    transcript.add({ type: 'input', source });
    const code = withEntityNumbers(source);
    const running = evaluate(code, scope);
    const replace = transcript.add({ type: 'result', outcome: 'pending' });
    try {
      const value = await running;
      const ids = tracker.read(code) || /^\s*#\w+\s*$/.test(source);
      if (value !== undefined) scope.$_ = value;
      // These two have already shown what they had to.
      const silent = /^\s*(clear|help)\(\);?\s*$/.test(source) && value === undefined;
      replace(silent ? null : { type: 'result', outcome: { value, thrown: false, ids } });
    } catch (value) {
      replace({ type: 'result', outcome: { value, thrown: true } });
    }
  }

  return {
    transcript,
    scope,
    history,
    run,
    draft: signal(''),
    allowed: signal(null),
    search: signal(''),
    showsLogs: signal(true),
  };
}

const SESSION = Symbol('console');

export function useConsole(): ConsoleSession {
  return usePanelState(SESSION, createSession);
}
