import { join, resolve } from 'node:path';
import type { Progress } from '../protocol.ts';

/** Where models come from and where they are kept. */
export interface ModelSettings {
  /** Writable; holds `prepared/`. */
  folder: string;
  /** Holds the adapters that can be asked for by name. */
  adapters: string;
  /** Where downloads go, in the Hugging Face cache's layout. */
  hubCache: string;
  /** When set, models come only from here, and it is never written to. */
  offlineFolder: string | null;
  /** A larger download is deleted once it is prepared. A smaller one is kept, to prepare for another kernel. */
  keptDownloadBytes: number;
  hubOffline: boolean;
  endpoint: string;
  token: string | null;
  onProgress(progress: Progress): void;
  onNotice(text: string): void;
}

export function readModelSettings(
  home: string,
  env: NodeJS.ProcessEnv,
  onProgress: (progress: Progress) => void,
  onNotice: (text: string) => void = () => {},
): ModelSettings {
  const folder = resolve(home, 'models');
  return {
    folder,
    adapters: resolve(home, 'adapters'),
    hubCache: resolve(env.HF_HUB_CACHE || (env.HF_HOME ? join(env.HF_HOME, 'hub') : folder)),
    offlineFolder: env.DOCWREN_MODELS ? resolve(env.DOCWREN_MODELS) : null,
    keptDownloadBytes: 2e9,
    hubOffline: /^(1|on|yes|true)$/i.test(env.HF_HUB_OFFLINE ?? ''),
    endpoint: (env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, ''),
    token: env.HF_TOKEN || null,
    onProgress,
    onNotice,
  };
}
