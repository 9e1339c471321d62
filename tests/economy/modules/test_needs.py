"""import-linter holds the layers. What one module may import of another is said by its `needs`."""

from itertools import permutations
from pathlib import Path

import grimp

from economy import modules


def test_a_module_imports_another_only_if_it_needs_it():
    graph, schema = grimp.build_graph("economy", cache_dir=None), modules.built_in_schema()
    imported = {
        (one.MODULE.name, other.MODULE.name)
        for one, other in permutations(modules.FOLDERS, 2)
        if graph.direct_import_exists(importer=one.__name__, imported=other.__name__, as_packages=True)
    }
    assert ("loot", "currencies") in imported
    assert [(one, other) for one, other in imported if other not in schema.with_needed([one])] == []


def test_every_folder_is_in_the_list():
    folders = {path.parent.name for path in Path(modules.__file__).parent.glob("*/__init__.py")}
    assert folders == {folder.__name__.rpartition(".")[2] for folder in modules.FOLDERS}
