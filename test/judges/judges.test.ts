import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { JUDGES } from '../../bench/languages/judges/index.ts';
import { MissingTool } from '../../bench/languages/shell.ts';
import { withScratch } from '../../bench/languages/tools.ts';
import { Trial } from '../../bench/languages/trial.ts';
import type { Judge, Project } from '../../bench/languages/types.ts';
import { SAMPLES, type Sample } from './samples.ts';

/** Their toolchains are not among the project's requirements. */
const OPTIONAL = ['go', 'java', 'rust'];

async function openTrial({ language, style, files }: Sample, folder: string): Promise<Trial> {
  const path = join(folder, 'sample');
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(path, name)), { recursive: true });
    await writeFile(join(path, name), text);
  }
  const include = Object.keys(files).slice(0, 1);
  const project: Project = { name: 'sample', source: { path }, include, support: ['**'], style };
  return Trial.open(JUDGES.find((judge) => judge.language === language) as Judge, project, folder);
}

test.for(SAMPLES)('outside judges accept $language in $style, and refuse a bad edit', (sample, { skip }) =>
  withScratch(async (folder) => {
    const trial = await openTrial(sample, folder).catch((error) => {
      if (error instanceof MissingTool && OPTIONAL.includes(sample.language)) skip(error.message);
      throw error;
    });
    expect(trial.recognition).toMatchObject({ agreed: { length: sample.documented }, missed: [], unparsed: [] });

    expect(await trial.rewrite()).toMatchObject({ written: sample.documented, changed: [], errors: [], detached: [] });

    const { changed, errors } = await trial.sabotage();
    expect(changed).not.toEqual([]);
    expect(errors).not.toEqual([]);
  }),
);
