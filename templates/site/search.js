// Searches ENTRIES, which search-index.js defines as rows of [entry, page, place, text].
// The entry is 0 for a character's or a place's own page, whose `place` is its name and kind.
// One entry may have several rows.
"use strict";
(() => {
  const PAGE = 50;
  const PLAIN = { œ: "oe", æ: "ae", ø: "o", đ: "d", ł: "l", ß: "ss", ς: "σ" };
  const WORD = /([\p{L}\p{M}\p{N}]+)/gu;
  const ELISION = /(^|\P{L})(?:[cdjlmnst]|qu)['’ʼ](?=\p{L})/giu;
  const lang = document.documentElement.lang;
  const [form, query, results, count, more] = ["search", "query", "results", "count", "more"].map(
    (id) => document.getElementById(id),
  );

  const fold = (text) =>
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .replace(/[œæøđłßς]/g, (letter) => PLAIN[letter]);
  const wordsOf = (text) => fold(text).match(WORD) ?? [];
  // With a space on either side of each word, so that a whole one can be asked for.
  const rows = ENTRIES.map((row) => {
    const [entry, , place, text] = row;
    return { row, words: ` ${[...(entry ? [`#${entry}`] : wordsOf(place)), ...wordsOf(text)].join(" ")} ` };
  });

  const formsByStem = new Map();
  for (const word of new Set(rows.flatMap(({ words }) => words.trim().split(" ")))) {
    const stem = stemOf(word, lang);
    formsByStem.set(stem, [...(formsByStem.get(stem) ?? []), ` ${word} `]);
  }

  // For each word typed, the strings that answer it: the word itself, then its other forms.
  function terms(typed) {
    const entry = /^\s*(#\d+)\s*$/.exec(typed)?.[1];
    if (entry) return [[` ${entry} `]];
    const words = wordsOf(typed.replace(ELISION, "$1"));
    return words.map((word) => [word, ...(formsByStem.get(stemOf(word, lang)) ?? [])]);
  }

  // First the page of that name; then pages, and entries, that hold the very words; then the rest.
  // Each entry comes once.
  function find(wanted) {
    const found = rows.filter(({ words }) => wanted.every((forms) => forms.some((form) => words.includes(form))));
    const holds = (text) => wanted.every(([word]) => text.includes(word));
    const rank = ({ row: [entry, , place], words }) =>
      !entry && holds(fold(place)) ? 0 : (holds(words) ? 1 : 3) + (entry ? 1 : 0);
    const once = new Map();
    for (const { row } of found.sort((a, b) => rank(a) - rank(b))) {
      if (!once.has(row[0] || row[1])) once.set(row[0] || row[1], row);
    }
    return [...once.values()];
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  // A long text is cut down to the words around the first that was asked for.
  function marked(text, forms) {
    const pieces = text.split(WORD);
    const isWanted = (piece) => forms.some((form) => ` ${fold(piece)} `.includes(form));
    const first = pieces.length > 120 ? Math.max(0, pieces.findIndex(isWanted) - 30) : 0;
    const shown = pieces.slice(first, first + 120).map((one) => (isWanted(one) ? element("mark", {}, one) : one));
    return [first ? "… " : "", ...shown, first + 120 < pieces.length ? " …" : ""];
  }

  function result([entry, page, place, text], forms) {
    const link = element("a", { href: entry ? `${page}#e${entry}` : page }, entry ? `${place} · #${entry}` : place);
    return element("li", {}, link, element("p", {}, ...marked(text, forms)));
  }

  function search(limit) {
    const wanted = terms(query.value);
    const found = wanted.length ? find(wanted) : [];
    const { none, one, many } = count.dataset;
    const sentence = [none, one][found.length] ?? many.replace("%", found.length);
    count.textContent = query.value.trim() ? sentence : "";
    results.replaceChildren(...found.slice(0, limit).map((row) => result(row, wanted.flat())));
    more.hidden = found.length <= limit;
  }

  // Back then finds the same words, as many results, and the one that was opened.
  function remember(event) {
    const opened = [...results.children].indexOf(event.target.closest("li"));
    const place = opened < 0 ? null : { opened, shown: results.children.length, scrolled: scrollY };
    history.replaceState(place, "", `#${encodeURIComponent(query.value)}`);
  }

  function resume() {
    const place = history.state;
    query.value = new URLSearchParams(`q=${location.hash.slice(1)}`).get("q");
    search(Math.max(place?.shown ?? 0, PAGE));
    (results.children[place?.opened]?.querySelector("a") ?? query).focus({ preventScroll: true });
    scrollTo(0, place?.scrolled ?? 0);
  }

  query.addEventListener("input", () => search(PAGE));
  query.addEventListener("change", remember);
  results.addEventListener("click", remember);
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => {
    const first = results.children.length;
    search(first + PAGE);
    results.children[first].querySelector("a").focus();
  });
  addEventListener("hashchange", resume);

  history.scrollRestoration = "manual";
  form.hidden = false;
  resume();
})();
