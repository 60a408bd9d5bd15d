// Prints the retriever's training triples, and where the encoder is, as JSON. `train-retriever` calls it.
import { parseArgs } from 'node:util';
import { TOWER_INPUT_VERSION } from '../../model-runner/adapters/towers.ts';
import { Tokenizer } from '../../model-runner/inference/tokenizer.ts';
import { obtainCorpus, readSplit } from '../corpus/read.ts';
import { DEFAULT_FOLDER } from '../corpus/row.ts';
import { obtainBackbone } from '../examples/backbone.ts';
import { trainingOrder } from '../examples/sample.ts';
import { reported } from '../reported.ts';
import { triplesOf } from './triples.ts';

const text = (fallback: string) => ({ type: 'string', default: fallback }) as const;
const { values } = parseArgs({ options: { corpus: text(DEFAULT_FOLDER), count: text('1'), seed: text('1') } });

await reported(async () => {
  const { shippable } = await obtainCorpus(values.corpus);
  const backbone = await obtainBackbone('minilm');
  const rows = await readSplit(values.corpus, 'train');
  const sample = trainingOrder(rows, Number(values.seed)).slice(0, Number(values.count));
  const triples = triplesOf(sample, rows, await Tokenizer.load(backbone));
  console.log(JSON.stringify({ inputVersion: TOWER_INPUT_VERSION, shippable, backbone, triples }));
});
