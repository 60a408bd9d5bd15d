import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { parse } from 'yaml';

export interface Manifest {
  name: string;
  default_events: string[];
  default_permissions: Record<string, 'read' | 'write'>;
}

export function readManifest(): Manifest {
  return parse(readFileSync(createRequire(import.meta.url).resolve('#root/app.yml'), 'utf8'));
}
