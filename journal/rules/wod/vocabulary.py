"""The words of a sheet, in English and French."""

from journal.language.lexicon import Lexicon

WILLPOWER = "willpower"
BLOOD = "blood"
RAGE = "rage"
EFFECT = "effect"  # in front of an effect's name, in the parts of a roll
MORTAL, VAMPIRE, GAROU = "mortal", "vampire", "garou"
BASHING, LETHAL, AGGRAVATED = "bashing", "lethal", "aggravated"

KINDS = Lexicon({MORTAL: "mortel mortelle", VAMPIRE: "", GAROU: "garou loup-garou werewolf"})
RESERVES = Lexicon({WILLPOWER: "volonte wp", BLOOD: "sang", RAGE: "", "gnosis": "gnose"})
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
PHYSICAL = Lexicon({one: ATTRIBUTES.words[one] for one in ("strength", "dexterity", "stamina")})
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

# A roll can name one of these once some sheet has it, as with a trait that the table declared.
VIRTUES = Lexicon(
    {
        "conscience": "",
        "conviction": "",
        "self-control": "maitrise-de-soi maitrise",
        "courage": "",
        "humanity": "humanite",
    },
    whole=True,
)
BACKGROUNDS = Lexicon(
    {
        "allies": "",
        "ancestors": "ancetres",
        "contacts": "",
        "fame": "renommee",
        "fetish": "fetiche",
        "herd": "troupeau",
        "influence": "",
        "kinfolk": "parente",
        "mentor": "",
        "pure-breed": "race-pure",
        "resources": "ressources",
        "retainers": "serviteurs",
        "status": "statut",
        "totem": "",
    },
    whole=True,
)
OPTIONAL_TRAITS = VIRTUES | BACKGROUNDS
LINEAGE = Lexicon({"clan": "", "tribe": "tribu", "auspice": "", "breed": "race"}, whole=True)
FORMS = Lexicon(
    {"homid": "homide humain humaine human", "glabro": "", "crinos": "", "hispo": "", "lupus": ""}
)

# What a table may declare for itself, as in `ability=crochetage:2`.
FAMILIES = Lexicon({"ability": "capacite", "discipline": "", "gift": "don"}) | Lexicon(
    {"background": "historique"}, whole=True
)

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
