export { type Convention, type ConventionRow, Conventions, learnConventions } from './conventions.ts';
export { HABITS_VERSION, type Habits, observeHabits } from './habits.ts';
export type { Mood } from './mood.ts';
