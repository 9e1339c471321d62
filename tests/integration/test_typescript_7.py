"""The export under TypeScript 7, which is fetched from npm. The other tests use the project's TypeScript 5."""

import subprocess

import pytest

from tests.economy.export.test_export_types import check_documented_command, write_large_game


@pytest.fixture(scope="module")
def compiler(tmp_path_factory):
    folder = tmp_path_factory.mktemp("typescript")
    subprocess.run(
        ["npm", "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "typescript@7.1.2"], check=True
    )
    return folder / "node_modules" / ".bin" / "tsc"


def test_the_documented_command_checks_the_export_with_or_without_a_tsconfig(compiler, tmp_path):
    check_documented_command(compiler, tmp_path)


def test_ordinary_code_over_shop_data_compiles_at_twenty_thousand_items(compiler, tmp_path):
    command = [compiler, "--strict", "--noEmit", "game.ts", "shop-client.ts"]
    done = subprocess.run(command, cwd=write_large_game(tmp_path), capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, "")
