// For `tsc --checkJs`: what a page offers its scripts. Nothing here reaches the browser.

declare function gettext(message: string): string;
declare function interpolate(message: string, values: unknown[] | Record<string, unknown>, named?: boolean): string;
declare const Chart: typeof import("chart.js").Chart;
declare const htmx: {
  ajax(verb: string, path: string, context: { source: Element; values: object } & Partial<Swapping>): Promise<void>;
  trigger(element: Element, name: string): void;
};

type Swapping = { event: Event; target: string };
type Child = Node | string | false | null | undefined;
type Form = HTMLFormElement & { elements: Record<string, HTMLInputElement> };
/** Any control of a form. Which of these members it has is asked where they are used. */
type Control = HTMLInputElement & { options?: HTMLOptionsCollection };
/** While `checking`, the game at other times has yet to be checked. A save gives no counts then. */
type Pulse = { revision: number; stamp: string; counts?: string; checking?: boolean; shipping?: string };
type Face = [image: string, sign: string, letter: string, rarity: string];
type Option = { key: string; name: string; text: string; face?: Face };
/** `meant` is the index of the one option that the typed word can mean. */
type Suggestions = { options: Option[]; note?: string; meant?: number | null; images?: string };
type Series = { label: string; values: number[]; kind: "line" | "bar"; dashed: boolean; earlier: boolean };
type ChartSpec = {
  labels: string[];
  series: Series[];
  xTitle: string;
  yTitle: string;
  stacked: boolean;
  logarithmic: boolean;
  toScale: boolean;
};

type Sent = { formData: FormData; parameters: Record<string, string>; headers: Record<string, string> };
type RequestConfig = Sent & { elt: HTMLElement; verb: string; triggeringEvent?: Event };
type Exchange = { elt: HTMLElement; target: HTMLElement; xhr: XMLHttpRequest; requestConfig: RequestConfig };
type HtmxEvent<Detail> = CustomEvent<Detail> & { target: HTMLElement };
type HtmxStage =
  "beforeRequest" | "beforeSend" | "beforeOnLoad" | "afterSwap" | "afterSettle" | "sendError" | "responseError";
interface GlobalEventHandlersEventMap extends Record<`htmx:${HtmxStage}`, HtmxEvent<Exchange>> {
  "htmx:configRequest": HtmxEvent<RequestConfig & { path: string }>;
  "htmx:beforeSwap": HtmxEvent<Exchange & { shouldSwap: boolean; isError: boolean; serverResponse: string }>;
  "htmx:load": HtmxEvent<{ elt: HTMLElement }>;
  "draft-saved": HtmxEvent<{ notice: string }>;
  "file-taken": CustomEvent<{ folder: string }>;
}

// What a person presses or types in is an element, which the DOM's own types cannot promise.
interface UIEvent {
  readonly target: HTMLElement;
}
interface SubmitEvent {
  readonly target: Form;
}
type ControlListener = (event: Event & { target: Control }) => unknown;
interface HTMLElement {
  addEventListener(type: "input" | "change", listener: ControlListener): void;
}
interface HTMLFormElement {
  addEventListener(type: "input" | "change", listener: ControlListener): void;
}

/** The elements that are more than an HTMLElement to the scripts. */
type ElementsById = Record<`${string}-dialog`, HTMLDialogElement> &
  Record<
    `${string}-form` | "active-cell" | "bulk-confirmation" | "held" | "question" | "sign-in" | "simulation",
    Form
  > &
  Record<`${string}-input` | `${string}-reason` | "grid-search", Control> & {
    "bulk-apply": HTMLButtonElement;
    "impact-markdown": HTMLTextAreaElement;
    "sign-in-template": HTMLTemplateElement;
  };
interface Document {
  getElementById<Id extends keyof ElementsById>(id: Id): ElementsById[Id];
  addEventListener(type: "input" | "change", listener: ControlListener, capture?: boolean): void;
}

/** A selector finds the kind of element whose tag it ends with. */
type Found<Selector> = Selector extends `${string} ${infer Last}` ? Found<Last> : Tagged<TagOf<Selector>>;
type TagOf<Selector> = Selector extends `${infer Tag}[${string}` | `${infer Tag}.${string}` ? TagOf<Tag> : Selector;
type Tagged<Tag> = Tag extends keyof Tags ? Tags[Tag] : HTMLElement;
type Tags = HTMLElementTagNameMap & { form: Form };
interface ParentNode {
  querySelector<Selector extends string>(selector: Selector): Found<Selector> | null;
  querySelectorAll<Selector extends string>(selector: Selector): NodeListOf<Found<Selector>>;
}
interface Element {
  closest<Selector extends string>(selector: Selector): Found<Selector> | null;
  matches<Selector extends `${"input" | "select"}[${string}]`>(selector: Selector): this is Found<Selector>;
}
