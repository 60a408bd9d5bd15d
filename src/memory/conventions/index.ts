// How a project documents its code: from its settings, its linters' configs and the comments that it has.
export { type Convention, type ConventionRow, Conventions, learnConventions } from './conventions.ts';
export { COUNTS_VERSION, type Counts, countComments } from './counts.ts';
export type { Mood } from './mood.ts';
