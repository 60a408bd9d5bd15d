import type { ChildOptions } from './child/child-runner.ts';
import type { Runner } from './protocol.ts';

export { RunnerError } from './errors.ts';
export { ENCODER_ID, type Progress } from './protocol.ts';

export interface RunnerOptions extends ChildOptions {
  /** Where `docwren runner` listens. Without it the model runs in a child process. */
  url?: string;
  token?: string;
}

/** Gives the model, wherever it runs. Without `startsEarly`, nothing is loaded or started until the first call. */
export function openRunner(options: RunnerOptions): Runner {
  let opened: Promise<Runner> | undefined;
  const runner = () => (opened ??= connect(options));
  // A failure to open is kept for the first call.
  if (options.startsEarly) runner().catch(() => {});
  return {
    prepare: async (request, signal) => (await runner()).prepare(request, signal),
    generate: async (request, signal, onShare) => (await runner()).generate(request, signal, onShare),
    score: async (request, signal) => (await runner()).score(request, signal),
    embed: async (request, signal) => (await runner()).embed(request, signal),
    async close() {
      const closing = opened;
      opened = undefined;
      // A failure to open has already reached the call that caused it.
      await (await closing?.catch(() => undefined))?.close();
    },
  };
}

async function connect(options: RunnerOptions): Promise<Runner> {
  if (options.url) {
    const { RemoteRunner } = await import('./http/remote-runner.ts');
    return new RemoteRunner(options.url, options.token);
  }
  const { ChildRunner } = await import('./child/child-runner.ts');
  return new ChildRunner(options);
}
