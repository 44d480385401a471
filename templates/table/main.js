// What each kind of button and form does. The server's pages say it with `data-` attributes.
import { element, refuse, say } from "./answers.js";
import { follow, keepReceipts, refresh } from "./live.js";
import { play } from "./outbox.js";
import { openPanel, panel } from "./panel.js";
import "./pictures.js";
import { page, post, request } from "./server.js";
import { press, showOwnDice } from "./tray.js";
import { draft } from "./typing.js";

const DOUBLE_TAP = { milliseconds: 350, pixels: 24 };
const LONG_WORK = 300000; // milliseconds, for a demo or a site to be written

// The second of a double tap would land on whatever the first has put under the thumb.
let last = { timeStamp: -Infinity, target: null };
function dropDoubleTap(event) {
  const repeats = event.target.closest(".pad [data-key], .switch, .field, #line");
  if (!event.detail || repeats?.contains(last.target)) return;
  const isNear = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP.pixels;
  if (isNear && event.timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds) {
    event.preventDefault();
    event.stopPropagation();
  } else last = event;
}

async function send(button) {
  const { post: path, body, done } = button.dataset;
  button.disabled = true;
  const answer = await post(path, JSON.parse(body ?? "{}"), LONG_WORK);
  button.disabled = false;
  if (!answer.ok) return refuse(answer);
  const { path: folder, url, qr, said } = answer.body;
  const code = qr ? [Object.assign(new Image(), { src: qr, alt: "", className: "qr" })] : [];
  if (done) say(element("p", done), element("code", folder ?? url, "receipt"), ...code);
  if (said) say(...said.map((line) => element("p", line)));
  refresh();
}

function showTab(button) {
  page.tab = button.dataset.tab;
  for (const one of button.parentElement.children) one.setAttribute("aria-pressed", one === button);
  scrollTo(0, 0);
}

const BUTTONS = {
  "button[data-line], button[data-tray]": press,
  "button[data-panel]": (button) => openPanel(button.dataset.panel),
  "button[data-post]": send,
  "button[data-tab]": showTab,
  "button[data-draft]": (button) => draft(button.dataset.draft),
  "button[data-close]": (button) => button.closest("dialog").close(),
};

async function saveSheet(form) {
  const changed = [...form.querySelectorAll("[data-key]")].filter((one) => one.value !== one.dataset.was);
  const { name, description, secret } = form.elements;
  const described = description.value !== description.defaultValue ? description.value : "";
  if (!name && !changed.length && !described) return panel.close();
  const values = Object.fromEntries(changed.map((one) => [one.dataset.key, one.value]));
  const answer = await post(form.dataset.sheet, { name: name?.value, description: described, secret: secret?.checked, values });
  if (answer.ok) await play(answer.body.line);
  else refuse(answer);
}

// The lobby and the door: the answer changes the cookie, and so the page.
async function enter(form, button) {
  const game = form.querySelector("[data-game]:checked")?.dataset.game || undefined;
  const body = { ...Object.fromEntries(new FormData(form)), game, ...(button.name && { [button.name]: button.value }) };
  const answer = await post(form.dataset.send, body, LONG_WORK);
  if (answer.ok) location.reload();
  else refuse(answer);
}

document.addEventListener("click", dropDoubleTap, true);
document.addEventListener("click", ({ target }) => {
  if (target.id === "tray" || (target === panel && !panel.querySelector("[data-sheet]"))) target.close();
  if (target.closest("#answer") && page.page === "seat" && !target.closest("button")) say();
  const question = target.closest("[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) return;
  for (const [selector, act] of Object.entries(BUTTONS)) {
    if (target.closest(selector)) act(target.closest(selector));
  }
});
panel.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="/ui/about/"]');
  if (!link) return;
  event.preventDefault();
  openPanel(link.getAttribute("href"));
});
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-sheet], [data-send]")) return;
  event.preventDefault();
  submitter.disabled = true;
  await (form.dataset.sheet ? saveSheet(form) : enter(form, submitter));
  submitter.disabled = false;
});

let active;
function followTheTurn() {
  const now = document.querySelector(".members [aria-current], .turn.mine");
  if (now && now.id !== active && matchMedia("(min-width: 62rem)").matches) now.scrollIntoView({ block: "nearest" });
  if (now && now.id !== active && page.page === "seat" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  active = now?.id;
  showOwnDice();
}
document.addEventListener("refreshed", followTheTurn);
document.addEventListener("sent", () => {
  document.getElementById("scroll")?.scrollTo(0, 0);
  if (page.page === "seat") scrollTo(0, 0);
});

followTheTurn();
if (page.page === "seat") keepReceipts();
follow();
