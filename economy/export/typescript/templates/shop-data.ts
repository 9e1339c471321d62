// Read the tables from SHOP_DATA, as in SHOP_DATA.TABLE.filter(…). It has plain types at any size.

${aliases}export type ShopTables = ${tables};

${constants}/** Every table, plainly typed. This is what the game's code should read. */
export const SHOP_DATA: ShopTables = {
${names}};
