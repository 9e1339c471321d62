// Keeps a shop up to date from a shopsmith channel. It needs only fetch and timers, as in Node 18 or later.
import { createShop, type Shop, type ShopData } from "./shop-runtime.js";

/** One whole state of a channel. Read `client.current` once for each request, and it cannot change halfway. */
export interface Bundle {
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

export function createShopClient(options: ShopClientOptions): ShopClient {
  const { url, token, initial, intervalMs = 2000, timeoutMs = 30000, onUpdate, onError } = options;
  if (!url || !token) throw new TypeError("createShopClient needs the channel's url and token.");
  if (!(intervalMs > 0 && timeoutMs > 0)) throw new RangeError("intervalMs and timeoutMs must be above 0.");
  let current: Bundle | null = initial ? { data: initial, shop: createShop(initial), ...labelOf(null) } : null;
  let lastError: Error | null = null;
  let underWay: Promise<boolean> | null = null;
  let loop: { timer?: unknown } | null = null;

  async function fetchBundle(): Promise<Bundle> {
    const headers: Record<string, string> = { Authorization: `Bearer ${token}` };
    if (current?.etag) headers["If-None-Match"] = current.etag;
    const answer = await fetch(url, { headers, signal: AbortSignal.timeout(timeoutMs) });
    const text = await answer.text();
    if (answer.status === 304 && current?.etag) return { ...current, ...labelOf(answer), etag: current.etag };
    if (answer.status !== 200) throw new Error(`The channel answered ${answer.status}: ${text.slice(0, 200)}`);
    const data: unknown = JSON.parse(text);
    requireShopData(data);
    return { data, shop: createShop(data), ...labelOf(answer) };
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

/** The types that the runtime relies on. Fields that were added since pass. The export appends EXPECTED. */
type Outline =
  | "string"
  | "boolean"
  | "number"
  | "integer"
  | { readonly orNull: Outline }
  | { readonly each: Outline }
  | { readonly values: Outline }
  | { readonly fields: Readonly<Record<string, Outline>> };

function fits(value: unknown, outline: Outline): boolean {
  if (typeof outline === "string") return outline === "integer" ? Number.isInteger(value) : typeof value === outline;
  if ("orNull" in outline) return value === null || fits(value, outline.orNull);
  if ("each" in outline) return Array.isArray(value) && value.every((entry) => fits(entry, outline.each));
  if (typeof value !== "object" || value === null || Array.isArray(value)) return false;
  const record = value as Record<string, unknown>;
  if ("values" in outline) return Object.keys(record).every((key) => fits(record[key], outline.values));
  return misfit(record, outline.fields) === undefined;
}

function misfit(record: Record<string, unknown>, fields: Readonly<Record<string, Outline>>): string | undefined {
  return Object.keys(fields).find((name) => !fits(record[name], fields[name] as Outline));
}

function requireShopData(data: unknown): asserts data is ShopData {
  const wrong = misfit(Object(data), EXPECTED);
  if (wrong) throw new Error(`The channel's answer is not this game's data: ${wrong} is missing or malformed.`);
}
