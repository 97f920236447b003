import { compareText } from '../../base/text/format';
import { firstMasks } from './first-masks';
import { maskWords } from './secrets';
import { listOf, recordOf, stringOf } from '../../base/text/values';
import { hashOf } from '../../base/text/hash';

/** The URL that a server entry connects to, as written. */
export function urlOf(settings: Record<string, unknown>): string | undefined {
  return settings.type === 'stdio' ? undefined : stringOf(settings.httpUrl ?? settings.url);
}

/** The command and arguments that it runs, as written. Empty where it has no command. */
export function commandOf(settings: Record<string, unknown>): string[] {
  const command = stringOf(settings.command);
  const args = listOf(settings.args).filter((arg) => typeof arg !== 'object');
  return command ? [command, ...args.map(String)] : [];
}

/** Words as a person would type them, without their credentials. */
export function displayWords(words: readonly string[]): string {
  return joined(maskWords(words));
}

export function targetOf(settings: Record<string, unknown>): string {
  return displayWords(wordsOf(settings));
}

function joined(words: string[]): string {
  return words.map((word) => (/^[^\s"']+$/.test(word) ? word : JSON.stringify(word))).join(' ');
}

function wordsOf(settings: Record<string, unknown>): string[] {
  const url = urlOf(settings);
  return url === undefined ? commandOf(settings) : [url];
}

/** Whether a snapshot with this fingerprint was captured from the entry as it is now. */
export function isFresh(
  fingerprint: string | undefined,
  settings: Record<string, unknown>,
): boolean {
  return [maskWords, firstMasks].some((mask) => fingerprint === fingerprintOf(settings, mask));
}

/**
 * Changes when an entry starts a different server. It is committed, so no env value, header value
 * or credential goes into it: a hash of one could be checked against guesses.
 */
export function fingerprintOf(settings: Record<string, unknown>, mask = maskWords): string {
  const namesIn = (...keys: string[]): string[] =>
    keys.flatMap((key) => Object.keys(recordOf(settings[key]))).sort(compareText);
  const text = JSON.stringify([
    joined(mask(wordsOf(settings))).replaceAll('${env:', '${'),
    stringOf(settings.cwd) ?? '',
    namesIn('env'),
    namesIn('headers', 'http_headers', 'env_http_headers'),
  ]);
  return hashOf(text);
}
