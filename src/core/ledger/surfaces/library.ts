import { nameOf } from '../../base/paths';
import { isTool } from '../item';
import { toolOverhead } from './contents';
import type { Parts } from './contents';
import { isMcpTool, listedRow } from './rows';
import { adopters } from './sets';
import type { Ledger } from '../ledger';

/** The name of the project's own library. Its folder's name would differ from clone to clone. */
const ROOT = 'root';

/** A package's tools and skills that no host, server, plugin or agent claims. */
export function librarySurface(packageFolder: string, ledger: Ledger): Parts {
  const { pricer } = ledger;
  const adopted = adopters(packageFolder, ledger).length > 0;
  const items = [...ledger.members.unclaimed.get(packageFolder)].filter(
    (item) => !(adopted && isMcpTool(item)),
  );
  const tools = items.filter(isTool);
  const searches = [...new Set(tools.map(({ placed }) => placed.owner))].flatMap((file) =>
    [...ledger.members.searchTools.get(file)].map((kind) => ({ kind, file })),
  );
  const chat = tools.some(({ entry }) => entry.protocol === 'chat');
  const rows = items.map(listedRow);
  const name = nameOf(packageFolder) || ROOT;
  const holds =
    tools.length === 0 ? 'Skills' : tools.length === items.length ? 'Tools' : 'Tools and skills';
  return {
    kind: 'library',
    name,
    title: `${holds} in ${packageFolder === '' ? 'this project' : name}`,
    path: packageFolder || '.',
    model: pricer.model,
    rows,
    overhead: toolOverhead(rows, pricer, chat, searches),
  };
}
