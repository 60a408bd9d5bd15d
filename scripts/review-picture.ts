// Renews docs/review.png: the Action reviews examples/shop on the stand-in for GitHub, and what it posts is drawn.
// Run `npm run build`, then `npx tsx scripts/review-picture.ts`. It uses the default writer, and Chromium.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { chromium } from 'playwright-core';
import { program, run } from '../test/app/programs.ts';
import { user } from '../test/github-stand-in/app.ts';
import { GitHubStandIn, type PullRequest } from '../test/github-stand-in/index.ts';
import type { ThreadComment } from '../test/github-stand-in/pull-request.ts';

const PICTURE = 'docs/review.png';
const AUTHOR = 'github-actions[bot]';
const SHOWN = 2;
const STYLE = `
  body { width: 720px; margin: 0; padding: 12px; font: 14px/1.45 sans-serif; color: #1f2328; background: #fff }
  section { margin-bottom: 10px; border: 1px solid #d1d9e0; border-radius: 6px; overflow: hidden }
  section + section { margin-left: 24px }
  header { padding: 5px 12px; background: #f6f8fa; color: #59636e; font-size: 13px }
  p { margin: 8px 12px } a { color: #0969da } code, pre { font: 12px/20px monospace }
  code { padding: 1px 4px; border-radius: 4px; background: #eff1f3 }
  pre { margin: 0; padding: 0 12px; white-space: pre-wrap }
  .old { background: #ffebe9 } .new { background: #dafbe1 }
  p ~ section { margin: 8px 12px } footer { color: #59636e; font-size: 12px; text-align: right }`;

function filesOf(part: string): Record<string, string> {
  const root = join('examples/shop', part);
  const paths = readdirSync(root, { recursive: true, encoding: 'utf8' });
  return Object.fromEntries(
    paths
      .filter((path) => statSync(join(root, path)).isFile())
      .map((path) => [path, readFileSync(join(root, path), 'utf8')]),
  );
}

async function reviewedShop(github: GitHubStandIn): Promise<PullRequest> {
  const repository = github.createRepository(filesOf('base'));
  const pull = await repository.openPull(filesOf('change'));
  const permissions = { metadata: 'read', contents: 'read', pull_requests: 'write' } as const;
  const event = join(github.folder, 'event.json');
  writeFileSync(event, JSON.stringify(github.app.deliveries.at(-1)?.payload));
  const env = {
    ...process.env,
    GITHUB_API_URL: `${github.url}/api/v3`,
    GITHUB_EVENT_NAME: 'pull_request',
    GITHUB_EVENT_PATH: event,
    GITHUB_TOKEN: github.app.issueToken([repository.id], permissions, user(AUTHOR)).token,
  };
  await run(process.execPath, ['dist/src/cli/main.js', 'action'], { env });
  return pull;
}

/** The comment, with its `suggestion` block drawn as the change that it makes. */
function threadHtml(pull: PullRequest, { path, body, line = 1, start_line: start = line }: ThreadComment): string {
  const markdown = new MarkdownIt({ html: true });
  const row = (kind: string, mark: string) => (text: string) =>
    `<pre class="${kind}">${mark} ${markdown.utils.escapeHtml(text)}</pre>`;
  markdown.renderer.rules.fence = (tokens, index) => {
    const before = pull
      .read(path)
      .split('\n')
      .slice(start - 1, line);
    const after = tokens[index]?.content.trimEnd().split('\n') ?? [];
    const rows = [...before.map(row('old', '-')), ...after.map(row('new', '+'))];
    return `<section><header>Suggested change</header>${rows.join('')}</section>`;
  };
  return `<section><header>${path}, line ${line}</header>${markdown.render(body)}</section>`;
}

function pageOf(pull: PullRequest): string {
  const [review] = pull.reviews;
  if (!review) throw new Error('The Action posted no review.');
  const opening = new MarkdownIt({ html: true }).render(review.body);
  const threads = review.comments.slice(0, SHOWN).map((comment) => threadHtml(pull, comment));
  return `<!doctype html><style>${STYLE}</style>
    <section><header><b>${AUTHOR}</b> reviewed</header>${opening}</section>${threads.join('')}
    <footer>A rendering of docwren's real output, not a screenshot of GitHub. The first ${SHOWN} suggestions are shown.</footer>`;
}

const executablePath = await program({ names: ['chromium', 'chromium-browser', 'google-chrome'], debian: 'chromium' });
const github = await GitHubStandIn.start();
const html = await reviewedShop(github)
  .then(pageOf)
  .finally(() => github.close());
const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-lcd-text'] });
try {
  const page = await browser.newPage({ deviceScaleFactor: 1.5 });
  await page.setContent(html);
  await page.locator('body').screenshot({ path: PICTURE });
} finally {
  await browser.close();
}
