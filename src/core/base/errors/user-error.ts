import { AGENT_ERRORS } from './agents';
import { FILE_ERRORS } from './files';
import { HOST_ERRORS } from './hosts';
import { MEMORY_ERRORS } from './memory';
import { MODEL_ERRORS } from './models';
import { OPTION_ERRORS } from './options';
import { PLAN_ERRORS } from './plan';
import { PROJECT_ERRORS } from './project';
import { SERVER_ERRORS } from './servers';

/** Everything that we refuse, each message naming its remedy. */
const MESSAGES = {
  ...AGENT_ERRORS,
  ...FILE_ERRORS,
  ...HOST_ERRORS,
  ...MEMORY_ERRORS,
  ...MODEL_ERRORS,
  ...OPTION_ERRORS,
  ...PLAN_ERRORS,
  ...PROJECT_ERRORS,
  ...SERVER_ERRORS,
};

type Messages = typeof MESSAGES;
type Refusal = { [Key in keyof Messages]: [Key, ...Parameters<Messages[Key]>] }[keyof Messages];

/** Bad usage, config or input: exit code 2 in the CLI, a message in the editor. */
export class UserError extends Error {
  readonly key: keyof Messages;

  constructor(...[key, ...details]: Refusal) {
    super((MESSAGES[key] as (...values: typeof details) => string)(...details));
    this.key = key;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For fixes: one that can't be made safely is not offered. */
export async function unlessRefused<One>(
  make: () => One[] | Promise<One[]>,
  onRefusal?: (refusal: UserError) => void,
): Promise<One[]> {
  try {
    return await make();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    onRefusal?.(error);
    return [];
  }
}
