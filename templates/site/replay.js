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
  const [slider, stage, play] = ["slider", "stage", "play"].map(byId);
  const scenes = steps.map((step) => step.querySelector(":not(.voided) > .scene")?.textContent);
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
    const found = slots.get(slot)?.findLast(([at]) => at <= index);
    const part = found?.[1].content.firstElementChild?.cloneNode(true);
    part?.classList.toggle("changed", index > 0 && found[0] === index);
    return part ? [part] : [];
  }

  function drawBoard(index) {
    const cards = [...slots.keys()].filter((slot) => slot !== "fight");
    const unfolded = [...byId("cards").querySelectorAll(".card:has([open])")].map((one) => one.dataset.who);
    byId("cards").replaceChildren(...cards.flatMap((slot) => slotAt(slot, index)));
    byId("fight").replaceChildren(...slotAt("fight", index));
    for (const one of byId("board").querySelectorAll("[data-who]")) {
      if (one.dataset.who === steps[index].dataset.active) one.setAttribute("aria-current", "true");
      one.querySelector("details")?.toggleAttribute("open", unfolded.includes(one.dataset.who));
    }
  }

  function show(wanted) {
    const index = Math.max(0, Math.min(steps.length - 1, wanted));
    if (index === current) return;
    const step = steps[index];
    steps[current]?.removeAttribute("aria-current");
    step.setAttribute("aria-current", "step");
    current = index;
    slider.value = index + 1;
    byId("position").textContent = `${index + 1} / ${steps.length}`;
    const scene = scenes.findLast((title, at) => title && at <= index);
    byId("scene").textContent = scenes[index] ? "" : scene;
    Object.assign(byId("permalink"), { href: `#${step.id}`, textContent: `#${step.id.slice(1)}` });
    stage.replaceChildren(step.querySelector(".told").cloneNode(true));
    drawBoard(index);
  }

  // Browsers limit how often an address may change, and a slider changes it very often.
  let addressing = null;
  function go(index) {
    show(index);
    clearTimeout(addressing);
    addressing = setTimeout(() => history.replaceState(null, "", `#${steps[current].id}`), 150);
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
  const showViewer = () => requestAnimationFrame(() => byId("viewer").scrollIntoView());

  // An entry that tells nothing has no step, so a link to it lands on the next one.
  function followAddress(address) {
    const entry = Number(address.match(/#e(\d+)$/)?.[1]);
    if (!entry) return;
    const index = steps.findIndex((step) => Number(step.id.slice(1)) >= entry);
    jump(index < 0 ? steps.length - 1 : index);
    showViewer();
  }

  slider.max = steps.length;
  slider.addEventListener("input", () => jump(slider.value - 1));
  byId("previous").addEventListener("click", () => jump(current - 1));
  byId("next").addEventListener("click", () => jump(current + 1));
  play.addEventListener("click", togglePlay);
  // Not `location`, which a delayed `go` may have overwritten since the link was followed.
  addEventListener("hashchange", (event) => followAddress(event.newURL));
  addEventListener("load", () => location.hash.startsWith("#e") && showViewer());
  addEventListener("keydown", (event) => {
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (modified || event.target.matches("input, select")) return;
    if (event.key === "ArrowLeft") jump(current - 1);
    else if (event.key === "ArrowRight") jump(current + 1);
    else if (event.key === " " && !event.target.matches("button, summary")) togglePlay();
    else return;
    event.preventDefault();
  });

  stage.parentElement.after(byId("board"));
  byId("viewer").hidden = false;
  byId("ending").remove();
  show(0);
  followAddress(location.hash);
})();
