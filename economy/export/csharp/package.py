"""What makes the folder a Unity package."""

import json

from economy.export.target import Export

PACKAGE_NAME = "com.shopsmith.shop-data"


def write_package(_: Export) -> str:
    package = {
        "name": PACKAGE_NAME,
        "version": "1.1.0",
        "displayName": "Shopsmith",
        "description": "The game's tables and the shop's functions, exported by shopsmith.",
        "unity": "2020.3",
        "dependencies": {"com.unity.nuget.newtonsoft-json": "3.0.2"},
    }
    return json.dumps(package, indent=2) + "\n"


def write_assembly(_: Export) -> str:
    assembly = {
        "name": "Shopsmith",
        "rootNamespace": "Shopsmith",
        "autoReferenced": True,
        "noEngineReferences": True,
        "overrideReferences": True,
        "precompiledReferences": ["Newtonsoft.Json.dll"],
    }
    return json.dumps(assembly, indent=2) + "\n"
