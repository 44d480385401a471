// The form around verifier.js: it finds the export, and says what it checked and what it did not.
"use strict";
(() => {
  const MOST_PROBLEMS = 50;
  // The innocent causes of a receipt's failure, to rule out before accusing anyone.
  const RECEIPT_HINTS = { rewritten: "hint.miscopied", "other-campaign": "hint.miscopied", "tail-cut": "hint.older" };
  const [form, receipt, file, verdict, download, today] = ["check", "receipt", "file", "verdict", "download", "today"].map(
    (id) => document.getElementById(id),
  );
  const wording = JSON.parse(document.getElementById("wording").textContent);
  const lang = document.documentElement.lang;
  const isOnDisk = location.protocol === "file:";
  let question = 0; // rises whenever the form changes, so that no verdict outlives what it is about

  // The catalogues' fields: {name}, {count:,} and {count:die|dice}.
  function say(key, values = {}) {
    return wording[key].replaceAll("`", "").replace(/\{(\w+)(?::([^}]*))?\}/g, (_, name, format = "") => {
      const value = values[name];
      if (format === ",") return value.toLocaleString(lang);
      if (!format.includes("|")) return value;
      return format.split("|")[new Intl.PluralRules(lang).select(value) === "one" ? 0 : 1];
    });
  }

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  // A page opened from a file may not fetch, so the same lines lie beside it as a script.
  async function readScript() {
    if (typeof EXPORT_LINES === "undefined") {
      await new Promise((onload, onerror) => {
        document.head.append(Object.assign(element("script"), { onload, onerror, src: "export.js" }));
      });
    }
    return EXPORT_LINES.join("");
  }

  // Notepad saves in any of these. A wrong reading cannot pass, since the hashes are of the text.
  function decode(bytes) {
    const marked = { "239,187": "utf-8", "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2)];
    if (marked) return { text: new TextDecoder(marked).decode(bytes), wasResaved: true };
    try {
      return { text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
    } catch {
      return { text: new TextDecoder("windows-1252").decode(bytes), wasResaved: true };
    }
  }

  // Gives its `text`, and a sentence that is its `name`.
  async function readExport() {
    const [chosen] = file.files;
    if (chosen) return { ...decode(new Uint8Array(await chosen.arrayBuffer())), name: say("source.chosen", chosen) };
    if (isOnDisk) return { text: await readScript(), name: say("source.script") };
    const response = await fetch("export.jsonl", { cache: "no-store" });
    if (!response.ok) throw new Error(response.statusText);
    return { text: await response.text(), name: say("source.site") };
  }

  const paragraphs = (...sentences) => sentences.filter(Boolean).map((one) => element("p", one));
  const list = (title, ...items) => [
    element("h3", say(title)),
    element("ul", ...items.flat().filter(Boolean).map((one) => element("li", one))),
  ];

  function show(tone, title, ...parts) {
    verdict.className = tone;
    verdict.replaceChildren(element("h2", title), ...parts.flat());
  }

  function showSuccess(found, source) {
    const { entry, pinned, rolls, receipts } = found;
    const counted = Object.entries(rolls).filter(([, count]) => count);
    const tally = counted.map(([kind, count]) => say(`rolls.${kind}`, { count })).join(", ");
    const unproven = rolls.typed + rolls.declared + rolls.imported;
    const history =
      pinned === null
        ? [say("verify.consistent", { entry, count: found.events }), say("no-receipt")]
        : [say("verify.pinned", { entry: pinned }), pinned < entry && say("verify.beyond", { entry })];
    show(
      pinned === null ? "" : "good",
      pinned === null ? say("consistent") : say("pinned", { count: receipts.length }),
      paragraphs(
        ...history,
        receipts.length === 1 && receipts[0] === today.textContent && say("todays"),
        tally && say("verify.rolls", { rolls: tally }),
        found.voided_rolls && say("verify.voided", { count: found.voided_rolls }),
      ),
      list(
        "checked",
        source.name,
        say("checked.chain", { count: found.events }),
        receipts.map((one) => say("checked.receipt", { entry: one.split("-")[2] })),
        rolls.verified && say("checked.dice", { count: rolls.verified }),
      ),
      list(
        "unchecked",
        say("unchecked.pages"),
        file.files.length ? say("unchecked.own") : isOnDisk && say("unchecked.file"),
        rolls.sealed && say("verify.sealed"),
        unproven && say("unchecked.dice", { count: unproven }),
        tally && say("unchecked.rules"),
        found.secret_entries && say("verify.secret", { count: found.secret_entries }),
        found.withheld && say("verify.withheld", { count: found.withheld }),
      ),
    );
  }

  function showFailure({ problems }, source) {
    const misread = problems.find(({ code }) => code === "not-a-receipt");
    if (misread) {
      return show("", say("not-a-receipt", misread.values), paragraphs(say("no-verdict"), say("not-a-receipt.hint")));
    }
    const [{ entry, code }] = problems;
    const isReceiptAlone = problems.every((one) => one.code in RECEIPT_HINTS);
    const hint = isReceiptAlone ? RECEIPT_HINTS[code] : source.wasResaved && "hint.resaved";
    show(
      "bad",
      say(entry ? "verify.failed" : "failed", { count: problems.length, entry }),
      paragraphs(hint && say(hint), ...problems.slice(0, MOST_PROBLEMS).map(inWords), say("verify.mend-export")),
      list("read", source.name),
    );
  }

  // Entry 0 stands for the whole file, or the receipt.
  function inWords({ entry, code, values }) {
    const cause = say(code, values);
    return entry ? say("verify.problem", { entry, cause }) : cause;
  }

  function forget() {
    question++;
    verdict.className = "";
    verdict.replaceChildren();
  }

  form.addEventListener("input", forget);
  file.addEventListener("change", forget);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const asked = ++question;
    show("", say("working"));
    const source = await readExport().catch(() => null);
    if (asked !== question) return;
    if (!source) return show("", say("no-export"), paragraphs(say("no-export.hint")));
    const found = Verifier.verify(source.text, receipt.value);
    (found.ok ? showSuccess : showFailure)(found, source);
  });

  // From disk, the export on offer is the one that this page can check.
  download.addEventListener("click", async (event) => {
    if (!isOnDisk) return;
    event.preventDefault();
    const href = await readScript().then((text) => URL.createObjectURL(new Blob([text])), () => download.href);
    Object.assign(element("a"), { href, download: "export.jsonl" }).click();
  });
  form.hidden = false;
})();
