import { basename } from 'node:path';
import { pageDataOf } from '../core/views/page/data';
import { pageHtml } from '../core/views/page/html';
import type { PageData } from '../core/views/page/types';
import type { Session } from './session';
import { activeProject, onRequest } from './views';

declare module './protocol' {
  interface Requests {
    /** The report page without data. The client posts it the data, and again on each change. */
    'footprint/reportShell': { params: object; result: string };
    'footprint/reportData': { params: Target; result: PageData };
  }
}

export function serveReportPage(session: Session): void {
  onRequest(session, 'footprint/reportShell', () => pageHtml(session.readAsset));

  onRequest(session, 'footprint/reportData', async ({ uri }) => {
    const { project } = await activeProject(session, uri);
    return pageDataOf(project, basename(project.onDisk.root), (file) => project.uriOf(file));
  });
}
