import { join } from 'node:path';
import type { Device } from '../../model-runner/inference/device.ts';
import { cached } from '../languages/cache.ts';
import { run } from '../languages/shell.ts';
import { fromPypi } from '../languages/tools.ts';
import { type Calls, type Job, startEngine } from './engine.ts';
import type { LlamaSettings } from './engines/llama.ts';
import type { Common } from './run.ts';

const NODE_LLAMA_CPP = '3.22.3';
const GGUF = 'gguf==0.17.1';
export const NODE = [process.execPath, '--import', 'tsx'];

type Options = Common & { device: Device; python?: string };

/** `published` is the folder of the backbone's own files. The prebuilt library picks its kernels by the processor. */
export async function startLlama(published: string, { model, threads, device }: Options) {
  const build = `${process.platform}-${process.arch}${{ cpu: '', cuda: '-cuda', webgpu: '-vulkan' }[device]}`;
  const packages = ['node-llama-cpp', `@node-llama-cpp/${build}`].map((name) => `${name}@${NODE_LLAMA_CPP}`);
  const library = await cached(`tool-node-llama-cpp-${NODE_LLAMA_CPP}-${build}`, (folder) =>
    run('npm', ['install', '--prefix', folder, '--ignore-scripts', '--omit=optional', '--no-audit', ...packages]),
  );
  const weights = await cached(`gguf-${model}-q8_0`, async (folder) => {
    const env = { PYTHONPATH: await fromPypi(GGUF) };
    await run('python3', ['bench/speed/engines/to_gguf.py', published, join(folder, 'model.gguf')], { env });
  });
  const args = [library, join(weights, 'model.gguf'), String(threads), device];
  return startEngine([...NODE, 'bench/speed/engines/llama.ts', ...args]);
}

/** Tries one change at a time on these functions, and keeps each that is faster. */
export async function bestLlamaSettings(llama: Calls, jobs: Job[], { clock }: Options): Promise<LlamaSettings> {
  const changes = [{}, { flashAttention: false }, { lookup: true }, { slots: 4 }, { slots: 16 }];
  let best = { settings: { slots: Math.min(8, jobs.length), flashAttention: true, lookup: false }, seconds: Infinity };
  for (const change of changes.filter(({ slots = 0 }) => slots <= jobs.length && slots !== best.settings.slots)) {
    const settings = { ...best.settings, ...change };
    const seconds = (await llama.write({ jobs, settings })).time[clock];
    console.error(`llama.cpp with ${JSON.stringify(settings)}: ${seconds.toFixed(1)} s`);
    if (seconds < best.seconds) best = { settings, seconds };
  }
  return best.settings;
}

/** Null where PyTorch has no such device. */
export function startPytorch(published: string, { threads, device, python }: Options) {
  if (device === 'webgpu') return null;
  const interpreter = python ? [python] : ['uv', 'run', '--locked', '--project', 'training', 'python'];
  const env = { OMP_NUM_THREADS: String(threads), HF_HUB_DISABLE_PROGRESS_BARS: '1' };
  return startEngine([...interpreter, 'bench/speed/engines/pytorch.py', published, String(threads), device], env);
}
