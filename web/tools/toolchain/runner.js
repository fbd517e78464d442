/**
 * Node 20 cannot run TypeScript, so Vite compiles each module as this imports it.
 * @param {string} root
 */
export async function createRunner(root) {
  const { createRunnableDevEnvironment, resolveConfig } = await import('vite');
  const mode = process.env.NODE_ENV;
  /** @type {import('vite').EnvironmentOptions} */
  const cli = { consumer: 'server', dev: { moduleRunnerTransform: true }, resolve: { external: true } };
  const config = await resolveConfig({ root, configFile: false, envDir: false, environments: { cli } }, 'serve');
  // Resolving a config sets this, which would turn later builds into development builds.
  if (mode === undefined) delete process.env.NODE_ENV;
  const environment = createRunnableDevEnvironment('cli', config, { hot: false, runnerOptions: { hmr: false } });
  await environment.init();
  return environment.runner;
}
