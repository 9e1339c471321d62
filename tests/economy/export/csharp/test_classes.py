"""The generated C# classes, as a game's programmer meets them."""

import json
import re
import subprocess
from xml.etree import ElementTree

import pytest
from django.conf import settings
from django.utils import translation

from economy.export import data_file, export_files, files_of
from economy.export.csharp.spelling import Names, pascal
from economy.export.target import Export
from economy.modules.academy.circle.offers import circle_of
from shop.samples import SAMPLES
from tests.building import add, change, edited, sample_snapshot
from tests.csharp import mcs, program, write_csharp
from tests.economy.export.csharp.random_schemas import check_compiles_and_reads_whole, random_game
from tests.economy.modules.vector_games import with_every_module
from tests.odd_data import odd_snapshot
from tests.own_tables import hero_edits, own_table, with_edits


def code_of(snapshot):
    export = Export(snapshot)
    return {name: file.write(export) for name, file in files_of(snapshot, ["csharp"]).items() if name.endswith(".cs")}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_compiles_and_reads_its_data_whole(name, tmp_path):
    check_compiles_and_reads_whole(sample_snapshot(name), tmp_path)


def test_odd_names_and_text_do(tmp_path):
    check_compiles_and_reads_whole(odd_snapshot(), tmp_path)


@pytest.mark.parametrize("seed", range(2))
def test_a_random_schema_does(seed, tmp_path):
    assert check_compiles_and_reads_whole(random_game(seed), tmp_path) > 5


def test_the_first_example_in_the_docs_prints_the_previewed_offers(command, draft, tmp_path):
    page = (settings.ROOT / "docs" / "csharp.md").read_text(encoding="utf-8")
    lines = re.search(r"```csharp\n(.*?)```", page, re.DOTALL)[1].splitlines()
    using = [line for line in lines if line.startswith("using ")]
    source = [*using, "class Game { static void Main() {", *lines[len(using) :], "} }"]
    assert command("export_game", "--out", tmp_path, "--target", "csharp").code == 0
    (tmp_path / "Game.cs").write_text("\n".join(source), encoding="utf-8")
    assert mcs(tmp_path, "-out:game.exe") == ""
    printed = subprocess.run(["mono", "game.exe"], cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    offers = circle_of(sample_snapshot()).offers(7, "forest", 42)
    assert printed.stdout.splitlines() == [f"{offer.item.id} {offer.price}" for offer in offers]


def test_lookups_enums_references_and_shapes(sample, tmp_path):
    elements = {"type": "list", "entry_type": "choice", "choices": ["fire", "얼음"]}
    edits = [
        *hero_edits(),
        *own_table("config", {"id": "text", "value": "whole"}, [("max_level", 60)], shape="object"),
        *own_table("Idols", {"id": "text", "elements": elements}, [("IRIS", ["얼음"])], shape="by_key"),
    ]
    snapshot = edited(with_edits(sample, edits), change("own_tables", "hero_skills", shape="nested", parent="heroes"))
    body = """
        var data = Load();
        HeroesRecord bo = data.Find.Heroes("BO");
        long? hp = bo.Hp;
        return new object[] {
            hp, bo.UltimateRow.Name, bo.RivalsRows[0].Name, bo.HeroSkills[0].SkillRow.Power,
            data.Find.HeroSkills("Ari", 2).HeroRow.Id, data.Find.Heroes("nobody"), data.Find.Skills(3),
            data.Tips.Count, data.Config["max_level"], data.Idols["IRIS"].Elements[0] == IdolsElementsChoice.얼음,
            data.Find.Idols("iris").Id, data.Find.Items("dagger.basic").Category == ItemCategory.Weapon,
            data.BiomeWeights[0].BiomeRow == data.Find.Biomes(data.BiomeWeights[0].Biome),
            data.Balance.GearSellGoldByTier.ContainsKey(1), ((IList<HeroesRecord>)data.Heroes).IsReadOnly,
        };"""
    answers = program(write_csharp(snapshot, tmp_path), body)()
    assert answers == [80, "Heal", "Ari", 0.5, "ari", None, None, 3, 60, True, "IRIS", True, True, True, True]


def test_new_rows_and_numbers_change_no_code():
    before = with_edits(sample_snapshot("general-store"), hero_edits())
    after = edited(
        before,
        change("merchant_offers", "gold.pouch", price=10**30),
        add("items", id="new", name="x", category="weapon"),
        add("events", id="party", name="x", starts="2030-01-01T00:00:00Z"),
        add("event_changes", event="party", table="heroes", key="ari", column="hp", how="set", value="1"),
        add("heroes", id="cy", ultimate=99),
        add("biomes", id="sea", name="x"),
        add("game_settings", name="time_zone", value="Asia/Seoul"),
        add("checks", id="strong", table="heroes", condition="hp > 0"),
    )
    assert data_file(after) != data_file(before)
    assert after.schema is not before.schema, "The code would come from a cache."
    assert code_of(after) == code_of(before)
    assert code_of(edited(before, add("custom_columns", name="glow", type="whole"))) != code_of(before)


def test_help_is_a_doc_comment_in_english_whoever_exports(sample, tmp_path):
    snapshot = edited(sample, add("custom_columns", name="glow", type="whole", label="빛", help="a < b\u2028*/ & c"))
    with translation.override("ko"):
        write_csharp(snapshot, tmp_path)
    assert mcs(tmp_path, "-t:library", "-out:shop.dll", "-doc:shop.xml", "-nowarn:1591") == ""
    members = ElementTree.parse(tmp_path / "shop.xml").iter("member")
    said = {member.get("name").partition("Shopsmith.")[2]: member.findtext("summary") for member in members}
    assert said["ItemDef.Glow"] == "빛. a < b */ & c."
    assert said["ItemDef.MaxFloor"] == "Max floor. Empty means up to the top."
    assert said["Balance.FloorCount"] == "Floors in the tower."


def test_nothing_is_used_that_il2cpp_strips_or_forbids(tmp_path):
    assert mcs(write_csharp(with_every_module(), tmp_path), "-t:library", "-out:shop.dll") == ""
    names = set((tmp_path / "shop.dll").read_bytes().split(b"\0"))
    assert b"Newtonsoft.Json.Linq" in names
    reflective = b"""System.Reflection System.Reflection.Emit System.Linq.Expressions Microsoft.CSharp Activator
        JsonSerializer JsonConvert ToObject FromObject GetType System.Numerics"""
    assert names & set(reflective.split()) == set()


def test_the_folder_is_a_unity_package(sample):
    files = export_files(sample, ("csharp",))
    package, assembly = json.loads(files["package.json"]), json.loads(files["Shopsmith.asmdef"])
    assert re.fullmatch(r"com(\.[a-z0-9-]+){2}", package["name"])
    assert list(package["dependencies"]) == ["com.unity.nuget.newtonsoft-json"]
    assert (assembly["name"], assembly["precompiledReferences"]) == ("Shopsmith", ["Newtonsoft.Json.dll"])


def test_names():
    spelt = {"ITEM_DEFS": "ItemDefs", "nameEn": "NameEn", "class": "Class", "2nd": "_2nd", "공격-속도": "공격속도"}
    spelt |= {"icon.frames": "IconFrames", "+": "U002B", "𠀀": "U20000", "ıd": "ıd"}
    assert {name: pascal(name) for name in spelt} == spelt
    names = Names(["Equals"])
    assert [names.claim(name) for name in ("Hp", "Hp", "Hp_2", "Equals")] == ["Hp", "Hp_2", "Hp_2_2", "Equals_2"]
