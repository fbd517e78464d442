// The compiler takes a second to load, and longer to warm up.
export default (await globalThis.importShared('typescript')).default;
