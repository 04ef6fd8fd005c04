// Starts the panes, and ties them to the keyboard and the address bar.

import { startDetails } from "./details.js";
import { find, FRAMES_PER_SECOND } from "./dom.js";
import { IndexPane } from "./index.js";
import { LogicPane } from "./logic.js";
import { MapPane } from "./map.js";
import { frame, mission, replay, selection } from "./state.js";
import { Timeline } from "./timeline.js";

const PAN_PIXELS = 70;

function setLayout(layout) {
  document.body.dataset.layout = layout;
  for (const button of find("#layouts").children) button.setAttribute("aria-pressed", button.dataset.layout === layout);
}

setLayout(mission.edges.length ? "both" : "map");
const [mapPane, logicPane, indexPane] = [new MapPane(), new LogicPane(), new IndexPane()];
const timeline = replay && new Timeline();
startDetails();

const zoom = ({ camera }, factor) => camera.glide({ scale: camera.scale * factor });
const paneOf = (target) => (target.closest("#logic") || document.body.dataset.layout === "logic" ? logicPane : mapPane);

addEventListener("click", ({ target }) => {
  const { dataset } = target.closest("button") ?? { dataset: {} };
  if (dataset.layout) setLayout(dataset.layout);
  if (dataset.zoom) zoom(paneOf(target), Number(dataset.zoom));
  if ("fit" in dataset) paneOf(target).fit();
});
find("#show-keys").addEventListener("click", () => find("#keys").showModal());

const vertical = (direction) => (pane, target) =>
  target.closest("#list") ? indexPane.step(direction) : pane.camera.pan(0, direction * PAN_PIXELS);
const KEYS = {
  "/": () => find("#search").select(),
  "?": () => find("#keys").showModal(),
  Escape: () => indexPane.clearSearch() || selection.set(null),
  j: () => indexPane.step(1),
  k: () => indexPane.step(-1),
  " ": () => timeline?.toggle(),
  ",": () => timeline?.seek(frame.value - FRAMES_PER_SECOND),
  ".": () => timeline?.seek(frame.value + FRAMES_PER_SECOND),
  "[": () => timeline?.skip(-1),
  "]": () => timeline?.skip(1),
  ArrowLeft: (pane) => pane.camera.pan(-PAN_PIXELS, 0),
  ArrowRight: (pane) => pane.camera.pan(PAN_PIXELS, 0),
  ArrowUp: vertical(-1),
  ArrowDown: vertical(1),
  "+": (pane) => zoom(pane, 1.5),
  "=": (pane) => zoom(pane, 1.5),
  "-": (pane) => zoom(pane, 1 / 1.5),
  0: (pane) => pane.fit(),
  1: () => setLayout("map"),
  2: () => setLayout("both"),
  3: () => setLayout("logic"),
};

/** A control keeps the keys that it has a use for. */
function belongsToControl({ key, target }) {
  if (target.closest("dialog")) return true;
  if (target.matches("#search")) return key !== "Escape";
  return key.startsWith("Arrow") && target.matches("input, select");
}

addEventListener("keydown", (event) => {
  const isShortcut = event.metaKey || event.ctrlKey !== event.altKey; // both together are AltGr, which types [ and ]
  if (isShortcut || !Object.hasOwn(KEYS, event.key) || belongsToControl(event)) return;
  event.preventDefault();
  KEYS[event.key](paneOf(event.target), event.target);
});

// The address names the selection, so that Back works and a link can point at one trigger.
const addressOf = (node) => (node ? `#${encodeURIComponent(node.kind)}:${encodeURIComponent(node.id)}` : "");
const followAddress = () => selection.set(mission.nodes.find((node) => addressOf(node) === location.hash) ?? null);
selection.watch((node) => {
  if (location.hash !== addressOf(node)) location.hash = addressOf(node);
});
addEventListener("hashchange", followAddress);
followAddress();
document.body.dataset.ready = "";
