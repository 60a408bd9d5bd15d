import type { LanguageModel } from '../../src/model/index.ts';
import type { Draft, Field, Wording } from '../../src/review/candidate.ts';
import { planSummaries } from '../../src/review/sentences.ts';
import { fieldWordings, summaryWordings } from '../../src/review/write/index.ts';
import { MAX_REFERENCES } from '../../src/review/write/prompt.ts';
import { givenTexts } from './errors.ts';
import type { Origin, Sample, Sentence, Written } from './store.ts';

/** Each project's first few are also written with every reference, to compare that with none and with the judged. */
const COMPARED = 3;

/** What the product would write for each sample, and the given texts, all with the backbone's whole states. */
export async function writeSamples(model: LanguageModel, samples: Sample[]): Promise<Written[]> {
  const asking = { model, options: {} };
  const drafts = samples.map(({ draft }) => draft);
  const plans = await planSummaries({ model, settings: { decoding: 'greedy' } }, drafts);
  const everyReference = samples.map(({ draft, rank }) => {
    const shown = draft.references.slice(0, MAX_REFERENCES);
    return { draft, written: rank < COMPARED && shown.length > 0 ? [{ shown, variant: 0 }] : [], given: [] };
  });
  const wordings = await summaryWordings(asking, [...plans, ...everyReference]);
  const firstOf = (at: number) => wordings[at]?.[0]?.text ?? '';

  const given = samples.map((sample, at) => givenTexts(sample, firstOf(at)).map((one) => ({ ...one, shown: [] })));
  const scored = await summaryWordings(
    asking,
    drafts.map((draft, at) => ({ draft, written: [], given: given[at] ?? [] })),
  );
  const asked = samples.flatMap(({ draft, fields }, at) => {
    const summary = { text: firstOf(at), confidence: 1, isSure: true, reference: null };
    return fields.map((field): [Draft, Field] => [{ ...draft, summary }, field]);
  });
  const descriptions = await fieldWordings(asking, asked);

  return samples.map((sample, at) => ({
    sample,
    sentences: [
      ...(wordings[at] ?? []).map((wording) => kept(wording, 'own')),
      ...(wordings[samples.length + at] ?? []).map((wording) => kept(wording, 'all-references')),
      ...(scored[at] ?? []).map((wording, index) => kept(wording, given[at]?.[index]?.origin as Origin)),
      ...sample.fields.map((field) => kept(descriptions.shift() as Wording, 'own', field)),
    ],
  }));
}

function kept(wording: Wording, origin: Origin, field: Field | null = null): Sentence {
  return { ...wording, state: wording.state.map((value) => Number(value.toPrecision(4))), origin, field };
}
