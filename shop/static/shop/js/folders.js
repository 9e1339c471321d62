// Several files, or a folder, travel as one upload, because a request may hold only 100 files.
// shop/views/files/uploads.py takes it apart again.

/** @typedef {{ path: string, file: File }} Member */

/** @param {FileList} files */
export const chosenMembers = (files) =>
  [...files]
    .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
    .filter(({ path }) => !isHidden(path));

/** Call it while the drop is being handled: afterwards the browser has emptied `transfer`.
 * @param {DataTransfer} transfer @returns {Promise<Member[]>} */
export async function droppedMembers(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return chosenMembers(transfer.files);
  return (await Promise.all(entries.map(membersOf))).flat();
}

/** Such as the thousands of files under .git. @param {string} path */
const isHidden = (path) => path.includes("/.");

/** @param {FileSystemEntry} entry @returns {Promise<Member[]>} */
async function membersOf(entry) {
  const path = entry.fullPath.slice(1);
  if (isHidden(path)) return [];
  if (entry.isFile) {
    return [{ path, file: await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends)) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {FileSystemEntry[]} */
  const children = [];
  // Chromium gives a hundred at a time.
  for (let known = -1; known < children.length; ) {
    known = children.length;
    children.push(...(await new Promise((...ends) => reader.readEntries(...ends))));
  }
  return (await Promise.all(children.map(membersOf))).flat();
}

/** The folder's name, or else the first file's and how many more there are.
 * @param {Member[]} members */
export function nameOf(members) {
  const tops = [...new Set(members.map(({ path }) => path.split("/")[0]))].sort();
  return tops.length > 1 ? `${tops[0]} +${tops.length - 1}` : tops[0];
}

/** The files end to end and compressed, and each one's path and size. Of those that hold no table, only the path.
 * @param {Member[]} members @param {string[]} suffixes */
export async function packed(members, suffixes) {
  const holdsTables = (/** @type {string} */ path) => suffixes.some((suffix) => path.toLowerCase().endsWith(suffix));
  const ordered = members.toSorted((one, other) => (one.path < other.path ? -1 : 1));
  const content = new Blob(ordered.filter(({ path }) => holdsTables(path)).map(({ file }) => file));
  return {
    content: await new Response(content.stream().pipeThrough(new CompressionStream("gzip"))).blob(),
    listing: JSON.stringify(ordered.map(({ path, file }) => [path, holdsTables(path) ? file.size : 0])),
  };
}
