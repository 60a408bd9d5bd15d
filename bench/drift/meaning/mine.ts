import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { decode } from '../../../src/git/index.ts';
import { roleByText, rolesByPath } from '../../../src/languages/file-role.ts';
import { languageById, languageOf } from '../../../src/languages/index.ts';
import type { SourceFile } from '../../../src/review/change/read-files.ts';
import { symbolChanges } from '../../../src/review/change/symbol-changes.ts';
import { type Note, notesOf, recodedNotes } from '../../../src/review/stale/meaning/notes.ts';
import { MAX_CODE_LENGTH } from '../../../src/review/stale/meaning/rules/clashes.ts';
import { type Sentence, sentencesOf } from '../../../src/review/stale/meaning/sentences.ts';
import { SourceView } from '../../../src/review/stale/source-view.ts';
import { CACHE } from '../../languages/cache.ts';
import type { Clone } from '../clone.ts';
import { historyOf, type Revision } from './history.ts';
import { lotOf, MANIFEST, type Project } from './manifest.ts';
import { alteringHunks, seemsReworded, statedSentences } from './sieve.ts';

const FORMAT_VERSION = 1;
/** A larger commit is a sweep or an import. */
const MAX_FILES = 40;
const BATCH = 500;
const MAX_FILE_BYTES = 150_000;
/** A sentence over a version number clashes at every release. */
const MAX_REPEATS = 2;
/** The share of a test project's rewordings that are parsed whatever the sieve says, to tell what it all misses. */
const SAMPLED_SHARE = 0.015;
/** Of so many files a project, every comment is kept. */
const WHOLE_FILES = 15;

/** Asking git for each path's attributes would cost more than all else. */
const NO_ATTRIBUTES = { attributes: async () => new Map() };

interface Version {
  code: string;
  sentences: Sentence[];
}

/** A comment and its code after a commit, and before it if the commit altered that code. */
export interface Exhibit {
  commit: string;
  path: string;
  language: string;
  before: Version | null;
  after: Version;
  isSampled: boolean;
}

export interface Mined {
  commits: number;
  parsed: number;
  exhibits: Exhibit[];
}

const FOLDER = join(CACHE, 'meaning');
const fileOf = ({ repo, commit }: Project) =>
  join(FOLDER, `${repo.replace('/', '+')}-${commit}-${FORMAT_VERSION}.json.gz`);

export function readMined(project: Project): Mined {
  if (!existsSync(fileOf(project))) throw new Error(`${project.repo} is not mined. Run \`mine\` on its clone.`);
  return JSON.parse(gunzipSync(readFileSync(fileOf(project))).toString());
}

/** Keeps, in the cache, the comments whose code the project's commits altered. A finished project is not read again. */
export async function mine(clone: Clone, project: Project): Promise<Mined> {
  if (existsSync(fileOf(project))) return readMined(project);
  const { commits, leads } = await leadsIn(clone, project);
  const mined: Mined = { commits, parsed: 0, exhibits: [] };
  const whole = new Set<string>();
  const sifted = await sift(clone, leads);
  const versions = await Promise.all(sifted.map((lead) => versionsOf(clone, lead)));
  for (const [at, { commit, path, isSampled }] of sifted.entries()) {
    const [before, after] = versions[at] ?? [];
    if (!before || !after) continue;
    mined.parsed++;
    const about = { commit, path, language: after.language.id, isSampled };
    const pairs = [{ oldPath: path, before, after }];
    for (const notes of recodedNotes(pairs, symbolChanges(pairs))) {
      if (fits(notes.before) && fits(notes.after))
        mined.exhibits.push({ ...about, before: versionOf(notes.before), after: versionOf(notes.after) });
    }
    if (whole.size === WHOLE_FILES || whole.has(path)) continue;
    whole.add(path);
    for (const note of notesOf(SourceView.of(after)).filter(fits))
      mined.exhibits.push({ ...about, before: null, after: versionOf(note) });
  }
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(fileOf(project), gzipSync(JSON.stringify(mined)));
  return mined;
}

const fits = ({ code }: Note) => code.length <= MAX_CODE_LENGTH;
const versionOf = (note: Note): Version => ({ code: note.code, sentences: sentencesOf(note) });

/** A revision that is worth reading, with only its altering hunks. */
interface Lead extends Revision {
  language: string;
  isSampled: boolean;
}

async function leadsIn({ repository }: Clone, project: Project) {
  const leads: Lead[] = [];
  let commits = 0;
  for await (const revisions of historyOf(repository.root, project.commit, MANIFEST.commits)) {
    commits++;
    for (const revision of revisions.length <= MAX_FILES ? revisions : []) {
      const { commit, path } = revision;
      const language = languageOf(path)?.id;
      if (!language) continue;
      const isSampled = project.split === 'test' && lotOf(commit + path) < SAMPLED_SHARE && seemsReworded(revision);
      const hunks = alteringHunks(revision, language);
      if (hunks.length > 0 || isSampled) leads.push({ ...revision, hunks, language, isSampled });
    }
  }
  const roles = await rolesByPath(NO_ATTRIBUTES, [...new Set(leads.map(({ path }) => path))]);
  return { commits, leads: leads.filter(({ path }) => !roles.get(path)) };
}

/** The leads whose old file seems to state what they altered, and those that were sampled. */
async function sift({ repository }: Clone, leads: Lead[]): Promise<Lead[]> {
  const seen = new Map<string, number>();
  const sifted: Lead[] = [];
  for (let start = 0; start < leads.length; start += BATCH) {
    const batch = leads.slice(start, start + BATCH);
    const blobs = await Promise.all(batch.map(({ oldBlob }) => repository.readBlob(oldBlob)));
    for (const [at, lead] of batch.entries()) {
      const bytes = blobs[at] as Buffer;
      const old = bytes.length <= MAX_FILE_BYTES ? decode(bytes) : null;
      if (old === null) continue;
      const sentences = statedSentences(lead.hunks, old, lead.language);
      for (const sentence of sentences) seen.set(sentence, (seen.get(sentence) ?? 0) + 1);
      const isNew = sentences.some((sentence) => (seen.get(sentence) ?? 0) <= MAX_REPEATS);
      if ((isNew || lead.isSampled) && !roleByText(old)) sifted.push(lead);
    }
  }
  return sifted;
}

async function versionsOf(
  { repository, parser }: Clone,
  { path, oldBlob, blob }: Lead,
): Promise<(SourceFile | null)[]> {
  return Promise.all(
    [oldBlob, blob].map(async (id) => {
      const text = decode(await repository.readBlob(id));
      const parsed = text === null ? null : await parser.parse(path, text);
      if (text === null || !parsed || 'skipped' in parsed) return null;
      return { path, language: languageById(parsed.language), text, parsed };
    }),
  );
}
