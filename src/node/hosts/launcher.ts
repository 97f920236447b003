import { basename, dirname } from 'node:path';
import type { Gap } from '../../core/base/entries';
import { skippingFailures } from '../../core/base/files';
import { settingsFile } from '../../core/hosts/settings';
import type { SettingsFile } from '../../core/hosts/settings';
import type { SentRequest } from '../../core/languages/data/request';
import { DiskFiles } from '../disk-files';
import type { Homes } from '../homes';
import type { Scratch } from '../scratch';

/** Where a host's turn runs. */
export interface Turn {
  /** The stand-in's address. */
  url: string;
  /** The project's folder, and those above it up to its repository's root. */
  folders: [string, ...string[]];
  env: NodeJS.ProcessEnv;
  homes: Homes;
  scratch: Scratch;
  /** Takes the place of the model in the user's settings. */
  model?: string;
  /** Ends the run before it starts, where a setting would send the request to a real model. */
  refuse(setting: string): never;
}

/** How to start one host so that it sends its usual first request to the stand-in. */
export interface Launcher {
  command: string;
  /** What its hooks added, where the text itself has no mark. */
  hookOutput?(request: SentRequest, body: Record<string, unknown>): string[];
  /** `env` is laid over the user's. `gaps` name what this way of starting it can't show. */
  prepare(turn: Turn): { args: string[]; env: NodeJS.ProcessEnv; gaps?: Gap[] };
}

export const PROMPT = 'hi';
/** Some hosts send their first request without the servers that are still starting. */
export const SERVER_WAIT_MS = 30_000;

/** A host's settings by their path on the disk. */
export function settingsAt(path: string): SettingsFile | undefined {
  return settingsFile(skippingFailures(new DiskFiles(dirname(path))), basename(path));
}

/** For settings that nothing on a command line overrides, such as an organization's. */
export function refuseSettings(turn: Turn, paths: string[], setting: RegExp): void {
  for (const path of paths) {
    const [name] = setting.exec(settingsAt(path)?.source.text ?? '') ?? [];
    if (name) turn.refuse(`${name.replace(/\W[^]*/, '')} in ${path}`);
  }
}

/** The folder of an organization's settings on this system. */
export function systemFolder(linux: string, mac: string, windows: string): string {
  if (process.platform === 'darwin') return `/Library/Application Support/${mac}`;
  return process.platform === 'win32' ? windows : `/etc/${linux}`;
}
