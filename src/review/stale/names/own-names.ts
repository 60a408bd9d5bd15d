import { once } from '../../../languages/engine/once.ts';
import { isCallable } from '../../../languages/index.ts';
import { firstFrom, isCompound, namesIn, type Span } from '../../../text/index.ts';
import type { SourceView, Version } from '../../change/source-view.ts';
import { diffOf } from '../code-diff.ts';
import { renamedColumns } from '../columns/renames.ts';
import type { Finding } from '../finding.ts';
import { blocksOf, documented, parametersOf } from '../signature/doc.ts';
import { callsIn } from '../signature/exceptions.ts';
import { renamedParameters } from '../signature/renames.ts';
import { type Citation, citationsIn } from './citations.ts';
import { findingsFor, oldComments, wasCited } from './cited.ts';

/** Short names that are no English words, and so name a parameter even with no markup. */
const ABBREVIATION =
  /^(?:[b-z]|[b-df-hj-np-tv-xz]{2,5}|[a-z]{1,8}\d|pos|buf|idx|len|args?|opts?|val|num|msg|req|res|resp|err|obj|elem|dir|cfg|conf|addr|fun|func|expr|params?|attrs?|dest|iter|env|ident|conn|sep)$/;
const TELLS_OF_USE =
  /\b(?:call(?:s|ing)?|us(?:es|ing)|via|wrap(?:s|per)|delegat\w+|invok\w+|through|emit(?:s|ting)?|forward(?:s|ed)|passed (?:on )?to|reverts with|relies on|built on|backed by|with)\b/i;
const TELLS_OF_OTHERS =
  /\b(?:see|like|unlike|same as|similar|equivalent|instead|rather|not|never|avoid\w*|before|after|must|should|can|could|may|would|if|when|caller|used?)\b|n't\b/i;

/** The comments in and on a symbol that cite a parameter, column or variable that the change took from it. */
export function lostOwnNames(before: Version, after: Version): Finding[] {
  const { view, symbol } = after;
  const code = view.codeOf(symbol);
  const present = namesIn(code);
  const namesOf = ({ view, symbol }: Version) => [
    ...parametersOf(view, symbol).flatMap(({ name, fields }) => [name, ...(fields ?? []).map((field) => field.name)]),
    ...symbol.returns.map(({ name }) => name),
    ...(symbol.columns ?? []),
  ];
  const [old, now] = [namesOf(before), namesOf(after)];
  const renames = renamedParameters(before, after);
  for (const [name, successor] of renamedColumns(before, after)) renames.set(name, successor);
  const lost = new Set(
    [...old, ...localsOf(before)].filter(
      (name) => name && !now.includes(name) && (!present.has(name) || renames.has(name)),
    ),
  );
  const citations = lost.size > 0 ? citationsIn(view, ownPassages(after), lost) : [];

  return [...new Set(citations.map(({ name }) => name))].flatMap((name) => {
    const diff = diffOf(before.view, view);
    const isParameter = old.includes(name);
    const swap = diff.successorOf(name, before.symbol.range);
    const isSwapped =
      swap &&
      !namesIn(before.view.codeOf(before.symbol)).has(swap.to) &&
      diff.swapsOf(name, before.symbol.range).length > 1;
    const successor = renames.get(name) ?? (isSwapped ? swap.to : null);
    const isPassedOn =
      !successor && symbol.parameters.some(({ variadic, name: own }) => variadic === 'keyword' || own === null);
    const namesOther = view.named(name).length > 0 || (!successor && !isParameter && view.names.has(name));
    // `self.size = count` keeps the old name as a field, which the comment may mean.
    const survives = present.has(name);
    if (
      isPassedOn ||
      namesOther ||
      (survives && new RegExp(String.raw`(?<![\w.>@]|::)${name}\b(?!\s*[:=][^=])`).test(code))
    )
      return [];
    const stale = citations.filter(
      (citation) =>
        citation.name === name &&
        !citation.qualifier &&
        // A doc comment's readers see no local variable: it uses the same word for a notion.
        (isParameter || citation.start >= (view.docOf(symbol)?.end ?? 0)) &&
        (survives ? namesParameter(citation, after) : namesVariable(citation, after, isParameter, successor)) &&
        wasCited(citation, view, commentsOf(before)),
    );
    const what = before.symbol.columns?.includes(name) ? 'column' : isParameter ? 'parameter' : 'variable';
    const line = successor ? view.lineOf(symbol, successor) : diff.placeOf(before.view.lineOf(before.symbol, name));
    return findingsFor(view, stale, {
      kind: successor ? 'name-renamed' : 'name-removed',
      detail: successor
        ? `The ${what} \`${name}\` is now \`${successor}\`.`
        : `The text cites the ${what} \`${name}\`, which is gone.`,
      successor,
      cause: { path: view.file.path, line: line ?? symbol.range.startLine },
    });
  });
}

function localsOf({ view, symbol }: Version): string[] {
  if (!isCallable(symbol)) return [];
  const { start, end } = view.spanOf(symbol);
  const names = declaredIn(view)
    .slice(firstFrom(declaredIn(view), start), firstFrom(declaredIn(view), end))
    .filter((one) => one.name !== symbol.name && !/[.@]/.test(view.code.slice(one.start - 1, one.start + 1)));
  return names.map(({ name }) => name);
}

