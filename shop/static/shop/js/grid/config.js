// What the page says about its table. An `ordered` one keeps its rows in an order of its own.
/** @type {Record<"url" | "locatorUrl", string> & Record<"editable" | "growable" | "ordered", boolean> &
 *   { hasViewpoint: boolean, mostCells: number, view: ViewLayout | null }} */
export const config = JSON.parse(document.getElementById("grid-config").textContent);
