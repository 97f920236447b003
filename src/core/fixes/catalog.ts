import { UserError } from '../base/errors/user-error';
import type { Fix } from '../base/problem';
import { catalogObstacle, originalOf, sendingsOf } from '../ledger/deferral';
import type { Sending } from '../ledger/deferral';
import { isTool } from '../ledger/item';
import type { Item } from '../ledger/item';
import type { LedgerView } from '../ledger/ledger';
import type { ProjectView } from '../project/view';
import { CATALOG_TOOL_NAMES, isMoved } from '../tools/catalog';
import type { ToolEdit } from '../tools/intents';
import { shipModules } from './catalog-shipping';
import { controlsOn } from './controls';
import { effectOfDeferring } from './deferral-effect';
import { editTools, joinEdits } from './tool-edits';

export const GIVEN_UP =
  'The server will list search_tools and call_tool, which load its deferred tools on demand. Using ' +
  'one takes one more call the first time. The permission prompt is then for call_tool, not for ' +
  "that tool, and other people's rules and gateways that name the tool no longer apply.";

function onServers(tool: Item, ledger: LedgerView): Sending[] {
  return sendingsOf(tool, ledger).filter(({ row }) => row.sender?.set.catalog);
}

const isInside = ({ row }: Sending): boolean => isMoved(row.name, row.sender?.set.catalog);

export function isInCatalog(tool: Item, ledger: LedgerView): boolean {
  return onServers(tool, ledger).some(isInside);
}

/** Whether nothing in its server's code keeps it listed. */
export function fitsCatalog(tool: Item, ledger: LedgerView): boolean {
  const listed = onServers(tool, ledger).filter((sending) => !isInside(sending));
  return listed.length > 0 && !listed.some(catalogObstacle);
}

const isReadOnly = (tool: Item, ledger: LedgerView): boolean =>
  isTool(tool) && originalOf(tool, ledger).readOnly === true;

/** The names that its servers list it by, which a mount may give a prefix. */
const namesOn = (tool: Item, ledger: LedgerView): string[] =>
  onServers(tool, ledger).map(({ row }) => row.name);

/** Those that a move of many tools may take: they say that they are read-only, and no control names them. */
export function forBulkMove<Tool extends Item>(tools: Tool[], project: ProjectView): Tool[] {
  const readOnly = tools.filter((tool) => isReadOnly(tool, project.ledger));
  return withoutControlled(readOnly, project);
}

/** Those that fit a catalog, and that no rule, hook or tool list names. */
export function withoutControlled<Tool extends Item>(tools: Tool[], project: ProjectView): Tool[] {
  const { ledger } = project;
  const safe = tools.filter((tool) => fitsCatalog(tool, ledger));
  const names = safe.flatMap((tool) => namesOn(tool, ledger));
  const controls = names.length > 0 ? controlsOn(project, undefined, names) : [];
  const named = new Set(controls.flatMap((control) => control.tools));
  return safe.filter((tool) => !namesOn(tool, ledger).some((name) => named.has(name)));
}

function refuseControlled(project: ProjectView, sendings: Sending[]): void {
  const names = sendings.map(({ row }) => row.name);
  const controls = controlsOn(project, undefined, names);
  if (controls.length === 0) return;
  const named = [...new Set(controls.flatMap(({ tools }) => tools))].join(', ');
  const places = controls.map(({ what, file }) => `${what} in ${file}`).join('; ');
  const reason = `call_tool would get round ${places}. Leave it listed, or change that first.`;
  throw new UserError('cannotEdit', named, reason);
}

/** Moves MCP tools into the catalogs of the servers that list them. */
export async function catalogFix(
  project: ProjectView,
  tools: Item[],
  verb = 'Defer this tool',
): Promise<Fix> {
  const sendings = tools.flatMap((tool) => listings(tool, project.ledger));
  refuseControlled(project, sendings);
  const edit = await editCatalogs(project, sendings, true);
  edit.changes.push(...shipModules(project, edit.changes));
  const effect = await effectOfDeferring(project, tools, edit.changes, { catalog: true });

  const writing = tools.filter((tool) => !isReadOnly(tool, project.ledger));
  const marked = ` Not marked as read-only: ${writing.map(({ entry }) => entry.name).join(', ')}.`;
  return { ...edit, title: `${verb} (${effect})`, warning: GIVEN_UP + (writing[0] ? marked : '') };
}

/** Lists tools again. A catalog that this leaves empty goes. */
export function listAgain(project: ProjectView, tools: Item[]): Promise<ToolEdit> {
  const inside = tools.flatMap((tool) => onServers(tool, project.ledger)).filter(isInside);
  return editCatalogs(project, inside, false);
}

function listings(tool: Item, ledger: LedgerView): Sending[] {
  const all = onServers(tool, ledger);
  const listed = all.filter((sending) => !isInside(sending));
  const reason =
    all.length === 0
      ? 'Only a tool of an MCP server whose source is here can go behind a search tool.'
      : listed.length === 0
        ? 'It is behind the search tool already.'
        : listed.map(catalogObstacle).find(Boolean);
  if (reason) throw new UserError('cannotEdit', tool.id, reason);
  return listed;
}

async function editCatalogs(
  project: ProjectView,
  sendings: Sending[],
  moving: boolean,
): Promise<ToolEdit> {
  const edits: ToolEdit[] = [];
  for (const [surface, set] of new Map(sendings.map((it) => [it.surface, it.row.sender?.set]))) {
    if (!set) continue;
    const { catalog } = set;
    const chosen = new Set(sendings.flatMap((it) => (it.surface === surface ? it.row.name : [])));
    // The names that are written stay, even those of tools that we can't see.
    const written = catalog?.moved ?? catalog?.listed ?? [];
    const seen = surface.rows.flatMap(({ name, definition }) => (definition ? name : []));
    const names = [...new Set([...written, ...seen])].filter(
      (it) => !CATALOG_TOOL_NAMES.includes(it),
    );
    const isMoving = (name: string): boolean =>
      chosen.has(name) ? moving : isMoved(name, catalog);
    const [moved, listed] = [names.filter(isMoving), names.filter((name) => !isMoving(name))];
    edits.push(
      await editTools(project, set.file, { kind: 'catalog', server: set.key, moved, listed }),
    );
  }
  return joinEdits(edits);
}
