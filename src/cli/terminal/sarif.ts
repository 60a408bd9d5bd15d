import { createRequire } from 'node:module';
import { isUnread } from '../../review/change/unread.ts';
import { DRIFT_KINDS, type Drift, type Skipped, type Suggestion, type SuggestReport } from '../../review/report.ts';
import { unreadLine } from './output.ts';

const RULES = Object.entries(DRIFT_KINDS).map(([id, text]) => ({
  id,
  shortDescription: { text },
  fullDescription: { text },
  help: { text: `${text} Run \`docwren suggest --stale --write\` to apply the repairs that are sure.` },
  defaultConfiguration: { level: 'warning' },
}));

/** The report as a SARIF 2.1.0 log. */
export function sarifOf({ suggestions, skipped }: SuggestReport) {
  const { version } = createRequire(import.meta.url)('#root/package.json');
  return {
    $schema: 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'docwren', version, rules: RULES } },
        invocations: [
          { executionSuccessful: true, toolExecutionNotifications: skipped.filter(isUnread).map(notificationOf) },
        ],
        columnKind: 'utf16CodeUnits',
        results: suggestions.flatMap((suggestion) => (suggestion.drift ? resultOf(suggestion, suggestion.drift) : [])),
      },
    ],
  };
}

function resultOf({ id, path, symbol, detail = '', edit }: Suggestion, { kind, location, cause }: Drift) {
  const region = {
    startLine: location.line,
    startColumn: location.column,
    endColumn: location.column + location.length,
  };
  const replacement = edit && {
    deletedRegion: { startLine: edit.line, startColumn: 1, endLine: edit.line + edit.deleteLines, endColumn: 1 },
    insertedContent: { text: edit.text },
  };
  return {
    ruleId: kind,
    ruleIndex: RULES.findIndex((rule) => rule.id === kind),
    level: 'warning',
    // GitHub shows a related location only if a link names it.
    message: {
      text: plain(detail) + (cause ? ' See [the change](1).' : ''),
    },
    locations: [
      {
        physicalLocation: { artifactLocation: artifact(location.path), region },
        logicalLocations: [{ fullyQualifiedName: symbol }],
      },
    ],
    partialFingerprints: { 'docwren/v1': id },
    ...(cause && {
      relatedLocations: [
        {
          id: 1,
          physicalLocation: { artifactLocation: artifact(cause.path), region: { startLine: cause.line } },
          message: { text: 'The change that made it false.' },
        },
      ],
    }),
    ...(edit && {
      fixes: [{ artifactChanges: [{ artifactLocation: artifact(edit.path ?? path), replacements: [replacement] }] }],
    }),
  };
}

/** What could not be read is no finding about the code, but a notice of how the run went. */
function notificationOf(skipped: Skipped) {
  const { path, symbol, reason, line } = skipped;
  return {
    descriptor: { id: reason },
    level: reason === 'partly-read' ? 'note' : 'warning',
    message: { text: plain(unreadLine(skipped)) },
    locations: [
      {
        physicalLocation: { artifactLocation: artifact(path), ...(line && { region: { startLine: line } }) },
        ...(symbol && { logicalLocations: [{ fullyQualifiedName: symbol }] }),
      },
    ],
  };
}

/** Brackets would make a link, and braces a placeholder. */
function plain(text: string): string {
  return text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');
}

function artifact(path: string) {
  return { uri: path.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' };
}
