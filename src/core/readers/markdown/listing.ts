import { isPersonal } from '../../base/files';
import { HOSTS } from '../../hosts/hosts';
import { claudeSetting, positive } from '../../hosts/settings';
import type { ReadContext } from '../reader';
import { itemsOf } from './frontmatter';
import type { Candidate } from './listed-load';

export interface Listing {
  listedName: string;
  listing: string;
  description: string;
  /** Where the host cuts the description: its full length, and the cap. */
  cut?: { length: number; cap: number };
}

/** What the host says of a skill, command or agent on every turn. */
export function listingOf(
  candidate: Candidate,
  body: string,
  nameOnly: boolean,
  context: ReadContext,
): Listing {
  const { file, name, place, fields } = candidate;
  const listedName = place.plugin?.name ? `${place.plugin.name}:${name}` : name;
  const written = fields.get('description')?.text;
  if (place.kind === 'agent') {
    const description = written ?? '';
    const tools = place.dialect === 'claude-code' ? ` (Tools: ${toolsOf(candidate)})` : '';
    return { listedName, description, listing: `- ${listedName}: ${description}${tools}` };
  }
  const { skills } = HOSTS[context.host];
  const parts = [
    written ?? (skills.describesFromBody ? firstParagraph(body) : ''),
    skills.listsWhenToUse ? fields.get('when_to_use')?.text : '',
  ];
  const full = nameOnly ? '' : parts.filter(Boolean).join(' - ');
  const cap = capOf(file, context);
  const description = full.length > cap ? `${withoutHalfPair(full.slice(0, cap - 1))}…` : full;
  const cut = full.length > cap ? { length: full.length, cap } : undefined;
  const listing = skills.line({ name: listedName, description, file });
  return { listedName, description, listing, cut };
}

function capOf(file: string, { files, host }: ReadContext): number {
  const custom =
    host === 'claude-code' && claudeSetting(files, isPersonal(file), 'skillListingMaxDescChars');
  return positive(custom) ?? HOSTS[host].skills.descriptionCap ?? Infinity;
}

function withoutHalfPair(text: string): string {
  return text.replace(/[\ud800-\udbff]$/, '');
}

function firstParagraph(body: string): string {
  const [paragraph = ''] = body.trimStart().split(/\n[ \t]*\n/, 1);
  const heading = /^#+[ \t]+(.*)/.exec(paragraph);
  return (heading?.[1] ?? paragraph).trim();
}

function toolsOf({ fields }: Candidate): string {
  const allowed = itemsOf(fields.get('tools'));
  const denied = new Set(itemsOf(fields.get('disallowedTools')));
  if (allowed.length > 0) return allowed.filter((tool) => !denied.has(tool)).join(', ') || 'None';
  return denied.size > 0 ? `All tools except ${[...denied].join(', ')}` : 'All tools';
}
