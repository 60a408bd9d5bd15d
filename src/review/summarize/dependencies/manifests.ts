import { parseData } from '../data.ts';
import type { Requirement } from '../report.ts';

export interface Dependency extends Requirement {
  name: string;
}

type Reader = (text: string, data: Table) => Dependency[];
type Table = Record<string, unknown>;

const READERS: [file: RegExp, read: Reader][] = [
  [/^(?:package|composer|vcpkg)\.json$|^(?:cargo|foundry|pyproject)\.toml$/, (_, data) => inTables(data, [])],
  [/^(?:packages|dependencies)\.yml$/, dbtPackages],
  [/\.versions\.toml$/, versionCatalogue],
  [/^(?:[\w.-]*requirements[\w.-]*\.(?:txt|in)|constraints\.txt)$/, (text) => requirements(text.split('\n'), '')],
  [/^setup\.(?:py|cfg)$/, setuptools],
  [/^go\.mod$/, goModules],
  [/^pom\.xml$/, maven],
  [/^build\.gradle(?:\.kts)?$/, gradle],
  [/\.(?:cs|fs)proj$|^directory\.(?:packages|build)\.props$/, nuget],
  [/^gemfile$|\.gemspec$/, gems],
  [/^conanfile\.(?:txt|py)$/, conan],
];
/** The keys that hold dependencies, in the manifests that are JSON or TOML. */
const LISTING = /^(?:(?:\w+-?)?[dD]ependencies|requires|dependency-groups)$/;
/** Deeper down, `require` is a condition of a package's `exports`. */
const COMPOSER_LISTING = /^require(?:-dev)?$/;

