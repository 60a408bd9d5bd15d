// The runner's own server around a scripted model, as a process that can be killed while it writes.
import { setTimeout as sleep } from 'node:timers/promises';
import type { GenerateTask, Request } from '../../../model-runner/protocol.ts';
import { serveRunner } from '../../../model-runner/server.ts';
import { ScriptedWriter } from '../../support/scripted-writer.ts';

class SlowWriter extends ScriptedWriter {
  // The same after a restart, so that what it wrote before is still in the cache.
  override identity = () => 'scripted';

  override async generate(request: Request<GenerateTask>) {
    process.stdout.write('writing\n');
    await sleep(1000 * Number(process.env.WRITER_SECONDS) * request.tasks.filter(({ variant }) => !variant).length);
    return super.generate(request);
  }
}

const { url } = await serveRunner(new SlowWriter(), {
  port: Number(process.env.PORT),
  token: process.env.DOCWREN_RUNNER_TOKEN,
});
console.error(JSON.stringify({ url }));
