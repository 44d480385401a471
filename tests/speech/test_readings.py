"""What a line of plain speech is understood as, and what it must never be taken for."""

import pytest

from journal import Refusal

YSA = '"Ysa Valmor"'


def rows(table):
    """Each row is `typed  =>  exact`, under the name of its system."""
    system, found = None, []
    for row in filter(None, map(str.strip, table.split("\n"))):
        if row in ("mahamoth", "wod", "generic"):
            system = row
        else:
            found.append(pytest.param(system, *row.split("  =>  "), id=row.split("  =>")[0]))
    return found


UNDERSTOOD = f"""
mahamoth
Ysa attaque Garde1 tir 45  =>  attack {YSA} Garde1 ranged dice=4,5
Ysa prend pseudopodes outre  =>  tox {YSA} pseudopods overrule
Ysa esprit difficile 6+3  =>  roll {YSA} mind hard dice=6,3
Kor aura 1,1  =>  roll Kor aura dice=1,1
Kor double 6 en vigueur  =>  roll Kor vigor dice=6,6
Kor vigueur contre Garde1  =>  roll Kor vigor vs=Garde1
Kor esprit secret  =>  secret roll Kor mind
jet caché esprit Ysa  =>  secret roll {YSA} mind
Kor en privé : tu es suivi  =>  whisper Kor : tu es suivi
prep pnj Sbire 6 pv  =>  prep npc Sbire vitality=6
séance début date=08/01/2027  =>  session start date=2027-01-08
fixe Kor équipement="pistolet, corde"  =>  gain Kor item=pistolet ; gain Kor item=corde
tous esprit  =>  roll {YSA} Kor mind
Kor vigueur 2d6  =>  roll Kor vigor
Kor enfonce la porte, vigueur, 4 et 5  =>  roll Kor vigor dice=4,5 : enfonce la porte
Kor fait un jet de vigueur : 4 et 5  =>  roll Kor vigor dice=4,5
Kor frappe Garde2 5 5, 6 dégâts  =>  attack Kor Garde2 dice=5,5 ; damage Garde2 6
Orsk : -3 pv  =>  wound "Maître Orsk" 3
Kor glisse et perd 2 pv  =>  wound Kor 2 : Kor glisse
Kor se prend une balle, 4 dégâts  =>  damage Kor 4 : balle
Kor frappe la porte, vigueur 4 5  =>  roll Kor vigor dice=4,5 : frappe la porte
Ysa et Kor se partagent 40 crédits  =>  gain {YSA} Kor counter=crédits 20
Kor a 30 po  =>  gain Kor counter=po 30
fin de session, 3 xp chacun  =>  gain {YSA} Kor experience 3 ; session end
Kor donne 5 crédits au mendiant  =>  spend Kor counter=crédits 5 : mendiant
Kor empoche la prime de 100 crédits  =>  gain Kor counter=crédits 100
Garde2 s'écroule, 0 pv  =>  set Garde2 vitality=0
Kor perd 2 pv discrètement  =>  secret wound Kor 2
Kor est empoisonné  =>  effect Kor empoisonné
Kor prend la clé en secret  =>  secret gain Kor item=clé
Mira est une PJ jouée par Julie  =>  pc Mira player=Julie
Orsk tells Kor privately that he lied  =>  secret to=Kor quote "Maître Orsk" : he lied
pj Lia Valmor vigueur 1 agilité 2  =>  pc "Lia Valmor" vigor=1 agility=2
pj Anselme médecin=2 joueur=Marc  =>  pc Anselme career=médecin:2 player=Marc
pj Lûn carrières: voleuse 2, pilote 1  =>  pc Lûn career=voleuse:2,pilote:1
fixe Kor vigueur+1  =>  set Kor vigor+=1
pnj Pillard x3  =>  npc Pillard count=3
gain Kor clé de jade  =>  gain Kor item="clé de jade"
butin 40 crédits  =>  gain party counter=crédits 40
xp 2  =>  gain {YSA} Kor experience 2
séance 1 : Les soutes  =>  session session=1 : Les soutes
séance 2 : Le puits  =>  session start : Le puits
temps lendemain  =>  time +1d
initiative : Kor 10  =>  initiative Kor 10
initiative Kor 10, gardes 4  =>  initiative Kor 10 Garde1 4 Garde2 4
Kor : « Je ne négocie pas »  =>  quote Kor : Je ne négocie pas
Orsk : on paie d'avance  =>  quote "Maître Orsk" : on paie d'avance
indice : un sceau  =>  note : un sceau
secret Orsk ment  =>  secret note : Orsk ment
secret Orsk : il ment  =>  secret note : Orsk : il ment
?Kor perd 2 pv  =>  secret wound Kor 2
secret pour=Kor Kor perd 2 pv  =>  secret to=Kor wound Kor 2
pour Kor : ta sœur est vivante  =>  secret to=Kor note : ta sœur est vivante
secret pour=Kor : ta sœur est vivante  =>  secret to=Kor note : ta sœur est vivante
Kor paie 90 crédits outre  =>  spend Kor counter=crédits 90 overrule
wod
max -1 sang  =>  spend Max blood 1
Claire perception -1 dé : il fait sombre  =>  roll Claire perception -1 : il fait sombre
max sang +2  =>  gain Max blood 2
Claire volonté 6 6 2 9 4  =>  roll Claire pool=willpower dice=6,6,2,9,4
Claire per inv diff=7  =>  roll Claire perception investigation diff=7
Claire 6d10 diff=7  =>  roll Claire pool=6 diff=7
Claire dex sécurité étendu cible=8  =>  roll Claire dexterity security extended target=8
attaque Claire Nervi portée=15 viser=2  =>  attack Claire Nervi range=15 aim=2
generic
Thorin perception 15  =>  roll Thorin total=15 : perception
Thorin 1d20+5 = 18  =>  roll Thorin 1d20+5 total=18
Elia 1d20+4 -> die shows 7  =>  roll Elia 1d20+4 dice=7
add 3 wolves hp 11  =>  npc Wolf count=3 hp=11
Elia gives Thorin 10 gp  =>  give Elia Thorin counter=gold 10
"""

