// The replay viewer. It only shows what the page already holds: each step of the transcript carries,
// in <template> elements, the parts of the board that it changes.
"use strict";
(() => {
  const PAUSE = 1400; // milliseconds on a step, and then some for each letter to read
  const PER_LETTER = 28;
  const LONGEST_PAUSE = 9000;

  const byId = (id) => document.getElementById(id);
  const steps = [...document.querySelectorAll(".steps > li[id]")];
  if (steps.length === 0) return;
  const [viewer, slider, stage, play, missing] = ["viewer", "slider", "stage", "play", "missing"].map(byId);
  const scenes = steps.map((step) => step.querySelector(":not(.voided) > .scene")?.textContent);
  const entryOf = (step) => Number(step.id.slice(1));
  let current = -1;
  let timer = null;

  const slots = new Map(); // slot → [[step index, template], …]
  steps.forEach((step, index) => {
    for (const template of step.querySelectorAll(":scope > template")) {
      const slot = template.dataset.slot;
      if (!slots.has(slot)) slots.set(slot, []);
      slots.get(slot).push([index, template]);
    }
  });

  function slotAt(slot, index) {
    const found = slots.get(slot)?.filter(([at]) => at <= index).pop();
    const part = found?.[1].content.firstElementChild?.cloneNode(true);
    part?.classList.toggle("changed", index > 0 && found[0] === index);
    return part ? [part] : [];
  }

  // The scenes, and the steps at which a fight comes on the board.
  function listLandmarks() {
    const landmarks = byId("landmarks");
    if (!landmarks) return; // a campaign's own replay.html may have none
    const isFighting = (index) => slotAt("fight", index).length > 0;
    const fights = (slots.get("fight") ?? []).map(([at]) => at).filter((at) => isFighting(at) && !isFighting(at - 1));
    steps.forEach((step, index) => {
      const fight = fights.includes(index) && (step.querySelector(".beat")?.textContent ?? landmarks.dataset.fight);
      const textContent = scenes[index] ?? fight;
      if (!textContent) return;
      const item = landmarks.querySelector("ol").appendChild(document.createElement("li"));
      item.append(Object.assign(document.createElement("a"), { href: `#${step.id}`, textContent }));
      landmarks.hidden = false;
    });
  }

  function drawBoard(index) {
    const cards = [...slots.keys()].filter((slot) => slot !== "fight");
    const unfolded = [...byId("cards").querySelectorAll("[open]")].map((one) => one.closest(".card").dataset.who);
    byId("cards").replaceChildren(...cards.flatMap((slot) => slotAt(slot, index)));
    byId("fight").replaceChildren(...slotAt("fight", index));
    for (const one of byId("board").querySelectorAll("[data-who]")) {
      if (one.dataset.who === steps[index].dataset.active) one.setAttribute("aria-current", "true");
      one.querySelector("details")?.toggleAttribute("open", unfolded.includes(one.dataset.who));
    }
  }

  function show(wanted) {
    const index = Math.max(0, Math.min(steps.length - 1, wanted));
    missing.hidden = true;
    if (index === current) return;
    const step = steps[index];
    steps[current]?.removeAttribute("aria-current");
    step.setAttribute("aria-current", "step");
    current = index;
    slider.value = index + 1;
    byId("position").textContent = `${index + 1} / ${steps.length}`;
    byId("scene").textContent = scenes[index] ? "" : scenes.slice(0, index).filter(Boolean).pop();
    Object.assign(byId("permalink"), { href: `#${step.id}`, textContent: `#${entryOf(step)}` });
    stage.replaceChildren(step.querySelector(".told").cloneNode(true));
    drawBoard(index);
  }

  // On a phone, the step and the card that it changes only fit once the title is scrolled away.
  function keepInSight() {
    const [changed, player] = [viewer.querySelector(".card.changed"), byId("player")];
    const { top, bottom } = viewer.getBoundingClientRect();
    const floor = getComputedStyle(player).position === "sticky" ? innerHeight - player.offsetHeight : innerHeight;
    const overflow = (part) => Math.max(0, part.getBoundingClientRect().bottom - floor);
    if (top > innerHeight || bottom < innerHeight / 2) return; // the reader is in the transcript
    if (overflow(changed ?? stage) || stage.getBoundingClientRect().top < 0) viewer.scrollIntoView();
    if (changed) scrollBy(0, overflow(changed));
  }

  // Browsers limit how often an address may change, and a slider changes it very often.
  let addressing = null;
  function writeAddress() {
    if (addressing !== null) history.replaceState(null, "", `#${steps[current].id}`);
    cancelAddress();
  }

  function cancelAddress() {
    clearTimeout(addressing);
    addressing = null;
  }

  function go(index) {
    show(index);
    keepInSight();
    cancelAddress();
    addressing = setTimeout(writeAddress, 150);
  }

  function setPlaying(playing) {
    clearTimeout(timer);
    timer = null;
    if (playing && current < steps.length - 1) {
      const pause = Math.min(PAUSE + PER_LETTER * stage.innerText.length, LONGEST_PAUSE);
      timer = setTimeout(() => (go(current + 1), setPlaying(true)), pause / byId("speed").value);
    }
    play.textContent = timer === null ? play.dataset.play : play.dataset.pause;
  }

  function jump(index) {
    setPlaying(false);
    go(index);
  }

  function togglePlay() {
    if (timer === null && current === steps.length - 1) go(0);
    setPlaying(timer === null);
  }

  // Left to itself, the browser would scroll to the step in the transcript.
  const showViewer = () => requestAnimationFrame(() => (viewer.scrollIntoView(), keepInSight()));

  // An entry that tells nothing has no step, so a link to it lands on the next one, and says so.
  function followAddress(address) {
    const entry = Number(address.match(/#e(\d+)$/)?.[1] ?? NaN);
    if (Number.isNaN(entry)) return /#./.test(address) || (setPlaying(false), cancelAddress(), show(0));
    const index = steps.findIndex((step) => entryOf(step) >= entry);
    jump(index < 0 ? steps.length - 1 : index);
    const shown = entryOf(steps[current]);
    missing.textContent = missing.dataset.text.replace("%1", entry).replace("%2", shown);
    missing.hidden = shown === entry;
    if (!missing.hidden) cancelAddress();
    showViewer();
  }

  // The address is written before any link is followed, so that Back returns to this very step.
  function followLink(event) {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    writeAddress();
    setPlaying(false);
    if (link.pathname !== location.pathname || !/^#e\d+$/.test(link.hash)) return;
    event.preventDefault();
    if (link.hash !== location.hash) history.pushState(null, "", link.hash);
    followAddress(link.hash);
  }

  // Space belongs to a control that was reached by the keyboard, not to one that was clicked.
  let wasClicked = false;
  function press(event) {
    const { key, target } = event;
    if (key === "Tab") wasClicked = false;
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (key === " " && (wasClicked || !target.matches("button, summary, select"))) {
      if (event.type === "keydown" && !event.repeat) togglePlay();
    } else if (step && event.type === "keydown" && !target.matches("input, select")) jump(current + step);
    else return;
    event.preventDefault();
  }

  slider.max = steps.length;
  slider.addEventListener("input", () => jump(slider.value - 1));
  byId("previous").addEventListener("click", () => jump(current - 1));
  byId("next").addEventListener("click", () => jump(current + 1));
  play.addEventListener("click", togglePlay);
  // Not `location`, which a delayed `go` may have overwritten since the link was followed.
  addEventListener("hashchange", (event) => followAddress(event.newURL));
  addEventListener("load", () => location.hash.startsWith("#e") && showViewer());
  addEventListener("click", followLink);
  addEventListener("pointerdown", () => (wasClicked = true));
  addEventListener("keydown", press);
  addEventListener("keyup", press); // on which some browsers click a button

  history.scrollRestoration = "manual";
  stage.parentElement.after(byId("board"));
  viewer.hidden = false;
  byId("ending").remove();
  listLandmarks();
  show(0);
  followAddress(location.hash);
})();
