// TypeScript's language service, over one file and the package's declarations.
import type TypeScript from 'typescript';
import type { Problem } from '../messages';

export interface Suggestion {
  readonly name: string;
  readonly kind: string;
  /** What it has yet to be imported from. */
  readonly entry?: string;
}

/** Each takes the whole code, and most an offset in it. */
export type Service = ReturnType<typeof createService>;

const FILE = '/game.ts';
const ENTRIES = {
  'stoa-engine/game': '/types/api/game/index.d.ts',
  'stoa-engine/game/2d': '/types/api/game/2d/index.d.ts',
  'stoa-engine/game/physics': '/types/api/game/physics.d.ts',
  'stoa-engine/game/render': '/types/api/game/render.d.ts',
  'stoa-engine/game/3d': '/types/api/game/3d/index.d.ts',
  'stoa-engine/game/tiles': '/types/api/game/tiles/index.d.ts',
};
/** A game has nothing else of the DOM. */
const GLOBALS = `declare const console: Record<'log' | 'info' | 'debug' | 'warn' | 'error', (...values: unknown[]) => void>;`;

/** `declarations` has the texts of /lib/ and /types/ by their paths. */
export function createService(ts: typeof TypeScript, declarations: Record<string, string>) {
  const files = new Map(Object.entries({ ...declarations, '/globals.d.ts': GLOBALS }));
  const paths = Object.fromEntries(Object.entries(ENTRIES).map(([entry, path]) => [entry, [path]]));
  const settings = { target: 'ES2022', module: 'ESNext', moduleResolution: 'Bundler', strict: true, types: [], paths };
  const { options } = ts.convertCompilerOptionsFromJson(settings, '/');
  const service = ts.createLanguageService({
    getCompilationSettings: () => options,
    getCurrentDirectory: () => '/',
    getDefaultLibFileName: () => '/lib/lib.es2022.d.ts',
    getScriptFileNames: () => [FILE, '/globals.d.ts', ...Object.values(ENTRIES)],
    getScriptVersion: (path) => (path === FILE ? (files.get(FILE) ?? '') : ''),
    getScriptSnapshot: (path) => ts.ScriptSnapshot.fromString(files.get(path) ?? ''),
    fileExists: (path) => files.has(path),
    readFile: (path) => files.get(path),
  });

  function exported() {
    const program = service.getProgram() as TypeScript.Program;
    const checker = program.getTypeChecker();
    return Object.entries(ENTRIES).flatMap(([entry, path]) => {
      const module = checker.getSymbolAtLocation(program.getSourceFile(path) as TypeScript.SourceFile);
      return checker.getExportsOfModule(module as TypeScript.Symbol).map((symbol) => ({ symbol, entry, checker }));
    });
  }

  const explain = (type?: TypeScript.SymbolDisplayPart[], comment?: TypeScript.SymbolDisplayPart[]) =>
    [type, comment].map((parts) => ts.displayPartsToString(parts));

  return {
    /** None while the syntax is wrong, which the game's frame reports. */
    check(code: string): Problem[] {
      files.set(FILE, code);
      if (service.getSyntacticDiagnostics(FILE).length > 0) return [];
      return service.getSemanticDiagnostics(FILE).map(({ messageText, start = 0, length = 0 }) => ({
        message: ts.flattenDiagnosticMessageText(messageText, '\n'),
        line: code.slice(0, start).split('\n').length,
        span: { from: start, to: start + length },
      }));
    },

    complete(code: string, at: number): Suggestion[] {
      files.set(FILE, code);
      const { entries = [], isGlobalCompletion } = service.getCompletionsAtPosition(FILE, at, {}) ?? {};
      const known = entries.filter(({ name }) => !name.startsWith('[')).map(({ name, kind }) => ({ name, kind }));
      if (!isGlobalCompletion) return known;
      const missing = exported().filter(({ symbol }) => !known.some(({ name }) => name === symbol.name));
      return [...known, ...missing.map(({ symbol: { name }, entry }) => ({ name, kind: 'const', entry }))];
    },

    /** A suggestion's type and its comment. */
    detail(code: string, at: number, { name, entry }: Suggestion): string[] {
      files.set(FILE, code);
      const found = entry && exported().find(({ symbol }) => symbol.name === name);
      if (found) return [entry, ts.displayPartsToString(found.symbol.getDocumentationComment(found.checker))];
      const details = service.getCompletionEntryDetails(FILE, at, name, undefined, undefined, undefined, undefined);
      return explain(details?.displayParts, details?.documentation);
    },

    /** The same, for a name in the code. */
    describe(code: string, at: number): string[] | undefined {
      files.set(FILE, code);
      const info = service.getQuickInfoAtPosition(FILE, at);
      return info && explain(info.displayParts, info.documentation);
    },
  };
}
