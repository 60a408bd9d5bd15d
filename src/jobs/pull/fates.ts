import { SettingsError } from '../../config/index.ts';
import { changedFiles, type Tree } from '../../git/index.ts';
import {
  type About,
  alreadySaid,
  holdsWording,
  markerOf,
  type PullRequest,
  type PullState,
} from '../../github/index.ts';
import { identityKey, suggest, type Target, type Workspace } from '../../review/index.ts';
import type { Fate, SuggestionFate } from '../../store/index.ts';
import { withoutWriter } from '../allowance.ts';
import type { Visit } from '../visit.ts';
import { changeAt, checkOut } from './checkout.ts';

/** What became of each suggestion on a merged pull request, judged by its last head. It needs no model. */
export async function fatesOf(visit: Visit, pull: PullRequest, state: PullState): Promise<SuggestionFate[]> {
  const reviews = (await pull.ownReviews()).filter(({ isDraft }) => !isDraft);
  const checkout = reviews.length > 0 ? await checkOut(visit, pull, state) : null;
  const workspace = checkout && (await visit.workspace(checkout.repository, checkout.trunk));
  if (!checkout || !workspace || workspace instanceof SettingsError) return [];
  const { repository } = checkout;
  const target = await changeAt(checkout, state.head);
  const said = await alreadySaid(reviews, repository, target, state.head);
  const due = new Set<string>();
  await suggest(withoutWriter(workspace), target, { alreadySaid: (id) => Boolean(due.add(id)) });
  const comments = await pull.threads.ownSuggestions();
  const resolved = await pull.threads.resolved();

  const fates = new Map<string, SuggestionFate>();
  for (const { body, commit } of reviews) {
    const marker = markerOf(body);
    const reviewed = commit && (await repository.resolve(commit));
    const since = reviewed ? await changedFiles(repository, reviewed, state.head) : target.files;
    const pathNow = (path: string) => since.find(({ oldPath }) => oldPath === path)?.path ?? path;
    for (const { id, about } of marker?.kind === 'review' ? marker.said : []) {
      if (!about) continue;
      const comment = comments.find(({ suggestionId }) => suggestionId === id);
      const now = { ...about, path: pathNow(about.path), editPath: about.editPath && pathNow(about.editPath) };
      // Entries that were taken leave a comment incomplete if there were no words for others.
      const isLeft =
        said.get(id)?.some((each) => due.has(each)) && !(isCompletion(about) && (await isHeld(now, target.head)));
      fates.set(id, {
        suggestionId: id,
        reason: about.reason,
        fate: isLeft ? 'left' : await fateOf(now, workspace, target),
        thumbsUp: comment?.thumbsUp ?? 0,
        thumbsDown: comment?.thumbsDown ?? 0,
        isResolved: resolved.has(comment?.nodeId ?? ''),
      });
    }
  }
  return [...fates.values()];
}

/** For a suggestion that would not be made again. */
async function fateOf(about: About, workspace: Workspace, { head, base, files }: Target): Promise<Fate> {
  const comment = await commentOf(about, workspace, head);
  if (comment === null) return 'moot';
  const path = files.find(({ path }) => path === about.path)?.oldPath ?? about.path;
  const isUntouched = comment === ((await commentOf({ ...about, path }, workspace, base)) ?? '');
  if (isUntouched) return about.reason === 'missing' ? 'left' : 'moot';
  return (await isHeld(about, head)) ? 'taken' : 'edited';
}

function isCompletion({ reason, key }: About): boolean {
  return reason === 'missing' && key.endsWith(identityKey({ key: '', completes: true }));
}

async function isHeld({ wording, editPath, path }: About, head: Tree): Promise<boolean> {
  if (!wording) return false;
  return wording.lines === 0 || holdsWording((await head.read(editPath ?? path)) ?? '', wording);
}

/** The text in which a suggestion's comment stands. Empty when its symbol has none, and null when that is gone. */
async function commentOf({ path, key, reason, editPath }: About, { parser }: Workspace, tree: Tree) {
  const text = await tree.read(path);
  const file = text === null ? null : await parser.parse(path, text);
  if (text === null || !file || !('symbols' in file)) return null;
  if (editPath) return (await tree.read(editPath)) ?? '';
  // A stale comment's key is its symbol's, if it has one, and then the false words.
  const symbol = [...file.symbols, ...(file.values ?? [])].find((each) => `${key} `.startsWith(`${each.key} `));
  if (!symbol && !key.startsWith(' ')) return null;
  if (reason === 'missing' || symbol?.doc) return symbol?.doc?.text ?? '';
  const plain = text.replaceAll('\r\n', '\n');
  return file.comments.map(({ start, end }) => plain.slice(start, end)).join('\n');
}
