// What the page says about its table. An `ordered` one keeps its rows in an order of its own.
/** @type {Record<"table" | "url" | "locatorUrl" | "imagesUrl", string> &
 *   Record<"editable" | "growable" | "opensSide" | "ordered" | "takesImages", boolean> &
 *   { hasViewpoint: boolean, mostCells: number, view: ViewLayout | null }} */
export const config = JSON.parse(document.getElementById("grid-config").textContent);
