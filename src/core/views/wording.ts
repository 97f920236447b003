import type { HostId } from '../hosts/hosts';
import { HOSTS } from '../hosts/hosts';
import type { Gate } from '../ledger/ratchet';
import type { Overhead } from '../ledger/tally';
import { whole } from '../base/text/format';

// Sentences that the editor, the terminal and the report share.

export const FLOOR_CAVEAT = "The floor leaves out the host's own prompt and built-in tools.";

export function onHostText(host: HostId, floor: string): string {
  return `${HOSTS[host].title} defers MCP tools by default, which leaves ${floor} there. The gate takes the worst case.`;
}

export function overheadText({ preamble, search, rounding }: Omit<Overhead, 'tokens'>): string {
  const parts = Object.entries({ 'tool preamble': preamble, 'search tool': search, rounding });
  const charged = parts.filter(([, tokens]) => tokens > 0);
  return charged
    .map(([name, tokens]) => (charged.length > 1 ? `${name} ${whole(tokens)}` : name))
    .join(', ');
}

export function verdictText({ verdict, measured, budget }: Gate): string {
  if (verdict === 'exceeded') return `${whole(measured - budget)} over`;
  if (verdict === 'pass') return 'passes';
  return measured === 0 ? 'nothing measured' : `${whole(budget - measured)} saved but not banked`;
}

export function joined(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}
