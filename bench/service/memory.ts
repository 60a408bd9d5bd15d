import { Fleet } from '../../test/app/endurance/fleet.ts';
import { idle, metric } from '../../test/app/process.ts';
import { functions, nameOf, python } from '../../test/app/samples.ts';

const PULLS_A_REPOSITORY = 50;
/** Collects the garbage on a signal, so that the heap holds only what is alive. */
const NODE_OPTIONS = "--expose-gc --import data:text/javascript,process.on('SIGHUP',()=>gc())";

/** Each job is a whole review of a new pull request: fetch, parse, recall, write and post. */
export function memory({ database, jobs }: { database: 'pglite' | 'postgres'; jobs: number }) {
  return Fleet.run(database, async (fleet) => {
    await fleet.scriptedRunner();
    const { url, process } = await fleet.serve('all', { NODE_OPTIONS });
    const megabytes = async (series: string) => Number(((await metric(url, series)) / 2 ** 20).toFixed(1));
    const samples = [];
    for (let opened = 0; opened < jobs; ) {
      const repository = fleet.github.createRepository({
        'old.py': python('paid', 'Collect the orders that were paid.'),
      });
      for (let pull = 0; pull < PULLS_A_REPOSITORY; pull++, opened++) {
        await repository.openPull({ 'new.py': functions(nameOf(2 * opened), nameOf(2 * opened + 1)) });
      }
      await idle(url, 1000);
      process.child.kill('SIGHUP');
      const sample = {
        posted: await metric(url, 'docwren_jobs_total{queue="write",outcome="posted"}'),
        residentMb: await megabytes('process_resident_memory_bytes'),
        heapMb: await megabytes('nodejs_heap_size_used_bytes'),
        openFiles: await metric(url, 'process_open_fds'),
      };
      console.error(JSON.stringify(sample));
      samples.push(sample);
    }
    return { samples };
  });
}
