// The compiler takes a second to load, and longer to warm up.
export const { ts, programOf, typeErrors } = await globalThis.importShared('./type-check.js');
