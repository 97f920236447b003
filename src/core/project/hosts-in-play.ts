import { skippingFailures } from '../base/files';
import type { Files } from '../base/files';
import type { Config } from '../config/config';
import type { HostId } from '../hosts/hosts';
import { hostsPresent } from '../hosts/locations';

/** The hosts that get a surface: those whose files are here, and the one that the config names. */
export function hostsInPlay({ host, namesHost }: Config, files: Files): HostId[] {
  const present = hostsPresent(skippingFailures(files));
  return namesHost || present.length === 0 ? [...new Set([host, ...present])] : present;
}
