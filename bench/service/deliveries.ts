import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ModelId } from '../../model-runner/protocol.ts';
import { openDatabase } from '../../src/store/index.ts';
import { Fleet } from '../../test/app/endurance/fleet.ts';
import { until } from '../../test/app/until.ts';
import { realWork } from './real-work.ts';
import { usage } from './usage.ts';

const SENT = 1000;
const A_SECOND = 50;
const BUSY_PULLS = 16;
const FIRST_NUMBER = 10_000;
/** GitHub's own examples of this event are about as long. */
const PADDING = 'x'.repeat(25_000);

/**
 * Each delivery is for another pull request, and is timed from when it was due, so a stall counts in full. The service
 * is killed at the last answer, and the jobs in its database are counted.
 */
export function deliveries({ database, model }: { database: 'pglite' | 'postgres'; model: ModelId }) {
  return Fleet.run(database, async (fleet) => {
    const { app } = fleet.github;
    const { service, repository, openPull } = await realWork(fleet, model);
    for (let pull = 0; pull < BUSY_PULLS; pull++) await openPull();
    const reviewed = () => service.reviews.filter(({ queue }) => queue === 'write').length;
    await until(() => reviewed() > 0, 600);

    const before = usage(service);
    const start = performance.now();
    const answers = await Promise.all(
      Array.from({ length: SENT }, async (_, index) => {
        const due = (index * 1000) / A_SECOND;
        await sleep(due);
        const pull_request = { number: FIRST_NUMBER + index, body: PADDING };
        const payload = { action: 'opened', installation: { id: app.installationId }, repository, pull_request };
        const status = await app.deliver({ id: randomUUID(), event: 'pull_request', payload });
        return { status, milliseconds: performance.now() - start - due };
      }),
    );
    const after = usage(service);
    await service.process.kill();

    const opened = await openDatabase({ url: fleet.postgres?.url, home: service.home });
    const jobs = await opened.query("SELECT DISTINCT data FROM pgboss.job WHERE (data->'number')::int >= $1", [
      FIRST_NUMBER,
    ]);
    await opened.close();
    const times = answers.map(({ milliseconds }) => Math.round(milliseconds)).sort((a, b) => a - b);
    const at = (share: number) => times[Math.ceil(share * SENT) - 1] as number;
    return {
      sent: SENT,
      answered: answers.filter(({ status }) => status === 200).length,
      stored: jobs.length,
      milliseconds: { p50: at(0.5), p99: at(0.99), max: at(1) },
      wasModelBusy: reviewed() < BUSY_PULLS && after.model.seconds > before.model.seconds,
      processorSeconds: {
        service: Number((after.service.seconds - before.service.seconds).toFixed(1)),
        model: Number((after.model.seconds - before.model.seconds).toFixed(1)),
      },
    };
  });
}
