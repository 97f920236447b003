import { chmodSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../core/base/errors/user-error';
import { withDraft } from '../write';

const SCHEMA = 'footprint-commands/1';

/** A command line as the user typed it, and where it runs, relative to the project. */
export interface StartCommand {
  name: string;
  command: string;
  folder: string;
}

const STORE = z.object({
  schema: z.literal(SCHEMA),
  servers: z.array(
    z.object({ project: z.string(), name: z.string(), command: z.string(), folder: z.string() }),
  ),
});

/**
 * The commands that measured a project's own servers. They are kept in the home folder: a command
 * may hold a credential, and one that came with a repository must not run at a single click.
 */
export class RememberedCommands {
  private readonly path: string;

  constructor(
    home: string,
    private readonly project: string,
  ) {
    this.path = join(home, '.footprint', 'commands.json');
  }

  all(): StartCommand[] {
    return this.read().filter(({ project }) => project === this.project);
  }

  remember(server: StartCommand): void {
    const { project } = this;
    const others = this.read().filter((one) => one.project !== project || one.name !== server.name);
    const store = { schema: SCHEMA, servers: [...others, { project, ...server }] };
    withDraft(this.path, `${JSON.stringify(store, null, 2)}\n`, (draft) => {
      chmodSync(draft, 0o600);
      renameSync(draft, this.path);
    });
  }

  private read(): z.infer<typeof STORE>['servers'] {
    try {
      return STORE.parse(JSON.parse(new TextDecoder().decode(readFileSync(this.path)))).servers;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
      throw new UserError('commandsDamaged', this.path);
    }
  }
}
