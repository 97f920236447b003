// Starts the built extension in a real editor, and prints how long activate() took.
import { findChromium, findCodeServer, downloadDesktop } from '../scripts/lib/editors.mjs';
import { runInCodeServer, runInDesktop } from '../test/editor/in-host.mjs';

const NO_CASE = 'only the start of the suite';
const report = (result) => console.log(JSON.stringify(result));

const editors = { codeServer: findCodeServer(), chromium: findChromium() };
if (editors.codeServer && editors.chromium) {
  await runInCodeServer(editors, NO_CASE, report);
} else {
  const desktop = await downloadDesktop();
  if (desktop) await runInDesktop(desktop, NO_CASE, report);
}
