// The runner's own server around a scripted model, as a process that can be killed while it writes.
import { setTimeout as sleep } from 'node:timers/promises';
import { serveRunner } from '../../../model-runner/server.ts';
import { ScriptedWriter } from '../../support/scripted-writer.ts';

const { url } = await serveRunner(
  {
    embed: (request) => new ScriptedWriter().embed(request),
    async write(request) {
      process.stdout.write('writing\n');
      await sleep(100);
      return new ScriptedWriter().write(request);
    },
    async close() {},
  },
  { port: Number(process.env.PORT), token: process.env.DOCWREN_RUNNER_TOKEN },
);
console.error(JSON.stringify({ url }));
