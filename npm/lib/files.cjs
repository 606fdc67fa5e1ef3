// A file system, as the compiler asks for it. The compiler's paths have `/` on every system.
'use strict';

/**
 * @param {typeof import('node:fs')} fs
 * @param {typeof import('node:path')} path
 */
module.exports = function filesOn(fs, path) {
  /** @param {string} file */
  const inward = (file) => file.replaceAll(path.sep, '/');
  /** @param {string} file Alone, `C:` would be the working folder of that drive. */
  const outward = (file) =>
    path.sep === '/' ? file : file.replace(/^\w:$/, '$&/').replaceAll('/', path.sep);

  /** @type {Map<string, {commit: () => void, discard: () => void}>} */
  const staged = new Map();

  /**
   * Whether it leads to a link such as `/dev/fd/3`.
   * @param {string} file
   * @returns {boolean}
   */
  function isDescriptor(file) {
    if (/^\/(dev|proc\/[^/]+)\/fd\//.test(file)) return true;
    const isLink = fs.lstatSync(file).isSymbolicLink();
    return isLink && isDescriptor(path.resolve(path.dirname(file), fs.readlinkSync(file)));
  }

  /**
   * As with the native command, a file keeps its permissions and its links.
   * @param {string} file
   * @param {Uint8Array} content
   */
  function stage(file, content) {
    const existing = fs.statSync(file, { throwIfNoEntry: false });
    if (existing && (!existing.isFile() || isDescriptor(file))) {
      const [descriptor, copy] = [fs.openSync(file, 'a'), Buffer.from(content)];
      const commit = () => fs.writeFileSync(descriptor, copy);
      staged.set(file, { commit, discard: () => fs.closeSync(descriptor) });
      return;
    }
    const target = existing ? fs.realpathSync.native(file) : file;
    const temporary = path.join(path.dirname(target), `.${process.pid}.${path.basename(target)}`);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    const discard = () => fs.rmSync(temporary, { force: true });
    staged.set(file, { commit: () => fs.renameSync(temporary, target), discard });
    fs.writeFileSync(temporary, content, { flag: 'wx' });
    if (existing) fs.chmodSync(temporary, existing.mode);
  }

  /** @param {string} folder */
  function list(folder) {
    const entries = fs.readdirSync(folder, { withFileTypes: true });
    return JSON.stringify(entries.map((entry) => [entry.name, entry.isDirectory()]));
  }

  /** @type {import('./core.cjs').Verbs} */
  const onOwnPaths = {
    read: (file) => fs.readFileSync(file),
    identify: (file) => inward(fs.realpathSync.native(file)),
    linkTarget: (file) => inward(fs.readlinkSync(file)),
    list,
    stage,
    commit: (file) => staged.get(file)?.commit(),
    discard(file) {
      staged.get(file)?.discard();
      staged.delete(file);
    },
  };
  /** @type {import('./core.cjs').Verbs} */
  const verbs = {};
  for (const [name, verb] of Object.entries(onOwnPaths))
    verbs[name] = (file, data) => verb(outward(file), data);
  return { verbs, inward, outward };
};
