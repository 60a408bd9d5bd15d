// GitLab's Code Quality report: https://docs.gitlab.com/ci/testing/code_quality/
import { digestOf } from '../../languages/identity.ts';
import { isUnread } from '../../review/change/unread.ts';
import type { SuggestReport } from '../../review/report.ts';
import { unreadLine } from './output.ts';

/** GitLab tells a new finding from an old one by its fingerprint, so none rests on a line. */
export function codeQualityOf({ suggestions, skipped }: SuggestReport) {
  const stale = suggestions.flatMap(({ id, symbol, detail = '', drift }) =>
    drift
      ? {
          description: `Stale comment on ${symbol}: ${detail}`,
          check_name: `docwren/${drift.kind}`,
          fingerprint: id,
          severity: 'minor',
          location: { path: drift.location.path, lines: { begin: drift.location.line } },
        }
      : [],
  );
  const unread = skipped.filter(isUnread).map((one) => ({
    description: unreadLine(one),
    check_name: `docwren/${one.reason}`,
    fingerprint: digestOf([one.path, one.symbol ?? '', one.reason]),
    severity: 'info',
    location: { path: one.path, lines: { begin: one.line ?? 1 } },
  }));
  return [...stale, ...unread];
}
