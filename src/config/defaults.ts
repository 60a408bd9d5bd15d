export const DECODINGS = ['greedy', 'beam'] as const;

/** The settings of a repository with no settings file. The schema takes its defaults from here. */
export function defaultSettings() {
  return {
    decoding: 'greedy' as const,
    tuned: true,
    transfer: 'heads' as const,
    meaning: 'off' as const,
    summarize: 'on-request' as const,
    maxSuggestions: 10,
    history: 1000,
    memoryFrom: [],
    memoryFor: [],
    include: [],
    exclude: [],
    overrides: [],
  };
}