function readerOf(path: string): Reader | undefined {
  const name = path
    .toLowerCase()
    .replace(/(?<=requirements)\//, '-')
    .replace(/^.*\//, '');
  return READERS.find(([file]) => file.test(name))?.[1];
}

export function isManifest(path: string): boolean {
  return readerOf(path) !== undefined;
}

/** Null where the manifest is malformed. A manifest that is a program is only searched, and never run. */
export function dependenciesIn(path: string, text: string): Dependency[] | null {
  const data = /\.(?:json|toml|yml)$/i.test(path) ? parseData(path, text) : {};
  const code = text.replace(/<!--[\s\S]*?-->|^[ \t]*(?:#|\/\/).*/gm, '');
  return isTable(data) ? (readerOf(path)?.(code, data) ?? null) : null;
}

function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function entriesOf(value: unknown): [string, unknown][] {
  return isTable(value) ? Object.entries(value) : [];
}

function inTables(table: Table, above: string[]): Dependency[] {
  return entriesOf(table).flatMap(([key, value]) => {
    if (!LISTING.test(key) && !(above.length === 0 && COMPOSER_LISTING.test(key)))
      return isTable(value) && above.length < 4 ? inTables(value, [...above, key]) : [];
    const isNoise = (word: string) => /^(?:project|tool|poetry|group|dependencies|require)$/.test(word);
    const group = [...above, key].filter((word) => !isNoise(word)).join('.');
    if (Array.isArray(value)) return listed(value, group);
    return entriesOf(value).flatMap(([name, wanted]) =>
      Array.isArray(wanted) ? listed(wanted, name) : [dependencyOf(name, wanted, group)],
    );
  });
}

function listed(items: unknown[], group: string): Dependency[] {
  return items.flatMap((item) => {
    if (typeof item === 'string') return requirements([item], group);
    return isTable(item) && typeof item.name === 'string' ? [dependencyOf(item.name, item, group)] : [];
  });
}

function dependencyOf(name: string, wanted: unknown, group: string): Dependency {
  const given = isTable(wanted) ? (wanted.features ?? wanted.extras) : undefined;
  const features = Array.isArray(given) ? given.filter((one) => typeof one === 'string').sort() : [];
  return { name, version: versionOf(wanted), group, ...(features.length > 0 && { features }) };
}

function versionOf(wanted: unknown): string {
  if (!isTable(wanted)) return typeof wanted === 'string' ? wanted : '';
  const given = ['version', 'version>=', 'rev', 'tag', 'branch', 'revision'].map((key) => wanted[key]).find(Boolean);
  return Array.isArray(given)
    ? given.join(', ')
    : typeof given === 'string'
      ? given
      : wanted.workspace
        ? 'workspace'
        : '';
}

/** Python's `name[extra]>=1; marker`. */
function requirements(lines: string[], group: string): Dependency[] {
  return lines.flatMap((line) => {
    const [, name, extras, version = ''] =
      /^\s*([A-Za-z\d][\w.-]*)(?![\w.+:/-])\s*(?:\[([^\]]*)\])?([^;#\\]*)/.exec(line) ?? [];
    const plain = (word: string) => word.toLowerCase().replaceAll('_', '-');
    const wanted = { version: version.replace(/\s+/g, ''), extras: extras?.match(/[\w.-]+/g)?.map(plain) };
    return name ? [dependencyOf(plain(name), wanted, group)] : [];
  });
}

function setuptools(text: string): Dependency[] {
  const list = /install_requires\s*=\s*\[((?:"[^"]*"|'[^']*'|[^\]"'])*)\]/.exec(text)?.[1];
  const indented = /^install_requires\s*=\n((?:[ \t]+.*\n?)*)/m.exec(text)?.[1] ?? '';
  const quoted = [...(list ?? '').matchAll(/"([^"]*)"|'([^']*)'/g)].map(([, double, single]) => double ?? single ?? '');
  return requirements([...quoted, ...indented.split('\n')], '');
}

/** One dependency for each match, from the pattern's named groups. */
function matching(text: string, pattern: RegExp, ordinary = /^$/): Dependency[] {
  return [...text.matchAll(pattern)].map(({ groups: { name = '', version = '', group = '' } = {} }) => ({
    name,
    version,
    group: ordinary.test(group) ? '' : group,
  }));
}

function goModules(text: string): Dependency[] {
  const required = [...text.matchAll(/^require\s*(?:\(([^)]*)\)|(.*))/gm)].map(([, block, line]) => block ?? line);
  return [
    ...matching(text, /^(?<name>go|toolchain) (?<version>\S+)/gm),
    ...matching(required.join('\n'), /^[ \t]*(?<name>\S+) (?<version>v\S+)(?: \/\/ (?<group>indirect))?/gm),
  ];
}

function maven(text: string): Dependency[] {
  const tag = (xml: string, name: string) => xml.split(`<${name}>`)[1]?.split('<', 1)[0]?.trim();
  return [
    ...text.matchAll(
      /<(dependency|plugin|parent)>([\s\S]*?)(?=<\/\1>|<(?:exclusions|dependencies|configuration|executions)>)/g,
    ),
  ].map(([, kind = '', xml = '']) => ({
    name: [tag(xml, 'groupId'), tag(xml, 'artifactId')].filter(Boolean).join(':'),
    version: (tag(xml, 'version') ?? '').replace(/\$\{(.+?)\}/g, (whole, property) => tag(text, property) ?? whole),
    group: kind === 'dependency' ? (tag(xml, 'scope') ?? '') : kind,
  }));
}

function gradle(text: string): Dependency[] {
  const group = String.raw`\b(?<group>api|\w*(?:[iI]mplementation|[cC]ompileOnly|[rR]untimeOnly|Api)|classpath|kapt|ksp)[ (]+(?:platform\()?`;
  return [
    ...matching(
      text,
      new RegExp(`${group}["'](?<name>[\\w.-]+:[\\w.-]+):?(?<version>[^"']*)`, 'g'),
      /^implementation$/,
    ),
    ...matching(text, new RegExp(`${group}(?<name>libs\\.[\\w.]+)`, 'g'), /^implementation$/),
  ];
}

function versionCatalogue(_: string, { versions, libraries, plugins }: Table): Dependency[] {
  const known = new Map(entriesOf(versions));
  return [...entriesOf(libraries), ...entriesOf(plugins)].map(([alias, entry]) => {
    if (!isTable(entry))
      return { name: String(entry).replace(/:[^:]*$/, ''), version: String(entry).replace(/^.*:/, ''), group: '' };
    const version = isTable(entry.version) ? known.get(String(entry.version.ref)) : entry.version;
    return { name: String(entry.module ?? entry.id ?? alias), version: versionOf(version), group: '' };
  });
}

function nuget(text: string): Dependency[] {
  return [...text.matchAll(/<(?:Global)?Package(?:Reference|Version)\s([^>]*)>(?:\s*<Version>([^<]*))?/g)].flatMap(
    ([, attributes = '', inner]) => {
      const name = /\b(?:Include|Update)="([^"]*)"/.exec(attributes)?.[1];
      return name
        ? [{ name, version: /\bVersion(?:Override)?="([^"]*)"/.exec(attributes)?.[1] ?? inner ?? '', group: '' }]
        : [];
    },
  );
}

function gems(text: string): Dependency[] {
  const pattern =
    /(?:^[ \t]*gem|\.add_(?:(?<group>development)_|runtime_)?dependency)[ (]+["'](?<name>[^"']+)["'](?<version>(?:,\s*["'][^"']+["'])*)/gm;
  return matching(text, pattern).map((gem) => ({ ...gem, version: gem.version.replace(/^,\s*|["']/g, '') }));
}

function conan(text: string): Dependency[] {
  return matching(text, /(?:^|["'])(?<name>[a-z][\w.+-]*)\/(?<version>\d[\w.+-]*|\[[^\]]+\])/gm);
}

function dbtPackages(_: string, { packages }: Table): Dependency[] {
  return (Array.isArray(packages) ? packages : [])
    .filter(isTable)
    .map((entry) => ({
      name: String(entry.package ?? entry.git ?? entry.local ?? ''),
      version: versionOf(entry),
      group: '',
    }))
    .filter(({ name }) => name);
}
