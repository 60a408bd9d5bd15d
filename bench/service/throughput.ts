import type { ModelId } from '../../model-runner/protocol.ts';
import { Fleet } from '../../test/app/endurance/fleet.ts';
import { idle } from '../../test/app/process.ts';
import { realWork } from './real-work.ts';
import { usage } from './usage.ts';

/** Processor time, unlike the clock, does not count what else the machine is doing. */
export function throughput({ model, pulls }: { model: ModelId; pulls: number }) {
  return Fleet.run('pglite', async (fleet) => {
    const { service, repository, openPull } = await realWork(fleet, model);
    async function costOf(count: number, work: () => Promise<unknown>) {
      const [before, start] = [usage(service), performance.now()];
      for (let done = 0; done < count; done++) await work();
      await idle(service.url, 3000);
      const after = usage(service);
      const each = (seconds: number) => Number((seconds / count).toFixed(1));
      return {
        clock: each((performance.now() - start) / 1000),
        service: each(after.service.seconds - before.service.seconds),
        model: each(after.model.seconds - before.model.seconds),
      };
    }
    const secondsToIndex = await costOf(1, () => repository.push('main', { 'NEWS.md': '' }));
    const secondsAReview = await costOf(pulls, openPull);
    const { service: own, model: its } = usage(service);
    return {
      secondsToIndex,
      secondsAReview,
      outcomes: service.reviews.map(({ outcome }) => outcome),
      suggestions: repository.pulls.flatMap(({ reviewComments }) => reviewComments).length,
      peakMb: { service: own.peakMb, model: its.peakMb },
    };
  });
}
