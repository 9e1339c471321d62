/** The widths that are needed, with what is left of the room given to those that want more, from the left.
 * @param {number[]} needed @param {(at: number) => number} wanted asked only while room is left @param {number} room */
export function sharedOut(needed, wanted, room) {
  let spare = needed.reduce((left, width) => left - width, room);
  return needed.map((width, at) => {
    const more = spare > 0 ? Math.min(spare, Math.max(wanted(at) - width, 0)) : 0;
    spare -= more;
    return width + more;
  });
}
