import type { Target } from '../change/target.ts';
import type { Suggestion } from '../report.ts';

/**
 * In the middle of a merge, leaves out the comments that an incoming branch had made false by itself. One that is
 * false only with both sides together, or by the conflict's resolution, stays.
 */
export async function withoutIncoming(
  suggestions: Suggestion[],
  { incoming }: Target,
  check: (target: Target) => Promise<{ suggestions: Suggestion[] }>,
): Promise<Suggestion[]> {
  const faultOf = ({ key, drift }: Suggestion) => `${key}\0${drift?.kind}\0${drift?.fragment}`;
  let own = suggestions;
  for (const branch of own.length > 0 && incoming ? await incoming() : []) {
    const theirs = (await check(branch)).suggestions;
    const faults = new Set(theirs.map(faultOf));
    const placed = new Set(theirs.map((one) => `${one.path}\0${faultOf(one)}`));
    const paths = new Set(await branch.head.paths());
    // A file that the branch lacks may be one of its own that this side renamed.
    own = own.filter((one) =>
      paths.has(one.path) ? !placed.has(`${one.path}\0${faultOf(one)}`) : !faults.has(faultOf(one)),
    );
  }
  return own;
}
