import { existsSync } from 'node:fs';
import { unescape } from 'node:querystring';
import { withMasked } from '../../core/base/text/mask';
import type { Launch, Strings } from './launch';

/** Something that a server was given. Any such value may be a credential, whatever its name. */
export interface GivenValue {
  /** Where it is set, as a message can say it: "its env variable TOKEN". */
  source: string;
  value: string;
  /** It came from signing in, so it is never an ordinary word. */
  isCredential?: boolean;
}

const SHORTEST_MASKED = 3;
const SHORTEST_PART = 4;
/** Between the fields of a URL, a line or JSON, and between the words of a field. */
const SEPARATORS = [/[\s:@=,;&?"'/]/, /[^\w.-]/];
export const FLAG = /^(-[a-z]|--[a-z][a-z-]*|--)$/i;
/** Twelve or more letters and digits mixed, or a password in a URL. */
export const KEY_SHAPE =
  /(?<![a-z\d])(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{12,}|(?<=:\/\/[^/:]*:)[^/]+(?=@)/gi;

/** `expanded` are the values of the entry's variables. */
export function givenValues(launch: Launch, expanded: string[]): GivenValue[] {
  const from = (source: string, values: (string | undefined)[]): GivenValue[] =>
    values.flatMap((value) => (value ? { source, value } : []));
  const named = (kind: string, map: Strings): GivenValue[] =>
    Object.entries(map).flatMap(([name, value]) => from(`${kind} ${name}`, [value]));
  const variables = from('one of its variables or inputs', expanded);
  if (launch.type !== 'stdio') {
    const { url, headers, helper, oauth } = launch;
    return [
      ...from('its URL', [url]),
      ...named('its header', headers),
      ...from('its way to sign in', [helper?.command, oauth.clientSecret]),
      ...variables,
    ];
  }
  const { command, args, env, inherited } = launch;
  // Some entries have a whole line for a command.
  const inCommand = existsSync(command) ? [] : command.split(/[\s=]/).slice(1);
  const values = [...inCommand, ...args]
    .filter((word) => !FLAG.test(word))
    .map((word) => word.replace(/^(--[\w-]+=|-[a-z]=?)/i, ''));
  return [
    ...from('an argument', values),
    ...named('its env variable', env),
    ...named('your env variable', inherited).filter(({ value }) => mayBeKey(value)),
    ...variables,
  ];
}

const mayBeKey = (value: string): boolean =>
  value.match(KEY_SHAPE) !== null && !/^([/\\]|[a-z]:\\)/i.test(value);

/** A command's output without the secrets in its environment. */
export function withoutSecrets(output: string, env: Strings): string {
  const secrets = Object.entries(env).flatMap(([source, value]) =>
    /KEY|TOKEN|SECRET|PASSWORD/i.test(source) || mayBeKey(value) ? { source, value } : [],
  );
  return withoutValues(output, secrets).trimEnd();
}

/** A server's output or error without the values, or their parts, such as a URL's password. */
export function withoutValues(text: string, given: GivenValue[]): string {
  const decoded = (value: string): string[] => [unescape(value), value.replace(/\\[nrt]/g, ' ')];
  const values = given.flatMap(({ value }) => [value, ...decoded(value)]);
  // The folders of a path would mask ordinary words.
  const parts = values.flatMap((value) =>
    existsSync(value) ? [] : SEPARATORS.flatMap((sign) => value.split(sign)),
  );
  const masked = [
    ...values.filter(({ length }) => length >= SHORTEST_MASKED),
    ...parts.filter(({ length }) => length >= SHORTEST_PART),
  ];
  const spelled = masked.flatMap(spellings);
  // A short part stands alone after an escape too.
  const stretches = withMasked(text, spelled).split(/(%[\da-f]{2}|\\[nrt])/i);
  return stretches.map((stretch) => withMasked(stretch, spelled)).join('');
}

/** As given, and as it looks inside JSON, inside a URL and as a host's name. */
export function spellings(value: string): string[] {
  const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
  const bytes = Buffer.from(value).toString();
  const inUrl = [encodeURIComponent(bytes), encodeURI(bytes), value.toLowerCase()];
  return [value, inJson(value), inJson(inJson(value)), ...inUrl];
}
