import { UserError } from '../../errors.ts';
import { counted, GitHubApp } from '../../github/index.ts';
import { namesAnApp, readEnvironment } from '../environment.ts';
import { createLog } from '../log.ts';
import { readManifest } from '../manifest.ts';
import { WEBHOOK_PATH } from '../paths.ts';
import { withSavedCredentials } from '../saved-credentials.ts';
import { examine, type Finding, failed, ok, type Verdict, warning } from './finding.ts';

export async function examineGitHub(given: NodeJS.ProcessEnv, home: string): Promise<Finding[]> {
  const rest: Finding[] = [];
  const credentials = await examine('credentials', async () => {
    const env = withSavedCredentials(given, home);
    if (!namesAnApp(env)) return failed('No App is registered. Run `docwren serve` to register one.');
    const config = readEnvironment(env);
    const app = new GitHubApp({ ...config, ...config.pace, log: createLog('silent') });
    const { slug, url, permissions, events } = await app.registration().catch((error) => {
      if (error instanceof UserError) throw error;
      throw new UserError(`${config.apiUrl} did not answer: ${error.message}.`, 'Check the network and GHE_HOST.');
    });
    const lacking = [
      ...missingFrom(permissions),
      ...readManifest().default_events.filter((name) => !events.includes(name)),
    ];
    rest.push(
      await examine('permissions', async () =>
        lacking.length > 0
          ? failed(`The App lacks ${lacking.join(', ')}. Add them under "Permissions & events" on its settings page.`)
          : ok('The App has the permissions and events that it needs.'),
      ),
      await examine('installations', () => installations(app, `${url}/installations/new`)),
      await examine('webhook', () => webhook(app)),
    );
    return ok(`GitHub knows App ${config.appId} as ${slug}.`);
  });
  return [credentials, ...rest];
}

function missingFrom(held: Record<string, string | undefined>): string[] {
  return Object.entries(readManifest().default_permissions).flatMap(([name, level]) =>
    held[name] === 'write' || held[name] === level ? [] : [`${name}: ${level}`],
  );
}

async function installations(app: GitHubApp, installUrl: string): Promise<Verdict> {
  const all = await app.installations();
  if (all.length === 0) return warning(`The App is installed nowhere. Install it at ${installUrl}.`);
  for (const { id, permissions } of all) {
    const lacking = missingFrom(permissions).join(', ');
    if (lacking) return failed(`Installation ${id} lacks ${lacking}. Its owner must accept the App's new permissions.`);
  }
  const suspended = all.filter(({ isSuspended }) => isSuspended).length;
  return (suspended > 0 ? warning : ok)(`${counted(all.length, 'installation')}, ${suspended} suspended.`);
}

async function webhook(app: GitHubApp): Promise<Verdict> {
  const url = await app.webhookUrl();
  if (!url) return failed(`The App has no webhook URL. Set one that ends in ${WEBHOOK_PATH} on its settings page.`);
  // A proxy may rewrite the path, so a delivery that arrived outranks it.
  const { value: last } = await app.deliveries().next();
  if (last?.succeeded) return ok(`GitHub's last delivery to ${url} was taken.`);
  if (!url.endsWith(WEBHOOK_PATH)) return failed(`The webhook URL is ${url}. Make it end in ${WEBHOOK_PATH}.`);
  if (!last) return ok(`GitHub has sent nothing to ${url} yet.`);
  return warning(`GitHub's last delivery to ${url} failed. Check that it reaches \`serve\`, and WEBHOOK_SECRET.`);
}
