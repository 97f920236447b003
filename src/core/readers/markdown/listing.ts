import type { ListedEntry } from '../../base/entries';
import { shortened } from '../../base/text/format';
import type { Host, ListedFile } from '../../hosts/host';
import { factsOf } from '../../hosts/hosts';
import { bullet } from '../../hosts/parts';
import type { Placement } from './listed-load';
import type { ListedPath } from './listed-place';

export interface Listing extends Pick<ListedEntry, 'listedName' | 'listing' | 'description'> {
  /** Where the host cuts the description: its full length, and the cap. */
  cut?: { length: number; cap: number; withWhenToUse: boolean };
}

/** What a host says of a skill, command or agent on every turn. */
export function listingOf(
  { kind, dialect, ownHome }: ListedPath,
  listed: ListedFile,
  body: string,
  { plugin, sends }: Placement,
  host: Host,
): Listing {
  const name = plugin?.format.listedName?.(plugin, listed.name) ?? listed.name;
  if (sends === 'body') return { listedName: name, listing: body, description: body };
  const facts = kind === 'agent' ? factsOf(ownHome ? host : dialect, kind) : host.skills;
  const written =
    listed.text('description') ?? (facts?.describesFromBody ? firstParagraph(body) : '');
  const when = facts?.listsWhenToUse ? listed.text('when_to_use') : undefined;
  const full = sends === 'name' ? '' : [written, when].filter(Boolean).join(' - ');
  const cap = facts?.descriptionCap?.(listed) ?? Infinity;
  const description = shortened(full, cap);
  const cut =
    full.length > cap ? { length: full.length, cap, withWhenToUse: when !== undefined } : undefined;
  // Another host's agent has no line here, so it is priced as a plain one.
  const line =
    (kind !== 'agent' || ownHome || dialect === host) && facts?.line ? facts.line : bullet;
  const listing = line({ name, description }, listed) + (facts?.detail?.(listed) ?? '');
  return { listedName: name, description, listing, cut };
}

function firstParagraph(body: string): string {
  const [paragraph = ''] = body.trimStart().split(/\n[ \t]*\n/, 1);
  const heading = /^#+[ \t]+(.*)/.exec(paragraph);
  return (heading?.[1] ?? paragraph).trim();
}
