/**
 * Words that exclude each other, by group. Each is a pattern for a word of a name in code, then one for prose where
 * prose says it otherwise.
 */
const RIVALS: Record<string, Record<string, [code: string, prose?: string]>> = {
  time: {
    nanoseconds: ['nanos?|nanoseconds?|nsecs?', 'nanos|nanoseconds?'],
    microseconds: ['micros|microseconds?|usecs?'],
    milliseconds: ['ms|millis?|milliseconds?|msecs?'],
    seconds: ['secs?|seconds?', 'secs?|seconds|(?<=(?:\\d|\\ba|one|per|every)[ -])second'],
    minutes: ['mins|minutes?'],
    hours: ['hours?'],
    days: ['days?'],
    weeks: ['weeks?'],
  },
  size: { kilobytes: ['ki?b|kilobytes?'], megabytes: ['mi?b|megabytes?'], gigabytes: ['gi?b|gigabytes?'] },
  angle: { degrees: ['deg|degrees?'], radians: ['rad|radians?'] },
  direction: {
    ascending: ['asc|ascending', 'asc|ascending|increasing order'],
    descending: ['desc|descending', 'desc|descending|decreasing order'],
  },
  end: { first: ['first'], last: ['last'] },
  age: { oldest: ['oldest|earliest'], newest: ['newest|latest', 'newest|latest|most recent'] },
  extreme: {
    minimum: ['min|minimum|argmin', 'min|minimum|smallest|lowest|smaller'],
    maximum: ['max|maximum|argmax', 'max|maximum|largest|highest|larger|biggest'],
  },
  side: { left: ['left'], right: ['right'] },
  sequence: { before: ['before'], after: ['after'] },
  insertion: { append: ['append', 'append(?:s|ed)?'], prepend: ['prepend', 'prepend(?:s|ed)?'] },
  affix: {
    prefix: ['startswith|starts|prefix', '(?:starts?|starting|begins?)\\s+with|prefix'],
    suffix: ['endswith|ends|suffix', '(?:ends?|ending)\\s+with|suffix'],
  },
  letters: {
    lower: ['lower|lowercase|downcase|tolower', 'lower[ -]?cased?'],
    upper: ['upper|uppercase|upcase|toupper', 'upper[ -]?cased?'],
  },
  rounding: {
    down: ['floor|trunc', 'floor|round(?:s|ed|ing)?\\s+down'],
    up: ['ceil|ceiling', 'ceil|ceiling|round(?:s|ed|ing)?\\s+up'],
    nearest: ['round|rint', 'nearest'],
  },
  quantity: { any: ['any|some', 'any|at least one'], all: ['all|every'] },
  average: { mean: ['mean|avg|average'], median: ['median'], sum: ['sum'] },
  level: {
    debug: ['debug|debugf'],
    info: ['info|infof', 'info(?=\\W{0,2}\\s+(?:level|message|log))'],
    warning: ['warn|warnf|warning', 'warn(?:s|ing)?'],
  },
  digest: { md5: ['md5'], sha1: ['sha1', 'sha-?1'], sha256: ['sha256', 'sha-?256'], sha512: ['sha512', 'sha-?512'] },
  encoding: { ascii: ['ascii'], utf8: ['utf8', 'utf-?8'], utf16: ['utf16', 'utf-?16'], latin1: ['latin1', 'latin-?1'] },
};

const whole = (pattern: string) => new RegExp(`^(?:${pattern})$`);
export const anywhere = (pattern: string) => new RegExp(`(?<![\\p{L}_])(?:${pattern})(?![\\p{L}\\d_])`, 'giu');

export const RIVAL_WORDS = Object.entries(RIVALS).flatMap(([group, members]) =>
  Object.entries(members).map(([value, [code, prose = code]]) => ({
    group,
    value,
    inCode: whole(code),
    inProse: anywhere(prose),
  })),
);

/** What a number in prose may be multiplied by in code, by the word after it. */
export const SCALES: [unit: RegExp, factors: number[]][] = [
  [/^(?:ms|millis\w*)$/, [0.001]],
  [/^(?:s|secs?|seconds?)$/, [1000]],
  [/^(?:mins?|minutes?)$/, [60, 60_000]],
  [/^(?:h|hours?)$/, [60, 3600, 3_600_000]],
  [/^days?$/, [24, 86_400, 86_400_000]],
  [/^(?:k|ki?b|kilobytes?)$/, [1000, 1024]],
  [/^(?:m|mi?b|megabytes?)$/, [1e6, 2 ** 20]],
  [/^(?:%|percent)$/, [0.01]],
];

export const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

/**
 * A comparison puts its bound with the values below it (`>`, `<=`) or above it (`>=`, `<`). Unlike its direction, that
 * is the same in "must be positive" and in the `<= 0` that refuses the rest.
 */
export const BOUNDARIES = {
  below: anywhere(
    '(?:greater|more|larger|longer|bigger|higher)\\s+than(?!\\s+or)|(?:less|smaller)\\s+(?:than\\s+)?or\\s+equal|at\\s+most|exceeds?|(?<!non-?)positive|(?<=\\s)(?:<=|>)(?=\\s)',
  ),
  above: anywhere(
    '(?:less|fewer|smaller|shorter|lower)\\s+than(?!\\s+or)|(?:greater|larger)\\s+(?:than\\s+)?or\\s+equal|at\\s+least|(?:non-?)?negative|(?<=\\s)(?:>=|<)(?=\\s)',
  ),
};

const NULL = '(?:null|none|nil|undefined|nullptr)';
const GIVES = '(?:returns?|returning|or|otherwise,?|else)\\s+(?:\\{@code\\s+|<\\w+>|[`+*]+)?';

/** How a sentence says what happens when there is no proper result. */
export const OUTCOMES = {
  null: anywhere(`(?<=${GIVES})${NULL}|${NULL}(?=\\S{0,7}\\s+(?:is|will\\s+be)\\s+returned)`),
  empty: anywhere(`(?<=${GIVES}(?:an?|the)\\s+)empty|empty(?=\\s+\\w+\\s+(?:is|will\\s+be)\\s+returned)`),
  throw: anywhere('throws?|thrown|raises?|raised|panics?|reverts?'),
  error: anywhere('returns?\\s+an\\s+error|error\\s+(?:is|will\\s+be)\\s+returned'),
  warning: anywhere('warns?|warning'),
};

/** Under `@return`, the verb goes without saying. */
export const BARE_OUTCOMES: Partial<typeof OUTCOMES> = {
  null: anywhere(`(?<!(?:never|not|non|is|are)\\W+(?:\\w+\\W+)?)${NULL}`),
  empty: anywhere('(?<!(?:never|not|non|is|are)\\W+)empty'),
};
