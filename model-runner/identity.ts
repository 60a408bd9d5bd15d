import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { DEVICE_VARIABLE } from './inference/device.ts';

/** The runner's code, and its graphs, which pin the backbones. */
const PARTS = { 'dist/model-runner': /\.js$/, 'model-runner/graphs': /\.(json|onnx)$/ };

/** A digest of everything but the request that has a say in what this installation answers. It loads no model. */
export async function identityOf(env: NodeJS.ProcessEnv): Promise<string> {
  const root = dirname(createRequire(import.meta.url).resolve('#root/package.json'));
  const hash = createHash('sha256').update(JSON.stringify([env.DOCWREN_KERNEL, env[DEVICE_VARIABLE]]));
  for (const [folder, pattern] of Object.entries(PARTS)) {
    const names = (await readdir(join(root, folder), { recursive: true })).filter((name) => pattern.test(name)).sort();
    for (const bytes of await Promise.all(names.map((name) => readFile(join(root, folder, name))))) hash.update(bytes);
  }
  return hash.digest('hex');
}
