"""Articles, contractions, plurals and agreement."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.messages import say
from projections.writing import nouns
from projections.writing.labels import verb_form
from projections.writing.typography import first_sentences, polished


@pytest.mark.parametrize(
    ("name", "to", "of"),
    [
        ("Orsk", "à Orsk", "d'Orsk"),
        ("Maître Orsk", "à Maître Orsk", "de Maître Orsk"),
        ("Jean de Florette", "à Jean de Florette", "de Jean de Florette"),
        ("Kor le rouge", "à Kor le rouge", "de Kor le rouge"),
        ("Troll", "au Troll", "du Troll"),
        ("Chien de soute", "au Chien de soute", "du Chien de soute"),
        ("Zorg des marais", "au Zorg des marais", "du Zorg des marais"),
        ("Capitaine Varek", "au Capitaine Varek", "du Capitaine Varek"),
        ("Maître d'armes", "au Maître d'armes", "du Maître d'armes"),
        ("Homme de main", "à l'Homme de main", "de l'Homme de main"),
        ("Harpie", "à la Harpie", "de la Harpie"),
        ("La femme voilée", "à la femme voilée", "de la femme voilée"),
        ("L’Ombre", "à l’Ombre", "de l’Ombre"),
        ("Les Cendres", "aux Cendres", "des Cendres"),
        ("Gobelins", "aux Gobelins", "des Gobelins"),
    ],
)
def test_a_french_name_takes_its_article_and_contracts(name, to, of):
    text = nouns.named(name, "fr").text
    assert say("fr", "recap.deals", name="X", n=1, harm="1", victim=text) == f"X inflige 1 {to}"
    assert say("fr", "recap.book.missed", name=text) == f"En l'absence {of}"


@pytest.mark.parametrize(
    ("name", "said", "number"),
    [
        *(("Cave Troll", "the Cave Troll", 1), ("The Twins", "the Twins", 2)),
        *(("Wolves", "the Wolves", 2), ("Captain of the Guard", "the Captain of the Guard", 1)),
        *(("Captain Vane", "Captain Vane", 1), ("Tom Baker", "Tom Baker", 1)),
        ("The Duchess", "the Duchess", 1),
    ],
)
def test_an_english_name(name, said, number):
    noun = nouns.named(name, "en")
    assert (noun.text, noun.number) == (said, number)


@pytest.mark.parametrize(
    ("lang", "stem", "three", "first"),
    [
        ("fr", "Pillard", "trois pillards", "le premier pillard"),
        ("fr", "Gardes", "trois gardes", "le premier garde"),
        ("fr", "Goule", "trois goules", "la première goule"),
        ("fr", "Garde royal", "trois gardes royaux", "le premier garde royal"),
        ("fr", "Homme d'armes", "trois hommes d'armes", "le premier homme d'armes"),
        ("fr", "Loup-garou", "trois loups-garous", "le premier loup-garou"),
        ("en", "Goblin Archer", "three goblin archers", "the first goblin archer"),
        ("en", "Thief", "three thieves", "the first thief"),
        ("en", "Henchman", "three henchmen", "the first henchman"),
    ],
)
def test_numbered_copies(lang, stem, three, first):
    assert (nouns.counted(stem, 3, lang).text, nouns.numbered(stem, 1, lang).text) == (three, first)


@given(st.text("Llaed'’ -É1*\u00a0", min_size=1).filter(str.strip), st.sampled_from(["fr", "en"]))
def test_any_name_can_be_said_and_loses_no_letter(name, lang):
    assert nouns.named(name, lang).text.lower().endswith(name.lower())
    assert nouns.counted(name, 2, lang).text and nouns.numbered(name, 12, lang).text


@pytest.mark.parametrize(
    ("lang", "form", "labels"),
    [
        ("fr", "infinitive", "forcer la porte|se cacher|s'enfuir|ne pas tomber|suivre|Lire le mot"),
        ("fr", None, "serrure|rocher|escalier|couloir sombre|Roger attaque|tenter de fuir|lire ?"),
        ("en", "infinitive", "pick the lock|persuade Sarn|hide"),
        ("en", "gerund", "forcing the hatch|climbing"),
        ("en", None, "the lock|falling beam|lightning|spot check|king of the hill"),
    ],
)
def test_only_a_label_that_is_surely_a_verb_is_woven_in(lang, form, labels):
    assert {label: verb_form(label, lang) for label in labels.split("|")} == dict.fromkeys(
        labels.split("|"), form
    )


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["pnj Mila : fille d'Orsk"], "Voici Mila, fille d'Orsk."),
        (["pnj Mila : a disparu hier"], "Voici Mila : a disparu hier."),
        (["pnj Mila : Douze ans."], "Voici Mila. Douze ans."),
        (["pnj Pillard nombre=3 : des brutes"], "Voici trois pillards, des brutes."),
        (["jet Kor 56 : pour ouvrir le coffre"], "Kor réussit à ouvrir le coffre."),
        (["jet Kor 12 : repère les traces"], "Kor ne parvient pas à repérer les traces."),
        (["Kor enfonce la porte, vigueur, 4 et 5"], "Kor réussit à enfoncer la porte."),
        (["jet Kor 56 : fouille du bureau"], "Fouille du bureau : Kor réussit."),
        (["jet Kor 56 : pour la gloire"], "Pour la gloire : Kor réussit."),
        (["jet Kor 56 : ouvrir le coffre"], "Kor réussit à ouvrir le coffre."),
        (["jet Kor 12 : écouter"], "Kor ne parvient pas à écouter."),
        (["jet Kor 11 : écouter"], "Kor tente d'écouter et essuie un échec catastrophique."),
        (["jet Kor 12 : la serrure"], "La serrure : Kor échoue."),
        (["jet 1d6 3 : météo", "jet 1d20 20"], "Météo : les dés donnent 3."),
        (["blessure Kor 1d6 3 : chute"], "Chute : Kor encaisse 3 points de dégâts."),
        (
            ['pnj "Chien de soute"', "attaque Kor Chien 66"],
            "Kor porte au Chien de soute un coup héroïque.",
        ),
        (['pnj "La femme voilée"', "attaque Kor voilée 55"], "Kor touche la femme voilée."),
        (["pnj Gobelins melee=2", "attaque Gobelins Kor 55"], "Les Gobelins touchent Kor."),
    ],
)
def test_french_sentences(french, lines, told):
    assert french(*lines) == told


@pytest.mark.parametrize(
    ("gender", "told"),
    [
        ("genre=f", "revient à elle"),
        ("genre=m", "revient à lui"),
        ("genre=n", "se relève"),
    ],
)
def test_gender_agrees_or_is_not_needed(french, gender, told):
    story = french(f"pj Sam {gender}", "blessure Sam 10", "soin Sam 12")
    assert story.endswith(f"Sam récupère 10 points de vitalité et {told}.")


def test_only_npcs_are_counted_as_copies(french):
    story = french("pj R2", "pj R4", "pj R5", "pnj Johnny5", "initiative R2 3 R4 2 R5 1 Johnny5 1")
    assert story.startswith("R2, R4 et R5 affrontent Johnny5.")


def test_a_hasty_note_gets_its_capital_and_full_stop():
    typed = ["il pleut", "voir https://x.org/a", "https://x.org ment", "- a\n- b", "à [[Ysa]]"]
    assert list(map(polished, typed)) == [
        *("Il pleut.", "Voir https://x.org/a", "https://x.org ment.", "- a\n- b", "À [[Ysa]].")
    ]


def test_an_opening_is_whole_sentences():
    assert first_sentences("M. Orsk ment. Il fuit. Tout brûle.", 5) == "M. Orsk ment. Il fuit."
    assert first_sentences("mot " * 500, 5).endswith("mot…")
