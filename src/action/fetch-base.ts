import { setSecret } from '@actions/core';
import { context } from '@actions/github';
import { UserError } from '../core/base/errors/user-error';
import { commitOf, git, gitOnline, isShallow } from '../node/git';

/** The first is enough for a pull request's merge commit. The last is Git's number for all. */
const DEPTHS = [2, 64, 1024, 2 ** 31 - 1];

/** The commit to compare with. A shallow checkout is deepened until it shares history with it. */
export function fetchBase(folder: string, asked: string, token: string): string {
  const head = git(folder, ['rev-parse', 'HEAD']);
  const wanted = asked || baseOfEvent(folder, head);
  const online = (args: string[]): void => gitOnline(folder, args, credentials(token));
  let base = commitOf(folder, wanted);
  for (const depth of DEPTHS) {
    if (base && git(folder, ['merge-base', base, head])) break;
    const limit = isShallow(folder) ? [`--depth=${depth}`] : [];
    const refs = [base ?? wanted.replace(/^origin\//, ''), head];
    online(['fetch', '--no-tags', '--no-recurse-submodules', ...limit, '--', 'origin', ...refs]);
    base = commitOf(folder, 'FETCH_HEAD');
  }
  // A diff fetches the files that a partial clone lacks.
  if (git(folder, ['config', 'remote.origin.promisor']) === 'true')
    online(['diff', '--shortstat', '--no-ext-diff', '--no-textconv', `${base}...${head}`]);
  return base ?? wanted;
}

function baseOfEvent(folder: string, head: string): string {
  const { pull_request: pullRequest, merge_group: group, repository, before } = context.payload;
  if (!pullRequest) {
    const main = repository?.default_branch as string | undefined;
    const isPushToMain = context.ref === `refs/heads/${main}` && /[^0]/.test(before ?? '');
    return group?.base_sha ?? (isPushToMain ? before : `origin/${main ?? 'HEAD'}`);
  }
  // The event's own base may be older than what GitHub merged the branch into.
  const [header = ''] = git(folder, ['cat-file', 'commit', head]).split('\n\n');
  const [first, second] = [...header.matchAll(/^parent (\w+)$/gm)].map(([, id]) => id);
  if (first && second === pullRequest.head.sha) return first;
  if (context.eventName === 'pull_request_target' && head === context.sha)
    throw new UserError('notThePullRequest');
  return pullRequest.base.sha;
}

/** The checkout may have kept none. The empty header first drops any that it did keep. */
function credentials(token: string): Record<string, string> {
  if (!token) return {};
  const secret = Buffer.from(`x-access-token:${token}`).toString('base64');
  setSecret(secret);
  const key = `http.${context.serverUrl}/.extraheader`;
  return {
    GIT_CONFIG_COUNT: '2',
    GIT_CONFIG_KEY_0: key,
    GIT_CONFIG_VALUE_0: '',
    GIT_CONFIG_KEY_1: key,
    GIT_CONFIG_VALUE_1: `AUTHORIZATION: basic ${secret}`,
  };
}
