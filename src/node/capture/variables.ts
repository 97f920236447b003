import { basename, dirname, resolve, sep } from 'node:path';
import { UserError } from '../../core/base/errors/user-error';
import type { ConfiguredServer } from '../../core/hosts/mcp-facts';
import { jsonOf } from '../../core/hosts/settings';
import { listOf, recordOf, stringOf, valueAt } from '../../core/base/text/values';
import { DiskFiles } from '../disk-files';
import { homesOf } from '../homes';

/** A value that a VS Code config asks the user for. */
export interface Input {
  id: string;
  description?: string;
  default?: string;
  password: boolean;
}

const BRACED = /\$\{([^${}]+)\}/g;
const BRACED_OR_BARE = /\$\{([^${}]+)\}|\$([A-Za-z_]\w*)/g;

export function inputsOf({ settings, document }: ConfiguredServer): Input[] {
  const ids = new Set(jsonOf(settings).match(/(?<=\$\{input:)[^${}]+(?=\})/g));
  return [...ids].map((id) => {
    const input = recordOf(listOf(document.inputs).find((one) => recordOf(one).id === id));
    const [description, fallback] = [stringOf(input.description), stringOf(input.default)];
    return { id, description, default: fallback, password: input.password === true };
  });
}

export function invalidEntry({ name, file }: ConfiguredServer, cause: string): UserError {
  return new UserError('serverEntryInvalid', name, file, cause);
}

/** Expands one server's variables as its host does, and remembers the values that it put in. */
export class Variables {
  readonly values = new Set<string>();
  /** Variables that are not set, where the host starts the server all the same. */
  readonly unset = new Set<string>();

  constructor(
    readonly server: ConfiguredServer,
    readonly root: string,
    readonly env: NodeJS.ProcessEnv,
    private readonly inputs: ReadonlyMap<string, string>,
  ) {}

  readonly expand = (text: string): string => {
    const { variables } = this.server.config;
    if (variables === 'none') return text;
    if (variables === 'env-and-file') return this.withEnvAndFiles(text);
    return text.replace(variables === 'bare' ? BRACED_OR_BARE : BRACED, (whole, braced) =>
      this.resolve(braced ?? whole.slice(1)),
    );
  };

  fromEnv(name: string, fallback?: string): string {
    const set = stringOf(this.env[name]);
    const value = set || (fallback ?? set);
    if (value === undefined) throw new UserError('variableUnset', this.server.name, name);
    this.values.add(value);
    return value;
  }

  /** The entry's `{env:NAME}` has been normalized to `${NAME}`. Any other `${…}` is plain text. */
  private withEnvAndFiles(text: string): string {
    const written = JSON.stringify(valueAt(this.server.document, ...this.server.path));
    return text
      .replace(BRACED, (whole, name: string) => {
        if (!written.includes(`{env:${name}}`)) return whole;
        if (stringOf(this.env[name]) === undefined) this.unset.add(name);
        return this.fromEnv(name, '');
      })
      .replace(/\{file:([^}]+)\}/g, (_, path: string) => this.fromFile(path));
  }

  private fromFile(path: string): string {
    const folder = dirname(this.absolute(this.server.file));
    const absolute = path.startsWith('~/') ? this.absolute(path) : resolve(folder, path);
    const value = new DiskFiles(dirname(absolute)).read(absolute)?.trim();
    if (value === undefined) throw invalidEntry(this.server, 'a {file:…} in it names no file');
    this.values.add(value);
    return value;
  }

  private absolute(path: string): string {
    return new DiskFiles(this.root, this.root, homesOf(this.env)).absolute(path);
  }

  private resolve(reference: string): string {
    const builtIn = this.builtIn(reference);
    if (builtIn !== undefined) return builtIn;
    if (reference.startsWith('input:')) return this.input(reference.slice('input:'.length));
    const [, name, fallback] = /^(?:env:)?(\w+)(?::-(.*))?$/s.exec(reference) ?? [];
    if (name !== undefined) return this.builtIn(name) ?? this.variable(name, reference, fallback);
    throw invalidEntry(
      this.server,
      `only the coding agent that starts it knows the value of \${${reference}}`,
    );
  }

  private variable(name: string, reference: string, fallback?: string): string {
    const isSet = stringOf(this.env[name] ?? fallback) !== undefined;
    if (isSet || !this.server.config.keepsUnset) return this.fromEnv(name, fallback);
    this.unset.add(name);
    return `\${${reference}}`;
  }

  private builtIn(name: string): string | undefined {
    const { config, plugins } = this.server;
    const folder = config.folderVariables?.[name];
    if (folder === 'project') return this.root;
    if (folder === 'plugin') return this.absolute(plugins[0]?.folder ?? '');
    if (name === 'workspaceFolder' || name === 'workspaceRoot') return this.root;
    if (name === 'workspaceFolderBasename') return basename(this.root);
    if (name === 'userHome') return homesOf(this.env).home;
    return name === 'pathSeparator' || name === '/' ? sep : undefined;
  }

  private input(id: string): string {
    const declared = inputsOf(this.server).find((input) => input.id === id);
    const value = this.inputs.get(id) ?? declared?.default;
    if (value === undefined) throw new UserError('inputNeeded', this.server.name, id);
    this.values.add(value);
    return value;
  }
}
