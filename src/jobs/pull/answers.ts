import type { SettingsError } from '../../config/index.ts';
import { code, prose } from '../../github/index.ts';
import type { Outcome } from '../job.ts';

export const HELP = `| Command | Does |
|---|---|
| \`/summarize\` | Says what this pull request changes and may break, and follows each push. On a line of the diff, explains that function |
| \`/summarize PATH\`, \`/summarize NAME\` | The same, for one changed file, folder or symbol |
| \`/docwren review\` | Reviews the head now, even of a draft |
| \`/docwren apply\` | Opens a pull request against this one's branch, with all its open suggestions |
| \`/docwren document PATH\` | Opens a pull request that documents a folder or a file of the default branch |
| \`/docwren ignore\` | In reply to a suggestion, dismisses it. In the conversation, stops reviews of this pull request |
| \`/docwren ignore PATH\`, \`/docwren ignore NAME\` | Dismisses the suggestions that were made here for a file, folder or symbol |
| \`/docwren help\` | Shows this table |

A command starts a line, and needs write access. The pull request's author may give \`/summarize\` without it.`;

export const MUTED = 'docwren will not review this pull request again, until `/docwren review`.';

export const withHelp = (problem: string) => `${problem}\n\n${HELP}`;

export const nothingNamed = (what: string, argument: string) =>
  withHelp(`No ${what} in this pull request matches ${code(argument)}.`);

export const brokenSettings = ({ message }: SettingsError) =>
  `docwren reviews nothing while it cannot use its settings on the default branch: ${prose(message)}`;

/** Why a review that was asked for did not appear. */
export const NO_REVIEW: Partial<Record<Outcome, string>> = {
  'nothing-to-say': 'docwren has nothing new to suggest for this head.',
  'outside-diff': "docwren's suggestions for this head all lie outside the diff. `docwren suggest` shows them.",
  'out-of-time': 'docwren ran out of time before it had anything to suggest. Ask again, and it goes on from there.',
  'already-reviewed': 'docwren has reviewed this head already. The next push gets the next review.',
  'not-for-review': 'docwren does not review a closed pull request.',
  'unsafe-name': "docwren cannot use the base branch's name.",
};
