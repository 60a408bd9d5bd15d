// Measures `docwren serve` and the Action against the stand-in for GitHub. Linux only: processor time comes from /proc.
import { availableParallelism, cpus, loadavg } from 'node:os';
import { Command, Option } from 'commander';
import { MODEL_IDS } from '../../model-runner/protocol.ts';
import { endure } from '../../test/app/endurance/run.ts';
import { action } from './action.ts';
import { deliveries } from './deliveries.ts';
import { memory } from './memory.ts';
import { throughput } from './throughput.ts';

const program = new Command('npm run bench:service --');
const database = new Option('--database <kind>').choices(['pglite', 'postgres']).default('pglite');
const model = new Option('--model <model>').choices(MODEL_IDS).default('360m');

/** What a private repository's runner has. */
const WORKFLOW_MB = 8e9 / 2 ** 20;

function report(result: object, isMet = true): void {
  const machine = { processor: cpus()[0]?.model, cores: availableParallelism(), load: loadavg()[1] };
  console.log(JSON.stringify({ ...result, seconds: Math.round(performance.now() / 1000), machine }, null, 2));
  process.exitCode = isMet ? 0 : 1;
}

program
  .command('endurance')
  .description('nothing lost and nothing twice, while processes die')
  .option('--pulls <n>', '', Number, 200)
  .option('--rounds <n>', 'how often each mishap strikes', Number, 3)
  .option('--writer-seconds <n>', 'how long the scripted model takes for each sentence', Number, 1)
  .option('--seed <n>', '', Number, 1)
  .action(async (plan) => {
    const result = await endure(plan, console.error);
    report(result, result.missing.length + result.twice.length + result.crashes + result.faults.length === 0);
  });

program
  .command('deliveries')
  .description('1,000 webhooks at 50 a second, while the model is busy')
  .addOption(database)
  .addOption(model)
  .action(async (options) => {
    const result = await deliveries(options);
    report(result, result.stored === result.sent && result.milliseconds.p99 <= 500 && result.wasModelBusy);
  });

program
  .command('memory')
  .description("the service's memory over many reviews, with a scripted model")
  .addOption(database)
  .option('--jobs <n>', '', Number, 1000)
  .action(async (options) => report(await memory(options)));

program
  .command('throughput')
  .description('what a first index and a review cost, with the real model')
  .addOption(model)
  .option('--pulls <n>', '', Number, 5)
  .action(async (options) => report(await throughput(options)));

program
  .command('action')
  .description("the Action's steps for a push with nothing cached, and then for a pull request")
  .addOption(new Option('--model <model>', 'in place of the default').choices(MODEL_IDS))
  .action(async (options) => {
    const result = await action(options);
    const { warm, peakMb, faults } = result;
    report(result, warm.outcome === 'posted' && !warm.steps.build && peakMb <= WORKFLOW_MB && faults.length === 0);
  });

await program.parseAsync();
