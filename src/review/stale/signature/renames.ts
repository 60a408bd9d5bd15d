import type { CodeSymbol, Parameter } from '../../../languages/index.ts';
import { stemsOf } from '../../../text/index.ts';
import { diffOf } from '../code-diff.ts';
import { namesIn, type SourceView } from '../source-view.ts';
import { parametersOf } from './doc.ts';

export interface Version {
  view: SourceView;
  symbol: CodeSymbol;
}

/** Pairs the names that only `old` has with those that only `now` has, where they stand between the same neighbours. */
export function inSamePlace(old: (string | null)[], now: (string | null)[]): Map<string, string> {
  const gaps = (names: (string | null)[], others: (string | null)[]) => {
    const byAnchor = new Map<string, (string | null)[]>();
    let anchor = '';
    for (const name of names) {
      if (name !== null && others.includes(name)) anchor = name;
      else byAnchor.set(anchor, [...(byAnchor.get(anchor) ?? []), name]);
    }
    return byAnchor;
  };
  const came = gaps(now, old);
  const pairs = new Map<string, string>();
  for (const [anchor, went] of gaps(old, now)) {
    const others = came.get(anchor);
    if (others?.length !== went.length) continue;
    went.forEach((name, at) => {
      if (name && others[at]) pairs.set(name, others[at]);
    });
  }
  return pairs;
}

/** Whether two names share a word, or one abbreviates the other. */
export function areAlike(left: string, right: string): boolean {
  const theirs = stemsOf(right);
  return stemsOf(left).some((word) => theirs.some((other) => word.startsWith(other) || other.startsWith(word)));
}

/** The parameters that a change gave a new name, and nothing else that would make their description doubtful. */
export function renamedParameters(before: Version, after: Version): Map<string, string> {
  const old = parametersOf(before.view, before.symbol);
  const now = parametersOf(after.view, after.symbol);
  const namesOf = (parameters: Parameter[]) => parameters.map(({ name }) => name);
  const went = old.filter(({ name }) => name && !namesOf(now).includes(name));
  const came = now.filter(({ name }) => name && !namesOf(old).includes(name));
  const renames = new Map<string, string>();
  if (went.length === 0 || came.length === 0) return renames;

  const placed = inSamePlace(namesOf(old), namesOf(now));
  const diff = diffOf(before.view, after.view);
  for (const parameter of went) {
    const name = parameter.name as string;
    const swaps = diff.swapsOf(name, before.symbol.range);
    const usedAlike = (other: Parameter) => swaps.filter(({ to }) => to === other.name).length > 1;
    const free = came.filter(
      (other) => other.variadic === parameter.variadic && ![...renames.values()].includes(other.name as string),
    );
    const alike = free.filter((other) => other.type === parameter.type && areAlike(name, other.name as string));
    const inPlace = free.find((other) => other.name === placed.get(name));
    const fits =
      inPlace &&
      (areAlike(name, inPlace.name as string) ||
        (inPlace.type === parameter.type && hasSameDefault(parameter, inPlace)));
    const successor = free.find(usedAlike) ?? (fits ? inPlace : alike.length === 1 ? alike[0] : undefined);
    if (successor?.name && !flipsDefault(parameter, successor)) renames.set(name, successor.name);
  }
  const rivals = went.filter(({ name }) => !renames.has(name ?? ''));
  for (const [name, successor] of renames) {
    const isContested = rivals.some((rival) => couldAsWellBe(before, after, rival, [name, successor]));
    if (isContested && placed.get(name) !== successor) renames.delete(name);
  }
  return renames;
}

/** Whether `rival`, which also went, fits a new name as well as the parameter that is taken to have got it. */
export function couldAsWellBe(before: Version, after: Version, rival: Parameter, [name, successor]: [string, string]) {
  const was = parametersOf(before.view, before.symbol).find((one) => one.name === name);
  const is = parametersOf(after.view, after.symbol).find((one) => one.name === successor);
  const isTiedByName = areAlike(name, successor) && !areAlike(rival.name ?? '', successor);
  const isTiedByShape = (['type', 'default'] as const).some(
    (key) => was?.[key] === is?.[key] && rival[key] !== is?.[key],
  );
  const declaredAt = before.view.lineOf(before.symbol, name);
  const isTiedByUse = diffOf(before.view, after.view)
    .swapsOf(name, before.symbol.range)
    .some(
      ({ to, oldLine }) =>
        to === successor && oldLine !== declaredAt && !namesIn(before.view.codeAt(oldLine)).has(rival.name ?? ''),
    );
  return !isTiedByName && !isTiedByShape && !isTiedByUse;
}

function hasSameDefault(left: Parameter, right: Parameter): boolean {
  return left.default === null || right.default === null || left.default === right.default;
}

/** `strict=True` that becomes `lenient=False` means the opposite. */
function flipsDefault(left: Parameter, right: Parameter): boolean {
  return (
    [left, right]
      .map((one) => one.default?.toLowerCase())
      .sort()
      .join() === 'false,true'
  );
}
