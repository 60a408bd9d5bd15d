import type { CodeSymbol, Edit } from '../../languages/index.ts';
import type { SourceFile } from '../change/read-files.ts';
import type { Drift, Suggestion } from '../report.ts';

/** One stale comment as it is reported, before it has an identity. */
export interface Stale extends Drift {
  file: SourceFile;
  symbol: CodeSymbol | null;
  detail: string;
  edit: Edit | null;
  confidence: number;
  byModel?: true;
  reference: Suggestion['reference'];
}
