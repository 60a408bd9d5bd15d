// Checks that ten times the source takes at most twelve times as long to parse, in every language and shape.
// Run `npm run build`, then `npx tsx bench/parse-scaling.ts [extension…]`. Exits with 1 if a ratio is over.
import { SourceParser } from '../src/languages/index.ts';

const LIMIT = 12;
const ROUNDS = 5;
const SMALL = { members: 300, depth: 100 };

/** Enough of a language to write a function and a class. In `member`, `NAME` and `VALUE` are filled in. */
interface Template {
  top?: string;
  member: string;
  class?: [open: string, close: string];
  /** Set where functions exist only inside a class. */
  classOnly?: boolean;
}

const BRACES: Template['class'] = ['class NAME {\n', '}\n'];
const C_FUNCTION = '/** Doc. */\nint NAME(int a, int b) {\n  if (a > b) { put("text", a); }\n  return VALUE;\n}\n';
const JS_BODY = '{\n  if (a > b) { put("text", a); }\n  return VALUE;\n}\n';
const TEMPLATES: Record<string, Template> = {
  py: {
    member: 'def NAME(a, b):\n  """Doc."""\n  if a > b:\n    put("text", a)\n  return VALUE\n',
    class: ['class NAME:\n', ''],
  },
  js: { member: `/** Doc. */\nNAME = (a, b) => ${JS_BODY}`, class: BRACES },
  ts: { member: `/** Doc. */\nNAME = (a: number, b: number): number => ${JS_BODY}`, class: BRACES },
  java: { member: C_FUNCTION, class: BRACES, classOnly: true },
  go: { top: 'package a\n', member: `// Doc.\nfunc NAME(a, b int) int ${JS_BODY}` },
  rs: { member: `/// Doc.\nfn NAME(a: u8, b: u8) -> u8 ${JS_BODY}`, class: ['impl NAME {\n', '}\n'] },
  c: { member: C_FUNCTION },
  cpp: { member: C_FUNCTION, class: ['class NAME {\n', '};\n'] },
  cs: { member: C_FUNCTION, class: BRACES, classOnly: true },
  php: { top: '<?php\n', member: `/** Doc. */\nfunction NAME($a, $b) ${JS_BODY}`, class: BRACES },
  rb: { member: '# Doc.\ndef NAME(a, b)\n  put("text", a) if a > b\n  VALUE\nend\n', class: ['class NAME\n', 'end\n'] },
  kt: { member: `/** Doc. */\nfun NAME(a: Int, b: Int): Int ${JS_BODY}`, class: BRACES },
  sql: { member: "-- Doc.\nCREATE VIEW NAME AS SELECT VALUE AS c FROM t JOIN u USING (id) WHERE a::text = 'x';\n" },
  sol: {
    member: `/// Doc.\nfunction NAME(uint a, uint b) returns (uint) ${JS_BODY}`,
    class: ['contract NAME {\n', '}\n'],
  },
};

function source(template: Template, count: number, value: string, inClass: boolean): string {
  const members = Array.from({ length: count }, (_, at) =>
    template.member.replace('NAME', `f${at}`).replace('VALUE', value),
  ).join('');
  const [open = '', close = ''] = (inClass || template.classOnly ? template.class : undefined) ?? [];
  return (
    (template.top ?? '') + open.replace('NAME', 'Big') + (open ? members.replace(/^(?=.)/gm, '  ') : members) + close
  );
}

function shapesOf(template: Template): Record<string, (scale: number) => string> {
  const nested = (depth: number) => `${'(1 + '.repeat(depth)}1${')'.repeat(depth)}`;
  return {
    ...(!template.classOnly && { functions: (scale) => source(template, SMALL.members * scale, 'a + b', false) }),
    ...(template.class && { 'one class': (scale) => source(template, SMALL.members * scale, 'a + b', true) }),
    // Each level is two to four nodes deep, so the larger file comes close to the limit on nesting.
    'deep nesting': (scale) => source(template, 20, nested(SMALL.depth * scale), false),
  };
}

/** Processor time, which other work on the machine disturbs far less than it does the clock. */
async function cost(parser: SourceParser, path: string, text: string, times: number): Promise<number> {
  const before = process.cpuUsage();
  for (let run = 0; run < times; run++) {
    const file = await parser.parse(path, text);
    if ('skipped' in file) throw new Error(`${path}: ${file.detail}`);
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / times;
}

const chosen = process.argv.slice(2);
console.log('| File | Shape | Larger file, kB | ms | Ratio |\n|---|---|---|---|---|');
for (const [extension, template] of Object.entries(TEMPLATES)) {
  if (chosen.length > 0 && !chosen.includes(extension)) continue;
  const parser = new SourceParser();
  for (const [shape, write] of Object.entries(shapesOf(template))) {
    const [path, small, large] = [`a.${extension}`, write(1), write(10)];
    const rounds: { ratio: number; largeMs: number }[] = [];
    await cost(parser, path, small, 5);
    for (let round = 0; round < ROUNDS; round++) {
      // Ten small parses make as much garbage as a large one, and half come on each side of it to cancel drift.
      const before = await cost(parser, path, small, 5);
      const largeMs = await cost(parser, path, large, 1);
      const after = await cost(parser, path, small, 5);
      rounds.push({ ratio: (2 * largeMs) / (before + after), largeMs });
    }
    const { ratio = Number.NaN, largeMs = Number.NaN } = rounds.sort((a, b) => a.ratio - b.ratio)[ROUNDS >> 1] ?? {};
    if (ratio > LIMIT) process.exitCode = 1;
    const cells = [`.${extension}`, shape, Math.round(large.length / 1000), Math.round(largeMs), ratio.toFixed(1)];
    console.log(`| ${cells.join(' | ')} |`);
  }
  await parser.close();
}
