import { expect, test } from 'vitest';
import { Project } from '../support/project.ts';
import { ENCODINGS, version } from './support.ts';

const SAID = 'The most that may wait.';
const script = () => SAID;
const LETTERS = ['A', 'B', 'C', 'D', 'E'];
const five = (write: (letter: string) => string) => LETTERS.map(write).join('');
/** Five documented members, and one that gains its comment. */
const members = (comment: (text: string) => string, declare: (name: string) => string, last = 'LIMIT') =>
  `${five((letter) => `${comment('One of those.')}\n${declare(`KEPT_${letter}`)}\n`)}+${comment(SAID)}\n${declare(last)}\n`;
const block = (text: string) => `  /** ${text} */`;
const slashes = (text: string) => `  /// ${text}`;

const SAMPLES: Record<string, string> = {
  'a.py': `class Queue:
    """Holds jobs.

    Attributes:
        listed: Told here.
    """

${five((letter) => `    kept_${letter}: int\n    """One of those."""\n`)}    limit: int = max(
        1, 2
    )
+    """${SAID}"""
    listed = 1
    noted = 2  # Told here.
    _own = 3
`,
  'a.js': `${members(block, (name) => `  export const ${name} = 1;`)}const OWN = 2;\nexport const X = 1, Y = 2;\n`,
  'a.ts': `/** Holds jobs. */\nexport interface Queue {\n${members(block, (name) => `  ${name}?: number;`)}}
/** Tells how. */\nexport enum Mode {\n${members(block, (name) => `  ${name},`)}}\n`,
  'A.java': `/** Holds jobs. */\npublic class A {\n${members(block, (name) => `  @Beta\n  public static final int ${name} = 1;`)}  private int own;
  /** Tells how. */\n  public enum Mode {\n${members(block, (name) => `  ${name}(1),`)}  }\n}\n`,
  'a.go': `package a\n\n// Queue holds jobs.\ntype Queue struct {\n${five((letter) => `\t// Kept${letter} is one.\n\tKept${letter} int\n`)}+\t// Limit is the most that may wait.
\tLimit int\n\tNoted int // Told here.\n\tio.Reader\n\town int\n}\n`,
  'a.rs': `/// Holds jobs.\npub struct Queue {\n${members(slashes, (name) => `  #[serde(default)]\n  pub ${name}: u8,`)}  own: u8,\n}
/// Tells how.\npub enum Mode {\n${members(slashes, (name) => `  ${name}(u8),`)}}\n`,
  'a.h': `/** Tells how. */\nenum mode {\n${five((letter) => `  KEPT_${letter}, /**< One of those. */\n`)}+${block(SAID)}\n  LIMIT\n};\n`,
  'a.hpp': `/** Holds jobs. */\nclass Queue {\n  int own;\n public:\n${members(block, (name) => `  int ${name};`)}};\n`,
  'A.cs': `/// <summary>Holds jobs.</summary>\npublic class A {\n${members(
    (text) => slashes(`<summary>${text}</summary>`),
    (name) => `  [Key]\n  public int ${name} { get; set; }`,
  )}  public override int OTHER { get; }\n}\n`,
  'a.php': `<?php\n/** Holds jobs. */\nclass A {\n${members(block, (name) => `  public const ${name} = 1;`)}}\n`,
  'a.rb': `# Holds jobs.\nclass A\n${members(
    (text) => `  # ${text}`,
    (name) => `  attr_reader :${name.toLowerCase()}`,
  )}  private\n  attr_reader :own\nend\n`,
  'a.kt': `/** Holds jobs. */\nclass A {\n${members(block, (name) => `  val ${name}: Int = 1`)}  internal val OWN = 1\n}\n`,
  // solc takes `@notice` only on a public state variable.
  'A.sol': `${members(
    (text) => `/// @dev ${text}`,
    (name) => `uint256 constant ${name} = 1;`,
  )}/// @notice Tells.\ninterface I {\n  /// @notice Tells.\n  function told() external view returns (uint256);\n}
/// @notice One job.\nstruct Job {\n${members(
    (text) => slashes(`@notice ${text}`),
    (name) => `  uint256 ${name.toLowerCase()};`,
  )}}
