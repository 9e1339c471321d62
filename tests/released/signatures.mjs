// Prints, for each folder that is named, what a program can rely on in its TypeScript export: one fact a line.
import { join } from "node:path";
import ts from "typescript";

const ENTRIES = ["index.ts", "shop-client.ts"];
const folders = process.argv.slice(2);
const files = folders.flatMap((folder) => ENTRIES.map((entry) => join(folder, entry)));
const program = ts.createProgram(files, { strict: true, target: ts.ScriptTarget.ES2020, types: [] });
const checker = program.getTypeChecker();

function isBuiltIn(type) {
  return type.symbol?.declarations?.some(
    (each) => each.name && program.isSourceFileDefaultLibrary(each.getSourceFile()),
  );
}

/** By structure alone, so a type may be renamed inside the export, and may gain members and optional parameters. */
function* facts(place, type, within = []) {
  if (within.includes(type)) return;
  const inside = [...within, type];
  if (type.isUnion()) {
    for (const each of type.types) yield* facts(place, each, inside);
  } else if (type.isTypeParameter()) {
    yield* facts(place, type.getConstraint() ?? checker.getUnknownType(), inside);
  } else if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) {
    yield `${place}: ${checker.typeToString(type)}`;
  } else if (checker.isArrayLikeType(type) || isBuiltIn(type)) {
    const kind = checker.isArrayLikeType(type) ? "Array" : type.symbol.name;
    yield `${place}: ${kind}`;
    const held = type.objectFlags & ts.ObjectFlags.Reference ? checker.getTypeArguments(type) : [];
    for (const each of held) yield* facts(`${place}<${kind}>`, each, inside);
  } else {
    for (const signature of type.getCallSignatures()) yield* calls(place, signature, inside);
    for (const index of checker.getIndexInfosOfType(type)) yield* facts(`${place}[key]`, index.type, inside);
    for (const each of type.getProperties())
      yield* facts(`${place}.${each.name}`, checker.getTypeOfSymbol(each), inside);
  }
}

function* calls(place, signature, within) {
  for (let count = signature.minArgumentCount; count <= signature.parameters.length; count++) {
    yield `${place} takes ${count}`;
  }
  for (const [at, each] of signature.parameters.entries()) {
    yield* facts(`${place}(${at})`, checker.getTypeOfSymbol(each), within);
  }
  yield* facts(`${place}()`, signature.getReturnType(), within);
}

function* offered(file, entry) {
  for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))) {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const place = `${entry} ${exported.name}`;
    yield place;
    if (symbol.flags & ts.SymbolFlags.Type) yield* facts(place, checker.getDeclaredTypeOfSymbol(symbol));
    // A table's own constant has its values as its type, and those are compared in shop-data.json.
    const isTable = /^[A-Z0-9_]+$/.test(exported.name) && exported.name !== "SHOP_DATA";
    if (symbol.flags & ts.SymbolFlags.Value && !isTable) yield* facts(place, checker.getTypeOfSymbol(symbol));
  }
}

const lines = (folder) => [...new Set(ENTRIES.flatMap((entry) => [...offered(join(folder, entry), entry)]))];
process.stdout.write(JSON.stringify(folders.map(lines)));
