export const DEVICES = ['cpu', 'cuda', 'webgpu'] as const;
export type Device = (typeof DEVICES)[number];

/** `docwren runner` passes its choice to the model's process in these. */
export const DEVICE_VARIABLE = 'DOCWREN_CHILD_DEVICE';
export const RUNTIME_VARIABLE = 'DOCWREN_CHILD_RUNTIME';

export function currentDevice(): Device {
  return DEVICES.find((device) => device === process.env[DEVICE_VARIABLE]) ?? 'cpu';
}
