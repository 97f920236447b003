import { SERVER_WORDS } from '../../../sdks/servers';
import { oncePer } from '../../../base/cache';
import type { Located, Scope } from '../source/scope';
import type { Outline } from '../source/outline';
import { folded, isCall } from '../source/part';
import type { Part } from '../source/part';
import type { TextReader } from '../source/texts';
import { MAKES_TOOL, TOOL_NAME } from './vocabulary';

/** A place that may declare a tool of this name. */
export interface Sighting {
  name: string;
  /** Where the name is written. */
  at: Part;
  /** The code that holds the definition. */
  root: Located;
  /** The function and the type around that, where they hold no other tool. */
  wider: Located[];
  /** The call, type or attribute that the name is given to, folded. */
  maker: string;
  /** An attribute says that it is a tool. */
  marked: boolean;
}

const NAME = /^[\w.:/-]+$/;

interface Mention extends Pick<Sighting, 'maker' | 'marked'> {
  /** Absent where a function's own name is the tool's. */
  name?: Part;
  holder: Part;
  ancestors: Part[];
}

/** The places in a file that declare a tool, or give a name that `isSought`. */
export function sightingsIn(
  outline: Outline,
  texts: TextReader,
  isSought: (name: string) => boolean,
): Sighting[] {
  const named = mentionsIn(outline).flatMap((mention) => {
    const scope: Scope = { outline, ancestors: mention.ancestors };
    const { name, holder, marked } = mention;
    const word = name ? texts.wordOf(name, scope) : holder.name.replace(/Async$/, '');
    const sought = word !== undefined && isSought(word);
    const counts = sought || marked || MAKES_TOOL.test(mention.maker);
    return word !== undefined && NAME.test(word) ? [{ ...mention, word, counts }] : [];
  });
  // Which tools each part holds, so that no tool's code is taken to include another's.
  const held = new Map<Part, Set<string>>();
  for (const { ancestors, word } of named.filter(({ counts }) => counts))
    for (const part of ancestors) held.set(part, (held.get(part) ?? new Set<string>()).add(word));

  return named.map(({ word, name, holder, ancestors, maker, marked }) => {
    const isOwn = (part: Part): boolean => [...(held.get(part) ?? [])].every((one) => one === word);
    const climbs = (part?: Part): boolean => part !== undefined && wraps(part) && isOwn(part);
    const outTo = (depth: number): Located => ({
      part: ancestors[depth] ?? holder,
      scope: { outline, ancestors: ancestors.slice(0, depth) },
    });
    let depth = ancestors.length;
    if (!marked && holder.kind !== 'type') while (climbs(ancestors[depth - 1])) depth--;
    const wider = (marked ? [] : ['function', 'type'])
      .map((kind) => ancestors.findLastIndex((part) => part.kind === kind))
      .filter((outer) => outer >= 0 && outer < depth && isOwn(outTo(outer).part));
    const at = name ?? holder.marks?.find(isToolMark) ?? holder;
    return { name: word, at, root: outTo(depth), wider: wider.map(outTo), maker, marked };
  });
}

/** A definition goes on in the call, object or variable around it, but not in a list. */
function wraps({ kind, name, children }: Part): boolean {
  const mayBeList =
    kind === 'group' || (kind === 'record' && name === '') || /^(vec|of|asList)$/.test(name);
  if (mayBeList) return children.some((child) => child.kind === 'pair');
  return /^(call|record|chain|pair|variable)$/.test(kind);
}

const mentionsIn = oncePer((outline: Outline): Mention[] => {
  const mentions: Mention[] = [];
  const path: Part[] = [];
  const add = (name: Part | undefined, holder: Part | undefined, mark?: string): void => {
    if (!holder || (name?.kind === 'literal' && !NAME.test(name.name))) return;
    const ancestors = path.slice(0, path.includes(holder) ? path.indexOf(holder) : undefined);
    const maker = mark ?? makerOf(holder, ancestors);
    mentions.push({ name, holder, ancestors, maker, marked: mark !== undefined });
  };
  const visit = (part: Part): void => {
    const { kind, children, key, value } = part;
    if (kind === 'literal' || kind === 'name' || kind === 'word') return;
    if (part.marks?.some(isTestMark)) return;
    const parent = path.at(-1);
    const mark = part.marks?.find(isToolMark);
    if (mark && (kind === 'function' || kind === 'type')) {
      const name = mark.children.find(
        (child) => child.kind === 'pair' && folded(child.name) === 'name',
      );
      add(name?.value, part, folded(mark.name));
      if (kind === 'function') return;
    } else if (/name$/i.test(part.name) && TOOL_NAME.test(folded(part.name))) {
      const given = value?.kind === 'block' ? value.children.at(-1) : (value ?? children[0]);
      if (given && parent?.kind !== 'block' && (kind !== 'variable' || value)) add(given, parent);
    } else if (isCall(part) && children.length > 0) {
      const makes = /tool/i.test(part.name) && MAKES_TOOL.test(folded(part.name));
      const isName = ({ kind }: Part): boolean =>
        kind === 'literal' || (makes && /^(name|chain)$/.test(kind));
      const literal = children.slice(0, 3).findIndex((child) => child.kind === 'literal');
      for (const given of children.slice(0, literal < 0 ? 3 : literal + 1).filter(isName))
        add(given, part);
    } else if (key?.kind === 'literal' && /^(group|record|call|chain)$/.test(value?.kind ?? '')) {
      add(key, part);
    }
    path.push(part);
    children.forEach(visit);
    if (value) visit(value);
    path.pop();
  };
  visit(outline.root);
  return mentions;
});

function isToolMark({ kind, name }: Part): boolean {
  return kind === 'call' && SERVER_WORDS.toolMark.test(folded(name));
}

function isTestMark({ name, children }: Part): boolean {
  return name === 'cfg' && children[0]?.name === 'test';
}

function makerOf(holder: Part, ancestors: Part[]): string {
  if (holder.kind === 'pair') return '';
  const parent = ancestors.at(-1);
  const startsBuilder = parent?.kind === 'chain' && /^(new|builder)$/i.test(holder.name);
  const steps = holder.kind === 'chain' ? holder.children : startsBuilder ? parent.children : [];
  const builder = steps.map(({ name }) => folded(name)).find((name) => MAKES_TOOL.test(name));
  if (builder !== undefined) return builder;
  const isNamed = ({ kind, name }: Part): boolean =>
    name !== '' && /^(call|record|variable|type)$/.test(kind);
  if (isNamed(holder)) return folded(holder.name);
  // The members of a typed list leave their type out.
  const hasKeys = holder.children.some(({ key }) => key?.kind === 'name');
  return hasKeys && parent && isNamed(parent) ? folded(parent.name) : '';
}