NO_ACT = """
mahamoth
Kor ne prend pas 3 dégâts  =>  not-an-act
si Ysa rate, elle perd 3 pv  =>  not-an-act
En cas d'échec, Kor perd 3 pv  =>  not-an-act
Kor va attaquer Garde1  =>  not-an-act
Kor veut acheter un sabre  =>  not-an-act
Kor perd 3 pv ?  =>  not-an-act
Kor prendrait 3 dégâts  =>  unknown-word
Kor prend peur  =>  unknown-word
Kor perd connaissance  =>  unknown-word
Kor gagne le combat  =>  unknown-word
Ysa donne 10 crédits à kro  =>  unknown-word
Ysa et Kor se partagent 41 crédits  =>  unknown-word
Kor frappe Gadre, vigueur 4 5  =>  unknown-name
Ysa trouve un passage secret  =>  unknown-word
Kor perd 3 points de réputation  =>  unknown-word
Kor assomme le barman, -4 pv  =>  unknown-word
Kor pousse Ysa, -2 pv  =>  unknown-word
Ysa perd 3 pv, Kor aussi  =>  unknown-word
Kor vigueur 4 5, dificile  =>  unknown-word
Kor rate Garde1  =>  unknown-word
2 xp pour la pilote  =>  unknown-word
Ysa donne 10 crédits à Kro  =>  unknown-name
secret Kor attaque Yza  =>  unknown-name
Kor paie 90 crédits  =>  not-enough
Kor vigueur agilité 4 5  =>  one-score-of-a-kind
plus de combat  =>  unknown-word
Kor aura +1 dé  =>  unknown-word
Kor vigueur 2d6+3  =>  unknown-word
Ysa et Kor trouvent un sabre  =>  unknown-word
Ysa achète 2 grenades à 5 crédits  =>  unknown-word
fiche Kor  =>  reading-command
generic
if Thorin fails he takes 5 damage  =>  not-an-act
Thorin doesn't take 5 damage  =>  not-an-act
Elia will pay 5 gold  =>  not-an-act
Thorin takes 12 damage, halved  =>  unknown-word
Thorin gains 5 temp hp  =>  unknown-word
Elia takes cover  =>  unknown-word
"""

TWO_WAYS = """
mahamoth
garde perd 2 pv  =>  wound Garde1 2 | wound Garde2 2
Kor aura bonus 3 4 6  =>  roll Kor aura +3 dice=4,6 | roll Kor aura adv dice=3,4,6
Kor aura difficile (-2) 4 6  =>  roll Kor aura hard -2 dice=4,6 | roll Kor aura hard dice=4,6
combat Kor Garde1  =>  initiative Kor Garde1 | note : combat Kor Garde1
pnj Sbire 3  =>  npc Sbire count=3 | npc Sbire vitality=3
Kor fait deux 6 en aura  =>  roll Kor aura dice=2,6 | roll Kor aura dice=6,6
Kor prend une gifle  =>  gain Kor item=gifle | note : Kor prend une gifle
wod
Max force 4  =>  set Max strength=4 | roll Max strength total=4
Max encaisse 1  =>  wound Max 1 | heal Max free 1
Max -1 létal  =>  wound Max lethal 1 | heal Max lethal 1
generic
Thorin 1d20+5 -> 18  =>  roll Thorin 1d20+5 dice=18 | roll Thorin 1d20+5 total=18
Thorin slashes Goblin1, 8  =>  attack Thorin Goblin1 total=8 | damage Goblin1 8
Elia gets a nasty cut  =>  gain Elia item="nasty cut" | note : Elia gets a nasty cut
npc Skrag goblin boss hp 21  =>  npc "Skrag goblin boss" hp=21 | npc Skrag hp=21 : goblin boss
Thorin 2d6+1 rolled 8  =>  roll Thorin 2d6+1 total=8 | note : Thorin 2d6+1 rolled 8
"""

