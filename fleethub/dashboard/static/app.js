// Holds the page's state, which lives in the address so that a view can be reloaded, and keeps the fleet fresh.
import { byId, counted, h, mark } from "./dom.js";
import { arranged, isTrouble, prepared } from "./fleet.js";
import { Grid } from "./grid.js";
import { Panels } from "./panels.js";

const ZONE = "topology.kubernetes.io/zone";
const DENSE = 30;
const RETRY_MS = 2000;

const state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const grid = new Grid(byId("grid"), open);
const panels = new Panels(open, drawPanel);
let fleet;
let panelsAsked = 0;
let panelShown = 0;

function change(changes) {
  Object.assign(state, changes);
  history.replaceState(null, "", `#${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}`);
  draw();
}

function open({ placement, cluster }) {
  panels.forgetLengths();
  byId("panel").scrollTop = 0;
  change({ placement, cluster });
  drawPanel();
}

function close() {
  open({});
  byId("grid").focus();
}

function draw() {
  if (!fleet) return;
  const filters = { clusters: "", placements: "", group: ZONE, ...state };
  const view = arranged(fleet, filters);
  drawLead();
  drawGroups(filters.group);
  byId("chart").classList.toggle("dense", fleet.members.length > DENSE);
  replace(byId("chart"), view.zones.map(harbour));
  byId("grid").hidden = !view.zones.length;
  byId("empty").hidden = view.zones.length > 0;
  byId("empty").textContent = fleet.members.length ? "No cluster matches the filters." : "No member yet: add one with fleethub join.";
  grid.show(fleet, view, state);
}

function drawLead() {
  const troubled = fleet.placements.filter((it) => isTrouble(it.phase)).length;
  const ailing = fleet.members.filter((it) => it.trouble).length;
  const moving = fleet.placements.filter((it) => it.phase !== "available").length;
  const subjects = [troubled && counted(troubled, "placement"), ailing && counted(ailing, "member")].filter(Boolean);
  let headline = fleet.placements.length ? "Everything is where it should be." : "Nothing is placed yet.";
  if (moving) headline = `${counted(moving, "placement")} under way.`;
  if (subjects.length) headline = `${subjects.join(" and ")} ${troubled + ailing > 1 ? "need" : "needs"} attention.`;
  byId("headline").textContent = headline;
  byId("totals").textContent = `${counted(fleet.placements.length, "placement")} on ${counted(fleet.members.length, "cluster")}`;
  byId("source").textContent = fleet.source;
  document.title = subjects.length ? `(${troubled + ailing}) fleethub` : "fleethub";
  replace(byId("legend"), [...fleet.phases, "idle"].map((it) => h("li", {}, mark(it), it === "idle" ? "not picked" : it)));
}

function drawGroups(chosen) {
  const keys = [...new Set([ZONE, chosen, ...fleet.members.flatMap((it) => Object.keys(it.labels))])].sort();
  const select = byId("group");
  if (keys.join() !== [...select.options].map((it) => it.value).join()) {
    select.replaceChildren(...keys.map((key) => h("option", { value: key }, key === ZONE ? "zone" : key)));
  }
  select.value = chosen;
}

function harbour(zone) {
  const berth = (it) => {
    const attributes = { title: `${it.name}: ${it.worst}`, onclick: () => open({ cluster: it.name }) };
    if (fleet.members.length > DENSE) return h(`i.${it.worst}`, attributes);
    return h(`span.${it.worst}`, attributes, mark(it.worst), it.name);
  };
  const jump = { type: "button", "data-key": zone.name, onclick: () => grid.scrollToZone(zone.name) };
  return h("div.harbour", {},
    h("button", jump, h("b", {}, zone.name), h("span.faint", {}, zone.members.length)),
    h("div.berths", { "aria-hidden": true }, zone.members.map(berth)));
}

async function drawPanel() {
  const asked = ++panelsAsked;
  const content = await panelContent(state.placement, state.cluster).catch((error) => h("p.verdict.failed", {}, error.message));
  if (asked < panelShown) return;
  panelShown = asked;
  const closer = (state.placement || state.cluster) && h("button.close", { type: "button", "data-key": "close", onclick: close }, "Close");
  replace(byId("panel"), [closer, content]);
}

async function panelContent(id, cluster) {
  if (!id) {
    const member = fleet.members.find((it) => it.name === cluster);
    return member ? panels.member(fleet, member) : panels.fleet(fleet);
  }
  const [name, namespace = ""] = id.split("/").reverse();
  const answer = await (await fetch(`api/placement?${new URLSearchParams({ namespace, name, cluster: cluster ?? "" })}`)).json();
  if (answer.error) throw new Error(answer.error);
  return cluster ? panels.cell(id, cluster, answer) : panels.placement(id, answer);
}

// Keeps the keyboard's place across an update, and selected text if nothing is new.
function replace(element, content) {
  const [next, now] = [[...h("div", {}, content).childNodes], element.childNodes];
  if (next.length === now.length && next.every((it, index) => it.isEqualNode(now[index]))) return;
  const focused = element.contains(document.activeElement) && document.activeElement;
  element.replaceChildren(...next);
  if (!focused) return;
  const same = [...element.querySelectorAll("[data-key]")].find((it) => it.dataset.key === focused.dataset.key);
  (same ?? element).focus({ preventScroll: true });
}

function showLink(outage) {
  const link = outage ? "lost" : fleet.live ? "live" : "files";
  byId("link").className = link;
  byId("link").textContent = { lost: "out of date", live: "live", files: "from files" }[link];
  byId("outage").hidden = !outage;
  byId("outage").textContent = outage && `This is the last known state: ${outage}.`;
}

async function follow() {
  for (let after = ""; ; ) {
    try {
      const response = await fetch(`api/fleet?after=${after}`);
      if (response.status === 204) continue;
      fleet = prepared(await response.json());
    } catch {
      after = "";
      showLink("fleethub dashboard does not answer; start it again");
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
      continue;
    }
    after = fleet.version;
    showLink(fleet.outage);
    draw();
    await drawPanel();
  }
}

for (const name of ["clusters", "placements", "group"]) {
  byId(name).value = state[name] ?? "";
  byId(name).oninput = (event) => change({ [name]: event.target.value });
}
byId("troubles").checked = Boolean(state.troubles);
byId("troubles").oninput = (event) => change({ troubles: event.target.checked ? "1" : "" });

const page = document.documentElement.dataset;
page.theme = localStorage.getItem("theme") ?? "";
byId("theme").onclick = () => {
  const dark = page.theme ? page.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.setItem("theme", (page.theme = dark ? "light" : "dark"));
};

addEventListener("keydown", (event) => {
  if (event.target.matches("[type=search], select")) return;
  if (event.key === "Escape") close();
  if (event.key === "/") {
    event.preventDefault();
    byId("clusters").focus();
  }
});

follow();
