// `npm install --global git+URL`, which pre-commit uses, hands its --global on to the install that should bring the
// build's tools into the clone. This brings them then. It is JavaScript because tsx is one of them.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// Without --install-links, that install also puts a link to the temporary clone in the package's place (npm/cli#6984).
const { npm_config_global: isGlobal, npm_config_install_links: copies, _PACOTE_NO_PREPARE_: gitUrl } = process.env;
if (gitUrl && isGlobal === 'true' && copies !== 'true') {
  console.error('npm cannot install a git URL globally as it is. Run the same command with --install-links.');
  process.exit(1);
}

if (!existsSync('node_modules/tsx')) {
  const flags = ['--global=false', '--prefix=.', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync(process.execPath, [process.env.npm_execpath, 'ci', ...flags], { stdio: ['ignore', 2, 2] });
}
