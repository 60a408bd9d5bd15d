import { matchesAny } from '../../../config/index.ts';
import { type FileRole, roleByText } from '../../../languages/file-role.ts';
import { languageOf } from '../../../languages/index.ts';
import { isManifest } from '../dependencies/manifests.ts';
import type { FileGroup } from '../report.ts';

const LOCK_FILES = [
  '*.lock',
  '*.lockb',
  '*-lock.{json,yaml,yml}',
  '*.lock.json',
  '*.lockfile',
  'go.sum',
  'go.work.sum',
];
const SNAPSHOTS = ['*.snap', '.gas-snapshot', '__snapshots__/', '.forge-snapshots/'];
const CI = [
  ...['/.github/workflows/', '/.github/actions/', '/.circleci/', '/.buildkite/', '/.ci/', '/ci/', '/.woodpecker/'],
  ...['.gitlab-ci.yml', '.travis.yml', 'jenkinsfile', 'azure-pipelines*', 'appveyor.yml', 'cloudbuild.y*ml'],
];
const DOCS = ['*.{md,mdx,rst,adoc,rdoc}', '{readme,license,licence,notice,authors,changelog,changes,copying}{,.txt}'];
const DOC_FOLDERS = ['docs/', 'doc/', 'documentation/'];
const TEST_FOLDERS = ['spec/', 'e2e/', '{integration,unit}{_,-}test{,s}/', '*.{test,spec}.*'];
const SETTINGS = [
  ...['*.{json,jsonc,json5,yml,yaml,toml,ini,cfg,conf,properties,env,gradle,cmake,props,targets,sln,bazel,nix,tf}'],
  ...['.*', '*.xml.dist', 'makefile', 'justfile', 'dockerfile*', 'cmakelists.txt', 'meson.build', 'codeowners'],
];
const OTHER_CODE = ['*.{sh,bash,ps1,vue,svelte,swift,scala,dart,lua,r,pl,ex,exs,zig,proto,pyx,html,css,scss,erb,vy}'];

/** `text` is null where the file cannot be read. */
export function groupOf(path: string, role: FileRole | 'own' | null, text: string | null): FileGroup {
  const is = (globs: string[]) => matchesAny(path.toLowerCase(), globs);
  const isCode = languageOf(path) !== null;
  if (role !== 'own' && (is(LOCK_FILES) || (role !== null && role !== 'test'))) return 'generated';
  if (role === 'test') return 'tests';
  if (is(SNAPSHOTS) || ((isCode || path.endsWith('.json')) && role !== 'own' && text && roleByText(text)))
    return 'generated';
  if (isManifest(path)) return 'dependencies';
  if (is(CI)) return 'ci';
  if (isCode) return 'code';
  if (is(DOCS) || is(DOC_FOLDERS)) return 'docs';
  if (is(TEST_FOLDERS)) return 'tests';
  if (is(OTHER_CODE)) return 'code';
  return is(SETTINGS) ? 'settings' : 'other';
}
