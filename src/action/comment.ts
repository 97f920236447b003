import { notice } from '@actions/core';
import { context, getOctokit } from '@actions/github';
import { messageOf } from '../core/base/errors/user-error';

/** Keeps a project's one comment up to date. It starts one only where there is news. */
export async function keepComment(
  token: string,
  folder: string,
  text: string,
  hasNews: boolean,
): Promise<void> {
  const pullRequest = context.payload.pull_request;
  if (!pullRequest) return;
  const marker = `<!-- footprint-lens /${encodeURIComponent(folder)} -->`;
  const body = `${marker}\n${text}`;
  const { rest, paginate } = getOctokit(token);
  const issue = { ...context.repo, issue_number: pullRequest.number };
  // A workflow's own token is a bot's, and is refused here.
  const ownName = (): Promise<string | undefined> =>
    rest.users.getAuthenticated().then(
      ({ data }) => data.login,
      () => undefined,
    );
  try {
    const comments = await paginate(rest.issues.listComments, { ...issue, per_page: 100 });
    const marked = comments.filter((comment) => comment.body?.startsWith(marker));
    const name = marked.some(({ user }) => user?.type !== 'Bot') && (await ownName());
    const own = marked.find(({ user }) => user?.type === 'Bot' || user?.login === name);
    if (own && own.body !== body)
      await rest.issues.updateComment({ ...context.repo, comment_id: own.id, body });
    if (!own && hasNews) await rest.issues.createComment({ ...issue, body });
  } catch (error) {
    if (!hasNews) return;
    notice(
      `No comment was written (${messageOf(error)}), so see the job summary. ` +
        'A comment needs "pull-requests: write", which a pull request from a fork never gets.',
    );
  }
}
