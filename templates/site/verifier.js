// Checks an export as docs/format.md specifies: chain, receipts, withheld events, pictures, commitments
// and revealed dice. It knows no game's rules, so verdicts are left to `journal verify`.
//
// Verifier.verify(exportText, receiptText) returns, at once:
//   ok, problems   each problem is {entry, code, values}, first bad entry first; a code is a key of
//                  messages/LANG/evidence.json, and `values` fills its fields
//   pinned         the latest entry that a receipt vouches for, or null
//   receipts       those that it read
//   campaign, entry, events, absent, secret, secret_entries, withheld, rolls, voided_rolls
//                  as in `journal verify --json`
"use strict";

const Verifier = (() => {
  // SHA-256 is written out because crypto.subtle does not exist on a page served over plain http.
  const primes = [];
  for (let n = 2; primes.length < 64; n++) if (primes.every((p) => n % p)) primes.push(n);
  const fraction = (root) => (root % 1) * 2 ** 32;
  const INITIAL = Int32Array.from(primes.slice(0, 8), (p) => fraction(Math.sqrt(p)));
  const ROUNDS = Int32Array.from(primes, (p) => fraction(Math.cbrt(p)));
  const turn = (word, by) => (word >>> by) | (word << (32 - by));
  const words = new Int32Array(64);

  function compress(state, view, offset) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 64; i++) {
      if (i < 16) words[i] = view.getInt32(offset + 4 * i);
      else {
        const x = words[i - 15], y = words[i - 2];
        const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
        words[i] = words[i - 16] + words[i - 7] + mixed;
      }
      const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[i] + words[i];
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      h = g; g = f; f = e; e = (d + first) | 0;
      d = c; c = b; b = a; a = (first + second) | 0;
    }
    [a, b, c, d, e, f, g, h].forEach((word, i) => (state[i] += word));
  }

  function sha256(bytes) {
    const padded = new Uint8Array((bytes.length + 72) & ~63), view = new DataView(padded.buffer);
    padded.set(bytes);
    padded[bytes.length] = 0x80;
    view.setUint32(padded.length - 8, bytes.length >>> 29);
    view.setUint32(padded.length - 4, bytes.length << 3);
    const state = INITIAL.slice();
    for (let offset = 0; offset < padded.length; offset += 64) compress(state, view, offset);
    state.forEach((word, i) => view.setInt32(4 * i, word));
    return padded.slice(0, 32);
  }

  function hmac(key, message) {
    const block = (pad) => Uint8Array.from({ length: 64 }, (_, i) => (key[i] || 0) ^ pad);
    return sha256(concat([block(0x5c), sha256(concat([block(0x36), message]))]));
  }

  function concat(parts) {
    const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
    parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
    return whole;
  }

  const utf8 = new TextEncoder();
  const PAIRS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
  const hex = (bytes) => bytes.reduce((text, byte) => text + PAIRS[byte], "");
  const unhex = (text) => new Uint8Array(text.length >> 1).map((_, i) => parseInt(text.substr(2 * i, 2), 16));

  function pack(...fields) {
    return concat(fields.flatMap((field) => {
      const bytes = field instanceof Uint8Array ? field : utf8.encode(String(field));
      const size = bytes.length;
      return [[size >>> 24, size >>> 16, size >>> 8, size], bytes];
    }));
  }

  function face(key, roller, count, die, sides) {
    if (sides === "F") return face(key, roller, count, die, 3) - 2;
    const range = 1n << 64n, size = BigInt(sides);
    for (let attempt = 0; ; attempt++) {
      const digest = hmac(key, pack("journal/face/1", roller, count, die, attempt));
      const draw = BigInt("0x" + hex(digest.slice(0, 8)));
      if (draw < range - (range % size)) return Number(draw % size) + 1;
    }
  }

  const HEADER = /^\{"journal_export":1,"audience":"([^"]*)","events":(\d{1,15})\}$/;
  const LINE = new RegExp(
    '^\\{"position":(\\d{1,15}),"entry":(\\d{1,15}),"public":(true|false),"head":"([0-9a-f]{64})",' +
    '(?:"leaf":"([0-9a-f]{64})"|"salt":"([0-9a-f]{32})","event":(.*))\\}$', "s");
  const RECEIPT = /journal-([0-9a-f]{16})-(\d{1,15})-([0-9a-f]{64})/g;
  const REMNANT = /journal-[0-9a-f]{6}[-0-9a-f]*|[0-9a-f]{24,}/;

  function readLine(line) {
    const [whole, position, entry, flag, head, leaf, salt, stored] = LINE.exec(line) || [];
    if (!whole) return null;
    const record = { position: Number(position), entry: Number(entry), isPublic: flag === "true", head };
    if (leaf) return { ...record, leaf: unhex(leaf) };
    try {
      const event = JSON.parse(stored);
      if (!Number.isInteger(event.entry) || typeof event.type !== "string") return null;
      return { ...record, event, leaf: sha256(pack("journal/leaf/1", unhex(salt), stored)) };
    } catch {
      return null;
    }
  }

  // After a break it goes on from the head as stated, so that one fault is one problem.
  function chainCheck(report) {
    let position = 0, entry = -1, previous = ["00".repeat(32)];
    const heads = new Map();

    function read(record) {
      const { event, isPublic, head } = record, due = Math.min(record.entry, entry + 1);
      const interrupts = record.entry > due && event && event.type !== "line.typed";
      const blamed = interrupts ? Math.max(entry, 0) : due;
      const link = (from) =>
        hex(sha256(pack("journal/head/1", unhex(from), record.position, record.entry, +isPublic, record.leaf)));
      const computed = previous.map(link);
      previous = [head];
      if (record.position > position + 1) {
        const opens = event ? event.type === "line.typed" : !isPublic;
        report(opens && record.entry === entry + 1 ? Math.max(entry, 0) : due, "missing");
      } else if (record.position <= position || ![0, 1].includes(record.entry - entry)) {
        report(blamed, "misplaced");
      } else if (computed.length && !computed.includes(head)) {
        report(blamed, "altered");
        previous.push(computed.pop());
      }
      if (event && (event.entry !== record.entry || (event.audience === "players") !== isPublic)) {
        report(blamed, "mislabelled");
      }
      ({ position, entry } = record);
      heads.set(entry, head);
    }

    function skip(line) {
      if (Number(/"entry": ?(\d{1,15})/.exec(line)?.[1]) === entry + 1) entry++;
      report(Math.max(entry, 0), "unreadable");
      position++;
      previous = [];
    }

    function finish(found, receipts, header) {
      found.entry = Math.max(entry, 0);
      const cut = receipts.some(([, campaign, number]) => campaign === found.campaign && number > found.entry);
      const short = header && !cut ? header.events - position : 0;
      if (short) report(found.entry, short > 0 ? "cut-short" : "overlong", { count: Math.abs(short) });
      for (const [, campaign, number, head] of receipts) {
        const pinned = Number(number);
        if (campaign !== found.campaign) report(0, "other-campaign");
        else if (pinned > found.entry) report(found.entry + 1, "tail-cut", { pinned });
        else if (heads.get(pinned) !== head) report(pinned, "rewritten");
        else found.pinned = Math.max(pinned, found.pinned);
      }
    }
    return { read, skip, finish };
  }

  const serialOf = (proof) => JSON.stringify([proof.seed, proof.secret, proof.roller, proof.count]);

  // Gives the rolls that a `hide` accounts for, and the entries that are voided.
  function checkWithheld(disclosures, withheld, report) {
    const voided = new Set(), struck = new Set(), revealedAt = new Map();
    for (const { type, entry, target } of [...disclosures].reverse()) {
      if (voided.has(entry)) continue;
      if (type === "entry.voided") voided.add(target);
      if (type === "entry.voided" || type === "entry.fixed") struck.add(target);
    }
    const ofType = (type) => disclosures.filter((one) => one.type === type && one.audience === "players");
    for (const reveal of ofType("entry.revealed")) {
      if (!("place" in reveal || struck.has(reveal.entry))) revealedAt.set(reveal.target, reveal.entry);
    }
    const named = new Set(), onceNamed = new Set(), rolls = new Set();
    for (const hide of ofType("entry.hidden")) {
      const stands = !struck.has(hide.entry) && (revealedAt.get(hide.target) || 0) < hide.entry;
      hide.names.forEach((entry) => (stands ? named : onceNamed).add(entry));
      if (hide.names.some((entry) => withheld.has(entry))) hide.serials.forEach((one) => rolls.add(one));
    }
    for (const entry of withheld) {
      if (!named.has(entry)) report(entry, onceNamed.has(entry) ? "hide-lifted" : "never-hidden");
    }
    return [rolls, voided];
  }

  function seedBook(report) {
    const seeds = new Map(), book = { live: null, read, judge, finish: () => demand(book.live?.due) };

    function demand(entry) {
      if (book.live && entry) report(entry, "seed-not-revealed", { seed: book.live.seed });
    }

    function learn(seed, entry, written, secret) {
      const value = unhex(written), expected = secret ? seed.secret_commitment : seed.commitment;
      if (hex(sha256(pack("journal/commitment/1", value))) === expected) seed.values.set(secret, value);
      else {
        seed.discredited = true;
        report(entry, "wrong-seed", { seed: seed.seed });
      }
    }

    function read(event) {
      const { type, entry } = event, live = book.live;
      if (type === "session.ended") {
        if (live && !("place" in event)) live.due = live.due || entry;
      } else if ((event.audience === "players") === (type === "seed.kept")) report(entry, "malformed");
      else if (type === "seed.committed") {
        demand(live?.due || entry);
        if (!Number.isInteger(event.seed) || seeds.has(event.seed)) return report(entry, "malformed");
        const { seed, commitment, secret_commitment } = event;
        book.live = { seed, commitment, secret_commitment, values: new Map(), phrases: [] };
        seeds.set(seed, book.live);
      } else if (!live || event.seed !== live.seed) report(entry, "seed-not-live");
      else if (type === "seed.kept") {
        learn(live, entry, event.open, false);
        learn(live, entry, event.secret, true);
      } else if (type === "seed.revealed") {
        live.revealed = true;
        book.live = null;
        learn(live, entry, event.value, false);
      } else if (live.frozen) report(entry, "late-phrase");
      else live.phrases.push(event.text);
    }

    // A bad seed is reported where it is, so its rolls fail with no `blame` of their own.
    function judge({ proof, faces, sides }, blame) {
      const seed = seeds.get(proof.seed), value = seed?.values.get(proof.secret);
      if (!seed || seed.discredited) return "failed";
      if (!value) return "sealed";
      const key = sha256(pack("journal/key/1", value, ...(proof.secret ? [] : seed.phrases)));
      if (sides.every((size, die) => face(key, proof.roller, proof.count, die, size) === faces[die])) {
        return seed.revealed && !proof.secret ? "verified" : "sealed";
      }
      blame();
      return "failed";
    }
    return book;
  }

  const isDie = (sides) => sides === "F" || (Number.isInteger(sides) && sides >= 1 && sides <= 2 ** 32);

  function isWellFormed({ proof, faces, sides }) {
    const serial = [proof.seed, proof.count].every(Number.isInteger) && typeof proof.secret === "boolean";
    return serial && faces.length === sides.length && sides.length <= 1000 && sides.every(isDie);
  }

  function isProper(event) {
    const { origin, proof } = event.roll;
    if (origin !== "generated" || event.type !== "roll.made") return origin === "generated";
    const ownSeed = "place" in event || proof.secret !== (event.audience === "players");
    return ownSeed && proof.roller === (event.who ?? "gm");
  }

  function diceCheck(book, found, report) {
    const throws = new Map(), counts = new Map(), gaps = [], copies = [], retyped = [];

    function read(event) {
      const { roll, entry } = event, made = event.type === "roll.made", place = made ? event.place : undefined;
      if ("proof" in roll) {
        if (!isWellFormed(roll)) return report(entry, "malformed");
        if (!isProper(event)) report(entry, "wrong-source");
        const thrown = { entry, place, roll, serial: serialOf(roll.proof) };
        if (made && place === undefined) count(thrown);
        else copies.push(thrown);
      } else if (!["typed", "declared", "imported"].includes(roll.origin)) report(entry, "wrong-source");
      else if (place !== undefined) retyped.push(event);
      else if (made) found.rolls[roll.origin]++;
    }

    function count(thrown) {
      const { proof } = thrown.roll, series = serialOf({ ...proof, count: 0 });
      if (book.live?.seed !== proof.seed) report(thrown.entry, "seed-not-live");
      else if (!proof.secret) book.live.frozen = true;
      const next = (counts.get(series) || 0) + 1;
      if (proof.count < next) return report(thrown.entry, "count-rewound", { found: proof.count, next });
      if (proof.count > next) gaps.push([thrown.entry, proof, next]);
      counts.set(series, proof.count);
      throws.set(thrown.serial, thrown);
    }

    function finish(hidden, voided) {
      const mayBeUnseen = (proof) => hidden.has(serialOf(proof)) || (proof.secret && found.secret > 0);
      for (const { entry, roll } of throws.values()) {
        found.rolls[book.judge(roll, () => report(entry, "wrong-faces"))]++;
        found.voided_rolls += voided.has(entry);
      }
      found.rolls.withheld = [...hidden].filter((serial) => !throws.has(serial)).length;
      for (const [entry, proof, next] of gaps) {
        if (proof.secret && found.secret) continue;
        let count = next;
        while (count < proof.count && hidden.has(serialOf({ ...proof, count }))) count++;
        if (count < proof.count) report(entry, "count-skipped", { found: proof.count, next });
      }
      const dice = (roll) => JSON.stringify([roll.faces, roll.sides]);
      for (const { entry, place, roll, serial } of copies) {
        const first = throws.get(serial);
        const faithful = first
          ? first.entry <= entry && (place ?? first.entry) === first.entry && dice(first.roll) === dice(roll)
          : mayBeUnseen(roll.proof) && book.judge(roll, () => {}) !== "failed";
        if (!faithful) report(entry, "dice-changed");
      }
      const kept = new Set(copies.map(({ entry, serial }) => entry + serial)), all = [...throws.values()];
      for (const { entry, place } of retyped) {
        if (all.some((one) => one.entry === place && !kept.has(entry + one.serial))) report(entry, "dice-changed");
      }
    }
    return { read, finish };
  }

  const PICTURE = /^\{"picture":"([0-9a-f]{64})","data":"([A-Za-z0-9+/]*={0,2})"\}$/;

  function pictureCheck(report) {
    const named = new Map(), carried = new Set();

    function name({ picture, entry }) {
      if (!picture.match(/^[0-9a-f]{64}$/)) report(entry, "malformed");
      else named.set(picture, entry);
    }

    function read(line) {
      const [, hash, data] = PICTURE.exec(line) || [];
      if (!named.has(hash) || data.length % 4) return report(0, "picture-stray");
      const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
      carried.add(hash);
      if (!data) report(named.get(hash), "picture-lost");
      else if (hex(sha256(bytes)) !== hash) report(named.get(hash), "picture-altered");
    }

    const requireAll = () => named.forEach((entry, hash) => carried.has(hash) || report(entry, "picture-missing"));
    return { name, read, requireAll };
  }

  const SEED_EVENTS = ["seed.committed", "seed.kept", "phrase.added", "seed.revealed", "session.ended"];
  const DISCLOSURES = ["entry.revealed", "entry.voided", "entry.fixed"];

  // The GM's export leaves nothing out, and no other shows what only the GM may see.
  const belongs = ({ event }, { isFull }) => (event ? isFull || !["gm", "seed"].includes(event.audience) : !isFull);

  function inspect(header, lines, receipts, found, report) {
    const chain = chainCheck(report), book = seedBook(report), dice = diceCheck(book, found, report);
    const disclosures = [], withheld = new Set(), openEntries = new Set();
    const pictures = pictureCheck(report);

    function examine(event) {
      if (event.type === "campaign.created") {
        if (found.events > 1 || typeof event.id !== "string") return report(event.entry, "malformed");
        found.campaign = event.id;
      } else if (event.type === "entry.hidden") {
        const names = [...event.entries, ...event.traces].filter((entry) => entry < event.entry);
        disclosures.push({ ...event, names, serials: event.rolls.map(serialOf) });
      } else if (DISCLOSURES.includes(event.type)) disclosures.push(event);
      else if (event.type === "picture.added") pictures.name(event);
      else if (SEED_EVENTS.includes(event.type)) book.read(event);
      if ("roll" in event || event.type === "roll.made") dice.read(event);
    }

    for (const line of lines) {
      if (line.startsWith('{"picture":')) { pictures.read(line); continue; }
      const record = readLine(line);
      found.events++;
      if (!record) { chain.skip(line); continue; }
      chain.read(record);
      if (header && !belongs(record, header)) report(0, "relabelled");
      if (record.event || record.isPublic) openEntries.add(record.entry);
      if (record.event) {
        try { examine(record.event); } catch { report(record.event.entry, "malformed"); }
      } else if (record.isPublic) {
        found.withheld++;
        withheld.add(record.entry);
      } else found.secret++;
    }
    if (found.campaign === null) report(0, "no-beginning");
    chain.finish(found, receipts, header);
    found.secret_entries = found.entry + 1 - openEntries.size;
    if (header?.isFull) pictures.requireAll();
    book.finish();
    dice.finish(...checkWithheld(disclosures, withheld, report));
  }

  function verify(exportText, receiptText) {
    const rolls = { verified: 0, sealed: 0, typed: 0, declared: 0, imported: 0, withheld: 0, failed: 0 };
    const counts = { events: 0, absent: 0, secret: 0, secret_entries: 0, withheld: 0, voided_rolls: 0 };
    const found = { campaign: null, entry: 0, pinned: null, ...counts, rolls };
    const problems = new Map();
    const report = (entry, code, values = {}) => {
      if (!problems.has(entry + code)) problems.set(entry + code, { entry, code, values });
    };
    const pasted = (receiptText || "").toLowerCase().replace(/\s/g, ""), receipts = [...pasted.matchAll(RECEIPT)];
    if (pasted && !receipts.length) report(0, "not-a-receipt", { text: receiptText.slice(0, 120) });
    const [remnant] = REMNANT.exec(pasted.replace(RECEIPT, " ")) ?? [];
    if (remnant) report(0, "not-a-receipt", { text: remnant.slice(0, 120) });

    // `trim` also takes a byte-order mark and carriage returns.
    const lines = exportText.split("\n").map((line) => line.trim()).filter(Boolean);
    const stated = HEADER.exec(lines[0]), header = stated && { isFull: stated[1] === "gm", events: Number(stated[2]) };
    const first = header ? 1 : lines.slice(0, 2).findIndex(readLine);
    const version = Number(/^\{"journal_export":(\d{1,9})/.exec(lines[0])?.[1]);
    if (version > 1) report(0, "newer-export", { found: version, known: 1 });
    else if (!header) report(0, "not-an-export");
    if (first >= 0 && !(version > 1)) inspect(header, lines.slice(first), receipts, found, report);
    found.absent = Math.max((header ? header.events : 0) - found.events, 0);

    const ok = problems.size === 0, sorted = [...problems.values()].sort((a, b) => a.entry - b.entry);
    const read = [...new Set(receipts.map(([whole]) => whole))];
    return { ...found, ok, problems: sorted, pinned: ok ? found.pinned : null, receipts: read };
  }

  return { verify };
})();

if (typeof module === "object") module.exports = Verifier;
