import { chooseDevice } from '../../model-runner/devices.ts';
import { Tokenizer } from '../../model-runner/inference/tokenizer.ts';
import { type ChatTemplate, readShippedGraph } from '../../model-runner/weights/manifest.ts';
import { homeFolder } from '../../src/config/index.ts';
import { mean } from '../../src/eval/statistics.ts';
import { shown, spreadOf } from './figures.ts';
import { realFunctions } from './functions.ts';
import { type PeerOptions, publishedFiles, readyPeer } from './peers.ts';
import { runShipped } from './shipped.ts';
import { sharedLength, tokensIn, workFor } from './turns.ts';

interface Options extends PeerOptions {
  functions: number;
  rounds: number;
  peers: string[];
}

interface Lap {
  /** Functions a second. */
  rate: number;
  peakMb: number;
  about: string;
  /** The share of its replies that were the runner's, token for token. */
  sameText: number;
}

/** docwren documents the functions as it ships. Each peer then gets the same prompts, and chooses as many tokens. */
export async function run(options: Options) {
  const { functions, rounds, model, device, clock } = options;
  const { env } = await chooseDevice(device, homeFolder('cache'));
  const { source, chat } = (await readShippedGraph(model, 'rotated')).manifest;
  const published = await publishedFiles(source);
  const tokenizer = await Tokenizer.load(published);
  const drawn = await realFunctions(functions);
  const peers = [];
  for (const name of options.peers) peers.push({ name, ...(await readyPeer(name, published, options)) });

  const laps = new Map(['docwren', ...options.peers].map((name): [string, Lap[]] => [name, []]));
  const finish = (name: string, seconds: number, lap: Omit<Lap, 'rate'>) => {
    const round = laps.get(name)?.push({ rate: functions / seconds, ...lap });
    console.error(`Round ${round}, ${name}: ${seconds.toFixed(1)} s, ${lap.peakMb} MB`);
  };
  const starts: number[] = [];
  let tokens: ReturnType<typeof tokensIn>[] = [];
  // Only one engine is in memory at a time.
  while (starts.length < rounds) {
    const { start, time, asked, peakMb } = await runShipped(drawn, options, env);
    starts.push(start[clock]);
    finish('docwren', time[clock], { peakMb, about: `ONNX Runtime on ${device}`, sameText: 1 });
    const work = workFor(asked, chat as ChatTemplate, tokenizer);
    tokens = work.jobs.map((turns) => tokensIn(turns, work.shared));
    for (const { name, start, settingsFor } of peers) {
      const engine = start();
      try {
        const settings = await settingsFor(engine, work);
        const { time, written } = await engine.write({ ...work, settings });
        const replies = written.flat();
        const same = work.jobs
          .flat()
          .flatMap(({ said }, at) =>
            said.length > 0 ? Number(sharedLength(said, replies[at] ?? []) === said.length) : [],
          );
        // Weights that were wrongly converted or fed would race all the same.
        if (!same.includes(1)) throw new Error(`${name} wrote none of the runner's sentences.`);
        const about = `${await engine.describe()} ${JSON.stringify(settings)}`;
        finish(name, time[clock], { peakMb: engine.peakMb(), about, sameText: mean(same) });
      } finally {
        await engine.stop();
      }
    }
  }

  const own = laps.get('docwren') as Lap[];
  const engines = [...laps].map(([name, all]) => ({
    name,
    about: all[0]?.about,
    functionsASecond: spreadOf(all.map(({ rate }) => rate)),
    lead: spreadOf(all.map(({ rate }, round) => (own[round] as Lap).rate / rate)),
    peakMb: Math.max(...all.map(({ peakMb }) => peakMb)),
    sameText: mean(all.map(({ sameText }) => sameText)),
  }));
  console.table(
    engines.map(({ name, functionsASecond, lead, peakMb, sameText }) => ({
      engine: name,
      'functions/s': shown(functionsASecond),
      "docwren's lead": shown(lead),
      'peak MB': peakMb,
      'same text': `${Math.round(100 * sameText)}%`,
    })),
  );
  return {
    ratio: engines.find(({ name }) => name === 'q8_0')?.lead.median ?? null,
    ratioToFastest: Math.min(...engines.slice(1).map(({ lead }) => lead.median)),
    startSeconds: spreadOf(starts),
    meanTokens: { read: mean(tokens.map(({ read }) => read)), chosen: mean(tokens.map(({ chosen }) => chosen)) },
    engines,
  };
}
