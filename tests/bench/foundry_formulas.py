"""How many of the formulas in Foundry logs are refused.

python tests/bench/foundry_formulas.py FOLDER…

Every roll stored in a `.db` file under these folders counts once, however many files hold its
message. To measure another version, put its source first on PYTHONPATH.

The figures in docs/accuracy.md come from these GitHub repositories:
adrianomm06/Zarh, Alektius/dresnar, Alucardiaco/5e, aplescia/me5e, Bicefalas/La-maldici-n-de-los-7,
buckpower/Our-Phandulin-Adventure, Daverd-GM/HyruleFVTT, DeathDaisy/etian-renaissance,
FlorianAubin/foundry-orc-world, GnomBoltun/The-Conjugated-Realms, HEQBGM/sidepaign,
Iceyclizz/historias, IzoPan/piratas, JD-Florez/terthei, Jwendling2150/Galeport, Jwendling2150/TTTV,
K269/DnD_world1, KevinTheKittyCat/Weekly-game, Mahoimi/vtt-5e, MCstrudel/Foundry,
PhelixPhoenix/deathinspace, SirHerkius/rime-of-the-frostmaiden, ThePathRoleGames/vtt_radiancy_world,
Zmeugat/gloomglade.

Those measured afterwards:
cdemirci/AccarhiaWorld, ekar07/strahdbackup, fmfmuffinmad/podam-foundry, npupko/foundry-world,
reforia/lost-mine, stoneneedle/t1.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from journal import dice
from journal.errors import Refusal


def stored_rolls(folders):
    by_message = {}
    for path in sorted(path for folder in folders for path in Path(folder).rglob("*.db")):
        for line in path.read_text("utf-8", "replace").split("\n"):
            try:
                message = json.loads(line)
                rolls = message.get("rolls") or [message.get("roll")]
                rolls = [json.loads(one) if isinstance(one, str) else one for one in rolls if one]
            except ValueError:
                continue
            if rolls:
                by_message[message["_id"]] = rolls
    return [roll for rolls in by_message.values() for roll in rolls if roll and roll.get("formula")]


def main(folders):
    formulas = Counter(roll["formula"] for roll in stored_rolls(folders))
    causes = {}
    for formula, count in formulas.items():
        try:
            dice.parse(formula)
        except Refusal as refusal:
            causes.setdefault(refusal.code, Counter())[formula] = count
    refused = sum(cause.total() for cause in causes.values())
    print(f"{refused} of {formulas.total()} refused ({refused / formulas.total():.1%})")
    print(f"{sum(map(len, causes.values()))} of {len(formulas)} distinct")
    for code, cause in sorted(causes.items(), key=lambda item: -item[1].total()):
        print(f"{cause.total():6} {code}:", *(repr(one) for one, _ in cause.most_common(4)))


if __name__ == "__main__":
    main(sys.argv[1:])
