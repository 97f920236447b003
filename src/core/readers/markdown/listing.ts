import type { ListedEntry } from '../../base/entries';
import type { Problem } from '../../base/problem';
import { shortened, whole } from '../../base/text/format';
import { detached } from '../../base/text/source';
import type { Source } from '../../base/text/source';
import { bullet } from '../../hosts/parts';
import { rulingHost } from './listed-load';
import type { Placement } from './listed-load';
import type { Listed } from './listed-place';

interface Listing extends Pick<ListedEntry, 'listedName' | 'listing' | 'description'> {
  /** Where the host cuts the description. */
  cut?: Problem;
}

/** What a host says of a skill, command or agent on every turn. */
export function listingOf(source: Source, listed: Listed, { plugin, sends }: Placement): Listing {
  const { kind, host, body, frontmatter } = listed;
  const name = plugin?.format.listedName?.(plugin, listed.name) ?? listed.name;
  if (sends === 'body') return { listedName: name, listing: body, description: body };
  const facts = kind === 'agent' ? rulingHost(listed).agent : host.skill;
  const written =
    listed.text('description') ?? (facts?.describesFromBody ? firstParagraph(body) : '');
  const when = facts?.listsWhenToUse ? listed.text('when_to_use') : undefined;
  const full = sends === 'name' ? '' : [written, when].filter(Boolean).join(' - ');
  const cap = facts?.descriptionCap?.(listed) ?? Infinity;
  const description = shortened(full, cap);
  // Another host's agent has no line here, so it is priced as a plain one.
  const line =
    (kind !== 'agent' || rulingHost(listed) === host) && facts?.line ? facts.line : bullet;
  const listing = line({ name, description }, listed) + (facts?.detail?.(listed) ?? '');
  if (full.length <= cap) return { listedName: name, description, listing };

  const fitsAlone = when && (listed.text('description') ?? '').length <= cap;
  const span = frontmatter?.fields.get(fitsAlone ? 'when_to_use' : 'description')?.valueSpan;
  const range = span ? source.range(span.start, span.end) : source.lineRange(0);
  const message =
    `The description ${when ? 'and when_to_use have' : 'has'} ${whole(full.length)} characters, and ` +
    `${host.title} lists only the first ${whole(cap)}. Shorten the text, or put what matters first.`;
  const cut: Problem = { code: 'DESCRIPTION_TRUNCATED', file: source.file, range, message };
  return { listedName: name, description, listing, cut };
}

function firstParagraph(body: string): string {
  const [paragraph = ''] = body.trimStart().split(/\n[ \t]*\n/, 1);
  const heading = /^#+[ \t]+(.*)/.exec(paragraph);
  return detached((heading?.[1] ?? paragraph).trim());
}
