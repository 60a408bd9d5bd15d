import type { GraphId } from '../../model-runner/weights/manifest.ts';
import { readModelSettings } from '../../model-runner/weights/settings.ts';
import { obtainSourceFiles } from '../../model-runner/weights/source-files.ts';
import { progressReporter } from '../../src/cli/terminal/progress.ts';
import { homeFolder } from '../../src/config/index.ts';
import { sourceOf } from '../../src/tuning/base.ts';

/** The folder of a model's published files, downloaded as the product downloads them. */
export async function obtainBackbone(id: GraphId): Promise<string> {
  const source = await sourceOf(id);
  const { onProgress, clear } = progressReporter();
  return obtainSourceFiles(source, readModelSettings(homeFolder('cache'), process.env, onProgress)).finally(clear);
}
