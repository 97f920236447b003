import { UserError } from '../../core/base/errors/user-error';
import type { Files } from '../../core/base/files';
import type { Problem } from '../../core/base/problem';
import { ALL_HOSTS, HOST_IDS, HOSTS } from '../../core/hosts/hosts';
import type { HostId } from '../../core/hosts/hosts';
import { readsConfig, serverLoading } from '../../core/hosts/mcp';
import { configuredServers, userServers } from '../../core/hosts/mcp-config';
import type { ConfiguredServers } from '../../core/hosts/mcp-config';
import type { ConfiguredServer } from '../../core/hosts/mcp-facts';
import { fingerprintOf } from '../../core/readers/servers/fingerprint';

/** The servers that can be captured by name. */
export class Capturable {
  /** Those that their own host has not switched off. */
  readonly on: ConfiguredServer[] = [];
  private readonly all: ConfiguredServer[] = [];
  private readonly problems: Problem[] = [];

  /**
   * With a chosen `host`, those in the project's configs. With the project's `root`, the user's own
   * in every host, of which several may have one name.
   */
  constructor(files: Files, { host, root }: { host?: HostId; root?: string }) {
    const add = (chosen: HostId, { byName, servers, problems }: ConfiguredServers): void => {
      this.problems.push(...problems);
      for (const server of [...byName.values(), ...secondEntries(servers, byName)]) {
        const reader = [chosen, ...HOST_IDS].find((id) => readsConfig(HOSTS[id], server.file));
        if (serverLoading(server, reader ?? chosen, files).load !== 'optional')
          this.on.push(server);
        this.all.push(server);
      }
    };
    if (host) add(host, configuredServers(files, host));
    if (root) for (const id of HOST_IDS) add(id, userServers(files, id, root));
  }

  /** Those that are on, but a config that doesn't parse is named where it may be why there are none. */
  enabled(): ConfiguredServer[] {
    if (this.on.length === 0 && this.problems[0]) throw configError(this.problems[0]);
    return this.on;
  }

  named(name: string): [ConfiguredServer, ...ConfiguredServer[]] {
    const found = this.all.filter((server) => server.name === name);
    // What is left of a half-typed entry is not the command that the user meant.
    const problem = this.problems.find(
      ({ file }) => found.length === 0 || found.some((server) => server.file === file),
    );
    if (problem) throw configError(problem);
    if (found[0]) return [found[0], ...found.slice(1)];
    throw new UserError('serverUnknown', name, [...new Set(this.all.map((one) => one.name))]);
  }
}

/** The entries that other hosts start under a name that is taken, where they start something else. */
function secondEntries(
  servers: ConfiguredServer[],
  byName: ConfiguredServers['byName'],
): ConfiguredServer[] {
  return servers.flatMap((server) => {
    const first = byName.get(server.name) ?? server;
    const isOthers = ({ file }: ConfiguredServer): boolean =>
      ALL_HOSTS.some((host) => readsConfig(host, file) && !readsConfig(host, first.file));
    const differs = fingerprintOf(server.settings) !== fingerprintOf(first.settings);
    return differs && isOthers(server) ? { ...server, isSecond: true } : [];
  });
}

function configError({ file, range, message }: Problem): UserError {
  return new UserError('serverConfigInvalid', file, range.start.line + 1, message);
}
