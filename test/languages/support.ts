import { expect } from 'vitest';
import {
  type CodeSymbol,
  languageOf,
  type ParsedFile,
  type Slot,
  type UnparsedFile,
} from '../../src/languages/index.ts';

/** Parses in this thread, so that tests of the rules need no build. */
export async function tryParse(path: string, text: string): Promise<ParsedFile | UnparsedFile> {
  const parser = await languageOf(path)?.load(path, text);
  if (!parser) throw new Error(`No language for ${path}`);
  return parser.parse(path, text);
}

export async function parse(path: string, text: string): Promise<ParsedFile> {
  const file = await tryParse(path, text);
  if ('skipped' in file) throw new Error(file.detail);
  return file;
}

export async function symbol(path: string, text: string, name?: string): Promise<CodeSymbol> {
  const found = (await parse(path, text)).symbols.find((one) => name === undefined || one.name === name);
  if (!found) throw new Error(`No symbol ${name ?? ''}`);
  return found;
}

/** One line a symbol: visibility unless public, kind, name, parameters, results, `!` what it throws, and traits. */
export async function outline(path: string, text: string): Promise<string[]> {
  return (await parse(path, text)).symbols.map((one) => {
    const list = (open: string, items: (string | null)[], close = '') =>
      items.length > 0 ? open + items.map((item) => item ?? '_').join(', ') + close : '';
    const parameters = one.parameters.map(
      ({ name, variadic, optional }) => (variadic ? '...' : '') + (name ?? '_') + (optional ? '?' : ''),
    );
    const results = one.returns.map(({ type }) => type);
    return [
      one.visibility === 'public' ? '' : `${one.visibility} `,
      `${one.kind} ${one.qualifiedName}${list('<', one.typeParameters, '>')}${list('(', parameters, ')')}`,
      one.container === null ? list(' : ', one.supertypes) : '',
      list(' -> ', results) + list(' yields ', one.yields ? [one.yields.type] : []) + list(' ! ', one.throws),
      list(
        ' [',
        one.traits.filter((trait) => trait !== 'trivial'),
        ']',
      ),
    ].join('');
  });
}

/** Each symbol's doc comment, by key. */
export async function docs(path: string, text: string): Promise<Record<string, string | null>> {
  return Object.fromEntries((await parse(path, text)).symbols.map(({ key, doc }) => [key, doc?.text ?? null]));
}

const COMMENTS: Record<string, string> = { python: '"""Doc."""', ruby: '# Doc.', go: '// Doc.', csharp: '/// Doc.' };

/** Writes a comment in every free slot, and checks the result as the pipeline does. */
export async function documentAll(path: string, text: string): Promise<string> {
  const before = await parse(path, text);
  const commentAt = ({ opener }: Slot) => (opener ? `${opener} Doc.` : (COMMENTS[before.language] ?? '/** Doc. */'));
  const lines = text.split('\n');
  const ending = text.includes('\r\n') ? '\r' : '';
  const slots = before.symbols.flatMap(({ doc, slot }) => (slot && !doc ? [slot] : []));
  for (const slot of slots.sort((a, b) => b.line - a.line)) {
    const { line, indent, above, below } = slot;
    const added = [above, indent + commentAt(slot), below].filter((one) => one !== undefined);
    lines.splice(line - 1, 0, ...added.map((one) => one + ending));
  }
  const after = await parse(path, lines.join('\n'));
  expect(after.fingerprint).toBe(before.fingerprint);
  expect(after.symbols.map(({ key, digest, doc }) => [key, digest, doc?.text])).toEqual(
    before.symbols.map(({ key, digest, doc, slot }) => [
      key,
      digest,
      doc?.text ?? (slot ? commentAt(slot) : undefined),
    ]),
  );
  return lines.join('\n');
}
