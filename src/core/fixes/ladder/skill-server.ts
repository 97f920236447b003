import { UserError } from '../../base/errors/user-error';
import { recordOf, stringOf } from '../../base/text/values';
import type { ConfiguredServer } from '../../hosts/mcp-facts';
import { isSecretName, maskWords } from '../../readers/servers/secrets';
import { commandOf, urlOf } from '../../readers/servers/target';

/**
 * The server.json of a skill that stands for a server. Its texts may hold `${NAME}` and
 * `${NAME:-default}` from the environment, and `${@project}` and the like for folders.
 */
export interface SkillServer {
  schema: 'footprint-skill-server/1';
  /** From the skill's folder. */
  project: string;
  command?: string[];
  cwd?: string;
  env?: Record<string, string>;
  envFile?: string;
  url?: string;
  headers?: Record<string, string>;
  /** The only tools that may be called. */
  tools: string[];
}

export interface Start extends Omit<SkillServer, 'schema' | 'project' | 'tools'> {
  /** The environment variables that it needs. */
  needs: string[];
  /** Those of them that stand for a credential which is written out in the config. */
  withheld: string[];
}

const FOLDERS: Record<string, string> = {
  workspaceFolder: 'project',
  workspaceRoot: 'project',
  workspaceFolderBasename: 'projectName',
  userHome: 'home',
  pathSeparator: 'separator',
  '/': 'separator',
};
const REFERENCES = {
  none: /\$(?=\{)/g,
  braced: /\$\{([^${}]+)\}/g,
  bare: /\$\{([^${}]+)\}|\$([A-Za-z_]\w*)/g,
};

/** How to start a configured server, in one syntax for every host and with no credential. */
export function startOf(server: ConfiguredServer): Start {
  const { settings } = server;
  const texts = new Templates(server);
  const url = urlOf(settings);
  if (url === undefined) {
    const words = commandOf(settings).map((word) => texts.portable(word));
    if (words.length === 0) throw refusal(server, 'it has no "command" or "url"');
    // On screen, every value after `-e` is masked. Here only a credential is held back.
    const masked = maskWords(words).map((word, at) =>
      /^(-e|--env)$/.test(words[at - 1] ?? '') && !hasSecret(words[at] ?? '') ? words[at] : word,
    );
    const [cwd, envFile] = [settings.cwd, settings.envFile].map(stringOf);
    return texts.finish({
      command: words.map((word, at) =>
        word === masked[at] ? word : texts.withhold(`argument ${at}`),
      ),
      cwd: cwd && texts.portable(cwd),
      envFile: envFile && texts.portable(envFile),
      env: texts.map(settings.env, (name) => texts.withhold(name, '')),
    });
  }
  if (
    settings.type === 'sse' ||
    settings.type === 'ws' ||
    (!settings.type && /\/sse\/?$/.test(url))
  ) {
    throw refusal(server, 'its script speaks only stdio and streamable HTTP');
  }
  if (settings.oauth || settings.headersHelper) throw refusal(server, "its script can't sign in");
  const address = texts.portable(url);
  const written = { ...recordOf(settings.headers), ...recordOf(settings.http_headers) };
  const headers = texts.map(written, (name) => texts.withhold(name));
  for (const [header, variable] of Object.entries(recordOf(settings.env_http_headers))) {
    headers[header] = `\${${String(variable)}:-}`;
  }
  const bearer = stringOf(settings.bearer_token_env_var);
  if (bearer) headers.Authorization = `Bearer \${${bearer}}`;
  return texts.finish({ url: hasSecret(address) ? texts.withhold('url') : address, headers });
}

function refusal({ name }: ConfiguredServer, cause: string): UserError {
  return new UserError('serverLeftAlone', name, cause);
}

function hasSecret(text: string): boolean {
  return maskWords([text])[0] !== text;
}

function variableName(text: string): string {
  return text.replace(/\W+/g, '_').toUpperCase();
}

class Templates {
  private readonly withheld: string[] = [];

  constructor(private readonly server: ConfiguredServer) {}

  portable(text: string): string {
    const { variables } = this.server.config;
    return text.replace(REFERENCES[variables], (whole, braced: string | undefined) =>
      variables === 'none' ? '${@dollar}' : `\${${this.reference(braced ?? whole.slice(1))}}`,
    );
  }

  /** An env or a header map. */
  map(values: unknown, withhold: (name: string) => string): Record<string, string> {
    const entries = Object.entries(recordOf(values)).filter(
      ([, value]) => typeof value !== 'object',
    );
    return Object.fromEntries(
      entries.map(([name, value]) => {
        const text = this.portable(String(value));
        const isNamed = isSecretName(name) && !/^(true|false|none|\d)$/i.test(text);
        const isSecret = hasSecret(text) || (isNamed && hasSecret(`key=${text}`));
        return [name, isSecret ? withhold(name) : text];
      }),
    );
  }

  /** A variable in the place of a credential. */
  withhold(what: string, prefix = `${this.server.name} `): string {
    const name = prefix === '' && /^\w+$/.test(what) ? what : variableName(prefix + what);
    this.withheld.push(name);
    return `\${${name}}`;
  }

  finish(start: Omit<Start, 'needs' | 'withheld'>): Start {
    const names = [...JSON.stringify(start).matchAll(/\$\{(\w+)\}/g)].map(([, name = '']) => name);
    return { ...start, needs: [...new Set(names)], withheld: this.withheld };
  }

  private reference(written: string): string {
    if (Object.hasOwn(FOLDERS, written)) return `@${FOLDERS[written]}`;
    if (written.startsWith('input:')) return variableName(written.slice('input:'.length));
    const [, name, fallback] = /^(?:env:)?(\w+)(?::-(.*))?$/s.exec(written) ?? [];
    if (!name) throw refusal(this.server, `only its host knows the value of \${${written}}`);
    if (Object.hasOwn(this.server.config.folderVariables ?? {}, name)) return '@project';
    if (fallback === undefined) return name;
    const isSecret = fallback !== '' && (isSecretName(name) || hasSecret(fallback));
    if (isSecret) this.withheld.push(name);
    return isSecret ? name : `${name}:-${fallback}`;
  }
}
