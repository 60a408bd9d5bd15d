// Copies the grammars and the ONNX runtime out of their npm tarballs into vendor/. As dependencies they would run
// install scripts, which compile native code or download CUDA, and fail where either is impossible.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { extract } from 'tar';
import { PLATFORMS } from '../model-runner/platform.ts';
import manifest from '../package.json' with { type: 'json' };
import { LANGUAGES } from '../src/languages/registry.ts';

const VENDOR = 'vendor';
const STAMP = join(VENDOR, 'contents.json');

interface Extract {
  package: string;
  into: string;
  /** Paths in the package: files, or folders with a closing slash. */
  take: string[];
}

// A tarball must run anywhere; a checkout or an install from git, only here.
const platforms = process.argv.includes('--all-platforms') ? PLATFORMS : [`${process.platform}/${process.arch}`];

const extracts: Extract[] = [
  {
    package: `onnxruntime-node@${manifest.dependencies['onnxruntime-common']}`,
    into: 'onnxruntime',
    take: ['dist/', ...platforms.map((platform) => `bin/napi-v6/${platform}/`)],
  },
  ...LANGUAGES.flatMap(({ grammars }) => grammars).map(({ package: name, file }) => ({
    package: name,
    into: 'grammars',
    take: [file],
  })),
];

const done = new Set<string>(existsSync(STAMP) ? JSON.parse(readFileSync(STAMP, 'utf8')) : []);
for (const wanted of extracts) {
  const parts = wanted.take.map((path) => `${wanted.package} ${path}`);
  if (parts.every((part) => done.has(part))) continue;
  console.error(`Fetching ${wanted.package}`);
  copyFromPackage(wanted);
  for (const part of parts) done.add(part);
  // The runtime's files are CommonJS, inside a package that is not.
  writeFileSync(join(VENDOR, 'onnxruntime', 'package.json'), '{ "type": "commonjs" }\n');
  writeFileSync(STAMP, JSON.stringify([...done], null, 2));
}

function copyFromPackage({ package: name, into, take }: Extract): void {
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Run this through npm: `npm run build`.');
  const download = mkdtempSync(join(tmpdir(), 'docwren-vendor-'));
  try {
    // Flags of an outer `npm pack` reach this one through the environment, so each that matters is set again.
    const flags = ['--dry-run=false', '--loglevel=error', `--pack-destination=${download}`];
    execFileSync(process.execPath, [npm, 'pack', name, ...flags], { stdio: ['ignore', 'ignore', 'inherit'] });
    const file = join(download, readdirSync(download)[0] ?? '');
    const unpack = (folder: string, keep: (path: string) => boolean) => {
      mkdirSync(folder, { recursive: true });
      extract({ file, cwd: folder, strip: 1, sync: true, filter: (path) => keep(path.replace(/^package\//, '')) });
    };
    // macOS gets its library twice, and loads only the one without the full version in its name.
    const isSpare = (path: string) => /\.\d+\.\d+\.dylib$|\.map$/.test(path);
    unpack(join(VENDOR, into), (path) => take.some((prefix) => path.startsWith(prefix)) && !isSpare(path));
    unpack(join(VENDOR, 'licenses', name.replace(/^.*\/|@.*$/g, '')), (path) => /^licen[cs]e/i.test(path));
  } finally {
    rmSync(download, { recursive: true, force: true });
  }
}
