import { useLive, usePanel } from '../context';

export function ConsoleTab() {
  const { game } = usePanel();
  const lines = useLive(() => game.inspect.logs(), []);
  return <pre class="mono">{lines.map((line) => ('text' in line ? line.text : line.message)).join('\n')}</pre>;
}
