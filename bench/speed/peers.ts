import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Device } from '../../model-runner/inference/device.ts';
import type { Source } from '../../model-runner/weights/manifest.ts';
import { readModelSettings } from '../../model-runner/weights/settings.ts';
import { obtainSourceFiles } from '../../model-runner/weights/source-files.ts';
import { CACHE, cached } from '../languages/cache.ts';
import { run } from '../languages/shell.ts';
import { fromCondaForge, fromPypi } from '../languages/tools.ts';
import { type Engine, startEngine, type Work } from './engine.ts';
import type { LlamaSettings } from './engines/llama.ts';
import type { Common } from './run.ts';

const NODE_LLAMA_CPP = '3.22.3';
/** Only its quantiser is used: conda-forge builds llama.cpp without vector instructions. */
const QUANTIZER = 'llama.cpp=9222=cpu*';
const GGUF = 'gguf==0.17.1';
const TUNING_FUNCTIONS = 16;

export interface PeerOptions extends Common {
  device: Device;
  python?: string;
  llama?: LlamaSettings;
}

interface Peer {
  start(): Engine;
  settingsFor(engine: Engine, work: Work): Promise<object>;
}

/** In the benchmarks' own cache, since docwren deletes a large download from its own. */
export function publishedFiles(source: Source): Promise<string> {
  return obtainSourceFiles(
    source,
    readModelSettings(CACHE, process.env, () => {}, console.error),
  );
}

/** Installs what the peer needs. It is `pytorch`, or one of llama.cpp's kinds of weights. */
export async function readyPeer(name: string, published: string, options: PeerOptions): Promise<Peer> {
  const { threads, device, python } = options;
  if (name === 'pytorch') {
    if (device === 'webgpu') throw new Error('PyTorch has no WebGPU device. Leave it out of --peers.');
    const interpreter = python ? [python] : ['uv', 'run', '--locked', '--project', 'training', 'python'];
    const env = { OMP_NUM_THREADS: String(threads), HF_HUB_DISABLE_PROGRESS_BARS: '1' };
    const command = [...interpreter, 'bench/speed/engines/pytorch.py', published, String(threads), device];
    return { start: () => startEngine(command, env), settingsFor: async () => ({}) };
  }
  const args = [await llamaLibrary(device), await ggufOf(published, name, options), String(threads), device];
  let settings = options.llama;
  return {
    start: () => startEngine([process.execPath, '--import', 'tsx', 'bench/speed/engines/llama.ts', ...args]),
    settingsFor: async (engine, work) => (settings ??= await bestLlamaSettings(engine, work, options)),
  };
}

/** This prebuilt library picks its kernels by the processor. */
function llamaLibrary(device: Device): Promise<string> {
  const build = `${process.platform}-${process.arch}${{ cpu: '', cuda: '-cuda', webgpu: '-vulkan' }[device]}`;
  const packages = ['node-llama-cpp', `@node-llama-cpp/${build}`].map((name) => `${name}@${NODE_LLAMA_CPP}`);
  return cached(`tool-node-llama-cpp-${NODE_LLAMA_CPP}-${build}`, (folder) =>
    run('npm', ['install', '--prefix', folder, '--ignore-scripts', '--omit=optional', '--no-audit', ...packages]),
  );
}

async function ggufOf(published: string, kind: string, { model }: Common): Promise<string> {
  const folder = await cached(`gguf-${model}-${kind}`, async (folder) => {
    const whole = join(folder, 'bfloat16.gguf');
    const env = { PYTHONPATH: await fromPypi(GGUF) };
    await run('python3', ['bench/speed/engines/to_gguf.py', published, whole], { env });
    await run(join(await fromCondaForge(QUANTIZER), 'bin/llama-quantize'), [whole, join(folder, 'model.gguf'), kind]);
    await rm(whole);
  });
  return join(folder, 'model.gguf');
}

/** Tries one change at a time on the first functions, and keeps each that is faster. */
async function bestLlamaSettings(llama: Engine, work: Work, { clock }: Common): Promise<LlamaSettings> {
  const jobs = work.jobs.slice(0, TUNING_FUNCTIONS);
  const changes = [{}, { flashAttention: false }, { lookup: true }, { slots: 4 }, { slots: 16 }];
  let best = { settings: { slots: Math.min(8, jobs.length), flashAttention: true, lookup: false }, seconds: Infinity };
  for (const change of changes.filter(({ slots = 0 }) => slots <= jobs.length && slots !== best.settings.slots)) {
    const settings = { ...best.settings, ...change };
    const seconds = (await llama.write({ ...work, jobs, settings })).time[clock];
    console.error(`llama.cpp with ${JSON.stringify(settings)}: ${seconds.toFixed(1)} s`);
    if (seconds < best.seconds) best = { settings, seconds };
  }
  return best.settings;
}
