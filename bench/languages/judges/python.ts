import { attempt, run } from '../shell.ts';
import { findings, fromPypi, helper } from '../tools.ts';
import type { Exhibit, Judge, Testimony } from '../types.ts';

export const python: Judge = {
  language: 'python',
  tools: 'ast, pydoclint',
  projects: [
    {
      name: 'rich',
      source: { registry: 'pypi', name: 'rich', version: '13.9.4' },
      include: ['rich/**/*.py'],
      style: 'google',
    },
    {
      name: 'networkx',
      source: { registry: 'pypi', name: 'networkx', version: '3.4.2' },
      include: ['networkx/{classes,drawing,generators,linalg,readwrite,utils}/**/*.py'],
      exclude: ['**/tests/**'],
      style: 'numpy',
    },
    {
      name: 'werkzeug',
      source: { registry: 'pypi', name: 'werkzeug', version: '3.1.3' },
      include: ['werkzeug/**/*.py'],
      style: 'sphinx',
    },
  ],
  async examine(exhibit) {
    const { root, files } = exhibit;
    const seen: Testimony = JSON.parse(await run('python3', [helper('python_witness.py'), ...files], { cwd: root }));
    const { errors, unchecked } = await pydoclint(exhibit);
    return { ...seen, errors: [...seen.errors, ...errors], unchecked };
  },
  sabotage: (text) => `${text}\n\ndef added(real):\n    """Add.\n\n${IMAGINARY_PARAMETER}    """\n`,
};

/** Once in each style. */
const IMAGINARY_PARAMETER = `    Args:
        imaginary: Not there.

    Parameters
    ----------
    imaginary
        Not there.

    :param imaginary: Not there.
`;

/** Findings about a part that is absent, or about the code's own annotations. */
const ABOUT_ABSENCE = [
  /DOC(101|106|107|109|110|201|402|405|501|504)/,
  /DOC404.*"yields" section does not exist/,
  /DOC103(?!.*in the docstring but not in the function signature)/,
  /DOC203.*(annotation has 0 type|docstring return section has 0 type|docstring return section types: \[''\])/,
];

/** All that it prints. */
export async function runPydoclint(root: string, files: string[], style: string): Promise<string> {
  const tools = await fromPypi('pydoclint==0.12.0');
  const options = [
    `--style=${style}`,
    '--quiet',
    '--show-filenames-in-every-violation-message=True',
    '--allow-init-docstring=True',
    '--check-class-attributes=False',
  ];
  const { stdout, stderr } = await attempt('python3', [`${tools}/bin/pydoclint`, ...options, ...files], {
    cwd: root,
    env: { PYTHONPATH: tools },
  });
  return `${stdout}${stderr}`;
}

async function pydoclint({ root, files, style }: Exhibit): Promise<Pick<Testimony, 'errors' | 'unchecked'>> {
  const lines = (await runPydoclint(root, files, style)).split('\n');
  // Where a docstring gives no types, pydoclint also says that they differ from the signature's.
  const untyped = new Set(lines.flatMap((line) => /^(\S+) DOC(?:109|110)/.exec(line)?.[1] ?? []));
  const errors = lines.filter(
    (line) =>
      !ABOUT_ABSENCE.some((pattern) => pattern.test(line)) &&
      !listsTooFewExceptions(line) &&
      !untyped.has(/^(\S+) DOC105/.exec(line)?.[1] ?? ''),
  );
  // It compares the entries' order and types only once their names match the signature.
  const unchecked = lines.flatMap((line) => {
    const [, path, symbol] = /^(.+?):\d+: DOC103: (\w+ `.+?`)/.exec(line) ?? [];
    return symbol ? ['DOC104', 'DOC105'].map((code) => `${path}: ${code}: ${symbol}`) : [];
  });
  return { errors: findings(errors.join('\n'), /^(.+?):\d+: (DOC.*)/), unchecked };
}

function listsTooFewExceptions(line: string): boolean {
  const [, listed, raised] = /DOC503.*in the docstring: \[(.*)\]\..*in the body: \[(.*)\]/.exec(line) ?? [];
  return listed?.split(', ').every((name) => raised?.includes(name)) ?? false;
}
