import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import type * as Onnx from 'onnxruntime-common';
import { RunnerError, rootCause } from '../errors.ts';
import type { GraphId, Manifest } from '../weights/manifest.ts';
import { prepareModel } from '../weights/prepare.ts';
import type { ModelSettings } from '../weights/settings.ts';
import { currentDevice, RUNTIME_VARIABLE } from './device.ts';
import { chooseGraph } from './kernel.ts';

export type Runtime = typeof Onnx;

/** Trained weights, by the name of the graph's input. */
export type Tuning = Record<string, { values: Float32Array; dims: number[] }>;

export interface LoadedModel<Shape> {
  runtime: Runtime;
  session: Onnx.InferenceSession;
  manifest: Manifest<Shape>;
  folder: string;
}

/** Products this small gain nothing from more. */
const MAX_THREADS = 8;

const RUNTIME_NEEDS: Record<string, string> = { darwin: 'macOS 14 or later', win32: 'the Visual C++ runtime' };

export const SESSION_OPTIONS: Onnx.InferenceSession.SessionOptions = {
  // A plan is kept for every distinct input shape, and nearly all of ours are distinct.
  enableMemPattern: false,
  // The graphs are written as they should run. Rewriting them slows the start, and some of its fusions the run.
  graphOptimizationLevel: 'disabled',
  logSeverityLevel: 3,
};

export async function loadModel<Shape>(id: GraphId, settings: ModelSettings): Promise<LoadedModel<Shape>> {
  // First, so that nobody downloads a model that cannot run.
  const runtime = loadRuntime();
  const graph = await chooseGraph<Shape>(id, settings);
  const folder = await prepareModel(graph, settings);
  const session = await runtime.InferenceSession.create(graph.onnx, {
    executionProviders: [currentDevice()],
    intraOpNumThreads: chooseThreads(),
    ...SESSION_OPTIONS,
    extra: {
      session: {
        model_external_initializers_file_folder_path: folder,
        prepack: { enable_parallel: '1' },
        // By default an idle thread spins for long, which starves the working one on a busy machine.
        intra_op: { spin_duration_us: '50' },
      },
    },
  }).catch((error) => {
    throw new RunnerError(
      `The model in ${folder} does not load: ${rootCause(error)}.`,
      currentDevice() === 'cpu' ? 'Delete that folder and try again, to make it afresh.' : 'Use --device cpu.',
    );
  });
  return { runtime, session, manifest: graph.manifest, folder };
}

export function tensorsOf({ Tensor }: Runtime, tuning: Tuning): Record<string, Onnx.Tensor> {
  const entries = Object.entries(currentDevice() === 'cpu' ? tuning : withoutEmpties(tuning));
  return Object.fromEntries(entries.map(([name, { values, dims }]) => [name, new Tensor(values, dims)]));
}

/** A product over an empty axis crashes the WebGPU provider. Zeros of rank 1 add as little as weights of rank 0. */
function withoutEmpties(tuning: Tuning): Tuning {
  const filled = Object.entries(tuning).map(([name, weight]) => {
    const dims = weight.dims.map((size) => size || 1);
    const zeros = () => ({ values: new Float32Array(dims.reduce((product, size) => product * size, 1)), dims });
    return [name, weight.values.length > 0 ? weight : zeros()];
  });
  return Object.fromEntries(filled);
}

export function loadRuntime(): Runtime {
  try {
    return createRequire(import.meta.url)(process.env[RUNTIME_VARIABLE] || '#root/vendor/onnxruntime/dist/index.js');
  } catch (error) {
    throw new RunnerError(
      `ONNX Runtime does not load on ${process.platform} ${process.arch}: ${rootCause(error).split('\n')[0]}.`,
      `It needs ${RUNTIME_NEEDS[process.platform] ?? 'Linux with glibc 2.28 or later'}. If this machine has that, ` +
        'install docwren again. Or set DOCWREN_RUNNER_URL to `docwren runner` on another machine.',
    );
  }
}

function chooseThreads(): number {
  const named = process.env.DOCWREN_THREADS;
  if (!named) return Math.min(availableParallelism(), MAX_THREADS);
  if (!/^[1-9]\d{0,2}$/.test(named)) {
    throw new RunnerError(`DOCWREN_THREADS is "${named}".`, 'Unset it, or use a number from 1 to 999.');
  }
  return Number(named);
}
