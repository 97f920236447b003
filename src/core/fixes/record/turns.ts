import { uniqueBy } from '../../base/maps';
import { compareText } from '../../base/text/format';
import { likeness } from '../../languages/measured/tie/fit';
import type { SentRequest } from '../../languages/data/request';
import { SentText, wordsOf } from '../../languages/measured/sent/lines';
import type { SavedAgent, TiedText } from '../../languages/measured/sent/saved';
import type { Tracer } from '../../languages/measured/sent/tracer';

/** The requests of one agent, the largest first. */
export type Turns = [SentRequest, ...SentRequest[]];

export const promptOf = ({ prompts }: SentRequest): string => prompts.join('\n\n');
const toolNamesOf = ({ tools }: SentRequest): string[] => tools.map(({ name }) => name);

function floorOf(request: SentRequest): string {
  const definitions = request.tools.map(({ definition }) => definition);
  return JSON.stringify([promptOf(request), definitions, request.output?.text]);
}

/** Requests are one agent's where only values differ, or where one lacks some texts or tools. */
export function turnsByAgent(requests: SentRequest[], tracer: Tracer): Turns[] {
  const prompted = new Set(requests.filter(promptOf).map((one) => toolNamesOf(one).join()));
  // Where the API keeps the conversation, a later turn need not repeat the prompt.
  const whole = requests.filter(
    (one) => promptOf(one) || one.tools.length === 0 || !prompted.has(toolNamesOf(one).join()),
  );
  const distinct = uniqueBy(whole, floorOf);
  const idOf = (tie: TiedText): string => `${tie.file} ${tie.key} ${(tie.digests ?? tie.lines)[0]}`;
  const textsOf = new Map(distinct.map((one) => [one, tracer.trace(promptOf(one)).map(idOf)]));
  const isSameAgent = (a: SentRequest, b: SentRequest): boolean => {
    const texts = relation(textsOf.get(a) ?? [], textsOf.get(b) ?? []);
    const tools = relation(toolNamesOf(a), toolNamesOf(b));
    const [one, other] = [promptOf(a), promptOf(b)];
    if (a.output?.text !== b.output?.text || !texts || !tools) return false;
    if (one === other) return one !== '' || tools === 'same';
    const isAlike = likeness(one.replace(/\d/g, ''), other.replace(/\d/g, '')) >= 0.7;
    if (textsOf.get(a)?.length && texts === 'same') return true;
    return isAlike && tools === 'same' && (texts === 'same' || a.messages[0] === b.messages[0]);
  };
  const agents: Turns[] = [];
  for (const request of distinct) {
    const turns = agents.find((known) => known.some((one) => isSameAgent(one, request)));
    if (turns) turns.push(request);
    else agents.push([request]);
  }
  // Agents are numbered in this order, which neither timing nor an edited text should change.
  const placeOf = ([one]: Turns): string => `${textsOf.get(one)?.[0]} ${toolNamesOf(one).sort()}`;
  return agents
    .map((turns) => turns.sort((a, b) => floorOf(b).length - floorOf(a).length))
    .sort((a, b) => compareText(placeOf(a), placeOf(b)));
}

function relation(some: string[], others: string[]): 'same' | 'within' | undefined {
  const [fewer = [], more = []] = [some, others].sort((a, b) => a.length - b.length);
  if (!fewer.every((one) => more.includes(one))) return undefined;
  return fewer.length === more.length ? 'same' : 'within';
}

/** Where the turns first differ before the cache marker. It quotes only the `written` texts. */
export function differenceIn(
  [first, ...others]: Turns,
  written: { file: string; text: string }[],
): SavedAgent['unstable'] {
  const toolsOf = ({ tools }: SentRequest): string[] =>
    tools.map(({ definition }) => JSON.stringify(definition));
  const retooled = others.find((other) => toolsOf(other).join() !== toolsOf(first).join());
  if (retooled) {
    const isReordered = relation(toolsOf(first), toolsOf(retooled)) === 'same';
    return { part: isReordered ? 'the order of its tools' : 'its tools' };
  }
  const cachedOf = ({ prompts, cachedPrompts }: SentRequest): string =>
    prompts.slice(0, cachedPrompts).join('\n\n');
  const prompt = cachedOf(first);
  const other = others.map(cachedOf).find((text) => text !== prompt);
  if (other === undefined) return undefined;
  let common = 0;
  while (prompt[common] === other[common]) common++;
  const before = wordsOf(prompt.slice(0, common)).split(' ');
  const texts = written.map(({ file, text }) => ({ file, text: new SentText(text) }));
  for (let end = before.length; end > 0; end--) {
    const after = before.slice(Math.max(0, end - 3), end).join(' ');
    const file = after && texts.find(({ text }) => text.has(after))?.file;
    if (file) return { part: 'its prompt', file, after };
  }
  return { part: 'the start of its prompt', file: written[0]?.file };
}
