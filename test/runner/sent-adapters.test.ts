import { readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { SentAdapters, sentName } from '../../model-runner/http/sent-adapters.ts';

it('takes an adapter again after the temporary folder was cleared', async () => {
  const [sent, bytes] = [new SentAdapters(), Buffer.from('weights')];
  onTestFinished(() => sent.clear());
  await sent.add(bytes);
  rmSync(dirname(sent.pathOf(sentName(bytes)) as string), { recursive: true });
  expect(sent.pathOf(sentName(bytes))).toBeUndefined();
  await sent.add(bytes);
  expect(readFileSync(sent.pathOf(sentName(bytes)) as string)).toEqual(bytes);
});
