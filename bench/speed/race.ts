import { CHILD_ENV } from '../../model-runner/child/child-runner.ts';
import { openRunner } from '../../model-runner/client.ts';
import { chooseDevice } from '../../model-runner/devices.ts';
import type { DecoderShape } from '../../model-runner/inference/decoder.ts';
import type { Device } from '../../model-runner/inference/device.ts';
import { sizeOf } from '../../model-runner/inference/kv-cache.ts';
import { Tokenizer } from '../../model-runner/inference/tokenizer.ts';
import type { WriteTask } from '../../model-runner/protocol.ts';
import { readShippedGraph } from '../../model-runner/weights/manifest.ts';
import { readModelSettings } from '../../model-runner/weights/settings.ts';
import { obtainSourceFiles } from '../../model-runner/weights/source-files.ts';
import { buildPrompt } from '../../model-runner/writing/prompt.ts';
import { homeFolder } from '../../src/config/index.ts';
import { recallFor } from '../../src/eval/evaluate.ts';
import { mean } from '../../src/eval/statistics.ts';
import { type Job, startEngine } from './engine.ts';
import { shown, spreadOf } from './figures.ts';
import { realFunctions } from './functions.ts';
import { machineLimits } from './limits.ts';
import { bestLlamaSettings, NODE, startLlama, startPytorch } from './rivals.ts';
import type { Common } from './run.ts';

/** The rates of tokens are of this many prompts, which then take this many steps together. */
const PHASE = { rows: 4, steps: 12 };
const TUNING_FUNCTIONS = 16;

interface Options extends Common {
  functions: number;
  rounds: number;
  device: Device;
  python?: string;
}

/** Every engine gets the same tokens, and chooses as many after them as the bare backbone does in the runner. */
export async function run(options: Options) {
  const { functions, rounds, model, device, clock } = options;
  const home = homeFolder('cache');
  const { env } = await chooseDevice(device, home);
  const { source, shape } = (await readShippedGraph<DecoderShape>(model, 'rotated')).manifest;
  const published = await obtainSourceFiles(
    source,
    readModelSettings(home, process.env, () => {}),
  );
  const tokenizer = await Tokenizer.load(published);
  const jobs = (await tasksFor(functions, home)).map((task): Job => {
    return { task, prompt: buildPrompt(task, tokenizer).dialogue[0].cue, length: 0 };
  });

  const ours = (adapter: string) =>
    startEngine([...NODE, 'bench/speed/engines/docwren.ts', model, adapter], { ...CHILD_ENV, ...env });
  const [bare, llama, pytorch] = [ours('none'), await startLlama(published, options), startPytorch(published, options)];
  const engines = Object.entries({
    docwren: bare,
    'llama.cpp': llama,
    shipped: ours('shipped'),
    ...(pytorch && { pytorch }),
  });
  try {
    const prompts = jobs.slice(0, PHASE.rows).map(({ prompt }) => prompt);
    const promptTokens = prompts.flat().length;
    const runs = [];
    for (const [name, engine] of engines) {
      runs.push({
        name,
        engine,
        about: await engine.describe(),
        rates: { functions: [], read: [], steps: [] } as Rates,
        same: 0,
      });
      console.error(`${name}: ${runs.at(-1)?.about}`);
      // A first call reads the adapter and the weights' pages.
      await engine.write({ jobs: [{ ...(jobs[0] as Job), length: 2 }], settings: { slots: 1 } });
    }

    let expected: number[][] = [];
    let settings: object | undefined;
    for (let round = 0; round < rounds; round++) {
      for (const each of runs) {
        const { name, engine, rates } = each;
        if (engine === llama) settings ??= await bestLlamaSettings(llama, jobs.slice(0, TUNING_FUNCTIONS), options);
        const { time, written } = await engine.write({ jobs, settings });
        if (expected.length === 0) {
          expected = written;
          // It takes one more token to know that a sentence has ended.
          for (const [at, job] of jobs.entries()) job.length = (written[at] as number[]).length + 1;
        }
        each.same = expected.filter((tokens, at) =>
          tokens.every((token, place) => written[at]?.[place] === token),
        ).length;
        rates.functions.push(functions / time[clock]);
        console.error(`Round ${round + 1}, ${name}: ${time[clock].toFixed(1)} s`);
        if (name === 'shipped') continue;
        // Another engine's weights, wrongly converted or fed, would race all the same.
        if (each.same === 0) throw new Error(`${name} wrote none of the runner's summaries.`);
        const { read, steps } = await engine.phases({ prompts, steps: PHASE.steps, settings });
        rates.read.push(promptTokens / read[clock]);
        rates.steps.push((prompts.length * PHASE.steps) / steps[clock]);
      }
    }

    const results = runs.map(({ name, engine, about, rates, same }) => ({
      name,
      about,
      functionsASecond: spreadOf(rates.functions),
      promptTokensASecond: rates.read.length > 0 ? spreadOf(rates.read) : null,
      generatedTokensASecond: rates.steps.length > 0 ? spreadOf(rates.steps) : null,
      peakMb: engine.peakMb(),
      sameText: same,
    }));
    console.table(
      results.map((result) => ({
        engine: result.name,
        'functions/s': shown(result.functionsASecond),
        'prompt tokens/s': result.promptTokensASecond && shown(result.promptTokensASecond),
        'generated tokens/s': result.generatedTokensASecond && shown(result.generatedTokensASecond),
        'peak MB': result.peakMb,
        'same text': result.sameText,
      })),
    );
    const [own, rival, shipped] = runs.map(({ rates }) => rates) as [Rates, Rates, Rates];
    const ratios = (rates: Rates) =>
      spreadOf(rates.functions.map((rate, at) => rate / (rival.functions[at] as number)));
    return {
      ratio: ratios(own).median,
      ratios: ratios(own),
      shippedRatio: ratios(shipped).median,
      meanTokens: {
        prompt: mean(jobs.map(({ prompt }) => prompt.length)),
        chosen: mean(jobs.map(({ length }) => length)),
      },
      engines: results,
      llamaSettings: settings,
      limits: device === 'cpu' ? await nearness(own, shape, prompts, options) : null,
    };
  } finally {
    for (const [, engine] of engines) engine.stop();
  }
}

/** One for each round. */
type Rates = Record<'functions' | 'read' | 'steps', number[]>;

async function tasksFor(count: number, home: string): Promise<WriteTask[]> {
  const { rows, memory } = await realFunctions(count);
  const runner = openRunner({ home });
  const references = await recallFor({ runner }, rows, memory).finally(() => runner.close());
  return rows.map((row) => {
    const { language, path, name, code } = row;
    const how = { kind: null, facts: [], register: 'statement' as const, opening: null, fields: [] };
    return { language, path, name, code, ...how, references: references.get(row) ?? [] };
  });
}

/** A prompt's token costs two operations a weight. A step reads every weight, and each row's keys and values. */
async function nearness({ read, steps }: Rates, shape: DecoderShape, prompts: number[][], options: Options) {
  const { bytes, operations } = await machineLimits(options);
  const weights = shape.embeddingsOffset;
  const withoutHead = weights - shape.vocabulary * shape.heads * shape.headSize;
  const stepBytes = weights + sizeOf(shape, prompts.flat().length) * Float32Array.BYTES_PER_ELEMENT;
  return {
    gigabytesASecond: bytes / 1e9,
    gigaoperationsASecond: operations / 1e9 || null,
    shareOfOperations: operations ? (spreadOf(read).median * 2 * withoutHead) / operations : null,
    shareOfBandwidth: ((spreadOf(steps).median / prompts.length) * stepBytes) / bytes,
  };
}
