import { unlessRefused } from '../../core/base/errors/user-error';
import type { Offer } from '../../core/base/problem';
import { coldTools, deferColdFix } from '../../core/fixes/defer';
import { serverCuts } from '../../core/fixes/server-switches';
import { savingOffers } from '../../core/views/saving-offers';
import type { Call } from './call';

/** A host switches a configured server as a whole, so for those it offers the fixes of their entries. */
export async function deferCold(call: Call): Promise<void> {
  const { project, session } = call;
  const servers = project.ledger.items().filter(({ entry }) => entry.kind === 'server');
  const choices: { label: string; description: string; offer: Offer; file: string }[] = [];
  const isUseKnown = Boolean(project.settings.usage) || project.config.frequency.size > 0;
  const isForServers = isUseKnown && coldTools(project).length === 0;
  for (const server of isForServers ? servers : []) {
    const { name: description, file } = server.entry;
    const offers = (await savingOffers(server, project)).others;
    for (const cut of serverCuts(server, project)) offers.push(...(await unlessRefused(cut)));
    // Only our own client can be asked to run a command.
    const usable = offers.filter((offer) => 'changes' in offer || session.views);
    choices.push(...usable.map((offer) => ({ label: offer.title, description, offer, file })));
  }
  if (choices.length === 0) return call.edit(await deferColdFix(project), { announce: true });
  choices.sort((a, b) => Number('command' in a.offer) - Number('command' in b.offer));
  const [one] = await call.pick('Choose how to make a configured server send less', choices);
  if (!one) return;
  const { offer, file } = one;
  if ('changes' in offer) return call.edit(offer, { announce: true });
  await session.run(offer.command, { uri: project.uriOf(file), ids: offer.ids });
}
