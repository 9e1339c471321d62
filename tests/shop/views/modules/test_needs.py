"""import-linter keeps the shared views off the modules. What a module's pages may import is said by its `needs`."""

import re

import grimp

from economy.modules import FOLDERS, built_in_schema

_IN_A_MODULE = re.compile(r"(?:economy|shop\.views)\.modules\.(\w+)")


def test_a_module_s_pages_import_only_from_the_modules_that_it_needs():
    graph = grimp.build_graph("economy", "shop", cache_dir=None)
    names = {folder.__name__.rpartition(".")[2]: folder.MODULE.name for folder in FOLDERS}
    imported = {
        (names[_IN_A_MODULE.match(page)[1]], names[other[1]])
        for page in graph.find_descendants("shop.views.modules")
        for other in map(_IN_A_MODULE.match, graph.find_modules_directly_imported_by(page))
        if other
    }
    assert ("shop", "items") in imported
    assert [(one, other) for one, other in imported if other not in built_in_schema().with_needed([one])] == []
