import { z } from 'zod';
import { UserError } from '../errors.ts';

const VERSION = 1;

const aboutSchema = z.object({
  path: z.string(),
  key: z.string(),
  reason: z.enum(['missing', 'stale']),
  /** The lines that were offered, to tell at the merge whether they were taken. */
  wording: z.object({ lines: z.int().min(0), digest: z.string() }).optional(),
  /** The file that they are for, if another than `path`. */
  editPath: z.string().optional(),
});

const saidSchema = z.object({
  id: z.string(),
  /** What the id was made of, to make it again after a rename. */
  about: aboutSchema.optional(),
});

/** Set when docwren hid the comment, so that it never brings back one that a maintainer hid. */
const hidden = z.boolean().optional();

const markerSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('review'), said: z.array(saidSchema) }),
  z.object({ kind: z.literal('suggestion'), id: z.string(), hidden }),
  z.object({ kind: z.enum(['settings', 'muted', 'stale']), hidden }),
  z.object({
    kind: z.literal('summary'),
    hidden,
    /** What it was narrowed to. */
    argument: z.string().optional(),
    /** The range of commits that it tells of, once its prose is in. */
    finished: z.string().optional(),
  }),
  z.object({ kind: z.literal('answer'), to: z.number() }),
]);

export type About = z.infer<typeof aboutSchema>;
export type Said = z.infer<typeof saidSchema>;
export type Marker = z.infer<typeof markerSchema>;

/** Puts a hidden record before a text. It is encoded so that no name can close the HTML comment. */
export function marked(marker: Marker, text: string): string {
  return `<!-- docwren:${VERSION} ${Buffer.from(JSON.stringify(marker)).toString('base64')} -->\n${text}`;
}

/** One of our comments with another marker. */
export function remarked(marker: Marker, body: string): string {
  return marked(marker, body.replace(/^<!-- docwren:\d+ \S+ -->\r?\n?/, ''));
}

/** Reads the marker of one of our own comments. Only its start counts: further down, it quotes the repository. */
export function markerOf(body: string): Marker | null {
  const [, version, encoded = ''] = /^<!-- docwren:(\d+) (\S+) -->/.exec(body) ?? [];
  if (version === undefined) return null;
  if (Number(version) > VERSION) {
    throw new UserError('A newer docwren has commented on this pull request.', 'Upgrade this one.');
  }
  try {
    return markerSchema.parse(JSON.parse(Buffer.from(encoded, 'base64').toString()));
  } catch {
    // Maintainers can edit our comments.
    return null;
  }
}
