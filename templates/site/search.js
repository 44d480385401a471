// Searches ENTRIES, which search-index.js defines as rows of [entry, page, place, text].
"use strict";
(() => {
  const PAGE = 50;
  const PLAIN = { œ: "oe", æ: "ae", ø: "o", đ: "d", ł: "l", ß: "ss", ς: "σ", "’": "'", "‘": "'", ʼ: "'" };
  const [form, query, results, count, more] = ["search", "query", "results", "count", "more"].map(
    (id) => document.getElementById(id),
  );

  const fold = (text) =>
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .replace(/[œæøđłßς’‘ʼ]/g, (letter) => PLAIN[letter]);
  const folded = ENTRIES.map(([entry, , , text]) => `#${entry} ${fold(text)}`);

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function marked(text, words) {
    return text
      .split(/([\p{L}\p{M}\p{N}]+)/u)
      .map((piece) => (words.some((word) => fold(piece).includes(word)) ? element("mark", {}, piece) : piece));
  }

  function result([entry, page, place, text], words) {
    const link = element("a", { href: `${page}#e${entry}` }, `${place} · #${entry}`);
    return element("li", {}, link, element("p", {}, ...marked(text, words)));
  }

  function search(limit) {
    const words = fold(query.value).split(/[\s"“”«»]+/).filter(Boolean);
    const matches = (_, index) => words.every((word) => folded[index].includes(word));
    const found = words.length ? ENTRIES.filter(matches) : [];
    const { none, one, many } = count.dataset;
    const sentence = [none, one][found.length] ?? many.replace("%", found.length);
    count.textContent = words.length ? sentence : "";
    results.replaceChildren(...found.slice(0, limit).map((row) => result(row, words)));
    more.hidden = found.length <= limit;
  }

  const remember = () => history.replaceState(null, "", `#${encodeURIComponent(query.value)}`);
  query.addEventListener("input", () => search(PAGE));
  query.addEventListener("change", remember);
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => {
    const first = results.children.length;
    search(first + PAGE);
    results.children[first].querySelector("a").focus();
  });

  form.hidden = false;
  query.value = new URLSearchParams(`q=${location.hash.slice(1)}`).get("q");
  query.focus();
  search(PAGE);
})();
