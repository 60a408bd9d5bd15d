export const IGNORE_MARK = /\bdocwren:\s*ignore\b/;

function afterDelimiter(patterns: string[]): RegExp {
  return new RegExp(String.raw`^(?:/[/*][*!/]?|#)\s*(?:${patterns.join('|')})`);
}

/** Comments that tell a tool something about the code right after them. A new doc comment goes above these. */
export const BINDING_DIRECTIVE = afterDelimiter([
  String.raw`[\w-]+(?:-|: ?)(?:disable|ignore)[- ]next(?:-line|-item)?\b|forge-config:`,
  String.raw`@ts-(?:ignore|expect-error)\b`,
  String.raw`(?:prettier|biome|dprint|oxfmt|deno-lint|deno-fmt|rome)-ignore(?![-\w])`,
  '(?:istanbul|c8|v8|node:coverage) ignore (?!start|stop|file)',
  String.raw`[@#]__[A-Z_]+__|\$Flow(?:FixMe|ExpectedError|Ignore)`,
  String.raw`NOLINTNEXTLINE|cppcheck-suppress\b|coverity\[`,
  String.raw`phpcs:ignore\b|@phpstan-ignore|@codingStandardsIgnoreLine`,
  'ReSharper disable once|noinspection |nosemgrep|skipcq|nolint\\b|lint:ignore|#nosec|codeql\\[',
  String.raw`docwren:\s*ignore\b`,
]);

/** The forms that pragmas take, whichever tool they are for. In a doc comment, such a line is one of its tags. */
export const PRAGMA = afterDelimiter([
  String.raw`@?[a-z][\w.-]*[-:](?:suppress|ignore|disable|skip|fixme|nolint)(?:\b|[A-Z])`,
  String.raw`[a-z][\w-]*: ?(?:disable|ignore|skip|off)(?:[=[(]|\s*(?:$|\*/))|sourcery skip`,
  String.raw`@(?:psalm|phpstan|phan|mago)-|@(?:Suppress\w*|suppress|noinspection)\b`,
  String.raw`NOPMD\b|NOCS\b|noqa\b|nosec\b|nocov\b|lgtm ?\[|[LG]COVR?_EXCL|Stryker disable|deepcode ignore|PRQA |lint -e`,
]);

/** Comments addressed to a tool about the file or a stretch of it. They stay above a new doc comment. */
export const STANDING_DIRECTIVE = afterDelimiter([
  String.raw`(?:eslint|oxlint|solhint|slither|ktlint|deno-lint|biome)-(?:disable|enable|env|ignore)\b`,
  String.raw`eslint [\w/@-]+:|globals? [\w$]+(?:[,:]|\s*\*/)|js[hl]int |tslint:|@ts-(?:no)?check|@flow\b|@jsx\w* `,
  '(?:istanbul|c8|v8) ignore|<reference |<amd-|# ?sourceMappingURL',
  String.raw`#?(?:end)?region\b|</?editor-fold|MARK:|@formatter:|CHECKSTYLE[:.]|spotless:`,
  'clang-format o|NOLINT|NOSONAR|IWYU |ReSharper |phpcs:|@codeCoverageIgnore|forge(?:fmt|-lint):|c?[sS]pell(?:-checker)?:',
]);

/** A directive behind the slashes of a doc comment, in a form that no sentence takes. */
export const MARKED_DIRECTIVE =
  /^\/\/[/!]\s*(?:[a-z][\w-]*(?:-|: ?)(?:disable|enable|ignore)(?:-next-\w+|-line|-start|-end)?(?:\(|\s*$|(?<=-line) )|forge-config: |cbindgen:|NOLINT|ReSharper (?:disable|restore) )/;

const NOTICE = String.raw`copyright\W{0,3}(?:\(c\)|©|\d{4})|\(c\) \d{4}|SPDX-\w+|@license\b|licensed (?:under|to the)|permission is hereby granted|all rights reserved`;
const OPENS_WITH_NOTICE = new RegExp(String.raw`^[^\w@(]*(?:${NOTICE})`, 'i');
const HOLDS_NOTICE = new RegExp(NOTICE, 'i');

/** Below the top of a file, a doc comment that ends with its author's copyright is still a doc comment. */
export function isLicence(text: string, atTopOfFile: boolean): boolean {
  return (atTopOfFile ? HOLDS_NOTICE : OPENS_WITH_NOTICE).test(text);
}
