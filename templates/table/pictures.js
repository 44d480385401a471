// Looking at a picture, and on the console adding one that is picked, dropped or pasted.
import { refuse, say } from "./answers.js";
import { refresh } from "./live.js";
import { newKey, play } from "./outbox.js";
import { openPanel, panel } from "./panel.js";
import { page, recall, remember, request } from "./server.js";

const PATIENCE = 120000; // milliseconds
const lightbox = document.getElementById("lightbox");
const large = lightbox.querySelector("img");
const form = () => panel.open && panel.querySelector("#new-picture");

function view({ src, alt }, shownBy = "") {
  Object.assign(large, { src, alt });
  lightbox.querySelector("p").textContent = alt;
  lightbox.dataset.shownBy = shownBy;
  lightbox.classList.remove("zoomed");
  if (!lightbox.open) lightbox.showModal();
}

// Enlarges around the point that was tapped.
function zoom({ offsetX, offsetY }) {
  const [x, y] = [offsetX / large.clientWidth, offsetY / large.clientHeight];
  lightbox.classList.toggle("zoomed");
  const frame = large.parentElement;
  frame.scrollTo(x * large.clientWidth - frame.clientWidth / 2, y * large.clientHeight - frame.clientHeight / 2);
}

// What the GM shows opens once, and never over a roll that is being made or a line being typed.
function followTheGm() {
  const shown = document.querySelector("[data-shown]");
  const { shownBy } = lightbox.dataset;
  const isStillThere = [...document.querySelectorAll(".thumb img")].some(({ src }) => src === large.src);
  if (shownBy ? shownBy !== shown?.id : !isStillThere) lightbox.close();
  const isBusy = document.querySelector("#tray[open]") || document.getElementById("line")?.value;
  if (!shown || isBusy || recall("shown") === shown.id) return;
  remember("shown", shown.id);
  view(shown.querySelector("img"), shown.id);
}

async function openForm(of = "", file = null) {
  const isOpen = form() || (await openPanel(`/ui/picture?of=${of}`));
  if (!isOpen || !file) return;
  const files = new DataTransfer();
  files.items.add(file);
  form().elements.file.files = files.files;
  preview();
}

function refuseFile(name, message, hint) {
  refuse({ body: { error: { message: message.replace("%s", () => name), hint } } });
}

function isTooLarge({ size, name }) {
  const { most, tooLarge, tooLargeHint } = form().dataset;
  if (size > most) refuseFile(name, tooLarge, tooLargeHint);
  return size > most;
}

function preview() {
  const [file] = form().elements.file.files;
  const image = form().querySelector(".preview");
  form().dataset.key = newKey();
  image.hidden = true;
  say();
  if (!file || isTooLarge(file)) return;
  image.onload = () => (image.hidden = false);
  const { unfit, unfitHint } = form().dataset;
  image.onerror = () => refuseFile(file.name, unfit, unfitHint);
  const reader = Object.assign(new FileReader(), { onload: () => (image.src = reader.result) });
  reader.readAsDataURL(file);
}

async function upload(sent, button) {
  const { file: { files: [file] }, of, caption } = sent.elements;
  if (isTooLarge(file)) return;
  const query = { of: of.value, caption: caption.value, secrecy: button.value, name: file.name, key: sent.dataset.key };
  const options = { method: "POST", body: file, headers: { "X-CSRF-Token": page.csrf } };
  const buttons = sent.querySelectorAll(".actions button");
  for (const one of buttons) one.disabled = true;
  const answer = await request(`/api/pictures?${new URLSearchParams(query)}`, options, PATIENCE);
  for (const one of buttons) one.disabled = false;
  if (!answer.ok) return refuse(answer);
  panel.close();
  if ("show" in button.dataset) await play(answer.body.show);
  refresh();
}

function take(event, [file]) {
  if (!file) return;
  event.preventDefault();
  openForm("", file);
}

document.addEventListener("click", (event) => {
  const [thumb, add] = ["[data-picture]", "[data-add-picture]"].map((one) => event.target.closest(one));
  if (thumb) view(thumb.querySelector("img"));
  else if (add) openForm(add.dataset.addPicture);
  else if (event.target === large) zoom(event);
  else if (event.target === large.parentElement) lightbox.close();
});
document.addEventListener("refreshed", followTheGm);
document.getElementById("tray").addEventListener("close", followTheGm);
followTheGm();

if (document.getElementById("wall")) {
  document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  document.addEventListener("drop", (event) => take(event, event.dataTransfer.files));
  // A word processor puts a picture of its text beside the text itself.
  document.addEventListener("paste", (event) => event.clipboardData.getData("text/rtf") || take(event, event.clipboardData.files));
  panel.addEventListener("change", ({ target }) => target.type === "file" && preview());
  panel.addEventListener("submit", (event) => {
    if (event.target !== form()) return;
    event.preventDefault();
    upload(event.target, event.submitter);
  });
}
