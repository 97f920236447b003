import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const BOT = { login: 'github-actions[bot]', type: 'Bot' };
const FORBIDDEN = { message: 'Resource not accessible by integration', status: '403' };

/** GitHub's REST API for the comments on pull request 7, as a workflow's token sees it. */
export async function standInGithub({ comments = [], canWrite = true } = {}) {
  const writes = [];

  function page(url) {
    const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30));
    const number = Number(url.searchParams.get('page') ?? 1);
    url.searchParams.set('page', String(number + 1));
    const link = number * size < comments.length && { link: `<${url}>; rel="next"` };
    return [200, comments.slice((number - 1) * size, number * size), link];
  }

  async function answer(request) {
    const url = new URL(request.url, `http://${request.headers.host}`);
    const route = `${request.method} ${url.pathname.replace('/repos/shop/desk/issues', '')}`;
    if (!/^(token|bearer) secret$/i.test(request.headers.authorization))
      return [401, { message: 'Bad credentials' }];
    if (route === 'GET /7/comments') return page(url);
    if (route === 'GET /user' || !canWrite) return [403, FORBIDDEN];
    const { body } = await json(request);
    if (body.length > 65_536) return [422, { message: 'Validation Failed' }];
    writes.push(route);
    if (route === 'POST /7/comments') {
      comments.push({ id: comments.length + 1, user: BOT, body });
      return [201, comments.at(-1)];
    }
    const comment = comments.find(({ id }) => route === `PATCH /comments/${id}`);
    return comment ? [200, Object.assign(comment, { body })] : [404, { message: 'Not Found' }];
  }

  const server = createServer(async (request, response) => {
    const [status, body, headers] = await answer(request);
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, comments, writes };
}
