// The speed benchmarks of bench/README.md. Each ends with its figures as one line of JSON. Linux only: they read /proc.
import { availableParallelism, cpus, loadavg } from 'node:os';
import { Command, Option } from 'commander';
import { DEVICES } from '../../model-runner/inference/device.ts';
import { MODEL_IDS } from '../../model-runner/protocol.ts';

export interface Common {
  threads: number;
  model: (typeof MODEL_IDS)[number];
  /** On a busy machine only the processor's time says anything. */
  clock: 'wall' | 'processor';
}

const PEERS = ['q8_0', 'q4_k_m', 'pytorch'];

const program = new Command('npm run bench:speed --');

function benchmark(name: string, description: string, load: () => Promise<{ run(options: never): Promise<object> }>) {
  return program
    .command(name, { isDefault: name === 'race' })
    .description(description)
    .option('--threads <n>', 'for the model', Number, Number(process.env.DOCWREN_THREADS) || availableParallelism())
    .addOption(new Option('--model <model>').choices(MODEL_IDS).default(MODEL_IDS[0]))
    .addOption(new Option('--clock <clock>', 'what is timed').choices(['wall', 'processor']).default('wall'))
    .action(async (options: Common) => {
      process.env.DOCWREN_THREADS = String(options.threads);
      const figures = await (await load()).run(options as never);
      const machine = { processor: cpus()[0]?.model, cores: availableParallelism(), load: loadavg()[0] };
      const rounded = (_: string, value: unknown) =>
        typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(3)) : value;
      console.log(JSON.stringify({ benchmark: name, ...figures, options, machine }, rounded));
    });
}

benchmark('race', 'docwren as it ships beside llama.cpp and PyTorch, on the same prompts', () => import('./race.ts'))
  .option('--functions <n>', 'how many to document in a round', Number, 24)
  .option('--rounds <n>', 'how often each engine has its turn', Number, 3)
  .addOption(new Option('--device <device>').choices(DEVICES).default('cpu'))
  .addOption(new Option('--peers <name...>', 'the first two are llama.cpp').choices(PEERS).default(PEERS))
  .option('--llama <json>', 'its `slots`, `flashAttention` and `lookup`, in place of a search', (text) =>
    JSON.parse(text),
  )
  .option('--python <file>', "an interpreter with PyTorch and transformers, in place of training/'s");

benchmark('rates', "tokens a second, beside the machine's limits", () => import('./rates.ts'));

benchmark('loss', 'BLEU in 8 bits beside float32', () => import('./loss.ts')).option(
  '--functions <n>',
  'how many to summarise',
  Number,
  1000,
);

benchmark('review', 'from a webhook to its review, and again after a push', () => import('./review.ts')).option(
  '--rounds <n>',
  'how many pull requests',
  Number,
  5,
);

benchmark('index', "`index` against the repository's size, and start-up", () => import('./indexing.ts'))
  .option('--lines <n...>', 'the sizes', ['10000', '30000', '100000', '300000', '1000000'])
  .option('--plot <file>', 'draw the times as SVG');

await program.parseAsync();
