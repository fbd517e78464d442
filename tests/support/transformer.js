// Lets a test import the TypeScript of web/, and the text that it imports with Vite's `?raw`. Jest keeps the results.
import { createRequire } from 'node:module';

export default {
  process(text, fileName) {
    if (!fileName.endsWith('.ts')) return { code: `module.exports = ${JSON.stringify(text)};` };
    // It takes a second to load, and most runs have nothing to translate.
    const ts = createRequire(import.meta.url)('typescript');
    const compilerOptions = { module: 'esnext', target: 'esnext', inlineSourceMap: true };
    return { code: ts.transpileModule(text, { fileName, compilerOptions }).outputText };
  },
};
