/** One function in each doc style, with its comment and its code each written for any list of parameters. */
export interface Sample {
  path: string;
  /** `cited` is a parameter that the prose names in the style's own markup. */
  write(documented: string[], declared: string[], cited: string): string;
}

const each = (names: string[], line: (name: string) => string) => names.map((name) => `${line(name)}\n`).join('');
const list = (names: string[], form: (name: string) => string = String) => names.map(form).join(', ');
const sum = (names: string[], sigil = '') => names.map((name) => sigil + name).join(' + ');
/** The same for a parameter under any name, so that a rename can be seen to keep it. */
const about = (name: string) => ({ rows: 'How many there are.', last: 'Where to stop.' })[name] ?? 'Where to look.';

const python = (sections: (names: string[]) => string): Sample => ({
  path: 'pick.py',
  write: (documented, declared, cited) =>
    `def _pick(${list(declared)}):\n    """Take the \`${cited}\`-th entry.\n\n${sections(documented)}    """\n    return ${sum(declared)}\n`,
});

const block = (
  path: string,
  cite: (name: string) => string,
  tag: (name: string) => string,
  code: (names: string[]) => string,
  wrap = (text: string) => text,
): Sample => ({
  path,
  write: (documented, declared, cited) =>
    wrap(
      `/**\n * Takes entry ${cite(cited)}.\n *\n${each(documented, (name) => ` * ${tag(name)} ${about(name)}`)} */\n${code(declared)}\n`,
    ),
});

const ticked = (name: string) => `\`${name}\``;
const plainTag = (name: string) => `@param ${name}`;
const ints = (names: string[]) => list(names, (name) => `int ${name}`);
const cFunction = (names: string[]) => `int pick(${ints(names)}) { return ${sum(names)}; }`;

export const SAMPLES: Record<string, Sample> = {
  google: python((names) => `    Args:\n${each(names, (name) => `        ${name}: ${about(name)}`)}`),
  numpy: python(
    (names) => `    Parameters\n    ----------\n${each(names, (name) => `    ${name}\n        ${about(name)}`)}`,
  ),
  sphinx: python((names) => each(names, (name) => `    :param ${name}: ${about(name)}`)),
  jsdoc: block(
    'pick.js',
    ticked,
    (name) => `@param ${name} -`,
    (names) => `function pick(${list(names)}) {\n  return ${sum(names)};\n}`,
  ),
  tsdoc: block(
    'pick.ts',
    ticked,
    (name) => `@param ${name} -`,
    (names) => `export const pick = (${list(names, (name) => `${name}: number`)}) => ${sum(names)};`,
  ),
  javadoc: block(
    'Pick.java',
    (name) => `{@code ${name}}`,
    plainTag,
    cFunction,
    (text) => `class Pick {\n${text}}\n`,
  ),
  kdoc: block(
    'Pick.kt',
    (name) => `[${name}]`,
    plainTag,
    (names) => `fun pick(${list(names, (name) => `${name}: Int`)}): Int = ${sum(names)}`,
  ),
  'doxygen in C': block('pick.c', (name) => `\\p ${name}`, plainTag, cFunction),
  'doxygen in C++': block(
    'pick.cpp',
    (name) => `@a ${name}`,
    (name) => `\\param ${name}`,
    cFunction,
  ),
  phpdoc: block(
    'pick.php',
    (name) => `$${name}`,
    (name) => `@param int $${name}`,
    (names) => `function pick(${list(names, (name) => `int $${name}`)}) {\n  return ${sum(names, '$')};\n}`,
    (text) => `<?php\n\n${text}`,
  ),
  natspec: block(
    'Pick.sol',
    ticked,
    plainTag,
    (names) =>
      `function pick(${list(names, (name) => `uint ${name}`)}) public pure returns (uint) { return ${sum(names)}; }`,
    (text) => `contract Pick {\n${text}}\n`,
  ),
  xmldoc: {
    path: 'Pick.cs',
    write: (documented, declared, cited) =>
      `class Pick {\n  /// <summary>Takes entry <paramref name="${cited}"/>.</summary>\n${each(documented, (name) => `  /// <param name="${name}">${about(name)}</param>`)}  ${cFunction(declared)}\n}\n`,
  },
  yard: {
    path: 'pick.rb',
    write: (documented, declared, cited) =>
      `# Takes entry +${cited}+.\n#\n${each(documented, (name) => `# @param ${name} ${about(name)}`)}def pick(${list(declared)})\n  ${sum(declared)}\nend\n`,
  },
  rdoc: {
    path: 'pick.rb',
    write: (documented, declared, cited) =>
      `# Takes entry +${cited}+.\n#\n${each(documented, (name) => `# +${name}+:: ${about(name)}`)}def pick(${list(declared)})\n  ${sum(declared)}\nend\n`,
  },
  rustdoc: {
    path: 'pick.rs',
    write: (documented, declared, cited) =>
      `/// Takes entry \`${cited}\`.\n///\n/// # Arguments\n///\n${each(documented, (name) => `/// * \`${name}\` - ${about(name)}`)}fn pick(${list(declared, (name) => `${name}: u8`)}) -> u8 { ${sum(declared)} }\n`,
  },
  sql: {
    path: 'pick.sql',
    write: (documented, declared, cited) =>
      `-- Takes entry \`${cited}\`.\n${each(documented, (name) => `-- @param ${name} ${about(name)}`)}CREATE FUNCTION pick(${list(declared, (name) => `${name} int`)}) RETURNS int AS $$ SELECT ${sum(declared)} $$ LANGUAGE sql;\n`,
  },
};
