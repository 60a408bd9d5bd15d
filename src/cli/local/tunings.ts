import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { writeWhole } from '../../../model-runner/write-whole.ts';
import type { Repository } from '../../git/index.ts';
import type { Tunings } from '../../tuning/in-use.ts';
import { adapterFile, keepOnly, writeAdapter } from '../../tuning/ledger.ts';
import { ledgerFile } from './stored-files.ts';

/** A clone's adapters. */
export function localTunings({ root }: Repository, onNotice: (text: string) => void): Tunings {
  const ledger = ledgerFile(root);
  const folder = dirname(ledger);
  return {
    folder,
    store: {
      load: () => readFile(ledger, 'utf8').catch(() => null),
      async save(text, kept) {
        await mkdir(folder, { recursive: true, mode: 0o700 });
        await writeWhole(ledger, text);
        await keepOnly(folder, kept);
      },
      read: (id) => readFile(adapterFile(folder, id)).catch(() => null),
      add: (id, bytes) => writeAdapter(folder, id, bytes),
    },
    onSetAside: (reason, remedy) => onNotice(`${reason} The untuned model writes instead. ${remedy}`),
    onUse: ({ cut, languages }) =>
      onNotice(
        `For ${languages.join(', ')}, using the adapter that has learned the comments up to ${cut.slice(0, 7)}.`,
      ),
  };
}
