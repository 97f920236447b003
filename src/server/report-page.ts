import { basename } from 'node:path';
import { inEditorWords } from '../core/views/editor-words';
import { pageDataOf } from '../core/views/page/data';
import { pageHtml } from '../core/views/page/html';
import { leadingSurface } from '../core/views/surfaces/choose';
import type { Session } from './session';
import { activeProject, onRequest } from './views';

export function serveReportPage(session: Session): void {
  onRequest(session, 'footprint/reportShell', () => pageHtml(session.readAsset));

  onRequest(session, 'footprint/reportData', async ({ uri, surface }) => {
    const { project, file } = await activeProject(session, uri);
    return pageDataOf(project, {
      name: basename(project.onDisk.root),
      hrefOf: (path) => project.uriOf(path),
      first: surface ?? leadingSurface(project, file)?.id,
      isWhole: false,
      reword: (message) => inEditorWords(message).text,
    });
  });
}
