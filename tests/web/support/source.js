/** Imports a module of web/ that the package does not export. */
export const importSource = (path) => import(`../../../web/${path}`);
