import { isObject } from "../../export/typescript/outline.js";
import { show } from "../../export/typescript/common.js";
import { scramble, STRIDE } from "../../maths/scramble.js";
// --- shop-runtime.ts gets what follows ---
// The calendar: the data at a time, for a player. The caller has the clock. Data without a calendar never changes.

type Player = string | null | undefined;

/** It applies while all of its events hold, and takes the place of an earlier one with the same path. */
interface DataPatch {
  readonly events: readonly string[];
  readonly how: string;
  readonly path: readonly string[];
  readonly json: string | null;
}

interface CalendarEvent {
  readonly id: string;
  readonly start: number;
  readonly end: number;
  readonly share: number;
  /** The generator's state after the id and "/". */
  readonly seed: number;
}

/** From one start or end of an event to the next. */
interface Stretch {
  readonly start: number;
  readonly end: number;
  readonly events: readonly CalendarEvent[];
  readonly tests: readonly CalendarEvent[];
  /** By a bit for each of the tests that a player is in. */
  readonly results: (object | undefined)[];
}

interface Calendar {
  readonly events: readonly CalendarEvent[];
  /** Those that change the data. */
  readonly changing: readonly CalendarEvent[];
  readonly patches: readonly DataPatch[];
  stretch?: Stretch;
}

const CALENDARS = new WeakMap<object, Calendar>();

/**
 * The data at `now`, in milliseconds since 1970. Without a player, only the events for everyone hold.
 * Within one period, players who are in the same events get the very same object.
 */
export function dataAt<Data extends object>(data: Data, now: number, player?: Player): Data {
  const calendar = calendarOf(data, now, player);
  let stretch = calendar.stretch;
  if (!stretch || now < stretch.start || now >= stretch.end) stretch = calendar.stretch = stretchAt(calendar, now);
  let bits = 0;
  for (const test of stretch.tests) bits = 2 * bits + Number(isInEvent(test, player));
  return (stretch.results[bits] ??= withPatches(data, calendar.patches, idsFor(stretch.events, player))) as Data;
}

/** The first time after `now` at which an event that changes this player's data starts or ends, or null. */
export function nextChange(data: object, now: number, player?: Player): number | null {
  const own = calendarOf(data, now, player).changing.filter((event) => isInEvent(event, player));
  const next = firstAfter(own, now);
  return next === Infinity ? null : next;
}

/** The ids of the events that hold for this player, such as for a banner, or to log the arm of a test. */
export function eventsAt(data: object, now: number, player?: Player): string[] {
  const on = calendarOf(data, now, player).events.filter(({ start, end }) => start <= now && now < end);
  return idsFor(on, player);
}

function idsFor(events: readonly CalendarEvent[], player: Player): string[] {
  return events.filter((event) => isInEvent(event, player)).map((event) => event.id);
}

function isInEvent({ share, seed }: CalendarEvent, player: Player): boolean {
  return share >= 100 || (typeof player === "string" && firstFraction(withText(seed, player)) * 100 < share);
}

/** As `generator` takes in `wordsOf(text)`, but without making a list, since it runs for every request. */
function withText(state: number, text: string): number {
  for (let at = 0; at < text.length; at++) {
    const point = text.codePointAt(at) as number;
    state = scramble((state + STRIDE) ^ point);
    if (point > 0xffff) at++;
  }
  return state;
}

function firstFraction(state: number): number {
  return scramble((state + STRIDE) >>> 0) / 0x100000000;
}

function calendarOf(data: object, now: number, player: Player): Calendar {
  if (!Number.isFinite(now)) throw new RangeError(`now must be in milliseconds since 1970, not ${show(now)}.`);
  if (typeof player !== "string" && player !== undefined && player !== null) {
    throw new TypeError(`player must be text, not ${show(player)}.`);
  }
  return CALENDARS.get(data) ?? readCalendar(data);
}

function readCalendar(data: object): Calendar {
  if (!isObject(data)) throw new TypeError(`data must be the game's data, not ${show(data)}.`);
  const rows = (data["EVENTS"] ?? []) as { id: string; starts: string; ends: string | null; share: number }[];
  const patches = (data["EVENT_PATCHES"] ?? []) as DataPatch[];
  const events = rows.map(({ id, starts, ends, share }) => {
    return { id, start: Date.parse(starts), end: ends ? Date.parse(ends) : Infinity, share, seed: withText(0, `${id}/`) };
  });
  const named = new Set<string>();
  for (const patch of patches) for (const id of patch.events) named.add(id);
  const calendar = { events, changing: events.filter((event) => named.has(event.id)), patches };
  CALENDARS.set(data, calendar);
  return calendar;
}

function stretchAt({ changing }: Calendar, now: number): Stretch {
  const passed = (last: number, { start, end }: CalendarEvent) => Math.max(last, end <= now ? end : start);
  const begun = changing.filter((event) => event.start <= now);
  const events = begun.filter((event) => now < event.end);
  const tests = events.filter((event) => event.share < 100);
  return { start: begun.reduce(passed, -Infinity), end: firstAfter(changing, now), events, tests, results: [] };
}

function firstAfter(events: readonly CalendarEvent[], now: number): number {
  const times = events.map(({ start, end }) => (start > now ? start : end)).filter((time) => time > now);
  return times.reduce((first, time) => Math.min(first, time), Infinity);
}

function withPatches(data: object, patches: readonly DataPatch[], holding: readonly string[]): object {
  const byPath = new Map<string, DataPatch>();
  for (const patch of patches) {
    if (patch.events.every((id) => holding.indexOf(id) >= 0)) byPath.set(JSON.stringify(patch.path), patch);
  }
  const standing = Array.from(byPath.values()).filter((patch) => patch.how !== "usual");
  return standing.length ? (patchedValue(data, standing, 0) as object) : data;
}

/** A copy that shares all which the patches leave alone. Undefined where the value is hidden. */
function patchedValue(value: unknown, patches: readonly DataPatch[], depth: number): unknown {
  const bySteps = new Map<string, DataPatch[]>();
  for (const patch of patches) {
    const step = patch.path[depth];
    if (step === undefined) return patch.json === null ? undefined : JSON.parse(patch.json);
    if (!bySteps.has(step)) bySteps.set(step, []);
    bySteps.get(step)?.push(patch);
  }
  const copy = Array.isArray(value) ? value.slice() : { ...(value as object) };
  bySteps.forEach((own, step) => {
    const member = patchedValue(Object(value)[step], own, depth + 1);
    // Defined, not assigned, since a key may be "__proto__".
    Object.defineProperty(copy, step, { value: member, enumerable: true, writable: true, configurable: true });
    if (member === undefined) Reflect.deleteProperty(copy, step);
  });
  return Array.isArray(copy) ? copy.filter((entry) => entry !== undefined) : copy;
}
