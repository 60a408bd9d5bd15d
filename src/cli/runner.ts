import { openRunner } from '../../model-runner/client.ts';
import { chooseDevice } from '../../model-runner/devices.ts';
import type { Device } from '../../model-runner/inference/device.ts';
import { serveRunner } from '../../model-runner/server.ts';
import { homeFolder } from '../config/index.ts';
import { progressReporter } from './terminal/progress.ts';
import { toldToStop } from './terminal/signals.ts';

interface Options {
  host: string;
  port: number;
  device: Device | 'auto';
  queue: number;
}

/** Serves the model over HTTP until told to stop. */
export async function run({ host, port, device: choice, queue: maxCalls }: Options): Promise<void> {
  const home = homeFolder('cache');
  const { device, env, passedOver } = await chooseDevice(choice, home);
  const { onProgress, onNotice } = progressReporter();
  const runner = openRunner({ home, env, onProgress, onNotice });
  const server = await serveRunner(runner, { host, port, token: process.env.DOCWREN_RUNNER_TOKEN, device, maxCalls });
  const stopping = toldToStop();
  const lines = [
    ...(passedOver ? [passedOver] : []),
    ...(process.env.DOCWREN_WRITER_URL
      ? ['DOCWREN_WRITER_URL is not read here. Set it where docwren itself runs.']
      : []),
    `Running on ${device}. Use it with DOCWREN_RUNNER_URL=${server.url}`,
  ];
  process.stderr.write(`${lines.join('\n')}\n`);
  await stopping;
  await server.close();
  await runner.close();
}
