import { totalmem } from 'node:os';
import { basename } from 'node:path';
import { Unavailable } from '../errors.ts';
import { chooseGraph } from '../inference/kernel.ts';
import { loadRuntime } from '../inference/runtime.ts';
import { type Backbone, MODEL_IDS, type ModelId } from '../protocol.ts';
import { shownSize } from './files.ts';
import { prepareModel } from './prepare.ts';
import type { ModelSettings } from './settings.ts';

/** Prepares the named backbone. With no name it is the default, or the next if that one cannot be had or run here. */
export async function chooseBackbone(
  named: ModelId | undefined,
  settings: ModelSettings,
  memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY),
): Promise<Omit<Backbone, 'identity'>> {
  // First, so that nobody downloads a model that cannot run.
  loadRuntime();
  const [usual, smaller] = MODEL_IDS;
  const graph = await chooseGraph(named ?? usual, settings);
  try {
    const needed = (graph.manifest.memoryMb ?? 0) * 1e6;
    if (memory < needed) {
      const name = basename(graph.manifest.source.repo);
      const problem = `${name} needs ${shownSize(needed)} of memory, and this machine has ${shownSize(memory)}.`;
      if (!named) throw new Unavailable(problem, '');
      settings.onNotice(`${problem} It is tried all the same, since it was named.`);
    }
    await prepareModel(graph, settings);
    return { model: named ?? usual, fallback: null };
  } catch (error) {
    if (named || !(error instanceof Unavailable)) throw error;
    await prepareModel(await chooseGraph(smaller, settings), settings).catch((second) => {
      // With neither to be had, the remedy that helps most is the default's.
      throw second instanceof Unavailable && error.remedy ? error : second;
    });
    return { model: smaller, fallback: error.problem };
  }
}
