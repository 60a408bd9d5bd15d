import { chmod, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Node, parse, scan } from 'libpg-query';
import { attempt, run } from '../shell.ts';
import { findings, withScratch } from '../tools.ts';
import type { Documented, Exhibit, Testimony } from '../types.ts';

/** Runs the files, in order, in a new cluster that listens only on a socket of its own, and dumps the schema. */
export function examineWithPostgres({ root, files }: Exhibit): Promise<Testimony> {
  return withScratch(async (scratch) => {
    const bin = (await run('pg_config', ['--bindir'])).trim();
    const data = join(scratch, 'data');
    const server = async (program: string, ...args: string[]) => {
      const command = [join(bin, program), '-D', data, ...args];
      // Postgres refuses to run as root.
      const [first = '', ...rest] = process.getuid?.() === 0 ? ['runuser', '-u', 'nobody', '--', ...command] : command;
      await run(first, rest, { cwd: scratch });
    };
    await chmod(scratch, 0o777);
    await server('initdb', '--username=postgres', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync');
    await server('pg_ctl', 'start', '-l', join(scratch, 'log'), '-o', `-F -k ${scratch} -p 5432 -c listen_addresses=`);
    try {
      const connection = ['--host', scratch, '--port=5432', '--username=postgres', '--dbname=postgres'];
      const scripts = files.flatMap((file) => ['--file', file]);
      const { stderr } = await attempt(join(bin, 'psql'), [...connection, '-Xq', ...scripts], { cwd: root });
      const dump = await run(join(bin, 'pg_dump'), [...connection, '--schema-only']);
      return {
        // Each dump is fenced with a random key.
        code: { schema: dump.replace(/^\\(?:un)?restrict .*$/gm, '') },
        errors: findings(stderr, /^psql:(.+?):\d+: ERROR: +(.*)/),
        documented: (await Promise.all(files.map((path) => documentedIn(root, path)))).flat(),
      };
    } finally {
      await server('pg_ctl', 'stop', '--mode=immediate');
    }
  });
}

/** Postgres keeps no header comment, so this asks its own scanner which declarations have words on the line above. */
async function documentedIn(root: string, path: string): Promise<Documented[]> {
  const text = (await readFile(join(root, path), 'utf8')).replace(/^\\.*$/gm, '');
  const tree = await parse(text).catch(() => null);
  if (!tree) return [];
  const { tokens } = await scan(text);
  const bytes = Buffer.from(text);
  const lineAt = (offset: number) => bytes.toString('latin1', 0, offset).split('\n').length;
  const isComment = (index: number) => tokens[index]?.tokenName.endsWith('_COMMENT') ?? false;

  return (tree.stmts ?? []).flatMap(({ stmt, stmt_location = 0 }) => {
    const name = stmt && declaredName(stmt);
    if (!name) return [];
    const first = tokens.findIndex(({ start }, index) => start >= stmt_location && !isComment(index));
    const [before, above] = [tokens[first - 2], tokens[first - 1]];
    const line = lineAt(tokens[first]?.start ?? 0);
    if (!above || !isComment(first - 1) || lineAt(above.end) !== line - 1 || !/\p{L}/u.test(above.text)) return [];
    return before && lineAt(before.end) === lineAt(above.start) ? [] : { path, name, line };
  });
}

function declaredName(statement: Node): string | undefined {
  if ('ViewStmt' in statement) return statement.ViewStmt.view?.relname;
  if ('CreateStmt' in statement) return statement.CreateStmt.relation?.relname;
  if ('CreateTrigStmt' in statement) return statement.CreateTrigStmt.trigname;
  const name = 'CreateFunctionStmt' in statement ? statement.CreateFunctionStmt.funcname?.at(-1) : undefined;
  return name && 'String' in name ? name.String.sval : undefined;
}