/// @notice Tells how.\nenum Mode {\n${members(
    (text) => slashes(`@notice ${text}`),
    (name) => `  ${name}${name === 'LIMIT' ? '' : ','}`,
  )}}
/// @notice Holds jobs.\ncontract A is I {\n${members(
    (text) => slashes(`@notice ${text}`),
    (name) => `  uint256 public ${name.toLowerCase()};`,
  )}${members(
    (text) => slashes(`@dev ${text}`),
    (name) => `  mapping(address => uint256) internal _${name.toLowerCase()};`,
  )}  uint256 public override told;\n}\n`,
};

test.each(ENCODINGS)("each language's values get a comment like their neighbours', with %s", async (_, encoded) => {
  const project = await Project.create(version(SAMPLES, 'before', encoded), {}, script);
  await project.suggest('.', '--write');
  const written = Object.fromEntries(Object.keys(SAMPLES).map((path) => [path, project.read(path)]));
  expect(written).toEqual(version(SAMPLES, 'after', encoded));
});

test('solc compiles what is written', async () => {
  const { default: solc } = await import('solc');
  const content = version(SAMPLES, 'after')['A.sol'];
  const settings = { outputSelection: { '*': { '*': ['userdoc'] } } };
  const { errors, contracts } = JSON.parse(
    solc.compile(JSON.stringify({ language: 'Solidity', sources: { 'A.sol': { content } }, settings })),
  );
  expect(errors.filter(({ severity }: { severity: string }) => severity === 'error')).toEqual([]);
  expect(contracts['A.sol'].A.userdoc.methods['limit()']).toEqual({ notice: SAID });
});

test("Sphinx's form is followed, and the model sees where the value is used", async () => {
  const use = 'KEY = TypeVar("KEY")\ndef _wait(jobs):\n    return jobs[:LIMIT]\n';
  const project = await Project.create(
    { 'old.py': five((letter) => `#: One of those.\nKEPT_${letter} = 1\n`) },
    { 'new.py': `LIMIT = 9\n${use}` },
    script,
  );
  await project.suggest('--write');
  expect(project.read('new.py')).toBe(`#: ${SAID}\nLIMIT = 9\n${use}`);
  expect(project.writer.tasks).toMatchObject([{ name: 'LIMIT', code: 'LIMIT = 9\n...\nreturn jobs[:LIMIT]' }]);
});

const type = (name: string, body: string) => `/** Holds jobs. */\nexport interface ${name} {\n${body}}\n`;
const DESCRIBED = five((letter) => `${block('One of those.')}\n  kept${letter}: number;\n`);

test('a project that does not document its values hears nothing of them, even with --all', async () => {
  const project = await Project.create({}, { 'a.ts': type('Queue', '  limit: number;\n') });
  expect(await project.outcomes('--all')).toEqual({});
});

test('a change answers for its new members, but not in an old type that has no such comments', async () => {
  const files = (added: string) => ({
    'a.ts': type('Queue', `${DESCRIBED}  old: number;\n${added}`),
    'b.ts': type('Bare', `  x: number;\n  y: number;\n${added}`),
  });
  const project = await Project.create(files(''), files('  limit: number;\n'), script);
  expect(await project.outcomes()).toEqual({ 'Queue.limit': 'suggested' });
});

test('a member that its interface documents is left to that comment', async () => {
  const project = await Project.create(
    { 'a.ts': type('Queue', DESCRIBED) },
    { 'b.ts': '/** Holds few. */\nexport class Short implements Queue {\n  keptA = 1;\n  limit = 2;\n}\n' },
    script,
  );
  expect(await project.outcomes()).toEqual({ 'Short.limit': 'suggested' });
});

test('coverage counts the values that the project documents, and no others', async () => {
  const project = await Project.create({
    'a.ts': `${type('Queue', `${DESCRIBED}  limit: number;\n`)}export const MAX = 1;\n`,
  });
  expect((await project.run('coverage')).stdout).toMatch(/\b6 of 7\b/);
});

test('a sentence that only repeats the name is kept back', async () => {
  const project = await Project.create(
    { 'a.ts': type('Queue', DESCRIBED) },
    { 'a.ts': type('Queue', `${DESCRIBED}  limit: number;\n`) },
    () => 'The limit of the queue.',
  );
  expect(await project.outcomes()).toEqual({ 'Queue.limit': 'repeats-name' });
});
