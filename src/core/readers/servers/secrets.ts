const MASK = '***';

const SECRET_NAME =
  /(key|token|secret|password|passwd|pass|auth|authorization|credentials?|cookie|signature|dsn|[_-]pwd|[_-]pat|\bsig)$/i;

/** The value stops short of anything that would make a shell do more than assign it. */
const ASSIGNMENT = /(?<![\w-])([\w-]+)(=|: ?| )(?=(?:Bearer |Basic )?([^\s"'$`;|&<>()#]{1,4096}))/g;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/g;
/** Not after `@`, `#` or `sha256:`, where it is a version. */
const RANDOM_RUN = /(?<![@#\w-]|sha256:)[\w-]{20,}/g;

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** Letters and digits mixed in a run longer than any word. */
export function looksRandom(text: string): boolean {
  return text
    .split(/[^a-z0-9]/i)
    .some((run) => run.length >= 20 && /\d/.test(run) && /[a-z]/i.test(run));
}

/** The credentials written into a command line or a URL. */
export function secretsIn(words: readonly string[]): string[] {
  return words.flatMap((word, index) => {
    const flag = words[index - 1] ?? '';
    const afterFlag = /^--?[\w-]+$/.test(flag) && isSecretName(flag) && !word.startsWith('-');
    const assigned = [...word.matchAll(ASSIGNMENT)].filter(([, name = '', sign], position) => {
      if (sign === ' ') return name.startsWith('-') && isSecretName(name);
      return isSecretName(name) || (position === 0 && /^(-e|--env|-H|--header)$/.test(flag));
    });
    return [
      ...(afterFlag ? [word] : []),
      ...assigned.map((match) => match[3] ?? ''),
      ...[...word.matchAll(URL_PASSWORD)].map((match) => match[1] ?? ''),
      ...(word.match(RANDOM_RUN) ?? []).filter(looksRandom),
    ].filter((secret) => !secret.startsWith('$'));
  });
}

/**
 * A function that masks each value. One of under eight characters is masked only where it stands
 * alone, since it may be part of an ordinary word.
 */
export function masker(values: Iterable<string>): (text: string) => string {
  const patterns = [...new Set(values)]
    .filter((value) => value !== '')
    .sort((a, b) => b.length - a.length)
    .map((value) => ({ value, short: value.length < 8 }));
  return (text) =>
    patterns.reduce(
      (masked, { value, short }) =>
        masked.replaceAll(value, (_, at: number) => {
          const edges = (masked[at - 1] ?? '') + (masked[at + value.length] ?? '');
          return short && /\w/.test(edges) ? value : MASK;
        }),
      text,
    );
}

/** Each word with its own credentials masked. */
export function maskWords(words: readonly string[]): string[] {
  return words.map((word, index) => {
    const flag = words[index - 1] ?? '';
    const secrets = secretsIn([/^--?[\w-]+$/.test(flag) ? flag : '', word]);
    return secrets.length > 100 ? MASK : masker(secrets)(word);
  });
}
