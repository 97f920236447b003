import type { Entry } from '../../base/entries';
import { isWithin } from '../../base/paths';
import { languageOf } from '../../languages/measured/languages/languages';
import type { Found } from '../../languages/watched/inputs';
import type { TextKind, TextFinder } from '../../languages/watched/text-finder';
import type { Surface, SurfaceRow } from '../../ledger/surface';
import { unreadOf } from '../../tools/variants';
import type { Scanner } from '../scope/scanner';
import type { ProjectView } from '../view';
import { CountedText, stringsIn } from './amounts';
import type { Lead } from './amounts';

/** A coding agent sends it, so only its hooks can hide text. */
export function isHosted({ kind }: Surface): boolean {
  return kind === 'host' || kind === 'plugin' || kind === 'scope';
}

export function isWatched(surface: Surface): boolean {
  if (isHosted(surface)) return surface.rows.some((row) => scriptsOf(row).length > 0);
  return surface.kind !== 'declared' && (surface.gaps.length > 0 || isMeasured(surface));
}

export function isWholeTool(entry: Entry): boolean {
  const isWritten = entry.kind === 'tool' && entry.origin === 'source' && !entry.measuredIn;
  return isWritten && unreadOf(entry.gaps).length === 0;
}

function scriptsOf({ item: { entry } }: SurfaceRow): string[] {
  return (entry.kind === 'instructions' && entry.runs) || [];
}

function isMeasured({ captured, rows }: Surface): boolean {
  const wasMeasured = ({ item: { entry } }: SurfaceRow): boolean =>
    entry.kind === 'tool' && (entry.origin === 'snapshot' || entry.measuredIn !== undefined);
  return captured === true || rows.some(wasMeasured);
}

/** Decides where to look for each surface's text. */
export class LeadFinder {
  constructor(
    private readonly project: ProjectView,
    private readonly scanner: Scanner,
    private readonly finder: TextFinder,
    /** The text of every surface, since a search by name also finds that of the others. */
    private readonly countedAnywhere: CountedText,
  ) {}

  /** It follows what is written at each gap. Where that leads nowhere, it searches by name. */
  async leadsOf(surface: Surface): Promise<Lead[]> {
    const { finder } = this;
    const files = isHosted(surface) ? [] : this.filesOf(surface);
    const counted = new CountedText(surface.rows);
    const leads: Lead[] = [];
    const search = async (sought: TextKind, behind: string): Promise<Found[]> => {
      const found = await finder.search(sought, files);
      leads.push({ found, behind, counted: this.countedAnywhere });
      return found;
    };
    for (const row of surface.rows) {
      const { entry } = row.item;
      const behind = row.gaps[0]?.cause ?? entry.name;
      const add = (found: Found[]): void => void leads.push({ found, behind, counted });
      if (isHosted(surface)) add(finder.printedBy(scriptsOf(row)));
      else if (entry.kind === 'tool' && entry.origin === 'snapshot')
        add(openingsOf(row).flatMap((opening) => finder.holding(opening, files)));
      else if (unreadOf(row.gaps).length === 0) continue;
      else if (row.definition || (entry.kind === 'prompt' && entry.role === 'output'))
        add(finder.behindTool(entry));
      else if (languageOf(entry.file)) {
        const { found, isOpen, readsUsersFiles } = finder.behindValue(entry);
        add(found);
        if (isOpen || (found.length === 0 && !readsUsersFiles)) await search('prompts', behind);
      }
    }
    const behind =
      unreadOf(surface.ownGaps)[0]?.cause ?? (isMeasured(surface) && 'what was measured');
    if (!behind) return leads;
    const isEvaluated = languageOf(surface.site?.file ?? '')?.interpreted && !isMeasured(surface);
    // A capture shows which prompts are an agent's: those that are put together with what it sent.
    const prompts = surface.set?.capture ? await finder.promptsApart(files) : [];
    const own = prompts.filter((found) => found.some((one) => counted.hasPartOf(one))).flat();
    if (own.length > 0) leads.push({ found: own, behind, counted: this.countedAnywhere });
    else if (surface.kind === 'agent') await search('prompts', behind);
    else if (!isEvaluated) await search('instructions', behind);
    const tools = await search('tools', behind);
    const hasTools = tools.length > 0 || surface.rows.some(({ item }) => isWholeTool(item.entry));
    if (surface.kind === 'server' && !hasTools) await search('subclasses', behind);
    return leads;
  }

  /** The source files whose text may end up on a surface. */
  private filesOf({ kind, site, rows, silent }: Surface): string[] {
    const { project } = this;
    const { sources } = this.finder.inputs;
    if (silent) {
      // The instructions in a server's file are that server's.
      const servers = project.ledger.surfaces.all().filter((one) => one.kind === 'server');
      const isServers = (file: string): boolean => servers.some((one) => one.site?.file === file);
      return sources.filter((file) => isWithin(silent.folder, file) && !isServers(file));
    }
    const files = [site?.file ?? '', ...rows.map(({ item }) => item.entry.file)];
    const written = files.filter(languageOf);
    const [first] = written;
    const reached = first ? this.scanner.imports.around(first).reached : [];
    if (kind === 'agent' && site && languageOf(site.file)?.interpreted) return reached;
    if (kind === 'agent' && !first) return sources;
    const known = first ? written : project.ties.inputs().signs.map(({ file }) => file);
    const packages = new Set(known.map((file) => project.packageOf(file)));
    const own = sources.filter((file) => packages.has(project.packageOf(file)));
    return [...new Set([...own, ...reached])];
  }
}

/** A measured tool that is not tied may still be found by the first words of its texts. */
function openingsOf({ definition }: SurfaceRow): string[] {
  const texts = definition ? [definition.description, ...stringsIn(definition.inputSchema)] : [];
  return texts.flatMap((text) => /^\p{L}[\p{L} ,]{15,39}/u.exec(text)?.[0] ?? []);
}