WARNED = """
mahamoth
Kor : forcer la porte  =>  rolled-not-said  =>  quote Kor : …
Garde1 : On ne passe pas par ici.  =>  rolled-not-said  =>  quote Garde1 : …
secret Kor : « tu es suivi »  =>  rolled-not-told  =>  whisper Kor : …
Garde1 -4  =>  other-reading  =>  wound Garde1 4
Kor : -3 pv  =>  other-reading  =>  wound Kor 3
Kor vigueur : 4 et 5  =>  other-reading  =>  roll Kor vigor dice=4,5
Kor +1 vigueur  =>  other-reading  =>  set Kor vigor+=1
roll Kor vigueur : 4 5  =>  other-reading  =>  roll Kor vigor dice=4,5
wod
Max volonté 5  =>  other-reading  =>  set Max willpower=5
"""


def refusal_of(campaign, line):
    with pytest.raises(Refusal) as caught:
        campaign.play(line)
    return caught.value


@pytest.mark.parametrize(("system", "typed", "exact"), rows(UNDERSTOOD))
def test_speech_does_what_its_exact_line_does(situations, system, typed, exact):
    with situations.at(system) as campaign:
        spoken = campaign.play(typed).understood
    with situations.at(system) as campaign:
        played = campaign.play(exact)
    assert spoken == played.understood
    assert not played.was_speech


@pytest.mark.parametrize(("system", "typed", "code"), rows(NO_ACT))
def test_what_is_not_plainly_an_act_records_nothing(situations, system, typed, code):
    with situations.at(system) as campaign:
        refusal = refusal_of(campaign, typed)
    assert refusal.code == code


@pytest.mark.parametrize(("system", "typed", "readings"), rows(TWO_WAYS))
def test_two_readings_are_a_question(situations, system, typed, readings):
    with situations.at(system) as campaign:
        refusal = refusal_of(campaign, typed)
    assert (refusal.code, sorted(refusal.readings)) == ("ambiguous", sorted(readings.split(" | ")))
    assert refusal.as_json()["readings"] == refusal.readings


@pytest.mark.parametrize(("system", "typed", "code", "offered"), rows(WARNED))
def test_an_exact_roll_stands_and_offers_the_other_reading(
    situations, system, typed, code, offered
):
    with situations.at(system) as campaign:
        played = campaign.play(typed)
    assert played.roll
    assert [one["message"].endswith(offered) for one in played.warnings if one["code"] == code] == [
        True
    ]


@pytest.mark.parametrize(
    ("line", "codes"),
    [
        ("PNJ Goule : force 3, vigueur 2", ["sheet-in-description"]),
        ("PNJ Goule force=3 : force 5 en frénésie", []),
        ("PNJ Goule : morte depuis 3 jours", []),
    ],
)
def test_scores_after_the_colon_of_a_blank_sheet_warn(situations, line, codes):
    with situations.at("wod") as campaign:
        assert [one["code"] for one in campaign.play(line).warnings] == codes


@pytest.mark.parametrize(
    ("typed", "word", "nearest"),
    [
        ("kor vigeur facile 2 et 3", "vigeur", "roll Kor vigor easy dice=2,3"),
        ("Kor perd 3 pv bêtement", "bêtement", "wound Kor 3 : bêtement"),
        ("Korr perd 3 pv", "Korr", "wound Kor 3"),
    ],
)
def test_a_refusal_names_the_word_and_offers_a_line(situations, typed, word, nearest):
    with situations.at("mahamoth") as campaign:
        refusal = refusal_of(campaign, typed)
    assert f"“{word}”" in refusal.message
    assert f"`{nearest}`" in refusal.hint


@pytest.mark.parametrize("typed", ["wound 18.15", "roll le 4", "soin de 18.15"])
def test_no_refusal_advises_creating_what_is_no_name(situations, typed):
    with situations.at("mahamoth") as campaign:
        refusal = refusal_of(campaign, typed)
    assert "pc " not in refusal.hint


def test_what_was_hushed_is_only_offered_as_a_secret_note(situations):
    with situations.at("mahamoth") as campaign:
        refusal = refusal_of(campaign, "Kor perd 2 dents discrètement")
    assert "secret note : Kor perd" in refusal.hint
