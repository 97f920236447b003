import { UserError } from '../core/base/errors/user-error';
import { plainLabel, plainMessage } from '../core/base/text/escape';
import type { InputRequest, Validation } from './protocol';
import type { Session } from './session';

/** Throws a UserError for a text that can't be taken, and may return a warning for one that can. */
export type Check = (text: string) => string | undefined;

/** Asks for a text, which `check` judges as it is typed. Null where the user cancels. */
export async function inputBox(
  { connection }: Session,
  { title, password = false, ...rest }: InputRequest,
  check?: Check,
): Promise<string | null> {
  // A box that is opened over this one takes the request over, so it is never given back.
  connection.onRequest('footprint/validate', ({ text }: { text: string }): Validation => {
    try {
      const warning = check?.(text);
      return warning ? { message: plainMessage(warning), isRefused: false } : null;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { message: plainMessage(error.message), isRefused: true };
    }
  });
  const request = { ...rest, title: plainLabel(title), password, validates: Boolean(check) };
  const answer = await connection.sendRequest<string | null>('footprint/input', request);
  if (answer !== null) check?.(answer);
  return answer;
}
