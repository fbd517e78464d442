// npm runs this before it packs the package, and when it installs it from git.
export { buildPackage as default } from '../package';
