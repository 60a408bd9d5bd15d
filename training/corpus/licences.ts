import { posix } from 'node:path';
import type { Tree } from '../../src/git/index.ts';

/** Each licence's SPDX id, the names that metadata gives it, and words that only its text or notice has. */
const PERMISSIVE: Record<string, RegExp> = {
  'Apache-2.0': /\bApache(?: Software)?(?: Licen[sc]e)?,?[- ](?:Version |v)?2\b/i,
  MIT: /\b(?:MIT|Expat)\b|Permission is hereby granted, free of charge, to any person obtaining a copy/,
  'BSD-3-Clause': /BSD[- ]3[- ]Clause|Redistribution and use in source and binary forms.{0,1200}?endorse or promote/i,
  'BSD-2-Clause':
    /BSD[- ]2[- ]Clause|Redistribution and use in source and binary forms(?!.{0,1200}?endorse or promote)/i,
  ISC: /\bISC\b|Permission to use, copy, modify, and(?:\/or)? distribute this software for any purpose with or without/,
  PostgreSQL:
    /^PostgreSQL\b|PostgreSQL Licen[sc]e|documentation for any purpose, without fee, and without a written agreement/i,
  Zlib: /The origin of this software must not be misrepresented/,
  'BSL-1.0': /BSL-1\.0|Boost Software License/,
  '0BSD': /\b0BSD\b|0-clause license/i,
};
const RESTRICTED: Record<string, RegExp> = {
  GPL: /\bGPL|GNU General Public/i,
  LGPL: /\bLGPL|GNU (?:Lesser|Library) General Public/i,
  AGPL: /\bAGPL|GNU Affero/i,
  'MPL-2.0': /\bMPL-|Mozilla Public License/,
  'BUSL-1.1': /\bBUSL|Business Source License/,
  Artistic: /Artistic[- ](?:License|[12])/i,
};
const SIGNS = Object.entries({ ...PERMISSIVE, ...RESTRICTED });

/** Where each kind of package metadata names the licence. */
const METADATA: [RegExp, RegExp][] = [
  [/^(?:package|composer)\.json$/, /"license"\s*:\s*\[?\s*"([^"]+)"/],
  [/^[^/]+\.dist-info\/METADATA$/, /^License(?:-Expression)?: (.+)$/m],
  [/^usr\/share\/doc\/[^/]+\/copyright$/, /^Files: +\*\n(?:.+\n)*?License: (.+)$/m],
  [/^Cargo\.toml$/, /^license = "(.+)"$/m],
  [/^[^/]+\.gemspec$/, /\.licenses? *= *(.+)$/m],
];
const LICENCE_FILE = /^(?:mit-)?(?:licen[sc]e|copying|copyright)(?!.*\.(?:py|js|ts|rb|php|cs|java|go|c|h)$)/i;
const HEADER_LENGTH = 3000;
/** A licence file may go on to the licences of what the project bundles. */
const LICENCE_LENGTH = 2500;
const HEADERS_READ = 20;

export function isPermissive(licence: string): boolean {
  return Object.hasOwn(PERMISSIVE, licence);
}

/** The licences that a package gives itself: in its metadata, or else its topmost licence files, or else `sources`. */
export async function statedLicences(tree: Tree, sources: string[]): Promise<string[]> {
  const paths = await tree.paths();
  const namedIn = async (files: string[], excerpt: (text: string, path: string) => string) => {
    const texts = await Promise.all(files.map(async (path) => excerpt(String(await tree.bytes(path)), path)));
    return [...new Set(texts.flatMap(licencesIn))];
  };
  const fieldOf = (path: string) => METADATA.find(([file]) => file.test(path))?.[1];
  const declared = await namedIn(paths.filter(fieldOf), (text, path) => fieldOf(path)?.exec(text)?.[1] ?? '');
  if (declared.length > 0) return declared;

  const depthOf = (path: string) => path.split('/').length;
  const files = paths.filter((path) => LICENCE_FILE.test(posix.basename(path)));
  const top = Math.min(...files.map(depthOf));
  const filed = await namedIn(
    files.filter((path) => depthOf(path) === top),
    (text) => text.slice(0, LICENCE_LENGTH),
  );
  return filed.length > 0 ? filed : namedIn(sources.slice(0, HEADERS_READ), (text) => text.slice(0, HEADER_LENGTH));
}

/** Whether a source file's own header puts it under terms that are not permissive, whatever its package says. */
export function isRestrictedFile(text: string): boolean {
  const header = text.slice(0, HEADER_LENGTH);
  const expression = /SPDX-License-Identifier:(.*)/.exec(header)?.[1];
  if (expression === undefined) return !licencesIn(header).every(isPermissive);
  const isAllowed = (choice: string) =>
    choice.split(/ AND /i).every((part) => isPermissive(/[\w.-]+/.exec(part)?.[0] ?? ''));
  return !expression.split(/ OR /i).some(isAllowed);
}

function licencesIn(text: string): string[] {
  const prose = text.replace(/\s[\s*#/]*/g, ' ');
  return SIGNS.filter(([, sign]) => sign.test(prose)).map(([id]) => id);
}
