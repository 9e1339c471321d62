"""The C# target: typed read-only classes, the modules' functions and a client, in a folder that is a Unity package."""

from economy.export.csharp.data import write_data
from economy.export.csharp.package import write_assembly, write_package
from economy.export.csharp.runtime import write_client, write_runtime
from economy.export.target import File
from economy.text.messages import Message

FILES = (
    File("ShopData.cs", Message("A read-only C# class for each table, with enums and lookups by key."), write_data),
    File("ShopRuntime.cs", Message("The shop’s functions in C#, and the reader of the data."), write_runtime),
    File("ShopClient.cs", Message("For a server: polls a channel, and swaps its data in whole."), write_client),
    File("package.json", Message("Makes the folder a Unity package."), write_package),
    File("Shopsmith.asmdef", Message("The package’s assembly definition."), write_assembly),
)
