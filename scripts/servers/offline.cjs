// Loaded ahead of a published server. Some have built-in addresses for telemetry or downloads, and
// listing tools needs no socket and no other program.
const childProcess = process.getBuiltinModule('node:child_process');
const net = process.getBuiltinModule('node:net');

const refusal = () => new Error('This server was started only to list its tools.');

net.Socket.prototype.connect = function () {
  process.nextTick(() => this.destroy(refusal()));
  return this;
};
net.Server.prototype.listen = function () {
  return this;
};
for (const name of Object.keys(childProcess).filter((key) => /^(spawn|exec|fork)/.test(key))) {
  childProcess[name] = () => {
    throw refusal();
  };
}
process.getBuiltinModule('node:module').syncBuiltinESMExports();
