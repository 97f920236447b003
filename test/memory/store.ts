export const TODAY = '2026-12-25';
export const INDEX = '.foundry/memory/INDEX.md';
export const CONFIG = '.foundry/config.json';
export const EVENTS = '.foundry/metrics/events.jsonl';

export const idOf = (number) => `fact-${String(number).padStart(4, '0')}`;
export const fileOf = (number) => `.foundry/memory/facts/${idOf(number)}.md`;

/** One fact's file, to spread into a set of files. */
export function fact(number, title, { body = 'Body.', ...fields } = {}) {
  const all = { id: idOf(number), type: 'domain', title, ...fields };
  const lines = Object.entries(all).map(([key, value]) => `${key}: ${value}\n`);
  return { [fileOf(number)]: `---\n${lines.join('')}---\n\n${body}\n` };
}

export function manyFacts(count, titleOf = (number) => `Shelf ${number} holds atlases`) {
  const facts = Array.from({ length: count }, (_, at) => fact(at + 1, titleOf(at + 1)));
  return Object.assign({}, ...facts);
}

export function runbook(slug, title, trigger) {
  return {
    [`.foundry/runbooks/${slug}.md`]: `---\ntitle: ${title}\ntrigger: ${trigger}\n---\nSteps.\n`,
  };
}
