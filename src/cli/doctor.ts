import { examineAll, type Finding } from '../app/doctor/index.ts';
import { homeFolder } from '../config/index.ts';
import { colour, inert, printJson, printLines } from './terminal/output.ts';

const FOUND_A_FAULT = 1;

export async function run({ format }: { format: 'text' | 'json' }): Promise<void> {
  const checks = await examineAll(process.env, { home: homeFolder('data'), cache: homeFolder('cache') });
  if (format === 'json') printJson({ version: 1, checks });
  else printLines(checks.map(line));
  if (checks.some(({ status }) => status === 'failed')) process.exitCode = FOUND_A_FAULT;
}

function line({ check, status, detail }: Finding): string {
  const paint = { ok: colour.green, warning: colour.yellow, failed: colour.red }[status];
  return `${paint(status.padEnd(8))} ${check.padEnd(14)} ${inert(detail)}`;
}