const declaredIn = once((view: SourceView) =>
  [...view.declarations]
    .flatMap(([name, offsets]) => offsets.map((start) => ({ name, start })))
    .sort((a, b) => a.start - b.start),
);

const commentsOf = once((version: Version) => oldComments([{ view: version.view, passages: ownPassages(version) }]));

/** Its doc comment, and for all but a type, the comments among its code. */
function ownPassages({ view, symbol }: Version): Span[] {
  const doc = view.docOf(symbol);
  const body = isCallable(symbol) || symbol.columns ? view.spanOf(symbol) : null;
  const own = [...new Set([doc, body].flatMap((span) => (span ? view.passagesIn(span) : [])))];
  // A description kept in a string is no comment.
  return doc && !own.some(({ start, end }) => start < doc.end && doc.start < end) ? [doc, ...own] : own;
}

function namesParameter({ mark, lead, rest }: Citation, { symbol }: Version): boolean {
  const isKeyword =
    /^=(?!=)/.test(rest) && new RegExp(String.raw`\b${symbol.name.replace(/\W/g, '.')}\((?:[^()]*, ?)?$`).test(lead);
  return mark === 'parameter' || isKeyword || /^\W{0,3} (?:param(?:eter)?|arg(?:ument)?)\b/.test(rest);
}

function namesVariable(citation: Citation, version: Version, isParameter: boolean, successor: string | null): boolean {
  const { name, mark, lead, rest, isCall, passage } = citation;
  if (namesParameter(citation, version)) return true;
  // An example has variables of its own.
  if (mark === 'example' || (isCall && !successor)) return false;
  const standsAlone =
    /[`*+$[{>@]$|code $|\\c $/.test(lead) && !/^\s+\w/.test(mark === 'code' && /`$/.test(lead) ? rest : '');
  if (mark !== 'bare')
    return (
      isCompound(name) ||
      (standsAlone && !/^(?:true|false|null|none|nil)$/i.test(name)) ||
      (isParameter && successor !== null && !/["'-]$/.test(lead))
    );
  if (isCompound(name)) return true;
  if (!isParameter || /[-'’./(]$/.test(lead) || /^(?:['’]\w|\.\w|-(?!th\b))/.test(rest)) return false;
  // Go and C set off no name, so grammar must tell "if size is" from "the size of".
  const setsOffNames = /`|\{@code|<c>|<paramref/.test(version.view.text.slice(passage.start, passage.end));
  const isSubject =
    !setsOffNames && /\b(?:if|when|unless|whether) $/i.test(lead) && /^ (?:is|are|has|==|!=|[<>]=?) /.test(rest);
  if (ABBREVIATION.test(name)) return /^(?:go|c|cpp|rust|sql)$/.test(version.view.file.language.id) || isSubject;
  // A word still describes a parameter whose name was only cut short.
  return isSubject && !(successor && name.startsWith(successor));
}

/**
 * A doc comment that says that its function calls another, when the change put a different call in its place.
 * `changed` holds the symbols of the change's files, by name.
 */
export function replacedCalls(before: Version, after: Version, changed: Map<string, Version[]>): Finding[] {
  const { view, symbol } = after;
  const doc = documented(view, symbol);
  if (!doc || !isCallable(symbol)) return [];
  const present = namesIn(view.codeOf(symbol));
  const [old, now] = [callsIn(before.view.codeOf(before.symbol)), callsIn(view.codeOf(symbol))];
  const lost = new Set([...old].filter((name) => !present.has(name) && name !== before.symbol.name));
  const citations = citationsIn(view, [doc.span], lost).filter(
    ({ start, mark, name, isCall, qualifier, lead }) =>
      mark !== 'example' &&
      (mark !== 'bare' || isCall || isCompound(name) || qualifier) &&
      TELLS_OF_USE.test(lead) &&
      !TELLS_OF_OTHERS.test(lead) &&
      !blocksOf(doc, 'throw').some((block) => block.start <= start && start < block.end),
  );
  const added = [...now].filter((call) => !old.has(call) && call !== symbol.name);
  return [...new Set(citations.map(({ name }) => name))].flatMap((name) => {
    const swap = diffOf(before.view, view).successorOf(name, before.symbol.range);
    const successor = swap && added.includes(swap.to) ? swap.to : null;
    // The call may only have moved into another function.
    const isIndirect = [...now].some((call) =>
      changed
        .get(call)
        ?.some((callee) => callee.symbol !== symbol && namesIn(callee.view.codeOf(callee.symbol)).has(name)),
    );
    if (isIndirect || (!successor && added.length > 0)) return [];
    const stale = citations.filter(
      (citation) => citation.name === name && wasCited(citation, view, commentsOf(before)),
    );
    // With another receiver, the new name alone would make a call that does not exist.
    const isSure = stale.every(
      ({ qualifier }) => !qualifier || present.has(qualifier) || qualifier === symbol.container,
    );
    const line = swap?.line ?? diffOf(before.view, view).placeOf(before.view.lineOf(before.symbol, name));
    return findingsFor(view, stale, {
      kind: 'call-replaced',
      detail: successor ? `It now calls \`${successor}\`, not \`${name}\`.` : `It no longer calls \`${name}\`.`,
      successor: isSure ? successor : null,
      cause: { path: view.file.path, line: line ?? symbol.range.startLine },
    });
  });
}
