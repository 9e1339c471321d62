"""The built-in categories and rarities."""

from economy.tables.values import Choice
from economy.text.messages import Message

CATEGORIES = (
    Choice("weapon", Message("Weapon"), ("무기",)),
    Choice("armor", Message("Armor"), ("방어구", "방어", "armour")),
    Choice("accessory", Message("Accessory"), ("장신구",)),
    Choice("utility", Message("Utility"), ("유틸", "유틸리티")),
    Choice("consumable", Message("Consumable"), ("소모품",)),
    Choice("chimera_orb", Message("Chimera orb"), ("키메라 오브", "오브")),
    Choice("material", Message("Material"), ("소재",)),
    Choice("scrap", Message("Scrap"), ("스크랩", "제작 스크랩")),
    Choice("oopart", Message("OOPArt"), ("오파츠",)),
    Choice("wallet", Message("Wallet"), ("지갑",)),
    Choice("cosmetic", Message("Cosmetic"), ("치장",)),
)
RARITIES = (
    Choice("common", Message("Common"), ("일반",)),
    Choice("uncommon", Message("Uncommon"), ("고급",)),
    Choice("rare", Message("Rare"), ("희귀",)),
    Choice("epic", Message("Epic"), ("영웅",)),
    Choice("legendary", Message("Legendary"), ("전설",)),
)
