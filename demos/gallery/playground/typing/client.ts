// Type errors, completion and tooltips for the editor. TypeScript is large, so it is fetched when it is first needed.
import { insertCompletionText, type Completion, type CompletionContext } from '@codemirror/autocomplete';
import type { ChangeSpec } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import { wrap, type Remote } from 'comlink';
import { element } from '../../dom';
import type { Service } from './service';
import type { Open } from './worker';

let service: Promise<Remote<Service> | undefined> | undefined;

/** If it does not load, the playground works without it. */
function loadService() {
  return (service ??= wrap<Open>(new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }))(
    new URL('playground/', document.baseURI).href,
  ).catch(() => undefined));
}

export const checkTypes = async (code: string) => (await (await loadService())?.check(code)) ?? [];

/** The change that imports a name. */
function importing(code: string, name: string, entry: string): ChangeSpec {
  const imports = [...code.matchAll(/^(import \{[^}]*?\w)[\s,]*\} from ['"](.*)['"]/gm)];
  const found = imports.findLast(([, , from]) => from === entry);
  if (found) return { from: found.index + String(found[1]).length, insert: `, ${name}` };
  return { from: imports[0]?.index ?? 0, insert: `import { ${name} } from '${entry}';\n` };
}

const explanation = ([type = '', comment = '']: string[]) =>
  element('div', { className: 'explanation' }, element('code', {}, type), comment);

/** CodeMirror's names for the kinds that TypeScript names otherwise. */
const ICONS: Record<string, string> = { const: 'constant', alias: 'constant', let: 'variable', parameter: 'variable' };

export async function complete(context: CompletionContext) {
  const { state, pos, explicit } = context;
  const from = context.matchBefore(/[\w$]+/)?.from ?? pos;
  if (!explicit && !context.matchBefore(/\b[A-Za-z_][\w$]*|[A-Za-z_)\]?]\./)) return null;
  const [code, remote] = [state.doc.toString(), await loadService()];
  if (!remote) return null;
  const options = (await remote.complete(code, pos)).map((suggestion): Completion => {
    const { name, kind, entry } = suggestion;
    return {
      label: name,
      type: ICONS[kind] ?? kind,
      info: async () => explanation(await remote.detail(code, pos, suggestion)),
      apply(view, _, start, end) {
        const changes = entry ? importing(view.state.doc.toString(), name, entry) : [];
        view.dispatch(insertCompletionText(view.state, name, start, end), { changes });
      },
    };
  });
  return { from, options, validFor: /^[\w$]*$/ };
}

export const tooltips = hoverTooltip(
  async ({ state }, pos) => {
    const [word, about] = [state.wordAt(pos), await (await loadService())?.describe(state.doc.toString(), pos)];
    return word && about ? { pos: word.from, end: word.to, create: () => ({ dom: explanation(about) }) } : null;
  },
  { hideOnChange: true },
);
