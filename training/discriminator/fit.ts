// Two probes of the backbone's state, and over them a logistic regression that gives the confidence.
import { mean } from '../../src/eval/statistics.ts';
import { type Features, type Logistic, probabilityOf } from '../../src/review/verify/logistic.ts';
import type { Weights } from '../../src/review/verify/weights.ts';
import { dot, fitLogistic, ridgeOver } from './regression.ts';
import type { Row } from './rows.ts';

const FOLDS = 6;
const SHRINKAGE = 8;
/** The ridge penalty, for each of the state's dimensions. */
const PENALTY = 1;
const PROBES = ['take', 'false'] as const;

/** A sentence that the product would weigh, with its confidence under a fit to other projects. */
export type Scored = Row & { features: Features; confidence: number };

export interface Fit {
  weights: Omit<Weights, 'minConfidence'>;
  scored: Scored[];
}

/** For each fold, its rows and all the others. A project is in one fold. */
function foldsOf<R extends Row>(rows: R[]): { held: R[]; others: R[] }[] {
  const projects = [...new Set(rows.map(({ sample }) => sample.repo))].sort();
  const foldOf = ({ sample }: Row) => projects.indexOf(sample.repo) % FOLDS;
  return Array.from({ length: FOLDS }, (_, fold) => ({
    held: rows.filter((row) => foldOf(row) === fold),
    others: rows.filter((row) => foldOf(row) !== fold),
  }));
}

/** Each probe's direction, and its mean product with the states that it was fitted on. */
function probesOf(rows: Row[]) {
  const states = rows.map(({ sentence }) => sentence.state);
  const solve = ridgeOver(states, PENALTY * (states[0]?.length ?? 0));
  return PROBES.map((name) => {
    const direction = solve(rows.map(({ label }) => Number(label === name))).map((value) => +value.toPrecision(3));
    return { name, direction, offset: mean(states.map((state) => dot(state, direction))) };
  });
}

function regress(rows: Omit<Scored, 'confidence'>[], isField: boolean): Logistic {
  const cases = rows.filter(({ sentence }) => (sentence.field !== null) === isField);
  return fitLogistic(
    cases.map(({ features, label }) => ({ features, holds: label === 'take' })),
    SHRINKAGE,
  );
}

/** For a model that gives no states. `unseen` names the features that it lacks besides. */
export function fitWithoutProbes(rows: Row[], unseen: string[] = []): Fit {
  const weighed = rows.flatMap(({ features, ...row }) => {
    const kept = Object.entries(features ?? {}).filter(([name]) => !unseen.includes(name));
    return features ? [{ ...row, features: Object.fromEntries(kept) }] : [];
  });
  const scored = foldsOf(weighed).flatMap(({ held, others }) => {
    const [summary, field] = [regress(others, false), regress(others, true)];
    return held.map((row) => ({
      ...row,
      confidence: probabilityOf(row.features, row.sentence.field ? field : summary),
    }));
  });
  return { weights: { probes: {}, summary: regress(weighed, false), field: regress(weighed, true) }, scored };
}

/** The regression sees a probe's value only on projects that it was not fitted on, or it would trust it too far. */
export function fitWithProbes(rows: Row[]): Fit {
  const probes = probesOf(rows);
  const probed = foldsOf(rows).flatMap(({ held, others }) => {
    const fitted = probesOf(others);
    return held.map((row) => {
      const values = fitted.map(({ name, direction, offset }, at) => [
        name,
        dot(row.sentence.state, direction) - offset + (probes[at]?.offset ?? 0),
      ]);
      return { ...row, features: row.features && { ...row.features, ...Object.fromEntries(values) } };
    });
  });
  const { weights, scored } = fitWithoutProbes(probed);
  return {
    weights: { ...weights, probes: Object.fromEntries(probes.map(({ name, direction }) => [name, direction])) },
    scored,
  };
}
