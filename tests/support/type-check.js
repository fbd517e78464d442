import ts from 'typescript';

export { ts };

/** The language's own declarations take longer to parse than most programs take to check. */
const libraries = new Map();

/** `texts` maps paths to files that are not on disk. */
export function programOf(paths, options, texts = new Map()) {
  const host = ts.createCompilerHost(options);
  const { getSourceFile } = host;
  host.readFile = (path) => texts.get(path) ?? ts.sys.readFile(path);
  host.getSourceFile = (path, ...rest) => {
    if (!path.startsWith(host.getDefaultLibLocation())) return getSourceFile(path, ...rest);
    if (!libraries.has(path)) libraries.set(path, getSourceFile(path, ...rest));
    return libraries.get(path);
  };
  return ts.createProgram(paths, options, host);
}

/** What `tsc` would print, an error at a time. */
export function typeErrors(paths, options, texts) {
  const host = ts.createCompilerHost(options);
  return ts.getPreEmitDiagnostics(programOf(paths, options, texts)).map((error) => ts.formatDiagnostic(error, host));
}
