import { type CodeSymbol, isValue } from '../../languages/index.ts';
import { coverageQuestion, valueQuestion } from './counts.ts';
import { type Evidence, total } from './evidence.ts';

/** A kind of symbol is documented "at all" from this share up, judged on no fewer than `FEWEST`. */
const AT_ALL = 0.15;
const FEWEST = 10;
const MOST = 0.6;
const NEARLY_ALL = 0.9;
const FEWEST_FOR_TRIVIAL = 5;

const PREFIX = 'documents ';

const questionsIn = (evidence: Evidence) => Object.keys(evidence.repository).filter((key) => key.startsWith(PREFIX));

function verdict(evidence: Evidence, question: string): boolean | null {
  const isTrivial = question.startsWith(`${PREFIX}trivial`);
  const usual = evidence.isUsual(question, isTrivial ? MOST : AT_ALL, isTrivial ? FEWEST_FOR_TRIVIAL : FEWEST) ?? null;
  if (usual !== false || isTrivial) return usual;
  // A project that documents next to nothing has no convention to follow, and has come for comments.
  const documentsAny = questionsIn(evidence).some((each) => {
    const votes = evidence.repository[each];
    return (votes?.true ?? 0) >= Math.max(FEWEST_FOR_TRIVIAL, total(votes) * AT_ALL);
  });
  return documentsAny ? false : null;
}

/** Whether the project documents symbols like this one. Null when there is too little to go on. */
export function documents(evidence: Evidence, symbol: CodeSymbol): boolean | null {
  if (isValue(symbol)) return evidence.isUsual(valueQuestion(symbol), MOST, FEWEST_FOR_TRIVIAL) ?? null;
  const isTrivial = symbol.traits.includes('trivial');
  const own = verdict(evidence, coverageQuestion(symbol, isTrivial));
  if (own !== null || !isTrivial) return own;
  return documentsPeers(evidence, symbol) || null;
}

/** Whether nearly all symbols like this one have a comment, so that a gap would stand out. */
export function documentsAll(evidence: Evidence, symbol: CodeSymbol): boolean {
  if (isValue(symbol)) return false;
  const question = coverageQuestion(symbol, symbol.traits.includes('trivial'));
  return evidence.isUsual(question, NEARLY_ALL, FEWEST_FOR_TRIVIAL) ?? documentsPeers(evidence, symbol);
}

function documentsPeers(evidence: Evidence, { visibility }: CodeSymbol): boolean {
  const peers = questionsIn(evidence)
    .filter((question) => question.includes(` ${visibility} `))
    .map((question) => evidence.repository[question]);
  const all = peers.reduce((sum, votes) => sum + total(votes), 0);
  const documented = peers.reduce((sum, votes) => sum + (votes?.true ?? 0), 0);
  return all >= FEWEST_FOR_TRIVIAL && documented >= all * NEARLY_ALL;
}

/** The kinds of visible symbol that the project surely does, or does not, document, such as `public class`. */
export function kindsDocumented(evidence: Evidence, isDocumented: boolean): string[] {
  return questionsIn(evidence)
    .filter((question) => !question.includes(' private ') && verdict(evidence, question) === isDocumented)
    .map((question) => question.slice(PREFIX.length))
    .sort();
}
