// stemOf(word, lang): what the forms of a word share, so that "promis" finds "promettent".
// Words come folded: lower case, with no accents. A stem need not be a word.
"use strict";
const stemOf = (() => {
  const LANGUAGES = {
    fr: {
      endings:
        "eraient issaient issions issent issons issais issait issant iraient erions erent irent erait erais " +
        "eront erons irait iront aient ement issez ions euse euses eurs ante antes ants iez ais ait ant ent " +
        "era erai erez ira ons eur ees ies ues aux ez er ir re ee es ie is it ue us al au ux a e i s u x",
      prefixes: "ad ap com compro con de dec dis entre inter ob per pre pro re sou sur trans",
      // Each root with its other forms, before their endings.
      roots: {
        met: "mis mit mirent mett", promet: "promess", pren: "pris prit prirent prend prenn",
        ven: "vien vient vienn vint", ten: "tien tient tienn tint", ouvr: "ouvert", couvr: "couvert",
        ofr: "offert offr", mour: "mort meur meurt", ecriv: "ecrit ecrir", conais: "connu connait connaiss",
        parais: "paru parait paraiss", recev: "recu recoit recoiv", voi: "vu voit voy voir", suiv: "suit",
        fais: "fait font fair fit", fuy: "fui fuit fuir", enfuy: "enfui enfuit", detruis: "detruit detruir",
      },
    },
    en: {
      endings: "ingly ings ied ies ing ers ed er es ly e s y",
      prefixes: "be for fore mis over re un under",
      roots: {
        find: "found", fight: "fought", steal: "stole stolen", swear: "swore sworn", tak: "took taken",
        giv: "gave given", buy: "bought", sel: "sold sell", tel: "told tell", meet: "met", fle: "fled flee",
        hid: "hidden", los: "lost", leav: "left", speak: "spoke spoken", fal: "fell fall fallen", pay: "paid",
        break: "broke broken", catch: "caught", win: "won", die: "dying dead di", slay: "slew slain",
        wolf: "wolv", thief: "thiev", elf: "elv", dwarf: "dwarv", knif: "kniv", spy: "spi",
      },
    },
  };

  function stemmer({ endings, prefixes, roots }) {
    const anyOf = (words) => words.sort((a, b) => b.length - a.length).join("|");
    const rootOf = new Map(
      Object.entries(roots).flatMap(([root, forms]) => [root, ...forms.split(" ")].map((form) => [form, root])),
    );
    const [before, after] = [prefixes, endings].map((words) => anyOf(words.split(" ")));
    const irregular = new RegExp(`^(${before})?(${anyOf([...rootOf.keys()])})(?:${after})?$`);
    const regular = new RegExp(`^(.{3,}?)(?:${after})$`);
    return (word) => {
      const [, prefix = "", form] = irregular.exec(word) ?? [];
      return (form ? prefix + rootOf.get(form) : word.replace(regular, "$1")).replace(/([a-z])\1/g, "$1");
    };
  }

  const stemmers = { fr: stemmer(LANGUAGES.fr), en: stemmer(LANGUAGES.en) };
  return (word, lang) => stemmers[lang](word);
})();
