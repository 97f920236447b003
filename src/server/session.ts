import type { ClientCapabilities, Connection, InitializeParams } from 'vscode-languageserver/node';
import type { ReadAsset } from '../core/base/files';
import { History } from '../node/writer/history';
import { EditorEdits } from './edits/editor-edits';
import { LastCommits } from './last-commits';
import type { InitializationOptions, Target } from './protocol';
import { Refresher } from './refresher';
import { Workspace } from './workspace';

export interface Product {
  env: NodeJS.ProcessEnv;
  /** The folder of the files that ship with it. */
  assets: URL;
  readAsset: ReadAsset;
}

/** What every handler of one connection shares. */
export class Session {
  readonly capabilities: ClientCapabilities;
  /** The client draws our status bar and trees. */
  readonly views: boolean;
  trusted: boolean;
  readonly history: History;
  readonly refresher = new Refresher(this);
  readonly workspace = new Workspace(this);
  readonly lastCommits = new LastCommits(this);
  readonly edits = new EditorEdits(this);

  constructor(
    readonly connection: Connection,
    readonly product: Product,
    { capabilities, initializationOptions }: InitializeParams,
  ) {
    const { views, trusted = true } = (initializationOptions ?? {}) as InitializationOptions;
    this.capabilities = capabilities ?? {};
    this.views = Boolean(views);
    this.trusted = trusted;
    this.history = new History(product.env);
  }

  /** Has our own client run a command. */
  run(name: string, target: Target): Promise<void> {
    const command = `footprint.${name}`;
    return this.connection.sendNotification('footprint/run', { command, target });
  }
}
