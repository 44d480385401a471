"""The words of a sheet, in English and French."""

from journal.language.lexicon import Lexicon

WILLPOWER = "willpower"
BLOOD = "blood"
MORTAL, VAMPIRE, GAROU = "mortal", "vampire", "garou"
BASHING, LETHAL, AGGRAVATED = "bashing", "lethal", "aggravated"

KINDS = Lexicon({MORTAL: "mortel mortelle", VAMPIRE: "", GAROU: "garou loup-garou werewolf"})
RESERVES = Lexicon({WILLPOWER: "volonte wp", BLOOD: "sang", "rage": "", "gnosis": "gnose"})
# From the lightest to the worst.
WOUNDS = Lexicon(
    {
        BASHING: "contondant contondants",
        LETHAL: "letal letaux",
        AGGRAVATED: "aggrave aggraves",
    }
)

ATTRIBUTES = Lexicon(
    {
        "strength": "force for",
        "dexterity": "dexterite",
        "stamina": "vigueur",
        "charisma": "charisme",
        "manipulation": "",
        "appearance": "apparence",
        "perception": "",
        "intelligence": "intelligence int",
        "wits": "astuce",
    }
)
ABILITIES = Lexicon(
    {
        "alertness": "vigilance",
        "athletics": "athletisme sport",
        "brawl": "bagarre",
        "dodge": "esquive",
        "empathy": "empathie",
        "expression": "",
        "intimidation": "",
        "leadership": "commandement",
        "primal-urge": "instinct-primal",
        "streetwise": "experience-de-la-rue rue",
        "subterfuge": "",
        "animal-ken": "animaux",
        "crafts": "artisanat",
        "drive": "conduite",
        "etiquette": "",
        "firearms": "armes-a-feu arme-a-feu tir",
        "melee": "",
        "performance": "representation",
        "security": "securite",
        "stealth": "furtivite discretion",
        "survival": "survie",
        "academics": "erudition",
        "computer": "informatique",
        "enigmas": "enigmes",
        "finance": "",
        "investigation": "",
        "law": "droit",
        "linguistics": "linguistique",
        "medicine": "medecine",
        "occult": "occultisme",
        "politics": "politique",
        "rituals": "rituels",
        "science": "science sciences",
        "belt": "ceinture",
    }
)
DISCIPLINES = Lexicon(
    {
        "animalism": "animalisme",
        "auspex": "",
        "celerity": "celerite",
        "dominate": "domination",
        "fortitude": "force-d'ame",
        "obfuscate": "occultation",
        "potence": "puissance",
        "presence": "",
        "protean": "proteisme",
        "thaumaturgy": "thaumaturgie",
    }
)
TRAITS = ATTRIBUTES | ABILITIES | DISCIPLINES

# What a table may declare for itself, as in `ability=crochetage:2`.
FAMILIES = Lexicon({"ability": "capacite", "discipline": "", "gift": "don"})

BELTS = Lexicon(
    {
        "white": "blanche blanc",
        "yellow": "jaune",
        "orange": "",
        "green": "verte vert",
        "blue": "bleue bleu",
        "brown": "marron",
        "black": "noire noir",
        "dan": "",
    }
)
