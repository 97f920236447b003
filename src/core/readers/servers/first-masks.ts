// How version 0.1 masked a command before it hashed it. The fingerprints in its snapshots can only
// be matched this way, so nothing here may change. It misses credentials: never show its result.

import { looksRandom, masker } from './secrets';

const SECRET_NAME =
  /(key|token|secret|password|passwd|pass|auth|authorization|credentials?|cookie|signature|dsn|[_-]pwd|[_-]pat|\bsig)$/i;
const ASSIGNMENT = /(?<![\w-])([\w-]+)(=|: ?| )(?=(?:Bearer |Basic )?([^\s"'$`;|&<>()#]{1,4096}))/g;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/g;
const RANDOM_RUN = /(?<![@#\w-]|sha256:)[\w-]{20,}/g;

function secretsOf(word: string, flag: string): string[] {
  const assigned = [...word.matchAll(ASSIGNMENT)].filter(([, name = '', sign], position) => {
    if (sign === ' ') return name.startsWith('-') && SECRET_NAME.test(name);
    return SECRET_NAME.test(name) || (position === 0 && /^(-e|--env|-H|--header)$/.test(flag));
  });
  return [
    ...(SECRET_NAME.test(flag) && !word.startsWith('-') ? [word] : []),
    ...assigned.map((match) => match[3] ?? ''),
    ...[...word.matchAll(URL_PASSWORD)].map((match) => match[1] ?? ''),
    ...(word.match(RANDOM_RUN) ?? []).filter(looksRandom),
  ].filter((secret) => !secret.startsWith('$'));
}

export function firstMasks(words: readonly string[]): string[] {
  return words.map((word, index) => {
    const before = words[index - 1] ?? '';
    const flag = /^--?[\w-]+$/.test(before) ? before : '';
    const secrets = [...secretsOf(flag, ''), ...secretsOf(word, flag)];
    return secrets.length > 100 ? '***' : masker(secrets)(word);
  });
}
