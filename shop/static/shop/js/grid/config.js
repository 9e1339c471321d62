// What the page says about its table.
/** @type {{ url: string, editable: boolean, growable: boolean, mostCells: number }} */
export const config = JSON.parse(document.getElementById("grid-config").textContent);
