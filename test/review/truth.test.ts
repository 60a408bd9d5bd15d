import { describe, expect, test } from 'vitest';
import { Project } from '../support/project.ts';

describe('a summary that the declaration refutes', () => {
  const method = (signature, end = '') =>
    `public class Pool {\n  public ${signature} {\n    prepare();\n    drain(this.limit);\n    ${end}\n  }\n}\n`;
  const verdictOn = async (signature, summary) => {
    const change = { 'Pool.java': method(signature, signature.startsWith('void') ? '' : 'return kept;') };
    const project = await Project.create({ 'Pool.java': 'public class Pool {\n}\n' }, change, () => summary);
    const { suggestions, skipped } = await project.suggest();
    return suggestions.length > 0 ? 'suggested' : skipped.at(-1).detail;
  };

  test.each([
    ['void flush()', 'Drains up to the given limit.', 'void flush(int limit)', 'it takes no argument'],
    ['void flush()', 'Returns the drained limit.', 'int flush()', 'it returns nothing'],
    ['int size()', 'Sets the limit to drain.', 'void size(int limit)', 'it takes no argument, and returns a value'],
    ['String state()', 'Returns true if it was drained.', 'boolean state()', 'its result is no truth value'],
  ])('%s: %s', async (wrong, summary, right, because) => {
    expect(await verdictOn(wrong, summary)).toContain(`, but ${because}.`);
    expect(await verdictOn(right, summary)).toBe('suggested');
  });

  test.each([
    ['func (c *Cache) Load(key int) {\n\tc.lock()\n\tc.fill(Store(key))\n}', 'Cache', 'that is its own type'],
    ['func (c *Cache) Load(key int) {\n\tc.lock()\n\tc.fill(Store(key))\n}', 'Store', null],
    ['func (c *Cache) Load(key int) {\n\tc.lock()\n\tc.fill(lru.Cache(key))\n}', 'lru.Cache', null],
    ['type Load interface {\n\tStore\n}', 'Store', 'it is an interface itself'],
  ])('what is implemented is another type (%#)', async (code, named, because) => {
    const change = { 'cache.go': `package cache\n\n${code}\n` };
    const project = await Project.create({}, change, () => `Load implements the ${named} interface.`);
    const { suggestions, skipped } = await project.suggest();
    expect([suggestions.length, skipped[0]?.detail]).toEqual(
      because ? [0, expect.stringContaining(because)] : [1, undefined],
    );
  });

  test('a function is not emitted', async () => {
    expect(await verdictOn('void flush()', 'Emitted when the limit is drained.')).toContain('but it is a function.');
  });

  test('a type does not return, even after its name', async () => {
    const change = { 'pool.go': 'package pool\n\ntype Drainer interface {\n\tLimited\n}\n' };
    const project = await Project.create({}, change, () => 'Drainer returns the limit to drain.');
    expect((await project.suggest()).skipped).toMatchObject([
      { reason: 'unsure', detail: expect.stringContaining('cannot be called') },
    ]);
  });
});

describe('"or null if"', () => {
  const SUMMARY = 'Find the oldest waiting row';
  const RESULT = 'the oldest row';
  const java = (head, last) =>
    [
      'Pool.java',
      `/** A pool. */\npublic class Pool {\n  public ${head} pick() {\n    drain();\n    ${last}\n  }\n}\n`,
    ] as const;
  const python = (type, last) => ['pool.py', `def pick(rows)${type}:\n    drain(rows)\n    ${last}\n`] as const;

  test.each([
    [...java('Row', 'return head != null ? head : this;'), 'null', false],
    [...java('Row', 'return empty ? null : head;'), 'null', true],
    [...java('@Nullable Row', 'return head;'), 'null', true],
    [...python('', 'return rows if rows is not None else []'), 'None', false],
    [...python(' -> Optional[Row]', 'return first(rows)'), 'None', true],
    ['pool.kt', 'fun pick(): Row? {\n    drain()\n    return head\n}\n', 'null', true],
    ['pool.kt', 'fun pick(): Row {\n    drain()\n    return head\n}\n', 'null', false],
  ])('stays only where the code gives ground (%#)', async (path, source, nothing, stays) => {
    const project = await Project.create(
      { '.github/docwren.yml': 'sections: [returns]\nmood: imperative\n' },
      { [path]: source },
      (_, field) => `${field ? RESULT : SUMMARY}, or \`${nothing}\` if there is none.`,
    );
    const { suggestions } = await project.suggest();
    const text = suggestions.find(({ symbol }) => symbol.endsWith('pick')).edit.text.replace(/\s+/g, ' ');
    expect(text).toContain(stays ? `${SUMMARY}, or` : `${SUMMARY}.`);
    expect(text.toLowerCase()).toContain(RESULT);
    expect(text.split(nothing).length - 1).toBe(stays ? 2 : 0);
  });

  test('stays where it is part of a condition', async () => {
    const summary = 'Tell whether the head is empty or null when drained.';
    const project = await Project.create({}, Object.fromEntries([python('', 'return not rows')]), () => summary);
    expect((await project.suggest()).suggestions).toMatchObject([{ summary }]);
  });
});

describe('a twin', () => {
  const BODY = 'pending = self.queue.take(limit)\n        self.store.save(pending)\n        return len(pending)';
  const source = (type, name, body, doc = '') =>
    `class ${type}:\n    """Keeps rows."""\n\n    def ${name}(self, limit):\n${doc && `        """${doc}"""\n`}        ${body}\n`;
  const AUTHORS = 'Save waiting rows, and count them.';
  const MODELS = 'Take pending rows from the queue.';

  test.each([
    ['lends its summary', 'flush', BODY.replace('self.store', 'await self.store'), AUTHORS, AUTHORS],
    ['of another name does not', 'drain', BODY, AUTHORS, MODELS],
    ['with other code does not', 'flush', 'for row in range(limit):\n            print(row, queue)', AUTHORS, MODELS],
    ['that names a step of its own does not', 'flush', BODY.replace('save', 'drop'), AUTHORS, MODELS],
    ['that names its own class does not', 'flush', BODY, 'Save the rows of a DiskWriter.', MODELS],
  ])('%s', async (_, name, body, doc, summary) => {
    const base = { 'disk.py': source('DiskWriter', 'flush', BODY, doc) };
    const project = await Project.create(base, { 'net.py': source('NetWriter', name, body) }, () => ({
      text: MODELS,
      confidence: 0.8,
    }));
    expect((await project.suggest()).suggestions).toMatchObject([{ summary }]);
  });
});
