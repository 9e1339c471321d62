// Asks the server what a half-typed name may mean.
const LONGEST_TYPED = 300;

/** Without suggestions a box still works, and the page says by itself when the server is away.
 * @param {string} url @param {string} typed @returns {Promise<Suggestions>} */
export async function fetchSuggestions(url, typed) {
  // Only the end of a long list is being typed, and an address has only so much room.
  const cut = Math.max(0, typed.length - LONGEST_TYPED);
  const start = cut && cut + typed.slice(cut).search(/[,|;\s]/) + 1;
  const address = new URL(url, location.href);
  address.searchParams.set("typed", typed.slice(start));
  try {
    /** @type {Suggestions} */
    const answer = await (await fetch(address, { headers: { Accept: "application/json" } })).json();
    return { ...answer, options: answer.options.map((each) => ({ ...each, text: typed.slice(0, start) + each.text })) };
  } catch {
    return { options: [] };
  }
}
