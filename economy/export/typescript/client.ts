// Keeps a shop up to date from a shopsmith channel. It needs only fetch and timers, as in Node 18 or later.
import { createShop, readShopData, withDefaults, type Shop, type ShopData } from "./shop-runtime.js";

/** One whole state of a channel. Read `client.current` once for each request, and it cannot change halfway. */
export interface Bundle {
  /** With the default of each table and field that an older release lacks. */
  readonly data: ShopData;
  readonly shop: Shop;
  /** Null for the initial data. */
  readonly etag: string | null;
  /** A pinned channel names its release; a following one its draft and revision. */
  readonly release: number | null;
  readonly draft: string | null;
  readonly revision: number | null;
  /** How many newer revisions the channel holds back because they have errors. */
  readonly behind: number;
}

export interface ShopClientOptions {
  /** The channel's address, as on the Channels page: …/api/v1/games/GAME/channels/CHANNEL/bundle */
  readonly url: string;
  readonly token: string;
  /** What to serve until the first good answer, such as the SHOP_DATA that the server was built with. */
  readonly initial?: ShopData | undefined;
  /** From one answer to the next poll. Default 2,000. */
  readonly intervalMs?: number | undefined;
  /** Default 30,000. */
  readonly timeoutMs?: number | undefined;
  /** Called after new data is swapped in. */
  readonly onUpdate?: ((bundle: Bundle) => void) | undefined;
  /** Called for each failed poll. The data stays as it was, and polling goes on. */
  readonly onError?: ((error: Error) => void) | undefined;
}

export interface ShopClient {
  /** The last good data. Null until there is any. */
  readonly current: Bundle | null;
  /** Why the last poll failed. Null after one that did not. */
  readonly lastError: Error | null;
  /** Polls now. Resolves to whether new data was swapped in; a failed poll does not reject. */
  refresh(): Promise<boolean>;
  /** Polls now and then at each interval. Resolves after the first poll. */
  start(): Promise<void>;
  stop(): void;
}

// Spelt out here, so that this file compiles with neither the DOM's types nor Node's.
interface Answer {
  readonly status: number;
  readonly headers: { get(name: string): string | null };
  text(): Promise<string>;
}
declare function fetch(url: string, options: object): Promise<Answer>;
declare function setTimeout(callback: () => void, ms: number): unknown;
declare function clearTimeout(timer: unknown): void;
declare const AbortSignal: { timeout(ms: number): unknown };
declare const URL: new (url: string, base?: string) => Address;
interface Address {
  readonly href: string;
  readonly origin: string;
  readonly protocol: string;
  readonly hostname: string;
}

const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 5;

export function createShopClient(options: ShopClientOptions): ShopClient {
  const { url, token, initial, intervalMs = 2000, timeoutMs = 30000, onUpdate, onError } = options;
  if (!url || !token) throw new TypeError("createShopClient needs the channel's url and token.");
  if (!(intervalMs > 0 && timeoutMs > 0)) throw new RangeError("intervalMs and timeoutMs must be above 0.");
  let current: Bundle | null = initial ? bundleOf(withDefaults(initial), null) : null;
  let lastError: Error | null = null;
  let underWay: Promise<boolean> | null = null;
  let loop: { timer?: unknown } | null = null;

  async function fetchBundle(): Promise<Bundle> {
    const headers: Record<string, string> = { Authorization: `Bearer ${token}` };
    if (current?.etag) headers["If-None-Match"] = current.etag;
    const { answer, text, address } = await download(url, headers, timeoutMs);
    if (answer.status === 304 && current?.etag) return { ...current, ...labelOf(answer), etag: current.etag };
    const parsed = parsedJson(text);
    if (answer.status !== 200) {
      throw new Error(`The channel answered ${answer.status}: ${excerpt(String(Object(parsed).detail ?? text))}`);
    }
    if (parsed === undefined) {
      throw new Error(`${address} did not answer with whole JSON, but with "${excerpt(text)}".`);
    }
    return bundleOf(readShopData(parsed), answer);
  }

  async function poll(): Promise<boolean> {
    try {
      const next = await fetchBundle();
      const changed = next.data !== current?.data;
      current = next;
      lastError = null;
      if (changed) onUpdate?.(next);
      return changed;
    } catch (thrown) {
      lastError = thrown instanceof Error ? thrown : new Error(String(thrown));
      onError?.(lastError);
      return false;
    } finally {
      underWay = null;
    }
  }

  // One poll at a time, so that a slow old answer can never replace a newer one.
  const refresh = () => (underWay ??= poll());

  async function keepPolling(own: { timer?: unknown }): Promise<void> {
    try {
      await refresh();
    } finally {
      if (loop === own) own.timer = setTimeout(() => void keepPolling(own), intervalMs);
    }
  }

  function stop(): void {
    clearTimeout(loop?.timer);
    loop = null;
  }

  return {
    get current() {
      return current;
    },
    get lastError() {
      return lastError;
    },
    refresh,
    start() {
      stop();
      return keepPolling((loop = {}));
    },
    stop,
  };
}

/** Follows redirects itself, because fetch would drop the token on the way from http to https. */
async function download(url: string, headers: object, timeoutMs: number) {
  const options = { headers, redirect: "manual", signal: AbortSignal.timeout(timeoutMs) };
  let address = url;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    let answer: Answer, text: string;
    try {
      answer = await fetch(address, options);
      text = await answer.text();
    } catch (cause) {
      const late = Object(cause).name === "TimeoutError";
      const fault = late ? `did not answer within ${timeoutMs} ms` : `could not be read: ${rootCause(cause)}`;
      throw Object.assign(new Error(`${address} ${fault}.`), { cause });
    }
    const location = answer.headers.get("Location");
    if (!location || REDIRECTS.indexOf(answer.status) < 0) return { answer, text, address };
    address = redirected(new URL(address), new URL(location, address));
  }
  throw new Error(`${url} redirects without end. Does its proxy pass X-Forwarded-Proto on?`);
}

function redirected(from: Address, to: Address): string {
  const toHttps = from.hostname === to.hostname && from.protocol === "http:" && to.protocol === "https:";
  if (from.origin === to.origin || toHttps) return to.href;
  throw new Error(`${from.href} redirects to ${to.href}, where the token is not sent. Use that as the url instead.`);
}

/** fetch says only "fetch failed". The reason is in `cause`, with one of `errors` for each address that it tried. */
function rootCause(thrown: unknown): string {
  const { cause, errors, message } = Object(thrown);
  if (Array.isArray(errors)) return errors.map(rootCause).join(", ");
  return cause ? rootCause(cause) : excerpt(String(message ?? thrown));
}

function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function excerpt(text: string): string {
  return text.slice(0, 200).replace(/\s+/g, " ").trim();
}

function bundleOf(data: ShopData, answer: Answer | null): Bundle {
  return { data, shop: createShop(data), ...labelOf(answer) };
}

function labelOf(answer: Answer | null): Omit<Bundle, "data" | "shop"> {
  const header = (name: string) => answer?.headers.get(name) ?? null;
  const draft = header("X-Shopsmith-Draft");
  return {
    etag: header("ETag"),
    release: Number(header("X-Shopsmith-Release")) || null,
    draft: draft && decodeURIComponent(draft),
    revision: Number(header("X-Shopsmith-Revision")) || null,
    behind: Number(header("X-Shopsmith-Behind")) || 0,
  };
}
