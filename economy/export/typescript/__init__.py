"""The TypeScript target: typed constants, the modules' functions, and a client for servers."""

from economy.export.target import File
from economy.export.typescript.data import write_data
from economy.export.typescript.runtime import write_client, write_index, write_runtime
from economy.text.messages import Message

FILES = (
    File("shop-data.ts", Message("The same data as typed constants, with id unions such as ItemId."), write_data),
    File("shop-runtime.ts", Message("The shop’s functions, with no dependency."), write_runtime),
    File("shop-client.ts", Message("For a server: polls a channel, and swaps its data in whole."), write_client),
    File("index.ts", Message("What the game imports: the constants, and the functions bound to them."), write_index),
)
