import type { GraphId } from '../../model-runner/weights/manifest.ts';
import { type ModelSettings, readModelSettings } from '../../model-runner/weights/settings.ts';
import { obtainSourceFiles } from '../../model-runner/weights/source-files.ts';
import { progressReporter } from '../../src/cli/terminal/progress.ts';
import { homeFolder } from '../../src/config/index.ts';
import { preparedFolder, sourceOf } from '../../src/tuning/base.ts';

/** The folder of a model's published files, downloaded as the product downloads them. */
export function obtainBackbone(id: GraphId): Promise<string> {
  return withSettings(async (settings) => obtainSourceFiles(await sourceOf(id), settings));
}

/** The folder in which the runner has prepared a writer. */
export function obtainPrepared(id: GraphId): Promise<string> {
  return withSettings((settings) => preparedFolder(id, settings));
}

function withSettings(obtain: (settings: ModelSettings) => Promise<string>): Promise<string> {
  const { onProgress, clear } = progressReporter();
  return obtain(readModelSettings(homeFolder('cache'), process.env, onProgress)).finally(clear);
}
