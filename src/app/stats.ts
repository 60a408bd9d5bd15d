import { type Acceptance, acceptanceOf, type Database, type Threshold, thresholdsOf } from '../store/index.ts';
import type { Routes } from './http.ts';

export type Stats = Acceptance & { version: 1; thresholds: Threshold[] };

/** `days` narrows the tallies alone: the thresholds are those in force. */
export async function statsOf(database: Database, days?: number): Promise<Stats> {
  return { version: 1, ...(await acceptanceOf(database, days)), thresholds: await thresholdsOf(database) };
}

/** A route that anybody can reach must name no repository. */
export function statsRoute(database: Database, { namesRepositories }: { namesRepositories: boolean }): Routes[string] {
  return async (_, query) => {
    const days = query.get('days') ?? '';
    if (!/^\d{0,300}$/.test(days)) return { status: 400, text: 'Give `days` as a whole number.\n' };
    const stats = await statsOf(database, days ? Number(days) : undefined);
    const text = JSON.stringify(stats, (key, value) =>
      key === 'repositoryId' && !namesRepositories ? undefined : value,
    );
    return { status: 200, text, headers: { 'content-type': 'application/json' } };
  };
}
