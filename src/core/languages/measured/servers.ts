import { lowerBound } from '../../base/entries';
import type { Gap } from '../../base/entries';
import { isWithin } from '../../base/paths';
import type { StartCommand } from '../../base/problem';
import type { ServerSign, ToolSet } from '../../base/sets';
import type { Reading } from '../../readers/reader';
import { isServed } from '../../sdks/servers';
import type { TieInputs } from './inputs';
import { proposalFor } from './packages';
import type { ToolTies } from './tie/tie-tools';

type Servers = Required<Pick<Reading, 'sets' | 'memberships' | 'mounts' | 'problems'>>;

/** The servers that no other reader reports: those of tied tools, and those that were not read. */
export function serversOf(inputs: TieInputs, ties: ToolTies): Servers {
  const servers: Servers = { sets: [], memberships: [], mounts: [], problems: [] };
  const add = (sign: ServerSign, name: string, gaps: Gap[], parent?: ToolSet): string => {
    const { file, range } = sign;
    const key = `${file}#measured`;
    servers.sets.push({ kind: 'server', key, name, file, range, gaps });
    // Mounting is how one file adds to what another file's server lacks.
    if (parent) servers.mounts.push({ set: parent.key, child: key });
    return key;
  };

  for (const [folder, { measuredIn, tools, gaps }] of ties.packages) {
    const sign = inputs.signs.find(({ file }) => inputs.packageOf(file) === folder) ?? tools[0];
    if (!sign) continue;
    const capture = inputs.servers.find(({ captured, file }) => captured && measuredIn.has(file));
    const key = add(sign, proposalFor(sign.file, inputs).name, gaps, capture);
    if (capture) continue;
    for (const { file, name } of inputs.tools)
      if (measuredIn.has(file)) servers.memberships.push({ set: key, file, name });
  }

  for (const { sign, proposal, parent } of unread(inputs, ties)) {
    const gap = lowerBound(`the tools of the server ${proposal.name}, which is not measured`);
    add(sign, proposal.name, [gap], parent);
    const where = proposal.folder === '' ? '' : ` in ${proposal.folder}`;
    const message =
      `The tools of the server ${proposal.name} were not read, so they are not counted. ` +
      `Measure it${where} with "footprint capture ${proposal.name} -- ${proposal.command}".`;
    servers.problems.push({ code: 'SERVER_NOT_READ', ...sign, message, proposal });
  }
  return servers;
}

interface Unread {
  sign: ServerSign;
  proposal: Required<StartCommand>;
  /** The same server, as the TypeScript or Python reader reports it. */
  parent?: ToolSet;
}

function unread(inputs: TieInputs, { packages, traced }: ToolTies): Unread[] {
  const { tools, servers, packageOf } = inputs;
  const own = tools.filter(({ origin, protocol }) => origin !== 'snapshot' && isServed(protocol));
  const filled = servers.filter(({ captured, key }) => !captured && inputs.filled.has(key));
  const served = new Set([...own, ...filled].map(({ file }) => packageOf(file)));
  const byFolder = new Map<string, Unread>();
  for (const sign of inputs.signs.filter(({ file }) => !served.has(packageOf(file)))) {
    const parent = servers.find(({ file }) => file === sign.file);
    const proposal = proposalFor(sign.file, inputs);
    const tied = packages.get(packageOf(sign.file))?.tools ?? [];
    if (!tied.some(({ file }) => isWithin(proposal.folder, file)) && !byFolder.has(proposal.folder))
      byFolder.set(proposal.folder, { sign, proposal, parent });
  }
  // Tools that are made at run time have no source to tie, so only its name says whose a snapshot is.
  const captures = servers.filter(({ captured }) => captured);
  const isNamed = ({ proposal, parent }: Unread, { name }: ToolSet): boolean =>
    name === proposal.name || name === parent?.name;
  const all = [...byFolder.values()];
  const left = all.filter((server) => !captures.some((capture) => isNamed(server, capture)));
  const spare = captures.filter(
    (capture) => !traced.has(capture.file) && !all.some((server) => isNamed(server, capture)),
  );
  return spare.length >= left.length ? [] : left;
}
