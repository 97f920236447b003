import { unescape } from 'node:querystring';
import type { Json, JsonObject } from '../../core/base/entries';
import { isSecretName, looksRandom, masker, secretsIn } from '../../core/readers/servers/secrets';
import type { CapturedTool } from '../../core/readers/servers/snapshot';
import { withLf } from '../../core/base/text/source';
import type { Launch } from './launch';
import type { Variables } from './variables';

/** Masks what a server was given, in case it says it back. */
export interface Redaction {
  /** For tool and parameter names: a password such as "postgres" is there by chance. */
  names(text: string): string;
  /** Credentials only. */
  secrets(text: string): string;
  /** Every other env and header value as well. */
  all(text: string): string;
}

// A shorter value, such as "true" or "info", is an ordinary word in any description.
const SHORTEST_SECRET = 4;
const SHORTEST_VALUE = 8;
const PLAIN_WORD = /^[a-z_]{1,15}$/i;

export function redactionOf(
  launch: Launch,
  variables?: Variables,
  obtained: readonly string[] = [],
): Redaction {
  const stdio = launch.type === 'stdio';
  const given = Object.entries(stdio ? launch.env : launch.headers);
  const values = [...given.map(([, value]) => value), ...(variables?.values ?? [])];
  const named = [...given, ...Object.entries(stdio ? launch.inherited : {})];
  const secrets = [
    ...named.filter(([name]) => isSecretName(name)).map(([, value]) => value),
    ...values.filter(looksRandom),
    ...[...values, ...named.map(([, value]) => value)].flatMap((value) => secretsIn([value])),
    ...secretsIn(stdio ? [launch.command, ...launch.args] : [launch.url]),
    ...(variables?.secrets ?? []),
    ...obtained,
  ]
    .flatMap((secret) => [secret, secret.replace(/^(Bearer|Basic|Token) /i, ''), unescape(secret)])
    .filter((secret) => secret.length >= SHORTEST_SECRET && !/^(true|false|none)$/i.test(secret));
  const others = values.filter((value) => value.length >= SHORTEST_VALUE);
  return {
    names: masker(secrets.filter((secret) => !PLAIN_WORD.test(secret)).flatMap(spellings)),
    secrets: masker(secrets.flatMap(spellings)),
    all: masker([...secrets, ...others].flatMap(spellings)),
  };
}

/** As given, and as it looks inside JSON and inside a URL. */
function spellings(value: string): string[] {
  const bytes = Buffer.from(value).toString();
  const inJson = JSON.stringify(value).slice(1, -1);
  const inNestedJson = JSON.stringify(inJson).slice(1, -1);
  return [value, withLf(value), inJson, inNestedJson, encodeURIComponent(bytes), encodeURI(bytes)];
}

export function redactTool(tool: CapturedTool, redaction: Redaction): CapturedTool {
  const { name, description, inputSchema } = tool.definition;
  const walk = (value: Json, key = ''): Json => {
    if (typeof value === 'string') {
      return /^(type|required|\$ref)$/.test(key) ? redaction.names(value) : redaction.all(value);
    }
    if (Array.isArray(value)) return value.map((item) => walk(item, key));
    if (value === null || typeof value !== 'object') return value;
    return Object.fromEntries(
      Object.entries(value).map(([inner, item]) => [redaction.names(inner), walk(item, inner)]),
    );
  };
  const definition = {
    name: redaction.names(name),
    description: redaction.all(description),
    inputSchema: walk(inputSchema) as JsonObject,
  };
  return { ...tool, definition };
}
